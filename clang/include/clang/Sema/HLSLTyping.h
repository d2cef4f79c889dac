//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts HLSL's typing rules in front of Sema's.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_SEMA_HLSLTYPING_H
#define STRUT_CLANG_SEMA_HLSLTYPING_H

#include "clang/Basic/LLVM.h"
#include <memory>

namespace clang {
class Sema;
} // namespace clang

namespace clang::shader {

class Typing;

/// While it lives, the parser and template instantiation reach HLSL's rules
/// where they would reach those of the Sema that it is given.
class TypingScope {
public:
  /// \p PrintsStats lists at the end how often each hook was reached.
  TypingScope(Sema &S, bool IsDXC, bool PrintsStats);
  TypingScope(const TypingScope &) = delete;
  ~TypingScope();

private:
  std::unique_ptr<Typing> Rules;
  bool PrintsStats;
};

bool isIntrinsic(StringRef Name);
bool isResourceMethod(StringRef Name);

/// Reports misplaced attributes, and the declarations that C++ allows and HLSL
/// does not.
void checkDeclarations(Sema &S);

} // namespace clang::shader

#endif // STRUT_CLANG_SEMA_HLSLTYPING_H
