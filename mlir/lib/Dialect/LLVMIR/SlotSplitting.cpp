//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How SROA splits an alloca of a struct or array: which element a GEP, load or
// store falls in, and which pieces a memset or memcpy becomes.
//
//===----------------------------------------------------------------------===//

#include "ByteRanges.h"
#include "InterfaceOverride.h"
#include "LivePadding.h"
#include "SlotOverrides.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"

using namespace mlir;
using namespace mlir::LLVM;

/// The slots that replace an alloca. Elements are keyed by their index, as an
/// i32, and runs of padding by their offset, as an i64.
using Subslots = DenseMap<Attribute, MemorySlot>;

static Attribute getElementKey(const MemorySlot &slot, unsigned index) {
  return Builder(slot.ptr.getContext()).getI32IntegerAttr(index);
}

/// Returns whether `slot` is an aggregate of this dialect with a fixed layout.
static bool hasFixedLayout(const MemorySlot &slot,
                           const DataLayout &dataLayout) {
  return isa<LLVMStructType, LLVMArrayType>(slot.elemType) &&
         getFixedSize(slot.elemType, dataLayout);
}

namespace {
/// An element of a slot, or a run of padding.
struct Piece {
  Attribute key;
  ByteRange bytes;
  std::optional<int32_t> elementIndex;
};
} // namespace

/// Returns the pieces of `slot`, which has a fixed layout, first to last.
static SmallVector<Piece> getPieces(const MemorySlot &slot,
                                    const DataLayout &dataLayout) {
  assert(hasFixedLayout(slot, dataLayout) && "only a fixed layout has pieces");
  SmallVector<Piece> pieces;
  auto padUpTo = [&](int64_t end) {
    int64_t begin = pieces.empty() ? 0 : pieces.back().bytes.end;
    if (begin < end)
      pieces.push_back({Builder(slot.ptr.getContext()).getI64IntegerAttr(begin),
                        {begin, end},
                        std::nullopt});
  };
  for (auto [index, bytes] :
       llvm::enumerate(getElementRanges(slot.elemType, dataLayout))) {
    padUpTo(bytes.begin);
    pieces.push_back({getElementKey(slot, index), bytes, index});
  }
  padUpTo(*getFixedSize(slot.elemType, dataLayout));
  return pieces;
}

//===----------------------------------------------------------------------===//
// Allocas
//===----------------------------------------------------------------------===//

/// Adds an integer slot for each run of padding that copies must carry along.
static Subslots
destructure(AllocaOp alloca, const DestructurableMemorySlot &slot,
            const SmallPtrSetImpl<Attribute> &usedIndices, OpBuilder &builder,
            SmallVectorImpl<DestructurableAllocationOpInterface> &allocators) {
  Subslots subslots =
      alloca.destructure(slot, usedIndices, builder, allocators);
  if (llvm::none_of(slot.ptr.getUsers(),
                    llvm::IsaPred<MemcpyOp, MemcpyInlineOp, MemmoveOp>))
    return subslots;

  DataLayout dataLayout = DataLayout::closest(alloca);
  for (const Piece &piece : getPieces(slot, dataLayout)) {
    if (piece.elementIndex || !isPaddingLive(slot.ptr, piece.bytes, dataLayout))
      continue;
    Type type = builder.getIntegerType(piece.bytes.size() * 8);
    Value padding = AllocaOp::create(builder, alloca.getLoc(), alloca.getType(),
                                     type, alloca.getArraySize());
    subslots[piece.key] = {padding, type};
  }
  return subslots;
}

//===----------------------------------------------------------------------===//
// GEPs
//===----------------------------------------------------------------------===//

/// Returns a slot that confines the users of `gep` to `size` bytes.
static MemorySlot confineTo(GEPOp gep, int64_t size) {
  return {gep, LLVMArrayType::get(IntegerType::get(gep.getContext(), 8), size)};
}

/// Returns the element of `slot` that `gep` points into, with its bytes counted
/// from that pointer. Padding belongs to no element.
static std::optional<Piece> findElement(GEPOp gep, const MemorySlot &slot,
                                        const DataLayout &dataLayout) {
  std::optional<int64_t> offset = getConstantOffset(gep, dataLayout);
  if (!offset || !hasFixedLayout(slot, dataLayout))
    return std::nullopt;
  for (auto [index, bytes] :
       llvm::enumerate(getElementRanges(slot.elemType, dataLayout)))
    if (bytes.contains(*offset))
      return Piece{getElementKey(slot, index), bytes + -*offset, index};
  return std::nullopt;
}

static LogicalResult
ensureGEPInBounds(GEPOp gep, const MemorySlot &slot,
                  SmallVectorImpl<MemorySlot> &mustBeSafelyUsed,
                  const DataLayout &dataLayout) {
  if (gep.getBase() != slot.ptr)
    return success();
  std::optional<int64_t> offset = getConstantOffset(gep, dataLayout);
  std::optional<int64_t> size = getFixedSize(slot.elemType, dataLayout);
  if (!offset || !size || *offset >= *size)
    return failure();
  mustBeSafelyUsed.push_back(confineTo(gep, *size - *offset));
  return success();
}

static bool canRewireGEP(GEPOp gep, const DestructurableMemorySlot &slot,
                         SmallPtrSetImpl<Attribute> &usedIndices,
                         SmallVectorImpl<MemorySlot> &mustBeSafelyUsed,
                         const DataLayout &dataLayout) {
  if (gep.getBase() != slot.ptr)
    return false;
  std::optional<Piece> element = findElement(gep, slot, dataLayout);
  if (!element || !llvm::isInt<kGEPConstantBitWidth>(-element->bytes.begin))
    return false;
  usedIndices.insert(element->key);
  mustBeSafelyUsed.push_back(confineTo(gep, element->bytes.end));
  return true;
}

static DeletionKind rewireGEP(GEPOp gep, const DestructurableMemorySlot &slot,
                              Subslots &subslots, OpBuilder &builder,
                              const DataLayout &dataLayout) {
  Piece element = *findElement(gep, slot, dataLayout);
  GEPArg offset = static_cast<int32_t>(-element.bytes.begin);
  gep.getResult().replaceAllUsesWith(builder.createOrFold<GEPOp>(
      gep.getLoc(), gep.getType(), builder.getI8Type(),
      subslots.at(element.key).ptr, ArrayRef(offset), gep.getNoWrapFlags()));
  return DeletionKind::Delete;
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

static bool fitsIn(Type access, Type slot, const DataLayout &dataLayout) {
  std::optional<int64_t> accessSize = getFixedSize(access, dataLayout);
  std::optional<int64_t> slotSize = getFixedSize(slot, dataLayout);
  return accessSize && slotSize && *accessSize <= *slotSize;
}

template <typename Op>
static LogicalResult ensureAccessInBounds(Op op, const MemorySlot &slot,
                                          SmallVectorImpl<MemorySlot> &,
                                          const DataLayout &dataLayout) {
  // An address that is stored may be used to reach the neighbours.
  return success(op.getAddr() == slot.ptr &&
                 llvm::count(op->getOperands(), slot.ptr) == 1 &&
                 fitsIn(getAccessedType(op), slot.elemType, dataLayout));
}

/// An access straight to the slot must stay within the first element.
template <typename Op>
static bool canRewireAccess(Op op, const DestructurableMemorySlot &slot,
                            SmallPtrSetImpl<Attribute> &usedIndices,
                            SmallVectorImpl<MemorySlot> &,
                            const DataLayout &dataLayout) {
  Attribute key = getElementKey(slot, 0);
  Type first = slot.subelementTypes.lookup(key);
  bool onlyAddress =
      op.getAddr() == slot.ptr && llvm::count(op->getOperands(), slot.ptr) == 1;
  if (op.getVolatile_() || !onlyAddress || !first ||
      !fitsIn(getAccessedType(op), first, dataLayout))
    return false;
  usedIndices.insert(key);
  return true;
}

//===----------------------------------------------------------------------===//
// Memory intrinsics
//===----------------------------------------------------------------------===//

/// Creates an intrinsic like `op` for `length` bytes. `source` is a pointer, or
/// the byte of a memset.
template <typename Op>
static void createLike(Op op, OpBuilder &builder, Value dest, Value source,
                       int64_t length) {
  Location loc = op.getLoc();
  if constexpr (llvm::is_one_of<Op, MemsetInlineOp, MemcpyInlineOp>::value) {
    auto attr = IntegerAttr::get(op.getLenAttr().getType(), length);
    Op::create(builder, loc, dest, source, attr, /*isVolatile=*/false);
  } else {
    Value value = ConstantOp::create(
        builder, loc, IntegerAttr::get(op.getLen().getType(), length));
    Op::create(builder, loc, dest, source, value, /*isVolatile=*/false);
  }
}

template <typename Op>
static bool canRewireMemset(Op op, const DestructurableMemorySlot &slot,
                            SmallPtrSetImpl<Attribute> &,
                            SmallVectorImpl<MemorySlot> &,
                            const DataLayout &dataLayout) {
  std::optional<int64_t> length = getConstantLength(op);
  return !op.getIsVolatile() && length && hasFixedLayout(slot, dataLayout) &&
         *length <= *getFixedSize(slot.elemType, dataLayout);
}

template <typename Op>
static DeletionKind rewireMemset(Op op, const DestructurableMemorySlot &slot,
                                 Subslots &subslots, OpBuilder &builder,
                                 const DataLayout &dataLayout) {
  int64_t length = *getConstantLength(op);
  for (const auto &[key, bytes, index] : getPieces(slot, dataLayout))
    if (bytes.begin < length && subslots.contains(key))
      createLike(op, builder, subslots.at(key).ptr, op.getVal(),
                 std::min(bytes.end, length) - bytes.begin);
  return DeletionKind::Delete;
}

/// Only a copy of the whole slot is split.
template <typename Op>
static bool canRewireCopy(Op op, const DestructurableMemorySlot &slot,
                          SmallPtrSetImpl<Attribute> &usedIndices,
                          SmallVectorImpl<MemorySlot> &,
                          const DataLayout &dataLayout) {
  if (op.getIsVolatile() || !hasFixedLayout(slot, dataLayout) ||
      getConstantLength(op) != getFixedSize(slot.elemType, dataLayout))
    return false;
  if (op.getDst() != slot.ptr)
    usedIndices.insert_range(llvm::make_first_range(slot.subelementTypes));
  return true;
}

template <typename Op>
static DeletionKind rewireCopy(Op op, const DestructurableMemorySlot &slot,
                               Subslots &subslots, OpBuilder &builder,
                               const DataLayout &dataLayout) {
  if (op.getDst() == op.getSrc())
    return DeletionKind::Delete;
  assert((op.getDst() == slot.ptr || op.getSrc() == slot.ptr) &&
         "a copy that is rewired uses the slot");
  bool intoSlot = op.getDst() == slot.ptr;
  Value other = intoSlot ? op.getSrc() : op.getDst();
  auto addressInOther = [&](Type type, ArrayRef<GEPArg> indices) -> Value {
    return GEPOp::create(builder, op.getLoc(), other.getType(), type, other,
                         indices);
  };
  for (const auto &[key, bytes, index] : getPieces(slot, dataLayout)) {
    if (!subslots.contains(key))
      continue;
    Value inSlot = subslots.at(key).ptr;
    Value inOther =
        index ? addressInOther(slot.elemType, {0, *index})
              : addressInOther(
                    LLVMArrayType::get(builder.getI8Type(), bytes.begin), {1});
    createLike(op, builder, intoSlot ? inSlot : inOther,
               intoSlot ? inOther : inSlot, bytes.size());
  }
  return DeletionKind::Delete;
}

//===----------------------------------------------------------------------===//
// Registration
//===----------------------------------------------------------------------===//

template <typename Op, auto CanRewire, auto Rewire>
static void overrideRewiring(MLIRContext *context) {
  auto &model = getModel<DestructurableAccessorOpInterface, Op>(context);
  overrideMethod<CanRewire>(model.canRewire);
  overrideMethod<Rewire>(model.rewire);
}

template <typename Op> static void overrideAccess(MLIRContext *context) {
  overrideMethod<canRewireAccess<Op>>(
      getModel<DestructurableAccessorOpInterface, Op>(context).canRewire);
  overrideMethod<ensureAccessInBounds<Op>>(
      getModel<SafeMemorySlotAccessOpInterface, Op>(context)
          .ensureOnlySafeAccesses);
}

template <typename Op> static void overrideMemset(MLIRContext *context) {
  overrideRewiring<Op, canRewireMemset<Op>, rewireMemset<Op>>(context);
}

template <typename Op> static void overrideCopy(MLIRContext *context) {
  overrideRewiring<Op, canRewireCopy<Op>, rewireCopy<Op>>(context);
}

void LLVM::overrideSlotSplitting(MLIRContext *context) {
  overrideMethod<destructure>(
      getModel<DestructurableAllocationOpInterface, AllocaOp>(context)
          .destructure);
  overrideRewiring<GEPOp, canRewireGEP, rewireGEP>(context);
  overrideMethod<ensureGEPInBounds>(
      getModel<SafeMemorySlotAccessOpInterface, GEPOp>(context)
          .ensureOnlySafeAccesses);
  overrideAccess<LoadOp>(context);
  overrideAccess<StoreOp>(context);
  overrideMemset<MemsetOp>(context);
  overrideMemset<MemsetInlineOp>(context);
  overrideCopy<MemcpyOp>(context);
  overrideCopy<MemcpyInlineOp>(context);
  overrideCopy<MemmoveOp>(context);
}
