//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs for `clang` what needs the shared MLIR: users' passes, and the ways to
// the core dialects and back. It is no tool for users, and its flags may
// change.
//
// It reads `input` in a folder, and writes `output` and `diagnostics` there. A
// line of the last is an attribute: `[severity, location, "message"]`.
//
//===----------------------------------------------------------------------===//

#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/CIR/Tools/ToolSupport.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
namespace cl = llvm::cl;

static cl::opt<std::string> folder("folder", cl::Required,
                                   cl::desc("Where the files are"));
static cl::opt<std::string> name("name", cl::desc("What to call the input"));
static cl::list<std::string> plugins("plugin", cl::desc("A pass plugin"));
static cl::list<std::string> pipelines("passes", cl::desc("Passes for CIR"));
static cl::opt<std::string>
    toCore("to-core", cl::desc("End with cir-to-core, with these options"));
static cl::opt<std::string>
    fromCore("from-core",
             cl::desc("Make bitcode of core MLIR, for this triple"));
static cl::opt<std::string> layout("layout", cl::desc("The triple's layout"));
static cl::opt<bool> locations("locations", cl::desc("Keep the locations"));

namespace {
struct Log {
  void add(const Diagnostic &diagnostic) {
    Builder builder(diagnostic.getLocation().getContext());
    auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
    os << builder.getArrayAttr(
              {builder.getI64IntegerAttr(
                   llvm::to_underlying(diagnostic.getSeverity())),
               place ? Location(place) : builder.getUnknownLoc(),
               builder.getStringAttr(diagnostic.str())})
       << '\n';
    hasError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    for (const Diagnostic &note : diagnostic.getNotes())
      add(note);
  }

  llvm::raw_ostream &os;
  bool hasError = false;
};

/// Verifies the CIR after each of the user's passes, and names the one at
/// fault.
class PassCheck : public PassInstrumentation {
public:
  explicit PassCheck(const Log &log) : log(log) {}

  void runAfterPass(Pass *pass, Operation *op) override {
    // What runs a pass on each function has no name.
    if (!pass->getArgument().empty())
      last = pass->getArgument();
    std::optional<Diagnostic> fault;
    {
      ScopedDiagnosticHandler hold(op->getContext(), [&](Diagnostic &found) {
        if (!fault)
          fault = std::move(found);
      });
      if (!findForeignOp(op) && succeeded(verify(op)))
        return;
    }
    emitError(fault->getLocation())
        << "the pass '" << last << "' left invalid CIR: " << fault->str();
    // The next pass may crash on it.
    log.os.flush();
    std::_Exit(1);
  }

  void runAfterPassFailed(Pass *pass, Operation *op) override {
    if (!log.hasError)
      emitError(op->getLoc())
          << "the pass '" << pass->getArgument() << "' failed";
  }

private:
  static bool findForeignOp(Operation *root) {
    return root
        ->walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
          if (op == root || op->getName().getDialectNamespace() == "cir")
            return WalkResult::advance();
          return emitError(op->getLoc())
                 << "'" << op->getName() << "' is an op of another dialect";
        })
        .wasInterrupted();
  }

  const Log &log;
  StringRef last;
};
} // namespace

/// A pipeline may name the module that it runs on, or leave that out.
static LogicalResult addPipeline(PassManager &passes, StringRef given) {
  StringRef pipeline = given.trim();
  if (pipeline.ends_with(")") && pipeline.consume_front("builtin.module("))
    pipeline = pipeline.drop_back();
  std::string complaint;
  llvm::raw_string_ostream os(complaint);
  if (succeeded(parsePassPipeline(pipeline, passes, os)))
    return success();
  StringRef why = StringRef(complaint).split('\n').first;
  if (why.contains("error: "))
    why = why.split("error: ").second;
  return emitError(UnknownLoc::get(passes.getContext()))
         << "invalid pipeline '" << given << "' in '-fclangir-passes': " << why;
}

static LogicalResult runPasses(llvm::SourceMgr &sources, MLIRContext &context,
                               const Log &log, llvm::raw_ostream &output) {
  for (const std::string &path : plugins) {
    // The loader would look for a bare name among the system's libraries.
    llvm::Expected<PassPlugin> plugin =
        PassPlugin::load(StringRef(path).contains('/') ? path : "./" + path);
    if (!plugin)
      return emitError(UnknownLoc::get(&context))
             << "cannot load the pass plugin '" << path
             << "': " << llvm::toString(plugin.takeError());
    plugin->registerPassRegistryCallbacks();
  }
  PassManager passes(&context, ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  for (const std::string &pipeline : pipelines)
    if (failed(addPipeline(passes, pipeline)))
      return failure();
  if (failed(applyPassManagerCLOptions(passes)))
    return failure();
  passes.enableVerifier(false);
  passes.addInstrumentation(std::make_unique<PassCheck>(log));
  OwningOpRef<ModuleOp> module = cir::parseModule(sources, context);
  if (!module || failed(passes.run(*module)) || log.hasError)
    return failure();

  if (toCore.getNumOccurrences()) {
    PassManager raising(&context);
    if (failed(parsePassPipeline((core::passName + "{" + toCore + "}").str(),
                                 raising)) ||
        failed(raising.run(*module)))
      return failure();
  }
  module->print(output,
                OpPrintingFlags().enableDebugInfo(locations).assumeVerified());
  return success();
}

static LogicalResult adoptTarget(ModuleOp module) {
  llvm::Triple wanted(fromCore);
  if (auto own = module->getAttrOfType<StringAttr>("llvm.target_triple")) {
    llvm::Triple made(llvm::Triple::normalize(own.getValue()));
    if (made.getArch() != wanted.getArch() ||
        made.getObjectFormat() != wanted.getObjectFormat())
      return emitError(module.getLoc())
             << "this module is for '" << own.getValue() << "', not for '"
             << wanted.str() << "'; name its target with --target";
  }
  Builder builder(module);
  module->setAttr("llvm.target_triple", builder.getStringAttr(fromCore));
  module->setAttr("llvm.data_layout", builder.getStringAttr(layout));
  return success();
}

static LogicalResult lowerCore(llvm::SourceMgr &sources, MLIRContext &context,
                               llvm::raw_ostream &output) {
  OwningOpRef<ModuleOp> module = cir::parseModule(sources, context);
  if (!module || failed(adoptTarget(*module)))
    return failure();
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> lowered =
      core::translateToLLVMIR(*module, llvmContext, locations);
  if (lowered)
    llvm::WriteBitcodeToFile(*lowered, output);
  return success(lowered != nullptr);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cir::registerToolPasses();
  registerAsmPrinterCLOptions();
  registerPassManagerCLOptions();
  cl::ParseCommandLineOptions(argc, argv, "A step of a job of Strut's clang\n");
  llvm::ExitOnError check("cir-step: ");
  std::unique_ptr<llvm::MemoryBuffer> text = check(
      llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(folder + "/input")));
  std::error_code code;
  llvm::raw_fd_ostream output(folder + "/output", code);
  check(llvm::errorCodeToError(code));
  llvm::raw_fd_ostream diagnostics(folder + "/diagnostics", code);
  check(llvm::errorCodeToError(code));

  return cir::runOnLargeStack([&] {
    DialectRegistry registry;
    cir::registerToolDialects(registry);
    MLIRContext context(registry, MLIRContext::Threading::DISABLED);
    context.printOpOnDiagnostic(false);
    Log log = {diagnostics};
    ScopedDiagnosticHandler handler(
        &context, [&](Diagnostic &diagnostic) { log.add(diagnostic); });
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(text->getBuffer(), name), {});
    return failed(fromCore.empty() ? runPasses(sources, context, log, output)
                                   : lowerCore(sources, context, output));
  });
}
