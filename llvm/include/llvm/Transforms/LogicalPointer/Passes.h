//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes that make, optimise and remove structured allocas and GEPs, and
// the pipeline built from them. docs/logical-pointers.md describes each.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_PASSES_H
#define STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_PASSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class AllocaInst;
class DominatorTree;
class OptimizationLevel;
class PassBuilder;

/// A pass that changes the form of the IR runs on `optnone` functions too.
template <typename PassT> struct RequiredLogicalPass : PassInfoMixin<PassT> {
  static bool isRequired() { return true; }
};

/// Turns the allocas and typed GEPs of unoptimised IR into structured ones.
class LogicalRaisePass : public RequiredLogicalPass<LogicalRaisePass> {
public:
  /// LLVM's verifier rejects a lifetime marker on a structured alloca, so they
  /// can be kept only if lowering comes first.
  explicit LogicalRaisePass(bool KeepLifetimeMarkers = false)
      : KeepLifetimeMarkers(KeepLifetimeMarkers) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);

private:
  bool KeepLifetimeMarkers;
};

/// Turns structured allocas and GEPs into ordinary ones.
struct LogicalLowerPass : RequiredLogicalPass<LogicalLowerPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Splits structs and arrays into a variable for each part that is used.
struct LogicalSROAPass : PassInfoMixin<LogicalSROAPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Promotes structured allocas to SSA values.
struct LogicalMem2RegPass : PassInfoMixin<LogicalMem2RegPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Does what PromoteMemToReg does. That visits the rest of the function for
/// each variable; this looks at a short-lived one only where it is live.
void promoteShaderAllocas(ArrayRef<AllocaInst *> Allocas,
                          DominatorTree &Dominators);

/// Runs SROA and mem2reg, unless the function is `optnone`.
struct LogicalSplitLocalsPass : PassInfoMixin<LogicalSplitLocalsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Demotes phis, and values that outlive their block, to structured allocas.
struct LogicalReg2MemPass : RequiredLogicalPass<LogicalReg2MemPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Splits memcpy, memset and aggregate loads and stores into accesses of
/// scalars and vectors.
struct LogicalExpandCopiesPass : RequiredLogicalPass<LogicalExpandCopiesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Replaces phis and selects of pointers and resource handles with branches
/// around the accesses through them.
struct LogicalRemoveChoicesPass
    : RequiredLogicalPass<LogicalRemoveChoicesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Gives each access of a shader's local variable one path from the variable,
/// accesses matrices by element, and computes indices in 32 bits.
struct LogicalCanonicalizePass : RequiredLogicalPass<LogicalCanonicalizePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Removes a shader's poison and undefined behaviour: integers wrap, and any
/// other operation that would have no result gives some value.
struct LogicalDefineArithmeticPass
    : RequiredLogicalPass<LogicalDefineArithmeticPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Skips a shader's store to a lane of a vector in memory, if the lane is out
/// of range.
struct LogicalGuardLaneStoresPass
    : RequiredLogicalPass<LogicalGuardLaneStoresPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Unrolls loops fully. In a shader it stops when the function has grown by a
/// fixed amount.
class LogicalUnrollPass : public PassInfoMixin<LogicalUnrollPass> {
public:
  /// Below level 2, only the loops that ask for it are unrolled.
  explicit LogicalUnrollPass(int Level = 2) : Level(Level) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);

private:
  int Level;
};

/// Turns the static variables of an inlined Vulkan shader into locals: always
/// if they hold pointers or handles, and otherwise if that gives better code.
struct LogicalLocalizeGlobalsPass
    : RequiredLogicalPass<LogicalLocalizeGlobalsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Inlines every call into a shader's entry points and exports. Reports
/// recursion, and a shader that would become too large.
struct LogicalInlineShaderPass : RequiredLogicalPass<LogicalInlineShaderPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Turns the implicit bindings of a Vulkan shader into explicit ones: the
/// lowest that are free, in the order of declaration.
struct LogicalAssignBindingsPass
    : RequiredLogicalPass<LogicalAssignBindingsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Runs verifyStructuredIntrinsics, and reports a fault as an error.
struct LogicalVerifierPass : RequiredLogicalPass<LogicalVerifierPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Optimises a raised module with passes that keep its structure. At any level,
/// a shader is left with no calls, and with its pointers and handles traced to
/// their variables.
ModulePassManager buildLogicalPipeline(OptimizationLevel Level);

/// Makes the passes and the pipeline known to \p PB by name.
void registerLogicalPointerPasses(PassBuilder &PB);

} // namespace llvm

#endif // STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_PASSES_H
