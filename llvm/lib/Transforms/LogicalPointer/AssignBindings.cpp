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

PreservedAnalyses LogicalAssignBindingsPass::run(Module &M,
                                                 ModuleAnalysisManager &) {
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
