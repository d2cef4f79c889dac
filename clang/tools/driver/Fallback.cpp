//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A refused job runs a second time, from its arguments, as if without
// `-fclangir`. So its output and its diagnostics are just what stock Clang
// gives.
//
//===----------------------------------------------------------------------===//

#include "Fallback.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/WithColor.h"

using namespace clang;

namespace {
/// Stands in front of the consumer that prints.
class HeldDiagnostics : public DiagnosticConsumer {
public:
  HeldDiagnostics(CompilerInstance &CI, strut::Fallback &Result)
      : CI(CI), Result(Result), Printer(CI.getDiagnostics().takeClient()) {
    assert(Printer && "the engine does not own its consumer");
  }

  void BeginSourceFile(const LangOptions &Lang,
                       const Preprocessor *PP) override {
    Printer->BeginSourceFile(Lang, PP);
    IsHolding = true;
  }
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;
  void EndSourceFile() override {
    release();
    Printer->EndSourceFile();
  }
  void finish() override { Printer->finish(); }

private:
  void release();
  bool hasPipedHeader() const;
  void keepSource();

  CompilerInstance &CI;
  strut::Fallback &Result;
  std::unique_ptr<DiagnosticConsumer> Printer;
  std::vector<StoredDiagnostic> Held;
  bool IsHolding = false, IsReleasing = false;
};
} // namespace

/// Every refusal has these words. Errors in the source, and those of a back
/// end, are in Clang's table.
static bool isRefusal(const StoredDiagnostic &Diag) {
  return Diag.getLevel() == DiagnosticsEngine::Error &&
         Diag.getID() >= diag::DIAG_UPPER_LIMIT &&
         Diag.getMessage().contains(" is not supported");
}

void HeldDiagnostics::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                       const Diagnostic &Info) {
  if (Result.IsNeeded && !IsReleasing)
    return;
  if (!IsHolding) {
    if (!IsReleasing)
      DiagnosticConsumer::HandleDiagnostic(Level, Info);
    return Printer->HandleDiagnostic(Level, Info);
  }
  StoredDiagnostic Diag(Level, Info);
  if (NumErrors || !isRefusal(Diag) || hasPipedHeader()) {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    Held.push_back(std::move(Diag));
    // There will be no second attempt, and a fatal error ends the process.
    if (Level >= DiagnosticsEngine::Error)
      release();
    return;
  }
  // The second attempt gives the other diagnostics again, and counts them. This
  // one is the user's own wish, so `-Werror` leaves it alone.
  Result.IsNeeded = true;
  keepSource();
  clear();
  Held.clear();
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  if (!Diags.getIgnoreAllWarnings())
    Held.emplace_back(
        DiagnosticsEngine::Warning,
        Diags.getCustomDiagID(DiagnosticsEngine::Warning, "%0"),
        (Diag.getMessage() + "; compiling this file with classic CodeGen")
            .str(),
        Diag.getLocation(), Diag.getRanges(), Diag.getFixIts());
}

void HeldDiagnostics::release() {
  IsHolding = false;
  IsReleasing = true;
  for (const StoredDiagnostic &Diag : std::exchange(Held, {}))
    CI.getDiagnostics().Report(Diag);
  IsReleasing = false;
}

/// A second attempt would find such a header empty.
bool HeldDiagnostics::hasPipedHeader() const {
  SourceManager &Sources = CI.getSourceManager();
  return std::any_of(Sources.fileinfo_begin(), Sources.fileinfo_end(),
                     [&](const auto &Entry) {
                       return Entry.first.isNamedPipe() &&
                              !Sources.isMainFile(Entry.first.getFileEntry());
                     });
}

void HeldDiagnostics::keepSource() {
  const SourceManager &Sources = CI.getSourceManager();
  FileID Main = Sources.getMainFileID();
  OptionalFileEntryRef File = Sources.getFileEntryRefForID(Main);
  if (CI.getFrontendOpts().Inputs[0].getFile() != "-" &&
      !(File && File->isNamedPipe()))
    return;
  llvm::MemoryBufferRef Text = Sources.getBufferOrFake(Main);
  Result.Source = llvm::MemoryBuffer::getMemBufferCopy(
      Text.getBuffer(), File ? File->getName() : Text.getBufferIdentifier());
}

bool strut::Fallback::watch(CompilerInstance &CI) {
  const FrontendOptions &Opts = CI.getFrontendOpts();
  // Only CIR gives CIR, reads it, or makes a whole shader.
  if (!Opts.UseClangIRPipeline || Opts.ProgramAction == frontend::EmitCIR ||
      Opts.Inputs.size() != 1 ||
      llvm::is_contained({Language::HLSL, Language::CIR, Language::LLVM_IR},
                         Opts.Inputs[0].getKind().getLanguage()))
    return true;
  // Clang would take the consumer for its own printer of that format, which
  // cannot yet report anything.
  if (CI.getDiagnosticOpts().getFormat() == DiagnosticOptions::SARIF) {
    llvm::WithColor::error() << "'-fclangir-fallback' not allowed with "
                                "'-fdiagnostics-format=sarif'\n";
    return false;
  }
  CI.getDiagnostics().setClient(new HeldDiagnostics(CI, *this));
  return true;
}

void strut::Fallback::prepare(CompilerInstance &CI) const {
  FrontendOptions &Opts = CI.getFrontendOpts();
  Opts.UseClangIRPipeline = false;
  if (!Source)
    return;
  // As a file, it has a folder in which to look for headers.
  StringRef Name = Source->getBufferIdentifier();
  Opts.Inputs[0] = FrontendInputFile(Name, Opts.Inputs[0].getKind());
  CI.getPreprocessorOpts().addRemappedFile(Name, Source.get());
  CI.getPreprocessorOpts().RetainRemappedFileBuffers = true;
}
