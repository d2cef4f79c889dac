//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a function's body does and promises, as a list of facts that each have a
// source position.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_FACTS_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_FACTS_H

#include "Traits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugLoc.h"
#include "llvm/Support/AtomicOrdering.h"

namespace strut::abidiff {

struct ByteRange {
  int64_t Begin = 0, End = 0;

  bool overlaps(ByteRange Other) const {
    return Begin < Other.End && Other.Begin < End;
  }
  bool contains(ByteRange Other) const {
    return Begin <= Other.Begin && Other.End <= End;
  }
  uint64_t size() const { return uint64_t(End) - uint64_t(Begin); }
};

/// One side of a load, a store, an atomic operation or a memory intrinsic.
struct Access {
  llvm::Value *Pointer = nullptr;
  /// The bytes, from the fact's subject. A size that is known only at run time
  /// counts as one byte.
  ByteRange Bytes;
  llvm::Align Alignment;
  bool IsVolatile = false;
  /// It is made by a call: a memory intrinsic, or the atomic library.
  bool IsBulk = false;
  /// It sets every byte to zero, whatever the types that lie there.
  bool Clears = false;
  /// It is in the function's own frame, its result, or a constant.
  bool IsLocal = false;
  llvm::AtomicOrdering Ordering = llvm::AtomicOrdering::NotAtomic;
  /// The alias tags, with the bytes that each is about.
  llvm::SmallVector<std::pair<ByteRange, const llvm::MDNode *>, 1> Tags;

  bool isAtomic() const { return Ordering != llvm::AtomicOrdering::NotAtomic; }
};

struct Fact {
  /// What the other module needs to have.
  enum CounterpartKind : uint8_t {
    /// Nothing. The other may fold the operation, or do it another way.
    Optional,
    /// Like `Some`, but CIR need not have what classic CodeGen has.
    InClassic,
    /// The same on that line, however often.
    Some,
    /// The same, and as often.
    Each
  };

  /// "read", "write", "update", "call", "operation" or "loop".
  llvm::StringRef Kind;
  /// The callee, or the instruction with its type. It is empty for an access,
  /// and for an indirect call.
  std::string Name;
  llvm::hash_code Subject = 0;
  const llvm::DILocation *Location = nullptr;
  CounterpartKind Counterpart = Optional;
  Traits Has;
  std::optional<Access> Memory;
  /// A call whose only argument is the object that its caller returns.
  bool IsOnResult = false;
};

struct BodyFacts {
  std::vector<Fact> Facts;
  /// The lines that have had dead code with an effect.
  llvm::DenseSet<unsigned> DeadLines;
};

/// First drops the dead blocks of \p F and promotes its plain variables, since
/// there the two compilers differ freely.
BodyFacts collectFacts(llvm::Function &F);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_FACTS_H
