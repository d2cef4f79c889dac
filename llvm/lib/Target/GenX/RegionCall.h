//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Recognises calls of the GenX region intrinsics, checks their operands and
// describes them in terms of Region.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_GENX_REGIONCALL_H
#define STRUT_LLVM_LIB_TARGET_GENX_REGIONCALL_H

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/GenX/Region.h"

namespace llvm::genx {

/// Whether \p F is `llvm.genx.<Stem>`, with any suffix.
bool isGenXIntrinsic(const Function &F, StringRef Stem);
bool isGenXCall(const Value &V, StringRef Stem);

/// Whether \p F is one of the four region intrinsics.
bool isRegionIntrinsic(const Function &F);
bool isRegionCall(const Value &V);

/// Returns the size of the elements of \p Ty if a region can hold them. A
/// scalar counts as a vector of one element, here and in getNumElements.
std::optional<int64_t> getElementBytes(Type *Ty, const DataLayout &DL);
int64_t getNumElements(Type *Ty);

/// Returns the value that \p V is a bitcast of, or else \p V.
Value *stripBitCasts(Value *V);

/// A region together with the values that complete it at run time.
struct RegionAccess : Region {
  /// Added to Offset. Null if the region is direct.
  Value *VariableOffset = nullptr;
  /// Null unless the region is masked.
  Value *Mask = nullptr;

  /// Whether this and \p Other are known to name the same bytes in order.
  bool isSameAs(const RegionAccess &Other) const;

  /// Returns the access to the same bytes of a \p VectorTy in elements of the
  /// kind that \p NewTy has.
  std::optional<RegionAccess> retype(Type *VectorTy, Type *NewTy,
                                     const DataLayout &DL) const;

  /// Returns the vector index of each element if all of them are constant.
  std::optional<SmallVector<int64_t>> getConstantIndices() const;
};

/// A well-formed call of a region intrinsic.
struct RegionCall {
  CallInst *Call;
  /// The vector that is read, or the old value of the one that is written.
  Value *Vector;
  /// The new elements. Null for a read.
  Value *Written;
  RegionAccess Access;

  /// Describes \p Call, which satisfies isRegionCall, or says what is wrong.
  static Expected<RegionCall> parse(CallInst &Call);

  Value *getOffsetOperand() const {
    return Call->getArgOperand(Written ? 5 : 4);
  }

  bool isWhole() const {
    return !Access.Masked && Access.isWhole(getNumElements(Vector->getType()));
  }
};

/// Reports what RegionCall::parse found wrong with \p Call.
void diagnoseMalformedRegion(const CallInst &Call, Error Fault,
                             DiagnosticSeverity Severity);

} // namespace llvm::genx

#endif // STRUT_LLVM_LIB_TARGET_GENX_REGIONCALL_H
