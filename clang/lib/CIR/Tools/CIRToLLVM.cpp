//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cir-to-llvm and cir-to-core. Both import what the compiler would emit into
// the LLVM dialect, so that there is one lowering to keep right.
//
//===----------------------------------------------------------------------===//

#include "ImportLLVM.h"
#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMIRToLLVMTranslation.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Tools/Translate.h"
#include "clang/CIR/Transforms/Passes.h"

using namespace cir;

using PipelineRunner =
    llvm::function_ref<llvm::LogicalResult(mlir::OpPassManager &)>;

/// Upstream's functions keep such strings as `cir.target-cpu` in the LLVM
/// dialect. Stock tools read those only with `-allow-unregistered-dialect`.
static void keepStrings(mlir::ModuleOp source, mlir::ModuleOp imported) {
  mlir::SymbolTable symbols(imported);
  for (FuncOp function : source.getOps<FuncOp>())
    if (mlir::Operation *lowered = symbols.lookup(function.getSymNameAttr()))
      for (mlir::NamedAttribute attr : function->getDialectAttrs())
        if (mlir::isa<mlir::StringAttr>(attr.getValue()))
          lowered->setAttr(attr.getName(), attr.getValue());
}

static llvm::LogicalResult lowerInPlace(mlir::ModuleOp module, Import purpose,
                                        PipelineRunner run) {
  auto triple =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::tripleAttrName);
  mlir::OpPassManager lowering(module->getName());
  buildLoweringPipeline(lowering);
  if (failed(setTarget(module, triple ? triple.getValue() : defaultTriple)) ||
      failed(run(lowering)))
    return llvm::failure();

  mlir::OwningOpRef<mlir::ModuleOp> imported = emitLLVMDialect(module, purpose);
  if (!imported)
    return llvm::failure();
  if (purpose == Import::AsEmitted && followsUpstream(module.getContext()))
    keepStrings(module, *imported);
  module.getBodyRegion().takeBody(imported->getBodyRegion());
  module->setDiscardableAttrs((*imported)->getDiscardableAttrDictionary());
  return llvm::success();
}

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
  void runOnOperation() override {
    if (failed(lowerInPlace(getOperation(), Import::AsEmitted,
                            [&](mlir::OpPassManager &passes) {
                              return runPipeline(passes, getOperation());
                            })))
      signalPassFailure();
  }
};

struct CIRToCorePass
    : mlir::PassWrapper<CIRToCorePass, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CIRToCorePass)

  CIRToCorePass() = default;
  CIRToCorePass(const CIRToCorePass &other) : PassWrapper(other) {}

  llvm::StringRef getName() const override { return "CIRToCore"; }
  llvm::StringRef getArgument() const override { return mlir::core::passName; }
  llvm::StringRef getDescription() const override {
    return "Lower CIR to func, arith, math, scf, memref and affine";
  }
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<CIRDialect>();
    mlir::core::registerDialects(registry);
    mlir::registerLLVMDialectImport(registry);
  }
  void runOnOperation() override {
    if (failed(lowerInPlace(getOperation(), Import::ForCore,
                            [&](mlir::OpPassManager &passes) {
                              return runPipeline(passes, getOperation());
                            })) ||
        failed(mlir::core::raise(getOperation(), {passed, missed})))
      signalPassFailure();
  }

  Option<bool> passed{*this, "passed",
                      llvm::cl::desc("Remark on each loop that is affine")};
  Option<bool> missed{
      *this, "missed",
      llvm::cl::desc("Say what keeps a loop from being affine")};
};
} // namespace

void cir::registerCIRToLLVMPass() { mlir::PassRegistration<CIRToLLVMPass>(); }

void cir::registerCIRToCorePass() { mlir::PassRegistration<CIRToCorePass>(); }
