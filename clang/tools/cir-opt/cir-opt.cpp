//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads CIR, runs CIR's passes and MLIR's generic ones on it, and prints it.
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/ExitAfterCrash.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/CIR/Tools/ToolSupport.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"

static llvm::cl::opt<bool> printAsUpstream(
    "cir-print-upstream",
    llvm::cl::desc("Print CIR in upstream ClangIR's current spellings"));
static llvm::cl::opt<bool> followUpstream(
    "cir-follow-upstream",
    llvm::cl::desc("Print as upstream ClangIR does, and have its current ops "
                   "and rules, for a test that was written for it"));

static llvm::LogicalResult optimize(llvm::StringRef inputName,
                                    llvm::StringRef outputName,
                                    mlir::DialectRegistry &registry,
                                    const mlir::MlirOptMainConfig &config) {
  std::string error;
  auto input = mlir::openInputFile(inputName, &error);
  auto output = input ? mlir::openOutputFile(outputName, &error) : nullptr;
  if (!output) {
    llvm::WithColor::error() << error << '\n';
    return llvm::failure();
  }
  mlir::MLIRContext context;
  llvm::SourceMgr sources;
  mlir::SourceMgrDiagnosticHandler diagnostics(sources, &context);
  std::unique_ptr<llvm::MemoryBuffer> text = cir::prepareText(*input, context);
  if (!text ||
      failed(MlirOptMain(output->os(), std::move(text), registry, config)))
    return llvm::failure();
  output->keep();
  return llvm::success();
}

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  cir::registerToolDialects(registry);
  cir::registerToolPasses();
  registry.addExtension(+[](mlir::MLIRContext *, cir::CIRDialect *dialect) {
    dialect->setPrintsAsUpstream(printAsUpstream || followUpstream);
    dialect->setFollowsUpstream(followUpstream);
  });
  std::pair<std::string, std::string> files = mlir::registerAndParseCLIOptions(
      argc, argv, "CIR optimizer driver\n", registry);
  auto config = mlir::MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return mlir::asMainReturnCode(
        MlirOptMain(argc, argv, files.first, files.second, registry));

  llvm::InitLLVM init(argc, argv);
  config.setPassPipelineSetupFn([stock = config](mlir::PassManager &passes) {
    passes.addInstrumentation(std::make_unique<mlir::ExitAfterCrash>());
    if (followUpstream)
      passes.addPass(cir::createUpstreamRulesPass());
    return stock.setupPassPipeline(passes);
  });
  // The stacks of MLIR's threads are too small for deep nesting.
  llvm::cl::getRegisteredOptions()["mlir-disable-threading"]->addOccurrence(
      0, "mlir-disable-threading", "true");
  return cir::runOnLargeStack([&] {
    return mlir::asMainReturnCode(
        optimize(files.first, files.second, registry, config));
  });
}
