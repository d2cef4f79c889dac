//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Removes the differences between a shader's variables and the types that they
// are accessed as, which would keep them from being split and promoted.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;

/// SPIR-V's vectors are no longer than this.
static constexpr unsigned MaxLanes = 4;

static Value *createLaneAddress(IRBuilderBase &B, Type *Vector, Value *Base,
                                Value *Lane) {
  Type *Array = ArrayType::get(Vector->getScalarType(), getNumParts(Vector));
  return StructuredGEPInst::create(B, Array, Base,
                                   B.CreateZExtOrTrunc(Lane, B.getInt32Ty()));
}

static bool isSameAddress(Value *First, Value *Second) {
  ScalarAddress A = ScalarAddress::of(First), B = ScalarAddress::of(Second);
  return A.Root == B.Root && A.Offset.Constant == B.Offset.Constant &&
         equal(A.Offset.Terms, B.Offset.Terms, [](auto X, auto Y) {
           return X.Index == Y.Index && X.Scale == Y.Scale;
         });
}

/// Clang assigns to elements of a matrix by loading and storing all of it,
/// which races with the threads that assign to the others. Stores only the new
/// ones.
static bool storeOnlyInsertedLanes(StoreInst &Store) {
  // Each insertion, and the condition that guardLane has put on it, if any.
  SmallVector<std::pair<InsertElementInst *, Value *>> Inserts;
  Value *Source = Store.getValueOperand();
  while (true) {
    Value *InRange = nullptr;
    auto *Select = dyn_cast<SelectInst>(Source);
    auto *Insert =
        dyn_cast<InsertElementInst>(Select ? Select->getTrueValue() : Source);
    if (!Insert)
      break;
    if (Select) {
      InRange = Select->getCondition();
      if (InRange->getType()->isVectorTy() ||
          Select->getFalseValue() != Insert->getOperand(0))
        return false;
    }
    Inserts.emplace_back(Insert, InRange);
    Source = Insert->getOperand(0);
  }
  auto *Load = dyn_cast<LoadInst>(Source);
  if (Inserts.empty() || !Load || Load->getParent() != Store.getParent() ||
      !isSameAddress(Load->getPointerOperand(), Store.getPointerOperand()) ||
      any_of(make_range(Load->getIterator(), Store.getIterator()),
             [](Instruction &I) { return I.mayWriteToMemory(); }))
    return false;

  IRBuilder<> B(&Store);
  Value *Base = Store.getPointerOperand();
  bool InBuffer =
      !isa<StructuredAllocaInst, GlobalVariable>(ScalarAddress::of(Base).Root);
  for (auto [Insert, InRange] : reverse(Inserts)) {
    Value *Element = Insert->getOperand(1), *Lane = Insert->getOperand(2);
    auto StoreAt = [&](Value *Index, Value *Condition) {
      if (Condition)
        B.SetInsertPoint(SplitBlockAndInsertIfThen(
            Condition, Store.getIterator(), /*Unreachable=*/false));
      B.CreateStore(Element,
                    createLaneAddress(B, Load->getType(), Base, Index));
      B.SetInsertPoint(&Store);
    };
    if (!InBuffer || isa<ConstantInt>(Lane)) {
      StoreAt(Lane, InRange);
      continue;
    }
    // A buffer may pad the columns, so no one index picks an element there.
    Lane = B.CreateZExtOrTrunc(Lane, B.getInt32Ty());
    if (InRange)
      Lane = B.CreateSelect(InRange, Lane, B.getInt32(~0u));
    for (uint64_t Candidate : seq(getNumParts(Load->getType())))
      StoreAt(B.getInt32(Candidate),
              B.CreateICmpEQ(Lane, B.getInt32(Candidate)));
  }
  Store.eraseFromParent();
  return true;
}

static void splitIntoLanes(Instruction &Access) {
  IRBuilder<> B(&Access);
  Type *Ty = getLoadStoreType(&Access);
  Value *Loaded = PoisonValue::get(Ty);
  for (unsigned Lane : seq<unsigned>(getNumParts(Ty))) {
    Value *Address = createLaneAddress(
        B, Ty, getLoadStorePointerOperand(&Access), B.getInt32(Lane));
    if (isa<LoadInst>(Access))
      Loaded = B.CreateInsertElement(
          Loaded, B.CreateLoad(Ty->getScalarType(), Address), B.getInt32(Lane));
    else
      B.CreateStore(
          B.CreateExtractElement(Access.getOperand(0), B.getInt32(Lane)),
          Address);
  }
  if (isa<LoadInst>(Access))
    Access.replaceAllUsesWith(Loaded);
  Access.eraseFromParent();
}

/// Returns the path to what \p Access reads or writes in a local variable or a
/// constant.
static std::optional<AccessPath> findPath(Instruction &Access, Value *&Root) {
  ScalarAddress Address =
      ScalarAddress::of(getLoadStorePointerOperand(&Access));
  Root = Address.Root;
  auto *Global = dyn_cast<GlobalVariable>(Root);
  if (!isa<StructuredAllocaInst>(Root) &&
      !(Global && Global->isConstant() && Global->hasDefinitiveInitializer()))
    return std::nullopt;
  return AccessPath::find(getPointeeType(Root), Address.Offset,
                          getLoadStoreType(&Access));
}

static bool splitMatrixAccess(Instruction &Access) {
  Type *Ty = getLoadStoreType(&Access);
  if (!Ty->isVectorTy())
    return false;
  if (auto *Store = dyn_cast<StoreInst>(&Access);
      Store && storeOnlyInsertedLanes(*Store))
    return true;
  Value *Root;
  std::optional<AccessPath> Path = findPath(Access, Root);
  if (getNumParts(Ty) <= MaxLanes && (!Path || Path->Reached == Ty))
    return false;
  splitIntoLanes(Access);
  return true;
}

static bool foldConstantLoad(Instruction &Load, GlobalVariable &Global,
                             const AccessPath &Path) {
  Constant *Part = Global.getInitializer();
  for (const LinearIndex &Index : Path.Indices) {
    if (!Index.Terms.empty())
      return false;
    Part = Part->getAggregateElement(Index.Constant);
  }
  replaceAndErase(Load, Part);
  return true;
}

/// Returns true if \p Pointer is \p Root or one step in its own type from it.
static bool isCanonical(Value *Pointer, Value *Root, const AccessPath &Path) {
  if (Path.Indices.empty())
    return Pointer == Root;
  return match(Pointer, m_StructuredGEP(m_Specific(Root))) &&
         cast<StructuredGEPInst>(Pointer)->getBaseType() ==
             getPointeeType(Root) &&
         cast<StructuredGEPInst>(Pointer)->getNumIndices() ==
             Path.Indices.size();
}

static bool useOnePath(Instruction &Access) {
  Value *Root;
  std::optional<AccessPath> Path = findPath(Access, Root);
  if (!Path || Path->Reached != getLoadStoreType(&Access))
    return false;
  if (auto *Global = dyn_cast<GlobalVariable>(Root))
    return isa<LoadInst>(Access) && foldConstantLoad(Access, *Global, *Path);

  Use &Pointer = Access.getOperandUse(isa<LoadInst>(Access) ? 0 : 1);
  if (isCanonical(Pointer, Root, *Path))
    return false;
  IRBuilder<> B(&Access);
  SmallVector<Value *> Indices;
  for (const LinearIndex &Index : Path->Indices)
    Indices.push_back(Index.materialize(B));
  Pointer.set(Indices.empty() ? Root
                              : StructuredGEPInst::create(
                                    B, getPointeeType(Root), Root, Indices));
  return true;
}

/// A path would take lane 0 for a constant that is out of range.
static bool dropStoreOutsideVector(StoreInst &Store) {
  unsigned Lanes;
  Use *Lane = findUnsafeLane(Store, Lanes);
  if (!Lane || !isa<ConstantInt>(Lane))
    return false;
  Store.eraseFromParent();
  return true;
}

/// `asuint` and its like store one type and load another.
static bool castValueInstead(LoadInst &Load) {
  Type *Stored = getPointeeType(Load.getPointerOperand());
  if (!isa<StructuredAllocaInst>(Load.getPointerOperand()) ||
      Stored == Load.getType() ||
      !CastInst::isBitCastable(Stored, Load.getType()))
    return false;
  IRBuilder<> B(&Load);
  replaceAndErase(
      Load, B.CreateBitCast(B.CreateLoad(Stored, Load.getPointerOperand()),
                            Load.getType()));
  return true;
}

/// Clang copies an array in a loop that counts from zero in 64 bits.
static bool narrowCounter(PHINode &Phi) {
  BinaryOperator *Next;
  Value *Start, *Step;
  uint64_t End;
  if (!Phi.getType()->isIntegerTy(64) ||
      !matchSimpleRecurrence(&Phi, Next, Start, Step) ||
      !match(Start, m_Zero()) || !match(Next, m_Add(m_Value(), m_One())) ||
      !Next->hasNUses(2))
    return false;
  // The loop must end at a small constant, on the only way back to its start.
  Instruction *Latch = Next->getParent()->getTerminator();
  BasicBlock *Exit;
  if (!match(Latch, m_Br(m_SpecificICmp(ICmpInst::ICMP_EQ, m_Specific(Next),
                                        m_ConstantInt(End)),
                         m_BasicBlock(Exit), m_SpecificBB(Phi.getParent()))) ||
      Exit == Phi.getParent() ||
      Phi.getBasicBlockIndex(Next->getParent()) < 0 || End == 0 ||
      !isUInt<31>(End))
    return false;

  IRBuilder<> B(&Phi);
  PHINode *Narrow = B.CreatePHI(B.getInt32Ty(), 2);
  B.SetInsertPoint(Next);
  Value *NarrowNext = B.CreateAdd(Narrow, B.getInt32(1));
  for (auto [Incoming, Block] : zip(Phi.incoming_values(), Phi.blocks()))
    Narrow->addIncoming(Incoming == Next ? NarrowNext : B.getInt32(0), Block);
  replaceAndErase(*cast<ICmpInst>(Latch->getOperand(0)),
                  B.CreateICmpEQ(NarrowNext, B.getInt32(End)));
  B.SetInsertPoint(Phi.getParent()->getFirstInsertionPt());
  replaceAndErase(Phi, B.CreateZExt(Narrow, Phi.getType()));
  Next->eraseFromParent();
  return true;
}

/// Clang widens indices to 64 bits, which Vulkan has only as a feature.
static bool narrowIndices(Instruction &I,
                          SmallVectorImpl<WeakTrackingVH> &Unused) {
  auto Indices = make_range(I.op_end(), I.op_end());
  if (auto *GEP = dyn_cast<StructuredGEPInst>(&I))
    Indices = GEP->indices();
  else if (isa<ExtractElementInst, InsertElementInst>(I))
    Indices = drop_begin(I.operands(), I.getNumOperands() - 1);

  size_t Before = Unused.size();
  for (Use &Index : Indices) {
    if (!Index->getType()->isIntegerTy(64))
      continue;
    IRBuilder<> B(&I);
    Unused.push_back(Index.get());
    Index.set(narrowIndex(B, Index));
  }
  return Unused.size() != Before;
}

/// Compares positions where a loop over an array compares pointers.
static bool compareOffsets(ICmpInst &Compare) {
  if (!Compare.getOperand(0)->getType()->isPointerTy())
    return false;
  ScalarAddress Left = ScalarAddress::of(Compare.getOperand(0));
  ScalarAddress Right = ScalarAddress::of(Compare.getOperand(1));
  if (Left.Root != Right.Root)
    return false;
  IRBuilder<> B(&Compare);
  Value *LeftOffset = Left.Offset.materialize(B);
  replaceAndErase(Compare, B.CreateICmp(Compare.getPredicate(), LeftOffset,
                                        Right.Offset.materialize(B)));
  return true;
}

PreservedAnalyses LogicalCanonicalizePass::run(Function &F,
                                               FunctionAnalysisManager &) {
  if (!isShader(*F.getParent()))
    return PreservedAnalyses::all();

  bool Changed = false;
  for (PHINode *Phi : collect<PHINode>(F))
    Changed |= narrowCounter(*Phi);
  SmallVector<WeakTrackingVH> Unused;
  for (Instruction *I : collect<Instruction>(F))
    Changed |= narrowIndices(*I, Unused);

  // Stores come first, while the loads that they depend on are still whole.
  for (StoreInst *Store : collect<StoreInst>(F))
    Changed |= dropStoreOutsideVector(*Store) || splitMatrixAccess(*Store);
  for (LoadInst *Load : collect<LoadInst>(F))
    Changed |= castValueInstead(*Load) || splitMatrixAccess(*Load);
  for (Instruction *I : collect<Instruction>(F)) {
    if (isa<LoadInst, StoreInst>(I))
      Changed |= useOnePath(*I);
    else if (auto *Compare = dyn_cast<ICmpInst>(I))
      Changed |= compareOffsets(*Compare);
  }

  for (Instruction &I : instructions(F))
    if (I.use_empty() && I.getType()->isPointerTy())
      Unused.push_back(&I);
  Changed |= RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
