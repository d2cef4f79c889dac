//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the entry points of a SPIR-V module, their descriptors, and their
// inputs and outputs.
//
//===----------------------------------------------------------------------===//

#include "Reflection.h"
#include "Sampling.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace strut;

/// An array of resources without a bound gets this many.
static constexpr uint32_t UnboundedCount = 4;
/// Every device can sample an image that has this many.
static constexpr uint32_t SampleCount = 4;
/// No device has this many locations, so the rest need not be listed.
static constexpr uint32_t MaxLocations = 4096;

VkImageUsageFlags Binding::getImageUsage() const {
  switch (Type) {
  case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
  case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
    return VK_IMAGE_USAGE_SAMPLED_BIT;
  case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
    return VK_IMAGE_USAGE_STORAGE_BIT;
  case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT:
    return VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
  default:
    return 0;
  }
}

std::string Binding::getName() const {
  return (Set ? "set " + utostr(Set) + " " : "") + "binding " + utostr(Number);
}

static Number getKind(Instruction Scalar) {
  if (Scalar.Op != spv::OpTypeInt)
    return Number::Float;
  return Scalar.Operands[1] ? Number::SInt : Number::UInt;
}

static VkImageViewType getView(uint32_t Dim, bool IsArray) {
  switch (Dim) {
  case spv::Dim1D:
    return IsArray ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
  case spv::Dim3D:
    return VK_IMAGE_VIEW_TYPE_3D;
  case spv::DimCube:
    return IsArray ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
  default:
    return IsArray ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
  }
}

namespace {

struct StageRow {
  spv::ExecutionModel Model;
  VkShaderStageFlagBits Stage;
  StringRef Name;
};

class Reflector {
public:
  explicit Reflector(Shader &S) : S(S), M(*S.Module), Uses(M) {}
  Error run(Instruction EntryPoint);

private:
  void readMode(Instruction Mode);
  void setGroupSize(ArrayRef<uint32_t> Constants);
  bool isPerVertex(Instruction Variable) const;
  Error addVariable(Instruction Variable);
  Error addBinding(Instruction Variable);
  void describeImage(Instruction Type, Binding &B) const;
  void describeBlock(Instruction Type, uint32_t Class, Binding &B) const;
  void addSlots(Instruction Type, uint32_t Component, uint32_t &Location,
                Interface &Slots) const;

  Shader &S;
  const SPIRVModule &M;
  Sampling Uses;
  uint32_t Function = 0;
  /// The entry point's interface.
  ArrayRef<uint32_t> Listed;
};

} // namespace

/// In the order in which a module's entry points are preferred.
static constexpr StageRow Stages[] = {
    {spv::ExecutionModelGLCompute, VK_SHADER_STAGE_COMPUTE_BIT, "compute"},
    {spv::ExecutionModelVertex, VK_SHADER_STAGE_VERTEX_BIT, "vertex"},
    {spv::ExecutionModelFragment, VK_SHADER_STAGE_FRAGMENT_BIT, "pixel"},
    {spv::ExecutionModelTessellationControl,
     VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, "hull"},
    {spv::ExecutionModelTessellationEvaluation,
     VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, "domain"},
    {spv::ExecutionModelGeometry, VK_SHADER_STAGE_GEOMETRY_BIT, "geometry"},
    {spv::ExecutionModelTaskEXT, VK_SHADER_STAGE_TASK_BIT_EXT, "amplification"},
    {spv::ExecutionModelMeshEXT, VK_SHADER_STAGE_MESH_BIT_EXT, "mesh"},
    {spv::ExecutionModelRayGenerationKHR, VK_SHADER_STAGE_RAYGEN_BIT_KHR,
     "ray generation"},
    {spv::ExecutionModelIntersectionKHR, VK_SHADER_STAGE_INTERSECTION_BIT_KHR,
     "intersection"},
    {spv::ExecutionModelAnyHitKHR, VK_SHADER_STAGE_ANY_HIT_BIT_KHR, "any-hit"},
    {spv::ExecutionModelClosestHitKHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
     "closest-hit"},
    {spv::ExecutionModelMissKHR, VK_SHADER_STAGE_MISS_BIT_KHR, "miss"},
    {spv::ExecutionModelCallableKHR, VK_SHADER_STAGE_CALLABLE_BIT_KHR,
     "callable"}};

void Reflector::setGroupSize(ArrayRef<uint32_t> Constants) {
  for (auto [Size, Id] : zip(S.GroupSize, Constants))
    Size = M.evaluate(Id).value_or(1);
}

void Reflector::readMode(Instruction Mode) {
  if (Mode.Operands[0] != Function)
    return;
  ArrayRef<uint32_t> Arguments = Mode.Operands.drop_front(2);
  if (Mode.Operands[1] == spv::ExecutionModeLocalSize)
    copy(Arguments, S.GroupSize.begin());
  else if (Mode.Operands[1] == spv::ExecutionModeLocalSizeId)
    setGroupSize(Arguments);
  else
    S.Modes[Mode.Operands[1]] = Arguments.empty() ? 0 : Arguments[0];
}

void Reflector::describeImage(Instruction Type, Binding &B) const {
  enum { Lane, Dim, Depth, Arrayed, Multisampled, Sampled, Declared };
  ArrayRef<uint32_t> Operands = Type.Operands;
  bool IsStorage = Operands[Sampled] == 2;
  if (Operands[Dim] == spv::DimSubpassData)
    B.Type = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
  else if (Operands[Dim] == spv::DimBuffer)
    B.Type = IsStorage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                       : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  else
    B.Type = IsStorage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                       : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  if (IsStorage && Operands[Dim] != spv::DimSubpassData)
    B.Writers = S.Stage;
  B.Shape.View = getView(Operands[Dim], Operands[Arrayed]);
  B.Shape.Samples = Operands[Multisampled] ? SampleCount : 1;

  Instruction Scalar = M.get(Operands[Lane]);
  Number Kind = getKind(Scalar);
  if (Operands[Declared] != spv::ImageFormatUnknown)
    B.Shape.Texel = Format::get(spv::ImageFormat(Operands[Declared]));
  else if (Kind != Number::Float && M.getSize(Scalar) == 8)
    B.Shape.Texel = Format::get(Kind == Number::SInt ? spv::ImageFormatR64i
                                                     : spv::ImageFormatR64ui);
  else
    B.Shape.Texel = Format::getWide(Kind, 4);
}

void Reflector::describeBlock(Instruction Type, uint32_t Class,
                              Binding &B) const {
  B.DeclaredBytes = M.getSize(Type);
  if (Class == spv::StorageClassUniform &&
      !M.getDecoration(Type.Result, spv::DecorationBufferBlock)) {
    B.Type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return;
  }
  for (uint32_t Member = 0; Member < Type.Operands.size(); ++Member)
    if (!M.getDecoration(Type.Result, spv::DecorationNonWritable, Member))
      B.Writers = S.Stage;
}

Error Reflector::addBinding(Instruction Variable) {
  auto Decoration = [&](spv::Decoration Kind) {
    return M.getDecoration(Variable.Result, Kind);
  };
  Binding &B = S.Bindings.emplace_back();
  B.Set = Decoration(spv::DecorationDescriptorSet).value_or(0);
  B.Number = *Decoration(spv::DecorationBinding);
  B.Attachment = Decoration(spv::DecorationInputAttachmentIndex).value_or(0);
  B.Stages = S.Stage;
  B.ComparesDepth = Uses.ComparesDepth.contains(Variable.Result);
  B.ReadsIntegers = Uses.ReadsIntegers.contains(Variable.Result);

  Instruction Type = M.getPointee(Variable);
  if (Type.Op == spv::OpTypeArray || Type.Op == spv::OpTypeRuntimeArray) {
    B.IsUnbounded = Type.Op == spv::OpTypeRuntimeArray;
    B.Count = B.IsUnbounded ? UnboundedCount
                            : M.evaluate(Type.Operands[1]).value_or(0);
    if (!B.Count)
      return createStringError("the length of " + B.getName() +
                               " is not a plain constant");
    Type = M.get(Type.Operands[0]);
  }
  switch (Type.Op) {
  case spv::OpTypeStruct:
    describeBlock(Type, Variable.Operands[0], B);
    break;
  case spv::OpTypeSampler:
    B.Type = VK_DESCRIPTOR_TYPE_SAMPLER;
    break;
  case spv::OpTypeAccelerationStructureKHR:
    B.Type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    break;
  case spv::OpTypeImage:
    describeImage(Type, B);
    break;
  case spv::OpTypeSampledImage:
    describeImage(M.get(Type.Operands[0]), B);
    if (B.hasImage())
      B.Type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    break;
  default:
    return createStringError(B.getName() +
                             " is not a buffer, an image or a sampler");
  }
  if (Decoration(spv::DecorationNonWritable))
    B.Writers = 0;
  return Error::success();
}

/// Adds a value of \p Type at \p Location, and moves that past it.
void Reflector::addSlots(Instruction Type, uint32_t Component,
                         uint32_t &Location, Interface &Slots) const {
  ArrayRef<uint32_t> Operands = Type.Operands;
  if (Type.Op == spv::OpTypeStruct) {
    for (auto [Index, Member] : enumerate(Operands)) {
      auto Decoration = [&, Index = Index](spv::Decoration Kind) {
        return M.getDecoration(Type.Result, Kind, Index);
      };
      if (Decoration(spv::DecorationBuiltIn))
        continue;
      Location = Decoration(spv::DecorationLocation).value_or(Location);
      addSlots(M.get(Member), Decoration(spv::DecorationComponent).value_or(0),
               Location, Slots);
    }
    return;
  }
  if (Type.Op == spv::OpTypeArray || Type.Op == spv::OpTypeMatrix) {
    uint32_t Count = Type.Op == spv::OpTypeMatrix
                         ? Operands[1]
                         : M.evaluate(Operands[1]).value_or(1);
    while (Count-- && Slots.size() < MaxLocations)
      addSlots(M.get(Operands[0]), Component, Location, Slots);
    return;
  }
  bool IsVector = Type.Op == spv::OpTypeVector;
  Instruction Scalar = IsVector ? M.get(Operands[0]) : Type;
  Slot &At = Slots[Location];
  At.Kind = getKind(Scalar);
  At.Lanes = std::max(At.Lanes, Component + (IsVector ? Operands[1] : 1));
  At.Has64Bits = M.getSize(Scalar) == 8;
  Location += divideCeil(M.getSize(Type), 16);
}

/// Whether an input or an output has an element for each vertex or primitive.
bool Reflector::isPerVertex(Instruction Variable) const {
  if (M.getDecoration(Variable.Result, spv::DecorationPatch))
    return false;
  if (Variable.Operands[0] == spv::StorageClassOutput)
    return S.Stage & (VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT |
                      VK_SHADER_STAGE_MESH_BIT_EXT);
  return S.Stage & (VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT |
                    VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT |
                    VK_SHADER_STAGE_GEOMETRY_BIT) ||
         M.getDecoration(Variable.Result, spv::DecorationPerVertexKHR);
}

Error Reflector::addVariable(Instruction Variable) {
  auto Decoration = [&](spv::Decoration Kind) {
    return M.getDecoration(Variable.Result, Kind);
  };
  if (Decoration(spv::DecorationBinding))
    return addBinding(Variable);

  Instruction Type = M.getPointee(Variable);
  uint32_t Class = Variable.Operands[0];
  if (Class == spv::StorageClassPushConstant)
    S.PushBytes = std::max(S.PushBytes, M.getSize(Type));
  if (Class == spv::StorageClassWorkgroup)
    S.SharedBytes = SaturatingAdd(S.SharedBytes, M.getSize(Type));
  if (Class == spv::StorageClassTaskPayloadWorkgroupEXT)
    S.PayloadBytes = std::max(S.PayloadBytes, M.getSize(Type));
  if (Class == spv::StorageClassShaderRecordBufferKHR)
    S.RecordBytes = std::max(S.RecordBytes, M.getSize(Type));
  if ((Class != spv::StorageClassInput && Class != spv::StorageClassOutput) ||
      !is_contained(Listed, Variable.Result))
    return Error::success();

  if (isPerVertex(Variable) && Type.Op == spv::OpTypeArray) {
    if (Class == spv::StorageClassInput)
      S.InputVertices = M.evaluate(Type.Operands[1]).value_or(0);
    Type = M.get(Type.Operands[0]);
  }
  // An output of index 1 goes to blending, and not to a target.
  if (Decoration(spv::DecorationBuiltIn) ||
      Decoration(spv::DecorationIndex) == 1u)
    return Error::success();
  uint32_t Location = Decoration(spv::DecorationLocation).value_or(0);
  addSlots(Type, Decoration(spv::DecorationComponent).value_or(0), Location,
           Class == spv::StorageClassInput ? S.Inputs : S.Outputs);
  return Error::success();
}

Error Reflector::run(Instruction EntryPoint) {
  S.EntryPoint = EntryPoint.getString(2);
  Function = EntryPoint.Operands[1];
  Listed = EntryPoint.Operands.drop_front(2 + S.EntryPoint.size() / 4 + 1);

  for (Instruction I : M.getInstructions()) {
    if (I.Op == spv::OpCapability)
      S.UsesAddresses |=
          I.Operands[0] == spv::CapabilityPhysicalStorageBufferAddresses;
    else if (I.Op == spv::OpExecutionMode || I.Op == spv::OpExecutionModeId)
      readMode(I);
    else if (I.Op == spv::OpVariable) {
      if (Error Failure = addVariable(I))
        return Failure;
    } else if (M.getDecoration(I.Result, spv::DecorationBuiltIn) ==
               uint32_t(spv::BuiltInWorkgroupSize))
      setGroupSize(I.Operands);
  }
  return Error::success();
}

Expected<std::vector<Shader>> Shader::reflect(SPIRVModule M) {
  auto Module = std::make_shared<const SPIRVModule>(std::move(M));
  std::vector<Shader> All;
  const StageRow *Best = std::end(Stages);
  size_t Chosen = 0;
  for (Instruction I : Module->getInstructions()) {
    if (I.Op != spv::OpEntryPoint)
      continue;
    const StageRow *Row = find_if(Stages, [&](const StageRow &Row) {
      return uint32_t(Row.Model) == I.Operands[0];
    });
    if (Row == std::end(Stages))
      continue;
    if (Row < Best)
      Best = Row, Chosen = All.size();
    All.push_back({Module, Row->Stage, Row->Name});
    if (Error Failure = Reflector(All.back()).run(I))
      return std::move(Failure);
  }
  if (All.empty())
    return createStringError("the module has no shader of a supported stage");
  if (All[Chosen].isForRays())
    return All;
  return std::vector<Shader>{All[Chosen]};
}

/// Makes \p B serve \p Other too, if one descriptor can.
static bool merge(Binding &B, const Binding &Other) {
  auto IsForSampling = [](const Binding &B) {
    return B.hasSampler() || B.Type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  };
  auto Key = [](const Binding &B) {
    return std::tie(B.Shape.Texel.Id, B.Shape.View, B.Shape.Samples,
                    B.Attachment);
  };
  if (B.Type != Other.Type && !(IsForSampling(B) && IsForSampling(Other)))
    return false;
  if (B.Type == VK_DESCRIPTOR_TYPE_SAMPLER)
    B.Shape = Other.Shape;
  else if (Other.Type != VK_DESCRIPTOR_TYPE_SAMPLER && Key(B) != Key(Other))
    return false;

  if (B.Type != Other.Type)
    B.Type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  B.Count = std::max(B.Count, Other.Count);
  B.IsUnbounded &= Other.IsUnbounded;
  B.DeclaredBytes = std::max(B.DeclaredBytes, Other.DeclaredBytes);
  B.Stages |= Other.Stages;
  B.Writers |= Other.Writers;
  B.ComparesDepth |= Other.ComparesDepth;
  B.ReadsIntegers |= Other.ReadsIntegers;
  return true;
}

/// Returns the rank of \p B's kind in a heap, if it can be in one.
static std::optional<size_t> getHeapRank(const Binding &B) {
  static constexpr VkDescriptorType Kinds[] = {
      VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
      VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
      VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
      VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
      VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
      VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER};
  if (!B.IsUnbounded || !is_contained(Kinds, B.Type))
    return std::nullopt;
  return find(Kinds, B.Type) - Kinds;
}

Expected<std::vector<Binding>> strut::mergeBindings(ArrayRef<Shader> Shaders) {
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Binding>> Merged;
  for (const Shader &S : Shaders)
    for (const Binding &B : S.Bindings) {
      std::vector<Binding> &Kinds = Merged[{B.Set, B.Number}];
      if (none_of(Kinds, [&](Binding &Kind) { return merge(Kind, B); }))
        Kinds.push_back(B);
    }
  std::vector<Binding> Bindings;
  for (std::vector<Binding> &Kinds : make_second_range(Merged)) {
    if (Kinds.size() > 1 && !all_of(Kinds, getHeapRank))
      return createStringError("two resources have " + Kinds[0].getName() +
                               ", and they differ in kind or format");
    auto Key = [](const Binding &B) {
      return std::tuple(getHeapRank(B), B.Shape.View, B.Shape.Texel.Id,
                        B.Shape.Samples);
    };
    sort(Kinds,
         [&](const Binding &A, const Binding &B) { return Key(A) < Key(B); });
    for (auto [Index, B] : enumerate(Kinds)) {
      B.First = Index * UnboundedCount;
      if (B.hasImage() && B.ComparesDepth)
        B.Shape.Texel = Format::getDepth();
      Bindings.push_back(std::move(B));
    }
  }
  return Bindings;
}
