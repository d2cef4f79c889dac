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

#include "hlsl/hlsl_atomics.h"
#include "hlsl/hlsl_basic_types.h"
#include "hlsl/hlsl_detail.h"
#include "hlsl/hlsl_intrinsics.h"
#include "hlsl/hlsl_linear_algebra.h"

#define discard __builtin_hlsl_elementwise_clip(-1.0f)

#endif // STRUT_CLANG_LIB_HEADERS_HLSL_H
