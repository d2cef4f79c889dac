//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Collects the facts of a function.
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "Forms.h"
#include "Subjects.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

namespace {
class Collector : public InstVisitor<Collector> {
public:
  explicit Collector(const DataLayout &Layout)
      : Layout(Layout), Names(Layout) {}

  void collect(Instruction &I);

  void visitInstruction(Instruction &I) { addOperation(I); }
  void visitLoadInst(LoadInst &I) {
    addScalar("read", I, I.getType(), I.getOrdering());
  }
  void visitStoreInst(StoreInst &I) {
    addScalar("write", I, I.getValueOperand()->getType(), I.getOrdering());
  }
  void visitAtomicRMWInst(AtomicRMWInst &I) {
    addScalar("update", I, I.getType(), I.getOrdering());
  }
  void visitAtomicCmpXchgInst(AtomicCmpXchgInst &I) {
    addScalar("update", I, I.getNewValOperand()->getType(),
              I.getMergedOrdering());
  }
  void visitFenceInst(FenceInst &I);
  void visitUnreachableInst(UnreachableInst &I);
  void visitMemIntrinsic(MemIntrinsic &I);
  void visitCallBase(CallBase &Call);

  std::vector<Fact> Facts;

private:
  Fact &add(StringRef Kind, const Twine &Name, hash_code Subject);
  void addOperation(const User &U);
  void addLoop(const MDNode &Loop);
  void addAccess(StringRef Kind, Access Memory, uint64_t Size);
  template <typename InstT>
  void addScalar(StringRef Kind, InstT &I, Type *Ty, AtomicOrdering Ordering);
  bool tryAddLibraryAtomic(CallBase &Call);
  bool staysInObject(const GEPOperator &GEP);

  const DataLayout &Layout;
  Subjects Names;
  Instruction *Current = nullptr;
};
} // namespace

Fact &Collector::add(StringRef Kind, const Twine &Name, hash_code Subject) {
  Fact &New = Facts.emplace_back();
  New.Kind = Kind;
  New.Name = Name.str();
  New.Subject = Subject;
  New.Location = Current->getDebugLoc();
  return New;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

static int64_t getNumber(const MDOperand &Operand) {
  return mdconst::extract<ConstantInt>(Operand)->getSExtValue();
}

void Collector::addAccess(StringRef Kind, Access Memory, uint64_t Size) {
  auto [Base, Offset] = Names.split(Memory.Pointer);
  auto GetRange = [Offset = uint64_t(Offset)](uint64_t Begin, uint64_t Count) {
    return ByteRange{int64_t(Offset + Begin), int64_t(Offset + Begin + Count)};
  };
  Memory.Bytes = GetRange(0, Size);
  const Value *Object = getUnderlyingObject(Base);
  const auto *Arg = dyn_cast<Argument>(Object);
  const auto *Global = dyn_cast<GlobalVariable>(Object);
  Memory.IsLocal = isa<AllocaInst>(Object) ||
                   (Global && Global->isConstant()) ||
                   (Arg && (Arg->hasPointeeInMemoryValueAttr() ||
                            Arg->hasAttribute(Attribute::DeadOnReturn)));
  if (const MDNode *Tag = Current->getMetadata(LLVMContext::MD_tbaa))
    Memory.Tags.emplace_back(Memory.Bytes, Tag);
  if (const MDNode *Parts = Current->getMetadata(LLVMContext::MD_tbaa_struct))
    for (unsigned I = 0; I < Parts->getNumOperands(); I += 3)
      Memory.Tags.emplace_back(GetRange(getNumber(Parts->getOperand(I)),
                                        getNumber(Parts->getOperand(I + 1))),
                               cast<MDNode>(Parts->getOperand(I + 2)));

  Fact &New = add(Kind, "", Names.get(Base));
  New.Counterpart = Memory.isAtomic()   ? Fact::Some
                    : Memory.IsVolatile ? Fact::Each
                                        : Fact::Optional;
  if (!Memory.IsBulk)
    New.Has = getTraits(*Current);
  New.Memory = std::move(Memory);
}

template <typename InstT>
void Collector::addScalar(StringRef Kind, InstT &I, Type *Ty,
                          AtomicOrdering Ordering) {
  Access Memory;
  Memory.Pointer = I.getPointerOperand();
  Memory.Alignment = I.getAlign();
  Memory.IsVolatile = I.isVolatile();
  Memory.Ordering = Ordering;
  const auto *Stored = std::is_same_v<InstT, StoreInst>
                           ? dyn_cast<Constant>(I.getOperand(0))
                           : nullptr;
  Memory.Clears =
      Stored && Stored->isNullValue() && !I.hasMetadata(LLVMContext::MD_tbaa);
  addAccess(Kind, Memory, Layout.getTypeStoreSize(Ty).getKnownMinValue());
}

void Collector::visitMemIntrinsic(MemIntrinsic &I) {
  const auto *Length = dyn_cast<ConstantInt>(I.getLength());
  uint64_t Size = Length ? Length->getZExtValue() : 1;
  auto AddSide = [&](StringRef Kind, Value *Pointer, MaybeAlign Alignment) {
    Access Memory;
    Memory.Pointer = Pointer;
    Memory.Alignment = Alignment.valueOrOne();
    Memory.IsVolatile = I.isVolatile();
    Memory.IsBulk = true;
    const auto *Fill = dyn_cast<MemSetInst>(&I);
    Memory.Clears = Fill && isa<Constant>(Fill->getValue()) &&
                    cast<Constant>(Fill->getValue())->isNullValue();
    addAccess(Kind, Memory, Size);
  };
  if (!Size)
    return;
  AddSide("write", I.getRawDest(), I.getDestAlign());
  if (auto *Transfer = dyn_cast<MemTransferInst>(&I))
    AddSide("read", Transfer->getRawSource(), Transfer->getSourceAlign());
  if (I.isForceInlined())
    visitCallBase(I);
}

/// A call of the generic atomic library stands for the instruction that the
/// back end would turn into it.
bool Collector::tryAddLibraryAtomic(CallBase &Call) {
  auto [Kind, OrderIndex] =
      StringSwitch<std::pair<StringRef, unsigned>>(
          Call.getCalledOperand()->getName())
          .Case("__atomic_load", {"read", 3})
          .Case("__atomic_store", {"write", 3})
          .Cases({"__atomic_exchange", "__atomic_compare_exchange"},
                 {"update", 4})
          .Default({});
  if (Kind.empty() || OrderIndex >= Call.arg_size())
    return false;
  const auto *Size = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  const auto *Order = dyn_cast<ConstantInt>(Call.getArgOperand(OrderIndex));
  Access Memory;
  Memory.Pointer = Call.getArgOperand(1);
  if (!Size || !Memory.Pointer->getType()->isPointerTy())
    return false;
  // In the order of C's `memory_order`.
  using O = AtomicOrdering;
  static constexpr O Orderings[] = {O::Monotonic, O::Acquire, O::Acquire,
                                    O::Release, O::AcquireRelease};
  Memory.Ordering = Order && Order->getValue().ult(std::size(Orderings))
                        ? Orderings[Order->getZExtValue()]
                        : O::SequentiallyConsistent;
  Memory.IsBulk = true;
  addAccess(Kind, Memory, Size->getZExtValue());
  return true;
}

void Collector::visitFenceInst(FenceInst &I) {
  Fact &New =
      add("operation",
          Twine("fence ") + toIRString(I.getOrdering()) +
              (I.getSyncScopeID() == SyncScope::SingleThread ? " in one thread"
                                                             : ""),
          0);
  New.Counterpart = Fact::Some;
}

//===----------------------------------------------------------------------===//
// Calls and other operations
//===----------------------------------------------------------------------===//

static Fact::CounterpartKind getCounterpart(const CallBase &Call) {
  // C does not say what happens if a cleanup unwinds while it is being run for
  // unwinding. Classic CodeGen aborts.
  if (Call.getParent()->getName().starts_with("terminate."))
    return Fact::Optional;
  switch (Call.getIntrinsicID()) {
  // The plain operation that could stand in for these gives another value.
  case Intrinsic::fmuladd:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
  case Intrinsic::objectsize:
  // A loader may change what these give.
  case Intrinsic::preserve_array_access_index:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::preserve_struct_access_index:
  case Intrinsic::preserve_union_access_index:
    return Fact::Some;
  case Intrinsic::assume:
  case Intrinsic::invariant_start:
    return Fact::InClassic;
  // The two sides classify a number in different steps.
  case Intrinsic::experimental_constrained_fcmp:
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
    return Fact::Optional;
  default:
    // Either side may fold strict arithmetic on constants, if it is exact.
    if (isa<ConstrainedFPIntrinsic>(Call) &&
        all_of(Call.args(), IsaPred<Constant, MetadataAsValue>))
      return Fact::Optional;
    return Call.mayHaveSideEffects() ? Fact::Some : Fact::Optional;
  }
}

void Collector::visitCallBase(CallBase &Call) {
  if (Call.isLifetimeStartOrEnd() || tryAddLibraryAtomic(Call))
    return;
  const Value *Callee = Call.getCalledOperand();
  std::string Name;
  if (const auto *Asm = dyn_cast<InlineAsm>(Callee))
    Name = ("asm " + Asm->getAsmString()).str();
  else if (isa<MemIntrinsic>(Call) ||
           is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat},
                        Call.getIntrinsicID()))
    Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  else if (isa<GlobalValue>(Callee))
    Name = Callee->getName();
  Fact &New = add("call", Name, Names.get(&Call));
  New.Counterpart = getCounterpart(Call);
  New.Has = getTraits(Call);
  if (Call.arg_size() == 1) {
    const auto *Object = dyn_cast<Argument>(Call.getArgOperand(0));
    New.IsOnResult = Object ? Object->hasStructRetAttr()
                            : Call.getArgOperand(0)->getName() == "__retval";
  }
  // Classic CodeGen has one trap of each kind for a whole function.
  if (Call.getIntrinsicID() == Intrinsic::ubsantrap) {
    New.Name +=
        " " + utostr(cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue());
    New.Location = nullptr;
  }
}

void Collector::visitUnreachableInst(UnreachableInst &I) {
  // After a call, it says no more than the callee's attributes do.
  if (!isa_and_present<CallBase>(I.getPrevNode()) &&
      !isa_and_present<InvokeInst>(
          I.getParent()->getSinglePredecessor()
              ? I.getParent()->getSinglePredecessor()->getTerminator()
              : nullptr))
    add("operation", "unreachable", 0).Counterpart = Fact::InClassic;
}

/// Returns whether \p GEP is plainly in bounds, so that its flags say nothing.
bool Collector::staysInObject(const GEPOperator &GEP) {
  if (GEP.hasAllZeroIndices())
    return true;
  auto [Base, Offset] = Names.split(&GEP);
  std::optional<TypeSize> Size = getBaseObjectSize(Base, Layout, nullptr);
  return Size && Offset >= Names.split(GEP.getPointerOperand()).second &&
         Offset >= 0 && uint64_t(Offset) <= Size->getKnownMinValue();
}

void Collector::addOperation(const User &U) {
  const auto *GEP = dyn_cast<GEPOperator>(&U);
  if (!isa<GEPOperator, BinaryOperator, CastInst, FPMathOperator>(U) ||
      (GEP && staysInObject(*GEP)))
    return;
  Fact &New = add("operation",
                  Instruction::getOpcodeName(Operator::getOpcode(&U)) +
                      (" " + getTypeForm(U.getType())),
                  Names.get(&U));
  New.Has = getTraits(U);
  // An address that stays in bounds and moves forwards cannot wrap.
  if (GEP && GEP->isInBounds() && all_of(GEP->indices(), [&](const Use &Index) {
        return isKnownNonNegative(Index, Layout);
      }))
    New.Has.add(Traits::Implied, "nuw");
}

void Collector::addLoop(const MDNode &Loop) {
  Fact &New = add("loop", "", 0);
  for (const MDOperand &Operand : reverse(drop_begin(Loop.operands()))) {
    if (const auto *Location = dyn_cast<DILocation>(Operand)) {
      New.Location = Location;
      continue;
    }
    // The other properties steer passes, and change no result.
    StringRef Name =
        cast<MDString>(cast<MDNode>(Operand)->getOperand(0))->getString();
    New.Has.add(Traits::Promise, Name,
                Name == "llvm.loop.mustprogress" ||
                    Name == "llvm.loop.parallel_accesses");
  }
  New.Subject = hash_value(New.Location ? New.Location->getLine() : 0);
}

void Collector::collect(Instruction &I) {
  Current = &I;
  // With the operands named first, no recursion is deep.
  Names.get(&I);
  // The stores of `-ftrivial-auto-var-init` have a check of their own.
  if (I.hasMetadata(LLVMContext::MD_annotation))
    return;
  for (const Value *Operand : I.operands())
    for (; isa<ConstantExpr>(Operand);
         Operand = cast<User>(Operand)->getOperand(0))
      addOperation(*cast<User>(Operand));
  if (const MDNode *Loop = I.getMetadata(LLVMContext::MD_loop))
    addLoop(*Loop);
  visit(I);
}

/// Folds the conditions that are constant, and drops the blocks behind them.
static void dropDeadBlocks(Function &F) {
  for (bool Changed = true; Changed;) {
    Changed = removeUnreachableBlocks(F);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (I.getType()->isIntOrPtrTy() && !isa<CallBase, GetElementPtrInst>(I))
        if (Value *Known = simplifyInstruction(&I, F.getDataLayout());
            isa_and_present<ConstantInt, Function>(Known)) {
          I.replaceAllUsesWith(Known);
          I.eraseFromParent();
          Changed = true;
        }
  }
}

/// CIR may keep a wide integer in an array of words. Gives such a slot the type
/// that is stored in it, so that it is promoted as classic CodeGen's is.
static void retypeWideInteger(AllocaInst &Slot) {
  const DataLayout &Layout = Slot.getDataLayout();
  Type *Words = Slot.getAllocatedType();
  for (User *U : Slot.users())
    if (auto *Store = dyn_cast<StoreInst>(U))
      if (Type *Stored = Store->getValueOperand()->getType();
          Words->isArrayTy() && Stored->isIntegerTy() &&
          Stored->getIntegerBitWidth() > 64 &&
          Layout.getTypeAllocSize(Stored) == Layout.getTypeAllocSize(Words))
        return Slot.setAllocatedType(Stored);
}

BodyFacts abidiff::collectFacts(Function &F) {
  std::vector<std::pair<WeakVH, unsigned>> Effects;
  for (Instruction &I : instructions(F))
    if (I.getDebugLoc() &&
        (I.isVolatile() || I.isAtomic() || isa<CallBase>(I)) &&
        !I.isLifetimeStartOrEnd())
      Effects.emplace_back(&I, I.getDebugLoc().getLine());
  removeUnreachableBlocks(F);
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
      retypeWideInteger(*Slot);
      if (isAllocaPromotable(Slot))
        Slots.push_back(Slot);
    }
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
  dropDeadBlocks(F);

  Collector C(F.getDataLayout());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      C.collect(I);
  BodyFacts Result = {std::move(C.Facts), {}};
  for (const auto &[Effect, Line] : Effects)
    if (!Effect)
      Result.DeadLines.insert(Line);
  return Result;
}
