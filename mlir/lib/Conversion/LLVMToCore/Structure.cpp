//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns branches into `scf`. C's own `if` and loops are known by their shapes,
// and come out as they were written. MLIR's general method then takes switches
// and early exits, at the price of flags.
//
//===----------------------------------------------------------------------===//

#include "Raise.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

//===----------------------------------------------------------------------===//
// The shapes of C's statements
//===----------------------------------------------------------------------===//

namespace {
/// One way out of a conditional branch: through a block that is its own, if it
/// has one, to a target. It has no target if it ends in `llvm.unreachable`.
struct Arm {
  Block *own;
  Block *target;
  SmallVector<Value> operands;
};

/// Joins blocks. One that has been taken into another is left empty.
class Reducer {
public:
  explicit Reducer(Region &body) : body(body), builder(body.getContext()) {}
  void run();

private:
  void absorb(Block *from, Block *into);
  void replaceExit(Block *block, Block *target, ValueRange operands);
  Value negate(Value condition);
  bool joinSuccessor(Block *block);
  bool makeIf(cf::CondBranchOp fork);
  bool makeLoop(cf::CondBranchOp fork);
  bool joinConditions(cf::CondBranchOp fork, bool side);
  SmallVector<Value> createChoice(Location loc, Value condition,
                                  const Arm &then, const Arm &otherwise);

  Region &body;
  OpBuilder builder;
};
} // namespace

static Arm getEdge(cf::CondBranchOp fork, bool side) {
  return {nullptr, side ? fork.getTrueDest() : fork.getFalseDest(),
          llvm::to_vector(side ? fork.getTrueDestOperands()
                               : fork.getFalseDestOperands())};
}

static bool isOwn(Block *block, cf::CondBranchOp fork) {
  return block->hasOneUse() && block->args_empty() && block != fork->getBlock();
}

static Arm getArm(cf::CondBranchOp fork, bool side) {
  Arm edge = getEdge(fork, side);
  if (!isOwn(edge.target, fork))
    return edge;
  Operation *exit = edge.target->getTerminator();
  if (isa<LLVM::UnreachableOp>(exit))
    return {edge.target, nullptr, {}};
  if (auto jump = dyn_cast<cf::BranchOp>(exit))
    return {edge.target, jump.getDest(), llvm::to_vector(jump.getOperands())};
  return edge;
}

/// Moves all but the terminator of \p from to the end of \p into.
void Reducer::absorb(Block *from, Block *into) {
  if (!from)
    return;
  from->getTerminator()->erase();
  into->getOperations().splice(into->end(), from->getOperations());
}

void Reducer::replaceExit(Block *block, Block *target, ValueRange operands) {
  Operation *old = block->getTerminator();
  builder.setInsertionPoint(old);
  cf::BranchOp::create(builder, old->getLoc(), target, operands);
  old->erase();
}

Value Reducer::negate(Value condition) {
  Location loc = condition.getLoc();
  return arith::XOrIOp::create(
      builder, loc, condition,
      arith::ConstantIntOp::create(builder, loc, 1, /*width=*/1));
}

bool Reducer::joinSuccessor(Block *block) {
  auto jump = dyn_cast<cf::BranchOp>(block->getTerminator());
  Block *next = jump ? jump.getDest() : nullptr;
  if (!next || next == block || !next->hasOneUse())
    return false;
  for (BlockArgument argument : next->getArguments())
    argument.replaceAllUsesWith(jump.getOperand(argument.getArgNumber()));
  jump.erase();
  block->getOperations().splice(block->end(), next->getOperations());
  return true;
}

/// Returns whether \p block, which may be null, does so little that it can run
/// when it is not chosen. Then `a < b && c < d` stays one condition.
static bool isCheap(Block *block) {
  return !block || llvm::all_of(block->without_terminator(), [](Operation &op) {
    return isa<arith::CmpIOp, arith::AddIOp, arith::SubIOp, arith::ExtSIOp,
               arith::ExtUIOp, arith::SelectOp>(op);
  });
}

/// Runs one of two arms, and returns its operands.
SmallVector<Value> Reducer::createChoice(Location loc, Value condition,
                                         const Arm &then,
                                         const Arm &otherwise) {
  auto types = llvm::to_vector(ValueRange(then.operands).getTypes());
  if (isCheap(then.own) && isCheap(otherwise.own) &&
      llvm::all_of(types, core::isCoreScalar)) {
    for (Block *own : {then.own, otherwise.own})
      if (own) {
        own->getTerminator()->erase();
        builder.getBlock()->getOperations().splice(builder.getInsertionPoint(),
                                                   own->getOperations());
      }
    SmallVector<Value> chosen;
    for (auto [a, b] : llvm::zip_equal(then.operands, otherwise.operands))
      chosen.push_back(
          a == b ? a : arith::SelectOp::create(builder, loc, condition, a, b));
    return chosen;
  }

  bool swaps = !then.own && types.empty();
  auto choice = scf::IfOp::create(
      builder, loc, types, swaps ? negate(condition) : condition,
      /*addThenBlock=*/false, /*addElseBlock=*/false);
  OpBuilder::InsertionGuard restore(builder);
  for (bool side : {true, false}) {
    const Arm &arm = side != swaps ? then : otherwise;
    if (!arm.own && types.empty())
      continue;
    absorb(arm.own, builder.createBlock(&choice->getRegion(!side)));
    scf::YieldOp::create(builder, loc, arm.operands);
  }
  return choice.getResults();
}

bool Reducer::makeIf(cf::CondBranchOp fork) {
  Arm then = getArm(fork, true), otherwise = getArm(fork, false);
  Arm thenEdge = getEdge(fork, true), otherEdge = getEdge(fork, false);
  Block *block = fork->getBlock();
  builder.setInsertionPoint(fork);
  // What never returns, such as a call of `abort`, may as well fall through.
  if (!then.target || !otherwise.target) {
    Arm none = {}, &goesOn = then.target ? thenEdge : otherEdge;
    createChoice(fork.getLoc(), fork.getCondition(), then.target ? none : then,
                 then.target ? otherwise : none);
    replaceExit(block, goesOn.target, goesOn.operands);
    return true;
  }
  if (then.target != otherwise.target)
    return false;
  replaceExit(
      block, then.target,
      createChoice(fork.getLoc(), fork.getCondition(), then, otherwise));
  return true;
}

static bool isUsedOutside(Value value, Block *block) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    return !block->findAncestorOpInBlock(*user);
  });
}

bool Reducer::makeLoop(cf::CondBranchOp fork) {
  Block *header = fork->getBlock();
  auto getBackArm = [&](bool side) {
    Arm edge = getEdge(fork, side);
    return edge.target == header ? edge : getArm(fork, side);
  };
  bool side = getBackArm(true).target == header;
  Arm repeat = getBackArm(side), leave = getEdge(fork, !side);
  if (repeat.target != header || leave.target == header)
    return false;

  // The test hands on its arguments, in order, and what else is used later.
  SetVector<Value> handed(header->args_begin(), header->args_end());
  for (Operation &op : header->without_terminator())
    for (Value result : op.getResults())
      if (isUsedOutside(result, header) ||
          llvm::is_contained(fork.getOperands().drop_front(), result))
        handed.insert(result);
  auto types = llvm::to_vector(ValueRange(handed.getArrayRef()).getTypes());

  Location loc = fork.getLoc();
  Block *entry =
      builder.createBlock(header, header->getArgumentTypes(),
                          SmallVector(header->getNumArguments(), loc));
  auto loop = scf::WhileOp::create(builder, loc, types, entry->getArguments());
  cf::BranchOp::create(builder, loc, leave.target, leave.operands);
  absorb(repeat.own, builder.createBlock(&loop.getAfter(), {}, types,
                                         SmallVector(types.size(), loc)));
  scf::YieldOp::create(builder, loc, repeat.operands);
  builder.setInsertionPoint(fork);
  scf::ConditionOp::create(
      builder, loc, side ? fork.getCondition() : negate(fork.getCondition()),
      handed.getArrayRef());
  fork.erase();
  header->replaceAllUsesWith(entry);
  header->moveBefore(&loop.getBefore(), loop.getBefore().end());

  for (auto [index, value] : llvm::enumerate(handed))
    for (OpOperand &use : llvm::make_early_inc_range(value.getUses())) {
      Region *region = use.getOwner()->getParentRegion();
      if (loop.getAfter().isAncestor(region))
        use.set(loop.getAfterArguments()[index]);
      else if (!loop.getBefore().isAncestor(region))
        use.set(loop.getResult(index));
    }
  return true;
}

/// Makes one branch of the two that `&&` or `||` gives.
bool Reducer::joinConditions(cf::CondBranchOp fork, bool side) {
  Block *block = getEdge(fork, side).target;
  auto second = dyn_cast<cf::CondBranchOp>(block->getTerminator());
  if (!second || !isOwn(block, fork))
    return false;
  Arm shortCut = getEdge(fork, !side);
  auto isShortCut = [&](bool secondSide) {
    Arm edge = getEdge(second, secondSide);
    return edge.target == shortCut.target && edge.operands == shortCut.operands;
  };
  if (!isShortCut(true) && !isShortCut(false))
    return false;
  for (Operation &op : block->without_terminator())
    for (Value result : op.getResults())
      if (isUsedOutside(result, block) ||
          llvm::is_contained(second.getOperands().drop_front(), result))
        return false;

  builder.setInsertionPoint(fork);
  Arm tested = {block, nullptr, {second.getCondition()}};
  Arm known = {nullptr,
               nullptr,
               {arith::ConstantIntOp::create(builder, fork.getLoc(),
                                             isShortCut(true), /*width=*/1)}};
  Arm onTrue = getEdge(second, true), onFalse = getEdge(second, false);
  Value joined = createChoice(fork.getLoc(), fork.getCondition(),
                              side ? tested : known, side ? known : tested)[0];
  cf::CondBranchOp::create(builder, fork.getLoc(), joined, onTrue.target,
                           onTrue.operands, onFalse.target, onFalse.operands);
  fork.erase();
  return true;
}

void Reducer::run() {
  auto step = [&](Block *block) {
    if (block->empty() || block->getParent() != &body)
      return false;
    auto fork = dyn_cast<cf::CondBranchOp>(block->getTerminator());
    return fork ? makeLoop(fork) || makeIf(fork) ||
                      joinConditions(fork, true) || joinConditions(fork, false)
                : joinSuccessor(block);
  };
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    // Joining from the front moves each op once.
    for (Block &block : body)
      while (!block.empty() && joinSuccessor(&block))
        continue;
    for (Block *block : llvm::to_vector(llvm::post_order(&body.front())))
      while (step(block))
        hasChanged = true;
    for (Block &block : llvm::make_early_inc_range(body))
      if (block.empty())
        block.erase();
  }
}

//===----------------------------------------------------------------------===//
// Other shapes
//===----------------------------------------------------------------------===//

/// Makes each return, and with \p takesUnreachable each dead end too, a jump to
/// one block that returns.
static void unifyExits(FunctionOpInterface function, bool takesUnreachable) {
  Region &body = function.getFunctionBody();
  SmallVector<Operation *> exits;
  for (Block &block : body)
    if (Operation *exit = block.getTerminator();
        exit->hasTrait<OpTrait::ReturnLike>() ||
        (takesUnreachable && isa<LLVM::UnreachableOp>(exit)))
      exits.push_back(exit);
  if (exits.size() < 2)
    return;

  Location loc = exits.back()->getLoc();
  TypeRange types = function.getResultTypes();
  OpBuilder builder(function.getContext());
  Block *last = builder.createBlock(&body, body.end(), types,
                                    SmallVector(types.size(), loc));
  if (isa<func::FuncOp>(function))
    func::ReturnOp::create(builder, loc, last->getArguments());
  else
    LLVM::ReturnOp::create(builder, loc, last->getArguments());
  for (Operation *exit : exits) {
    builder.setInsertionPoint(exit);
    SmallVector<Value> results = exit->getOperands();
    if (results.size() < types.size())
      results.push_back(LLVM::PoisonOp::create(builder, loc, types[0]));
    cf::BranchOp::create(builder, exit->getLoc(), last, results);
    exit->erase();
  }
}

/// Returns whether the ops of \p body may be put into regions.
static bool canNest(Region &body) {
  return llvm::none_of(body.getOps(), [](Operation &op) {
    auto call = dyn_cast<LLVM::CallOp>(op);
    return isa<LLVM::BlockTagOp, LLVM::IndirectBrOp, LLVM::InvokeOp>(op) ||
           (call && call.getTailCallKind() == LLVM::TailCallKind::MustTail);
  });
}

/// Calls \p visit on each edge that closes a cycle.
static void forEachBackEdge(Region &body,
                            function_ref<void(Block *, Block *)> visit) {
  DenseSet<Block *> finished;
  for (Block *block : llvm::post_order(&body.front())) {
    for (Block *next : block->getSuccessors())
      if (!finished.contains(next))
        visit(block, next);
    finished.insert(block);
  }
}

/// Returns whether each loop has one entry. A jump into a loop reads best as
/// what it is.
static bool isReducible(Region &body) {
  DominanceInfo dominance;
  bool result = true;
  forEachBackEdge(body, [&](Block *from, Block *to) {
    result &= dominance.dominates(to, from);
  });
  return result;
}

namespace {
struct Lifting : ControlFlowToSCFTransformation {
  /// Gives a loop the location of its head, for remarks.
  FailureOr<Operation *>
  createStructuredDoWhileLoopOp(OpBuilder &builder, Operation *replaced,
                                ValueRange first, Value condition,
                                ValueRange next, Region &&body) override {
    replaced->setLoc(body.front().back().getLoc());
    return ControlFlowToSCFTransformation::createStructuredDoWhileLoopOp(
        builder, replaced, first, condition, next, std::move(body));
  }

  /// Ends a function after a loop that never does.
  FailureOr<Operation *> createUnreachableTerminator(Location loc,
                                                     OpBuilder &builder,
                                                     Region &) override {
    return LLVM::UnreachableOp::create(builder, loc).getOperation();
  }
};
} // namespace

LogicalResult core::structure(FunctionOpInterface function, Remarks remarks) {
  Region &body = function.getFunctionBody();
  if (canNest(body)) {
    unifyExits(function, /*takesUnreachable=*/false);
    Reducer(body).run();
    // The flags of the general method grow with the cube of the jumps, and its
    // memory with the square of a switch's labels.
    constexpr unsigned maxBlocks = 64, maxLabels = 1024;
    if (!body.hasOneBlock() && llvm::hasNItemsOrLess(body, maxBlocks) &&
        llvm::all_of(body,
                     [](Block &block) {
                       return block.getNumSuccessors() <= maxLabels;
                     }) &&
        isReducible(body)) {
      unifyExits(function, /*takesUnreachable=*/true);
      Lifting lifting;
      DominanceInfo dominance;
      return transformCFGToSCF(body, lifting, dominance);
    }
  }
  SetVector<Block *> headers;
  if (remarks.missed)
    forEachBackEdge(body, [&](Block *, Block *to) { headers.insert(to); });
  for (Block *header : headers)
    emitRemark(header->back().getLoc())
        << missedRemark << "its function has jumps that stay in 'cf'";
  return success();
}
