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
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/LayoutExtension.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Transforms/Passes.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Tools/Translate.h"
#include "clang/CIR/Transforms/Passes.h"

void cir::registerToolDialects(mlir::DialectRegistry &registry) {
  registry.insert<CIRDialect, mlir::DLTIDialect, mlir::LLVM::LLVMDialect,
                  mlir::arith::ArithDialect, mlir::func::FuncDialect,
                  mlir::memref::MemRefDialect>();
  mlir::LLVM::registerLayoutExtension(registry);
}

void cir::registerToolPasses() {
  registerPasses();
  registerCIRToLLVMPass();
  mlir::registerReplacementPasses({createRemoveDeadValuesPass},
                                  mlir::registerTransformsPasses);
}
