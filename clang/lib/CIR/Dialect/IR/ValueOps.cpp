//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The verifiers of the ops that compute values.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::Type;

/// Returns the number of elements of a vector, and 0 for any other type.
static uint64_t getLanes(Type type) {
  auto vector = mlir::dyn_cast<VectorType>(type);
  return vector ? vector.getSize() : 0;
}

static LogicalResult verifySameShape(mlir::Operation *op, Type a, Type b) {
  auto isScalable = [](Type type) {
    auto vector = mlir::dyn_cast<VectorType>(type);
    return vector && vector.getIsScalable();
  };
  if (getLanes(a) != getLanes(b) || isScalable(a) != isScalable(b))
    return op->emitOpError()
           << a << " and " << b << " must have the same number of elements";
  return llvm::success();
}

static LogicalResult verifyFixed(mlir::Operation *op, VectorType type) {
  if (type.getIsScalable())
    return op->emitOpError("does not work on scalable vectors");
  return llvm::success();
}

LogicalResult ConstantOp::verify() {
  if (!isConstantAttr(getValue()))
    return emitOpError("needs a CIR constant");
  return llvm::success();
}

namespace {
enum class Sort { Int, Bool, Float, Pointer, IntComplex, FloatComplex, Other };
} // namespace

static Sort getSort(Type type) {
  if (auto complex = mlir::dyn_cast<ComplexType>(type))
    return isFloat(complex.getElementType()) ? Sort::FloatComplex
                                             : Sort::IntComplex;
  type = getScalarType(type);
  return mlir::isa<IntType>(type)       ? Sort::Int
         : mlir::isa<BoolType>(type)    ? Sort::Bool
         : mlir::isa<PointerType>(type) ? Sort::Pointer
         : isFloat(type)                ? Sort::Float
                                        : Sort::Other;
}

/// Returns the sorts that a cast goes from and to.
static std::pair<Sort, Sort> getSorts(CastKind kind) {
  switch (kind) {
  case CastKind::bitcast:
  case CastKind::array_to_ptrdecay:
  case CastKind::address_space:
    return {Sort::Pointer, Sort::Pointer};
  case CastKind::integral:
    return {Sort::Int, Sort::Int};
  case CastKind::floating:
    return {Sort::Float, Sort::Float};
  case CastKind::int_to_bool:
    return {Sort::Int, Sort::Bool};
  case CastKind::int_to_float:
    return {Sort::Int, Sort::Float};
  case CastKind::float_to_int:
    return {Sort::Float, Sort::Int};
  case CastKind::float_to_bool:
    return {Sort::Float, Sort::Bool};
  case CastKind::bool_to_int:
    return {Sort::Bool, Sort::Int};
  case CastKind::bool_to_float:
    return {Sort::Bool, Sort::Float};
  case CastKind::int_to_ptr:
    return {Sort::Int, Sort::Pointer};
  case CastKind::ptr_to_int:
    return {Sort::Pointer, Sort::Int};
  case CastKind::ptr_to_bool:
    return {Sort::Pointer, Sort::Bool};
  case CastKind::float_to_complex:
    return {Sort::Float, Sort::FloatComplex};
  case CastKind::int_to_complex:
    return {Sort::Int, Sort::IntComplex};
  case CastKind::float_complex:
    return {Sort::FloatComplex, Sort::FloatComplex};
  case CastKind::int_complex:
    return {Sort::IntComplex, Sort::IntComplex};
  case CastKind::float_complex_to_real:
    return {Sort::FloatComplex, Sort::Float};
  case CastKind::int_complex_to_real:
    return {Sort::IntComplex, Sort::Int};
  case CastKind::float_complex_to_bool:
    return {Sort::FloatComplex, Sort::Bool};
  case CastKind::int_complex_to_bool:
    return {Sort::IntComplex, Sort::Bool};
  case CastKind::float_complex_to_int_complex:
    return {Sort::FloatComplex, Sort::IntComplex};
  case CastKind::int_complex_to_float_complex:
    return {Sort::IntComplex, Sort::FloatComplex};
  }
  llvm_unreachable("unknown cast");
}

/// Returns the bits in a number or a vector of them, and 0 for any other type.
static uint64_t getNumberBits(Type type) {
  Type scalar = getScalarType(type);
  uint64_t bits = mlir::isa<BoolType>(scalar);
  if (auto integer = mlir::dyn_cast<IntType>(scalar))
    bits = integer.getWidth();
  if (const llvm::fltSemantics *format = getFloatSemantics(scalar))
    bits = llvm::APFloat::getSizeInBits(*format);
  return bits * std::max<uint64_t>(getLanes(type), 1);
}

/// Returns whether \p plain can hold the bits of \p type, one of C++'s.
static bool represents(Type plain, Type type) {
  if (mlir::isa<VPtrType>(type))
    return mlir::isa<PointerType>(plain);
  if (mlir::isa<MethodType>(type))
    return mlir::isa<MethodType>(plain) || getSort(plain) == Sort::IntComplex;
  return mlir::isa<DataMemberType>(type) &&
         mlir::isa<DataMemberType, IntType>(plain);
}

static bool isValidCast(CastKind kind, Type from, Type to) {
  if (kind == CastKind::bitcast &&
      (represents(from, to) || represents(to, from)))
    return true;
  if (kind == CastKind::bitcast && getNumberBits(from))
    return getNumberBits(from) == getNumberBits(to);
  auto [fromSort, toSort] = getSorts(kind);
  if (getSort(from) != fromSort || getSort(to) != toSort ||
      getLanes(from) != getLanes(to))
    return false;
  if (fromSort != Sort::Pointer || toSort != Sort::Pointer ||
      kind == CastKind::address_space)
    return true;

  auto source = mlir::cast<PointerType>(getScalarType(from));
  auto result = mlir::cast<PointerType>(getScalarType(to));
  auto array = mlir::dyn_cast<ArrayType>(source.getPointee());
  return source.getAddrSpace() == result.getAddrSpace() &&
         (kind == CastKind::bitcast ||
          (array && array.getElementType() == result.getPointee()));
}

LogicalResult CastOp::verify() {
  if (!isValidCast(getKind(), getSrc().getType(), getType()))
    return emitOpError() << stringifyEnum(getKind()) << " cannot convert "
                         << getSrc().getType() << " to " << getType();
  return llvm::success();
}

template <typename OpT> static LogicalResult verifySaturation(OpT op) {
  if (op.getSaturated() && (op.getNoSignedWrap() || op.getNoUnsignedWrap() ||
                            getSort(op.getType()) != Sort::Int))
    return op.emitOpError(
        "'sat' is for integers, and excludes 'nsw' and 'nuw'");
  return llvm::success();
}

LogicalResult AddOp::verify() { return verifySaturation(*this); }
LogicalResult SubOp::verify() { return verifySaturation(*this); }

LogicalResult ShiftOp::verify() {
  return verifySameShape(*this, getType(), getAmount().getType());
}

static LogicalResult verifyComparison(mlir::Operation *op, CmpOpKind kind) {
  Type type = op->getOperand(0).getType();
  bool isEquality = kind == CmpOpKind::eq || kind == CmpOpKind::ne;
  bool testsNaN = kind == CmpOpKind::one || kind == CmpOpKind::uno;
  if ((testsNaN && getSort(type) != Sort::Float) ||
      (!isEquality && (mlir::isa<ComplexType>(type) || isMemberPointer(type))))
    return op->emitOpError()
           << stringifyEnum(kind) << " does not apply to " << type;
  return llvm::success();
}

LogicalResult CmpOp::verify() { return verifyComparison(*this, getKind()); }

LogicalResult VecCmpOp::verify() {
  if (failed(verifySameShape(*this, getLhs().getType(), getType())))
    return llvm::failure();
  return verifyComparison(*this, getKind());
}

LogicalResult SelectOp::verify() {
  if (!getLanes(getCondition().getType()))
    return llvm::success();
  if (!getLanes(getType()))
    return emitOpError("expected both true and false operands to be vector "
                       "types when the condition is a vector boolean type");
  return verifySameShape(*this, getCondition().getType(), getType());
}

LogicalResult VecCreateOp::verify() {
  VectorType type = getType();
  if (getNumOperands() != type.getSize())
    return emitOpError() << "operand count of " << getNumOperands()
                         << " doesn't match vector type " << type
                         << " element count of " << type.getSize();
  for (Type operand : getOperandTypes())
    if (operand != type.getElementType())
      return emitOpError() << "operand type " << operand
                           << " doesn't match vector element type "
                           << type.getElementType();
  return verifyFixed(*this, type);
}

LogicalResult VecTernaryOp::verify() {
  return verifySameShape(*this, getCond().getType(), getType());
}

LogicalResult VecShuffleOp::verify() {
  VectorType source = getVec1().getType();
  if (getType() !=
      VectorType::get(source.getElementType(), getIndices().size()))
    return emitOpError("result must have one element for each index");
  for (IntAttr index : getIndices().getAsRange<IntAttr>())
    if (!index.getValue().isAllOnes() &&
        index.getValue().uge(2 * source.getSize()))
      return emitOpError()
             << "index for __builtin_shufflevector must be less than the total "
                "number of vector elements, but is "
             << index;
  return verifyFixed(*this, source);
}

LogicalResult VecShuffleDynamicOp::verify() {
  if (failed(verifyFixed(*this, getType())))
    return llvm::failure();
  return verifySameShape(*this, getType(), getIndices().getType());
}

LogicalResult ByteSwapOp::verify() {
  uint64_t width = getNumberBits(getScalarType(getType()));
  if (width != 8 && width % 16)
    return emitOpError("needs one byte or an even number of them");
  return llvm::success();
}

LogicalResult IsFPClassOp::verify() {
  return verifySameShape(*this, getSrc().getType(), getType());
}

LogicalResult InlineAsmOp::verify() {
  if (!llvm::all_of(getOuts().getTypes(), llvm::IsaPred<PointerType>))
    return emitOpError("outputs in memory must be pointers");
  if (getNumResults() > 1u + getLabels().has_value())
    return emitOpError("must return several outputs as one struct");
  if (getLabels() &&
      (!getNumResults() || !mlir::isa<IntType>(getResults().back().getType())))
    return emitOpError("needs an integer result to name the label");
  return llvm::success();
}

LogicalResult BuiltinIntCastOp::verify() {
  Type own = getSrc().getType(), builtin = getType();
  if (!mlir::isa<IntType>(own))
    std::swap(own, builtin);
  if (!mlir::isa<IntType>(own) || mlir::isa<IntType>(builtin))
    return emitOpError("needs one CIR integer and one builtin integer");
  if (!builtin.isIndex() &&
      builtin.getIntOrFloatBitWidth() != mlir::cast<IntType>(own).getWidth())
    return emitOpError("needs types of one width, unless one is 'index'");
  return llvm::success();
}

LogicalResult AssumeOp::verify() {
  mlir::TypeRange types = getBundleArgs().getTypes();
  std::optional<AssumeBundleKind> kind = getBundleKind();
  if (!kind && !types.empty())
    return emitOpError("has unexpected bundle operands for kind 'none'");
  if (!kind)
    return llvm::success();
  llvm::StringRef name = stringifyEnum(*kind);
  bool isAlign = kind == AssumeBundleKind::Align;
  if (types.empty())
    return emitOpError() << "expected bundle operands for kind '" << name
                         << "'";
  if (types.size() < 2 || types.size() > (isAlign ? 3 : 2))
    return emitOpError() << name << " bundle expects 2"
                         << (isAlign ? " or 3" : "") << " operands";
  for (auto [index, type] : llvm::enumerate(types)) {
    bool isPointer = index == 0 || kind == AssumeBundleKind::SeparateStorage;
    if (isPointer ? !mlir::isa<PointerType>(type) : !mlir::isa<IntType>(type))
      return emitOpError() << "bundle operand " << index << " must be "
                           << (isPointer ? "a pointer" : "an integer");
  }
  return llvm::success();
}
