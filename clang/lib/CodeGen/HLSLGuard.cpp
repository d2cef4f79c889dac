//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites or rejects the HLSL that stock CodeGen crashes on or miscompiles.
//
//===----------------------------------------------------------------------===//

#include "HLSLFixups.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

/// Returns true if a constant buffer may have padding between the members of a
/// struct in \p Ty.
static bool mayPadMembers(QualType Ty) {
  const auto *Record = Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Record)
    return false;
  const ASTContext &Context = Record->getASTContext();
  return Record->getNumBases() != 0 ||
         llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
           QualType Member = Field->getType();
           if (Field->getFieldIndex() == 0)
             return mayPadMembers(Member) ||
                    Context.getTypeSize(Member->getBaseElementTypeUnsafe()) %
                            32 !=
                        0;
           return !Member->isScalarType() || Context.getTypeSize(Member) != 32;
         });
}

static bool isInConstantBuffer(QualType Ty) {
  return !Ty->isDependentType() &&
         Ty.getAddressSpace() == LangAS::hlsl_constant;
}

static constexpr StringRef EmptyMember =
    "a resource or an empty struct inside a struct of a constant buffer";

/// Returns true if \p Record has a member that a constant buffer leaves out.
static bool lacksData(const CXXRecordDecl &Record) {
  return llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
    const Type *Element = Field->getType()->getBaseElementTypeUnsafe();
    const auto *Nested = Element->getAsCXXRecordDecl();
    return Nested && (Nested->isEmpty() || Element->isHLSLResourceRecord() ||
                      lacksData(*Nested));
  });
}

/// CodeGen takes each member of an entry point's result for the first one, and
/// then looks for a struct's members in that. Returns the struct it would fail
/// on.
static const FieldDecl *findMistakenMember(const RecordDecl *Actual,
                                           const RecordDecl *Assumed) {
  for (const FieldDecl *Field : Actual->fields()) {
    const RecordDecl *Nested = Field->getType()->getAsRecordDecl();
    if (!Nested)
      continue;
    const RecordDecl *First =
        Assumed->field_empty()
            ? nullptr
            : Assumed->field_begin()->getType()->getAsRecordDecl();
    if (const FieldDecl *Mistaken =
            First ? findMistakenMember(Nested, First) : Field)
      return Mistaken;
  }
  return nullptr;
}

namespace {

class Guard : public ASTConsumer, DynamicRecursiveASTVisitor {
  ASTContext *Context = nullptr;

  void reject(SourceLocation Loc, StringRef Construct) {
    DiagnosticsEngine &Diags = Context->getDiagnostics();
    Diags.Report(Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                            "%0 is not supported"))
        << Construct;
  }

  void Initialize(ASTContext &C) override { Context = &C; }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (!Context->getSourceManager().isInSystemHeader(D->getLocation()))
        TraverseDecl(D);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (!Function->hasAttr<HLSLShaderAttr>() ||
        !Function->doesThisDeclarationHaveABody())
      return true;
    for (const ParmVarDecl *Parameter : Function->parameters())
      if (Parameter->getType()->isReferenceType())
        reject(Parameter->getLocation(),
               "an 'out' or 'inout' parameter of an entry point");
    if (const RecordDecl *Result = Function->getReturnType()->getAsRecordDecl())
      if (const FieldDecl *Nested = findMistakenMember(Result, Result))
        reject(Nested->getLocation(),
               "a nested struct in the result of an entry point");
    return true;
  }

  /// Sema takes this for the product of linear algebra.
  bool VisitBinaryOperator(BinaryOperator *Op) override {
    const auto *Left = Op->getLHS()->getType()->getAs<ConstantMatrixType>();
    const auto *Right = Op->getRHS()->getType()->getAs<ConstantMatrixType>();
    if (llvm::is_contained({BO_Mul, BO_MulAssign}, Op->getOpcode()) && Left &&
        Right &&
        (Left->getNumRows() != Right->getNumRows() ||
         Left->getNumColumns() != Right->getNumColumns()))
      reject(Op->getOperatorLoc(), "'*' on matrices of different sizes");
    return true;
  }

  /// CodeGen miscounts the padding when it copies a struct out of a constant
  /// buffer. This cast becomes a memcpy, which is later split by member.
  Expr *createCopy(Expr *Constant) {
    return ImplicitCastExpr::Create(
        *Context, Context->getUnqualifiedArrayType(Constant->getType()),
        CK_LValueToRValueBitCast, Constant, /*BasePath=*/nullptr, VK_PRValue,
        FPOptionsOverride());
  }

  /// A constant buffer has the members of a base in place of the base, and
  /// leaves out members without data. CodeGen's indices count on neither.
  bool VisitMemberExpr(MemberExpr *Access) override {
    const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
    Expr *Object = Access->getBase();
    if (!Field || !isInConstantBuffer(Object->getType()))
      return true;
    const auto *Record = cast<CXXRecordDecl>(Field->getParent());
    if (lacksData(*Record)) {
      reject(Access->getMemberLoc(), EmptyMember);
    } else if (Record->getNumBases() != 0) {
      Expr *Copy = createCopy(Object);
      Access->setBase(new (*Context) MaterializeTemporaryExpr(
          Copy->getType(), Copy, /*BoundToLvalueReference=*/true));
      Access->setType(Context->getUnqualifiedArrayType(Access->getType()));
    }
    return true;
  }

  bool VisitCastExpr(CastExpr *Cast) override {
    QualType Source = Cast->getSubExpr()->getType();
    if (Source->isConstantMatrixType() &&
        llvm::is_contained({CK_HLSLElementwiseCast, CK_HLSLAggregateSplatCast},
                           Cast->getCastKind()))
      reject(Cast->getExprLoc(),
             "a cast from a matrix to a vector, an array or a struct");

    if (!isInConstantBuffer(Source) || !mayPadMembers(Source) ||
        !llvm::is_contained(
            {CK_LValueToRValue, CK_HLSLArrayRValue, CK_HLSLElementwiseCast},
            Cast->getCastKind()))
      return true;
    if (lacksData(*Source->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()))
      reject(Cast->getExprLoc(), EmptyMember);
    else if (Cast->getCastKind() == CK_HLSLElementwiseCast)
      Cast->setSubExpr(createCopy(Cast->getSubExpr()));
    else
      Cast->setCastKind(CK_LValueToRValueBitCast);
    return true;
  }
};

} // namespace

std::unique_ptr<ASTConsumer> clang::createHLSLGuard() {
  return std::make_unique<Guard>();
}
