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
#include "mlir/Pass/ExitAfterCrash.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;

// Defines registerStockTests. See CMakeLists.txt.
#include "StockTests.inc"

/// Does the work of the stock main function, which has no place to add an
/// instrumentation.
static LogicalResult optimizeWithRecovery(StringRef inputName,
                                          StringRef outputName,
                                          DialectRegistry &registry) {
  auto config = MlirOptMainConfig::createFromCLOptions();
  config.setPassPipelineSetupFn([stock = config](PassManager &passes) {
    passes.addInstrumentation(std::make_unique<ExitAfterCrash>());
    return stock.setupPassPipeline(passes);
  });
  std::string error;
  auto input = openInputFile(inputName, &error);
  auto output = input ? openOutputFile(outputName, &error) : nullptr;
  if (!output) {
    llvm::errs() << error << '\n';
    return failure();
  }
  if (failed(MlirOptMain(output->os(), std::move(input), registry, config)))
    return failure();
  output->keep();
  return success();
}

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

  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "MLIR modular optimizer driver\n", registry);
  if (!llvm::cl::getRegisteredOptions()["mlir-pass-pipeline-crash-reproducer"]
           ->getNumOccurrences())
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));
  llvm::InitLLVM init(argc, argv);
  return asMainReturnCode(optimizeWithRecovery(input, output, registry));
}
