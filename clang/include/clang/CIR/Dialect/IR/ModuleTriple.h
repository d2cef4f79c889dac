//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The target that a module names.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_MODULETRIPLE_H
#define STRUT_CLANG_CIR_DIALECT_IR_MODULETRIPLE_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/TargetParser/Triple.h"

namespace cir {

/// Returns `cir.triple` as it is written, or an unknown target if it is absent.
inline llvm::Triple getTriple(mlir::ModuleOp module) {
  auto name =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::tripleAttrName);
  return llvm::Triple(name ? name.getValue() : "");
}

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_MODULETRIPLE_H
