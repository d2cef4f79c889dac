//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Follows the operand of each sampling instruction back to its variables.
//
//===----------------------------------------------------------------------===//

#include "Sampling.h"

using namespace llvm;
using namespace strut;

namespace {

/// Leads from a value or a pointer to those that it may have come from.
class Origins {
public:
  explicit Origins(const SPIRVModule &M);
  DenseSet<uint32_t> trace(SmallVector<uint32_t> Pending) const;

private:
  DenseMap<uint32_t, SmallVector<uint32_t, 2>> Sources;
};

} // namespace

Origins::Origins(const SPIRVModule &M) {
  DenseMap<uint32_t, SmallVector<uint32_t>> Parameters;
  SmallVector<Instruction> Calls;
  uint32_t Function = 0;
  for (Instruction I : M.getInstructions()) {
    switch (I.Op) {
    case spv::OpFunction:
      Function = I.Result;
      break;
    case spv::OpFunctionParameter:
      Parameters[Function].push_back(I.Result);
      break;
    case spv::OpFunctionCall:
      Calls.push_back(I);
      [[fallthrough]];
    case spv::OpLoad:
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain:
    case spv::OpCopyObject:
    case spv::OpImage:
      Sources[I.Result].push_back(I.Operands[0]);
      break;
    case spv::OpSampledImage:
    case spv::OpSelect:
    case spv::OpPhi:
      append_range(Sources[I.Result], I.Operands);
      break;
    case spv::OpStore:
      Sources[I.Operands[0]].push_back(I.Operands[1]);
      break;
    case spv::OpReturnValue:
      Sources[Function].push_back(I.Operands[0]);
      break;
    default:
      break;
    }
  }
  for (Instruction Call : Calls)
    for (auto [Parameter, Argument] :
         zip(Parameters[Call.Operands[0]], Call.Operands.drop_front()))
      Sources[Parameter].push_back(Argument);
}

DenseSet<uint32_t> Origins::trace(SmallVector<uint32_t> Pending) const {
  DenseSet<uint32_t> Reached;
  while (!Pending.empty()) {
    uint32_t Id = Pending.pop_back_val();
    if (Reached.insert(Id).second)
      append_range(Pending, Sources.lookup(Id));
  }
  return Reached;
}

static bool comparesDepth(spv::Op Op) {
  return is_contained(
      {spv::OpImageSampleDrefImplicitLod, spv::OpImageSampleDrefExplicitLod,
       spv::OpImageSampleProjDrefImplicitLod,
       spv::OpImageSampleProjDrefExplicitLod, spv::OpImageDrefGather,
       spv::OpImageSparseSampleDrefImplicitLod,
       spv::OpImageSparseSampleDrefExplicitLod, spv::OpImageSparseDrefGather},
      Op);
}

Sampling::Sampling(const SPIRVModule &M) {
  SmallVector<uint32_t> Compared, Integral;
  for (Instruction I : M.getInstructions()) {
    if (comparesDepth(I.Op))
      Compared.push_back(I.Operands[0]);
    Instruction Type = M.get(I.Type);
    if (Type.Op == spv::OpTypeSampledImage &&
        M.get(M.get(Type.Operands[0]).Operands[0]).Op == spv::OpTypeInt)
      Integral.push_back(I.Result);
  }
  Origins Graph(M);
  ComparesDepth = Graph.trace(Compared);
  ReadsIntegers = Graph.trace(Integral);
}
