//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Keeps mem2reg from promoting a slot when a value of its type cannot stand
// for the bytes that the program moves in and out of it.
//
//===----------------------------------------------------------------------===//

#include "ByteRanges.h"
#include "InterfaceOverride.h"
#include "LivePadding.h"
#include "SlotOverrides.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/TypeLayout.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"

using namespace mlir;
using namespace mlir::LLVM;

using Uses = SmallPtrSetImpl<OpOperand *>;

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

/// Returns whether the casts, shifts and masks of the stock ops are right for
/// an access of type `access` to a slot of type `slot`. They take the widths
/// from `DataLayout`, which rounds vectors up.
static bool canReinterpret(Type access, Type slot,
                           const DataLayout &dataLayout) {
  if (access == slot)
    return true;
  if (isLossy(slot) || !getFixedSize(access, dataLayout) ||
      !getFixedSize(slot, dataLayout))
    return false;

  uint64_t accessBits = getTypeSizeInBits(access, dataLayout);
  uint64_t slotBits = getTypeSizeInBits(slot, dataLayout);
  uint64_t stockAccessBits = dataLayout.getTypeSizeInBits(access);
  uint64_t stockSlotBits = dataLayout.getTypeSizeInBits(slot);
  if (accessBits == slotBits)
    return stockAccessBits == stockSlotBits;
  if (accessBits > slotBits || accessBits != stockAccessBits ||
      slotBits != stockSlotBits)
    return false;

  // On a big-endian target, a value that ends within a byte is padded in front.
  auto endianness = dyn_cast_if_present<StringAttr>(dataLayout.getEndianness());
  return !endianness || endianness != DLTIDialect::kDataLayoutEndiannessBig ||
         (accessBits % 8 == 0 && slotBits % 8 == 0);
}

template <typename Op>
static bool canPromoteAccess(Op op, const MemorySlot &slot, const Uses &uses,
                             SmallVectorImpl<OpOperand *> &newUses,
                             const DataLayout &dataLayout) {
  return canReinterpret(getAccessedType(op), slot.elemType, dataLayout) &&
         op.canUsesBeRemoved(slot, uses, newUses, dataLayout);
}

/// A store to a part of the slot keeps the rest, so it needs the old value.
/// Unless it says so, mem2reg gives it none after a merge of control flow.
static bool keepsPartOfSlot(StoreOp store, const MemorySlot &slot) {
  Type stored = getAccessedType(store);
  if (store.getAddr() != slot.ptr || stored == slot.elemType)
    return false;
  DataLayout dataLayout = DataLayout::closest(store);
  return getTypeSizeInBits(stored, dataLayout) !=
         getTypeSizeInBits(slot.elemType, dataLayout);
}

//===----------------------------------------------------------------------===//
// Memory intrinsics
//===----------------------------------------------------------------------===//

/// Returns whether `uses` is one use of the slot's own pointer. mem2reg does
/// not see what an op reads or writes through a GEP, even one that adds
/// nothing.
static bool isDirectUse(const Uses &uses, const MemorySlot &slot) {
  return uses.size() == 1 && (*uses.begin())->get() == slot.ptr;
}

/// Makes the memory intrinsics on a scalar use the alloca itself, and not the
/// GEPs that splitting a copy leaves. mem2reg calls this ahead of its analysis,
/// and has no other hook there.
static SmallVector<MemorySlot> prepareSlots(AllocaOp alloca) {
  if (isa<LLVMStructType, LLVMArrayType>(alloca.getElemType()))
    return alloca.getPromotableSlots();
  SmallVector<Operation *> users(alloca->getUsers());
  while (!users.empty()) {
    auto gep = dyn_cast<GEPOp>(users.pop_back_val());
    if (!gep || !llvm::all_of(gep.getRawConstantIndices(),
                              [](int32_t index) { return index == 0; }))
      continue;
    llvm::append_range(users, gep->getUsers());
    gep.getResult().replaceUsesWithIf(alloca, [](OpOperand &use) {
      return isa<MemsetOp, MemsetInlineOp, MemcpyOp, MemcpyInlineOp, MemmoveOp>(
          use.getOwner());
    });
  }
  return alloca.getPromotableSlots();
}

template <typename Op>
static bool canPromoteMemset(Op op, const MemorySlot &slot, const Uses &uses,
                             SmallVectorImpl<OpOperand *> &newUses,
                             const DataLayout &dataLayout) {
  return isDirectUse(uses, slot) &&
         op.canUsesBeRemoved(slot, uses, newUses, dataLayout);
}

template <typename Op>
static bool canPromoteCopy(Op op, const MemorySlot &slot, const Uses &uses,
                           SmallVectorImpl<OpOperand *> &,
                           const DataLayout &dataLayout) {
  Type type = slot.elemType;
  std::optional<int64_t> size = getFixedSize(type, dataLayout);
  std::optional<int64_t> length = getConstantLength(op);
  if (op.getIsVolatile() || !isDirectUse(uses, slot) || !size || !length)
    return false;
  // A vector may be copied with or without the padding that follows it.
  bool whole = length == size ||
               (isa<VectorType>(type) &&
                uint64_t(*length) == getTypeAllocSize(type, dataLayout));
  return whole && (op.getSrc() != slot.ptr ||
                   !hasLivePadding(slot.ptr, type, *length, dataLayout));
}

static bool isPackedStruct(Type type) {
  auto structType = dyn_cast<LLVMStructType>(type);
  return structType && structType.isPacked();
}

/// Returns the alignment to state on an access of `type` that replaces a copy
/// from or to `pointer`. It is 0, for the ABI alignment, unless the way to the
/// pointer shows that it may have less, as in a packed struct.
static unsigned getAccessAlignment(Value pointer, Type type,
                                   const DataLayout &dataLayout) {
  llvm::Align natural = getABITypeAlign(type, dataLayout);
  llvm::Align known = natural;
  auto [base, offset] = getAddress(pointer, dataLayout);
  if (auto alloca = base.getDefiningOp<AllocaOp>();
      alloca && isSized(alloca.getElemType())) {
    known = llvm::MaybeAlign(alloca.getAlignment().value_or(0))
                .value_or(getABITypeAlign(alloca.getElemType(), dataLayout));
  } else {
    for (Value step = pointer; step != base;) {
      auto gep = step.getDefiningOp<GEPOp>();
      if (isPackedStruct(gep.getElemType()))
        known = llvm::Align(1);
      step = gep.getBase();
    }
  }
  known = llvm::commonAlignment(known, offset);
  return known < natural ? known.value() : 0;
}

template <typename Op>
static Value loadCopiedValue(Op op, const MemorySlot &slot, OpBuilder &builder,
                             Value, const DataLayout &dataLayout) {
  return LoadOp::create(
      builder, op.getLoc(), slot.elemType, op.getSrc(),
      getAccessAlignment(op.getSrc(), slot.elemType, dataLayout));
}

template <typename Op>
static DeletionKind storeCopiedValue(Op op, const MemorySlot &slot,
                                     const Uses &, OpBuilder &builder,
                                     Value value,
                                     const DataLayout &dataLayout) {
  if (op.getSrc() == slot.ptr)
    StoreOp::create(builder, op.getLoc(), value, op.getDst(),
                    getAccessAlignment(op.getDst(), slot.elemType, dataLayout));
  return DeletionKind::Delete;
}

//===----------------------------------------------------------------------===//
// Registration
//===----------------------------------------------------------------------===//

template <typename Op> static void overrideAccess(MLIRContext *context) {
  overrideMethod<canPromoteAccess<Op>>(
      getModel<PromotableMemOpInterface, Op>(context).canUsesBeRemoved);
}

template <typename Op> static void overrideMemset(MLIRContext *context) {
  overrideMethod<canPromoteMemset<Op>>(
      getModel<PromotableMemOpInterface, Op>(context).canUsesBeRemoved);
}

template <typename Op> static void overrideCopy(MLIRContext *context) {
  auto &model = getModel<PromotableMemOpInterface, Op>(context);
  overrideMethod<canPromoteCopy<Op>>(model.canUsesBeRemoved);
  overrideMethod<loadCopiedValue<Op>>(model.getStored);
  overrideMethod<storeCopiedValue<Op>>(model.removeBlockingUses);
}

void LLVM::overrideSlotPromotion(MLIRContext *context) {
  overrideMethod<prepareSlots>(
      getModel<PromotableAllocationOpInterface, AllocaOp>(context)
          .getPromotableSlots);
  overrideAccess<LoadOp>(context);
  overrideAccess<StoreOp>(context);
  overrideMethod<keepsPartOfSlot>(
      getModel<PromotableMemOpInterface, StoreOp>(context).loadsFrom);
  overrideMemset<MemsetOp>(context);
  overrideMemset<MemsetInlineOp>(context);
  overrideCopy<MemcpyOp>(context);
  overrideCopy<MemcpyInlineOp>(context);
  overrideCopy<MemmoveOp>(context);
}
