//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The frontend actions that get a module from stock CodeGen or from a file of
// IR, and hand it to runBackend.
//
//===----------------------------------------------------------------------===//

#include "HLSLFixups.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/BackendStep.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuredIO.h"
#include "llvm/IR/StructuredIntrinsics.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang;

namespace {

/// Runs stock CodeGen with its own step into the back end turned off.
class SourceAction : public EmitLLVMOnlyAction {
public:
  explicit SourceAction(BackendAction Action) : Action(Action) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef InFile) override;
  bool BeginInvocation(CompilerInstance &CI) override;
  void ExecuteAction() override;
  void generateModule();
  SourceLocation locate(StringRef Name);

  BackendAction Action;
  std::unique_ptr<raw_pwrite_stream> OS;
  bool IsVulkanShader = false;
  bool HasRowMajorBuffers = false;
};

class IRAction : public ASTFrontendAction {
public:
  explicit IRAction(BackendAction Action) : Action(Action) {}

private:
  bool hasIRSupport() const override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return nullptr;
  }
  void ExecuteAction() override;
  std::unique_ptr<llvm::Module> readModule(llvm::LLVMContext &Context);

  BackendAction Action;
};

} // namespace

std::unique_ptr<ASTConsumer>
SourceAction::CreateASTConsumer(CompilerInstance &CI, StringRef InFile) {
  OS = openBackendOutput(CI, InFile, Action);
  if (!OS && Action != Backend_EmitNothing)
    return nullptr;
  std::unique_ptr<ASTConsumer> Generator =
      EmitLLVMOnlyAction::CreateASTConsumer(CI, InFile);
  if (!Generator || !CI.getLangOpts().HLSL)
    return Generator;
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(createHLSLGuard());
  Consumers.push_back(std::move(Generator));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

bool SourceAction::BeginInvocation(CompilerInstance &CI) {
  LangOptions &Opts = CI.getLangOpts();
  IsVulkanShader = Opts.HLSL && CI.getTarget().getTriple().isSPIRVLogical();
  if (!IsVulkanShader)
    return true;
  // Each thread has its own static locals.
  Opts.ThreadsafeStatics = false;

  // Under -Zpr, CodeGen subscripts a matrix by row but still builds it by
  // column. So values stay by column, and only buffers take the option.
  using Order = LangOptions::MatrixMemoryLayout;
  if (Opts.getDefaultMatrixMemoryLayout() == Order::MatrixRowMajor) {
    HasRowMajorBuffers = true;
    Opts.setDefaultMatrixMemoryLayout(Order::MatrixColMajor);
  }
  return true;
}

void SourceAction::generateModule() {
  CodeGenOptions &Opts = getCompilerInstance().getCodeGenOpts();
  CodeGenOptions Asked = Opts;
  // The markers would be dropped, but not the branches of their cleanups.
  Opts.DisableLifetimeMarkers |= IsVulkanShader && !Opts.DisableLLVMPasses;
  Opts.DisableLLVMPasses = true;
  Opts.VerifyModule = false;
  Opts.ClearASTBeforeBackend = false;
  Opts.setEmbedBitcode(CodeGenOptions::Embed_Off);
  Opts.OptRecordFile.clear();
  EmitLLVMOnlyAction::ExecuteAction();
  Opts = std::move(Asked);
}

SourceLocation SourceAction::locate(StringRef Name) {
  if (const Decl *D = getCodeGenerator()->GetDeclForMangledName(Name))
    return D->getLocation();
  // A shader's entry point is a wrapper that has the function's plain name.
  ASTContext &Context = getCompilerInstance().getASTContext();
  DeclContext::lookup_result Found =
      Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name));
  return Found.empty() ? SourceLocation() : Found.front()->getLocation();
}

void SourceAction::ExecuteAction() {
  CompilerInstance &CI = getCompilerInstance();
  generateModule();
  llvm::Module *M = getCodeGenerator()->GetModule();
  if (!M || CI.getDiagnostics().hasErrorOccurred())
    return;
  if (CI.getLangOpts().HLSL)
    repairShaderIR(*M);
  // Without passes, the text stays upstream's.
  if (CI.getLangOpts().HLSL && !CI.getCodeGenOpts().DisableLLVMPasses)
    widenBooleanTests(*M);
  if (IsVulkanShader)
    describeShaderInterface(*getCodeGenerator(), HasRowMajorBuffers,
                            LogicalPointerOptions::of(CI).Shader.Buffers ==
                                shader::Options::DirectX);
  runBackend(CI, *M, Action, std::move(OS),
             [&](StringRef Name) { return locate(Name); });
}

std::unique_ptr<llvm::Module> IRAction::readModule(llvm::LLVMContext &Context) {
  CompilerInstance &CI = getCompilerInstance();
  SourceManager &SM = CI.getSourceManager();
  std::optional<llvm::MemoryBufferRef> Input =
      SM.getBufferOrNone(SM.getMainFileID());
  if (!Input)
    return nullptr;

  DiagnosticsEngine &Diags = CI.getDiagnostics();
  llvm::SMDiagnostic Error;
  std::unique_ptr<llvm::Module> M =
      llvm::parseStructuredIR(*Input, Error, Context);
  if (!M) {
    SourceLocation Loc;
    if (Error.getLineNo() > 0)
      Loc = SM.translateLineCol(SM.getMainFileID(), Error.getLineNo(),
                                Error.getColumnNo() + 1);
    Diags.Report(Loc, diag::err_fe_backend_plugin) << Error.getMessage();
    return nullptr;
  }

  std::string Faults;
  llvm::raw_string_ostream FaultStream(Faults);
  if (llvm::verifyStructuredIntrinsics(*M, FaultStream) ||
      llvm::verifyModule(*M, &FaultStream)) {
    Diags.Report(diag::err_fe_backend_plugin)
        << "invalid LLVM IR input: " + StringRef(Faults).rtrim().str();
    return nullptr;
  }

  llvm::Triple Target(CI.getTargetOpts().Triple);
  if (M->getTargetTriple() != Target) {
    Diags.Report(diag::warn_fe_override_module) << Target.str();
    M->setTargetTriple(Target);
  }
  if (M->getDataLayoutStr().empty())
    M->setDataLayout(CI.getTarget().getDataLayoutString());
  return M;
}

void IRAction::ExecuteAction() {
  CompilerInstance &CI = getCompilerInstance();
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M = readModule(Context);
  if (!M)
    return;
  std::unique_ptr<raw_pwrite_stream> OS =
      openBackendOutput(CI, getCurrentFileOrBufferName(), Action);
  if (OS || Action == Backend_EmitNothing)
    runBackend(CI, *M, Action, std::move(OS),
               [](StringRef) { return SourceLocation(); });
}

/// A pipe cannot be read twice, so its IR is taken to be structured.
static bool mayBeStructured(const FrontendInputFile &Input) {
  if (!llvm::sys::fs::is_regular_file(Input.getFile()))
    return true;
  auto Contents = llvm::MemoryBuffer::getFile(Input.getFile());
  return Contents && llvm::mentionsStructuredIntrinsics(**Contents);
}

std::unique_ptr<FrontendAction>
clang::createLogicalPointerAction(CompilerInstance &CI) {
  const FrontendOptions &Opts = CI.getFrontendOpts();
  std::optional<BackendAction> Action = getBackendAction(Opts.ProgramAction);
  if (!Action || Opts.Inputs.empty() || Opts.ShowHelp || Opts.ShowVersion)
    return nullptr;

  bool Enabled = LogicalPointerOptions::of(Opts).Enabled;
  if (Opts.Inputs[0].getKind().getLanguage() == Language::LLVM_IR) {
    // Only the stock action runs ThinLTO's back end or links other bitcode in.
    if (!CI.getCodeGenOpts().ThinLTOIndexFile.empty() ||
        !CI.getCodeGenOpts().LinkBitcodeFiles.empty() ||
        !(Enabled || mayBeStructured(Opts.Inputs[0])))
      return nullptr;
    return std::make_unique<IRAction>(*Action);
  }
  if (!Enabled)
    return nullptr;
  auto Source = std::make_unique<SourceAction>(*Action);
  if (CI.getLangOpts().HLSL)
    return std::make_unique<HLSLFrontendAction>(std::move(Source));
  return Source;
}
