//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Ties the LLVM modules of a file's units together, once they are optimised.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_SHAREDSYMBOLS_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_SHAREDSYMBOLS_H

#include "clang/CIR/Lowering/Units.h"
#include "llvm/IR/Module.h"

namespace cir {

/// Ends the name by which a unit's object reaches a local symbol of another.
inline constexpr llvm::StringLiteral sharedSuffix = ".strut.shared";

/// Removes all but one copy of each inline function and, if the job
/// \p optimizes, what the units kept for each other and no longer use. Local
/// symbols that are still shared get their second name.
void tieUnits(llvm::ArrayRef<Unit> units,
              llvm::ArrayRef<llvm::Module *> modules, bool optimizes);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_SHAREDSYMBOLS_H
