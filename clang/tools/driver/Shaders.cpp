//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds `hlsl.h`, and handles the shader jobs that stock Clang has no back end
// for.
//
//===----------------------------------------------------------------------===//

#include "Shaders.h"
#include "clang/CodeGen/BackendStep.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"

using namespace clang;

static std::string getHeaderDirectory(const char *Argv0) {
  SmallString<128> Path(llvm::sys::fs::getMainExecutable(
      Argv0, reinterpret_cast<void *>(&getHeaderDirectory)));
  llvm::sys::path::append(Path, "../../lib/strut/include");
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

static void defineMacros(CompilerInstance &CI) {
  shader::Options Opts = LogicalPointerOptions::of(CI).Shader;
  std::vector<std::pair<std::string, bool>> Macros = {
      {"__SPIRV_MAJOR_VERSION__=1", false},
      {"__SPIRV_MINOR_VERSION__=" + std::to_string(Opts.MinorVersion), false}};
  if (Opts.ModelMajor)
    Macros.insert(
        Macros.end(),
        {{"__SHADER_TARGET_MAJOR=" + std::to_string(Opts.ModelMajor), false},
         {"__SHADER_TARGET_MINOR=" + std::to_string(Opts.ModelMinor), false}});
  if (Opts.IsDXC)
    Macros.insert(Macros.end(), {{"__hlsl_dx_compiler", false},
                                 {"__DXC_VERSION_MAJOR=1", false},
                                 {"__DXC_VERSION_MINOR=8", false},
                                 {"__DXC_VERSION_RELEASE=0", false},
                                 {"__DXC_VERSION_COMMITS=0", false}});
  // The command line's own come later, and so win.
  auto &All = CI.getPreprocessorOpts().Macros;
  All.insert(All.begin(), Macros.begin(), Macros.end());
}

bool strut::prepareShaderJob(CompilerInstance &CI, const char *Argv0) {
  std::optional<BackendAction> Action =
      getBackendAction(CI.getFrontendOpts().ProgramAction);
  if (CI.getLangOpts().HLSL) {
    if (llvm::Triple(CI.getTargetOpts().Triple).isSPIRVLogical() &&
        LogicalPointerOptions::of(CI).Enabled)
      defineMacros(CI);
    CI.getHeaderSearchOpts().AddPath(getHeaderDirectory(Argv0),
                                     frontend::System, /*IsFramework=*/false,
                                     /*IgnoreSysRoot=*/true);
  }
  if (!llvm::Triple(CI.getTargetOpts().Triple).isDXIL() ||
      (Action != Backend_EmitObj && Action != Backend_EmitAssembly))
    return true;
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  Diags.Report(
      Diags.getCustomDiagID(DiagnosticsEngine::Error,
                            "cannot write DXIL: there is no DirectX back end; "
                            "use -spirv for Vulkan, or -fcgl for LLVM IR"));
  return false;
}

std::optional<int> strut::assembleShader(ArrayRef<const char *> Args) {
  unsigned MissingIndex, MissingCount;
  llvm::opt::InputArgList Parsed = getDriverOptTable().ParseArgs(
      Args.drop_front(2), MissingIndex, MissingCount,
      llvm::opt::Visibility(options::CC1AsOption));
  llvm::Triple Target(Parsed.getLastArgValue(options::OPT_triple));
  if (!Target.isSPIRVLogical())
    return std::nullopt;

  StringRef Input = Parsed.getLastArgValue(options::OPT_INPUT, "-");
  auto Text = llvm::MemoryBuffer::getFileOrSTDIN(Input);
  llvm::Error Error =
      !Text ? llvm::createFileError(Input, Text.getError())
            : llvm::writeToOutput(Parsed.getLastArgValue(options::OPT_o, "-"),
                                  [&](raw_ostream &OS) {
                                    return llvm::assembleSPIRV(
                                        (*Text)->getBuffer(), Target, OS);
                                  });
  if (!Error)
    return 0;
  llvm::WithColor::error(llvm::errs(), "clang")
      << llvm::toString(std::move(Error)) << '\n';
  return 1;
}
