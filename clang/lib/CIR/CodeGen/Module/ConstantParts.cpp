//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts arrays and records together from the constants of their parts.
//
//===----------------------------------------------------------------------===//

#include "ConstantParts.h"

using namespace clang;
using namespace clang::CIRGen;
using mlir::TypedAttr;

TypedAttr CIRGen::getIntegerConstant(mlir::Type type,
                                     const llvm::APSInt &value) {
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

TypedAttr CIRGen::getBytesConstant(cir::ArrayType type, llvm::StringRef bytes) {
  bytes = bytes.take_front(type.getSize()).rtrim('\0');
  if (bytes.empty())
    return cir::ZeroAttr::get(type);
  return cir::ConstArrayAttr::get(
      type, mlir::StringAttr::get(type.getContext(), bytes));
}

TypedAttr CIRGen::getArrayConstant(cir::ArrayType type,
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
    return getBytesConstant(type, bytes);
  }
  if (given <= longList)
    elements = {elements.data(), given};
  return cir::ConstArrayAttr::get(
      type, mlir::ArrayAttr::get(type.getContext(), elements));
}

llvm::SmallVector<mlir::Attribute, 0> CIRGen::getElements(TypedAttr value) {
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

//===----------------------------------------------------------------------===//
// Records
//===----------------------------------------------------------------------===//

RecordConstant::RecordConstant(ModuleGen &module, const RecordDecl *decl,
                               TypedAttr base)
    : module(module), decl(decl),
      type(mlir::cast<cir::RecordType>(
          module.types.get(module.ast.getCanonicalTagType(decl)))) {
  if (auto record = mlir::dyn_cast_or_null<cir::ConstRecordAttr>(base))
    llvm::append_range(members, record.getMembers());
  else if (!type.isUnion())
    llvm::append_range(members,
                       llvm::map_range(type.getMembers(), cir::getZeroAttr));
}

TypedAttr RecordConstant::get(const FieldDecl *field) {
  if (!module.types.getField(field).hasMember)
    return {};
  unsigned index = module.types.getField(field).index;
  if (!type.isUnion())
    return mlir::cast<TypedAttr>(members[index]);
  mlir::Type variant = type.getMembers()[index];
  auto held = members.empty() ? TypedAttr() : mlir::cast<TypedAttr>(members[0]);
  return held && held.getType() == variant ? held : cir::getZeroAttr(variant);
}

bool RecordConstant::set(const FieldDecl *field, TypedAttr value) {
  const FieldInfo info = module.types.getField(field);
  if (!value || !info.hasMember)
    return !!value;
  if (!info.bits) {
    if (field->isPotentiallyOverlapping())
      value = trimConstant(module, value, type.getMembers()[info.index]);
  } else {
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
    value = bytes ? getBytesConstant(bytes, text)
                  : cir::IntAttr::get(old.getType(), unit);
  }
  if (type.isUnion())
    members.assign(1, value);
  else
    members[info.index] = value;
  return true;
}

bool RecordConstant::setBase(const CXXRecordDecl *base, bool isVirtual,
                             TypedAttr value) {
  if (std::optional<unsigned> index =
          module.types.getBaseMember(decl, base, isVirtual);
      index && value)
    members[*index] = trimConstant(module, value, type.getMembers()[*index]);
  return !!value;
}

void RecordConstant::setVPtr(llvm::function_ref<TypedAttr()> getValue) {
  if (!members.empty() && mlir::isa<cir::VPtrType>(type.getMembers().front()))
    members.front() = getValue();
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

TypedAttr CIRGen::trimConstant(ModuleGen &module, TypedAttr value,
                               mlir::Type type) {
  if (value.getType() == type)
    return value;
  auto record = mlir::dyn_cast<cir::ConstRecordAttr>(value);
  if (!record)
    return cir::ZeroAttr::get(type);
  auto whole = mlir::cast<cir::RecordType>(value.getType());
  auto trimmed = mlir::cast<cir::RecordType>(type);
  if (whole.isUnion())
    return cir::ConstRecordAttr::get(type, record.getMembers());
  // The two have the same members in the same places, apart from padding.
  cir::Layout &layout = module.types.layout;
  llvm::SmallVector<mlir::Attribute> members;
  unsigned next = 0;
  for (auto [index, member] : llvm::enumerate(trimmed.getMembers())) {
    bool isOwn = next < whole.getMembers().size() &&
                 whole.getMembers()[next] == member &&
                 layout.getMemberOffset(whole, next) ==
                     layout.getMemberOffset(trimmed, index);
    members.push_back(isOwn ? record.getMembers()[next++]
                            : cir::getZeroAttr(member));
  }
  return cir::ConstRecordAttr::get(type, module.attrs.getArrayAttr(members));
}

TypedAttr CIRGen::addAtomicPadding(ModuleGen &module, TypedAttr value,
                                   QualType type) {
  mlir::Type padded = module.types.get(type);
  if (!value || value.getType() == padded)
    return value;
  mlir::Type padding = mlir::cast<cir::RecordType>(padded).getMembers().back();
  return cir::ConstRecordAttr::get(
      padded, module.attrs.getArrayAttr({value, cir::ZeroAttr::get(padding)}));
}
