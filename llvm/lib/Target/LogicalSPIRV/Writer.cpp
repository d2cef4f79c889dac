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
  Tools(unsigned MinorVersion, bool IsUniversal)
      : SpirvTools(getEnvironment(MinorVersion, IsUniversal)) {
    SetMessageConsumer([this](spv_message_level_t, const char *,
                              const spv_position_t &, const char *Text) {
      Message = StringRef(Text).split('\n').first;
    });
  }

  static spv_target_env getEnvironment(unsigned Minor, bool IsUniversal) {
    if (Minor >= 6)
      return IsUniversal ? SPV_ENV_UNIVERSAL_1_6 : SPV_ENV_VULKAN_1_3;
    if (Minor == 5)
      return IsUniversal ? SPV_ENV_UNIVERSAL_1_5 : SPV_ENV_VULKAN_1_2;
    if (Minor == 4)
      return IsUniversal ? SPV_ENV_UNIVERSAL_1_4 : SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    if (Minor != 0)
      return IsUniversal ? SPV_ENV_UNIVERSAL_1_3 : SPV_ENV_VULKAN_1_1;
    return IsUniversal ? SPV_ENV_UNIVERSAL_1_0 : SPV_ENV_VULKAN_1_0;
  }

  std::string Message;
};

} // namespace

static unsigned getMinorVersion(const Triple &Target) {
  return Target.getVulkanVersion() < VersionTuple(1, 3) ? 5 : 6;
}

/// Returns what a module of this version cannot have, if anything.
static std::string findTooNew(const ModuleBuilder &Out) {
  if (Out.MinorVersion < 3)
    for (Word Needed = spv::CapabilityGroupNonUniform;
         Needed <= spv::CapabilityGroupNonUniformQuad; ++Needed)
      if (Out.has(spv::Capability(Needed)))
        return "a wave operation needs -fspv-target-env=vulkan1.1 or later";
  if (Out.MinorVersion < 4 && (Out.has(spv::CapabilityRayTracingKHR) ||
                               Out.has(spv::CapabilityMeshShadingEXT)))
    return "this stage needs -fspv-target-env=vulkan1.1spirv1.4 or later";
  return {};
}

/// Names the language, and holds the text of each file that has lines.
static void addSources(ModuleBuilder &Out, const LogicalSPIRVOptions &Options) {
  Words Start = {Options.IsHLSL ? spv::SourceLanguageHLSL
                                : spv::SourceLanguageUnknown,
                 Options.SourceVersion};
  if (Out.Files.empty() && Options.IsHLSL)
    Out.add(ModuleBuilder::Sources, spv::OpSource, Start);
  for (StringRef Path : Out.Files) {
    // An instruction has at most 65,535 words.
    constexpr size_t MaxBytes = 65'000 * sizeof(Word);
    StringRef Text = Options.GetSource ? Options.GetSource(Path) : "";
    Text = Text.take_until([](char C) { return C == 0; });
    Words Operands = Start;
    Operands.push_back(Out.getString(Path));
    for (spv::Op Op = spv::OpSource; Op == spv::OpSource || !Text.empty();
         Op = spv::OpSourceContinued) {
      appendString(Operands, Text.take_front(MaxBytes));
      Text = Text.substr(MaxBytes);
      Out.add(ModuleBuilder::Sources, Op, std::exchange(Operands, {}));
    }
  }
}

static void writeBinary(ArrayRef<Word> Binary, raw_ostream &OS) {
  support::endian::write_array(OS, Binary, endianness::little);
}

/// Adds to \p Reconverging the entry points that ask for maximal reconvergence.
static bool emitFunctions(Module &M, FunctionAnalysisManager &AM,
                          ModuleBuilder &Out,
                          const LogicalSPIRVOptions &Options,
                          Words &Reconverging) {
  Variables Vars(M, {Out.MinorVersion,
                     Options.UseDXLayout ? Packing::Tight : Packing::Std430,
                     Options.AllowsScalarLayout});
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
  ModuleBuilder Out(
      Options.MinorVersion.value_or(getMinorVersion(M.getTargetTriple())));
  Words Reconverging;
  if (hasErrors(M) ||
      !emitFunctions(
          M, AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager(),
          Out, Options, Reconverging))
    return PreservedAnalyses::none();

  auto Defined =
      make_filter_range(M, [](Function &F) { return !F.isDeclaration(); });
  bool IsLibrary = Defined.empty() || any_of(Defined, [](Function &F) {
                     return !F.hasFnAttribute("hlsl.shader");
                   });
  Out.require(spv::CapabilityShader);
  // A binding that is only preserved has no instruction to ask for this.
  if (Out.hasType(spv::OpTypeAccelerationStructureKHR) &&
      !Out.has(spv::CapabilityRayTracingKHR))
    Out.require(spv::CapabilityRayQueryKHR);
  if (IsLibrary)
    Out.require(spv::CapabilityLinkage);
  Out.add(ModuleBuilder::MemoryModel, spv::OpMemoryModel,
          {Out.has(spv::CapabilityPhysicalStorageBufferAddresses)
               ? spv::AddressingModelPhysicalStorageBuffer64
               : spv::AddressingModelLogical,
           spv::MemoryModelGLSL450});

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
  // One extension has two names, of which Debian 12's validator knows the
  // older.
  constexpr StringLiteral Older = "SPV_NV_compute_shader_derivatives",
                          Newer = "SPV_KHR_compute_shader_derivatives";
  auto Allows = [&](StringRef Name) {
    return !Options.AllowsExtension || Options.AllowsExtension(Name);
  };
  for (StringRef Extension : Out.extensions())
    if (!Allows(Extension) && !(Extension == Older && Allows(Newer)))
      return Fail("the shader needs the extension " + Extension +
                  ", which is not enabled");

  if (std::string Cause = findTooNew(Out); !Cause.empty())
    return Fail(Cause);
  addSources(Out, Options);

  // Vulkan has no libraries, so one is held only to the rules of SPIR-V.
  Tools Tool(Out.MinorVersion, IsLibrary || Options.IsUniversal);
  std::vector<Word> Binary = Out.finish();
  spvtools::ValidatorOptions Rules;
  Rules.SetRelaxBlockLayout(true);
  Rules.SetScalarBlockLayout(Options.UseDXLayout || Options.AllowsScalarLayout);
  // Finding names for the ids would take as long as validating.
  Rules.SetFriendlyNames(false);
  if (Options.Validates && !Tool.Validate(Binary.data(), Binary.size(), Rules))
    return Fail("the shader would not be valid SPIR-V: " + Tool.Message);

  // This mode is newer than Debian 12's SPIR-V headers and validator.
  constexpr Word MaximallyReconverges = 6023;
  for (Id Function : Reconverging)
    Out.add(ModuleBuilder::ExecutionModes, spv::OpExecutionMode,
            {Function, MaximallyReconverges});
  bool IsRenamed = !Allows(Older) && Out.dropExtension(Older);
  if (IsRenamed)
    Out.requireExtension(Newer);
  if (IsRenamed || !Reconverging.empty())
    Binary = Out.finish();

  auto GetText = [&] {
    std::string Text;
    if (!Tool.Disassemble(Binary, &Text,
                          SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                              SPV_BINARY_TO_TEXT_OPTION_INDENT))
      Fail("cannot write the shader as text: " + Tool.Message);
    return Text;
  };
  if (Options.Disassemble)
    OS << GetText();
  else
    writeBinary(Binary, OS);
  if (Options.OnModule)
    Options.OnModule(Binary, GetText);
  return PreservedAnalyses::none();
}

Error llvm::assembleSPIRV(StringRef Text, const Triple &Target,
                          raw_ostream &OS) {
  Tools Tool(getMinorVersion(Target), /*IsUniversal=*/false);
  std::vector<Word> Binary;
  if (!Tool.Assemble(Text.data(), Text.size(), &Binary))
    return createStringError(Tool.Message);
  writeBinary(Binary, OS);
  return Error::success();
}
