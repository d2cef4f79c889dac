//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites the command line and the jobs of a compilation with CIR inputs.
//
//===----------------------------------------------------------------------===//

#include "CIRInputs.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Job.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace llvm::opt;

/// The stock driver knows the options for CIR's passes, but drops them.
static void forwardPassOptions(SmallVectorImpl<const char *> &Args) {
  SmallVector<const char *> Rewritten;
  bool IsValue = false;
  for (StringRef Arg : Args) {
    bool IsForwarded =
        !Rewritten.empty() && StringRef(Rewritten.back()).starts_with("-X");
    bool TakesValue = Arg == "-mmlir" && !IsForwarded;
    if (IsValue || TakesValue ||
        (Arg.starts_with("-clangir-disable-") && !IsForwarded))
      Rewritten.push_back("-Xclang");
    IsValue = TakesValue;
    Rewritten.push_back(Arg.data());
  }
  Args = std::move(Rewritten);
}

strut::CIRInputs::CIRInputs(SmallVectorImpl<const char *> &Args) {
  bool MayNameCIR = llvm::any_of(Args, [](StringRef Arg) {
    return Arg.ends_with("cir") || Arg.ends_with("mlir");
  });
  if (MayNameCIR || llvm::is_contained(Args, StringRef("-fclangir")))
    forwardPassOptions(Args);
  if (!MayNameCIR)
    return;

  ArrayRef<const char *> Given = ArrayRef(Args).drop_front();
  unsigned MissingIndex, MissingCount;
  InputArgList Parsed = getDriverOptTable().ParseArgs(
      Given, MissingIndex, MissingCount, Visibility(options::ClangOption));

  SmallVector<const char *> Rewritten = {Args[0]};
  unsigned Copied = 0;
  auto CopyUpTo = [&](unsigned Index) {
    llvm::append_range(Rewritten, Given.slice(Copied, Index - Copied));
    Copied = Index;
  };
  StringRef Language = "none";
  bool AfterCIR = false;
  for (const Arg *A : Parsed.filtered(options::OPT_x, options::OPT_INPUT)) {
    StringRef Value = A->getValue();
    if (A->getOption().matches(options::OPT_x)) {
      Language = Value;
      AfterCIR = false;
      // The stock driver knows only the other name.
      if (Value == "mlir") {
        CopyUpTo(A->getIndex());
        Copied += Given[Copied] == A->getSpelling() ? 2 : 1;
      }
      continue;
    }
    StringRef Own = Language == "none" ? Value.rsplit('.').second : Language;
    bool IsCIR = Own == "cir" || Own == "mlir";
    CopyUpTo(A->getIndex());
    if (IsCIR != AfterCIR)
      Rewritten.push_back(IsCIR ? "-xir" : "-xnone");
    AfterCIR = IsCIR;
    if (IsCIR)
      Files[Value] = Own == "cir" ? "cir" : "mlir";
  }
  CopyUpTo(Given.size());
  Args = std::move(Rewritten);
}

void strut::CIRInputs::restoreLanguage(driver::Compilation &C) const {
  if (Files.empty())
    return;
  for (driver::Command &Job : C.getJobs()) {
    ArgStringList Args = Job.getArguments();
    for (size_t I = 2; I < Args.size(); ++I)
      if (Files.contains(Args[I]) && StringRef(Args[I - 2]) == "-x")
        Args[I - 1] = Files.lookup(Args[I]);
    Job.replaceArguments(std::move(Args));
  }
}
