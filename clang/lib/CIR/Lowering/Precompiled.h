//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The headers that nearly every file of LLVM emission includes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_PRECOMPILED_H
#define STRUT_CLANG_LIB_CIR_LOWERING_PRECOMPILED_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#endif // STRUT_CLANG_LIB_CIR_LOWERING_PRECOMPILED_H
