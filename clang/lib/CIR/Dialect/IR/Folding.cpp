//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Folds and canonicalisations, for MLIR's generic passes. Compiling does not
// use them.
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/PatternMatch.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/APSInt.h"

using namespace cir;
using llvm::APInt;
using llvm::LogicalResult;
using mlir::OpFoldResult;

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

static bool hasPoison(llvm::ArrayRef<mlir::Attribute> operands) {
  return llvm::any_of(operands, llvm::IsaAndPresentPred<PoisonAttr>);
}

OpFoldResult CastOp::fold(FoldAdaptor adaptor) {
  // A cast that observes the floating-point environment has an effect.
  if (hasPoison(adaptor.getOperands()) && mlir::isMemoryEffectFree(*this))
    return PoisonAttr::get(getType());
  if (getSrc().getType() == getType())
    return getSrc();
  if (auto inner = getSrc().getDefiningOp<CastOp>();
      inner && inner.getSrc().getType() == getType()) {
    std::pair kinds(inner.getKind(), getKind());
    if (kinds == std::pair(CastKind::bitcast, CastKind::bitcast) ||
        kinds == std::pair(CastKind::bool_to_int, CastKind::int_to_bool))
      return inner.getSrc();
  }

  if (auto truth = mlir::dyn_cast_or_null<BoolAttr>(adaptor.getSrc());
      truth && getKind() == CastKind::bool_to_int)
    return getIntAttr(getType(), truth.getValue());
  auto integer = mlir::dyn_cast_or_null<IntAttr>(adaptor.getSrc());
  if (integer && getKind() == CastKind::int_to_bool)
    return BoolAttr::get(getType(), !integer.getValue().isZero());
  if (!integer || getKind() != CastKind::integral)
    return {};
  llvm::APSInt value(integer.getValue(), !isSigned(integer.getType()));
  return IntAttr::get(
      getType(), value.extOrTrunc(mlir::cast<IntType>(getType()).getWidth()));
}

static std::optional<llvm::APSInt> getInteger(mlir::Attribute value) {
  auto integer = mlir::dyn_cast_or_null<IntAttr>(value);
  if (!integer)
    return std::nullopt;
  return llvm::APSInt(integer.getValue(), !isSigned(integer.getType()));
}

/// Applies \p compute if every operand is an integer constant. An overflow
/// wraps, which is one of the results that poison stands for.
template <typename Fn>
static OpFoldResult foldIntegers(mlir::Type type,
                                 llvm::ArrayRef<mlir::Attribute> operands,
                                 Fn compute) {
  if (hasPoison(operands) && mlir::isa<IntType>(type))
    return PoisonAttr::get(type);
  auto lhs = getInteger(operands.front()), rhs = getInteger(operands.back());
  if (!lhs || !rhs)
    return {};
  std::optional<APInt> result = compute(*lhs, *rhs);
  return result ? IntAttr::get(type, *result) : OpFoldResult();
}

static APInt getCount(const APInt &like, unsigned count) {
  return APInt(like.getBitWidth(), count);
}

#define FOLD(Op, expression)                                                   \
  OpFoldResult Op::fold(FoldAdaptor adaptor) {                                 \
    return foldIntegers(                                                       \
        getType(), adaptor.getOperands(),                                      \
        [&](llvm::APSInt a, llvm::APSInt b) -> std::optional<APInt> {          \
          return expression;                                                   \
        });                                                                    \
  }
FOLD(AddOp, !getSaturated() ? a + b
            : a.isSigned()  ? a.sadd_sat(b)
                            : a.uadd_sat(b))
FOLD(SubOp, !getSaturated() ? a - b
            : a.isSigned()  ? a.ssub_sat(b)
                            : a.usub_sat(b))
FOLD(MulOp, (a * b))
FOLD(DivOp, b.isZero() ? std::nullopt : std::optional<APInt>(a / b))
FOLD(RemOp, b.isZero() ? std::nullopt : std::optional<APInt>(a % b))
FOLD(AndOp, (a & b))
FOLD(OrOp, a | b)
FOLD(XorOp, a ^ b)
FOLD(MinOp, std::min(a, b))
FOLD(MaxOp, std::max(a, b))
FOLD(IncOp, ++a)
FOLD(DecOp, --a)
FOLD(MinusOp, -a)
FOLD(AbsOp, a.abs())
FOLD(ShiftOp, b.uge(a.getBitWidth()) ? std::nullopt
              : getIsShiftleft() ? std::optional<APInt>(a << b.getZExtValue())
                                 : a >> b.getZExtValue())
FOLD(BitPopcountOp, getCount(a, a.popcount()))
FOLD(BitParityOp, getCount(a, a.popcount() % 2))
FOLD(BitFfsOp, getCount(a, a.isZero() ? 0 : a.countr_zero() + 1))
FOLD(BitClrsbOp, getCount(a, a.getNumSignBits() - 1))
FOLD(BitReverseOp, a.reverseBits())
FOLD(ByteSwapOp, a.getBitWidth() == 8 ? APInt(a) : a.byteSwap())
#undef FOLD

template <typename OpT>
static OpFoldResult foldZeroCount(OpT op, mlir::Attribute input) {
  if (op.getPoisonZero() && input && isZeroAttr(input))
    return PoisonAttr::get(op.getType());
  return foldIntegers(op.getType(), input, [](const APInt &a, const APInt &) {
    return getCount(a, std::is_same_v<OpT, BitClzOp> ? a.countl_zero()
                                                     : a.countr_zero());
  });
}

OpFoldResult BitClzOp::fold(FoldAdaptor adaptor) {
  return foldZeroCount(*this, adaptor.getInput());
}

OpFoldResult BitCtzOp::fold(FoldAdaptor adaptor) {
  return foldZeroCount(*this, adaptor.getInput());
}

OpFoldResult RotateOp::fold(FoldAdaptor adaptor) {
  auto input = getInteger(adaptor.getInput());
  auto amount = getInteger(adaptor.getAmount());
  if ((input && (input->isZero() || input->isAllOnes())) ||
      (amount && !amount->urem(amount->getBitWidth())))
    return getInput();
  return foldIntegers(getType(), adaptor.getOperands(),
                      [&](const APInt &a, const APInt &b) {
                        return getRotateLeft() ? a.rotl(b) : a.rotr(b);
                      });
}

OpFoldResult NotOp::fold(FoldAdaptor adaptor) {
  if (hasPoison(adaptor.getOperands()))
    return PoisonAttr::get(getType());
  if (auto inner = getInput().getDefiningOp<NotOp>())
    return inner.getInput();
  if (auto truth = mlir::dyn_cast_or_null<BoolAttr>(adaptor.getInput()))
    return BoolAttr::get(getType(), !truth.getValue());
  std::optional<llvm::APSInt> value = getInteger(adaptor.getInput());
  return value ? IntAttr::get(getType(), ~*value) : OpFoldResult();
}

template <typename T>
static bool holds(CmpOpKind kind, const T &a, const T &b) {
  bool isBelow = a<b, isAbove = a> b, isEqual = a == b;
  // In the order of CmpOpKind.
  const bool results[] = {isBelow,
                          isBelow || isEqual,
                          isAbove,
                          isAbove || isEqual,
                          isEqual,
                          !isEqual,
                          isBelow || isAbove,
                          !isBelow && !isAbove && !isEqual};
  return results[llvm::to_underlying(kind)];
}

OpFoldResult CmpOp::fold(FoldAdaptor adaptor) {
  auto a = getInteger(adaptor.getLhs()), b = getInteger(adaptor.getRhs());
  if (!a || !b)
    return {};
  return BoolAttr::get(getType(), holds(getKind(), *a, *b));
}

OpFoldResult SelectOp::fold(FoldAdaptor adaptor) {
  if (auto truth = mlir::dyn_cast_or_null<BoolAttr>(adaptor.getCondition()))
    return truth.getValue() ? getTrueValue() : getFalseValue();
  return getTrueValue() == getFalseValue() ? getTrueValue() : OpFoldResult();
}

OpFoldResult ComplexCreateOp::fold(FoldAdaptor adaptor) {
  auto real = mlir::dyn_cast_or_null<mlir::TypedAttr>(adaptor.getReal());
  auto imag = mlir::dyn_cast_or_null<mlir::TypedAttr>(adaptor.getImag());
  return real && imag ? ConstComplexAttr::get(getType(), real, imag)
                      : OpFoldResult();
}

static OpFoldResult foldPart(mlir::Value whole, mlir::Attribute constant,
                             bool isImag) {
  if (auto create = whole.getDefiningOp<ComplexCreateOp>())
    return create.getOperand(isImag);
  if (auto parts = mlir::dyn_cast_or_null<ConstComplexAttr>(constant))
    return isImag ? parts.getImag() : parts.getReal();
  return {};
}

OpFoldResult ComplexRealOp::fold(FoldAdaptor adaptor) {
  return foldPart(getOperand(), adaptor.getOperand(), /*isImag=*/false);
}

OpFoldResult ComplexImagOp::fold(FoldAdaptor adaptor) {
  return foldPart(getOperand(), adaptor.getOperand(), /*isImag=*/true);
}

OpFoldResult VecCreateOp::fold(FoldAdaptor adaptor) {
  if (llvm::is_contained(adaptor.getElements(), mlir::Attribute()))
    return {};
  return ConstVectorAttr::get(
      getType(), mlir::ArrayAttr::get(getContext(), adaptor.getElements()));
}

OpFoldResult VecExtractOp::fold(FoldAdaptor adaptor) {
  auto vector = mlir::dyn_cast_or_null<ConstVectorAttr>(adaptor.getVec());
  std::optional<llvm::APSInt> index = getInteger(adaptor.getIndex());
  if (!vector || !index || index->uge(vector.getElts().size()))
    return {};
  return vector.getElts()[index->getZExtValue()];
}

/// Folds to a vector of \p type, if all \p operands are vector constants and \p
/// getLane gives each element. That is called with its index.
static OpFoldResult
foldLanes(mlir::Type type, llvm::ArrayRef<mlir::Attribute> operands,
          llvm::function_ref<mlir::Attribute(unsigned)> getLane) {
  if (!llvm::all_of(operands, llvm::IsaAndPresentPred<ConstVectorAttr>))
    return {};
  llvm::SmallVector<mlir::Attribute> lanes;
  for (unsigned i = 0; i < mlir::cast<VectorType>(type).getSize(); ++i)
    if (!lanes.emplace_back(getLane(i)))
      return {};
  return ConstVectorAttr::get(type,
                              mlir::ArrayAttr::get(type.getContext(), lanes));
}

static mlir::Attribute getElement(mlir::Attribute vector, unsigned index) {
  return mlir::cast<ConstVectorAttr>(vector).getElts()[index];
}

static std::optional<bool> compareLanes(CmpOpKind kind, mlir::Attribute lhs,
                                        mlir::Attribute rhs) {
  if (auto a = getInteger(lhs), b = getInteger(rhs); a && b)
    return holds(kind, *a, *b);
  auto a = mlir::dyn_cast<FPAttr>(lhs), b = mlir::dyn_cast<FPAttr>(rhs);
  // A function may take a denormal for zero.
  if (!a || !b || a.getValue().isDenormal() || b.getValue().isDenormal())
    return std::nullopt;
  return holds(kind, a.getValue(), b.getValue());
}

OpFoldResult VecCmpOp::fold(FoldAdaptor adaptor) {
  if ((*this)->getDiscardableAttr(CIRDialect::fenvAttrName))
    return {};
  mlir::Type lane = getScalarType(getType());
  return foldLanes(
      getType(), adaptor.getOperands(), [&](unsigned i) -> mlir::Attribute {
        std::optional<bool> truth =
            compareLanes(getKind(), getElement(adaptor.getLhs(), i),
                         getElement(adaptor.getRhs(), i));
        if (!truth)
          return {};
        if (mlir::isa<BoolType>(lane))
          return BoolAttr::get(lane, *truth);
        return getIntAttr(lane, *truth ? -1 : 0);
      });
}

OpFoldResult VecTernaryOp::fold(FoldAdaptor adaptor) {
  return foldLanes(
      getType(), adaptor.getOperands(), [&](unsigned i) -> mlir::Attribute {
        mlir::Attribute test = getElement(adaptor.getCond(), i);
        if (!mlir::isa<IntAttr, BoolAttr>(test))
          return {};
        return getElement(
            isZeroAttr(test) ? adaptor.getRhs() : adaptor.getLhs(), i);
      });
}

OpFoldResult VecShuffleOp::fold(FoldAdaptor adaptor) {
  uint64_t size = getVec1().getType().getSize();
  return foldLanes(
      getType(), adaptor.getOperands(), [&](unsigned i) -> mlir::Attribute {
        APInt index = mlir::cast<IntAttr>(getIndices()[i]).getValue();
        if (index.isAllOnes())
          return UndefAttr::get(getType().getElementType());
        return getElement(index.ult(size) ? adaptor.getVec1()
                                          : adaptor.getVec2(),
                          index.getZExtValue() % size);
      });
}

OpFoldResult VecShuffleDynamicOp::fold(FoldAdaptor adaptor) {
  uint64_t size = getType().getSize();
  return foldLanes(
      getType(), adaptor.getOperands(), [&](unsigned i) -> mlir::Attribute {
        auto index =
            mlir::dyn_cast<IntAttr>(getElement(adaptor.getIndices(), i));
        uint64_t lane =
            index ? index.getValue().urem(llvm::PowerOf2Ceil(size)) : size;
        return lane < size ? getElement(adaptor.getVec(), lane)
                           : mlir::Attribute();
      });
}

/// Returns the yield of a region that does nothing else but make constants.
static YieldOp getTrivialYield(mlir::Region &region) {
  if (!region.hasOneBlock() ||
      !llvm::all_of(region.front().without_terminator(),
                    llvm::IsaPred<ConstantOp>))
    return {};
  return mlir::dyn_cast<YieldOp>(region.front().getTerminator());
}

/// Moves a trivial region in front of its op, and returns what it yields.
static llvm::SmallVector<mlir::Value> hoist(YieldOp yield,
                                            mlir::PatternRewriter &rewriter) {
  llvm::SmallVector<mlir::Value> results(yield.getOperands());
  mlir::Block *block = yield->getBlock();
  rewriter.eraseOp(yield);
  rewriter.inlineBlockBefore(block, block->getParentOp());
  return results;
}

LogicalResult ScopeOp::canonicalize(ScopeOp op,
                                    mlir::PatternRewriter &rewriter) {
  YieldOp yield = getTrivialYield(op.getScopeRegion());
  if (!yield)
    return llvm::failure();
  rewriter.replaceOp(op, hoist(yield, rewriter));
  return llvm::success();
}

LogicalResult TernaryOp::canonicalize(TernaryOp op,
                                      mlir::PatternRewriter &rewriter) {
  YieldOp onTrue = getTrivialYield(op.getTrueRegion());
  YieldOp onFalse = getTrivialYield(op.getFalseRegion());
  if (!op.getResult() || !onTrue || !onFalse)
    return llvm::failure();
  mlir::Value trueValue = hoist(onTrue, rewriter).front();
  mlir::Value falseValue = hoist(onFalse, rewriter).front();
  rewriter.replaceOpWithNewOp<SelectOp>(op, trueValue.getType(), op.getCond(),
                                        trueValue, falseValue);
  return llvm::success();
}

LogicalResult BrOp::canonicalize(BrOp op, mlir::PatternRewriter &rewriter) {
  mlir::Block *source = op->getBlock(), *dest = op.getDest();
  if (dest == source || !dest->getSinglePredecessor())
    return llvm::failure();
  llvm::SmallVector<mlir::Value> operands(op.getOperands());
  rewriter.eraseOp(op);
  rewriter.mergeBlocks(dest, source, operands);
  return llvm::success();
}
