//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads the graph in one walk, and then estimates sizes from the callees up, as
// LLVM's inliner works. A wrong estimate can only cost speed.
//
//===----------------------------------------------------------------------===//

#include "SymbolGraph.h"
#include "clang/CIR/Dialect/IR/Inlining.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"

using namespace cir;
using namespace cir::lowering;
using llvm::StringRef;

template <> struct llvm::GraphTraits<SymbolNode *> {
  using NodeRef = SymbolNode *;
  using ChildIteratorType = SymbolNode **;
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static SymbolNode **child_begin(NodeRef n) { return n->callees.begin(); }
  static SymbolNode **child_end(NodeRef n) { return n->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// In instructions. LLVM's own limits are 45, 65 and 3,000, but it counts what
/// is left of a callee once that is simplified for its arguments.
static constexpr uint64_t sureLimit = 30, inlineLimit = 100, hintedLimit = 160,
                          onlyCallLimit = 4000, callSize = 5;

static bool forbidsInlining(mlir::Operation *op) {
  auto function = mlir::dyn_cast<FuncOp>(op);
  return !function || function.getInlineKind() == InlineKind::NoInline;
}

/// Returns whether inline assembly may leave the assembler in another state, as
/// `.set` and `.macro` do, on which that of other functions may rely.
static bool hasDirective(StringRef text) {
  static constexpr llvm::StringLiteral harmless[] = {
      "align", "balign", "p2align", "byte", "short",
      "word",  "long",   "quad",    "inst"};
  llvm::SmallVector<StringRef> statements;
  llvm::SplitString(text, statements, "\n;:");
  return llvm::any_of(statements, [](StringRef statement) {
    statement = statement.ltrim();
    if (statement.consume_front("."))
      return !llvm::is_contained(harmless, statement.take_while(llvm::isAlnum));
    return statement.contains('=');
  });
}

/// Returns whether \p op is likely to leave no instruction.
static bool isFree(mlir::Operation *op) {
  return isSlotAccess(op) ||
         mlir::isa<AllocaOp, CastOp, GetMemberOp, YieldOp, ScopeOp, ReturnOp,
                   LabelOp, GotoOp, BreakOp, PadOp, FuncOp>(op);
}

SymbolNode *SymbolGraph::addName(SymbolNode &user,
                                 mlir::FlatSymbolRefAttr name) {
  SymbolNode *target = name ? byName.lookup(name.getAttr()) : nullptr;
  if (target) {
    target->isAddressTaken = true;
    user.named.push_back(target);
  }
  return target;
}

void SymbolGraph::bind(SymbolNode &a, SymbolNode *b) {
  if (!b)
    return;
  a.isBound = b->isBound = true;
  bonds.unionSets(&a, b);
}

void SymbolGraph::readConstant(SymbolNode &user, mlir::Attribute attr) {
  if (!attr || mlir::isa<IntAttr, mlir::StringAttr>(attr))
    return;
  if (auto label = mlir::dyn_cast<BlockAddrInfoAttr>(attr))
    return bind(user, addName(user, label.getFunc()));
  if (auto name = mlir::dyn_cast<mlir::FlatSymbolRefAttr>(attr)) {
    addName(user, name);
    return;
  }
  attr.walkImmediateSubElements(
      [&](mlir::Attribute part) { readConstant(user, part); },
      [](mlir::Type) {});
}

void SymbolGraph::readCall(SymbolNode &user, mlir::Operation *op,
                           mlir::FlatSymbolRefAttr name) {
  user.size += callSize + op->getNumOperands();
  SymbolNode *callee = name ? byName.lookup(name.getAttr()) : nullptr;
  if (!callee)
    return;
  user.callees.push_back(callee);
  ++callee->numCalls;
  callee->mustInline |= getLLVMAttrs(op).contains("alwaysinline");
}

void SymbolGraph::readOp(SymbolNode &user, mlir::Operation *op) {
  if (isFree(op))
    return;
  if (auto constant = mlir::dyn_cast<ConstantOp>(op))
    return readConstant(user, constant.getValue());
  if (auto call = mlir::dyn_cast<CallOp>(op))
    return readCall(user, op, call.getCalleeAttr());
  if (auto call = mlir::dyn_cast<TryCallOp>(op))
    return readCall(user, op, call.getCalleeAttr());
  if (auto address = mlir::dyn_cast<GetGlobalOp>(op))
    return readConstant(user, address.getNameAttr());

  ++user.size;
  if (auto pad = mlir::dyn_cast<InflightExceptionOp>(op))
    readConstant(user, pad.getClauses());
  else if (auto id = mlir::dyn_cast<EHTypeIdOp>(op))
    addName(user, id.getTypeInfoAttr());
  else if (auto label = mlir::dyn_cast<BlockAddressOp>(op))
    readConstant(user, label.getBlockAddrInfo());
  else if (mlir::isa<IsConstantOp>(op))
    user.mustInline |= optimizes;
  else if (auto assembly = mlir::dyn_cast<InlineAsmOp>(op);
           assembly && hasDirective(assembly.getAsmString()))
    obstacle = "a directive in inline assembly";
}

template <typename OpT> void SymbolGraph::read(SymbolNode &node, OpT op) {
  node.linkage = op.getLinkage();
  node.isDefinition = !op.isDeclaration();
  node.isKept = op.getUsed() || op.getRetain();
  node.isPinned |= node.isKept;
  bind(node, addName(node, op.getAliaseeAttr()));
  if (op.getComdat()) {
    mlir::StringAttr name =
        op.getComdatName() ? op.getComdatNameAttr() : op.getSymNameAttr();
    bind(node, std::exchange(comdats[name], &node));
  }

  if constexpr (std::is_same_v<OpT, FuncOp>) {
    if (op.getResolver())
      obstacle = "an indirect function";
    node.mustInline |= op.getInlineKind() == InlineKind::AlwaysInline;
    addName(node, op.getPersonalityAttr());
    op->walk([&](mlir::Operation *inner) { readOp(node, inner); });
  } else {
    // Another unit would take the two names for two objects.
    if (op.getAliasee())
      obstacle = "an alias of a variable";
    // AddressSanitizer knows a file's dynamic globals by their LLVM module.
    node.isPinned |= !node.isDiscardable() || op.getSection() ||
                     getLLVMAttrs(op).contains("sanitize_address_dyninit");
    readConstant(node, op.getInitialValueAttr());
  }
}

void SymbolGraph::foreseeInlining(SymbolNode &node) {
  auto function = mlir::dyn_cast<FuncOp>(node.op);
  if (!function || function.getBody().empty())
    return;
  // Only what is surely inlined counts, so as to miss no small function.
  for (SymbolNode *callee : node.callees) {
    bool isOnlyCall = optimizes && callee != &node && callee->numCalls == 1 &&
                      callee->isLocal() && !callee->isAddressTaken &&
                      callee->size <= onlyCallLimit &&
                      !forbidsInlining(callee->op);
    if (isOnlyCall && !callee->willInline)
      callee->onlyCaller = &node;
    // The cap keeps a chain of forced calls from doubling without end.
    if (isOnlyCall || callee->willInline)
      node.size = node.size + std::min(callee->size, onlyCallLimit) - callSize;
  }
  bool isHinted = function.getInlineKind() == InlineKind::InlineHint;
  bool isSmall = node.size <= (isHinted ? hintedLimit : inlineLimit);
  node.mayInline =
      !node.isInterposable() &&
      (node.mustInline || (optimizes && isSmall && !forbidsInlining(node.op)));
  node.willInline = node.mayInline &&
                    (node.mustInline ||
                     node.size <= (optimizesSize ? callSize * 2 : sureLimit));
}

void SymbolGraph::foreseeInlining() {
  llvm::SmallPtrSet<SymbolNode *, 32> seen;
  for (SymbolNode &root : nodes)
    for (SymbolNode *node : llvm::post_order_ext(&root, seen))
      foreseeInlining(*node);
}

SymbolGraph::SymbolGraph(mlir::ModuleOp module) {
  auto level = module->getAttrOfType<OptInfoAttr>(CIRDialect::optInfoAttrName);
  optimizes = level && level.getLevel() > 0;
  optimizesSize = level && level.getSize() > 0;
  if (module->hasAttr(CIRDialect::moduleAsmAttrName))
    obstacle = "assembly outside a function";

  for (mlir::Operation &op : *module.getBody()) {
    if (!mlir::isa<FuncOp, GlobalOp>(op)) {
      obstacle = "an op of another dialect";
      return;
    }
    nodes.emplace_back().op = &op;
  }
  for (SymbolNode &node : nodes) {
    byName[mlir::SymbolTable::getSymbolName(node.op)] = &node;
    bonds.insert(&node);
  }
  for (SymbolNode &node : nodes) {
    if (auto function = mlir::dyn_cast<FuncOp>(node.op))
      read(node, function);
    else
      read(node, mlir::cast<GlobalOp>(node.op));
  }

  for (StringRef name : {CIRDialect::ctorsAttrName, CIRDialect::dtorsAttrName})
    if (mlir::Attribute list = module->getAttr(name))
      list.walk([&](mlir::StringAttr symbol) {
        if (SymbolNode *node = byName.lookup(symbol))
          node->isPinned = node->isAddressTaken = true;
      });
  foreseeInlining();
}
