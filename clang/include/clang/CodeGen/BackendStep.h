//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The step from an LLVM module to the output file, for the frontend actions
// that make or change the module themselves.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CODEGEN_BACKENDSTEP_H
#define STRUT_CLANG_CODEGEN_BACKENDSTEP_H

#include "clang/Basic/SourceLocation.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/FrontendOptions.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <mutex>
#include <optional>
#include <variant>

namespace llvm {
class DiagnosticHandler;
} // namespace llvm

namespace clang {

/// Returns the back end's part in \p Action, if it has one.
std::optional<BackendAction> getBackendAction(frontend::ActionKind Action);

/// Opens the file that \p Action writes for \p InFile. It is null if the action
/// writes nothing, or after an error.
std::unique_ptr<raw_pwrite_stream>
openBackendOutput(CompilerInstance &CI, StringRef InFile, BackendAction Action);

/// Finds the definition of the function with a given symbol name.
using FunctionLocator = llvm::function_ref<SourceLocation(StringRef Name)>;

/// Creates a handler that reports LLVM's diagnostics through Clang's engine.
/// A diagnostic is placed by its debug location, by its `srcloc` cookie (a raw
/// SourceLocation), or else at its function. \p Locate must outlive the
/// handler.
std::unique_ptr<llvm::DiagnosticHandler>
createBackendDiagnosticHandler(CompilerInstance &CI, FunctionLocator Locate);

/// A diagnostic of LLVM's, in Clang's terms.
struct BackendDiagnostic {
  void report(DiagnosticsEngine &Diags) const;

  SourceLocation Loc;
  unsigned ID;
  std::vector<std::variant<std::string, uint64_t>> Args;
  /// The pass that made a remark.
  std::string Pass = "";
  /// The place in the assembler's input, for a diagnostic of the assembler.
  SourceLocation InAssembly = {};
};

/// Holds the diagnostics of modules that are compiled side by side.
class BackendDiagnosticQueue {
public:
  BackendDiagnosticQueue(CompilerInstance &CI, FunctionLocator Locate,
                         unsigned NumModules)
      : CI(CI), Locate(Locate), Held(NumModules) {}

  /// Creates the handler for one of the modules, which any thread may use.
  std::unique_ptr<llvm::DiagnosticHandler> createHandler(unsigned Module);
  /// Returns whether there is an error, or a call that was not to remain.
  bool hasErrors() const;
  /// Reports them in the order of the source. One that several modules gave for
  /// their copies of a function is reported once.
  void flush();

private:
  CompilerInstance &CI;
  FunctionLocator Locate;
  std::mutex Lock;
  std::vector<std::vector<BackendDiagnostic>> Held;
};

/// Runs the passes that \p Opts asks for, and no step of Strut's.
void runStockBackend(CompilerInstance &CI, CodeGenOptions &Opts,
                     llvm::Module &M, BackendAction Action,
                     std::unique_ptr<raw_pwrite_stream> OS);

/// Optimises \p M and writes it to \p OS, as the command line asks.
void runBackend(CompilerInstance &CI, llvm::Module &M, BackendAction Action,
                std::unique_ptr<raw_pwrite_stream> OS, FunctionLocator Locate);

} // namespace clang

#endif // STRUT_CLANG_CODEGEN_BACKENDSTEP_H
