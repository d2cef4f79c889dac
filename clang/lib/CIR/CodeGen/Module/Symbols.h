//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The module's functions and globals. A symbol is declared when it is first
// named, and its definition, if it has one, is then queued.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_SYMBOLS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_SYMBOLS_H

#include "clang/AST/Decl.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Alignment.h"

namespace clang {
class MangleContext;
} // namespace clang

namespace clang::CIRGen {

class ModuleGen;

/// A `cir.func` or a `cir.global`. Declarations that share an assembler name
/// share one, so its kind and type need not be the declaration's.
struct Symbol {
  mlir::Operation *op = nullptr;
  mlir::FlatSymbolRefAttr name;

  /// Returns the type of the symbol's address.
  cir::PointerType getPointerType() const;
};

class Symbols {
public:
  explicit Symbols(ModuleGen &module);
  ~Symbols();

  /// Emits every definition that the translation unit must have, and all that
  /// those use.
  void emitAll();

  /// \p decl is a function, or a variable with static or thread storage.
  Symbol get(const DeclaratorDecl *decl);
  /// Returns the function \p name, declared as \p decl is if it is new.
  Symbol getLibraryFunction(llvm::StringRef name, const FunctionDecl *decl);
  /// Returns the copy of a fortified inline definition, which direct calls use
  /// in place of the library's function. Its op is null if there is none.
  Symbol getInlineBuiltin(const FunctionDecl *decl);
  /// Returns a function of the compiler's run-time library.
  Symbol getRuntimeFunction(llvm::StringRef name, QualType type);
  /// Returns a variable of that library, which is linked into every program.
  Symbol getRuntimeVariable(llvm::StringRef name, mlir::Type type);
  Symbol getString(const StringLiteral *literal, llvm::StringRef name = ".str");
  Symbol getCompoundLiteral(const CompoundLiteralExpr *literal);
  /// Adds a private constant, whose name starts with \p name.
  Symbol addConstant(mlir::TypedAttr value, llvm::Align align,
                     const llvm::Twine &name);
  /// Adds a global, with a number after \p name if that is taken.
  cir::GlobalOp addGlobal(const llvm::Twine &name, mlir::Type type,
                          mlir::Location loc);

  /// Returns the type that a definition has inside. That of a K&R function
  /// has its promoted parameters.
  const FunctionType *getDefinedType(const FunctionDecl *decl);
  /// Returns the name of the type information that \p type would have in C++.
  std::string mangle(QualType type);
  /// Returns where the function with a symbol name is defined.
  SourceLocation locate(llvm::StringRef name) const;

private:
  std::string getBaseName(const DeclaratorDecl *decl);
  std::string getName(const DeclaratorDecl *decl);
  void noteDefinition(const DeclaratorDecl *decl);
  Symbol getNamed(llvm::StringRef name, const DeclaratorDecl *decl);
  Symbol add(mlir::Operation *op, llvm::StringRef name);
  Symbol declare(llvm::StringRef name, const FunctionDecl *decl,
                 bool isDefined);
  Symbol declare(llvm::StringRef name, const VarDecl *decl, bool isDefined);
  void emitTopLevel(const Decl *decl,
                    llvm::SmallVectorImpl<mlir::Attribute> &assembly);
  void define(const DeclaratorDecl *decl);
  void defineAlias(const DeclaratorDecl *decl, Symbol symbol);
  void defineVariable(const VarDecl *decl, cir::GlobalOp global);
  void checkAliases();
  void addMainAlias();

  // Functions with several versions, in Multiversioning.cpp.
  using Version = std::pair<GlobalDecl, Symbol>;
  std::string getVersionSuffix(GlobalDecl version);
  Symbol getDispatcher(const FunctionDecl *decl);
  void defineClones(const FunctionDecl *decl, Symbol dispatcher);
  void addResolver(Symbol dispatcher, llvm::MutableArrayRef<Version> versions);

  ModuleGen &module;
  std::unique_ptr<MangleContext> mangler;
  llvm::StringMap<const DeclaratorDecl *> definitions;
  llvm::StringMap<Symbol> byName;
  llvm::StringMap<unsigned> nameCounts;
  /// The symbols that only `weakref` declarations have named so far.
  llvm::SmallPtrSet<mlir::Operation *, 4> weakReferences;
  llvm::DenseMap<const void *, Symbol> known;
  llvm::MapVector<const DeclaratorDecl *, Symbol> queue;
  llvm::SmallVector<std::pair<const DeclaratorDecl *, Symbol>, 0> aliases;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_SYMBOLS_H
