//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The steps between the preprocessor and the parser.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_PARSE_HLSLTOKENS_H
#define STRUT_CLANG_LIB_PARSE_HLSLTOKENS_H

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

namespace clang::shader {

/// Leaves out what only Direct3D's effect framework reads, as DXC does.
std::vector<Token> dropEffects(ArrayRef<Token> Rest);

/// Rewrites the syntax that C++ lacks. Reports what HLSL lacks.
std::vector<Token> filterTokens(Preprocessor &PP, ArrayRef<Token> Source);

/// Returns the declarations of those of HLSL's types and constants that
/// \p Shader names.
std::vector<Token> lexLibrary(Preprocessor &PP, ArrayRef<Token> Shader);
/// Returns true for a template of the library that needs no arguments.
bool hasDefaultArguments(StringRef Name);

} // namespace clang::shader

#endif // STRUT_CLANG_LIB_PARSE_HLSLTOKENS_H
