//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Names a value by how it is computed, so that it can be found in the other
// module too.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_SUBJECTS_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_SUBJECTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DataLayout.h"

namespace llvm {
class Value;
} // namespace llvm

namespace strut::abidiff {

class Subjects {
public:
  explicit Subjects(const llvm::DataLayout &Layout) : Layout(Layout) {}

  /// Values that differ only by conversions, or by the steps that lead to one
  /// address, have the same subject. So do all merges of control flow.
  llvm::hash_code get(const llvm::Value *V);
  /// Splits \p Pointer into a base and a constant offset.
  std::pair<const llvm::Value *, int64_t> split(const llvm::Value *Pointer);

private:
  llvm::hash_code compute(const llvm::Value *V);

  const llvm::DataLayout &Layout;
  llvm::DenseMap<const llvm::Value *, llvm::hash_code> Known;
};

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_SUBJECTS_H
