//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The little that the pass knows about each target by itself: how to fetch a
// variadic argument, and how scalars are passed.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_TARGET_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_TARGET_H

#include "MemoryBuilder.h"
#include "llvm/TargetParser/Triple.h"

namespace cir::callconv {

class VAArgBuilder;

/// Advances the list past one argument, and returns where that argument is.
using FetchVAArg = Address(VAArgBuilder &);

FetchVAArg fetchAArch64VAArg, fetchAppleARM64VAArg, fetchARMVAArg,
    fetchI386VAArg, fetchMIPSN64VAArg, fetchMIPSO32VAArg, fetchPPC64VAArg,
    fetchRISCVEVAArg, fetchRISCVVAArg, fetchSystemZVAArg, fetchWebAssemblyVAArg,
    fetchWin64VAArg, fetchWinARM64VAArg, fetchX86_64VAArg;

class Target {
public:
  /// A module that names no target is for x86-64 Linux.
  explicit Target(mlir::ModuleOp module);

  const llvm::Triple &getTriple() const { return triple; }

  /// Returns null if `va_arg` is not supported. \p isMSList says that the list
  /// is a `__builtin_ms_va_list`.
  FetchVAArg *getVAArgFetcher(bool isMSList) const;

  /// Returns whether `X86_64Classifier` has this target's rules. Other systems
  /// on that processor depart from them for some vectors and unions.
  bool isX86_64SysV() const {
    return triple.isX86_64() && !triple.isX32() &&
           (triple.isOSLinux() || triple.isOSUnknown());
  }

  /// Returns how C passes \p type, if it is a scalar or a vector that goes as
  /// it is.
  std::optional<ArgClassification> classifyScalar(mlir::Type type) const;

private:
  bool isWin64() const {
    return triple.isX86_64() && (triple.isOSWindows() || triple.isUEFI());
  }
  unsigned getExtensionWidth() const;

  llvm::Triple triple;
  llvm::StringRef abiName;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_TARGET_H
