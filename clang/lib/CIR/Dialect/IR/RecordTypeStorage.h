//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The storage of structs and unions. A named record is identified by its name,
// and gets its body later, so that it can point to itself.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_DIALECT_IR_RECORDTYPESTORAGE_H
#define STRUT_CLANG_LIB_CIR_DIALECT_IR_RECORDTYPESTORAGE_H

#include "clang/CIR/Dialect/IR/CIRTypes.h"
#include <atomic>

namespace cir::detail {

struct RecordTypeStorage : mlir::TypeStorage {
  using KeyTy = std::pair<mlir::StringAttr, RecordBody>;

  bool operator==(const KeyTy &key) const {
    return name == key.first && (name || body == key.second);
  }

  static llvm::hash_code hashKey(const KeyTy &key) {
    return llvm::hash_combine(key.first, key.second.members);
  }

  static RecordTypeStorage *construct(mlir::TypeStorageAllocator &allocator,
                                      const KeyTy &key) {
    auto *storage =
        new (allocator.allocate<RecordTypeStorage>()) RecordTypeStorage;
    storage->name = key.first;
    if (!key.first)
      (void)storage->mutate(allocator, key.second);
    return storage;
  }

  llvm::LogicalResult mutate(mlir::TypeStorageAllocator &allocator,
                             const RecordBody &newBody) {
    if (complete)
      return llvm::success(body == newBody);
    body = newBody;
    body.members = allocator.copyInto(newBody.members);
    body.roles = allocator.copyInto(newBody.roles);
    body.bitFields = allocator.copyInto(newBody.bitFields);
    complete = true;
    return llvm::success();
  }

  mlir::StringAttr name;
  RecordBody body;
  bool complete = false;
  /// How deep records and arrays nest in an object of this type, once the
  /// parser has checked it; else 0.
  std::atomic<unsigned> checkedDepth = 0;
};

/// Returns the members of \p body, and then its padding.
inline llvm::SmallVector<mlir::Type> getParts(const RecordBody &body) {
  llvm::SmallVector<mlir::Type> parts(body.members);
  if (body.padding)
    parts.push_back(body.padding);
  return parts;
}

/// Returns the record that \p type is or is an array of, or null.
inline RecordType getHeldRecord(mlir::Type type) {
  while (auto array = mlir::dyn_cast<ArrayType>(type))
    type = array.getElementType();
  return mlir::dyn_cast<RecordType>(type);
}

} // namespace cir::detail

#endif // STRUT_CLANG_LIB_CIR_DIALECT_IR_RECORDTYPESTORAGE_H
