//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table of intrinsics and methods. CIRGen has a row for each name.
//
//===----------------------------------------------------------------------===//

#include "HLSLSignatures.h"
#include "clang/Sema/HLSLTyping.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;
using namespace clang::shader;
using R = const Resource &;

static bool isSampled(R Of) { return Of.hasMips(); }
static bool isGathered(R Of) {
  return Of.hasMips() && Of.Image.Dim != spv::Dim1D &&
         Of.Image.Dim != spv::Dim3D;
}
static bool isFlatGathered(R Of) {
  return Of.hasMips() && Of.Image.Dim == spv::Dim2D;
}
static bool isCompared(R Of) {
  return Of.hasMips() && Of.Image.Dim != spv::Dim3D;
}
static bool isMipped(R Of) {
  return Of.hasMips() && Of.Image.Dim != spv::DimCube;
}
static bool isMultisampled(R Of) {
  return Of.Image.IsMultisampled && !Of.isSubpass();
}
static bool isPlain(R Of) {
  return Of.Kind == Resource::Texture && !Of.hasMips() &&
         !Of.Image.IsMultisampled && !Of.isSubpass();
}
static bool isSubpass(R Of) {
  return Of.isSubpass() && !Of.Image.IsMultisampled;
}
static bool isSampledSubpass(R Of) {
  return Of.isSubpass() && Of.Image.IsMultisampled;
}
static bool isSizedTexture(R Of) {
  return Of.Kind == Resource::Texture && !Of.isSubpass();
}
static bool isStructured(R Of) { return Of.Kind == Resource::Structured; }
static bool isIndexed(R Of) { return isStructured(Of) && !Of.IsQueue; }
static bool isCounted(R Of) { return Of.hasCounter() && !Of.IsQueue; }
static bool isAppended(R Of) {
  return Of.Name.starts_with("Append") || Of.Kind == Resource::Stream;
}
static bool isConsumed(R Of) { return Of.Name.starts_with("Consume"); }
static bool isStream(R Of) { return Of.Kind == Resource::Stream; }
static bool isRaw(R Of) { return Of.Kind == Resource::ByteAddress; }
static bool isWritableRaw(R Of) { return isRaw(Of) && Of.IsWritable; }
static bool isQuery(R Of) { return Of.Kind == Resource::RayQuery; }

using S = Signature;
static constexpr bool NoMatrices = false;

// clang-format off
static constexpr Signature Signatures[] = {
    // Arithmetic
    {"T", "abs", "T", S::Number},
    {"T", "min max", "T, T", S::Number},
    {"T", "clamp mad", "T, T, T", S::Number},
    {"int*", "sign", "T", S::Number},
    {"T", "rcp saturate", "T", S::Wide},
    {"T", "fma", "T, T, T", S::Wide},
    {"T", "acos asin atan ceil cos cosh degrees exp exp2 floor frac log log10 "
          "log2 radians round rsqrt sin sinh sqrt tan tanh trunc", "T", S::Real},
    {"T", "atan2 fmod ldexp pow step", "T, T", S::Real},
    {"T", "lerp smoothstep", "T, T, T", S::Real},
    {"bool*", "isfinite isinf isnan isnormal", "T", S::Real},
    {"void", "sincos", "T, out T, out T", S::Real},
    {"T", "frexp modf", "T, out T", S::Real},
    {"float", "__hlsl_infinity", ""},

    // Logic
    {"bool", "all any", "bool*"},
    {"bool*", "and or", "bool*, bool*"},
    {"T", "select", "bool*, T, T"},

    // Geometry
    {"E", "dot", "T, T", S::Number, nullptr, NoMatrices},
    {"E", "length", "T", S::Real, nullptr, NoMatrices},
    {"E", "distance", "T, T", S::Real, nullptr, NoMatrices},
    {"T", "normalize", "T", S::Real, nullptr, NoMatrices},
    {"T", "reflect", "T, T", S::Real, nullptr, NoMatrices},
    {"T", "refract", "T, T, E", S::Real, nullptr, NoMatrices},
    {"T", "faceforward", "T, T, T", S::Real, nullptr, NoMatrices},
    {"E3", "cross", "E3, E3", S::Real},
    {"E4", "dst", "E4, E4", S::Number},
    {"E4", "lit", "E, E, E", S::Real},
    {"float", "dot2add", "half2, half2, float"},
    {"", "mul transpose determinant", "", S::Special},

    // Bits
    {"float*", "asfloat", "T", S::Bits32},
    {"int*", "asint", "T", S::Bits32},
    {"uint*", "asuint", "T", S::Bits32},
    {"void", "asuint", "double*, out uint*, out uint*"},
    {"half*", "asfloat16", "T", S::Bits16},
    {"int16_t*", "asint16", "T", S::Bits16},
    {"uint16_t*", "asuint16", "T", S::Bits16},
    {"double*", "asdouble", "uint*, uint*"},
    {"uint*", "countbits firstbithigh firstbitlow", "T", S::Integer},
    {"T", "reversebits", "T", S::Integer},
    {"float*", "f16tof32", "uint*"},
    {"uint*", "f32tof16", "float*"},
    {"uint*", "AddUint64", "uint*, uint*", S::Any, nullptr, NoMatrices},

    // Packed bytes
    {"int", "dot4add_i8packed", "uint, uint, int"},
    {"uint", "dot4add_u8packed", "uint, uint, uint"},
    {"int4", "D3DCOLORtoUBYTE4", "float4"},
    {"uint", "pack_u8 pack_s8 pack_clamp_u8 pack_clamp_s8", "E4", S::Integer},
    {"uint4", "unpack_u8u32", "uint"},
    {"int4", "unpack_s8s32", "uint"},
    {"uint16_t4", "unpack_u8u16", "uint"},
    {"int16_t4", "unpack_s8s16", "uint"},
    {"uint4", "msad4", "uint, uint2, uint4"},

    // Memory
    {"void", "AllMemoryBarrier AllMemoryBarrierWithGroupSync "
             "DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync "
             "GroupMemoryBarrier GroupMemoryBarrierWithGroupSync", ""},
    {"void", "InterlockedAdd InterlockedAnd InterlockedExchange InterlockedMax "
             "InterlockedMin InterlockedOr InterlockedXor",
     "ref T, T value, ? out T original"},
    {"void", "InterlockedCompareStore InterlockedCompareStoreFloatBitwise",
     "ref T, T expected, T value"},
    {"void", "InterlockedCompareExchange InterlockedCompareExchangeFloatBitwise",
     "ref T, T expected, T value, out T original"},
    {"T", "NonUniformResourceIndex", "T"},
    {"bool", "CheckAccessFullyMapped", "uint"},

    // Pixel shaders
    {"void", "clip", "T", S::Real},
    {"void", "__hlsl_discard", ""},
    {"T", "ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine fwidth", "T", S::Real},
    {"bool", "IsHelperLane", ""},
    {"T", "GetAttributeAtVertex", "T, uint"},
    {"T", "EvaluateAttributeCentroid", "T", S::Real},
    {"T", "EvaluateAttributeAtSample", "T, uint", S::Real},
    {"T", "EvaluateAttributeSnapped", "T, int2", S::Real},

    // Waves
    {"uint", "WaveGetLaneCount WaveGetLaneIndex GetGroupWaveCount "
             "GetGroupWaveIndex", ""},
    {"bool", "WaveIsFirstLane", ""},
    {"bool", "WaveActiveAllTrue WaveActiveAnyTrue QuadAll QuadAny", "bool"},
    {"uint4", "WaveActiveBallot", "bool"},
    {"uint", "WaveActiveCountBits WavePrefixCountBits", "bool"},
    {"bool*", "WaveActiveAllEqual", "T"},
    {"T", "WaveActiveMax WaveActiveMin WaveActiveProduct WaveActiveSum "
          "WavePrefixProduct WavePrefixSum", "T", S::Number},
    {"T", "WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor", "T", S::Integer},
    {"T", "WaveReadLaneFirst QuadReadAcrossX QuadReadAcrossY "
          "QuadReadAcrossDiagonal", "T"},
    {"T", "WaveReadLaneAt QuadReadLaneAt", "T, uint"},
    {"uint4", "WaveMatch", "T", S::Any, nullptr, NoMatrices},
    {"T", "WaveMultiPrefixProduct WaveMultiPrefixSum", "T, uint4", S::Number},
    {"T", "WaveMultiPrefixBitAnd WaveMultiPrefixBitOr WaveMultiPrefixBitXor",
     "T, uint4", S::Integer},
    {"uint", "WaveMultiPrefixCountBits", "bool, uint4"},

    // Vulkan
    {"", "printf __hlsl_constant", "", S::Special},
    {"uint64_t", "vk::ReadClock", "uint"},
    {"R", "vk::RawBufferLoad", "uint64_t, ? uint alignment"},
    {"void", "vk::RawBufferStore", "uint64_t, R value, ? uint alignment"},

    // Meshes
    {"void", "SetMeshOutputCounts", "uint, uint"},
    {"void", "DispatchMesh", "uint, uint, uint, ref P"},

    // Ray tracing
    {"void", "TraceRay", "RaytracingAccelerationStructure, uint, uint, uint, "
     "uint, uint, RayDesc, inout P"},
    {"void", "CallShader", "uint, inout P"},
    {"bool", "ReportHit", "float, uint, P"},
    {"void", "AcceptHitAndEndSearch IgnoreHit", ""},
    {"uint3", "DispatchRaysDimensions DispatchRaysIndex", ""},
    {"float3", "ObjectRayDirection ObjectRayOrigin WorldRayDirection "
               "WorldRayOrigin", ""},
    {"float", "RayTCurrent RayTMin", ""},
    {"uint", "GeometryIndex HitKind InstanceID InstanceIndex PrimitiveIndex "
             "RayFlags", ""},
    {"float3x4", "ObjectToWorld ObjectToWorld3x4 WorldToObject WorldToObject3x4", ""},
    {"float4x3", "ObjectToWorld4x3 WorldToObject4x3", ""},

    // Textures
    {"R", "Sample", "SamplerState sampler, float@ at, ? int# offset, "
     "float clamp, out uint status", S::Any, isSampled},
    {"R", "SampleBias", "SamplerState sampler, float@ at, float bias, "
     "? int# offset, float clamp, out uint status", S::Any, isSampled},
    {"R", "SampleLevel", "SamplerState sampler, float@ at, float level, "
     "? int# offset, out uint status", S::Any, isSampled},
    {"R", "SampleGrad", "SamplerState sampler, float@ at, float# ddx, "
     "float# ddy, ? int# offset, float clamp, out uint status", S::Any, isSampled},
    {"float", "SampleCmp", "SamplerComparisonState sampler, float@ at, "
     "float depth, ? int# offset, float clamp, out uint status", S::Any, isCompared},
    {"float", "SampleCmpBias", "SamplerComparisonState sampler, float@ at, "
     "float depth, float bias, ? int# offset, float clamp, out uint status",
     S::Any, isCompared},
    {"float", "SampleCmpGrad", "SamplerComparisonState sampler, float@ at, "
     "float depth, float# ddx, float# ddy, ? int# offset, float clamp, "
     "out uint status", S::Any, isCompared},
    {"float", "SampleCmpLevel", "SamplerComparisonState sampler, float@ at, "
     "float depth, float level, ? int# offset, out uint status", S::Any, isCompared},
    {"float", "SampleCmpLevelZero", "SamplerComparisonState sampler, float@ at, "
     "float depth, ? int# offset, out uint status", S::Any, isCompared},
    {"S4", "Gather GatherRed GatherGreen GatherBlue GatherAlpha",
     "SamplerState sampler, float@ at, ? int# offset, out uint status",
     S::Any, isGathered},
    {"S4", "GatherRed GatherGreen GatherBlue GatherAlpha",
     "SamplerState sampler, float@ at, int2 offset, int2 offset1, int2 offset2, "
     "int2 offset3, ? out uint status", S::Any, isFlatGathered},
    {"S4", "GatherCmp GatherCmpRed", "SamplerComparisonState sampler, float@ at, "
     "float depth, ? int# offset, out uint status", S::Any, isGathered},
    {"S4", "GatherCmpRed", "SamplerComparisonState sampler, float@ at, "
     "float depth, int2 offset, int2 offset1, int2 offset2, int2 offset3, "
     "? out uint status", S::Any, isFlatGathered},
    {"float", "CalculateLevelOfDetail CalculateLevelOfDetailUnclamped",
     "SamplerState sampler, float# at", S::Any, isSampled},
    {"float", "CalculateLevelOfDetail CalculateLevelOfDetailUnclamped",
     "SamplerComparisonState sampler, float# at", S::Any, isSampled},
    {"R", "Load", "int+ at, ? int# offset, out uint status", S::Any, isMipped},
    {"R", "Load", "int@ at, int sample, ? int# offset, out uint status",
     S::Any, isMultisampled},
    {"R", "Load", "int@ at, ? out uint status", S::Any, isPlain},
    {"R", "SubpassLoad", "", S::Any, isSubpass},
    {"R", "SubpassLoad", "int sample", S::Any, isSampledSubpass},
    {"float2", "GetSamplePosition", "int", S::Any, isMultisampled},
    {"", "GetDimensions", "", S::Special, isSizedTexture},

    // Buffers
    {"R", "Load", "uint at, ? out uint status", S::Any, isIndexed},
    {"void", "GetDimensions", "out uint, out uint", S::Any, isStructured},
    {"uint", "IncrementCounter DecrementCounter", "", S::Any, isCounted},
    {"void", "Append", "R", S::Any, isAppended},
    {"R", "Consume", "", S::Any, isConsumed},
    {"void", "GetDimensions", "out uint", S::Any, isRaw},
    {"R", "Load", "uint at, ? out uint status", S::Any, isRaw},
    {"uint2", "Load2", "uint at, ? out uint status", S::Any, isRaw},
    {"uint3", "Load3", "uint at, ? out uint status", S::Any, isRaw},
    {"uint4", "Load4", "uint at, ? out uint status", S::Any, isRaw},
    {"void", "Store", "uint at, R value", S::Any, isWritableRaw},
    {"void", "Store2", "uint at, uint2 value", S::Any, isWritableRaw},
    {"void", "Store3", "uint at, uint3 value", S::Any, isWritableRaw},
    {"void", "Store4", "uint at, uint4 value", S::Any, isWritableRaw},
    {"void", "InterlockedAdd InterlockedAnd InterlockedExchange InterlockedMax "
             "InterlockedMin InterlockedOr InterlockedXor",
     "uint at, E value, ? out E original", S::Word, isWritableRaw},
    {"void", "InterlockedAdd64 InterlockedAnd64 InterlockedExchange64 InterlockedMax64 "
             "InterlockedMin64 InterlockedOr64 InterlockedXor64",
     "uint at, E value, ? out E original", S::LongWord, isWritableRaw},
    {"void", "InterlockedCompareStore64", "uint at, uint64_t expected, uint64_t value",
     S::Any, isWritableRaw},
    {"void", "InterlockedCompareExchange64",
     "uint at, uint64_t expected, uint64_t value, out uint64_t original",
     S::Any, isWritableRaw},
    {"void", "InterlockedExchangeFloat", "uint at, float value, out float original",
     S::Any, isWritableRaw},
    {"void", "InterlockedCompareStore", "uint at, uint expected, uint value",
     S::Any, isWritableRaw},
    {"void", "InterlockedCompareStoreFloatBitwise",
     "uint at, float expected, float value", S::Any, isWritableRaw},
    {"void", "InterlockedCompareExchange",
     "uint at, uint expected, uint value, out uint original", S::Any, isWritableRaw},
    {"void", "InterlockedCompareExchangeFloatBitwise",
     "uint at, float expected, float value, out float original",
     S::Any, isWritableRaw},

    // Geometry shaders
    {"void", "RestartStrip", "", S::Any, isStream},

    // Ray queries
    {"void", "TraceRayInline",
     "RaytracingAccelerationStructure, uint, uint, RayDesc", S::Any, isQuery},
    {"bool", "Proceed CandidateProceduralPrimitiveNonOpaque "
             "CandidateTriangleFrontFace CommittedTriangleFrontFace", "",
     S::Any, isQuery},
    {"void", "Abort CommitNonOpaqueTriangleHit", "", S::Any, isQuery},
    {"void", "CommitProceduralPrimitiveHit", "float", S::Any, isQuery},
    {"uint", "CandidateType CommittedStatus RayFlags CandidateInstanceIndex "
             "CommittedInstanceIndex CandidateInstanceID CommittedInstanceID "
             "CandidateGeometryIndex CommittedGeometryIndex "
             "CandidatePrimitiveIndex CommittedPrimitiveIndex "
             "CandidateInstanceContributionToHitGroupIndex "
             "CommittedInstanceContributionToHitGroupIndex", "", S::Any, isQuery},
    {"float", "RayTMin CandidateTriangleRayT CommittedRayT", "", S::Any, isQuery},
    {"float2", "CandidateTriangleBarycentrics CommittedTriangleBarycentrics", "",
     S::Any, isQuery},
    {"float3", "WorldRayOrigin WorldRayDirection CandidateObjectRayOrigin "
               "CommittedObjectRayOrigin CandidateObjectRayDirection "
               "CommittedObjectRayDirection", "", S::Any, isQuery},
    {"float3x4", "CandidateObjectToWorld3x4 CommittedObjectToWorld3x4 "
                 "CandidateWorldToObject3x4 CommittedWorldToObject3x4", "",
     S::Any, isQuery},
    {"float4x3", "CandidateObjectToWorld4x3 CommittedObjectToWorld4x3 "
                 "CandidateWorldToObject4x3 CommittedWorldToObject4x3", "",
     S::Any, isQuery},
};
// clang-format on

ArrayRef<const Signature *> shader::getSignatures(StringRef Name,
                                                  bool IsMethod) {
  using Index = llvm::StringMap<SmallVector<const Signature *, 1>>;
  static const std::array<Index, 2> Indices = [] {
    std::array<Index, 2> All;
    for (const Signature &Row : Signatures)
      for (StringRef Each : llvm::split(Row.Names, ' '))
        All[Row.AppliesTo != nullptr][Each].push_back(&Row);
    return All;
  }();
  auto Found = Indices[IsMethod].find(Name);
  if (Found == Indices[IsMethod].end())
    return {};
  return Found->second;
}

bool shader::isIntrinsic(StringRef Name) {
  return !getSignatures(Name, /*IsMethod=*/false).empty();
}

bool shader::isResourceMethod(StringRef Name) {
  return !getSignatures(Name, /*IsMethod=*/true).empty();
}
