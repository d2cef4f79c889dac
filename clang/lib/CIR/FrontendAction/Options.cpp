//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Names each option that stock CodeGen acts on and CIRGen does not. Any other
// is honoured by CIRGen, or by Sema, the back end or the module's flags, or has
// no bearing on C and C++.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;

/// Returns whether `-mllvm` has turned on the flag \p name.
static bool isSet(llvm::StringRef name) {
  const llvm::cl::Option *flag = llvm::cl::getRegisteredOptions().lookup(name);
  return flag && *static_cast<const llvm::cl::opt<bool> *>(flag);
}

static llvm::StringRef findRefused(const LangOptions &lang,
                                   const CodeGenOptions &opts,
                                   const llvm::Triple &triple) {
  bool hasProfile = opts.hasProfileClangInstr() || opts.hasProfileClangUse();
  const std::pair<bool, llvm::StringRef> refused[] = {
      {lang.ObjC, lang.CPlusPlus ? "Objective-C++" : "Objective-C"},
      {lang.HLSL && !triple.isSPIRVLogical(),
       "HLSL for a target other than Vulkan"},
      {lang.CUDA, "CUDA"},
      {lang.OpenCL, "OpenCL"},
      {lang.SYCLIsDevice || lang.SYCLIsHost, "SYCL"},
      {lang.OpenMPIsTargetDevice || !lang.OMPTargetTriples.empty(),
       "'-fopenmp-targets'"},
      {lang.OpenACC, "'-fopenacc'"},
      {opts.MacroDebugInfo, "'-fdebug-macro'"},
      {opts.EmitCodeView, "'-gcodeview'"},
      {opts.DebugTypeExtRefs, "'-gmodules'"},
      {opts.NoInlineLineTables, "'-gno-inline-line-tables'"},
      {opts.SanitizeStats, "'-fsanitize-stats'"},
      {opts.SanitizeHandlerPreserveAllRegs,
       "'-fsanitize-handler-preserve-all-regs'"},
      {!opts.SanitizeAnnotateDebugInfo.empty(),
       "'-fsanitize-annotate-debug-info'"},
      {opts.SanitizeSkipHotCutoffs.getAllScaled(1).has_value(),
       "'-fsanitize-skip-hot-cutoff'"},
      {opts.MCDCCoverage, "'-fcoverage-mcdc'"},
      {hasProfile && (lang.HLSL || triple.isGPU()),
       "a front-end profile for a GPU"},
      {hasProfile && isSet("enable-value-profiling"),
       "'-enable-value-profiling'"},
      {hasProfile && isSet("enable-single-byte-coverage"),
       "'-enable-single-byte-coverage'"},
      {opts.XRayInstrumentFunctions, "'-fxray-instrument'"},
      {opts.JMCInstrument, "'-fjmc'"},
      {opts.CallGraphSection, "'-fexperimental-call-graph-section'"},
      {opts.getEmbedBitcode() != CodeGenOptions::Embed_Off,
       "'-fembed-bitcode'"},
      {!opts.LinkBitcodeFiles.empty(), "'-mlink-bitcode-file'"},
      {!opts.OffloadObjects.empty(), "'-fembed-offload-object'"},
      {!opts.SymbolPartition.empty(), "'-fsymbol-partition'"},
      {!lang.ProfileListFiles.empty(), "'-fprofile-list'"},
      {opts.ProfileTotalFunctionGroups > 1, "'-fprofile-function-groups'"},
      // On Darwin that is the default, and the back end does it.
      {opts.RegisterGlobalDtorsWithAtExit && !triple.isOSDarwin(),
       "'-fregister-global-dtors-with-atexit'"},
      {opts.PseudoProbeForProfiling && opts.UniqueInternalLinkageNames,
       "'-fpseudo-probe-for-profiling'"},
      {opts.UniqueInternalLinkageNames, "'-funique-internal-linkage-names'"},
      {opts.NewStructPathTBAA, "'-new-struct-path-tbaa'"},
      {opts.PassByValueIsNoAlias, "'-fpass-by-value-is-noalias'"},
      {opts.AllTocData || !opts.TocDataVarsUserSpecified.empty(),
       "'-mtocdata'"},
      {opts.SaveRegParams, "'-msave-reg-params'"},
      {!opts.LoaderReplaceableFunctionNames.empty(),
       "'-loader-replaceable-function'"},
      {!opts.MSSecureHotPatchFunctionsFile.empty() ||
           !opts.MSSecureHotPatchFunctionsList.empty(),
       "'-fms-secure-hotpatch-functions'"},
      {lang.TrivialAutoVarInitStopAfter > 0,
       "'-ftrivial-auto-var-init-stop-after'"},
      {lang.ProtectParens, "'-fprotect-parens'"},
      {lang.EHAsynch, "'-fasync-exceptions'"},
      {lang.VisibilityFromDLLStorageClass,
       "'-fvisibility-from-dllstorageclass'"},
      {lang.Cmse, "'-mcmse'"},
      {lang.PointerAuthCalls || lang.PointerAuthIntrinsics ||
           lang.PointerAuthReturns || lang.PointerAuthIndirectGotos ||
           lang.PointerAuthInitFini || lang.PointerAuthAuthTraps ||
           lang.AArch64JumpTableHardening,
       "pointer authentication ('-fptrauth-*')"},
  };
  for (auto [isUsed, name] : refused)
    if (isUsed)
      return name;
  return {};
}

static llvm::StringRef findRefusedInCXX(const LangOptions &lang,
                                        const CodeGenOptions &opts,
                                        const TargetInfo &target) {
  const llvm::Triple &triple = target.getTriple();
  TargetCXXABI::Kind abi = lang.CXXABI.value_or(target.getCXXABI().getKind());
  bool usesSEH =
      triple.getDefaultExceptionHandling() == llvm::ExceptionHandling::WinEH;
  const std::pair<bool, llvm::StringRef> refused[] = {
      {abi == TargetCXXABI::Microsoft, "Microsoft's C++ ABI"},
      {abi != target.getCXXABI().getKind(), "'-fc++-abi'"},
      {!llvm::is_contained(
           {TargetCXXABI::GenericItanium, TargetCXXABI::GenericARM,
            TargetCXXABI::GenericAArch64, TargetCXXABI::GenericMIPS,
            TargetCXXABI::AppleARM64, TargetCXXABI::WebAssembly},
           abi) ||
           !(triple.isOSBinFormatELF() || triple.isOSCygMing() ||
             triple.isWasm() ||
             (triple.isOSDarwin() && triple.isArch64Bit())) ||
           triple.isGPU() || triple.isSPIR() || triple.isPS() ||
           triple.getArch() == llvm::Triple::avr,
       "the C++ ABI of this target"},
      {lang.Exceptions && opts.hasSjLjExceptions(),
       "C++ under '-fsjlj-exceptions'"},
      {lang.Exceptions &&
           (opts.hasWasmExceptions() ||
            (usesSEH ? opts.hasDWARFExceptions() : opts.hasSEHExceptions())),
       "C++ under another target's exception model"},
      {opts.getDebugSimpleTemplateNames() !=
           llvm::codegenoptions::DebugTemplateNamesKind::Full,
       "'-gsimple-template-names'"},
      {opts.DebugTemplateAlias, "'-gtemplate-alias'"},
      {opts.DebugFwdTemplateParams, "'-debug-forward-template-params'"},
      {lang.Sanitize.has(SanitizerKind::Memory), "'-fsanitize=memory' for C++"},
      {lang.Sanitize.has(SanitizerKind::KernelMemory),
       "'-fsanitize=kernel-memory' for C++"},
      {lang.SanitizeAddressFieldPadding != 0,
       "'-fsanitize-address-field-padding'"},
      {lang.RelativeCXXABIVTables, "'-fexperimental-relative-c++-abi-vtables'"},
      {lang.OmitVTableRTTI, "'-fexperimental-omit-vtable-rtti'"},
      {lang.AppleKext, "'-fapple-kext'"},
      {lang.getDefaultVisibilityExportMapping() !=
           LangOptions::DefaultVisiblityExportMapping::None,
       "'-mdefault-visibility-export-mapping'"},

      {opts.VirtualFunctionElimination, "'-fvirtual-function-elimination'"},
      {opts.StrictVTablePointers, "'-fstrict-vtable-pointers'"},
      {opts.ForbidGuardVariables, "'-fforbid-guard-variables'"},
      {opts.CtorDtorReturnThis, "'-fctor-dtor-return-this'"},
      {opts.ForceEmitVTables, "'-fforce-emit-vtables'"},
      {opts.getExtendVariableLiveness() ==
           CodeGenOptions::ExtendVariableLivenessKind::This,
       "'-fextend-variable-liveness=this'"},
  };
  for (auto [isUsed, name] : refused)
    if (isUsed)
      return name;
  return {};
}

static std::string findRefusedSanitizer(SanitizerSet sanitizers) {
  using K = SanitizerKind;
  sanitizers.clear(
      K::Address | K::KernelAddress | K::PointerCompare | K::PointerSubtract |
      K::Thread | K::Memory | K::Leak | K::Scudo | K::Fuzzer | K::FuzzerNoLink |
      K::SafeStack | K::ShadowCallStack | K::Undefined | K::Vptr | K::Integer |
      K::ImplicitConversion | K::FloatDivideByZero | K::LocalBounds |
      K::HWAddress | K::KernelHWAddress | K::KernelMemory | K::KCFI);
  llvm::SmallVector<llvm::StringRef> names;
  serializeSanitizerSet(sanitizers, names);
  return names.empty() ? "" : ("'-fsanitize=" + names.front() + "'").str();
}

bool cir::usesProfile(const CodeGenOptions &opts) {
  return opts.hasProfileInstr() || opts.hasProfileClangUse() ||
         opts.hasProfileIRUse() || !opts.SampleProfileFile.empty() ||
         opts.DebugInfoForProfiling || opts.PseudoProbeForProfiling ||
         !opts.MemoryProfileOutput.empty() ||
         !opts.MemoryProfileUsePath.empty() ||
         !opts.CoverageNotesFile.empty() || !opts.CoverageDataFile.empty();
}

bool cir::allowsOwnOptimizations(const CompilerInstance &compiler) {
  const CodeGenOptions &opts = compiler.getCodeGenOpts();
  const FrontendOptions &frontend = compiler.getFrontendOpts();
  // Profiles, sanitizers and the inliner's remarks all speak of the calls that
  // stock Clang has at that point.
  bool watchesCalls =
      usesProfile(opts) || !compiler.getLangOpts().Sanitize.empty() ||
      opts.hasSanitizeCoverage() || !opts.OptRecordFile.empty() ||
      opts.OptimizationRemark.patternMatches("inline") ||
      opts.OptimizationRemarkMissed.patternMatches("inline");
  // So does BPF's type information, by which a tracer attaches to a function.
  watchesCalls |= compiler.getTarget().getTriple().isBPF();
  return opts.OptimizationLevel > 0 && !opts.OptimizeSize && !watchesCalls &&
         !opts.DisableLLVMPasses && !frontend.ClangIRDisablePasses &&
         !LogicalPointerOptions::of(frontend).Enabled;
}

bool cir::checkOptions(CompilerInstance &compiler) {
  // An AST file brings its own.
  const LangOptions &lang = compiler.getASTContext().getLangOpts();
  std::string name(findRefused(lang, compiler.getCodeGenOpts(),
                               compiler.getTarget().getTriple()));
  if (name.empty() && lang.CPlusPlus && !lang.HLSL)
    name =
        findRefusedInCXX(lang, compiler.getCodeGenOpts(), compiler.getTarget());
  if (name.empty())
    name = findRefusedSanitizer(compiler.getLangOpts().Sanitize);
  if (name.empty())
    return true;
  DiagnosticsEngine &diags = compiler.getDiagnostics();
  SourceManager &sources = compiler.getSourceManager();
  diags.Report(sources.getLocForStartOfFile(sources.getMainFileID()),
               diags.getCustomDiagID(DiagnosticsEngine::Error,
                                     "%0 is not supported with -fclangir"))
      << name;
  return false;
}
