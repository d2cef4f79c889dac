//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes that Strut adds to LLVM's, for `opt` and for the plugin.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_OPT_STRUTPASSES_H
#define STRUT_LLVM_TOOLS_OPT_STRUTPASSES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace strut {

/// Makes Strut's passes known to \p PB by their `-passes=` names.
void registerPasses(llvm::PassBuilder &PB);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_OPT_STRUTPASSES_H
