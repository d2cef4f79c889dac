//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads CIR text, after a scan that bounds its nesting.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

using namespace cir;
using llvm::StringRef;

namespace {
/// Follows the depth of the brackets in a text. Whatever else is wrong with the
/// text is left to the parser.
class NestingScanner {
public:
  explicit NestingScanner(StringRef text) : rest(text) {}

  /// Returns the first token that is too deep, or null.
  const char *findExcess() {
    while (!rest.empty()) {
      const char *token = rest.data();
      unsigned reached = scanToken();
      if (reached > maxNestingDepth)
        return token;
      if (definition)
        *definition = std::max(*definition, reached);
    }
    return nullptr;
  }

private:
  /// Consumes a token, and returns the depth that it reaches.
  unsigned scanToken() {
    char first = rest.front();
    rest = rest.drop_front();
    if (llvm::isSpace(first))
      return 0;
    if (first == '/' && rest.starts_with("/")) {
      rest = rest.substr(rest.find_first_of("\r\n"));
      return 0;
    }

    // What can begin an op ends a definition, unless that still lacks a part.
    if (open.empty() && !expectsPart &&
        (llvm::isAlpha(first) || StringRef("_%\"").contains(first)))
      definition = nullptr;
    expectsPart = StringRef("=:-@").contains(first);

    switch (first) {
    case '(':
    case '[':
    case '{':
    case '<':
      open.push_back(first);
      return open.size();
    case ')':
    case ']':
    case '}':
      // A '<' that is still open was a comparison, as in an affine set.
      while (!open.empty() && open.pop_back_val() == '<')
        ;
      break;
    case '>':
      if (!open.empty() && open.back() == '<')
        open.pop_back();
      break;
    case '-':
      rest.consume_front(">");
      break;
    case '"':
      while (!rest.empty() && !rest.consume_front("\""))
        rest = rest.substr(rest.front() == '\\' ? 2 : 1);
      break;
    case '!':
    case '#':
      return open.size() + scanAlias();
    default:
      if (isInWord(first))
        rest = rest.drop_while(isInWord);
    }
    return 0;
  }

  static bool isInWord(char c) {
    return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.';
  }

  /// Consumes the name after a sigil, and returns the depth of what it names.
  unsigned scanAlias() {
    size_t length =
        rest.take_while([](char c) { return isInWord(c) || c == '-'; }).size();
    StringRef name(rest.data() - 1, length + 1);
    rest = rest.drop_front(length).ltrim();
    while (rest.starts_with("//"))
      rest = rest.substr(rest.find_first_of("\r\n")).ltrim();
    if (!open.empty() || !rest.starts_with("="))
      return aliases.lookup(name);
    definition = &aliases[name];
    return 0;
  }

  StringRef rest;
  /// The brackets that are open, outermost first.
  llvm::SmallVector<char> open;
  llvm::StringMap<unsigned> aliases;
  /// The depth of the alias whose definition is being read.
  unsigned *definition = nullptr;
  /// The last token cannot end a type or an attribute.
  bool expectsPart = false;
};
} // namespace

std::unique_ptr<llvm::MemoryBuffer>
cir::prepareText(const llvm::MemoryBuffer &file, mlir::MLIRContext &context) {
  StringRef text = file.getBuffer(), name = file.getBufferIdentifier();
  text.consume_front("\xEF\xBB\xBF");
  const char *excess =
      mlir::isBytecode(file) ? nullptr : NestingScanner(text).findExcess();
  if (!excess)
    return llvm::MemoryBuffer::getMemBuffer(text, name);

  StringRef before(text.data(), excess - text.data());
  mlir::emitError(mlir::FileLineColLoc::get(&context, name,
                                            before.count('\n') + 1,
                                            before.size() - before.rfind('\n')))
      << "CIR text may nest at most " << maxNestingDepth << " levels deep";
  return nullptr;
}

llvm::LogicalResult cir::verifySingleModule(mlir::ModuleOp module) {
  mlir::WalkResult walk =
      module.getBodyRegion().walk([](mlir::ModuleOp nested) {
        mlir::emitError(nested.getLoc(),
                        "a CIR file holds one module, and nothing beside it");
        return mlir::WalkResult::interrupt();
      });
  return llvm::failure(walk.wasInterrupted());
}

mlir::OwningOpRef<mlir::ModuleOp> cir::parseModule(llvm::SourceMgr &sources,
                                                   mlir::MLIRContext &context) {
  context.disableMultithreading();
  context.loadDialect<CIRDialect>();
  std::unique_ptr<llvm::MemoryBuffer> text =
      prepareText(*sources.getMemoryBuffer(sources.getMainFileID()), context);
  if (!text)
    return nullptr;
  llvm::SourceMgr prepared;
  prepared.AddNewSourceBuffer(std::move(text), llvm::SMLoc());
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(
      prepared, mlir::ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module || failed(verifySingleModule(*module)) ||
      failed(mlir::verify(*module)))
    return nullptr;
  // A function in MLIR's generic form, or in bytecode, has yet to be upgraded.
  upgradeFromVersion1(*module);
  return module;
}
