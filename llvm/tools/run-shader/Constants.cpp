//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets specialization constants. Their defaults are rewritten in the module, so
// that reflection and the validator see the lengths that the driver will.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace strut;

static cl::list<std::string>
    Constants("constant", cl::value_desc("id=v"),
              cl::desc("The value of a specialization constant"),
              cl::cat(getCategory()));

static bool isNamed(const SPIRVModule &M, Instruction I, StringRef Text) {
  auto Id = M.getDecoration(I.Result, spv::DecorationSpecId);
  return Id && Text.split('=').first == utostr(*Id);
}

/// Returns the words of a literal number of \p Type, the low one first.
static std::optional<uint64_t> parseLiteral(StringRef Text, Instruction Type) {
  uint32_t Width = Type.Operands[0];
  if (Type.Op == spv::OpTypeFloat) {
    APFloat Real(Width == 16   ? APFloat::IEEEhalf()
                 : Width == 32 ? APFloat::IEEEsingle()
                               : APFloat::IEEEdouble());
    if (errorToBool(Real.convertFromString(Text, APFloat::rmNearestTiesToEven)
                        .takeError()))
      return std::nullopt;
    return Real.bitcastToAPInt().getZExtValue();
  }
  bool IsSigned = Type.Operands[1];
  if (int64_t Value;
      IsSigned && to_integer(Text, Value) && isIntN(Width, Value))
    return Value;
  if (uint64_t Value;
      !IsSigned && to_integer(Text, Value) && isUIntN(Width, Value))
    return Value;
  return std::nullopt;
}

/// Rewrites the constant \p I of \p M in \p Code, a copy of the module.
static bool set(const SPIRVModule &M, Instruction I, StringRef Value,
                std::vector<uint32_t> &Code) {
  uint32_t *Operands = Code.data() + (I.Operands.data() - M.getCode().data());
  if (I.Op != spv::OpSpecConstant) {
    // A truth value is in the opcode, which comes before the type and the id.
    bool IsTrue = Value == "true" || Value == "1";
    Operands[-3] =
        3 << spv::WordCountShift |
        (IsTrue ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse);
    return IsTrue || Value == "false" || Value == "0";
  }
  std::optional<uint64_t> Bits = parseLiteral(Value, M.get(I.Type));
  for (size_t Word = 0; Bits && Word < I.Operands.size(); ++Word)
    Operands[Word] = *Bits >> 32 * Word;
  return Bits.has_value();
}

Expected<SPIRVModule> strut::specialize(SPIRVModule M, StringRef Validator) {
  std::vector<uint32_t> Code = M.getCode();
  for (StringRef Text : Constants)
    for (Instruction I : M.getInstructions())
      if (isNamed(M, I, Text) && !set(M, I, Text.split('=').second, Code))
        return reject(Constants, Text, "does not fit the constant's type");
  if (M.getCode().equals(Code))
    return M;
  return SPIRVModule::create(std::move(Code), Validator);
}

Error strut::checkConstants(const Job &J) {
  for (StringRef Text : Constants)
    if (none_of(J.Shaders, [&](const Shader &S) {
          return any_of(S.Module->getInstructions(), [&](Instruction I) {
            return isNamed(*S.Module, I, Text);
          });
        }))
      return reject(Constants, Text, "names no constant of the shader");
  return Error::success();
}
