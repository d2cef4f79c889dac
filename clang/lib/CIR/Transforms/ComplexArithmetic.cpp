//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The formulas for (a + bi)(c + di) and (a + bi) / (c + di). They round as
// Clang's do, so the order of the operations matters.
//
//===----------------------------------------------------------------------===//

#include "ComplexArithmetic.h"

using namespace cir;
using mlir::Value;

namespace {
class ComplexExpander {
public:
  explicit ComplexExpander(mlir::Operation *op);

  Value multiply();
  Value multiplyWithRecovery(FuncOp helper);
  Value divide();
  Value divideWithScaling();
  Value call(FuncOp helper);

private:
  /// Makes an op that has the floating-point options of the one it expands.
  template <typename OpT, typename... Args> OpT make(Args... args) {
    auto piece = OpT::create(builder, op->getLoc(), args...);
    for (llvm::StringRef name :
         {CIRDialect::fastMathAttrName, CIRDialect::fenvAttrName})
      if (mlir::Attribute options = op->getDiscardableAttr(name))
        piece->setDiscardableAttr(name, options);
    return piece;
  }

  template <typename IntOpT, typename FloatOpT> Value apply(Value x, Value y) {
    if (isFloat(x.getType()))
      return make<FloatOpT>(x, y);
    return IntOpT::create(builder, op->getLoc(), x, y);
  }
  Value add(Value x, Value y) { return apply<AddOp, FAddOp>(x, y); }
  Value sub(Value x, Value y) { return apply<SubOp, FSubOp>(x, y); }
  Value mul(Value x, Value y) { return apply<MulOp, FMulOp>(x, y); }
  Value div(Value x, Value y) { return apply<DivOp, FDivOp>(x, y); }

  Value join(Value real, Value imag) {
    return ComplexCreateOp::create(builder, op->getLoc(), type, real, imag);
  }
  TernaryOp choose(Value condition, llvm::function_ref<Value()> onTrue,
                   llvm::function_ref<Value()> onFalse);

  mlir::Operation *op;
  mlir::OpBuilder builder;
  mlir::Type type;
  Value a, b, c, d;
};
} // namespace

ComplexExpander::ComplexExpander(mlir::Operation *op)
    : op(op), builder(op), type(op->getResult(0).getType()) {
  a = ComplexRealOp::create(builder, op->getLoc(), op->getOperand(0));
  b = ComplexImagOp::create(builder, op->getLoc(), op->getOperand(0));
  c = ComplexRealOp::create(builder, op->getLoc(), op->getOperand(1));
  d = ComplexImagOp::create(builder, op->getLoc(), op->getOperand(1));
}

TernaryOp ComplexExpander::choose(Value condition,
                                  llvm::function_ref<Value()> onTrue,
                                  llvm::function_ref<Value()> onFalse) {
  auto choice = TernaryOp::create(builder, op->getLoc(), type, condition);
  mlir::OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&choice.getTrueRegion());
  YieldOp::create(builder, op->getLoc(), onTrue());
  builder.createBlock(&choice.getFalseRegion());
  YieldOp::create(builder, op->getLoc(), onFalse());
  return choice;
}

Value ComplexExpander::call(FuncOp helper) {
  auto call = make<CallOp>(mlir::SymbolRefAttr::get(helper), type,
                           llvm::ArrayRef<Value>{a, b, c, d});
  call.setNothrow(true);
  call.setCallingConvAttr(helper.getCallingConvAttr());
  call.setArgAttrsAttr(helper.getArgAttrsAttr());
  call.setResAttrsAttr(helper.getResAttrsAttr());
  return call.getResult();
}

Value ComplexExpander::multiply() {
  Value ac = mul(a, c), bd = mul(b, d), ad = mul(a, d), bc = mul(b, c);
  Value real = sub(ac, bd), imag = add(ad, bc);
  return join(real, imag);
}

/// Annex G: where both parts come out as NaN, the product may be an infinity.
Value ComplexExpander::multiplyWithRecovery(FuncOp helper) {
  auto product = multiply().getDefiningOp<ComplexCreateOp>();
  auto isNaN = [&](Value x) { return make<CmpOp>(CmpOpKind::uno, x, x); };
  Value realIsNaN = isNaN(product.getReal());
  Value imagIsNaN = isNaN(product.getImag());
  TernaryOp choice = choose(
      AndOp::create(builder, op->getLoc(), realIsNaN, imagIsNaN),
      [&] { return call(helper); }, [&] { return product; });

  auto unlikely = builder.getAttr<MDNodeAttr>(builder.getArrayAttr(
      {builder.getStringAttr("branch_weights"), builder.getI32IntegerAttr(1),
       builder.getI32IntegerAttr((1 << 20) - 1)}));
  choice->setDiscardableAttr(
      CIRDialect::metadataAttrName,
      builder.getDictionaryAttr(builder.getNamedAttr("prof", unlikely)));
  return choice.getResult();
}

Value ComplexExpander::divide() {
  Value ac = mul(a, c), bd = mul(b, d), real = add(ac, bd);
  Value cc = mul(c, c), dd = mul(d, d), norm = add(cc, dd);
  Value bc = mul(b, c), ad = mul(a, d), imag = sub(bc, ad);
  real = div(real, norm);
  return join(real, div(imag, norm));
}

/// Smith's method scales by the divisor's larger part, to avoid an overflow.
Value ComplexExpander::divideWithScaling() {
  auto scaleByImag = [&] {
    Value ratio = div(c, d), scale = add(d, mul(ratio, c));
    Value real = div(add(mul(a, ratio), b), scale);
    return join(real, div(sub(mul(b, ratio), a), scale));
  };
  auto scaleByReal = [&] {
    Value ratio = div(d, c), scale = add(c, mul(ratio, d));
    Value real = div(add(a, mul(b, ratio)), scale);
    return join(real, div(sub(b, mul(a, ratio)), scale));
  };
  Value absC = make<FAbsOp>(c), absD = make<FAbsOp>(d);
  return choose(make<CmpOp>(CmpOpKind::le, absC, absD), scaleByImag,
                scaleByReal)
      .getResult();
}

/// Returns the name that the run-time library has for \p op's function.
static std::string getUsualHelperName(mlir::Operation *op, mlir::Type part) {
  if (auto longDouble = mlir::dyn_cast<LongDoubleType>(part))
    part = longDouble.getUnderlying();
  char mode = mlir::isa<FP16Type>(part)     ? 'h'
              : mlir::isa<BF16Type>(part)   ? 'b'
              : mlir::isa<SingleType>(part) ? 's'
              : mlir::isa<DoubleType>(part) ? 'd'
              : mlir::isa<FP80Type>(part)   ? 'x'
                                            : 't';
  return ((mlir::isa<ComplexMulOp>(op) ? "__mul" : "__div") +
          llvm::Twine(mode) + "c3")
      .str();
}

static FuncOp findHelper(mlir::Operation *op, ComplexType type,
                         mlir::SymbolTableCollection &symbols) {
  mlir::Type part = type.getElementType();
  auto name =
      op->getAttrOfType<mlir::FlatSymbolRefAttr>(CIRDialect::helperAttrName);
  if (!name)
    name = mlir::FlatSymbolRefAttr::get(op->getContext(),
                                        getUsualHelperName(op, part));
  auto helper = symbols.lookupNearestSymbolFrom<FuncOp>(op, name);
  auto expected = FuncType::get({part, part, part, part}, type);
  if (helper && helper.getFunctionType() == expected)
    return helper;
  op->emitOpError() << "with range(full) needs a declaration of " << name
                    << " as " << expected;
  return {};
}

llvm::LogicalResult cir::expandComplexOp(mlir::Operation *op,
                                         mlir::SymbolTableCollection &symbols) {
  auto type = mlir::cast<ComplexType>(op->getResult(0).getType());
  auto product = mlir::dyn_cast<ComplexMulOp>(op);
  ComplexRangeKind range = !isFloat(type.getElementType())
                               ? ComplexRangeKind::Basic
                           : product ? product.getRange()
                                     : mlir::cast<ComplexDivOp>(op).getRange();
  FuncOp helper;
  if (range == ComplexRangeKind::Full) {
    helper = findHelper(op, type, symbols);
    if (!helper)
      return llvm::failure();
  }

  // `promoted` gets here only if there is no wider type to work in.
  ComplexExpander expander(op);
  Value result;
  if (product)
    result =
        helper ? expander.multiplyWithRecovery(helper) : expander.multiply();
  else if (helper)
    result = expander.call(helper);
  else if (range == ComplexRangeKind::Basic)
    result = expander.divide();
  else
    result = expander.divideWithScaling();
  op->getResult(0).replaceAllUsesWith(result);
  op->erase();
  return llvm::success();
}
