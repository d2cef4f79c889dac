//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table of HLSL's builtins: its operators, intrinsics and methods.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_BUILTINS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_BUILTINS_H

#include "Instruction.h"
#include "ShaderGen.h"

namespace clang::CIRGen::hlsl {

/// The call of a builtin, with its arguments evaluated.
struct BuiltinCall {
  struct Argument {
    /// A number, a resource, or else an object.
    Rows rows = {};
    Handle handle = {};
    Place place = {};
  };

  Number operator[](unsigned index) const { return args[index].rows[0]; }
  /// Returns the argument for the parameter \p label, if the call has one.
  const Argument *find(llvm::StringRef label) const;
  Number get(llvm::StringRef label) const {
    return find(label) ? find(label)->rows[0] : Number();
  }
  /// The resource that a method is called on.
  shader::Resource getObject() const {
    return *shader::Resource::of(e->getArg(0)->getType());
  }
  Value getDescriptor() const { return args[0].handle.descriptor; }
  mlir::Type getType() const { return f.getType(e); }
  Instruction start(spv::Op opcode,
                    Instruction::Effects effects = Instruction::None) const {
    return {f, name, opcode, effects};
  }
  /// Reports an error, and returns some value.
  Rows fail(const llvm::Twine &message) const;

  FunctionGen &f;
  const CallExpr *e;
  llvm::StringRef name;
  /// Where a struct or an array goes.
  Place dest;
  /// What the table's row holds.
  unsigned data = 0;
  llvm::SmallVector<Argument, 4> args = {};
  /// An assignment leaves its target here.
  Lvalue target = {};
};

class BuiltinTable {
public:
  using Whole = Rows (*)(BuiltinCall &);
  /// Gets a row of each argument. One that is no matrix goes with every row.
  using ByRow = Number (*)(BuiltinCall &, const Rows &);
  struct Entry {
    Whole whole = nullptr;
    ByRow byRow = nullptr;
    unsigned data = 0;
    /// The handler evaluates the arguments itself.
    bool isLazy = false;
  };

  /// \p names are separated by spaces. That of a method starts with a dot.
  void add(llvm::StringRef names, Entry entry);
  void add(llvm::StringRef names, Whole emit, unsigned data = 0) {
    add(names, {emit, nullptr, data});
  }
  void add(llvm::StringRef names, ByRow emit, unsigned data = 0) {
    add(names, {nullptr, emit, data});
  }
  void addLazy(llvm::StringRef names, Whole emit, unsigned data = 0) {
    add(names, {emit, nullptr, data, /*isLazy=*/true});
  }

  llvm::StringMap<Entry> entries;
};

void addOperators(BuiltinTable &table);
void addMathematics(BuiltinTable &table);
void addBitOperations(BuiltinTable &table);
void addThreadOperations(BuiltinTable &table);
void addTextureMethods(BuiltinTable &table);
void addBufferMethods(BuiltinTable &table);
void addRayOperations(BuiltinTable &table);
void addStageOutputs(BuiltinTable &table);

/// Evaluates the arguments from the \p first on.
void evaluateArguments(BuiltinCall &call, unsigned first = 0);
Number glsl(GLSLstd450 instruction, llvm::ArrayRef<Number> operands,
            mlir::Type result = {});
Number dot(Number lhs, Number rhs);
Rows transpose(const Rows &matrix);
/// The row holds the built-in.
Rows readBuiltIn(BuiltinCall &call);
/// The methods that share their names with those of buffers.
Rows emitTextureLoad(BuiltinCall &call);
Rows emitTextureSize(BuiltinCall &call);
Rows emitVertex(BuiltinCall &call);

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_BUILTINS_H
