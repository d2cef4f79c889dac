//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the row of a NEON builtin, and reads a call by the row's prototype.
//
//===----------------------------------------------------------------------===//

#include "Neon.h"
#include "Function/FunctionGen.h"
#include "clang/Basic/TargetBuiltins.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Names and flags
//===----------------------------------------------------------------------===//

/// Returns whether the last argument is the flags of a type. Sema has checked
/// them against the same list.
static bool takesFlags(unsigned id) {
  // The packaged cases assign to these names.
  // NOLINTBEGIN(readability-identifier-naming)
  [[maybe_unused]] int PtrArgNum;
  [[maybe_unused]] bool HasConstPtr;
  // NOLINTEND(readability-identifier-naming)
  uint64_t mask = 0;
  switch (id) {
#define GET_NEON_OVERLOAD_CHECK
#include "clang/Basic/arm_neon.inc"
#undef GET_NEON_OVERLOAD_CHECK
  default:
    break;
  }
  return mask;
}

/// Returns the last part of \p name that is a type, such as `s16`, or the `v`
/// that leaves the type to the flags.
static llvm::StringRef findTypeSuffix(llvm::StringRef name) {
  name.consume_back("_fpm");
  if (name.drop_back().ends_with("_x"))
    name = name.drop_back(strlen("_x2"));
  return name.rsplit('_').second;
}

BuiltinTable::Row CIRGen::findNeonRow(const BuiltinCall &call) {
  auto build = [](bool isAArch64) {
    BuiltinTable table;
    addNeonOperations(table);
    addNeonMemoryBuiltins(table, isAArch64);
    (isAArch64 ? addAArch64NeonBuiltins : addArm32NeonBuiltins)(table);
    return table;
  };
  const BuiltinTable *table;
  if (call.f.module.target.getTriple().isAArch64()) {
    static const BuiltinTable aarch64 = build(true);
    table = &aarch64;
  } else {
    static const BuiltinTable arm32 = build(false);
    table = &arm32;
  }

  llvm::StringRef name = call.getName().drop_front(strlen("neon_"));
  if (BuiltinTable::Row row = table->lookup(name); row.emit)
    return row;
  llvm::StringRef suffix = findTypeSuffix(name);
  size_t start = suffix.data() - name.data();
  return table->lookup(llvm::SmallString<32>{
      name.take_front(start - 1), name.drop_front(start + suffix.size())});
}

static mlir::Type getFloat(mlir::MLIRContext *context, unsigned width) {
  if (width == 16)
    return cir::FP16Type::get(context);
  if (width == 32)
    return cir::SingleType::get(context);
  return cir::DoubleType::get(context);
}

NeonCall::NeonCall(BuiltinCall &call)
    : call(call), builder(call.builder),
      isAArch64(call.f.module.target.getTriple().isAArch64()),
      size(call.size() - call.getName().ends_with("_fpm")),
      intrinsic(call.intrinsic) {
  llvm::StringRef suffix = findTypeSuffix(call.getName());
  llvm::StringRef kind = suffix.take_until(llvm::isDigit);
  unsigned width = 0;
  if (takesFlags(call.id)) {
    NeonTypeFlags flags(call.getConstant(--size));
    width = flags.getEltSizeInBits();
    isQuad = flags.isQuad();
    kind = flags.getEltType() == NeonTypeFlags::BFloat16 ? "bf"
           : flags.isFloatingPoint()                     ? "f"
           : flags.isPoly()                              ? "p"
           : flags.isUnsigned()                          ? "u"
                                                         : "s";
    // A builtin that takes any type only moves halves, and without arithmetic
    // on them the back end has no vectors of them.
    if (flags.getEltType() == NeonTypeFlags::Float16 && suffix == "v" &&
        !call.f.module.target.hasFastHalfType())
      kind = "u";
  } else {
    llvm::to_integer(suffix.drop_front(kind.size()), width);
  }
  assert(width && "neither flags nor name give a type");
  mlir::MLIRContext *context = builder.getContext();
  isPolynomial = kind == "p";
  element = kind == "bf"  ? cir::BF16Type::get(context)
            : kind == "f" ? getFloat(context, width)
                          : cir::IntType::get(context, width, kind == "s");

  if (intrinsic.size() > 1 && intrinsic[1] == ' ') {
    result = intrinsic.front();
    intrinsic = intrinsic.drop_front(2);
  }
  std::tie(intrinsic, parameters) = intrinsic.split('(');
  parameters.consume_back(")");
}

//===----------------------------------------------------------------------===//
// Types and operands
//===----------------------------------------------------------------------===//

mlir::Type NeonCall::getElement(char letter) const {
  mlir::MLIRContext *context = builder.getContext();
  unsigned width = getWidth(element);
  bool isSigned = cir::isFloat(element) || cir::isSigned(element);
  switch (letter) {
  case 'w':
    return cir::IntType::get(context, width * 2, isSigned);
  case 'n':
    return cir::IntType::get(context, width / 2, isSigned);
  case 'i':
  case 'I':
    return cir::IntType::get(context, width, isSigned);
  case 'f':
    return getFloat(context, width);
  case 'h':
    return getFloat(context, 16);
  case 's':
    return getFloat(context, 32);
  case 'd':
    return getFloat(context, 64);
  case 'B':
    return cir::BF16Type::get(context);
  case 'b':
    return builder.byteType;
  default:
    assert(letter == 't' && "not the letter of a type");
    return element;
  }
}

mlir::Type NeonCall::getType(mlir::Type type, char letter) const {
  if (letter == 'D' || letter == 'Q')
    return cir::VectorType::get(builder.byteType, letter == 'D' ? 8 : 16);
  if (letter == 'V')
    return cir::VectorType::get(element, 1);
  unsigned width = getWidth(type);
  if (mlir::isa<cir::VectorType>(type)) {
    mlir::Type lane = getElement(letter);
    return cir::VectorType::get(lane, width / getWidth(lane));
  }
  // A scalar has the type that it should, but for its sign.
  if (!mlir::isa<cir::IntType>(type))
    return type;
  return cir::IntType::get(builder.getContext(),
                           letter == 'I' ? std::max(width, 32U) : width,
                           cir::isSigned(getElement('i')));
}

cir::VectorType NeonCall::getFlaggedType() const {
  return cir::VectorType::get(element, (isQuad ? 128 : 64) / getWidth(element));
}

Value NeonCall::get(unsigned index, char letter) {
  Value value = call[index];
  mlir::Type type = getType(value.getType(), letter);
  if (mlir::isa<cir::IntType>(type))
    return builder.createIntCast(value, type);
  if (getWidth(type) == getWidth(value.getType()))
    return builder.createBitcast(value, type);
  value = get(index, 'b');
  return createShuffle(builder, value, builder.getPoison(value.getType()),
                       getWidth(type) / 8, [](unsigned lane) { return lane; });
}

Value NeonCall::getSplat(mlir::Type type, int64_t value) {
  Value scalar = builder.getInt(cir::getScalarType(type), value);
  if (scalar.getType() == type)
    return scalar;
  return builder.make<cir::VecSplatOp>(type, scalar);
}

llvm::SmallVector<Value> NeonCall::getOperands() {
  llvm::SmallVector<Value> operands;
  llvm::StringRef letters = parameters;
  for (unsigned index = 0; index < size; ++index) {
    char letter = letters.empty() ? 't' : letters.front();
    letters = letters.substr(1);
    if (letter == 'k' || letter == 'K') {
      operands.push_back(builder.getInt(
          call.f.module.types.getInt(letter == 'k' ? 32 : 64, true),
          call.getConstant(index)));
    } else if (letter == 'x' || letter == 'y') {
      int64_t value = call.getConstant(index);
      operands.push_back(
          getSplat(operands.back().getType(), letter == 'x' ? value : -value));
    } else if (letter == 'l') {
      Value vector = get(index);
      unsigned lane = call.getConstant(++index);
      operands.push_back(mlir::isa<cir::VectorType>(operands.back().getType())
                             ? createShuffle(builder, vector, vector,
                                             getLanes(operands.back()),
                                             [&](unsigned) { return lane; })
                             : createExtract(builder, vector, lane));
    } else {
      operands.push_back(get(index, letter));
    }
  }
  if (letters == "0")
    operands.push_back(builder.getBool(false));
  if (call.getName().ends_with("_fpm"))
    builder.createIntrinsic("aarch64.set.fpmr", {}, call[size]);
  return operands;
}

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

/// LLVM has arithmetic on integers of 8 and 16 bits only in vectors, whose
/// first lane then does the work. Returns the lanes of those vectors, or 0.
static unsigned getLanesForScalars(mlir::Type result,
                                   llvm::ArrayRef<Value> operands) {
  if (!mlir::isa_and_present<cir::IntType>(result) ||
      !mlir::isa<cir::IntType>(operands[0].getType()))
    return 0;
  unsigned width = std::min(getWidth(result), getWidth(operands[0].getType()));
  return width < 32 ? 64 / width : 0;
}

Value NeonCall::callIntrinsic(llvm::StringRef pattern, mlir::Type type,
                              llvm::ArrayRef<Value> operands) {
  bool isFloat = cir::isFloat(element);
  auto [first, second] = pattern.split('|');
  std::string name = (isFloat || second.empty() ? first : second).str();
  if (name.front() == '.')
    name.insert(0, isAArch64 ? "aarch64.neon" : "arm.neon");
  llvm::replace(name, '?',
                isFloat                  ? 'f'
                : isPolynomial           ? 'p'
                : cir::isSigned(element) ? 's'
                                         : 'u');

  unsigned lanes = getLanesForScalars(type, operands);
  if (!lanes)
    return builder.createIntrinsic(name, type, operands).getResult();
  llvm::SmallVector<Value> vectors(operands);
  for (Value &operand :
       llvm::drop_end(vectors, parameters.ends_with("k") ? 1 : 0))
    operand = createInsert(
        builder,
        builder.getPoison(cir::VectorType::get(operand.getType(), lanes)), 0,
        operand);
  return createExtract(
      builder,
      builder.createIntrinsic(name, cir::VectorType::get(type, lanes), vectors)
          .getResult(),
      0);
}
