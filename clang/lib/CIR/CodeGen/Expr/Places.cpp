//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the place that an expression names.
//
//===----------------------------------------------------------------------===//

#include "CXX/Classes.h"
#include "CXX/MemberPointers.h"
#include "CXX/Objects.h"
#include "Calls.h"
#include "Checks/Checks.h"
#include "Expressions.h"
#include "Function/Annotations.h"
#include "Function/Statements.h"
#include "Function/VariableLengths.h"
#include "HLSL/Shader.h"
#include "Module/TargetRules.h"
#include "Profile/FunctionProfile.h"
#include "Relocations.h"
#include "Types/BitFields.h"
#include "Variables.h"
#include "clang/AST/StmtVisitor.h"

using namespace clang;
using namespace clang::CIRGen;

/// Returns the member that is \p field, or that holds it if it is a bit-field.
static Place getMember(FunctionGen &f, const Place &record,
                       const FieldDecl *field) {
  const RecordDecl *parent = field->getParent();
  const FieldInfo info = f.module.types.getField(field);
  QualType type = field->getType();
  // The record may have been refused, and then has no members.
  if (f.module.hasFailed())
    return {f.createTemporary(type), type};
  if (!type->isReferenceType())
    type = type.withCVRQualifiers(record.type.getCVRQualifiers());
  Address base = f.builder.retype(record.address,
                                  f.getType(f.ast.getCanonicalTagType(parent)));
  Place place({}, type, record.path);
  if (f.module.target.getTriple().isBPF()) {
    base.pointer = keepStaticOffset(f, base.pointer, record.type);
    place.address = tryRelocateMember(f, base, record.type, field);
  }
  if (!place.address)
    place.address =
        info.hasMember
            ? f.builder.createMember(base, info.index, info.offset, info.name)
            : f.builder.createByteOffset(base, info.offset);
  if (field->hasAttrs() && field->isPotentiallyOverlapping()) {
    place.address = f.builder.retype(place.address, f.getType(type));
    place.extent = Place::Overlapping;
  }
  if (info.bits) {
    place.kind = Place::BitField;
    place.detail = info.bits;
  } else if (field->hasAttrs()) {
    place.address.pointer = annotateField(f, place.address.pointer, field);
  }
  if (!f.module.aliasing.isEnabled())
    return place;
  if (type->isReferenceType())
    return record.getPart(place.address, type);
  // Programs reach the elements of a vector member through pointer casts.
  place.path.mayAlias |= parent->isUnion() ||
                         field->getType()->isVectorType() ||
                         Aliasing::hasMayAlias(record.type);
  place.path.offset += info.offset;
  if (!place.path.base)
    place.path.base = parent;
  return place;
}

Place CIRGen::getField(FunctionGen &f, const Place &record,
                       const FieldDecl *field) {
  if (!field->isBitField())
    return getMember(f, record, field);
  QualType type =
      field->getType().withCVRQualifiers(record.type.getCVRQualifiers());
  std::optional<FieldInfo> container =
      type.isVolatileQualified() ? getVolatileContainer(f.module, field)
                                 : std::nullopt;
  if (!container)
    return getMember(f, record, field);
  Place place(f.builder.retype(
                  f.builder.createByteOffset(record.address, container->offset),
                  container->bits.getStorageType()),
              type);
  place.kind = Place::BitField;
  place.detail = container->bits;
  return place;
}

namespace {
class PlaceGen : public ConstStmtVisitor<PlaceGen, Place> {
public:
  explicit PlaceGen(FunctionGen &f) : f(f), builder(f.builder) {}

  /// An expression that is no lvalue has its value put in a temporary.
  Place VisitExpr(const Expr *e) {
    if (const Expr *inner = unwrap(e))
      return emitPlace(f, inner);
    if (Enclosure::encloses(e))
      return emitPlace(f, Enclosure(f, e).operand);
    if (e->isGLValue() && isUpdate(e))
      return emitAssigned(e);
    if (mlir::TypedAttr address =
            e->isGLValue() ? getImmediateValue(f, e) : nullptr)
      return getReferent(f, builder.getConstant(address), e->getType());
    if (!e->isGLValue() && isAggregate(e->getType()))
      return {emitStableAggregate(f, e), e->getType().getUnqualifiedType()};
    Place place(f.createTemporary(e->getType()->isVoidType() ? f.ast.CharTy
                                                             : e->getType()),
                e->getType().getUnqualifiedType());
    if (e->isGLValue())
      f.module.unsupported(e->getExprLoc(), llvm::Twine("the lvalue '") +
                                                e->getStmtClassName() + "'");
    else
      emitInit(f, e, place);
    return place;
  }

  Place VisitDeclRefExpr(const DeclRefExpr *e) {
    return isa<EnumConstantDecl>(e->getDecl()) ? VisitExpr(e) : emitName(f, e);
  }
  Place VisitCallExpr(const CallExpr *e) {
    if (!e->isGLValue() && !e->getType()->isFunctionType())
      return VisitExpr(e);
    return getReferent(
        f,
        builder.createBitcast(emitCall(f, e),
                              f.module.types.getPointerTo(e->getType())),
        e->getType());
  }
  Place VisitMaterializeTemporaryExpr(const MaterializeTemporaryExpr *e) {
    return f.module.lang.CPlusPlus ? emitTemporary(f, e)
                                   : emitPlace(f, e->getSubExpr());
  }
  Place VisitInitListExpr(const InitListExpr *e) {
    return e->isGLValue() ? emitPlace(f, e->getInit(0)) : VisitExpr(e);
  }
  Place VisitCXXTypeidExpr(const CXXTypeidExpr *e) { return emitTypeId(f, e); }
  Place VisitBinPtrMemD(const BinaryOperator *e) {
    return emitPointedField(f, e);
  }
  Place VisitBinPtrMemI(const BinaryOperator *e) {
    return emitPointedField(f, e);
  }
  Place VisitBinComma(const BinaryOperator *e) {
    if (!f.module.lang.CPlusPlus)
      return VisitExpr(e);
    emitIgnored(f, e->getLHS());
    return emitPlace(f, e->getRHS());
  }
  Place VisitStringLiteral(const StringLiteral *e) {
    return getSymbol(f.module.literals.getString(e),
                     f.module.getAlign(e->getType()), e);
  }

  Place VisitPredefinedExpr(const PredefinedExpr *e) {
    std::string name = (e->getIdentKindName() + "." + f.op.getSymName()).str();
    return getSymbol(f.module.literals.getString(e->getFunctionName(), name),
                     f.module.getAlign(e->getType()), e);
  }

  Place VisitCompoundLiteralExpr(const CompoundLiteralExpr *e) {
    if (e->isFileScope())
      return getSymbol(f.module.literals.getCompoundLiteral(e),
                       f.module.getAlign(e->getType()), e);
    emitLengths(f, e->getType());
    Place place(f.createTemporary(e->getType(), ".compoundliteral"),
                e->getType());
    emitInit(f, e->getInitializer(), place);
    if (place.type.isDestructedType())
      pushDestroy(f, place.address, place.type);
    return place;
  }

  Place VisitOpaqueValueExpr(const OpaqueValueExpr *e) {
    auto bound = f.opaquePlaces.find(e);
    if (bound != f.opaquePlaces.end())
      return bound->second;
    return e->isGLValue() && e->getSourceExpr()
               ? emitPlace(f, e->getSourceExpr())
               : VisitExpr(e);
  }

  Place VisitUnaryDeref(const UnaryOperator *e) {
    return getPointee(e->getSubExpr(), e->getType());
  }
  Place VisitUnaryReal(const UnaryOperator *e) {
    return getComplexPart<cir::ComplexRealPtrOp>(e, 0);
  }
  Place VisitUnaryImag(const UnaryOperator *e) {
    return getComplexPart<cir::ComplexImagPtrOp>(e, 1);
  }

  Place VisitMemberExpr(const MemberExpr *e) {
    if (!isa<FieldDecl>(e->getMemberDecl()))
      return isa<EnumConstantDecl>(e->getMemberDecl()) ? VisitExpr(e)
                                                       : emitName(f, e);
    Place record = e->isArrow()
                       ? getBase(e->getBase(), /*isArrow=*/true)
                       : emitAccessedPlace(f, e->getBase(), Access::Member);
    if (e->isArrow())
      checkArrow(f, e, record.address.pointer);
    const auto *field = cast<FieldDecl>(e->getMemberDecl());
    return followReference(f, getField(f, record, field));
  }

  Place VisitCastExpr(const CastExpr *e);
  Place VisitAbstractConditionalOperator(const AbstractConditionalOperator *e);
  Place VisitArraySubscriptExpr(const ArraySubscriptExpr *e);
  Place VisitExtVectorElementExpr(const ExtVectorElementExpr *e);

private:
  Place getSymbol(Symbol symbol, llvm::Align align, const Expr *e) {
    return getGlobal(f, symbol, align, e->getType());
  }
  Place emitAssigned(const Expr *e) {
    if (!isAggregate(e->getType()))
      return emitUpdate(f, e).second;
    // Only an atomic class is assigned without an operator of its own.
    const auto *assignment = cast<BinaryOperator>(e);
    Value value = emitValue(f, assignment->getRHS());
    Place target = emitPlace(f, assignment->getLHS());
    store(f, value, target);
    return target;
  }
  Place getPointee(const Expr *pointer, QualType type) {
    Place place = emitPointee(f, pointer);
    place.type = type;
    return place;
  }

  Place getBase(const Expr *base, bool isArrow) {
    return isArrow ? getPointee(base, base->getType()->getPointeeType())
                   : emitPlace(f, base);
  }

  template <typename OpT>
  Place getComplexPart(const UnaryOperator *e, unsigned index) {
    if (!e->isGLValue())
      return VisitExpr(e);
    Place whole = emitPlace(f, e->getSubExpr());
    if (!whole.type->isAnyComplexType())
      return whole;
    Value part = builder.make<OpT>(
        f.module.types.getPointerTo(e->getType().withCVRQualifiers(0)),
        whole.address.pointer);
    return whole.getPart(
        {part, llvm::commonAlignment(whole.address.align,
                                     index * f.module.getSize(e->getType()))},
        e->getType().withCVRQualifiers(whole.type.getCVRQualifiers()));
  }

  Place getVectorElement(const ArraySubscriptExpr *e);

  FunctionGen &f;
  Builder &builder;
};
} // namespace

Place PlaceGen::VisitCastExpr(const CastExpr *e) {
  const Expr *operand = e->getSubExpr();
  CastKind kind = e->getCastKind();
  // In C++98 a part of a temporary is no glvalue, and yet is not copied.
  bool isPart =
      e->getType()->getAsCXXRecordDecl() &&
      llvm::is_contained({CK_NoOp, CK_DerivedToBase, CK_UncheckedDerivedToBase},
                         kind);
  if (!e->isGLValue() && !isPart && !e->getType()->isFunctionType())
    return VisitExpr(e);
  if (isa<ExplicitCastExpr>(e))
    emitCastType(f, e->getType());
  Place place = emitPlace(f, operand);
  switch (kind) {
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return convertToBase(f, e, place);
  case CK_BaseToDerived:
    return getReferent(f, convertToDerived(f, e, place.address.pointer),
                       e->getType());
  case CK_Dynamic:
    return getReferent(f, emitDynamicCast(f, e, place.address.pointer),
                       e->getType());
  case CK_AtomicToNonAtomic:
  case CK_LValueBitCast:
    place.path = {nullptr, 0, place.path.mayAlias};
    [[fallthrough]];
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
    place.type = e->getType();
    if (place.kind == Place::Object)
      place.address.pointer = builder.createBitcast(
          place.address.pointer, f.module.types.getPointerTo(place.type));
    return place;
  default:
    f.module.unsupported(e->getExprLoc(), llvm::Twine("the cast '") +
                                              e->getCastKindName() +
                                              "' of an lvalue");
    return {f.createTemporary(e->getType()), e->getType()};
  }
}

Place PlaceGen::VisitAbstractConditionalOperator(
    const AbstractConditionalOperator *e) {
  if (!e->isGLValue())
    return VisitExpr(e);
  if (const auto *shortForm = dyn_cast<BinaryConditionalOperator>(e))
    bindOpaqueValue(f, shortForm->getOpaqueValue());
  mlir::Type type = f.module.types.getPointerTo(e->getType());
  Place place({{}, f.module.getAlign(e->getType())}, e->getType());
  auto emitArm = [&](const Expr *arm) {
    if (arm->getType()->isVoidType())
      return emitIgnored(f, arm), builder.getPoison(type);
    Place chosen = emitPlace(f, arm);
    if (chosen.kind != Place::Object) {
      f.module.unsupported(
          arm->getExprLoc(),
          "a bit-field or a part of a vector as the lvalue of a conditional");
      return builder.getPoison(type);
    }
    place.address.align = std::min(place.address.align, chosen.address.align);
    place.path.mayAlias |= chosen.path.mayAlias;
    return builder.createBitcast(chosen.address.pointer, type);
  };
  Value condition = emitCondition(f, e->getCond());
  if (std::optional<bool> known = takeConstant(condition)) {
    const Expr *taken = *known ? e->getTrueExpr() : e->getFalseExpr();
    if (taken->isGLValue() && !containsLabel(e)) {
      if (*known)
        countRegion(f, e);
      return emitPlace(f, taken);
    }
    condition = builder.getBool(*known);
  }
  place.address.pointer = builder.createTernary(
      condition, type,
      [&] { return countRegion(f, e), emitArm(e->getTrueExpr()); },
      [&] { return emitArm(e->getFalseExpr()); });
  weighChoice(f, e);
  return place;
}

Place PlaceGen::getVectorElement(const ArraySubscriptExpr *e) {
  Place place = emitPlace(f, e->getBase());
  Value index = emitValue(f, e->getIdx());
  checkIndex(f, e, e->getBase(), e->getIdx(), index);
  place.index = builder.createIntCast(index, f.module.types.ptrDiffType);
  if (place.kind == Place::VectorLanes) {
    llvm::SmallVector<Value> lanes;
    for (int32_t lane :
         mlir::cast<mlir::DenseI32ArrayAttr>(place.detail).asArrayRef())
      lanes.push_back(builder.getInt(f.module.types.intType, lane));
    Value table = builder.make<cir::VecCreateOp>(
        cir::VectorType::get(f.module.types.intType, lanes.size()), lanes);
    place.index = builder.make<cir::VecExtractOp>(f.module.types.intType,
                                                  {table, place.index});
  }
  place.kind = Place::VectorElement;
  place.type = e->getType().withCVRQualifiers(place.type.getCVRQualifiers());
  return place;
}

Place PlaceGen::VisitArraySubscriptExpr(const ArraySubscriptExpr *e) {
  if (e->getBase()->getType()->isVectorType())
    return getVectorElement(e);
  // In `i[p]` the index is on the left, and so goes first.
  Value index =
      e->getLHS() == e->getIdx() ? emitValue(f, e->getIdx()) : Value();
  const auto *decay = dyn_cast<CastExpr>(e->getBase());
  bool isArray = decay && decay->getCastKind() == CK_ArrayToPointerDecay &&
                 !decay->getSubExpr()->getType()->isVariableArrayType();
  if (isArray && f.sanitizers.has(SanitizerKind::ArrayBounds))
    f.accessedElements.insert(decay->getSubExpr());
  Place base = isArray ? emitPlace(f, decay->getSubExpr())
                       : getPointee(e->getBase(), e->getType());
  if (!index)
    index = emitValue(f, e->getIdx());

  checkIndex(f, e, e->getBase(), e->getIdx(), index, /*backwards=*/false,
             isArray ? base.address : Address());
  checkPointerStep(f, e->getExprLoc(), base.address.pointer, e->getType(),
                   index, /*backwards=*/false);

  llvm::Align align =
      getStepAlign(f, base.address.align, e->getType(), e->getIdx());
  if (f.module.target.getTriple().isBPF()) {
    Value &start = base.address.pointer;
    start = keepStaticOffset(f, start, e->getType());
    if (Value element = tryRelocateElement(
            f, e, isArray ? decay->getSubExpr() : nullptr, start))
      return base.getPart({element, align}, e->getType());
  }
  index = builder.createIntCast(index, cir::isSigned(index.getType())
                                           ? f.module.types.ptrDiffType
                                           : f.module.types.sizeType);
  if (!isArray)
    return base.getPart(
        {emitPointerStep(f, base.address.pointer, e->getType(), index), align},
        e->getType());

  auto pointer = mlir::cast<cir::PointerType>(base.address.pointer.getType());
  auto element = builder.make<cir::GetElementOp>(
      cir::PointerType::get(
          mlir::cast<cir::ArrayType>(pointer.getPointee()).getElementType(),
          pointer.getAddrSpace()),
      {base.address.pointer, index});
  element.setWraps(f.module.lang.PointerOverflowDefined);
  element.setNuw(!element.getWraps() && !cir::isSigned(index.getType()));
  return base.getPart({element, align}, e->getType());
}

Place PlaceGen::VisitExtVectorElementExpr(const ExtVectorElementExpr *e) {
  Place place = getBase(e->getBase(), e->isArrow());
  llvm::SmallVector<uint32_t> picked;
  e->getEncodedElementAccess(picked);
  llvm::SmallVector<int32_t> lanes(picked.begin(), picked.end());
  if (place.kind == Place::VectorLanes)
    for (int32_t &lane : lanes)
      lane = mlir::cast<mlir::DenseI32ArrayAttr>(place.detail)[lane];
  place.kind = Place::VectorLanes;
  place.detail = builder.getDenseI32ArrayAttr(lanes);
  place.type = e->getType().withCVRQualifiers(place.type.getCVRQualifiers());
  return place;
}

Place CIRGen::emitPlace(FunctionGen &f, const Expr *e) {
  At at(f, e);
  if (f.module.shader)
    if (std::optional<Place> own = hlsl::tryEmitPlace(f, e))
      return *own;
  return PlaceGen(f).Visit(e);
}
