//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The accesses that BPF's loader moves to fit the running kernel's types, which
// BPF calls CO-RE, and those whose offset its verifier has to see.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_RELOCATIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_RELOCATIONS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Returns \p pointer, marked if it points to a record of \p type whose offsets
/// have to stay in the instructions that use them.
Value keepStaticOffset(FunctionGen &f, Value pointer, QualType type);
/// Returns the address of \p field in the object of \p type at \p record, or of
/// its storage unit. It is null unless the access is relocated.
Address tryRelocateMember(FunctionGen &f, Address record, QualType type,
                          const FieldDecl *field);
/// Returns the address of the element \p e, or null unless that is relocated.
/// \p base points to the whole \p array, or without one to an element.
Value tryRelocateElement(FunctionGen &f, const ArraySubscriptExpr *e,
                         const Expr *array, Value base);
/// Calls an intrinsic that the back end makes a relocation against \p type.
Value createRelocation(FunctionGen &f, llvm::StringRef intrinsic,
                       mlir::Type result, mlir::ValueRange args, QualType type);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_RELOCATIONS_H
