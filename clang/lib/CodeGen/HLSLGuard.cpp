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
#include "llvm/ADT/SmallPtrSet.h"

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

static bool isVectorTest(const Expr &E) {
  const auto *Vector = E.getType()->getAs<VectorType>();
  if (!Vector || Vector->getElementType()->isBooleanType())
    return false;
  if (const auto *Shared = dyn_cast<OpaqueValueExpr>(&E))
    return Shared->getSourceExpr() && isVectorTest(*Shared->getSourceExpr());
  if (const auto *Op = dyn_cast<BinaryOperator>(E.IgnoreParens()))
    return Op->isComparisonOp() || Op->isLogicalOp();
  const auto *Op = dyn_cast<UnaryOperator>(E.IgnoreParens());
  return Op && Op->getOpcode() == UO_LNot;
}

static CastKind getConversion(QualType From, QualType To) {
  if (To->isBooleanType())
    return From->isFloatingType() ? CK_FloatingToBoolean : CK_IntegralToBoolean;
  if (To->isFloatingType())
    return From->isFloatingType() ? CK_FloatingCast : CK_IntegralToFloating;
  return From->isFloatingType() ? CK_FloatingToIntegral : CK_IntegralCast;
}

namespace {

class Guard : public ASTConsumer, DynamicRecursiveASTVisitor {
  ASTContext *Context = nullptr;
  /// The nodes that this class made, which need no correction.
  llvm::SmallPtrSet<const Stmt *, 8> Created;

  Expr *createCast(Expr *Operand, CastKind Kind, QualType Ty) {
    Expr *Cast = ImplicitCastExpr::Create(*Context, Ty, Kind, Operand,
                                          /*BasePath=*/nullptr, VK_PRValue,
                                          FPOptionsOverride());
    Created.insert(Cast);
    return Cast;
  }

  void reject(SourceLocation Loc, StringRef Construct) {
    DiagnosticsEngine &Diags = Context->getDiagnostics();
    Diags.Report(Loc, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                            "%0 is not supported"))
        << Construct;
  }

  void Initialize(ASTContext &C) override { Context = &C; }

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
      if (!Context->getSourceManager().isInSystemHeader(D->getLocation()))
        TraverseDecl(D);
    return true;
  }

  /// HLSL keeps bit-fields in words of their type, where C would use an `i24`.
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Record = dyn_cast<RecordDecl>(Tag);
    if (Record &&
        llvm::any_of(Record->fields(), std::mem_fn(&FieldDecl::isBitField)))
      Record->addAttr(MSStructAttr::CreateImplicit(*Context));
  }

  /// A comparison of vectors gives C's -1 for true, where HLSL has 1. Only `?:`
  /// depends on that.
  void correctTruth(Stmt *&Operand) {
    auto *Test = dyn_cast_or_null<Expr>(Operand);
    if (!Test || !isVectorTest(*Test))
      return;
    Operand = UnaryOperator::Create(*Context, Test, UO_Minus, Test->getType(),
                                    VK_PRValue, OK_Ordinary, Test->getExprLoc(),
                                    /*CanOverflow=*/false, FPOptionsOverride());
    Created.insert(Operand);
  }

  bool VisitStmt(Stmt *Parent) override {
    if (isa<ParenExpr>(Parent) || Created.contains(Parent))
      return true;
    for (Stmt *&Child :
         llvm::drop_begin(Parent->children(), isa<ConditionalOperator>(Parent)))
      correctTruth(Child);
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->hasInit() && Variable->hasGlobalStorage())
      correctTruth(*Variable->getInitAddress());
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

  /// CodeGen truncates a matrix as if it lay by row, which is right for the
  /// transposes. It splats a scalar without converting it.
  void correctCastToMatrix(CastExpr &Cast, const ConstantMatrixType &Result) {
    Expr *Operand = Cast.getSubExpr();
    QualType Element = Result.getElementType();
    if (Cast.getCastKind() == CK_HLSLAggregateSplatCast &&
        Operand->getType()->isArithmeticType())
      Cast.setSubExpr(createCast(
          Operand, getConversion(Operand->getType(), Element), Element));
    if (Cast.getCastKind() != CK_HLSLMatrixTruncation ||
        Context->getLangOpts().getDefaultMatrixMemoryLayout() !=
            LangOptions::MatrixMemoryLayout::MatrixColMajor)
      return;
    auto Transpose = [&](const ConstantMatrixType &Ty) {
      return Context->getConstantMatrixType(
          Ty.getElementType(), Ty.getNumColumns(), Ty.getNumRows());
    };
    Operand = createCast(
        Operand, CK_NoOp,
        Transpose(*Operand->getType()->castAs<ConstantMatrixType>()));
    Cast.setSubExpr(
        createCast(Operand, CK_HLSLMatrixTruncation, Transpose(Result)));
    Cast.setCastKind(CK_NoOp);
  }

  bool VisitCastExpr(CastExpr *Cast) override {
    if (Created.contains(Cast))
      return true;
    if (const auto *Matrix = Cast->getType()->getAs<ConstantMatrixType>())
      correctCastToMatrix(*Cast, *Matrix);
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
