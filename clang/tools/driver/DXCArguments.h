//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lets `dxc` and `clang-dxc` take the command line of Microsoft's DXC, of which
// Clang's driver knows only a part.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_DXCARGUMENTS_H
#define STRUT_CLANG_TOOLS_DRIVER_DXCARGUMENTS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace strut {

class DXCArguments {
public:
  /// Rewrites \p Args for Clang's driver, if they are for its DXC mode.
  llvm::Error translate(llvm::SmallVectorImpl<const char *> &Args);
  /// Makes the jobs do what that driver has no option for.
  void adjustJobs(clang::driver::Compilation &C);

private:
  llvm::Error take(llvm::ArrayRef<const char *> &Rest);
  void takeOwn(llvm::StringRef Name, llvm::StringRef Value);
  void addInput(const char *Path);
  void addOutputs();
  void add(const llvm::Twine &Arg) { Result.push_back(Saver.save(Arg).data()); }

  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver{Allocator};
  llvm::SmallVector<const char *> Result;
  bool IsDXC = false, IsSPIRV = false, UsesLogicalPointers = false;
  bool Preprocesses = false, ListsDependencies = false,
       WritesDependencies = false;
  bool HasDebugInfo = false, StripsDebugInfo = false, IsStrict = false;
  llvm::SmallVector<llvm::StringRef, 1> Inputs;
  /// An input whose suffix Clang's driver takes for that of another language.
  llvm::StringRef Disguised;
  llvm::StringRef Model, Object, Text, Header, Preprocessed, Dependencies,
      Errors;
  /// The first option that only Strut's own SPIR-V writer can honour.
  llvm::StringRef NeedsWriter;
};

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_DXCARGUMENTS_H
