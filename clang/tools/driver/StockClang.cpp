//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Locates and runs the packaged Clang.
//
//===----------------------------------------------------------------------===//

#include "StockClang.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

StringRef strut::getStockClangPath() { return STRUT_STOCK_CLANG; }

int strut::runStockClang(ArrayRef<const char *> Args) {
  SmallVector<StringRef> Command(Args);
  Command[0] = getStockClangPath();
  std::string Error;
  int Status = sys::ExecuteAndWait(Command[0], Command, /*Env=*/std::nullopt,
                                   /*Redirects=*/{}, /*SecondsToWait=*/0,
                                   /*MemoryLimit=*/0, &Error);
  if (Status >= 0)
    return Status;
  WithColor::error(errs(), "clang") << Command[0] << ": " << Error << '\n';
  // -2 is a crash, for which the driver writes a reproducer if it sees 70.
  return Status == -2 ? 70 : 1;
}
