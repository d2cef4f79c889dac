//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds constants. The shape of an aggregate comes from its initialiser, and
// the values in it from Clang's evaluator.
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "Expr/Expressions.h"
#include "TargetRules.h"

using namespace clang;
using namespace clang::CIRGen;
using mlir::TypedAttr;

namespace {
/// The members of a record constant, while its fields are given their values.
class RecordConstant {
public:
  /// Fields that get no value keep that in \p base, or else are zero.
  RecordConstant(ModuleGen &module, const RecordDecl *decl, TypedAttr base);

  TypedAttr get(const FieldDecl *field);
  /// Returns false if \p value is null, or cannot be in a bit-field.
  bool set(const FieldDecl *field, TypedAttr value);
  TypedAttr finish();

private:
  ModuleGen &module;
  cir::RecordType type;
  llvm::SmallVector<mlir::Attribute> members;
};

class ConstantGen {
public:
  ConstantGen(ModuleGen &module, bool isStatic)
      : module(module), isStatic(isStatic) {}

  /// \p base is what a designator before this one gave the object, or null.
  TypedAttr emit(const Expr *e, QualType type, TypedAttr base = {});
  TypedAttr emit(const APValue &value, QualType type);

private:
  TypedAttr emitAggregate(const Expr *e, QualType type, TypedAttr base);
  TypedAttr emitArray(const InitListExpr *list, QualType type, TypedAttr base);
  TypedAttr emitRecord(const InitListExpr *list, const RecordDecl *decl,
                       TypedAttr base);
  TypedAttr emitAddress(const APValue &value, mlir::Type type);
  TypedAttr addAtomicPadding(TypedAttr value, QualType type);
  cir::BlockAddrInfoAttr getLabel(const AddrLabelExpr *e);

  ModuleGen &module;
  const bool isStatic;
};
} // namespace

static TypedAttr getInteger(mlir::Type type, const llvm::APSInt &value) {
  if (mlir::isa<cir::BoolType>(type))
    return cir::BoolAttr::get(type, !value.isZero());
  if (auto integer = mlir::dyn_cast<cir::IntType>(type))
    return cir::IntAttr::get(type, value.extOrTrunc(integer.getWidth()));
  return {};
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

static bool isByte(mlir::Type type) {
  auto integer = mlir::dyn_cast<cir::IntType>(type);
  return integer && integer.getWidth() == 8;
}

static TypedAttr getBytes(cir::ArrayType type, llvm::StringRef bytes) {
  bytes = bytes.take_front(type.getSize()).rtrim('\0');
  if (bytes.empty())
    return cir::ZeroAttr::get(type);
  return cir::ConstArrayAttr::get(
      type, mlir::StringAttr::get(type.getContext(), bytes));
}

/// The elements that \p elements lacks are zero.
static TypedAttr getArray(cir::ArrayType type,
                          llvm::ArrayRef<mlir::Attribute> elements) {
  // A list this long is data, which is far cheaper as a string.
  constexpr size_t longList = 256;
  size_t given = elements.size();
  while (!elements.empty() && cir::isZeroAttr(elements.back()))
    elements = elements.drop_back();
  if (elements.empty())
    return cir::ZeroAttr::get(type);
  if (given > longList && isByte(type.getElementType()) &&
      llvm::all_of(elements, llvm::IsaPred<cir::IntAttr>)) {
    std::string bytes;
    for (mlir::Attribute element : elements)
      bytes.push_back(
          mlir::cast<cir::IntAttr>(element).getValue().getZExtValue());
    return getBytes(type, bytes);
  }
  if (given <= longList)
    elements = {elements.data(), given};
  return cir::ConstArrayAttr::get(
      type, mlir::ArrayAttr::get(type.getContext(), elements));
}

/// Returns the elements that an array constant spells out.
static llvm::SmallVector<mlir::Attribute, 0> getElements(TypedAttr value) {
  auto array = mlir::dyn_cast_or_null<cir::ConstArrayAttr>(value);
  if (!array)
    return {};
  if (auto list = mlir::dyn_cast<mlir::ArrayAttr>(array.getElts()))
    return llvm::to_vector<0>(list);
  mlir::Type element =
      mlir::cast<cir::ArrayType>(value.getType()).getElementType();
  return llvm::map_to_vector<0>(
      mlir::cast<mlir::StringAttr>(array.getElts()).getValue(),
      [&](char byte) -> mlir::Attribute {
        return cir::getIntAttr(element, byte);
      });
}

TypedAttr CIRGen::getStringConstant(const StringLiteral *literal,
                                    cir::ArrayType type) {
  if (literal->getCharByteWidth() == 1)
    return getBytes(type, literal->getBytes());
  llvm::SmallVector<mlir::Attribute> units;
  for (uint64_t i = 0;
       i < std::min<uint64_t>(literal->getLength(), type.getSize()); ++i)
    units.push_back(
        cir::getIntAttr(type.getElementType(), literal->getCodeUnit(i)));
  return getArray(type, units);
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
  return getArray(arrayType,
                  llvm::ArrayRef(elements).take_front(arrayType.getSize()));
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

//===----------------------------------------------------------------------===//
// Records
//===----------------------------------------------------------------------===//

RecordConstant::RecordConstant(ModuleGen &module, const RecordDecl *decl,
                               TypedAttr base)
    : module(module), type(mlir::cast<cir::RecordType>(module.types.get(
                          module.ast.getCanonicalTagType(decl)))) {
  if (auto record = mlir::dyn_cast_or_null<cir::ConstRecordAttr>(base))
    llvm::append_range(members, record.getMembers());
  else if (!type.isUnion())
    llvm::append_range(members,
                       llvm::map_range(type.getMembers(), cir::getZeroAttr));
}

TypedAttr RecordConstant::get(const FieldDecl *field) {
  unsigned index = module.types.getField(field).index;
  if (!type.isUnion())
    return mlir::cast<TypedAttr>(members[index]);
  mlir::Type variant = type.getMembers()[index];
  auto held = members.empty() ? TypedAttr() : mlir::cast<TypedAttr>(members[0]);
  return held && held.getType() == variant ? held : cir::getZeroAttr(variant);
}

bool RecordConstant::set(const FieldDecl *field, TypedAttr value) {
  const FieldInfo info = module.types.getField(field);
  if (value && info.bits) {
    llvm::APInt bits;
    if (auto integer = mlir::dyn_cast<cir::IntAttr>(value))
      bits = integer.getValue();
    else if (mlir::isa<cir::BoolAttr, cir::ZeroAttr>(value))
      bits = llvm::APInt(1, !cir::isZeroAttr(value));
    else
      return false;

    // A unit of bytes is one integer, in the target's byte order.
    unsigned width = info.bits.getStorageWidth();
    auto getShift = [&](unsigned byte) {
      return module.types.layout.isBigEndian() ? width - 8 - 8 * byte
                                               : 8 * byte;
    };
    TypedAttr old = get(field);
    auto bytes = mlir::dyn_cast<cir::ArrayType>(old.getType());
    llvm::APInt unit = bytes ? llvm::APInt(width, 0)
                             : mlir::cast<cir::IntAttr>(old).getValue();
    for (auto [index, byte] : llvm::enumerate(getElements(old)))
      unit.insertBits(mlir::cast<cir::IntAttr>(byte).getValue(),
                      getShift(index));
    unit.insertBits(bits.zextOrTrunc(info.bits.getSize()),
                    info.bits.getOffset());

    std::string text;
    for (unsigned i = 0; bytes && i < width / 8; ++i)
      text.push_back(unit.extractBitsAsZExtValue(8, getShift(i)));
    value =
        bytes ? getBytes(bytes, text) : cir::IntAttr::get(old.getType(), unit);
  }
  if (type.isUnion())
    members.assign(1, value);
  else
    members[info.index] = value;
  return !!value;
}

TypedAttr RecordConstant::finish() {
  // A flexible array of zeros still makes the object longer.
  bool isLonger =
      !members.empty() &&
      !llvm::is_contained(
          type.getMembers().take_back(type.isUnion() ? SIZE_MAX : 1),
          mlir::cast<TypedAttr>(members.back()).getType());
  if (!isLonger && llvm::all_of(members, cir::isZeroAttr))
    return cir::ZeroAttr::get(type);
  return cir::ConstRecordAttr::get(type, module.attrs.getArrayAttr(members));
}

bool CIRGen::forEachField(
    const InitListExpr *list, const RecordDecl *record,
    llvm::function_ref<bool(const FieldDecl *, const Expr *)> visit) {
  llvm::ArrayRef<const Expr *> inits = list->inits();
  if (record->isUnion())
    return inits.empty() || !list->getInitializedFieldInUnion() ||
           visit(list->getInitializedFieldInUnion(), inits.front());
  for (const FieldDecl *field : record->fields())
    if (!inits.empty() && !field->isUnnamedBitField() &&
        !visit(field, inits.consume_front()))
      return false;
  return true;
}

TypedAttr ConstantGen::emitRecord(const InitListExpr *list,
                                  const RecordDecl *decl, TypedAttr base) {
  RecordConstant record(module, decl, list->getNumInits() ? base : TypedAttr());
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

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

TypedAttr ConstantGen::addAtomicPadding(TypedAttr value, QualType type) {
  mlir::Type padded = module.types.get(type);
  if (!value || value.getType() == padded)
    return value;
  mlir::Type padding = mlir::cast<cir::RecordType>(padded).getMembers().back();
  return cir::ConstRecordAttr::get(
      padded, module.attrs.getArrayAttr({value, cir::ZeroAttr::get(padding)}));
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
  if (isStatic && variable && variable->getType().isConstQualified() &&
      variable->getAnyInitializer())
    return emit(variable->getAnyInitializer(), type);
  return {};
}

TypedAttr ConstantGen::emit(const Expr *e, QualType type, TypedAttr base) {
  if (const auto *atomic = type->getAs<AtomicType>())
    return addAtomicPadding(emit(e, atomic->getValueType()), type);
  while (const Expr *inner = unwrap(e))
    e = inner;
  if (isa<NoInitExpr>(e) && base)
    return base;
  mlir::Type converted = module.types.get(type);
  if (isa<ImplicitValueInitExpr, NoInitExpr>(e))
    return cir::getZeroAttr(converted);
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
      return getInteger(converted, value);
    // The bytes of an #embed have no conversion of their own.
    return cir::FPAttr::get(converted,
                            llvm::APFloat(*format, value.getZExtValue()));
  }

  Expr::EvalResult result;
  if (!e->EvaluateAsRValue(result, module.ast,
                           /*InConstantContext=*/isStatic) ||
      (!isStatic && result.HasSideEffects))
    return {};
  return emit(result.Val, type);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

cir::BlockAddrInfoAttr ConstantGen::getLabel(const AddrLabelExpr *e) {
  const auto *function = cast<FunctionDecl>(e->getLabel()->getDeclContext());
  // The clones share their static variables, but not their labels.
  if (function->isMultiVersion())
    module.unsupported(e->getExprLoc(), "a static address of a label, in a "
                                        "function with several versions,");
  return cir::BlockAddrInfoAttr::get(
      module.context, module.symbols.get(function).name,
      getLabelName(module.context, e->getLabel()));
}

/// Returns the address \p offset bytes into \p symbol, by indices as far as
/// they lead.
static TypedAttr getView(ModuleGen &module, Symbol symbol, int64_t offset,
                         mlir::Type result) {
  cir::Layout &layout = module.types.layout;
  llvm::SmallVector<mlir::Attribute> indices;
  mlir::Type type = symbol.getPointerType().getPointee();
  while (offset > 0 && offset <= INT32_MAX && cir::isValueType(type)) {
    unsigned index = 0;
    if (auto array = mlir::dyn_cast<cir::ArrayType>(type)) {
      uint64_t size = layout.getSize(type = array.getElementType());
      if (!size)
        break;
      index = offset / size;
      offset %= size;
    } else if (auto record = mlir::dyn_cast<cir::StructType>(type);
               record && !record.getMembers().empty()) {
      auto later = llvm::seq<unsigned>(1, record.getMembers().size());
      index = llvm::partition_point(later,
                                    [&](unsigned member) {
                                      return layout.getMemberOffset(record,
                                                                    member) <=
                                             uint64_t(offset);
                                    }) -
              later.begin();
      offset -= layout.getMemberOffset(record, index);
      type = record.getMembers()[index];
    } else {
      break;
    }
    indices.push_back(module.attrs.getI32IntegerAttr(index));
  }
  return cir::GlobalViewAttr::get(
      result, symbol.name,
      indices.empty() ? mlir::ArrayAttr() : module.attrs.getArrayAttr(indices),
      offset);
}

TypedAttr ConstantGen::emitAddress(const APValue &value, mlir::Type type) {
  int64_t offset = value.getLValueOffset().getQuantity();
  APValue::LValueBase base = value.getLValueBase();
  if (!base)
    return mlir::isa<cir::PointerType>(type)
               ? cir::ConstPtrAttr::get(type, offset)
               : getInteger(type, llvm::APSInt::get(offset));
  if (!mlir::isa<cir::PointerType, cir::IntType>(type))
    return {};

  if (const auto *decl = base.dyn_cast<const ValueDecl *>()) {
    const auto *variable = dyn_cast<VarDecl>(decl);
    if (variable ? !variable->hasGlobalStorage() : !isa<FunctionDecl>(decl))
      return {};
    return getView(module, module.symbols.get(cast<DeclaratorDecl>(decl)),
                   offset, type);
  }
  const Expr *e = base.dyn_cast<const Expr *>();
  if (const auto *name = dyn_cast_or_null<PredefinedExpr>(e))
    e = name->getFunctionName();
  if (const auto *string = dyn_cast_or_null<StringLiteral>(e))
    return getView(module, module.symbols.getString(string), offset, type);
  if (const auto *literal = dyn_cast_or_null<CompoundLiteralExpr>(e);
      literal && (isStatic || literal->isFileScope()))
    return getView(module, module.symbols.getCompoundLiteral(literal), offset,
                   type);
  if (const auto *label = dyn_cast_or_null<AddrLabelExpr>(e);
      label && isStatic && !offset)
    return cir::BlockAddrAttr::get(type, getLabel(label),
                                   cir::BlockAddrInfoAttr());
  return {};
}

TypedAttr ConstantGen::emit(const APValue &value, QualType qualified) {
  if (const auto *atomic = qualified->getAs<AtomicType>())
    return addAtomicPadding(emit(value, atomic->getValueType()), qualified);
  mlir::Type type = module.types.get(qualified);
  llvm::SmallVector<mlir::Attribute> parts;
  switch (value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return cir::getZeroAttr(type);
  case APValue::Int:
    return getInteger(type, value.getInt());
  case APValue::Float:
    return cir::FPAttr::get(type, value.getFloat());
  case APValue::LValue:
    if (value.isNullPointer())
      checkNullIsZero(module, qualified, module.current);
    return emitAddress(value, type);
  case APValue::AddrLabelDiff:
    return cir::BlockAddrAttr::get(type, getLabel(value.getAddrLabelDiffLHS()),
                                   getLabel(value.getAddrLabelDiffRHS()));
  case APValue::ComplexInt:
  case APValue::ComplexFloat: {
    QualType part = qualified->castAs<ComplexType>()->getElementType();
    if (value.isComplexInt())
      return cir::ConstComplexAttr::get(
          type, emit(APValue(value.getComplexIntReal()), part),
          emit(APValue(value.getComplexIntImag()), part));
    return cir::ConstComplexAttr::get(
        type, emit(APValue(value.getComplexFloatReal()), part),
        emit(APValue(value.getComplexFloatImag()), part));
  }
  case APValue::Vector:
    if (!mlir::isa<cir::VectorType>(type))
      return {};
    for (unsigned i = 0; i < value.getVectorLength(); ++i)
      parts.push_back(emit(value.getVectorElt(i),
                           qualified->castAs<VectorType>()->getElementType()));
    return cir::ConstVectorAttr::get(type, module.attrs.getArrayAttr(parts));
  case APValue::Array:
    for (unsigned i = 0; i < value.getArrayInitializedElts(); ++i)
      if (!parts.emplace_back(
              emit(value.getArrayInitializedElt(i),
                   module.ast.getAsArrayType(qualified)->getElementType())))
        return {};
    return getArray(mlir::cast<cir::ArrayType>(type), parts);
  case APValue::Struct:
  case APValue::Union: {
    const RecordDecl *decl = qualified->getAsRecordDecl();
    RecordConstant record(module, decl, {});
    for (const FieldDecl *field : decl->fields()) {
      if (field->isUnnamedBitField() ||
          (value.isUnion() && field != value.getUnionField()))
        continue;
      const APValue &part = value.isUnion()
                                ? value.getUnionValue()
                                : value.getStructField(field->getFieldIndex());
      if (!record.set(field, emit(part, field->getType())))
        return {};
    }
    return record.finish();
  }
  default:
    return {};
  }
}

TypedAttr CIRGen::tryEmitConstant(ModuleGen &module, const Expr *e,
                                  QualType type, bool isStatic) {
  return ConstantGen(module, isStatic).emit(e, type);
}

TypedAttr CIRGen::tryEmitConstant(ModuleGen &module, const APValue &value,
                                  QualType type) {
  return ConstantGen(module, false).emit(value, type);
}
