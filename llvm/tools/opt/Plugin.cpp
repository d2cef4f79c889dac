//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Strut's passes as a plugin for the stock tool:
// `opt-22 -load-pass-plugin=StrutPasses.so`.
//
//===----------------------------------------------------------------------===//

#include "StrutPasses.h"
#include "llvm/Plugins/PassPlugin.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "StrutPasses", STRUT_VERSION,
          strut::registerPasses};
}
