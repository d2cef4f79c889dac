//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arithmetic on integers, floats and complex numbers, and on vectors of the
// first two.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Checks/Checks.h"
#include "Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

QualType CIRGen::getEvaluationType(ASTContext &ast, QualType type) {
  if (const auto *complex = type->getAs<ComplexType>())
    return ast.getComplexType(
        getEvaluationType(ast, complex->getElementType()));
  if (!type.UseExcessPrecision(ast))
    return type;
  const auto *vector = type->getAs<VectorType>();
  return vector ? ast.getVectorType(ast.FloatTy, vector->getNumElements(),
                                    vector->getVectorKind())
                : ast.FloatTy;
}

template <typename OpT>
static Value createWrapping(FunctionGen &f, Value lhs, Value rhs,
                            QualType type) {
  auto op = f.builder.createBinary<OpT>(lhs, rhs);
  if (type->isSignedIntegerOrEnumerationType() &&
      !f.module.lang.isSignedOverflowDefined())
    op.setNoSignedWrap(true);
  return op;
}

static Value emitInteger(FunctionGen &f, BinaryOperatorKind opcode, Value lhs,
                         Value rhs, QualType type, const Expr *e) {
  Builder &builder = f.builder;
  bool isShift = BinaryOperator::isShiftOp(opcode);
  if (!isShift || mlir::isa<cir::VectorType>(lhs.getType()) ||
      mlir::isa<cir::BoolType>(rhs.getType()))
    rhs = convert(f, rhs, lhs.getType());
  if (Value checked =
          e ? checkOperation(f, {e, opcode, type, lhs, rhs}) : Value())
    return checked;
  if (isShift)
    return builder.createShift(opcode == BO_Shl, lhs, rhs);
  switch (opcode) {
  case BO_Add:
    return createWrapping<cir::AddOp>(f, lhs, rhs, type);
  case BO_Sub:
    return createWrapping<cir::SubOp>(f, lhs, rhs, type);
  case BO_Mul:
    return createWrapping<cir::MulOp>(f, lhs, rhs, type);
  case BO_Div:
    return builder.createBinary<cir::DivOp>(lhs, rhs);
  case BO_Rem:
    return builder.createBinary<cir::RemOp>(lhs, rhs);
  case BO_And:
    return builder.createBinary<cir::AndOp>(lhs, rhs);
  case BO_Or:
    return builder.createBinary<cir::OrOp>(lhs, rhs);
  case BO_Xor:
    return builder.createBinary<cir::XorOp>(lhs, rhs);
  default:
    llvm_unreachable("not an arithmetic operator");
  }
}

/// Returns whether \p value is worked out from constants alone.
static bool isFolded(Value value) {
  mlir::Operation *op = value.getDefiningOp();
  return mlir::isa_and_present<cir::ConstantOp, cir::CastOp, cir::FNegOp,
                               cir::FAddOp, cir::FSubOp, cir::FMulOp,
                               cir::FDivOp, cir::MinusOp, cir::AddOp,
                               cir::SubOp, cir::MulOp, cir::ShiftOp,
                               cir::VecCreateOp, cir::VecSplatOp>(op) &&
         llvm::all_of(llvm::reverse(op->getOperands()), isFolded);
}

/// Replaces \p product, if it is one that nothing else uses, and the sum that
/// it is a term of, by an op that may round once. Returns null if it is not.
static Value tryFuse(FunctionGen &f, Value product, bool subtractsProduct,
                     Value other, bool subtractsOther) {
  Builder &builder = f.builder;
  if (!product.use_empty() || product == other)
    return {};
  auto negation = product.getDefiningOp<cir::FNegOp>();
  auto multiply =
      (negation ? negation.getInput() : product).getDefiningOp<cir::FMulOp>();
  if (!multiply || (negation && !multiply->hasOneUse()) ||
      llvm::is_contained(llvm::make_second_range(f.opaqueValues), product))
    return {};

  // Stock Clang has rounded a product of constants by now.
  Value a = multiply.getLhs(), b = multiply.getRhs();
  if (!f.needs.isStrictFP && isFolded(a) && isFolded(b))
    return {};
  if (subtractsProduct != !!negation)
    a = builder.createUnary<cir::FNegOp>(a);
  if (subtractsOther)
    other = builder.createUnary<cir::FNegOp>(other);
  if (negation)
    negation.erase();
  multiply.erase();
  return builder.withFP(
      builder.make<cir::FMulAddOp>(other.getType(), {a, b, other}));
}

static Value emitFloat(Builder &builder, BinaryOperatorKind opcode, Value lhs,
                       Value rhs) {
  switch (opcode) {
  case BO_Add:
    return builder.createBinary<cir::FAddOp>(lhs, rhs);
  case BO_Sub:
    return builder.createBinary<cir::FSubOp>(lhs, rhs);
  case BO_Mul:
    return builder.createBinary<cir::FMulOp>(lhs, rhs);
  case BO_Div:
    return builder.createBinary<cir::FDivOp>(lhs, rhs);
  default:
    llvm_unreachable("not an operator on floats");
  }
}

//===----------------------------------------------------------------------===//
// Complex numbers
//===----------------------------------------------------------------------===//

/// A real operand has no imaginary part, which is not the same as a zero one:
/// infinity times zero is NaN, and the sum of two zeros loses a sign.
static Value emitMixed(FunctionGen &f, BinaryOperatorKind opcode, Value lhs,
                       Value rhs, cir::ComplexType type) {
  Builder &builder = f.builder;
  bool isLeftComplex = lhs.getType() == type;
  Value complex = isLeftComplex ? lhs : rhs;
  Value real = builder.make<cir::ComplexRealOp>(type.getElementType(), complex);
  Value imag = builder.make<cir::ComplexImagOp>(type.getElementType(), complex);
  auto apply = [&](Value part) {
    return isLeftComplex ? emitFloat(builder, opcode, part, rhs)
                         : emitFloat(builder, opcode, lhs, part);
  };
  real = apply(real);
  if (opcode == BO_Mul || opcode == BO_Div)
    imag = apply(imag);
  else if (opcode == BO_Sub && !isLeftComplex)
    imag = builder.createUnary<cir::FNegOp>(imag);
  return builder.make<cir::ComplexCreateOp>(type, {real, imag});
}

/// Declares the library function for a product or a quotient, as `__muldc3`.
static Symbol getHelper(FunctionGen &f, llvm::StringRef stem, QualType type) {
  QualType part = type->castAs<ComplexType>()->getElementType();
  const llvm::fltSemantics &format = f.ast.getFloatTypeSemantics(part);
  llvm::StringRef mode = "t";
  switch (llvm::APFloat::getSizeInBits(format)) {
  case 16:
    mode = "h";
    break;
  case 32:
    mode = "s";
    break;
  case 64:
    mode = "d";
    break;
  case 80:
    mode = "x";
    break;
  default:
    if (f.module.target.getTriple().isPPC() &&
        &format == &llvm::APFloat::IEEEquad())
      mode = "k";
  }
  return f.module.symbols.getRuntimeFunction(
      (stem + mode + "c3").str(),
      f.module.getRuntimeType(type.getUnqualifiedType(),
                              {part, part, part, part}));
}

template <typename OpT>
static Value createRanged(FunctionGen &f, Value lhs, Value rhs, QualType type,
                          cir::ComplexRangeKind range) {
  mlir::Type own = lhs.getType();
  Symbol helper;
  if (range == cir::ComplexRangeKind::Full && type->isComplexType()) {
    helper = getHelper(
        f, std::is_same_v<OpT, cir::ComplexMulOp> ? "__mul" : "__div", type);
    // Two types of one format share a helper, which has the first one's type.
    auto function = mlir::dyn_cast<cir::FuncOp>(helper.op);
    mlir::Type shared =
        function ? function.getFunctionType().getReturnType() : own;
    if (mlir::isa<cir::ComplexType>(shared)) {
      lhs = convert(f, lhs, shared);
      rhs = convert(f, rhs, shared);
    }
  }
  auto op = f.builder.createBinary<OpT>(lhs, rhs);
  op.setRange(range);
  if (helper.op)
    op->setDiscardableAttr(cir::CIRDialect::helperAttrName, helper.name);
  return convert(f, op, own);
}

/// Divides by the textbook formula in a type where that cannot overflow.
/// Returns null if there is no such type.
static Value tryPromotedDivision(FunctionGen &f, Value lhs, Value rhs,
                                 QualType type) {
  QualType part = type->castAs<ComplexType>()->getElementType();
  QualType wider = f.ast.GetHigherPrecisionFPType(part);
  auto getMaxExponent = [&](QualType t) {
    return llvm::APFloat::semanticsMaxExponent(f.ast.getFloatTypeSemantics(t));
  };
  if (2 * getMaxExponent(part) + 1 > getMaxExponent(wider))
    return {};
  wider = f.ast.getComplexType(wider);
  lhs = convert(f, lhs, f.getType(wider));
  rhs = convert(f, rhs, f.getType(wider));
  return convert(f,
                 createRanged<cir::ComplexDivOp>(f, lhs, rhs, wider,
                                                 cir::ComplexRangeKind::Basic),
                 f.getType(type));
}

static Value emitComplex(FunctionGen &f, BinaryOperatorKind opcode, Value lhs,
                         Value rhs, QualType type) {
  auto complex = mlir::cast<cir::ComplexType>(f.getType(type));
  bool isFloat = type->isComplexType();
  auto adapt = [&](Value value, bool mayBeReal) {
    bool staysReal =
        isFloat && mayBeReal && !mlir::isa<cir::ComplexType>(value.getType());
    return convert(f, value, staysReal ? complex.getElementType() : complex);
  };
  rhs = adapt(rhs, true);
  lhs = adapt(lhs, rhs.getType() == complex && opcode != BO_Div);
  if (lhs.getType() != rhs.getType())
    return emitMixed(f, opcode, lhs, rhs, complex);
  if (opcode == BO_Add)
    return f.builder.createBinary<cir::ComplexAddOp>(lhs, rhs);
  if (opcode == BO_Sub)
    return f.builder.createBinary<cir::ComplexSubOp>(lhs, rhs);

  auto range = cir::ComplexRangeKind::Full;
  LangOptions::ComplexRangeKind wanted = f.fpOptions.getComplexRange();
  if (wanted == LangOptions::CX_Basic)
    range = cir::ComplexRangeKind::Basic;
  else if (wanted == LangOptions::CX_Improved ||
           wanted == LangOptions::CX_Promoted)
    range = cir::ComplexRangeKind::Improved;
  if (opcode == BO_Mul)
    return createRanged<cir::ComplexMulOp>(f, lhs, rhs, type, range);
  if (isFloat && wanted == LangOptions::CX_Promoted)
    if (Value quotient = tryPromotedDivision(f, lhs, rhs, type))
      return quotient;
  return createRanged<cir::ComplexDivOp>(f, lhs, rhs, type, range);
}

Value CIRGen::emitArithmetic(FunctionGen &f, BinaryOperatorKind opcode,
                             Value lhs, Value rhs, QualType type,
                             const Expr *e) {
  if (type->isAnyComplexType()) {
    FPScope scope(f, e);
    return emitComplex(f, opcode, lhs, rhs, type);
  }
  if (!type->hasFloatingRepresentation())
    return emitInteger(f, opcode, lhs, rhs, type, e);

  FPScope scope(f, e);
  rhs = convert(f, rhs, lhs.getType());
  if (BinaryOperator::isAdditiveOp(opcode) &&
      f.fpOptions.allowFPContractWithinStatement()) {
    if (Value fused = tryFuse(f, lhs, false, rhs, opcode == BO_Sub))
      return fused;
    if (Value fused = tryFuse(f, rhs, opcode == BO_Sub, lhs, false))
      return fused;
  }
  checkOperation(f, {e, opcode, type, lhs, rhs});
  return emitFloat(f.builder, opcode, lhs, rhs);
}
