//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Folds the builtins that make and take apart constants: for array bounds, the
// arguments of attributes, and the values that variables start with.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/ExprCXX.h"
#include "clang/AST/HLSLAnnotations.h"
#include "clang/AST/HLSLTypes.h"

using namespace clang;
using namespace clang::shader;
using llvm::APFloat;
using llvm::APSInt;

/// Anything larger is left to the code that fills it.
static constexpr uint64_t MaxScalars = 1 << 20;

APValue ConstantFolder::convert(const APValue &Scalar, QualType To) const {
  if (To->isRealFloatingType()) {
    APFloat Real(Context.getFloatTypeSemantics(To));
    bool LosesInfo;
    if (Scalar.isInt())
      Real.convertFromAPInt(Scalar.getInt(), Scalar.getInt().isSigned(),
                            APFloat::rmNearestTiesToEven);
    else
      (Real = Scalar.getFloat())
          .convert(Context.getFloatTypeSemantics(To),
                   APFloat::rmNearestTiesToEven, &LosesInfo);
    return APValue(Real);
  }
  if (To->isBooleanType())
    return APValue(Context.MakeIntValue(Scalar.isInt()
                                            ? !Scalar.getInt().isZero()
                                            : !Scalar.getFloat().isZero(),
                                        To));
  APSInt Whole = Context.MakeIntValue(0, To);
  bool IsExact;
  if (Scalar.isInt())
    Whole = APSInt(Scalar.getInt().extOrTrunc(Whole.getBitWidth()),
                   Whole.isUnsigned());
  else
    Scalar.getFloat().convertToInteger(Whole, APFloat::rmTowardZero, &IsExact);
  return APValue(Whole);
}

Expr *ConstantFolder::createLiteral(const APValue &Scalar, QualType Ty,
                                    SourceLocation Loc) const {
  APValue Value = convert(Scalar, Ty);
  if (Value.isFloat())
    return FloatingLiteral::Create(Context, Value.getFloat(), /*isexact=*/true,
                                   Ty, Loc);
  if (Ty->isBooleanType())
    return CXXBoolLiteralExpr::Create(Context, !Value.getInt().isZero(), Ty,
                                      Loc);
  return IntegerLiteral::Create(Context, Value.getInt(), Ty, Loc);
}

const SmallVectorImpl<APValue> *ConstantFolder::fold(const VarDecl &Variable) {
  const Expr *Init = Variable.getAnyInitializer();
  if (!Init || isa<ParmVarDecl>(Variable) ||
      !Variable.getType().isConstant(Context))
    return nullptr;
  auto [Entry, IsNew] = Variables.try_emplace(Variable.getCanonicalDecl());
  if (SmallVector<APValue, 0> Scalars; IsNew && fold(Init, Scalars))
    Entry->second = std::move(Scalars);
  return Entry->second ? &*Entry->second : nullptr;
}

static const Expr *skipCopies(const Expr *E) {
  while (true) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(E);
    if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else if (Cast && llvm::is_contained({CK_LValueToRValue, CK_NoOp},
                                        Cast->getCastKind()))
      E = Cast->getSubExpr();
    else
      return E;
  }
}

std::optional<ArrayRef<APValue>> ConstantFolder::findPart(const Expr *E) {
  E = skipCopies(E);
  const auto *Member = dyn_cast<MemberExpr>(E);
  const ValueDecl *Named = Member ? Member->getMemberDecl() : nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    Named = Name->getDecl();
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named)) {
    const SmallVectorImpl<APValue> *Scalars = fold(*Variable);
    return Scalars ? std::optional(ArrayRef(*Scalars)) : std::nullopt;
  }

  const auto *Field = dyn_cast_or_null<FieldDecl>(Named);
  if ((!Field || Field->isBitField()) && getBuiltinName(E) != "[]")
    return std::nullopt;
  std::optional<ArrayRef<APValue>> Whole =
      findPart(Field ? Member->getBase() : cast<CallExpr>(E)->getArg(0));
  if (!Whole)
    return std::nullopt;
  uint64_t Count = countLeaves(E->getType()), Start = 0;
  if (Field) {
    bool IsPast = false;
    forEachMember(*cast<CXXRecordDecl>(Field->getParent()),
                  [&](QualType Ty, const FieldDecl *Other) {
                    IsPast |= Other == Field;
                    Start += IsPast ? 0 : countLeaves(Ty);
                  });
  } else if (SmallVector<APValue, 1> Index;
             fold(cast<CallExpr>(E)->getArg(1), Index)) {
    Start = Index[0].getInt().getZExtValue() * Count;
  } else {
    return std::nullopt;
  }
  if (Start + Count > Whole->size())
    return std::nullopt;
  return Whole->slice(Start, Count);
}

static std::optional<BinaryOperatorKind> getOpcode(StringRef Name) {
  for (unsigned Kind = BO_Mul; Kind <= BO_Or; ++Kind)
    if (Name == BinaryOperator::getOpcodeStr(BinaryOperatorKind(Kind)) &&
        !BinaryOperator::isShiftOp(BinaryOperatorKind(Kind)) && Kind != BO_Rem)
      return BinaryOperatorKind(Kind);
  return std::nullopt;
}

static bool isLess(const APValue &A, const APValue &B) {
  return A.isInt() ? A.getInt() < B.getInt() : A.getFloat() < B.getFloat();
}

bool ConstantFolder::foldCall(const CallExpr &Call, StringRef Name,
                              SmallVectorImpl<APValue> &Scalars) {
  std::optional<BinaryOperatorKind> Opcode = getOpcode(Name);
  if ((!Opcode &&
       !llvm::is_contained(
           {"construct", "convert", "swizzle", "neg", "min", "max"}, Name)) ||
      countLeaves(Call.getType()) > MaxScalars || holdsResource(Call.getType()))
    return false;
  SmallVector<APValue> Given;
  for (const Expr *Argument : Call.arguments())
    if (!fold(Argument, Given))
      return false;
  SmallVector<QualType> Leaves;
  appendLeaves(Call.getType(), Leaves);
  Shape To = Shape::of(Call.getType());
  Shape From = Given.empty() ? Shape() : Shape::of(Call.getArg(0)->getType());
  for (auto [Index, Ty] : llvm::enumerate(Leaves)) {
    if (Opcode || Name == "neg") {
      auto Lane = [&](size_t At) {
        return createLiteral(Given[At], From.Element, Call.getExprLoc());
      };
      Expr *Scalar =
          Opcode ? cast<Expr>(BinaryOperator::Create(
                       Context, Lane(Index), Lane(Index + From.size()), *Opcode,
                       Ty, VK_PRValue, OK_Ordinary, Call.getExprLoc(), {}))
                 : UnaryOperator::Create(Context, Lane(Index), UO_Minus, Ty,
                                         VK_PRValue, OK_Ordinary,
                                         Call.getExprLoc(), false, {});
      if (!fold(Scalar, Scalars))
        return false;
      continue;
    }
    size_t Source = Given.size() == 1 ? 0 : Index;
    if (Name == "min" || Name == "max") {
      size_t Other = Index + Leaves.size();
      if (Other >= Given.size() ||
          (Given[Index].isFloat() && Given[Index].getFloat().isNaN()))
        return false;
      if (Name == "min" ? isLess(Given[Other], Given[Index])
                        : isLess(Given[Index], Given[Other]))
        Source = Other;
    } else if (Name == "swizzle")
      Source = Given[From.size() + Index].getInt().getZExtValue();
    else if (Name == "convert" && From.Form == Shape::Matrix &&
             To.Form == Shape::Matrix && Given.size() != 1)
      Source = Index / To.Columns * From.Columns + Index % To.Columns;
    Scalars.push_back(convert(Given[Source], Ty));
  }
  return true;
}

bool ConstantFolder::fold(const Expr *E, SmallVectorImpl<APValue> &Scalars) {
  if (E->isValueDependent() || E->containsErrors())
    return false;
  if (std::optional<ArrayRef<APValue>> Part = findPart(E))
    return llvm::append_range(Scalars, *Part), true;
  E = skipCopies(E);
  if (StringRef Name = getBuiltinName(E); !Name.empty())
    return foldCall(*cast<CallExpr>(E), Name, Scalars);
  // The evaluator wraps a signed result, and says that C++ would not.
  Expr::EvalResult Result;
  if (Shape::of(E->getType()).Form != Shape::Scalar ||
      !E->EvaluateAsRValue(Result, Context) || Result.HasSideEffects ||
      !(Result.Val.isInt() || Result.Val.isFloat()))
    return false;
  Scalars.push_back(Result.Val);
  return true;
}
