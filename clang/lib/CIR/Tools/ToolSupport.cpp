//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The dialects and the passes that the CIR tools have.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Tools/ToolSupport.h"
#include "RemoveDeadValues.h"
#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "mlir/Dialect/LLVMIR/LayoutExtension.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Transforms/Passes.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Tools/Translate.h"
#include "clang/CIR/Transforms/Passes.h"

void cir::registerToolDialects(mlir::DialectRegistry &registry) {
  registry.insert<CIRDialect>();
  mlir::core::registerDialects(registry);
  mlir::LLVM::registerLayoutExtension(registry);
}

void cir::registerToolPasses() {
  registerPasses();
  registerCIRToLLVMPass();
  registerCIRToCorePass();
  mlir::registerReplacementPasses({createRemoveDeadValuesPass},
                                  mlir::registerTransformsPasses);
}
