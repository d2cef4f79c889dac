//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Switches to a stack that is large enough for the deepest CIR.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "llvm/Support/Process.h"
#include <sys/mman.h>
#include <ucontext.h>

int cir::runOnLargeStack(llvm::function_ref<int()> work) {
  // This is address space. Only the pages that a module reaches are touched.
  constexpr size_t bytesPerLevel = 16 << 10,
                   size = maxNestingDepth * bytesPerLevel;
  void *stack =
      mmap(nullptr, size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    return work();
  mprotect(stack, llvm::sys::Process::getPageSizeEstimate(), PROT_NONE);

  // A new thread would lose the time trace and the recovery from a crash, which
  // LLVM keeps for each thread. So this one only changes its stack.
  static thread_local llvm::function_ref<void()> pending;
  int result = 0;
  auto run = [&] { result = work(); };
  pending = run;
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack = {stack, 0, size};
  callee.uc_link = &caller;
  makecontext(&callee, [] { std::exchange(pending, {})(); }, 0);
  swapcontext(&caller, &callee);
  munmap(stack, size);
  return result;
}
