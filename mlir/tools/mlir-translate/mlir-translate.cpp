//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The stock mlir-translate, with Strut's extensions to the LLVM and EmitC
// dialects. A translation chooses its own dialect registry, so the two that
// need an extension are registered here in place of the stock ones.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/EmitC/StructValues.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LayoutExtension.h"
#include "mlir/InitAllTranslations.h"
#include "mlir/Target/Cpp/MemberEmission.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace mlir;

// The test translations of the stock tool, which no header declares.
namespace mlir {
void registerTestFromLLVMIR();
void registerTestRoundtripDebugSPIRV();
void registerTestRoundtripSPIRV();
void registerTestToLLVMIR();
} // namespace mlir

static llvm::cl::opt<bool> declareVariablesAtTop(
    "declare-variables-at-top",
    llvm::cl::desc("Declare variables at top when emitting C/C++"));
static llvm::cl::opt<std::string>
    fileId("file-id", llvm::cl::desc("Emit emitc.file ops with matching id"));

static LogicalResult printCpp(Operation *op, raw_ostream &os) {
  return emitc::translateToCppWithMembers(op, os, declareVariablesAtTop,
                                          fileId);
}

static void registerCppDialects(DialectRegistry &registry) {
  registry
      .insert<cf::ControlFlowDialect, emitc::EmitCDialect, func::FuncDialect>();
  emitc::registerStructValueExtension(registry);
}

static LogicalResult printLLVMIR(Operation *op, raw_ostream &os) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = translateModuleToLLVMIR(op, context);
  if (!module)
    return failure();
  module->removeDebugIntrinsicDeclarations();
  os << *module;
  return success();
}

static void registerLLVMIRDialects(DialectRegistry &registry) {
  registry.insert<DLTIDialect, func::FuncDialect>();
  registerAllToLLVMIRTranslations(registry);
  LLVM::registerLayoutExtension(registry);
}

int main(int argc, char **argv) {
  TranslateFromMLIRRegistration toCpp("mlir-to-cpp",
                                      "translate from mlir to cpp", printCpp,
                                      registerCppDialects);
  TranslateFromMLIRRegistration toLLVMIR("mlir-to-llvmir",
                                         "Translate MLIR to LLVMIR",
                                         printLLVMIR, registerLLVMIRDialects);
  registerFromLLVMIRTranslation();
  registerFromSPIRVTranslation();
  registerFromWasmTranslation();
  registerIRDLToCppTranslation();
  registerToSPIRVTranslation();
  smt::registerExportSMTLIBTranslation();
  registerTestFromLLVMIR();
  registerTestRoundtripDebugSPIRV();
  registerTestRoundtripSPIRV();
  registerTestToLLVMIR();
  return failed(mlirTranslateMain(argc, argv, "MLIR Translation Testing Tool"));
}
