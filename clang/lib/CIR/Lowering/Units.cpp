//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Cuts the module's functions, in their order, into runs of about equal size. A
// function that is inlined into its only caller goes with it, a small one is
// copied to all its callers, and a variable goes to the first unit that names
// it.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Lowering/Units.h"
#include "SymbolGraph.h"
#include "llvm/ADT/MapVector.h"

using namespace cir;
using namespace cir::lowering;
using Role = Unit::Role;

/// Without optimisation, less than half of a job can be shared out.
static constexpr unsigned maxUnits = 16, maxUnoptimizedUnits = 4;
/// What a function costs the back end however short it is, in instructions.
static constexpr uint64_t functionSize = 15;

namespace {
class Splitter {
public:
  explicit Splitter(SymbolGraph &graph)
      : graph(graph), homes(graph.nodes.size(), homeless) {}

  /// Gives each function its unit, and returns how many units there are.
  unsigned cut(uint64_t minSize);
  std::vector<Unit> fill(unsigned count);

private:
  static constexpr unsigned homeless = ~0U;

  bool isCopied(const SymbolNode &node) const;
  bool isBorrowed(const SymbolNode &node, const SymbolNode &user) const;
  void fill(unsigned index, Unit &unit);
  size_t indexOf(const SymbolNode *node) const {
    return node - graph.nodes.data();
  }

  SymbolGraph &graph;
  std::vector<unsigned> homes;
  llvm::DenseSet<mlir::Operation *> shared;
};
} // namespace

static bool isDefinedElsewhere(const SymbolNode &node) {
  return node.linkage == GlobalLinkageKind::AvailableExternallyLinkage;
}

/// Returns whether each unit that uses \p node can have one of its own.
bool Splitter::isCopied(const SymbolNode &node) const {
  if (!node.isDefinition || isDefinedElsewhere(node))
    return !node.isBound;
  // Of a local function that is not inlined, every copy would stay.
  return (node.isLocal() ? node.willInline : node.mayInline) &&
         node.isDiscardable() && !node.isPinned && !node.isBound &&
         (node.isAddressTaken ? !node.isLocal() : node.numCalls);
}

bool Splitter::isBorrowed(const SymbolNode &node,
                          const SymbolNode &user) const {
  if (auto global = mlir::dyn_cast<GlobalOp>(node.op))
    return graph.optimizes && global.getConstant() && !node.isBound &&
           !node.isInterposable() && global.getInitialValue();
  // The address of a label cannot be had twice.
  return node.mayInline && !llvm::is_contained(node.named, &node) &&
         !(node.isBound && node.isAddressTaken) && mlir::isa<FuncOp>(user.op);
}

unsigned Splitter::cut(uint64_t minSize) {
  for (SymbolNode &node : graph.nodes)
    if (node.onlyCaller && !isCopied(*node.onlyCaller))
      graph.bonds.unionSets(node.onlyCaller, &node);

  struct Group {
    llvm::SmallVector<SymbolNode *, 1> members;
    uint64_t size = 0;
    bool isPinned = false;
  };
  llvm::MapVector<SymbolNode *, Group> groups;
  uint64_t total = 0;
  for (SymbolNode &node : graph.nodes) {
    bool floats = mlir::isa<GlobalOp>(node.op) && node.isAddressTaken &&
                  !node.isPinned && !node.isBound;
    if (floats || isCopied(node))
      continue;
    Group &group = groups[graph.bonds.getLeaderValue(&node)];
    group.members.push_back(&node);
    group.isPinned |= node.isPinned;
    if (mlir::isa<FuncOp>(node.op) && !node.onlyCaller) {
      group.size += node.size + functionSize;
      total += node.size + functionSize;
    }
  }

  // Each unit costs its own copies and debug information, so their number grows
  // slowly. A power of two shares out evenly among the usual numbers of
  // threads.
  unsigned count = 1, limit = graph.optimizes ? maxUnits : maxUnoptimizedUnits;
  for (uint64_t size = minSize; size <= total && count < limit; size *= count)
    count *= 2;
  unsigned unit = 0;
  uint64_t filled = 0;
  for (bool isPinned : {true, false})
    for (const Group &group : llvm::make_second_range(groups)) {
      if (group.isPinned != isPinned)
        continue;
      // A unit ends where it is nearest to its share of what is left.
      if (!isPinned && filled && unit + 1 < count &&
          filled + group.size / 2 > total / (count - unit)) {
        total -= std::exchange(filled, 0);
        ++unit;
      }
      filled += group.size;
      for (SymbolNode *node : group.members)
        homes[indexOf(node)] = unit;
    }
  return unit + 1;
}

void Splitter::fill(unsigned index, Unit &unit) {
  std::vector<std::optional<Role>> roles(graph.nodes.size());
  llvm::SmallVector<SymbolNode *> pending;
  auto add = [&](SymbolNode &node, const SymbolNode &user) {
    std::optional<Role> &role = roles[indexOf(&node)];
    if (role && role != Role::Named)
      return;
    unsigned &home = homes[indexOf(&node)];
    if (home == homeless && !isCopied(node))
      home = index;
    if (home == index || home == homeless) {
      role = Role::Whole;
    } else {
      role = isBorrowed(node, user) ? Role::Borrowed : Role::Named;
      if (node.isDiscardable())
        shared.insert(node.op);
    }
    if (role != Role::Named)
      pending.push_back(&node);
  };

  for (auto [node, home] : llvm::zip(graph.nodes, homes))
    if (home == index) {
      add(node, node);
      unit.size += node.onlyCaller ? 0 : node.size;
    }
  while (!pending.empty()) {
    SymbolNode &user = *pending.pop_back_val();
    for (SymbolNode *node :
         llvm::concat<SymbolNode *>(user.callees, user.named))
      add(*node, user);
  }
  for (auto [node, role] : llvm::zip(graph.nodes, roles))
    if (role)
      unit.members.push_back({node.op, *role});
}

std::vector<Unit> Splitter::fill(unsigned count) {
  std::vector<Unit> units(count);
  units.front().isFirst = true;
  for (auto [index, unit] : llvm::enumerate(units))
    fill(index, unit);
  for (Unit &unit : units)
    for (Unit::Member &member : unit.members)
      if (member.role == Role::Whole && shared.contains(member.symbol))
        member.role = Role::Shared;
  return units;
}

llvm::Expected<std::vector<Unit>> cir::splitIntoUnits(mlir::ModuleOp module,
                                                      uint64_t minSize) {
  SymbolGraph graph(module);
  if (!graph.obstacle.empty())
    return llvm::createStringError("it has " + graph.obstacle);
  Splitter splitter(graph);
  unsigned count = splitter.cut(minSize);
  if (count == 1)
    return llvm::createStringError("it is small");
  return splitter.fill(count);
}
