//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the passes that make lane accesses and promote variables need, to keep
// a shader free of poison after LogicalDefineArithmeticPass.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TRANSFORMS_LOGICALPOINTER_ARITHMETIC_H
#define STRUT_LLVM_LIB_TRANSFORMS_LOGICALPOINTER_ARITHMETIC_H

namespace llvm {

class Function;
class IRBuilderBase;
class Instruction;
class StoreInst;
class Use;
class Value;

namespace logical {

/// Computes \p Index as an i32, without 64-bit arithmetic where it can.
Value *narrowIndex(IRBuilderBase &B, Value *Index);

/// Keeps the index of an extractelement or an insertelement in range. An
/// insertion that was out of range becomes `select(InRange, New, Old)`.
void guardLane(Instruction &Access);

/// Returns the index by which \p Store picks a lane of a vector in memory, if
/// it may be out of range, and sets \p Lanes to the vector's length.
Use *findUnsafeLane(StoreInst &Store, unsigned &Lanes);

/// Replaces each number in \p F that is undef or poison with zero. Returns true
/// if there was one.
bool replaceUndefinedValues(Function &F);

} // namespace logical
} // namespace llvm

#endif // STRUT_LLVM_LIB_TRANSFORMS_LOGICALPOINTER_ARITHMETIC_H
