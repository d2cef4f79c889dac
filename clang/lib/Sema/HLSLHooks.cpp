//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Redirects calls of Sema to HLSL's rules, by way of the linker.
//
// With `--wrap=S`, a call of S from another object file reaches `__wrap_S`, and
// `__real_S` is the original. Calls inside Sema's own file are not redirected,
// so an action has two hooks: the parser calls one, and instantiation the
// other. If a symbol changes, `__real_S` is undefined and the link fails. A
// hook passes everything on outside a TypingScope, since C shares the program.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"
#include "clang/Sema/HLSLTyping.h"
#include "clang/Sema/SemaHLSL.h"

using namespace clang;
using namespace clang::shader;

namespace clang::shader::hooks {
#define HOOK(Name, Symbol, Result, ...)                                        \
  Result real##Name(__VA_ARGS__) asm("__real_" Symbol);                        \
  Result wrap##Name(__VA_ARGS__) asm("__wrap_" Symbol);
#include "HLSLHooks.def"

enum Hook {
#define HOOK(Name, ...) Name,
#include "HLSLHooks.def"
  NumHooks
};
} // namespace clang::shader::hooks
using namespace clang::shader::hooks;

static thread_local Typing *Active = nullptr;
static thread_local unsigned Reached[NumHooks];

TypingScope::TypingScope(Sema &S, bool IsDXC, bool PrintsStats)
    : Rules(std::make_unique<Typing>(S)), PrintsStats(PrintsStats) {
  Rules->IsDXC = IsDXC;
  Active = Rules.get();
}

TypingScope::~TypingScope() {
  Active = nullptr;
  if (!PrintsStats)
    return;
#define HOOK(Name, ...)                                                        \
  llvm::errs() << "HLSL hook " #Name ": " << Reached[Name] << '\n';
#include "HLSLHooks.def"
}

/// Returns the rules, unless this is no shader or an operand has no type yet.
static Typing *reach(Hook Which, ArrayRef<Expr *> Operands = {}) {
  if (!Active)
    return nullptr;
  ++Reached[Which];
  return llvm::any_of(Operands,
                      [](const Expr *E) { return E && E->isTypeDependent(); })
             ? nullptr
             : Active;
}

static ExprResult toResult(Expr *E) { return E ? E : ExprError(); }

/// After a cast, the parser takes parentheses for a list that has no type yet.
static bool closeList(Sema *S, Scope *Current, Expr *&Operand) {
  if (Active && isa_and_present<ParenListExpr>(Operand))
    return (
        Operand =
            S->MaybeConvertParenListExprToParenExpr(Current, Operand).get());
  return true;
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// Without candidates, Sema leaves a plain operator for the instantiation.
static ExprResult buildBinary(Typing *T, BinaryOperatorKind Op, Expr *Left,
                              Expr *Right, SourceLocation Loc) {
  return T ? toResult(T->buildBinary(Op, Left, Right, Loc))
           : Active->S.CreateOverloadedBinOp(Loc, Op, UnresolvedSet<0>(), Left,
                                             Right);
}

static ExprResult buildUnary(Typing *T, UnaryOperatorKind Op, Expr *Operand,
                             SourceLocation Loc) {
  if (T)
    return toResult(T->buildUnary(Op, Operand, Loc));
  return UnaryOperator::Create(Active->Context, Operand, Op,
                               Active->Context.DependentTy, VK_PRValue,
                               OK_Ordinary, Loc, false, {});
}

ExprResult hooks::wrapActOnBinOp(Sema *S, Scope *Current, SourceLocation Loc,
                                 tok::TokenKind Kind, Expr *Left, Expr *Right) {
  for (unsigned Op = BO_Mul; Active && Op <= BO_Comma; ++Op)
    if (BinaryOperator::getOpcodeStr(BinaryOperatorKind(Op)) ==
        tok::getPunctuatorSpelling(Kind))
      return buildBinary(reach(ActOnBinOp, {Left, Right}),
                         BinaryOperatorKind(Op), Left, Right, Loc);
  return realActOnBinOp(S, Current, Loc, Kind, Left, Right);
}

ExprResult hooks::wrapBuildBinOp(Sema *S, Scope *Current, SourceLocation Loc,
                                 BinaryOperatorKind Op, Expr *Left, Expr *Right,
                                 bool IsFold) {
  return Active ? buildBinary(reach(BuildBinOp, {Left, Right}), Op, Left, Right,
                              Loc)
                : realBuildBinOp(S, Current, Loc, Op, Left, Right, IsFold);
}

ExprResult hooks::wrapActOnUnaryOp(Sema *S, Scope *Current, SourceLocation Loc,
                                   tok::TokenKind Kind, Expr *Operand,
                                   bool IsAfterAmp) {
  if (!Active)
    return realActOnUnaryOp(S, Current, Loc, Kind, Operand, IsAfterAmp);
  const char *Spelling = tok::getPunctuatorSpelling(Kind);
  unsigned Op = UO_PreInc;
  while (Op != UO_Real && (!Spelling || UnaryOperator::getOpcodeStr(
                                            UnaryOperatorKind(Op)) != Spelling))
    ++Op;
  return buildUnary(reach(ActOnUnaryOp, Operand), UnaryOperatorKind(Op),
                    Operand, Loc);
}

ExprResult hooks::wrapActOnPostfixUnaryOp(Sema *S, Scope *Current,
                                          SourceLocation Loc,
                                          tok::TokenKind Kind, Expr *Operand) {
  if (!closeList(S, Current, Operand))
    return ExprError();
  return Active ? buildUnary(reach(ActOnPostfixUnaryOp, Operand),
                             Kind == tok::plusplus ? UO_PostInc : UO_PostDec,
                             Operand, Loc)
                : realActOnPostfixUnaryOp(S, Current, Loc, Kind, Operand);
}

ExprResult hooks::wrapBuildUnaryOp(Sema *S, Scope *Current, SourceLocation Loc,
                                   UnaryOperatorKind Op, Expr *Operand,
                                   bool IsAfterAmp) {
  return Active ? buildUnary(reach(BuildUnaryOp, Operand), Op, Operand, Loc)
                : realBuildUnaryOp(S, Current, Loc, Op, Operand, IsAfterAmp);
}

ExprResult hooks::wrapActOnConditionalOp(Sema *S, SourceLocation Question,
                                         SourceLocation Colon, Expr *Condition,
                                         Expr *IfTrue, Expr *IfFalse) {
  if (!Active)
    return realActOnConditionalOp(S, Question, Colon, Condition, IfTrue,
                                  IfFalse);
  if (reach(ActOnConditionalOp, {Condition, IfTrue, IfFalse}) || !IfTrue)
    return toResult(
        Active->buildConditional(Condition, IfTrue, IfFalse, Question, Colon));
  return new (S->Context)
      ConditionalOperator(Condition, Question, IfTrue, Colon, IfFalse,
                          S->Context.DependentTy, VK_PRValue, OK_Ordinary);
}

Sema::ConditionResult hooks::wrapActOnCondition(Sema *S, Scope *Current,
                                                SourceLocation Loc, Expr *E,
                                                Sema::ConditionKind Kind,
                                                bool MayBeMissing) {
  if (Typing *T = reach(ActOnCondition, E); T && E)
    if (!(E = T->buildCondition(E, Kind == Sema::ConditionKind::Switch)))
      return Sema::ConditionError();
  return realActOnCondition(S, Current, Loc, E, Kind, MayBeMissing);
}

ExprResult hooks::wrapCheckBooleanCondition(Sema *S, SourceLocation Loc,
                                            Expr *E, bool IsConstexpr) {
  Typing *T = reach(CheckBooleanCondition, E);
  return T ? toResult(T->buildCondition(E, /*IsSwitch=*/false))
           : realCheckBooleanCondition(S, Loc, E, IsConstexpr);
}

ExprResult hooks::wrapActOnNumericConstant(Sema *S, const Token &Source,
                                           Scope *Current) {
  ExprResult Literal = realActOnNumericConstant(S, Source, Current);
  Typing *T = reach(ActOnNumericConstant);
  return T ? toResult(T->adaptLiteral(Literal.get(), Source)) : Literal;
}

//===----------------------------------------------------------------------===//
// Members and calls
//===----------------------------------------------------------------------===//

static ExprResult buildMember(Typing *T, Expr *Base, const IdentifierInfo *Name,
                              SourceLocation Loc,
                              llvm::function_ref<ExprResult()> Original) {
  if (!T || !Base || !Name)
    return Original();
  std::optional<Expr *> Own = T->buildMember(Base, Name->getName(), Loc);
  return toResult(Own ? *Own : T->foldPart(Original().get()));
}

ExprResult hooks::wrapActOnMemberAccessExpr(
    Sema *S, Scope *Current, Expr *Base, SourceLocation Dot,
    tok::TokenKind Kind, CXXScopeSpec &Qualifier, SourceLocation Keyword,
    UnqualifiedId &Member, Decl *Implementation) {
  if (!closeList(S, Current, Base))
    return ExprError();
  bool IsPlain = Member.getKind() == UnqualifiedIdKind::IK_Identifier;
  return buildMember(
      reach(ActOnMemberAccessExpr, Base), Base,
      IsPlain ? Member.Identifier : nullptr, Member.getBeginLoc(), [&] {
        return realActOnMemberAccessExpr(S, Current, Base, Dot, Kind, Qualifier,
                                         Keyword, Member, Implementation);
      });
}

ExprResult hooks::wrapBuildMemberReferenceExpr(
    Sema *S, Expr *Base, QualType BaseType, SourceLocation Dot, bool IsArrow,
    CXXScopeSpec &Qualifier, SourceLocation Keyword, NamedDecl *First,
    const DeclarationNameInfo &Name, const TemplateArgumentListInfo *Explicit,
    const Scope *Current, Sema::ActOnMemberAccessExtraArgs *Extra) {
  return buildMember(reach(BuildMemberReferenceExpr, Base), Base,
                     Name.getName().getAsIdentifierInfo(), Name.getLoc(), [&] {
                       return realBuildMemberReferenceExpr(
                           S, Base, BaseType, Dot, IsArrow, Qualifier, Keyword,
                           First, Name, Explicit, Current, Extra);
                     });
}

ExprResult hooks::wrapActOnArraySubscriptExpr(Sema *S, Scope *Current,
                                              Expr *Base, SourceLocation Open,
                                              MultiExprArg Indices,
                                              SourceLocation Close) {
  if (!Active)
    return realActOnArraySubscriptExpr(S, Current, Base, Open, Indices, Close);
  if (!closeList(S, Current, Base))
    return ExprError();
  if (Indices.size() != 1)
    return toResult(Active->error(Open, "a subscript has one index"));
  if (Typing *T = reach(ActOnArraySubscriptExpr, {Base, Indices[0]}))
    return toResult(T->buildSubscript(Base, Indices[0], Base->getExprLoc()));
  return new (S->Context) ArraySubscriptExpr(
      Base, Indices[0], S->Context.DependentTy, VK_LValue, OK_Ordinary, Close);
}

ExprResult hooks::wrapActOnCallExpr(Sema *S, Scope *Current, Expr *Callee,
                                    SourceLocation Open, MultiExprArg Arguments,
                                    SourceLocation Close, Expr *Configuration) {
  if (!Active)
    return realActOnCallExpr(S, Current, Callee, Open, Arguments, Close,
                             Configuration);
  if (!closeList(S, Current, Callee))
    return ExprError();
  if (Typing *T = reach(ActOnCallExpr, Arguments);
      T && !Callee->isTypeDependent())
    return toResult(T->buildCall(Callee, Arguments, Open));
  return CallExpr::Create(S->Context, Callee, Arguments, S->Context.DependentTy,
                          VK_PRValue, Close, {});
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

ExprResult hooks::wrapBuildCStyleCastExpr(Sema *S, SourceLocation Open,
                                          TypeSourceInfo *To,
                                          SourceLocation Close, Expr *Operand) {
  Typing *T = reach(BuildCStyleCastExpr, Operand);
  if (T && !To->getType()->isDependentType() && !To->getType()->isVoidType())
    return toResult(T->createCast(To, Operand, Open, Close));
  if (!Active || To->getType()->isVoidType())
    return realBuildCStyleCastExpr(S, Open, To, Close, Operand);
  return CStyleCastExpr::Create(S->Context, To->getType(), VK_PRValue,
                                CK_Dependent, Operand, nullptr, {}, To, Open,
                                Close);
}

static ExprResult construct(Typing *T, TypeSourceInfo *To, SourceLocation Open,
                            MultiExprArg Items, SourceLocation Close,
                            bool IsList) {
  QualType Ty = To->getType();
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!T || Ty->isDependentType())
    return CXXUnresolvedConstructExpr::Create(Active->Context, Ty, To, Open,
                                              Items, Close, IsList);
  if (Ty->isVoidType() || Ty->isUndeducedType() ||
      (Record && T->S.isCompleteType(Open, Ty) &&
       Record->hasUserDeclaredConstructor()))
    return realBuildCXXTypeConstructExpr(&T->S, To, Open, Items, Close, IsList);
  // With one argument of another size, it is a cast.
  SourceLocation Loc = To->getTypeLoc().getBeginLoc();
  if (Items.size() == 1 && !IsList &&
      (!Shape::of(Ty) || countLeaves(Items[0]->getType()) != countLeaves(Ty)))
    return toResult(T->createCast(To, Items[0], Loc, Close));
  return toResult(T->construct(Ty, Items, Loc));
}

ExprResult hooks::wrapActOnCXXTypeConstructExpr(Sema *S, ParsedType Parsed,
                                                SourceLocation Open,
                                                MultiExprArg Items,
                                                SourceLocation Close,
                                                bool IsList) {
  if (!Active || !Parsed)
    return realActOnCXXTypeConstructExpr(S, Parsed, Open, Items, Close, IsList);
  TypeSourceInfo *To;
  QualType Ty = Sema::GetTypeFromParser(Parsed, &To);
  return construct(reach(ActOnCXXTypeConstructExpr, Items),
                   To ? To : S->Context.getTrivialTypeSourceInfo(Ty, Open),
                   Open, Items, Close, IsList);
}

ExprResult hooks::wrapBuildCXXTypeConstructExpr(Sema *S, TypeSourceInfo *To,
                                                SourceLocation Open,
                                                MultiExprArg Items,
                                                SourceLocation Close,
                                                bool IsList) {
  return Active
             ? construct(reach(BuildCXXTypeConstructExpr, Items), To, Open,
                         Items, Close, IsList)
             : realBuildCXXTypeConstructExpr(S, To, Open, Items, Close, IsList);
}

static ExprResult correctSize(Hook Which, ExprResult Result) {
  const auto *Size = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(Result.get());
  Typing *T = reach(Which);
  if (!T || !Size || Size->getKind() != UETT_SizeOf || Size->isValueDependent())
    return Result;
  return toResult(
      T->buildSizeOf(Size->getTypeOfArgument(), Size->getExprLoc()));
}

ExprResult hooks::wrapActOnUnaryExprOrTypeTraitExpr(Sema *S, SourceLocation Loc,
                                                    UnaryExprOrTypeTrait Kind,
                                                    bool IsType, void *Operand,
                                                    SourceRange Range) {
  return correctSize(
      ActOnUnaryExprOrTypeTraitExpr,
      realActOnUnaryExprOrTypeTraitExpr(S, Loc, Kind, IsType, Operand, Range));
}

ExprResult hooks::wrapCreateTypeTraitOfType(Sema *S, TypeSourceInfo *Operand,
                                            SourceLocation Loc,
                                            UnaryExprOrTypeTrait Kind,
                                            SourceRange Range) {
  return correctSize(CreateTypeTraitOfType,
                     realCreateTypeTraitOfType(S, Operand, Loc, Kind, Range));
}

ExprResult hooks::wrapCreateTypeTraitOfExpr(Sema *S, Expr *Operand,
                                            SourceLocation Loc,
                                            UnaryExprOrTypeTrait Kind) {
  return correctSize(CreateTypeTraitOfExpr,
                     realCreateTypeTraitOfExpr(S, Operand, Loc, Kind));
}

//===----------------------------------------------------------------------===//
// Declarations and statements
//===----------------------------------------------------------------------===//

static VarDecl *asValidVariable(Decl *D) {
  return D && !D->isInvalidDecl() ? dyn_cast<VarDecl>(D) : nullptr;
}

void hooks::wrapAddInitializerToDecl(Sema *S, Decl *D, Expr *Init,
                                     bool IsDirect) {
  Typing *T = reach(AddInitializerToDecl);
  if (T && D && (D->isInvalidDecl() || Init->containsErrors()))
    return D->setInvalidDecl();
  if (!T || !asValidVariable(D) || !T->initialize(*cast<VarDecl>(D), Init))
    realAddInitializerToDecl(S, D, Init, IsDirect);
}

void hooks::wrapActOnUninitializedDecl(Sema *S, Decl *D) {
  Typing *T = reach(ActOnUninitializedDecl);
  if (!T || !asValidVariable(D) || !T->leaveUninitialized(*cast<VarDecl>(D)))
    realActOnUninitializedDecl(S, D);
}

void hooks::wrapActOnParamDefaultArgument(Sema *S, Decl *D,
                                          SourceLocation Equal, Expr *Value) {
  Typing *T = reach(ActOnParamDefaultArgument, Value);
  VarDecl *Formal = asValidVariable(D);
  if (!T || !Formal || !Value || Formal->getType()->isDependentType())
    return realActOnParamDefaultArgument(S, D, Equal, Value);
  if (Formal->getType()->isReferenceType())
    Value = T->error(Equal, "an 'out' parameter cannot have a default");
  if (!(Value = T->convert(Value, Formal->getType())))
    return S->ActOnParamDefaultArgumentError(D, Equal, nullptr);
  S->UnparsedDefaultArgLocs.erase(cast<ParmVarDecl>(D));
  S->SetParamDefaultArgument(cast<ParmVarDecl>(D),
                             S->MaybeCreateExprWithCleanups(Value), Equal);
}

static bool returnsKnownType(const Sema &S, const Expr *Value) {
  const FunctionDecl *Function = S.getCurFunctionDecl();
  QualType Ty = Function ? Function->getReturnType() : QualType();
  return Value && Function && !Ty->isVoidType() && !Ty->isDependentType() &&
         !Ty->isUndeducedType();
}

StmtResult hooks::wrapActOnReturnStmt(Sema *S, SourceLocation Loc, Expr *Value,
                                      Scope *Current) {
  Typing *T = reach(ActOnReturnStmt, Value);
  return T && returnsKnownType(*S, Value)
             ? T->buildReturn(Value, Loc)
             : realActOnReturnStmt(S, Loc, Value, Current);
}

StmtResult hooks::wrapBuildReturnStmt(Sema *S, SourceLocation Loc, Expr *Value,
                                      bool MayRecover) {
  Typing *T = reach(BuildReturnStmt, Value);
  return T && returnsKnownType(*S, Value)
             ? T->buildReturn(Value, Loc)
             : realBuildReturnStmt(S, Loc, Value, MayRecover);
}

void hooks::wrapActOnPopScope(Sema *S, SourceLocation Loc, Scope *Ending) {
  if (Typing *T = reach(ActOnPopScope))
    T->keepLoopVariables(*Ending);
  realActOnPopScope(S, Loc, Ending);
}

/// Reports wrong arguments of `vector` or `matrix` where the shader gives them.
/// Sema would point into the library.
static bool checkShape(Typing *T, QualType Element, ArrayRef<Expr *> Sizes,
                       unsigned Limit) {
  if (!T || T->S.CodeSynthesisContexts.empty())
    return true;
  SourceLocation Loc = T->S.CodeSynthesisContexts.back().PointOfInstantiation;
  if (!Element->isDependentType() && !Element->isArithmeticType())
    return T->error(Loc,
                    "a vector or a matrix cannot hold " + T->quote(Element)),
           false;
  for (Expr *Size : Sizes)
    if (auto Known = Size->isValueDependent()
                         ? std::nullopt
                         : Size->getIntegerConstantExpr(T->Context);
        Known && (*Known < 1 || *Known > Limit))
      return T->error(Loc, "this size must be from 1 to " + Twine(Limit)),
             false;
  return true;
}

QualType hooks::wrapBuildMatrixType(Sema *S, QualType Element, Expr *Rows,
                                    Expr *Columns, SourceLocation Loc) {
  return checkShape(reach(BuildMatrixType), Element, {Rows, Columns}, 4)
             ? realBuildMatrixType(S, Element, Rows, Columns, Loc)
             : QualType();
}

QualType hooks::wrapBuildExtVectorType(Sema *S, QualType Element, Expr *Size,
                                       SourceLocation Loc) {
  return checkShape(reach(BuildExtVectorType), Element, Size, 1024)
             ? realBuildExtVectorType(S, Element, Size, Loc)
             : QualType();
}

// These two would give globals address spaces, bind resources, and check the
// entry point, all of which CIRGen does from the annotations.

void hooks::wrapActOnVariableDeclarator(SemaHLSL *S, VarDecl *D) {
  if (!reach(ActOnVariableDeclarator))
    realActOnVariableDeclarator(S, D);
}

void hooks::wrapActOnTopLevelFunction(SemaHLSL *S, FunctionDecl *D) {
  if (!reach(ActOnTopLevelFunction))
    realActOnTopLevelFunction(S, D);
}
