//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sizes, alignments and member offsets of CIR types.
//
// A scalar is aligned to its size, unless the module's `dlti.dl_spec` has an
// entry that is keyed by its CIR type.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRLAYOUT_H
#define STRUT_CLANG_CIR_DIALECT_IR_CIRLAYOUT_H

#include "mlir/IR/BuiltinOps.h"
#include "clang/CIR/Dialect/IR/CIRTypes.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class DataLayout;
class Triple;
} // namespace llvm

namespace cir {

/// Answers layout questions about one module, and remembers the answers. A
/// record must have its body before it is asked about. Figures are in bytes.
class Layout {
public:
  explicit Layout(mlir::ModuleOp module);

  /// Returns C's `sizeof`. As in GNU C, void and functions take one byte.
  uint64_t getSize(mlir::Type type) const;
  llvm::Align getAlign(mlir::Type type) const;
  uint64_t getMemberOffset(RecordType record, unsigned index);
  /// Returns the variant that a union is stored as, or null if it has none.
  mlir::Type getUnionStorage(RecordType record) const;

  unsigned getPointerWidth() const;
  bool isBigEndian() const { return bigEndian; }

private:
  mlir::DataLayout layout;
  mlir::MLIRContext *context;
  llvm::DenseMap<mlir::Type, llvm::SmallVector<uint64_t, 0>> offsets;
  bool bigEndian;
};

/// Sets the module's `dlti.dl_spec` to agree with \p target. No `_BitInt` is
/// aligned more strictly than \p maxBitIntAlign.
void setDataLayout(mlir::ModuleOp module, const llvm::DataLayout &target,
                   llvm::Align maxBitIntAlign);

/// A pointer to a method is a function and an adjustment. Returns whether the
/// adjustment's lowest bit marks a virtual one, as on targets where a
/// function's address can be odd. Elsewhere the function's lowest bit does.
bool marksVirtualInAdjustment(const llvm::Triple &triple);

namespace detail {
/// The types' DataLayoutTypeInterface.
uint64_t getBits(mlir::Type type, const mlir::DataLayout &layout,
                 mlir::DataLayoutEntryListRef entries);
uint64_t getAlignment(mlir::Type type, const mlir::DataLayout &layout,
                      mlir::DataLayoutEntryListRef entries);
llvm::LogicalResult verifyLayoutEntries(mlir::DataLayoutEntryListRef entries,
                                        mlir::Location loc);
} // namespace detail

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRLAYOUT_H
