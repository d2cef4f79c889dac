//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the builtins of single targets share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_BUILTINTARGETS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_BUILTINTARGETS_H

#include "Builtins.h"

namespace clang::CIRGen {

/// Calls an intrinsic that is not overloaded. The arguments need only have the
/// right bits, and an integer may stand for a vector of bools.
Value callTargetIntrinsic(BuiltinCall &call, llvm::StringRef name,
                          llvm::ArrayRef<Value> args);
/// Calls the row's intrinsic with the builtin's arguments.
Value emitAsTargetIntrinsic(BuiltinCall &call);

inline unsigned getLanes(Value vector) {
  return mlir::cast<cir::VectorType>(vector.getType()).getSize();
}
/// Returns the bits in an integer, a float or a vector of them.
unsigned getWidth(mlir::Type type);

/// Returns a vector of \p lanes elements, which \p pick numbers through
/// \p first and then \p second.
Value createShuffle(Builder &builder, Value first, Value second, unsigned lanes,
                    llvm::function_ref<unsigned(unsigned)> pick);
Value createExtract(Builder &builder, Value vector, unsigned lane);
Value createInsert(Builder &builder, Value vector, unsigned lane,
                   Value element);
/// Returns the low bits of the integer \p mask, as a vector of bools.
Value unpackMask(Builder &builder, Value mask, unsigned lanes);
/// Takes from \p chosen the lanes whose bit is set in the integer \p mask.
Value createMaskedSelect(Builder &builder, Value mask, Value chosen,
                         Value others);

void addBPFBuiltins(BuiltinTable &table);
void addRISCVBuiltins(BuiltinTable &table);
void addWebAssemblyBuiltins(BuiltinTable &table);
void addX86Builtins(BuiltinTable &table);
void addX86ShuffleBuiltins(BuiltinTable &table);
void addX86MaskedBuiltins(BuiltinTable &table);
void addX86MicrosoftBuiltins(BuiltinTable &table);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_BUILTINTARGETS_H
