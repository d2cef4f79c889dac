//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts between the IR's types and those that SPIR-V variables have.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_SHAPES_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_SHAPES_H

#include "llvm/IR/ShaderInterface.h"

namespace llvm {
class Type;

namespace spirv {

/// Returns \p Ty as a SPIR-V variable has it: without padding, empty members,
/// booleans, and vectors of one or of more than four. It is null if \p Ty holds
/// no data.
Type *getShape(Type *Ty);
/// Describes a shape for which the source's type is not known.
DataType inferDataType(Type *Shape);

/// Returns the type whose paths are the source's.
Type *getLogicalType(const DataType &Ty, LLVMContext &Context);
/// Returns the type whose paths are SPIR-V's.
Type *getStoredType(const DataType &Ty, LLVMContext &Context);
/// SPIR-V has matrices only of floats. Any other is an array of its rows, or,
/// if this returns true, of its columns.
bool isStoredByColumn(const DataType &Ty);

} // namespace spirv
} // namespace llvm

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_SHAPES_H
