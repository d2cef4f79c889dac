//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the signature, blocks and branches of a function, and declares it as an
// entry point or an export.
//
//===----------------------------------------------------------------------===//

#include "EmitFunction.h"
#include "ValueTable.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

class FunctionEmitter {
public:
  FunctionEmitter(Function &F, const ControlFlow &Flow, ModuleBuilder &Out,
                  Declarations &Decls, EntryPoint *Entry)
      : F(F), Flow(Flow), Out(Out), Decls(Decls), Values(Out, Decls, F, Entry) {
  }

  Expected<Id> run();
  /// Where the function was when it failed.
  DebugLoc Location;

private:
  Expected<Id> emitSignature();
  bool canExpressOperands(Instruction &I) const;
  Error emit(Instruction &I);
  void emitPhi(PHINode &Phi);
  void emitMerge(Instruction &Terminator);
  Error emitTerminator(Instruction &I);
  void declareEntryPoint(Id Function, const EntryPoint &Entry);
  void declareExport(Id Function);
  Id getLabel(const BasicBlock *Block);

  Function &F;
  const ControlFlow &Flow;
  ModuleBuilder &Out;
  Declarations &Decls;
  ValueTable Values;
  DenseMap<const BasicBlock *, Id> Labels;

  /// An operand of a phi, which may be defined later.
  struct Incoming {
    size_t Position;
    Value *V;
    size_t Piece;
  };
  SmallVector<Incoming> Unresolved;
};

} // namespace

Id FunctionEmitter::getLabel(const BasicBlock *Block) {
  Id &Label = Labels[Block];
  if (!Label)
    Label = Out.makeId();
  return Label;
}

Expected<Id> FunctionEmitter::emitSignature() {
  Words Types;
  for (Type *Ty : F.getFunctionType()->subtypes()) {
    Argument *Parameter = Types.empty() ? nullptr : F.getArg(Types.size() - 1);
    bool IsPointer = Parameter && Ty->isPointerTy();
    if (IsPointer)
      Ty = getParameterShape(*Parameter);
    if (!Ty->isVoidTy() &&
        (!Declarations::canExpress(Ty) || !(IsPointer || isOnePiece(Ty))))
      return createStringError(
          "an export cannot take or return a resource or a matrix");
    Id Declared = Decls.getType(Ty);
    Types.push_back(
        IsPointer ? Decls.getPointerType(spv::StorageClassFunction, Declared)
                  : Declared);
  }
  Id Result = Out.define(
      ModuleBuilder::Code, spv::OpFunction, Types[0],
      {spv::FunctionControlMaskNone, Out.getType(spv::OpTypeFunction, Types)});
  for (auto [Parameter, Ty] : zip(F.args(), drop_begin(Types)))
    Values.set(Parameter, Out.define(ModuleBuilder::Code,
                                     spv::OpFunctionParameter, Ty, {}));
  return Result;
}

void FunctionEmitter::emitPhi(PHINode &Phi) {
  SmallSetVector<BasicBlock *, 4> Sources(from_range, Phi.blocks());
  SmallVector<Type *> Types;
  appendPieceTypes(Phi.getType(), Types);
  Words Ids;
  for (auto [Piece, Ty] : enumerate(Types)) {
    Words Operands;
    for (BasicBlock *Source : Sources)
      Operands.append({0, getLabel(Source)});
    Ids.push_back(Values.emit(spv::OpPhi, Ty, Operands));
    size_t First = Out.getCodeSize() - Operands.size();
    for (auto [Index, Source] : enumerate(Sources))
      Unresolved.push_back(
          {First + 2 * Index, Phi.getIncomingValueForBlock(Source), Piece});
  }
  Values.set(Phi, Ids);
}

static Word getLoopControl(const Instruction &BackEdge) {
  MDNode *Hints = BackEdge.getMetadata(LLVMContext::MD_loop);
  if (findOptionMDForLoopID(Hints, "llvm.loop.unroll.disable"))
    return spv::LoopControlDontUnrollMask;
  for (StringRef Hint : {"llvm.loop.unroll.enable", "llvm.loop.unroll.full",
                         "llvm.loop.unroll.count"})
    if (findOptionMDForLoopID(Hints, Hint))
      return spv::LoopControlUnrollMask;
  return spv::LoopControlMaskNone;
}

static Word getSelectionControl(const Instruction &Branch) {
  MDNode *Hint = Branch.getMetadata("hlsl.controlflow.hint");
  if (!Hint)
    return spv::SelectionControlMaskNone;
  // Clang writes 1 for [branch] and 2 for [flatten].
  return mdconst::extract<ConstantInt>(Hint->getOperand(1))->isOne()
             ? spv::SelectionControlDontFlattenMask
             : spv::SelectionControlFlattenMask;
}

void FunctionEmitter::emitMerge(Instruction &Terminator) {
  auto [Merge, Continue] = Flow.Headers.lookup(Terminator.getParent());
  if (Continue)
    Values.emit(spv::OpLoopMerge, {getLabel(Merge), getLabel(Continue),
                                   getLoopControl(*Continue->getTerminator())});
  else if (Merge)
    Values.emit(spv::OpSelectionMerge,
                {getLabel(Merge), getSelectionControl(Terminator)});
}

Error FunctionEmitter::emitTerminator(Instruction &I) {
  emitMerge(I);
  if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    if (Branch->isUnconditional())
      Values.emit(spv::OpBranch, getLabel(I.getSuccessor(0)));
    else
      Values.emit(spv::OpBranchConditional,
                  {Values.get(Branch->getCondition()),
                   getLabel(I.getSuccessor(0)), getLabel(I.getSuccessor(1))});
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Words Operands = {Values.get(Switch->getCondition()),
                      getLabel(Switch->getDefaultDest())};
    for (auto Case : Switch->cases()) {
      append_range(Operands, getLiteral(Case.getCaseValue()));
      Operands.push_back(getLabel(Case.getCaseSuccessor()));
    }
    Values.emit(spv::OpSwitch, Operands);
  } else if (auto *Return = dyn_cast<ReturnInst>(&I)) {
    if (Value *Result = Return->getReturnValue())
      Values.emit(spv::OpReturnValue, Values.get(Result));
    else
      Values.emit(spv::OpReturn, {});
  } else if (isa<UnreachableInst>(I)) {
    // An instruction that ends the thread has ended the block.
    auto *Last = dyn_cast_or_null<CallInst>(I.getPrevNode());
    if (!Last || !Last->doesNotReturn() || !Decls.Vars.getOperation(*Last))
      Values.emit(spv::OpUnreachable, {});
  } else {
    return emitOperation(I, Values);
  }
  return Error::success();
}

bool FunctionEmitter::canExpressOperands(Instruction &I) const {
  auto Operands = isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands();
  if (isAccess(I) ||
      (isa<CallInst>(I) && Decls.Vars.getOperation(cast<CallInst>(I))))
    return all_of(Operands, [&](Value *V) { return Values.has(V); });
  return (I.getType()->isVoidTy() || Declarations::canExpress(I.getType())) &&
         all_of(Operands, [&](Value *V) {
           return isa<BasicBlock>(V) ||
                  (Declarations::canExpress(V->getType()) &&
                   (isa<Instruction>(V) || Values.has(V)));
         });
}

Error FunctionEmitter::emit(Instruction &I) {
  // A structured alloca has been replaced. A handle is left only for a user
  // that will be reported.
  if (isa<AllocaInst, StructuredAllocaInst, ConvergenceControlInst>(I) ||
      I.getType()->isTargetExtTy() || isAssumeLikeIntrinsic(&I))
    return Error::success();

  auto *Call = dyn_cast<CallInst>(&I);
  if (!canExpressOperands(I))
    return Call ? createCallError(*Call)
                : createStringError(
                      Twine("SPIR-V cannot express the operands of '") +
                      I.getOpcodeName() + "'");
  if (isAccess(I))
    return emitAccess(I, Values);
  if (const Operation *Op = Call ? Decls.Vars.getOperation(*Call) : nullptr)
    return emitInstruction(*Call, *Op, Values);
  if (Call)
    return emitCall(*Call, Values);
  if (I.isTerminator())
    return emitTerminator(I);
  if (!isa<PHINode>(I))
    return emitOperation(I, Values);
  emitPhi(cast<PHINode>(I));
  return Error::success();
}

void FunctionEmitter::declareEntryPoint(Id Function, const EntryPoint &Entry) {
  Words Operands = {Entry.Stage, Function};
  appendString(Operands, Entry.Name);
  append_range(Operands, Values.getInterface());
  Out.add(ModuleBuilder::EntryPoints, spv::OpEntryPoint, Operands);
  for (Words Mode : Entry.Modes) {
    Mode.insert(Mode.begin(), Function);
    Out.add(ModuleBuilder::ExecutionModes, spv::OpExecutionMode, Mode);
  }
  for (spv::Capability Needed : Entry.Needs)
    Out.require(Needed);
  for (StringRef Extension : Entry.Extensions)
    Out.requireExtension(Extension);
}

/// Returns the instructions that the values behind a fence are computed by.
static SmallPtrSet<const Value *, 8> findPrecise(Function &F) {
  SmallSetVector<Value *, 8> Found;
  for (IntrinsicInst *Call : collect<IntrinsicInst>(F))
    if (Call->getIntrinsicID() == Intrinsic::arithmetic_fence)
      Found.insert(Call);
  for (size_t Next = 0; Next != Found.size(); ++Next) {
    Value *V = Found[Next];
    if (auto *I = dyn_cast<Instruction>(V))
      Found.insert_range(I->operand_values());
    // What is loaded from a variable may be anything that is stored to it.
    if (V->getType()->isPointerTy() && !isa<Function>(V))
      for (User *U : V->users())
        if (isa<StoreInst, StructuredGEPInst>(U))
          Found.insert(U);
  }
  return {Found.begin(), Found.end()};
}

void FunctionEmitter::declareExport(Id Function) {
  Words Linkage = {spv::DecorationLinkageAttributes};
  appendString(Linkage, F.getName());
  Linkage.push_back(spv::LinkageTypeExport);
  Out.decorate(Function, Linkage);
}

Expected<Id> FunctionEmitter::run() {
  size_t Start = Out.getCodeSize();
  SmallPtrSet<const Value *, 8> Precise = findPrecise(F);
  bool IsAllPrecise = decode<EntryPoint>(F).value_or(EntryPoint()).IsPrecise;
  Expected<Id> Function = emitSignature();
  if (!Function)
    return Function.takeError();
  Out.name(*Function, F.getName());

  for (BasicBlock *Block : Flow.Order) {
    Values.Block = Block;
    Values.emit(spv::OpLabel, getLabel(Block));
    if (Block->isEntryBlock()) {
      for (AllocaInst *Local : collect<AllocaInst>(F)) {
        Id Ty = Decls.getPointerType(spv::StorageClassFunction,
                                     Decls.getType(Local->getAllocatedType()));
        Values.set(*Local, Out.define(ModuleBuilder::Code, spv::OpVariable, Ty,
                                      spv::StorageClassFunction));
        Out.name(Values.get(Local), Local->getName());
      }
    }
    DebugLoc Line;
    for (Instruction &I : *Block) {
      if (const DebugLoc &Own = I.getDebugLoc();
          Own && Own.getLine() && !isa<PHINode, UnreachableInst>(I) &&
          std::exchange(Line, Own) != Own) {
        Out.Files.insert(Own->getFilename());
        Values.emit(spv::OpLine, {Out.getString(Own->getFilename()),
                                  Own.getLine(), Own.getCol()});
      }
      Location = I.getDebugLoc();
      Values.IsPrecise = IsAllPrecise || Precise.contains(&I);
      if (Error Failure = emit(I))
        return Failure;
    }
  }
  Values.emit(spv::OpFunctionEnd, {});
  for (auto [Position, V, Piece] : Unresolved) {
    Id Resolved = Values.getPieces(V)[Piece];
    assert(!Out.codeAt(Position) && "the operand of a phi was left blank");
    Out.codeAt(Position) = Resolved;
  }

  Out.removeUnused(Start);

  if (Values.Entry)
    declareEntryPoint(*Function, *Values.Entry);
  else
    declareExport(*Function);
  return Function;
}

/// Upstream's IR has the stage and the size of a group as attributes.
static Expected<std::optional<EntryPoint>> getEntryPoint(const Function &F) {
  StringRef Stage = F.getFnAttribute("hlsl.shader").getValueAsString();
  if (auto Described = decode<EntryPoint>(F); Described || Stage.empty())
    return Described;
  EntryPoint Entry = {spv::ExecutionModelVertex, F.getName().str()};
  if (Stage == "pixel") {
    Entry.Stage = spv::ExecutionModelFragment;
    Entry.Modes = {{spv::ExecutionModeOriginUpperLeft}};
  } else if (Stage == "compute") {
    Entry.Stage = spv::ExecutionModelGLCompute;
    Entry.Modes = {{spv::ExecutionModeLocalSize}};
    for (StringRef Size :
         split(F.getFnAttribute("hlsl.numthreads").getValueAsString(), ','))
      if (Size.getAsInteger(10, Entry.Modes[0].emplace_back()))
        return createStringError("a compute shader needs [numthreads]");
  } else if (Stage != "vertex") {
    return createStringError(Stage + " shaders are not supported");
  }
  return Entry;
}

Id spirv::emitFunction(Function &F, const ControlFlow &Flow, ModuleBuilder &Out,
                       Declarations &Decls) {
  std::optional<EntryPoint> Entry;
  if (Error Failure = getEntryPoint(F).moveInto(Entry)) {
    reportUnsupported(F, toString(std::move(Failure)));
    return 0;
  }
  FunctionEmitter Emitter(F, Flow, Out, Decls, Entry ? &*Entry : nullptr);
  Expected<Id> Function = Emitter.run();
  if (Function)
    return *Function;
  reportUnsupported(F, toString(Function.takeError()), Emitter.Location);
  return 0;
}
