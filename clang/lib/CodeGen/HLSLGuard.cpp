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
#include "HLSLRewriter.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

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

class Guard : public SemaConsumer, DynamicRecursiveASTVisitor, HLSLRewriter {
  Sema *Actions = nullptr;

  void Initialize(ASTContext &C) override { Context = &C; }
  void InitializeSema(Sema &S) override { Actions = &S; }

  /// A template is left as it is: each instantiation comes here by itself.
  bool TraverseDecl(Decl *D) override {
    if (!D || D->isTemplated())
      return true;
    size_t Before = Created.size();
    DynamicRecursiveASTVisitor::TraverseDecl(D);
    // Setting an initializer drops the value that Sema has computed for it.
    if (auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Created.size() != Before)
      Variable->setInit(Variable->getInit());
    return true;
  }

  /// Sema flattens an initializer list into a second form, which CodeGen reads.
  bool TraverseInitListExpr(InitListExpr *List) override {
    InitListExpr *Flat =
        List->isSemanticForm() ? List : List->getSemanticForm();
    return VisitStmt(Flat) && llvm::all_of(Flat->children(), [&](Stmt *Child) {
             return TraverseStmt(Child);
           });
  }

  bool TraverseOpaqueValueExpr(OpaqueValueExpr *Value) override {
    return TraverseStmt(Value->getSourceExpr());
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (!Context->getDiagnostics().hasErrorOccurred() &&
          !Context->getSourceManager().isInSystemHeader(D->getLocation()))
        TraverseDecl(D);
    return true;
  }

  /// Sema crashes when it defines the assignment of a derived struct. CodeGen
  /// needs no definition of a trivial one.
  void leaveAssignmentUndefined(CXXRecordDecl &Record) {
    Actions->ForceDeclarationOfImplicitMembers(&Record);
    for (CXXMethodDecl *Method : Record.methods())
      if (Method->isImplicit() && Method->isTrivial() &&
          Method->getOverloadedOperator() == OO_Equal)
        Method->setWillHaveBody();
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Record = dyn_cast<CXXRecordDecl>(Tag);
    if (!Record || Record->isInvalidDecl())
      return;
    // HLSL keeps bit-fields in words of their type, where C would use an `i24`.
    if (llvm::any_of(Record->fields(), std::mem_fn(&FieldDecl::isBitField)))
      Record->addAttr(MSStructAttr::CreateImplicit(*Context));
    if (Record->getNumBases() != 0 && !Record->isDependentType())
      leaveAssignmentUndefined(*Record);
  }

  bool VisitStmt(Stmt *S) override {
    correctMatrices(*this, *S);
    correctTruthValues(*this, *S);
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->hasInit() &&
        (Variable->hasGlobalStorage() || isa<ParmVarDecl>(Variable)))
      correctTruthValue(*this, *Variable->getInitAddress());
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
    return createCast(Constant, CK_LValueToRValueBitCast,
                      Context->getUnqualifiedArrayType(Constant->getType()));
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
    if (Created.contains(Cast) || !isInConstantBuffer(Source) ||
        !mayPadMembers(Source) ||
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
