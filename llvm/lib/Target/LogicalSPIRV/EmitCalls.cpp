//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the intrinsics that are one SPIR-V instruction, or two.
//
//===----------------------------------------------------------------------===//

#include "ValueTable.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;
using namespace llvm::spirv;

namespace {

struct ExtendedRow {
  Intrinsic::ID ID;
  GLSLstd450 Instruction;
};

struct CoreRow {
  Intrinsic::ID ID;
  spv::Op Op;
  spv::Capability Needs = spv::CapabilityShader;
  spv::Op OnFloats = Op;
};

} // namespace

static constexpr ExtendedRow ExtendedInstructions[] = {
    {Intrinsic::abs, GLSLstd450SAbs},
    {Intrinsic::acos, GLSLstd450Acos},
    {Intrinsic::asin, GLSLstd450Asin},
    {Intrinsic::atan, GLSLstd450Atan},
    {Intrinsic::atan2, GLSLstd450Atan2},
    {Intrinsic::ceil, GLSLstd450Ceil},
    {Intrinsic::cos, GLSLstd450Cos},
    {Intrinsic::cosh, GLSLstd450Cosh},
    {Intrinsic::exp, GLSLstd450Exp},
    {Intrinsic::exp2, GLSLstd450Exp2},
    {Intrinsic::fabs, GLSLstd450FAbs},
    {Intrinsic::floor, GLSLstd450Floor},
    {Intrinsic::fma, GLSLstd450Fma},
    {Intrinsic::fmuladd, GLSLstd450Fma},
    {Intrinsic::ldexp, GLSLstd450Ldexp},
    {Intrinsic::log, GLSLstd450Log},
    {Intrinsic::log2, GLSLstd450Log2},
    {Intrinsic::maxnum, GLSLstd450NMax},
    {Intrinsic::minnum, GLSLstd450NMin},
    {Intrinsic::nearbyint, GLSLstd450RoundEven},
    {Intrinsic::pow, GLSLstd450Pow},
    {Intrinsic::rint, GLSLstd450RoundEven},
    {Intrinsic::round, GLSLstd450Round},
    {Intrinsic::roundeven, GLSLstd450RoundEven},
    {Intrinsic::sin, GLSLstd450Sin},
    {Intrinsic::sinh, GLSLstd450Sinh},
    {Intrinsic::smax, GLSLstd450SMax},
    {Intrinsic::smin, GLSLstd450SMin},
    {Intrinsic::sqrt, GLSLstd450Sqrt},
    {Intrinsic::tan, GLSLstd450Tan},
    {Intrinsic::tanh, GLSLstd450Tanh},
    {Intrinsic::trunc, GLSLstd450Trunc},
    {Intrinsic::umax, GLSLstd450UMax},
    {Intrinsic::umin, GLSLstd450UMin},
    {Intrinsic::spv_cross, GLSLstd450Cross},
    {Intrinsic::spv_degrees, GLSLstd450Degrees},
    {Intrinsic::spv_distance, GLSLstd450Distance},
    {Intrinsic::spv_faceforward, GLSLstd450FaceForward},
    {Intrinsic::spv_firstbitlow, GLSLstd450FindILsb},
    {Intrinsic::spv_firstbitshigh, GLSLstd450FindSMsb},
    {Intrinsic::spv_firstbituhigh, GLSLstd450FindUMsb},
    {Intrinsic::spv_frac, GLSLstd450Fract},
    {Intrinsic::spv_length, GLSLstd450Length},
    {Intrinsic::spv_lerp, GLSLstd450FMix},
    {Intrinsic::spv_nclamp, GLSLstd450NClamp},
    {Intrinsic::spv_normalize, GLSLstd450Normalize},
    {Intrinsic::spv_radians, GLSLstd450Radians},
    {Intrinsic::spv_reflect, GLSLstd450Reflect},
    {Intrinsic::spv_refract, GLSLstd450Refract},
    {Intrinsic::spv_rsqrt, GLSLstd450InverseSqrt},
    {Intrinsic::spv_sclamp, GLSLstd450SClamp},
    {Intrinsic::spv_smoothstep, GLSLstd450SmoothStep},
    {Intrinsic::spv_step, GLSLstd450Step},
    {Intrinsic::spv_uclamp, GLSLstd450UClamp},
    {Intrinsic::spv_unpackhalf2x16, GLSLstd450UnpackHalf2x16},
};

static constexpr CoreRow CoreInstructions[] = {
    {Intrinsic::bitreverse, spv::OpBitReverse},
    {Intrinsic::ctpop, spv::OpBitCount},
    {Intrinsic::spv_all, spv::OpAll},
    {Intrinsic::spv_any, spv::OpAny},
    {Intrinsic::spv_fdot, spv::OpDot},
    {Intrinsic::spv_isinf, spv::OpIsInf},
    {Intrinsic::spv_isnan, spv::OpIsNan},
    {Intrinsic::spv_resource_nonuniformindex, spv::OpCopyObject},
};

static constexpr CoreRow Derivatives[] = {
    {Intrinsic::spv_ddx, spv::OpDPdx},
    {Intrinsic::spv_ddy, spv::OpDPdy},
    {Intrinsic::spv_fwidth, spv::OpFwidth},
    {Intrinsic::spv_ddx_coarse, spv::OpDPdxCoarse,
     spv::CapabilityDerivativeControl},
    {Intrinsic::spv_ddy_coarse, spv::OpDPdyCoarse,
     spv::CapabilityDerivativeControl},
    {Intrinsic::spv_ddx_fine, spv::OpDPdxFine,
     spv::CapabilityDerivativeControl},
    {Intrinsic::spv_ddy_fine, spv::OpDPdyFine,
     spv::CapabilityDerivativeControl},
};

static constexpr spv::Capability Arithmetic =
    spv::CapabilityGroupNonUniformArithmetic;
static constexpr spv::Capability Ballot = spv::CapabilityGroupNonUniformBallot;
static constexpr spv::Capability Vote = spv::CapabilityGroupNonUniformVote;

static constexpr CoreRow WaveOperations[] = {
    {Intrinsic::spv_wave_all, spv::OpGroupNonUniformAll, Vote},
    {Intrinsic::spv_wave_any, spv::OpGroupNonUniformAny, Vote},
    {Intrinsic::spv_wave_ballot, spv::OpGroupNonUniformBallot, Ballot},
    {Intrinsic::spv_wave_is_first_lane, spv::OpGroupNonUniformElect,
     spv::CapabilityGroupNonUniform},
    {Intrinsic::spv_wave_readlane, spv::OpGroupNonUniformShuffle,
     spv::CapabilityGroupNonUniformShuffle},
    {Intrinsic::spv_wave_reduce_max, spv::OpGroupNonUniformSMax, Arithmetic,
     spv::OpGroupNonUniformFMax},
    {Intrinsic::spv_wave_reduce_min, spv::OpGroupNonUniformSMin, Arithmetic,
     spv::OpGroupNonUniformFMin},
    {Intrinsic::spv_wave_reduce_sum, spv::OpGroupNonUniformIAdd, Arithmetic,
     spv::OpGroupNonUniformFAdd},
    {Intrinsic::spv_wave_reduce_umax, spv::OpGroupNonUniformUMax, Arithmetic},
    {Intrinsic::spv_wave_reduce_umin, spv::OpGroupNonUniformUMin, Arithmetic},
};

template <typename RowT, size_t N>
static const RowT *lookup(const RowT (&Table)[N], Intrinsic::ID ID) {
  const RowT *Row = find_if(Table, [&](const RowT &R) { return R.ID == ID; });
  return Row == std::end(Table) ? nullptr : Row;
}

static Error emitCore(CallInst &Call, const CoreRow &Row,
                      ArrayRef<Word> Leading, ValueTable &Values) {
  Values.Out.require(Row.Needs);
  Values.map(Call, Call.getType()->isFPOrFPVectorTy() ? Row.OnFloats : Row.Op,
             Leading, SmallVector<Value *, 3>(Call.args()));
  return Error::success();
}

Error spirv::createCallError(const CallInst &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (isa<IntrinsicInst>(Call))
    return createStringError("SPIR-V cannot express '" + Name + "'");
  return createStringError("'" + demangle(Name) +
                           "' is called but not defined");
}

static Error emitSpecial(CallInst &Call, ValueTable &Values) {
  ModuleBuilder &Out = Values.Out;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::spv_discard:
    if (!Values.isPixelShader())
      return createStringError("only a pixel shader can discard");
    Out.require(spv::CapabilityDemoteToHelperInvocation);
    Values.emit(spv::OpDemoteToHelperInvocation, {});
    return Error::success();
  case Intrinsic::arithmetic_fence:
    Values.set(Call, Values.getPieces(Call.getArgOperand(0)));
    return Error::success();
  case Intrinsic::spv_group_memory_barrier_with_group_sync: {
    Id Group = Out.getUInt(spv::ScopeWorkgroup);
    Values.emit(spv::OpControlBarrier,
                {Group, Group,
                 Out.getUInt(spv::MemorySemanticsAcquireReleaseMask |
                             spv::MemorySemanticsWorkgroupMemoryMask)});
    return Error::success();
  }
  case Intrinsic::spv_wave_active_countbits: {
    Out.require(Ballot);
    Id Wave = Out.getUInt(spv::ScopeSubgroup);
    Id Bits = Values.emit(spv::OpGroupNonUniformBallot,
                          FixedVectorType::get(Call.getType(), 4),
                          {Wave, Values.get(Call.getArgOperand(0))});
    Values.set(Call,
               Values.emit(spv::OpGroupNonUniformBallotBitCount, Call.getType(),
                           {Wave, spv::GroupOperationReduce, Bits}));
    return Error::success();
  }
  default:
    break;
  }

  StringRef Name = Call.getCalledOperand()->getName();
  if (Name.contains("__spirv_SpecConstant") && Call.arg_size() == 2 &&
      isa<ConstantInt>(Call.getArgOperand(0)) &&
      isa<ConstantInt, ConstantFP>(Call.getArgOperand(1))) {
    Values.set(Call,
               Values.Decls.getSpecConstant(
                   cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue(),
                   cast<Constant>(Call.getArgOperand(1))));
    return Error::success();
  }
  return createCallError(Call);
}

Error spirv::emitCall(CallInst &Call, ValueTable &Values) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (const ExtendedRow *Row = lookup(ExtendedInstructions, ID)) {
    SmallVector<Value *, 3> Operands(Call.args());
    if (ID == Intrinsic::abs)
      Operands.pop_back();
    Values.map(Call, spv::OpExtInst,
               {Values.Out.getInstructionSet("GLSL.std.450"), Row->Instruction},
               Operands);
    return Error::success();
  }
  if (const CoreRow *Row = lookup(CoreInstructions, ID))
    return emitCore(Call, *Row, {}, Values);
  if (const CoreRow *Row = lookup(Derivatives, ID)) {
    if (Error Failure = Values.requireDerivatives(Intrinsic::getBaseName(ID)))
      return Failure;
    return emitCore(Call, *Row, {}, Values);
  }
  if (const CoreRow *Row = lookup(WaveOperations, ID)) {
    Words Leading = {Values.Out.getUInt(spv::ScopeSubgroup)};
    if (Row->Needs == Arithmetic)
      Leading.push_back(spv::GroupOperationReduce);
    return emitCore(Call, *Row, Leading, Values);
  }
  return emitSpecial(Call, Values);
}
