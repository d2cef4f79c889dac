//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites a preprocessed shader into tokens that Clang's parser accepts:
//
//   `: SV_Depth`, `: register(t0)`   __attribute__((annotate(...))), in place
//   `row_major`, `[numthreads(...)]` the same
//   `cbuffer C { ... }`              extern "C++" { <a typedef for C> ... }
//   `Texture2D t`                    Texture2D<> t
//
// New tokens take the location of what they stand for, so errors keep theirs.
//
//===----------------------------------------------------------------------===//

#include "HLSLTokens.h"
#include "clang/AST/HLSLAnnotations.h"
#include "clang/Sema/HLSLTyping.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::shader;

namespace {

class Filter {
public:
  Filter(Preprocessor &PP, ArrayRef<Token> Source) : PP(PP), Source(Source) {}

  std::vector<Token> run();

private:
  /// The source ends with `eof`, which is all that lies past its end.
  const Token &at(size_t Index) const {
    return Source[std::min(Index, Source.size() - 1)];
  }
  const Token &peek(size_t Ahead = 0) const { return at(Position + Ahead); }
  const Token &previous() const { return at(Position - 1); }
  /// Returns the position after the bracket that closes the one at \p Open.
  size_t skipBrackets(size_t Open) const;
  void error(const Token &At, const Twine &Message);

  void add(tok::TokenKind Kind, SourceLocation Loc);
  void addWord(StringRef Word, SourceLocation Loc);
  void addLiteral(tok::TokenKind Kind, const Twine &Text, SourceLocation Loc);
  void annotate(StringRef Name, SourceLocation Loc,
                llvm::function_ref<void()> AddArguments = {});
  void addString(StringRef Text, SourceLocation Loc) {
    add(tok::comma, Loc);
    addLiteral(tok::string_literal, "\"" + Text + "\"", Loc);
  }
  void addNumber(uint32_t Number, SourceLocation Loc) {
    add(tok::comma, Loc);
    addLiteral(tok::numeric_constant, Twine(Number) + "u", Loc);
  }

  void step();
  void filterWord();
  bool filterModifier(StringRef Word);
  void filterRecordKeyword();
  bool definesMember() const;
  bool followsFunctionName() const;
  void filterColon();
  void filterRegister(size_t End);
  void filterPackOffset(size_t End);
  bool startsAttribute() const;
  void filterAttributes();
  void filterAttribute(size_t After);
  void addArguments(size_t End);
  void filterBuffer();

  Preprocessor &PP;
  ArrayRef<Token> Source;
  size_t Position = 0;
  std::vector<Token> Result;
  /// For each open bracket, the colons that a `?` or a `case` is waiting for.
  SmallVector<unsigned> Awaited = {0};
  /// For each open parenthesis, whether it can be a list of parameters.
  SmallVector<bool> MayDeclare = {false};
  /// Where the colon of a base clause is, and where the last attribute ended.
  size_t BaseColon = -1, AttributeEnd = -1;
  /// Where in the result the attributes before the next token start.
  size_t LeadingStart = 0;
  /// The library's names that the shader has given to something of its own.
  llvm::SmallPtrSet<const IdentifierInfo *, 4> Shadowed;
};

} // namespace

static StringRef getWord(const Token &T) {
  const IdentifierInfo *Word =
      T.isAnnotation() ? nullptr : T.getIdentifierInfo();
  return Word ? Word->getName() : "";
}

static bool isTypeKeyword(const Token &T) {
  return T.isOneOf(tok::kw_float, tok::kw_int, tok::kw_bool, tok::kw_half,
                   tok::kw_double, tok::kw_unsigned, tok::kw_void);
}

size_t Filter::skipBrackets(size_t Open) const {
  for (int Depth = 0; at(Open).isNot(tok::eof); ++Open) {
    Depth += at(Open).isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    Depth -= at(Open).isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (Depth <= 0)
      return Open + 1;
  }
  return Open;
}

void Filter::error(const Token &At, const Twine &Message) {
  DiagnosticsEngine &Diags = PP.getDiagnostics();
  Diags.Report(At.getLocation(),
               Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

//===----------------------------------------------------------------------===//
// Making tokens
//===----------------------------------------------------------------------===//

void Filter::add(tok::TokenKind Kind, SourceLocation Loc) {
  Token &New = Result.emplace_back();
  New.startToken();
  New.setKind(Kind);
  New.setLocation(Loc);
  New.setLength(1);
}

void Filter::addWord(StringRef Word, SourceLocation Loc) {
  IdentifierInfo *Identifier = PP.getIdentifierInfo(Word);
  add(Identifier->getTokenID(), Loc);
  Result.back().setIdentifierInfo(Identifier);
}

void Filter::addLiteral(tok::TokenKind Kind, const Twine &Text,
                        SourceLocation Loc) {
  add(Kind, Loc);
  PP.CreateString(Text.str(), Result.back(), Loc, Loc);
}

void Filter::annotate(StringRef Name, SourceLocation Loc,
                      llvm::function_ref<void()> AddArguments) {
  addWord("__attribute__", Loc);
  add(tok::l_paren, Loc);
  add(tok::l_paren, Loc);
  addWord("annotate", Loc);
  add(tok::l_paren, Loc);
  addLiteral(tok::string_literal, "\"" + Annotation::Prefix + Name + "\"", Loc);
  if (AddArguments)
    AddArguments();
  for (unsigned Open = 3; Open != 0; --Open)
    add(tok::r_paren, Loc);
}

//===----------------------------------------------------------------------===//
// After a colon
//===----------------------------------------------------------------------===//

/// Gives the letter, the number and the space, or -1 for one that is left out.
void Filter::filterRegister(size_t End) {
  const Token &Start = peek(1);
  std::string Letter;
  uint32_t Number = -1, Space = -1;
  for (size_t Next = Position + 3; Next + 1 < End; ++Next) {
    StringRef Word = getWord(at(Next));
    if (at(Next).is(tok::comma))
      continue;
    // A register for another profile is one that DXC ignores too.
    if (Next == Position + 3 && at(Next + 1).is(tok::comma) &&
        Word.drop_front(!Word.empty()).starts_with("s") &&
        (Word.size() == 2 || Word[2] == '_'))
      return;
    bool IsSpace = Word.consume_front_insensitive("space");
    if (!IsSpace && !Word.empty() && Letter.empty())
      Letter = Word.take_front().lower();
    if (Word.drop_front(!IsSpace && !Word.empty())
            .getAsInteger(10, IsSpace ? Space : Number) ||
        !StringRef("bcstu").contains(Letter))
      return error(at(Next), "expected a register such as 't0', or a space "
                             "such as 'space1'");
  }
  annotate(":register", Start.getLocation(), [&] {
    addString(Letter, Start.getLocation());
    addNumber(Number, Start.getLocation());
    addNumber(Space, Start.getLocation());
  });
}

void Filter::filterPackOffset(size_t End) {
  StringRef Row = getWord(peek(3)), Lane = "x";
  size_t Length = 5;
  if (peek(4).is(tok::period)) {
    Lane = getWord(peek(5));
    Length += 2;
  }
  uint16_t Number;
  size_t Index = StringRef("xyzwrgba").find(Lane);
  if (!Row.consume_front_insensitive("c") || Row.getAsInteger(10, Number) ||
      Lane.size() != 1 || Index == StringRef::npos || Position + Length != End)
    return error(peek(3), "expected an offset such as 'c2' or 'c2.y'");
  annotate(":packoffset", peek(1).getLocation(), [&] {
    addNumber(16 * Number + Index % 4 * 4, peek(1).getLocation());
  });
}

void Filter::filterColon() {
  StringRef Word = getWord(peek(1));
  bool IsLabel = previous().isOneOf(tok::kw_default, tok::kw_public,
                                    tok::kw_private, tok::kw_protected);
  if (Position == BaseColon || IsLabel || Awaited.back() != 0 ||
      !peek(1).isOneOf(tok::identifier, tok::kw_register)) {
    Awaited.back() -= Awaited.back() != 0 && !IsLabel;
    return Result.push_back(Source[Position++]);
  }
  if (peek(2).isNot(tok::l_paren)) {
    SourceLocation Loc = peek(1).getLocation();
    annotate(":semantic", Loc, [&] { addString(Word, Loc); });
    Position += 2;
    return;
  }
  size_t End = skipBrackets(Position + 2);
  if (Word == "register")
    filterRegister(End);
  else if (Word == "packoffset")
    filterPackOffset(End);
  else if (Word != "read" && Word != "write")
    error(peek(1), "expected a semantic, 'register' or 'packoffset'");
  Position = End;
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

bool Filter::startsAttribute() const {
  if (peek(1).is(tok::l_square) || Position == 0 || Position == AttributeEnd)
    return true;
  // What follows a subscript is never a word.
  if (previous().isOneOf(tok::r_paren, tok::greater))
    return AttributeRule::find(getWord(peek(1))) &&
           (!getWord(at(skipBrackets(Position))).empty() ||
            (at(skipBrackets(Position)).is(tok::l_square) &&
             AttributeRule::find(getWord(at(skipBrackets(Position) + 1)))));
  return !previous().isOneOf(tok::identifier, tok::r_square, tok::kw_operator,
                             tok::kw_this, tok::numeric_constant, tok::equal) &&
         !isTypeKeyword(previous());
}

/// The typing rules fold what is not a literal, or say why they cannot.
void Filter::addArguments(size_t End) {
  while (Position < End) {
    SourceLocation Loc = peek().getLocation();
    size_t Next = Position;
    while (Next < End && at(Next).isNot(tok::comma))
      Next = skipBrackets(Next);
    bool Folds = !peek().isLiteral() ||
                 (Next != Position + 1 && peek().is(tok::numeric_constant));
    add(tok::comma, Loc);
    if (Folds) {
      addWord("__hlsl_constant", Loc);
      add(tok::l_paren, Loc);
    }
    while (Position < std::min(Next, End))
      step();
    if (Folds)
      add(tok::r_paren, Loc);
    ++Position;
  }
}

/// \p After is where what the attribute applies to starts.
void Filter::filterAttribute(size_t After) {
  const Token &Start = peek();
  std::string Name = getWord(Start).str();
  for (++Position; peek().is(tok::coloncolon); Position += 2)
    Name += "::" + getWord(peek(1)).str();
  size_t Open = Position;
  size_t End = peek().is(tok::l_paren) ? skipBrackets(Open) : Open;
  SourceLocation Loc = Start.getLocation();
  const AttributeRule *Rule = AttributeRule::find(Name);
  if (!Rule || Rule->IsModifier) {
    error(Start, Name.empty()
                     ? "expected an attribute"
                     : "the attribute '" + Name + "' is not supported");
  } else if (Rule->Subjects < AttributeRule::Loop) {
    annotate(Rule->Name, Loc, [&] {
      ++Position;
      addArguments(End - 1);
    });
  } else if (Rule->Subjects == AttributeRule::Loop
                 ? at(After).isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)
                 : Rule->Subjects == AttributeRule::Branch &&
                       at(After).isOneOf(tok::kw_if, tok::kw_switch)) {
    // Clang knows these hints. A count says no more than that it unrolls.
    add(tok::l_square, Loc);
    addWord(Rule->Name == "fastopt" ? "loop" : Rule->Name, Loc);
    add(tok::r_square, Loc);
  }
  Position = std::min(End, Source.size() - 1);
}

void Filter::filterAttributes() {
  llvm::SaveAndRestore KeepsStart(LeadingStart);
  size_t After = Position;
  while (at(After).is(tok::l_square))
    After = skipBrackets(After);
  while (Position < After) {
    size_t End = skipBrackets(Position);
    unsigned Brackets = 1 + peek(1).is(tok::l_square);
    Position += Brackets;
    do
      filterAttribute(After);
    while (Position < End && peek().is(tok::comma) && ++Position);
    if (Position + Brackets != End && !PP.getDiagnostics().hasErrorOccurred())
      error(peek(), "expected ']' after the attribute");
    Position = End;
  }
  AttributeEnd = Position;
}

//===----------------------------------------------------------------------===//
// Words
//===----------------------------------------------------------------------===//

void Filter::filterBuffer() {
  const Token &Keyword = peek();
  SourceLocation Loc = Keyword.getLocation();
  if (peek(1).isNot(tok::identifier)) {
    ++Position;
    return error(peek(), "expected the name of the buffer");
  }
  std::vector<Token> Attributes(Result.begin() + LeadingStart, Result.end());
  Result.resize(LeadingStart);
  addWord("extern", Loc);
  addLiteral(tok::string_literal, "\"C++\"", Loc);
  add(tok::l_brace, Loc);
  llvm::append_range(Result, Attributes);
  addWord("typedef", Loc);
  addWord("int", Loc);
  addWord("__buffer" + std::to_string(Position), peek(1).getLocation());
  annotate((":" + getWord(Keyword)).str(), Loc,
           [&] { addString(getWord(peek(1)), Loc); });
  for (Position += 2; peek().is(tok::colon) && !getWord(peek(1)).empty();)
    filterColon();
  add(tok::semi, Loc);
  if (peek().isNot(tok::l_brace))
    return error(peek(), "expected '{' after the name of the buffer");
  Awaited.push_back(0);
  ++Position;
}

/// Words such as `sample` and `point` are modifiers only before a type.
bool Filter::filterModifier(StringRef Word) {
  bool IsBeforeType =
      peek(1).is(tok::l_square)
          ? peek(2).is(tok::l_square)
          : !getWord(peek(1)).empty() &&
                (!getWord(peek(2)).empty() || peek().isNot(tok::identifier) ||
                 Word.ends_with("norm") || Word.ends_with("_major") ||
                 peek(2).isOneOf(tok::less, tok::coloncolon, tok::l_brace));
  const AttributeRule *Rule =
      IsBeforeType ? AttributeRule::find(Word) : nullptr;
  if (!Rule || !Rule->IsModifier)
    return false;
  // Among a template's arguments, it goes to the declaration.
  std::vector<Token> Template;
  if (previous().is(tok::less) && Result.size() >= 2) {
    Template.assign(Result.end() - 2, Result.end());
    Result.resize(Result.size() - 2);
  }
  if (Rule->Subjects != AttributeRule::Ignored)
    annotate(Word, peek().getLocation());
  llvm::append_range(Result, Template);
  ++Position;
  return true;
}

void Filter::filterRecordKeyword() {
  size_t Next = Position + 1;
  while (at(Next).is(tok::l_square))
    Next = skipBrackets(Next);
  if (at(Next).is(tok::identifier))
    Shadowed.insert(at(Next++).getIdentifierInfo());
  if (at(Next).is(tok::less))
    while (!at(Next).isOneOf(tok::colon, tok::l_brace, tok::semi, tok::eof))
      ++Next;
  BaseColon = Next;
  // The members of a class are public, as those of a struct are.
  if (peek().is(tok::kw_class) &&
      at(Next).isOneOf(tok::colon, tok::l_brace, tok::semi))
    addWord("struct", peek().getLocation());
  else
    Result.push_back(peek());
  ++Position;
}

void Filter::filterWord() {
  const Token &Word = peek();
  StringRef Name = getWord(Word);
  SourceLocation Loc = Word.getLocation();
  if (previous().is(tok::period))
    return Result.push_back(Source[Position++]);
  if (filterModifier(Name))
    return;
  ++Position;
  if (Name == "discard") {
    addWord("__hlsl_discard", Loc);
    add(tok::l_paren, Loc.getLocWithOffset(1));
    return add(tok::r_paren, Loc.getLocWithOffset(2));
  }
  // The prefix passes by any function of the shader's own.
  bool IsNested = at(Position - 2).is(tok::coloncolon) &&
                  at(Position - 3).is(tok::identifier);
  if (Name == "hlsl" && !IsNested && peek().is(tok::coloncolon) &&
      isIntrinsic(getWord(peek(1)))) {
    addWord(("__hlsl_" + getWord(peek(1))).str(), peek(1).getLocation());
    Position += 2;
    return;
  }
  Result.push_back(Word);
  if (peek().is(tok::less) || !hasDefaultArguments(Name))
    return;
  const Token &Before = at(Position - 2);
  if (peek().isNot(tok::identifier) &&
      (Before.isOneOf(tok::identifier, tok::greater) || isTypeKeyword(Before)))
    Shadowed.insert(Word.getIdentifierInfo());
  if (peek().is(tok::identifier) ||
      !Shadowed.contains(Word.getIdentifierInfo())) {
    // The parser tells tokens apart by their locations when it backtracks.
    add(tok::less, Loc.getLocWithOffset(1));
    add(tok::greater, Loc.getLocWithOffset(2));
  }
}

/// HLSL repeats `static` where it defines a member outside its struct.
bool Filter::definesMember() const {
  size_t End = Position;
  while (!at(End).isOneOf(tok::equal, tok::semi, tok::l_square, tok::l_paren,
                          tok::l_brace, tok::eof))
    ++End;
  return End > Position + 2 && at(End - 2).is(tok::coloncolon);
}

bool Filter::followsFunctionName() const {
  return previous().isOneOf(tok::identifier, tok::greater, tok::greatergreater,
                            tok::r_square) ||
         at(Position - 2).is(tok::kw_operator) ||
         at(Position - 3).is(tok::kw_operator);
}

void Filter::step() {
  const Token &Next = peek();
  if (Position != AttributeEnd)
    LeadingStart = Result.size();
  if (Next.is(tok::l_paren))
    MayDeclare.push_back(followsFunctionName());
  else if (Next.is(tok::r_paren) && MayDeclare.size() > 1)
    MayDeclare.pop_back();
  switch (Next.getKind()) {
  case tok::kw_out:
  case tok::kw_inout:
    if (!MayDeclare.back())
      error(Next, "'" + getWord(Next) + "' applies only to a parameter");
    break;
  case tok::identifier:
  case tok::kw_groupshared:
  case tok::kw_export:
    return filterWord();
  case tok::colon:
    return filterColon();
  case tok::kw_cbuffer:
  case tok::kw_tbuffer:
    return filterBuffer();
  case tok::kw_struct:
  case tok::kw_class:
  case tok::kw_enum:
    return filterRecordKeyword();
  case tok::kw_unsigned:
    if (peek(1).is(tok::identifier) && getWord(peek(1)).starts_with("int") &&
        peek(2).isOneOf(tok::identifier, tok::l_paren, tok::greater)) {
      addWord(("u" + getWord(peek(1))).str(), Next.getLocation());
      Position += 2;
      return;
    }
    break;
  case tok::kw_static:
    if (definesMember())
      return void(++Position);
    break;
  case tok::kw_extern:
    if (peek(1).is(tok::string_literal))
      break;
    [[fallthrough]];
  case tok::kw_volatile:
    ++Position;
    return;
  case tok::numeric_constant:
    if (peek(1).is(tok::hash) && getWord(peek(2)) == "INF") {
      addWord("__hlsl_infinity", Next.getLocation());
      add(tok::l_paren, peek(1).getLocation());
      add(tok::r_paren, peek(2).getLocation());
      Position += 3;
      return;
    }
    break;
  case tok::question:
  case tok::kw_case:
    ++Awaited.back();
    break;
  case tok::semi:
    Awaited.back() = 0;
    break;
  case tok::l_square:
    if (startsAttribute())
      return filterAttributes();
    [[fallthrough]];
  case tok::l_paren:
  case tok::l_brace:
    Awaited.push_back(0);
    break;
  case tok::r_square:
  case tok::r_paren:
  case tok::r_brace:
    Awaited.resize(std::max<size_t>(Awaited.size() - 1, 1));
    break;
  case tok::arrow:
  case tok::arrowstar:
  case tok::periodstar:
  case tok::kw_asm:
  case tok::kw_const_cast:
  case tok::kw_delete:
  case tok::kw_dynamic_cast:
  case tok::kw_goto:
  case tok::kw_new:
  case tok::kw_reinterpret_cast:
  case tok::kw_thread_local:
  case tok::kw_throw:
  case tok::kw_try:
  case tok::kw_typeid:
  case tok::kw_union:
  case tok::kw_virtual:
    error(Next, "'" + PP.getSpelling(Next) + "' is not part of HLSL");
    break;
  case tok::annot_pragma_pack:
  case tok::annot_pragma_align:
    error(Next, "this pragma cannot change the layout of a shader's types");
    break;
  default:
    break;
  }
  Result.push_back(Source[Position++]);
}

std::vector<Token> Filter::run() {
  while (peek().isNot(tok::eof))
    step();
  Result.push_back(peek());
  return std::move(Result);
}

std::vector<Token> shader::filterTokens(Preprocessor &PP,
                                        ArrayRef<Token> Source) {
  return Filter(PP, Source).run();
}
