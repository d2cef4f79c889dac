//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Orders the aliases of records: each comes after the records that it holds,
// and after those that it points to, unless they lead back to it.
//
//===----------------------------------------------------------------------===//

#include "RecordAliases.h"
#include "RecordTypeStorage.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace cir;
using mlir::Type;

/// An alias counts as deep as what it stands for. So a chain of pointers from
/// record to record is cut at this length, and goes on by name.
static constexpr unsigned maxChainLength = 256;

namespace {
struct PendingAlias {
  /// The most records in a chain of aliases from this one; 0 until its visit
  /// has ended.
  unsigned chainLength = 0;
  bool isSpeltOut = false;
};

/// One record's answer to the visit.
class Visit {
public:
  explicit Visit(mlir::AsmPrinter &printer) : printer(printer) {}

  void show(RecordType record);
  void showPart(Type part);

  unsigned chainLength = 1;

private:
  mlir::AsmPrinter &printer;
};
} // namespace

/// MLIR visits and prints on one thread, so this is empty between modules.
static thread_local llvm::DenseMap<Type, PendingAlias> pending;
/// The record whose visit is the next call of a printer.
static thread_local RecordType requested;
static thread_local bool isInsideVisit;

/// Returns the unvisited records that \p root leads to, in post-order.
static llvm::SmallVector<RecordType> findUnvisited(RecordType root) {
  llvm::SmallVector<RecordType> order;
  llvm::DenseSet<Type> seen;
  llvm::SmallVector<std::pair<RecordType, bool>> stack = {{root, false}};
  while (!stack.empty()) {
    auto [record, isLeaving] = stack.pop_back_val();
    if (isLeaving)
      order.push_back(record);
    if (!seen.insert(record).second)
      continue;
    stack.emplace_back(record, true);
    size_t first = stack.size();
    for (Type part : detail::getParts(record.getBody()))
      part.walk([&](RecordType next) {
        if (!pending.contains(next))
          stack.emplace_back(next, false);
      });
    std::reverse(stack.begin() + first, stack.end());
  }
  assert(order.back() == root && "the root is left last");
  order.pop_back();
  return order;
}

void Visit::show(RecordType record) {
  printer << record;
  chainLength = std::max(chainLength, pending.lookup(record).chainLength + 1);
}

/// MLIR remembers how deep a type was when it first saw it. So a part is shown
/// whole only if all its records come before this one.
void Visit::showPart(Type part) {
  RecordType held = detail::getHeldRecord(part);
  bool isWhole = true;
  part.walk([&](Type type) {
    if (mlir::isa<IntType, VoidType>(type))
      printer << type;
    auto record = mlir::dyn_cast<RecordType>(type);
    if (!record)
      return;
    unsigned length = pending.lookup(record).chainLength;
    if (record == held ? length || !pending.contains(record)
                       : length && length < maxChainLength)
      show(record);
    else
      isWhole = false;
  });
  if (isWhole)
    printer << part;
}

void detail::noteAliasRequest(RecordType record) {
  if (requested || !pending.try_emplace(record).second)
    llvm::reportFatalInternalError(
        "MLIR no longer visits and defines each alias that it asks for");
  requested = record;
}

bool detail::answerAliasVisit(mlir::AsmPrinter &printer, RecordType record) {
  if (record != requested)
    return false;
  requested = {};
  Visit visit(printer);
  bool isOutermost = !isInsideVisit;
  llvm::SaveAndRestore restore(isInsideVisit, true);
  if (isOutermost)
    for (RecordType other : findUnvisited(record))
      visit.show(other);
  for (Type part : getParts(record.getBody()))
    visit.showPart(part);
  for (Type unit : record.getBody().bitFields)
    if (unit)
      visit.showPart(unit);
  pending[record].chainLength = visit.chainLength;
  return true;
}

bool detail::awaitsAlias(RecordType record) { return pending.contains(record); }

bool detail::claimSpelling(RecordType record) {
  assert(awaitsAlias(record) && "only a pending alias can be claimed");
  return !std::exchange(pending[record].isSpeltOut, true);
}

void detail::noteAliasDefinition(RecordType record) { pending.erase(record); }
