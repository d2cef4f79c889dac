//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The cleanups of a function's blocks.
//
// A cleanup is a region that stays open, so code that comes later is inside it.
// Three things do not nest like that, and are made to:
//
// - A cleanup that begins in an arm of a conditional outlives the arm. Its
// region
//   goes around the whole conditional, and a flag says whether the arm got to
//   it.
// - A cleanup can be switched off while a later one is still open. That too
// takes
//   a flag.
// - A value made in a region may be wanted after it. It goes through a slot.
//
//===----------------------------------------------------------------------===//

#include "Scopes.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CleanupKind;

Address Scopes::addFlag(llvm::StringRef name) {
  return {addFunctionSlot(builder.boolType, llvm::Align(1), name),
          llvm::Align(1)};
}

void Scopes::setFlag(Address flag, bool value) {
  builder.createStore(builder.getBool(value), flag);
}

void Scopes::eraseUnreadFlag(Address flag) {
  if (!flag ||
      !llvm::all_of(flag.pointer.getUsers(), llvm::IsaPred<cir::StoreOp>))
    return;
  for (mlir::Operation *store :
       llvm::make_early_inc_range(flag.pointer.getUsers())) {
    mlir::Operation *value = store->getOperand(0).getDefiningOp();
    store->erase();
    value->erase();
  }
  unusedSlots.push_back(flag.pointer.getDefiningOp());
}

mlir::Block *Scopes::getUnconditionalBlock() const {
  const Block &block = blocks[open.back()];
  return regions.size() > block.firstRegion ? regions.back().body : block.body;
}

/// Returns a flag that is set only if control has passed the insertion point,
/// which is inside \p conditional.
Address Scopes::addPresenceFlag(mlir::Operation *conditional) {
  Address flag = addFlag("cleanup.cond");
  builder.insertBefore(conditional, [&] { setFlag(flag, false); });
  setFlag(flag, true);
  return flag;
}

//===----------------------------------------------------------------------===//
// Beginning and switching off
//===----------------------------------------------------------------------===//

CleanupHandle Scopes::push(Action action, CleanupKind kind) {
  Region region = {nullptr, {}, std::move(action), kind, getCounts()};
  mlir::Block *outer = getUnconditionalBlock();
  if (builder.getBlock() == outer) {
    region.op = builder.make<cir::CleanupScopeOp>({}, {}, 2);
    builder.openRegion(region.op.getBodyRegion());
  } else {
    mlir::Operation *conditional = &outer->back();
    region.flag = addPresenceFlag(conditional);
    for (mlir::Block *arm = builder.getBlock(); arm != outer;
         arm = arm->getParentOp()->getBlock())
      leaky.insert(arm);
    builder.insertBefore(conditional, [&] {
      region.op = builder.make<cir::CleanupScopeOp>({}, {}, 2);
    });
    mlir::Block &body = region.op.getBodyRegion().emplaceBlock();
    conditional->moveBefore(&body, body.end());
  }
  region.body = &region.op.getBodyRegion().front();
  regions.push_back(std::move(region));
  return regions.size() - 1;
}

void Scopes::addCleanup(llvm::function_ref<void()> emit, bool onUnwinding) {
  auto op = builder.make<cir::CleanupScopeOp>({}, {}, 2);
  op.setKind(onUnwinding ? CleanupKind::All : CleanupKind::Normal);
  emitCleanup(op, emit);
  builder.openRegion(op.getBodyRegion());
  regions.push_back({builder.getBlock(), op});
}

void Scopes::beginLifetime(cir::AllocaOp slot) {
  Value address = slot;
  builder.make<cir::LifetimeStartOp>({}, address);
  push([this, address] { builder.make<cir::LifetimeEndOp>({}, address); });
}

void Scopes::extend(Action action) {
  if (!blocks[open.back()].isFullExpression)
    return void(push(std::move(action)));
  Action later = action;
  if (mlir::Block *outer = getUnconditionalBlock(); builder.getBlock() != outer)
    later = [this, action, flag = addPresenceFlag(&outer->back())] {
      builder.createIf(builder.createLoad(flag), action);
    };
  CleanupHandle meanwhile = push(std::move(action));
  blocks[open.back()].extended.emplace_back(meanwhile, std::move(later));
}

/// Returns the ways out of \p region that control has had so far, and that its
/// cleanup is for.
std::optional<CleanupKind> Scopes::getNeededKind(const Region &region,
                                                 bool reachesEnd) const {
  bool unwinds = region.kind != CleanupKind::Normal && hasExceptions &&
                 numThrows != region.start.throws;
  bool leaves = region.kind != CleanupKind::EH &&
                (reachesEnd || builder.numJumps != region.start.jumps);
  if (!unwinds)
    return leaves ? std::optional(CleanupKind::Normal) : std::nullopt;
  return leaves ? CleanupKind::All : CleanupKind::EH;
}

void Scopes::deactivate(CleanupHandle handle) {
  assert(handle < regions.size() && regions[handle].action &&
         "the cleanup is not active");
  Region &region = regions[handle];
  bool canEnd = handle + 1 == regions.size() &&
                handle >= blocks[open.back()].firstRegion &&
                builder.getBlock() == region.body;
  region.kind = getNeededKind(region, /*reachesEnd=*/false);
  if (region.kind && (!canEnd || region.kind != CleanupKind::EH)) {
    if (!region.flag) {
      region.flag = addFlag("cleanup.active");
      builder.insertBefore(region.op, [&] { setFlag(region.flag, true); });
    }
    setFlag(region.flag, false);
  }
  if (canEnd)
    closeRegion();
}

//===----------------------------------------------------------------------===//
// Ending
//===----------------------------------------------------------------------===//

void Scopes::emitCleanup(cir::CleanupScopeOp op,
                         llvm::function_ref<void()> emit) {
  unsigned throwsBefore = numThrows;
  builder.openRegion(op.getCleanupRegion());
  enter(/*ownsRegion=*/true);
  emit();
  leave();
  builder.closeRegion();
  if (op.getKind() == CleanupKind::Normal)
    return;
  stopsExceptions = true;
  mayTerminate |= numThrows != throwsBefore;
}

void Scopes::closeRegion() {
  Region region = regions.pop_back_val();
  if (!region.action)
    return builder.closeRegion();
  assert(builder.getBlock() == region.body && "a conditional is still open");
  std::optional<CleanupKind> kind =
      region.kind ? getNeededKind(region, /*reachesEnd=*/true) : std::nullopt;
  if (!kind) {
    builder.dissolveRegion();
    return eraseUnreadFlag(region.flag);
  }
  builder.closeRegion();
  leaky.insert(region.body);
  region.op.setKind(*kind);
  emitCleanup(region.op, [&] {
    if (kind != CleanupKind::EH && region.start.results != numResults)
      push(destroyResult, CleanupKind::EH);
    if (!region.flag)
      return region.action();
    builder.createIf(builder.createLoad(region.flag), [&] {
      enter(/*ownsRegion=*/true);
      region.action();
      leave();
    });
  });
}

/// Lets the users outside \p block of the values in it read them from slots.
void Scopes::spillEscapingValues(mlir::Block &block) {
  for (mlir::Operation &op : block) {
    if (!op.getNumResults())
      continue;
    Value value = op.getResult(0);
    Address slot;
    for (mlir::OpOperand &use : llvm::make_early_inc_range(value.getUses())) {
      if (block.findAncestorOpInBlock(*use.getOwner()))
        continue;
      builder.loc = op.getLoc();
      if (!slot && !mlir::isa<cir::ConstantOp>(op)) {
        llvm::Align align = layout.getAlign(value.getType());
        slot = {addFunctionSlot(value.getType(), align, "saved"), align};
        builder.insertBefore(op.getNextNode(),
                             [&] { builder.createStore(value, slot); });
      }
      builder.insertBefore(use.getOwner(), [&] {
        use.set(slot ? Value(builder.createLoad(slot))
                     : builder.clone(op)->getResult(0));
      });
    }
  }
}
