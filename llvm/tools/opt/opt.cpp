//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `opt` program: LLVM's own driver library, with Strut's passes.
//
//===----------------------------------------------------------------------===//

#include "StructuredFiles.h"
#include "StrutPasses.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include <cstdlib>
#include <functional>

using namespace llvm;

// The entry point of libLLVMOptDriver, which installs no header.
extern "C" int
optMain(int argc, char **argv,
        ArrayRef<std::function<void(PassBuilder &)>> PassBuilderCallbacks);

int main(int argc, char **argv) {
  // The driver sets up crash reports too, but after the input is converted, and
  // with the rewritten command line.
  PrettyStackTraceProgram CommandLine(argc, argv);
  // An error from a pass calls exit, which would leave an empty output file.
  std::atexit(sys::RunInterruptHandlers);
  SmallVector<const char *> Args(argv, argv + argc);
  return strut::runWithStructuredFiles(Args, [&] {
    return optMain(Args.size(), const_cast<char **>(Args.data()),
                   {strut::registerPasses});
  });
}
