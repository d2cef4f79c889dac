//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the values of Clang's evaluator into constants, and makes the constant
// that an object has before it is initialised.
//
//===----------------------------------------------------------------------===//

#include "ConstantParts.h"
#include "Constants.h"
#include "Function/Scopes.h"
#include "Itanium/Structors.h"
#include "Itanium/TypeInfos.h"
#include "Itanium/VTables.h"
#include "TargetRules.h"

using namespace clang;
using namespace clang::CIRGen;
using mlir::TypedAttr;

namespace {

class ValueGen {
public:
  ValueGen(ModuleGen &module, bool isStatic)
      : module(module), isStatic(isStatic) {}

  TypedAttr emit(const APValue &value, QualType type);

private:
  TypedAttr emitAddress(const APValue &value, mlir::Type type);
  TypedAttr emitMemberPointer(const APValue &value, QualType type);
  TypedAttr emitArray(const APValue &value, QualType type);
  TypedAttr emitRecord(const APValue &value, const RecordDecl *decl,
                       const RecordDecl *complete, CharUnits offset);
  cir::BlockAddrInfoAttr getLabel(const AddrLabelExpr *e);

  ModuleGen &module;
  const bool isStatic;
};

} // namespace

cir::BlockAddrInfoAttr ValueGen::getLabel(const AddrLabelExpr *e) {
  const auto *function = cast<FunctionDecl>(e->getLabel()->getDeclContext());
  // The clones share their static variables, but not their labels.
  GlobalDecl owner = getGlobalDecl(function);
  if (function->isMultiVersion() ||
      (isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
       !hasOneBody(module, cast<CXXMethodDecl>(function))))
    module.unsupported(e->getExprLoc(),
                       "a static address of a label, in a "
                       "function with several versions or variants,");
  return cir::BlockAddrInfoAttr::get(
      module.context, module.symbols.get(getBaseVariant(owner)).name,
      getLabelName(module.context, e->getLabel()));
}

/// Returns the address \p offset bytes into \p symbol, by indices as far as
/// they lead.
static TypedAttr getView(ModuleGen &module, Symbol symbol, int64_t offset,
                         mlir::Type result) {
  if (!symbol.op)
    return {};
  cir::Layout &layout = module.types.layout;
  llvm::SmallVector<mlir::Attribute> indices;
  mlir::Type type = symbol.getPointerType().getPointee();
  while (!symbol.isProvisional && offset > 0 && offset <= INT32_MAX &&
         cir::isValueType(type)) {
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

TypedAttr ValueGen::emitAddress(const APValue &value, mlir::Type type) {
  int64_t offset = value.getLValueOffset().getQuantity();
  APValue::LValueBase base = value.getLValueBase();
  if (!base)
    return mlir::isa<cir::PointerType>(type)
               ? cir::ConstPtrAttr::get(type, offset)
               : getIntegerConstant(type, llvm::APSInt::get(offset));
  if (!mlir::isa<cir::PointerType, cir::IntType>(type))
    return {};

  if (const auto *decl = base.dyn_cast<const ValueDecl *>()) {
    if (!isa<VarDecl, FunctionDecl>(decl))
      return getView(module, module.literals.getObject(decl), offset, type);
    if (const auto *variable = dyn_cast<VarDecl>(decl);
        variable && !variable->hasGlobalStorage())
      return {};
    return getView(module, module.symbols.get(cast<DeclaratorDecl>(decl)),
                   offset, type);
  }
  if (TypeInfoLValue info = base.dyn_cast<TypeInfoLValue>())
    return getView(module, module.typeInfos->get(QualType(info.getType(), 0)),
                   offset, type);
  const Expr *e = base.dyn_cast<const Expr *>();
  if (const auto *temporary = dyn_cast_or_null<MaterializeTemporaryExpr>(e);
      temporary && temporary->getStorageDuration() == SD_Static)
    return getView(module,
                   module.literals.getTemporary(temporary, /*isConstant=*/true),
                   offset, type);
  if (const auto *name = dyn_cast_or_null<PredefinedExpr>(e))
    e = name->getFunctionName();
  if (const auto *string = dyn_cast_or_null<StringLiteral>(e))
    return getView(module, module.literals.getString(string), offset, type);
  if (const auto *literal = dyn_cast_or_null<CompoundLiteralExpr>(e);
      literal && (isStatic || literal->isFileScope()))
    return getView(module, module.literals.getCompoundLiteral(literal), offset,
                   type);
  if (const auto *label = dyn_cast_or_null<AddrLabelExpr>(e);
      label && isStatic && !offset)
    return cir::BlockAddrAttr::get(type, getLabel(label),
                                   cir::BlockAddrInfoAttr());
  return {};
}

TypedAttr ValueGen::emitMemberPointer(const APValue &value,
                                      QualType qualified) {
  const ValueDecl *member = value.getMemberPointerDecl();
  if (!member)
    return getNullConstant(module, qualified);
  ASTContext &ast = module.ast;
  mlir::Type type = module.types.get(qualified);
  int64_t adjustment = ast.getMemberPointerPathAdjustment(value).getQuantity();
  const auto *method = dyn_cast<CXXMethodDecl>(member);
  if (!method)
    return cir::DataMemberOffsetAttr::get(
        type, adjustment + ast.getFieldOffset(member) / CHAR_BIT);
  if (method->isVirtual())
    return cir::MethodAttr::get(type, mlir::FlatSymbolRefAttr(),
                                module.vtables->getIndex(method), adjustment);
  return cir::MethodAttr::get(type, module.symbols.get(method).name, 0,
                              adjustment);
}

TypedAttr ValueGen::emitArray(const APValue &value, QualType type) {
  QualType element = module.ast.getAsArrayType(type)->getElementType();
  llvm::SmallVector<mlir::Attribute, 0> parts;
  for (unsigned i = 0; i < value.getArrayInitializedElts(); ++i)
    if (!parts.emplace_back(emit(value.getArrayInitializedElt(i), element)))
      return {};
  if (value.hasArrayFiller()) {
    TypedAttr filler = emit(value.getArrayFiller(), element);
    if (!filler)
      return {};
    if (!cir::isZeroAttr(filler))
      parts.resize(value.getArraySize(), filler);
  }
  // A flexible array member has the length of its value.
  return getArrayConstant(
      cir::ArrayType::get(module.types.get(element), value.getArraySize()),
      parts);
}

/// The record is \p offset bytes into an object of the class \p complete.
TypedAttr ValueGen::emitRecord(const APValue &value, const RecordDecl *decl,
                               const RecordDecl *complete, CharUnits offset) {
  if (!value.isStruct() && !value.isUnion())
    return emit(value, module.ast.getCanonicalTagType(decl));
  RecordConstant record(module, decl);
  if (const auto *derived = dyn_cast<CXXRecordDecl>(decl)) {
    record.setVPtr([&] {
      return module.vtables->getAddressPoint(cast<CXXRecordDecl>(complete),
                                             {derived, offset});
    });
    const ASTRecordLayout &layout = module.ast.getASTRecordLayout(derived);
    for (auto [index, specifier] : llvm::enumerate(derived->bases())) {
      const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
      if (specifier.isVirtual() ||
          !record.setBase(base, /*isVirtual=*/false,
                          emitRecord(value.getStructBase(index), base, complete,
                                     offset + layout.getBaseClassOffset(base))))
        return {};
    }
  }
  for (const FieldDecl *field : decl->fields()) {
    if (field->isUnnamedBitField() ||
        (value.isUnion() && !declaresSameEntity(field, value.getUnionField())))
      continue;
    const APValue &part = value.isUnion()
                              ? value.getUnionValue()
                              : value.getStructField(field->getFieldIndex());
    if (!record.set(field, emit(part, field->getType())))
      return {};
  }
  return record.finish();
}

TypedAttr ValueGen::emit(const APValue &value, QualType qualified) {
  if (const auto *atomic = qualified->getAs<AtomicType>())
    return addAtomicPadding(module, emit(value, atomic->getValueType()),
                            qualified);
  mlir::Type type = module.types.get(qualified);
  llvm::SmallVector<mlir::Attribute> parts;
  switch (value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return cir::getZeroAttr(type);
  case APValue::Int:
    return getIntegerConstant(type, value.getInt());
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
    return emitArray(value, qualified);
  case APValue::Struct:
  case APValue::Union: {
    const RecordDecl *record = qualified->getAsRecordDecl();
    return emitRecord(value, record, record, CharUnits::Zero());
  }
  case APValue::MemberPointer:
    return emitMemberPointer(value, qualified);
  default:
    return {};
  }
}

TypedAttr CIRGen::tryEmitConstant(ModuleGen &module, const APValue &value,
                                  QualType type, bool isStatic) {
  return ValueGen(module, isStatic).emit(value, type);
}

static TypedAttr getNullRecord(ModuleGen &module, const CXXRecordDecl *decl) {
  RecordConstant record(module, decl);
  auto setBase = [&](const CXXBaseSpecifier &base) {
    record.setBase(base.getType()->getAsCXXRecordDecl(), base.isVirtual(),
                   getNullConstant(module, base.getType()));
  };
  llvm::for_each(decl->bases(), setBase);
  llvm::for_each(decl->vbases(), setBase);
  for (const FieldDecl *field : decl->fields()) {
    if (!module.types.isZeroInitializable(field->getType())) {
      record.set(field, getNullConstant(module, field->getType()));
      if (decl->isUnion())
        break;
    }
  }
  return record.finish();
}

TypedAttr CIRGen::getNullConstant(ModuleGen &module, QualType qualified) {
  mlir::Type type = module.types.get(qualified);
  if (module.types.isZeroInitializable(qualified))
    return cir::getZeroAttr(type);
  if (qualified->isMemberDataPointerType())
    return cir::DataMemberAttr::get(type);
  const ArrayType *array = module.ast.getAsArrayType(qualified);
  if (!array)
    return getNullRecord(module, qualified->getAsCXXRecordDecl());
  auto converted = mlir::cast<cir::ArrayType>(type);
  return getArrayConstant(
      converted, llvm::SmallVector<mlir::Attribute, 0>(
                     converted.getSize(),
                     getNullConstant(module, array->getElementType())));
}
