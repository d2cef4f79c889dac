//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Shows MLIR's diagnostics, and the time that its passes take, the way that
// Clang shows its own.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_REPORTING_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_REPORTING_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cir {

void reportDiagnostic(clang::CompilerInstance &compiler,
                      const mlir::Diagnostic &diagnostic);

/// Times its own life, for `-ftime-report` and `-ftime-trace`.
class TimedStep {
public:
  TimedStep(const clang::CompilerInstance &compiler, llvm::StringRef name);

private:
  llvm::TimeTraceScope trace;
  llvm::NamedRegionTimer timer;
};

/// Makes each pass a `TimedStep`.
std::unique_ptr<mlir::PassInstrumentation>
createPassTimer(const clang::CompilerInstance &compiler);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_REPORTING_H
