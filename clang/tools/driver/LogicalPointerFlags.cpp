//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the logical-pointer flags on a command line, and passes them on.
//
//===----------------------------------------------------------------------===//

#include "LogicalPointerFlags.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace llvm::opt;

llvm::opt::Visibility strut::getOptionVisibility(ArrayRef<const char *> Args) {
  if (StringRef(Args[1]) == "-cc1")
    return llvm::opt::Visibility(options::CC1Option);
  StringRef Mode = driver::getDriverMode(Args[0], Args.drop_front());
  if (Mode == "dxc")
    return llvm::opt::Visibility(options::DXCOption);
  return llvm::opt::Visibility(Mode == "cl" ? options::CLOption
                                            : options::ClangOption);
}

LogicalPointerOptions
strut::takeLogicalPointerFlags(SmallVectorImpl<const char *> &Args) {
  LogicalPointerOptions Opts;
  if (llvm::none_of(Args, [](StringRef Arg) {
        return LogicalPointerOptions().parse(Arg);
      }))
    return Opts;

  // Parsing tells a flag from the value of an option, as in `-Xclang <flag>`.
  SmallVector<const char *> Given(ArrayRef(Args).drop_front());
  unsigned MissingIndex, MissingCount;
  InputArgList Parsed = getDriverOptTable().ParseArgs(
      Given, MissingIndex, MissingCount, getOptionVisibility(Args));
  SmallVector<unsigned> Taken;
  for (const Arg *A : Parsed)
    if (Opts.parse(Given[A->getIndex()]))
      Taken.push_back(1 + A->getIndex());
  // Without logical pointers, a shader's options are Clang's to take or refuse.
  for (unsigned Index : llvm::reverse(Taken))
    if (Opts.Enabled || !llvm::is_contained(Opts.ShaderArgs, Args[Index]))
      Args.erase(Args.begin() + Index);
  // Clang's triples know only two versions of Vulkan.
  if (Opts.Enabled && Opts.Shader.HasVersion && Opts.Shader.MinorVersion < 6 &&
      llvm::is_contained(Args, StringRef("-spirv")))
    Args.insert(Args.begin() + 1, "-fspv-target-env=vulkan1.2");
  return Opts;
}

void strut::forwardLogicalPointerFlags(const LogicalPointerOptions &Opts,
                                       driver::Compilation &C) {
  for (driver::Command &Job : C.getJobs()) {
    ArgStringList Args = Job.getArguments();
    if (Args.empty() || StringRef(Args[0]) != "-cc1")
      continue;
    auto Flags = llvm::map_to_vector(Opts.getArgs(), [&](StringRef Flag) {
      return C.getArgs().MakeArgString(Flag);
    });
    Args.insert(Args.begin() + 1, Flags.begin(), Flags.end());
    Job.replaceArguments(std::move(Args));
  }
}

void strut::printLogicalPointerHelp() {
  llvm::outs() << R"(
LOGICAL POINTER OPTIONS:
  -fexperimental-emit-sgep
                          Older name of -fexperimental-logical-pointer
  -fexperimental-logical-pointer
                          Keep variables and access paths typed, with llvm.structured.alloca and llvm.structured.gep
  -fno-experimental-logical-pointer
                          Use ordinary allocas and GEPs (default)
)";
}
