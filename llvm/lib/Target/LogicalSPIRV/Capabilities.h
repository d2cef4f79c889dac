//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a module has to declare in order to use a feature of SPIR-V.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_CAPABILITIES_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_CAPABILITIES_H

#include "llvm/IR/ShaderInterface.h"

namespace llvm::spirv {

Capabilities getImageCapabilities(const DataType &Image);
spv::Capability getBuiltInCapability(spv::BuiltIn Kind);
/// For scalars of 8 or 16 bits.
spv::Capability getStorageCapability(spv::StorageClass Class, Word Width);
/// For a run-time index into an array of descriptors.
spv::Capability getIndexingCapability(const DataType &Element,
                                      bool IsStorageBuffer, bool IsNonUniform);
/// Returns the extension that gives SPIR-V 1.\p Minor a capability, if any.
StringRef getExtension(spv::Capability Capability, unsigned Minor);

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_CAPABILITIES_H
