//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the operations on a shader's scalars and vectors.
//
//===----------------------------------------------------------------------===//

#include "Numbers.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;

mlir::Type CIRGen::hlsl::getVectorType(mlir::Type element, unsigned lanes) {
  return lanes == 1 ? element : cir::VectorType::get(element, lanes);
}

Number Number::join(llvm::ArrayRef<Number> lanes) {
  if (lanes.size() == 1)
    return lanes[0];
  FunctionGen &f = *lanes[0].f;
  return {f, f.builder.make<cir::VecCreateOp>(
                 getVectorType(lanes[0].getType(), lanes.size()),
                 llvm::SmallVector<Value, 4>(lanes))};
}

Number Number::getUInt(FunctionGen &f, uint32_t number) {
  return {f, f.builder.getInt(f.module.types.getInt(32, false), number)};
}

mlir::Type Number::withElement(mlir::Type element) const {
  return getVectorType(element, size());
}

unsigned Number::size() const {
  auto vector = mlir::dyn_cast<cir::VectorType>(getType());
  return vector ? vector.getSize() : 1;
}

unsigned Number::getWidth() const {
  return CHAR_BIT * f->module.types.layout.getSize(getElement());
}

Number Number::operator[](unsigned lane) const {
  assert(lane < size() && "the vector has no such lane");
  if (size() == 1)
    return *this;
  if (auto made = value.getDefiningOp<cir::VecCreateOp>())
    return {*f, made.getOperand(lane)};
  return {*f, f->builder.make<cir::VecExtractOp>(getElement(),
                                                 {value, getUInt(*f, lane)})};
}

Number Number::pick(llvm::ArrayRef<unsigned> lanes) const {
  if (lanes.size() == size() && llvm::equal(lanes, llvm::seq(size())))
    return *this;
  if (size() == 1 || lanes.size() == 1)
    return {*f, convert(*f, (*this)[lanes[0]],
                        getVectorType(getElement(), lanes.size()))};
  auto op = f->builder.make<cir::VecShuffleOp>(
      getVectorType(getElement(), lanes.size()), {value, value});
  op.setIndicesAttr(f->builder.getArrayAttr(
      llvm::map_to_vector(lanes, [&](unsigned lane) -> mlir::Attribute {
        return cir::getIntAttr(f->module.types.intType, lane);
      })));
  return {*f, op};
}

Number Number::resize(unsigned count) const {
  return pick(llvm::map_to_vector(llvm::seq(count), [&](unsigned lane) {
    return std::min(lane, size() - 1);
  }));
}

Number Number::replace(Value lane, Number element) const {
  if (size() == 1)
    return select(Number(*f, lane) == 0, element, *this);
  return {*f,
          f->builder.make<cir::VecInsertOp>(getType(), {value, element, lane})};
}

Number Number::map(llvm::function_ref<Number(Number)> onLane) const {
  Rows lanes;
  for (unsigned lane : llvm::seq(size()))
    lanes.push_back(onLane((*this)[lane]));
  return join(lanes);
}

Number Number::like(double number) const {
  Value scalar;
  if (isFloat()) {
    llvm::APFloat real(number);
    bool losesInfo;
    real.convert(*cir::getFloatSemantics(getElement()),
                 llvm::APFloat::rmNearestTiesToEven, &losesInfo);
    scalar = f->builder.getConstant(cir::FPAttr::get(getElement(), real));
  } else {
    scalar = isBool() ? f->builder.getBool(number != 0)
                      : f->builder.getInt(getElement(), int64_t(number));
  }
  return {*f, convert(*f, scalar, getType())};
}

Number Number::to(mlir::Type element) const {
  return {*f, convert(*f, value, withElement(element))};
}

Number Number::bitsAs(mlir::Type element) const {
  unsigned width = CHAR_BIT * f->module.types.layout.getSize(element);
  return {*f, f->builder.createBitcast(
                  value, getVectorType(element, size() * getWidth() / width))};
}

Number Number::call(llvm::StringRef name, llvm::ArrayRef<Number> more) const {
  llvm::SmallVector<Value, 3> args = {value};
  llvm::append_range(args, more);
  return {*f, f->builder.createIntrinsic(name, getType(), args).getResult()};
}

Number Number::operator-() const {
  return {*f, isFloat() ? Value(f->builder.createUnary<cir::FNegOp>(value))
                        : f->builder.createUnary<cir::MinusOp>(value)};
}

Number Number::operator~() const {
  return {*f, f->builder.createUnary<cir::NotOp>(value)};
}

static Value compare(Builder &builder, BinaryOperatorKind op, Number lhs,
                     Number rhs) {
  using K = cir::CmpOpKind;
  // In the order of the operators, from BO_LT.
  static constexpr K kinds[] = {K::lt, K::gt, K::le, K::ge, K::eq, K::ne};
  if (lhs.size() == 1)
    return builder.createCompare(kinds[op - BO_LT], lhs, rhs);
  auto result = builder.make<cir::VecCmpOp>(lhs.withElement(builder.boolType),
                                            {lhs, rhs});
  result.setKind(kinds[op - BO_LT]);
  return result;
}

template <typename IntOpT, typename FloatOpT = IntOpT>
static Number create(Number lhs, Number rhs) {
  FunctionGen &f = lhs.getFunction();
  return {f, lhs.isFloat() ? Value(f.builder.createBinary<FloatOpT>(lhs, rhs))
                           : f.builder.createBinary<IntOpT>(lhs, rhs)};
}

Number CIRGen::hlsl::apply(BinaryOperatorKind op, Number lhs, Number rhs) {
  FunctionGen &f = lhs.getFunction();
  unsigned lanes = std::max(lhs.size(), rhs.size());
  lhs = lhs.resize(lanes);
  rhs = rhs.resize(lanes);
  switch (op) {
  case BO_Add:
    return create<cir::AddOp, cir::FAddOp>(lhs, rhs);
  case BO_Sub:
    return create<cir::SubOp, cir::FSubOp>(lhs, rhs);
  case BO_Mul:
    return create<cir::MulOp, cir::FMulOp>(lhs, rhs);
  case BO_Div:
    return create<cir::DivOp, cir::FDivOp>(lhs, rhs);
  case BO_Rem:
    return create<cir::RemOp, cir::FRemOp>(lhs, rhs);
  case BO_And:
  case BO_LAnd:
    return create<cir::AndOp>(lhs, rhs);
  case BO_Or:
  case BO_LOr:
    return create<cir::OrOp>(lhs, rhs);
  case BO_Xor:
    return create<cir::XorOp>(lhs, rhs);
  case BO_Shl:
  case BO_Shr:
    return {f, f.builder.createShift(op == BO_Shl, lhs,
                                     rhs & (lhs.getWidth() - 1))};
  default:
    return {f, compare(f.builder, op, lhs, rhs)};
  }
}

Number CIRGen::hlsl::select(Number condition, Number onTrue, Number onFalse) {
  FunctionGen &f = condition.getFunction();
  return {f, f.builder.createSelect(condition, onTrue, onFalse)};
}
