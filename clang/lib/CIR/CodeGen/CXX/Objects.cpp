//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Calls constructors and destructors, and gives temporaries their places.
//
//===----------------------------------------------------------------------===//

#include "Objects.h"
#include "Arrays.h"
#include "Classes.h"
#include "Expr/Expressions.h"
#include "Expr/Variables.h"
#include "Itanium/Guards.h"
#include "Itanium/Structors.h"
#include "MemberPointers.h"
#include "Methods.h"
#include "Structors.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Construction
//===----------------------------------------------------------------------===//

bool CIRGen::copiesBytes(const CXXMethodDecl *method) {
  return method->isTrivial() ||
         (method->isDefaulted() && method->getParent()->isUnion());
}

void CIRGen::assignTrivially(FunctionGen &f, Place dest, const Place &source) {
  dest.extent = Place::Overlapping;
  copy(f, dest, source);
}

static void callStructor(FunctionGen &f, GlobalDecl variant, Value object,
                         Value vtt, ArgumentList args) {
  assert(needsVTT(variant) == !!vtt &&
         "the variant has other hidden parameters");
  Callee callee = getCallee(f, variant);
  if (vtt)
    args.prepend(vtt, cast<FunctionProtoType>(callee.type)->getParamType(1));
  args.prepend(object, getThisArgument(callee, object).type);
  createCall(f, callee, std::move(args));
}

/// An inheriting constructor hands on the very objects that it was given, which
/// a function cannot do with these.
static bool mustBeInlined(const CXXConstructorDecl *constructor) {
  return constructor->isInheritingConstructor() &&
         (constructor->isVariadic() ||
          llvm::any_of(constructor->parameters(),
                       [](const ParmVarDecl *parameter) {
                         return parameter->getType().isDestructedType() &&
                                parameter->isDestroyedInCallee();
                       }));
}

static void construct(FunctionGen &f, const CXXConstructorDecl *constructor,
                      CXXConstructionKind kind, const Place &dest,
                      ArgumentList args) {
  bool isDelegating = kind == CXXConstructionKind::Delegating;
  GlobalDecl variant(constructor, isDelegating ? f.structor.decl.getCtorType()
                                  : kind == CXXConstructionKind::Complete
                                      ? Ctor_Complete
                                      : Ctor_Base);
  Value vtt =
      isDelegating
          ? f.structor.vtt
          : getVTTOfBase(f, variant, kind == CXXConstructionKind::VirtualBase);
  if (!takesArguments(variant))
    args = {};
  else if (mustBeInlined(constructor))
    return inlineConstructor(f, {variant, vtt, &args}, dest.address.pointer);
  callStructor(f, variant, dest.address.pointer, vtt, std::move(args));
}

static void constructOne(FunctionGen &f, const CXXConstructExpr *e,
                         const Place &dest) {
  const CXXConstructorDecl *constructor = e->getConstructor();
  if (constructor->isTrivial() && constructor->isDefaultConstructor())
    return;
  if (e->isElidable() && f.module.lang.ElideConstructors)
    return emitAggregate(f, e->getArg(0), dest);
  if (constructor->isTrivial() && constructor->isCopyOrMoveConstructor())
    return copy(f, dest, emitPlace(f, e->getArg(0)));
  ArgumentList args;
  args.emit(f, {e->getArgs(), e->getNumArgs()},
            constructor->getType()->castAs<FunctionType>(), constructor);
  f.module.current = e->getExprLoc();
  construct(f, constructor, e->getConstructionKind(), dest, std::move(args));
}

void CIRGen::emitConstruction(FunctionGen &f, const CXXConstructExpr *e,
                              const Place &dest) {
  const CXXConstructorDecl *constructor = e->getConstructor();
  bool isIdle = constructor->isTrivial() && constructor->isDefaultConstructor();
  if (e->requiresZeroInitialization())
    emitZeroFill(f, dest);
  if (!dest.type->isArrayType())
    constructOne(f, e, dest);
  else if (!isIdle)
    fillElements(f, getElements(f, dest),
                 [&](const Place &element) { constructOne(f, e, element); });
}

void CIRGen::emitConstruction(FunctionGen &f, const CXXInheritedCtorInitExpr *e,
                              const Place &dest) {
  // The base that has only passed a constructor of a virtual base on gets none.
  ArgumentList args;
  if (!e->inheritedFromVBase())
    args = std::move(*f.structor.inherited);
  construct(f, e->getConstructor(), e->getConstructionKind(), dest,
            std::move(args));
}

//===----------------------------------------------------------------------===//
// Destruction
//===----------------------------------------------------------------------===//

void CIRGen::callDestructor(FunctionGen &f, GlobalDecl variant, Value object,
                            Value vtt) {
  callStructor(f, variant, object, vtt, {});
}

void CIRGen::emitDestroy(FunctionGen &f, Address object, QualType type) {
  if (!type.isDestructedType())
    return;
  if (type->isArrayType())
    return destroyElements(f, getElements(f, {object, type}));
  callDestructor(f, getGlobalDecl(type->getAsCXXRecordDecl()->getDestructor()),
                 object.pointer);
}

CleanupHandle CIRGen::pushDestroy(FunctionGen &f, Address object, QualType type,
                                  cir::CleanupKind kind) {
  return f.scopes.push([&f, object, type] { emitDestroy(f, object, type); },
                       kind);
}

void PartialObject::add(const Place &part) {
  if (!part.type.isDestructedType())
    return;
  if (part.extent != Place::Base)
    return cleanups.push_back(pushDestroy(f, part.address, part.type));
  // An aggregate has no virtual bases, so the variant needs no table.
  GlobalDecl variant(part.type->getAsCXXRecordDecl()->getDestructor(),
                     Dtor_Base);
  cleanups.push_back(
      f.scopes.push([&f = f, variant, object = part.address.pointer] {
        callDestructor(f, variant, object);
      }));
}

PartialObject::~PartialObject() {
  for (CleanupHandle cleanup : llvm::reverse(cleanups))
    f.scopes.deactivate(cleanup);
}

//===----------------------------------------------------------------------===//
// Temporaries
//===----------------------------------------------------------------------===//

/// Makes the complete object \p e, which lives as long as \p temporary does.
static Place createTemporary(FunctionGen &f,
                             const MaterializeTemporaryExpr *temporary,
                             const Expr *e) {
  QualType type = e->getType().getUnqualifiedType();
  llvm::Align align = f.module.getAlign(type);
  Place object;
  switch (temporary->getStorageDuration()) {
  case SD_FullExpression:
    // The operand that `a ?: b` uses twice has its place already.
    if (isa<OpaqueValueExpr>(e) && isAggregate(type))
      return emitPlace(f, e);
    object = f.createShortLived(type);
    emitInit(f, e, object);
    if (type.isDestructedType())
      pushDestroy(f, object.address, type);
    return object;
  case SD_Automatic:
    object = {{f.scopes.addExtendedSlot(f.getType(type), align, "ref.tmp",
                                        f.marksLifetimes()),
               align},
              type};
    emitInit(f, e, object);
    if (type.isDestructedType())
      f.scopes.extend([&f, address = object.address, type] {
        emitDestroy(f, address, type);
      });
    return object;
  case SD_Thread:
  case SD_Static: {
    Symbol symbol =
        f.module.literals.getTemporary(temporary, /*isConstant=*/false);
    object = getGlobal(f, symbol, align, type);
    emitInit(f, e, object);
    registerDestructor(f, cast<VarDecl>(temporary->getExtendingDecl()), symbol,
                       type);
    return object;
  }
  case SD_Dynamic:
    break;
  }
  llvm_unreachable("no temporary is allocated");
}

Place CIRGen::emitTemporary(FunctionGen &f, const MaterializeTemporaryExpr *e) {
  // In C++98 a reference to a part of an rvalue keeps the whole alive.
  llvm::SmallVector<const Expr *> ignored;
  llvm::SmallVector<SubobjectAdjustment> steps;
  const Expr *whole =
      e->getSubExpr()->skipRValueSubobjectAdjustments(ignored, steps);
  for (const Expr *operand : ignored)
    emitIgnored(f, operand);
  Place place = createTemporary(f, e, whole);
  for (const SubobjectAdjustment &step : llvm::reverse(steps)) {
    if (step.Kind == SubobjectAdjustment::DerivedToBaseAdjustment)
      place = convertToBase(f, step.DerivedToBase.BasePath, place);
    else if (step.Kind == SubobjectAdjustment::FieldAdjustment)
      place = getField(f, place, step.Field);
    else
      place = getPointedField(f, place, emitValue(f, step.Ptr.RHS),
                              QualType(step.Ptr.MPT, 0));
  }
  place.type = e->getType();
  place.address = f.builder.retype(place.address, f.getType(e));
  return place;
}
