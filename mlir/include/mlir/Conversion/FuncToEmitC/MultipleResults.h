//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Conversions to EmitC that return several results as one struct. The context
// needs `emitc::registerStructValueExtension`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_CONVERSION_FUNCTOEMITC_MULTIPLERESULTS_H
#define STRUT_MLIR_CONVERSION_FUNCTOEMITC_MULTIPLERESULTS_H

#include <memory>

namespace mlir {
class Pass;

/// Creates the replacement for `convert-func-to-emitc`.
std::unique_ptr<Pass> createConvertFuncToEmitCWithStructsPass();

/// Creates the replacement for `convert-to-emitc`.
std::unique_ptr<Pass> createConvertToEmitCWithStructsPass();

} // namespace mlir

#endif // STRUT_MLIR_CONVERSION_FUNCTOEMITC_MULTIPLERESULTS_H
