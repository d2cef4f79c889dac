//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives a Vulkan binding to each resource that the source left without one.
//
// It runs before dead code is removed, so that the bindings depend neither on
// the optimisation level nor on which resources are used. Only a counter has to
// be used to get one.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ShaderInterface.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include <map>

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;

static bool isCounter(const CallInst &Call) {
  return Call.getIntrinsicID() ==
         Intrinsic::spv_resource_counterhandlefromimplicitbinding;
}

/// The explicit call has the set and the binding where the implicit one has the
/// order of declaration and the set.
static void makeExplicit(CallInst &Call, unsigned Set, unsigned Binding) {
  IRBuilder<> B(&Call);
  unsigned First = isCounter(Call);
  SmallVector<Type *, 2> Types = {Call.getType()};
  if (isCounter(Call))
    Types.push_back(Call.getArgOperand(0)->getType());
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(),
      isCounter(Call) ? Intrinsic::spv_resource_counterhandlefrombinding
                      : Intrinsic::spv_resource_handlefrombinding,
      Types));
  Call.setArgOperand(First, B.getInt32(Set));
  Call.setArgOperand(First + 1, B.getInt32(Binding));
}

/// Numbers the globals that have a description, in the module's order.
static void assignDescribed(Module &M) {
  using spirv::DescriptorBinding;
  DenseSet<std::pair<uint64_t, uint64_t>> Taken;
  auto Take = [&](const DescriptorBinding &Bound) {
    for (uint64_t Step : seq(Bound.Span))
      Taken.insert({Bound.Set, *Bound.Number + Step});
  };
  // The groups come last.
  std::multimap<spirv::Word, std::pair<GlobalVariable *, DescriptorBinding>>
      Waiting;
  for (GlobalVariable &Global : M.globals()) {
    auto Bound = spirv::decode<DescriptorBinding>(Global);
    Global.removeDeadConstantUsers();
    if (!Bound || (Bound->OnlyIfUsed && Global.use_empty()))
      continue;
    if (Bound->Number)
      Take(*Bound);
    else
      Waiting.insert({Bound->Group, {&Global, *Bound}});
  }
  DenseMap<uint64_t, spirv::Word> Groups;
  DenseMap<std::pair<uint64_t, uint64_t>, spirv::Word> Next;
  spirv::Word LastSpan = 0;
  for (auto &[Global, Bound] : make_second_range(Waiting)) {
    if (Bound.Within) {
      Bound.Number = LastSpan + Bound.Within;
    } else if (Groups.contains(Bound.Group)) {
      Bound.Number = Groups[Bound.Group];
    } else {
      spirv::Word &Lowest =
          Next.try_emplace({Bound.Set, Bound.Least}, Bound.Least).first->second;
      while (Taken.contains({Bound.Set, Lowest}))
        ++Lowest;
      spirv::Word Free = Lowest;
      for (uint64_t At = Free; At != uint64_t(Free) + Bound.Span; ++At)
        if (Taken.contains({Bound.Set, At}))
          Free = At + 1;
      Bound.Number = Free;
      Take(Bound);
      if (Bound.Span > 1)
        LastSpan = Free;
      if (Bound.Group)
        Groups[Bound.Group] = Free;
    }
    Global->setMetadata(DescriptorBinding::Key,
                        spirv::encode(M.getContext(), Bound));
  }
}

PreservedAnalyses LogicalAssignBindingsPass::run(Module &M,
                                                 ModuleAnalysisManager &) {
  assignDescribed(M);
  DenseSet<std::pair<uint64_t, uint64_t>> Taken;
  std::map<std::pair<uint64_t, uint64_t>, SmallVector<CallInst *, 1>> Waiting;
  for (Function &F : M) {
    for (CallInst *Call : collect<CallInst>(F)) {
      uint64_t Order, Set, Binding;
      if (match(Call, m_Intrinsic<Intrinsic::spv_resource_handlefrombinding>(
                          m_ConstantInt(Set), m_ConstantInt(Binding))) ||
          match(Call,
                m_Intrinsic<Intrinsic::spv_resource_counterhandlefrombinding>(
                    m_Value(), m_ConstantInt(Set), m_ConstantInt(Binding))))
        Taken.insert({Set, Binding});
      else if (
          match(Call,
                m_Intrinsic<Intrinsic::spv_resource_handlefromimplicitbinding>(
                    m_ConstantInt(Order), m_ConstantInt(Set))) ||
          (match(Call,
                 m_Intrinsic<
                     Intrinsic::spv_resource_counterhandlefromimplicitbinding>(
                     m_Value(), m_ConstantInt(Order), m_ConstantInt(Set))) &&
           !Call->use_empty()))
        Waiting[{Order, Set}].push_back(Call);
    }
  }

  for (auto &[Key, Calls] : Waiting) {
    uint64_t Set = Key.second, Binding = 0;
    while (!Taken.insert({Set, Binding}).second)
      ++Binding;
    for (CallInst *Call : Calls)
      makeExplicit(*Call, Set, Binding);
  }
  return Waiting.empty() ? PreservedAnalyses::all()
                         : PreservedAnalyses::allInSet<CFGAnalyses>();
}
