//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Questions about types and pointers that the logical-pointer passes share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_UTILS_H
#define STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_UTILS_H

#include "llvm/IR/StructuredIntrinsics.h"

namespace llvm::logical {

/// Shaders have no punning or pointer arithmetic, and do not observe padding.
bool isShader(const Module &M);

/// Returns true if \p M is a shader that has its constant buffers in \p Space.
bool isConstantBufferSpace(const Module &M, unsigned Space);

/// Returns true for the type that fills the gaps of a constant buffer.
bool isPadding(const Type *Ty);

/// Returns true if \p Ty is, or contains, a pointer or a resource handle. No
/// variable of a SPIR-V shader can hold one.
bool holdsReference(const Type *Ty);

/// The number of members or elements of \p Ty, and the type of one.
uint64_t getNumParts(const Type *Ty);
Type *getPartType(Type *Ty, uint64_t Index);

/// A constant buffer holds an array as N-1 padded elements and a bare last one.
/// Returns the array of N padded elements if \p Ty is such a pair, or null.
ArrayType *getPaddedArray(Type *Ty);

/// Returns the type of the variable or part that \p Pointer is known to
/// address.
Type *getPointeeType(const Value *Pointer);

/// Returns the first type that \p Matches on the way from \p Outer into its
/// first members, or null. A vector or a C union ends the search.
Type *findFirstMember(Type *Outer, function_ref<bool(Type *)> Matches);

/// Builds the address of part \p Index of the \p Ty at \p Base.
Value *createStep(IRBuilderBase &B, Type *Ty, Value *Base, uint64_t Index);

/// Replaces an alloca with one of the other kind.
StructuredAllocaInst *raiseAlloca(AllocaInst &Alloca);
AllocaInst *lowerAlloca(StructuredAllocaInst &Alloca);

/// Gives \p New the name and the uses of \p Old, and erases that.
void replaceAndErase(Instruction &Old, Value *New);

/// Returns the instructions of \p F that are a \p T, so that \p F can change.
template <typename T> SmallVector<T *> collect(Function &F) {
  SmallVector<T *> Found;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block)
      if (auto *Match = dyn_cast<T>(&I))
        Found.push_back(Match);
  return Found;
}

/// Reports the error "in function 'f': <Cause>".
void reportUnsupported(const Function &F, const Twine &Cause,
                       const DebugLoc &Loc = {});

/// Returns true if an error has been reported in the context of \p M.
bool hasErrors(const Module &M);

} // namespace llvm::logical

#endif // STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_UTILS_H
