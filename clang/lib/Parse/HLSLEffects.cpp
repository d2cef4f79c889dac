//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Drops the syntax of Direct3D's effect files, which says nothing about the
// shader itself: techniques, the states of samplers, and annotations.
//
//===----------------------------------------------------------------------===//

#include "HLSLTokens.h"

using namespace clang;

static StringRef getName(const Token &T) {
  return T.is(tok::identifier) ? T.getIdentifierInfo()->getName() : "";
}

/// Returns the position after the first block of \p Rest, or 0.
static size_t skipBlock(ArrayRef<Token> Rest) {
  int Depth = 0;
  for (auto [Index, Next] : llvm::enumerate(Rest)) {
    Depth += Next.is(tok::l_brace);
    if (Next.is(tok::r_brace) && --Depth == 0)
      return Index + 1;
  }
  return 0;
}

/// Returns the length of a list such as `<string Name = "x";>`, or 0.
static size_t skipAnnotations(ArrayRef<Token> Rest) {
  if (Rest.size() < 4 || Rest[0].isNot(tok::less) || getName(Rest[2]).empty() ||
      Rest[3].isNot(tok::equal))
    return 0;
  for (size_t Index = 4; Index != Rest.size(); ++Index)
    if (Rest[Index].is(tok::greater))
      return Rest[Index - 1].is(tok::semi) ? Index + 1 : 0;
  return 0;
}

/// Returns the length of the effect syntax that starts \p Rest, or 0.
/// \p Declaration is what precedes it in a global declaration.
static size_t skipEffect(ArrayRef<Token> Declaration, ArrayRef<Token> Rest) {
  if (Rest.size() < 4)
    return 0;
  if (Declaration.empty())
    return llvm::is_contained({"technique", "technique10", "technique11"},
                              getName(Rest[0])) &&
                   (Rest[1].is(tok::l_brace) ||
                    Rest[2].isOneOf(tok::l_brace, tok::less))
               ? skipBlock(Rest)
               : 0;
  bool IsSampler =
      llvm::is_contained({"sampler", "SamplerState", "SamplerComparisonState"},
                         getName(Declaration[0])) &&
      Declaration.size() > 1 &&
      (Declaration.size() == 2 || Declaration[2].is(tok::colon));
  if (IsSampler &&
      (Rest[0].is(tok::l_brace) ||
       (Rest[0].is(tok::equal) && getName(Rest[1]) == "sampler_state")))
    return skipBlock(Rest);
  return skipAnnotations(Rest);
}

std::vector<Token> shader::dropEffects(ArrayRef<Token> Rest) {
  std::vector<Token> Result;
  size_t Start = 0;
  for (int Depth = 0; !Rest.empty();) {
    size_t Length = Depth == 0
                        ? skipEffect(ArrayRef(Result).drop_front(Start), Rest)
                        : skipAnnotations(Rest);
    if (Length != 0) {
      Rest = Rest.drop_front(Length);
      continue;
    }
    const Token &Next = Result.emplace_back(Rest.consume_front());
    Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    if (Next.isOneOf(tok::semi, tok::r_brace))
      Start = Result.size();
  }
  return Result;
}
