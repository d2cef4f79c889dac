//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Ends the program when MLIR has recovered from a crash in a pass, as it does
// under --mlir-pass-pipeline-crash-reproducer. It would go on to destroy the IR
// that the pass left half changed.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_PASS_EXITAFTERCRASH_H
#define STRUT_MLIR_PASS_EXITAFTERCRASH_H

#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

namespace mlir {

/// While a pass runs, this keeps a cleanup in the thread's recovery context.
/// MLIR destroys that context once it has written the reproducer.
class ExitAfterCrash : public PassInstrumentation {
public:
  void runBeforePass(Pass *, Operation *) override {
    auto *recovery = llvm::CrashRecoveryContext::GetCurrent();
    if (recovery && depth++ == 0)
      recovery->registerCleanup(cleanup = new Exit(recovery));
  }
  void runAfterPass(Pass *, Operation *) override {
    auto *recovery = llvm::CrashRecoveryContext::GetCurrent();
    if (recovery && --depth == 0)
      recovery->unregisterCleanup(cleanup);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    runAfterPass(pass, op);
  }

private:
  struct Exit : llvm::CrashRecoveryContextCleanup {
    explicit Exit(llvm::CrashRecoveryContext *recovery)
        : CrashRecoveryContextCleanup(recovery) {}
    void recoverResources() override {
      // This removes partial output.
      llvm::sys::RunInterruptHandlers();
      llvm::sys::Process::Exit(1, /*NoCleanup=*/true);
    }
  };

  /// The recovery context owns it.
  Exit *cleanup = nullptr;
  unsigned depth = 0;
};

} // namespace mlir

#endif // STRUT_MLIR_PASS_EXITAFTERCRASH_H
