//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a job needs because it compiles a shader.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_SHADERS_H
#define STRUT_CLANG_TOOLS_DRIVER_SHADERS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace strut {

/// Makes `hlsl.h` visible to an HLSL job, and reports one that asks for DXIL.
/// Returns false after an error.
bool prepareShaderJob(clang::CompilerInstance &CI, const char *Argv0);

/// With both -Fc and -Fo, the driver assembles the listing, which stock -cc1as
/// cannot do for SPIR-V. Returns the exit status if \p Args are such a job.
std::optional<int> assembleShader(llvm::ArrayRef<const char *> Args);

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_SHADERS_H
