//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The state of one function's emission. The work is done by the free functions
// of Expressions.h, Places.h, Statements.h and their neighbours.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_FUNCTIONGEN_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_FUNCTIONGEN_H

#include "Expr/Places.h"
#include "Module/ModuleGen.h"
#include "Scopes.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::CIRGen {

/// Emits the body of \p decl into \p op.
void emitFunction(ModuleGen &module, const FunctionDecl *decl, cir::FuncOp op);

/// A loop or switch. A jump that `cir.break` or `cir.continue` cannot make goes
/// to a label, which is made when it is first needed.
struct JumpTarget {
  const Stmt *statement;
  mlir::StringAttr onBreak = {}, onContinue = {};
};

class FunctionGen {
public:
  FunctionGen(ModuleGen &module, const FunctionDecl *decl, cir::FuncOp op);

  mlir::Type getType(QualType type) { return module.types.get(type); }
  mlir::Type getType(const Expr *e) { return getType(e->getType()); }
  Value getSize(uint64_t bytes) {
    return builder.getInt(module.types.sizeType, bytes);
  }
  mlir::Location getLoc(SourceLocation loc);
  /// Gives the ops to come the location \p loc, until the current `At` ends.
  void moveTo(SourceLocation loc) {
    if (module.tracksLocations && loc.isValid())
      builder.loc = getLoc(loc);
  }
  bool checksArithmetic() const {
    return !sanitizers.empty() ||
           module.lang.getSignedOverflowBehavior() == LangOptions::SOB_Trapping;
  }

  Address createTemporary(mlir::Type type, llvm::Align align,
                          llvm::StringRef name = "tmp");
  Address createTemporary(QualType type, llvm::StringRef name = "tmp");
  Value getAddress(Symbol symbol);
  /// Reports \p what, and returns some value of the type of \p e.
  Value unsupported(const Expr *e, const llvm::Twine &what);
  void requireVectorWidth(unsigned bits) {
    needs.vectorWidth = std::max(needs.vectorWidth, bits);
  }
  /// Makes the ops to come follow \p options.
  void setFPOptions(FPOptions options);
  /// Withdraws from the whole function what the pragmas of \p block forbid.
  void notePragmas(const CompoundStmt *block);

  ModuleGen &module;
  ASTContext &ast;
  const FunctionDecl *const decl;
  cir::FuncOp op;
  Builder builder;
  Scopes scopes;

  llvm::DenseMap<const VarDecl *, Address> locals;
  /// The slots of the lengths of variable-length arrays.
  llvm::DenseMap<const Expr *, Address> lengths;
  /// The extra arguments of `pass_object_size` parameters.
  llvm::DenseMap<const ParmVarDecl *, Value> objectSizes;
  llvm::DenseMap<const OpaqueValueExpr *, Value> opaqueValues;
  llvm::DenseMap<const OpaqueValueExpr *, Place> opaquePlaces;
  /// The slot of the result, or null.
  Address result;
  /// The depth of the scopes at the innermost switch, and its operand's type.
  std::pair<unsigned, mlir::Type> currentSwitch;
  /// The loops and switches around the current statement, innermost last.
  llvm::SmallVector<JumpTarget> jumpTargets;
  /// The attributes of the statements around this one, such as `noinline`.
  llvm::ArrayRef<const Attr *> statementAttrs;
  /// The call of the `musttail` statement that is being emitted.
  const CallExpr *tailCall = nullptr;
  FPOptions fpOptions;
  BodyNeeds needs;
  SanitizerSet sanitizers;
  /// The subscripts whose element is read or written, and so has to exist.
  llvm::DenseSet<const Expr *> accessedElements;

private:
  void updateFPAttrs();
};

/// Gives the ops that are made during its life the location \p loc.
class At {
public:
  At(FunctionGen &f, SourceLocation loc) : restore(f.builder.loc) {
    f.moveTo(loc);
  }
  At(FunctionGen &f, const Expr *e)
      : At(f, f.module.tracksLocations ? e->getExprLoc() : SourceLocation()) {}

private:
  llvm::SaveAndRestore<mlir::Location> restore;
};

/// Makes the ops that are made during its life follow the pragmas at \p e.
class FPScope {
public:
  FPScope(FunctionGen &f, const Expr *e) : f(f), saved(f.fpOptions) {
    f.setFPOptions(e->getFPFeaturesInEffect(f.module.lang));
  }
  ~FPScope() { f.setFPOptions(saved); }

private:
  FunctionGen &f;
  FPOptions saved;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_FUNCTIONGEN_H
