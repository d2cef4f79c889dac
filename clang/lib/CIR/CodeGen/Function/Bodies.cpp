//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits a function's prologue and epilogue, and its returns.
//
//===----------------------------------------------------------------------===//

#include "Bodies.h"
#include "CXX/Classes.h"
#include "CXX/Coroutines.h"
#include "CXX/Exceptions.h"
#include "CXX/Lambdas.h"
#include "CXX/Methods.h"
#include "CXX/Objects.h"
#include "CXX/Structors.h"
#include "Checks/Checks.h"
#include "Debug/DebugInfo.h"
#include "Declarations.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "HLSL/Shader.h"
#include "Itanium/Structors.h"
#include "Module/Linkage.h"
#include "Profile/FunctionProfile.h"
#include "Profile/Profiles.h"
#include "Statements.h"
#include "VariableLengths.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Returning
//===----------------------------------------------------------------------===//

Place CIRGen::getResultPlace(FunctionGen &f) {
  return {f.result,
          f.decl->getReturnType().getUnqualifiedType(),
          {nullptr, 0, /*mayAlias=*/true}};
}

void CIRGen::emitReturn(FunctionGen &f) {
  Value value;
  if (f.result && !f.signature.returnsInPlace)
    value = f.builder.createLoad(f.result);
  else if (f.op.getNumResults())
    // The constructors and destructors of some targets return their object.
    value = f.op.getArgument(0);
  if (f.adjustResult)
    value = f.adjustResult(value);
  f.builder.make<cir::ReturnOp>({}, llvm::ArrayRef(&value, !!value));
}

static void emitTailCall(FunctionGen &f, const Expr *value) {
  const auto *call =
      cast<CallExpr>(value->IgnoreUnlessSpelledInSource()->IgnoreParenCasts());
  llvm::SaveAndRestore restore(f.tailCall, call);
  At at(f, call);
  Value result = emitCall(f, call, getResultPlace(f));
  if (result && mlir::isa<cir::PointerType>(result.getType()))
    result = f.builder.createBitcast(result, f.op.getResultTypes().front());
  f.builder.make<cir::ReturnOp>({}, llvm::ArrayRef(&result, !!result));
}

static void emitResult(FunctionGen &f, const Expr *value) {
  FullExpression scope(f, value);
  if (const auto *full = dyn_cast<ExprWithCleanups>(value))
    value = full->getSubExpr();
  if (!f.result || value->getType()->isVoidType())
    return emitIgnored(f, value);
  emitInit(f, value, getResultPlace(f));
  if (f.module.shader)
    hlsl::applyPrecise(f, f.decl, getResultPlace(f));
  if (f.hasResult)
    f.scopes.setFlag(f.hasResult, true);
  f.scopes.noteResult();
}

void CIRGen::emitReturnStatement(FunctionGen &f, const ReturnStmt *s,
                                 bool isTailCall) {
  if (isTailCall)
    return emitTailCall(f, s->getRetValue());
  const VarDecl *named = s->getNRVOCandidate();
  bool isInPlace = named && f.locals.lookup(named).pointer == f.result.pointer;
  if (!isInPlace && s->getRetValue())
    emitResult(f, s->getRetValue());
  if (Address flag = isInPlace ? f.returnedFlags.lookup(named) : Address()) {
    f.scopes.setFlag(flag, true);
    f.scopes.noteResult();
  }
  checkResult(f, s);
  // A destructor may yet change a variable that is the result.
  if (isInPlace && f.module.lang.CPlusPlus && !f.signature.returnsInPlace &&
      f.scopes.hasCleanups()) {
    f.returnLabel = f.builder.getStringAttr(".return");
    return f.builder.make<cir::GotoOp>().setLabelAttr(f.returnLabel);
  }
  emitReturn(f);
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

/// If a destructor throws on the way out, the caller never gets the result.
static void guardResult(FunctionGen &f, QualType type) {
  f.hasResult = f.scopes.addFlag("has.result");
  f.scopes.setFlag(f.hasResult, false);
  f.scopes.destroyResult = [&f, type] {
    f.builder.createIf(f.builder.createLoad(f.hasResult), [&] {
      f.scopes.setFlag(f.hasResult, false);
      emitDestroy(f, f.result, type);
    });
  };
}

static void emitPrologue(FunctionGen &f, mlir::ValueRange arguments) {
  QualType type = f.decl->getReturnType();
  if (type.isDestructedType() && f.module.lang.Exceptions)
    guardResult(f, type);
  for (const ParmVarDecl *parameter : f.decl->parameters()) {
    emitParameter(f, parameter, arguments.front());
    arguments = arguments.drop_front();
    if (f.module.shader && !parameter->getType()->isReferenceType())
      hlsl::applyPrecise(f, parameter,
                         {f.locals[parameter], parameter->getType()});
    if (parameter->hasAttr<PassObjectSizeAttr>()) {
      f.objectSizes[parameter] = arguments.front();
      arguments = arguments.drop_front();
    }
  }
  assert(arguments.empty() && "the function's type has other parameters");
  if (!type->isVoidType() && !f.result)
    f.result = f.createTemporary(type, "__retval");
  checkThis(f);
  if (isLambdaCallOperator(f.decl))
    bindCaptures(f);
  for (const ParmVarDecl *parameter : f.decl->parameters())
    emitLengths(f, parameter->getOriginalType());
}

/// In C++ a function that has a result must not reach its end.
static bool mustNotEnd(FunctionGen &f) {
  QualType type = f.decl->getReturnType();
  if (!f.module.lang.CPlusPlus || !f.result || f.decl->hasImplicitReturnZero())
    return false;
  return f.module.opts.StrictReturn ||
         f.sanitizers.has(SanitizerKind::Return) || type.isDestructedType() ||
         !type.isTriviallyCopyableType(f.ast);
}

static void emitEpilogue(FunctionGen &f) {
  if (f.decl->hasAttr<NakedAttr>() || mustNotEnd(f)) {
    if (!f.decl->hasAttr<NakedAttr>())
      checkMissingReturn(f);
    if (f.module.optimizes() || f.decl->hasAttr<NakedAttr>())
      f.builder.make<cir::UnreachableOp>();
    else
      f.builder.make<cir::TrapOp>();
    return;
  }
  if (f.decl->getType()->castAs<FunctionType>()->getNoReturnAttr())
    checkUnreachable(f, f.decl->getBodyRBrace());
  if (f.result && f.decl->hasImplicitReturnZero())
    emitZeroFill(f, f.result, f.decl->getReturnType());
  emitReturn(f);
}

/// Emits a body that the language gives, and not the source, if \p f has one.
static bool emitImplicitBody(FunctionGen &f) {
  const auto *method = dyn_cast<CXXMethodDecl>(f.decl);
  if (!method || !copiesBytes(method) ||
      !method->isImplicitObjectMemberFunction() ||
      !(method->isCopyAssignmentOperator() ||
        method->isMoveAssignmentOperator()))
    return false;
  // Sema has no statements for that of a union.
  Place object = getThis(f, method->getParent());
  assignTrivially(f, object,
                  getReferent(f, f.op.getArguments().back(), object.type));
  f.builder.make<cir::ReturnOp>({}, f.thisValue);
  return true;
}

static void emitStatements(FunctionGen &f) {
  const Stmt *body = f.decl->getBody();
  countRegion(f, body);
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(f.decl))
    return emitStructorBody(f);
  if (emitImplicitBody(f))
    return;
  if (f.isCoroutine)
    return emitCoroutine(f, cast<CoroutineBodyStmt>(body));
  const auto *block = dyn_cast<CompoundStmt>(body);
  if (!block)
    return emitStatement(f, body);
  f.notePragmas(block);
  for (const Stmt *s : block->body())
    emitStatement(f, s);
}

/// Returns whether \p f is a complete constructor that can leave everything to
/// the base one. It gets here on a target that cannot make it an alias.
static bool onlyCallsBaseVariant(FunctionGen &f) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(f.decl);
  return constructor && f.global.getCtorType() == Ctor_Complete &&
         !constructor->getParent()->getNumVBases() &&
         !constructor->isVariadic() &&
         !constructor->isDelegatingConstructor() &&
         !constructor->hasAttr<NakedAttr>() && !f.module.shader &&
         hasMangledName(f.module, constructor);
}

static void callBaseVariant(FunctionGen &f, mlir::ValueRange arguments) {
  Callee callee = getCallee(f, getBaseVariant(f.global));
  ArgumentList args = ArgumentList::forward(f, arguments);
  args.prepend(f.thisValue, getThisArgument(callee, f.thisValue).type);
  createCall(f, callee, std::move(args));
}

void CIRGen::emitBody(FunctionGen &f, mlir::ValueRange arguments) {
  const auto *method = dyn_cast<CXXMethodDecl>(f.decl);
  const auto *constructor = dyn_cast<CXXConstructorDecl>(f.decl);
  if (method && method->isLambdaStaticInvoker()) {
    emitStaticInvoker(f, arguments);
  } else if (onlyCallsBaseVariant(f)) {
    callBaseVariant(f, arguments);
  } else if (constructor && constructor->isInheritingConstructor()) {
    ArgumentList inherited = ArgumentList::forward(f, arguments);
    llvm::SaveAndRestore restore(f.structor.inherited, &inherited);
    emitStructorBody(f);
  } else {
    if (!f.decl->hasAttr<NakedAttr>())
      emitPrologue(f, arguments);
    emitStatements(f);
  }
  f.moveTo(f.decl->getBodyRBrace());
  f.scopes.leave();
  if (f.builder.isReachable())
    emitEpilogue(f);
  if (f.returnLabel) {
    f.builder.make<cir::LabelOp>().setLabelAttr(f.returnLabel);
    emitReturn(f);
  }
  if (f.module.lang.CPlusPlus)
    enforceExceptionSpec(f);
}

void CIRGen::emitFunction(ModuleGen &module, GlobalDecl decl, cir::FuncOp op) {
  FunctionGen f(module, decl, op);
  std::optional<FunctionProfile> profile;
  if (const Counters *counters =
          module.profiles ? module.profiles->assign(decl, op) : nullptr)
    profile.emplace(f, *counters);
  f.needs.isFromSource = true;
  mlir::ValueRange arguments = f.takeHiddenArguments();
  if (module.debug && f.thisValue)
    module.debug->describeThis(f);
  emitBody(f, arguments);

  f.finish();
}
