//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds a Vulkan device and opens it.
//
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strut;

[[noreturn]] static void fail(const Twine &Message) {
  WithColor::error(errs(), "run-shader") << Message << '\n';
  std::exit(1);
}

void strut::check(VkResult Result, StringRef Task) {
  if (Result < VK_SUCCESS)
    fail("cannot " + Task + ": Vulkan error " + Twine(int(Result)));
}

Device::Device(StringRef Name) {
  VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
  Application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo InstanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       nullptr, 0, &Application};
  check(vkCreateInstance(&InstanceInfo, nullptr, &Instance),
        "find a Vulkan driver");

  for (VkPhysicalDevice Candidate :
       listAll<VkPhysicalDevice>(vkEnumeratePhysicalDevices, Instance)) {
    VkPhysicalDeviceProperties Properties;
    vkGetPhysicalDeviceProperties(Candidate, &Properties);
    if (!Physical && Properties.apiVersion >= VK_API_VERSION_1_3 &&
        StringRef(Properties.deviceName).contains_insensitive(Name)) {
      Physical = Candidate;
      Limits = Properties.limits;
    }
  }
  if (!Physical)
    fail("there is no Vulkan 1.3 device" +
         (Name.empty() ? "" : " named '" + Name.str() + "'"));
  vkGetPhysicalDeviceMemoryProperties(Physical, &Memory);

  // A device that can draw has a family of queues that can also compute.
  auto Families = listAll<VkQueueFamilyProperties>(
      vkGetPhysicalDeviceQueueFamilyProperties, Physical);
  for (auto [Index, Family] : enumerate(Families))
    if (!CanDraw && Family.queueFlags & VK_QUEUE_COMPUTE_BIT) {
      QueueFamily = Index;
      CanDraw = Family.queueFlags & VK_QUEUE_GRAPHICS_BIT;
    }

  float Priority = 1;
  VkDeviceQueueCreateInfo Queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   nullptr,
                                   0,
                                   QueueFamily,
                                   1,
                                   &Priority};
  VkDeviceCreateInfo DeviceInfo = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   nullptr, 0, 1, &Queue};
  Abilities.emplace(Physical).enable(DeviceInfo);
  check(vkCreateDevice(Physical, &DeviceInfo, nullptr, &Logical),
        "open the device");
}

Device::~Device() {
  vkDestroyDevice(Logical, nullptr);
  vkDestroyInstance(Instance, nullptr);
}
