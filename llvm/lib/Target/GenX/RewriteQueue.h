//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The order in which GenXRegionCollapsing visits instructions.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_GENX_REWRITEQUEUE_H
#define STRUT_LLVM_LIB_TARGET_GENX_REWRITEQUEUE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"
#include <optional>
#include <queue>

namespace llvm::genx {

/// The groups of rewrites. A phase runs only while those before it have nothing
/// to do, so a read is not merged away while a write could still match it.
///
/// Each goes in the direction that takes a chain in one sweep: what a rewrite
/// leaves behind is what the next one needs. That is backwards for bitcasts,
/// which move up, and forwards for the rest.
enum Phase : unsigned { Simplify, Writes, BitCasts, Reads, NumPhases };

/// The visits that are still due. It knows only reachable instructions, as the
/// others may be their own operands.
class RewriteQueue {
public:
  /// Numbers the instructions of \p F, without queueing any.
  explicit RewriteQueue(Function &F);

  /// Returns a number that grows along a block, and from a definition to its
  /// uses. Unlike Instruction::comesBefore, it stays cheap as the IR changes.
  std::optional<unsigned> getPosition(const Instruction &I) const;

  /// Gives the new instruction \p I the position of the one that it replaces.
  void add(Instruction &I, unsigned Position);
  void remove(Instruction &I) { Known.erase(&I); }

  /// Queues \p I for each phase that could rewrite it.
  void push(Instruction &I);
  std::optional<std::pair<Instruction *, Phase>> pop();

private:
  struct State {
    unsigned Position;
    /// Orders instructions of one position, and tells apart those that have
    /// had the same address.
    unsigned Serial;
    bool IsQueued[NumPhases];
  };
  /// The phase, the position in that phase's direction, and the serial.
  using Visit = std::tuple<Phase, unsigned, unsigned, Instruction *>;

  DenseMap<const Instruction *, State> Known;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> Visits;
  unsigned NextSerial = 0;
};

} // namespace llvm::genx

#endif // STRUT_LLVM_LIB_TARGET_GENX_REWRITEQUEUE_H
