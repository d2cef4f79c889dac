//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// AAPCS reads and writes a volatile bit-field as a whole aligned object of its
// declared type, which is how a device's registers have to be accessed. C's
// memory model forbids that where the object takes in another memory location.
//
//===----------------------------------------------------------------------===//

#include "BitFields.h"
#include "Module/ModuleGen.h"

using namespace clang;
using namespace clang::CIRGen;

bool CIRGen::followsAAPCS(const ModuleGen &module) {
  return module.target.getABI().starts_with("aapcs");
}

std::optional<FieldInfo> CIRGen::getVolatileContainer(ModuleGen &module,
                                                      const FieldDecl *field) {
  if (!module.opts.AAPCSBitfieldWidth || !followsAAPCS(module))
    return std::nullopt;
  ASTContext &ast = module.ast;
  const RecordDecl *record = field->getParent();
  const ASTRecordLayout &layout = ast.getASTRecordLayout(record);
  // These are all in bits.
  uint64_t size = ast.getTypeSize(field->getType());
  uint64_t width = field->getBitWidthValue();
  uint64_t position = ast.getFieldOffset(field) % size;
  uint64_t begin = ast.getFieldOffset(field) - position, end = begin + size;
  // A unit of that size will do if the field starts it, even if it is
  // unaligned.
  FieldInfo info = module.types.getField(field);
  if (info.bits.getStorageWidth() == size &&
      CHAR_BIT * info.offset == begin + position)
    return std::nullopt;
  auto isInTheWay = [&](const FieldDecl *other) {
    if (other->isBitField() && !other->isZeroLengthBitField())
      return false;
    uint64_t start = ast.getFieldOffset(other);
    // Of any member but a number, stock Clang minds only where it starts.
    QualType type = other->getType();
    bool isNumber = type->isRealType() || type->isVectorType();
    return start < end &&
           start + (isNumber ? ast.getTypeSize(type) : 0) > begin;
  };
  if (uint64_t(ast.toBits(layout.getAlignment())) < size ||
      position + width > size || end > uint64_t(ast.toBits(layout.getSize())) ||
      llvm::any_of(record->fields(), isInTheWay))
    return std::nullopt;

  info.offset = begin / CHAR_BIT;
  info.bits = cir::BitfieldInfoAttr::get(
      module.context, info.name, module.types.getInt(size, false), width,
      module.target.isBigEndian() ? size - position - width : position,
      info.bits.getIsSigned());
  return info;
}
