//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cir-to-llvm. It imports what the compiler would emit into the LLVM dialect,
// so that there is one lowering to keep right.
//
//===----------------------------------------------------------------------===//

#include "ImportLLVM.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMIRToLLVMTranslation.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Tools/Translate.h"
#include "clang/CIR/Transforms/Passes.h"

using namespace cir;

namespace {
struct CIRToLLVMPass
    : mlir::PassWrapper<CIRToLLVMPass, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CIRToLLVMPass)

  llvm::StringRef getName() const override { return "CIRToLLVM"; }
  llvm::StringRef getArgument() const override { return "cir-to-llvm"; }
  llvm::StringRef getDescription() const override {
    return "Lower CIR, from before or after ABI lowering, to the LLVM dialect";
  }
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<CIRDialect, mlir::DLTIDialect, mlir::LLVM::LLVMDialect>();
    mlir::registerLLVMDialectImport(registry);
  }
  void runOnOperation() override;
};
} // namespace

void CIRToLLVMPass::runOnOperation() {
  mlir::ModuleOp module = getOperation();
  auto triple =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::tripleAttrName);
  mlir::OpPassManager lowering(module->getName());
  buildLoweringPipeline(lowering);
  if (failed(setTarget(module, triple ? triple.getValue() : defaultTriple)) ||
      failed(runPipeline(lowering, module)))
    return signalPassFailure();

  mlir::OwningOpRef<mlir::ModuleOp> imported = emitLLVMDialect(module);
  if (!imported)
    return signalPassFailure();
  module.getBodyRegion().takeBody(imported->getBodyRegion());
  module->setDiscardableAttrs((*imported)->getDiscardableAttrDictionary());
}

void cir::registerCIRToLLVMPass() { mlir::PassRegistration<CIRToLLVMPass>(); }
