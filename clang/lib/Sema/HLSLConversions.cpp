//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Conversions, what overloading charges for them, flattening, and literals.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::shader;

/// Flattening emits code for each scalar.
static constexpr uint64_t MaxLeaves = 1 << 18;

std::nullptr_t Typing::error(SourceLocation Loc, const Twine &Message) {
  if (IsTentative)
    return nullptr;
  // Through Sema, the error has the notes of any instantiation.
  S.Diag(Loc,
         S.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message.str();
  return nullptr;
}

Expr *Typing::checkOperand(Expr *E) {
  if (!E || E->containsErrors())
    return nullptr;
  if (E->hasPlaceholderType() || E->getType()->isFunctionType())
    return error(E->getExprLoc(), "a function can only be called");
  return E;
}

Expr *Typing::read(Expr *E) {
  if (!(E = checkOperand(E)) || E->isPRValue())
    return E;
  if (E->getType()->isIncompleteArrayType())
    return error(E->getExprLoc(), "an array without a bound has no value");
  if (isa<DeclRefExpr, MemberExpr>(E->IgnoreParens()) &&
      E->getType()->isIntegralOrEnumerationType())
    return S.DefaultLvalueConversion(E).get();
  return ImplicitCastExpr::Create(Context, getValueType(E->getType()),
                                  CK_LValueToRValue, E, nullptr, VK_PRValue,
                                  {});
}

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

Expr *Typing::createLiteral(const APValue &Wide, SourceLocation Loc) {
  QualType Ty = Context.FloatTy;
  if (Wide.isInt())
    Ty = Wide.getInt().isSignedIntN(32) ? Context.IntTy
         : Wide.getInt().isIntN(32)     ? Context.UnsignedIntTy
                                        : Context.LongTy;
  Expr *Literal = Folder.createLiteral(Wide, Ty, Loc);
  Literals[Literal] = Wide;
  return Literal;
}

Expr *Typing::adaptLiteral(Expr *Literal, const Token &Source) {
  if (!Literal || !isBefore(LangOptions::HLSL_202x))
    return Literal;
  SmallString<32> Buffer;
  StringRef Text = S.PP.getSpelling(Source, Buffer);
  if (const auto *Whole = dyn_cast<IntegerLiteral>(Literal)) {
    if (!llvm::isHexDigit(Text.back()) ||
        Whole->getValue().getActiveBits() > 63)
      return Literal;
    return createLiteral(APValue(Context.MakeIntValue(
                             Whole->getValue().getZExtValue(), Context.LongTy)),
                         Whole->getLocation());
  }
  double Real;
  if (!isa<FloatingLiteral>(Literal) || llvm::isAlpha(Text.back()) ||
      Text.getAsDouble(Real))
    return Literal;
  return createLiteral(APValue(llvm::APFloat(Real)), Literal->getExprLoc());
}

//===----------------------------------------------------------------------===//
// Common types
//===----------------------------------------------------------------------===//

static QualType getUnderlying(QualType Element) {
  const EnumDecl *Enumeration = Element->getAsEnumDecl();
  return Enumeration && !Enumeration->getPromotionType().isNull()
             ? (Enumeration->isFixed() ? Enumeration->getIntegerType()
                                       : Enumeration->getPromotionType())
                   .getCanonicalType()
             : Element;
}

/// Of two types, the one of higher rank holds the result of an operator.
static unsigned getRank(const ASTContext &Context, QualType Element) {
  if (Element->isBooleanType())
    return 0;
  if (Element->isRealFloatingType())
    return 1000 + Context.getTypeSize(Element) - Element->isHalfType();
  return Context.getTypeSize(Element) + Element->isUnsignedIntegerType();
}

QualType Typing::getCommonElement(ArrayRef<Expr *> Operands) {
  QualType Typed, Literal;
  bool IsUnsigned = false;
  for (const Expr *Operand : Operands) {
    QualType Own = getUnderlying(Shape::of(Operand->getType()).Element);
    QualType &Best = isLiteral(Operand) ? Literal : Typed;
    if (Best.isNull() || getRank(Context, Own) > getRank(Context, Best))
      Best = Own;
    IsUnsigned |= !isLiteral(Operand) && Own->isUnsignedIntegerType() &&
                  !Own->isBooleanType();
  }
  // Unlike in C, an unsigned operand wins whatever its width.
  if (IsUnsigned && Typed->isSignedIntegerType())
    Typed = Context.getCorrespondingUnsignedType(Typed);
  if (Literal.isNull())
    return Typed;
  return Typed.isNull() || Typed->isBooleanType() ||
                 (Literal->isRealFloatingType() && !Typed->isRealFloatingType())
             ? Literal
             : Typed;
}

static bool isOneDimensional(const Shape &Of) {
  return Of.Rows == 1 || Of.Columns == 1;
}

static bool fits(const Shape &From, const Shape &To, bool IsExplicit) {
  if (From.size() == 1 || To.size() == 1)
    return true;
  if (From.Form == To.Form)
    return To.Rows <= From.Rows && To.Columns <= From.Columns;
  return To.size() == From.size() ||
         (To.size() < From.size() &&
          (IsExplicit || (isOneDimensional(From) && isOneDimensional(To))));
}

Shape Typing::getCommonShape(ArrayRef<Expr *> Operands) {
  Shape Common;
  for (const Expr *Operand : Operands) {
    Shape Own = Shape::of(Operand->getType());
    if (!Common ||
        (Common.size() == 1 && (Own.size() > 1 || Own.Form > Common.Form))) {
      Common = Own;
    } else if (Own.size() > 1 && !fits(Own, Common, /*IsExplicit=*/false)) {
      if (!fits(Common, Own, /*IsExplicit=*/false))
        return {};
      Common = Own;
    }
  }
  return Common;
}

//===----------------------------------------------------------------------===//
// Costs
//===----------------------------------------------------------------------===//

/// DXC adds the costs of all the arguments. One step outweighs any number of
/// those before it.
enum Step { Reshape, Splat, Widen, Narrow, ChangeKind, Truncate };
static uint64_t charge(Step Kind) { return uint64_t(1) << 10 * Kind; }

static uint64_t getElementCost(const ASTContext &Context, QualType From,
                               bool IsLiteral, QualType To) {
  if (Context.hasSameType(From, To))
    return 0;
  uint64_t Cost = From->isEnumeralType();
  From = getUnderlying(From);
  if (Context.hasSameType(From, To))
    return Cost;
  bool ToFloat = To->isRealFloatingType();
  // Among the conversions of one kind, that to 32 bits is the natural one.
  if (From->isRealFloatingType() != ToFloat || From->isBooleanType() ||
      To->isBooleanType())
    return charge(ChangeKind) + To->isBooleanType() * charge(Narrow) +
           (To != (ToFloat ? Context.FloatTy : Context.IntTy)) +
           (From->isBooleanType() && ToFloat) * charge(Widen);
  if (IsLiteral)
    return charge(Reshape) + (To != Context.UnsignedIntTy);
  uint64_t Bits = Context.getTypeSize(To);
  bool ChangesSign =
      From->isUnsignedIntegerType() != To->isUnsignedIntegerType();
  if (ChangesSign)
    return charge(Narrow) + (Bits != Context.getTypeSize(From)) * charge(Widen);
  return getRank(Context, To) > getRank(Context, From)
             ? charge(Widen) + (Bits == 64)
             : charge(Narrow) + (Bits == 16);
}

static CXXConversionDecl *findConversion(QualType From, QualType To) {
  const CXXRecordDecl *Record = From->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return nullptr;
  for (NamedDecl *Found : Record->getVisibleConversionFunctions())
    if (auto *Function = dyn_cast<CXXConversionDecl>(Found);
        Function && Record->getASTContext().hasSameUnqualifiedType(
                        Function->getConversionType(), To))
      return Function;
  return nullptr;
}

/// A resource goes only where one of its type is wanted.
static bool keepsResources(ArrayRef<QualType> From, ArrayRef<QualType> To) {
  return llvm::all_of(llvm::zip(From, To), [](auto Pair) {
    auto [Source, Target] = Pair;
    return Source == Target || (Shape::of(Source) && Shape::of(Target));
  });
}

static bool flattensTo(QualType From, QualType To, bool IsWhole) {
  uint64_t Given = countLeaves(From), Wanted = countLeaves(To);
  if (Given < Wanted || (IsWhole && Given != Wanted) || Given > MaxLeaves)
    return false;
  SmallVector<QualType> Sources, Targets;
  appendLeaves(From, Sources);
  appendLeaves(To, Targets);
  return keepsResources(Sources, Targets);
}

std::optional<uint64_t> Typing::getCost(QualType From, bool IsLiteral,
                                        QualType To) {
  From = getValueType(From);
  To = getValueType(To);
  if (From == To)
    return 0;
  Shape Source = Shape::of(From), Target = Shape::of(To);
  if (Source && Target) {
    const EnumDecl *Enumeration = From->getAsEnumDecl();
    if (!fits(Source, Target, /*IsExplicit=*/false) || To->isEnumeralType() ||
        (Enumeration && Enumeration->isScoped()))
      return std::nullopt;
    return getElementCost(Context, Source.Element, IsLiteral, Target.Element) +
           (Target.size() > Source.size()   ? charge(Splat)
            : Target.size() < Source.size() ? charge(Truncate)
                                            : Source.Form != Target.Form);
  }
  // A parameter that is an array without a bound has decayed.
  if (To->isPointerType() && From->isArrayType() &&
      Resource::of(To->getPointeeType()) &&
      getValueType(To->getPointeeType()) ==
          getValueType(Context.getAsArrayType(From)->getElementType()))
    return charge(Reshape);
  if (std::optional<Resource> Found = Resource::of(From))
    return Found->Kind == Resource::Heap && To->isRecordType()
               ? std::optional(charge(ChangeKind))
               : std::nullopt;
  if (From->isRecordType() && To->isRecordType() &&
      S.IsDerivedFrom({}, From, To))
    return charge(Narrow);
  bool MayFlatten =
      From->isRecordType()
          ? To->isRecordType() && isBefore(LangOptions::HLSL_2021)
          : From->isConstantArrayType() && To->isConstantArrayType();
  if ((MayFlatten && flattensTo(From, To, /*IsWhole=*/true)) ||
      findConversion(From, To))
    return charge(Truncate);
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Converting
//===----------------------------------------------------------------------===//

Expr *Typing::convertToNumber(Expr *E) {
  const CXXRecordDecl *Record = E->getType()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() ||
      !llvm::hasSingleElement(Record->getVisibleConversionFunctions()))
    return E;
  const auto *Function = dyn_cast<CXXConversionDecl>(
      *Record->getVisibleConversionFunctions().begin());
  return Function && Shape::of(Function->getConversionType())
             ? convert(E, Function->getConversionType())
             : E;
}

Expr *Typing::convertScalar(Expr *E, QualType To) {
  if (auto Wide = Literals.find(E->IgnoreParens());
      Wide != Literals.end() && Wide->second.hasValue())
    return Folder.createLiteral(Wide->second, To, E->getExprLoc());
  if (auto *Choice = dyn_cast<ConditionalOperator>(E->IgnoreParens());
      Choice && isLiteral(Choice))
    return new (Context) ConditionalOperator(
        Choice->getCond(), Choice->getQuestionLoc(),
        convertScalar(Choice->getTrueExpr(), To), Choice->getColonLoc(),
        convertScalar(Choice->getFalseExpr(), To), To, VK_PRValue, OK_Ordinary);
  if (!(E = read(E)) || Context.hasSameType(E->getType(), To))
    return E;
  bool FromFloat = E->getType()->isRealFloatingType();
  CastKind Kind = FromFloat ? CK_FloatingToIntegral : CK_IntegralCast;
  if (To->isBooleanType())
    Kind = FromFloat ? CK_FloatingToBoolean : CK_IntegralToBoolean;
  else if (To->isRealFloatingType())
    Kind = FromFloat ? CK_FloatingCast : CK_IntegralToFloating;
  return ImplicitCastExpr::Create(Context, To, Kind, E, nullptr, VK_PRValue,
                                  {});
}

Expr *Typing::convertAggregate(Expr *E, QualType To, bool IsExplicit) {
  QualType From = getValueType(E->getType());
  SourceLocation Loc = E->getExprLoc();
  if (CXXConversionDecl *Function = findConversion(From, To)) {
    CallSite Call = {Function->getDeclName(), Loc, {}, E};
    return resolve(Call, Function);
  }
  bool IsImplicit = getCost(From, /*IsLiteral=*/false, To).has_value();
  if (IsImplicit && To->isPointerType())
    return callBuiltin("decay", To, E, Loc);
  if (getBuiltinName(E->IgnoreParenImpCasts()) == "heap" && IsImplicit)
    return callBuiltin("descriptor", To, read(E), Loc);
  bool IsSplat = Shape::of(From) && Shape::of(From).size() == 1;
  if (!IsImplicit &&
      !(IsExplicit && !From->isVoidType() && !From->isPointerType() &&
        (To->isRecordType() || To->isConstantArrayType() || Shape::of(To)) &&
        !Resource::of(To) &&
        (IsSplat || flattensTo(From, To, /*IsWhole=*/false))))
    return nullptr;
  if (SmallVector<APValue, 1> Value;
      IsSplat && Folder.fold(E, Value) &&
      Folder.convert(Value[0], Context.DoubleTy).getFloat().isPosZero())
    return callBuiltin("zero", To, {}, Loc);
  if (countLeaves(To) > MaxLeaves || (IsSplat && holdsResource(To)))
    return nullptr;
  return callBuiltin("convert", To, read(E), Loc);
}

Expr *Typing::convert(Expr *E, QualType To, bool IsExplicit) {
  if (auto *List = dyn_cast_or_null<InitListExpr>(E))
    return construct(To, List->inits(), List->getLBraceLoc());
  if (!(E = checkOperand(E)) ||
      S.RequireCompleteType(E->getExprLoc(), To = getValueType(To),
                            diag::err_typecheck_cast_to_incomplete))
    return nullptr;
  QualType From = getValueType(E->getType());
  Shape Source = Shape::of(From), Target = Shape::of(To);
  if (From == To && !isLiteral(E))
    return read(E);

  SourceLocation Loc = E->getExprLoc();
  if (!Source || !Target) {
    if (Expr *Converted = convertAggregate(E, To, IsExplicit))
      return Converted;
  } else if (IsExplicit ? fits(Source, Target, /*IsExplicit=*/true)
                        : getCost(From, isLiteral(E), To).has_value()) {
    if (!IsExplicit && Target.size() < Source.size())
      S.Diag(Loc, diag::warn_hlsl_impcast_vector_truncation)
          << quote(From) << quote(To);
    E = Source.Form == Shape::Scalar ? convertScalar(E, Target.Element)
                                     : read(E);
    return E && !Context.hasSameType(E->getType(), To)
               ? callBuiltin("convert", To, E, Loc)
               : E;
  }
  return error(Loc, "cannot convert from " + quote(From) + " to " + quote(To) +
                        (IsExplicit ? "" : " implicitly"));
}

Expr *Typing::createCast(TypeSourceInfo *To, Expr *E, SourceLocation Open,
                         SourceLocation Close) {
  // A struct that is cast to its base can be assigned to.
  if (!E || (!isa<InitListExpr>(E) && !checkOperand(E)))
    return nullptr;
  if (QualType From = getValueType(E->getType()),
      Base = getValueType(To->getType());
      E->isLValue() && From->isRecordType() &&
      (From == Base || S.IsDerivedFrom(Open, From, Base))) {
    CXXCastPath Path;
    if (From != Base &&
        S.CheckDerivedToBaseConversion(From, Base, Open, {}, &Path))
      return nullptr;
    return CStyleCastExpr::Create(
        Context, E->getType().isConstQualified() ? Base.withConst() : Base,
        VK_LValue, From == Base ? CK_NoOp : CK_DerivedToBase, E, &Path, {}, To,
        Open, Close);
  }
  // Instantiation drops an implicit cast, and keeps a call or an explicit one.
  E = convert(E, To->getType(), /*IsExplicit=*/true);
  if (!E || Shape::of(E->getType()).Form != Shape::Scalar)
    return E;
  auto *Implicit = dyn_cast<ImplicitCastExpr>(E);
  if (Implicit)
    Implicit->setIsPartOfExplicitCast(true);
  return CStyleCastExpr::Create(Context, E->getType(), VK_PRValue, CK_NoOp, E,
                                nullptr, {}, To, Open, Close);
}

static void appendItems(ArrayRef<Expr *> Items, SmallVectorImpl<Expr *> &Flat) {
  for (Expr *Item : Items) {
    if (auto *List = dyn_cast<InitListExpr>(Item))
      appendItems(List->inits(), Flat);
    else
      Flat.push_back(Item);
  }
}

Expr *Typing::construct(QualType To, ArrayRef<Expr *> Items,
                        SourceLocation Loc) {
  SmallVector<Expr *> Flat;
  appendItems(Items, Flat);
  uint64_t Given = 0;
  for (Expr *Item : Flat) {
    if (isa<DesignatedInitExpr>(Item))
      return error(Item->getExprLoc(), "a designator is not part of HLSL");
    if (!checkOperand(Item))
      return nullptr;
    QualType Ty = Item->getType();
    if (!Shape::of(Ty) && !Ty->isRecordType() && !Ty->isConstantArrayType())
      return error(Item->getExprLoc(), quote(Ty) + " has no elements to give");
    Given = llvm::SaturatingAdd(Given, countLeaves(Ty));
  }
  To = getValueType(To);
  if (const IncompleteArrayType *Array = Context.getAsIncompleteArrayType(To)) {
    if (S.RequireCompleteType(Loc, Array->getElementType(),
                              diag::err_incomplete_type))
      return nullptr;
    uint64_t Each = std::max<uint64_t>(countLeaves(Array->getElementType()), 1);
    To = Context.getConstantArrayType(
        Array->getElementType(),
        llvm::APInt(64, std::max<uint64_t>(llvm::divideCeil(Given, Each), 1)),
        nullptr, ArraySizeModifier::Normal, 0);
  }
  if (S.RequireCompleteType(Loc, To, diag::err_incomplete_type))
    return nullptr;
  if (Flat.empty())
    return callBuiltin("zero", To, {}, Loc);
  if (uint64_t Wanted = countLeaves(To); Given != Wanted)
    return error(Loc, Twine("too ") + (Given < Wanted ? "few" : "many") +
                          " elements for " + quote(To) + ": it has " +
                          Twine(Wanted) + ", and " + Twine(Given) +
                          " are given");
  if (Given > MaxLeaves)
    return error(Loc, "a list cannot have more than " + Twine(MaxLeaves) +
                          " elements");

  SmallVector<QualType> Targets;
  appendLeaves(To, Targets);
  ArrayRef<QualType> Rest = Targets;
  for (Expr *&Item : Flat) {
    SmallVector<QualType> Sources;
    appendLeaves(Item->getType(), Sources);
    if (!keepsResources(Sources, Rest))
      return error(Item->getExprLoc(), "cannot convert from " +
                                           quote(Item->getType()) +
                                           " to this part of " + quote(To));
    Item = isLiteral(Item) ? convertScalar(Item, Rest.front()) : read(Item);
    Rest = Rest.drop_front(Sources.size());
  }
  if (Flat.size() == 1 && Shape::of(To).Form == Shape::Scalar)
    return createCast(Context.getTrivialTypeSourceInfo(To, Loc), Flat[0], Loc,
                      Loc);
  return callBuiltin("construct", To, Flat, Loc);
}
