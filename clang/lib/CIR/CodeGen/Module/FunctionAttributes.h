//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The attributes of functions and calls, from their declarations and from the
// command line.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_FUNCTIONATTRIBUTES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_FUNCTIONATTRIBUTES_H

#include "Types/Classifier.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace clang::CIRGen {

/// What a function's body asks of the function's attributes.
struct BodyNeeds {
  /// The widest vector that it passes or that a builtin in it needs, in bits.
  unsigned vectorWidth = 0;
  bool isStrictFP = false;
  /// The liberties that no pragma in it has taken back.
  cir::FastMathFlags fastMath = ~cir::FastMathFlags::none;
  /// Something in it may throw.
  bool mayThrow = false;
  /// It is no helper or thunk.
  bool isFromSource = false;
  /// It has a loop that may run for ever and do nothing.
  bool mayHalt = false;
};

/// Returns whether a function of \p type is known not to throw.
bool isNothrow(const FunctionType *type);

class FunctionAttributes {
public:
  explicit FunctionAttributes(ModuleGen &module);

  /// Sets what a declaration has. \p decl is null for a run-time function.
  void describe(cir::FuncOp op, const FunctionType *type,
                const FunctionDecl *decl);
  /// Adds what only a definition has.
  void describeDefinition(cir::FuncOp op, GlobalDecl decl,
                          const BodyNeeds &needs);
  /// \p decl is what the callee was declared by, if that is known.
  void describe(cir::CallOp op, const Signature &signature,
                const FunctionType *type, const Decl *decl);

private:
  /// What every call of one callee with one signature has.
  struct CallAttributes {
    mlir::DictionaryAttr discardable;
    mlir::ArrayAttr args, result;
    cir::SideEffectAttr effect;
    bool isNothrow;
  };

  CallAttributes collect(const Signature &signature, const FunctionType *type,
                         const Decl *decl, bool isCall);
  mlir::DictionaryAttr getDefaults();

  ModuleGen &module;
  /// The target puts no function at an odd address.
  const bool hasEvenFunctions;
  mlir::DictionaryAttr defaults;
  llvm::DenseMap<std::tuple<const void *, const void *, const void *>,
                 CallAttributes>
      calls;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_FUNCTIONATTRIBUTES_H
