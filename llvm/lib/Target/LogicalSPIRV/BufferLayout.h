//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where the parts of a type lie in a buffer. The module's data layout has no
// say in that: it gives a 3-vector 16 bytes, and knows nothing of matrices.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_BUFFERLAYOUT_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_BUFFERLAYOUT_H

#include "llvm/Support/Alignment.h"
#include <string>
#include <vector>

namespace llvm {
class Type;

namespace spirv {

enum class Packing {
  /// Rows of 16 bytes. An array element or a struct starts one, and a vector
  /// does not cross into the next.
  ConstantBuffer,
  /// Vulkan's standard layout, in which a vector may follow a scalar closely.
  Std430,
  /// Everything is aligned as its scalars are.
  Tight,
};

struct Layout {
  Layout(Type *Ty, Packing Rule);

  /// Adds a member to a struct, no earlier than \p MinOffset.
  void append(Type *Member, uint64_t MinOffset = 0);

  /// Returns true if Vulkan allows this in a uniform buffer with no feature
  /// enabled. HLSL's packing also fills the last row of an array or a struct.
  bool isValidForUniformBuffer() const;

  Type *Ty;
  Packing Rule;
  /// From the start of the enclosing struct.
  uint64_t Offset = 0;
  uint64_t Size = 0;
  /// Of an array's elements.
  uint64_t Stride = 0;
  Align Alignment;
  /// The members of a struct, or the element of an array.
  std::vector<Layout> Parts;
  std::string Name;
};

/// Returns \p Ty as a SPIR-V variable has it: without padding, empty members,
/// booleans, and vectors of one or of more than four. It is null if \p Ty holds
/// no data.
Type *getShape(Type *Ty);

} // namespace spirv
} // namespace llvm

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_BUFFERLAYOUT_H
