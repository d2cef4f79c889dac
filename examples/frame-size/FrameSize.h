//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An example of an analysis of CIR that is built outside Strut's tree.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_EXAMPLES_FRAME_SIZE_FRAMESIZE_H
#define STRUT_EXAMPLES_FRAME_SIZE_FRAMESIZE_H

#include "mlir/IR/BuiltinOps.h"

/// Prints how many bytes of local variables each function of \p module has.
void printFrameSizes(mlir::ModuleOp module, llvm::raw_ostream &os);

#endif // STRUT_EXAMPLES_FRAME_SIZE_FRAMESIZE_H
