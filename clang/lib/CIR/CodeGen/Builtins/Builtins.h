//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the families of builtins share: the call that is being emitted, and the
// tables that say who emits it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_BUILTINS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_BUILTINS_H

#include "Expr/Calls.h"

namespace clang::CIRGen {

/// One call of a builtin. Its arguments are emitted in order, each once, when
/// they are first asked for.
class BuiltinCall {
public:
  BuiltinCall(FunctionGen &f, const CallExpr *e, const FunctionDecl *callee,
              unsigned id);

  unsigned size() const { return e->getNumArgs(); }
  Value operator[](unsigned index) { return getAddress(index).pointer; }
  llvm::SmallVector<Value> getArgs();
  /// Returns an argument that is a pointer, with its alignment.
  Address getAddress(unsigned index);
  /// Returns the object that an argument points to.
  Place getPointee(unsigned index);
  /// Returns an argument that Sema has found to be an integer constant.
  uint64_t getConstant(unsigned index) const;
  /// Returns the name, without `__builtin_`.
  llvm::StringRef getName() const;

  /// Calls the library function that the builtin stands for. No argument may
  /// have been emitted.
  Value callLibrary();
  Value unsupported();

  FunctionGen &f;
  Builder &builder;
  const CallExpr *const e;
  const FunctionDecl *const callee;
  const unsigned id;
  /// The type of the result, or null.
  const mlir::Type type;
  /// The LLVM intrinsic that the builtin's row names.
  llvm::StringRef intrinsic;
  /// A bit for each argument that must be emitted as a constant.
  unsigned constantArgs = 0;

private:
  const std::string fullName;
  llvm::SmallVector<Address, 4> args;
};

/// Says, by name, who emits a builtin.
class BuiltinTable {
public:
  /// The result need only have the right value, or for a vector the right
  /// bits. It is converted to the type of the call.
  using Handler = Value (*)(BuiltinCall &);
  struct Row {
    Handler emit = nullptr;
    llvm::StringRef intrinsic;
  };

  /// \p names has spaces between names, and braces as in a shell: `clz{,l,ll}`.
  void add(const llvm::Twine &names, Handler emit,
           llvm::StringRef intrinsic = {});
  Row lookup(llvm::StringRef name) const { return rows.lookup(name); }

private:
  llvm::StringMap<Row> rows;
};

void addAtomicBuiltins(BuiltinTable &table);
void addControlBuiltins(BuiltinTable &table);
void addCoroutineBuiltins(BuiltinTable &table);
void addCPUBuiltins(BuiltinTable &table);
void addFloatBuiltins(BuiltinTable &table);
void addIntegerBuiltins(BuiltinTable &table);
void addMemoryBuiltins(BuiltinTable &table);
void addMicrosoftBuiltins(BuiltinTable &table);
void addVectorBuiltins(BuiltinTable &table);

/// Emits a builtin that only one target has.
Value emitTargetBuiltin(BuiltinCall &call);

/// Calls the row's intrinsic, which has the builtin's own signature.
Value emitAsIntrinsic(BuiltinCall &call);
template <typename OpT> Value emitAsUnary(BuiltinCall &call) {
  return call.builder.createUnary<OpT>(call[0]);
}
template <typename OpT> Value emitAsBinary(BuiltinCall &call) {
  return call.builder.createBinary<OpT>(call[0], call[1]);
}

/// Returns an unnamed struct, in which an intrinsic or an `asm` gives several
/// results.
mlir::Type getTupleType(Builder &builder, llvm::ArrayRef<mlir::Type> members);
Value extractMember(Builder &builder, Value tuple, unsigned index);
/// Compares scalars, or vectors into a vector of bools.
Value compareLanes(Builder &builder, cir::CmpOpKind kind, Value lhs, Value rhs);
/// Returns \p element, or a vector of it if \p shape is a vector.
mlir::Type withElement(mlir::Type shape, mlir::Type element);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_BUILTINS_H
