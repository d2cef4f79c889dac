//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds slots, addresses and accesses, and keeps track of their alignment.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_MEMORYBUILDER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_MEMORYBUILDER_H

#include "WirePlan.h"

namespace cir::callconv {

/// A pointer, and the alignment that it is known to have.
struct Address {
  mlir::Value pointer;
  llvm::Align align;
};

/// Returns the pointer that \p pointer was cast from, if only its address space
/// differs. Otherwise returns \p pointer.
mlir::Value skipSpaceCast(mlir::Value pointer);
/// Returns the local that \p pointer is the address of, as whatever type.
AllocaOp getLocal(mlir::Value pointer);

/// An op builder for the body of one function.
class MemoryBuilder : public mlir::ImplicitLocOpBuilder {
public:
  MemoryBuilder(FuncOp function, Layout &layout, Style style,
                unsigned slotSpace)
      : ImplicitLocOpBuilder(function.getLoc(), function.getContext()),
        layout(layout), style(style), entry(function.getBody().front()),
        slotSpace(slotSpace) {}

  /// Inserts before \p op, with its location.
  void moveBefore(mlir::Operation *op) {
    setInsertionPoint(op);
    setLoc(op->getLoc());
  }

  /// Creates a slot at the insertion point.
  Address createSlot(mlir::Type type, llvm::Align align, llvm::StringRef name);
  /// Creates a slot at the top of the entry block.
  Address createEntrySlot(mlir::Type type, llvm::Align align,
                          llvm::StringRef name);

  /// Returns the address that a load or a store goes to.
  template <typename OpT> Address getAddress(OpT access) const {
    std::optional<uint64_t> align = access.getAlignment();
    return {access.getAddr(),
            align ? llvm::Align(*align)
                  : layout.getAlign(getPointee(access.getAddr()))};
  }
  /// Returns \p base, moved by \p offset bytes, as a pointer to \p type.
  Address view(Address base, mlir::Type type, int64_t offset = 0);
  /// Returns the address of a member of the struct at \p base.
  Address member(Address base, unsigned index);
  /// Converts \p pointer to \p type, which may be in another address space.
  mlir::Value castPointer(mlir::Value pointer, PointerType type);
  /// Returns \p pointer moved by \p bytes, as a pointer to bytes.
  mlir::Value addBytes(mlir::Value pointer, mlir::Value bytes);

  /// \p statesAlignment gives the load its alignment in any style.
  mlir::Value load(Address address, bool statesAlignment = false);
  void store(mlir::Value value, Address address);
  void copy(Address source, Address dest);

  /// Returns whether a value of \p type is moved with `copy`.
  bool copies(mlir::Type type) const {
    return style.copiesRecords && mlir::isa<RecordType>(type);
  }
  /// Replaces \p value by what is at \p source, which nothing else may write.
  /// Stores that become copies are added to \p dead.
  void replaceFromMemory(mlir::Value value, Address source,
                         llvm::SmallVectorImpl<mlir::Operation *> &dead);

  mlir::Value getInt(mlir::Type type, int64_t value);
  mlir::Value getPoison(mlir::Type type);
  IntType getUIntType(unsigned width) {
    return IntType::get(getContext(), width, /*isSigned=*/false);
  }

  Layout &layout;
  const Style style;

private:
  mlir::IntegerAttr getAlignAttr(Address address);

  mlir::Block &entry;
  unsigned slotSpace;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_MEMORYBUILDER_H
