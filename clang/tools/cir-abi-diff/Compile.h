//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Compiles a C file with classic CodeGen, in this process, and through CIR,
// with Strut's `clang`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPILE_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPILE_H

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace strut::abidiff {

struct SourceLine {
  std::string File;
  unsigned Line = 0;
  /// Only a position in a function's body has one.
  unsigned Column = 0;
};

SourceLine getSourceLine(const clang::Decl &D);

/// Sets up a compiler for the driver arguments \p Args, which must name one C
/// file. Returns null after reporting an error.
std::unique_ptr<clang::CompilerInstance>
createCompiler(llvm::ArrayRef<std::string> Args);

/// What classic CodeGen makes of a file. Its calls have debug locations.
struct ClassicModule {
  std::unique_ptr<llvm::Module> Module;
  /// Where each symbol that has a declaration is declared.
  llvm::StringMap<SourceLine> Lines;
  /// The functions that are declared without a prototype, and not defined.
  llvm::StringSet<> Unprototyped;
  /// The symbols that are declared again after classic CodeGen has made them.
  llvm::StringSet<> Redeclared;
  /// The functions that a compiler may evaluate, but for destructors.
  llvm::StringSet<> Constexpr;
  bool IsCXX = false;
};

/// Both of these stop before LLVM's passes, and give a null module after
/// reporting an error. \p WithPositions gives every instruction a line and a
/// column, and every slot a name.
ClassicModule compileClassic(llvm::ArrayRef<std::string> Args,
                             bool WithPositions, llvm::LLVMContext &Context);
std::unique_ptr<llvm::Module> compileWithCIR(llvm::StringRef Clang,
                                             llvm::ArrayRef<std::string> Args,
                                             bool WithPositions,
                                             llvm::LLVMContext &Context);

/// Starts an error message of this program.
llvm::raw_ostream &error();

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPILE_H
