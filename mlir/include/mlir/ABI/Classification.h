//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How a calling convention passes each argument and the result of a function,
// in terms of no particular dialect or target.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_ABI_CLASSIFICATION_H
#define STRUT_MLIR_ABI_CLASSIFICATION_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/Hashing.h"

namespace mlir {
class DataLayout;
} // namespace mlir

namespace mlir::abi {

enum class ArgKind : uint8_t {
  /// By value, as its own type or reinterpreted as the coerced type.
  Direct,
  /// By value, and widened to a register by the sender.
  Extend,
  /// Not at all.
  Ignore,
  /// Through memory.
  Indirect,
  /// As one argument for each scalar in the aggregate.
  Expand,
  /// As one argument for each member of the coerced type, but for the byte
  /// arrays, which are padding.
  CoerceAndExpand,
  /// Through memory that the caller need not copy, since the callee does.
  IndirectAliased,
};

/// How one value is passed. A field that `kind` does not use has its default.
struct ArgClassification {
  ArgKind kind = ArgKind::Direct;
  /// The type on the wire, or null for the value's own.
  Type coercedType;
  /// An unused argument that goes in front of this one, or null.
  Type paddingType;
  /// Direct: the offset in the value at which the coerced type starts.
  unsigned directOffset = 0;
  /// Direct: the alignment if it is passed on the stack, or 0 for the usual.
  unsigned directAlign = 0;
  /// Indirect: the alignment of the memory.
  unsigned indirectAlign = 0;
  unsigned indirectAddrSpace = 0;
  /// Direct: whether a coerced struct is passed member by member.
  bool canFlatten = true;
  bool signExtend = false;
  /// Extend: the value is no integer, so the upper bits are left undefined.
  bool noExtend = false;
  /// Indirect: the memory is the argument area, not a copy that is pointed to.
  bool byVal = true;
  /// Indirect: the memory is less aligned than the value's type.
  bool realign = false;
  bool inReg = false;
  bool paddingInReg = false;

  auto tie() const {
    return std::tie(kind, coercedType, paddingType, directOffset, directAlign,
                    indirectAlign, indirectAddrSpace, canFlatten, signExtend,
                    noExtend, byVal, realign, inReg, paddingInReg);
  }
  bool operator==(const ArgClassification &other) const {
    return tie() == other.tie();
  }
  friend llvm::hash_code hash_value(const ArgClassification &arg) {
    return llvm::hash_value(arg.tie());
  }
};

struct FunctionClassification {
  ArgClassification result;
  SmallVector<ArgClassification, 0> args;

  bool operator==(const FunctionClassification &other) const {
    return result == other.result && args == other.args;
  }
  friend llvm::hash_code hash_value(const FunctionClassification &function) {
    return llvm::hash_combine(function.result,
                              llvm::hash_combine_range(function.args));
  }
};

/// Reads the dictionary form, `{return = {kind = "direct"}, args = [...]}`.
FailureOr<FunctionClassification>
parseClassification(DictionaryAttr dictionary,
                    function_ref<InFlightDiagnostic()> emitError);

/// Writes the dictionary form, without the keys that have their default.
DictionaryAttr getDictionary(MLIRContext *context,
                             const FunctionClassification &function);

/// Classifies \p type for the made-up target that tests use: nothing for an
/// empty type, registers for up to 16 bytes, and memory for the rest.
ArgClassification classifyForTestTarget(Type type, const DataLayout &layout);

} // namespace mlir::abi

#endif // STRUT_MLIR_ABI_CLASSIFICATION_H
