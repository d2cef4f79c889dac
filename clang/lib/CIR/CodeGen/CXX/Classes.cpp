//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts between bases and derived classes, and reads an object's dynamic
// type.
//
//===----------------------------------------------------------------------===//

#include "Classes.h"
#include "Checks/Checks.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Expr/Variables.h"
#include "HLSL/Shader.h"
#include "Itanium/TypeInfos.h"
#include "Itanium/VTables.h"
#include "Module/Linkage.h"
#include "clang/AST/CXXInheritance.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Virtual tables
//===----------------------------------------------------------------------===//

static Address getVPtrAddress(FunctionGen &f, Address object) {
  auto type = cir::VPtrType::get(f.module.context);
  if (!mlir::isa<cir::RecordType>(object.getElementType()))
    return f.builder.retype(object, type);
  unsigned space =
      mlir::cast<cir::PointerType>(object.pointer.getType()).getAddrSpace();
  return {f.builder.make<cir::VTableGetVPtrOp>(
              cir::PointerType::get(type, space), object.pointer),
          object.align};
}

Value CIRGen::loadVPtr(FunctionGen &f, Address object) {
  cir::LoadOp load = f.builder.createLoad(getVPtrAddress(f, object));
  load.setTbaaAttr(f.module.aliasing.getVPtrTag());
  return load;
}

void CIRGen::storeVPtr(FunctionGen &f, Value vptr, Address object) {
  f.builder.createStore(vptr, getVPtrAddress(f, object))
      .setTbaaAttr(f.module.aliasing.getVPtrTag());
}

Value CIRGen::moveByTable(FunctionGen &f, Address object, int64_t index) {
  Builder &builder = f.builder;
  auto offset = builder.make<cir::VTableGetOffsetOp>(f.module.types.ptrDiffType,
                                                     loadVPtr(f, object));
  offset.setIndex(index);
  return builder.createStride(builder.retype(object, builder.byteType).pointer,
                              offset);
}

//===----------------------------------------------------------------------===//
// Bases
//===----------------------------------------------------------------------===//

Place CIRGen::getThis(FunctionGen &f, const CXXRecordDecl *record) {
  QualType type = f.ast.getCanonicalTagType(record);
  return getReferent(
      f,
      f.builder.createBitcast(f.thisValue, f.module.types.getPointerTo(type)),
      type);
}

template <typename OpT>
static Address moveBy(FunctionGen &f, Address object,
                      const CXXRecordDecl *target, CharUnits offset,
                      bool mayBeNull) {
  auto source = mlir::cast<cir::PointerType>(object.pointer.getType());
  auto op = f.builder.make<OpT>(
      cir::PointerType::get(f.getType(f.ast.getCanonicalTagType(target)),
                            source.getAddrSpace()),
      object.pointer);
  op.setOffset(offset.getQuantity());
  op.setNonnull(!mayBeNull);
  return {op, llvm::commonAlignment(object.align, offset.getQuantity())};
}

Place CIRGen::getDirectBase(FunctionGen &f, const Place &derived,
                            const CXXRecordDecl *base, bool isVirtual) {
  if (f.module.shader)
    return hlsl::getBase(f, derived, base);
  const ASTRecordLayout &layout =
      f.ast.getASTRecordLayout(derived.type->getAsCXXRecordDecl());
  CharUnits offset = isVirtual ? layout.getVBaseClassOffset(base)
                               : layout.getBaseClassOffset(base);
  Place place =
      derived.getPart(moveBy<cir::BaseClassAddrOp>(f, derived.address, base,
                                                   offset, /*mayBeNull=*/false),
                      f.ast.getCanonicalTagType(base));
  place.extent = Place::Base;
  return place;
}

/// An object that is as aligned as its class has its virtual bases aligned too.
static llvm::Align getVirtualBaseAlign(FunctionGen &f, llvm::Align known,
                                       const CXXRecordDecl *derived,
                                       const CXXRecordDecl *base) {
  auto getUsual = [&](const CXXRecordDecl *record) {
    return f.ast.getASTRecordLayout(record)
        .getNonVirtualAlignment()
        .getAsAlign();
  };
  return known >= getUsual(derived) ? getUsual(base)
                                    : std::min(known, getUsual(base));
}

Address CIRGen::getVirtualBase(FunctionGen &f, Address object,
                               const CXXRecordDecl *derived,
                               const CXXRecordDecl *base) {
  return f.builder.retype(
      {moveByTable(f, object, f.module.vtables->getIndex(derived, base)),
       getVirtualBaseAlign(f, object.align, derived, base)},
      f.getType(f.ast.getCanonicalTagType(base)));
}

CharUnits CIRGen::getPathOffset(ASTContext &ast, const CXXRecordDecl *derived,
                                llvm::ArrayRef<const CXXBaseSpecifier *> path) {
  CharUnits offset;
  for (const CXXBaseSpecifier *step : path) {
    assert(!step->isVirtual() && "a virtual base has no fixed offset");
    const CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
    offset += ast.getASTRecordLayout(std::exchange(derived, base))
                  .getBaseClassOffset(base);
  }
  return offset;
}

/// Returns the class that an operand or a result of a cast is, or points to.
static QualType getClassType(const Expr *e) {
  return e->getType()->isPointerType() ? e->getType()->getPointeeType()
                                       : e->getType();
}

static const CXXRecordDecl *getClass(const Expr *e) {
  return getClassType(e)->getAsCXXRecordDecl();
}

static bool mayBeNull(const CastExpr *e) {
  return e->getType()->isPointerType() &&
         e->getCastKind() != CK_UncheckedDerivedToBase &&
         !isa<CXXThisExpr>(e->getSubExpr()->IgnoreParens());
}

Place CIRGen::convertToBase(FunctionGen &f, const CastExpr *e,
                            const Place &derived) {
  Builder &builder = f.builder;
  const CXXRecordDecl *from = getClass(e->getSubExpr()), *to = getClass(e);
  llvm::ArrayRef<const CXXBaseSpecifier *> path(e->path_begin(), e->path_end());
  // Sema starts a path at its last virtual step.
  const CXXRecordDecl *shared =
      !path.empty() && path.front()->isVirtual()
          ? path.consume_front()->getType()->getAsCXXRecordDecl()
          : nullptr;
  CharUnits offset = getPathOffset(f.ast, shared ? shared : from, path);
  if (shared && from->hasAttr<FinalAttr>())
    offset += f.ast.getASTRecordLayout(from).getVBaseClassOffset(
        std::exchange(shared, nullptr));

  checkObject(
      f, e->getExprLoc(), shared ? Access::VirtualUpcast : Access::Upcast,
      derived.address.pointer, f.ast.getCanonicalTagType(from), mayBeNull(e));
  Address base;
  if (!shared) {
    base = moveBy<cir::BaseClassAddrOp>(f, derived.address, to, offset,
                                        mayBeNull(e));
  } else {
    auto move = [&] {
      base = moveBy<cir::BaseClassAddrOp>(
          f, getVirtualBase(f, derived.address, from, shared), to, offset,
          /*mayBeNull=*/false);
      return base.pointer;
    };
    mlir::Type type = f.module.types.getPointerTo(getClassType(e));
    Value pointer =
        mayBeNull(e)
            ? builder.createTernary(
                  convert(f, derived.address.pointer, builder.boolType), type,
                  move, [&] { return builder.getZero(type); })
            : move();
    base.pointer = pointer;
  }
  return derived.getPart(base, getClassType(e));
}

Value CIRGen::convertToDerived(FunctionGen &f, const CastExpr *e, Value base) {
  const CXXRecordDecl *derived = getClass(e);
  CharUnits offset =
      getPathOffset(f.ast, derived, {e->path_begin(), e->path_end()});
  Value result = moveBy<cir::DerivedClassAddrOp>(f, {base, llvm::Align(1)},
                                                 derived, offset, mayBeNull(e))
                     .pointer;
  checkObject(f, e->getExprLoc(),
              e->isGLValue() ? Access::ReferenceDowncast
                             : Access::PointerDowncast,
              result, getClassType(e));
  return result;
}

//===----------------------------------------------------------------------===//
// Dynamic types
//===----------------------------------------------------------------------===//

/// Returns where \p base lies in an object of \p derived, if one look at the
/// base's virtual table tells whether it is part of such an object.
static std::optional<CharUnits> getExactOffset(ModuleGen &module,
                                               const CXXRecordDecl *derived,
                                               const CXXRecordDecl *base) {
  if (!module.optimizes() || !module.opts.AssumeUniqueVTables || !derived ||
      !derived->isEffectivelyFinal())
    return std::nullopt;
  // Shared libraries may each have a copy of a table that they do not export.
  if (isShared(module.vtables->getLinkage(derived)) &&
      (derived->getVisibility() != DefaultVisibility ||
       !module.target.getTriple().isOSBinFormatELF()))
    return std::nullopt;
  CXXBasePaths paths;
  if (!derived->isDerivedFrom(base, paths) ||
      std::next(paths.begin()) != paths.end() ||
      paths.front().Access != AS_public)
    return std::nullopt;
  CharUnits offset;
  for (const CXXBasePathElement &step : paths.front()) {
    const CXXRecordDecl *part = step.Base->getType()->getAsCXXRecordDecl();
    offset =
        step.Base->isVirtual()
            ? module.ast.getASTRecordLayout(derived).getVBaseClassOffset(part)
            : offset + module.ast.getASTRecordLayout(step.Class)
                           .getBaseClassOffset(part);
  }
  return offset;
}

static Value emitExactCast(FunctionGen &f, const CastExpr *e, Value object,
                           CharUnits offset) {
  Builder &builder = f.builder;
  Address address = {object,
                     f.module.getPointeeAlign(getClassType(e->getSubExpr()))};
  auto matches = [&] {
    Value expected = builder.getConstant(f.module.vtables->getAddressPoint(
        getClass(e), {getClass(e->getSubExpr()), offset}));
    return builder.createCompare(
        cir::CmpOpKind::eq,
        builder.createBitcast(loadVPtr(f, address), builder.voidPtrType),
        builder.createBitcast(expected, builder.voidPtrType));
  };
  auto move = [&] {
    return moveBy<cir::DerivedClassAddrOp>(f, address, getClass(e), offset,
                                           /*mayBeNull=*/false)
        .pointer;
  };
  if (e->isGLValue()) {
    builder.createIf(builder.createUnary<cir::NotOp>(matches()), [&] {
      emitRuntimeCall(f, "__cxa_bad_cast", f.ast.VoidTy, {});
      builder.make<cir::UnreachableOp>();
    });
    return move();
  }
  Value succeeds = builder.createTernary(
      convert(f, object, builder.boolType), builder.boolType, matches,
      [&] { return builder.getBool(false); });
  mlir::Type type = f.module.types.getPointerTo(getClassType(e));
  return builder.createTernary(succeeds, type, move,
                               [&] { return builder.getZero(type); });
}

Value CIRGen::emitDynamicCast(FunctionGen &f, const CastExpr *e, Value object) {
  QualType source = getClassType(e->getSubExpr()), target = getClassType(e);
  checkObject(f, e->getExprLoc(), Access::DynamicType, object, source);
  if (std::optional<CharUnits> offset =
          getExactOffset(f.module, getClass(e), getClass(e->getSubExpr())))
    return emitExactCast(f, e, object, *offset);
  auto op = f.builder.make<cir::DynamicCastOp>(
      f.module.types.getPointerTo(target), object);
  bool isPointer = e->getType()->isPointerType();
  op.setKind(isPointer ? cir::DynamicCastKind::Ptr : cir::DynamicCastKind::Ref);
  if (!isPointer)
    f.scopes.noteThrow();
  if (!target->isVoidType())
    op.setInfoAttr(cir::DynamicCastInfoAttr::get(
        f.module.context, f.module.typeInfos->get(source).name,
        f.module.typeInfos->get(target).name,
        getOffsetHint(f.ast, source->getAsCXXRecordDecl(),
                      target->getAsCXXRecordDecl())));
  return op;
}

Place CIRGen::emitTypeId(FunctionGen &f, const CXXTypeidExpr *e) {
  Builder &builder = f.builder;
  llvm::Align align = f.module.getAlign(e->getType());
  if (!e->isPotentiallyEvaluated() || e->isMostDerived(f.ast)) {
    QualType type = e->isTypeOperand() ? e->getTypeOperand(f.ast)
                                       : e->getExprOperand()->getType();
    return getGlobal(f, f.module.typeInfos->get(type), align, e->getType());
  }
  Address object = emitPlace(f, e->getExprOperand()).address;
  checkObject(f, e->getExprOperand()->getExprLoc(), Access::DynamicType,
              object.pointer, e->getExprOperand()->getType());
  if (e->hasNullCheck())
    builder.createIf(builder.createUnary<cir::NotOp>(
                         convert(f, object.pointer, builder.boolType)),
                     [&] {
                       emitRuntimeCall(f, "__cxa_bad_typeid", f.ast.VoidTy, {});
                       builder.make<cir::UnreachableOp>();
                     });
  return {{builder.make<cir::VTableGetTypeInfoOp>(
               f.module.types.getPointerTo(e->getType()), loadVPtr(f, object)),
           align},
          e->getType()};
}
