//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An IR builder that also makes region calls and their offset arithmetic.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_GENX_REGIONBUILDER_H
#define STRUT_LLVM_LIB_TARGET_GENX_REGIONBUILDER_H

#include "RegionCall.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::genx {

class RegionBuilder
    : public IRBuilder<TargetFolder, IRBuilderCallbackInserter> {
public:
  /// \p OnInsert is told of each new instruction.
  RegionBuilder(Function &F, std::function<void(Instruction *)> OnInsert)
      : IRBuilder(F.getContext(), TargetFolder(F.getDataLayout()),
                  IRBuilderCallbackInserter(std::move(OnInsert))),
        M(*F.getParent()) {}

  const DataLayout &getDataLayout() const { return M.getDataLayout(); }

  Value *createRead(Type *ResultTy, Value *Vector, const RegionAccess &A);
  Value *createWrite(Value *Vector, Value *Written, const RegionAccess &A);

  /// Bitcasts \p V to \p Ty, without stacking one bitcast on another.
  Value *createCast(Value *V, Type *Ty);

  /// Bitcasts \p Vector to a vector with the element type of \p Ty.
  Value *createElementCast(Value *Vector, Type *Ty);

  /// Rounds the run-time offset of \p A down to a whole element, as using it
  /// would. Scaling it, or using it on smaller elements, needs that done first.
  void alignOffset(RegionAccess &A);

  /// Returns the access to a \p VectorTy that \p Inner makes through \p Outer,
  /// and emits its offset.
  std::optional<RegionAccess> compose(Type *VectorTy, const RegionAccess &Outer,
                                      const RegionAccess &Inner);

private:
  Value *createOffset(const RegionAccess &A);
  Value *createScaled(Value *V, int64_t Factor);
  Value *createOffsetInVector(const RegionAccess &Outer, RegionAccess Inner);
  bool isAligned(const RegionAccess &A) const;
  Value *createRegionCall(Type *ResultTy, Value *Vector, Value *Written,
                          const RegionAccess &A);

  Module &M;
};

} // namespace llvm::genx

#endif // STRUT_LLVM_LIB_TARGET_GENX_REGIONBUILDER_H
