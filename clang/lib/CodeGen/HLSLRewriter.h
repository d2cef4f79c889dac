//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds the expressions that stand in for those which stock CodeGen gets
// wrong.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CODEGEN_HLSLREWRITER_H
#define STRUT_CLANG_LIB_CODEGEN_HLSLREWRITER_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {

struct HLSLRewriter {
  ASTContext *Context = nullptr;
  /// The nodes that have been made or corrected, and need no more.
  llvm::SmallPtrSet<const Stmt *, 8> Created;

  Expr *createCast(Expr *Operand, CastKind Kind, QualType Ty) {
    Expr *Cast = ImplicitCastExpr::Create(*Context, Ty, Kind, Operand,
                                          /*BasePath=*/nullptr, VK_PRValue,
                                          FPOptionsOverride());
    Created.insert(Cast);
    return Cast;
  }

  Expr *createLoad(Expr *Place) {
    return createCast(Place, CK_LValueToRValue,
                      Place->getType().getUnqualifiedType());
  }

  void reject(SourceLocation Loc, StringRef Construct) {
    DiagnosticsEngine &Diags = Context->getDiagnostics();
    Diags.Report(Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                            "%0 is not supported"))
        << Construct;
  }
};

/// Corrects \p S if it casts, flattens or swizzles a matrix, and replaces any
/// child that assigns to a swizzle of a row.
void correctMatrices(HLSLRewriter &R, Stmt &S);

/// Gives the truth values among the children of \p S their meaning in HLSL.
void correctTruthValues(HLSLRewriter &R, Stmt &S);
/// Does that for one operand.
void correctTruthValue(HLSLRewriter &R, Stmt *&Operand);

} // namespace clang

#endif // STRUT_CLANG_LIB_CODEGEN_HLSLREWRITER_H
