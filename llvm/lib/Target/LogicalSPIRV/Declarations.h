//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the types, constants and variables of a SPIR-V module as they are
// first used, with the capabilities that they need.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_DECLARATIONS_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_DECLARATIONS_H

#include "Variables.h"

namespace llvm::spirv {

class Declarations {
public:
  Declarations(ModuleBuilder &Out, Variables &Vars) : Vars(Vars), Out(Out) {}

  Variables &Vars;

  /// Returns true if a value of type \p Ty has pieces that SPIR-V has types
  /// for.
  static bool canExpress(Type *Ty);

  /// A vector of one is its scalar. Integers have no sign.
  Id getType(Type *Ty);
  Id getType(Type *Ty, bool IsSigned);
  Id getType(const DataType &Ty);
  Id getPointerType(spv::StorageClass Class, Id Pointee) {
    return Out.getType(spv::OpTypePointer, {Class, Pointee});
  }
  Id getImageType(const DataType &Ty);
  /// The type of a variable, or of one element of an array of descriptors.
  Id getElementType(const VariableInfo &Info);

  Id getConstant(Constant *C);
  Id getSignedConstant(Constant *C);
  Id getSpecConstant(Word Number, Constant *Default, bool IsSigned = false,
                     StringRef Name = {});
  /// The inputs of a pixel shader need other decorations than the rest.
  Id getVariable(const GlobalVariable &Variable, bool InPixelShader);

private:
  Id declareType(Type *Ty);
  Id getArrayType(Id Element, uint64_t Length, Word Stride);
  Id getStructType(const DataType &Ty, const VariableInfo *Block);

  ModuleBuilder &Out;
  DenseMap<const VariableInfo *, Id> ElementTypes;
  DenseMap<Type *, Id> Types;
  DenseMap<const Constant *, Id> Declared;
  std::map<std::pair<Word, Constant *>, Id> SpecConstants;
};

/// A value is held in *pieces*: itself if SPIR-V has its type, and otherwise
/// the pieces of each lane or member. Appends the types of those.
void appendPieceTypes(Type *Ty, SmallVectorImpl<Type *> &Pieces);
bool isOnePiece(Type *Ty);

/// Encodes a scalar constant as an operand.
Words getLiteral(const Constant *C);

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_DECLARATIONS_H
