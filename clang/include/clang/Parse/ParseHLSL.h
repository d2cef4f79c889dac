//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Parses a shader as DXC would read it, with Clang's parser behind a filter of
// tokens and Sema behind HLSL's typing rules.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_PARSE_PARSEHLSL_H
#define STRUT_CLANG_PARSE_PARSEHLSL_H

#include "clang/AST/HLSLTypes.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace clang::shader {

/// Makes the options fit. It comes before the preprocessor is made.
void prepareInvocation(CompilerInstance &CI, MatrixOrder &Order);
/// Takes the place of `ParseAST`, and adds the shader's pragmas to \p Order.
void parse(CompilerInstance &CI, bool IsDXC, MatrixOrder &Order);

} // namespace clang::shader

#endif // STRUT_CLANG_PARSE_PARSEHLSL_H
