//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Parses the options of logical pointers, and carries them in an invocation.
//
//===----------------------------------------------------------------------===//

#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

static constexpr const char *PluginName = "logical-pointer";
static constexpr const char *EnableFlag = "-fexperimental-logical-pointer";

bool LogicalPointerOptions::parse(StringRef Arg) {
  if (Arg == EnableFlag || Arg == "-fexperimental-emit-sgep")
    return Enabled = true;
  if (Arg == "-fno-experimental-logical-pointer")
    return Enabled = false, true;
  shader::Options::Parsed Outcome = Shader.parse(Arg);
  if (Outcome == shader::Options::Invalid)
    InvalidArg = Arg;
  if (Outcome != shader::Options::Unknown)
    ShaderArgs.emplace_back(Arg);
  return Outcome != shader::Options::Unknown;
}

std::vector<std::string> LogicalPointerOptions::getArgs() const {
  if (!Enabled)
    return {};
  std::vector<std::string> Args = {EnableFlag};
  llvm::append_range(Args, ShaderArgs);
  return Args;
}

void LogicalPointerOptions::addTo(FrontendOptions &Opts) const {
  for (const std::string &Arg : getArgs())
    Opts.PluginArgs[PluginName].push_back(Arg);
}

LogicalPointerOptions LogicalPointerOptions::of(const FrontendOptions &Opts) {
  LogicalPointerOptions Result;
  auto Args = Opts.PluginArgs.find(PluginName);
  if (Args != Opts.PluginArgs.end())
    for (StringRef Arg : Args->second)
      Result.parse(Arg);
  return Result;
}

LogicalPointerOptions LogicalPointerOptions::of(const CompilerInstance &CI) {
  LogicalPointerOptions Result = of(CI.getFrontendOpts());
  llvm::Triple Target(CI.getTargetOpts().Triple);
  if (!Result.Shader.HasVersion && Target.getOS() == llvm::Triple::Vulkan &&
      Target.getVulkanVersion() < VersionTuple(1, 3))
    Result.Shader.MinorVersion = 5;
  return Result;
}
