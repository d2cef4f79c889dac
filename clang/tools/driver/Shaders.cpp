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
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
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

namespace {

/// Preprocesses a shader, and keeps the identifiers that the parser would see.
class NameScanner : public PreprocessorFrontendAction {
public:
  llvm::StringSet<> Names;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next))
      if (Next.is(tok::identifier))
        Names.insert(Next.getIdentifierInfo()->getName());
  }
};

} // namespace

/// Parsing all of hlsl.h takes longer than compiling a typical shader. This
/// tells it, through macros, which intrinsics the shader can possibly name.
static void declareOnlyUsedIntrinsics(CompilerInstance &CI) {
  ArrayRef<FrontendInputFile> Inputs = CI.getFrontendOpts().Inputs;
  if (Inputs.size() != 1 || Inputs[0].getFile() == "-" ||
      !llvm::sys::fs::is_regular_file(Inputs[0].getFile()) ||
      Inputs[0].getKind().getFormat() != InputKind::Source ||
      !CI.getPreprocessorOpts().ImplicitPCHInclude.empty())
    return;

  auto Invocation = std::make_shared<CompilerInvocation>(CI.getInvocation());
  Invocation->getLangOpts().IncludeDefaultHeader = false;
  llvm::erase(Invocation->getPreprocessorOpts().Includes, "hlsl.h");
  Invocation->getDependencyOutputOpts() = {};
  Invocation->getDiagnosticOpts() = {};
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Invocation->getHeaderSearchOpts().Verbose = false;
  Invocation->getFrontendOpts().ShowStats = false;
  CompilerInstance Scan(std::move(Invocation));
  Scan.setVirtualFileSystem(CI.getVirtualFileSystemPtr());
  Scan.createDiagnostics(new IgnoringDiagConsumer());
  NameScanner Scanner;
  Scan.ExecuteAction(Scanner);
  if (Scan.getDiagnostics().hasErrorOccurred())
    return;

  CI.getPreprocessorOpts().addMacroDef("__HLSL_EVERYTHING=0");
  for (StringRef Name : Scanner.Names.keys())
    CI.getPreprocessorOpts().addMacroDef(("__HLSL_USES_" + Name).str());
}

bool strut::prepareShaderJob(CompilerInstance &CI, const char *Argv0) {
  std::optional<BackendAction> Action =
      getBackendAction(CI.getFrontendOpts().ProgramAction);
  if (CI.getLangOpts().HLSL) {
    CI.getHeaderSearchOpts().AddPath(getHeaderDirectory(Argv0),
                                     frontend::System, /*IsFramework=*/false,
                                     /*IgnoreSysRoot=*/true);
    if (Action && CI.getLangOpts().IncludeDefaultHeader)
      declareOnlyUsedIntrinsics(CI);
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
