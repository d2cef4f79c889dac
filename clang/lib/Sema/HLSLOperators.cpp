//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Types the unary, binary and conditional operators, and the assignments.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"

using namespace clang;
using namespace clang::shader;

bool Typing::checkWritable(const Expr *E) {
  if (givesItsTarget(E) ||
      (E->isLValue() && !E->getType().isConstant(Context) &&
       !E->getType()->isIncompleteType()))
    return true;
  error(E->getExprLoc(),
        E->isLValue() ? "cannot write to a constant, or to a read-only resource"
                      : "cannot write to a value that is not a variable, or to "
                        "a swizzle that repeats an element");
  return false;
}

static bool isNumeric(const Expr *E) {
  const EnumDecl *Enumeration = E->getType()->getAsEnumDecl();
  return Shape::of(E->getType()) && !(Enumeration && Enumeration->isScoped());
}

/// Returns the type that both operands are converted to, or null.
QualType Typing::getOperationType(BinaryOperatorKind Op, Expr *Left,
                                  Expr *Right, SourceLocation Loc) {
  bool IsComparison = BinaryOperator::isComparisonOp(Op);
  if (IsComparison && Left->getType()->isEnumeralType() &&
      Context.hasSameUnqualifiedType(Left->getType(), Right->getType()))
    return getValueType(Left->getType());
  Shape Common = isNumeric(Left) && isNumeric(Right) && Op != BO_Cmp
                     ? getCommonShape({Left, Right})
                     : Shape();
  bool IsShift = BinaryOperator::isShiftOp(Op);
  bool IsBitwise = BinaryOperator::isBitwiseOp(Op);
  if (!Common || ((IsShift || IsBitwise) &&
                  getCommonElement({Left, Right})->isRealFloatingType())) {
    error(Loc, "'" + BinaryOperator::getOpcodeStr(Op) + "' does not apply to " +
                   quote(Left->getType()) + " and " + quote(Right->getType()));
    return {};
  }
  if (BinaryOperator::isLogicalOp(Op))
    return Common.with(Context, Context.BoolTy);
  QualType Element =
      IsShift ? getCommonElement(Left) : getCommonElement({Left, Right});
  // `1 << n` is unsigned if `n` is.
  if (IsShift && isLiteral(Left) && Element == Context.IntTy &&
      !isLiteral(Right) && getCommonElement(Right) == Context.UnsignedIntTy)
    Element = Context.UnsignedIntTy;
  return Common.with(Context, Element->isBooleanType() && !IsBitwise
                                  ? Context.IntTy
                                  : Element);
}

/// Computes an operator on two literals in 64 bits. Returns null if it cannot.
Expr *Typing::foldLiterals(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                           SourceLocation Loc) {
  APValue A = Literals.lookup(Left->IgnoreParens());
  APValue B = Literals.lookup(Right->IgnoreParens());
  if (!A.hasValue() || !B.hasValue() || BinaryOperator::isLogicalOp(Op))
    return nullptr;
  QualType Wide =
      A.isFloat() || B.isFloat() ? Context.DoubleTy : Context.LongTy;
  bool IsComparison = BinaryOperator::isComparisonOp(Op);
  SmallVector<APValue, 1> Result;
  if ((Op == BO_Rem && Wide == Context.DoubleTy) ||
      !Folder.fold(
          BinaryOperator::Create(Context, Folder.createLiteral(A, Wide, Loc),
                                 Folder.createLiteral(B, Wide, Loc), Op,
                                 IsComparison ? Context.BoolTy : Wide,
                                 VK_PRValue, OK_Ordinary, Loc, {}),
          Result))
    return nullptr;
  return IsComparison ? Folder.createLiteral(Result[0], Context.BoolTy, Loc)
                      : createLiteral(Result[0], Loc);
}

Expr *Typing::buildAssignment(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                              SourceLocation Loc, bool GivesOld) {
  if (!checkWritable(Left))
    return nullptr;
  QualType Ty = getValueType(Left->getType()), Computed = Ty;
  if (Op != BO_Assign) {
    Computed = getOperationType(BinaryOperator::getOpForCompoundAssignment(Op),
                                Left, Right, Loc);
    if (Computed.isNull())
      return nullptr;
    Computed = Shape::of(Ty).with(Context, Shape::of(Computed).Element);
  }
  return callBuiltin(
      (GivesOld ? "post" : "") + BinaryOperator::getOpcodeStr(Op).str(), Ty,
      {{Context.getLValueReferenceType(Ty)}, {Computed}}, {Left, Right}, Loc);
}

static bool hasOwnAssignment(QualType Ty) {
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  return Record && llvm::any_of(Record->methods(), [](CXXMethodDecl *Method) {
           return Method->getOverloadedOperator() == OO_Equal &&
                  Method->isUserProvided();
         });
}

Expr *Typing::buildBinary(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                          SourceLocation Loc) {
  bool IsList = Op == BO_Assign && isa<InitListExpr>(Right);
  if (!checkOperand(Left) || (!IsList && !checkOperand(Right)))
    return nullptr;
  if (Op == BO_Comma) {
    Right = read(Right);
    return Right ? BinaryOperator::Create(Context, Left, Right, Op,
                                          Right->getType(), VK_PRValue,
                                          OK_Ordinary, Loc, {})
                 : nullptr;
  }
  if (std::optional<Expr *> Call =
          Op == BO_Assign && (IsList || !hasOwnAssignment(Left->getType()))
              ? std::nullopt
              : buildOperatorCall(BinaryOperator::getOverloadedOperator(Op),
                                  {Left, Right}, Loc))
    return *Call;
  if (Op != BO_Assign &&
      !((Left = convertToNumber(Left)) && (Right = convertToNumber(Right))))
    return nullptr;
  if (BinaryOperator::isAssignmentOp(Op))
    return buildAssignment(Op, Left, Right, Loc);

  QualType Ty = getOperationType(Op, Left, Right, Loc);
  if (Ty.isNull())
    return nullptr;
  if (Expr *Folded = foldLiterals(Op, Left, Right, Loc))
    return Folded;
  bool IsComparison = BinaryOperator::isComparisonOp(Op);
  bool StaysLiteral = isLiteral(Left) && isLiteral(Right) && !IsComparison &&
                      !BinaryOperator::isLogicalOp(Op);
  Shape Common = Shape::of(Ty);
  QualType Result = IsComparison ? Common.with(Context, Context.BoolTy) : Ty;
  // Before HLSL 2021, both operands of `&&` are evaluated.
  if (Common.Form != Shape::Scalar ||
      (Op == BO_Rem && Ty->isRealFloatingType()) ||
      (BinaryOperator::isBitwiseOp(Op) && Ty->isBooleanType()) ||
      (BinaryOperator::isLogicalOp(Op) && isBefore(LangOptions::HLSL_2021) &&
       Right->HasSideEffects(Context)))
    return callBuiltin(BinaryOperator::getOpcodeStr(Op), Result, {{Ty}, {Ty}},
                       {Left, Right}, Loc);

  bool IsShift = BinaryOperator::isShiftOp(Op);
  QualType Own = getValueType(Left->getType());
  bool StaysEnumerator = !BinaryOperator::isComparisonOp(Op) &&
                         Own->isEnumeralType() &&
                         Own == getValueType(Right->getType());
  if (!(Left = convert(Left, Ty)) ||
      !(Right = IsShift ? createCast(Context.getTrivialTypeSourceInfo(Ty, Loc),
                                     Right, Loc, Loc)
                        : convert(Right, Ty)))
    return nullptr;
  auto Create = [&](Expr *A, BinaryOperatorKind Kind, Expr *B) {
    return BinaryOperator::Create(Context, A, B, Kind, Result, VK_PRValue,
                                  OK_Ordinary, Loc, {});
  };
  // A shift takes only the low bits of its count.
  if (IsShift)
    Right = Create(Right, BO_And,
                   Folder.createLiteral(APValue(Context.MakeIntValue(
                                            Context.getTypeSize(Ty) - 1, Ty)),
                                        Ty, Loc));
  Expr *Node = Create(Left, Op, Right);
  if (StaysEnumerator)
    return createCast(Context.getTrivialTypeSourceInfo(Own, Loc), Node, Loc,
                      Loc);
  if (StaysLiteral)
    Literals[Node] = {};
  return Node;
}

Expr *Typing::buildUnary(UnaryOperatorKind Op, Expr *Operand,
                         SourceLocation Loc) {
  if (!checkOperand(Operand))
    return nullptr;
  if (Op == UO_Extension)
    return Operand;
  Expr *One =
      createLiteral(APValue(Context.MakeIntValue(1, Context.LongTy)), Loc);
  SmallVector<Expr *, 2> Operands = {Operand};
  if (UnaryOperator::isPostfix(Op))
    Operands.push_back(One);
  if (std::optional<Expr *> Call = buildOperatorCall(
          UnaryOperator::getOverloadedOperator(Op), Operands, Loc))
    return *Call;
  if (!(Operand = convertToNumber(Operand)))
    return nullptr;
  Shape Own = isNumeric(Operand) ? Shape::of(Operand->getType()) : Shape();
  if (!Own || (Op == UO_Not && Own.Element->isRealFloatingType()) ||
      !(UnaryOperator::isIncrementDecrementOp(Op) ||
        UnaryOperator::isArithmeticOp(Op)))
    return error(Loc, "'" + UnaryOperator::getOpcodeStr(Op) +
                          "' does not apply to " + quote(Operand->getType()));
  if (UnaryOperator::isIncrementDecrementOp(Op))
    return buildAssignment(UnaryOperator::isIncrementOp(Op) ? BO_AddAssign
                                                            : BO_SubAssign,
                           Operand, One, Loc, UnaryOperator::isPostfix(Op));

  bool IsLiteral = isLiteral(Operand) && Op != UO_LNot;
  if (APValue Wide = Literals.lookup(Operand->IgnoreParens());
      IsLiteral && Wide.hasValue()) {
    if (Op != UO_Plus)
      Wide = Wide.isFloat()
                 ? APValue(-Wide.getFloat())
                 : APValue(Op == UO_Not ? ~Wide.getInt() : -Wide.getInt());
    return createLiteral(Wide, Loc);
  }
  QualType Element = Op == UO_LNot ? Context.BoolTy : getCommonElement(Operand);
  QualType Ty = Own.with(Context, Op != UO_LNot && Element->isBooleanType()
                                      ? Context.IntTy
                                      : Element);
  if (!(Operand = convert(Operand, Ty)))
    return nullptr;
  if (Own.Form != Shape::Scalar)
    return callBuiltin(Op == UO_Plus    ? "convert"
                       : Op == UO_Minus ? "neg"
                                        : "~",
                       Ty, Operand, Loc);
  Expr *Node = UnaryOperator::Create(Context, Operand, Op, Ty, VK_PRValue,
                                     OK_Ordinary, Loc, false, {});
  if (IsLiteral)
    Literals[Node] = {};
  return Node;
}

Expr *Typing::buildConditional(Expr *Condition, Expr *IfTrue, Expr *IfFalse,
                               SourceLocation Question, SourceLocation Colon) {
  if (!IfTrue)
    return error(Colon, "expected an expression between '?' and ':'");
  if (!checkOperand(Condition) || !checkOperand(IfTrue) ||
      !checkOperand(IfFalse))
    return nullptr;
  QualType Ty = getValueType(IfTrue->getType());
  QualType Other = getValueType(IfFalse->getType());
  Shape Mask = Shape::of(Condition->getType());
  bool IsNumeric = Shape::of(Ty) && Shape::of(Other);
  bool IsByLane = IsNumeric && Mask.size() > 1;
  Shape Common = !IsNumeric ? Shape()
                 : IsByLane ? getCommonShape({Condition, IfTrue, IfFalse})
                            : getCommonShape({IfTrue, IfFalse});
  bool StaysLiteral = !IsByLane && isLiteral(IfTrue) && isLiteral(IfFalse);
  if (Common && !(Ty == Other && Ty->isEnumeralType()))
    Ty = Common.with(Context, getCommonElement({IfTrue, IfFalse}));
  else if (Ty != Other || IsByLane)
    return error(Question, "'?:' has no common type for " + quote(Ty) +
                               " and " + quote(Other));
  // Before HLSL 2021, both arms are evaluated.
  if (IsByLane ||
      (IsNumeric && isBefore(LangOptions::HLSL_2021) &&
       (IfTrue->HasSideEffects(Context) || IfFalse->HasSideEffects(Context))))
    return callBuiltin("select", Ty,
                       {{Common.with(Context, Context.BoolTy)}, {Ty}, {Ty}},
                       {Condition, IfTrue, IfFalse}, Question);

  APValue Wide[] = {Literals.lookup(IfTrue->IgnoreParens()),
                    Literals.lookup(IfFalse->IgnoreParens())};
  if (!(Condition = buildCondition(Condition, /*IsSwitch=*/false)) ||
      (!Ty->isVoidType() &&
       (!(IfTrue = convert(IfTrue, Ty)) || !(IfFalse = convert(IfFalse, Ty)))))
    return nullptr;
  Expr *Node = new (Context) ConditionalOperator(
      Condition, Question, IfTrue, Colon, IfFalse, Ty, VK_PRValue, OK_Ordinary);
  if (StaysLiteral) {
    Literals[Node] = {};
    Literals[IfTrue] = Wide[0];
    Literals[IfFalse] = Wide[1];
  }
  return Node;
}

Expr *Typing::buildCondition(Expr *E, bool IsSwitch) {
  if (!checkOperand(E))
    return nullptr;
  Shape Own = Shape::of(E->getType());
  if (Own.size() > 1)
    return error(E->getExprLoc(), "a condition must be a scalar, and this is " +
                                      quote(E->getType()) +
                                      "; use 'any' or 'all'");
  if (!IsSwitch)
    return convert(E, Context.BoolTy);
  return convert(E, Own && Own.Element->isIntegralOrEnumerationType() &&
                            !Own.Element->isBooleanType()
                        ? Own.Element
                        : Context.IntTy);
}
