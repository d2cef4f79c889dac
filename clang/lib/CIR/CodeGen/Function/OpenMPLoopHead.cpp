//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenMP counts a loop's iterations before the first. This rewrites the head of
// a `simd` loop where that differs from C's way of testing a condition.
//
//===----------------------------------------------------------------------===//

#include "Expr/Expressions.h"
#include "OpenMP.h"
#include "Statements.h"
#include "clang/AST/DeclOpenMP.h"

using namespace clang;
using namespace clang::CIRGen;

/// Returns the variable or the member of `this` that \p e names, or null.
static const Decl *getNamed(const Expr *e) {
  e = e->IgnoreParenImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(e))
    return isa<CXXThisExpr>(member->getBase()->IgnoreParenImpCasts())
               ? member->getMemberDecl()
               : nullptr;
  const auto *reference = dyn_cast<DeclRefExpr>(e);
  if (!reference)
    return nullptr;
  const auto *captured = dyn_cast<OMPCapturedExprDecl>(reference->getDecl());
  return captured ? getNamed(captured->getInit()) : reference->getDecl();
}

static bool isCounter(const Expr *e, const Expr *counter) {
  return declaresSameEntity(getNamed(e), getNamed(counter));
}

/// Evaluates now the operand of \p e that is not \p counter, and returns \p e
/// with the value in its place. Returns \p e itself if it has another form.
static Expr *hoistOperand(FunctionGen &f, Expr *e, const Expr *counter) {
  auto *binary = dyn_cast<BinaryOperator>(e->IgnoreParens());
  if (!binary || binary->getOpcode() == BO_Assign)
    return e;
  Expr *lhs = binary->getLHS(), *rhs = binary->getRHS();
  if (!isCounter(lhs, counter) && !isCounter(rhs, counter))
    return e;
  Expr *&operand = isCounter(lhs, counter) ? rhs : lhs;
  auto *opaque = new (f.ast)
      OpaqueValueExpr(operand->getExprLoc(), operand->getType(), VK_PRValue);
  FullExpression scope(f);
  f.opaqueValues[opaque] = emitValue(f, operand);
  operand = opaque;
  if (auto *step = dyn_cast<CompoundAssignOperator>(binary))
    return CompoundAssignOperator::Create(
        f.ast, lhs, rhs, step->getOpcode(), step->getType(),
        step->getValueKind(), step->getObjectKind(), step->getOperatorLoc(), {},
        step->getComputationLHSType(), step->getComputationResultType());
  return BinaryOperator::Create(f.ast, lhs, rhs, binary->getOpcode(),
                                binary->getType(), VK_PRValue, OK_Ordinary,
                                binary->getOperatorLoc(), {});
}

static bool isStrict(const BinaryOperator *test) {
  return test->getOpcode() == BO_LT || test->getOpcode() == BO_GT;
}

/// Returns whether \p step can take a counter of \p type past the bound of
/// \p test and round to the other end of its range.
static bool canWrap(FunctionGen &f, QualType type, const BinaryOperator *test,
                    const Expr *step) {
  if (!test || !test->isRelationalOp() || !type->isIntegerType() ||
      type->isBooleanType() || !test->getLHS()->getType()->isIntegerType())
    return false;
  if (isStrict(test) && isa<UnaryOperator>(step->IgnoreParens()) &&
      f.ast.hasSameUnqualifiedType(type, test->getLHS()->getType()))
    return false;
  return type->isUnsignedIntegerType() || f.ast.isPromotableIntegerType(type) ||
         f.module.lang.isSignedOverflowDefined();
}

/// Returns the number of iterations, as a value of the unsigned \p type. The
/// counter has its first value.
static Value countIterations(FunctionGen &f, const BinaryOperator *test,
                             const Expr *step, const Expr *counter,
                             mlir::Type type) {
  Builder &b = f.builder;
  auto subtract = [&](Value high, Value low, mlir::Type as) -> Value {
    Value converted = convert(f, high, as);
    return b.createBinary<cir::SubOp>(converted, convert(f, low, as));
  };
  const Expr *low = test->getLHS(), *high = test->getRHS();
  if (test->getOpcode() == BO_GT || test->getOpcode() == BO_GE)
    std::swap(low, high);
  bool rises = isCounter(low, counter);

  // The step has many forms, so one is tried and taken back.
  Place place = emitPlace(f, (rises ? low : high)->IgnoreParenImpCasts());
  Value first = load(f, place);
  emitIgnored(f, step);
  Value second = load(f, place);
  store(f, first, place);
  mlir::Type own = f.module.types.getInt(f.ast.getIntWidth(place.type), false);
  Value stride = convert(
      f, rises ? subtract(second, first, own) : subtract(first, second, own),
      type);

  Value end = emitValue(f, high), one = b.getInt(type, 1);
  Value distance = subtract(end, emitValue(f, low), type);
  if (isStrict(test))
    distance = subtract(distance, one, type);
  return b.createTernary(
      emitCondition(f, test), type,
      [&]() -> Value {
        return b.createBinary<cir::AddOp>(
            b.createBinary<cir::DivOp>(distance, stride), one);
      },
      [&] { return b.getZero(type); });
}

/// Returns a condition that holds as often as OpenMP says that \p test does.
static Expr *makeCountdown(FunctionGen &f, const BinaryOperator *test,
                           const Expr *step, const Expr *counter) {
  FullExpression scope(f);
  QualType type = f.ast.getCorrespondingUnsignedType(test->getLHS()->getType());
  Place left = {f.createTemporary(type, "left"), type};
  store(f, countIterations(f, test, step, counter, f.getType(type)), left);
  auto *name = new (f.ast) OpaqueValueExpr(test->getExprLoc(), type, VK_LValue);
  f.opaquePlaces[name] = left;
  return UnaryOperator::Create(f.ast, name, UO_PostDec, type, VK_PRValue,
                               OK_Ordinary, test->getExprLoc(),
                               /*CanOverflow=*/false, {});
}

const Stmt *CIRGen::fixIterations(FunctionGen &f, const Stmt *loop,
                                  const Expr *counter) {
  auto *written = const_cast<ForStmt *>(dyn_cast<ForStmt>(loop));
  if (!written)
    return loop;
  // If the bound and the step were loaded in each iteration, the vectoriser
  // could not count the iterations.
  Stmt *init = written->getInit();
  Expr *condition = hoistOperand(f, written->getCond(), counter);
  Expr *step = hoistOperand(f, written->getInc(), counter);
  const auto *test = dyn_cast<BinaryOperator>(condition);
  if (condition != written->getCond() &&
      canWrap(f, counter->getType(), test, step)) {
    emitStatement(f, std::exchange(init, nullptr));
    condition = makeCountdown(f, test, step, counter);
  }
  return new (f.ast) ForStmt(f.ast, init, condition, nullptr, step,
                             written->getBody(), written->getForLoc(),
                             written->getLParenLoc(), written->getRParenLoc());
}
