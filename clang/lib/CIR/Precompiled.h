//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The headers that nearly every file that works on CIR includes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_PRECOMPILED_H
#define STRUT_CLANG_LIB_CIR_PRECOMPILED_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/ADT/TypeSwitch.h"

#endif // STRUT_CLANG_LIB_CIR_PRECOMPILED_H
