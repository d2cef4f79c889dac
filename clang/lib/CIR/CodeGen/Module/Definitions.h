//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the definition of a symbol, and emits those that the module needs.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_DEFINITIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_DEFINITIONS_H

#include "Modules.h"
#include "Symbols.h"
#include "clang/CIR/CodeGen/CIRGen.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace clang::CIRGen {

class Definitions {
public:
  explicit Definitions(ModuleGen &module);

  /// Emits every definition that the translation unit must have, and all that
  /// those use.
  void emitAll(const ParsedDecls &parsed);

  /// Returns what the module is to define the symbol \p name as, or null.
  /// \p decl is a declaration under that name.
  GlobalDecl find(llvm::StringRef name, GlobalDecl decl);
  /// The same for a symbol of which only the name is known.
  GlobalDecl find(llvm::StringRef name);
  /// Returns whether the program itself gives a definition the \p name.
  bool isSpeltOut(llvm::StringRef name) const { return byName.contains(name); }

  void enqueue(GlobalDecl definition, Symbol symbol);
  /// Has \p work done once what is being emitted is complete.
  void defer(llvm::unique_function<void()> work) {
    deferred.push_back(std::move(work));
  }
  /// Emits a definition that has been queued, unless that is done.
  void define(GlobalDecl definition);

  /// Has errors in the helper \p symbol point to \p decl.
  void noteDefiner(Symbol symbol, const Decl *decl) {
    definers[symbol.name] = decl;
  }
  /// Returns where each function is defined, by its symbol name.
  llvm::StringMap<SourceLocation> locateAll() const;
  /// Returns a number that grows with the place of \p decl in the file.
  unsigned getPosition(const VarDecl *decl) const;

private:
  void collect(const Decl *decl);
  /// Emits what is required of the part of \p parsed that is new, and all that
  /// uses.
  void emitNew(const ParsedDecls &parsed);
  void note(GlobalDecl definition);
  void emitRequired(const DeclaratorDecl *decl);
  void defineFunction(GlobalDecl definition, Symbol symbol);
  void defineVariable(const VarDecl *decl, cir::GlobalOp global);
  void defineAlias(const DeclaratorDecl *decl, Symbol symbol);
  void checkAliases();
  void addMainAlias();
  void addPlainNames();

  ModuleGen &module;
  Modules modules;
  /// How much of `ParsedDecls`, and of `all`, has been seen to.
  size_t numDecls = 0, numVTables = 0, numNoted = 0, numRequired = 0;
  /// The definitions that the parser gave, in its order.
  llvm::SetVector<const DeclaratorDecl *> all;
  llvm::DenseMap<const Decl *, unsigned> positions;
  /// To mangle every definition takes long, so this has only those with a plain
  /// name, until the program spells out a mangled one.
  llvm::StringMap<GlobalDecl> byName;
  bool hasMangledNames = false;
  /// The definitions that are still to be emitted.
  llvm::DenseMap<GlobalDecl, Symbol> queue;
  std::deque<llvm::unique_function<void()>> deferred;
  llvm::DenseMap<mlir::Attribute, const Decl *> definers;
  llvm::SmallVector<mlir::Attribute, 0> assembly;
  llvm::SmallVector<std::pair<const DeclaratorDecl *, Symbol>, 0> aliases;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_DEFINITIONS_H
