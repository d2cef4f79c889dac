//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds the constant of an expression. The shape of an aggregate comes from
// its initialiser, and the values in it from Clang's evaluator.
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "ConstantParts.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;
using mlir::TypedAttr;

namespace {

class ConstantGen {
public:
  ConstantGen(ModuleGen &module, bool isStatic)
      : module(module), isStatic(isStatic) {}

  /// \p base is what a designator before this one gave the object, or null.
  TypedAttr emit(const Expr *e, QualType type, TypedAttr base = {});

private:
  TypedAttr emitAggregate(const Expr *e, QualType type, TypedAttr base);
  TypedAttr emitArray(const InitListExpr *list, QualType type, TypedAttr base);
  TypedAttr emitRecord(const InitListExpr *list, const RecordDecl *decl,
                       TypedAttr base);

  ModuleGen &module;
  const bool isStatic;
};

} // namespace

TypedAttr CIRGen::getStringConstant(const StringLiteral *literal,
                                    cir::ArrayType type) {
  if (literal->getCharByteWidth() == 1)
    return getBytesConstant(type, literal->getBytes());
  llvm::SmallVector<mlir::Attribute> units;
  for (uint64_t i = 0;
       i < std::min<uint64_t>(literal->getLength(), type.getSize()); ++i)
    units.push_back(
        cir::getIntAttr(type.getElementType(), literal->getCodeUnit(i)));
  return getArrayConstant(type, units);
}

bool CIRGen::keepsRest(const InitListExpr *list) {
  return isa_and_present<NoInitExpr>(list->getArrayFiller());
}

bool CIRGen::forEachElement(const InitListExpr *list,
                            llvm::function_ref<bool(const Expr *)> visit) {
  return llvm::all_of(list->inits(), [&](const Expr *init) {
    const auto *embed = dyn_cast<EmbedExpr>(init->IgnoreParenImpCasts());
    unsigned index = 0;
    return !embed ? visit(init)
                  : embed->doForEachDataElement(
                        [&](const Expr *byte, unsigned) { return visit(byte); },
                        index);
  });
}

bool CIRGen::forEachField(
    const InitListExpr *list, const RecordDecl *record,
    llvm::function_ref<bool(const FieldDecl *, const Expr *)> visit) {
  llvm::ArrayRef<const Expr *> inits = list->inits();
  if (const auto *derived = dyn_cast<CXXRecordDecl>(record))
    inits = inits.drop_front(
        std::min<size_t>(derived->getNumBases(), inits.size()));
  if (record->isUnion())
    return inits.empty() || !list->getInitializedFieldInUnion() ||
           visit(list->getInitializedFieldInUnion(), inits.front());
  for (const FieldDecl *field : record->fields())
    if (!inits.empty() && !field->isUnnamedBitField() &&
        !visit(field, inits.consume_front()))
      return false;
  return true;
}

TypedAttr ConstantGen::emitArray(const InitListExpr *list, QualType type,
                                 TypedAttr base) {
  auto arrayType = mlir::cast<cir::ArrayType>(module.types.get(type));
  QualType elementType = module.ast.getAsArrayType(type)->getElementType();
  TypedAttr zero = cir::getZeroAttr(arrayType.getElementType());
  llvm::SmallVector<mlir::Attribute, 0> elements = getElements(base);
  size_t index = 0;
  bool isConstant = forEachElement(list, [&](const Expr *init) {
    if (index == elements.size())
      elements.push_back(zero);
    mlir::Attribute &element = elements[index++];
    return !!(element =
                  emit(init, elementType, mlir::cast<TypedAttr>(element)));
  });
  if (!isConstant)
    return {};
  if (!keepsRest(list))
    elements.truncate(index);
  if (module.lang.CPlusPlus && list->hasArrayFiller() && !keepsRest(list) &&
      index < arrayType.getSize()) {
    TypedAttr filler = emit(list->getArrayFiller(), elementType);
    if (!filler)
      return {};
    if (!cir::isZeroAttr(filler))
      elements.resize(arrayType.getSize(), filler);
  }
  return getArrayConstant(
      arrayType, llvm::ArrayRef(elements).take_front(arrayType.getSize()));
}

TypedAttr ConstantGen::emitRecord(const InitListExpr *list,
                                  const RecordDecl *decl, TypedAttr base) {
  if (decl->isUnion() && !list->getNumInits())
    return getNullConstant(module, list->getType());
  RecordConstant record(module, decl, list->getNumInits() ? base : TypedAttr());
  if (const auto *derived = dyn_cast<CXXRecordDecl>(decl))
    for (auto [specifier, init] : llvm::zip(derived->bases(), list->inits()))
      if (!record.setBase(specifier.getType()->getAsCXXRecordDecl(),
                          /*isVirtual=*/false, emit(init, specifier.getType())))
        return {};
  bool isConstant =
      forEachField(list, decl, [&](const FieldDecl *field, const Expr *init) {
        QualType type = field->getType()->isIncompleteArrayType()
                            ? init->getType()
                            : field->getType();
        return isa<NoInitExpr>(init) ||
               record.set(field, emit(init, type, record.get(field)));
      });
  return isConstant ? record.finish() : TypedAttr();
}

TypedAttr ConstantGen::emitAggregate(const Expr *e, QualType type,
                                     TypedAttr base) {
  if (const auto *list = dyn_cast<InitListExpr>(e)) {
    if (list->isTransparent() || list->isStringLiteralInit())
      return emit(list->getInit(0), type);
    return type->isArrayType()
               ? emitArray(list, type, base)
               : emitRecord(list, type->getAsRecordDecl(), base);
  }
  if (const auto *update = dyn_cast<DesignatedInitUpdateExpr>(e)) {
    TypedAttr start = emit(update->getBase(), type);
    return start ? emit(update->getUpdater(), type, start) : start;
  }
  if (const auto *name = dyn_cast<PredefinedExpr>(e))
    e = name->getFunctionName();
  if (const auto *string = dyn_cast<StringLiteral>(e))
    return getStringConstant(
        string, mlir::cast<cir::ArrayType>(module.types.get(type)));
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(e))
    return emit(literal->getInitializer(), type);

  if (const auto *cast = dyn_cast<CastExpr>(e)) {
    if (cast->getCastKind() == CK_ToUnion) {
      const FieldDecl *field = cast->getTargetUnionField();
      RecordConstant record(module, field->getParent(), {});
      return record.set(field, emit(cast->getSubExpr(), field->getType()))
                 ? record.finish()
                 : TypedAttr();
    }
    if (llvm::is_contained({CK_NoOp, CK_LValueToRValue, CK_NonAtomicToAtomic,
                            CK_AtomicToNonAtomic},
                           cast->getCastKind()))
      return emit(cast->getSubExpr(), type);
  }
  const auto *reference = dyn_cast<DeclRefExpr>(e);
  const auto *variable =
      reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
  if (isStatic && !module.lang.CPlusPlus && variable &&
      variable->getType().isConstQualified() && variable->getAnyInitializer())
    return emit(variable->getAnyInitializer(), type);
  return {};
}

TypedAttr ConstantGen::emit(const Expr *e, QualType type, TypedAttr base) {
  if (const auto *atomic = type->getAs<AtomicType>())
    return addAtomicPadding(module, emit(e, atomic->getValueType()), type);

  while (const Expr *inner = isa<ExprWithCleanups>(e)
                                 ? cast<FullExpr>(e)->getSubExpr()
                                 : unwrap(e))
    e = inner;
  if (module.lang.CPlusPlus && !isa<InitListExpr>(e) && hasTemporaries(e))
    return {};
  if (type->isReferenceType()) {
    Expr::EvalResult result;
    return e->EvaluateAsLValue(result, module.ast) && !result.HasSideEffects
               ? tryEmitConstant(module, result.Val, type, isStatic)
               : TypedAttr();
  }
  if (isa<NoInitExpr>(e) && base)
    return base;
  mlir::Type converted = module.types.get(type);
  if (isa<ImplicitValueInitExpr, NoInitExpr>(e))
    return getNullConstant(module, type);
  if (isAggregate(type))
    if (TypedAttr value = emitAggregate(e, type, base);
        value || isa<InitListExpr>(e))
      return value;

  // Most of a table is literals, which need no evaluator.
  const auto *cast = dyn_cast<ImplicitCastExpr>(e);
  if (const auto *literal = dyn_cast<IntegerLiteral>(
          cast && cast->getCastKind() == CK_IntegralCast ? cast->getSubExpr()
                                                         : e)) {
    llvm::APSInt value(literal->getValue(),
                       literal->getType()->isUnsignedIntegerType());
    const llvm::fltSemantics *format = cir::getFloatSemantics(converted);
    if (!format)
      return getIntegerConstant(converted, value);
    // The bytes of an #embed have no conversion of their own.
    return cir::FPAttr::get(converted,
                            llvm::APFloat(*format, value.getZExtValue()));
  }

  // In C, a static initialiser has no other way to be evaluated.
  bool isRequired = isStatic && !module.lang.CPlusPlus;
  Expr::EvalResult result;
  if (!e->EvaluateAsRValue(result, module.ast, isRequired) ||
      (!isRequired && result.HasSideEffects))
    return {};
  return tryEmitConstant(module, result.Val, type, isStatic);
}

TypedAttr CIRGen::tryEmitConstant(ModuleGen &module, const Expr *e,
                                  QualType type, bool isStatic) {
  return ConstantGen(module, isStatic).emit(e, type);
}

TypedAttr CIRGen::tryEmitInitialValue(ModuleGen &module, const VarDecl *decl) {
  QualType type = decl->getType();
  const Expr *init = decl->getAnyInitializer(decl);
  const auto *construction = dyn_cast_or_null<CXXConstructExpr>(init);
  if (!init || (construction && construction->getConstructor()->isTrivial() &&
                construction->getConstructor()->isDefaultConstructor()))
    return getNullConstant(module, type);
  if (const APValue *value =
          module.lang.CPlusPlus && !decl->hasFlexibleArrayInit(module.ast)
              ? decl->evaluateValue()
              : nullptr)
    return tryEmitConstant(module, *value, type, /*isStatic=*/true);
  return tryEmitConstant(module, init, type, /*isStatic=*/true);
}
