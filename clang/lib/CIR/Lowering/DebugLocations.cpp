//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the locations of ops into those of instructions. An op that has the
// very location of its function belongs to the prologue, which has no line.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace cir;
using namespace cir::lowering;
using namespace llvm;

static constexpr StringLiteral strayNode =
    "this debug node does not belong in a function";

DILocalScope *DebugLocations::getScope(mlir::Location loc) {
  MDNode *node = e.module.debugNodes.get(loc);
  if (!node)
    return subprogram;
  if (auto *scope = dyn_cast<DILocalScope>(node))
    return scope;
  if (auto *variable = dyn_cast<DILocalVariable>(node))
    return variable->getScope();
  if (auto *label = dyn_cast<DILabel>(node))
    return label->getScope();
  e.module.error(loc) << strayNode;
  return subprogram;
}

/// LLVM tells the inlined copies of a function apart by the node of their call.
DILocation *DebugLocations::convertCall(mlir::Location loc,
                                        DILocation *inlinedAt) {
  if (DILocation *known = calls.lookup({loc, inlinedAt}))
    return known;
  DILocation *call = convert(loc, inlinedAt);
  return calls[{loc, inlinedAt}] = MDNode::replaceWithDistinct(call->clone());
}

DILocation *DebugLocations::convert(mlir::Location loc, DILocation *inlinedAt) {
  if (auto site = dyn_cast<mlir::CallSiteLoc>(loc))
    return getFusedNode(site)
               ? convert(site.getCallee(),
                         convertCall(site.getCaller(), inlinedAt))
               : convert(site.getCaller(), inlinedAt);
  auto position = dyn_cast<mlir::FileLineColRange>(
      getFusedNode(loc) && !cast<mlir::FusedLoc>(loc).getLocations().empty()
          ? cast<mlir::FusedLoc>(loc).getLocations().front()
          : loc);
  if (!position)
    position = loc->findInstanceOf<mlir::FileLineColRange>();
  LLVMContext &context = e.module.getContext();
  DILocalScope *scope = getScope(loc);
  if (!position)
    return DILocation::get(context, 0, 0, scope, inlinedAt);
  DIFile *file = e.module.debugNodes.getFile(position.getFilename());
  if (file != scope->getFile())
    scope = DILexicalBlockFile::get(context, scope, file, 0);
  return DILocation::get(context, position.getStartLine(),
                         position.getStartColumn(), scope, inlinedAt);
}

/// Returns whether \p op has no place in the source to stop at. A jump that
/// falls out of it, or into it, counts as part of the statement before.
static bool isUnseen(mlir::Operation *op) {
  if (!isa<YieldOp>(op))
    return isa<ConstantOp, AllocaOp, ScopeOp, CaseOp, LabelOp>(op) &&
           !op->getNumOperands();
  mlir::Operation *parent = op->getParentOp();
  return isa<CaseOp>(parent) ||
         (!isa<TernaryOp>(parent) && op->getLoc() == parent->getLoc());
}

void DebugLocations::locate(mlir::Operation *op) {
  if (isUnseen(op))
    return;
  mlir::Location loc = op->getLoc();
  if (mlir::LocationAttr(loc) != lastLoc) {
    lastLoc = loc;
    lastConverted = lastLoc == functionLoc ? nullptr : convert(loc);
  }
  DILocation *result = lastConverted;
  // The inliner needs every call to be in some scope.
  if (!result && isa<CallOp>(op))
    result = DILocation::get(e.module.getContext(), 0, 0, subprogram);
  if (result && subprogram->getKeyInstructionsEnabled() &&
      isa<BreakOp, ContinueOp, GotoOp, IndirectGotoOp, ReturnOp>(op)) {
    ++group;
    result = inGroup(result, 1);
  }
  e.builder.SetCurrentDebugLocation(result);
}

void DebugLocations::complete(mlir::Operation *op, Value *result) {
  if (op->getNumRegions())
    locate(op);
  else if (isa<AllocaOp, CastOp>(op) && result &&
           result->getType()->isPointerTy())
    declare(op->getResult(0), result);
}

void DebugLocations::moveToEnd() {
  if (!subprogram)
    return;
  ArrayRef<mlir::Location> ends =
      cast<mlir::FusedLoc>(functionLoc).getLocations();
  e.builder.SetCurrentDebugLocation(ends.empty() ? nullptr
                                                 : convert(ends.back()));
}

void DebugLocations::moveNowhere() { e.builder.SetCurrentDebugLocation({}); }

void DebugLocations::declare(mlir::Value slot, Value *address) {
  MDNode *node = e.module.debugNodes.get(slot.getLoc());
  auto *variable = dyn_cast_or_null<DILocalVariable>(node);
  if (node && !variable && !isa<DILocalScope, DILabel>(node))
    e.module.error(slot.getLoc()) << strayNode;
  if (!variable)
    return;
  // Unoptimised code keeps an argument's register only while it has a use.
  SmallVector<uint64_t, 1> expression;
  if (auto *argument = dyn_cast<Argument>(address);
      argument && !argument->hasByValAttr() && !e.module.optimizes &&
      e.builder.GetInsertBlock()) {
    AllocaInst *home = e.createSlot(
        address->getType(), e.module.getDataLayout().getPointerABIAlignment(0),
        "indirect");
    new StoreInst(address, home, e.builder.GetInsertBlock());
    address = home;
    expression.push_back(dwarf::DW_OP_deref);
  }
  append_range(expression, e.module.debugNodes.getPath(slot.getLoc()));
  DbgVariableRecord *record = DbgVariableRecord::createDVRDeclare(
      address, variable, DIExpression::get(e.module.getContext(), expression),
      convert(slot.getLoc()));
  // A jump may lead past the declaration, into the variable's scope.
  BasicBlock &entry = e.function.getEntryBlock();
  if (BasicBlock *block = e.builder.GetInsertBlock())
    block->insertDbgRecordBefore(record, block->end());
  else
    entry.insertDbgRecordBefore(record, entry.back().getIterator());
}

void DebugLocations::assign(mlir::Value slot, Value *value) {
  auto *variable = dyn_cast_or_null<DILocalVariable>(
      subprogram ? e.module.debugNodes.get(slot.getLoc()) : nullptr);
  if (!variable || !e.module.debugNodes.getPath(slot.getLoc()).empty())
    return;
  BasicBlock *block = e.builder.GetInsertBlock();
  block->insertDbgRecordBefore(DbgVariableRecord::createDbgVariableRecord(
                                   value, variable,
                                   DIExpression::get(e.module.getContext(), {}),
                                   convert(slot.getLoc())),
                               block->end());
}

void DebugLocations::declare(LabelOp op) {
  if (!subprogram)
    return;
  BasicBlock *block = e.builder.GetInsertBlock();
  if (auto *label =
          dyn_cast_or_null<DILabel>(e.module.debugNodes.get(op.getLoc())))
    block->insertDbgRecordBefore(
        new DbgLabelRecord(label, DebugLoc(convert(op.getLoc()))),
        block->end());
}

void DebugLocations::begin(FuncOp op) {
  subprogram = e.function.getSubprogram();
  if (!subprogram)
    return;
  functionLoc = op.getLoc();
  for (auto [source, target] : zip(op.getArguments(), e.function.args()))
    declare(source, &target);
}

DILocation *DebugLocations::inGroup(DILocation *loc, uint8_t rank) {
  return DILocation::get(loc->getContext(), loc->getLine(), loc->getColumn(),
                         loc->getScope(), loc->getInlinedAt(), false, group,
                         rank);
}

/// Optimised code steps only to the instructions that the user can see the
/// effect of. If one is optimised away, what computed its operand stands in.
void DebugLocations::markKeyInstructions() {
  auto mark = [&](Value *value, uint8_t rank) {
    auto *instruction = dyn_cast_or_null<Instruction>(value);
    DILocation *loc = instruction ? instruction->getDebugLoc().get() : nullptr;
    if (loc && loc->getLine() && !loc->getAtomGroup())
      instruction->setDebugLoc(inGroup(loc, rank));
  };
  for (Instruction &key : instructions(e.function)) {
    auto *branch = dyn_cast<BranchInst>(&key);
    bool hasOperand = isa<StoreInst, SwitchInst, ReturnInst>(key)
                          ? key.getNumOperands()
                          : branch && branch->isConditional();
    if (!hasOperand &&
        !isa<ReturnInst, MemIntrinsic, AtomicRMWInst, AtomicCmpXchgInst>(key))
      continue;
    ++group;
    mark(&key, 1);
    mark(hasOperand ? key.getOperand(0) : nullptr, 2);
  }
  e.module.getContext().updateDILocationAtomGroupWaterline(group + 1);
}

void DebugLocations::finish() {
  if (subprogram && subprogram->getKeyInstructionsEnabled())
    markKeyInstructions();
}
