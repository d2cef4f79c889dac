//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds a call that stands for one SPIR-V instruction.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_INSTRUCTION_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_INSTRUCTION_H

#include "Numbers.h"
#include "llvm/IR/ShaderInterface.h"
#include <spirv/unified1/GLSL.std.450.h>

namespace clang::CIRGen::hlsl {

class Instruction {
public:
  using Operation = llvm::spirv::Operation;
  enum Effects {
    None,
    Reads,
    Writes,
    /// It has no effect, but it needs the threads around it.
    Derives,
    /// It waits for all the threads of the group.
    Waits,
    /// It depends on just which threads reach it together.
    Converges,
    /// It ends the thread.
    Ends,
  };

  /// \p name is for messages.
  Instruction(FunctionGen &f, llvm::StringRef name, spv::Op opcode,
              Effects effects = None);
  Instruction(FunctionGen &f, GLSLstd450 extended);

  /// These add operands.
  Instruction &add(Operation::Source source, llvm::ArrayRef<Value> values = {},
                   uint32_t number = 0, llvm::StringRef text = {});
  Instruction &values(llvm::ArrayRef<Number> all);
  Instruction &literal(uint32_t number) {
    return add(Operation::Literal, {}, number);
  }
  Instruction &constant(uint32_t number) {
    return add(Operation::Constant, {}, number);
  }
  Instruction &matrix(llvm::ArrayRef<Number> rows);
  /// Adds the whole of a global.
  Instruction &variable(const Place &place) {
    return add(Operation::Resource, place.address.pointer);
  }
  Instruction &needs(spv::Capability capability);

  /// Without a \p type there is no result. \p last is the argument that some
  /// outcomes take.
  Number emit(mlir::Type type = {},
              Operation::Outcome outcome = Operation::Plain, Value last = {});
  Rows emitMatrix(mlir::Type row, unsigned count);

  Operation operation;

private:
  FunctionGen &f;
  Effects effects;
  llvm::SmallVector<Value> args;
};

/// Has the module declare a global, even if nothing else uses it.
inline void keepVariable(FunctionGen &f, Value address) {
  Instruction(f, "keep", spv::OpNop, Instruction::Writes)
      .add(Instruction::Operation::Pointer,
           f.builder.createBitcast(address, f.builder.voidPtrType))
      .emit();
}

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_INSTRUCTION_H
