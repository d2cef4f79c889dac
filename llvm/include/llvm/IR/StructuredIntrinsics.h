//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builders, matchers and a verifier for `llvm.structured.gep` and
// `llvm.structured.alloca`, which LLVM 22 itself does not know.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_IR_STRUCTUREDINTRINSICS_H
#define STRUT_LLVM_IR_STRUCTUREDINTRINSICS_H

#include "llvm/IR/Instructions.h"

namespace llvm {

class IRBuilderBase;

inline constexpr StringLiteral StructuredPrefix = "llvm.structured.";
inline constexpr StringLiteral StructuredGEPName = "llvm.structured.gep";
inline constexpr StringLiteral StructuredAllocaName = "llvm.structured.alloca";

/// Returns true if \p Name is \p Intrinsic, with or without a type suffix.
bool isOverloadOf(StringRef Name, StringRef Intrinsic);

/// The address of a member or element, given as a path into a type.
class StructuredGEPInst : public CallInst {
public:
  static Function *getDeclaration(Module &M, Type *PointerTy);
  static StructuredGEPInst *create(IRBuilderBase &B, Type *BaseTy, Value *Base,
                                   ArrayRef<Value *> Indices);

  /// Returns the part of \p Ty that \p Index picks, or null if there is none.
  static Type *getTypeAtIndex(Type *Ty, const Value *Index);

  Value *getPointerOperand() const { return getArgOperand(0); }
  Type *getBaseType() const { return getParamElementType(0); }
  Type *getResultElementType() const;

  unsigned getNumIndices() const { return arg_size() - 1; }
  Value *getIndex(unsigned I) const { return getArgOperand(I + 1); }
  auto indices() const { return drop_begin(args()); }
  auto indices() { return drop_begin(args()); }

  static bool classof(const Value *V);
};

/// A local variable whose size and layout are hidden from the IR.
///
/// The text has the type on the call's result, which LLVM 22's parser and
/// verifier reject. In memory and in bitcode, a poison operand carries it.
class StructuredAllocaInst : public CallInst {
public:
  static Function *getDeclaration(Module &M, Type *PointerTy);
  static StructuredAllocaInst *create(IRBuilderBase &B, Type *Ty,
                                      const Twine &Name = "");

  Type *getAllocatedType() const { return getParamElementType(0); }

  /// The alignment that the variable gets when it is lowered. It is the type's
  /// preferred one, unless the program asked for more.
  Align getAlign() const;
  void ensureAlign(Align Required);

  static bool classof(const Value *V);
};

/// Returns true if \p M declares either intrinsic.
bool hasStructuredIntrinsics(const Module &M);

/// Checks the calls of both intrinsics, and describes each fault on \p OS.
/// Returns true if there is one, as verifyModule does.
bool verifyStructuredIntrinsics(const Module &M, raw_ostream &OS);

namespace PatternMatch {

template <typename BaseTy> struct StructuredGEP_match {
  BaseTy Base;

  bool match(Value *V) const {
    auto *GEP = dyn_cast<StructuredGEPInst>(V);
    return GEP && Base.match(GEP->getPointerOperand());
  }
};

template <typename BaseTy, typename IndexTy> struct StructuredStep_match {
  BaseTy Base;
  IndexTy Index;

  bool match(Value *V) const {
    auto *GEP = dyn_cast<StructuredGEPInst>(V);
    return GEP && GEP->getNumIndices() == 1 &&
           Base.match(GEP->getPointerOperand()) &&
           Index.match(GEP->getIndex(0));
  }
};

struct StructuredAlloca_match {
  Type *&Allocated;

  bool match(Value *V) const {
    auto *Alloca = dyn_cast<StructuredAllocaInst>(V);
    if (Alloca)
      Allocated = Alloca->getAllocatedType();
    return Alloca;
  }
};

/// Matches a structured GEP with any indices.
template <typename BaseTy>
StructuredGEP_match<BaseTy> m_StructuredGEP(const BaseTy &Base) {
  return {Base};
}

/// Matches a structured GEP with exactly one index.
template <typename BaseTy, typename IndexTy>
StructuredStep_match<BaseTy, IndexTy> m_StructuredGEP(const BaseTy &Base,
                                                      const IndexTy &Index) {
  return {Base, Index};
}

/// Matches a structured alloca, and captures its type.
inline StructuredAlloca_match m_StructuredAlloca(Type *&Allocated) {
  return {Allocated};
}

} // namespace PatternMatch
} // namespace llvm

#endif // STRUT_LLVM_IR_STRUCTUREDINTRINSICS_H
