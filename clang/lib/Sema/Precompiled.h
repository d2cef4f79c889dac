//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The headers that every file of HLSL's front end includes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_SEMA_PRECOMPILED_H
#define STRUT_CLANG_LIB_SEMA_PRECOMPILED_H

#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

#endif // STRUT_CLANG_LIB_SEMA_PRECOMPILED_H
