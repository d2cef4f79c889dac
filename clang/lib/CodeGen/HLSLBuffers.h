//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes up for what stock CodeGen gets wrong or leaves out about a shader's
// buffers.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CODEGEN_HLSLBUFFERS_H
#define STRUT_CLANG_LIB_CODEGEN_HLSLBUFFERS_H

#include <memory>

namespace clang {

class ASTConsumer;
class CodeGenerator;
class LangOptions;

/// Creates a consumer, to come before CodeGen's, that marks copies of structs
/// out of constant buffers as plain copies. Stock CodeGen miscounts the padding
/// in those, and picks the wrong members or crashes.
std::unique_ptr<ASTConsumer> createConstantBufferCopyFixer();

/// Records in the module the shapes that the SPIR-V writer needs, and makes
/// `GetDimensions` give the strides that follow from them.
void describeBuffers(CodeGenerator &Generator, const LangOptions &Opts,
                     bool UseDXLayout);

} // namespace clang

#endif // STRUT_CLANG_LIB_CODEGEN_HLSLBUFFERS_H
