//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `clang -cc1`: sets up a compiler instance, and gives the job to one of
// Strut's actions if it uses Strut's flags, or else to the stock action.
//
//===----------------------------------------------------------------------===//

#include "CC1.h"
#include "CIRFlags.h"
#include "Fallback.h"
#include "LogicalPointerFlags.h"
#include "Shaders.h"
#include "StockClang.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/Stack.h"
#include "clang/CIR/FrontendAction/CIRAction.h"
#include "clang/CodeGen/ObjectFilePCHContainerWriter.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Serialization/ObjectFilePCHContainerReader.h"
#include "clang/StaticAnalyzer/Core/AnalyzerOptions.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"
#include <mutex>

using namespace clang;

/// Returns the action for a job that uses Strut's flags, or null.
static std::unique_ptr<FrontendAction>
createStrutAction(CompilerInstance &CI, const cir::StepOptions &Steps) {
  if (std::unique_ptr<FrontendAction> Action = cir::createCIRAction(CI, Steps))
    return Action;
  return createLogicalPointerAction(CI);
}

/// Plugins are linked against the shared libraries, which a static program
/// cannot load beside its own copy of LLVM.
static bool loadsPlugins(const CompilerInstance &CI) {
  return !CI.getFrontendOpts().Plugins.empty() ||
         !CI.getCodeGenOpts().PassPlugins.empty();
}

/// These print from the target registry, in code that is in no library.
static bool queriesTarget(const FrontendOptions &Opts) {
  return Opts.PrintSupportedCPUs || Opts.PrintSupportedExtensions ||
         Opts.PrintEnabledExtensions;
}

/// This program is linked without Z3; see NoSolver.cpp.
static bool needsZ3(const AnalyzerOptions &Opts) {
  return Opts.ShouldCrosscheckWithZ3 ||
         Opts.AnalysisConstraintsOpt == Z3ConstraintsModel;
}

static bool executeStrutAction(CompilerInstance &CI,
                               std::unique_ptr<FrontendAction> Action) {
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  if (loadsPlugins(CI))
    Diags.Report(Diags.getCustomDiagID(
        DiagnosticsEngine::Error,
        "plugins (-fplugin, -fpass-plugin) cannot be combined with Strut's "
        "code generation: they need the shared LLVM, and this clang is "
        "static"));
  if (Diags.hasErrorOccurred())
    return false;

  SmallVector<const char *> Args = {"clang (LLVM option parsing)"};
  for (const std::string &Arg : CI.getFrontendOpts().LLVMArgs)
    Args.push_back(Arg.c_str());
  if (Args.size() > 1 && !llvm::cl::ParseCommandLineOptions(
                             Args.size(), Args.data(), "", &llvm::errs()))
    return false;

  bool Success = CI.ExecuteAction(*Action);
  if (CI.getFrontendOpts().DisableFree)
    llvm::BuryPointer(std::move(Action));
  return Success;
}

static void reportFatalError(void *Diags, const char *Message,
                             bool WantsReproducer) {
  {
    // The units of a file may fail on several threads.
    static std::mutex Lock;
    std::lock_guard<std::mutex> Guard(Lock);
    static_cast<DiagnosticsEngine *>(Diags)->Report(diag::err_fe_error_backend)
        << Message;
  }
  // This removes partial output. The driver takes status 70 for a crash.
  llvm::sys::RunInterruptHandlers();
  llvm::sys::Process::Exit(WantsReproducer ? 70 : 1);
}

static void writeReports(CompilerInstance &CI) {
  if (CI.getCodeGenOpts().TimePassesJson) {
    std::unique_ptr<raw_ostream> OS = llvm::CreateInfoOutputFile();
    *OS << "{\n";
    llvm::TimerGroup::printAllJSONValues(*OS, "");
    *OS << "\n}\n";
  } else if (!CI.getCodeGenOpts().TimePassesStatsFile) {
    llvm::TimerGroup::printAll(*llvm::CreateInfoOutputFile());
  }
  llvm::TimerGroup::clearAll();

  if (!llvm::timeTraceProfilerEnabled())
    return;
  StringRef Path = CI.getFrontendOpts().TimeTracePath;
  if (llvm::Error Error = llvm::timeTraceProfilerWrite(Path, Path))
    CI.getDiagnostics().Report(diag::err_fe_unable_to_open_output)
        << Path << llvm::toString(std::move(Error));
  llvm::timeTraceProfilerCleanup();
}

/// Registering every back end takes longer than compiling a small file, and
/// most jobs need only the host's.
static void initializeTargets(const CompilerInvocation &Invocation) {
  llvm::Triple Target(Invocation.getTargetOpts().Triple);
  if (Target.getArch() == llvm::Triple(LLVM_HOST_TRIPLE).getArch() &&
      Invocation.getFrontendOpts().AuxTriple.empty()) {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    return;
  }
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
}

namespace {
/// Holds apart the warning that Clang lacks parts of an older HLSL.
struct EarlyDiagnosticBuffer : TextDiagnosticBuffer {
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Info.getID() == diag::warn_hlsl_langstd_minimal)
      Language.HandleDiagnostic(Level, Info);
    else
      TextDiagnosticBuffer::HandleDiagnostic(Level, Info);
  }

  TextDiagnosticBuffer Language;
};
} // namespace

static int runCC1(SmallVector<const char *> Args, const strut::CIRFlags &Flags,
                  strut::Fallback *Fallback) {
  // The options say how to print diagnostics, so those that parsing them gives
  // wait in a buffer.
  EarlyDiagnosticBuffer EarlyDiagnostics;
  DiagnosticOptions EarlyOpts;
  DiagnosticsEngine EarlyEngine(DiagnosticIDs::create(), EarlyOpts,
                                &EarlyDiagnostics, /*ShouldOwnClient=*/false);
  auto Invocation = std::make_shared<CompilerInvocation>();
  LogicalPointerOptions LogicalPointers = strut::takeLogicalPointerFlags(Args);
  bool Success = CompilerInvocation::CreateFromArgs(
      *Invocation, ArrayRef(Args).drop_front(), EarlyEngine, Args[0]);
  LogicalPointers.addTo(Invocation->getFrontendOpts());

  initializeTargets(*Invocation);

  auto Containers = std::make_shared<PCHContainerOperations>();
  Containers->registerWriter(std::make_unique<ObjectFilePCHContainerWriter>());
  Containers->registerReader(std::make_unique<ObjectFilePCHContainerReader>());
  auto CI = std::make_unique<CompilerInstance>(Invocation, Containers);
  const FrontendOptions &Opts = CI->getFrontendOpts();

  if (Fallback && Fallback->IsNeeded)
    std::exchange(Fallback, nullptr)->prepare(*CI);
  std::unique_ptr<FrontendAction> Action = createStrutAction(*CI, Flags.Steps);
  if (queriesTarget(Opts) || needsZ3(CI->getAnalyzerOpts()) ||
      (!Action && loadsPlugins(*CI)))
    return strut::runStockClang(Args);

  HeaderSearchOptions &Search = CI->getHeaderSearchOpts();
  if (Search.UseBuiltinIncludes && Search.ResourceDir.empty())
    Search.ResourceDir = GetResourcesPath(strut::getStockClangPath());
  if (!Opts.TimeTracePath.empty())
    llvm::timeTraceProfilerInitialize(Opts.TimeTraceGranularity, Args[0],
                                      Opts.TimeTraceVerbose);

  CI->createVirtualFileSystem(llvm::vfs::getRealFileSystem(),
                              &EarlyDiagnostics);
  CI->createDiagnostics();
  if (!cir::compilesShader(*CI) && !LogicalPointers.Shader.IsDXC)
    EarlyDiagnostics.Language.FlushDiagnostics(CI->getDiagnostics());
  EarlyDiagnostics.FlushDiagnostics(CI->getDiagnostics());
  if (!Success || !Flags.check(*CI) || !strut::prepareShaderJob(*CI, Args[0])) {
    CI->getDiagnosticClient().finish();
    return 1;
  }
  if (Fallback && Action && !Fallback->watch(*CI))
    return 1;

  {
    llvm::ScopedFatalErrorHandler Handler(reportFatalError,
                                          &CI->getDiagnostics());
    llvm::TimeTraceScope Trace("ExecuteCompiler");
    if (CI->getCodeGenOpts().TimePasses)
      CI->createFrontendTimer();
    llvm::TimeRegion Timer(
        CI->getCodeGenOpts().TimePasses ? &CI->getFrontendTimer() : nullptr);
    Success = Action ? executeStrutAction(*CI, std::move(Action))
                     : ExecuteCompilerInvocation(CI.get());
  }
  if (Opts.ShowHelp)
    strut::printLogicalPointerHelp();
  writeReports(*CI);

  if (Opts.DisableFree)
    llvm::BuryPointer(std::move(CI));
  return !Success;
}

int strut::runCC1Tool(SmallVectorImpl<const char *> &Args) {
  // An earlier job of this process may have parsed LLVM options.
  llvm::cl::ResetAllOptionOccurrences();

  llvm::BumpPtrAllocator Allocator;
  llvm::cl::ExpansionContext Expander(Allocator,
                                      llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error Error = Expander.expandResponseFiles(Args)) {
    llvm::WithColor::error(llvm::errs(), "clang")
        << llvm::toString(std::move(Error)) << '\n';
    return 1;
  }

  if (StringRef(Args[1]) == "-cc1") {
    Fallback Second;
    CIRFlags Flags(Args);
    Fallback *Allowed = Flags.FallsBack ? &Second : nullptr;
    int Status = runCC1(llvm::to_vector(Args), Flags, Allowed);
    if (!Second.IsNeeded)
      return Status;
    llvm::cl::ResetAllOptionOccurrences();
    return runCC1(llvm::to_vector(Args), Flags, Allowed);
  }
  if (std::optional<int> Status = assembleShader(Args))
    return *Status;
  // The integrated assembler's front end, -cc1as, is in no library.
  return runStockClang(Args);
}
