//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The spellings of the logical-pointer options.
//
//===----------------------------------------------------------------------===//

#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Frontend/FrontendOptions.h"

using namespace clang;

static constexpr const char *PluginName = "logical-pointer";
static constexpr const char *EnableFlag = "-fexperimental-logical-pointer";
static constexpr const char *DXLayoutFlag = "-fvk-use-dx-layout";

bool LogicalPointerOptions::parse(StringRef Arg) {
  if (Arg == EnableFlag || Arg == "-fexperimental-emit-sgep")
    Enabled = true;
  else if (Arg == "-fno-experimental-logical-pointer")
    Enabled = false;
  else if (Arg == DXLayoutFlag)
    UseDXLayout = true;
  else
    return false;
  return true;
}

SmallVector<const char *, 2> LogicalPointerOptions::getArgs() const {
  SmallVector<const char *, 2> Args;
  if (Enabled)
    Args.push_back(EnableFlag);
  if (Enabled && UseDXLayout)
    Args.push_back(DXLayoutFlag);
  return Args;
}

void LogicalPointerOptions::addTo(FrontendOptions &Opts) const {
  for (const char *Arg : getArgs())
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
