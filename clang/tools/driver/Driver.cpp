//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `clang` program: Clang's own driver library, pointed at the packaged
// toolchain and at Strut's cc1.
//
// It has to behave as Clang does, so its handling of arguments, diagnostics and
// reproducers closely follows the LLVM Project's clang/tools/driver/driver.cpp,
// which is under the same licence. The credit for that design is its authors'.
//
//===----------------------------------------------------------------------===//

#include "clang/Driver/Driver.h"
#include "CC1.h"
#include "CIRFlags.h"
#include "CIRInputs.h"
#include "DXCArguments.h"
#include "LogicalPointerFlags.h"
#include "StockClang.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/ChainedDiagnosticConsumer.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/SerializedDiagnosticPrinter.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace clang::driver;

/// Returns the last of the arguments that is one of two spellings.
static StringRef getLastOf(ArrayRef<const char *> Args, StringRef A,
                           StringRef B) {
  for (StringRef Arg : llvm::reverse(Args))
    if (Arg == A || Arg == B)
      return Arg;
  return {};
}

static bool asksForVersion(ArrayRef<const char *> Args) {
  if (!llvm::is_contained(Args, StringRef("--version")))
    return false;
  unsigned MissingIndex, MissingCount;
  return getDriverOptTable()
      .ParseArgs(Args.drop_front(), MissingIndex, MissingCount)
      .hasArg(options::OPT__version);
}

/// Returns when the user wants a reproducer, or nothing after an error.
static std::optional<Driver::ReproLevel> getReproLevel(const Compilation &C) {
  using Level = Driver::ReproLevel;
  if (::getenv("FORCE_CLANG_DIAGNOSTICS_CRASH"))
    return Level::Always;
  const llvm::opt::Arg *A =
      C.getArgs().getLastArg(options::OPT_gen_reproducer_eq);
  if (!A)
    return Level::OnCrash;
  auto Wanted = llvm::StringSwitch<std::optional<Level>>(A->getValue())
                    .Case("off", Level::Off)
                    .Case("crash", Level::OnCrash)
                    .Case("error", Level::OnError)
                    .Case("always", Level::Always)
                    .Default(std::nullopt);
  if (!Wanted)
    C.getDriver().Diag(diag::err_drv_unsupported_option_argument)
        << A->getSpelling() << A->getValue();
  return Wanted;
}

/// A job of this process crashed or met a fatal error, and was left half done.
static bool AbandonedJob = false;

/// Runs a job in this process. The driver would recover from a crash by itself,
/// but would then destroy the job's parser and Sema, whatever their state.
static int runRecoverably(SmallVectorImpl<const char *> &Args) {
  auto Recovery = std::make_unique<llvm::CrashRecoveryContext>();
  Recovery->DumpStackAndCleanupOnFailure = true;
  const void *Stack = llvm::SavePrettyStackState();
  int Status = 0;
  if (Recovery->RunSafely([&] { Status = strut::runCC1Tool(Args); }))
    return Status;
  llvm::RestorePrettyStackState(Stack);
  AbandonedJob = true;
  Status = Recovery->RetCode;
  llvm::BuryPointer(std::move(Recovery));
  return Status;
}

/// Runs the jobs, writes a reproducer if one is due, and returns the exit
/// status.
static int runJobs(Driver &TheDriver, Compilation &C) {
  std::optional<Driver::ReproLevel> Level = getReproLevel(C);
  if (!Level)
    return 1;
  SmallVector<std::pair<int, const Command *>> Failures;
  int Status = TheDriver.ExecuteCompilation(C, Failures);

  auto Outcome = Driver::CommandStatus::Ok;
  const Command *Subject =
      C.getJobs().empty() ? nullptr : &*C.getJobs().begin();
  for (auto [JobStatus, Job] : Failures) {
    if (Status == 0)
      Status = JobStatus;
    Subject = Job;
    Outcome = Driver::CommandStatus::Error;
    if (JobStatus < 0 || JobStatus == 70 || JobStatus > 128) {
      Outcome = Driver::CommandStatus::Crash;
      Status = 1;
      break;
    }
  }
  if (Subject && TheDriver.maybeGenerateCompilationDiagnostics(Outcome, *Level,
                                                               C, *Subject))
    return 1;
  return Status;
}

static int runDriver(SmallVectorImpl<const char *> &Args,
                     const ParsedClangName &Name) {
  strut::DXCArguments DXC;
  if (llvm::Error Error = DXC.translate(Args)) {
    llvm::WithColor::error(llvm::errs(), llvm::sys::path::stem(Args[0]))
        << llvm::toString(std::move(Error)) << '\n';
    return 1;
  }
  std::unique_ptr<DiagnosticOptions> DiagOpts = CreateAndPopulateDiagOpts(Args);
  DiagOpts->DiagnosticSuppressionMappingsFile.clear();
  auto *Printer = new TextDiagnosticPrinter(llvm::errs(), *DiagOpts);
  Printer->setPrefix(llvm::sys::path::stem(Args[0]).str());
  DiagnosticsEngine Diags(DiagnosticIDs::create(), *DiagOpts, Printer);
  if (!DiagOpts->DiagnosticSerializationFile.empty())
    Diags.setClient(new ChainedDiagnosticConsumer(
        Diags.takeClient(),
        serialized_diags::create(DiagOpts->DiagnosticSerializationFile,
                                 *DiagOpts, /*MergeChildRecords=*/true)));
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> VFS =
      llvm::vfs::getRealFileSystem();
  ProcessWarningOptions(Diags, *DiagOpts, *VFS, /*ReportDiags=*/false);

  Driver TheDriver(llvm::sys::fs::getMainExecutable(
                       Args[0], reinterpret_cast<void *>(&getLastOf)),
                   llvm::sys::getDefaultTargetTriple(), Diags,
                   "Strut, a Clang that keeps a program's structure", VFS);
  TheDriver.setTargetAndMode(Name);
  // Headers, runtime libraries, the linker and the LTO plugin are the packaged
  // ones. Sharing their paths also keeps debug info the same as stock's.
  TheDriver.Dir = llvm::sys::path::parent_path(strut::getStockClangPath());
  TheDriver.ResourceDir = GetResourcesPath(strut::getStockClangPath());
  if (getLastOf(Args, "-fintegrated-cc1", "-fno-integrated-cc1") !=
      "-fno-integrated-cc1") {
    TheDriver.CC1Main = runRecoverably;
    llvm::CrashRecoveryContext::Enable();
  }

  // Build systems take the first number of this line for the Clang version.
  if (asksForVersion(Args))
    llvm::outs() << "Strut, based on ";

  LogicalPointerOptions LogicalPointers = strut::takeLogicalPointerFlags(Args);
  if (LogicalPointers.Enabled && !LogicalPointers.InvalidArg.empty()) {
    Diags.Report(Diags.getCustomDiagID(
        DiagnosticsEngine::Error,
        "'%0' has a wrong value, or contradicts an earlier option"))
        << LogicalPointers.InvalidArg;
    return 1;
  }
  strut::CIRFlags CIRFlags(Args);
  strut::CIRInputs CIRInputs(Args);
  std::unique_ptr<Compilation> C(TheDriver.BuildCompilation(Args));
  if (C && C->getArgs().hasArgNoClaim(options::OPT_help,
                                      options::OPT__help_hidden)) {
    strut::CIRFlags::printHelp();
    strut::printLogicalPointerHelp();
  }
  int Status = 1;
  if (C && !C->containsError()) {
    strut::forwardLogicalPointerFlags(LogicalPointers, *C);
    CIRFlags.forward(*C);
    CIRInputs.restoreLanguage(*C);
    DXC.adjustJobs(*C);
    Status = runJobs(TheDriver, *C);
  }
  Diags.getClient()->finish();
  if (AbandonedJob) {
    // LLVM's globals still list the job's timers, which were on a stack that
    // has been reused. So only the driver's temporary files are cleaned up.
    C.reset();
    llvm::outs().flush();
    llvm::sys::Process::Exit(Status, /*NoCleanup=*/true);
  }
  return Status;
}

int main(int Argc, char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  noteBottomOfStack();
  if (llvm::sys::Process::FixupStandardFileDescriptors())
    return 1;
  llvm::InitializeAllTargetInfos();

  SmallVector<const char *, 256> Args(Argv, Argv + Argc);
  llvm::BumpPtrAllocator Allocator;
  bool IsCL = IsClangCL(getDriverMode(Args[0], ArrayRef(Args).drop_front()));
  if (llvm::Error Error = expandResponseFiles(Args, IsCL, Allocator)) {
    llvm::WithColor::error(llvm::errs(), "clang")
        << llvm::toString(std::move(Error)) << '\n';
    return 1;
  }
  if (Args.size() > 1 && StringRef(Args[1]).starts_with("-cc1"))
    return strut::runCC1Tool(Args);

  llvm::StringSet<> Edits;
  if (const char *Override = ::getenv("CCC_OVERRIDE_OPTIONS"))
    applyOverrideOptions(Args, Override, Edits, "CCC_OVERRIDE_OPTIONS",
                         &llvm::errs());

  // The program's name can give the mode and target, as in
  // aarch64-linux-gnu-clang++. Later arguments override them.
  ParsedClangName Name = ToolChain::getTargetAndModeFromProgramName(Args[0]);
  if (Name.DriverMode)
    Args.insert(Args.begin() + 1, Name.DriverMode);
  if (Name.TargetIsValid)
    Args.insert(Args.begin() + 1, {"-target", Name.TargetPrefix.c_str()});
  return runDriver(Args, Name);
}
