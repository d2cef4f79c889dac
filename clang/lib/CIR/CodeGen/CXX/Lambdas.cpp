//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds closures, and reads them.
//
//===----------------------------------------------------------------------===//

#include "Lambdas.h"
#include "Classes.h"
#include "Expr/Expressions.h"
#include "Function/VariableLengths.h"
#include "Methods.h"
#include "Objects.h"

using namespace clang;
using namespace clang::CIRGen;

void CIRGen::emitClosure(FunctionGen &f, const LambdaExpr *e,
                         const Place &dest) {
  // The name of a local closure has a number, which stock Clang gives it here.
  if (f.module.aliasing.isEnabled() &&
      !e->getLambdaClass()->isExternallyVisible())
    f.module.symbols.mangle(e->getType());
  PartialObject built(f);
  for (auto [field, init] :
       llvm::zip_equal(e->getLambdaClass()->fields(), e->capture_inits())) {
    Place capture = getField(f, dest, field);
    if (field->hasCapturedVLAType())
      store(f, getLength(f, field->getCapturedVLAType()), capture,
            /*isInit=*/true);
    else
      emitInit(f, init, capture);
    built.add(capture);
  }
}

/// An explicit object may be of a class that derives from the closure.
static Place findClosure(FunctionGen &f, const CXXMethodDecl *method) {
  if (method->isImplicitObjectMemberFunction())
    return getThis(f, method->getParent());
  const ParmVarDecl *parameter = method->getParamDecl(0);
  Place object =
      followReference(f, {f.locals.lookup(parameter), parameter->getType()});
  for (const CXXBaseSpecifier *step : f.ast.LambdaCastPaths.lookup(method)) {
    const CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
    object =
        step->isVirtual()
            ? Place(getVirtualBase(f, object.address,
                                   object.type->getAsCXXRecordDecl(), base),
                    step->getType())
            : getDirectBase(f, object, base, /*isVirtual=*/false);
  }
  return object;
}

void CIRGen::bindCaptures(FunctionGen &f) {
  const auto *method = cast<CXXMethodDecl>(f.decl);
  const CXXRecordDecl *lambda = method->getParent();
  if (lambda->field_empty())
    return;
  f.closure = findClosure(f, method);
  FieldDecl *self = nullptr;
  lambda->getCaptureFields(f.captures, self);
  if (self) {
    Place capture = getField(f, f.closure, self);
    f.thisValue = self->getType()->isPointerType() ? load(f, capture)
                                                   : capture.address.pointer;
  }
  for (const FieldDecl *field : lambda->fields())
    if (field->hasCapturedVLAType())
      f.lengths[field->getCapturedVLAType()->getSizeExpr()] =
          getField(f, f.closure, field).address;
}

void CIRGen::emitStaticInvoker(FunctionGen &f, mlir::ValueRange arguments) {
  if (f.decl->isVariadic())
    return f.module.unsupported(f.decl->getLocation(),
                                "a pointer to a variadic lambda");
  const CXXRecordDecl *lambda = cast<CXXMethodDecl>(f.decl)->getParent();
  const FunctionDecl *target = lambda->getLambdaCallOperator();
  if (FunctionTemplateDecl *generic = target->getDescribedFunctionTemplate()) {
    void *position = nullptr;
    target = generic->findSpecialization(
        f.decl->getTemplateSpecializationArgs()->asArray(), position);
  }
  Callee callee = getCallee(f, target);
  ArgumentList args = ArgumentList::forward(f, arguments);
  // The closure has no state.
  if (cast<CXXMethodDecl>(target)->isImplicitObjectMemberFunction()) {
    Argument self = getThisArgument(
        callee, f.createTemporary(f.ast.getCanonicalTagType(lambda), "closure")
                    .pointer);
    args.prepend(self.value, self.type);
  }
  emitForwardingCall(f, callee, std::move(args));
}
