//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `-GenXRegionCollapsing` flag of Intel's tests. LLVM 22 runs passes only
// from a pipeline, so the flag adds the pass to the value of `-passes`.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/CommandLine.h"

using namespace llvm;

static constexpr StringRef PassName = "GenXRegionCollapsing";

/// Puts the pass after any `-passes` seen so far, and before any still to come.
static void addToPipeline(bool Enabled) {
  auto *Passes = static_cast<cl::opt<std::string> *>(
      cl::getRegisteredOptions().lookup("passes"));
  if (!Enabled || !Passes)
    return;
  std::string Pipeline =
      (Passes->empty() ? "" : *Passes + ",") + PassName.str();
  Passes->setCallback([](const std::string &) {});
  Passes->addOccurrence(Passes->getPosition(), Passes->ArgStr, Pipeline);
  Passes->setCallback([=](const std::string &Later) {
    Passes->setValue(Later.empty() ? Pipeline : Pipeline + "," + Later);
  });
}

static cl::opt<bool>
    RunPass(PassName, cl::cb<void, bool>(addToPipeline),
            cl::desc("Merge chains of GenX region intrinsics"));
