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
#include <vector>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace clang {
class CXXRecordDecl;
class CompilerInstance;
class CoverageSourceInfo;
class Decl;
namespace shader {
struct MatrixOrder;
struct Options;
} // namespace shader
} // namespace clang

namespace clang::CIRGen {

/// What a shader has beside its declarations.
struct ParsedShader {
  const shader::Options &options;
  const shader::MatrixOrder &order;
};

/// What the parser has told its `ASTConsumer`, in order. The declarations of a
/// C++ translation unit lack what templates were instantiated to.
struct ParsedDecls {
  /// From `HandleTopLevelDecl`, `HandleInlineFunctionDefinition` and
  /// `HandleCXXStaticMemberVarInstantiation`.
  std::vector<const Decl *> decls;
  /// From `HandleVTable`.
  std::vector<const CXXRecordDecl *> vtables;
  /// Set if `shader::parse` gave them.
  const ParsedShader *shader = nullptr;
  /// From `watchForCoverage`.
  CoverageSourceInfo *coverage = nullptr;
};

/// Has the preprocessor note the lines that it skips, which
/// `-fcoverage-mapping` needs. Call it before parsing. Returns null without
/// that flag.
CoverageSourceInfo *watchForCoverage(CompilerInstance &compiler);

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

/// The same for C or C++.
GeneratedModule generateModule(CompilerInstance &compiler,
                               const ParsedDecls &parsed,
                               mlir::MLIRContext &context,
                               llvm::LLVMContext &llvmContext,
                               llvm::StringRef name, bool tracksLocations);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_CIR_CODEGEN_CIRGEN_H
