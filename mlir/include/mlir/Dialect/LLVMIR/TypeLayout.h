//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sizes and offsets of LLVM dialect types, as `llvm::DataLayout` and
// `llvm::StructLayout` give them. These functions need no registration, and
// work with any `DataLayout`, a default-constructed one included.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_DIALECT_LLVMIR_TYPELAYOUT_H
#define STRUT_MLIR_DIALECT_LLVMIR_TYPELAYOUT_H

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/TypeSize.h"

namespace mlir::LLVM {

/// Returns whether `type` has a size, which everything below requires. Opaque
/// structs, target extension types and aggregates that hold one have none.
bool isSized(Type type);

/// Returns the number of bits in a value of `type`.
llvm::TypeSize getTypeSizeInBits(Type type, const DataLayout &dataLayout);

/// Returns the number of bytes that a load or store of `type` touches.
llvm::TypeSize getTypeStoreSize(Type type, const DataLayout &dataLayout);

/// Returns the number of bytes that `type` takes in an array, a struct or an
/// alloca: its store size, rounded up to its ABI alignment.
llvm::TypeSize getTypeAllocSize(Type type, const DataLayout &dataLayout);

/// Returns the alignment that the ABI requires of `type`.
llvm::Align getABITypeAlign(Type type, const DataLayout &dataLayout);

/// Returns the size of `type` in bytes, with its tail padding.
llvm::TypeSize getStructSize(LLVMStructType type, const DataLayout &dataLayout);

/// Returns the offset in bytes of element `index` of `type`.
llvm::TypeSize getElementOffset(LLVMStructType type,
                                const DataLayout &dataLayout, unsigned index);

/// Returns the offsets of all elements, at the cost of one `getElementOffset`.
SmallVector<llvm::TypeSize> getElementOffsets(LLVMStructType type,
                                              const DataLayout &dataLayout);

} // namespace mlir::LLVM

#endif // STRUT_MLIR_DIALECT_LLVMIR_TYPELAYOUT_H
