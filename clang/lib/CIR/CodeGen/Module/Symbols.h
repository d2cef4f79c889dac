//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table of the module's functions and globals. A symbol is declared when it
// is first named, and its definition, if it has one, is then queued.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_SYMBOLS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_SYMBOLS_H

#include "clang/AST/Decl.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/StringMap.h"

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
  /// The program has spelt out a mangled name, which the compiler may yet
  /// define with another type. So no op may rely on the type.
  bool isProvisional = false;

  /// Returns the type of the symbol's address.
  cir::PointerType getPointerType() const;
};

Symbol getSymbol(cir::GlobalOp global);
/// Of a constructor or a destructor, returns the variant for complete objects.
GlobalDecl getGlobalDecl(const DeclaratorDecl *decl);

class Symbols {
public:
  explicit Symbols(ModuleGen &module);
  ~Symbols();

  /// \p decl is a function, or a variable with static or thread storage.
  Symbol get(GlobalDecl decl);
  Symbol get(const DeclaratorDecl *decl) { return get(getGlobalDecl(decl)); }
  /// Returns the symbol \p name, declared as \p decl is if it is new.
  Symbol getNamed(llvm::StringRef name, GlobalDecl decl);
  /// Its op is null if nothing has been declared under \p name.
  Symbol lookup(llvm::StringRef name) const { return byName.lookup(name); }
  /// Returns the copy of a fortified inline definition, which direct calls use
  /// in place of the library's function. Its op is null if there is none.
  Symbol getInlineBuiltin(const FunctionDecl *decl);
  /// Returns a function of the compiler's run-time library.
  Symbol getRuntimeFunction(llvm::StringRef name, QualType type);
  /// Returns a variable of that library, which is linked into every program.
  Symbol getRuntimeVariable(llvm::StringRef name, mlir::Type type);

  /// These add a symbol, with a number after \p name if that is taken.
  cir::GlobalOp addGlobal(const llvm::Twine &name, mlir::Type type,
                          mlir::Location loc);
  Symbol addFunction(const llvm::Twine &name, const FunctionType *type,
                     const FunctionDecl *decl);
  cir::FuncOp addDeclaration(const llvm::Twine &name, cir::FuncType type);
  /// Adds a declaration of \p decl under a \p name that is free.
  Symbol declare(llvm::StringRef name, GlobalDecl decl, bool isDefined);

  std::string getName(GlobalDecl decl);
  /// Returns the name of the type information that \p type would have in C++.
  std::string mangle(QualType type);
  /// Returns what \p write writes.
  static std::string spell(llvm::function_ref<void(llvm::raw_ostream &)> write);
  MangleContext &getMangler() { return *mangler; }

  // Functions with several versions, in Multiversioning.cpp.
  void defineClones(const FunctionDecl *decl, Symbol dispatcher);

  static constexpr llvm::StringLiteral inlineSuffix = ".inline";

private:
  std::string getBaseName(GlobalDecl decl);
  std::string getFreeName(const llvm::Twine &base);
  Symbol add(mlir::Operation *op, llvm::StringRef name);
  Symbol declareFunction(llvm::StringRef name, GlobalDecl decl, bool isDefined);
  Symbol declareVariable(llvm::StringRef name, const VarDecl *decl,
                         bool isDefined);
  Symbol getStaticLocal(const VarDecl *decl);

  using Version = std::pair<GlobalDecl, Symbol>;
  std::string getVersionSuffix(GlobalDecl version);
  Symbol getDispatcher(const FunctionDecl *decl);
  void addResolver(Symbol dispatcher, llvm::MutableArrayRef<Version> versions);

  ModuleGen &module;
  std::unique_ptr<MangleContext> mangler;
  llvm::StringMap<Symbol> byName;
  llvm::StringMap<unsigned> nameCounts;
  /// The symbols that only `weakref` declarations have named so far.
  llvm::SmallPtrSet<mlir::Operation *, 4> weakReferences;
  llvm::DenseMap<GlobalDecl, Symbol> known;
  /// Provisional declarations that have left the module, but not all hands.
  llvm::SmallVector<mlir::OwningOpRef<mlir::Operation *>, 0> replaced;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_SYMBOLS_H
