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
#include "clang/AST/CurrentSourceLocExprScope.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::CIRGen {

/// Emits the body of \p decl into \p op.
void emitFunction(ModuleGen &module, GlobalDecl decl, cir::FuncOp op);

/// A function that the source has no declaration of.
struct Helper {
  Symbol symbol;
  FunctionDecl *decl;

  cir::FuncOp getOp() const { return mlir::cast<cir::FuncOp>(symbol.op); }
  const FunctionType *getType() const {
    return decl->getType()->castAs<FunctionType>();
  }
};
/// Adds an internal function. \p type is one from `getRuntimeType`.
Helper declareHelper(ModuleGen &module, const llvm::Twine &name, QualType type);
/// Gives \p helper a body. One that can reach its end returns nothing there.
void defineHelper(ModuleGen &module, const Helper &helper,
                  llvm::function_ref<void(FunctionGen &)> emitBody);

/// A loop or switch. A jump that `cir.break` or `cir.continue` cannot make goes
/// to a label, which is made when it is first needed.
struct JumpTarget {
  const Stmt *statement;
  mlir::StringAttr onBreak = {}, onContinue = {};
  /// The step is at the end of the body, where only a label leads.
  bool hasStepInBody = false;
};

class ArgumentList;
class FunctionProfile;

/// The constructor or destructor whose parts are being emitted.
struct Structor {
  GlobalDecl decl;
  /// The table of virtual tables, if the variant takes one.
  Value vtt = {};
  /// What an inheriting constructor hands on.
  ArgumentList *inherited = nullptr;
};

class FunctionGen {
public:
  /// Opens the body of \p op.
  FunctionGen(ModuleGen &module, GlobalDecl global, cir::FuncOp op);
  /// Takes the arguments that the source does not show, and returns the others.
  mlir::ValueRange takeHiddenArguments();
  /// Completes the function, once its outermost block has been left.
  void finish();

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
  /// Makes a slot for an object that is dead by the end of its full expression.
  Place createShortLived(QualType type);
  /// Returns whether slots say when their contents are dead.
  bool marksLifetimes() const {
    // They decide how large a coroutine's frame is.
    return (module.optimizes() || isCoroutine || checksScopes()) &&
           !module.opts.DisableLifetimeMarkers;
  }
  /// Returns whether an object that is made here is to say exactly when it
  /// lives. AddressSanitizer checks that, and two objects share a place in a
  /// coroutine's frame only if no path has both.
  bool needsExactLifetime() const {
    return (isCoroutine || checksScopes()) && marksLifetimes() &&
           builder.isReachable() && !scopes.isInConditional();
  }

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
  const GlobalDecl global;
  const FunctionDecl *const decl;
  const bool isCoroutine;
  /// It is an implicit copy or move, which takes its members as the bytes that
  /// they are.
  const bool copiesMembers;
  const Signature &signature;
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
  /// Where the result is built, or null.
  Address result;
  /// Says whether the result exists, if a cleanup that throws must destroy it.
  Address hasResult;
  /// For a variable that is built in `result`, says whether it was returned.
  llvm::DenseMap<const VarDecl *, Address> returnedFlags;
  /// The label at which the result is returned once all cleanups have run.
  mlir::StringAttr returnLabel;
  /// Is applied to the result of a function that is its own thunk.
  std::function<Value(Value)> adjustResult;

  Value thisValue;
  /// What `this` is in a default member initialiser.
  Value initializedObject;
  Structor structor;
  /// The object of a lambda, and the fields that hold what it has captured.
  Place closure;
  llvm::DenseMap<const ValueDecl *, FieldDecl *> captures;
  /// In the helper that calls `await_suspend`, the frame of the coroutine.
  Value awaitingFrame;
  /// The index of the element that an `ArrayInitLoopExpr` is at.
  Value arrayIndex;
  CurrentSourceLocExprScope defaultArgument;

  /// The depth of the scopes at the innermost switch, and its operand's type.
  std::pair<unsigned, mlir::Type> currentSwitch;
  /// The loops and switches around the current statement, innermost last.
  llvm::SmallVector<JumpTarget> jumpTargets;
  /// The attributes of the statements around this one, such as `noinline`.
  llvm::ArrayRef<const Attr *> statementAttrs;
  /// The call of the `musttail` statement that is being emitted.
  const CallExpr *tailCall = nullptr;
  /// The call that was emitted last.
  cir::CallOp lastCall;
  FPOptions fpOptions;
  BodyNeeds needs;
  SanitizerSet sanitizers;
  /// Null unless the function has counters, or counts from a profile.
  FunctionProfile *profile = nullptr;
  /// The subscripts whose element is read or written, and so has to exist.
  llvm::DenseSet<const Expr *> accessedElements;

private:
  bool checksScopes() const {
    return module.opts.SanitizeAddressUseAfterScope && module.lang.CPlusPlus;
  }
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

/// Ends, with its life, the cleanups that are begun during it. C has none.
class FullExpression {
public:
  /// \p e is the expression, if it may have temporaries.
  explicit FullExpression(FunctionGen &f, const Expr *e = nullptr) : f(f) {
    if (f.module.lang.CPlusPlus)
      f.scopes.enterFullExpression(isa_and_present<ExprWithCleanups>(e) &&
                                   f.marksLifetimes());
  }
  FullExpression(const FullExpression &) = delete;
  ~FullExpression() {
    if (f.module.lang.CPlusPlus)
      f.scopes.leave();
  }

private:
  FunctionGen &f;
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
