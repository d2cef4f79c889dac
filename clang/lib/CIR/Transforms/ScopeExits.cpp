//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One walk keeps a chain of the duties that leaving the current place incurs:
// cleanups to run and lifetimes to end. Each exit performs those of the regions
// that it leaves, from the inside out.
//
//===----------------------------------------------------------------------===//

#include "ScopeExits.h"
#include "Unwinding.h"
#include "mlir/IR/IRMapping.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"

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
  explicit ExitLowering(llvm::function_ref<LogicalResult(Operation *)> visit)
      : visit(visit) {}

  LogicalResult run(Region &body);

private:
  void walkRegion(Region &region, Place place);
  void walkBlock(mlir::Block &block, Place &place, const Extent *parent);
  void walkRegionsOf(Operation *op, Place place);
  void addDuty(Operation *op, Place &place);
  void lowerExit(Operation *exit, const Place &place, const Extent *parent);
  void leave(Operation *exit, const Duty *duty, const Extent *destination);
  bool shareRest(Operation *exit, const Duty *duty);
  mlir::Value getResultSlot(ReturnOp exit);
  void checkTailCall(CallOp call, const Duty *duties);

  llvm::function_ref<LogicalResult(Operation *)> visit;
  llvm::BumpPtrAllocator arena;
  unsigned numRegions = 0;
  llvm::DenseMap<mlir::StringAttr, const Extent *> labels;
  llvm::SmallVector<std::pair<GotoOp, const Duty *>> gotos;
  llvm::SmallVector<CleanupScopeOp> cleanupScopes;
  UnwindPads pads;
  /// The label where a kind of exit, with its own label if it is a goto, goes
  /// on from a duty.
  llvm::DenseMap<std::tuple<const Duty *, mlir::TypeID, mlir::StringAttr>,
                 mlir::StringAttr>
      sharedExits;
  mlir::Value resultSlot;
  bool isInCleanup = false;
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

/// Returns the slot that holds the result on a shared way out.
mlir::Value ExitLowering::getResultSlot(ReturnOp exit) {
  if (resultSlot)
    return resultSlot;
  auto function = exit->getParentOfType<FuncOp>();
  auto builder = mlir::OpBuilder::atBlockBegin(&function.front());
  mlir::Type type = exit.getOperand(0).getType();
  Layout layout(function->getParentOfType<mlir::ModuleOp>());
  return resultSlot = AllocaOp::create(builder, function.getLoc(),
                                       PointerType::get(type),
                                       /*dynAllocSize=*/mlir::Value(), "result",
                                       layout.getAlign(type).value());
}

/// Jumps to the pad where all exits like \p exit go on from \p duty. The first
/// of them moves there. Any other is erased, and the result is false.
bool ExitLowering::shareRest(Operation *exit, const Duty *duty) {
  auto jump = mlir::dyn_cast<GotoOp>(exit);
  mlir::StringAttr &label = sharedExits[{duty, exit->getName().getTypeID(),
                                         jump ? jump.getLabelAttr() : nullptr}];
  bool isFirst = !label;
  mlir::OpBuilder builder(exit);
  if (isFirst)
    label = builder.getStringAttr(".exit." + llvm::Twine(sharedExits.size()));
  GotoOp::create(builder, exit->getLoc(), label);
  if (!isFirst) {
    exit->erase();
    return false;
  }
  auto scope = mlir::cast<CleanupScopeOp>(duty->op);
  exit->setLoc(builder.getUnknownLoc());
  exit->remove();
  beginPad(scope, label).insert(exit);
  return true;
}

/// Performs, in front of \p exit, the duties of the regions that do not contain
/// \p destination.
void ExitLowering::leave(Operation *exit, const Duty *duty,
                         const Extent *destination) {
  // Two bounds keep a function with many locals and many jumps linear. To leave
  // out a marker is safe, and past a few cleanups the exits share their code. A
  // region has few ends, so they have no bounds. A cleanup can have no labels.
  bool isEnd = mlir::isa<YieldOp, ConditionOp>(exit);
  unsigned markersLeft = isEnd ? UINT_MAX : 64;
  unsigned copiesLeft = isEnd || isInCleanup ? UINT_MAX : 6;
  mlir::Value slot;
  for (; duty && !duty->region->contains(destination);
       duty = markersLeft ? duty->outer : duty->outerCleanup) {
    mlir::OpBuilder builder(exit);
    auto scope = mlir::dyn_cast<CleanupScopeOp>(duty->op);
    if (!scope) {
      assert(markersLeft &&
             "with no markers left, the walk sees only cleanups");
      LifetimeEndOp::create(builder, exit->getLoc(), duty->op->getResult(0));
      --markersLeft;
      continue;
    }
    if (copiesLeft) {
      --copiesLeft;
    } else {
      if (!slot && exit->getNumOperands()) {
        slot = getResultSlot(mlir::cast<ReturnOp>(exit));
        StoreOp::create(builder, exit->getLoc(), exit->getOperand(0), slot);
      }
      if (!shareRest(exit, duty))
        return;
    }
    copyCleanup(scope, exit);
  }
  if (slot) {
    mlir::OpBuilder builder(exit);
    exit->setOperand(0, LoadOp::create(builder, exit->getLoc(), slot));
  }
}

static const Duty *getInnermostCleanup(const Duty *duty) {
  return !duty || mlir::isa<CleanupScopeOp>(duty->op) ? duty
                                                      : duty->outerCleanup;
}

void ExitLowering::addDuty(Operation *op, Place &place) {
  assert(place.region && "a duty ends with a region");
  place.duties = new (arena)
      Duty{op, place.region, place.duties, getInnermostCleanup(place.duties)};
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
           jump && !UnwindPads::isUnwinding(jump))
    gotos.emplace_back(jump, place.duties);
}

void ExitLowering::walkBlock(mlir::Block &block, Place &place,
                             const Extent *parent) {
  CallOp tailCall;
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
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
      scope && &region == &scope.getBodyRegion() &&
      scope.getKind() != CleanupKind::EH)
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
    ExitLowering inner(visit);
    inner.isInCleanup = true;
    hasFailed |= failed(inner.run(scope.getCleanupRegion()));
    if (scope.getKind() != CleanupKind::Normal && isInCleanup) {
      // Each copy would have the same label.
      scope.emitError("a cleanup during unwinding is not supported inside "
                      "another cleanup");
      hasFailed = true;
    } else if (scope.getKind() != CleanupKind::Normal) {
      pads.add(scope);
    }
    cleanupScopes.push_back(scope);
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
  if (auto attrs = body.getParentOp()->getAttrOfType<LLVMAttrsAttr>(
          CIRDialect::llvmAttrsAttrName))
    marksEverySlot = attrs.getEntries().contains("sanitize_memory");
  walkRegion(body, Place());
  for (auto [jump, duties] : gotos)
    leave(jump, duties, labels.lookup(jump.getLabelAttr()));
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
  return ExitLowering(visit).run(body);
}
