//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares a function for each SPIR-V instruction that a shader uses, with its
// description as metadata.
//
//===----------------------------------------------------------------------===//

#include "Instruction.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;

Instruction::Instruction(FunctionGen &f, llvm::StringRef name, spv::Op opcode,
                         Effects effects)
    : f(f), effects(effects) {
  operation.Op = opcode;
  operation.Name = name;
  operation.NeedsDerivatives = effects == Derives;
}

Instruction::Instruction(FunctionGen &f, GLSLstd450 extended)
    : Instruction(f, "glsl", spv::OpExtInst) {
  add(Operation::InstructionSet, {}, 0, "GLSL.std.450").literal(extended);
}

Instruction &Instruction::add(Operation::Source source,
                              llvm::ArrayRef<Value> values, uint32_t number,
                              llvm::StringRef text) {
  operation.Operands.push_back({source, number, text.str()});
  llvm::append_range(args, values);
  return *this;
}

Instruction &Instruction::values(llvm::ArrayRef<Number> all) {
  for (Value value : all)
    add(Operation::Value, value);
  return *this;
}

Instruction &Instruction::matrix(llvm::ArrayRef<Number> rows) {
  return add(Operation::Matrix, llvm::SmallVector<Value>(rows), rows.size());
}

Instruction &Instruction::needs(spv::Capability capability) {
  operation.Needs.push_back(capability);
  return *this;
}

Number Instruction::emit(mlir::Type type, Operation::Outcome outcome,
                         Value last) {
  ModuleGen &module = f.module;
  operation.Result = outcome;
  llvm::SmallVector<Value> all(args);
  if (last)
    all.push_back(last);
  auto signature =
      cir::FuncType::get(llvm::to_vector(mlir::ValueRange(all).getTypes()),
                         type ? type : f.builder.voidType, /*isVarArg=*/false);
  cir::MDNodeAttr description = module.shader->encode(operation);
  cir::FuncOp &callee = module.shader->instructions[{description, signature}];
  if (!callee) {
    callee =
        module.symbols.addDeclaration("spirv." + operation.Name, signature);
    module.addMetadata(callee, Operation::Key, description);
    callee.setNothrow(true);
    if (effects == None || effects == Derives)
      callee.setSideEffect(cir::SideEffect::Const);
    if (effects == Reads)
      callee.setSideEffect(cir::SideEffect::Pure);
    if (effects >= Derives)
      module.addLLVMAttr(callee, "convergent");
    if (effects == Ends)
      module.addLLVMAttr(callee, "noreturn");
    if (effects == Converges)
      module.op->setAttr(cir::CIRDialect::convergenceAttrName,
                         module.attrs.getUnitAttr());
  }
  auto call = f.builder.make<cir::CallOp>(type, all);
  call.setCalleeAttr(mlir::FlatSymbolRefAttr::get(callee.getSymNameAttr()));
  if (effects == Ends)
    f.builder.make<cir::UnreachableOp>();
  return {f, call.getResult()};
}

Rows Instruction::emitMatrix(mlir::Type row, unsigned count) {
  operation.Rows = count;
  Rows rows;
  for (unsigned index : llvm::seq(count))
    rows.push_back(emit(row, Operation::MatrixRow, Number::getUInt(f, index)));
  return rows;
}
