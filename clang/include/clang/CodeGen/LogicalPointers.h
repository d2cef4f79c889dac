//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `-fexperimental-logical-pointer`: its options, its frontend actions, and its
// part in the step into the back end.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CODEGEN_LOGICALPOINTERS_H
#define STRUT_CLANG_CODEGEN_LOGICALPOINTERS_H

#include "clang/Basic/ShaderOptions.h"
#include "clang/CodeGen/BackendUtil.h"
#include <memory>

namespace clang {

class CompilerInstance;
class FrontendAction;
class FrontendOptions;

/// The options that Clang's own table lacks. An invocation carries them as the
/// arguments of a plugin, its only room for others' options.
struct LogicalPointerOptions {
  bool Enabled = false;
  shader::Options Shader = {};
  /// The arguments that gave `Shader`, and the last that has a wrong value.
  std::vector<std::string> ShaderArgs = {};
  std::string InvalidArg = {};

  /// Takes in \p Arg, and returns true, if it is one of these options.
  bool parse(StringRef Arg);
  /// The -cc1 arguments that give these options.
  std::vector<std::string> getArgs() const;

  void addTo(FrontendOptions &Opts) const;
  static LogicalPointerOptions of(const FrontendOptions &Opts);
  /// The same, with what the target and the other options mean for a shader.
  static LogicalPointerOptions of(const CompilerInstance &CI);
};

/// Returns the action for a job that has the flag, or whose input is IR with
/// structured intrinsics. For any other job it returns null.
std::unique_ptr<FrontendAction>
createLogicalPointerAction(CompilerInstance &CI);

/// Raises and optimises \p M if the command line asks for it. Returns true if
/// that ends the job: structured IR or SPIR-V went to \p OS, or there was an
/// error. Otherwise \p M is ordinary IR, for the stock back end.
bool emitWithLogicalPointers(CompilerInstance &CI, llvm::Module &M,
                             BackendAction Action, raw_pwrite_stream *OS);

} // namespace clang

#endif // STRUT_CLANG_CODEGEN_LOGICALPOINTERS_H
