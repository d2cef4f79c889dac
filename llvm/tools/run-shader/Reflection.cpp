//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the compute entry point and the descriptors of a SPIR-V module.
//
//===----------------------------------------------------------------------===//

#include "Reflection.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp>

using namespace llvm;
using namespace strut;

/// An array of resources without a bound gets this many.
static constexpr uint32_t UnboundedCount = 4;

namespace {

struct Instruction {
  spv::Op Op = spv::OpNop;
  ArrayRef<uint32_t> Operands;
};

class Reflector {
public:
  void read(Instruction I, Shader &S);

private:
  void addVariable(uint32_t Pointer, uint32_t Variable, uint32_t Class,
                   Shader &S);
  VkFormat getFormat(Instruction Image) const;

  DenseMap<uint32_t, Instruction> Definitions;
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Decorations;
  DenseSet<uint32_t> ReadOnlyBlocks;
};

} // namespace

VkFormat Reflector::getFormat(Instruction Image) const {
  Instruction Lane = Definitions.lookup(Image.Operands[1]);
  unsigned Kind = Lane.Op == spv::OpTypeFloat ? 2 : Lane.Operands[2];
  // Vulkan numbers each size's formats as unsigned, signed, float.
  switch (Image.Operands[7]) {
  case spv::ImageFormatR32f:
  case spv::ImageFormatR32i:
  case spv::ImageFormatR32ui:
    return VkFormat(VK_FORMAT_R32_UINT + Kind);
  case spv::ImageFormatRg32f:
  case spv::ImageFormatRg32i:
  case spv::ImageFormatRg32ui:
    return VkFormat(VK_FORMAT_R32G32_UINT + Kind);
  default:
    return VkFormat(VK_FORMAT_R32G32B32A32_UINT + Kind);
  }
}

void Reflector::addVariable(uint32_t Pointer, uint32_t Variable, uint32_t Class,
                            Shader &S) {
  if (!Decorations.contains({Variable, spv::DecorationBinding}))
    return;
  Binding &B = S.Bindings.emplace_back();
  B.Set = Decorations.lookup({Variable, spv::DecorationDescriptorSet});
  B.Number = Decorations.lookup({Variable, spv::DecorationBinding});

  Instruction Type =
      Definitions.lookup(Definitions.lookup(Pointer).Operands[2]);
  B.Buffers.resize(1);
  if (Type.Op == spv::OpTypeArray || Type.Op == spv::OpTypeRuntimeArray) {
    B.Buffers.resize(Type.Op == spv::OpTypeArray
                         ? Definitions.lookup(Type.Operands[2]).Operands[2]
                         : UnboundedCount);
    Type = Definitions.lookup(Type.Operands[1]);
  }
  if (Type.Op == spv::OpTypeImage && Type.Operands[2] == spv::DimBuffer) {
    B.IsWritable = Type.Operands[6] == 2;
    B.Type = B.IsWritable ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                          : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    B.Format = getFormat(Type);
  } else if (Type.Op != spv::OpTypeStruct) {
    B.Type = VK_DESCRIPTOR_TYPE_MAX_ENUM;
  } else if (Class == spv::StorageClassUniform &&
             !Decorations.contains(
                 {Type.Operands[0], spv::DecorationBufferBlock})) {
    B.Type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  } else {
    B.IsWritable = !ReadOnlyBlocks.contains(Type.Operands[0]);
  }
}

void Reflector::read(Instruction I, Shader &S) {
  ArrayRef<uint32_t> Operands = I.Operands;
  if (I.Op >= spv::OpTypeVoid && I.Op <= spv::OpTypePointer)
    Definitions[Operands[0]] = I;
  else if (I.Op == spv::OpConstant || I.Op == spv::OpSpecConstant)
    Definitions[Operands[1]] = I;
  else if (I.Op == spv::OpDecorate)
    Decorations[{Operands[0], Operands[1]}] = Operands.back();
  else if (I.Op == spv::OpMemberDecorate &&
           Operands[2] == spv::DecorationNonWritable)
    ReadOnlyBlocks.insert(Operands[0]);
  else if (I.Op == spv::OpEntryPoint &&
           Operands[0] == spv::ExecutionModelGLCompute && S.EntryPoint.empty())
    S.EntryPoint = reinterpret_cast<const char *>(&Operands[2]);
  else if (I.Op == spv::OpVariable)
    addVariable(Operands[0], Operands[1], Operands[2], S);
}

Expected<Shader> Shader::reflect(ArrayRef<uint32_t> Code) {
  // A driver may do anything with an invalid module, and so would this reader.
  std::string Fault;
  spvtools::SpirvTools Tools(SPV_ENV_VULKAN_1_3);
  Tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *Text) { Fault = Text; });
  spvtools::ValidatorOptions Rules;
  Rules.SetScalarBlockLayout(true);
  if (!Tools.Validate(Code.data(), Code.size(), Rules) ||
      Code[0] != spv::MagicNumber)
    return createStringError("not valid SPIR-V: " + StringRef(Fault).rtrim());

  Shader S = {Code};
  Reflector Reader;
  constexpr size_t HeaderSize = 5;
  for (Code = Code.drop_front(HeaderSize); !Code.empty();) {
    size_t Length = Code[0] >> spv::WordCountShift;
    Reader.read({spv::Op(Code[0] & spv::OpCodeMask), Code.slice(1, Length - 1)},
                S);
    Code = Code.drop_front(Length);
  }
  if (S.EntryPoint.empty())
    return createStringError("the module has no compute shader");

  auto Key = [](const Binding &B) { return std::pair(B.Set, B.Number); };
  sort(S.Bindings, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  for (auto [Index, B] : enumerate(S.Bindings)) {
    if (B.Type == VK_DESCRIPTOR_TYPE_MAX_ENUM)
      return createStringError("binding " + Twine(B.Number) +
                               " is not a buffer");
    if (Index > 0 && Key(B) == Key(S.Bindings[Index - 1]))
      return createStringError("two resources have binding " + Twine(B.Number));
  }
  return S;
}
