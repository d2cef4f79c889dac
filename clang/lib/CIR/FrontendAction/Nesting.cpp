//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Watches the tokens on their way to the parser, which is the only moment
// before anything has recursed over them.
//
//===----------------------------------------------------------------------===//

#include "Nesting.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/ProgramStack.h"

using namespace clang;

namespace {
class Watcher {
public:
  explicit Watcher(DiagnosticsEngine &diags) : diags(diags) {}

  void operator()(const Token &token) {
    if (!hasStopped)
      check(token);
    // Even a fatal error does not stop the parser, but the end of the file
    // does.
    if (hasStopped)
      const_cast<Token &>(token).setKind(tok::eof);
  }

private:
  static constexpr unsigned maxElses = 16000, maxOperators = 100000;
  /// This is for what nests without either, such as labels and bodies without
  /// braces. The parser itself limits brackets.
  static constexpr uintptr_t maxParserStack = 64 << 20;

  void check(const Token &token);
  void stop(const Token &token, llvm::StringRef what, unsigned limit);

  DiagnosticsEngine &diags;
  uintptr_t stackStart = llvm::getStackPointer();
  /// How deep the parser was at each `else` that may still be open.
  llvm::SmallVector<uintptr_t, 0> elses;
  unsigned operators = 0;
  bool hasStopped = false;
};
} // namespace

void Watcher::stop(const Token &token, llvm::StringRef what, unsigned limit) {
  diags.Report(token.getLocation(),
               diags.getCustomDiagID(
                   DiagnosticsEngine::Fatal,
                   "nesting is too deep for -fclangir: the limit is %0 %1"))
      << limit << what;
  hasStopped = true;
}

void Watcher::check(const Token &token) {
  uintptr_t depth = stackStart - llvm::getStackPointer();
  if (token.is(tok::kw_else)) {
    while (!elses.empty() && elses.back() >= depth)
      elses.pop_back();
    elses.push_back(depth);
  } else if (token.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace)) {
    operators = 0;
  } else if (token.getKind() >= tok::l_square &&
             token.getKind() <= tok::equalequal) {
    operators += !token.isOneOf(tok::l_paren, tok::r_paren, tok::r_square);
  }

  if (elses.size() > maxElses)
    stop(token, "levels of 'else'", maxElses);
  else if (operators > maxOperators)
    stop(token, "operators in an expression", maxOperators);
  else if (depth > maxParserStack && depth < 2 * maxParserStack)
    stop(token, "MB of the parser's stack", maxParserStack >> 20);
}

// The preprocessor has one watcher and no getter for it. An explicit
// instantiation may name private members, and fails to compile if they change.
using TokenCallback = llvm::unique_function<void(const Token &)>;
namespace {
TokenCallback &getWatcher(Preprocessor &preprocessor);
unsigned getLexLevel(const Preprocessor &preprocessor);
template <auto watcher, auto level> struct Access {
  friend TokenCallback &getWatcher(Preprocessor &preprocessor) {
    return preprocessor.*watcher;
  }
  friend unsigned getLexLevel(const Preprocessor &preprocessor) {
    return preprocessor.*level;
  }
};
template struct Access<&Preprocessor::OnToken, &Preprocessor::LexLevel>;
} // namespace

void cir::limitNesting(CompilerInstance &compiler) {
  Preprocessor &preprocessor = compiler.getPreprocessor();
  Watcher watcher(compiler.getDiagnostics());
  if (!getWatcher(preprocessor))
    return preprocessor.setTokenWatcher(std::move(watcher));
  // That of coverage also asks for the tokens that the parser never gets.
  preprocessor.setTokenWatcher(
      [&preprocessor, watcher, other = std::move(getWatcher(preprocessor))](
          const Token &token) mutable {
        other(token);
        if (!getLexLevel(preprocessor))
          watcher(token);
      });
}
