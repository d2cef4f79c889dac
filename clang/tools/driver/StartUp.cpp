//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What this program does, or leaves out, before main() so as to compile sooner.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/ErrorHandling.h"
#include <mimalloc.h>

/// Puts the heap on huge pages, which saves nine page faults in ten. The
/// priority makes this run before the first allocation.
[[gnu::constructor(101)]] static void configureAllocator() {
  mi_option_enable(mi_option_large_os_pages);
}

/// The link sends calls of llvm::CreateZ3Solver here. That leaves out Z3, which
/// every run would load and only the static analyzer uses. The jobs that need
/// it go to stock Clang.
[[noreturn]] void createNoSolver() __asm__("__wrap__ZN4llvm14CreateZ3SolverEv");
void createNoSolver() {
  llvm::reportFatalInternalError("this clang is not linked with Z3");
}
