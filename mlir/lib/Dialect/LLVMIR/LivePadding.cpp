//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Follows padding from one alloca to the next through the copies between them,
// looking for an access that writes it and for one that reads it.
//
//===----------------------------------------------------------------------===//

#include "LivePadding.h"
#include "mlir/Dialect/LLVMIR/TypeLayout.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::LLVM;

/// Longer arrays are not examined element by element.
static constexpr uint64_t maxArrayElements = 1024;
/// Padding that is copied to more places than this counts as accessed.
static constexpr unsigned maxPlaces = 256;

static bool isAggregate(Type type) {
  return isa<LLVMStructType, LLVMArrayType>(type);
}

/// Returns whether every bit that `type` takes in memory is part of its value.
static bool isDense(Type type, const DataLayout &dataLayout) {
  if (auto array = dyn_cast<LLVMArrayType>(type))
    return isDense(array.getElementType(), dataLayout);
  uint64_t bits = 0;
  if (auto structType = dyn_cast<LLVMStructType>(type)) {
    for (Type element : structType.getBody()) {
      if (!isDense(element, dataLayout))
        return false;
      bits += getTypeSizeInBits(element, dataLayout);
    }
  } else {
    bits = getTypeSizeInBits(type, dataLayout);
  }
  return bits == getTypeAllocSize(type, dataLayout) * 8;
}

/// Calls `test` on the parts of a value of `type` at `offset`, first to last,
/// until it returns true. A part is a scalar, a vector, or an aggregate that is
/// dense or too long to examine.
static bool anyPart(Type type, int64_t offset, const DataLayout &dataLayout,
                    function_ref<bool(Type, ByteRange)> test) {
  auto array = dyn_cast<LLVMArrayType>(type);
  if (!isAggregate(type) || isDense(type, dataLayout) ||
      (array && array.getNumElements() > maxArrayElements))
    return test(type, ByteRange{0, *getFixedSize(type, dataLayout)} + offset);

  for (auto [index, range] :
       llvm::enumerate(getElementRanges(type, dataLayout))) {
    Type element = array ? array.getElementType()
                         : cast<LLVMStructType>(type).getBody()[index];
    if (anyPart(element, offset + range.begin, dataLayout, test))
      return true;
  }
  return false;
}

namespace {

enum class Access { Read, Write };

/// Searches for one kind of access to one run of padding.
class AccessSearch {
public:
  /// If `owner` is set, the padding is mixed in with a value of that type, as
  /// in an i1, and loads and stores of that very value do not touch it.
  AccessSearch(Access access, Type owner, const DataLayout &dataLayout)
      : access(access), owner(owner), dataLayout(dataLayout) {}

  /// Returns whether `bytes`, counted from `pointer`, may be accessed through
  /// any pointer into the same object.
  bool inObject(Value pointer, ByteRange bytes);

private:
  bool throughPointer(Value pointer, ByteRange bytes);
  bool byUse(OpOperand &use, ByteRange bytes);
  bool byValue(Type type, ByteRange bytes);

  Access access;
  Type owner;
  const DataLayout &dataLayout;
  DenseSet<std::pair<Value, int64_t>> searched;
};

} // namespace

bool AccessSearch::inObject(Value pointer, ByteRange bytes) {
  auto [base, offset] = getAddress(pointer, dataLayout);
  if (!base.getDefiningOp<AllocaOp>() || searched.size() > maxPlaces)
    return true;
  return searched.insert({base, bytes.begin + offset}).second &&
         throughPointer(base, bytes + offset);
}

bool AccessSearch::throughPointer(Value pointer, ByteRange bytes) {
  return llvm::any_of(pointer.getUses(),
                      [&](OpOperand &use) { return byUse(use, bytes); });
}

bool AccessSearch::byValue(Type type, ByteRange bytes) {
  return !getFixedSize(type, dataLayout) ||
         anyPart(type, 0, dataLayout, [&](Type part, ByteRange range) {
           return range.overlaps(bytes) &&
                  !(part == owner && range.begin == bytes.begin);
         });
}

bool AccessSearch::byUse(OpOperand &use, ByteRange bytes) {
  auto reaches = [&](auto op) {
    return bytes.overlaps({0, getConstantLength(op).value_or(maxKnownSize)});
  };
  bool read = access == Access::Read;
  return TypeSwitch<Operation *, bool>(use.getOwner())
      .Case([&](GEPOp gep) {
        std::optional<int64_t> offset = getConstantOffset(gep, dataLayout);
        return !offset || throughPointer(gep, bytes + -*offset);
      })
      .Case([&](LoadOp load) { return read && byValue(load.getType(), bytes); })
      .Case([&](StoreOp store) {
        bool escapes = &use == &store.getValueMutable();
        return escapes || (!read && byValue(store.getValue().getType(), bytes));
      })
      .Case<MemsetOp, MemsetInlineOp>(
          [&](auto memset) { return !read && reaches(memset); })
      .Case<MemcpyOp, MemcpyInlineOp, MemmoveOp>([&](auto copy) {
        bool isSource = &use == &copy.getSrcMutable();
        return isSource == read && reaches(copy) &&
               inObject(read ? copy.getDst() : copy.getSrc(), bytes);
      })
      .Case<LifetimeStartOp, LifetimeEndOp, InvariantStartOp, InvariantEndOp,
            DbgDeclareOp, DbgValueOp>([](auto) { return false; })
      .Default(true);
}

static bool isLive(Value slot, ByteRange bytes, Type owner,
                   const DataLayout &dataLayout) {
  return bytes.size() > 0 &&
         AccessSearch(Access::Read, owner, dataLayout).inObject(slot, bytes) &&
         AccessSearch(Access::Write, owner, dataLayout).inObject(slot, bytes);
}

bool LLVM::isPaddingLive(Value slot, ByteRange padding,
                         const DataLayout &dataLayout) {
  return isLive(slot, padding, /*owner=*/{}, dataLayout);
}

bool LLVM::hasLivePadding(Value slot, Type type, int64_t size,
                          const DataLayout &dataLayout) {
  int64_t end = 0;
  auto isLiveUpTo = [&](Type part, ByteRange range) {
    ByteRange gap{std::exchange(end, range.end), range.begin};
    bool holdsPadding = isAggregate(part)
                            ? !isDense(part, dataLayout)
                            : getTypeSizeInBits(part, dataLayout) % 8 != 0;
    return isPaddingLive(slot, gap, dataLayout) ||
           ((holdsPadding || isLossy(part)) &&
            isLive(slot, range, part, dataLayout));
  };
  return anyPart(type, 0, dataLayout, isLiveUpTo) ||
         isPaddingLive(slot, {end, size}, dataLayout);
}
