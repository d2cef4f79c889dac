//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the object that a name stands for: a local, a capture, a global, or a
// copy of a constant.
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "Debug/DebugInfo.h"
#include "Expressions.h"
#include "Itanium/StaticObjects.h"
#include "Module/Constants.h"

using namespace clang;
using namespace clang::CIRGen;

Place CIRGen::getGlobal(FunctionGen &f, Symbol symbol, llvm::Align align,
                        QualType type) {
  // The target may have put it in another address space than its type's.
  return {{f.builder.createBitcast(f.getAddress(symbol),
                                   f.module.types.getPointerTo(type)),
           align},
          type};
}

static const ValueDecl *getNamed(const Expr *e) {
  const auto *member = dyn_cast<MemberExpr>(e);
  return member ? member->getMemberDecl() : cast<DeclRefExpr>(e)->getDecl();
}

/// Returns the value of the variable that \p e names, if that is all it needs.
static mlir::TypedAttr getUnusedValue(FunctionGen &f, const Expr *e) {
  const auto *member = dyn_cast<MemberExpr>(e);
  if ((member ? member->isNonOdrUse() : cast<DeclRefExpr>(e)->isNonOdrUse()) !=
      NOUR_Constant)
    return {};
  const auto *variable = dyn_cast<VarDecl>(getNamed(e));
  if (!variable || !variable->getAnyInitializer(variable))
    return {};
  if (f.module.debug)
    f.module.debug->noteConstant(variable);
  const APValue *value = variable->evaluateValue();
  return value ? tryEmitConstant(f.module, *value, variable->getType())
               : nullptr;
}

mlir::TypedAttr CIRGen::tryReadConstant(FunctionGen &f, const Expr *e) {
  if (!isa<DeclRefExpr, MemberExpr>(e) ||
      getNamed(e)->getType()->isReferenceType())
    return {};
  mlir::TypedAttr value = getUnusedValue(f, e);
  if (const auto *member = dyn_cast<MemberExpr>(e); member && value)
    emitIgnored(f, member->getBase());
  return value;
}

static Place emitConstantCopy(FunctionGen &f, const VarDecl *variable,
                              mlir::TypedAttr value) {
  QualType type = variable->getType();
  if (type->isReferenceType())
    return getReferent(f, f.builder.getConstant(value), type->getPointeeType());
  llvm::Align align = f.ast.getDeclAlign(variable).getAsAlign();
  return getGlobal(f,
                   f.module.literals.addConstant(
                       value, align, "__const." + variable->getName()),
                   align, type);
}

static Place emitVariable(FunctionGen &f, const VarDecl *variable,
                          const Expr *e) {
  // The declaration at hand may know the length of an array, or not yet.
  QualType type = variable->getType()->isReferenceType() ? variable->getType()
                                                         : e->getType();
  if (Address address = f.locals.lookup(variable))
    return followReference(f, {address, type});
  if (f.module.lang.CPlusPlus &&
      (variable->hasLocalStorage() || type->isReferenceType() ||
       !variable->getDefinition()))
    if (mlir::TypedAttr value = getUnusedValue(f, e))
      return emitConstantCopy(f, variable, value);
  if (variable->hasLocalStorage() && variable->isLocalVarDeclOrParm()) {
    f.module.unsupported(e->getExprLoc(),
                         "a use of this variable outside its function's body");
    return {f.createTemporary(e->getType()), e->getType()};
  }
  if (variable->getStorageClass() == SC_Register) {
    Place place({}, type);
    place.kind = Place::Register;
    place.detail =
        f.builder.getStringAttr(variable->getAttr<AsmLabelAttr>()->getLabel());
    return place;
  }
  llvm::Align align = f.ast.getDeclAlign(variable).getAsAlign();
  if (Value pointer =
          f.module.lang.CPlusPlus && variable->getTLSKind()
              ? f.module.staticObjects->callThreadWrapper(f, variable)
              : Value()) {
    pointer = f.builder.createBitcast(
        pointer, f.module.types.getPointerTo(e->getType()));
    return type->isReferenceType() ? getReferent(f, pointer, e->getType())
                                   : Place({pointer, align}, type);
  }
  return followReference(
      f, getGlobal(f, f.module.symbols.get(variable), align, type));
}

Place CIRGen::emitName(FunctionGen &f, const Expr *e) {
  const ValueDecl *decl = getNamed(e);
  if (const auto *member = dyn_cast<MemberExpr>(e))
    emitIgnored(f, member->getBase());
  if (const FieldDecl *field = f.captures.lookup(decl)) {
    Place captured = followReference(f, getField(f, f.closure, field));
    captured.type = e->getType();
    return captured;
  }
  if (const auto *variable = dyn_cast<VarDecl>(decl))
    return emitVariable(f, variable, e);
  if (const auto *binding = dyn_cast<BindingDecl>(decl))
    return emitPlace(f, binding->getBinding());
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    return getGlobal(f, f.module.symbols.get(function),
                     f.ast.getDeclAlign(decl).getAsAlign(), e->getType());
  if (Symbol object = f.module.literals.getObject(decl); object.op)
    return getGlobal(f, object, f.module.getAlign(e->getType()), e->getType());
  f.module.unsupported(e->getExprLoc(), llvm::Twine("the name of a '") +
                                            decl->getDeclKindName() + "'");
  return {f.createTemporary(e->getType()), e->getType()};
}
