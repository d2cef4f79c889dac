//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The expressions that only stand for another.
//
//===----------------------------------------------------------------------===//

#include "CXX/Coroutines.h"
#include "Expressions.h"
#include "Module/Constants.h"

using namespace clang;
using namespace clang::CIRGen;

static const ConstantExpr *asImmediate(const Expr *e) {
  const auto *constant = dyn_cast<ConstantExpr>(e);
  // The value of a template argument may have no expression.
  return constant && (constant->isImmediateInvocation() ||
                      (constant->hasAPValueResult() &&
                       isa<OpaqueValueExpr>(constant->getSubExpr())))
             ? constant
             : nullptr;
}

const Expr *CIRGen::unwrap(const Expr *e) {
  switch (e->getStmtClass()) {
  case Stmt::ParenExprClass:
    return cast<ParenExpr>(e)->getSubExpr();
  case Stmt::ConstantExprClass:
    return asImmediate(e) ? nullptr : cast<ConstantExpr>(e)->getSubExpr();
  case Stmt::GenericSelectionExprClass:
    return cast<GenericSelectionExpr>(e)->getResultExpr();
  case Stmt::ChooseExprClass:
    return cast<ChooseExpr>(e)->getChosenSubExpr();
  case Stmt::UnaryOperatorClass:
    return cast<UnaryOperator>(e)->getOpcode() == UO_Extension
               ? cast<UnaryOperator>(e)->getSubExpr()
               : nullptr;
  // Whoever gives an object its place destroys it.
  case Stmt::CXXBindTemporaryExprClass:
    return cast<CXXBindTemporaryExpr>(e)->getSubExpr();
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return cast<CXXRewrittenBinaryOperator>(e)->getSemanticForm();
  case Stmt::PackIndexingExprClass:
    return cast<PackIndexingExpr>(e)->getSelectedExpr();
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return cast<SubstNonTypeTemplateParmExpr>(e)->getReplacement();
  default:
    return nullptr;
  }
}

Enclosure::Enclosure(FunctionGen &f, const Expr *e) {
  if (const auto *full = dyn_cast<ExprWithCleanups>(e)) {
    operand = full->getSubExpr();
    temporaries.emplace(f, e);
    return;
  }
  if (const auto *await = dyn_cast<CoroutineSuspendExpr>(e)) {
    operand = emitSuspension(f, await);
    return;
  }
  location.emplace(e, f.defaultArgument);
  if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(e)) {
    operand = argument->getExpr();
  } else {
    operand = cast<CXXDefaultInitExpr>(e)->getExpr();
    object.emplace(f.thisValue, f.initializedObject);
  }
}

mlir::TypedAttr CIRGen::getImmediateValue(FunctionGen &f, const Expr *e) {
  const ConstantExpr *constant = asImmediate(e);
  if (!constant)
    return {};
  QualType type = e->isGLValue() ? f.ast.getLValueReferenceType(e->getType())
                                 : e->getType();
  mlir::TypedAttr value;
  if (constant->hasAPValueResult())
    value = tryEmitConstant(f.module, constant->getAPValueResult(), type);
  if (value)
    return value;
  f.module.unsupported(e->getExprLoc(), "this value from compile time");
  return cir::PoisonAttr::get(f.getType(type));
}
