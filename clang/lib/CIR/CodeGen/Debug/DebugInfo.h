//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Debug information for functions, blocks and variables. An op gets it through
// its location, which is fused with the id of a node.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGINFO_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGINFO_H

#include "DebugTypes.h"
#include "mlir/IR/Value.h"
#include "clang/AST/Decl.h"

namespace clang::CIRGen {

class FunctionGen;

class DebugInfo {
public:
  explicit DebugInfo(ModuleGen &module);
  /// Puts the table on the module.
  void finish();

  /// Returns a location in the current scope.
  mlir::Location getLoc(SourceLocation loc);

  /// These give \p op the node of what it defines or declares.
  void describe(mlir::Operation *op, const VarDecl *global);
  void describe(mlir::Operation *op, const StringLiteral *literal);
  void describeCallee(mlir::Operation *op, const FunctionDecl *callee);
  /// Describes a symbol that another file defines, which BPF's loader needs.
  void describeExternal(mlir::Operation *op, const DeclaratorDecl *decl);
  void describeLabel(mlir::Operation *op, const LabelDecl *label);
  void describeLocal(FunctionGen &f, mlir::Value slot, const VarDecl *decl);
  void describeThis(FunctionGen &f);
  /// Describes a constant whose value was used, unless it turns out to have
  /// storage.
  void noteConstant(const VarDecl *decl) {
    constants.insert(decl->getCanonicalDecl());
  }
  /// Notes that this unit defines the virtual table of \p record.
  void noteVTable(const CXXRecordDecl *record);
  void beginFunction(mlir::Operation *op, const FunctionDecl *decl);
  void endFunction();

  /// Keeps a type that no variable need have: that of a cast or an enumerator.
  void noteType(QualType type);
  /// Describes a `using`. Keeps the type that \p decl declares, if unused types
  /// are asked for.
  void noteDeclaration(const Decl *decl);

  /// Returns the node of \p type for a relocation of BPF, or null for void.
  DebugID getRetained(QualType type);
  /// In the operand of `__builtin_preserve_access_index`, every access is
  /// relocated.
  bool relocatesAll = false;
  /// How often a BPF program has asked its loader about a type.
  unsigned numTypeQuestions = 0;

private:
  friend class DebugBlock;

  /// What belongs to the function that is being emitted.
  struct Current {
    const FunctionDecl *decl = nullptr;
    /// Null outside a function, and in one that is `nodebug`.
    DebugID function = {};
    /// Null in the function's outermost scope.
    DebugID block = {};
    SmallVector<mlir::Attribute> locals = {}, imports = {};
    unsigned numLengths = 0;
  };

  DebugTable::Node makeSubprogram(StringRef symbol, const FunctionDecl *decl,
                                  DebugID type, unsigned flags);
  DebugTable::Node makeGlobal(const VarDecl *decl, DebugID scope);
  DebugID getGlobalScope(const VarDecl *decl);
  void describeConstants();
  void attach(mlir::Operation *op, DebugID id, SourceLocation loc);

  // In DebugLocals.cpp.
  DebugTable::Node makeLocal(const ValueDecl *decl, QualType type);
  void declare(FunctionGen &f, mlir::Value slot, DebugTable::Node &local,
               SourceLocation loc);
  void describeLengths(FunctionGen &f, QualType type);
  void describeParts(FunctionGen &f, mlir::Value slot, const VarDecl *decl);

  // In DebugImports.cpp.
  void describeImport(const NamedDecl *decl);
  DebugID getImported(const NamedDecl *decl);

  DebugID getScope() const {
    return current.block ? current.block : current.function;
  }
  bool describesCalls() const;
  bool describesLocals() const { return hasVariables && current.function; }

  ModuleGen &module;
  /// There is more than line tables.
  const bool hasVariables;
  DebugTable table;
  DebugTypes types;
  DebugID unit;
  SmallVector<mlir::Attribute, 0> globals, imports;
  llvm::SetVector<const VarDecl *> constants;
  llvm::DenseSet<const VarDecl *> stored;

  Current current;
  /// The functions in whose middle a helper is being emitted.
  SmallVector<Current, 0> suspended;
};

/// Makes a statement the scope of the ops that are made
/// during its life. A block that declares nothing needs no node, and gets none.
class DebugBlock {
public:
  DebugBlock(DebugInfo *debug, const Stmt *s) {
    if (debug && debug->describesLocals())
      enter(*debug, s);
  }
  DebugBlock(const DebugBlock &) = delete;
  ~DebugBlock() {
    if (debug)
      debug->current.block = outer;
  }

private:
  void enter(DebugInfo &info, const Stmt *s);

  DebugInfo *debug = nullptr;
  DebugID outer;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGINFO_H
