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
  Declarations(ModuleBuilder &Out, const Variables &Vars)
      : Out(Out), Vars(Vars) {}

  /// Returns true if a value of type \p Ty has pieces that SPIR-V has types
  /// for.
  static bool canExpress(Type *Ty);

  /// A vector of one is its scalar. Integers have no sign.
  Id getType(Type *Ty);
  Id getPointerType(spv::StorageClass Class, Id Pointee) {
    return Out.getType(spv::OpTypePointer, {Class, Pointee});
  }
  /// The type of one lane of a texel.
  Id getSampledType(TargetExtType *Image);
  /// The type of \p Variable, or of one element if it is an array of resources.
  Id getResourceType(const GlobalVariable &Variable);

  Id getConstant(Constant *C);
  bool isVariable(const GlobalVariable &Global) const {
    return Vars.lookup(&Global);
  }
  Id getSpecConstant(Word Number, Constant *Default);
  /// The inputs of a pixel shader need other decorations than the rest.
  Id getVariable(const GlobalVariable &Variable, bool InPixelShader);

private:
  Id declareType(Type *Ty);
  Id declareImage(TargetExtType *Image);
  Id getArrayType(Id Element, uint64_t Length, Word Stride);
  Id getLaidOutType(const Layout &L, const VariableInfo *Block = nullptr);

  ModuleBuilder &Out;
  const Variables &Vars;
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
