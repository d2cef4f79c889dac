//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns a Vulkan shader's static variables into locals of the entry point that
// uses them, so that they are split and promoted like any other.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;

/// A local takes a store for each part of its initializer, and a global none.
/// The stores go away only if all indices are constants.
static constexpr uint64_t MaxScalars = 1024;

static constexpr unsigned PrivateAddressSpace = 10;

namespace {

/// How a variable is used, through any address derived from it.
struct Usage {
  explicit Usage(GlobalVariable &Global) { add(Global); }

  SmallSetVector<Function *, 1> Functions;
  bool IsInConstant = false;
  bool IsWritten = false;
  bool IsIndexed = false;

private:
  void add(Value &Pointer);
};

} // namespace

void Usage::add(Value &Pointer) {
  for (Use &U : Pointer.uses()) {
    User *Access = U.getUser();
    if (auto *I = dyn_cast<Instruction>(Access))
      Functions.insert(I->getFunction());
    else if (!isa<ConstantExpr>(Access))
      IsInConstant = true;

    if (isa<StructuredGEPInst, GEPOperator, AddrSpaceCastOperator>(Access)) {
      IsIndexed |=
          !all_of(drop_begin(Access->operand_values()), IsaPred<Constant>);
      add(*Access);
    } else if (auto *Copy = dyn_cast<MemCpyInst>(Access)) {
      IsWritten |= &U == &Copy->getRawDestUse();
    } else if (!isa<LoadInst>(Access)) {
      IsWritten = true;
      // Anything may be done with an address that escapes.
      IsIndexed |= !isa<MemSetInst>(Access) &&
                   !(isa<StoreInst>(Access) &&
                     U.getOperandNo() == StoreInst::getPointerOperandIndex());
    }
  }
}

/// A null handle is not stored, so that it is never one of a phi's choices.
static void initialize(IRBuilderBase &B, Constant *Initial, Value *Local) {
  Type *Ty = Initial->getType();
  if (isa<UndefValue>(Initial))
    return;
  if (!holdsReference(Ty) ||
      (!Ty->isAggregateType() && !Initial->isNullValue()))
    B.CreateStore(Initial, Local);
  else
    for (unsigned Index : seq<unsigned>(getNumParts(Ty)))
      initialize(B, Initial->getAggregateElement(Index),
                 createStep(B, Ty, Local, Index));
}

/// Gives each function that uses \p Global a copy of its own.
static void localize(GlobalVariable &Global) {
  convertUsersOfConstantsToInstructions({&Global});
  SmallDenseMap<Function *, Value *> Copies;
  for (Use &U : make_early_inc_range(Global.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User)
      continue;
    Value *&Copy = Copies[User->getFunction()];
    if (!Copy) {
      IRBuilder<> B(&User->getFunction()->getEntryBlock().front());
      Copy = StructuredAllocaInst::create(B, Global.getValueType(),
                                          Global.getName());
      initialize(B, Global.getInitializer(), Copy);
      Copy = B.CreateAddrSpaceCast(Copy, Global.getType());
    }
    U.set(Copy);
  }
}

static bool isStaticVariable(const GlobalVariable &Global) {
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  Global.getAllMetadata(Attached);
  return Global.hasLocalLinkage() && !Global.isConstant() &&
         !Global.isExternallyInitialized() &&
         is_contained({0u, PrivateAddressSpace}, Global.getAddressSpace()) &&
         all_of(make_first_range(Attached),
                [](unsigned Kind) { return Kind == LLVMContext::MD_dbg; });
}

static void localizeIfBetter(GlobalVariable &Global) {
  Global.removeDeadConstantUsers();
  Usage Used(Global);
  Type *Ty = Global.getValueType();
  if (Used.IsInConstant || Used.Functions.empty())
    return;
  if (!Used.IsWritten)
    return Global.setConstant(true);
  // An export's variable keeps its value from one call to the next.
  if (Used.Functions.size() != 1 ||
      !Used.Functions[0]->hasFnAttribute("hlsl.shader") ||
      countScalars(Ty) > MaxScalars ||
      (Used.IsIndexed && Ty->isAggregateType()))
    return;
  localize(Global);
  Global.eraseFromParent();
}

PreservedAnalyses LogicalLocalizeGlobalsPass::run(Module &M,
                                                  ModuleAnalysisManager &) {
  if (!M.getTargetTriple().isSPIRVLogical() || hasErrors(M))
    return PreservedAnalyses::all();
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    // The global of a constant buffer's handle keeps its store: it is how the
    // members are tied to their binding.
    if (!Global.hasInitializer() || Global.getName().starts_with("llvm.") ||
        Global.getValueType()->isTargetExtTy())
      continue;
    if (holdsReference(Global.getValueType()))
      localize(Global);
    else if (isStaticVariable(Global))
      localizeIfBetter(Global);
  }
  return PreservedAnalyses::none();
}
