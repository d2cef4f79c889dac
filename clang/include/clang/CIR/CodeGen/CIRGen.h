//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The step from Clang's AST to CIR.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_CODEGEN_CIRGEN_H
#define STRUT_CLANG_CIR_CODEGEN_CIRGEN_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "clang/Basic/SourceLocation.h"
#include <functional>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace clang {
class CompilerInstance;
} // namespace clang

namespace clang::CIRGen {

struct GeneratedModule {
  /// Null after an error.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Finds the definition of the function with a given symbol name.
  std::function<SourceLocation(llvm::StringRef)> locate;
};

/// Turns the C translation unit that \p compiler has parsed into CIR. Without
/// \p tracksLocations or debug information, most ops have the location of their
/// function, to save time. Clang's classifier makes its types in \p
/// llvmContext.
GeneratedModule generateModule(CompilerInstance &compiler,
                               mlir::MLIRContext &context,
                               llvm::LLVMContext &llvmContext,
                               llvm::StringRef name, bool tracksLocations);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_CIR_CODEGEN_CIRGEN_H
