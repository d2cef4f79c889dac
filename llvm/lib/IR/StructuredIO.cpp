//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves the type of a structured alloca between the call's result, where the
// text has it, and the carrier operand, where LLVM 22 accepts it.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/StructuredIO.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuredIntrinsics.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

/// Walks the tokens of a module, so that strings and comments are left alone,
/// and copies the text with edits.
class TextEditor {
public:
  /// \p Text must be null-terminated.
  explicit TextEditor(StringRef Text)
      : Text(Text), Copied(Text.begin()),
        Lexer(Text, Sources, Ignored, Context) {
    Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  }

  /// Moves to the next token. Lexical errors are left for the parser to report.
  bool next() { return !is_contained({lltok::Eof, lltok::Error}, Lexer.Lex()); }
  bool at(lltok::Kind Kind) const { return Lexer.getKind() == Kind; }
  const char *position() const { return Lexer.getLoc().getPointer(); }
  StringRef globalName() const {
    return at(lltok::GlobalVar) ? StringRef(Lexer.getStrVal()) : StringRef();
  }

  /// Moves to the parenthesis that closes the next one, and returns the text up
  /// to it from the current token.
  StringRef takeParenthesized() {
    const char *Begin = position();
    for (int Depth = 0; next();) {
      Depth += at(lltok::lparen) - at(lltok::rparen);
      if (Depth <= 0)
        return StringRef(Begin, position() + 1 - Begin);
    }
    return {};
  }

  /// Edits must come in the order of the text.
  void replace(StringRef Old, const Twine &New) {
    Result.append(Copied, Old.begin());
    Result += New.str();
    Copied = Old.end();
  }

  std::string finish() { return std::move(Result.append(Copied, Text.end())); }

private:
  StringRef Text;
  const char *Copied;
  std::string Result;
  SourceMgr Sources;
  SMDiagnostic Ignored;
  LLVMContext Context;
  LLLexer Lexer;
};

} // namespace

static std::string convertToCarrierText(StringRef Text) {
  TextEditor Editor(Text);
  StringSet<> Named, Declared;
  StringRef ResultAttribute;
  bool InDeclaration = false;
  while (Editor.next()) {
    if (Editor.at(lltok::kw_declare) || Editor.at(lltok::kw_call)) {
      InDeclaration = Editor.at(lltok::kw_declare);
      ResultAttribute = {};
    } else if (Editor.at(lltok::kw_elementtype)) {
      ResultAttribute = Editor.takeParenthesized();
    } else if (Editor.at(lltok::GlobalVar)) {
      StringRef Name = Editor.globalName();
      if (Name.starts_with(StructuredPrefix))
        (InDeclaration ? Declared : Named).insert(Name);
      if (isOverloadOf(Name, StructuredAllocaName) &&
          !ResultAttribute.empty() && Editor.next() &&
          Editor.at(lltok::lparen)) {
        Editor.replace(ResultAttribute, "");
        Editor.replace(StringRef(Editor.position(), 1),
                       InDeclaration ? Twine("(")
                                     : "(ptr " + ResultAttribute + " poison");
      }
      InDeclaration = false;
      ResultAttribute = {};
    }
  }

  // The signature does not matter: redeclare() replaces every declaration.
  std::string Result = Editor.finish();
  for (StringRef Name : Named.keys())
    if (!Declared.contains(Name))
      Result += ("\ndeclare void @\"" + Name + "\"()").str();
  return Result;
}

std::string llvm::convertToUpstreamText(StringRef Printed) {
  static constexpr StringLiteral Unknown = "; Unknown intrinsic\n";
  TextEditor Editor(Printed);
  const char *Declaration = nullptr;
  const char *ResultType = nullptr;
  while (Editor.next()) {
    if (Editor.at(lltok::kw_declare))
      Declaration = Editor.position();
    else if (Editor.at(lltok::Type))
      ResultType = Editor.position();
    if (!Editor.at(lltok::GlobalVar))
      continue;

    StringRef Name = Editor.globalName();
    const char *Declare = std::exchange(Declaration, nullptr);
    if (Declare && Name.starts_with(StructuredPrefix)) {
      size_t Comment =
          Printed.take_front(Declare - Printed.begin()).rfind(Unknown);
      if (Comment != StringRef::npos)
        Editor.replace(Printed.substr(Comment, Unknown.size()), "");
    }
    if (!isOverloadOf(Name, StructuredAllocaName))
      continue;

    StringRef Operands =
        Editor.takeParenthesized().drop_until([](char C) { return C == '('; });
    if (Declare) {
      Editor.replace(StringRef(Declare, ResultType - Declare), "declare ");
    } else {
      StringRef Attribute = Operands.substr(Operands.find("elementtype("));
      Attribute.consume_back("poison)");
      Editor.replace(StringRef(ResultType, 0), Attribute);
    }
    Editor.replace(Operands, "()");
  }
  return Editor.finish();
}

static void redeclare(StructuredAllocaInst &Old) {
  Type *Ty = Old.arg_empty()
                 ? Old.getRetAttr(Attribute::ElementType).getValueAsType()
                 : Old.getAllocatedType();
  if (!Ty || !Ty->isSized() ||
      Old.getType() != Old.getDataLayout().getAllocaPtrType(Old.getContext()))
    return; // The verifier reports it.
  for (User *U : make_early_inc_range(Old.users()))
    if (cast<Instruction>(U)->isLifetimeStartOrEnd())
      cast<Instruction>(U)->eraseFromParent();

  IRBuilder<> B(&Old);
  StructuredAllocaInst *New = StructuredAllocaInst::create(B, Ty);
  for (Attribute Attr : Old.getAttributes().getFnAttrs())
    New->addFnAttr(Attr);
  New->ensureAlign(Old.getRetAlign().valueOrOne());
  New->copyMetadata(Old);
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

static void redeclare(StructuredGEPInst &GEP) {
  if (!GEP.arg_empty() && GEP.getType()->isPointerTy() &&
      GEP.getType() == GEP.getPointerOperand()->getType())
    GEP.setCalledFunction(
        StructuredGEPInst::getDeclaration(*GEP.getModule(), GEP.getType()));
}

/// Gives the calls the declarations that passes rely on, whatever the file had.
static void redeclare(Module &M) {
  SmallVector<Function *> Given;
  for (Function &F : M)
    if (isOverloadOf(F.getName(), StructuredGEPName) ||
        isOverloadOf(F.getName(), StructuredAllocaName))
      Given.push_back(&F);
  for (Function *F : Given)
    F->setName(F->getName() + ".given");

  for (Function *F : Given) {
    for (User *U : make_early_inc_range(F->users())) {
      if (auto *GEP = dyn_cast<StructuredGEPInst>(U))
        redeclare(*GEP);
      else if (auto *Alloca = dyn_cast<StructuredAllocaInst>(U))
        redeclare(*Alloca);
    }
    if (F->use_empty())
      F->eraseFromParent();
    else
      F->setName(F->getName().rsplit('.').first.str());
  }
}

bool llvm::mentionsStructuredIntrinsics(MemoryBufferRef Buffer) {
  return Buffer.getBuffer().contains(StructuredPrefix);
}

std::unique_ptr<Module> llvm::parseStructuredIR(MemoryBufferRef Buffer,
                                                SMDiagnostic &Error,
                                                LLVMContext &Context) {
  if (isBitcode(Buffer.getBuffer().bytes_begin(),
                Buffer.getBuffer().bytes_end())) {
    std::unique_ptr<Module> M = parseIR(Buffer, Error, Context);
    if (M)
      redeclare(*M);
    return M;
  }

  std::string Text = convertToCarrierText(Buffer.getBuffer());
  StringRef Name = Buffer.getBufferIdentifier();
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, Name), SMLoc());
  auto M = std::make_unique<Module>(Name, Context);
  // Upgrading debug info runs LLVM's verifier, so it has to come last.
  if (LLParser(Text, Sources, Error, M.get(), /*Index=*/nullptr, Context)
          .Run(/*UpgradeDebugInfo=*/false))
    return nullptr;
  redeclare(*M);
  if (!verifyStructuredIntrinsics(*M, nulls()))
    UpgradeDebugInfo(*M);
  return M;
}
