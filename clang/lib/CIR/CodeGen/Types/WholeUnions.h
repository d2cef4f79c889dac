//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Keeps every byte of a union that is passed in registers.
//
// Clang's classifier looks at one member of a union. Where that has a hole and
// another has data, the type on the wire may have no room for the data.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_WHOLEUNIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_WHOLEUNIONS_H

#include "clang/AST/Type.h"

namespace llvm {
class DataLayout;
class Type;
} // namespace llvm

namespace clang::CIRGen {

class ModuleGen;

/// Returns the type in which to pass a \p type that the classifier would pass
/// as \p wire, from \p offset on. It uses the same registers. If no such type
/// has all the data, this reports it.
llvm::Type *coverUnions(ModuleGen &module, const llvm::DataLayout &layout,
                        QualType type, llvm::Type *wire, uint64_t offset);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_WHOLEUNIONS_H
