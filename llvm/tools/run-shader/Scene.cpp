//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds the scene of every acceleration structure: a triangle and a box. The
// instances differ in all that a shader can ask about them.
//
//===----------------------------------------------------------------------===//

#include "Trace.h"

using namespace llvm;
using namespace strut;

template <typename T>
static VkDeviceAddress upload(Submission &Work, const T &Input) {
  HostBuffer Buffer = Work.createBuffer(
      sizeof(T),
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR);
  std::memcpy(Buffer.Bytes, &Input, sizeof(T));
  return Buffer.Address;
}

/// Builds a structure with one geometry of \p Count primitives or instances.
static VkAccelerationStructureKHR
build(Submission &Work, VkGeometryTypeKHR Kind,
      VkAccelerationStructureGeometryDataKHR Data, uint32_t Count) {
  const Device &D = Work.D;
  VkAccelerationStructureGeometryKHR Geometry = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, nullptr, Kind,
      Data, VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
  VkAccelerationStructureBuildGeometryInfoKHR Info = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR};
  Info.type = Kind == VK_GEOMETRY_TYPE_INSTANCES_KHR
                  ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                  : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
  Info.geometryCount = 1;
  Info.pGeometries = &Geometry;
  VkAccelerationStructureBuildSizesInfoKHR Sizes = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  DEVICE_FUNCTION(D, vkGetAccelerationStructureBuildSizesKHR)(
      D.Logical, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &Info, &Count,
      &Sizes);

  HostBuffer Storage =
      Work.createBuffer(Sizes.accelerationStructureSize,
                        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR);
  Info.dstAccelerationStructure = Work.create(
      DEVICE_FUNCTION(D, vkCreateAccelerationStructureKHR),
      DEVICE_FUNCTION(D, vkDestroyAccelerationStructureKHR),
      {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR, nullptr, 0,
       Storage.Handle, 0, Sizes.accelerationStructureSize, Info.type});
  // No device asks for more.
  constexpr uint64_t ScratchAlignment = 256;
  HostBuffer Scratch =
      Work.createBuffer(Sizes.buildScratchSize + ScratchAlignment,
                        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
  Info.scratchData.deviceAddress = alignTo(Scratch.Address, ScratchAlignment);

  VkAccelerationStructureBuildRangeInfoKHR Range = {Count}, *Ranges = &Range;
  DEVICE_FUNCTION(D, vkCmdBuildAccelerationStructuresKHR)(Work.Commands, 1,
                                                          &Info, &Ranges);
  Work.barrier();
  return Info.dstAccelerationStructure;
}

/// Builds one primitive, and returns the address that an instance refers to.
static VkDeviceAddress buildShape(Submission &Work, VkGeometryTypeKHR Kind,
                                  VkAccelerationStructureGeometryDataKHR Data) {
  VkAccelerationStructureDeviceAddressInfoKHR Which = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr,
      build(Work, Kind, Data, 1)};
  return DEVICE_FUNCTION(Work.D, vkGetAccelerationStructureDeviceAddressKHR)(
      Work.D.Logical, &Which);
}

VkAccelerationStructureKHR strut::buildScene(Submission &Work) {
  static constexpr float Corners[3][3] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
  static constexpr VkAabbPositionsKHR Bounds = {0, 0, 0, 1, 1, 1};
  VkAccelerationStructureGeometryDataKHR Triangle, Box, Scene;
  Triangle.triangles = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
      nullptr,
      VK_FORMAT_R32G32B32_SFLOAT,
      {upload(Work, Corners)},
      sizeof(Corners[0]),
      /*maxVertex=*/2,
      VK_INDEX_TYPE_NONE_KHR};
  Box.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
               nullptr,
               {upload(Work, Bounds)},
               sizeof(Bounds)};

  // The transform, the ID, the mask, the first hit group, and no flags.
  const VkAccelerationStructureInstanceKHR Instances[] = {
      {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 2}}},
       10,
       1,
       0,
       0,
       buildShape(Work, VK_GEOMETRY_TYPE_TRIANGLES_KHR, Triangle)},
      {{{{2, 0, 0, 8}, {0, 2, 0, 0}, {0, 0, 2, 4}}},
       20,
       2,
       HitGroupsPerInstance,
       0,
       buildShape(Work, VK_GEOMETRY_TYPE_AABBS_KHR, Box)}};
  Scene.instances = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      nullptr,
      /*arrayOfPointers=*/false,
      {upload(Work, Instances)}};
  return build(Work, VK_GEOMETRY_TYPE_INSTANCES_KHR, Scene,
               std::size(Instances));
}
