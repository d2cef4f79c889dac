//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The ids that hold the values of one function, and the means to emit the
// instructions that compute them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VALUETABLE_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VALUETABLE_H

#include "Declarations.h"
#include "llvm/IR/Instructions.h"

namespace llvm::spirv {

class ValueTable {
public:
  ValueTable(ModuleBuilder &Out, Declarations &Decls, const Function &F);

  ModuleBuilder &Out;
  Declarations &Decls;

  Id emit(spv::Op Op, Type *Ty, ArrayRef<Word> Operands) {
    return Out.define(ModuleBuilder::Code, Op, Decls.getType(Ty), Operands);
  }
  void emit(spv::Op Op, ArrayRef<Word> Operands) {
    Out.add(ModuleBuilder::Code, Op, Operands);
  }

  /// Returns true if \p V is defined, or is a constant that can be.
  bool has(Value *V) const;
  Words getPieces(Value *V);
  Id get(Value *V) { return getPieces(V).front(); }
  Id getLane(Value *Vector, unsigned Lane);

  void set(const Value &V, ArrayRef<Id> Ids) { Pieces[&V].assign(Ids); }
  void setLanes(const Value &Vector, ArrayRef<Id> Lanes);
  /// Defines each piece of \p Result as \p Op on \p Leading and that piece of
  /// each operand. An operand of one piece stands for all.
  void map(const Value &Result, spv::Op Op, ArrayRef<Word> Leading,
           ArrayRef<Value *> Operands);

  /// The variables that the function has used so far.
  ArrayRef<Id> getInterface() const { return Interface.getArrayRef(); }
  StringRef getStage() const { return Stage; }

private:
  StringRef Stage;
  DenseMap<const Value *, Words> Pieces;
  SmallSetVector<Id, 16> Interface;
};

/// Each of these emits one kind of instruction, and fails for any other.
Error emitOperation(Instruction &I, ValueTable &Values);
Error emitCall(CallInst &Call, ValueTable &Values);
Error emitAccess(Instruction &I, ValueTable &Values);
bool isAccess(const Instruction &I);
/// Says why \p Call has no instruction.
Error createCallError(const CallInst &Call);

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VALUETABLE_H
