//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The checks of pointers, of indices and of the values that memory holds.
//
//===----------------------------------------------------------------------===//

#include "CheckReport.h"
#include "Checks.h"
#include "Expr/CountedBy.h"
#include "Function/VariableLengths.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

static constexpr Handler invalidValue = {"load_invalid_value", 10},
                         outOfBounds = {"out_of_bounds", 18},
                         pointerOverflow = {"pointer_overflow", 19},
                         typeMismatch = {"type_mismatch", 22,
                                         /*isRevised=*/true},
                         alignmentAssumption = {"alignment_assumption", 23};

static Value toInteger(FunctionGen &f, Value pointer) {
  return f.builder.createCast(cir::CastKind::ptr_to_int, pointer,
                              f.getType(f.ast.getUIntPtrType()));
}

static Value hasBitsOf(Builder &b, Value value, Value mask) {
  return b.createCast(cir::CastKind::int_to_bool,
                      b.createBinary<cir::AndOp>(value, mask), b.boolType);
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

/// Returns whether \p pointer is that of a variable, or of a member of one.
static bool isInVariable(Value pointer) {
  while (auto member = pointer.getDefiningOp<cir::GetMemberOp>())
    pointer = member->getOperand(0);
  return pointer.getDefiningOp<cir::AllocaOp>();
}

static void checkAddress(FunctionGen &f, SourceLocation loc, Access access,
                         Address address, QualType type, bool mayBeNull) {
  // Volatile objects and other address spaces may be anywhere.
  Value pointer = address.pointer;
  if (type.isVolatileQualified() ||
      cast<cir::PointerType>(pointer.getType()).getAddrSpace() ||
      (access == Access::Reference ? !!pointer.getDefiningOp<cir::AllocaOp>()
                                   : isInVariable(pointer)))
    return;
  Builder &b = f.builder;
  Check check(f, typeMismatch, loc);
  if (mayBeNull && f.sanitizers.has(SanitizerKind::Null))
    check.failsIf(SanitizerKind::Null, isZero(b, pointer));
  if (f.sanitizers.has(SanitizerKind::ObjectSize) &&
      !type->isIncompleteType() && type->isConstantSizeType()) {
    // The object may be a base, without its virtual bases or its padding.
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    uint64_t size = record && !record->isEffectivelyFinal()
                        ? std::max<uint64_t>(f.ast.getASTRecordLayout(record)
                                                 .getNonVirtualSize()
                                                 .getQuantity(),
                                             1)
                        : f.module.getSize(type);
    Value room = b.make<cir::ObjSizeOp>(f.module.types.sizeType, pointer);
    check.failsIf(SanitizerKind::ObjectSize,
                  b.createCompare(CmpOpKind::lt, room, f.getSize(size)));
  }
  llvm::Align align;
  if (f.sanitizers.has(SanitizerKind::Alignment))
    align = address.align;
  if (align > 1) {
    Value bits = toInteger(f, pointer);
    check.failsIf(
        SanitizerKind::Alignment,
        hasBitsOf(b, bits, b.getInt(bits.getType(), align.value() - 1)));
  }
  check.type(type)
      .number(8, llvm::Log2(align))
      .number(8, llvm::to_underlying(access))
      .emit(pointer);
}

void CIRGen::checkObject(FunctionGen &f, SourceLocation loc, Access access,
                         Value pointer, QualType type, bool mayBeNull) {
  if (f.sanitizers.empty() || type->isFunctionType())
    return;
  bool acceptsNull =
      llvm::is_contained({Access::PointerDowncast, Access::Upcast,
                          Access::VirtualUpcast, Access::DynamicType},
                         access);
  auto check = [&] {
    checkAddress(f, loc, access, {pointer, f.module.getPointeeAlign(type)},
                 type, mayBeNull && !acceptsNull);
    checkDynamicType(f, loc, access, pointer, type);
  };
  if (mayBeNull && acceptsNull)
    f.builder.createIf(
        f.builder.createUnary<cir::NotOp>(isZero(f.builder, pointer)), check);
  else
    check();
}

void CIRGen::checkThis(FunctionGen &f) {
  // The static invoker of a lambda has no object to pass.
  if (f.sanitizers.empty() || !f.thisValue || isLambdaCallOperator(f.decl))
    return;
  llvm::SaveAndRestore restore(f.sanitizers);
  f.sanitizers.clear(SanitizerKind::ObjectSize);
  QualType type = cast<CXXMethodDecl>(f.decl)->getThisType();
  checkAddress(f, f.decl->getLocation(),
               isa<CXXConstructorDecl>(f.decl) ? Access::Construction
                                               : Access::MethodCall,
               {f.thisValue, f.module.getPointeeAlign(type->getPointeeType())},
               type, /*mayBeNull=*/true);
}

Value CIRGen::emitReferent(FunctionGen &f, const Expr *e) {
  Value pointer = emitPlace(f, e).address.pointer;
  checkObject(f, e->getExprLoc(), Access::Reference, pointer, e->getType());
  return pointer;
}

Place CIRGen::emitAccessedPlace(FunctionGen &f, const Expr *e, Access access) {
  if (f.sanitizers.empty() ||
      (access != Access::Member && e->getType()->isAnyComplexType()))
    return emitPlace(f, e);
  if (access == Access::Load)
    e = e->IgnoreParens();
  if (isa<ArraySubscriptExpr>(e))
    f.accessedElements.insert(e);

  Place place = emitPlace(f, e);
  const auto *member = dyn_cast<MemberExpr>(e);
  if (place.kind == Place::Object && !isa<DeclRefExpr>(e)) {
    checkAddress(f, e->getExprLoc(), access, place.address, e->getType(),
                 !member || !isa<DeclRefExpr, CXXThisExpr>(member->getBase()));
    checkDynamicType(f, e->getExprLoc(), access, place.address.pointer,
                     e->getType());
  }
  return place;
}

void CIRGen::checkArrow(FunctionGen &f, const MemberExpr *e, Value pointer) {
  if (f.sanitizers.empty())
    return;
  QualType type = e->getBase()->getType()->getPointeeType();
  // A method has checked the address of its own object.
  if (isa<CXXThisExpr>(e->getBase()->IgnoreParenImpCasts()))
    checkDynamicType(f, e->getExprLoc(), Access::Member, pointer, type);
  else
    checkObject(f, e->getExprLoc(), Access::Member, pointer, type);
}

void CIRGen::checkCopied(FunctionGen &f, const Expr *e, Value pointer,
                         Access access) {
  QualType type = e->IgnoreImpCasts()->getType();
  if (!f.sanitizers.has(SanitizerKind::Alignment) || !type->isPointerType())
    return;
  llvm::SaveAndRestore only(f.sanitizers,
                            SanitizerSet{SanitizerKind::Alignment});
  checkAddress(f, e->getExprLoc(), access,
               {pointer, f.module.getPointeeAlign(type->getPointeeType())},
               type,
               /*mayBeNull=*/false);
}

/// An enumeration of C++ without a fixed type has only the bits that its values
/// need.
static Value loadEnumeration(FunctionGen &f, const Place &place,
                             const EnumDecl *decl, SourceLocation loc) {
  Builder &b = f.builder;
  Value value = load(f, place);
  llvm::APInt end, least;
  decl->getValueRange(end, least);
  if (end == least)
    return value;
  mlir::Type bits = f.module.types.getInt(end.getBitWidth(), false);
  Value distance =
      b.createBinary<cir::SubOp>(b.createIntCast(value, bits),
                                 b.getConstant(cir::IntAttr::get(bits, least)));
  Check(f, invalidValue, loc)
      .failsIf(
          SanitizerKind::Enum,
          b.createCompare(CmpOpKind::ge, distance,
                          b.getConstant(cir::IntAttr::get(bits, end - least))))
      .type(place.type)
      .emit(value);
  return value;
}

/// Reads \p place without the promise that a bool is 0 or 1.
static Value loadUnset(FunctionGen &f, const Place &place) {
  if (place.kind != Place::Object || !place.type->isBooleanType())
    return load(f, place);
  Builder &b = f.builder;
  Value byte = load(f, {b.retype(place.address, b.byteType),
                        f.ast.getQualifiedType(f.ast.UnsignedCharTy,
                                               place.type.getQualifiers())});
  return b.createCast(cir::CastKind::int_to_bool, byte, b.boolType);
}

Value CIRGen::loadChecked(FunctionGen &f, const Place &place,
                          SourceLocation loc) {
  // An implicit copy of an object may pass on members that have no value yet.
  if (f.copiesMembers)
    return loadUnset(f, place);
  if (f.sanitizers.has(SanitizerKind::Enum) && f.module.lang.CPlusPlus)
    if (const EnumDecl *decl = place.type->getAsEnumDecl();
        decl && !decl->isFixed())
      return loadEnumeration(f, place, decl, loc);
  if (!f.sanitizers.has(SanitizerKind::Bool) || place.kind != Place::Object ||
      !place.type->isBooleanType())
    return load(f, place);
  Builder &b = f.builder;
  Value byte = load(f, {b.retype(place.address, b.byteType),
                        f.ast.getQualifiedType(f.ast.UnsignedCharTy,
                                               place.type.getQualifiers())});
  Value one = b.getInt(b.byteType, 1);
  Check(f, invalidValue, loc)
      .failsIf(SanitizerKind::Bool, b.createCompare(CmpOpKind::gt, byte, one))
      .type(place.type)
      .emit(byte);
  return hasBitsOf(b, byte, one);
}

void CIRGen::checkAssumedAlignment(FunctionGen &f, const Expr *e, QualType type,
                                   SourceLocation attribute, Value pointer,
                                   Value alignment, Value offset) {
  if (!f.sanitizers.has(SanitizerKind::Alignment) ||
      type->getPointeeType().isVolatileQualified())
    return;
  Builder &b = f.builder;
  Value bits = toInteger(f, pointer);
  mlir::Type word = bits.getType();
  alignment = b.createIntCast(alignment, word);
  offset = offset ? b.createIntCast(offset, word) : b.getZero(word);
  Value mask = b.createBinary<cir::SubOp>(alignment, b.getInt(word, 1));
  Check(f, alignmentAssumption, e->getExprLoc())
      .failsIf(SanitizerKind::Alignment,
               hasBitsOf(b, b.createBinary<cir::SubOp>(bits, offset), mask))
      .position(attribute)
      .type(type)
      .emit({pointer, alignment, offset});
}

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

/// Returns how many elements `counted_by` or `sized_by` gives \p member.
static Value loadCount(FunctionGen &f, const MemberExpr *member,
                       Address array) {
  const auto *field = cast<FieldDecl>(member->getMemberDecl());
  const FieldDecl *count = field->findCountedByField();
  if (!count || count->isBitField() ||
      (!array && member->HasSideEffects(f.ast)))
    return {};
  uint64_t stride = 1;
  if (QualType element = field->getType()->getPointeeType();
      field->getType()->castAs<CountAttributedType>()->isCountInBytes() &&
      !element->isVoidType())
    stride = f.module.getSize(element);
  if (!stride)
    return {};
  llvm::SaveAndRestore unchecked(f.sanitizers, SanitizerSet());
  Builder &b = f.builder;
  Value value = b.createLoad(array ? getCountBefore(f, member, array)
                                   : emitCount(f, member).address);
  // A negative count leaves no element.
  Value zero = b.getZero(value.getType());
  if (count->getType()->isSignedIntegerType())
    value = b.createSelect(b.createCompare(CmpOpKind::lt, value, zero), zero,
                           value);
  value = b.createIntCast(value, f.module.types.sizeType);
  return stride == 1 ? value
                     : b.createBinary<cir::DivOp>(value, f.getSize(stride));
}

/// Returns how many elements \p base has, or null if that is not known. Sets
/// \p type to the type that a report shows.
static Value getBound(FunctionGen &f, const Expr *base, Address address,
                      QualType &type) {
  Builder &b = f.builder;
  const Expr *object = base->IgnoreParenImpCasts();
  type = object->getType();
  if (const auto *vector = type->getAs<VectorType>())
    return f.getSize(vector->getNumElements());
  if (const auto *member = dyn_cast<MemberExpr>(object);
      member && member->getMemberDecl()->getType()->isCountAttributedType())
    return loadCount(f, member, address);

  if (const auto *name = dyn_cast<DeclRefExpr>(object)) {
    const auto *parameter = dyn_cast<ParmVarDecl>(name->getDecl());
    Value size = f.objectSizes.lookup(parameter);
    QualType element = type->getPointeeType();
    // The other kinds of size are lower bounds.
    if (size && parameter->getAttr<PassObjectSizeAttr>()->getType() < 2 &&
        !element->isIncompleteType() && element->isConstantSizeType() &&
        f.module.getSize(element)) {
      type = base->getType();
      return b.createBinary<cir::DivOp>(size,
                                        f.getSize(f.module.getSize(element)));
    }
  }

  const ArrayType *array = type->getAsArrayTypeUnsafe();
  if (!array || object->isFlexibleArrayMemberLike(
                    f.ast, f.module.lang.getStrictFlexArraysLevel()))
    return {};
  if (const auto *fixed = dyn_cast<ConstantArrayType>(array))
    return f.getSize(fixed->getZExtSize());
  const auto *variable = dyn_cast<VariableArrayType>(array);
  return variable ? getLength(f, variable) : Value();
}

void CIRGen::checkIndex(FunctionGen &f, const Expr *e, const Expr *base,
                        const Expr *indexExpr, Value index, bool backwards,
                        Address array) {
  if (!f.sanitizers.has(SanitizerKind::ArrayBounds))
    return;
  QualType type;
  Value bound = getBound(f, base, array, type);
  if (!bound)
    return;
  Builder &b = f.builder;
  bool isAccessed = f.accessedElements.contains(e) || type->isVectorType();
  if (backwards || isa<cir::BoolType>(index.getType()))
    index = b.createIntCast(index, f.module.types.ptrDiffType);
  if (backwards)
    index = b.createUnary<cir::MinusOp>(index);
  Check(f, outOfBounds,
        (type->isCountAttributedType() ? base->IgnoreParenImpCasts() : e)
            ->getExprLoc())
      .failsIf(SanitizerKind::ArrayBounds,
               b.createCompare(isAccessed ? CmpOpKind::ge : CmpOpKind::gt,
                               b.createIntCast(index, bound.getType()), bound))
      .type(type)
      .type(indexExpr->getType())
      .emit(index);
}

void CIRGen::checkPointerStep(FunctionGen &f, SourceLocation loc, Value pointer,
                              QualType pointee, Value count, bool backwards) {
  if (!f.sanitizers.has(SanitizerKind::PointerOverflow) ||
      f.module.lang.PointerOverflowDefined)
    return;
  Builder &b = f.builder;
  mlir::Type distance = f.module.types.ptrDiffType;
  bool isSigned = cir::isSigned(count.getType());
  count = b.createIntCast(count, distance);
  if (backwards)
    count = b.createUnary<cir::MinusOp>(count);
  Value stride = pointee->isVoidType() || pointee->isFunctionType()
                     ? b.getInt(distance, 1)
                     : b.createIntCast(getByteSize(f, pointee), distance);
  auto offset =
      cir::MulOverflowOp::create(b, b.loc, distance, b.boolType, count, stride);
  Value from = toInteger(f, pointer);
  Value to = b.createBinary<cir::AddOp>(
      from, b.createIntCast(offset.getResult(), from.getType()));

  Value wraps = b.createCompare(
      backwards && !isSigned ? CmpOpKind::gt : CmpOpKind::lt, to, from);
  if (isSigned)
    wraps = b.createBinary<cir::XorOp>(
        wraps, b.createCompare(CmpOpKind::lt, offset.getResult(),
                               b.getZero(distance)));
  Check check(f, pointerOverflow, loc);
  check.failsIf(SanitizerKind::PointerOverflow, wraps)
      .failsIf(SanitizerKind::PointerOverflow, offset.getOverflow());
  // A step neither leaves the null pointer nor arrives at it.
  if (!f.module.opts.NullPointerIsValid &&
      !cast<cir::PointerType>(pointer.getType()).getAddrSpace()) {
    Value wasNull = isZero(b, from);
    check.failsIf(SanitizerKind::PointerOverflow,
                  b.createBinary<cir::XorOp>(wasNull, isZero(b, to)));
  }
  check.emit({from, to});
}
