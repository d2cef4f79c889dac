//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the calls of methods.
//
//===----------------------------------------------------------------------===//

#include "Methods.h"
#include "Checks/Checks.h"
#include "Classes.h"
#include "Expr/Expressions.h"
#include "Itanium/Structors.h"
#include "Itanium/TypeMetadata.h"
#include "Itanium/VTables.h"
#include "MemberPointers.h"
#include "Module/TargetFeatures.h"
#include "Objects.h"

using namespace clang;
using namespace clang::CIRGen;

bool CIRGen::isMethodCall(const CallExpr *e) {
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(e->getCalleeDecl());
  if (isa<CXXOperatorCallExpr>(e))
    return method && method->isImplicitObjectMemberFunction();
  return isa<CXXMemberCallExpr>(e) ||
         isa<CXXPseudoDestructorExpr>(e->getCallee()->IgnoreParens());
}

Callee CIRGen::getVirtualCallee(FunctionGen &f, GlobalDecl method,
                                Address object) {
  const FunctionType *type = getCalledType(f.module, method);
  Value vptr = loadVPtr(f, object);
  assumeTableOf(f, vptr, cast<CXXMethodDecl>(method.getDecl())->getParent());
  auto function = f.builder.make<cir::VTableGetVirtualFnOp>(
      cir::PointerType::get(f.module.classifier.getType(type)), vptr);
  function.setIndex(f.module.vtables->getIndex(method.getCanonicalDecl()));
  return {{}, function, type, method.getDecl()};
}

Argument CIRGen::getThisArgument(const Callee &callee, Value object) {
  return {object, cast<FunctionProtoType>(callee.type)->getParamType(0)};
}

static llvm::ArrayRef<const Expr *> getArguments(const CallExpr *e) {
  return {e->getArgs(), e->getNumArgs()};
}

static Value emitPointerCall(FunctionGen &f, const CallExpr *e,
                             const BinaryOperator *access, const Place &dest) {
  const auto *pointer =
      access->getRHS()->getType()->castAs<MemberPointerType>();
  const auto *prototype =
      pointer->getPointeeType()->castAs<FunctionProtoType>();
  const FunctionType *type =
      getMethodType(f.module, pointer->getMostRecentCXXRecordDecl(), prototype);
  Address object = emitMemberObject(f, access).address;
  checkObject(f, e->getExprLoc(), Access::MethodCall, object.pointer,
              f.ast.getCanonicalTagType(pointer->getMostRecentCXXRecordDecl()));
  Value method = emitValue(f, access->getRHS());
  object = f.builder.retype(
      object, mlir::cast<cir::MethodType>(method.getType()).getClassType());
  f.builder.ensureReachable();
  auto op = cir::GetMethodOp::create(
      f.builder, f.builder.loc,
      cir::PointerType::get(f.module.classifier.getType(type)),
      f.builder.voidPtrType, method, object.pointer);
  Callee callee = {{}, op.getCallee(), type, nullptr};
  ArgumentList args(getThisArgument(callee, op.getAdjusted()));
  args.emit(f, getArguments(e), prototype, nullptr, e);
  return createCall(f, callee, std::move(args), e, dest);
}

namespace {

/// A call whose method is named.
struct NamedCall {
  const CXXMethodDecl *method;
  const Expr *object;
  bool isArrow, isVirtual;
  llvm::ArrayRef<const Expr *> arguments;
};

} // namespace

static NamedCall analyze(const CallExpr *e) {
  const auto *method = cast<CXXMethodDecl>(e->getCalleeDecl());
  const auto *member = dyn_cast<MemberExpr>(e->getCallee()->IgnoreParens());
  if (!member)
    return {method, e->getArg(0), false, method->isVirtual(),
            getArguments(e).drop_front()};
  return {method, member->getBase(), member->isArrow(),
          method->isVirtual() && !member->hasQualifier(), getArguments(e)};
}

/// Names the overrider, if it is known and needs no other `this` or result.
static void devirtualize(FunctionGen &f, NamedCall &call) {
  if (!call.method->getDevirtualizedMethod(call.object, /*IsAppleKext=*/false))
    return;
  const CXXMethodDecl *overrider = call.method->getCorrespondingMethodInClass(
      call.object->getBestDynamicClassType());
  if (!overrider || !f.ast.hasSameType(overrider->getReturnType(),
                                       call.method->getReturnType()))
    return;
  for (const Expr *object :
       {call.object->IgnoreParenBaseCasts(), call.object}) {
    QualType type =
        call.isArrow ? object->getType()->getPointeeType() : object->getType();
    if (!type.isNull() && declaresSameEntity(type->getAsCXXRecordDecl(),
                                             overrider->getParent())) {
      call = {overrider, object, call.isArrow, false, call.arguments};
      return;
    }
  }
}

Value CIRGen::emitMethodCall(FunctionGen &f, const CallExpr *e,
                             const Place &dest) {
  const Expr *access = e->getCallee()->IgnoreParens();
  if (const auto *pseudo = dyn_cast<CXXPseudoDestructorExpr>(access))
    return emitIgnored(f, pseudo->getBase()), Value();
  if (const auto *binary = dyn_cast<BinaryOperator>(access))
    return emitPointerCall(f, e, binary, dest);

  NamedCall call = analyze(e);
  if (call.isVirtual)
    devirtualize(f, call);
  const CXXMethodDecl *method = call.method;
  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(e);
  bool isObjectLast = overloaded && overloaded->isAssignmentOp();
  auto emitObject = [&] {
    Place place =
        call.isArrow ? emitPointee(f, call.object) : emitPlace(f, call.object);
    if (!f.sanitizers.empty())
      checkObject(f, e->getExprLoc(), Access::MethodCall, place.address.pointer,
                  f.ast.getCanonicalTagType(method->getParent()),
                  !isa<CXXThisExpr>(call.object->IgnoreParenImpCasts()));
    return place;
  };
  Place object = isObjectLast ? Place() : emitObject();

  if (method->isTrivial()) {
    if (isa<CXXDestructorDecl>(method))
      return {};
    if (method->isCopyAssignmentOperator() ||
        method->isMoveAssignmentOperator()) {
      Place source = emitPlace(f, call.arguments.front());
      if (isObjectLast)
        object = emitObject();
      assignTrivially(f, object, source);
      return object.address.pointer;
    }
  }
  ArgumentList args;
  args.emit(f, call.arguments, method->getType()->castAs<FunctionType>(),
            method, e);
  if (isObjectLast)
    object = emitObject();
  if (!call.isVirtual)
    checkInlineFeatures(f, e, method);
  Callee callee = call.isVirtual ? getVirtualCallee(f, getGlobalDecl(method),
                                                    object.address)
                                 : getCallee(f, getGlobalDecl(method));
  Argument self = getThisArgument(callee, object.address.pointer);
  args.prepend(self.value, self.type);
  Value result = createCall(f, callee, std::move(args), e, dest);
  return e->getType()->isVoidType() ? Value() : result;
}
