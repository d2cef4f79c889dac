//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Initialises variables and results, and checks what a shader declares.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Sema/HLSLTyping.h"
#include "clang/Sema/Scope.h"

using namespace clang;
using namespace clang::shader;

/// The host's values are constants that the compiler does not know.
static bool makeUniform(VarDecl &Variable) {
  if (getStorage(Variable) != Storage::Uniform)
    return false;
  Variable.setType(Variable.getType().withConst());
  return true;
}

static bool hasConstructor(QualType Ty) {
  const CXXRecordDecl *Record =
      Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Record && Record->hasDefinition() &&
         !Record->hasTrivialDefaultConstructor();
}

bool Typing::leaveUninitialized(VarDecl &Variable) {
  QualType Ty = Variable.getType();
  if (Ty->isDependentType() || Ty->isUndeducedType() || Variable.isConstexpr())
    return false;
  // Only an array of descriptors may lack its bound.
  if (makeUniform(Variable) && Ty->isIncompleteArrayType() &&
      (Resource::of(Context.getBaseElementType(Ty)) ||
       !getLibraryAlias(Ty).empty()))
    Ty = Context.getBaseElementType(Ty);
  if (S.RequireCompleteType(Variable.getLocation(), Ty,
                            diag::err_typecheck_decl_incomplete_type))
    Variable.setInvalidDecl();
  return Variable.isInvalidDecl() || !hasConstructor(Ty) ||
         getStorage(Variable) > Storage::Static;
}

bool Typing::initialize(VarDecl &Variable, Expr *Init) {
  auto *Arguments = dyn_cast<ParenListExpr>(Init);
  if (Variable.getType()->isDependentType() || Init->isTypeDependent() ||
      (Arguments && Expr::hasAnyTypeDependentArguments(Arguments->exprs()))) {
    if (Variable.getType()->isUndeducedType())
      return false;
    Variable.setInit(Init);
    return true;
  }
  if (Arguments && hasConstructor(Variable.getType()))
    return false;
  if (Variable.getType()->isUndeducedType()) {
    if (Arguments || isa<InitListExpr>(Init) || !(Init = read(Init)))
      return !Init;
    Variable.setType(S.SubstAutoType(Variable.getType(), Init->getType()));
  }

  QualType Ty = Variable.getType();
  SourceLocation Loc = Variable.getLocation();
  if (Arguments && Arguments->getNumExprs() == 1)
    Init = convert(Arguments->getExpr(0), Ty, /*IsExplicit=*/true);
  else if (Arguments)
    Init = construct(Ty, Arguments->exprs(), Loc);
  else if (Ty->isIncompleteArrayType() && Init->getType()->isArrayType())
    Init = construct(Ty, Init, Loc);
  else
    Init = convert(Init, Ty);
  if (Init)
    Init = S.ActOnFinishFullExpr(Init, Loc, /*DiscardedValue=*/false).get();
  if (!Init) {
    Variable.setInvalidDecl();
    return true;
  }
  if (Ty->isIncompleteArrayType())
    Variable.setType(Ty.isConstant(Context) ? Init->getType().withConst()
                                            : Init->getType());

  Storage Where = getStorage(Variable);
  if (Where == Storage::GroupShared) {
    error(Loc, "a 'groupshared' variable cannot have an initializer");
  } else if (Annotation::of(Variable, "vk::constant_id")) {
    // The value is only a default, which nothing may fold.
    SmallVector<APValue, 1> Value;
    if (Shape::of(Ty).Form != Shape::Scalar || Where != Storage::Uniform ||
        !Folder.fold(Init, Value))
      return error(Loc, "a specialization constant must be a scalar that is "
                        "not static, with a constant for its default"),
             true;
    Expr *Default = Folder.createLiteral(Value[0], getValueType(Ty), Loc);
    Variable.addAttr(AnnotateAttr::CreateImplicit(
        Context, (Annotation::Prefix + ":default").str(), &Default, 1));
    makeUniform(Variable);
  } else if (SmallVector<APValue, 1> Value;
             Where == Storage::Uniform &&
             // For `clang-dxc`, a `const` scalar is the constant that it says.
             (IsDXC || !Ty.isConstQualified() ||
              Shape::of(Ty).Form != Shape::Scalar ||
              !Folder.fold(Init, Value))) {
    S.Diag(Loc, S.getDiagnostics().getCustomDiagID(
                    DiagnosticsEngine::Warning,
                    "the host gives %0 its value, so the initializer is "
                    "ignored; declare it 'static' to keep it"))
        << &Variable;
    makeUniform(Variable);
  } else {
    Variable.setInit(Init);
    if (Shape::of(Ty).Form == Shape::Scalar)
      S.CheckCompleteVariableDeclaration(&Variable);
  }
  return true;
}

StmtResult Typing::buildReturn(Expr *Value, SourceLocation Loc) {
  Value = convert(Value, S.getCurFunctionDecl()->getReturnType());
  if (Value)
    Value = S.ActOnFinishFullExpr(Value, Loc, /*DiscardedValue=*/false).get();
  if (!Value)
    return StmtError();
  return ReturnStmt::Create(Context, Loc, Value, nullptr);
}

void Typing::keepLoopVariables(Scope &Ending) {
  Scope *Outer = Ending.getParent();
  if (!isBefore(LangOptions::HLSL_2021) || !Ending.isControlScope() ||
      !Ending.isContinueScope() || !Outer)
    return;
  for (Decl *Own : SmallVector<Decl *>(Ending.decls())) {
    auto *Variable = dyn_cast<VarDecl>(Own);
    if (!Variable || !Variable->getIdentifier())
      continue;
    for (Decl *Earlier : SmallVector<Decl *>(Outer->decls()))
      if (auto *Hidden = dyn_cast<VarDecl>(Earlier);
          Hidden && Hidden->getDeclName() == Variable->getDeclName()) {
        Outer->RemoveDecl(Hidden);
        S.IdResolver.RemoveDecl(Hidden);
      }
    Ending.RemoveDecl(Variable);
    Outer->AddDecl(Variable);
  }
}

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

namespace {

class DeclarationChecker : public DynamicRecursiveASTVisitor {
public:
  explicit DeclarationChecker(Sema &S) : T(S) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *D) override {
    return !D || isInLibrary(*D) || DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  /// Only a statement can declare something.
  bool TraverseStmt(Stmt *S) override {
    return isa_and_present<Expr>(S) ||
           DynamicRecursiveASTVisitor::TraverseStmt(S);
  }
  bool VisitDecl(Decl *D) override;
  bool VisitDeclaratorDecl(DeclaratorDecl *D) override;

private:
  void checkArguments(Annotation Given, const AttributeRule &Rule);
  void checkElement(const DeclaratorDecl &D, const Resource &Of);

  Typing T;
};

} // namespace

static unsigned getSubject(const Decl &D) {
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return isa<ParmVarDecl>(D)         ? AttributeRule::Parameter
           : Variable->isFileVarDecl() ? AttributeRule::Global
                                       : AttributeRule::Local;
  if (isa<FunctionDecl>(D))
    return AttributeRule::Function;
  if (isa<FieldDecl>(D))
    return AttributeRule::Field;
  return getBuffer(D) == &D ? AttributeRule::Global : AttributeRule::Type;
}

void DeclarationChecker::checkArguments(Annotation Given,
                                        const AttributeRule &Rule) {
  auto [Required, Optional] = Rule.Arguments.split('?');
  std::string Kinds = (Required + Optional).str();
  bool Fits = Given.size() >= Required.size() && Given.size() <= Kinds.size();
  for (unsigned Index = 0; Fits && Index != Given.size(); ++Index) {
    const Expr *Argument = Given.getArgument(Index)->IgnoreParenCasts();
    Fits = Kinds[Index] == 's'
               ? isa<StringLiteral>(Argument)
               : Argument->isTypeDependent() ||
                     (Argument->getType()->isIntegralOrEnumerationType() &&
                      (Rule.Name.starts_with(":") ||
                       Given.getNumber(Index) <= INT32_MAX));
  }
  if (Fits)
    return;
  std::string Wanted;
  for (auto [Index, Kind] : llvm::enumerate(Kinds))
    Wanted += (Twine(Index ? ", " : "") +
               (Index < Required.size() ? "" : "optional ") +
               (Kind == 's' ? "string" : "number"))
                  .str();
  T.error(Given.getLoc(), "'" + Rule.Name + "' takes (" + Wanted + ")");
}

bool DeclarationChecker::VisitDecl(Decl *D) {
  for (Annotation Given : Annotation::all(*D)) {
    const AttributeRule *Rule = AttributeRule::find(Given.getName());
    if (!Rule)
      continue;
    if (Rule->Subjects & getSubject(*D))
      checkArguments(Given, *Rule);
    else
      T.error(Given.getLoc(), "'" + Rule->Name.ltrim(':') +
                                  "' does not apply to this declaration");
  }
  if (isa<CXXDestructorDecl>(D))
    T.error(D->getLocation(), "a destructor is not part of HLSL");
  if (Annotation::of(*D, "vk::constant_id") && !Annotation::of(*D, ":default"))
    T.error(D->getLocation(), "a specialization constant needs a default");
  return true;
}

void DeclarationChecker::checkElement(const DeclaratorDecl &D,
                                      const Resource &Of) {
  if (Of.Element.isNull() || Of.Element->isDependentType() ||
      !T.S.isCompleteType(D.getLocation(), Of.Element))
    return;
  bool Fits = !holdsResource(Of.Element) && !Of.Element->isPointerType() &&
              (Of.Kind == Resource::Stream || countLeaves(Of.Element) != 0);
  if (Fits && Of.Kind == Resource::Texture) {
    SmallVector<QualType> Leaves;
    if ((Fits = countLeaves(Of.Element) <= 4))
      appendLeaves(Of.Element, Leaves);
    Fits &= llvm::all_equal(Leaves);
  }
  if (!Fits)
    T.error(D.getLocation(),
            "'" + Of.Name + "' cannot hold " + T.quote(Of.Element));
}

bool DeclarationChecker::VisitDeclaratorDecl(DeclaratorDecl *D) {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  QualType Ty = Function ? Function->getReturnType() : D->getType();
  Ty = T.Context.getBaseElementType(Ty.getNonReferenceType());
  if (Annotation Offset = Annotation::of(*D, "vk::offset");
      Offset && Offset.size() == 1 && !Ty->isDependentType() && Shape::of(Ty)) {
    QualType Lane = Shape::of(Ty).Element;
    uint64_t Bytes =
        Lane->isBooleanType() ? 4 : T.Context.getTypeSize(Lane) / 8;
    if (Offset.getNumber(0) % Bytes != 0)
      T.error(Offset.getLoc(),
              "this offset must be a multiple of " + Twine(Bytes));
  }
  if (Ty->isPointerType() && isa<ParmVarDecl>(D) &&
      (Ty->isDependentType() || Resource::of(Ty->getPointeeType())))
    return true;
  if (Ty->isPointerType() || Ty->isMemberPointerType() ||
      D->getType()->isVariablyModifiedType() ||
      (isa<FieldDecl>(D) && D->getType()->isIncompleteArrayType()))
    T.error(D->getLocation(), "an array needs a constant bound");
  else if (const ConstantArrayType *Array =
               T.Context.getAsConstantArrayType(D->getType());
           Array && T.Context.getConstantArrayElementCount(Array) == 0)
    T.error(D->getLocation(), "an array needs at least one element");
  else if (Function && Function->isVariadic())
    T.error(D->getLocation(), "'...' is not part of HLSL");
  else if (std::optional<Resource> Found = Resource::of(Ty))
    checkElement(*D, *Found);
  return true;
}

void shader::checkDeclarations(Sema &S) {
  DeclarationChecker(S).TraverseDecl(S.Context.getTranslationUnitDecl());
}
