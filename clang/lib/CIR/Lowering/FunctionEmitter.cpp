//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Walks a function's ops, and hands each to its handler.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "Coroutines.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

FunctionEmitter::FunctionEmitter(ModuleEmitter &module, FuncOp source,
                                 llvm::Function &function)
    : module(module), source(source), function(function),
      builder(module.getContext()), flow(*this), aggregates(*this) {
  // LLVM wants every operation of such a function to be constrained.
  builder.setIsFPConstrained(
      function.hasFnAttribute(llvm::Attribute::StrictFP));
  builder.setDefaultConstrainedRounding(llvm::RoundingMode::NearestTiesToEven);
  builder.setDefaultConstrainedExcept(llvm::fp::ebIgnore);
}

Value *FunctionEmitter::get(mlir::Value value) {
  if (Value *known = values.lookup(value))
    return known;
  module.error(value.getLoc()) << "this value is used before it is defined";
  return llvm::PoisonValue::get(getType(value));
}

llvm::AllocaInst *FunctionEmitter::createSlot(llvm::Type *type,
                                              llvm::Align align,
                                              const llvm::Twine &name) {
  llvm::BasicBlock &entry = function.getEntryBlock();
  auto *slot = new llvm::AllocaInst(
      type, module.getDataLayout().getAllocaAddrSpace(), nullptr, align, name);
  slot->insertInto(&entry, lastSlot ? std::next(lastSlot->getIterator())
                                    : entry.begin());
  return lastSlot = slot;
}

llvm::Type *FunctionEmitter::getAccessType(mlir::Type type) {
  llvm::Type *memory = module.types.getMemory(type);
  if (memory->isArrayTy() && mlir::isa<IntType>(type))
    return builder.getIntNTy(8 * module.getSize(type));
  return memory;
}

Value *FunctionEmitter::toMemory(Value *value, mlir::Type type) {
  if (!value->getType()->isIntegerTy())
    return value;
  return builder.CreateIntCast(value, getAccessType(type), isSigned(type));
}

Value *FunctionEmitter::fromMemory(Value *value, mlir::Type type) {
  if (!value->getType()->isIntegerTy())
    return value;
  return builder.CreateTrunc(value, module.types.getValue(type));
}

Value *FunctionEmitter::createMath(llvm::Intrinsic::ID id, llvm::Type *result,
                                   llvm::ArrayRef<Value *> args) {
  llvm::Intrinsic::ID constrained = llvm::Intrinsic::not_intrinsic;
  // The lookup would take the `.sat` of `fptosi.sat` for an overloaded type.
  if (builder.getIsFPConstrained() &&
      llvm::Intrinsic::getBaseName(id).count('.') == 1)
    constrained = llvm::Intrinsic::lookupIntrinsicID(
        ("llvm.experimental.constrained." +
         llvm::Intrinsic::getBaseName(id).drop_front(strlen("llvm.")))
            .str());
  if (!constrained)
    return builder.CreateIntrinsic(result, id, args);

  llvm::SmallVector<llvm::Type *, 2> overloads = {result};
  if (result != args[0]->getType())
    overloads.push_back(args[0]->getType());
  if (id == llvm::Intrinsic::ldexp)
    overloads.push_back(args[1]->getType());
  return builder.CreateConstrainedFPCall(
      llvm::Intrinsic::getOrInsertDeclaration(function.getParent(), constrained,
                                              overloads),
      args);
}

static const HandlerTable &getHandlers() {
  static const HandlerTable handlers = [] {
    HandlerTable table;
    for (auto add :
         {addArithmeticHandlers, addAtomicHandlers, addBuiltinHandlers,
          addCallHandlers, addCastHandlers, addControlFlowHandlers,
          addMemoryHandlers, addUnwindingHandlers, addVectorHandlers})
      add(table);
    return table;
  }();
  return handlers;
}

Value *FunctionEmitter::runHandler(mlir::Operation *op) {
  const HandlerTable::Entry *entry = getHandlers().find(op);
  if (!entry) {
    module.error(op->getLoc())
        << "'" << op->getName() << "' cannot be emitted as LLVM IR";
    return nullptr;
  }
  debug.moveTo(op);
  if (entry->needsBlock)
    flow.ensureBlock();
  llvm::BasicBlock *first = builder.GetInsertBlock();
  Value *result = entry->call(entry->handler, *this, op);
  if (module.options.onEmitted && !op->getNumRegions())
    for (llvm::BasicBlock *block : {first, builder.GetInsertBlock()})
      if (block)
        module.options.onEmitted(op, *block);
  debug.moveAfter(op, result);
  if (result && op->getNumResults())
    set(op->getResult(0), result);
  return result;
}

static llvm::FastMathFlags convertFastMath(FastMathFlags flags) {
  auto has = [&](FastMathFlags flag) {
    return bitEnumContainsAll(flags, flag);
  };
  llvm::FastMathFlags result;
  result.setAllowReassoc(has(FastMathFlags::reassoc));
  result.setNoNaNs(has(FastMathFlags::nnan));
  result.setNoInfs(has(FastMathFlags::ninf));
  result.setNoSignedZeros(has(FastMathFlags::nsz));
  result.setAllowReciprocal(has(FastMathFlags::arcp));
  result.setAllowContract(has(FastMathFlags::contract));
  result.setApproxFunc(has(FastMathFlags::afn));
  return result;
}

void FunctionEmitter::emitWithAttributes(mlir::Operation *op) {
  llvm::IRBuilderBase::FastMathFlagGuard guard(builder);
  mlir::DictionaryAttr attrs = op->getRawDictionaryAttrs();
  if (auto flags = attrs.getAs<FastMathFlagsAttr>(CIRDialect::fastMathAttrName))
    builder.setFastMathFlags(convertFastMath(flags.getValue()));
  if (auto environment = attrs.getAs<FEnvAttr>(CIRDialect::fenvAttrName)) {
    function.addFnAttr(llvm::Attribute::StrictFP);
    builder.setIsFPConstrained(true);
    builder.setDefaultConstrainedRounding(
        *llvm::convertStrToRoundingMode(environment.getRounding()));
    builder.setDefaultConstrainedExcept(
        *llvm::convertStrToExceptionBehavior(environment.getExceptions()));
  }
  if (auto *instruction =
          llvm::dyn_cast_or_null<llvm::Instruction>(runHandler(op)))
    module.attributes.annotate(instruction, op);
}

void FunctionEmitter::emit(mlir::Operation *op) {
  if (module.hasFailed() || ControlFlow::isDeferred(op))
    return;
  // The attributes of a statement are not for the ops in it.
  if (op->getRawDictionaryAttrs().empty() || op->getNumRegions())
    runHandler(op);
  else
    emitWithAttributes(op);
}

/// Computes again what \p use needs, if a jump can pass its definition by.
/// Returns false if that would change the program.
static bool recompute(llvm::Use &use, const llvm::DominatorTree &dominators) {
  auto *definition = llvm::dyn_cast<llvm::Instruction>(use.get());
  if (!definition || dominators.dominates(definition, use))
    return true;
  if (llvm::isa<llvm::PHINode, llvm::AllocaInst>(definition) ||
      definition->mayReadOrWriteMemory())
    return false;
  auto *user = llvm::cast<llvm::Instruction>(use.getUser());
  if (auto *phi = llvm::dyn_cast<llvm::PHINode>(user))
    user = phi->getIncomingBlock(use)->getTerminator();
  llvm::Instruction *copy = definition->clone();
  copy->insertBefore(user->getIterator());
  use.set(copy);
  return llvm::all_of(copy->operands(), [&](llvm::Use &operand) {
    return recompute(operand, dominators);
  });
}

/// MLIR's passes know nothing of labels, and so may share a value across one.
static bool repairDominance(llvm::Function &function) {
  llvm::DominatorTree dominators(function);
  for (llvm::Instruction &instruction : llvm::instructions(function))
    for (llvm::Use &use : instruction.operands())
      if (!recompute(use, dominators))
        return false;
  return true;
}

void FunctionEmitter::emitBody() {
  // Clang names this block, and upstream's translation of CIR text does not.
  builder.SetInsertPoint(llvm::BasicBlock::Create(
      module.getContext(), module.options.fromCIRGen ? "entry" : "", &function,
      function.empty() ? nullptr : &function.front()));
  for (auto [argument, target] :
       llvm::zip(source.getArguments(), function.args()))
    set(argument, &target);
  if (module.controlsConvergence)
    convergence =
        llvm::ConvergenceControlInst::CreateEntry(function.getEntryBlock());
  debug.begin(source);
  flow.emitRegion(source.getBody());
  flow.finish(source);
  if (module.hasFailed())
    return;
  debug.finish();

  if (!module.options.fromCIRGen && !repairDominance(function))
    module.error(source.getLoc())
        << "a jump passes the definition of a value that is used after it";
  else if (flow.hasDeadBlocks())
    llvm::EliminateUnreachableBlocks(function);
  if (returnSlot && returnSlot->use_empty())
    returnSlot->eraseFromParent();
  if (function.isPresplitCoroutine() && !module.hasFailed() &&
      !completeCoroutine(function))
    module.error(source.getLoc())
        << "a coroutine needs a slot for its promise, and one 'coro.begin' "
           "before all that uses its frame";
  // A function that says so itself has its tokens already.
  if (source->getDiscardableAttr(CIRDialect::coroutineAttrName))
    function.setPresplitCoroutine();
}
