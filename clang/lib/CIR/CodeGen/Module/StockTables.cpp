//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang installs no header for these parts of its generator. So its functions
// are declared here under their link names, and the link fails if a signature
// changes. The state of one class is declared too. The library is of one major
// version, and each use checks the state against what else it knows.
//
//===----------------------------------------------------------------------===//

#include "StockTables.h"
#include "clang/Basic/Version.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/ProfileData/InstrProf.h"

using namespace clang;
using namespace clang::CIRGen;

static_assert(CLANG_VERSION_MAJOR == 22, "check the layout of CounterState");

namespace clang::CIRGen::stock {
/// The members of `CodeGenPGO`.
struct CounterState {
  CodeGen::CodeGenModule *module;
  std::string name;
  llvm::GlobalVariable *nameVariable;
  std::array<unsigned, llvm::IPVK_Last + 1> numValueSites;
  unsigned numCounters;
  uint64_t hash;
  /// The second number serves only counters of a single byte.
  std::unique_ptr<llvm::DenseMap<const Stmt *, std::pair<int, int>>> indices;
  std::unique_ptr<llvm::DenseMap<const Stmt *, uint64_t>> executions;
  std::unique_ptr<llvm::InstrProfRecord> record;
  /// Only the library can free this, which it does when it is next called.
  void *decisions;
  std::vector<uint64_t> values;
  uint64_t current;
};

// clang-format off
void assignCounters(CounterState *, GlobalDecl, llvm::Function *) asm(
    "_ZN5clang7CodeGen10CodeGenPGO20assignRegionCountersENS_10GlobalDeclEPN4llvm8FunctionE");
void noteUnused(CodeGen::CodeGenModule *, const Decl *) asm(
    "_ZN5clang7CodeGen13CodeGenModule32AddDeferredUnusedCoverageMappingEPNS_4DeclE");
CoverageSourceInfo *watch(Preprocessor &) asm(
    "_ZN5clang7CodeGen24CoverageMappingModuleGen22setUpCoverageCallbacksERNS_12PreprocessorE");
llvm::ConstantInt *getKCFIType(CodeGen::CodeGenModule *, QualType, llvm::StringRef salt) asm(
    "_ZN5clang7CodeGen13CodeGenModule16CreateKCFITypeIdENS_8QualTypeEN4llvm9StringRefE");
// clang-format on
} // namespace clang::CIRGen::stock

static CodeGen::CodeGenModule *getStock(ModuleGen &module) {
  return &module.classifier.getGenerator().CGM();
}

static bool isConsistent(const stock::CounterState &state,
                         const llvm::Function &stub) {
  return llvm::StringRef(state.name)
             .ends_with(
                 llvm::GlobalValue::dropLLVMManglingEscape(stub.getName())) &&
         (!state.nameVariable ||
          state.nameVariable->getParent() == stub.getParent()) &&
         llvm::all_of(*state.indices, [&](const auto &entry) {
           return unsigned(entry.second.first) < state.numCounters;
         });
}

Counters CIRGen::assignCounters(ModuleGen &module, GlobalDecl decl,
                                llvm::Function &stub) {
  static thread_local void *decisions = nullptr;
  stock::CounterState state = {};
  state.module = getStock(module);
  state.decisions = decisions;
  stock::assignCounters(&state, decl, &stub);
  decisions = state.decisions;
  if (!state.indices)
    return Counters();
  if (!isConsistent(state, stub))
    llvm::report_fatal_error("Clang's counters do not have the known layout");

  Counters counters;
  counters.name = state.nameVariable;
  counters.hash = state.hash;
  counters.size = state.numCounters;
  // Making the regions leaves a zero for each statement that has no counter.
  for (auto [s, numbers] : *state.indices)
    if (numbers.first || s == decl.getDecl()->getBody())
      counters.indices[s] = numbers.first;
  if (state.values.size() == state.numCounters && state.executions) {
    counters.values = std::move(state.values);
    counters.executions = std::move(*state.executions);
  }
  return counters;
}

void CIRGen::noteForCoverage(ModuleGen &module, const FunctionDecl *decl) {
  stock::noteUnused(getStock(module), decl);
}

CoverageSourceInfo *CIRGen::watchForCoverage(CompilerInstance &compiler) {
  return compiler.getCodeGenOpts().CoverageMapping
             ? stock::watch(compiler.getPreprocessor())
             : nullptr;
}

mlir::IntegerAttr CIRGen::getKCFIType(ModuleGen &module, QualType type) {
  const auto *prototype = type->getAs<FunctionProtoType>();
  llvm::StringRef salt =
      prototype ? prototype->getExtraAttributeInfo().CFISalt : "";
  return module.attrs.getI32IntegerAttr(
      stock::getKCFIType(getStock(module), type, salt)->getSExtValue());
}
