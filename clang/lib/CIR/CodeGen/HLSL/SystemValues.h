//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The stages, and the semantics that Vulkan has built-in variables for.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SYSTEMVALUES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SYSTEMVALUES_H

#include "llvm/IR/ShaderInterface.h"

namespace clang::CIRGen::hlsl {

/// Each is a bit, so that a set of them is a mask.
enum Stage : unsigned {
  Vertex = 1 << 0,
  Hull = 1 << 1,
  Domain = 1 << 2,
  Geometry = 1 << 3,
  Pixel = 1 << 4,
  Compute = 1 << 5,
  Mesh = 1 << 6,
  Amplification = 1 << 7,
  RayGeneration = 1 << 8,
  Intersection = 1 << 9,
  AnyHit = 1 << 10,
  ClosestHit = 1 << 11,
  Miss = 1 << 12,
  Callable = 1 << 13,
};

struct StageInfo {
  /// \p name is as in `[shader("...")]` and in a triple.
  static const StageInfo *find(llvm::StringRef name);

  llvm::StringLiteral name;
  Stage stage;
  spv::ExecutionModel model;
  spv::Capability capability;
};

struct SystemValue {
  /// \p name is a semantic without its index, or what `vk::builtin` is given.
  static const SystemValue *find(llvm::StringRef name, bool isOfVulkan);
  /// Returns whether a stage that has several vertices has one for each.
  bool isPerVertex() const;

  llvm::StringLiteral name;
  spv::BuiltIn builtIn;
  /// The type of the variable.
  enum Lane { Float, Integer, Bool } lane;
  unsigned count;
  /// The stages in which it is an input, an output, and an ordinary variable.
  unsigned inputs, outputs = 0, ordinary = 0;
  bool isArray = false;
};

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SYSTEMVALUES_H
