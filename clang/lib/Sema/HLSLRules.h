//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// HLSL's typing rules, as DXC has them.
//
// An operation on scalars becomes the node that C++ has for it, so that Clang
// can fold it. Any other, and every write, becomes a call of a builtin that is
// declared on demand with exactly the types of its operands. Sema's checks and
// its evaluator see an ordinary call, and CIRGen knows the builtin by name.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_SEMA_HLSLRULES_H
#define STRUT_CLANG_LIB_SEMA_HLSLRULES_H

#include "clang/AST/ExprCXX.h"
#include "clang/AST/HLSLAnnotations.h"
#include "clang/AST/HLSLTypes.h"
#include "clang/Sema/Sema.h"

namespace clang::shader {

struct Parameter {
  QualType Ty;
  /// CIRGen finds an optional argument by this.
  StringRef Name = {};
  ParameterABI Direction = ParameterABI::Ordinary;
};

/// A call, before its callee is chosen.
struct CallSite {
  DeclarationName Name;
  SourceLocation Loc;
  SmallVector<Expr *, 4> Arguments;
  /// Null for a call of a function, and for one on `this`.
  Expr *Object = nullptr;
  std::optional<TemplateArgumentListInfo> Explicit = {};
};

/// A function that returns an expression gives null after it reports an error,
/// and takes null for one. None takes an operand whose type is dependent.
class Typing {
public:
  explicit Typing(Sema &S) : S(S), Context(S.Context), Folder(S.Context) {}

  // HLSLConversions.cpp

  /// Converts \p E to a value of type \p To, implicitly or as a cast does.
  Expr *convert(Expr *E, QualType To, bool IsExplicit = false);
  /// Returns what overloading charges for the implicit conversion, if any.
  std::optional<uint64_t> getCost(QualType From, bool IsLiteral, QualType To);
  Expr *read(Expr *E);
  /// Flattens \p Items into a \p To. An array without a bound gets one.
  Expr *construct(QualType To, ArrayRef<Expr *> Items, SourceLocation Loc);
  Expr *createCast(TypeSourceInfo *To, Expr *E, SourceLocation Open,
                   SourceLocation Close);
  /// Returns the element type and the shape that \p Operands have in common.
  QualType getCommonElement(ArrayRef<Expr *> Operands);
  Shape getCommonShape(ArrayRef<Expr *> Operands);
  bool isLiteral(const Expr *E) const {
    return Literals.contains(E->IgnoreParens());
  }
  /// Before HLSL 202x, a literal without a suffix has no type of its own.
  Expr *adaptLiteral(Expr *Literal, const Token &Source);
  Expr *createLiteral(const APValue &Wide, SourceLocation Loc);

  // HLSLOperators.cpp

  Expr *buildBinary(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                    SourceLocation Loc);
  Expr *buildUnary(UnaryOperatorKind Op, Expr *Operand, SourceLocation Loc);
  Expr *buildConditional(Expr *Condition, Expr *IfTrue, Expr *IfFalse,
                         SourceLocation Question, SourceLocation Colon);
  Expr *buildCondition(Expr *E, bool IsSwitch);
  bool checkWritable(const Expr *E);

  // HLSLMembers.cpp

  /// Returns nothing if the member is one for Sema to find.
  std::optional<Expr *> buildMember(Expr *Base, StringRef Name,
                                    SourceLocation Loc);
  Expr *buildSubscript(Expr *Base, Expr *Index, SourceLocation Loc);
  /// Makes a literal of a scalar part of a constant.
  Expr *foldPart(Expr *Part);
  Expr *buildSizeOf(QualType Ty, SourceLocation Loc);

  // HLSLCalls.cpp

  Expr *buildCall(Expr *Callee, ArrayRef<Expr *> Arguments, SourceLocation Loc);
  /// Returns nothing if the shader defines no such operator.
  std::optional<Expr *> buildOperatorCall(OverloadedOperatorKind Op,
                                          ArrayRef<Expr *> Operands,
                                          SourceLocation Loc);
  Expr *resolve(CallSite &Call, ArrayRef<NamedDecl *> Candidates);
  Expr *passArgument(Expr *Argument, const Parameter &Formal);
  /// Converts the arguments, and calls the builtin with these parameters.
  Expr *callBuiltin(StringRef Name, QualType Result,
                    ArrayRef<Parameter> Formals, ArrayRef<Expr *> Arguments,
                    SourceLocation Loc);
  /// The same for parameters of the arguments' types. An lvalue stays one.
  Expr *callBuiltin(StringRef Name, QualType Result, ArrayRef<Expr *> Arguments,
                    SourceLocation Loc);

  // HLSLIntrinsics.cpp

  Expr *buildIntrinsic(StringRef Name, CallSite &Call);

  // HLSLDeclarations.cpp

  /// These return false if what is left to do is Sema's.
  bool initialize(VarDecl &Variable, Expr *Init);
  bool leaveUninitialized(VarDecl &Variable);
  StmtResult buildReturn(Expr *Value, SourceLocation Loc);
  /// Before HLSL 2021, the variables of a `for` outlive it.
  void keepLoopVariables(Scope &Ending);

  std::nullptr_t error(SourceLocation Loc, const Twine &Message);
  std::string quote(QualType Ty) const { return shader::quote(Context, Ty); }
  QualType getValueType(QualType Ty) const {
    return shader::getValueType(Context, Ty);
  }
  /// Returns null, after an error, for the name of a function or a method.
  Expr *checkOperand(Expr *E);
  bool isBefore(LangOptions::HLSLLangStd Version) const {
    return S.getLangOpts().getHLSLVersion() < Version;
  }

  Sema &S;
  ASTContext &Context;
  ConstantFolder Folder;
  /// Follow DXC where `clang-dxc` has rules of its own.
  bool IsDXC = false;
  /// The expressions that are literals, with their values in 64 bits. The value
  /// is absent from one that is chosen at run time.
  llvm::DenseMap<const Expr *, APValue> Literals;

private:
  /// Applies the one conversion to a number that a struct may have.
  Expr *convertToNumber(Expr *E);
  Expr *convertScalar(Expr *E, QualType To);
  Expr *convertAggregate(Expr *E, QualType To, bool IsExplicit);
  Expr *buildAssignment(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                        SourceLocation Loc, bool GivesOld = false);
  QualType getOperationType(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                            SourceLocation Loc);
  Expr *foldLiterals(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                     SourceLocation Loc);
  Expr *callFunction(FunctionDecl &Callee, CallSite &Call);

  /// Errors are not reported, since there is something else to try.
  bool IsTentative = false;
  llvm::StringMap<SmallVector<FunctionDecl *, 2>> Builtins;
  NamespaceDecl *Library = nullptr;
};

} // namespace clang::shader

#endif // STRUT_CLANG_LIB_SEMA_HLSLRULES_H
