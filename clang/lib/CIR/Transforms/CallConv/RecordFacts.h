//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a module's `cir.record_layouts` says of its records, for the classifiers
// that work on CIR's types.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_RECORDFACTS_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_RECORDFACTS_H

#include "WirePlan.h"

namespace cir::callconv {

/// Where a value stands in a signature.
enum class Position : uint8_t { Result, Named, Variadic };

class RecordFacts {
public:
  RecordFacts(mlir::ModuleOp module, const Layout &layout)
      : layout(layout), entries(module->getAttrOfType<mlir::DictionaryAttr>(
                            "cir.record_layouts")) {}

  /// Returns the alignment in C, which an attribute may have changed.
  llvm::Align getAlign(mlir::Type type) const;
  /// Returns whether \p type is a class that must stay at its address.
  bool isObject(mlir::Type type) const;
  /// Returns the member that a transparent union is passed as, or null.
  mlir::Type getTransparentMember(mlir::Type type) const;
  bool hasFlexibleArray(RecordType record) const;

private:
  /// Returns null if the module says nothing of \p type.
  RecordLayoutAttr lookup(mlir::Type type) const;

  const Layout &layout;
  mlir::DictionaryAttr entries;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_RECORDFACTS_H
