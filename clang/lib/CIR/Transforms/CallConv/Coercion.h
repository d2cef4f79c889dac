//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes a value apart into the pieces that carry it, and puts it together
// again. Both go through memory: the value's own where that is possible.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_COERCION_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_COERCION_H

#include "MemoryBuilder.h"

namespace cir::callconv {

/// Returns the plain load that defines \p value, if the value has one use.
LoadOp getSoleLoad(mlir::Value value);

/// Returns the plain store that is the only use of \p value.
StoreOp getSoleStore(mlir::Value value);

class Coercion {
public:
  /// Ops that become dead are added to \p dead, users first.
  Coercion(MemoryBuilder &builder, const ValuePlan &plan,
           llvm::SmallVectorImpl<mlir::Operation *> &dead)
      : builder(builder), layout(builder.layout), plan(plan), dead(dead) {}

  /// Appends the pieces of \p value to \p pieces. \p isFresh says that memory
  /// has not changed since the value was loaded.
  void split(mlir::Value value, bool isFresh,
             llvm::SmallVectorImpl<mlir::Value> &pieces);

  /// Replaces \p value with what \p pieces make up.
  void join(mlir::ValueRange pieces, mlir::Value value);

private:
  bool changesSpace() const;
  Address createSlot(mlir::Type from, mlir::Type to,
                     llvm::Align align = llvm::Align());
  Address getPieceAddress(Address carrier, const Piece &piece);
  mlir::Type getTypeInPlace(const Piece &piece);
  bool triesInPlace() const {
    return builder.style.worksInPlace || plan.info.kind == ArgKind::Expand;
  }
  bool fitsInPlace();
  void loadPieces(Address value, bool inPlace,
                  llvm::SmallVectorImpl<mlir::Value> &pieces,
                  bool statesAlignment = false);
  void splitFromMemory(LoadOp load, bool isFresh,
                       llvm::SmallVectorImpl<mlir::Value> &pieces);
  void storePieces(mlir::ValueRange pieces, Address value, bool inPlace);
  mlir::Value joinInTwoSlots(mlir::ValueRange pieces);

  MemoryBuilder &builder;
  Layout &layout;
  const ValuePlan &plan;
  llvm::SmallVectorImpl<mlir::Operation *> &dead;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_COERCION_H
