//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chooses among overloads as DXC does, by the sum of what the arguments'
// conversions cost, and builds the calls of functions and of builtins.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"
#include "clang/Sema/HLSLTyping.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Template.h"
#include "clang/Sema/TemplateDeduction.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::shader;

//===----------------------------------------------------------------------===//
// Building calls
//===----------------------------------------------------------------------===//

Expr *Typing::passArgument(Expr *Argument, const Parameter &Formal) {
  if (Formal.Direction == ParameterABI::Ordinary)
    return Formal.Ty->isReferenceType() ? checkOperand(Argument)
                                        : convert(Argument, Formal.Ty);
  // An instantiation finds the copy made already.
  bool IsOut = Formal.Direction == ParameterABI::HLSLOut;
  StringRef Name = IsOut ? "out" : "inout";
  if (!checkOperand(Argument) || getBuiltinName(Argument) == Name)
    return Argument;
  if (!checkWritable(Argument))
    return nullptr;
  QualType Own = getValueType(Argument->getType());
  QualType Ty = getValueType(Formal.Ty);
  if (Own != Ty && S.IsDerivedFrom(Argument->getExprLoc(), Own, Ty)) {
    CXXCastPath Path;
    if (S.CheckDerivedToBaseConversion(Own, Ty, Argument->getExprLoc(), {},
                                       &Path))
      return nullptr;
    Argument = ImplicitCastExpr::Create(Context, Own = Ty, CK_DerivedToBase,
                                        Argument, &Path, VK_LValue, {});
  }
  if (!getCost(Ty, false, Own) || (!IsOut && !getCost(Own, false, Ty)))
    return error(Argument->getExprLoc(), "cannot pass " + quote(Own) + " as '" +
                                             Name + "' " + quote(Ty));
  return callBuiltin(Name, Context.getLValueReferenceType(Ty), Argument,
                     Argument->getExprLoc());
}

Expr *Typing::callBuiltin(StringRef Name, QualType Result,
                          ArrayRef<Parameter> Formals,
                          ArrayRef<Expr *> Arguments, SourceLocation Loc) {
  SmallVector<Expr *> Passed;
  SmallVector<QualType> Types;
  for (auto [Argument, Formal] : llvm::zip_equal(Arguments, Formals)) {
    if (!Passed.emplace_back(passArgument(Argument, Formal)))
      return nullptr;
    QualType Own = Passed.back()->getType();
    Types.push_back(
        Passed.back()->isGLValue() ? Context.getLValueReferenceType(Own) : Own);
  }
  // The parameters of a function's type are never arrays.
  for (QualType &Ty : Types)
    if (Ty->isArrayType())
      Ty = Context.getRValueReferenceType(Ty);
  QualType Ty = Context.getFunctionType(Result, Types, {});

  SmallVector<FunctionDecl *, 2> &Known = Builtins[Name];
  auto Found = llvm::find_if(llvm::reverse(Known), [&](FunctionDecl *Old) {
    return Old->getType() == Ty &&
           llvm::all_of(llvm::zip(Old->parameters(), Formals), [](auto Pair) {
             return std::get<0>(Pair)->getName() == std::get<1>(Pair).Name;
           });
  });
  FunctionDecl *Callee = Found == Known.rend() ? nullptr : *Found;
  if (!Callee) {
    if (!Library)
      Library = Context.getTranslationUnitDecl()
                    ->lookup(&Context.Idents.get("hlsl"))
                    .find_first<NamespaceDecl>();
    Callee = Known.emplace_back(FunctionDecl::Create(Context, Library, Loc, Loc,
                                                     &Context.Idents.get(Name),
                                                     Ty, nullptr, SC_None));
    Callee->setImplicit();
    Callee->setWillHaveBody();
    SmallVector<ParmVarDecl *> Parameters;
    for (auto [Index, Own, Formal] : llvm::enumerate(Types, Formals))
      Parameters
          .emplace_back(ParmVarDecl::Create(
              Context, Callee, Loc, Loc,
              Formal.Name.empty() ? nullptr : &Context.Idents.get(Formal.Name),
              Own, nullptr, SC_None, nullptr))
          ->setScopeInfo(0, Index);
    Callee->setParams(Parameters);
  }
  return CallExpr::Create(
      Context,
      new (Context) DeclRefExpr(Context, Callee, false, Ty, VK_LValue, Loc),
      Passed, Result.getNonReferenceType(), Expr::getValueKindForType(Result),
      Loc, {});
}

Expr *Typing::callBuiltin(StringRef Name, QualType Result,
                          ArrayRef<Expr *> Arguments, SourceLocation Loc) {
  SmallVector<Parameter> Formals;
  for (const Expr *Argument : Arguments) {
    if (!Argument)
      return nullptr;
    Formals.push_back({Argument->isLValue()
                           ? Context.getLValueReferenceType(Argument->getType())
                           : Argument->getType()});
  }
  return callBuiltin(Name, Result, Formals, Arguments, Loc);
}

static Parameter getFormal(const FunctionDecl &Callee, unsigned Index) {
  const ParmVarDecl *Declared = Callee.getParamDecl(Index);
  Parameter Formal = {Declared->getType(), Declared->getName()};
  // Only a builtin takes a reference that is not a copy.
  if (Formal.Ty->isRValueReferenceType())
    Formal.Ty = Formal.Ty.getNonReferenceType();
  if (const auto *Modifier = Declared->getAttr<HLSLParamModifierAttr>();
      Modifier && Modifier->isAnyOut())
    Formal.Direction =
        Modifier->isAnyIn() ? ParameterABI::HLSLInOut : ParameterABI::HLSLOut;
  return Formal;
}

Expr *Typing::callFunction(FunctionDecl &Callee, CallSite &Call) {
  if (S.DiagnoseUseOfDecl(&Callee, Call.Loc))
    return nullptr;
  SmallVector<Expr *> Passed;
  for (auto [Index, Declared] : llvm::enumerate(Callee.parameters()))
    if (StringRef Role = getMeshRole(*Declared);
        !Role.empty() && Index < Call.Arguments.size()) {
      // The callee writes the stage's own outputs.
      const auto *Name =
          dyn_cast<DeclRefExpr>(Call.Arguments[Index]->IgnoreParens());
      if (getBuiltinName(Call.Arguments[Index]) != "unused" &&
          (!Name || getMeshRole(*Name->getDecl()) != Role))
        return error(Call.Arguments[Index]->getExprLoc(),
                     "this argument must be the shader's '" + Role + "'");
      Passed.push_back(callBuiltin(
          "unused",
          Context.getLValueReferenceType(getValueType(Declared->getType())), {},
          Call.Loc));
    } else if (!Passed.emplace_back(
                   Index < Call.Arguments.size()
                       ? passArgument(Call.Arguments[Index],
                                      getFormal(Callee, Index))
                       : S.BuildCXXDefaultArgExpr(Call.Loc, &Callee, Declared)
                             .get()))
      return nullptr;
  QualType Result = Callee.getReturnType().getUnqualifiedType();
  if (!Result->isVoidType() &&
      S.RequireCompleteType(Call.Loc, Result, diag::err_incomplete_type))
    return nullptr;

  DeclarationNameInfo Name(Callee.getDeclName(), Call.Loc);
  if (Name.getName().getNameKind() ==
      DeclarationName::CXXConversionFunctionName)
    Name.setNamedTypeInfo(Context.getTrivialTypeSourceInfo(Result, Call.Loc));
  auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (!Method || Method->isStatic()) {
    Expr *Pointer = ImplicitCastExpr::Create(
        Context, Context.getPointerType(Callee.getType()),
        CK_FunctionToPointerDecay,
        S.BuildDeclRefExpr(&Callee, Callee.getType(), VK_LValue, Name), nullptr,
        VK_PRValue, {});
    return CallExpr::Create(Context, Pointer, Passed, Result, VK_PRValue,
                            Call.Loc, {});
  }
  Expr *Object = Call.Object;
  if (QualType This = Object ? QualType() : S.getCurrentThisType();
      !This.isNull())
    Object = S.BuildCXXThisExpr(
        Call.Loc, This->isPointerType() ? This->getPointeeType() : This,
        /*IsImplicit=*/true);
  if (!Object)
    return error(Call.Loc, "a method needs an object");
  // HLSL calls any method on a constant. A write in it is reported later.
  Object = S.PerformObjectMemberConversion(Object, {}, Method, Method).get();
  if (!Object)
    return nullptr;
  return CXXMemberCallExpr::Create(
      Context,
      S.BuildMemberExpr(Object, /*IsArrow=*/false, Call.Loc, {}, {}, Method,
                        DeclAccessPair::make(Method, AS_public), false, Name,
                        Context.BoundMemberTy, VK_PRValue, OK_Ordinary),
      Passed, Result, VK_PRValue, Call.Loc, {});
}

//===----------------------------------------------------------------------===//
// Overloads
//===----------------------------------------------------------------------===//

namespace {
struct Choice {
  FunctionDecl *Function = nullptr;
  uint64_t Cost = 0;
  FunctionDecl *Rival = nullptr;
};
} // namespace

static FunctionDecl *deduce(Typing &T, FunctionTemplateDecl &Template,
                            CallSite &Call) {
  // An array is deduced whole, as the parameter's type has it.
  SmallVector<Expr *, 4> Arguments = Call.Arguments;
  for (auto [Argument, Declared] :
       llvm::zip(Arguments, Template.getTemplatedDecl()->parameters()))
    if (Argument->getType()->isConstantArrayType() &&
        Declared->getType()->isArrayParameterType())
      Argument = new (T.Context) OpaqueValueExpr(
          Call.Loc,
          T.Context.getArrayParameterType(T.getValueType(Argument->getType())),
          VK_PRValue);
  sema::TemplateDeductionInfo Info(Call.Loc);
  FunctionDecl *Instance = nullptr;
  return T.S.DeduceTemplateArguments(
             &Template, Call.Explicit ? &*Call.Explicit : nullptr, Arguments,
             Instance, Info, false, false, false, QualType(),
             Expr::Classification::makeSimpleLValue(), false,
             [](ArrayRef<QualType>, bool) { return false; }) ==
                 TemplateDeductionResult::Success
             ? Instance
             : nullptr;
}

static std::optional<uint64_t> getCost(Typing &T, const FunctionDecl &Callee,
                                       const CallSite &Call) {
  if (Call.Arguments.size() > Callee.getNumParams() ||
      Call.Arguments.size() < Callee.getMinRequiredArguments())
    return std::nullopt;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  uint64_t Sum = Method && Call.Object &&
                 Method->isConst() != Call.Object->getType().isConstQualified();
  for (auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    Parameter Formal = getFormal(Callee, Index);
    QualType Own = Argument->getType();
    std::optional<uint64_t> Cost =
        T.getCost(Own, T.isLiteral(Argument), Formal.Ty);
    if (Formal.Direction == ParameterABI::HLSLOut && !Own->isRecordType())
      Cost = T.getCost(Formal.Ty, /*IsLiteral=*/false, Own);
    if (!Cost)
      return std::nullopt;
    Sum += *Cost;
  }
  return Sum;
}

/// Of two functions that cost the same, returns the one to call, or null.
static FunctionDecl *breakTie(Typing &T, FunctionDecl *A, FunctionDecl *B,
                              const CallSite &Call) {
  FunctionTemplateDecl *First = A->getPrimaryTemplate();
  FunctionTemplateDecl *Second = B->getPrimaryTemplate();
  if (declaresSameEntity(A, B))
    return A;
  if (!First || !Second)
    return First ? B : Second ? A : nullptr;
  FunctionTemplateDecl *Better =
      isa<CXXMethodDecl>(A) != isa<CXXMethodDecl>(B)
          ? nullptr
          : T.S.getMoreSpecializedTemplate(
                First, Second, Call.Loc, TPOC_Call, Call.Arguments.size(),
                Call.Object ? Call.Object->getType() : QualType(),
                Call.Object ? Call.Object->getType() : QualType());
  return Better == First ? A : Better == Second ? B : nullptr;
}

static Choice choose(Typing &T, CallSite &Call, ArrayRef<NamedDecl *> All) {
  Choice Best;
  for (NamedDecl *Candidate : All) {
    Candidate = Candidate->getUnderlyingDecl();
    auto *Template = dyn_cast<FunctionTemplateDecl>(Candidate);
    FunctionDecl *Function = Template ? deduce(T, *Template, Call)
                             : Call.Explicit
                                 ? nullptr
                                 : dyn_cast<FunctionDecl>(Candidate);
    std::optional<uint64_t> Cost = Function && !Function->isInvalidDecl()
                                       ? getCost(T, *Function, Call)
                                       : std::nullopt;
    if (!Cost || (Best.Function && *Cost > Best.Cost))
      continue;
    if (!Best.Function || *Cost < Best.Cost)
      Best = {Function, *Cost};
    else if (FunctionDecl *Winner = breakTie(T, Best.Function, Function, Call);
             Winner != Best.Function)
      Best = {Function, *Cost, Winner ? nullptr : Best.Function};
  }
  return Best;
}

Expr *Typing::resolve(CallSite &Call, ArrayRef<NamedDecl *> Candidates) {
  Choice Best = choose(*this, Call, Candidates);
  if (Best.Function && !Best.Rival)
    return callFunction(*Best.Function, Call);
  if (llvm::any_of(Candidates, std::mem_fn(&Decl::isInvalidDecl)))
    return nullptr;
  std::string Types;
  for (const Expr *Argument : Call.Arguments)
    Types += (Types.empty() ? "" : ", ") + quote(Argument->getType());
  error(Call.Loc, (Best.Rival ? "more than one" : "no") + Twine(" function '") +
                      Call.Name.getAsString() + "' takes (" + Types + ")" +
                      (Best.Rival ? " equally well" : ""));
  NamedDecl *Tied[] = {Best.Rival, Best.Function};
  for (const NamedDecl *Shown : Best.Rival ? Tied : Candidates.take_front(4))
    S.Diag(Shown->getLocation(), diag::note_declared_at);
  return nullptr;
}

std::optional<Expr *> Typing::buildOperatorCall(OverloadedOperatorKind Op,
                                                ArrayRef<Expr *> Operands,
                                                SourceLocation Loc) {
  if (Op == OO_None || llvm::none_of(Operands, [](const Expr *Operand) {
        return Operand->getType()->isOverloadableType();
      }))
    return std::nullopt;
  CallSite Call = {Context.DeclarationNames.getCXXOperatorName(Op), Loc,
                   SmallVector<Expr *, 4>(Operands.drop_front()), Operands[0]};
  if (CXXRecordDecl *Record = Operands[0]->getType()->getAsCXXRecordDecl();
      Record && S.isCompleteType(Loc, Operands[0]->getType())) {
    LookupResult Members(S, Call.Name, Loc, Sema::LookupOrdinaryName);
    S.LookupQualifiedName(Members, Record);
    Members.suppressDiagnostics();
    SmallVector<NamedDecl *> Methods(Members.begin(), Members.end());
    llvm::erase_if(Methods, [&](const NamedDecl *Method) {
      return Op == OO_Equal && Method->isImplicit();
    });
    // Every struct can be assigned another of its type.
    if (Op == OO_Equal && !choose(*this, Call, Methods).Function)
      return std::nullopt;
    if (!Methods.empty())
      return resolve(Call, Methods);
  }
  ADLResult Found;
  S.ArgumentDependentLookup(Call.Name, Loc, Operands, Found);
  SmallVector<NamedDecl *> Functions(Found.begin(), Found.end());
  Call.Object = nullptr;
  Call.Arguments.assign(Operands);
  if (!choose(*this, Call, Functions).Function)
    return std::nullopt;
  return resolve(Call, Functions);
}

static bool isExact(Typing &T, const FunctionDecl &Callee,
                    const CallSite &Call) {
  return llvm::all_of(
      llvm::zip(Call.Arguments, Callee.parameters()), [&](auto Pair) {
        auto [Argument, Declared] = Pair;
        QualType Own = T.getValueType(Argument->getType());
        QualType Ty = T.getValueType(Declared->getType());
        return Own == Ty || !Shape::of(Own) ||
               (T.isLiteral(Argument) && Shape::of(Ty).Form == Shape::Scalar &&
                (Ty->isRealFloatingType() || !Own->isRealFloatingType()));
      });
}

/// Calls again the builtin that a template already has.
static Expr *recall(Typing &T, const FunctionDecl &Builtin,
                    ArrayRef<Expr *> Arguments, SourceLocation Loc) {
  SmallVector<Parameter> Formals;
  for (unsigned Index : llvm::seq(Builtin.getNumParams()))
    Formals.push_back(getFormal(Builtin, Index));
  return T.foldPart(T.callBuiltin(Builtin.getName(), Builtin.getReturnType(),
                                  Formals, Arguments, Loc));
}

Expr *Typing::buildCall(Expr *Callee, ArrayRef<Expr *> Arguments,
                        SourceLocation Loc) {
  for (Expr *Argument : Arguments) {
    if (isa<InitListExpr>(Argument))
      return error(Argument->getExprLoc(), "a list cannot be an argument");
    if (!checkOperand(Argument))
      return nullptr;
  }
  Callee = Callee->IgnoreParens();
  CallSite Call = {{}, Callee->getExprLoc(), SmallVector<Expr *, 4>(Arguments)};
  SmallVector<NamedDecl *> Candidates;
  if (auto *Set = dyn_cast<OverloadExpr>(Callee)) {
    Call.Name = Set->getName();
    llvm::append_range(Candidates, Set->decls());
    if (Set->hasExplicitTemplateArgs())
      Set->copyTemplateArgumentsInto(Call.Explicit.emplace());
    if (auto *Members = dyn_cast<UnresolvedMemberExpr>(Set)) {
      Call.Object = Members->isImplicitAccess() ? nullptr : Members->getBase();
    } else if (cast<UnresolvedLookupExpr>(Set)->requiresADL()) {
      ADLResult Found;
      S.ArgumentDependentLookup(Call.Name, Loc, Arguments, Found);
      llvm::append_range(Candidates, Found);
    }
  } else if (auto *Member = dyn_cast<MemberExpr>(Callee);
             Member && isa<FunctionDecl>(Member->getMemberDecl())) {
    Call.Name = Candidates.emplace_back(Member->getMemberDecl())->getDeclName();
    Call.Object = Member->getBase();
  } else if (auto *Name = dyn_cast<DeclRefExpr>(Callee);
             Name && !Name->getType()->isRecordType()) {
    // A variable does not hide an intrinsic.
    Call.Name = Name->getDecl()->getDeclName();
    if (auto *Function = dyn_cast<FunctionDecl>(Name->getDecl())) {
      if (Function->isImplicit() && isInLibrary(*Function))
        return recall(*this, *Function, Arguments, Call.Loc);
      Candidates.push_back(Function);
    }
  } else {
    Call.Arguments.insert(Call.Arguments.begin(), Callee);
    std::optional<Expr *> Overloaded =
        checkOperand(Callee) ? buildOperatorCall(OO_Call, Call.Arguments, Loc)
                             : nullptr;
    return Overloaded
               ? *Overloaded
               : error(Loc, quote(Callee->getType()) + " cannot be called");
  }

  std::string Name = Call.Name.getAsString();
  if (Call.Object && Resource::of(Call.Object->getType()))
    return buildIntrinsic(Name, Call);
  if (!Candidates.empty() && isInLibrary(*Candidates[0]) &&
      isIntrinsic("vk::" + Name))
    return buildIntrinsic("vk::" + Name, Call);
  // Clang declares its own builtins when they are first named.
  if (StringRef(Name).starts_with("__builtin_") && !Candidates.empty() &&
      !StringRef(Name).starts_with("__builtin_hlsl") &&
      llvm::all_of(Arguments,
                   [](Expr *E) { return E->getType()->isScalarType(); }))
    return S.BuildCallExpr(nullptr, Callee, Loc, Call.Arguments, Loc).get();
  llvm::erase_if(Candidates, [](const NamedDecl *Candidate) {
    return Candidate->isImplicit() && Candidate->hasAttr<BuiltinAttr>();
  });
  StringRef Bare = Name;
  Bare.consume_front("__hlsl_");
  if (!Call.Object && (isIntrinsic(Name) || isIntrinsic(Bare))) {
    // The shader's own function wins if it has the arguments' very types, or if
    // the intrinsic cannot take them.
    Choice Own = choose(*this, Call, Candidates);
    llvm::SaveAndRestore Tries(IsTentative, Own.Function != nullptr);
    if (!Own.Function || (!isa<CXXMethodDecl>(Own.Function) &&
                          !isExact(*this, *Own.Function, Call)))
      if (Expr *Built =
              buildIntrinsic(isIntrinsic(Name) ? StringRef(Name) : Bare, Call);
          Built || !Own.Function)
        return Built;
  }
  if (Candidates.empty())
    return error(Call.Loc, "there is no function named '" + Name + "'");
  return resolve(Call, Candidates);
}
