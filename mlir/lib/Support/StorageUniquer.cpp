//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MLIR's uniquer of types and attributes, for a program that links MLIR
// statically.
//
// MLIR's own compares the key of each entry that a probe passes, and so reads
// memory that is in no cache. With debug information, that is a fifth of
// CIRGen's time. This one compares hashes first. It has one lock, since threads
// here only read CIR and seldom make an attribute.
//
// This file defines all that MLIR's object of the same name does, so the link
// leaves that one out. If it is ever needed too, the link fails on duplicates.
//
//===----------------------------------------------------------------------===//

#include "mlir/Support/StorageUniquer.h"
#include "llvm/ADT/DenseSet.h"
#include <mutex>

using namespace mlir;
using BaseStorage = StorageUniquer::BaseStorage;

namespace {
struct Entry {
  unsigned hash;
  BaseStorage *storage;
};

struct Query {
  unsigned hash;
  function_ref<bool(const BaseStorage *)> matches;
};

struct EntryInfo {
  using PointerInfo = DenseMapInfo<BaseStorage *>;
  static Entry getEmptyKey() { return {0, PointerInfo::getEmptyKey()}; }
  static Entry getTombstoneKey() { return {0, PointerInfo::getTombstoneKey()}; }
  template <typename T> static unsigned getHashValue(const T &key) {
    return key.hash;
  }
  static bool isEqual(Entry a, Entry b) { return a.storage == b.storage; }
  /// No entry is ever erased, so none is a tombstone.
  static bool isEqual(const Query &query, Entry entry) {
    return query.hash == entry.hash && !isEqual(entry, getEmptyKey()) &&
           query.matches(entry.storage);
  }
};

/// The instances of one class of storage.
struct Kind {
  DenseSet<Entry, EntryInfo> entries;
  /// The header gives a lambda that has no state, and so may outlive it.
  function_ref<void(BaseStorage *)> destroy;
};
} // namespace

struct mlir::detail::StorageUniquerImpl {
  std::unique_lock<std::recursive_mutex> lock() {
    return isThreaded ? std::unique_lock(mutex)
                      : std::unique_lock(mutex, std::defer_lock);
  }

  StorageUniquer::StorageAllocator allocator;
  /// MLIR registers classes only while no other thread runs.
  DenseMap<TypeID, std::unique_ptr<Kind>> kinds;
  DenseMap<TypeID, BaseStorage *> singletons;
  /// A constructor may ask for other instances.
  std::recursive_mutex mutex;
  bool isThreaded = true;
};

StorageUniquer::StorageUniquer()
    : impl(std::make_unique<detail::StorageUniquerImpl>()) {}

StorageUniquer::~StorageUniquer() {
  for (const auto &kind : llvm::make_second_range(impl->kinds))
    if (kind->destroy)
      for (Entry entry : kind->entries)
        kind->destroy(entry.storage);
}

void StorageUniquer::disableMultithreading(bool disable) {
  impl->isThreaded = !disable;
}

void StorageUniquer::registerParametricStorageTypeImpl(
    TypeID id, function_ref<void(BaseStorage *)> destructorFn) {
  impl->kinds.try_emplace(id, std::make_unique<Kind>(Kind{{}, destructorFn}));
}

bool StorageUniquer::isParametricStorageInitialized(TypeID id) {
  return impl->kinds.contains(id);
}

BaseStorage *StorageUniquer::getParametricStorageTypeImpl(
    TypeID id, unsigned hashValue,
    function_ref<bool(const BaseStorage *)> isEqual,
    function_ref<BaseStorage *(StorageAllocator &)> ctorFn) {
  auto guard = impl->lock();
  auto &entries = impl->kinds.at(id)->entries;
  if (auto found = entries.find_as(Query{hashValue, isEqual});
      found != entries.end())
    return found->storage;
  return entries.insert({hashValue, ctorFn(impl->allocator)}).first->storage;
}

void StorageUniquer::registerSingletonImpl(
    TypeID id, function_ref<BaseStorage *(StorageAllocator &)> ctorFn) {
  impl->singletons.try_emplace(id, ctorFn(impl->allocator));
}

bool StorageUniquer::isSingletonStorageInitialized(TypeID id) {
  return impl->singletons.contains(id);
}

BaseStorage *StorageUniquer::getSingletonImpl(TypeID id) {
  return impl->singletons.at(id);
}

LogicalResult StorageUniquer::mutateImpl(
    TypeID, BaseStorage *,
    function_ref<LogicalResult(StorageAllocator &)> mutationFn) {
  auto guard = impl->lock();
  return mutationFn(impl->allocator);
}
