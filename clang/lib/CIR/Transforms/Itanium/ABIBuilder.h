//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds what the Itanium ABI is written in: offsets in bytes, entries of
// virtual tables, and calls of the run-time library.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_ITANIUM_ABIBUILDER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_ITANIUM_ABIBUILDER_H

#include "mlir/IR/SymbolTable.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"

namespace cir::itanium {

using mlir::Value;

class ABIBuilder : public mlir::ImplicitLocOpBuilder {
public:
  explicit ABIBuilder(mlir::ModuleOp module);

  Value getWord(int64_t value) { return getInt(wordType, value); }
  Value getInt(mlir::Type type, int64_t value);
  Value getNull(mlir::Type type);
  /// Returns the address of a function or a global.
  Value getAddress(mlir::FlatSymbolRefAttr symbol);
  /// Returns \p value as \p type, which has the same bits.
  Value bitcast(Value value, mlir::Type type);
  Value compare(CmpOpKind kind, Value lhs, Value rhs);
  Value isNull(Value value);
  Value addBytes(Value pointer, Value bytes);
  /// Loads a \p type from so many \p bytes after where \p vptr points.
  Value loadEntry(Value vptr, Value bytes, mlir::Type type);
  /// Loads the entry that is \p index words after where \p vptr points.
  Value loadEntry(Value vptr, int64_t index, mlir::Type type);
  Value loadVPtr(Value object);
  Value createTernary(Value condition, mlir::Type type,
                      llvm::function_ref<Value()> onTrue,
                      llvm::function_ref<Value()> onFalse);

  enum class Exit : uint8_t { Returns, ReturnsOrThrows, Throws, Never };
  /// Calls the function \p name, and declares it if the module does not. A
  /// pointer is passed as `void *`. \p result is null for none.
  Value callRuntime(llvm::StringRef name, mlir::Type result,
                    llvm::ArrayRef<Value> args, Exit exit = Exit::Returns);

  Layout layout;
  /// `ptrdiff_t`.
  const mlir::Type wordType;
  const mlir::Type voidPtrType;
  const bool virtualBitInAdjustment;

private:
  mlir::ModuleOp module;
  mlir::SymbolTableCollection symbols;
};

// Each of these returns the results that replace those of its op.

using Results = llvm::SmallVector<Value, 2>;

/// Returns nothing if \p op is none of theirs.
std::optional<Results> lowerClassOp(ABIBuilder &builder, mlir::Operation *op);
std::optional<Results> lowerMemberPointerOp(ABIBuilder &builder,
                                            mlir::Operation *op);
std::optional<Results> lowerExceptionOp(ABIBuilder &builder,
                                        mlir::Operation *op);

} // namespace cir::itanium

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_ITANIUM_ABIBUILDER_H
