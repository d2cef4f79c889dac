//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes one input from source or CIR text, through the CIR passes and LLVM
// emission, to the back end.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/FrontendAction/CIRAction.h"
#include "Nesting.h"
#include "Options.h"
#include "Reporting.h"
#include "Steps.h"
#include "Threads.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/ExitAfterCrash.h"
#include "mlir/Pass/PassManager.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CIR/CodeGen/CIRGen.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/CIR/Lowering/EmitLLVM.h"
#include "clang/CIR/Transforms/Passes.h"
#include "clang/CodeGen/BackendStep.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Parse/ParseHLSL.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Calls/Passes.h"

using namespace clang;
using namespace cir;

namespace {
/// The way of one input from its CIR to its output.
class Job {
public:
  Job(CompilerInstance &compiler, llvm::StringRef input,
      const StepOptions &steps);

  void compileAST(const CIRGen::ParsedDecls &parsed);
  void compileText();

private:
  bool parseMLIROptions();
  bool adoptTarget(mlir::ModuleOp module);
  bool runPasses(mlir::ModuleOp module);
  void compileCore(llvm::StringRef text);
  void finish(mlir::ModuleOp module, bool fromCIRGen);

  CompilerInstance &compiler;
  const FrontendOptions &options;
  const StepOptions &steps;
  llvm::StringRef input;
  std::optional<mlir::MLIRContext> context;
  llvm::LLVMContext llvmContext;
  CIRGen::GeneratedModule generated;
  std::unique_ptr<llvm::Module> emitted;
  bool verifies;
};

/// Notes what the parser reports. Nothing is emitted until it has finished.
class Consumer : public ASTConsumer {
public:
  using Compile = std::function<void(const CIRGen::ParsedDecls &)>;

  explicit Consumer(Compile compile, CoverageSourceInfo *coverage = nullptr)
      : compile(std::move(compile)) {
    parsed.coverage = coverage;
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    llvm::append_range(parsed.decls, group);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *decl) override {
    parsed.decls.push_back(decl);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *decl) override {
    parsed.decls.push_back(decl);
  }
  void HandleVTable(CXXRecordDecl *decl) override {
    parsed.vtables.push_back(decl);
  }
  void HandleTranslationUnit(ASTContext &ast) override {
    // The unit has all of C, with what a precompiled header declared.
    if (!ast.getLangOpts().CPlusPlus)
      parsed.decls.assign(ast.getTranslationUnitDecl()->decls_begin(),
                          ast.getTranslationUnitDecl()->decls_end());
    compile(parsed);
  }

private:
  Compile compile;
  CIRGen::ParsedDecls parsed;
};

class CIRAction : public ASTFrontendAction {
public:
  explicit CIRAction(StepOptions steps) : steps(std::move(steps)) {}

protected:
  bool hasIRSupport() const override { return true; }

  bool BeginSourceFileAction(CompilerInstance &compiler) override {
    // The interface of a module is written beside its object.
    if (compiler.getFrontendOpts().GenReducedBMI)
      compiler.getLangOpts().setCompilingModule(
          LangOptions::CMK_ModuleInterface);
    return ASTFrontendAction::BeginSourceFileAction(compiler);
  }

  std::unique_ptr<ASTConsumer>
  CreateASTConsumer(CompilerInstance &compiler,
                    llvm::StringRef input) override {
    // A preprocessed file goes by the name in its first line marker.
    auto consumer = std::make_unique<Consumer>(
        [this, name = input.str()](const CIRGen::ParsedDecls &parsed) {
          run(name, [&](Job &job) { job.compileAST(parsed); });
        },
        CIRGen::watchForCoverage(compiler));
    const FrontendOptions &options = compiler.getFrontendOpts();
    if (!options.GenReducedBMI || options.ModuleOutputPath.empty())
      return consumer;
    std::vector<std::unique_ptr<ASTConsumer>> both;
    both.push_back(std::make_unique<ReducedBMIGenerator>(
        compiler.getPreprocessor(), compiler.getModuleCache(),
        options.ModuleOutputPath, compiler.getCodeGenOpts()));
    both.push_back(std::move(consumer));
    return std::make_unique<MultiplexConsumer>(std::move(both));
  }

  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    runOnLargeStack([&] {
      if (getCurrentFileKind().getLanguage() == Language::LLVM_IR) {
        run(getCurrentFileOrBufferName(), [](Job &job) { job.compileText(); });
      } else if (checkOptions(compiler)) {
        limitNesting(compiler);
        parse();
      }
      return 0;
    });
  }

  virtual void parse() { ASTFrontendAction::ExecuteAction(); }

  void run(llvm::StringRef input, llvm::function_ref<void(Job &)> step) {
    CompilerInstance &compiler = getCompilerInstance();
    if (compiler.getDiagnostics().hasErrorOccurred())
      return;
    auto job = std::make_unique<Job>(compiler, input, steps);
    step(*job);
    if (compiler.getFrontendOpts().DisableFree)
      llvm::BuryPointer(std::move(job));
  }

private:
  StepOptions steps;
};

class ShaderAction : public CIRAction {
  using CIRAction::CIRAction;

  bool BeginInvocation(CompilerInstance &compiler) override {
    // Only the logical pipeline can make SPIR-V of what CIRGen gives.
    LogicalPointerOptions{/*Enabled=*/true}.addTo(compiler.getFrontendOpts());
    options = LogicalPointerOptions::of(compiler).Shader;
    shader::prepareInvocation(compiler, order);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 llvm::StringRef) override {
    return std::make_unique<Consumer>([this](CIRGen::ParsedDecls parsed) {
      CIRGen::ParsedShader shader = {options, order};
      parsed.shader = &shader;
      run(getCurrentFileOrBufferName(),
          [&](Job &job) { job.compileAST(parsed); });
    });
  }

  void parse() override {
    shader::parse(getCompilerInstance(), options.IsDXC, order);
  }

  shader::Options options;
  shader::MatrixOrder order;
};
} // namespace

Job::Job(CompilerInstance &compiler, llvm::StringRef input,
         const StepOptions &steps)
    : compiler(compiler), options(compiler.getFrontendOpts()), steps(steps),
      input(input), verifies(compiler.getCodeGenOpts().VerifyModule &&
                             !options.ClangIRDisableCIRVerifier) {
  context.emplace(mlir::MLIRContext::Threading::DISABLED);
  // Only this tells the uniquers, which else lock and keep each entry twice.
  context->disableMultithreading();
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([&](mlir::Diagnostic &diagnostic) {
    reportDiagnostic(compiler, diagnostic);
  });
  llvmContext.setDiscardValueNames(compiler.getCodeGenOpts().DiscardValueNames);
}

bool Job::parseMLIROptions() {
  if (options.MLIRArgs.empty())
    return true;
  registerPasses();
  mlir::registerAsmPrinterCLOptions();
  mlir::registerPassManagerCLOptions();
  llvm::SmallVector<const char *> args = {"clang (MLIR option parsing)"};
  for (const std::string &arg : options.MLIRArgs)
    args.push_back(arg.c_str());
  if (llvm::cl::ParseCommandLineOptions(args.size(), args.data(), "",
                                        &llvm::errs()))
    return true;
  mlir::emitError(mlir::UnknownLoc::get(&*context),
                  "invalid argument of '-mmlir'");
  return false;
}

void Job::compileAST(const CIRGen::ParsedDecls &parsed) {
  if (options.ProgramAction == frontend::ParseSyntaxOnly || !parseMLIROptions())
    return;
  bool tracksLocations = options.ProgramAction == frontend::EmitCIR ||
                         !options.MLIRArgs.empty() || steps.runsPasses();
  {
    TimedStep step(compiler, "CIRGen");
    generated = CIRGen::generateModule(compiler, parsed, *context, llvmContext,
                                       input, tracksLocations);
  }
  // The steps to come can have the memory, as they do after stock CodeGen.
  if (compiler.getCodeGenOpts().ClearASTBeforeBackend) {
    compiler.getASTContext().cleanup();
    compiler.getASTContext().getAllocator().Reset();
  }
  if (generated.module &&
      (!verifies || succeeded(mlir::verify(*generated.module))))
    finish(*generated.module, /*fromCIRGen=*/true);
}

/// Gives a module without a target that of the command line.
bool Job::adoptTarget(mlir::ModuleOp module) {
  const TargetInfo &target = compiler.getTarget();
  const llvm::Triple &triple = target.getTriple();
  auto own =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::tripleAttrName);
  module->setAttr(CIRDialect::tripleAttrName,
                  mlir::StringAttr::get(&*context, triple.str()));
  if (own) {
    llvm::Triple made(llvm::Triple::normalize(own.getValue()));
    if (made.getArch() != triple.getArch() ||
        made.getObjectFormat() != triple.getObjectFormat()) {
      module.emitError() << "this module is for '" << own.getValue()
                         << "', not for '" << triple.str()
                         << "'; name its target with --target";
      return false;
    }
  } else if (!module.getDataLayoutSpec()) {
    setDataLayout(module, llvm::DataLayout(target.getDataLayoutString()),
                  llvm::Align(target.getBitIntMaxAlign() / 8));
  }
  return true;
}

void Job::compileCore(llvm::StringRef text) {
  BackendAction action = *getBackendAction(options.ProgramAction);
  emitted = Steps(compiler, *context, input).lowerCore(text, llvmContext);
  if (!emitted)
    return;
  std::unique_ptr<llvm::raw_pwrite_stream> output =
      openBackendOutput(compiler, input, action);
  if (!compiler.getDiagnostics().hasErrorOccurred())
    runBackend(compiler, *emitted, action, std::move(output),
               [](llvm::StringRef) { return SourceLocation(); });
}

void Job::compileText() {
  SourceManager &sources = compiler.getSourceManager();
  std::optional<llvm::MemoryBufferRef> text =
      sources.getBufferOrNone(sources.getMainFileID());
  if (!text || !parseMLIROptions())
    return;
  if (steps.readsCore)
    return compileCore(text->getBuffer());
  llvm::SourceMgr buffers;
  buffers.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(*text), {});
  context->loadDialect<CIRDialect>();
  generated = {parseModule(buffers, *context),
               [](llvm::StringRef) { return SourceLocation(); }};
  if (generated.module && adoptTarget(*generated.module))
    finish(*generated.module, /*fromCIRGen=*/false);
}

bool Job::runPasses(mlir::ModuleOp module) {
  mlir::PassManager passes(&*context);
  if (allowsOwnOptimizations(compiler)) {
    passes.addPass(createInlineWrappers());
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        llvm::addCallPasses);
  }
  buildLoweringPipeline(passes);
  passes.enableVerifier(verifies);
  passes.addInstrumentation(createPassTimer(compiler));
  passes.addInstrumentation(std::make_unique<mlir::ExitAfterCrash>());
  return (options.MLIRArgs.empty() ||
          succeeded(mlir::applyPassManagerCLOptions(passes))) &&
         succeeded(passes.run(module));
}

void Job::finish(mlir::ModuleOp module, bool fromCIRGen) {
  if (steps.emitsCore && options.ProgramAction == frontend::EmitCIR) {
    if (auto text = Steps(compiler, *context, input).raiseToCore(module, steps))
      if (auto output =
              compiler.createDefaultOutputFile(/*Binary=*/false, input, "mlir"))
        *output << text->getBuffer();
    return;
  }
  if (steps.runsPasses()) {
    generated.module =
        Steps(compiler, *context, input).runPasses(module, steps);
    if (!generated.module)
      return;
    module = *generated.module;
    fromCIRGen = false;
  }
  if (options.ProgramAction == frontend::EmitCIR) {
    if (auto output =
            compiler.createDefaultOutputFile(/*Binary=*/false, input, "cir"))
      module.print(*output,
                   mlir::OpPrintingFlags().enableDebugInfo().assumeVerified());
    return;
  }

  BackendAction action = *getBackendAction(options.ProgramAction);
  std::unique_ptr<llvm::raw_pwrite_stream> output =
      openBackendOutput(compiler, input, action);
  if (compiler.getDiagnostics().hasErrorOccurred() || !runPasses(module))
    return;
  EmitOptions emission;
  emission.fromCIRGen = fromCIRGen;
  if (steps.threads && compileInUnits(compiler, steps, module, emission,
                                      generated.locate, output.get()))
    return;
  {
    TimedStep step(compiler, "CIR to LLVM IR");
    emitted = emitLLVM(module, llvmContext, emission);
  }
  generated.module = nullptr;
  context.reset();
  if (emitted)
    runBackend(compiler, *emitted, action, std::move(output), generated.locate);
}

bool cir::compilesShader(const CompilerInstance &compiler) {
  const FrontendOptions &options = compiler.getFrontendOpts();
  std::optional<BackendAction> action = getBackendAction(options.ProgramAction);
  if (options.Inputs.empty() || options.ShowHelp || options.ShowVersion ||
      options.Inputs[0].getKind().getLanguage() != Language::HLSL)
    return false;
  if (options.UseClangIRPipeline)
    return action || options.ProgramAction == frontend::EmitCIR;
  // Upstream's IR for a shader is what stock CodeGen gives.
  return LogicalPointerOptions::of(options).Enabled &&
         llvm::Triple(compiler.getTargetOpts().Triple).isSPIRVLogical() &&
         (action ? action != Backend_EmitLL && action != Backend_EmitBC
                 : options.ProgramAction == frontend::ParseSyntaxOnly);
}

std::unique_ptr<FrontendAction> cir::createCIRAction(CompilerInstance &compiler,
                                                     const StepOptions &steps) {
  FrontendOptions &options = compiler.getFrontendOpts();
  auto hasInput = [&](Language language) {
    return !options.Inputs.empty() &&
           options.Inputs[0].getKind().getLanguage() == language;
  };
  bool makesCode = options.ProgramAction == frontend::EmitCIR ||
                   getBackendAction(options.ProgramAction);
  if (compilesShader(compiler))
    return std::make_unique<ShaderAction>(steps);
  if (!makesCode || hasInput(Language::LLVM_IR) ||
      !(options.UseClangIRPipeline || hasInput(Language::CIR)))
    return nullptr;

  // The front end starts no parser for an input that is LLVM IR.
  if (hasInput(Language::CIR))
    for (FrontendInputFile &file : options.Inputs)
      file = FrontendInputFile(file.getFile(), InputKind(Language::LLVM_IR));
  // Core MLIR is there to be optimised.
  compiler.getCodeGenOpts().DisableO0ImplyOptNone |= steps.emitsCore;
  return std::make_unique<CIRAction>(steps);
}
