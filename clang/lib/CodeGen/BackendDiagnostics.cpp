//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reports the optimiser's and back end's diagnostics through Clang, so that
// they have source locations and obey -W, -R and -Werror.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/SourceManager.h"
#include "clang/CodeGen/BackendStep.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/SourceMgr.h"
#include <map>

using namespace clang;

namespace {

/// The Clang diagnostics that stand for one LLVM diagnostic, by severity.
struct DiagnosticIDSet {
  unsigned Error, Warning, Note;

  unsigned operator[](llvm::DiagnosticSeverity Severity) const {
    switch (Severity) {
    case llvm::DS_Error:
      return Error;
    case llvm::DS_Warning:
      return Warning;
    case llvm::DS_Remark:
      return diag::remark_fe_backend_plugin;
    case llvm::DS_Note:
      return Note;
    }
    llvm_unreachable("unknown severity");
  }
};

constexpr DiagnosticIDSet GenericIDs = {diag::err_fe_backend_plugin,
                                        diag::warn_fe_backend_plugin,
                                        diag::note_fe_backend_plugin};
constexpr DiagnosticIDSet InlineAsmIDs = {diag::err_fe_inline_asm,
                                          diag::warn_fe_inline_asm,
                                          diag::note_fe_inline_asm};
constexpr DiagnosticIDSet AssemblerIDs = {diag::err_fe_source_mgr,
                                          diag::warn_fe_source_mgr,
                                          diag::note_fe_source_mgr};
constexpr DiagnosticIDSet ResourceIDs = {diag::err_fe_backend_resource_limit,
                                         diag::warn_fe_backend_resource_limit,
                                         diag::note_fe_backend_resource_limit};
constexpr DiagnosticIDSet UnsupportedIDs = {diag::err_fe_backend_unsupported,
                                            diag::warn_fe_backend_unsupported,
                                            diag::note_fe_backend_plugin};

class BackendDiagnostics final : public llvm::DiagnosticHandler {
public:
  using Sink = std::function<void(BackendDiagnostic)>;

  /// \p Lock guards the source manager, if other threads use it too.
  BackendDiagnostics(CompilerInstance &CI, FunctionLocator Locate, Sink Report,
                     std::mutex *Lock = nullptr)
      : CI(CI), Opts(CI.getCodeGenOpts()), Locate(Locate),
        Report(std::move(Report)), Lock(Lock) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &Info) override;

  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Opts.OptimizationRemarkAnalysis.patternMatches(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Opts.OptimizationRemarkMissed.patternMatches(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Opts.OptimizationRemark.patternMatches(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Opts.OptimizationRemarkAnalysis.hasValidPattern() ||
           Opts.OptimizationRemarkMissed.hasValidPattern() ||
           Opts.OptimizationRemark.hasValidPattern();
  }

private:
  SourceLocation locate(const llvm::DiagnosticInfoWithLocationBase &Info) const;
  SourceLocation locate(uint64_t Cookie) const;
  void report(const llvm::DiagnosticInfoSrcMgr &Info);
  void report(const llvm::DiagnosticInfoResourceLimit &Info);
  void report(const llvm::DiagnosticInfoOptimizationBase &Info);
  std::optional<unsigned>
  getRemarkID(const llvm::DiagnosticInfoOptimizationBase &Info) const;

  CompilerInstance &CI;
  const CodeGenOptions &Opts;
  FunctionLocator Locate;
  Sink Report;
  std::mutex *Lock;
};

} // namespace

SourceLocation BackendDiagnostics::locate(
    const llvm::DiagnosticInfoWithLocationBase &Info) const {
  if (Info.isLocationAvailable() && Info.getLocation().getLine() != 0) {
    llvm::DiagnosticLocation Loc = Info.getLocation();
    FileManager &Files = CI.getFileManager();
    OptionalFileEntryRef File = Files.getOptionalFileRef(Loc.getRelativePath());
    if (!File)
      File = Files.getOptionalFileRef(Loc.getAbsolutePath());
    if (File) {
      SourceLocation Found = CI.getSourceManager().translateFileLineCol(
          *File, Loc.getLine(), std::max(Loc.getColumn(), 1U));
      if (Found.isValid())
        return Found;
    }
  }
  return Locate(Info.getFunction().getName());
}

SourceLocation BackendDiagnostics::locate(uint64_t Cookie) const {
  // A module that was read from a file has cookies of some other compilation.
  if (Cookie >= CI.getSourceManager().getNextLocalOffset() &&
      !CI.hasPreprocessor())
    return {};
  return SourceLocation::getFromRawEncoding(Cookie);
}

void BackendDiagnostics::report(const llvm::DiagnosticInfoSrcMgr &Info) {
  const llvm::SMDiagnostic &Detail = Info.getSMDiag();
  const DiagnosticIDSet &IDs =
      Info.isInlineAsmDiag() ? InlineAsmIDs : AssemblerIDs;
  StringRef Message = Detail.getMessage();
  Message.consume_front("error: ");

  // Give Clang a copy of the assembler's line, so that it can point into it.
  SourceLocation InAssembly;
  if (Detail.getLoc().isValid()) {
    SourceManager &SM = CI.getSourceManager();
    FileID Line = SM.createFileID(llvm::MemoryBuffer::getMemBufferCopy(
        std::string(Detail.getLineNo() - 1, '\n') +
            Detail.getLineContents().str(),
        Detail.getFilename()));
    InAssembly =
        SM.translateLineCol(Line, Detail.getLineNo(), Detail.getColumnNo() + 1);
  }

  Report({locate(Info.getLocCookie()),
          IDs[Info.getSeverity()],
          {Message.str()},
          /*Pass=*/"",
          InAssembly});
}

void BackendDiagnostics::report(const llvm::DiagnosticInfoResourceLimit &Info) {
  std::string Function = Info.getFunction().getName().str();
  if (Info.getKind() == llvm::DK_StackSize &&
      Info.getSeverity() == llvm::DS_Warning) {
    Report({Locate(Function),
            diag::warn_fe_frame_larger_than,
            {Info.getResourceSize(), Info.getResourceLimit(), Function}});
    return;
  }
  Report({Locate(Function),
          ResourceIDs[Info.getSeverity()],
          {std::string(Info.getResourceName()), Info.getResourceSize(),
           Info.getResourceLimit(), Function}});
}

std::optional<unsigned> BackendDiagnostics::getRemarkID(
    const llvm::DiagnosticInfoOptimizationBase &Info) const {
  StringRef Pass = Info.getPassName();
  if (Info.getKind() == llvm::DK_OptimizationFailure)
    return diag::warn_fe_backend_optimization_failure;
  if (Info.isVerbose() && !Info.getHotness())
    return std::nullopt;
  if (Info.isPassed() && isPassedOptRemarkEnabled(Pass))
    return diag::remark_fe_backend_optimization_remark;
  if (Info.isMissed() && isMissedOptRemarkEnabled(Pass))
    return diag::remark_fe_backend_optimization_remark_missed;
  if (Info.isPassed() || Info.isMissed() ||
      (Pass != llvm::OptimizationRemarkAnalysis::AlwaysPrint &&
       !isAnalysisRemarkEnabled(Pass)))
    return std::nullopt;
  if (Info.getKind() == llvm::DK_OptimizationRemarkAnalysisFPCommute)
    return diag::remark_fe_backend_optimization_remark_analysis_fpcommute;
  if (Info.getKind() == llvm::DK_OptimizationRemarkAnalysisAliasing)
    return diag::remark_fe_backend_optimization_remark_analysis_aliasing;
  return diag::remark_fe_backend_optimization_remark_analysis;
}

void BackendDiagnostics::report(
    const llvm::DiagnosticInfoOptimizationBase &Info) {
  std::optional<unsigned> ID = getRemarkID(Info);
  if (!ID)
    return;
  std::string Message = Info.getMsg();
  if (Info.getHotness())
    Message += " (hotness: " + std::to_string(*Info.getHotness()) + ")";
  Report({locate(Info), *ID, {Message}, Info.getPassName().str()});
}

bool BackendDiagnostics::handleDiagnostics(const llvm::DiagnosticInfo &Info) {
  std::unique_lock<std::mutex> Guard;
  if (Lock)
    Guard = std::unique_lock(*Lock);
  llvm::DiagnosticSeverity Severity = Info.getSeverity();
  if (const auto *Asm = dyn_cast<llvm::DiagnosticInfoInlineAsm>(&Info)) {
    Report({locate(Asm->getLocCookie()),
            InlineAsmIDs[Severity],
            {Asm->getMsgStr().str()}});
  } else if (const auto *Asm = dyn_cast<llvm::DiagnosticInfoSrcMgr>(&Info)) {
    report(*Asm);
  } else if (const auto *Limit =
                 dyn_cast<llvm::DiagnosticInfoResourceLimit>(&Info)) {
    report(*Limit);
  } else if (const auto *Remark =
                 dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&Info)) {
    report(*Remark);
  } else if (const auto *Call = dyn_cast<llvm::DiagnosticInfoDontCall>(&Info)) {
    Report({locate(Call->getLocCookie()),
            Severity == llvm::DS_Error ? diag::err_fe_backend_error_attr
                                       : diag::warn_fe_backend_warning_attr,
            {Call->getFunctionName().str(), Call->getNote().str()}});
  } else if (const auto *Unsupported =
                 dyn_cast<llvm::DiagnosticInfoUnsupported>(&Info)) {
    Report({locate(*Unsupported),
            UnsupportedIDs[Severity],
            {Unsupported->getMessage().str()}});
  } else {
    std::string Message;
    llvm::raw_string_ostream OS(Message);
    llvm::DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    Report({SourceLocation(), GenericIDs[Severity], {Message}});
  }
  return true;
}

std::unique_ptr<llvm::DiagnosticHandler>
clang::createBackendDiagnosticHandler(CompilerInstance &CI,
                                      FunctionLocator Locate) {
  return std::make_unique<BackendDiagnostics>(
      CI, Locate,
      [&CI](const BackendDiagnostic &D) { D.report(CI.getDiagnostics()); });
}

void BackendDiagnostic::report(DiagnosticsEngine &Diags) const {
  {
    DiagnosticBuilder Builder =
        Diags.Report(Loc.isValid() ? Loc : InAssembly, ID);
    if (!Pass.empty())
      Builder << AddFlagValue(Pass);
    for (const auto &Arg : Args)
      std::visit([&](const auto &Value) { Builder << Value; }, Arg);
  }
  if (Loc.isValid() && InAssembly.isValid())
    Diags.Report(InAssembly, diag::note_fe_inline_asm_here);
}

std::unique_ptr<llvm::DiagnosticHandler>
BackendDiagnosticQueue::createHandler(unsigned Module) {
  return std::make_unique<BackendDiagnostics>(
      CI, Locate,
      [this, Module](BackendDiagnostic D) {
        Held[Module].push_back(std::move(D));
      },
      &Lock);
}

bool BackendDiagnosticQueue::hasErrors() const {
  const DiagnosticIDs &IDs = *CI.getDiagnostics().getDiagnosticIDs();
  return llvm::any_of(Held, [&](ArrayRef<BackendDiagnostic> List) {
    return llvm::any_of(List, [&](const BackendDiagnostic &D) {
      return IDs.isDefaultMappingAsError(D.ID) ||
             D.ID == diag::warn_fe_backend_warning_attr;
    });
  });
}

void BackendDiagnosticQueue::flush() {
  using Key =
      std::tuple<SourceLocation, unsigned, decltype(BackendDiagnostic::Args)>;
  std::map<Key, size_t> FirstModule;
  auto IsBefore = [&](SourceLocation A, SourceLocation B) {
    return B.isValid() &&
           (A.isInvalid() ||
            CI.getSourceManager().isBeforeInTranslationUnit(A, B));
  };
  std::multimap<SourceLocation, const BackendDiagnostic *, decltype(IsBefore)>
      Order(IsBefore);
  for (auto [Module, List] : llvm::enumerate(Held))
    for (const BackendDiagnostic &D : List)
      if (FirstModule.try_emplace({D.Loc, D.ID, D.Args}, Module)
              .first->second == Module)
        Order.emplace(D.Loc, &D);
  for (const BackendDiagnostic *D : llvm::make_second_range(Order))
    D->report(CI.getDiagnostics());
}
