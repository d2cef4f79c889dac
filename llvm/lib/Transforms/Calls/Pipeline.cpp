//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where the passes on calls run, and their names.
//
//===----------------------------------------------------------------------===//

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Calls/Passes.h"

using namespace llvm;

void llvm::addCallPasses(PassBuilder &PB) {
  auto IsForSpeed = [](OptimizationLevel Level) {
    return Level.isOptimizingForSpeed();
  };
  PB.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &PM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (IsForSpeed(Level))
          PM.addPass(MarkOnlyCallsPass());
      });
  // These two would stand in the way of inlining at link time.
  PB.registerOptimizerEarlyEPCallback([=](ModulePassManager &PM,
                                          OptimizationLevel Level,
                                          ThinOrFullLTOPhase Phase) {
    if (IsForSpeed(Level) && Phase == ThinOrFullLTOPhase::None)
      PM.addPass(ByValInPlacePass());
  });
  PB.registerOptimizerLastEPCallback([=](ModulePassManager &PM,
                                         OptimizationLevel Level,
                                         ThinOrFullLTOPhase Phase) {
    if (IsForSpeed(Level) && Phase == ThinOrFullLTOPhase::None)
      PM.addPass(createModuleToFunctionPassAdaptor(SplitByValLoadsPass()));
  });
}

void llvm::registerCallPasses(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &PM,
         ArrayRef<PassBuilder::PipelineElement> Nested) {
        if (!Nested.empty())
          return false;
        if (Name == "mark-only-calls")
          PM.addPass(MarkOnlyCallsPass());
        else if (Name == "byval-in-place")
          PM.addPass(ByValInPlacePass());
        else if (Name == "split-byval-loads")
          PM.addPass(createModuleToFunctionPassAdaptor(SplitByValLoadsPass()));
        else
          return false;
        return true;
      });
}
