//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Settles a module's target, and runs the compiler's pipeline and emission.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Tools/Translate.h"
#include "mlir/Pass/PassManager.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Lowering/EmitLLVM.h"
#include "clang/CIR/Transforms/Passes.h"
#include "llvm/IR/Module.h"

using namespace cir;

static bool followsAnABI(mlir::ModuleOp module) {
  return module->hasAttr(CIRDialect::loweredAttrName) ||
         llvm::any_of(module.getOps<FuncOp>(), [](FuncOp function) {
           return function.getAbiInfoAttr();
         });
}

static llvm::LogicalResult chooseTarget(mlir::ModuleOp module,
                                        llvm::StringRef requested) {
  auto own =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::tripleAttrName);
  if (requested.empty())
    return setTarget(module, own ? own.getValue() : defaultTriple);
  if (own && followsAnABI(module) &&
      llvm::Triple::normalize(own) != llvm::Triple::normalize(requested))
    return mlir::emitError(module.getLoc())
           << "the module has the ABI of " << own
           << ", so it cannot be translated for \"" << requested << '"';
  return setTarget(module, requested);
}

std::unique_ptr<llvm::Module> cir::translateToLLVMIR(mlir::ModuleOp module,
                                                     llvm::LLVMContext &context,
                                                     TranslateOptions options) {
  mlir::PassManager passes(module->getName());
  if (options.lowerCallConv)
    buildLoweringPipeline(passes);
  else
    passes.addPass(createLoweringPrepare());
  if (failed(chooseTarget(module, options.triple)) ||
      failed(passes.run(module)))
    return nullptr;
  return emitLLVM(module, context);
}
