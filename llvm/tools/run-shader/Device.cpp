//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The Vulkan objects of a device, and of one dispatch on it.
//
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "llvm/Support/WithColor.h"
#include <functional>

using namespace llvm;
using namespace strut;

[[noreturn]] static void fail(const Twine &Message) {
  WithColor::error(errs(), "run-shader") << Message << '\n';
  std::exit(1);
}

static void check(VkResult Result, StringRef Task) {
  if (Result < VK_SUCCESS)
    fail("cannot " + Task + ": Vulkan error " + Twine(int(Result)));
}

/// Calls a function that lists things: once for their number, once for them.
template <typename T, typename OwnerT, typename ResultT>
static std::vector<T> list(ResultT (*Query)(OwnerT, uint32_t *, T *),
                           OwnerT Owner) {
  uint32_t Count = 0;
  Query(Owner, &Count, nullptr);
  std::vector<T> Items(Count);
  Query(Owner, &Count, Items.data());
  return Items;
}

Device::Device(StringRef Name) {
  VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
  Application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo InstanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       nullptr, 0, &Application};
  check(vkCreateInstance(&InstanceInfo, nullptr, &Instance),
        "find a Vulkan driver");

  for (VkPhysicalDevice Candidate :
       list(vkEnumeratePhysicalDevices, Instance)) {
    VkPhysicalDeviceProperties Properties;
    vkGetPhysicalDeviceProperties(Candidate, &Properties);
    if (!Physical && Properties.apiVersion >= VK_API_VERSION_1_3 &&
        StringRef(Properties.deviceName).contains_insensitive(Name))
      Physical = Candidate;
  }
  if (!Physical)
    fail("there is no Vulkan 1.3 device" +
         (Name.empty() ? "" : " named '" + Name.str() + "'"));
  auto Families = list(vkGetPhysicalDeviceQueueFamilyProperties, Physical);
  QueueFamily = find_if(Families,
                        [](auto &Family) {
                          return Family.queueFlags & VK_QUEUE_COMPUTE_BIT;
                        }) -
                Families.begin();

  VkPhysicalDeviceVulkan13Features Features13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features Features12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &Features13};
  VkPhysicalDeviceVulkan11Features Features11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &Features12};
  VkPhysicalDeviceFeatures2 Features = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &Features11};
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  float Priority = 1;
  VkDeviceQueueCreateInfo Queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   nullptr,
                                   0,
                                   QueueFamily,
                                   1,
                                   &Priority};
  VkDeviceCreateInfo DeviceInfo = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   &Features, 0, 1, &Queue};
  check(vkCreateDevice(Physical, &DeviceInfo, nullptr, &Logical),
        "open the device");
}

Device::~Device() {
  vkDestroyDevice(Logical, nullptr);
  vkDestroyInstance(Instance, nullptr);
}

class Device::Dispatch {
public:
  explicit Dispatch(Device &Owner) : Owner(Owner), Logical(Owner.Logical) {}
  ~Dispatch() {
    for (auto &Destroy : reverse(Destructors))
      Destroy();
  }

  void bind(Shader &S);
  void run(const Shader &S, ArrayRef<uint32_t> PushConstants,
           std::array<uint32_t, 3> Groups);

private:
  /// Creates an object that lasts as long as the dispatch.
  template <typename T, typename InfoT>
  T create(VkResult (*Create)(VkDevice, const InfoT *,
                              const VkAllocationCallbacks *, T *),
           void (*Destroy)(VkDevice, T, const VkAllocationCallbacks *),
           const InfoT &Info) {
    T Object;
    check(Create(Logical, &Info, nullptr, &Object), "create an object");
    Destructors.push_back(
        [this, Destroy, Object] { Destroy(Logical, Object, nullptr); });
    return Object;
  }

  VkBuffer upload(std::vector<uint32_t> &Words);
  VkPipeline compile(const Shader &S, VkPipelineLayout Layout);

  Device &Owner;
  VkDevice Logical;
  std::vector<std::function<void()>> Destructors;
  std::vector<VkDescriptorSetLayout> SetLayouts;
  std::vector<VkDescriptorSet> Sets;
  /// Each buffer's words on the host, and in the device's memory.
  std::vector<std::pair<std::vector<uint32_t> *, void *>> Mappings;
};

VkBuffer Device::Dispatch::upload(std::vector<uint32_t> &Words) {
  VkBuffer Buffer = create(vkCreateBuffer, vkDestroyBuffer,
                           {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0,
                            Words.size() * sizeof(uint32_t),
                            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                                VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT});
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Logical, Buffer, &Needs);
  VkPhysicalDeviceMemoryProperties Offers;
  vkGetPhysicalDeviceMemoryProperties(Owner.Physical, &Offers);
  // Vulkan guarantees that there is such a type.
  constexpr VkMemoryPropertyFlags Shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t Type = 0;
  while (!(Needs.memoryTypeBits >> Type & 1) ||
         (Offers.memoryTypes[Type].propertyFlags & Shared) != Shared)
    ++Type;

  VkDeviceMemory Memory = create(
      vkAllocateMemory, vkFreeMemory,
      {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, Needs.size, Type});
  check(vkBindBufferMemory(Logical, Buffer, Memory, 0), "bind a buffer");
  void *Mapped;
  check(vkMapMemory(Logical, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped),
        "map a buffer");
  copy(Words, static_cast<uint32_t *>(Mapped));
  Mappings.push_back({&Words, Mapped});
  return Buffer;
}

void Device::Dispatch::bind(Shader &S) {
  if (S.Bindings.empty())
    return;
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> Slots(
      S.Bindings.back().Set + 1);
  std::vector<VkDescriptorPoolSize> Sizes;
  for (const Binding &B : S.Bindings) {
    uint32_t Count = B.Buffers.size();
    Slots[B.Set].push_back(
        {B.Number, B.Type, Count, VK_SHADER_STAGE_COMPUTE_BIT});
    Sizes.push_back({B.Type, Count});
  }
  for (const auto &Set : Slots)
    SetLayouts.push_back(
        create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
               {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                uint32_t(Set.size()), Set.data()}));

  uint32_t NumSets = Slots.size();
  VkDescriptorPool Pool =
      create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
              NumSets, uint32_t(Sizes.size()), Sizes.data()});
  VkDescriptorSetAllocateInfo Request = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, Pool, NumSets,
      SetLayouts.data()};
  Sets.resize(NumSets);
  check(vkAllocateDescriptorSets(Logical, &Request, Sets.data()),
        "allocate descriptors");

  for (Binding &B : S.Bindings) {
    for (auto [Index, Words] : enumerate(B.Buffers)) {
      VkDescriptorBufferInfo Whole = {upload(Words), 0, VK_WHOLE_SIZE};
      VkBufferView View = VK_NULL_HANDLE;
      if (B.Format != VK_FORMAT_UNDEFINED)
        View = create(vkCreateBufferView, vkDestroyBufferView,
                      {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0,
                       Whole.buffer, B.Format, 0, VK_WHOLE_SIZE});
      VkWriteDescriptorSet Write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                    nullptr,
                                    Sets[B.Set],
                                    B.Number,
                                    uint32_t(Index),
                                    1,
                                    B.Type,
                                    nullptr,
                                    &Whole,
                                    &View};
      vkUpdateDescriptorSets(Logical, 1, &Write, 0, nullptr);
    }
  }
}

VkPipeline Device::Dispatch::compile(const Shader &S, VkPipelineLayout Layout) {
  VkShaderModule Module =
      create(vkCreateShaderModule, vkDestroyShaderModule,
             {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
              S.Code.size() * sizeof(uint32_t), S.Code.data()});
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  Info.stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                nullptr,
                0,
                VK_SHADER_STAGE_COMPUTE_BIT,
                Module,
                S.EntryPoint.c_str()};
  Info.layout = Layout;
  VkPipeline Pipeline;
  check(vkCreateComputePipelines(Logical, VK_NULL_HANDLE, 1, &Info, nullptr,
                                 &Pipeline),
        "compile the shader");
  Destructors.push_back(
      [this, Pipeline] { vkDestroyPipeline(Logical, Pipeline, nullptr); });
  return Pipeline;
}

void Device::Dispatch::run(const Shader &S, ArrayRef<uint32_t> PushConstants,
                           std::array<uint32_t, 3> Groups) {
  VkPushConstantRange Range = {
      VK_SHADER_STAGE_COMPUTE_BIT, 0,
      uint32_t(PushConstants.size() * sizeof(uint32_t))};
  VkPipelineLayout Layout =
      create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
             {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
              uint32_t(SetLayouts.size()), SetLayouts.data(), 1, &Range});
  VkPipeline Pipeline = compile(S, Layout);

  VkCommandPool Pool = create(vkCreateCommandPool, vkDestroyCommandPool,
                              {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                               nullptr, 0, Owner.QueueFamily});
  VkCommandBufferAllocateInfo Request = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, Pool,
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer Commands;
  check(vkAllocateCommandBuffers(Logical, &Request, &Commands),
        "allocate commands");
  VkCommandBufferBeginInfo Begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(Commands, &Begin), "record commands");
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  if (!Sets.empty())
    vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout, 0,
                            Sets.size(), Sets.data(), 0, nullptr);
  vkCmdPushConstants(Commands, Layout, Range.stageFlags, 0, Range.size,
                     PushConstants.data());
  vkCmdDispatch(Commands, Groups[0], Groups[1], Groups[2]);
  VkMemoryBarrier ToHost = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                            VK_ACCESS_SHADER_WRITE_BIT,
                            VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &ToHost, 0, nullptr, 0,
                       nullptr);
  check(vkEndCommandBuffer(Commands), "record commands");

  VkQueue Queue;
  vkGetDeviceQueue(Logical, Owner.QueueFamily, 0, &Queue);
  VkSubmitInfo Submission = {VK_STRUCTURE_TYPE_SUBMIT_INFO};
  Submission.commandBufferCount = 1;
  Submission.pCommandBuffers = &Commands;
  check(vkQueueSubmit(Queue, 1, &Submission, VK_NULL_HANDLE),
        "dispatch the shader");
  check(vkQueueWaitIdle(Queue), "finish the shader");
  for (auto [Words, Mapped] : Mappings)
    std::copy_n(static_cast<uint32_t *>(Mapped), Words->size(), Words->begin());
}

void Device::dispatch(Shader &S, ArrayRef<uint32_t> PushConstants,
                      std::array<uint32_t, 3> Groups) {
  Dispatch Work(*this);
  Work.bind(S);
  Work.run(S, PushConstants, Groups);
}
