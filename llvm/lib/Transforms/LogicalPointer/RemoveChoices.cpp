//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Removes phis and selects of pointers and resource handles.
//
// A reference is a pure expression over variables and integers. A phi of them
// becomes phis of the integers, and a select among the rebuilt expressions. A
// select is pushed into its users, until it is a branch around an access.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ShaderInterface.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;

static bool isReference(const Value *V) {
  return !V->getType()->isAggregateType() && holdsReference(V->getType());
}

/// Returns true if \p V is a reference that can be computed again anywhere.
static bool isDerivedReference(const Value *V) {
  if (!isReference(V))
    return false;
  if (isa<StructuredGEPInst, SelectInst, AddrSpaceCastInst, GetElementPtrInst>(
          V))
    return true;
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->doesNotAccessMemory();
}

/// Turns a pointer that a loop advances by whole elements into an index.
static bool convertWalk(PHINode &Phi) {
  if (Phi.getNumIncomingValues() != 2)
    return false;
  for (unsigned Back : {0, 1}) {
    Value *Stride;
    Value *Next = Phi.getIncomingValue(Back);
    if (!match(Next, m_StructuredGEP(m_Specific(&Phi), m_Value(Stride))))
      continue;
    auto *Advance = cast<StructuredGEPInst>(Next);
    Type *Ty = Advance->getBaseType();
    if (!Ty->isArrayTy() || getNumParts(Ty) != 0 ||
        Phi.getIncomingValue(!Back) == Next)
      return false;

    IRBuilder<> B(&Phi);
    PHINode *Index = B.CreatePHI(B.getInt32Ty(), 2);
    B.SetInsertPoint(Advance);
    Index->addIncoming(B.getInt32(0), Phi.getIncomingBlock(!Back));
    Index->addIncoming(
        B.CreateAdd(Index, B.CreateZExtOrTrunc(Stride, B.getInt32Ty())),
        Phi.getIncomingBlock(Back));
    B.SetInsertPoint(Phi.getParent()->getFirstInsertionPt());
    replaceAndErase(Phi, StructuredGEPInst::create(
                             B, Ty, Phi.getIncomingValue(!Back), Index));
    return true;
  }
  return false;
}

namespace {

/// A phi, and the phis whose values reach it unchanged.
class PhiWeb {
public:
  /// Returns false if a reference that enters the web cannot be rebuilt.
  bool gather(PHINode &First);
  void replaceWithSelects();

private:
  /// A reference that enters the web, and the run-time values it is made from.
  struct Source {
    Value *Reference;
    SmallSetVector<Value *, 4> Inputs;
  };
  using ValueMap = SmallDenseMap<Value *, Value *>;

  bool findInputs(Value *V, Source &S);
  /// Builds phis parallel to the web's. \p Entering gives the value for an edge
  /// on which a reference enters.
  ValueMap mirror(Type *Ty, function_ref<Value *(Value *)> Entering);

  SmallSetVector<PHINode *, 4> Phis;
  SmallVector<Source, 2> Sources;
};

} // namespace

bool PhiWeb::findInputs(Value *V, Source &S) {
  if (isa<Constant, Argument>(V))
    return true;
  if (auto *Alloca = dyn_cast<StructuredAllocaInst>(V)) {
    Alloca->moveBefore(Alloca->getFunction()->getEntryBlock().begin());
    return true;
  }
  if (isDerivedReference(V))
    return all_of(cast<Instruction>(V)->operands(),
                  [&](Value *Operand) { return findInputs(Operand, S); });
  S.Inputs.insert(V);
  return !isReference(V);
}

/// In a shader, a null pointer is a resource that has no value yet.
static bool isUnassigned(const Value *V, const Module &M) {
  return isa<UndefValue>(V) || (isa<ConstantPointerNull>(V) && isShader(M));
}

bool PhiWeb::gather(PHINode &First) {
  SmallPtrSet<Value *, 4> Seen;
  Phis.insert(&First);
  for (unsigned I = 0; I != Phis.size(); ++I) {
    for (Value *Incoming : Phis[I]->incoming_values()) {
      if (auto *Phi = dyn_cast<PHINode>(Incoming))
        Phis.insert(Phi);
      else if (!isUnassigned(Incoming, *First.getModule()) &&
               Seen.insert(Incoming).second &&
               !findInputs(Incoming,
                           Sources.emplace_back(Source{Incoming, {}})))
        return false;
    }
  }
  return true;
}

PhiWeb::ValueMap PhiWeb::mirror(Type *Ty,
                                function_ref<Value *(Value *)> Entering) {
  ValueMap Mirrors;
  for (PHINode *Phi : Phis)
    Mirrors[Phi] = PHINode::Create(Ty, Phi->getNumIncomingValues(), "",
                                   Phi->getIterator());
  for (PHINode *Phi : Phis)
    for (auto [Incoming, Block] : zip(Phi->incoming_values(), Phi->blocks()))
      cast<PHINode>(Mirrors[Phi])
          ->addIncoming(isa<PHINode>(Incoming) ? Mirrors[Incoming]
                                               : Entering(Incoming),
                        Block);
  return Mirrors;
}

/// Copies the expression \p V, with the values in \p Known replaced.
static Value *rebuild(IRBuilderBase &B, Value *V,
                      SmallDenseMap<Value *, Value *> &Known) {
  if (Value *Replacement = Known.lookup(V))
    return Replacement;
  if (!isDerivedReference(V))
    return V;
  Instruction *Copy = cast<Instruction>(V)->clone();
  for (Use &Operand : Copy->operands())
    Operand.set(rebuild(B, Operand, Known));
  return Known[V] = B.Insert(Copy);
}

void PhiWeb::replaceWithSelects() {
  IRBuilder<> B(Phis[0]->getContext());
  ValueMap Selectors = mirror(B.getInt32Ty(), [&](Value *Entering) {
    return B.getInt32(
        find_if(Sources, [&](Source &S) { return S.Reference == Entering; }) -
        Sources.begin());
  });

  SmallVector<Value *> Choices(Phis.size(),
                               PoisonValue::get(Phis[0]->getType()));
  SmallVector<Instruction *> Positions;
  for (PHINode *Phi : Phis)
    Positions.push_back(&*Phi->getParent()->getFirstInsertionPt());
  for (auto [Number, S] : enumerate(Sources)) {
    SmallVector<ValueMap> Inputs;
    for (Value *Input : S.Inputs)
      Inputs.push_back(mirror(Input->getType(), [&, Reference = S.Reference](
                                                    Value *Entering) {
        return Entering == Reference ? Input
                                     : Constant::getNullValue(Input->getType());
      }));
    for (auto [Phi, Position, Choice] : zip(Phis, Positions, Choices)) {
      ValueMap Known;
      for (auto [Input, Mirrors] : zip(S.Inputs, Inputs))
        Known[Input] = Mirrors[Phi];
      B.SetInsertPoint(Position);
      Value *Rebuilt = rebuild(B, S.Reference, Known);
      Choice = Number == 0 ? Rebuilt
                           : B.CreateSelect(B.CreateICmpEQ(Selectors[Phi],
                                                           B.getInt32(Number)),
                                            Rebuilt, Choice);
    }
  }
  for (auto [Phi, Choice] : zip(Phis, Choices))
    Phi->replaceAllUsesWith(Choice);
  for (PHINode *Phi : Phis)
    Phi->eraseFromParent();
}

static bool removePhis(Function &F) {
  SmallVector<WeakVH> Phis;
  for (PHINode *Phi : collect<PHINode>(F))
    if (isReference(Phi))
      Phis.push_back(Phi);
  bool Changed = false;
  for (WeakVH &Handle : Phis) {
    auto *Phi = cast_or_null<PHINode>(Handle);
    if (!Phi)
      continue;
    PhiWeb Web;
    if (convertWalk(*Phi)) {
      Changed = true;
    } else if (Web.gather(*Phi)) {
      Web.replaceWithSelects();
      Changed = true;
    }
  }
  return Changed;
}

/// A select in a cycle of phis, as in `if (c) h = other;` in a loop, has to be
/// a phi itself to be part of their web.
static bool convertSelectOfPhi(SelectInst &Select) {
  if (none_of(Select.operands(),
              [](Value *V) { return isa<PHINode>(V) && isReference(V); }) ||
      none_of(Select.users(), IsaPred<PHINode>))
    return false;
  BasicBlock *Before = Select.getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(
      Select.getCondition(), Select.getIterator(), /*Unreachable=*/false);
  PHINode *Phi = PHINode::Create(Select.getType(), 2, "", Select.getIterator());
  Phi->addIncoming(Select.getTrueValue(), Then->getParent());
  Phi->addIncoming(Select.getFalseValue(), Before);
  replaceAndErase(Select, Phi);
  return true;
}

static Instruction *cloneWith(Instruction &I, Value *Old, Value *New,
                              Instruction &Before) {
  Instruction *Copy = I.clone();
  Copy->replaceUsesOfWith(Old, New);
  Copy->insertBefore(Before.getIterator());
  return Copy;
}

/// Gives \p User one copy for each value of \p Select.
static void pushInto(Instruction &User, SelectInst &Select) {
  Instruction *Then = &User, *Else = &User;
  bool IsPure = isDerivedReference(&User);
  if (!IsPure)
    SplitBlockAndInsertIfThenElse(Select.getCondition(), User.getIterator(),
                                  &Then, &Else);
  Value *IfTrue = cloneWith(User, &Select, Select.getTrueValue(), *Then);
  Value *IfFalse = cloneWith(User, &Select, Select.getFalseValue(), *Else);

  IRBuilder<> B(&User);
  if (IsPure) {
    User.replaceAllUsesWith(
        B.CreateSelect(Select.getCondition(), IfTrue, IfFalse));
  } else if (!User.use_empty()) {
    PHINode *Phi = B.CreatePHI(User.getType(), 2);
    Phi->addIncoming(IfTrue, Then->getParent());
    Phi->addIncoming(IfFalse, Else->getParent());
    User.replaceAllUsesWith(Phi);
  }
  User.eraseFromParent();
}

static bool canPushInto(User *U) {
  const auto *Call = dyn_cast<CallInst>(U);
  // An instruction on a resource has no other way to be written.
  if (const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      Callee && Callee->getMetadata(spirv::Operation::Key))
    return true;
  return !isa<PHINode, SelectInst>(U) &&
         !cast<Instruction>(U)->isTerminator() &&
         !(Call && (Call->isConvergent() || Call->isMustTailCall() ||
                    Call->cannotDuplicate()));
}

static bool removeSelects(Function &F) {
  bool Changed = false;
  // Outer selects come last, and give their users to the inner ones.
  SmallVector<SelectInst *> Selects = collect<SelectInst>(F);
  for (SelectInst *Select : reverse(Selects)) {
    if (!isReference(Select))
      continue;
    for (unsigned Arm : {1, 2})
      if (isUnassigned(Select->getOperand(Arm), *F.getParent()) &&
          isShader(*F.getParent()) && !Select->use_empty())
        Select->replaceAllUsesWith(Select->getOperand(3 - Arm));
    SmallSetVector<User *, 4> Users(from_range, Select->users());
    Users.remove_if(std::not_fn(canPushInto));
    for (User *U : Users)
      pushInto(*cast<Instruction>(U), *Select);
    Changed |= !Users.empty() || Select->use_empty();
    if (Select->use_empty())
      Select->eraseFromParent();
    else
      Changed |= convertSelectOfPhi(*Select);
  }
  return Changed;
}

/// An array of handles cannot stay in memory, so an index into one is a choice.
static bool enumerateIndex(StructuredGEPInst &GEP) {
  Type *Ty = GEP.getBaseType();
  if (!holdsReference(GEP.getResultElementType()) ||
      !isa<StructuredAllocaInst>(GEP.getPointerOperand()))
    return false;
  for (Use &Index : GEP.indices()) {
    if (isa<Constant>(Index) || getNumParts(Ty) == 0) {
      Ty = StructuredGEPInst::getTypeAtIndex(Ty, Index);
      continue;
    }
    IRBuilder<> B(&GEP);
    Value *Choice = nullptr;
    for (uint64_t Candidate : seq(getNumParts(Ty))) {
      Value *Known = ConstantInt::get(Index->getType(), Candidate);
      Instruction *Element = B.Insert(GEP.clone());
      Element->setOperand(Index.getOperandNo(), Known);
      Choice =
          Choice ? B.CreateSelect(B.CreateICmpEQ(Index, Known), Element, Choice)
                 : Element;
    }
    replaceAndErase(GEP, Choice);
    return true;
  }
  return false;
}

PreservedAnalyses LogicalRemoveChoicesPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  // Unreachable code may define a reference in terms of itself.
  bool Changed = EliminateUnreachableBlocks(F);
  if (isShader(*F.getParent()))
    for (StructuredGEPInst *GEP : collect<StructuredGEPInst>(F))
      Changed |= enumerateIndex(*GEP);
  while (removePhis(F) || removeSelects(F))
    Changed = true;
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
