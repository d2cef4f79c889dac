//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The steps of a job that `cir-step` runs. A plugin needs the shared MLIR, and
// the core dialects would make the static `clang` slower to start.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_STEPS_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_STEPS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "clang/CIR/FrontendAction/CIRAction.h"

namespace llvm {
class LLVMContext;
class MemoryBuffer;
class Module;
} // namespace llvm

namespace cir {

/// Each step reports its diagnostics as Clang's, and gives null after an error.
class Steps {
public:
  Steps(clang::CompilerInstance &compiler, mlir::MLIRContext &context,
        llvm::StringRef input)
      : compiler(compiler), context(context), input(input) {}

  mlir::OwningOpRef<mlir::ModuleOp> runPasses(mlir::ModuleOp module,
                                              const StepOptions &options);
  /// Runs the passes too, and returns text.
  std::unique_ptr<llvm::MemoryBuffer> raiseToCore(mlir::ModuleOp module,
                                                  const StepOptions &options);
  std::unique_ptr<llvm::Module> lowerCore(llvm::StringRef text,
                                          llvm::LLVMContext &llvmContext);

private:
  using Writer = llvm::function_ref<void(llvm::raw_ostream &)>;

  std::unique_ptr<llvm::MemoryBuffer> runOnCIR(mlir::ModuleOp module,
                                               const StepOptions &options);
  std::unique_ptr<llvm::MemoryBuffer> run(Writer writeInput);
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  execute(Writer writeInput);
  void replay(llvm::StringRef log);
  void report(llvm::Error error);

  clang::CompilerInstance &compiler;
  mlir::MLIRContext &context;
  llvm::StringRef input;
  std::vector<std::string> flags;
};

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_STEPS_H
