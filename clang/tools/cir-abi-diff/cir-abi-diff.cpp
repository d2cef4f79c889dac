//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `cir-abi-diff` program, which shows where CIR and classic CodeGen
// disagree about a file's ABI, or about what its code promises.
// See docs/cir-abi-diff.md.
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace strut::abidiff;

static constexpr StringLiteral Usage =
    R"(Usage: cir-abi-diff [option...] file.c [clang flag...]

Compiles a C or C++ file with classic CodeGen and with CIR, and lists each
function, call and global whose ABI differs. Exits with 0 if none does, 1 if
some do, and 2 after an error.

  --target=<triple>,...  Do it for each of these targets; may be repeated
  --promises             Also compare function bodies and all attributes, and
                         list where CIR promises more or behaves otherwise
  --show-accepted        Also list the differences that are there on purpose
  --explain              Instead, say how each parameter is passed
  --json                 Print JSON
  --all-attributes       Also compare hints such as noundef and nonnull
  -Xcir <flag>           Give a flag to the CIR compilation only
  --clang=<path>         Compile CIR with this program, not the clang beside this
)";

namespace {
enum ExitStatus { Agree = 0, Differ = 1, Failed = 2 };

struct Options {
  bool Help = false, Explain = false, JSON = false, ShowAccepted = false;
  CompareOptions Compare;
  std::string Clang;
  SmallVector<StringRef> Targets;
  std::vector<std::string> ClangArgs, CIRArgs;
};
} // namespace

/// Takes this program's options out of \p Args. All the rest is for Clang.
static std::optional<Options> parseOptions(ArrayRef<const char *> Args) {
  Options Opts;
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (is_contained({"-Xcir", "-Xclang", "-target"}, Arg) && Args.empty()) {
      error() << "'" << Arg << "' needs a value\n";
      return std::nullopt;
    }
    if (Arg == "--help" || Arg == "-h")
      Opts.Help = true;
    else if (Arg == "--explain")
      Opts.Explain = true;
    else if (Arg == "--json")
      Opts.JSON = true;
    else if (Arg == "--all-attributes")
      Opts.Compare.AllAttributes = true;
    else if (Arg == "--promises")
      Opts.Compare.Promises = true;
    else if (Arg == "--show-accepted")
      Opts.ShowAccepted = true;
    else if (Arg == "-Xcir")
      Opts.CIRArgs.push_back(Args.consume_front());
    else if (Arg == "-Xclang")
      append_values(Opts.ClangArgs, "-Xclang", Args.consume_front());
    else if (Arg == "-target")
      Opts.Targets.push_back(Args.consume_front());
    else if (Arg.consume_front("--target="))
      Arg.split(Opts.Targets, ',');
    else if (Arg.consume_front("--clang="))
      Opts.Clang = Arg;
    // Flags that were copied from a build may choose its kind of output.
    else if (!is_contained({"-fclangir", "-emit-cir", "-S", "-E"}, Arg))
      Opts.ClangArgs.push_back(Arg.str());
  }
  if (Opts.Explain && (!Opts.CIRArgs.empty() || !Opts.Clang.empty() ||
                       Opts.Compare.AllAttributes || Opts.Compare.Promises)) {
    error() << "--explain compares nothing, so it does not go with -Xcir, "
               "--clang, --all-attributes or --promises\n";
    return std::nullopt;
  }
  return Opts;
}

static bool isAccepted(const Difference &D) { return !D.Acceptance.empty(); }

/// Runs \p Work, which compiles in this process. After a crash no destructor
/// may run, since timers and diagnostics still point into the abandoned frames.
template <typename WorkT> static auto runClassic(WorkT Work) {
  decltype(Work()) Result;
  CrashRecoveryContext Recovery;
  // The parser recurses, and nothing recovers from the end of the stack.
  constexpr unsigned StackSize = 256 << 20;
  if (!Recovery.RunSafelyOnThread([&] { Result = Work(); }, StackSize)) {
    error() << "classic CodeGen crashed on this file\n";
    sys::Process::Exit(Failed, /*NoCleanup=*/true);
  }
  return Result;
}

/// \p Target is empty for the default one. Returns nothing after an error.
static std::optional<TargetReport> examine(const Options &Opts,
                                           StringRef Target) {
  std::vector<std::string> Args = Opts.ClangArgs;
  if (!Target.empty())
    Args.push_back(("--target=" + Target).str());

  if (Opts.Explain) {
    std::unique_ptr<clang::CompilerInstance> Compiler = createCompiler(Args);
    auto Functions = Compiler ? runClassic([&] { return explain(*Compiler); })
                              : std::nullopt;
    if (!Functions)
      return std::nullopt;
    return TargetReport{Compiler->getTargetOpts().Triple, {}, Functions};
  }

  LLVMContext Context;
  ClassicModule Classic = runClassic(
      [&] { return compileClassic(Args, Opts.Compare.Promises, Context); });
  if (!Classic.Module)
    return std::nullopt;
  append_range(Args, Opts.CIRArgs);
  std::unique_ptr<Module> CIR =
      compileWithCIR(Opts.Clang, Args, Opts.Compare.Promises, Context);
  if (!CIR)
    return std::nullopt;
  std::vector<Difference> Differences = compare(Classic, *CIR, Opts.Compare);
  if (!Opts.ShowAccepted)
    erase_if(Differences, isAccepted);
  return TargetReport{Classic.Module->getTargetTriple().str(),
                      std::move(Differences), std::nullopt};
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  CrashRecoveryContext::Enable();
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();

  BumpPtrAllocator Allocator;
  SmallVector<const char *> Args(Argv + 1, Argv + Argc);
  if (Error E = cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Args)) {
    error() << toString(std::move(E)) << '\n';
    return Failed;
  }
  std::optional<Options> Opts = parseOptions(Args);
  if (!Opts)
    return Failed;
  if (Opts->Help || Opts->ClangArgs.empty()) {
    (Opts->Help ? outs() : errs()) << Usage;
    return Opts->Help ? Agree : Failed;
  }
  if (Opts->Clang.empty()) {
    SmallString<128> Path(sys::fs::getMainExecutable(
        Argv[0], reinterpret_cast<void *>(&examine)));
    sys::path::remove_filename(Path);
    sys::path::append(Path, "clang");
    Opts->Clang = Path.str();
  }
  if (Opts->Targets.empty())
    Opts->Targets.emplace_back();

  std::vector<TargetReport> Reports;
  for (StringRef Target : Opts->Targets) {
    std::optional<TargetReport> Report = examine(*Opts, Target);
    if (!Report)
      return Failed;
    Reports.push_back(std::move(*Report));
  }
  (Opts->JSON ? printJSON : printText)(Reports, outs());
  bool AllAgree = all_of(Reports, [](const TargetReport &Report) {
    return all_of(Report.Differences, isAccepted);
  });
  return AllAgree ? Agree : Differ;
}
