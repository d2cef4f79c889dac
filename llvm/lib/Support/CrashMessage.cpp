//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a program says when it crashes. strut_add_tool links this into every
// program, since most of them leave their start-up to a packaged main().
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/PrettyStackTrace.h"

[[gnu::constructor]] static void setCrashMessage() {
  llvm::setBugReportMsg(
      "PLEASE report this crash to the Strut project, not to LLVM or Debian, "
      "with the backtrace, the command line and the input files.\n");
}
