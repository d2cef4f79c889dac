//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds what in LLVM IR would be lost on the way into the LLVM dialect.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TOOLS_DIALECTLACKS_H
#define STRUT_CLANG_LIB_CIR_TOOLS_DIALECTLACKS_H

#include <string>

namespace llvm {
class GlobalValue;
class Instruction;
class NamedMDNode;
} // namespace llvm

namespace cir {

// Each of these names what the dialect lacks, or returns an empty string.

std::string findLack(const llvm::GlobalValue &symbol);
std::string findLack(const llvm::Instruction &instruction);
std::string findLack(const llvm::NamedMDNode &list);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TOOLS_DIALECTLACKS_H
