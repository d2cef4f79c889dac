//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A mutation fuzzer for CIR text. Each input goes through the parser, the
// verifiers, the printer, the passes and emission, which may refuse it but must
// not crash, hang or turn valid CIR into invalid.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/CIR/Tools/ToolSupport.h"
#include "clang/CIR/Tools/Translate.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/Watchdog.h"

namespace cl = llvm::cl;
using mlir::ModuleOp;

static cl::OptionCategory category("Fuzzer options");
static cl::list<std::string> sampleFiles(cl::Positional, cl::OneOrMore,
                                         cl::desc("<sample.cir>..."));
static cl::opt<uint64_t> firstSeed("seed", cl::desc("The first input's seed"),
                                   cl::cat(category));
static cl::opt<uint64_t> count("count", cl::desc("How many inputs to try"),
                               cl::init(1000), cl::cat(category));
static cl::opt<std::string>
    inputFile("o", cl::Required, cl::value_desc("file"),
              cl::desc("Holds the current input, so the failing one remains"),
              cl::cat(category));

static constexpr unsigned secondsPerInput = 60;
static constexpr llvm::StringLiteral pipelines[] = {
    "",
    "cir-canonicalize,cir-simplify,cir-hoist-allocas,cir-goto-solver",
    "cir-lowering-prepare,cir-flatten-cfg,cir-canonicalize",
    "cir-flatten-cfg,mem2reg,sccp,cse,canonicalize,symbol-dce",
    "loop-invariant-code-motion,cse,cir-flatten-cfg,remove-dead-values",
    "cir-to-llvm",
};

namespace {
enum class Outcome { Refused, Verified, Emitted, Fault };

/// Takes one input as far as it goes.
class Trial {
public:
  explicit Trial(const mlir::DialectRegistry &registry)
      : context(registry, mlir::MLIRContext::Threading::DISABLED) {
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler(
        [this](mlir::Diagnostic &diagnostic) { lastError = diagnostic.str(); });
  }

  Outcome run(llvm::StringRef text);

private:
  mlir::OwningOpRef<ModuleOp> parse(llvm::StringRef text);
  Outcome transform(ModuleOp module, llvm::StringRef pipeline);
  Outcome fault(const llvm::Twine &what) {
    llvm::errs() << inputFile << ": " << what << ": " << lastError << '\n';
    return Outcome::Fault;
  }

  mlir::MLIRContext context;
  std::string lastError;
};
} // namespace

mlir::OwningOpRef<ModuleOp> Trial::parse(llvm::StringRef text) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  return cir::parseModule(sources, context);
}

Outcome Trial::transform(ModuleOp module, llvm::StringRef pipeline) {
  mlir::PassManager passes(module->getName());
  passes.enableVerifier(false);
  if (failed(mlir::parsePassPipeline(pipeline, passes)))
    return fault("bad pipeline");
  if (failed(passes.run(module)))
    return Outcome::Verified;
  if (failed(mlir::verify(module)))
    return fault("invalid after " + pipeline);
  llvm::LLVMContext llvmContext;
  return cir::translateToLLVMIR(module, llvmContext) ? Outcome::Emitted
                                                     : Outcome::Verified;
}

Outcome Trial::run(llvm::StringRef text) {
  mlir::OwningOpRef<ModuleOp> module = parse(text);
  if (!module)
    return Outcome::Refused;
  std::string printed;
  llvm::raw_string_ostream(printed) << *module;
  if (!parse(printed))
    return fault("prints as text that does not parse");

  Outcome furthest = Outcome::Verified;
  for (llvm::StringRef pipeline : pipelines) {
    mlir::OwningOpRef<ModuleOp> copy = module->clone();
    furthest = std::max(furthest, transform(*copy, pipeline));
  }
  return furthest;
}

static int fuzz() {
  llvm::ExitOnError check("cir-fuzz: ");
  cir::Mutator mutator;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  for (const std::string &name : sampleFiles) {
    auto file = llvm::MemoryBuffer::getFile(name);
    check(file ? llvm::Error::success()
               : llvm::createFileError(name, file.getError()));
    mutator.addSamples(files.emplace_back(std::move(*file))->getBuffer());
  }
  mlir::DialectRegistry registry;
  cir::registerToolDialects(registry);

  unsigned verified = 0, emitted = 0;
  for (uint64_t seed = firstSeed; seed != firstSeed + count; ++seed) {
    std::string text =
        "// --seed=" + std::to_string(seed) + '\n' + mutator.generate(seed);
    check(llvm::writeToOutput(inputFile, [&](llvm::raw_ostream &stream) {
      stream << text;
      return llvm::Error::success();
    }));
    llvm::sys::Watchdog watchdog(secondsPerInput);
    Outcome outcome = Trial(registry).run(text);
    if (outcome == Outcome::Fault)
      return EXIT_FAILURE;
    verified += outcome >= Outcome::Verified;
    emitted += outcome == Outcome::Emitted;
  }
  llvm::outs() << count << " inputs, " << verified << " verified, " << emitted
               << " emitted\n";
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cir::registerToolPasses();
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "CIR mutation fuzzer\n");
  return cir::runOnLargeStack(fuzz);
}
