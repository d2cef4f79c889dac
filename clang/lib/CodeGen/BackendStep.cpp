//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs Clang's back end on a module, with its diagnostics and remark files.
//
//===----------------------------------------------------------------------===//

#include "clang/CodeGen/BackendStep.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace clang;

std::optional<BackendAction>
clang::getBackendAction(frontend::ActionKind Action) {
  switch (Action) {
  case frontend::EmitAssembly:
    return Backend_EmitAssembly;
  case frontend::EmitBC:
    return Backend_EmitBC;
  case frontend::EmitLLVM:
    return Backend_EmitLL;
  case frontend::EmitLLVMOnly:
    return Backend_EmitNothing;
  case frontend::EmitCodeGenOnly:
    return Backend_EmitMCNull;
  case frontend::EmitObj:
    return Backend_EmitObj;
  default:
    return std::nullopt;
  }
}

std::unique_ptr<raw_pwrite_stream>
clang::openBackendOutput(CompilerInstance &CI, StringRef InFile,
                         BackendAction Action) {
  switch (Action) {
  case Backend_EmitAssembly:
    return CI.createDefaultOutputFile(/*Binary=*/false, InFile, "s");
  case Backend_EmitLL:
    return CI.createDefaultOutputFile(/*Binary=*/false, InFile, "ll");
  case Backend_EmitBC:
    return CI.createDefaultOutputFile(/*Binary=*/true, InFile, "bc");
  case Backend_EmitObj:
    return CI.createDefaultOutputFile(/*Binary=*/true, InFile, "o");
  case Backend_EmitMCNull:
    return CI.createNullOutputFile();
  case Backend_EmitNothing:
    return nullptr;
  }
  llvm_unreachable("unknown back-end action");
}

void clang::runStockBackend(CompilerInstance &CI, CodeGenOptions &Opts,
                            llvm::Module &M, BackendAction Action,
                            std::unique_ptr<raw_pwrite_stream> OS) {
  llvm::LLVMContext &Context = M.getContext();
  Context.setDefaultTargetCPU(CI.getTargetOpts().CPU);
  Context.setDefaultTargetFeatures(
      llvm::join(CI.getTargetOpts().Features, ","));
  emitBackendOutput(CI, Opts, CI.getTarget().getDataLayoutString(), &M, Action,
                    CI.getVirtualFileSystemPtr(), std::move(OS));
}

void clang::runBackend(CompilerInstance &CI, llvm::Module &M,
                       BackendAction Action,
                       std::unique_ptr<raw_pwrite_stream> OS,
                       FunctionLocator Locate) {
  CodeGenOptions &Opts = CI.getCodeGenOpts();
  llvm::LLVMContext &Context = M.getContext();
  Expected<llvm::LLVMRemarkFileHandle> RemarkFile =
      llvm::setupLLVMOptimizationRemarks(
          Context, Opts.OptRecordFile, Opts.OptRecordPasses,
          Opts.OptRecordFormat, Opts.DiagnosticsWithHotness,
          Opts.DiagnosticsHotnessThreshold);
  if (!RemarkFile) {
    CI.getDiagnostics().Report(diag::err_cannot_open_file)
        << Opts.OptRecordFile << llvm::toString(RemarkFile.takeError());
    return;
  }

  std::unique_ptr<llvm::DiagnosticHandler> Previous =
      Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(createBackendDiagnosticHandler(CI, Locate));
  if (!emitWithLogicalPointers(CI, M, Action, OS.get())) {
    EmbedBitcode(&M, Opts, llvm::MemoryBufferRef());
    runStockBackend(CI, Opts, M, Action, std::move(OS));
  }
  Context.setDiagnosticHandler(std::move(Previous));

  if (*RemarkFile)
    (*RemarkFile)->keep();
}
