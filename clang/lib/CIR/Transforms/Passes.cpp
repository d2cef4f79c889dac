//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler's pipeline, and the registration of the passes.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/CIR/Transforms/CallConvLowering.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/TargetParser/Triple.h"

namespace cir {
#define GEN_PASS_REGISTRATION
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

void cir::buildLoweringPipeline(mlir::OpPassManager &passes) {
  // Each of these makes calls, which the ones after it apply to.
  passes.addPass(createCXXABILowering());
  passes.addPass(createLoweringPrepare());
  passes.addPass(createCallConvLoweringPass(/*classifyScalars=*/true));
}

llvm::LogicalResult cir::setTarget(mlir::ModuleOp module,
                                   llvm::StringRef triple) {
  llvm::Triple target(llvm::Triple::normalize(triple));
  if (target.getArch() == llvm::Triple::UnknownArch)
    return mlir::emitError(module.getLoc())
           << "unknown target triple \"" << triple << '"';
  if (failed(verifySingleModule(module)))
    return llvm::failure();
  mlir::MLIRContext *context = module.getContext();
  module->setAttr(CIRDialect::tripleAttrName,
                  mlir::StringAttr::get(context, target.str()));

  // LLVM's layout does not say how C aligns a `_BitInt`, so that is kept.
  llvm::Align maxBitIntAlign = Layout(module).getAlign(
      IntType::get(context, IntType::maxWidth, true, /*isBitInt=*/true));
  auto abi =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::targetABIAttrName);
  llvm::DataLayout layout(target.computeDataLayout(abi ? abi.getValue() : ""));
  setDataLayout(module, layout, maxBitIntAlign);
  return llvm::success();
}

void cir::registerPasses() {
  registerCIRPasses();
  registerCallConvLoweringPass();
}
