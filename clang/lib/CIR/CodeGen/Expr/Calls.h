//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Calls of functions and builtins. A result of any type is a value, which is
// null for void.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_CALLS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_CALLS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// A function to call: a symbol, or else a pointer.
struct Callee {
  Symbol symbol;
  Value pointer;
  /// It has `this` and any other hidden parameter.
  const FunctionType *type;
  /// What the callee was declared by, if that is known.
  const Decl *decl;
};
Callee getCallee(FunctionGen &f, GlobalDecl function);

struct Argument {
  /// That of a reference, or of a class that is passed in place, is an address.
  Value value;
  QualType type;
  /// Where an aggregate is, if its value is yet to be read.
  Address object = {};
};

class ArgumentList {
public:
  ArgumentList() = default;
  ArgumentList(llvm::ArrayRef<Argument> args) : args(args) {}
  /// Returns the last of the current function's own arguments, to hand on.
  static ArgumentList forward(FunctionGen &f, mlir::ValueRange values);

  void add(Value value, QualType type) { args.push_back({value, type}); }
  void prepend(Value value, QualType type) {
    args.insert(args.begin(), {value, type});
  }
  /// Emits \p sources for the parameters of \p type from the \p first on.
  /// \p decl and \p call may be null.
  void emit(FunctionGen &f, llvm::ArrayRef<const Expr *> sources,
            const FunctionType *type, const FunctionDecl *decl,
            const CallExpr *call = nullptr, unsigned first = 0);
  /// Reads the aggregates, and gives the callee what it is to destroy.
  llvm::ArrayRef<Argument> handOver(FunctionGen &f);

private:
  Argument emitObject(FunctionGen &f, const Expr *source);

  llvm::SmallVector<Argument, 8> args;
  llvm::SmallVector<CleanupHandle, 0> cleanups;
};

/// These return the result, which for a reference is an address. A class that
/// is returned in place is built in \p dest, if that has an address, and then
/// the result is null.
Value emitCall(FunctionGen &f, const CallExpr *e, const Place &dest = {});
/// The same, without what a shader adds.
Value emitFunctionCall(FunctionGen &f, const CallExpr *e, const Place &dest);
Value createCall(FunctionGen &f, const Callee &callee, ArgumentList args,
                 const CallExpr *e = nullptr, const Place &dest = {});
/// Emits \p e as an ordinary call of \p callee.
Value emitCallOf(FunctionGen &f, const CallExpr *e, Symbol callee);
/// Calls \p callee, a function of \p type that \p decl may have declared.
Value emitCallOf(FunctionGen &f, Symbol callee, const FunctionType *type,
                 const Decl *decl, llvm::ArrayRef<Argument> args);
/// Calls a function of the compiler's run-time library.
Value emitRuntimeCall(FunctionGen &f, llvm::StringRef name, QualType result,
                      llvm::ArrayRef<Argument> args, bool isNothrow = false);

/// Calls \p callee, and returns its result from the current function.
void emitForwardingCall(FunctionGen &f, const Callee &callee,
                        ArgumentList args);

/// Returns the address of the list that \p e names in `va_start` and the like.
Value emitVAList(FunctionGen &f, const Expr *e);
Value emitVAArg(FunctionGen &f, const VAArgExpr *e);

/// Emits a call of \p callee, whose builtin ID is \p id. That includes the
/// functions of the C library that the compiler knows.
Value emitBuiltin(FunctionGen &f, const CallExpr *e, const FunctionDecl *callee,
                  unsigned id);
/// Emits `__builtin_object_size(e, kind)` as a `size_t`. \p pointer is the
/// value of \p e, if that has been emitted.
Value emitObjectSize(FunctionGen &f, const Expr *e, unsigned kind,
                     bool isDynamic, Value pointer = {});

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_CALLS_H
