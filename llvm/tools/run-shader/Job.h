//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One dispatch, draw or trace, and the steps that it goes through, in order.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_JOB_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_JOB_H

#include "Reflection.h"

namespace strut {

class Device;

/// The values of a vertex shader's input, or the pixels of a target.
struct Channel {
  Format Element;
  std::vector<uint32_t> Words;
  bool IsPerInstance = false;
};

/// The shaders of one record of a trace, by their index in the job.
struct ShaderGroup {
  uint32_t General = VK_SHADER_UNUSED_KHR, ClosestHit = VK_SHADER_UNUSED_KHR,
           AnyHit = VK_SHADER_UNUSED_KHR, Intersection = VK_SHADER_UNUSED_KHR;
};

/// `TraceRay` can choose among this many hit groups for one instance.
constexpr uint32_t HitGroupsPerInstance = 16;

struct Job {
  /// A compute shader, or those of a draw in the pipeline's order, or those of
  /// a trace.
  std::vector<Shader> Shaders;
  std::vector<Binding> Bindings;
  uint64_t PushBytes = 0;
  std::vector<uint32_t> PushConstants;
  /// The buffer that has no binding, and the pairs of words in the others and
  /// in the push constants that get its address.
  uint64_t MemoryWords = 0;
  std::vector<uint32_t> Memory;
  std::vector<uint32_t *> Addresses;

  /// Thread groups, or the rays of a trace.
  std::array<uint32_t, 3> Groups = {1, 1, 1};

  std::vector<ShaderGroup> Generators, Misses, TriangleHits, BoxHits, Callables;

  VkExtent2D TargetSize = {1, 1};
  VkPrimitiveTopology Topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  uint32_t PrimitiveVertices = 3, Vertices = 0, Instances = 0;
  /// By location.
  std::map<uint32_t, Channel> Attributes, Targets;
  Channel Depth;

  const Shader *find(VkShaderStageFlags Stage) const {
    auto Found = llvm::find_if(
        Shaders, [&](const Shader &S) { return S.Stage & Stage; });
    return Found == Shaders.end() ? nullptr : &*Found;
  }
  bool isDraw() const { return find(VK_SHADER_STAGE_FRAGMENT_BIT); }
  bool isMeshDraw() const { return find(VK_SHADER_STAGE_MESH_BIT_EXT); }
  bool isTrace() const { return Shaders[0].isForRays(); }
  uint64_t getRecordBytes() const {
    uint64_t Bytes = 0;
    for (const Shader &S : Shaders)
      Bytes = std::max(Bytes, S.RecordBytes);
    return Bytes;
  }
  ImageShape getShape(const Channel &Target) const {
    return {Target.Element,
            VK_IMAGE_VIEW_TYPE_2D,
            {TargetSize.width, TargetSize.height, 1}};
  }
};

/// Applies the `-constant` options that name a constant of \p M.
llvm::Expected<SPIRVModule> specialize(SPIRVModule M,
                                       llvm::StringRef Validator);
llvm::Error checkConstants(const Job &J);

/// Whether the shaders of a module belong to the job that \p J has begun.
bool continues(const Job &J, llvm::ArrayRef<Shader> Next);
/// Checks that the shaders make a pipeline, and groups those of a trace.
llvm::Error planStages(Job &J);

/// These two take sizes and formats from the options, but allocate nothing.
llvm::Error planGeometry(Job &J);
llvm::Error planResources(Job &J);
llvm::Error checkOutputOptions(const Job &J);

llvm::Error checkLimits(const Job &J, const Device &D);

llvm::Error fillGeometry(Job &J);
llvm::Error fillResources(Job &J);

/// Runs \p J to its end, and reads back all that it can write.
void execute(Job &J, const Device &D);

/// Prints the results and writes the pictures.
llvm::Error report(const Job &J);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_JOB_H
