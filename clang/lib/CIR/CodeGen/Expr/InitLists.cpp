//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fills a record or an array from a braced list.
//
// The parts are written in order, and what lies between them is zeroed on the
// way: after a `goto` or in a loop's test, an initialiser may read the value
// that the object had the time before. Only a large object that is mostly zeros
// is cleared first. Both can be observed, and both are as in stock Clang.
//
//===----------------------------------------------------------------------===//

#include "CXX/Arrays.h"
#include "CXX/Classes.h"
#include "CXX/Objects.h"
#include "Expressions.h"
#include "Module/Constants.h"
#include "Module/TargetRules.h"

using namespace clang;
using namespace clang::CIRGen;

namespace {
class ListWriter {
public:
  /// The list of an update leaves alone what it does not name.
  ListWriter(FunctionGen &f, const Place &object, bool isUpdate)
      : f(f), object(object), isUpdate(isUpdate) {}

  void emit(const InitListExpr *list) {
    constexpr uint64_t smallSize = 16;
    // A function cannot tell whether its result's tail padding is in use.
    Place data = object;
    data.extent = Place::Overlapping;
    uint64_t size = getOwnSize(data);
    if (size > smallSize && !object.isVolatile() &&
        4 * countGivenBytes(list) <= size)
      zeroUpTo(size);
    emitParts(list, object.getPart(object.address, object.type), 0);
    zeroUpTo(size);
  }

private:
  void emitParts(const InitListExpr *list, const Place &whole, uint64_t offset);
  void emitElements(const InitListExpr *list, const Place &array,
                    uint64_t offset);
  void emitObjects(const InitListExpr *list, const Place &array,
                   uint64_t offset);
  void emitFields(const InitListExpr *list, const Place &record,
                  uint64_t offset);
  Place emitField(const FieldDecl *field, const Expr *init, const Place &record,
                  uint64_t offset);
  uint64_t getOwnSize(const Place &part) const;
  void emitPart(const Expr *init, const Place &part, uint64_t offset);
  uint64_t countGivenBytes(const Expr *init) const;
  bool needsCode(const Expr *init) const;
  void zero(uint64_t begin, uint64_t end);
  void zeroUpTo(uint64_t end);

  FunctionGen &f;
  const Place &object;
  const bool isUpdate;
  /// How many of the object's bytes have been written.
  uint64_t written = 0;
  /// The end of the fields that were left to be zeroed with a gap.
  uint64_t skipped = 0;
};
} // namespace

void ListWriter::zero(uint64_t begin, uint64_t end) {
  if (end <= begin)
    return;
  checkNullIsZero(f.module, object.type, f.module.current);
  Builder &builder = f.builder;
  constexpr uint64_t widestStore = 8;
  uint64_t size = end - begin;
  mlir::Type type = object.address.getElementType();
  Address gap = object.address;
  if (size != f.module.getSize(object.type)) {
    gap = builder.createByteOffset(gap, begin);
    type = size <= widestStore && llvm::isPowerOf2_64(size)
               ? mlir::Type(f.module.types.getInt(CHAR_BIT * size, false))
               : cir::ArrayType::get(builder.byteType, size);
  }
  builder.createStore(builder.getZero(type), gap)
      .setIsVolatile(object.isVolatile());
}

void ListWriter::zeroUpTo(uint64_t end) {
  if (!isUpdate)
    zero(written, end);
  written = std::max(written, end);
}

bool CIRGen::isZeroInit(FunctionGen &f, const Expr *e) {
  QualType type = e->getType();
  if (e->isGLValue() || !f.module.types.isZeroInitializable(type))
    return false;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(e))
    return construction->requiresZeroInitialization() &&
           !construction->getNumArgs() &&
           construction->getConstructor()->isTrivial();
  if (const auto *list = dyn_cast<InitListExpr>(e);
      list && f.module.lang.CPlusPlus)
    return llvm::all_of(
               list->inits(),
               [&](const Expr *part) { return isZeroInit(f, part); }) &&
           (!list->hasArrayFiller() || isZeroInit(f, list->getArrayFiller()));
  const auto *literal = dyn_cast<IntegerLiteral>(e->IgnoreImpCasts());
  return isa<ImplicitValueInitExpr>(e) ||
         (literal && literal->getValue().isZero());
}

/// Returns whether the elements that \p list leaves out need code.
static bool hasFiller(FunctionGen &f, const InitListExpr *list) {
  return f.module.lang.CPlusPlus && list->hasArrayFiller() &&
         !keepsRest(list) && !isZeroInit(f, list->getArrayFiller());
}

uint64_t ListWriter::getOwnSize(const Place &part) const {
  const CXXRecordDecl *record = part.type->getAsCXXRecordDecl();
  if (!record || part.extent == Place::Whole)
    return f.module.getSize(part.type);
  TypeGen &types = f.module.types;
  return record->isEmpty()
             ? 0
             : types.layout.getSize(types.getOverlappingType(record));
}

/// Returns how many bytes \p init may make other than zero.
uint64_t ListWriter::countGivenBytes(const Expr *init) const {
  const auto *list = dyn_cast<InitListExpr>(init);
  if (init->isGLValue() && f.module.lang.CPlusPlus)
    return f.module.getSize(f.ast.VoidPtrTy);
  if (!list || !isListOfParts(list) || hasFiller(f, list))
    return isZeroInit(f, init) || init->getType()->isIncompleteType()
               ? 0
               : f.module.getSize(init->getType());
  uint64_t bytes = 0;
  for (const Expr *part : list->inits())
    bytes += countGivenBytes(part);
  return bytes;
}

/// A zero needs no store of its own, since it can be part of a gap.
bool ListWriter::needsCode(const Expr *init) const {
  return !isa<NoInitExpr>(init) && (isUpdate || !isZeroInit(f, init) ||
                                    init->getType().isDestructedType());
}

void ListWriter::emitPart(const Expr *init, const Place &part,
                          uint64_t offset) {
  if (part.type->isIncompleteArrayType())
    return;
  if (const auto *list = dyn_cast<InitListExpr>(init);
      list && isListOfParts(list) && !part.type->isReferenceType())
    return emitParts(list, part.getPart(part.address, part.type), offset);
  // An empty member may lie in front of the fields that it can read.
  zeroUpTo(std::max(offset, skipped));
  emitInit(f, init, part);
  written = std::max(written, offset + getOwnSize(part));
}

Place ListWriter::emitField(const FieldDecl *field, const Expr *init,
                            const Place &record, uint64_t offset) {
  const FieldInfo info = f.module.types.getField(field);
  offset += info.offset;
  if (!info.bits) {
    Place part = getField(f, record, field);
    emitPart(init, part, offset);
    return part;
  }
  // The store keeps the rest of its unit.
  zeroUpTo(offset);
  zeroUpTo(offset + info.bits.getStorageWidth() / CHAR_BIT);
  Place bits = getField(f, record, field);
  emitInit(f, init, bits);
  return bits;
}

/// Emits the bases and fields. If one throws, those before it are destroyed.
void ListWriter::emitFields(const InitListExpr *list, const Place &record,
                            uint64_t offset) {
  const RecordDecl *decl = list->getType()->getAsRecordDecl();
  llvm::SaveAndRestore restore(f.initializedObject, record.address.pointer);
  PartialObject built(f);
  // A destructor may read a part, so all its zeros must be there by then.
  auto add = [&](const Place &part, uint64_t start) {
    if (part.type.isDestructedType())
      zeroUpTo(start + getOwnSize(part));
    built.add(part);
  };
  if (const auto *derived = dyn_cast<CXXRecordDecl>(decl)) {
    const ASTRecordLayout &layout = f.ast.getASTRecordLayout(derived);
    for (auto [specifier, init] : llvm::zip(derived->bases(), list->inits())) {
      if (!needsCode(init))
        continue;
      const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
      Place part = getDirectBase(f, record, base, /*isVirtual=*/false);
      uint64_t start = offset + layout.getBaseClassOffset(base).getQuantity();
      emitPart(init, part, start);
      add(part, start);
    }
  }
  forEachField(list, decl, [&](const FieldDecl *field, const Expr *init) {
    uint64_t start = offset + f.module.types.getField(field).offset;
    if (needsCode(init))
      add(emitField(field, init, record, offset), start);
    else if (f.module.lang.CPlusPlus && !field->isBitField() &&
             !field->isPotentiallyOverlapping())
      skipped = std::max(skipped, start + f.module.getSize(field->getType()));
    return true;
  });
}

/// Emits an array that needs a loop, or whose elements may have to be
/// destroyed.
void ListWriter::emitObjects(const InitListExpr *list, const Place &array,
                             uint64_t offset) {
  const ConstantArrayType *type = f.ast.getAsConstantArrayType(array.type);
  zeroUpTo(offset);
  emitElementList(
      f, list,
      {f.builder.retype(array.address, f.getType(type->getElementType())),
       type->getElementType(), f.getSize(type->getZExtSize())});
  written = std::max(written, offset + f.module.getSize(array.type));
}

void ListWriter::emitElements(const InitListExpr *list, const Place &array,
                              uint64_t offset) {
  QualType type = f.ast.getAsArrayType(array.type)->getElementType();
  auto pointer = mlir::cast<cir::PointerType>(array.address.pointer.getType());
  uint64_t count = mlir::cast<cir::ArrayType>(pointer.getPointee()).getSize();
  uint64_t stride = f.module.getSize(type), index = 0;
  forEachElement(list, [&](const Expr *init) {
    if (index < count && needsCode(init)) {
      Value element = f.builder.make<cir::GetElementOp>(
          cir::PointerType::get(f.getType(type), pointer.getAddrSpace()),
          {array.address.pointer, f.getSize(index)});
      llvm::Align align =
          llvm::commonAlignment(array.address.align, index * stride);
      emitPart(init, array.getPart({element, align}, type),
               offset + index * stride);
    }
    return ++index < count;
  });
  if (isUpdate && !keepsRest(list))
    zero(offset + index * stride, offset + count * stride);
}

void ListWriter::emitParts(const InitListExpr *list, const Place &whole,
                           uint64_t offset) {
  At at(f, list);
  // Each element would repeat the effect.
  if (list->hadArrayRangeDesignator())
    f.module.unsupported(list->getBeginLoc(),
                         "a range designator whose value has side effects");
  if (list->getType()->isArrayType())
    return hasFiller(f, list) || whole.type.isDestructedType()
               ? emitObjects(list, whole, offset)
               : emitElements(list, whole, offset);
  // As in stock Clang, an update leaves nothing of a union's other members.
  const RecordDecl *record = list->getType()->getAsRecordDecl();
  if (isUpdate && record->isUnion()) {
    const FieldDecl *member =
        list->getNumInits() ? list->getInitializedFieldInUnion() : nullptr;
    zero(offset + (member ? f.module.getSize(member->getType()) : 0),
         offset + f.module.getSize(whole.type));
  }
  if (record->isUnion() && !list->getNumInits() &&
      !f.module.types.isZeroInitializable(whole.type)) {
    zeroUpTo(offset);
    emitZeroFill(f, whole);
    written = std::max(written, offset + getOwnSize(whole));
  }
  emitFields(list, whole, offset);
}

bool CIRGen::isListOfParts(const InitListExpr *list) {
  QualType type = list->getType();
  return (type->isRecordType() || type->isConstantArrayType()) &&
         !list->isTransparent() && !list->isStringLiteralInit();
}

const InitListExpr *CIRGen::getAsList(FunctionGen &f,
                                      const CXXParenListInitExpr *e) {
  auto *source = const_cast<CXXParenListInitExpr *>(e);
  auto *list = new (f.ast) InitListExpr(f.ast, e->getBeginLoc(),
                                        source->getInitExprs(), e->getEndLoc());
  list->setType(e->getType());
  if (Expr *filler = source->getArrayFiller())
    list->setArrayFiller(filler);
  else
    list->setInitializedFieldInUnion(source->getInitializedFieldInUnion());
  return list;
}

void CIRGen::emitListOfParts(FunctionGen &f, const InitListExpr *list,
                             const Place &dest, bool isUpdate) {
  ListWriter(f, dest, isUpdate).emit(list);
}
