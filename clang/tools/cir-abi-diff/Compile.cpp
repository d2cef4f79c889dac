//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The two ways of compiling a file.
//
//===----------------------------------------------------------------------===//

#include "Compile.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace clang;
using namespace strut;
using namespace strut::abidiff;

static constexpr const char *PositionFlags[] = {
    "-gdwarf", "-gline-tables-only", "-gcolumn-info", "-gno-key-instructions",
    "-fno-discard-value-names"};

raw_ostream &abidiff::error() {
  return llvm::WithColor::error(llvm::errs(), "cir-abi-diff");
}

SourceLine abidiff::getSourceLine(const Decl &D) {
  PresumedLoc Loc =
      D.getASTContext().getSourceManager().getPresumedLoc(D.getLocation());
  return Loc.isValid() ? SourceLine{Loc.getFilename(), Loc.getLine()}
                       : SourceLine();
}

std::unique_ptr<CompilerInstance>
abidiff::createCompiler(ArrayRef<std::string> Args) {
  // The packaged Clang's path leads the driver to the builtin headers.
  std::vector<const char *> Command = {STRUT_STOCK_CLANG, "-Qunused-arguments"};
  for (const std::string &Arg : Args)
    Command.push_back(Arg.c_str());

  DiagnosticOptions DiagOpts;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), DiagOpts);
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Command, Options);
  if (!Invocation || Options.Diags->hasErrorOccurred())
    return nullptr;
  ArrayRef<FrontendInputFile> Inputs = Invocation->getFrontendOpts().Inputs;
  if (Inputs.size() != 1 ||
      !llvm::is_contained({Language::C, Language::CXX},
                          Inputs[0].getKind().getLanguage()) ||
      Inputs[0].getFile() == "-") {
    error() << "expected the name of one C or C++ file\n";
    return nullptr;
  }

  // Flags copied from a build must not overwrite that build's files.
  Invocation->getDependencyOutputOpts() = {};
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->createVirtualFileSystem();
  Compiler->createDiagnostics();
  return Compiler;
}

namespace {
/// Also looks up the declaration of each symbol, while the AST is still there.
class ClassicAction : public EmitLLVMOnlyAction {
public:
  ClassicAction(llvm::LLVMContext &Context, ClassicModule &Result)
      : EmitLLVMOnlyAction(&Context), Result(Result) {}

private:
  void describe(const llvm::GlobalValue &Symbol) {
    const Decl *D = getCodeGenerator()->GetDeclForMangledName(Symbol.getName());
    if (!D)
      return;
    Result.Lines[Symbol.getName()] = getSourceLine(*D);
    if (D != D->getMostRecentDecl())
      Result.Redeclared.insert(Symbol.getName());
    if (const auto *FD = dyn_cast<FunctionDecl>(D);
        FD && FD->isConstexpr() && !isa<CXXDestructorDecl>(FD))
      Result.Constexpr.insert(Symbol.getName());
    // The first use fixes the type of the LLVM declaration.
    if (const auto *FD = dyn_cast<FunctionDecl>(D);
        FD && Symbol.isDeclaration() && !FD->getFirstDecl()->hasPrototype())
      Result.Unprototyped.insert(Symbol.getName());
  }

  void EndSourceFileAction() override {
    if (getCompilerInstance().hasASTConsumer())
      if (llvm::Module *M = getCodeGenerator()->GetModule())
        for (const llvm::GlobalValue &Symbol : M->global_values())
          describe(Symbol);
    EmitLLVMOnlyAction::EndSourceFileAction();
  }

  ClassicModule &Result;
};
} // namespace

ClassicModule abidiff::compileClassic(ArrayRef<std::string> Args,
                                      bool WithPositions,
                                      llvm::LLVMContext &Context) {
  std::vector<std::string> All = Args;
  if (WithPositions)
    llvm::append_range(All, PositionFlags);
  std::unique_ptr<CompilerInstance> Compiler = createCompiler(All);
  if (!Compiler)
    return {};
  CodeGenOptions &Options = Compiler->getCodeGenOpts();
  Options.DisableLLVMPasses = true;
  Options.ClearASTBeforeBackend = false;
  // Unlike line tables, full debug information also places static locals.
  // For BPF, classic CodeGen crashes with line tables alone.
  if (!WithPositions || llvm::Triple(Compiler->getTargetOpts().Triple).isBPF())
    Options.setDebugInfo(llvm::codegenoptions::LimitedDebugInfo);
  // This keeps file names as they were given.
  Options.DebugCompilationDir = ".";
  Options.DebugPrefixMap.clear();

  ClassicModule Result;
  Result.IsCXX = Compiler->getLangOpts().CPlusPlus;
  ClassicAction Action(Context, Result);
  if (Compiler->ExecuteAction(Action))
    Result.Module = Action.takeModule();
  return Result;
}

std::unique_ptr<llvm::Module>
abidiff::compileWithCIR(StringRef Clang, ArrayRef<std::string> Args,
                        bool WithPositions, llvm::LLVMContext &Context) {
  SmallString<128> Output;
  if (std::error_code EC =
          llvm::sys::fs::createTemporaryFile("cir-abi-diff", "bc", Output)) {
    error() << "cannot create a temporary file: " << EC.message() << '\n';
    return nullptr;
  }
  std::string Dependencies = (Output + ".d").str();
  llvm::FileRemover OutputRemover(Output), DependenciesRemover(Dependencies);

  // These come last, so that they override the user's. The classic compilation
  // has already shown the warnings.
  SmallVector<StringRef> Command = {Clang};
  llvm::append_range(Command, Args);
  Command.append({"-fclangir", "-w", "-g0", "-Qunused-arguments", "-c",
                  "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-MF",
                  Dependencies, "-o", Output});
  if (WithPositions) {
    llvm::append_range(Command, PositionFlags);
    Command.push_back("-fdebug-compilation-dir=.");
  }
  std::string Failure;
  if (llvm::sys::ExecuteAndWait(Clang, Command, std::nullopt, {}, 0, 0,
                                &Failure) != 0) {
    error() << Clang << " -fclangir failed" << (Failure.empty() ? "" : ": ")
            << Failure << '\n';
    return nullptr;
  }

  llvm::SMDiagnostic Diagnostic;
  std::unique_ptr<llvm::Module> Module =
      llvm::parseIRFile(Output, Diagnostic, Context);
  if (!Module)
    Diagnostic.print("cir-abi-diff", llvm::errs());
  return Module;
}
