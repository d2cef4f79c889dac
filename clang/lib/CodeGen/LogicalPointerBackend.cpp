//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes a module through the logical-pointer passes, to one of three ends:
// structured IR, SPIR-V, or ordinary IR for the stock back end.
//
//===----------------------------------------------------------------------===//

#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuredIO.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Format.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace clang;
using namespace llvm;

static void runPasses(ModulePassManager Passes, llvm::Module &M) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  Passes.run(M, Modules);
}

static OptimizationLevel getLevel(const CodeGenOptions &Opts) {
  switch (Opts.OptimizationLevel) {
  case 0:
    return OptimizationLevel::O0;
  case 1:
    return OptimizationLevel::O1;
  case 2:
    return OptimizationLevel::O2;
  default:
    return OptimizationLevel::O3;
  }
}

/// Only the stock pipeline instruments, and it has to see every variable.
static bool instruments(const CompilerInstance &CI) {
  const CodeGenOptions &Opts = CI.getCodeGenOpts();
  return !CI.getLangOpts().Sanitize.empty() || Opts.hasSanitizeCoverage() ||
         Opts.hasProfileInstr() || Opts.hasProfileIRUse() ||
         !Opts.CoverageNotesFile.empty() || !Opts.CoverageDataFile.empty();
}

/// Clang's driver has `-fspv-extension` as an option of LLVM's SPIR-V back end.
static bool allowsExtension(const FrontendOptions &Opts, StringRef Name) {
  bool Allowed = true;
  for (StringRef List : Opts.LLVMArgs)
    if (List.consume_front("-spirv-ext="))
      Allowed = any_of(split(List, ','), [&](StringRef Entry) {
        return Entry == "all" || Entry.ltrim('+') == Name ||
               (Entry.equals_insensitive("KHR") &&
                Name.starts_with("SPV_KHR_"));
      });
  return Allowed;
}

/// Writes the files that `-Fc` and `-Fh` ask for beside the module.
static void writeSideOutputs(CompilerInstance &CI, const shader::Options &Opts,
                             ArrayRef<uint32_t> Module,
                             function_ref<std::string()> GetText) {
  auto Open = [&](StringRef Path) {
    return Path.empty() ? nullptr
                        : CI.createOutputFile(Path, /*Binary=*/false,
                                              /*RemoveFileOnSignal=*/true,
                                              /*UseTemporary=*/true);
  };
  if (auto Text = Open(Opts.TextFile))
    *Text << GetText();
  auto Header = Open(Opts.HeaderFile);
  if (!Header)
    return;
  *Header << "const unsigned char "
          << (Opts.HeaderVariable.empty() ? "g_" + CI.getTargetOpts().HLSLEntry
                                          : Opts.HeaderVariable)
          << "[] = {";
  for (auto [Index, Word] : enumerate(Module)) {
    *Header << (Index % 3 ? "" : "\n ");
    for (unsigned Shift = 0; Shift != 32; Shift += 8)
      *Header << ' ' << format_hex(Word >> Shift & 0xff, 4) << ',';
  }
  *Header << "\n};\n";
}

static void writeSPIRV(CompilerInstance &CI, llvm::Module &M, bool AsText,
                       raw_ostream &OS) {
  ModulePassManager Passes = buildLogicalPipeline(
      CI.getCodeGenOpts().DisableLLVMPasses ? OptimizationLevel::O0
                                            : getLevel(CI.getCodeGenOpts()));
  if (CI.getCodeGenOpts().VerifyModule)
    Passes.addPass(VerifierPass());

  const shader::Options Shader = LogicalPointerOptions::of(CI).Shader;
  LogicalSPIRVOptions Writer;
  Writer.Disassemble = AsText;
  Writer.UseDXLayout = Shader.Buffers == shader::Options::DirectX;
  Writer.AllowsScalarLayout = Shader.Buffers == shader::Options::Scalar ||
                              (Writer.UseDXLayout && Shader.IsDXC);
  Writer.MinorVersion = Shader.MinorVersion;
  Writer.IsUniversal = Shader.IsUniversal;
  Writer.Validates = !Shader.SkipsValidation;
  Writer.IsHLSL = CI.getLangOpts().HLSL;
  Writer.SourceVersion = Shader.ModelMajor * 100 + Shader.ModelMinor * 10;
  Writer.AllowsExtension = [&](StringRef Name) {
    return Shader.allowsExtension(Name) &&
           allowsExtension(CI.getFrontendOpts(), Name);
  };
  Writer.OnModule = [&](ArrayRef<uint32_t> Module,
                        function_ref<std::string()> GetText) {
    writeSideOutputs(CI, Shader, Module, GetText);
  };
  Writer.GetSource = [&](StringRef Path) -> StringRef {
    OptionalFileEntryRef File = CI.getFileManager().getOptionalFileRef(Path);
    auto Text = File ? CI.getSourceManager().getMemoryBufferForFileOrNone(*File)
                     : std::nullopt;
    return Text ? Text->getBuffer() : "";
  };
  Passes.addPass(LogicalSPIRVWriterPass(OS, std::move(Writer)));
  runPasses(std::move(Passes), M);
}

static void writeStructuredIR(const CodeGenOptions &Opts, llvm::Module &M,
                              bool AsText, raw_ostream &OS) {
  ModulePassManager Passes;
  if (!Opts.DisableLLVMPasses)
    Passes = buildLogicalPipeline(getLevel(Opts));
  if (Opts.VerifyModule) {
    Passes.addPass(VerifierPass());
    Passes.addPass(LogicalVerifierPass());
  }
  runPasses(std::move(Passes), M);
  if (logical::hasErrors(M))
    return;
  if (!AsText)
    return WriteBitcodeToFile(M, OS, Opts.EmitLLVMUseLists);
  std::string Printed;
  raw_string_ostream(Printed) << M;
  OS << convertToUpstreamText(Printed);
}

/// The stock pipeline follows, so only the passes that gain from paths run.
static void lower(const CompilerInstance &CI, llvm::Module &M) {
  const CodeGenOptions &Opts = CI.getCodeGenOpts();
  ModulePassManager Passes;
  if (Opts.OptimizationLevel > 0 && !Opts.DisableLLVMPasses && !instruments(CI))
    Passes.addPass(createModuleToFunctionPassAdaptor(LogicalSplitLocalsPass()));
  Passes.addPass(LogicalLowerPass());
  runPasses(std::move(Passes), M);
}

bool clang::emitWithLogicalPointers(CompilerInstance &CI, llvm::Module &M,
                                    BackendAction Action,
                                    raw_pwrite_stream *OS) {
  bool Raises = LogicalPointerOptions::of(CI.getFrontendOpts()).Enabled;
  if (!Raises && !hasStructuredIntrinsics(M))
    return false;

  const CodeGenOptions &Opts = CI.getCodeGenOpts();
  bool WritesIR = Action == Backend_EmitLL || Action == Backend_EmitBC;
  bool KeepsStructure = WritesIR && !Opts.PrepareForLTO &&
                        !Opts.PrepareForThinLTO &&
                        (Opts.DisableLLVMPasses || !instruments(CI));
  bool WritesSPIRV = !WritesIR && M.getTargetTriple().isSPIRVLogical();
  if (Raises) {
    ModulePassManager Passes;
    Passes.addPass(createModuleToFunctionPassAdaptor(LogicalRaisePass(
        /*KeepLifetimeMarkers=*/!KeepsStructure && !WritesSPIRV)));
    runPasses(std::move(Passes), M);
  }

  if (WritesSPIRV)
    writeSPIRV(CI, M, Action == Backend_EmitAssembly, OS ? *OS : nulls());
  else if (KeepsStructure)
    writeStructuredIR(Opts, M, Action == Backend_EmitLL, *OS);
  else
    lower(CI, M);
  return WritesSPIRV || KeepsStructure;
}
