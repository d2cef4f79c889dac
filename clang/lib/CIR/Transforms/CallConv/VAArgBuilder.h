//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the targets' `va_arg` sequences are built from.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_VAARGBUILDER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_VAARGBUILDER_H

#include "Target.h"

namespace cir::callconv {

/// Builds the code that stands for one `cir.va_arg`.
class VAArgBuilder {
public:
  VAArgBuilder(MemoryBuilder &builder, VAArgOp op, const ValuePlan &arg)
      : ir(builder), op(op), arg(arg) {}

  /// Replaces the op with the code that \p fetch makes.
  void lower(FetchVAArg *fetch);

  //===--------------------------------------------------------------------===//
  // The argument
  //===--------------------------------------------------------------------===//

  const ValuePlan &getPlan() const { return arg; }
  bool isIgnored() const { return arg.passing == Passing::Ignored; }
  /// Returns whether the caller copied the value into the argument area.
  bool isByVal() const {
    return arg.passing == Passing::Indirect && arg.info.byVal;
  }
  /// Returns whether the caller passed a pointer in place of the value.
  bool isByReference() const {
    return arg.passing == Passing::Indirect && !arg.info.byVal;
  }
  /// Returns the type that the back end places: the pointer, the carrier or
  /// the value's own.
  mlir::Type getWireType() const;
  /// Returns the size of the value, or of the pointer that stands for it.
  uint64_t getPassedSize() const;
  /// Returns the alignment of a byval copy, or else that of the wire type.
  llvm::Align getWireAlign() const;
  /// Returns C's alignment of the value.
  llvm::Align getTypeAlign() const;
  /// Returns whether the function has \p feature, such as "+soft-float".
  bool hasFeature(llvm::StringRef feature) const;

  //===--------------------------------------------------------------------===//
  // The list
  //===--------------------------------------------------------------------===//

  uint64_t getPointerSize() const { return ir.layout.getPointerWidth() / 8; }
  /// Returns the address of the list's field at \p offset.
  Address getField(uint64_t offset, mlir::Type type);
  Address getPointerField(uint64_t offset);
  /// Returns what the pointer at \p offset in the list points to, \p bytes on.
  Address getSaved(uint64_t offset, mlir::Value bytes, llvm::Align align);

  /// Takes \p size bytes from the area that \p cursor points into, which is
  /// made of slots of \p slotSize bytes.
  Address takeSlots(Address cursor, uint64_t slotSize, uint64_t size,
                    llvm::Align align);
  /// Takes the argument from a list that is one pointer to such an area.
  Address takeFromSimpleList(uint64_t slotSize, llvm::Align align);
  /// Takes from such a list a pointer that the back end has put in place of the
  /// value, whatever the classification says.
  Address takeReference(uint64_t slotSize);
  /// Returns where the value is, given where its wire form is.
  Address resolve(Address passed);
  /// Returns the address that the pointer at \p slot holds.
  Address dereference(Address slot);

  /// Returns memory that holds both the value and its wire type.
  Address createTemporary();
  /// Copies a \p type from \p from to \p offset in \p to.
  void copy(mlir::Type type, Address from, Address to, uint64_t offset);

  //===--------------------------------------------------------------------===//
  // Arithmetic and control flow
  //===--------------------------------------------------------------------===//

  mlir::Value add(mlir::Value value, int64_t amount);
  mlir::Value alignUp(mlir::Value value, llvm::Align align);
  mlir::Value compare(CmpOpKind kind, mlir::Value value, int64_t bound);
  Address choose(mlir::Value condition, llvm::function_ref<Address()> ifTrue,
                 llvm::function_ref<Address()> ifFalse);

  MemoryBuilder &ir;

private:
  llvm::Align getPointerAlign() const;
  PointerType getBytePointerType() const;

  VAArgOp op;
  const ValuePlan &arg;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_VAARGBUILDER_H
