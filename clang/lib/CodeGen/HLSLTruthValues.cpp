//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In HLSL true is 1, in a vector too, and arithmetic takes it for an int.
// Stock CodeGen follows OpenCL for vectors, and computes with bools in one bit.
//
//===----------------------------------------------------------------------===//

#include "HLSLRewriter.h"

using namespace clang;

static bool isBoolean(QualType Ty) {
  return Ty->isBooleanType() || Ty->isExtVectorBoolType();
}

/// Returns true if CodeGen gives -1 for the true lanes of \p E.
static bool isVectorTest(const Expr &E) {
  if (!E.getType()->isVectorType() || isBoolean(E.getType()))
    return false;
  if (const auto *Shared = dyn_cast<OpaqueValueExpr>(&E))
    return Shared->getSourceExpr() && isVectorTest(*Shared->getSourceExpr());
  if (const auto *Op = dyn_cast<BinaryOperator>(E.IgnoreParens()))
    return Op->isComparisonOp() || Op->isLogicalOp();
  const auto *Op = dyn_cast<UnaryOperator>(E.IgnoreParens());
  return Op && Op->getOpcode() == UO_LNot;
}

/// Returns the operands whose values become that of \p E.
static Stmt::child_range getPassedOn(Expr &E) {
  Stmt::child_range All = E.children();
  const auto *Op = dyn_cast<BinaryOperator>(&E);
  const auto *Cast = dyn_cast<CastExpr>(&E);
  if (isa<ConditionalOperator>(E) || (Op && Op->isCommaOp()))
    return llvm::drop_begin(All);
  if (isa<ArraySubscriptExpr>(E))
    return {All.begin(), std::next(All.begin())};
  if (isa<ParenExpr, ExtVectorElementExpr, MaterializeTemporaryExpr>(E) ||
      (Op && Op->isBitwiseOp()) ||
      (Cast && llvm::is_contained({CK_VectorSplat, CK_LValueToRValue},
                                  Cast->getCastKind())))
    return All;
  return {All.end(), All.end()};
}

static bool isArithmetic(const Expr &E) {
  if (const auto *Op = dyn_cast<BinaryOperator>(&E))
    return Op->isAdditiveOp() || Op->isMultiplicativeOp() || Op->isShiftOp();
  const auto *Op = dyn_cast<UnaryOperator>(&E);
  return Op && (Op->getOpcode() == UO_Minus || Op->getOpcode() == UO_Not);
}

/// Returns true if \p S has the type of a bool, but may be any number.
static bool isBooleanArithmetic(Stmt *S) {
  auto *E = dyn_cast_or_null<Expr>(S);
  return E && !E->getType().isNull() && isBoolean(E->getType()) &&
         (isArithmetic(*E) ||
          llvm::any_of(getPassedOn(*E), isBooleanArithmetic));
}

/// Returns \p E as an int, with its arithmetic done in ints, if it is a bool.
static Expr *promote(HLSLRewriter &R, Expr *E) {
  if (!isBoolean(E->getType()))
    return E;
  QualType Wide = R.Context->IntTy;
  if (const auto *Vector = E->getType()->getAs<VectorType>())
    Wide = R.Context->getExtVectorType(Wide, Vector->getNumElements());
  if (!isBooleanArithmetic(E))
    return R.createCast(E, CK_IntegralCast, Wide);
  for (Stmt *&Operand : isArithmetic(*E) ? E->children() : getPassedOn(*E))
    Operand = promote(R, cast<Expr>(Operand));
  E->setType(Wide);
  return E;
}

void clang::correctTruthValue(HLSLRewriter &R, Stmt *&Operand) {
  auto *E = dyn_cast_or_null<Expr>(Operand);
  if (isBooleanArithmetic(E)) {
    QualType Ty = E->getType();
    Operand = R.createCast(promote(R, E), CK_IntegralToBoolean, Ty);
  } else if (E && !R.Created.contains(E) && isVectorTest(*E)) {
    Operand = UnaryOperator::Create(*R.Context, E, UO_Minus, E->getType(),
                                    VK_PRValue, OK_Ordinary, E->getExprLoc(),
                                    /*CanOverflow=*/false, FPOptionsOverride());
    R.Created.insert(Operand);
  }
}

/// `?:` looks at the sign of each lane, so it wants CodeGen's kind of truth.
static void correctCondition(HLSLRewriter &R, Stmt *&Condition) {
  auto *E = cast<Expr>(Condition);
  QualType Ty = E->getType();
  if (isVectorTest(*E))
    return;
  correctTruthValue(R, Condition);
  if (Ty->isVectorType() && !isBoolean(Ty))
    Condition = BinaryOperator::Create(
        *R.Context, E, new (*R.Context) ImplicitValueInitExpr(Ty), BO_NE, Ty,
        VK_PRValue, OK_Ordinary, E->getExprLoc(), FPOptionsOverride());
}

/// Returns true if \p S can take ints in place of its operands.
static bool takesNumbers(const Stmt &S) {
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return Cast->getCastKind() == CK_IntegralCast ||
           Cast->getCastKind() == CK_IntegralToFloating ||
           Cast->getCastKind() == CK_HLSLAggregateSplatCast;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S))
    return !isBoolean(Element->getLHS()->getType());
  const auto *Op = dyn_cast<BinaryOperator>(&S);
  return Op && Op->isComparisonOp();
}

void clang::correctTruthValues(HLSLRewriter &R, Stmt &S) {
  if (isa<ParenExpr>(S) || R.Created.contains(&S))
    return;
  if (auto *Update = dyn_cast<CompoundAssignOperator>(&S);
      Update && Update->getComputationResultType()->isBooleanType()) {
    Update->setRHS(promote(R, Update->getRHS()));
    Update->setComputationLHSType(R.Context->IntTy);
    Update->setComputationResultType(R.Context->IntTy);
  }
  bool Promotes =
      takesNumbers(S) && llvm::any_of(S.children(), isBooleanArithmetic);
  for (Stmt *&Child : S.children()) {
    if (Promotes)
      Child = promote(R, cast<Expr>(Child));
    else if (isa<ConditionalOperator>(S) && &Child == &*S.child_begin())
      correctCondition(R, Child);
    else
      correctTruthValue(R, Child);
  }
}
