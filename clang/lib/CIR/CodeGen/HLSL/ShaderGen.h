//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What CIRGen keeps for a shader as a whole.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SHADERGEN_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SHADERGEN_H

#include "EntryPoints.h"
#include "Globals.h"
#include "Uniforms.h"
#include "clang/AST/HLSLAnnotations.h"
#include "clang/Basic/ShaderOptions.h"
#include "llvm/IR/Metadata.h"

namespace clang::CIRGen {

class ShaderGen {
public:
  ShaderGen(ModuleGen &module, const ParsedShader &parsed,
            llvm::LLVMContext &context);

  /// Declares the interface, and has all that it uses emitted.
  void begin(llvm::ArrayRef<const DeclaratorDecl *> all);
  /// Emits the entry points, once that is done.
  void finish();

  template <typename T> cir::MDNodeAttr encode(const T &described) {
    return mlir::cast<cir::MDNodeAttr>(
        module.convertMetadata(llvm::spirv::encode(context, described)));
  }
  template <typename T> void attach(mlir::Operation *op, const T &described) {
    module.addMetadata(op, T::Key, encode(described));
  }
  /// \p decl, if there is one, says how the matrices of \p type lie.
  llvm::spirv::DataType describe(QualType type, llvm::spirv::Packing rule,
                                 const DeclaratorDecl *decl = nullptr) const;
  /// Notes the capabilities and extensions that attributes of \p decl ask for.
  void noteRequirements(const Decl &decl);
  /// Returns whether \p word is anywhere in the shader.
  bool mentions(llvm::StringRef word) const;

  const shader::Options &options;
  const shader::MatrixOrder &order;
  shader::ConstantFolder folder;
  hlsl::Uniforms uniforms;
  hlsl::Globals globals;
  std::deque<hlsl::EntryPoint> entries;
  llvm::spirv::Capabilities capabilities;
  std::vector<std::string> extensions;
  llvm::DenseMap<std::pair<mlir::Attribute, mlir::Type>, cir::FuncOp>
      instructions;
  /// The `out` arguments of the calls that are being emitted, with their
  /// copies.
  llvm::SmallVector<std::pair<hlsl::Lvalue, Place>, 0> writebacks;
  const bool hasPrecise;

private:
  void addEntryPoint(llvm::ArrayRef<const FunctionDecl *> functions);
  void addLibrary(llvm::ArrayRef<const FunctionDecl *> functions);

  ModuleGen &module;
  llvm::LLVMContext &context;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SHADERGEN_H
