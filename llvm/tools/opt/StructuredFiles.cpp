//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the input and output on the command line of `opt`, and converts them.
//
//===----------------------------------------------------------------------===//

#include "StructuredFiles.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuredIO.h"
#include "llvm/IR/StructuredIntrinsics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

using namespace llvm;

namespace {

/// What matters here of the arguments, which the driver has yet to parse.
struct CommandLine {
  StringRef Input = "-";
  StringRef Output = "-";
  /// The arguments that name neither file.
  SmallVector<const char *> Options;
  bool ReadsInput = true;
  bool WritesText = false;
  bool Verifies = true;
  bool NamesLogicalPass = false;

  explicit CommandLine(ArrayRef<const char *> Args);
};

} // namespace

static const ExitOnError ExitOnErr("opt: error: ");

CommandLine::CommandLine(ArrayRef<const char *> Args) : Options({Args[0]}) {
  const auto &Known = cl::getRegisteredOptions();
  unsigned NumInputs = 0;
  for (size_t I = 1; I < Args.size(); ++I) {
    StringRef Arg = Args[I];
    if (Arg == "-" || !Arg.starts_with("-")) {
      Input = Arg;
      ReadsInput &= ++NumInputs == 1;
      continue;
    }
    size_t First = I;
    auto [Name, Value] = Arg.ltrim('-').split('=');
    cl::Option *Option = Known.lookup(Name);
    if (Option && Option->getValueExpectedFlag() == cl::ValueRequired &&
        !Arg.contains('=') && I + 1 < Args.size())
      Value = Args[++I];
    if (Name == "o" && !Value.empty())
      Output = Value;
    else
      append_range(Options, Args.slice(First, I + 1 - First));

    WritesText |= Name == "S";
    Verifies &= Name != "disable-verify";
    NamesLogicalPass |=
        (Name == "passes" || Name == "p") && Value.contains("logical");
    ReadsInput &= !Name.starts_with("help") &&
                  !is_contained({"h", "version", "print-passes"}, Name);
  }
}

/// Returns the descriptor of a file that goes away with the process.
static int createScratchFile(StringRef Contents) {
  int FD;
  SmallString<128> Path;
  ExitOnErr(
      errorCodeToError(sys::fs::createTemporaryFile("opt", "ll", FD, Path)));
  ExitOnErr(errorCodeToError(sys::fs::remove(Path)));
  raw_fd_ostream OS(FD, /*shouldClose=*/false);
  OS << Contents;
  OS.seek(0);
  return FD;
}

/// Returns LLVM 22's own text for \p Input, or nothing after an error.
static std::optional<std::string> readStructured(MemoryBufferRef Input,
                                                 bool Verify) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseStructuredIR(Input, Error, Context);
  if (!M) {
    Error.print("opt", errs());
    return std::nullopt;
  }
  if (Verify && verifyStructuredIntrinsics(*M, errs())) {
    errs() << "opt: " << Input.getBufferIdentifier()
           << ": error: input module is broken!\n";
    return std::nullopt;
  }
  std::string Text;
  raw_string_ostream(Text) << *M;
  return Text;
}

static void writeStructured(StringRef Printed, StringRef InputName,
                            StringRef Output) {
  ExitOnErr(writeToOutput(Output, [&](raw_ostream &OS) {
    if (Printed.consume_front("; ModuleID = '<stdin>'"))
      OS << "; ModuleID = '" << InputName << "'";
    OS << convertToUpstreamText(Printed);
    return Error::success();
  }));
}

int strut::runWithStructuredFiles(SmallVectorImpl<const char *> &Args,
                                  function_ref<int()> Driver) {
  BumpPtrAllocator Allocator;
  ExitOnErr(cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
                .expandResponseFiles(Args));
  CommandLine Line(Args);
  if (!Line.ReadsInput)
    return Driver();
  auto Input = MemoryBuffer::getFileOrSTDIN(Line.Input);
  if (!Input)
    return Driver();

  // The driver gets its input on stdin if it is converted, or has been drained.
  bool IsStructured = mentionsStructuredIntrinsics(**Input);
  bool UsesStdin = IsStructured || !sys::fs::is_regular_file(Line.Input) ||
                   Line.Input == "-";
  if (UsesStdin) {
    std::optional<std::string> Text =
        IsStructured ? readStructured(**Input, Line.Verifies)
                     : (*Input)->getBuffer().str();
    if (!Text)
      return 1;
    ::dup2(createScratchFile(*Text), STDIN_FILENO);
  }

  bool ConvertsOutput =
      Line.WritesText && (IsStructured || Line.NamesLogicalPass);
  std::string Scratch =
      ConvertsOutput ? "/dev/fd/" + std::to_string(createScratchFile("")) : "";
  Args = Line.Options;
  Args.append({UsesStdin ? "-" : Line.Input.data()});
  if (ConvertsOutput || Line.Output != "-")
    Args.append({"-o", ConvertsOutput ? Scratch.c_str() : Line.Output.data()});
  int Status = Driver();
  if (Status == 0 && ConvertsOutput)
    writeStructured(ExitOnErr(errorOrToExpected(MemoryBuffer::getFile(Scratch)))
                        ->getBuffer(),
                    (*Input)->getBufferIdentifier(), Line.Output);
  return Status;
}
