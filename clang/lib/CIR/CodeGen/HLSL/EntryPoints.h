//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Wraps each of a shader's entry points in a function without parameters, which
// reads the stage's inputs, calls the source's function, and writes the
// outputs.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_ENTRYPOINTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_ENTRYPOINTS_H

#include "StageInterface.h"

namespace clang::CIRGen::hlsl {

class EntryPoint {
public:
  /// Declares the interface, and has the functions emitted that it calls.
  /// \p functions are all that the shader defines.
  EntryPoint(ModuleGen &module, const FunctionDecl &decl,
             const StageInfo &stage,
             llvm::ArrayRef<const FunctionDecl *> functions);
  /// Emits the wrapper, once those functions have been.
  void define();

  /// Returns false unless this has a stream of what \p vertex is.
  bool tryAppend(FunctionGen &f, const Place &vertex);
  /// Returns nothing unless \p e is a part of an output of this mesh shader.
  /// If \p isWritten, all of it is about to be written.
  std::optional<Lvalue> tryEmitOutput(FunctionGen &f, const Expr *e,
                                      bool isWritten);

private:
  using Port = StageInterface::Port;
  /// Where an argument comes from and goes to.
  struct Parameter {
    std::optional<Port> input = {}, output = {};
    /// The input is an array of this many vertices.
    uint32_t length = 0;
    /// The function itself writes the output, as it goes.
    bool isDirect = false;
    /// It is the variable of a storage class that is no input or output.
    std::optional<spv::StorageClass> shared = {};
  };
  struct Call {
    const FunctionDecl *callee = nullptr;
    llvm::SmallVector<Parameter> parameters = {};
    Port result = {};
  };

  void declareCall(Call &call, const FunctionDecl &callee,
                   StageInterface::Role result);
  Parameter declareParameter(const ParmVarDecl &decl, bool isPerPatch);
  Parameter declareArray(const ParmVarDecl &decl);
  Parameter declareMeshOutput(const ParmVarDecl &decl);
  Parameter declareRayParameter(const ParmVarDecl &decl);
  void emitCall(FunctionGen &f, const Call &call, Value vertex);
  void emitBody(FunctionGen &f);
  std::optional<Port> findOutput(const Expr *e, const Expr *&index);

  ModuleGen &module;
  const StageInfo &stage;
  llvm::spirv::EntryPoint described;
  StageInterface interface;
  Call main, perPatch;
  /// What both functions of a hull shader read, and which thread this is.
  std::optional<Parameter> inputPatch;
  Port invocation;
};

/// Adds to \p entry the modes that the attributes of \p decl ask for.
void addExecutionModes(ModuleGen &module, const FunctionDecl &decl, Stage stage,
                       llvm::spirv::EntryPoint &entry);

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_ENTRYPOINTS_H
