//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts the resources of a job on the device, runs it, and reads them back.
//
//===----------------------------------------------------------------------===//

#include "Draw.h"
#include "Trace.h"

using namespace llvm;
using namespace strut;

namespace {

class Executor {
public:
  Executor(Job &J, const Device &D) : J(J), Work(D) {}
  void run();

private:
  void addMemory();
  void addBuffers(Binding &B, Descriptors &List);
  void addImages(Binding &B, Descriptors &List);

  Job &J;
  Submission Work;
  std::map<uint32_t, DeviceImage> SubpassInputs;
  std::vector<std::pair<DeviceImage, std::vector<uint32_t> *>> Writable;
};

} // namespace

/// Comes before the other buffers, which may hold its address.
void Executor::addMemory() {
  HostBuffer Buffer =
      Work.createBuffer(J.Memory.size() * sizeof(uint32_t),
                        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
  for (uint32_t *Words : J.Addresses)
    std::memcpy(Words, &Buffer.Address, sizeof(Buffer.Address));
  copy(J.Memory, reinterpret_cast<uint32_t *>(Buffer.Bytes));
  Work.download(Buffer, J.Memory);
}

void Executor::addBuffers(Binding &B, Descriptors &List) {
  uint64_t Range = B.Words * sizeof(uint32_t);
  if (B.Type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
    Range = std::min<uint64_t>(Range, Work.D.Limits.maxUniformBufferRange);
  for (std::vector<uint32_t> &Words : B.Contents) {
    HostBuffer Buffer = Work.upload(Words);
    if (B.Shape.Texel.Id == VK_FORMAT_UNDEFINED)
      List.Buffers.push_back({Buffer.Handle, 0, Range});
    else
      List.Views.push_back(Work.createView(Buffer, B.Shape.Texel));
    if (B.Writers)
      Work.download(Buffer, Words);
  }
}

/// Adds images, samplers, or both.
void Executor::addImages(Binding &B, Descriptors &List) {
  VkSampler Sampler = VK_NULL_HANDLE;
  if (B.hasSampler())
    Sampler = Work.create(vkCreateSampler, vkDestroySampler, B.Sampler);
  List.Images.assign(B.Count,
                     {Sampler, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL});
  if (!B.hasImage())
    return;

  for (auto [Index, Words] : enumerate(B.Contents)) {
    DeviceImage Image(Work, B.Shape, B.getImageUsage());
    Image.upload(Words);
    List.Images[Index].imageView = Image.getView();
    // Subpass inputs that share an index are one image.
    if (B.Type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
      List.Images[Index].imageView =
          SubpassInputs.try_emplace(B.Attachment + Index, Image)
              .first->second.getView();
    if (B.Writers)
      Writable.push_back({Image, &Words});
  }
}

void Executor::run() {
  if (!J.Memory.empty())
    addMemory();
  std::vector<Descriptors> Lists;
  for (Binding &B : J.Bindings) {
    Lists.push_back({B.Set, {B.Number, B.Type, B.Count, B.Stages}, B.First});
    if (B.hasScene())
      Lists.back().Scenes.assign(B.Count, buildScene(Work));
    else if (B.hasBuffer())
      addBuffers(B, Lists.back());
    else
      addImages(B, Lists.back());
  }
  Work.barrier();

  VkShaderStageFlags Stages = 0;
  for (const Shader &S : J.Shaders)
    Stages |= S.Stage;
  auto Bind = [&](VkPipelineBindPoint Point) {
    return Work.bind(Point, Stages, Lists, J.PushConstants);
  };
  const Shader &S = J.Shaders[0];
  if (J.isDraw())
    draw(J, Work, Bind(VK_PIPELINE_BIND_POINT_GRAPHICS), SubpassInputs);
  else if (J.isTrace())
    trace(J, Work, Bind(VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR));
  else
    Work.dispatch(S.Module->getCode(), S.EntryPoint.c_str(), Lists,
                  J.PushConstants, J.Groups);

  Work.barrier();
  for (auto &[Image, Words] : Writable)
    Image.download(*Words);
  Work.finish();
}

void strut::execute(Job &J, const Device &D) { Executor(J, D).run(); }
