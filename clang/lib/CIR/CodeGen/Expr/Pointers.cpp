//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds what the form of a pointer expression shows of the object behind it.
//
// The rule is stock Clang's. A pointer is as aligned as its type says, and so
// an explicit cast changes the alignment. But the address of a declared object
// keeps that object's alignment through casts, and arithmetic on any pointer
// keeps what the step leaves of it.
//
//===----------------------------------------------------------------------===//

#include "CXX/Classes.h"
#include "Expressions.h"
#include "Function/VariableLengths.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace clang::CIRGen;

llvm::Align CIRGen::getStepAlign(FunctionGen &f, llvm::Align start,
                                 QualType element, const Expr *count) {
  QualType fixed = element;
  while (const VariableArrayType *array = f.ast.getAsVariableArrayType(fixed))
    fixed = array->getElementType();
  uint64_t bytes = fixed->isVoidType() || fixed->isFunctionType()
                       ? 1
                       : f.module.getSize(fixed);
  if (fixed == element && !llvm::isAligned(start, bytes))
    if (std::optional<llvm::APSInt> known = foldInteger(f, count))
      bytes *= known->extOrTrunc(64).getZExtValue();
  return llvm::commonAlignment(start, bytes);
}

/// Returns \p object as what the pointer \p e points to.
static Place viewAs(FunctionGen &f, Place object, const Expr *e) {
  object.type = e->getType()->getPointeeType();
  object.address.pointer =
      f.builder.createBitcast(object.address.pointer, f.getType(e));
  return object;
}

static Place emitDecay(FunctionGen &f, const CastExpr *e) {
  Place array = emitPlace(f, e->getSubExpr());
  Address first = array.address;
  auto type = mlir::cast<cir::PointerType>(f.getType(e));
  if (auto from = mlir::dyn_cast<cir::ArrayType>(first.getElementType());
      from && from.getElementType() == type.getPointee())
    first.pointer = f.builder.createCast(cir::CastKind::array_to_ptrdecay,
                                         first.pointer, type);
  return viewAs(f, array.getPart(first, array.type), e);
}

/// Returns whether \p e only changes the type of a pointer to something. Stock
/// Clang does not look behind a `void *`.
static bool isRetyping(const CastExpr *e) {
  const auto *from = e->getSubExpr()->getType()->getAs<PointerType>();
  return llvm::is_contained({CK_BitCast, CK_NoOp, CK_AddressSpaceConversion},
                            e->getCastKind()) &&
         from && !from->getPointeeType()->isVoidType();
}

static Place emitRetyping(FunctionGen &f, const CastExpr *e) {
  bool isExplicit = isa<ExplicitCastExpr>(e);
  if (isExplicit)
    emitCastType(f, e->getType());
  Place source = emitPointee(f, e->getSubExpr());
  Place result = viewAs(f, source.getPart(source.address, source.type), e);
  if (f.module.aliasing.isEnabled())
    result.path.mayAlias |= Aliasing::hasMayAlias(source.type);
  if (isExplicit && source.isAlignedByType)
    result.address.align = f.module.getPointeeAlign(result.type);
  return result;
}

static Place emitSum(FunctionGen &f, const BinaryOperator *e) {
  bool isPointerFirst = e->getLHS()->getType()->isPointerType();
  const Expr *count = isPointerFirst ? e->getRHS() : e->getLHS();
  Value first = isPointerFirst ? Value() : emitValue(f, count);
  Place start = emitPointee(f, isPointerFirst ? e->getLHS() : e->getRHS());
  Value pointer = start.address.pointer;
  Value sum = isPointerFirst
                  ? emitPointerArithmetic(f, e, pointer, emitValue(f, count))
                  : emitPointerArithmetic(f, e, first, pointer);
  return start.getPart(
      {sum, getStepAlign(f, start.address.align, start.type, count)},
      start.type);
}

Place CIRGen::emitPointee(FunctionGen &f, const Expr *e) {
  while (const Expr *inner = unwrap(e))
    e = inner;
  At at(f, e);
  if (const auto *cast = dyn_cast<CastExpr>(e)) {
    if (cast->getCastKind() == CK_ArrayToPointerDecay)
      return emitDecay(f, cast);
    if (cast->getCastKind() == CK_DerivedToBase ||
        cast->getCastKind() == CK_UncheckedDerivedToBase)
      return convertToBase(f, cast, emitPointee(f, cast->getSubExpr()));
    if (isRetyping(cast))
      return emitRetyping(f, cast);
  } else if (const auto *unary = dyn_cast<UnaryOperator>(e)) {
    if (unary->getOpcode() == UO_AddrOf)
      return viewAs(f, emitPlace(f, unary->getSubExpr()), e);
  } else if (const auto *binary = dyn_cast<BinaryOperator>(e)) {
    if (binary->isAdditiveOp())
      return emitSum(f, binary);
  } else if (const auto *call = dyn_cast<CallExpr>(e)) {
    if (llvm::is_contained({Builtin::BI__builtin_addressof,
                            Builtin::BIaddressof, Builtin::BI__addressof},
                           call->getBuiltinCallee()))
      return viewAs(f, emitPlace(f, call->getArg(0)), e);
  }
  return getReferent(f, emitValue(f, e), e->getType()->getPointeeType());
}

Place CIRGen::getReferent(FunctionGen &f, Value pointer, QualType type) {
  Place place({pointer, f.module.getPointeeAlign(type)}, type);
  place.isAlignedByType = true;
  return place;
}

Place CIRGen::followReference(FunctionGen &f, const Place &place) {
  if (!place.type->isReferenceType())
    return place;
  return getReferent(f, load(f, place), place.type->getPointeeType());
}
