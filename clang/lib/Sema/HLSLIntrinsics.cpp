//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Types the call of an intrinsic, or of a resource's method, by its signature.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"
#include "HLSLSignatures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::shader;

namespace {

struct Formal {
  StringRef Ty, Name;
  bool IsOut, IsReference, IsInOut;
};

class IntrinsicCall {
public:
  IntrinsicCall(Typing &T, StringRef Name, CallSite &Call)
      : T(T), Context(T.Context), Name(Name), Call(Call),
        Arguments(Call.Arguments),
        Object(Call.Object ? Resource::of(Call.Object->getType())
                           : std::nullopt) {}

  Expr *build();

private:
  /// Returns false if \p Row takes another number of arguments.
  bool parse(const Signature &Row);
  bool unify(const Signature &Row);
  QualType getElement(const Signature &Row, ArrayRef<Expr *> Sources);
  QualType getTemplateArgument();
  QualType getType(StringRef Text);
  Expr *finish(QualType Result, SmallVector<Parameter> Parameters);

  Expr *buildSpecial();
  Expr *buildProduct();
  Expr *buildDimensions();
  std::nullptr_t mismatch();

  Typing &T;
  ASTContext &Context;
  StringRef Name;
  CallSite &Call;
  ArrayRef<Expr *> Arguments;
  std::optional<Resource> Object;
  SmallVector<Formal> Formals;
  Shape Common;
  /// What R stands for.
  QualType Element;
};

} // namespace

std::nullptr_t IntrinsicCall::mismatch() {
  std::string Types;
  for (const Expr *Argument : Arguments)
    Types += (Types.empty() ? "" : ", ") + T.quote(Argument->getType());
  return T.error(Call.Loc, "'" + Name + "' does not take (" + Types + ")");
}

bool IntrinsicCall::parse(const Signature &Row) {
  Formals.clear();
  std::optional<size_t> Required;
  for (StringRef Text : llvm::split(Row.Parameters, ", ")) {
    if (Text.consume_front("? "))
      Required = Formals.size();
    bool IsOut = Text.consume_front("out "), IsRef = Text.consume_front("ref ");
    bool IsInOut = Text.consume_front("inout ");
    auto [Ty, Label] = Text.split(' ');
    if (!Text.empty() &&
        !(Label == "offset" && Object->Image.Dim == spv::DimCube) &&
        !(Label == "sampler" && Object->IsCombined))
      Formals.push_back({Ty, Label, IsOut, IsRef, IsInOut});
  }
  if (Arguments.size() > Formals.size() ||
      Arguments.size() < Required.value_or(Formals.size()))
    return false;
  Formals.truncate(Arguments.size());
  return llvm::all_of(llvm::zip(Formals, Arguments), [&](auto Pair) {
    std::optional<Resource> Given = Resource::of(std::get<1>(Pair)->getType());
    return !Given || Given->Kind == Resource::Heap || !Object ||
           Given->Name == std::get<0>(Pair).Ty;
  });
}

QualType IntrinsicCall::getElement(const Signature &Row,
                                   ArrayRef<Expr *> Sources) {
  QualType Ty = T.getCommonElement(Sources);
  bool IsFloat = Ty->isRealFloatingType();
  unsigned Width = Row.Of == Signature::Bits16 ? 16 : 32;
  switch (Row.Of) {
  case Signature::Word:
  case Signature::LongWord:
    return Context.getIntTypeForBitwidth(Row.Of == Signature::Word ? 32 : 64,
                                         Ty->isSignedIntegerType() &&
                                             !T.isLiteral(Sources[0]));
  case Signature::Number:
  case Signature::Integer:
    return Ty->isBooleanType() || (IsFloat && Row.Of == Signature::Integer)
               ? Context.IntTy
               : Ty;
  case Signature::Wide:
    return IsFloat ? Ty : Context.FloatTy;
  case Signature::Real:
    return Ty->isHalfType() ? Ty : Context.FloatTy;
  case Signature::Bits16:
  case Signature::Bits32:
    if (IsFloat)
      return Width == 16 ? Context.HalfTy : Context.FloatTy;
    return Context.getIntTypeForBitwidth(Width, Ty->isSignedIntegerType());
  default:
    return Ty;
  }
}

bool IntrinsicCall::unify(const Signature &Row) {
  SmallVector<Expr *> Shapes, Elements;
  for (auto [Own, Argument] : llvm::zip(Formals, Arguments)) {
    bool GivesShape = Own.Ty == "T" || Own.Ty.ends_with("*");
    bool GivesElement = Own.Ty == "T" || Own.Ty.starts_with("E");
    if (Own.IsOut || (!GivesShape && !GivesElement))
      continue;
    if (!Shape::of(Argument->getType()))
      return false;
    if (GivesShape)
      Shapes.push_back(Argument);
    if (GivesElement)
      Elements.push_back(Argument);
    // What an atomic changes has the last word.
    if (Own.IsReference)
      break;
  }
  Common = Shapes.empty() ? Shape{Shape::Scalar} : T.getCommonShape(Shapes);
  if (Common.Form == Shape::Matrix && !Row.TakesMatrices) {
    if (Common.Rows != 1 && Common.Columns != 1)
      return false;
    Common = {Shape::Vector, {}, 1, Common.size()};
  }
  if (!Elements.empty())
    Common.Element = getElement(Row, Elements);
  return bool(Common);
}

/// Returns the type that a byte-address buffer loads or stores, or null.
QualType IntrinsicCall::getTemplateArgument() {
  QualType Ty = Context.UnsignedIntTy;
  if (Call.Explicit && Call.Explicit->size() == 1 &&
      (*Call.Explicit)[0].getArgument().getKind() == TemplateArgument::Type)
    Ty = (*Call.Explicit)[0].getArgument().getAsType();
  else if (Call.Explicit)
    return {};
  else if (Name.ends_with("Store") && Arguments.size() >= 2 &&
           !T.isLiteral(Arguments[1]))
    Ty = Arguments[1]->getType();
  else if (Name.ends_with("Store") && Arguments.size() >= 2 &&
           Arguments[1]->getType()->isRealFloatingType())
    Ty = Context.FloatTy;
  Ty = T.getValueType(Ty);
  return T.S.isCompleteType(Call.Loc, Ty) && !holdsResource(Ty) &&
                 !Ty->isPointerType() && countLeaves(Ty) <= UINT16_MAX
             ? Ty
             : QualType();
}

QualType IntrinsicCall::getType(StringRef Text) {
  if (Text == "T")
    return Common.with(Context, Common.Element);
  if (Text == "R")
    return Element;
  StringRef Stem = Text.rtrim("1234x*#@+"), Size = Text.drop_front(Stem.size());
  bool Has16Bits = T.S.getLangOpts().NativeInt16Type;
  QualType Lane =
      llvm::StringSwitch<QualType>(Stem)
          .Case("E", Common.Element)
          .Case("void", Context.VoidTy)
          .Case("bool", Context.BoolTy)
          .Case("int", Context.IntTy)
          .Case("uint", Context.UnsignedIntTy)
          .Case("half", Context.HalfTy)
          .Case("float", Context.FloatTy)
          .Case("double", Context.DoubleTy)
          .Case("int16_t", Has16Bits ? Context.ShortTy : QualType())
          .Case("uint16_t", Has16Bits ? Context.UnsignedShortTy : QualType())
          .Case("uint64_t", Context.UnsignedLongTy)
          .Default({});
  if (Stem == "S")
    Lane = Shape::of(Element).Element;
  if (Lane.isNull()) {
    // The shader cannot have an argument of a type that it does not name.
    const auto *Library = Context.getTranslationUnitDecl()
                              ->lookup(&Context.Idents.get("hlsl"))
                              .find_first<NamespaceDecl>();
    const auto *Record =
        Library->lookup(&Context.Idents.get(Text)).find_first<CXXRecordDecl>();
    return Record ? Context.getCanonicalTagType(Record) : QualType();
  }
  if (Size == "*")
    return Common.with(Context, Lane);
  if (Size.size() == 3)
    return Context.getConstantMatrixType(Lane, Size[0] - '0', Size[2] - '0');
  unsigned Lanes = Size.empty()  ? 1
                   : Size == "#" ? Object->getDimensions()
                   : Size == "@" ? Object->getPositionLanes()
                   : Size == "+" ? Object->getPositionLanes() + 1
                                 : Size[0] - '0';
  return Lanes == 1 ? Lane : Context.getExtVectorType(Lane, Lanes);
}

Expr *IntrinsicCall::finish(QualType Result,
                            SmallVector<Parameter> Parameters) {
  if (!Object)
    return T.callBuiltin(Name, Result, Parameters, Arguments, Call.Loc);
  Parameters.insert(Parameters.begin(), {Call.Object->getType()});
  Call.Arguments.insert(Call.Arguments.begin(), Call.Object);
  return T.callBuiltin(("." + Name).str(), Result, Parameters, Call.Arguments,
                       Call.Loc);
}

/// A vector is a row on the left of a matrix, and a column on its right.
Expr *IntrinsicCall::buildProduct() {
  Shape Left = Shape::of(Arguments[0]->getType());
  Shape Right = Shape::of(Arguments[1]->getType());
  QualType Lane = getElement({"", "", "", Signature::Number}, Arguments);
  if (Left.Form == Shape::Scalar || Right.Form == Shape::Scalar) {
    QualType Ty =
        (Left.Form == Shape::Scalar ? Right : Left).with(Context, Lane);
    return finish(Ty,
                  {{Left.with(Context, Lane)}, {Right.with(Context, Lane)}});
  }
  unsigned &Inner = Right.Form == Shape::Matrix ? Right.Rows : Right.Columns;
  // A vector of one stands for as many as are needed.
  if (Left.Form == Shape::Vector && Left.Columns == 1)
    Left.Columns = Inner;
  if (Right.Form == Shape::Vector && Inner == 1)
    Inner = Left.Columns;
  Left.Columns = Inner = std::min(Left.Columns, Inner);
  Shape Result = {Shape::Scalar};
  if (Left.Form == Shape::Matrix && Right.Form == Shape::Matrix)
    Result = {Shape::Matrix, {}, Left.Rows, Right.Columns};
  else if (Left.Form != Right.Form)
    Result = {Shape::Vector,
              {},
              1,
              Left.Form == Shape::Matrix ? Left.Rows : Right.Columns};
  return finish(Result.with(Context, Lane),
                {{Left.with(Context, Lane)}, {Right.with(Context, Lane)}});
}

Expr *IntrinsicCall::buildDimensions() {
  size_t Count =
      (Object->Image.Dim == spv::DimCube ? 2 : Object->getDimensions()) +
      Object->Image.IsArrayed + Object->Image.IsMultisampled;
  bool HasLevel = Object->hasMips() && Arguments.size() == Count + 2;
  if (!HasLevel && Arguments.size() != Count)
    return mismatch();
  SmallVector<Parameter> Parameters(
      Arguments.size(), {Context.UnsignedIntTy, "", ParameterABI::HLSLOut});
  if (HasLevel)
    Parameters[0] = {Context.UnsignedIntTy, "level"};
  return finish(Context.VoidTy, Parameters);
}

Expr *IntrinsicCall::buildSpecial() {
  if (Name == "GetDimensions")
    return buildDimensions();
  if (Name == "__hlsl_constant" && Arguments.size() == 1) {
    SmallVector<APValue, 1> Value;
    if (Arguments[0]->isValueDependent() ||
        isa<StringLiteral>(Arguments[0]->IgnoreParens()))
      return Arguments[0];
    Shape Own = Shape::of(Arguments[0]->getType());
    if (!Own || Own.size() != 1 || !T.Folder.fold(Arguments[0], Value))
      return T.error(Call.Loc,
                     "the argument of an attribute must be a constant");
    return T.Folder.createLiteral(Value[0], T.getCommonElement(Arguments),
                                  Call.Loc);
  }
  bool HasFormat = Name == "printf" && !Arguments.empty() &&
                   isa<StringLiteral>(Arguments[0]->IgnoreParens());
  SmallVector<Parameter> Parameters;
  for (const Expr *Argument : Arguments.drop_front(HasFormat)) {
    Shape Own = Shape::of(Argument->getType());
    if (!Own || (HasFormat && Own.Form == Shape::Matrix))
      return mismatch();
    Parameters.push_back({Argument->getType()});
  }
  if (HasFormat) {
    Parameters.insert(Parameters.begin(), {Context.getLValueReferenceType(
                                              Arguments[0]->getType())});
    return finish(Context.VoidTy, Parameters);
  }
  if (Name == "mul" && Arguments.size() == 2)
    return buildProduct();
  Shape Own = Arguments.size() == 1 ? Shape::of(Parameters[0].Ty) : Shape();
  if (Name == "transpose" && Own.Form == Shape::Matrix)
    return finish(
        Context.getConstantMatrixType(Own.Element, Own.Columns, Own.Rows),
        Parameters);
  if (Name != "determinant" || Own.Form != Shape::Matrix ||
      Own.Rows != Own.Columns)
    return mismatch();
  QualType Lane = getElement({"", "", "", Signature::Real}, Arguments);
  return finish(Lane, {{Own.with(Context, Lane)}});
}

Expr *IntrinsicCall::build() {
  bool IsTyped = Object ? Object->Kind == Resource::ByteAddress &&
                              (Name == "Load" || Name == "Store")
                        : Name.starts_with("vk::RawBuffer");
  if (Call.Explicit && !IsTyped)
    return T.error(Call.Loc, "'" + Name + "' takes no template arguments");
  Element = IsTyped  ? getTemplateArgument()
            : Object ? Object->Element
                     : QualType();
  if (IsTyped && Element.isNull())
    return T.error(Call.Loc, "'" + Name + "' needs one type of plain data");
  if (!Element.isNull() &&
      T.S.RequireCompleteType(Call.Loc, Element, diag::err_incomplete_type))
    return nullptr;
  if (Name == "select" && Arguments.size() == 3 &&
      !Shape::of(Arguments[1]->getType()))
    return T.buildConditional(Arguments[0], Arguments[1], Arguments[2],
                              Call.Loc, Call.Loc);

  bool Exists = !Object;
  for (const Signature *Row : getSignatures(Name, Object.has_value())) {
    if (Object && !Row->AppliesTo(*Object))
      continue;
    Exists = true;
    if (Row->Of == Signature::Special)
      return buildSpecial();
    if (!parse(*Row) || !unify(*Row))
      continue;
    SmallVector<Parameter> Parameters;
    for (auto [Own, Argument] : llvm::zip(Formals, Arguments)) {
      QualType Given = T.getValueType(Argument->getType());
      bool IsData = Given->isRecordType() && !holdsResource(Given);
      QualType Ty = Own.Ty != "P" ? getType(Own.Ty)
                    : IsData      ? Given
                                  : QualType();
      if (Ty.isNull() || (Own.IsReference && Common.size() != 1))
        return mismatch();
      if (Own.IsReference && !T.checkWritable(Argument))
        return nullptr;
      Parameters.push_back(
          {Own.IsReference ? Context.getLValueReferenceType(Ty) : Ty, Own.Name,
           Own.IsInOut ? ParameterABI::HLSLInOut
           : Own.IsOut ? ParameterABI::HLSLOut
                       : ParameterABI::Ordinary});
    }
    QualType Result = getType(Row->Result);
    if (Result.isNull() ||
        (Row->Of == Signature::Bits16 && !T.S.getLangOpts().NativeInt16Type))
      return Object ? mismatch()
                    : T.error(Call.Loc,
                              "'" + Name + "' needs '-enable-16bit-types'");
    return finish(Result, Parameters);
  }
  if (Exists)
    return mismatch();
  return T.error(Call.Loc, T.quote(Call.Object->getType()) +
                               " has no method '" + Name + "'");
}

Expr *Typing::buildIntrinsic(StringRef Name, CallSite &Call) {
  Expr *Built = IntrinsicCall(*this, Name, Call).build();
  // These two may give the bound of an array.
  SmallVector<APValue, 1> Value;
  if (Built && (Name == "min" || Name == "max") &&
      Built->getType()->isIntegerType() && Folder.fold(Built, Value))
    return Folder.createLiteral(Value[0], Built->getType(), Call.Loc);
  return Built;
}
