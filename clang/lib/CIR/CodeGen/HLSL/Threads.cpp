//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The intrinsics that involve other threads: barriers, waves, quads and
// derivatives. With them go those that act on the thread itself.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using Operation = Instruction::Operation;

static Rows emitBarrier(BuiltinCall &call) {
  bool inGroup = call.name.starts_with("Group");
  uint32_t semantics = spv::MemorySemanticsAcquireReleaseMask;
  if (!call.name.starts_with("Device"))
    semantics |= spv::MemorySemanticsWorkgroupMemoryMask;
  if (!inGroup)
    semantics |= spv::MemorySemanticsUniformMemoryMask |
                 spv::MemorySemanticsImageMemoryMask;
  bool waits = call.name.ends_with("Sync");
  Instruction barrier =
      waits ? call.start(spv::OpControlBarrier, Instruction::Waits)
                  .constant(spv::ScopeWorkgroup)
            : call.start(spv::OpMemoryBarrier, Instruction::Writes);
  barrier.constant(inGroup ? spv::ScopeWorkgroup : spv::ScopeDevice)
      .constant(semantics)
      .emit();
  return {};
}

//===----------------------------------------------------------------------===//
// Pixels
//===----------------------------------------------------------------------===//

static void discard(FunctionGen &f) {
  if (f.module.shader->options.discardsByDemoting())
    f.builder.createIntrinsic("spv.discard", {}, {});
  else
    Instruction(f, "discard", spv::OpKill, Instruction::Ends).emit();
}

static Rows emitClip(BuiltinCall &call) {
  Number isOutside;
  for (Number row : call.args[0].rows)
    for (unsigned lane : llvm::seq(row.size()))
      isOutside = isOutside ? isOutside | (row[lane] < 0) : row[lane] < 0;
  call.f.builder.createIf(isOutside, [&] { discard(call.f); });
  return {};
}

/// Vulkan has derivatives only of 32 bits.
static Number emitDerivative(BuiltinCall &call, const Rows &x) {
  Number wide = x[0].to(call.f.ast.FloatTy);
  Instruction derivative = call.start(spv::Op(call.data), Instruction::Derives);
  if (call.name.contains('_'))
    derivative.needs(spv::CapabilityDerivativeControl);
  return derivative.values(wide).emit(wide.getType()).to(x[0].getElement());
}

static Number emitInterpolation(BuiltinCall &call, const Rows &x) {
  Instruction evaluate(call.f, GLSLstd450(call.data));
  evaluate.operation.Name = call.name;
  evaluate.needs(spv::CapabilityInterpolationFunction)
      .add(Operation::Interpolant, Value(x[0]));
  // An offset is in sixteenths of a pixel.
  if (x.size() > 1)
    evaluate.values(x[1].size() == 2 ? x[1].to(call.f.ast.FloatTy) / 16 : x[1]);
  return evaluate.emit(x[0].getType());
}

static Rows emitPrintf(BuiltinCall &call) {
  evaluateArguments(call, 1);
  constexpr uint32_t debugPrintf = 1;
  Instruction print = call.start(spv::OpExtInst, Instruction::Writes);
  print.add(Operation::InstructionSet, {}, 0, "NonSemantic.DebugPrintf")
      .literal(debugPrintf)
      .add(Operation::String, {}, 0,
           cast<StringLiteral>(call.e->getArg(0)->IgnoreParens())->getBytes());
  for (const BuiltinCall::Argument &arg : llvm::drop_begin(call.args))
    print.add(arg.rows[0].isSigned() ? Operation::Signed : Operation::Value,
              Value(arg.rows[0]));
  print.emit();
  return {};
}

//===----------------------------------------------------------------------===//
// Waves
//===----------------------------------------------------------------------===//

static Instruction inWave(const BuiltinCall &call, spv::Op opcode,
                          spv::Capability capability) {
  return call.start(opcode, Instruction::Converges)
      .needs(capability)
      .constant(spv::ScopeSubgroup);
}

static Number emitBallot(const BuiltinCall &call, Number truth) {
  return inWave(call, spv::OpGroupNonUniformBallot,
                spv::CapabilityGroupNonUniformBallot)
      .values(truth)
      .emit(getVectorType(call.f.getType(call.f.ast.UnsignedIntTy), 4));
}

static Number emitCount(BuiltinCall &call, const Rows &x) {
  Number bits = emitBallot(call, x[0]);
  return inWave(call, spv::OpGroupNonUniformBallotBitCount,
                spv::CapabilityGroupNonUniformBallot)
      .literal(call.name.contains("Active") ? spv::GroupOperationReduce
                                            : spv::GroupOperationExclusiveScan)
      .values(x.size() > 1 ? bits & x[1] : bits)
      .emit(call.getType());
}

/// The row holds the opcode for signed integers. Those for the other kinds of
/// number follow it.
static Number emitArithmetic(BuiltinCall &call, const Rows &x) {
  auto opcode = spv::Op(call.data);
  if (opcode == spv::OpGroupNonUniformSMin ||
      opcode == spv::OpGroupNonUniformSMax)
    opcode = spv::Op(opcode + (x[0].isFloat() ? 2 : !x[0].isSigned()));
  else
    opcode = spv::Op(opcode + x[0].isFloat());
  bool isPartitioned = x.size() > 1;
  return inWave(call, opcode,
                isPartitioned ? spv::CapabilityGroupNonUniformPartitionedNV
                              : spv::CapabilityGroupNonUniformArithmetic)
      .literal(isPartitioned ? spv::GroupOperationPartitionedExclusiveScanNV
               : call.name.contains("Prefix") ? spv::GroupOperationExclusiveScan
                                              : spv::GroupOperationReduce)
      .values(x)
      .emit(x[0].getType());
}

static Number swapInQuad(const BuiltinCall &call, Number x,
                         unsigned direction) {
  return inWave(call, spv::OpGroupNonUniformQuadSwap,
                spv::CapabilityGroupNonUniformQuad)
      .values(x)
      .constant(direction)
      .emit(x.getType());
}

static Number emitQuadVote(BuiltinCall &call, const Rows &x) {
  Number result = x[0];
  for (unsigned direction : {0, 1})
    result = apply(call.name == "QuadAll" ? BO_And : BO_Or, result,
                   swapInQuad(call, result, direction));
  return result;
}

static void addWaves(BuiltinTable &table) {
  using Call = BuiltinCall;
  for (auto [name, builtIn] :
       {std::pair("WaveGetLaneCount", spv::BuiltInSubgroupSize),
        {"WaveGetLaneIndex", spv::BuiltInSubgroupLocalInvocationId},
        {"GetGroupWaveCount", spv::BuiltInNumSubgroups},
        {"GetGroupWaveIndex", spv::BuiltInSubgroupId}})
    table.add(name, readBuiltIn, builtIn);
  for (auto [names, opcode] :
       {std::pair("WaveActiveSum WavePrefixSum WaveMultiPrefixSum",
                  spv::OpGroupNonUniformIAdd),
        {"WaveActiveProduct WavePrefixProduct WaveMultiPrefixProduct",
         spv::OpGroupNonUniformIMul},
        {"WaveActiveMin", spv::OpGroupNonUniformSMin},
        {"WaveActiveMax", spv::OpGroupNonUniformSMax},
        {"WaveActiveBitAnd WaveMultiPrefixBitAnd",
         spv::OpGroupNonUniformBitwiseAnd},
        {"WaveActiveBitOr WaveMultiPrefixBitOr",
         spv::OpGroupNonUniformBitwiseOr},
        {"WaveActiveBitXor WaveMultiPrefixBitXor",
         spv::OpGroupNonUniformBitwiseXor}})
    table.add(names, emitArithmetic, opcode);
  table.add("WaveActiveCountBits WavePrefixCountBits WaveMultiPrefixCountBits",
            emitCount);
  table.add("WaveActiveBallot",
            [](Call &call, const Rows &x) { return emitBallot(call, x[0]); });
  table.add("WaveIsFirstLane", [](Call &call, const Rows &) {
    return inWave(call, spv::OpGroupNonUniformElect,
                  spv::CapabilityGroupNonUniform)
        .emit(call.getType());
  });
  auto vote = [](Call &call, const Rows &x) {
    return x[0].map([&](Number lane) {
      return inWave(call, spv::Op(call.data),
                    spv::CapabilityGroupNonUniformVote)
          .values(lane)
          .emit(call.f.builder.boolType);
    });
  };
  table.add("WaveActiveAllTrue", vote, spv::OpGroupNonUniformAll);
  table.add("WaveActiveAnyTrue", vote, spv::OpGroupNonUniformAny);
  table.add("WaveActiveAllEqual", vote, spv::OpGroupNonUniformAllEqual);
  table.add("WaveReadLaneFirst", [](Call &call, const Rows &x) {
    return inWave(call, spv::OpGroupNonUniformBroadcastFirst,
                  spv::CapabilityGroupNonUniformBallot)
        .values(x)
        .emit(x[0].getType());
  });
  table.add("WaveReadLaneAt", [](Call &call, const Rows &x) {
    return inWave(call, spv::OpGroupNonUniformShuffle,
                  spv::CapabilityGroupNonUniformShuffle)
        .values(x)
        .emit(x[0].getType());
  });
  table.add("WaveMatch", [](Call &call, const Rows &x) {
    return call.start(spv::OpGroupNonUniformPartitionNV, Instruction::Converges)
        .needs(spv::CapabilityGroupNonUniformPartitionedNV)
        .values(x)
        .emit(call.getType());
  });
  table.add("QuadReadLaneAt", [](Call &call, const Rows &x) {
    return inWave(call, spv::OpGroupNonUniformQuadBroadcast,
                  spv::CapabilityGroupNonUniformQuad)
        .values(x)
        .emit(x[0].getType());
  });
  unsigned direction = 0;
  for (llvm::StringRef name :
       {"QuadReadAcrossX", "QuadReadAcrossY", "QuadReadAcrossDiagonal"})
    table.add(
        name,
        [](Call &call, const Rows &x) {
          return swapInQuad(call, x[0], call.data);
        },
        direction++);
  table.add("QuadAll QuadAny", emitQuadVote);
}

Rows CIRGen::hlsl::readBuiltIn(BuiltinCall &call) {
  return loadRows(call.f,
                  call.f.module.shader->globals.getBuiltIn(
                      call.f, spv::BuiltIn(call.data), call.e->getType()));
}

void CIRGen::hlsl::addThreadOperations(BuiltinTable &table) {
  using Call = BuiltinCall;
  addWaves(table);
  table.add(
      "AllMemoryBarrier AllMemoryBarrierWithGroupSync DeviceMemoryBarrier "
      "DeviceMemoryBarrierWithGroupSync GroupMemoryBarrier "
      "GroupMemoryBarrierWithGroupSync",
      emitBarrier);
  for (auto [name, opcode] : {std::pair("ddx", spv::OpDPdx),
                              {"ddy", spv::OpDPdy},
                              {"fwidth", spv::OpFwidth},
                              {"ddx_fine", spv::OpDPdxFine},
                              {"ddy_fine", spv::OpDPdyFine},
                              {"ddx_coarse", spv::OpDPdxCoarse},
                              {"ddy_coarse", spv::OpDPdyCoarse}})
    table.add(name, emitDerivative, opcode);
  table.add("EvaluateAttributeCentroid", emitInterpolation,
            GLSLstd450InterpolateAtCentroid);
  table.add("EvaluateAttributeAtSample", emitInterpolation,
            GLSLstd450InterpolateAtSample);
  table.add("EvaluateAttributeSnapped", emitInterpolation,
            GLSLstd450InterpolateAtOffset);
  table.add("GetAttributeAtVertex", [](Call &call, const Rows &x) {
    return call.start(spv::OpLoad)
        .add(Operation::Interpolant, Value(x[0]))
        .values(x[1])
        .emit(x[0].getType());
  });
  table.add("clip", emitClip);
  table.add("__hlsl_discard",
            [](Call &call) { return discard(call.f), Rows(); });
  table.add("IsHelperLane", [](Call &call, const Rows &) {
    return call.start(spv::OpIsHelperInvocationEXT, Instruction::Writes)
        .needs(spv::CapabilityDemoteToHelperInvocation)
        .emit(call.getType());
  });
  table.addLazy("printf", emitPrintf);
  table.add("vk::ReadClock", [](Call &call, const Rows &x) {
    return call.start(spv::OpReadClockKHR, Instruction::Writes)
        .needs(spv::CapabilityShaderClockKHR)
        .values(x)
        .emit(call.getType());
  });
}
