//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// HLSL's type names and intrinsic library. Clang includes this in every shader.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_HEADERS_HLSL_H
#define STRUT_CLANG_LIB_HEADERS_HLSL_H

// An intrinsic is declared only if this or __HLSL_USES_<name> is set. Strut's
// clang defines those from the names in the shader.
#ifndef __HLSL_EVERYTHING
#define __HLSL_EVERYTHING 1
#endif

#include "hlsl/hlsl_atomics.h"
#include "hlsl/hlsl_basic_types.h"
#include "hlsl/hlsl_detail.h"
#include "hlsl/hlsl_intrinsics.h"
#if __HLSL_EVERYTHING || __HLSL_USES_mul || __HLSL_USES_transpose ||           \
    __HLSL_USES_determinant
#include "hlsl/hlsl_linear_algebra.h"
#endif

#define discard __builtin_hlsl_elementwise_clip(-1.0f)

#endif // STRUT_CLANG_LIB_HEADERS_HLSL_H
