//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Corrects what the front end does with matrices: casts, initializer lists,
// and swizzles, of a row or of a vector.
//
//===----------------------------------------------------------------------===//

#include "HLSLRewriter.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

static Expr *createIndex(HLSLRewriter &R, unsigned Index) {
  return IntegerLiteral::Create(*R.Context, llvm::APInt(32, Index),
                                R.Context->IntTy, SourceLocation());
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

static Expr *convertScalar(HLSLRewriter &R, Expr *Scalar, QualType To) {
  bool IsFloat = Scalar->getType()->isFloatingType();
  CastKind Kind = IsFloat ? CK_FloatingToIntegral : CK_IntegralCast;
  if (To->isBooleanType())
    Kind = IsFloat ? CK_FloatingToBoolean : CK_IntegralToBoolean;
  else if (To->isFloatingType())
    Kind = IsFloat ? CK_FloatingCast : CK_IntegralToFloating;
  // The scalar may be a truth value, which is still to be corrected.
  Expr *Cast = R.createCast(Scalar, Kind, To);
  R.Created.erase(Cast);
  return Cast;
}

/// Under an implicit splat, Sema may cast the scalar to the matrix's type.
static Expr *getSplatScalar(Expr *Operand) {
  for (auto *Cast = dyn_cast<ImplicitCastExpr>(Operand); Cast;
       Cast = dyn_cast<ImplicitCastExpr>(Cast->getSubExpr()))
    if (Cast->getType()->isMatrixType() &&
        Cast->getSubExpr()->getType()->isArithmeticType())
      return Cast->getSubExpr();
  return Operand;
}

static bool holdsMatrix(QualType Ty) {
  const Type *Element = Ty->getBaseElementTypeUnsafe();
  const auto *Record = Element->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return Element->isConstantMatrixType();
  auto Holds = [](const auto &Part) { return holdsMatrix(Part.getType()); };
  return llvm::any_of(Record->bases(), Holds) ||
         llvm::any_of(llvm::make_pointee_range(Record->fields()), Holds);
}

/// Returns a \p Ty that has \p Scalar in every place.
static Expr *createSplat(HLSLRewriter &R, Expr *Scalar, QualType Ty) {
  ASTContext &Context = *R.Context;
  SmallVector<Expr *> Parts;
  auto Add = [&](QualType Part, uint64_t Count = 1) {
    Parts.append(Count, createSplat(R, Scalar, Part.getUnqualifiedType()));
  };
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>()) {
    Add(Matrix->getElementType(), Matrix->getNumElementsFlattened());
  } else if (const auto *Vector = Ty->getAs<VectorType>()) {
    Add(Vector->getElementType(), Vector->getNumElements());
  } else if (const auto *Array = Context.getAsConstantArrayType(Ty)) {
    Add(Array->getElementType(), Array->getZExtSize());
  } else if (const auto *Record = Ty->getAsCXXRecordDecl()) {
    for (const CXXBaseSpecifier &Base : Record->bases())
      Add(Base.getType());
    for (const FieldDecl *Field : Record->fields())
      if (!Field->isUnnamedBitField())
        Add(Field->getType());
  } else {
    return convertScalar(R, Scalar, Ty);
  }
  auto *List = new (Context)
      InitListExpr(Context, Scalar->getBeginLoc(), Parts, Scalar->getEndLoc());
  List->setType(Ty);
  return List;
}

/// CodeGen truncates a matrix as if it lay by row, which is right for the
/// transposes.
static Expr *createTruncation(HLSLRewriter &R, Expr *Operand, unsigned Rows,
                              unsigned Columns) {
  ASTContext &Context = *R.Context;
  const auto *From = Operand->getType()->castAs<ConstantMatrixType>();
  auto Cast = [&](CastKind Kind, unsigned Height, unsigned Width) {
    return Operand = R.createCast(Operand, Kind,
                                  Context.getConstantMatrixType(
                                      From->getElementType(), Height, Width));
  };
  if (Context.getLangOpts().getDefaultMatrixMemoryLayout() !=
      LangOptions::MatrixMemoryLayout::MatrixColMajor)
    return Cast(CK_HLSLMatrixTruncation, Rows, Columns);
  Cast(CK_NoOp, From->getNumColumns(), From->getNumRows());
  Cast(CK_HLSLMatrixTruncation, Columns, Rows);
  return Cast(CK_NoOp, Rows, Columns);
}

/// CodeGen takes a matrix for a scalar when it flattens an aggregate, and
/// splats without converting. Sema leaves the truncation out of a conversion.
static void correctCast(HLSLRewriter &R, CastExpr &Cast) {
  bool IsSplat = Cast.getCastKind() == CK_HLSLAggregateSplatCast;
  Expr *Operand =
      IsSplat ? getSplatScalar(Cast.getSubExpr()) : Cast.getSubExpr();
  QualType Source = Operand->getType();
  const auto *From = Source->getAs<ConstantMatrixType>();
  const auto *To = Cast.getType()->getAs<ConstantMatrixType>();
  bool Flattens = IsSplat || Cast.getCastKind() == CK_HLSLElementwiseCast;
  bool IsNested = !To && Flattens && holdsMatrix(Cast.getType());

  if (Flattens && From) {
    R.reject(Cast.getExprLoc(),
             "a cast from a matrix to a vector, an array or a struct");
  } else if (IsSplat && To && Source->isArithmeticType()) {
    Cast.setSubExpr(convertScalar(R, Operand, To->getElementType()));
    R.Created.insert(&Cast);
  } else if (IsSplat && IsNested && Source->isArithmeticType()) {
    // CodeGen evaluates an opaque value of a list once.
    if (Operand->HasSideEffects(*R.Context))
      Operand = new (*R.Context) OpaqueValueExpr(
          Operand->getExprLoc(), Source, VK_PRValue, OK_Ordinary, Operand);
    Cast.setSubExpr(createSplat(R, Operand, Cast.getType()));
    R.Created.insert(&Cast);
    Cast.setCastKind(CK_NoOp);
  } else if (IsNested || (Flattens && holdsMatrix(Source))) {
    if (R.Context->hasSameUnqualifiedType(
            R.Context->removeAddrSpaceQualType(Source), Cast.getType()))
      return;
    R.reject(Cast.getExprLoc(),
             "this cast to or from an aggregate that holds a matrix");
  } else if (From && To &&
             (From->getNumRows() != To->getNumRows() ||
              From->getNumColumns() != To->getNumColumns())) {
    Cast.setSubExpr(
        createTruncation(R, Operand, To->getNumRows(), To->getNumColumns()));
    if (Cast.getCastKind() == CK_HLSLMatrixTruncation)
      Cast.setCastKind(CK_NoOp);
  }
}

//===----------------------------------------------------------------------===//
// Initializer lists
//===----------------------------------------------------------------------===//

/// Sema takes a matrix in a list apart by column, where HLSL goes by row. Its
/// subscripts are told from the user's by their one location.
static void correctFlattening(HLSLRewriter &R, MatrixSubscriptExpr &Element) {
  auto *Row = dyn_cast<IntegerLiteral>(Element.getRowIdx());
  auto *Column = dyn_cast<IntegerLiteral>(Element.getColumnIdx());
  if (!Row || !Column || Row->getLocation() != Column->getLocation())
    return;
  const auto *Ty = Element.getBase()->getType()->castAs<ConstantMatrixType>();
  unsigned Position = Column->getValue().getZExtValue() * Ty->getNumRows() +
                      Row->getValue().getZExtValue();
  Element.setRowIdx(createIndex(R, Position / Ty->getNumColumns()));
  Element.setColumnIdx(createIndex(R, Position % Ty->getNumColumns()));
  R.Created.insert(&Element);
}

//===----------------------------------------------------------------------===//
// Swizzles. CodeGen takes one, or a row, for a vector in memory.
//===----------------------------------------------------------------------===//

static MatrixSingleSubscriptExpr *getRow(ExtVectorElementExpr &Swizzle) {
  return dyn_cast<MatrixSingleSubscriptExpr>(Swizzle.getBase()->IgnoreParens());
}

/// Returns the swizzle of a row that \p Place is, or is some lanes of.
static ExtVectorElementExpr *findRowSwizzle(Expr *Place) {
  Place = Place->IgnoreParens();
  if (auto *Lane = dyn_cast<ArraySubscriptExpr>(Place))
    return findRowSwizzle(Lane->getLHS());
  auto *Swizzle = dyn_cast<ExtVectorElementExpr>(Place);
  return !Swizzle || getRow(*Swizzle) ? Swizzle
                                      : findRowSwizzle(Swizzle->getBase());
}

/// Returns what \p S assigns to, or null.
static Expr *getWritten(Stmt *S) {
  if (auto *Op = dyn_cast_or_null<BinaryOperator>(S))
    return Op->isAssignmentOp() ? Op->getLHS() : nullptr;
  if (auto *Op = dyn_cast_or_null<UnaryOperator>(S))
    return Op->isIncrementDecrementOp() ? Op->getSubExpr() : nullptr;
  auto *Out = dyn_cast_or_null<HLSLOutArgExpr>(S);
  return Out ? Out->getArgLValue() : nullptr;
}

/// To write `v.zx[i]`, CodeGen counts on from `z`. This subscripts `v` itself,
/// with an index from a table that has two bits for each lane.
static void subscriptWholeVector(HLSLRewriter &R, ArraySubscriptExpr &Lane) {
  ASTContext &Context = *R.Context;
  auto Apply = [&](Expr *X, BinaryOperatorKind Op, Expr *Y) {
    return BinaryOperator::Create(Context, X, Y, Op, Context.IntTy, VK_PRValue,
                                  OK_Ordinary, Lane.getExprLoc(), {});
  };
  while (auto *Swizzle =
             dyn_cast<ExtVectorElementExpr>(Lane.getLHS()->IgnoreParens())) {
    SmallVector<uint32_t, 4> Lanes;
    Swizzle->getEncodedElementAccess(Lanes);
    unsigned Table = 0;
    for (uint32_t Picked : llvm::reverse(Lanes))
      Table = Table << 2 | Picked;
    Expr *Index = R.createCast(Lane.getRHS(), CK_IntegralCast, Context.IntTy);
    Expr *Shift = Apply(Index, BO_Mul, createIndex(R, 2));
    Lane.setLHS(Swizzle->getBase());
    Lane.setRHS(Apply(Apply(createIndex(R, Table), BO_Shr, Shift), BO_And,
                      createIndex(R, 3)));
  }
}

/// Has \p Write change a copy of the row, and then stores the lanes of
/// \p Swizzle. Other threads may be writing to the rest.
static Expr *writeThroughCopy(HLSLRewriter &R, Expr *Write,
                              ExtVectorElementExpr &Swizzle) {
  ASTContext &Context = *R.Context;
  SourceLocation Loc = Swizzle.getExprLoc();
  SmallVector<Expr *> Steps;
  auto Bind = [&](Expr *E) {
    return Steps.emplace_back(new (Context) OpaqueValueExpr(
        Loc, E->getType(), E->getValueKind(), OK_Ordinary, E));
  };
  MatrixSingleSubscriptExpr *Row = getRow(Swizzle);
  Row->setBase(Bind(Row->getBase()));
  Row->setRowIdx(Bind(Row->getRowIdx()));
  Expr *Lanes = R.createLoad(Row);
  Expr *Copy = Bind(new (Context) MaterializeTemporaryExpr(
      Lanes->getType(), Lanes, /*BoundToLvalueReference=*/true));
  Swizzle.setBase(Copy);
  unsigned Result = Steps.size();
  Steps.push_back(Write);

  QualType Ty = Copy->getType()->castAs<VectorType>()->getElementType();
  SmallVector<uint32_t, 4> Columns;
  Swizzle.getEncodedElementAccess(Columns);
  for (uint32_t Column : Columns) {
    Expr *Index = createIndex(R, Column);
    Expr *From = new (Context)
        ArraySubscriptExpr(Copy, Index, Ty, VK_LValue, OK_VectorComponent, Loc);
    Expr *To = new (Context)
        MatrixSubscriptExpr(Row->getBase(), Row->getRowIdx(), Index, Ty, Loc);
    Steps.push_back(BinaryOperator::Create(Context, To, R.createLoad(From),
                                           BO_Assign, Ty, VK_LValue,
                                           OK_Ordinary, Loc, {}));
  }
  return PseudoObjectExpr::Create(Context, Write, Steps, Result);
}

void clang::correctMatrices(HLSLRewriter &R, Stmt &S) {
  if (R.Created.contains(&S))
    return;
  for (Stmt *&Child : S.children())
    if (Expr *Place = getWritten(Child); Place && !isa<HLSLOutArgExpr>(Child))
      if (ExtVectorElementExpr *Swizzle = findRowSwizzle(Place))
        Child = writeThroughCopy(R, cast<Expr>(Child), *Swizzle);

  if (Expr *Place = getWritten(&S)) {
    if (findRowSwizzle(Place))
      R.reject(Place->getExprLoc(),
               "this write to a swizzle of a matrix's row");
    else if (auto *Lane = dyn_cast<ArraySubscriptExpr>(Place->IgnoreParens()))
      subscriptWholeVector(R, *Lane);
  } else if (auto *Cast = dyn_cast<CastExpr>(&S)) {
    correctCast(R, *Cast);
  } else if (auto *Element = dyn_cast<MatrixSubscriptExpr>(&S)) {
    correctFlattening(R, *Element);
  } else if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(&S)) {
    if (Expr *Row = getRow(*Swizzle); Row && Row->isGLValue())
      Swizzle->setBase(R.createLoad(Row));
  }
}
