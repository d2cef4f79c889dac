//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The stock mlir-opt, with Strut's extensions to the LLVM and EmitC dialects.
//
//===----------------------------------------------------------------------===//

#include "mlir/Conversion/FuncToEmitC/MultipleResults.h"
#include "mlir/Dialect/EmitC/StructValues.h"
#include "mlir/Dialect/LLVMIR/LayoutExtension.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

// Defines registerStockTests. See CMakeLists.txt.
#include "StockTests.inc"

int main(int argc, char **argv) {
  registerReplacementPasses({createConvertFuncToEmitCWithStructsPass,
                             createConvertToEmitCWithStructsPass,
                             emitc::createFormExpressionsWithMembersPass},
                            registerAllPasses);

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
  registerStockTests(registry);
  LLVM::registerLayoutExtension(registry);
  emitc::registerStructValueExtension(registry);
  return asMainReturnCode(
      MlirOptMain(argc, argv, "MLIR modular optimizer driver\n", registry));
}
