//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes each function of a shader to SPIR-V, and writes the module if SPIRV-
// Tools' validator accepts it.
//
//===----------------------------------------------------------------------===//

#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "EmitFunction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Scalar/DCE.h"
#include <spirv-tools/libspirv.hpp>

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

/// SPIRV-Tools for a target, and the last message that it gave.
struct Tools : spvtools::SpirvTools {
  /// Vulkan has no libraries, so one is held only to the rules of SPIR-V.
  Tools(const Triple &Target, bool IsLibrary)
      : SpirvTools(getEnvironment(Target, IsLibrary)) {
    SetMessageConsumer([this](spv_message_level_t, const char *,
                              const spv_position_t &, const char *Text) {
      Message = StringRef(Text).split('\n').first;
    });
  }

  static unsigned getMinorVersion(const Triple &Target) {
    return Target.getVulkanVersion() < VersionTuple(1, 3) ? 5 : 6;
  }

  static spv_target_env getEnvironment(const Triple &Target, bool IsLibrary) {
    if (getMinorVersion(Target) == 5)
      return IsLibrary ? SPV_ENV_UNIVERSAL_1_5 : SPV_ENV_VULKAN_1_2;
    return IsLibrary ? SPV_ENV_UNIVERSAL_1_6 : SPV_ENV_VULKAN_1_3;
  }

  std::string Message;
};

} // namespace

static void writeBinary(ArrayRef<Word> Binary, raw_ostream &OS) {
  support::endian::write_array(OS, Binary, endianness::little);
}

/// Adds to \p Reconverging the entry points that ask for maximal reconvergence.
static bool emitFunctions(Module &M, FunctionAnalysisManager &AM,
                          ModuleBuilder &Out, bool UseDXLayout,
                          Words &Reconverging) {
  Variables Vars(M, UseDXLayout ? Packing::Tight : Packing::Std430);
  Declarations Decls(Out, Vars);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (!lowerAccesses(F, Vars))
      return false;
    expandOperations(F);
    AM.invalidate(F, PreservedAnalyses::none());
    DCEPass().run(F, AM);
    Id Function = emitFunction(F, structurize(F, AM), Out, Decls);
    if (!Function)
      return false;
    if (F.hasFnAttribute("enable-maximal-reconvergence")) {
      Out.requireExtension("SPV_KHR_maximal_reconvergence");
      Reconverging.push_back(Function);
    }
  }
  return true;
}

PreservedAnalyses LogicalSPIRVWriterPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  ModuleBuilder Out;
  Words Reconverging;
  if (hasErrors(M) ||
      !emitFunctions(
          M, AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager(),
          Out, Options.UseDXLayout, Reconverging))
    return PreservedAnalyses::none();

  auto Defined =
      make_filter_range(M, [](Function &F) { return !F.isDeclaration(); });
  bool IsLibrary = Defined.empty() || any_of(Defined, [](Function &F) {
                     return !F.hasFnAttribute("hlsl.shader");
                   });
  Out.require(spv::CapabilityShader);
  if (IsLibrary)
    Out.require(spv::CapabilityLinkage);
  Out.add(ModuleBuilder::MemoryModel, spv::OpMemoryModel,
          {spv::AddressingModelLogical, spv::MemoryModelGLSL450});

  auto Fail = [&](const Twine &Cause) {
    if (Defined.empty())
      M.getContext().emitError(Cause);
    else
      reportUnsupported(*Defined.begin(), Cause);
    return PreservedAnalyses::none();
  };
  if (Defined.empty() &&
      M.getTargetTriple().getEnvironment() != Triple::Library)
    return Fail("the shader has no entry point; -E gives its name");
  for (StringRef Extension : Out.extensions())
    if (Options.AllowsExtension && !Options.AllowsExtension(Extension))
      return Fail("the shader needs the extension " + Extension +
                  ", which is not enabled");

  Tools Tool(M.getTargetTriple(), IsLibrary);
  unsigned Version = Tools::getMinorVersion(M.getTargetTriple());
  std::vector<Word> Binary = Out.finish(Version);
  spvtools::ValidatorOptions Rules;
  Rules.SetRelaxBlockLayout(true);
  Rules.SetScalarBlockLayout(Options.UseDXLayout);
  // Finding names for the ids would take as long as validating.
  Rules.SetFriendlyNames(false);
  if (!Tool.Validate(Binary.data(), Binary.size(), Rules))
    return Fail("the shader would not be valid SPIR-V: " + Tool.Message);

  // This mode is newer than Debian 12's SPIR-V headers and validator.
  constexpr Word MaximallyReconverges = 6023;
  for (Id Function : Reconverging)
    Out.add(ModuleBuilder::ExecutionModes, spv::OpExecutionMode,
            {Function, MaximallyReconverges});
  if (!Reconverging.empty())
    Binary = Out.finish(Version);

  std::string Text;
  if (!Options.Disassemble)
    writeBinary(Binary, OS);
  else if (Tool.Disassemble(Binary, &Text,
                            SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                                SPV_BINARY_TO_TEXT_OPTION_INDENT))
    OS << Text;
  else
    return Fail("cannot write the shader as text: " + Tool.Message);
  return PreservedAnalyses::none();
}

Error llvm::assembleSPIRV(StringRef Text, const Triple &Target,
                          raw_ostream &OS) {
  Tools Tool(Target, /*IsLibrary=*/false);
  std::vector<Word> Binary;
  if (!Tool.Assemble(Text.data(), Text.size(), &Binary))
    return createStringError(Tool.Message);
  writeBinary(Binary, OS);
  return Error::success();
}
