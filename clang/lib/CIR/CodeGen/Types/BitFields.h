//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The Arm rule for volatile bit-fields.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_BITFIELDS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_BITFIELDS_H

#include "TypeGen.h"

namespace clang::CIRGen {

/// Returns whether the target follows a procedure call standard of Arm's.
bool followsAAPCS(const ModuleGen &module);

/// Returns the container through which the bit-field \p field is accessed if it
/// is volatile, or nothing if that is its storage unit. A container is no
/// member of the record, so the result has no index.
std::optional<FieldInfo> getVolatileContainer(ModuleGen &module,
                                              const FieldDecl *field);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_BITFIELDS_H
