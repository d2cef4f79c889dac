//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The optimising pipeline for logical pointers, and the passes' names.
//
// It has only stock passes that cannot invent a byte offset, a pointer cast or
// an integer type. That rules out InstCombine, SROA, GVN and IndVarSimplify.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ShaderInterface.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/Inliner.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SCCP.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace llvm::logical;

namespace {

/// Takes variables apart and into registers. In a shader that exposes more: a
/// promoted pointer shows what a copy copies, and a promoted handle may be a
/// phi.
struct PromoteVariablesPass : RequiredLogicalPass<PromoteVariablesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    bool IsShader = isShader(*F.getParent());
    if (F.hasOptNone() || hasErrors(*F.getParent()))
      return PreservedAnalyses::all();
    auto Run = [&](auto Pass) {
      PreservedAnalyses Preserved = Pass.run(F, AM);
      AM.invalidate(F, Preserved);
      return !Preserved.areAllPreserved();
    };
    Run(LogicalMem2RegPass());
    for (bool Changed = true; Changed;) {
      Changed = Run(LogicalExpandCopiesPass());
      Changed |= Run(LogicalCanonicalizePass());
      Changed |= Run(LogicalSROAPass());
      Changed |= Run(LogicalMem2RegPass());
      if (IsShader && !Changed)
        Changed = Run(LogicalRemoveChoicesPass());
    }
    if (IsShader)
      replaceUndefinedValues(F);
    return PreservedAnalyses::none();
  }
};

/// Clang marks every loop and call of a shader with a convergence token, which
/// holds back other passes. Only tokens that an operation depends on are kept.
struct DropUnusedTokensPass : RequiredLogicalPass<DropUnusedTokensPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    SmallVector<ConvergenceControlInst *> Tokens =
        collect<ConvergenceControlInst>(F);
    for (bool Changed = true; Changed;) {
      Changed = false;
      for (ConvergenceControlInst *&Token : reverse(Tokens))
        if (Token && Token->use_empty()) {
          std::exchange(Token, nullptr)->eraseFromParent();
          Changed = true;
        }
    }
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }
};

/// Inlines by cost in a program that is not a shader.
class InlineProgramPass : public PassInfoMixin<InlineProgramPass> {
public:
  explicit InlineProgramPass(OptimizationLevel Level) : Level(Level) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    if (isShader(M))
      return PreservedAnalyses::all();
    ModulePassManager Passes;
    Passes.addPass(AlwaysInlinerPass(/*InsertLifetimeIntrinsics=*/false));
    if (Level != OptimizationLevel::O0) {
      Passes.addPass(createModuleToFunctionPassAdaptor(PromoteVariablesPass()));
      Passes.addPass(ModuleInlinerWrapperPass(
          getInlineParams(Level.getSpeedupLevel(), Level.getSizeLevel())));
    }
    return Passes.run(M, AM);
  }

private:
  OptimizationLevel Level;
};

} // namespace

PreservedAnalyses LogicalSplitLocalsPass::run(Function &F,
                                              FunctionAnalysisManager &AM) {
  if (F.hasOptNone())
    return PreservedAnalyses::all();
  // A pointer in a local hides the accesses through it until it is promoted.
  FunctionPassManager Passes;
  Passes.addPass(LogicalMem2RegPass());
  Passes.addPass(LogicalSROAPass());
  Passes.addPass(LogicalMem2RegPass());
  return Passes.run(F, AM);
}

static void addSimplification(FunctionPassManager &Passes) {
  Passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  Passes.addPass(SCCPPass());
  Passes.addPass(InstSimplifyPass());
  Passes.addPass(SimplifyCFGPass());
}

/// Returns true if \p Call samples at an offset that is not yet a constant.
static bool hasOpenOffset(const CallInst *Call) {
  const Function *Callee = Call->getCalledFunction();
  auto Op = Callee ? spirv::decode<spirv::Operation>(*Callee) : std::nullopt;
  if (!Op)
    return false;
  // Each operand after the offset takes one argument.
  for (auto [After, Operand] : enumerate(reverse(Op->Operands)))
    if (Operand.Kind == spirv::Operation::Offset && After < Call->arg_size())
      return !isa<Constant>(Call->getArgOperand(Call->arg_size() - 1 - After));
  return false;
}

namespace {

/// Does at -O0 what it takes to make the offsets of samples constants.
struct FoldOffsetsPass : RequiredLogicalPass<FoldOffsetsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    if (!isShader(*F.getParent()) ||
        none_of(collect<CallInst>(F), hasOpenOffset))
      return PreservedAnalyses::all();
    FunctionPassManager Passes;
    addSimplification(Passes);
    Passes.addPass(LogicalUnrollPass(/*Level=*/2));
    Passes.addPass(PromoteVariablesPass());
    addSimplification(Passes);
    Passes.addPass(PromoteVariablesPass());
    return Passes.run(F, AM);
  }
};

} // namespace

ModulePassManager llvm::buildLogicalPipeline(OptimizationLevel Level) {
  ModulePassManager Passes;
  Passes.addPass(LogicalDefineArithmeticPass());
  Passes.addPass(LogicalInlineShaderPass());
  Passes.addPass(LogicalLocalizeGlobalsPass());
  Passes.addPass(InlineProgramPass(Level));
  Passes.addPass(createModuleToFunctionPassAdaptor(DropUnusedTokensPass()));
  Passes.addPass(createModuleToFunctionPassAdaptor(PromoteVariablesPass()));
  Passes.addPass(LogicalAssignBindingsPass());
  if (Level == OptimizationLevel::O0) {
    Passes.addPass(createModuleToFunctionPassAdaptor(FoldOffsetsPass()));
    Passes.addPass(
        createModuleToFunctionPassAdaptor(LogicalGuardLaneStoresPass()));
    return Passes;
  }

  FunctionPassManager Functions;
  addSimplification(Functions);
  // Unrolling makes indices constant, which lets arrays be split.
  Functions.addPass(LogicalUnrollPass(Level.getSpeedupLevel()));
  Passes.addPass(createModuleToFunctionPassAdaptor(
      std::exchange(Functions, FunctionPassManager())));
  Passes.addPass(LogicalLocalizeGlobalsPass());
  Functions.addPass(PromoteVariablesPass());
  addSimplification(Functions);
  Functions.addPass(PromoteVariablesPass());
  Functions.addPass(ADCEPass());
  Functions.addPass(LogicalGuardLaneStoresPass());
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Functions)));
  Passes.addPass(GlobalDCEPass());
  return Passes;
}

PreservedAnalyses LogicalVerifierPass::run(Module &M, ModuleAnalysisManager &) {
  std::string Faults;
  raw_string_ostream OS(Faults);
  if (verifyStructuredIntrinsics(M, OS))
    M.getContext().emitError(StringRef(Faults).rtrim());
  return PreservedAnalyses::all();
}

template <typename PassT, typename ManagerT>
static void registerPass(PassBuilder &PB, StringLiteral PassName) {
  if (PassInstrumentationCallbacks *Callbacks =
          PB.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(PassT::name(), PassName);
  PB.registerPipelineParsingCallback(
      [=](StringRef Name, ManagerT &Passes,
          ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == PassName)
          Passes.addPass(PassT());
        return Name == PassName;
      });
}

void llvm::registerLogicalPointerPasses(PassBuilder &PB) {
  using FPM = FunctionPassManager;
  using MPM = ModulePassManager;
  registerPass<LogicalAssignBindingsPass, MPM>(PB, "logical-assign-bindings");
  registerPass<LogicalCanonicalizePass, FPM>(PB, "logical-canonicalize");
  registerPass<LogicalDefineArithmeticPass, MPM>(PB,
                                                 "logical-define-arithmetic");
  registerPass<LogicalExpandCopiesPass, FPM>(PB, "logical-expand-copies");
  registerPass<LogicalGuardLaneStoresPass, FPM>(PB,
                                                "logical-guard-lane-stores");
  registerPass<LogicalInlineShaderPass, MPM>(PB, "logical-inline-shader");
  registerPass<LogicalLocalizeGlobalsPass, MPM>(PB, "logical-localize-globals");
  registerPass<LogicalLowerPass, MPM>(PB, "logical-lower");
  registerPass<LogicalMem2RegPass, FPM>(PB, "logical-mem2reg");
  registerPass<LogicalRaisePass, FPM>(PB, "logical-raise");
  registerPass<LogicalReg2MemPass, FPM>(PB, "logical-reg2mem");
  registerPass<LogicalRemoveChoicesPass, FPM>(PB, "logical-remove-choices");
  registerPass<LogicalSROAPass, FPM>(PB, "logical-sroa");
  registerPass<LogicalUnrollPass, FPM>(PB, "logical-unroll");
  registerPass<LogicalVerifierPass, MPM>(PB, "logical-verify");

  PB.registerPipelineParsingCallback(
      [](StringRef Name, MPM &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        auto Level = StringSwitch<std::optional<OptimizationLevel>>(Name)
                         .Case("logical<O0>", OptimizationLevel::O0)
                         .Case("logical<O1>", OptimizationLevel::O1)
                         .Case("logical<O2>", OptimizationLevel::O2)
                         .Case("logical<O3>", OptimizationLevel::O3)
                         .Default(std::nullopt);
        if (Level)
          Passes.addPass(buildLogicalPipeline(*Level));
        return Level.has_value();
      });
}
