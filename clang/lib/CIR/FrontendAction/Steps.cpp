//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Hands a module to `cir-step` in a temporary file, and reads back the result
// and the diagnostics. clang/tools/cir-step describes the other side.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "Reporting.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"

using namespace cir;
using llvm::MemoryBuffer;
namespace fs = llvm::sys::fs;

static std::string getProgram() {
  llvm::SmallString<128> path(
      fs::getMainExecutable(nullptr, reinterpret_cast<void *>(&getProgram)));
  llvm::sys::path::remove_filename(path);
  llvm::sys::path::append(path, "cir-step");
  return std::string(path);
}

static llvm::Expected<std::unique_ptr<MemoryBuffer>>
readWhole(const llvm::Twine &path) {
  return llvm::errorOrToExpected(MemoryBuffer::getFile(path));
}

void Steps::report(llvm::Error error) {
  mlir::emitError(mlir::UnknownLoc::get(&context))
      << "'cir-step' failed: " << llvm::toString(std::move(error));
}

void Steps::replay(llvm::StringRef log) {
  for (llvm::StringRef line : llvm::split(log, '\n')) {
    if (line.empty())
      continue;
    auto fields =
        mlir::cast<mlir::ArrayAttr>(mlir::parseAttribute(line, &context));
    mlir::Diagnostic diagnostic(
        mlir::cast<mlir::LocationAttr>(fields[1]),
        static_cast<mlir::DiagnosticSeverity>(
            mlir::cast<mlir::IntegerAttr>(fields[0]).getInt()));
    diagnostic << mlir::cast<mlir::StringAttr>(fields[2]).getValue();
    reportDiagnostic(compiler, diagnostic);
  }
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
Steps::execute(Writer writeInput) {
  llvm::SmallString<128> folder;
  if (std::error_code code = fs::createUniqueDirectory("cir-step", folder))
    return llvm::errorCodeToError(code);
  llvm::scope_exit removal([&] { (void)fs::remove_directories(folder); });
  if (llvm::Error error = llvm::writeToOutput((folder + "/input").str(),
                                              [&](llvm::raw_ostream &os) {
                                                writeInput(os);
                                                return llvm::Error::success();
                                              }))
    return error;

  std::string program = getProgram(), failure;
  flags.push_back(("--folder=" + folder).str());
  flags.push_back(("--name=" + input).str());
  llvm::SmallVector<llvm::StringRef> command = {program};
  llvm::append_range(command, flags);
  llvm::append_range(command, compiler.getFrontendOpts().MLIRArgs);
  int status = llvm::sys::ExecuteAndWait(
      program, command, /*Env=*/std::nullopt, /*Redirects=*/{},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &failure);
  if (status < 0)
    return llvm::createStringError(failure);
  auto log = readWhole(folder + "/diagnostics");
  if (!log)
    return log.takeError();
  replay((*log)->getBuffer());
  if (compiler.getDiagnostics().hasErrorOccurred())
    return nullptr;
  if (status != 0)
    return llvm::createStringError("it ended with status " +
                                   llvm::Twine(status));
  return readWhole(folder + "/output");
}

std::unique_ptr<MemoryBuffer> Steps::run(Writer writeInput) {
  TimedStep step(compiler, "cir-step");
  auto output = execute(writeInput);
  if (output)
    return std::move(*output);
  report(output.takeError());
  return nullptr;
}

std::unique_ptr<MemoryBuffer> Steps::runOnCIR(mlir::ModuleOp module,
                                              const StepOptions &options) {
  for (const std::string &plugin : options.plugins)
    flags.push_back("--plugin=" + plugin);
  for (const std::string &pipeline : options.pipelines)
    flags.push_back("--passes=" + pipeline);
  return run([&](llvm::raw_ostream &os) {
    module.print(os,
                 mlir::OpPrintingFlags().enableDebugInfo().assumeVerified());
  });
}

mlir::OwningOpRef<mlir::ModuleOp> Steps::runPasses(mlir::ModuleOp module,
                                                   const StepOptions &options) {
  flags.emplace_back("--locations");
  std::unique_ptr<MemoryBuffer> text = runOnCIR(module, options);
  if (!text)
    return nullptr;
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(text), {});
  return parseModule(sources, context);
}

static bool wantsDebugInfo(const clang::CompilerInstance &compiler) {
  return compiler.getCodeGenOpts().getDebugInfo() >
         llvm::codegenoptions::LocTrackingOnly;
}

std::unique_ptr<MemoryBuffer> Steps::raiseToCore(mlir::ModuleOp module,
                                                 const StepOptions &options) {
  const clang::CodeGenOptions &opts = compiler.getCodeGenOpts();
  std::string remarks = "--to-core=";
  if (opts.OptimizationRemark.patternMatches(mlir::core::passName))
    remarks += " passed";
  if (opts.OptimizationRemarkMissed.patternMatches(mlir::core::passName))
    remarks += " missed";
  flags.push_back(remarks);
  if (wantsDebugInfo(compiler))
    flags.emplace_back("--locations");
  return runOnCIR(module, options);
}

std::unique_ptr<llvm::Module> Steps::lowerCore(llvm::StringRef text,
                                               llvm::LLVMContext &llvmContext) {
  const clang::TargetInfo &target = compiler.getTarget();
  flags.push_back("--from-core=" + target.getTriple().str());
  flags.push_back(std::string("--layout=") + target.getDataLayoutString());
  if (wantsDebugInfo(compiler))
    flags.emplace_back("--locations");
  std::unique_ptr<MemoryBuffer> bitcode =
      run([&](llvm::raw_ostream &os) { os << text; });
  if (!bitcode)
    return nullptr;
  auto module = llvm::parseBitcodeFile(*bitcode, llvmContext);
  if (!module) {
    report(module.takeError());
    return nullptr;
  }
  (*module)->setModuleIdentifier(input);
  (*module)->setSourceFileName(input);
  return std::move(*module);
}
