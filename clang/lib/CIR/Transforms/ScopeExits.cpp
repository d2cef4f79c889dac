//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One walk keeps a chain of the duties that leaving the current place incurs:
// cleanups to run and lifetimes to end. Each exit performs those of the regions
// that it leaves, from the inside out. It gets its own copy of a cleanup,
// unless that is large or deep inside others, and so is shared.
//
//===----------------------------------------------------------------------===//

#include "ScopeExits.h"
#include "ArrayLoops.h"
#include "Coroutines.h"
#include "SharedCleanup.h"
#include "Unwinding.h"
#include "mlir/IR/IRMapping.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include <deque>

using namespace cir;
using llvm::LogicalResult;
using mlir::Operation;
using mlir::Region;

namespace {
/// A region, as a range in the order in which the walk enters regions.
struct Extent {
  unsigned first;
  unsigned last = UINT_MAX;

  bool contains(const Extent *other) const {
    return other && first <= other->first && other->first <= last;
  }
};

struct Duty {
  /// A `cir.alloca` or a `cir.cleanup.scope`.
  Operation *op;
  const Extent *region;
  const Duty *outer;
  const Duty *outerCleanup;
  /// The innermost duty that is a shared cleanup, which may be this one.
  const Duty *innermostShared;
  SharedCleanup *shared;
  /// How many of this and the outer duties are cleanups.
  unsigned numCleanups;
};

/// What holds at one point of the walk. A null extent is outside all regions.
struct Place {
  const Duty *duties = nullptr;
  const Extent *region = nullptr;
  const Extent *afterBreak = nullptr;
  const Extent *afterContinue = nullptr;
};

class ExitLowering {
public:
  ExitLowering(llvm::function_ref<LogicalResult(Operation *)> visit,
               UnwindLowering &unwinding, unsigned &numLabels)
      : visit(visit), unwinding(unwinding), numLabels(numLabels) {}

  LogicalResult run(Region &body);

private:
  void walkRegion(Region &region, Place place);
  void walkBlock(mlir::Block &block, Place &place, const Extent *parent);
  void walkRegionsOf(Operation *op, Place place);
  void addDuty(Operation *op, Place &place);
  void lowerExit(Operation *exit, const Place &place, const Extent *parent);
  void leave(Operation *exit, const Duty *duty, const Extent *destination,
             const Duty *end = nullptr);
  void divert(Operation *exit, const Duty *first, const Extent *destination);
  void resume(Operation *exit, const Duty &duty);
  mlir::Value getSlot(mlir::Value &slot, Operation *user, mlir::Type type,
                      llvm::StringRef name);
  mlir::Value getNumberSlot(Operation *user);
  void checkTailCall(CallOp call, const Duty *duties);

  llvm::function_ref<LogicalResult(Operation *)> visit;
  /// These two serve the whole function, cleanups included.
  UnwindLowering &unwinding;
  unsigned &numLabels;
  llvm::BumpPtrAllocator arena;
  unsigned numRegions = 0;
  llvm::DenseMap<mlir::StringAttr, const Extent *> labels;
  llvm::SmallVector<std::pair<GotoOp, const Duty *>> gotos;
  llvm::SmallVector<CleanupScopeOp> cleanupScopes;
  std::deque<SharedCleanup> sharedCleanups;
  llvm::SmallVector<const Duty *> sharedDuties;
  /// Where each exit that a shared cleanup has taken goes.
  llvm::DenseMap<Operation *, const Extent *> destinations;
  unsigned numExits = 0;
  mlir::Value resultSlot, numberSlot;
  /// MemorySanitizer forgets a value where its lifetime starts.
  bool marksEverySlot = false;
  bool hasFailed = false;
};
} // namespace

/// Returns whether \p slot will become a register, which has no use for
/// markers.
static bool isPromotable(AllocaOp slot) {
  if (mlir::isa<RecordType, ArrayType>(slot.getAllocaType()))
    return false;
  return llvm::all_of(slot->getUsers(), [&](Operation *user) {
    if (auto store = mlir::dyn_cast<StoreOp>(user))
      return store.isSimple() && store.getValue() != slot;
    auto load = mlir::dyn_cast<LoadOp>(user);
    return load && load.isSimple();
  });
}

/// An op with no location but that of \p scope takes that of the way out.
static void copyCleanup(CleanupScopeOp scope, Operation *exit) {
  mlir::OpBuilder builder(exit);
  auto relocate = [&](Operation *op) {
    if (op->getLoc() == scope.getLoc())
      op->setLoc(exit->getLoc());
  };
  Region &cleanup = scope.getCleanupRegion();
  mlir::IRMapping values;
  if (cleanup.hasOneBlock() && mlir::isa<YieldOp>(cleanup.front().back())) {
    for (Operation &op : cleanup.front().without_terminator())
      builder.clone(op, values)->walk(relocate);
    return;
  }
  auto copy = ScopeOp::create(builder, scope.getLoc());
  cleanup.cloneInto(&copy.getScopeRegion(), values);
  copy->walk(relocate);
}

/// Returns \p slot, which is made at the function's start when first needed.
mlir::Value ExitLowering::getSlot(mlir::Value &slot, Operation *user,
                                  mlir::Type type, llvm::StringRef name) {
  if (slot)
    return slot;
  auto function = user->getParentOfType<FuncOp>();
  auto builder = mlir::OpBuilder::atBlockBegin(&function.front());
  Layout layout(function->getParentOfType<mlir::ModuleOp>());
  return slot = AllocaOp::create(builder, function.getLoc(),
                                 PointerType::get(type),
                                 /*dynAllocSize=*/mlir::Value(), name,
                                 layout.getAlign(type).value());
}

mlir::Value ExitLowering::getNumberSlot(Operation *user) {
  return getSlot(numberSlot, user, IntType::get(user->getContext(), 32, false),
                 "exit");
}

/// Replaces \p exit by a jump to the shared cleanup \p first. The exit itself
/// is taken after the last shared cleanup on its way.
void ExitLowering::divert(Operation *exit, const Duty *first,
                          const Extent *destination) {
  if (mlir::isa<YieldOp>(exit))
    return first->shared->addEnd(exit);
  const Duty *last = first;
  while (const Duty *next =
             last->outer ? last->outer->innermostShared : nullptr) {
    if (next->region->contains(destination))
      break;
    last->shared->forwards = true;
    last = next;
  }

  mlir::OpBuilder builder(exit);
  mlir::Location loc = exit->getLoc();
  if (exit->getNumOperands()) {
    mlir::Value result = exit->getOperand(0);
    StoreOp::create(builder, loc, result,
                    getSlot(resultSlot, exit, result.getType(), "result"));
  }
  auto jump = GotoOp::create(builder, loc, first->shared->label);
  builder.setInsertionPoint(jump);
  destinations[exit] = destination;
  storeExitNumber(builder, loc, getNumberSlot(jump),
                  last->shared->takeExit(exit, numExits));
}

/// Goes on with \p exit, which now stands after the shared cleanup \p duty.
void ExitLowering::resume(Operation *exit, const Duty &duty) {
  auto jump = mlir::dyn_cast<GotoOp>(exit);
  SharedCleanup *outer = duty.shared->outer;
  bool forwards = jump && outer && jump.getLabelAttr() == outer->label;
  leave(exit, duty.outer, forwards ? nullptr : destinations.lookup(exit),
        forwards ? duty.outer->innermostShared : nullptr);
  if (exit->getNumOperands()) {
    mlir::OpBuilder builder(exit);
    exit->setOperand(0, LoadOp::create(builder, exit->getLoc(), resultSlot));
  }
}

/// Performs, in front of \p exit, the duties of the regions that do not contain
/// \p destination, as far as \p end.
void ExitLowering::leave(Operation *exit, const Duty *duty,
                         const Extent *destination, const Duty *end) {
  // To leave out a marker is safe, and keeps a function with many locals and
  // many jumps linear. A region has few ends, so they have no bound.
  unsigned markersLeft = mlir::isa<YieldOp, ConditionOp>(exit) ? UINT_MAX : 64;
  for (; duty != end && !duty->region->contains(destination);
       duty = markersLeft ? duty->outer : duty->outerCleanup) {
    if (duty->shared)
      return divert(exit, duty, destination);
    if (auto scope = mlir::dyn_cast<CleanupScopeOp>(duty->op)) {
      copyCleanup(scope, exit);
      continue;
    }
    assert(markersLeft && "with no markers left, the walk sees only cleanups");
    mlir::OpBuilder builder(exit);
    LifetimeEndOp::create(builder, exit->getLoc(), duty->op->getResult(0));
    --markersLeft;
  }
}

/// Returns whether the cleanup of \p scope is too large to copy, or cannot be.
static bool mustShare(CleanupScopeOp scope) {
  unsigned opsLeft = 32;
  return scope.getCleanupRegion()
      .walk([&](Operation *op) {
        return mlir::isa<LabelOp>(op) || !opsLeft--
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

static const Duty *getInnermostCleanup(const Duty *duty) {
  return !duty || mlir::isa<CleanupScopeOp>(duty->op) ? duty
                                                      : duty->outerCleanup;
}

void ExitLowering::addDuty(Operation *op, Place &place) {
  assert(place.region && "a duty ends with a region");
  const Duty *outer = place.duties;
  auto *duty = new (arena) Duty{op,
                                place.region,
                                outer,
                                getInnermostCleanup(outer),
                                outer ? outer->innermostShared : nullptr,
                                nullptr,
                                outer ? outer->numCleanups : 0};
  place.duties = duty;
  auto scope = mlir::dyn_cast<CleanupScopeOp>(op);
  if (!scope)
    return;
  // So an exit has at most this many copies.
  constexpr unsigned maxCopies = 6;
  if (++duty->numCleanups <= maxCopies && !mustShare(scope))
    return cleanupScopes.push_back(scope);
  duty->shared = &sharedCleanups.emplace_back(
      scope,
      mlir::StringAttr::get(op->getContext(),
                            ".exit." + llvm::Twine(numLabels++)),
      duty->innermostShared ? duty->innermostShared->shared : nullptr);
  sharedDuties.push_back(duty->innermostShared = duty);
}

/// Nothing can run after a tail call. It frees the frame, which does the work
/// of ending lifetimes and of restoring the stack, but of no other cleanup.
void ExitLowering::checkTailCall(CallOp call, const Duty *duties) {
  for (const Duty *duty = getInnermostCleanup(duties); duty;
       duty = duty->outerCleanup) {
    Region &cleanup = mlir::cast<CleanupScopeOp>(duty->op).getCleanupRegion();
    if (llvm::all_of(cleanup.getOps(), [](Operation &op) {
          auto intrinsic = mlir::dyn_cast<LLVMIntrinsicCallOp>(op);
          return mlir::isa<LoadOp, StackRestoreOp, YieldOp>(op) ||
                 (intrinsic && intrinsic.getIntrinsicName() == "fake.use");
        }))
      continue;
    call.emitError("a musttail call cannot skip a cleanup");
    hasFailed = true;
    return;
  }
}

void ExitLowering::lowerExit(Operation *exit, const Place &place,
                             const Extent *parent) {
  if (mlir::isa<YieldOp, ConditionOp>(exit))
    leave(exit, place.duties, parent);
  else if (mlir::isa<BreakOp>(exit))
    leave(exit, place.duties, place.afterBreak);
  else if (mlir::isa<ContinueOp>(exit))
    leave(exit, place.duties, place.afterContinue);
  else if (mlir::isa<ReturnOp>(exit))
    leave(exit, place.duties, nullptr);
  else if (auto jump = mlir::dyn_cast<GotoOp>(exit);
           jump && !unwinding.isUnwinding(jump) && !isSuspension(jump))
    gotos.emplace_back(jump, place.duties);
}

void ExitLowering::walkBlock(mlir::Block &block, Place &place,
                             const Extent *parent) {
  CallOp tailCall;
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    if (UnwindLowering::takesExceptions(&op)) {
      ScopeOp lowered = unwinding.lower(&op);
      if (!unwinding.hasFailed())
        walkRegionsOf(lowered, place);
      continue;
    }
    if (auto coroutine = mlir::dyn_cast<CoroutineOp>(op)) {
      walkRegionsOf(lowerCoroutine(coroutine), place);
      continue;
    }
    if (mlir::isa<ArrayCtorOp, ArrayDtorOp>(op)) {
      walkRegionsOf(lowerArrayLoop(&op), place);
      continue;
    }
    if (op.getNumRegions()) {
      walkRegionsOf(&op, place);
    } else if (auto slot = mlir::dyn_cast<AllocaOp>(op)) {
      if (slot.removeScopedAttr() && !slot.getDynAllocSize() &&
          (marksEverySlot || !isPromotable(slot))) {
        mlir::OpBuilder builder(slot->getNextNode());
        LifetimeStartOp::create(builder, slot.getLoc(), slot);
        addDuty(slot, place);
      }
    } else if (auto label = mlir::dyn_cast<LabelOp>(op)) {
      labels[label.getLabelAttr()] = place.region;
    } else if (auto call = mlir::dyn_cast<CallOp>(op)) {
      tailCall = call.getMusttail() ? call : CallOp();
    }
    if (visit && failed(visit(&op)))
      hasFailed = true;
  }
  if (!place.duties)
    return;
  if (tailCall)
    checkTailCall(tailCall, place.duties);
  else
    lowerExit(&block.back(), place, parent);
}

void ExitLowering::walkRegion(Region &region, Place place) {
  if (region.empty())
    return;
  auto *extent = new (arena) Extent{numRegions++};
  const Extent *parent = std::exchange(place.region, extent);
  if (auto scope = mlir::dyn_cast<CleanupScopeOp>(region.getParentOp());
      scope && &region == &scope.getBodyRegion())
    addDuty(scope, place);

  // Only the entry block's allocas are sure to dominate the other blocks.
  walkBlock(region.front(), place, parent);
  for (mlir::Block &block : llvm::drop_begin(region)) {
    Place inBlock = place;
    walkBlock(block, inBlock, parent);
  }
  extent->last = numRegions - 1;
}

void ExitLowering::walkRegionsOf(Operation *op, Place place) {
  if (auto scope = mlir::dyn_cast<CleanupScopeOp>(op)) {
    // Only unwinding leaves a cleanup, so it is finished before it is copied.
    hasFailed |= failed(ExitLowering(visit, unwinding, numLabels)
                            .run(scope.getCleanupRegion()));
    walkRegion(scope.getBodyRegion(), place);
    return;
  }
  if (Loop::isLoop(op))
    place.afterBreak = place.afterContinue = place.region;
  else if (mlir::isa<SwitchOp>(op))
    place.afterBreak = place.region;
  for (Region &region : op->getRegions())
    walkRegion(region, place);
}

LogicalResult ExitLowering::run(Region &body) {
  marksEverySlot = getLLVMAttrs(body.getParentOp()).contains("sanitize_memory");
  walkRegion(body, Place());
  for (auto [jump, duties] : gotos)
    leave(jump, duties, labels.lookup(jump.getLabelAttr()));
  for (const Duty *duty : llvm::reverse(sharedDuties))
    duty->shared->lower([&] { return getNumberSlot(duty->op); },
                        [&](Operation *exit) { resume(exit, *duty); });
  for (CleanupScopeOp scope : cleanupScopes) {
    mlir::OpBuilder builder(scope);
    ScopeOp::create(builder, scope.getLoc())
        .getScopeRegion()
        .takeBody(scope.getBodyRegion());
    scope.erase();
  }
  return llvm::failure(hasFailed);
}

LogicalResult
cir::lowerScopeExits(Region &body,
                     llvm::function_ref<LogicalResult(Operation *)> visit) {
  unsigned numLabels = 0;
  UnwindLowering unwinding(mlir::cast<FuncOp>(body.getParentOp()));
  LogicalResult result = ExitLowering(visit, unwinding, numLabels).run(body);
  unwinding.finish();
  return unwinding.hasFailed() ? llvm::failure() : result;
}
