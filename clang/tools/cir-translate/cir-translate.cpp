//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Translates CIR text, or what `cir-to-llvm` has made of it, to LLVM IR.
//
//===----------------------------------------------------------------------===//

#include "mlir/InitAllTranslations.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/CIR/Tools/ToolSupport.h"
#include "clang/CIR/Tools/Translate.h"
#include "llvm/IR/Module.h"

static llvm::cl::opt<std::string>
    target("target", llvm::cl::value_desc("triple"),
           llvm::cl::desc("Translate for this target, not the module's"));
static llvm::cl::opt<bool> disableCCLowering(
    "disable-cc-lowering",
    llvm::cl::desc("Give LLVM the signatures as they are written"));

static llvm::LogicalResult
translate(const std::shared_ptr<llvm::SourceMgr> &sources,
          llvm::raw_ostream &output, mlir::MLIRContext *context) {
  mlir::DialectRegistry registry;
  cir::registerToolDialects(registry);
  context->appendDialectRegistry(registry);
  mlir::OwningOpRef<mlir::ModuleOp> module =
      cir::parseModule(*sources, *context);
  if (!module)
    return llvm::failure();
  if (target.empty() && !(*module)->hasAttr(cir::CIRDialect::tripleAttrName))
    mlir::emitWarning(module->getLoc())
        << "no target triple provided, assuming " << cir::defaultTriple;

  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> result = cir::translateToLLVMIR(
      *module, llvmContext, {target, /*lowerCallConv=*/!disableCCLowering});
  if (result)
    output << *result;
  return llvm::success(result != nullptr);
}

int main(int argc, char **argv) {
  mlir::TranslateRegistration toLLVMIR("cir-to-llvmir",
                                       "Translate CIR to LLVM IR", translate);
  mlir::registerToLLVMIRTranslation();
  return cir::runOnLargeStack([&] {
    return failed(mlir::mlirTranslateMain(argc, argv, "CIR translation tool"));
  });
}
