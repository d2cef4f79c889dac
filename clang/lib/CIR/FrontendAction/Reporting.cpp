//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Passes MLIR's diagnostics and timings on to Clang.
//
//===----------------------------------------------------------------------===//

#include "Reporting.h"
#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "mlir/Pass/Pass.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

/// Returns an invalid location if the file cannot be read.
static SourceLocation findLocation(SourceManager &sources,
                                   mlir::FileLineColLoc loc) {
  FileID file = sources.getMainFileID();
  if (loc.getFilename() !=
      sources.getBufferOrFake(file).getBufferIdentifier()) {
    OptionalFileEntryRef entry =
        sources.getFileManager().getOptionalFileRef(loc.getFilename());
    if (!entry)
      return {};
    file = sources.getOrCreateFileID(*entry, SrcMgr::C_User);
  }
  return sources.translateLineCol(file, std::max(loc.getLine(), 1U),
                                  std::max(loc.getColumn(), 1U));
}

void cir::reportDiagnostic(CompilerInstance &compiler,
                           const mlir::Diagnostic &diagnostic) {
  // In the order of mlir::DiagnosticSeverity.
  static constexpr DiagnosticIDs::Level levels[] = {
      DiagnosticIDs::Note, DiagnosticIDs::Warning, DiagnosticIDs::Error,
      DiagnosticIDs::Remark};
  std::string message = diagnostic.str();
  SourceLocation where;
  if (auto loc =
          diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>()) {
    where = findLocation(compiler.getSourceManager(), loc);
    if (where.isInvalid())
      message =
          (loc.getFilename().getValue() + ":" + llvm::Twine(loc.getLine()) +
           ":" + llvm::Twine(loc.getColumn()) + ": " + message)
              .str();
  }
  DiagnosticsEngine &diags = compiler.getDiagnostics();
  bool isMissed = diagnostic.str().find(mlir::core::missedRemark) == 0;
  if (isMissed || diagnostic.str().find(mlir::core::passedRemark) == 0)
    diags.Report(where, isMissed
                            ? diag::remark_fe_backend_optimization_remark_missed
                            : diag::remark_fe_backend_optimization_remark)
        << AddFlagValue(mlir::core::passName) << message;
  else if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Warning)
    diags.Report(where, diag::warn_fe_backend_plugin) << message;
  else
    diags.Report(where,
                 diags.getCustomDiagID(
                     static_cast<DiagnosticsEngine::Level>(
                         levels[llvm::to_underlying(diagnostic.getSeverity())]),
                     "%0"))
        << message;
  for (const mlir::Diagnostic &note : diagnostic.getNotes())
    reportDiagnostic(compiler, note);
}

cir::TimedStep::TimedStep(const CompilerInstance &compiler,
                          llvm::StringRef name)
    : trace(name), timer(name, name, "cir", "ClangIR",
                         compiler.getCodeGenOpts().TimePasses) {}

namespace {
class PassTimer : public mlir::PassInstrumentation {
public:
  explicit PassTimer(const CompilerInstance &compiler) : compiler(compiler) {}

  void runBeforePass(mlir::Pass *pass, mlir::Operation *) override {
    step.emplace(compiler, pass->getArgument());
  }
  void runAfterPass(mlir::Pass *, mlir::Operation *) override { step.reset(); }
  void runAfterPassFailed(mlir::Pass *, mlir::Operation *) override {
    step.reset();
  }

private:
  const CompilerInstance &compiler;
  std::optional<cir::TimedStep> step;
};
} // namespace

std::unique_ptr<mlir::PassInstrumentation>
cir::createPassTimer(const CompilerInstance &compiler) {
  return std::make_unique<PassTimer>(compiler);
}
