//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The analysis as a program of its own, which reads one file of CIR.
//
//===----------------------------------------------------------------------===//

#include "FrameSize.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"

static llvm::cl::opt<std::string> input(llvm::cl::Positional,
                                        llvm::cl::Required,
                                        llvm::cl::desc("<file.cir>"));

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  llvm::ExitOnError check(input + ": ");
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      check(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(input))), {});

  return cir::runOnLargeStack([&] {
    mlir::MLIRContext context;
    mlir::SourceMgrDiagnosticHandler diagnostics(sources, &context);
    mlir::OwningOpRef<mlir::ModuleOp> module =
        cir::parseModule(sources, context);
    if (!module)
      return 1;
    printFrameSizes(*module, llvm::outs());
    return 0;
  });
}
