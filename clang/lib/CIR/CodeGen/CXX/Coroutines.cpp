//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits coroutines. Sema has built every call that the language asks for, so
// what is left is their order, and who destroys what on each way out.
//
//===----------------------------------------------------------------------===//

#include "Coroutines.h"
#include "Exceptions.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Function/Bodies.h"
#include "Function/Declarations.h"
#include "Function/Statements.h"
#include "Objects.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::AwaitKind;

static constexpr llvm::StringLiteral finalLabel = ".final";

static Value callIntrinsic(FunctionGen &f, llvm::StringRef name,
                           mlir::Type result, mlir::ValueRange args = {}) {
  return f.builder.createIntrinsic(name, result, args).getResult();
}

static Value getFrame(FunctionGen &f) {
  return callIntrinsic(f, "coro.frame", f.builder.voidPtrType);
}

//===----------------------------------------------------------------------===//
// Suspension
//===----------------------------------------------------------------------===//

/// Once `await_suspend` has begun, the frame may be resumed or destroyed at any
/// time. So the call is a function of its own, which keeps nothing in the
/// frame.
static Helper defineSuspender(FunctionGen &outer, const CoroutineSuspendExpr *e,
                              AwaitKind kind) {
  ASTContext &ast = outer.ast;
  const Expr *call = e->getSuspendExpr();
  Helper helper =
      declareHelper(outer.module,
                    outer.op.getSymName() + ".__await_suspend_wrapper__" +
                        stringifyEnum(kind),
                    outer.module.getRuntimeType(
                        call->getType(), {ast.VoidPtrTy, ast.VoidPtrTy}));
  helper.decl->addAttr(AlwaysInlineAttr::CreateImplicit(ast));
  defineHelper(outer.module, helper, [&](FunctionGen &f) {
    QualType type = e->getOpaqueValue()->getType();
    f.opaquePlaces[e->getOpaqueValue()] =
        getReferent(f,
                    f.builder.createBitcast(f.op.getArgument(0),
                                            f.module.types.getPointerTo(type)),
                    type);
    f.awaitingFrame = f.op.getArgument(1);
    Value result = emitValue(f, call);
    f.builder.make<cir::ReturnOp>({}, llvm::ArrayRef(&result, !!result));
  });
  return helper;
}

/// Calls `await_suspend`, and returns whether the coroutine is to be suspended.
static Value emitSuspend(FunctionGen &f, const CoroutineSuspendExpr *e,
                         AwaitKind kind) {
  using Result = CoroutineSuspendExpr::SuspendReturnType;
  Result result = e->getSuspendReturnType();
  Helper suspender = defineSuspender(f, e, kind);
  QualType pointer = f.ast.VoidPtrTy;
  auto getType = [&](bool isNothrow) {
    return f.module.getRuntimeType(result == Result::SuspendBool ? f.ast.BoolTy
                                                                 : f.ast.VoidTy,
                                   {pointer, pointer, pointer}, isNothrow);
  };
  // It may throw, so it is called as a function is.
  Symbol intrinsic = f.module.symbols.getRuntimeFunction(
      result == Result::SuspendBool   ? "llvm.coro.await.suspend.bool"
      : result == Result::SuspendVoid ? "llvm.coro.await.suspend.void"
                                      : "llvm.coro.await.suspend.handle",
      getType(false));
  // A coroutine that takes over by symmetric transfer throws to our resumer.
  bool isNothrow = suspender.getOp().getNothrow();
  Value suspends = emitCallOf(
      f, intrinsic, getType(isNothrow)->castAs<FunctionType>(), nullptr,
      {{emitPlace(f, e->getOpaqueValue()).address.pointer, pointer},
       {getFrame(f), pointer},
       {f.getAddress(suspender.symbol), pointer}});
  return suspends ? suspends : f.builder.getBool(true);
}

static void emitAwait(FunctionGen &f, const CoroutineSuspendExpr *e,
                      AwaitKind kind) {
  Builder &builder = f.builder;
  bindOpaqueValue(f, e->getOpaqueValue());
  auto op = builder.make<cir::AwaitOp>({}, {}, 2);
  op.setKind(kind);
  // To destroy the coroutine is a way out of every block around this.
  ++builder.numJumps;

  builder.openRegion(op.getReady());
  f.scopes.enter(/*ownsRegion=*/true);
  Value isReady = emitCondition(f, e->getReadyExpr());
  f.scopes.leave();
  builder.closeRegion(isReady);

  builder.openRegion(op.getSuspend());
  builder.closeRegion(emitSuspend(f, e, kind));
}

const Expr *CIRGen::emitSuspension(FunctionGen &f,
                                   const CoroutineSuspendExpr *e) {
  emitAwait(f, e, isa<CoyieldExpr>(e) ? AwaitKind::Yield : AwaitKind::User);
  return e->getResumeExpr();
}

static void jumpToFinal(FunctionGen &f) {
  f.builder.make<cir::GotoOp>().setLabel(finalLabel);
}

void CIRGen::emitCoreturn(FunctionGen &f, const CoreturnStmt *s) {
  // Any other operand is the argument of `return_value`.
  if (const Expr *operand = s->getOperand(); operand &&
                                             operand->getType()->isVoidType() &&
                                             !isa<InitListExpr>(operand))
    emitStatement(f, operand);
  emitStatement(f, s->getPromiseCall());
  jumpToFinal(f);
}

//===----------------------------------------------------------------------===//
// The body
//===----------------------------------------------------------------------===//

namespace {
class CoroutineGen {
public:
  CoroutineGen(FunctionGen &f, const CoroutineBodyStmt *s)
      : f(f), builder(f.builder), s(s) {}

  void emit();

private:
  void emitFrame();
  void copyParameters();
  void emitReturnObject();
  void convertReturnObject();
  void emitHandled(llvm::function_ref<void()> emit);
  void emitImplicitAwait(const Stmt *await, AwaitKind kind);

  FunctionGen &f;
  Builder &builder;
  const CoroutineBodyStmt *s;
  /// What `get_return_object` gives, if that is not yet the result.
  Place returnObject;
  Address hasReturnObject;
};
} // namespace

/// Gets the frame, and frees it at the end of the block. LLVM may find it a
/// place in the caller, and then neither happens.
void CoroutineGen::emitFrame() {
  mlir::Type pointer = builder.voidPtrType;
  auto allocate = [&] {
    Value memory;
    {
      FullExpression scope(f);
      memory = builder.createBitcast(emitValue(f, s->getAllocate()), pointer);
    }
    if (const Stmt *failure = s->getReturnStmtOnAllocFailure())
      builder.createIf(
          builder.createUnary<cir::NotOp>(convert(f, memory, builder.boolType)),
          [&] { emitRegionBody(f, failure); });
    return memory;
  };
  Value memory = builder.createTernary(
      callIntrinsic(f, "coro.alloc", builder.boolType), pointer, allocate,
      [&] { return builder.getZero(pointer); });
  callIntrinsic(f, "coro.begin", pointer, memory);
  f.scopes.push([this, pointer] {
    builder.createIf(
        convert(f, callIntrinsic(f, "coro.free", pointer, getFrame(f)),
                builder.boolType),
        [&] { emitRegionBody(f, s->getDeallocate()); });
  });
}

/// From here on, the name of a parameter means its copy in the frame.
void CoroutineGen::copyParameters() {
  for (auto [parameter, move] :
       llvm::zip_equal(f.decl->parameters(), s->getParamMoves())) {
    emitStatement(f, move);
    Address copy =
        f.locals.lookup(cast<VarDecl>(cast<DeclStmt>(move)->getSingleDecl()));
    f.locals[parameter] = copy;
  }
}

void CoroutineGen::emitReturnObject() {
  if (!returnObject.address) {
    const auto *result = cast_or_null<ReturnStmt>(s->getReturnStmt());
    FullExpression scope(f);
    if (f.result)
      return emitInit(f, result->getRetValue(), getResultPlace(f));
    return emitIgnored(f, s->getReturnValueInit());
  }
  const auto *variable =
      cast<VarDecl>(cast<DeclStmt>(s->getResultDecl())->getSingleDecl());
  f.locals[variable] = returnObject.address;
  {
    FullExpression scope(f);
    emitInit(f, variable->getInit(), returnObject);
  }
  f.scopes.setFlag(hasReturnObject, true);
  if (returnObject.type.isDestructedType())
    f.scopes.push(
        [this] {
          builder.createIf(builder.createLoad(hasReturnObject), [&] {
            emitDestroy(f, returnObject.address, returnObject.type);
          });
        },
        cir::CleanupKind::EH);
}

void CoroutineGen::convertReturnObject() {
  FullExpression scope(f);
  f.scopes.setFlag(hasReturnObject, false);
  if (returnObject.type.isDestructedType())
    pushDestroy(f, returnObject.address, returnObject.type);
  emitInit(f, cast<ReturnStmt>(s->getReturnStmt())->getRetValue(),
           getResultPlace(f));
}

/// Gives the promise any exception that leaves what \p emit emits.
void CoroutineGen::emitHandled(llvm::function_ref<void()> emit) {
  if (!s->getExceptionHandler())
    return emit();
  emitCatchAll(f, emit, [&] {
    emitStatement(f, s->getExceptionHandler());
    jumpToFinal(f);
  });
}

void CoroutineGen::emitImplicitAwait(const Stmt *await, AwaitKind kind) {
  const auto *full = cast<Expr>(await);
  FullExpression scope(f, full);
  const auto *e = cast<CoawaitExpr>(full->IgnoreImplicit());
  emitAwait(f, e, kind);
  auto resume = [&] {
    f.scopes.enter(/*ownsRegion=*/false);
    emitIgnored(f, e->getResumeExpr());
    f.scopes.leave();
  };
  // The body counts as begun once the first `await_resume` is called.
  if (kind == AwaitKind::Init)
    emitHandled(resume);
  else
    resume();
}

void CoroutineGen::emit() {
  At at(f, s->getBeginLoc());
  const VarDecl *promise = s->getPromiseDecl();
  auto addSlot = [&](const VarDecl *decl) {
    return f.createTemporary(f.getType(decl->getType()),
                             f.ast.getDeclAlign(decl).getAsAlign(),
                             decl->getName());
  };
  Address slot = f.locals[promise] = addSlot(promise);
  if (const auto *result = dyn_cast_or_null<DeclStmt>(s->getResultDecl())) {
    const auto *variable = cast<VarDecl>(result->getSingleDecl());
    returnObject = {addSlot(variable), variable->getType()};
    f.scopes.setFlag(hasReturnObject = f.scopes.addFlag("gro.active"), false);
  }

  auto op = builder.make<cir::CoroutineOp>({}, slot.pointer, 1);
  op.setAlignment(f.module.target.getNewAlign() / CHAR_BIT);
  builder.openRegion(op.getBody());
  f.scopes.enter(/*ownsRegion=*/true);
  emitFrame();
  copyParameters();
  emitStatement(f, s->getPromiseDeclStmt());
  emitReturnObject();
  f.scopes.push([this] { builder.make<cir::CoroUnwindOp>(); },
                cir::CleanupKind::EH);

  emitImplicitAwait(s->getInitSuspendStmt(), AwaitKind::Init);
  emitHandled([&] {
    emitStatement(f, s->getBody());
    f.moveTo(s->getEndLoc());
    if (const Stmt *fallthrough = s->getFallthroughHandler())
      emitStatement(f, fallthrough);
  });
  f.moveTo(s->getEndLoc());
  builder.make<cir::LabelOp>().setLabel(finalLabel);
  emitImplicitAwait(s->getFinalSuspendStmt(), AwaitKind::Final);
  // If it was never suspended, the promise is still there for the conversion.
  if (returnObject.address)
    builder.createIf(callIntrinsic(f, "coro.is_in_ramp", builder.boolType),
                     [&] { convertReturnObject(); });
  f.scopes.leave();
  builder.closeRegion();

  if (returnObject.address)
    builder.createIf(builder.createLoad(hasReturnObject),
                     [&] { convertReturnObject(); });
  emitReturn(f);
}

void CIRGen::emitCoroutine(FunctionGen &f, const CoroutineBodyStmt *s) {
  CoroutineGen(f, s).emit();
}
