//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Validates a SPIR-V module, and finds its definitions, decorations and sizes.
//
//===----------------------------------------------------------------------===//

#include "Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <spirv-tools/libspirv.hpp>

using namespace llvm;
using namespace strut;

static constexpr size_t HeaderWords = 5;

static Error validateWithLibrary(ArrayRef<uint32_t> Code) {
  std::string Fault;
  spvtools::SpirvTools Tools(SPV_ENV_VULKAN_1_3);
  Tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *Text) { Fault = Text; });
  spvtools::ValidatorOptions Rules;
  Rules.SetScalarBlockLayout(true);
  if (Tools.Validate(Code.data(), Code.size(), Rules))
    return Error::success();
  return createStringError(
      "not valid SPIR-V: " + StringRef(Fault).rtrim() +
      "\nIf it is newer than the built-in validator, use -validator.");
}

static Error validateWithProgram(StringRef Bytes, StringRef Name) {
  ErrorOr<std::string> Program = sys::findProgramByName(Name);
  if (!Program || !sys::fs::can_execute(*Program))
    return createStringError("cannot run the validator '" + Name + "'");
  // The module may have come from a pipe.
  SmallString<128> Copy;
  if (std::error_code EC = sys::fs::createTemporaryFile("shader", "spv", Copy))
    return errorCodeToError(EC);
  FileRemover Remover(Copy);
  if (Error Failure = writeToOutput(Copy, [&](raw_ostream &OS) {
        OS << Bytes;
        return Error::success();
      }))
    return Failure;
  if (sys::ExecuteAndWait(*Program, {Name, "--target-env", "vulkan1.3",
                                     "--scalar-block-layout", Copy}))
    return createStringError("not valid SPIR-V, says '" + Name + "'");
  return Error::success();
}

Expected<SPIRVModule> SPIRVModule::read(StringRef File, StringRef Validator) {
  auto Contents = MemoryBuffer::getFileOrSTDIN(File);
  if (!Contents)
    return errorCodeToError(Contents.getError());
  StringRef Bytes = (*Contents)->getBuffer();
  std::vector<uint32_t> Code(Bytes.size() / sizeof(uint32_t));
  std::copy_n(Bytes.data(), Code.size() * sizeof(uint32_t),
              reinterpret_cast<char *>(Code.data()));
  if (Code.size() < HeaderWords || Code[0] != spv::MagicNumber)
    return createStringError("not valid SPIR-V: it lacks the header");
  if (Bytes.size() % sizeof(uint32_t))
    return createStringError("not valid SPIR-V: it ends within a word");
  return create(std::move(Code), Validator);
}

Expected<SPIRVModule> SPIRVModule::create(std::vector<uint32_t> Code,
                                          StringRef Validator) {
  StringRef Bytes(reinterpret_cast<const char *>(Code.data()),
                  Code.size() * sizeof(uint32_t));
  // A driver may do anything with an invalid module, and so would this reader.
  if (Error Failure = Validator.empty() ? validateWithLibrary(Code)
                                        : validateWithProgram(Bytes, Validator))
    return std::move(Failure);
  return SPIRVModule(std::move(Code));
}

SPIRVModule::SPIRVModule(std::vector<uint32_t> Words) : Code(std::move(Words)) {
  for (auto Rest = ArrayRef(Code).drop_front(HeaderWords); !Rest.empty();) {
    size_t Length = Rest[0] >> spv::WordCountShift;
    Instruction &I = Instructions.emplace_back();
    I.Op = spv::Op(Rest[0] & spv::OpCodeMask);
    I.Operands = Rest.slice(1, Length - 1);
    Rest = Rest.drop_front(Length);

    bool HasResult, HasType;
    spv::HasResultAndType(I.Op, &HasResult, &HasType);
    if (HasType)
      I.Type = I.Operands.consume_front();
    if (HasResult) {
      I.Result = I.Operands.consume_front();
      Definitions[I.Result] = I;
    }
    ArrayRef<uint32_t> Operands = I.Operands;
    if (I.Op == spv::OpDecorate)
      Decorations[{Operands[0], NoMember, Operands[1]}] = Operands.back();
    else if (I.Op == spv::OpMemberDecorate)
      Decorations[{Operands[0], Operands[1], Operands[2]}] = Operands.back();
    else if (uint64_t Size = measure(I))
      Sizes[I.Result] = Size;
  }
}

std::optional<uint32_t> SPIRVModule::getDecoration(uint32_t Id,
                                                   spv::Decoration Kind,
                                                   uint32_t Member) const {
  auto Found = Decorations.find({Id, Member, Kind});
  if (Found == Decorations.end())
    return std::nullopt;
  return Found->second;
}

std::optional<uint32_t> SPIRVModule::evaluate(uint32_t Id) const {
  Instruction I = get(Id);
  if (I.Op == spv::OpConstant || I.Op == spv::OpSpecConstant)
    return I.Operands[0];
  return std::nullopt;
}

uint64_t SPIRVModule::measure(Instruction Type) const {
  ArrayRef<uint32_t> Operands = Type.Operands;
  switch (Type.Op) {
  case spv::OpTypeBool:
    return 4;
  case spv::OpTypeInt:
  case spv::OpTypeFloat:
    return Operands[0] / 8;
  case spv::OpTypePointer:
    return 8;
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
    return Sizes.lookup(Operands[0]) * Operands[1];
  case spv::OpTypeArray: {
    uint64_t Length = evaluate(Operands[1]).value_or(0);
    uint64_t Element = Sizes.lookup(Operands[0]);
    auto Stride = getDecoration(Type.Result, spv::DecorationArrayStride);
    return Length ? SaturatingMultiplyAdd(Length - 1,
                                          Stride ? *Stride : Element, Element)
                  : 0;
  }
  case spv::OpTypeStruct: {
    uint64_t Size = 0;
    for (uint32_t Member = 0; Member < Operands.size(); ++Member) {
      auto Offset = getDecoration(Type.Result, spv::DecorationOffset, Member);
      Size = std::max(Size, SaturatingAdd(Offset ? *Offset : Size,
                                          measureMember(Type, Member)));
    }
    return Size;
  }
  default:
    return 0;
  }
}

/// A matrix's layout is a decoration of the member that holds it, through any
/// number of arrays.
uint64_t SPIRVModule::measureMember(Instruction Struct, uint32_t Member) const {
  Instruction Type = get(Struct.Operands[Member]), Matrix = Type;
  while (Matrix.Op == spv::OpTypeArray)
    Matrix = get(Matrix.Operands[0]);
  auto Stride =
      getDecoration(Struct.Result, spv::DecorationMatrixStride, Member);
  if (!Stride || Matrix.Op != spv::OpTypeMatrix || !getSize(Type))
    return getSize(Type);

  uint64_t Vectors =
      getDecoration(Struct.Result, spv::DecorationRowMajor, Member)
          ? get(Matrix.Operands[0]).Operands[1]
          : Matrix.Operands[1];
  uint64_t Gap = *Stride - getSize(Matrix) / Vectors;
  return SaturatingAdd(getSize(Type), (Vectors - 1) * Gap);
}
