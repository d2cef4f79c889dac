//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where the host binds a resource, and what SPIR-V declares it as.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_BINDINGS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_BINDINGS_H

#include "Module/ModuleGen.h"
#include "clang/AST/HLSLTypes.h"

namespace clang::CIRGen::hlsl {

/// Returns the binding that the attributes of \p decl and the command line give
/// its descriptor number \p position. \p letter is that of its kind of
/// register.
llvm::spirv::DescriptorBinding getBinding(ModuleGen &module, const Decl &decl,
                                          char letter, uint32_t position = 0);
char getRegisterLetter(const shader::Resource &resource);

/// \p decls are those whose modifiers apply, such as a variable and its field.
llvm::spirv::ShaderVariable
describeResource(ModuleGen &module, QualType type,
                 llvm::ArrayRef<const Decl *> decls);
llvm::spirv::ShaderVariable describeCounter(ModuleGen &module,
                                            llvm::StringRef buffer);

enum class BlockKind { Constant, Texture, PushConstant, ShaderRecord };
/// Returns a block that has no members yet.
llvm::spirv::ShaderVariable describeBlock(ModuleGen &module, BlockKind kind);
/// Returns the block that is one \p type, as a `ConstantBuffer<T>` is.
llvm::spirv::ShaderVariable describeBlock(ModuleGen &module, BlockKind kind,
                                          QualType type);

/// Adds a global that stands for a SPIR-V variable.
cir::GlobalOp addVariable(ModuleGen &module, mlir::Type type,
                          const llvm::spirv::ShaderVariable &described);

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_BINDINGS_H
