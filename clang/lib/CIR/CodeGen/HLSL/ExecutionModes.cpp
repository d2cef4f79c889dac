//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the attributes of an entry point into execution modes.
//
//===----------------------------------------------------------------------===//

#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using namespace spv;
using shader::Annotation;

namespace {
struct Rule {
  llvm::StringLiteral attribute;
  /// The stages that it means something to. The others ignore it, as in DXC.
  unsigned stages;
  /// The string that it is given. Any numbers become the mode's operands.
  llvm::StringLiteral word;
  /// `Max` stands for none.
  ExecutionMode mode;
  llvm::StringLiteral extension = "";
};
} // namespace

static constexpr unsigned groups = Compute | Mesh | Amplification;
static constexpr llvm::StringLiteral lateTests =
    "SPV_AMD_shader_early_and_late_fragment_tests";

// clang-format off
static constexpr Rule rules[] = {
    {"numthreads", groups, "", ExecutionModeLocalSize},
    {"maxvertexcount", Geometry, "", ExecutionModeOutputVertices},
    {"instance", Geometry, "", ExecutionModeInvocations},
    {"domain", Hull | Domain, "tri", ExecutionModeTriangles},
    {"domain", Hull | Domain, "quad", ExecutionModeQuads},
    {"domain", Hull | Domain, "isoline", ExecutionModeIsolines},
    {"partitioning", Hull, "integer", ExecutionModeSpacingEqual},
    {"partitioning", Hull, "fractional_even", ExecutionModeSpacingFractionalEven},
    {"partitioning", Hull, "fractional_odd", ExecutionModeSpacingFractionalOdd},
    {"outputtopology", Hull, "point", ExecutionModePointMode},
    {"outputtopology", Hull, "line", ExecutionModeMax},
    {"outputtopology", Hull, "triangle_cw", ExecutionModeVertexOrderCw},
    {"outputtopology", Hull, "triangle_ccw", ExecutionModeVertexOrderCcw},
    {"outputtopology", Mesh, "point", ExecutionModeOutputPoints},
    {"outputtopology", Mesh, "line", ExecutionModeOutputLinesEXT},
    {"outputtopology", Mesh, "triangle", ExecutionModeOutputTrianglesEXT},
    {"outputcontrolpoints", Hull, "", ExecutionModeOutputVertices},
    {"earlydepthstencil", Pixel, "", ExecutionModeEarlyFragmentTests},
    {"vk::post_depth_coverage", Pixel, "", ExecutionModePostDepthCoverage},
    {"vk::depth_unchanged", Pixel, "", ExecutionModeDepthUnchanged},
    {"vk::early_and_late_tests", Pixel, "",
     ExecutionModeEarlyAndLateFragmentTestsAMD, lateTests},
    {"vk::stencil_ref_unchanged_front", Pixel, "",
     ExecutionModeStencilRefUnchangedFrontAMD, lateTests},
    {"vk::stencil_ref_greater_equal_front", Pixel, "",
     ExecutionModeStencilRefGreaterFrontAMD, lateTests},
    {"vk::stencil_ref_less_equal_front", Pixel, "",
     ExecutionModeStencilRefLessFrontAMD, lateTests},
    {"vk::stencil_ref_unchanged_back", Pixel, "",
     ExecutionModeStencilRefUnchangedBackAMD, lateTests},
    {"vk::stencil_ref_greater_equal_back", Pixel, "",
     ExecutionModeStencilRefGreaterBackAMD, lateTests},
    {"vk::stencil_ref_less_equal_back", Pixel, "",
     ExecutionModeStencilRefLessBackAMD, lateTests}};

static constexpr std::pair<llvm::StringLiteral, unsigned> required[] = {
    {"numthreads", groups}, {"maxvertexcount", Geometry},
    {"domain", Hull | Domain}, {"partitioning", Hull},
    {"outputtopology", Hull | Mesh}, {"outputcontrolpoints", Hull},
    {"patchconstantfunc", Hull}};
// clang-format on

static void addMode(ModuleGen &module, Annotation given, const Rule &rule,
                    llvm::spirv::EntryPoint &entry) {
  if (rule.mode == ExecutionModeMax)
    return;
  llvm::spirv::Words &mode = entry.Modes.emplace_back(1, rule.mode);
  for (unsigned index = 0; rule.word.empty() && index != given.size(); ++index)
    if (mode.emplace_back(given.getNumber(index)) == 0)
      module.error(given.getLoc(),
                   "'" + rule.attribute + "' cannot be given 0");
  if (!rule.extension.empty())
    entry.Extensions.emplace_back(rule.extension);
  if (rule.extension == lateTests && rule.attribute.contains("stencil"))
    entry.Needs.push_back(CapabilityStencilExportEXT);
  if (rule.mode == ExecutionModePostDepthCoverage)
    entry.Needs.push_back(CapabilitySampleMaskPostDepthCoverage);
  if (rule.mode != ExecutionModeLocalSize)
    return;
  if (llvm::SaturatingMultiply(uint64_t(mode[1]) * mode[2], uint64_t(mode[3])) >
      1024)
    module.error(given.getLoc(), "a group cannot have more than 1024 threads");
  // Derivatives are taken in squares of the group, or else along its one row.
  if (mode[1] % 2 == 0 && mode[2] % 2 == 0)
    entry.Derivatives = ExecutionModeDerivativeGroupQuadsNV;
  else if (mode[1] % 4 == 0 && mode[2] == 1 && mode[3] == 1)
    entry.Derivatives = ExecutionModeDerivativeGroupLinearNV;
}

void CIRGen::hlsl::addExecutionModes(ModuleGen &module,
                                     const FunctionDecl &decl, Stage stage,
                                     llvm::spirv::EntryPoint &entry) {
  for (auto [name, stages] : required)
    if ((stages & stage) && !Annotation::of(decl, name))
      module.error(decl.getLocation(), "this stage needs '[" + name + "]'");
  for (llvm::StringRef name : {"WaveSize", "WaveOpsIncludeHelperLanes"})
    if (Annotation given = Annotation::of(decl, name))
      module.error(given.getLoc(),
                   "'[" + name + "]' is not supported for Vulkan");
  const shader::Options &options = module.shader->options;
  entry.IsPrecise = options.IsStrict;
  if (options.IsStrict && options.IsDXC) {
    entry.Modes.push_back({ExecutionModeSignedZeroInfNanPreserve, 32});
    entry.Needs.push_back(CapabilitySignedZeroInfNanPreserve);
    if (options.MinorVersion < 4)
      entry.Extensions.emplace_back("SPV_KHR_float_controls");
  }
  if (stage == Pixel)
    entry.Modes.push_back({ExecutionModeOriginUpperLeft});

  for (auto same = llvm::ArrayRef(rules); !same.empty();) {
    auto isSame = [&, name = same[0].attribute](const Rule &rule) {
      return rule.attribute == name;
    };
    Annotation given = Annotation::of(decl, same[0].attribute);
    bool applies = false, isKnown = false;
    for (const Rule &rule : same.take_while(isSame)) {
      if (!given || !(rule.stages & stage))
        continue;
      applies = true;
      if (given.getString(0).equals_insensitive(rule.word))
        isKnown = true, addMode(module, given, rule, entry);
    }
    if (applies && !isKnown)
      module.error(given.getLoc(), "Vulkan has no " + given.getName() + " '" +
                                       given.getString(0) + "' for this stage");
    same = same.drop_while(isSame);
  }
  if (stage == Geometry && !Annotation::of(decl, "instance"))
    entry.Modes.push_back({ExecutionModeInvocations, 1});
}
