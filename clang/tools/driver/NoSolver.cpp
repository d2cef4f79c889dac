//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Leaves Z3 out of the program, so that it starts sooner.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/ErrorHandling.h"

/// The link sends calls of llvm::CreateZ3Solver here. That leaves out Z3, which
/// every run would load and only the static analyzer uses. The jobs that need
/// it go to stock Clang.
[[noreturn]] void createNoSolver() __asm__("__wrap__ZN4llvm14CreateZ3SolverEv");
void createNoSolver() {
  llvm::reportFatalInternalError("this clang is not linked with Z3");
}
