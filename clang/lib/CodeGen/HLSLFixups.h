//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes up for what stock CodeGen gets wrong or leaves out about a shader.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CODEGEN_HLSLFIXUPS_H
#define STRUT_CLANG_LIB_CODEGEN_HLSLFIXUPS_H

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace clang {

class ASTConsumer;
class CodeGenerator;

/// Creates a consumer, to come before CodeGen's, that keeps CodeGen from the
/// constructs that it crashes on or miscompiles.
std::unique_ptr<ASTConsumer> createHLSLGuard();

/// Corrects the products of matrices, and the reads from constant
/// buffers, in a module that comes straight from CodeGen.
void repairShaderIR(llvm::Module &M);

/// Makes a bool true for any word but zero, which is how a host may write it.
void widenBooleanTests(llvm::Module &M);

/// Records in the module the shapes and offsets that the SPIR-V writer needs,
/// and corrects the strides and locations that depend on them.
void describeShaderInterface(CodeGenerator &Generator, bool IsRowMajor,
                             bool UseDXLayout);

} // namespace clang

#endif // STRUT_CLANG_LIB_CODEGEN_HLSLFIXUPS_H
