//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table of every FoldingSet in a program that links LLVM statically.
//
// LLVM's own table chains its nodes and keeps no hashes. So a lookup profiles
// each node of a chain, and growth profiles them all, which is a tenth of the
// time to parse templates. This one probes an array of hashes.
//
// The link sends the calls of each WRAPS symbol here. FoldingSet.h leaves all
// work on the table to those functions, and assumes only that iteration goes
// from Buckets to Buckets + NumBuckets. hash-tables.test fails if any of LLVM's
// own is left in clang.
//
// Two things differ, on which no package is known to rely. To remove a node
// may move others, so an iteration must not go on after it. And a node whose
// profile changes while it is in a set is not found again after growth.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/FoldingSet.h"
#include "llvm/Support/MemAlloc.h"

using namespace llvm;

#define WRAPS(Symbol) __asm__("__wrap__ZN4llvm" Symbol)

namespace llvm::detail {
/// Buckets holds the nodes, a word that is not null, and then the nodes'
/// hashes. A free bucket has a null node and a hash of zero. Each node points
/// to its bucket.
class FoldingSetTable : FoldingSetBase {
  using Info = FoldingSetInfo;

  void construct(unsigned Log2InitSize) WRAPS("14FoldingSetBaseC2Ej");
  void take(FoldingSetTable &Other) WRAPS("14FoldingSetBaseC2EOS0_");
  FoldingSetTable &assign(FoldingSetTable &Other)
      WRAPS("14FoldingSetBaseaSEOS0_");
  void destroy() WRAPS("14FoldingSetBaseD2Ev");
  void removeAll() WRAPS("14FoldingSetBase5clearEv");
  void makeRoom(unsigned Count, const Info &)
      WRAPS("14FoldingSetBase7reserveEjRKNS0_14FoldingSetInfoE");
  Node *find(const FoldingSetNodeID &ID, void *&InsertPos, const Info &Traits)
      WRAPS("14FoldingSetBase19FindNodeOrInsertPosERKNS_16FoldingSetNodeIDERPv"
            "RKNS0_14FoldingSetInfoE");
  void insert(Node *N, void *InsertPos, const Info &Traits) WRAPS(
      "14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_14FoldingSetInfoE");
  Node *findOrInsert(Node *N, const Info &Traits) WRAPS(
      "14FoldingSetBase15GetOrInsertNodeEPNS0_4NodeERKNS0_14FoldingSetInfoE");
  bool remove(Node *N) WRAPS("14FoldingSetBase10RemoveNodeEPNS0_4NodeE");

  unsigned *hashes() const {
    return reinterpret_cast<unsigned *>(Buckets + NumBuckets + 1);
  }
  unsigned wrap(unsigned Index) const { return Index & (NumBuckets - 1); }
  void allocate(unsigned Count);
  void put(unsigned Index, void *N, unsigned Hash);
  void place(void *N, unsigned Hash);
};

class FoldingSetTableIterator : FoldingSetIteratorImpl {
  void seek(void **Bucket) WRAPS("22FoldingSetIteratorImplC2EPPv");
  void step() WRAPS("22FoldingSetIteratorImpl7advanceEv");
};
} // namespace llvm::detail

using llvm::detail::FoldingSetTable;
using llvm::detail::FoldingSetTableIterator;

/// Every template has a set, and most stay small. That of a SelectionDAG is
/// cleared for each block, and must not keep the size of the largest.
static constexpr unsigned InitialBuckets = 16, MaxClearedBuckets = 1024;
/// This bit keeps a hash, and so an insert position, from being zero.
static constexpr unsigned Used = 1U << 31;
/// Its address ends every table, so that all end iterators are equal.
static FoldingSetNode End;

void FoldingSetTable::allocate(unsigned Count) {
  NumBuckets = Count;
  Buckets = static_cast<void **>(
      safe_calloc(size_t(Count) + 1, sizeof(void *) + sizeof(unsigned)));
  Buckets[Count] = &End;
}

void FoldingSetTable::put(unsigned Index, void *N, unsigned Hash) {
  Buckets[Index] = N;
  hashes()[Index] = Hash;
  static_cast<Node *>(N)->SetNextInBucket(&Buckets[Index]);
}

void FoldingSetTable::place(void *N, unsigned Hash) {
  // Of equal nodes a lookup finds the latest, as in LLVM's table.
  unsigned Index = wrap(Hash);
  for (; hashes()[Index]; Index = wrap(Index + 1))
    if (hashes()[Index] == Hash)
      put(Index, std::exchange(N, Buckets[Index]), Hash);
  put(Index, N, Hash);
}

void FoldingSetTable::construct(unsigned) {
  NumNodes = 0;
  allocate(InitialBuckets);
}

void FoldingSetTable::take(FoldingSetTable &Other) {
  Buckets = std::exchange(Other.Buckets, nullptr);
  NumBuckets = std::exchange(Other.NumBuckets, 0);
  NumNodes = std::exchange(Other.NumNodes, 0);
}

FoldingSetTable &FoldingSetTable::assign(FoldingSetTable &Other) {
  destroy();
  take(Other);
  return *this;
}

void FoldingSetTable::destroy() { std::free(static_cast<void *>(Buckets)); }

void FoldingSetTable::removeAll() {
  destroy();
  NumNodes = 0;
  allocate(std::clamp(NumBuckets, InitialBuckets, MaxClearedBuckets));
}

void FoldingSetTable::makeRoom(unsigned Count, const Info &) {
  uint64_t Needed = divideCeil(uint64_t(Count) * 4, 3);
  if (Needed <= NumBuckets)
    return;
  void **Nodes = Buckets;
  ArrayRef<unsigned> Hashes(hashes(), NumBuckets);
  allocate(PowerOf2Ceil(Needed));
  // Going back from a free bucket meets the earliest of equal nodes first.
  size_t Free = llvm::find(Hashes, 0U) - Hashes.begin();
  for (size_t Step = 1; Step != Hashes.size(); ++Step)
    if (size_t Index = (Free - Step) & (Hashes.size() - 1); Hashes[Index])
      place(Nodes[Index], Hashes[Index]);
  std::free(static_cast<void *>(Nodes));
}

FoldingSetNode *FoldingSetTable::find(const FoldingSetNodeID &ID,
                                      void *&InsertPos, const Info &Traits) {
  unsigned IDHash = ID.ComputeHash(), Hash = IDHash | Used;
  __builtin_prefetch(static_cast<void *>(&Buckets[wrap(Hash)]));
  for (unsigned Index = wrap(Hash); hashes()[Index]; Index = wrap(Index + 1)) {
    if (hashes()[Index] != Hash)
      continue;
    auto *N = static_cast<Node *>(Buckets[Index]);
    FoldingSetNodeID Profile;
    if (Traits.NodeEquals(this, N, ID, IDHash, Profile)) {
      InsertPos = nullptr;
      return N;
    }
  }
  // Unlike a bucket, the hash stays right if the table changes meanwhile.
  InsertPos = llvm::bit_cast<void *>(uintptr_t(Hash));
  return nullptr;
}

void FoldingSetTable::insert(Node *N, void *InsertPos, const Info &Traits) {
  makeRoom(++NumNodes, Traits);
  place(N, reinterpret_cast<uintptr_t>(InsertPos));
}

FoldingSetNode *FoldingSetTable::findOrInsert(Node *N, const Info &Traits) {
  FoldingSetNodeID ID;
  Traits.GetNodeProfile(this, N, ID);
  void *InsertPos;
  if (Node *Equal = find(ID, InsertPos, Traits))
    return Equal;
  insert(N, InsertPos, Traits);
  return N;
}

bool FoldingSetTable::remove(Node *N) {
  if (!N->getNextInBucket())
    return false;
  unsigned Gap = static_cast<void **>(N->getNextInBucket()) - Buckets;
  N->SetNextInBucket(nullptr);
  --NumNodes;
  // A later node moves into the gap if its probe passes there.
  for (unsigned Index = wrap(Gap + 1); Buckets[Index]; Index = wrap(Index + 1))
    if (unsigned Hash = hashes()[Index];
        wrap(Index - Hash) >= wrap(Index - Gap))
      put(std::exchange(Gap, Index), Buckets[Index], Hash);
  Buckets[Gap] = nullptr;
  hashes()[Gap] = 0;
  return true;
}

void FoldingSetTableIterator::seek(void **Bucket) {
  while (!*Bucket)
    ++Bucket;
  NodePtr = static_cast<FoldingSetNode *>(*Bucket);
}

void FoldingSetTableIterator::step() {
  seek(static_cast<void **>(NodePtr->getNextInBucket()) + 1);
}
