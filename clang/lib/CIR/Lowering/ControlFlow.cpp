//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits structured control flow.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace cir;
using namespace cir::lowering;
using llvm::BasicBlock;
using llvm::Value;
using mlir::Operation;
using mlir::Region;

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

bool ControlFlow::isReachable() const { return e.builder.GetInsertBlock(); }

BasicBlock *ControlFlow::createBlock(const llvm::Twine &name) {
  return BasicBlock::Create(e.module.getContext(), name, &e.function);
}

void ControlFlow::ensureBlock() {
  if (isReachable())
    return;
  mayHaveDeadBlocks = true;
  e.builder.SetInsertPoint(createBlock("dead"));
}

Value *ControlFlow::end(llvm::Instruction *terminator) {
  assert(terminator->isTerminator() && "a block ends with a terminator");
  e.builder.ClearInsertionPoint();
  return terminator;
}

void ControlFlow::jump(BasicBlock *block) {
  if (isReachable())
    end(e.builder.CreateBr(block));
}

void ControlFlow::enter(BasicBlock *block) {
  jump(block);
  if (block != &e.function.back())
    block->moveAfter(&e.function.back());
  e.builder.SetInsertPoint(block);
}

void ControlFlow::join(BasicBlock *block) {
  if (!block->use_empty())
    enter(block);
  else
    block->eraseFromParent();
}

void ControlFlow::emitBlocks(Region &region, EndEmitter emitEnd) {
  auto emitOps = [&](mlir::Block &block) {
    for (Operation &op : block) {
      if (!mlir::isa<YieldOp, ConditionOp>(op) || e.module.hasFailed()) {
        e.emit(&op);
        continue;
      }
      e.debug.moveTo(&op);
      emitEnd(&op);
    }
  };
  if (region.empty() || region.hasOneBlock())
    return void(llvm::for_each(region, emitOps));

  mayHaveDeadBlocks = true;
  for (mlir::Block &block : llvm::drop_begin(region)) {
    blocks[&block] = createBlock("bb");
    for (mlir::Value argument : block.getArguments()) {
      llvm::Type *type = e.getType(argument);
      if (isAggregate(argument.getType()))
        arrivals[argument] =
            e.createSlot(type, e.module.getAlign(argument.getType()), "agg.in");
      else
        arrivals[argument] = llvm::PHINode::Create(type, 2, "", blocks[&block]);
    }
  }
  for (mlir::Block *block : mlir::getBlocksSortedByDominance(region)) {
    if (!block->isEntryBlock()) {
      enter(blocks[block]);
      receiveArguments(*block);
    }
    emitOps(*block);
  }
}

void ControlFlow::yieldTo(BasicBlock *block, Operation *yield,
                          mlir::Value result, Incoming &incoming) {
  if (!isReachable())
    return;
  if (result && isAggregate(result.getType()))
    e.aggregates.store(yield->getOperand(0), e.aggregates.getMemory(result));
  else if (result)
    incoming.emplace_back(e.get(yield->getOperand(0)),
                          e.builder.GetInsertBlock());
  if (block)
    jump(block);
}

Value *ControlFlow::merge(const Incoming &incoming, llvm::Type *type) {
  if (incoming.size() <= 1)
    return incoming.empty() ? llvm::PoisonValue::get(type) : incoming[0].first;
  assert(isReachable() && e.builder.GetInsertBlock()->empty() &&
         "values merge at the start of a block");
  llvm::PHINode *phi = e.builder.CreatePHI(type, incoming.size());
  for (auto [value, block] : incoming)
    phi->addIncoming(value, block);
  return phi;
}

void ControlFlow::emitRegion(Region &region, mlir::Value result) {
  bool isInMemory = result && isAggregate(result.getType());
  if (isInMemory)
    e.aggregates.define(result);
  BasicBlock *exit = region.empty() || region.hasOneBlock()
                         ? nullptr
                         : createBlock("scope.end");
  Incoming incoming;
  emitBlocks(region,
             [&](Operation *yield) { yieldTo(exit, yield, result, incoming); });
  if (exit)
    join(exit);
  if (result && !isInMemory)
    e.set(result, merge(incoming, e.getType(result)));
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

bool ControlFlow::isDeferred(Operation *op) {
  if (!mlir::isa<TernaryOp, NotOp>(op) || !op->hasOneUse() ||
      !mlir::isa<BoolType>(op->getResult(0).getType()))
    return false;
  Operation *user = *op->user_begin();
  if (user != op->getNextNode())
    return false;
  if (mlir::isa<YieldOp>(user))
    return isDeferred(user->getParentOp());
  return mlir::isa<IfOp, ConditionOp, TernaryOp>(user) ||
         (mlir::isa<NotOp>(user) && isDeferred(user));
}

/// Returns the constant that a region yields or tests, if it does nothing else.
static ConstantOp getConstantResult(Region &region) {
  if (!region.hasOneBlock())
    return {};
  auto constant = mlir::dyn_cast<ConstantOp>(region.front().front());
  Operation *next = constant ? constant->getNextNode() : nullptr;
  if (!mlir::isa_and_present<YieldOp, ConditionOp>(next) ||
      !llvm::is_contained(next->getOperands(), constant.getResult()))
    return {};
  return constant;
}

static std::optional<bool> getConstantTruth(Region &region) {
  ConstantOp constant = getConstantResult(region);
  auto truth =
      constant ? mlir::dyn_cast<BoolAttr>(constant.getValue()) : nullptr;
  return truth ? std::optional(truth.getValue()) : std::nullopt;
}

void ControlFlow::branch(mlir::Value condition, BasicBlock *onTrue,
                         BasicBlock *onFalse, Operation *source) {
  bool isNegated = false;
  for (Operation *op; (op = condition.getDefiningOp()) && isDeferred(op);) {
    if (auto ternary = mlir::dyn_cast<TernaryOp>(op))
      return branchThrough(ternary, onTrue, onFalse);
    condition = op->getOperand(0);
    std::swap(onTrue, onFalse);
    isNegated = !isNegated;
  }
  if (!isReachable())
    return;
  Value *value = e.get(condition);
  if (auto *known = llvm::dyn_cast<llvm::ConstantInt>(value))
    return jump(known->isOne() ? onTrue : onFalse);
  llvm::Instruction *instruction =
      e.builder.CreateCondBr(value, onTrue, onFalse);
  if (source)
    e.module.attributes.annotate(instruction, source);
  if (isNegated)
    instruction->swapProfMetadata();
  end(instruction);
}

void ControlFlow::emitTest(Region &region, BasicBlock *onTrue,
                           BasicBlock *onFalse) {
  emitBlocks(region, [&](Operation *test) {
    branch(test->getOperand(0), onTrue, onFalse, test);
  });
}

void ControlFlow::branchThrough(TernaryOp op, BasicBlock *onTrue,
                                BasicBlock *onFalse) {
  BasicBlock *arms[2];
  for (auto [arm, region] : llvm::zip(arms, op->getRegions())) {
    std::optional<bool> truth = getConstantTruth(region);
    arm = !truth ? createBlock("cond.rhs") : *truth ? onTrue : onFalse;
  }
  e.debug.moveTo(op);
  branch(op.getCond(), arms[0], arms[1], op);
  for (auto [arm, region] : llvm::zip(arms, op->getRegions())) {
    if (arm == onTrue || arm == onFalse)
      continue;
    join(arm);
    emitTest(region, onTrue, onFalse);
  }
}

void ControlFlow::emit(IfOp op) {
  BasicBlock *then = createBlock("if.then");
  BasicBlock *otherwise =
      op.getElseRegion().empty() ? nullptr : createBlock("if.else");
  BasicBlock *exit = createBlock("if.end");
  branch(op.getCondition(), then, otherwise ? otherwise : exit, op);
  join(then);
  emitRegion(op.getThenRegion());
  if (otherwise) {
    jump(exit);
    join(otherwise);
    emitRegion(op.getElseRegion());
    e.debug.moveNowhere();
  }
  join(exit);
}

void ControlFlow::emit(TernaryOp op) {
  mlir::Value result = op.getResult();
  bool isInMemory = result && isAggregate(result.getType());
  if (isInMemory)
    e.aggregates.define(result);

  // One arm that is just a constant needs no block: `a && b` is the usual case.
  BasicBlock *exit = createBlock("cond.end");
  ConstantOp constant;
  BasicBlock *arms[2];
  for (auto [arm, region] : llvm::zip(arms, op->getRegions())) {
    bool isDirect =
        !constant && !isInMemory && (constant = getConstantResult(region));
    arm = isDirect ? exit : createBlock("cond.arm");
  }
  branch(op.getCond(), arms[0], arms[1], op);

  Incoming incoming;
  if (constant) {
    e.emit(constant);
    for (BasicBlock *from : llvm::predecessors(exit))
      incoming.emplace_back(e.get(constant), from);
  }
  for (auto [arm, region] : llvm::zip(arms, op->getRegions())) {
    if (arm == exit)
      continue;
    join(arm);
    emitBlocks(region, [&](Operation *yield) {
      yieldTo(exit, yield, result, incoming);
    });
  }
  join(exit);
  if (result && !isInMemory)
    e.set(result, merge(incoming, e.getType(result)));
}

//===----------------------------------------------------------------------===//
// Loops and switches
//===----------------------------------------------------------------------===//

static bool doesNothing(Region *region) {
  return !region ||
         (region->hasOneBlock() && mlir::isa<YieldOp>(region->front().front()));
}

/// An empty list of parallel accesses stands for all those of the loop, whose
/// blocks are the last ones so far.
static llvm::Metadata *completeProperty(llvm::Metadata *property,
                                        BasicBlock *header) {
  auto *node = llvm::dyn_cast_or_null<llvm::MDNode>(property);
  if (!node || node->getNumOperands() != 1 || !node->getOperand(0) ||
      !node->getOperand(0).equalsStr("llvm.loop.parallel_accesses"))
    return property;
  constexpr unsigned kind = llvm::LLVMContext::MD_access_group;
  llvm::MDNode *group = llvm::MDNode::getDistinct(node->getContext(), {});
  for (BasicBlock *block = header; block; block = block->getNextNode())
    for (llvm::Instruction &access : *block)
      if (access.mayReadOrWriteMemory())
        access.setMetadata(
            kind, llvm::uniteAccessGroups(access.getMetadata(kind), group));
  return llvm::MDNode::get(node->getContext(), {node->getOperand(0), group});
}

/// Returns a loop's identity, which is distinct and lists itself first.
static llvm::MDNode *createLoopID(llvm::MDNode *properties, BasicBlock *header,
                                  llvm::DILocation *start) {
  llvm::SmallVector<llvm::Metadata *> operands = {nullptr};
  if (start)
    operands.push_back(start);
  for (llvm::Metadata *property : properties->operands())
    operands.push_back(completeProperty(property, header));
  auto *id = llvm::MDNode::getDistinct(properties->getContext(), operands);
  id->replaceOperandWith(0, id);
  return id;
}

void ControlFlow::emitLoop(Operation *op) {
  Loop loop(op);
  bool testsLast = mlir::isa<DoWhileOp>(op);
  std::optional<bool> truth = getConstantTruth(loop.getCond());
  BasicBlock *exit = createBlock("loop.end");

  // Macros are full of `do { ... } while (0)`, which is no loop.
  if (testsLast && truth == false) {
    targets.push_back({exit, exit});
    emitRegion(loop.getBody());
    targets.pop_back();
    // A block with only a jump gives the line after the loop a place to stop.
    if (e.function.getSubprogram() && !e.module.optimizes)
      jump(exit);
    return join(exit);
  }

  BasicBlock *preheader = e.builder.GetInsertBlock();
  BasicBlock *header = createBlock("loop.head");
  bool hasLatch = testsLast || !doesNothing(loop.getStep());
  BasicBlock *latch = hasLatch ? createBlock("loop.next") : header;
  mayHaveDeadBlocks |= !preheader;
  targets.push_back({exit, latch});
  enter(header);
  llvm::SaveAndRestore outer(e.convergence);
  if (e.convergence)
    e.convergence =
        llvm::ConvergenceControlInst::CreateLoop(*header, e.convergence);
  if (!testsLast && truth != true) {
    BasicBlock *body = createBlock("loop.body");
    emitTest(loop.getCond(), body, exit);
    join(body);
  }
  emitRegion(loop.getBody());
  if (hasLatch)
    enter(latch);
  mayHaveDeadBlocks |= hasLatch && latch->use_empty();
  if (testsLast)
    emitTest(loop.getCond(), header, exit);
  else if (hasLatch)
    emitRegion(*loop.getStep());
  e.debug.moveTo(op);
  jump(header);
  targets.pop_back();

  e.module.attributes.forEachNode(
      op, [&](llvm::StringRef kind, llvm::MDNode *node) {
        llvm::MDNode *id =
            createLoopID(node, header, e.builder.getCurrentDebugLocation());
        for (BasicBlock *from : llvm::predecessors(header))
          if (from != preheader)
            from->getTerminator()->setMetadata(kind, id);
      });
  join(exit);
}

void ControlFlow::emit(SwitchOp op) {
  BasicBlock *exit = createBlock("sw.end");
  Value *value = e.get(op.getCondition());
  llvm::SwitchInst *instruction = e.builder.CreateSwitch(value, exit);
  e.module.attributes.annotate(instruction, op);
  end(instruction);
  switches.push_back({instruction, {}});
  targets.push_back(
      {exit, targets.empty() ? nullptr : targets.back().onContinue});
  emitRegion(op.getBody());
  targets.pop_back();

  Switch done = switches.pop_back_val();
  for (auto [range, block] : done.ranges) {
    jump(exit);
    BasicBlock *test = createBlock("sw.range");
    e.builder.SetInsertPoint(test);
    llvm::APInt low = mlir::cast<IntAttr>(range.getValue()[0]).getValue();
    llvm::APInt high = mlir::cast<IntAttr>(range.getValue()[1]).getValue();
    Value *distance = e.builder.CreateSub(value, e.builder.getInt(low));
    end(e.builder.CreateCondBr(
        e.builder.CreateICmpULE(distance, e.builder.getInt(high - low)), block,
        instruction->getDefaultDest()));
    instruction->setDefaultDest(test);
  }
  join(exit);
  // Weights go by position, and a pass may have changed the cases.
  if (const llvm::MDNode *weights = llvm::getBranchWeightMDNode(*instruction);
      weights &&
      llvm::getNumBranchWeights(*weights) != instruction->getNumSuccessors())
    instruction->setMetadata(llvm::LLVMContext::MD_prof, nullptr);
  // The other cases of `switch (sizeof x)` may hold code that cannot be built.
  if (llvm::isa<llvm::ConstantInt>(value))
    mayHaveDeadBlocks |= llvm::ConstantFoldTerminator(instruction->getParent());
}

void ControlFlow::emit(CaseOp op) {
  // `case 1: case 2:` share a block.
  BasicBlock *block = e.builder.GetInsertBlock();
  if (!block || !block->empty() || block->hasAddressTaken())
    enter(block = createBlock("sw.case"));

  assert(!switches.empty() && "a case is inside a switch");
  Switch &current = switches.back();
  auto values = op.getValue().getAsRange<IntAttr>();
  if (op.getKind() == CaseOpKind::Default) {
    current.instruction->setDefaultDest(block);
  } else if (op.getKind() != CaseOpKind::Range) {
    for (IntAttr value : values)
      current.instruction->addCase(e.builder.getInt(value.getValue()), block);
  } else {
    constexpr unsigned maxListed = 64;
    IntAttr first = *values.begin(), last = *std::next(values.begin());
    llvm::APInt low = first.getValue(), high = last.getValue();
    if (isSigned(first.getType()) ? low.sgt(high) : low.ugt(high))
      mayHaveDeadBlocks = true;
    else if ((high - low).uge(maxListed))
      current.ranges.emplace_back(op, block);
    else
      for (uint64_t i = 0, count = (high - low).getZExtValue(); i <= count; ++i)
        current.instruction->addCase(e.builder.getInt(low + i), block);
  }
  emitRegion(op.getCaseRegion());
}

//===----------------------------------------------------------------------===//
// Jumps
//===----------------------------------------------------------------------===//

BasicBlock *ControlFlow::getTarget(Operation *jump) {
  if (auto named = mlir::dyn_cast<GotoOp>(jump))
    return e.module.getLabel(&e.function, named.getLabelAttr());
  assert((!targets.empty() &&
          (mlir::isa<BreakOp>(jump) || targets.back().onContinue)) &&
         "a break or continue is inside a statement that takes it");
  return mlir::isa<BreakOp>(jump) ? targets.back().onBreak
                                  : targets.back().onContinue;
}

void ControlFlow::emit(LabelOp op) {
  mayHaveDeadBlocks |= !isReachable();
  enter(e.module.getLabel(&e.function, op.getLabelAttr()));
  e.debug.declare(op);
}

void ControlFlow::emit(PadOp op) {
  BasicBlock *before = e.builder.GetInsertBlock();
  e.builder.ClearInsertionPoint();
  emitRegion(op.getBody());
  if (!before)
    return;
  BasicBlock *exit = isReachable() ? createBlock("pad.end") : nullptr;
  jump(exit);
  e.builder.SetInsertPoint(before);
  if (exit)
    enter(exit);
}

void ControlFlow::emit(ReturnOp op) {
  if (!isReachable())
    return;
  auto *call = llvm::dyn_cast_or_null<llvm::CallInst>(
      e.builder.GetInsertBlock()->empty()
          ? nullptr
          : &e.builder.GetInsertBlock()->back());
  Value *value =
      op.getNumOperands() ? e.aggregates.getOperand(op.getOperand(0)) : nullptr;
  if (call && call->isMustTailCall())
    return void(end(e.builder.CreateRet(value)));

  if (!returnBlock)
    returnBlock = createBlock("return");
  returned.emplace_back(value, e.builder.GetInsertBlock());
  jump(returnBlock);
}

void ControlFlow::emit(IndirectGotoOp op) {
  // One dispatch keeps the edges linear; the back end copies it where it pays.
  if (!dispatchBlock)
    dispatchBlock = createBlock("indirectgoto");
  dispatched.emplace_back(e.builder.CreatePointerBitCastOrAddrSpaceCast(
                              e.get(op.getAddr()), e.function.getType()),
                          e.builder.GetInsertBlock());
  jump(dispatchBlock);
}

void ControlFlow::finish(FuncOp op) {
  if (e.module.hasFailed())
    return;
  assert(targets.empty() && switches.empty() && "every statement has ended");
  LabelMap &labels = e.module.getLabels(&e.function);
  for (auto [name, block] : labels)
    if (!block->getTerminator())
      e.module.error(op.getLoc()) << "the function has no label " << name;

  if (dispatchBlock) {
    e.debug.moveNowhere();
    enter(dispatchBlock);
    llvm::IndirectBrInst *dispatch =
        e.builder.CreateIndirectBr(merge(dispatched, e.function.getType()));
    for (auto [name, block] : labels)
      if (block->hasAddressTaken())
        dispatch->addDestination(block);
    end(dispatch);
  }
  labels.clear();
  if (!returnBlock)
    return;
  e.debug.moveToEnd();
  if (returned.size() == 1) {
    llvm::Instruction *only = returned[0].second->getTerminator();
    e.builder.SetCurrentDebugLocation(only->getDebugLoc());
    only->eraseFromParent();
    e.builder.SetInsertPoint(returned[0].second);
  }
  join(returnBlock);
  llvm::Type *type = e.function.getReturnType();
  end(e.builder.CreateRet(type->isVoidTy() ? nullptr : merge(returned, type)));
}

template <typename OpT>
static Value *emitStatement(FunctionEmitter &e, OpT op) {
  e.flow.emit(op);
  return nullptr;
}

template <typename OpT> static Value *emitLoop(FunctionEmitter &e, OpT op) {
  e.flow.emitLoop(op);
  return nullptr;
}

template <typename OpT> static Value *emitJump(FunctionEmitter &e, OpT op) {
  e.flow.jump(e.flow.getTarget(op));
  return nullptr;
}

static Value *emitScope(FunctionEmitter &e, ScopeOp op) {
  e.flow.emitRegion(op.getScopeRegion(), op.getResult());
  return nullptr;
}

static Value *emitUnreachable(FunctionEmitter &e, UnreachableOp) {
  return e.builder.GetInsertBlock() ? e.flow.end(e.builder.CreateUnreachable())
                                    : nullptr;
}

static Value *emitTrap(FunctionEmitter &e, TrapOp) {
  e.builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  return e.flow.end(e.builder.CreateUnreachable());
}

static Value *emitBlockAddress(FunctionEmitter &e, BlockAddressOp op) {
  return llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      e.module.getLabelAddress(op.getBlockAddrInfo(), op.getLoc()),
      e.getType(op));
}

void lowering::addControlFlowHandlers(HandlerTable &table) {
  constexpr bool anywhere = false;
  table.add(emitScope, anywhere);
  table.add(emitStatement<IfOp>, anywhere);
  table.add(emitStatement<TernaryOp>, anywhere);
  table.add(emitStatement<CaseOp>, anywhere);
  table.add(emitStatement<LabelOp>, anywhere);
  table.add(emitStatement<PadOp>, anywhere);
  table.add(emitStatement<ReturnOp>, anywhere);
  table.add(emitLoop<WhileOp>, anywhere);
  table.add(emitLoop<DoWhileOp>, anywhere);
  table.add(emitLoop<ForOp>, anywhere);
  table.add(emitJump<BreakOp>, anywhere);
  table.add(emitJump<ContinueOp>, anywhere);
  table.add(emitJump<GotoOp>, anywhere);
  table.add(emitUnreachable, anywhere);
  table.add(emitBlockAddress, anywhere);
  table.add(emitTrap);
  table.add(emitStatement<SwitchOp>);
  table.add(emitStatement<IndirectGotoOp>);
  table.add(emitStatement<BrOp>);
  table.add(emitStatement<BrCondOp>);
  table.add(emitStatement<SwitchFlatOp>);
  table.add(emitStatement<IndirectBrOp>);
}
