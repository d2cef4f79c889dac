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
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace llvm::spirv {

/// What a pointer leads to, in the form that lowerAccesses leaves it in.
struct Pointee {
  /// Null for a local variable.
  const VariableInfo *Variable = nullptr;
  /// The index into an array of descriptors.
  Value *Descriptor = nullptr;
  bool IsSigned = false;
  /// Set if the pointer leads to a row of this matrix of floats.
  const DataType *Matrix = nullptr;
};

class ValueTable {
public:
  ValueTable(ModuleBuilder &Out, Declarations &Decls, Function &F,
             EntryPoint *Entry)
      : Out(Out), Decls(Decls), Entry(Entry), Dominators(F) {}

  ModuleBuilder &Out;
  Declarations &Decls;
  /// Null for an export.
  EntryPoint *Entry;
  const BasicBlock *Block = nullptr;
  /// The instructions to come may not be fused with others.
  bool IsPrecise = false;

  Id emit(spv::Op Op, Id Ty, ArrayRef<Word> Operands);
  Id emit(spv::Op Op, Type *Ty, ArrayRef<Word> Operands) {
    return emit(Op, Decls.getType(Ty), Operands);
  }
  void emit(spv::Op Op, ArrayRef<Word> Operands) {
    Out.add(ModuleBuilder::Code, Op, Operands);
  }
  /// These emit an instruction that depends on nothing but its operands, unless
  /// an equal one dominates it, or is in its block. It goes if nothing uses it.
  Id compute(spv::Op Op, Id Ty, ArrayRef<Word> Operands);
  Id computeInBlock(spv::Op Op, Id Ty, ArrayRef<Word> Operands);
  /// These two undo each other where they can.
  Id extract(Id Composite, Id Ty, Word Index);
  Id construct(Id Ty, ArrayRef<Id> Parts);

  /// Returns true if \p V is defined, or is a constant that can be.
  bool has(Value *V) const;
  /// An integer is unsigned, whatever the instruction that gave it.
  Words getPieces(Value *V);
  Id get(Value *V) { return getPieces(V).front(); }
  Id getAs(Value *V, bool IsSigned);
  /// The same for a user that takes an integer of either sign.
  Words getWithAnySign(Value *V);
  Id getLane(Value *Vector, unsigned Lane);
  Pointee getPointee(Value *Pointer) const;

  void set(const Value &V, ArrayRef<Id> Ids);
  void setLanes(const Value &Vector, ArrayRef<Id> Lanes);
  /// Defines each piece of \p Result as \p Op on \p Leading and that piece of
  /// each operand. An operand of one piece stands for all.
  void map(const Value &Result, spv::Op Op, ArrayRef<Word> Leading,
           ArrayRef<Value *> Operands);

  bool isTransposed(Id Matrix) const { return Transposed.contains(Matrix); }
  bool isPixelShader() const {
    return Entry && Entry->Stage == spv::ExecutionModelFragment;
  }
  Error requireDerivatives(StringRef User);
  /// The variables that the function has used so far, and has to list.
  ArrayRef<Id> getInterface() const { return Interface.getArrayRef(); }

private:
  Id convertSign(Id V, Id Ty);

  DominatorTree Dominators;
  DenseMap<const Value *, Words> Pieces;
  /// The signed value that an unsigned one was cast from.
  DenseMap<Id, Id> SignedForms;
  std::map<Words, std::pair<Id, const BasicBlock *>> Computed;
  DenseMap<Id, std::pair<Id, Word>> Extracted;
  DenseMap<Id, Words> Constructed;
  DenseSet<Id> Transposed;
  SmallSetVector<Id, 16> Interface;
};

/// Each of these emits one kind of instruction, and fails for any other.
Error emitOperation(Instruction &I, ValueTable &Values);
Error emitCall(CallInst &Call, ValueTable &Values);
Error emitInstruction(CallInst &Call, const Operation &Op, ValueTable &Values);
Error emitAccess(Instruction &I, ValueTable &Values);
bool isAccess(const Instruction &I);
/// Says why \p Call has no instruction.
Error createCallError(const CallInst &Call);

/// Marks \p Result, which is made from \p Pointer, if threads may disagree on
/// the resource.
Id markNonUniform(Id Result, Value *Pointer, ValueTable &Values);
Id loadDescriptor(Value *Pointer, ValueTable &Values);
Id emitTexelPointer(Value *Image, Id Position, Id Sample, ValueTable &Values);

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VALUETABLE_H
