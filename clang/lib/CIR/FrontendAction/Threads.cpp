//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each unit is emitted and optimised in an LLVM context of its own. The units
// are then tied together, compiled side by side again, and their objects
// merged.
//
// An error in a unit may come of the split, as when a call that must not remain
// needs a constant from another unit. So the module is then compiled whole.
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "Options.h"
#include "Reporting.h"
#include "SharedSymbols.h"
#include "Workers.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Object/MergeObjects.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Threading.h"

using namespace clang;
using namespace cir;

/// Returns the option that needs the whole module in one place, if there is
/// one.
static llvm::StringRef findObstacle(const CompilerInstance &compiler) {
  const CodeGenOptions &opts = compiler.getCodeGenOpts();
  const llvm::Triple &triple = compiler.getTarget().getTriple();
  using K = SanitizerKind;
  SanitizerSet sanitizers = compiler.getLangOpts().Sanitize;
  sanitizers.clear(K::Address | K::PointerCompare | K::PointerSubtract |
                   K::Thread | K::Memory | K::Leak | K::Undefined | K::Vptr |
                   K::Integer | K::ImplicitConversion | K::FloatDivideByZero |
                   K::LocalBounds);
  const std::pair<bool, llvm::StringRef> obstacles[] = {
      {compiler.getFrontendOpts().ProgramAction != frontend::EmitObj,
       "an output that is no object"},
      {!triple.isOSBinFormatELF() || triple.isX32() ||
           !(triple.isX86_64() || triple.getArch() == llvm::Triple::aarch64) ||
           triple.getEnvironment() == llvm::Triple::GNUILP32,
       "this target"},
      {!sanitizers.empty() || opts.hasSanitizeCoverage() ||
           opts.hasSanitizeBinaryMetadata(),
       "this sanitizer"},
      {usesProfile(opts), "a profile"},
      {!opts.SplitDwarfFile.empty(), "'-gsplit-dwarf'"},
      {opts.getCompressDebugSections() != llvm::DebugCompressionType::None,
       "'-gz'"},
      {!opts.OptRecordFile.empty(), "'-fsave-optimization-record'"},
      {!opts.StackUsageOutput.empty(), "'-fstack-usage'"},
      {opts.EmulatedTLS, "'-femulated-tls'"},
      {opts.FatLTO, "'-ffat-lto-objects'"},
      {opts.MergeFunctions, "'-fmerge-functions'"},
      {LogicalPointerOptions::of(compiler.getFrontendOpts()).Enabled,
       "'-fexperimental-logical-pointer'"}};
  for (auto [isUsed, name] : obstacles)
    if (isUsed)
      return name;
  return {};
}

/// LLVM's timers, and much that its own options turn on, are global. One thread
/// makes the same object.
static unsigned countThreads(const CompilerInstance &compiler, unsigned asked) {
  const CodeGenOptions &opts = compiler.getCodeGenOpts();
  if (opts.TimePasses || opts.DebugPassManager || !opts.DebugPass.empty() ||
      !opts.LimitFloatPrecision.empty() ||
      !compiler.getFrontendOpts().LLVMArgs.empty())
    return 1;
  return llvm::hardware_concurrency(asked).compute_thread_count();
}

/// Returns whether symbols get sections of their own that have one name.
static bool sharesSectionNames(const CodeGenOptions &opts) {
  return opts.SeparateNamedSections ||
         (!opts.UniqueSectionNames &&
          (opts.FunctionSections || opts.DataSections));
}

namespace {
class UnitCompiler {
public:
  UnitCompiler(CompilerInstance &compiler, unsigned threads,
               std::vector<Unit> units, FunctionLocator locate)
      : compiler(compiler), threads(threads), units(std::move(units)),
        diagnostics(compiler, locate, this->units.size()),
        parts(this->units.size()) {}

  llvm::Error run(mlir::ModuleOp module, EmitOptions options,
                  llvm::raw_ostream &output);

private:
  struct Part {
    llvm::LLVMContext context;
    std::unique_ptr<llvm::Module> module;
    llvm::SmallString<0> object;
  };

  void optimize(unsigned index, mlir::ModuleOp module, EmitOptions options);
  void generate(Part &part);

  CompilerInstance &compiler;
  unsigned threads;
  std::vector<Unit> units;
  BackendDiagnosticQueue diagnostics;
  std::vector<Part> parts;
};
} // namespace

void UnitCompiler::optimize(unsigned index, mlir::ModuleOp module,
                            EmitOptions options) {
  Part &part = parts[index];
  CodeGenOptions opts = compiler.getCodeGenOpts();
  part.context.setDiscardValueNames(opts.DiscardValueNames);
  part.context.setDiagnosticHandler(diagnostics.createHandler(index));
  options.unit = &units[index];
  {
    TimedStep step(compiler, "CIR to LLVM IR");
    part.module = emitLLVM(module, part.context, options);
  }
  if (part.module)
    runStockBackend(compiler, opts, *part.module, Backend_EmitNothing, nullptr);
}

void UnitCompiler::generate(Part &part) {
  CodeGenOptions opts = compiler.getCodeGenOpts();
  opts.DisableLLVMPasses = true;
  runStockBackend(compiler, opts, *part.module, Backend_EmitObj,
                  std::make_unique<llvm::raw_svector_ostream>(part.object));
}

llvm::Error UnitCompiler::run(mlir::ModuleOp module, EmitOptions options,
                              llvm::raw_ostream &output) {
  auto fail = [] {
    return llvm::createStringError("a unit does not compile alone");
  };
  const FrontendOptions &frontend = compiler.getFrontendOpts();
  {
    mlir::MLIRContext *context = module.getContext();
    mlir::ScopedDiagnosticHandler quiet(context, [](mlir::Diagnostic &) {});
    context->enableMultithreading();
    runOnWorkers(
        frontend, threads,
        llvm::map_to_vector(units, [](const Unit &unit) { return unit.size; }),
        [&](unsigned index) { optimize(index, module, options); });
    context->disableMultithreading();
  }
  auto modules =
      llvm::map_to_vector(parts, [](Part &part) { return part.module.get(); });
  if (llvm::is_contained(modules, nullptr) || diagnostics.hasErrors())
    return fail();
  {
    TimedStep step(compiler, "Tie units");
    tieUnits(units, modules, compiler.getCodeGenOpts().OptimizationLevel > 0);
  }

  auto getSize = [](llvm::Module *unit) -> uint64_t {
    return unit->getInstructionCount();
  };
  runOnWorkers(frontend, threads, llvm::map_to_vector(modules, getSize),
               [&](unsigned index) { generate(parts[index]); });
  if (diagnostics.hasErrors())
    return fail();

  TimedStep step(compiler, "Merge objects");
  if (llvm::Error error = llvm::object::mergeELFObjects(
          llvm::map_to_vector(parts, [](Part &p) { return p.object.str(); }),
          sharedSuffix, output, sharesSectionNames(compiler.getCodeGenOpts())))
    return error;
  diagnostics.flush();
  return llvm::Error::success();
}

bool cir::compileInUnits(CompilerInstance &compiler, const StepOptions &steps,
                         mlir::ModuleOp module, EmitOptions options,
                         FunctionLocator locate, llvm::raw_ostream *output) {
  const CodeGenOptions &opts = compiler.getCodeGenOpts();
  auto remark = [&](const CodeGenOptions::OptRemark &wanted, unsigned id,
                    const llvm::Twine &message) {
    constexpr llvm::StringLiteral name = "clangir-threads";
    if (wanted.patternMatches(name))
      compiler.getDiagnostics().Report(id)
          << AddFlagValue(name) << message.str();
  };
  auto decline = [&](const llvm::Twine &why) {
    remark(opts.OptimizationRemarkMissed,
           diag::remark_fe_backend_optimization_remark_missed,
           "file not split: " + why);
    return false;
  };
  if (llvm::StringRef obstacle = findObstacle(compiler); !obstacle.empty())
    return decline("it is needed whole for " + obstacle);

  llvm::Expected<std::vector<Unit>> units = [&] {
    TimedStep step(compiler, "Split into units");
    return splitIntoUnits(module, steps.splitSize);
  }();
  if (!units)
    return decline(llvm::toString(units.takeError()));
  size_t count = units->size();
  auto job = std::make_unique<UnitCompiler>(
      compiler, countThreads(compiler, *steps.threads), std::move(*units),
      locate);
  if (llvm::Error error = job->run(module, options, *output))
    return decline(llvm::toString(std::move(error)));
  remark(opts.OptimizationRemark, diag::remark_fe_backend_optimization_remark,
         "file split into " + llvm::Twine(count) + " units");
  if (compiler.getFrontendOpts().DisableFree)
    llvm::BuryPointer(std::move(job));
  return true;
}
