//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Registers replacement passes, and checks that the registry kept them.
//
//===----------------------------------------------------------------------===//

#include "mlir/Pass/PassReplacement.h"
#include "mlir/Pass/PassManager.h"
#include <atomic>

using namespace mlir;

void mlir::registerReplacementPasses(
    ArrayRef<PassAllocatorFunction> replacements,
    function_ref<void()> registerStockPasses) {
  // A replacement looks just like its stock pass, so the check counts how many
  // of them the registry creates.
  static std::atomic<unsigned> numCreated;
  for (const PassAllocatorFunction &create : replacements)
    registerPass([create] {
      ++numCreated;
      return create();
    });
  registerStockPasses();

  for (const PassAllocatorFunction &create : replacements) {
    std::string name = create()->getArgument().str();
    unsigned before = numCreated;
    OpPassManager pipeline;
    if (failed(parsePassPipeline(name, pipeline)) || numCreated == before)
      llvm::report_fatal_error("the stock pass '" + Twine(name) +
                               "' was not replaced");
  }
}
