//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All of CIR's ops.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIROPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIROPS_TD

include "clang/CIR/Dialect/IR/CIRAtomicOps.td"
include "clang/CIR/Dialect/IR/CIRBuiltinOps.td"
include "clang/CIR/Dialect/IR/CIRClassOps.td"
include "clang/CIR/Dialect/IR/CIRControlFlowOps.td"
include "clang/CIR/Dialect/IR/CIRCoroutineOps.td"
include "clang/CIR/Dialect/IR/CIRExceptionOps.td"
include "clang/CIR/Dialect/IR/CIRMemoryOps.td"
include "clang/CIR/Dialect/IR/CIRSymbolOps.td"
include "clang/CIR/Dialect/IR/CIRValueOps.td"
include "clang/CIR/Dialect/IR/CIRVersion1Ops.td"

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIROPS_TD
