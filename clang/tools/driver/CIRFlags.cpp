//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To Clang, `-emit-mlir=` is `-emit-cir`, and `-x mlir` is `-x cir`.
//
//===----------------------------------------------------------------------===//

#include "CIRFlags.h"
#include "LogicalPointerFlags.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/CodeGen/BackendStep.h"
#include "clang/Driver/Compilation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

using namespace clang;

static constexpr llvm::StringLiteral EmitMLIR = "-emit-mlir=";

bool strut::CIRFlags::parse(StringRef Arg) {
  auto ParseCount = [&, Flag = Arg](unsigned &Count) {
    if (Arg.getAsInteger(10, Count) || !Count)
      Invalid = Flag;
  };
  if (Arg == "-fclangir-fallback" || Arg == "-fno-clangir-fallback")
    FallsBack = Arg == "-fclangir-fallback";
  else if (Arg.consume_front("-fclangir-passes="))
    Steps.pipelines.emplace_back(Arg);
  else if (Arg.consume_front("-fclangir-pass-plugin="))
    Steps.plugins.emplace_back(Arg);
  else if (Arg == "-fclangir-threads")
    Steps.threads = 0;
  else if (Arg == "-fno-clangir-threads")
    Steps.threads.reset();
  else if (Arg.consume_front("-fclangir-threads="))
    ParseCount(Steps.threads.emplace());
  else if (Arg.consume_front("-fclangir-split-size="))
    ParseCount(Steps.splitSize);
  else if (Arg.consume_front(EmitMLIR))
    Dialects = Arg;
  else
    return false;
  return true;
}

strut::CIRFlags::CIRFlags(SmallVectorImpl<const char *> &Args) {
  if (llvm::none_of(Args,
                    [](StringRef Arg) {
                      return Arg.contains("clangir-") || Arg.contains("mlir");
                    }) ||
      Args.size() < 2)
    return;
  // Parsing tells a flag from the value of an option, as in `-Xclang <flag>`.
  SmallVector<const char *> Given(ArrayRef(Args).drop_front());
  unsigned MissingIndex, MissingCount;
  llvm::opt::InputArgList Parsed = getDriverOptTable().ParseArgs(
      Given, MissingIndex, MissingCount, getOptionVisibility(Args));
  bool IsCC1 = StringRef(Given[0]) == "-cc1";
  for (const llvm::opt::Arg *A : Parsed) {
    const char **Arg = &Args[1 + A->getIndex()];
    if (parse(*Arg)) {
      if (StringRef(*Arg).starts_with(EmitMLIR))
        *Arg = "-emit-cir";
      else
        Taken.push_back(std::exchange(*Arg, nullptr));
    } else if (IsCC1 && StringRef(*Arg) == "-x" &&
               StringRef(Arg[1]) == "mlir") {
      Steps.readsCore = true;
      Arg[1] = "cir";
    }
  }
  llvm::erase(Args, nullptr);
  Steps.emitsCore = Dialects == "core";
}

void strut::CIRFlags::forward(driver::Compilation &C) const {
  for (driver::Command &Job : C.getJobs()) {
    llvm::opt::ArgStringList Args = Job.getArguments();
    if (Args.empty() || StringRef(Args[0]) != "-cc1")
      continue;
    auto *Action = llvm::find(Args, StringRef("-emit-cir"));
    auto *Output = llvm::find(Args, StringRef("-o"));
    bool Emits = Action != Args.end();
    if (Emits && Steps.emitsCore && Output != Args.end() &&
        !C.getArgs().hasArg(options::OPT_o)) {
      SmallString<128> Name(Output[1]);
      llvm::sys::path::replace_extension(Name, "mlir");
      Output[1] = C.getArgs().MakeArgString(Name);
    }
    if (Emits && Dialects != "cir")
      *Action = C.getArgs().MakeArgString(EmitMLIR + Dialects);
    Args.insert(Args.begin() + 1, Taken.begin(), Taken.end());
    Job.replaceArguments(std::move(Args));
  }
}

bool strut::CIRFlags::check(CompilerInstance &CI) const {
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  const FrontendOptions &Opts = CI.getFrontendOpts();
  bool EmitsText = Opts.ProgramAction == frontend::EmitCIR;
  if (Dialects != "cir" && Dialects != "core") {
    Diags.Report(diag::err_drv_invalid_value) << EmitMLIR << Dialects;
    return false;
  }
  if (!Invalid.empty()) {
    Diags.Report(diag::err_drv_invalid_int_value)
        << Invalid << Invalid.split('=').second;
    return false;
  }
  if (Steps.readsCore && Opts.ProgramAction == frontend::ParseSyntaxOnly) {
    Diags.Report(diag::err_drv_argument_not_allowed_with)
        << "-fsyntax-only" << "-x mlir";
    return false;
  }
  if (!EmitsText && !getBackendAction(Opts.ProgramAction))
    return true;

  StringRef Passes =
      Steps.pipelines.empty() ? "-fclangir-pass-plugin" : "-fclangir-passes";
  bool ReadsIR = Opts.DashX.getLanguage() == Language::LLVM_IR;
  if ((Steps.runsPasses() || Steps.threads) && !Opts.UseClangIRPipeline &&
      Opts.DashX.getLanguage() != Language::CIR) {
    Diags.Report(diag::err_drv_argument_only_allowed_with)
        << (Steps.runsPasses() ? Passes : "-fclangir-threads") << "-fclangir";
    return false;
  }
  const std::tuple<bool, StringRef, StringRef> Conflicts[] = {
      {Steps.runsPasses() && FallsBack, Passes, "-fclangir-fallback"},
      {Steps.runsPasses() && Steps.readsCore, Passes, "-x mlir"},
      {Steps.runsPasses() && ReadsIR, Passes, "-x ir"},
      {Steps.emitsCore && ReadsIR, "-emit-mlir=core", "-x ir"},
      {Steps.emitsCore && CI.getLangOpts().HLSL, "-emit-mlir=core", "-x hlsl"},
      {EmitsText && Steps.readsCore,
       Steps.emitsCore ? "-emit-mlir=core" : "-emit-cir", "-x mlir"}};
  for (auto [Clashes, Flag, Other] : Conflicts)
    if (Clashes) {
      Diags.Report(diag::err_drv_argument_not_allowed_with) << Flag << Other;
      return false;
    }
  return true;
}

void strut::CIRFlags::printHelp() {
  llvm::outs() << R"(
CIR OPTIONS:
  -emit-mlir=<dialects>   Write MLIR: 'core' for func, arith, scf, memref and affine, or 'cir'
  -fclangir-fallback      Compile a file that -fclangir refuses with classic CodeGen, and warn
  -fclangir-pass-plugin=<file>
                          Load the passes of an MLIR pass plugin
  -fclangir-passes=<pipeline>
                          Run passes on the CIR before it is lowered
  -fclangir-split-size=<n>
                          Count a file as large from about <n> instructions (default: 3000)
  -fclangir-threads[=<n>] Compile a large file on <n> threads, or on one for each core
  -fno-clangir-fallback   Make a refusal an error (default)
  -fno-clangir-threads    Compile each file whole (default)
)";
}
