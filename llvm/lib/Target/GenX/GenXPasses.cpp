//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives the GenX passes their names in a pass pipeline.
//
//===----------------------------------------------------------------------===//

#include "llvm/Target/GenX/GenXPasses.h"
#include "RegionCall.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace {
/// Removes the region intrinsics that nothing calls any more, which a function
/// pass may not do.
struct GenXDropDeclarationsPass : PassInfoMixin<GenXDropDeclarationsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    PreservedAnalyses PA = PreservedAnalyses::all();
    for (Function &F : make_early_inc_range(M)) {
      if (F.use_empty() && genx::isRegionIntrinsic(F)) {
        F.eraseFromParent();
        PA = PreservedAnalyses::none();
      }
    }
    return PA;
  }
};
} // namespace

/// Makes \p Name, in a pipeline of \p PassManagerT, stand for what \p Add adds.
template <typename PassManagerT>
static void registerName(PassBuilder &PB, StringRef Name,
                         void (*Add)(PassManagerT &)) {
  PB.registerPipelineParsingCallback(
      [=](StringRef Given, PassManagerT &PM,
          ArrayRef<PassBuilder::PipelineElement> Nested) {
        if (Given != Name || !Nested.empty())
          return false;
        Add(PM);
        return true;
      });
}

template <typename PassT>
static void nameClass(PassBuilder &PB, StringRef Name) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(PassT::name(), Name);
}

template <typename PassT>
static void registerFunctionPass(PassBuilder &PB, StringRef Name) {
  nameClass<PassT>(PB, Name);
  registerName<FunctionPassManager>(
      PB, Name, [](FunctionPassManager &PM) { PM.addPass(PassT()); });
  registerName<ModulePassManager>(PB, Name, [](ModulePassManager &PM) {
    PM.addPass(createModuleToFunctionPassAdaptor(PassT()));
    PM.addPass(GenXDropDeclarationsPass());
  });
}

void llvm::registerGenXPasses(PassBuilder &PB) {
  registerFunctionPass<GenXRegionCollapsingPass>(PB, "GenXRegionCollapsing");
  registerFunctionPass<GenXLowerRegionsPass>(PB, "genx-lower-regions");

  // This one has a name so that -print-pipeline-passes can be read back.
  StringRef Drop = "genx-drop-declarations";
  nameClass<GenXDropDeclarationsPass>(PB, Drop);
  registerName<ModulePassManager>(PB, Drop, [](ModulePassManager &PM) {
    PM.addPass(GenXDropDeclarationsPass());
  });
}
