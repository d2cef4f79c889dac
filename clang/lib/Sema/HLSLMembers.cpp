//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Types swizzles, subscripts and `sizeof`.
//
//===----------------------------------------------------------------------===//

#include "HLSLRules.h"
#include "clang/Sema/HLSLTyping.h"

using namespace clang;
using namespace clang::shader;

Expr *Typing::foldPart(Expr *Part) {
  SmallVector<APValue, 1> Value;
  return Part && Shape::of(Part->getType()).Form == Shape::Scalar &&
                 Part->getType().isConstQualified() && Folder.fold(Part, Value)
             ? Folder.createLiteral(Value[0], getValueType(Part->getType()),
                                    Part->getExprLoc())
             : Part;
}

/// Reads `xz` or `rgb`, and for a matrix `_m01_m10` or `_12_21`, as positions
/// in a count by rows. Returns none if one is outside \p Of.
static SmallVector<unsigned, 4> parseSwizzle(StringRef Name, const Shape &Of) {
  SmallVector<unsigned, 4> Picks;
  if (Of.Form != Shape::Matrix) {
    // Clang has names for the halves of a vector.
    for (auto [Half, First, Step] : {std::tuple("lo", 0U, 1U),
                                     {"hi", Of.Columns / 2, 1},
                                     {"even", 0, 2},
                                     {"odd", 1, 2}})
      if (Name == Half && Of.Columns % 2 == 0)
        return Of.Columns == 2 ? decltype(Picks){First}
                               : decltype(Picks){First, First + Step};
    StringRef Letters = StringRef("xyzw").contains(Name[0]) ? "xyzw" : "rgba";
    for (char Letter : Name)
      if (Picks.emplace_back(Letters.find(Letter)) >= Of.Columns)
        return {};
    return Picks;
  }
  bool CountsFromZero = Name.starts_with("_m");
  char First = CountsFromZero ? '0' : '1';
  for (; !Name.empty(); Name = Name.drop_front(2)) {
    if (!Name.consume_front(CountsFromZero ? "_m" : "_") || Name.size() < 2)
      return {};
    unsigned Row = Name[0] - First, Column = Name[1] - First;
    if (Row >= Of.Rows || Column >= Of.Columns)
      return {};
    Picks.push_back(Row * Of.Columns + Column);
  }
  return Picks;
}

/// Returns the result type of a builtin that names a part of \p Whole.
static QualType getPartType(const ASTContext &Context, const Expr *Whole,
                            QualType Part) {
  if (!Whole->isLValue())
    return Part;
  return Context.getLValueReferenceType(
      Whole->getType().isConstant(Context) ? Part.withConst() : Part);
}

static Expr *createUInt(const ASTContext &Context, uint64_t Number,
                        SourceLocation Loc) {
  return IntegerLiteral::Create(
      Context, llvm::APInt(32, Number, false, /*implicitTrunc=*/true),
      Context.UnsignedIntTy, Loc);
}

std::optional<Expr *> Typing::buildMember(Expr *Base, StringRef Name,
                                          SourceLocation Loc) {
  if (!checkOperand(Base))
    return nullptr;
  QualType Ty = getValueType(Base->getType());
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty);
      Array && Name == "Length")
    return createUInt(Context, Array->getZExtSize(), Loc);
  if (std::optional<Resource> Found = Resource::of(Ty)) {
    bool HasPlanes =
        Found->Kind == Resource::Texture && Found->Image.Dim <= spv::Dim3D &&
        (Found->Image.IsMultisampled ? Name == "sample"
                                     : Name == "mips" && Found->hasMips());
    if (HasPlanes)
      return callBuiltin("planes", Ty, read(Base), Loc);
    if (!isResourceMethod(Name))
      return error(Loc, quote(Ty) + " has no member '" + Name + "'");
  }
  Shape Own = Shape::of(Ty);
  if (!Own)
    return std::nullopt;

  SmallVector<unsigned, 4> Picks = parseSwizzle(Name, Own);
  if (Picks.empty() || Picks.size() > 4)
    return error(Loc, "'" + Name + "' is not a swizzle of " + quote(Ty));
  if (isLiteral(Base) || Ty->isEnumeralType())
    Own.Element =
        (Base = convert(Base, getCommonElement(Base), true))->getType();
  QualType Result = Picks.size() == 1
                        ? Own.Element
                        : Context.getExtVectorType(Own.Element, Picks.size());
  bool Repeats = llvm::any_of(
      Picks, [&](unsigned Pick) { return llvm::count(Picks, Pick) > 1; });
  SmallVector<Expr *, 5> Arguments = {Repeats ? read(Base) : Base};
  for (unsigned Pick : Picks)
    Arguments.push_back(createUInt(Context, Pick, Loc));
  return foldPart(callBuiltin(
      "swizzle", getPartType(Context, Arguments[0], Result), Arguments, Loc));
}

static Expr *subscriptResource(Typing &T, Expr *Base, const Resource &Found,
                               Expr *Index, SourceLocation Loc) {
  ASTContext &Context = T.Context;
  QualType Ty = T.getValueType(Base->getType()), UInt = Context.UnsignedIntTy;
  // `.mips[level]` keeps the texture's type until the position follows.
  auto *Planes = dyn_cast<CallExpr>(Base->IgnoreParens());
  StringRef Step = getBuiltinName(Base->IgnoreParens());
  if (Step == "planes")
    return T.callBuiltin("plane", Ty, {{Ty}, {UInt}},
                         {Planes->getArg(0), Index}, Loc);
  if (Found.Kind == Resource::Heap && Step != "heap") {
    const auto *Heap = dyn_cast<DeclRefExpr>(Base->IgnoreParens());
    bool OfSamplers = Heap && Heap->getDecl()->getName().starts_with("Sampler");
    return T.callBuiltin("heap", Ty, {{UInt}, {UInt}},
                         {createUInt(Context, OfSamplers, Loc), Index}, Loc);
  }
  if (Found.Kind == Resource::Structured
          ? Found.IsQueue
          : Found.Kind != Resource::Texture || Found.isSubpass() ||
                Found.Image.Dim == spv::DimCube)
    return T.error(Loc, T.quote(Ty) + " has no subscript");
  if (T.S.RequireCompleteType(Loc, Found.Element, diag::err_incomplete_type))
    return nullptr;

  QualType Result = Context.getLValueReferenceType(
      Found.IsWritable ? Found.Element : Found.Element.withConst());
  if (Found.Kind == Resource::Structured)
    return T.callBuiltin("element", Result, {{Ty}, {UInt}}, {Base, Index}, Loc);
  unsigned Lanes = Found.getPositionLanes();
  return T.callBuiltin(
      "texel", Result,
      {{Ty},
       {Lanes == 1 ? UInt : Context.getExtVectorType(UInt, Lanes)},
       {UInt}},
      {Step == "plane" ? Planes->getArg(0) : Base, Index,
       Step == "plane" ? Planes->getArg(1) : createUInt(Context, 0, Loc)},
      Loc);
}

Expr *Typing::buildSubscript(Expr *Base, Expr *Index, SourceLocation Loc) {
  if (!checkOperand(Base) || !checkOperand(Index))
    return nullptr;
  QualType Ty = getValueType(Base->getType());
  if (std::optional<Resource> Found = Resource::of(Ty))
    return subscriptResource(*this, Base, *Found, Index, Loc);
  if (std::optional<Expr *> Call =
          buildOperatorCall(OO_Subscript, {Base, Index}, Loc))
    return *Call;

  Shape Own = Shape::of(Ty);
  QualType Part = Own.Element;
  uint64_t Count = Own.Columns;
  if (const ArrayType *Array = Context.getAsArrayType(Ty)) {
    Part = Array->getElementType();
    Count = isa<ConstantArrayType>(Array)
                ? cast<ConstantArrayType>(Array)->getZExtSize()
                : UINT64_MAX;
  } else if (Ty->isPointerType()) {
    Part = Ty->getPointeeType();
    Count = UINT64_MAX;
    Base = read(Base);
  } else if (Own.Form == Shape::Matrix) {
    Part = Context.getExtVectorType(Own.Element, Own.Columns);
    Count = Own.Rows;
  } else if (Own.Form != Shape::Vector) {
    return error(Loc, quote(Ty) + " has no subscript");
  }
  if (!Shape::of(Index->getType()) || Shape::of(Index->getType()).size() != 1)
    return error(Index->getExprLoc(),
                 "an index must be a scalar, and this is " +
                     quote(Index->getType()));
  Index =
      createCast(Context.getTrivialTypeSourceInfo(Context.UnsignedIntTy, Loc),
                 Index, Loc, Loc);
  // An array is often indexed past its end in a branch that is never taken.
  if (SmallVector<APValue, 1> Known; Own && Index &&
                                     Folder.fold(Index, Known) &&
                                     Known[0].getInt().getZExtValue() >= Count)
    return error(Index->getExprLoc(), "the index is outside " + quote(Ty));
  return foldPart(
      callBuiltin("[]", getPartType(Context, Base, Part), {Base, Index}, Loc));
}

Expr *Typing::buildSizeOf(QualType Ty, SourceLocation Loc) {
  Ty = getValueType(Ty);
  if (S.RequireCompleteType(Loc, Ty, diag::err_incomplete_type))
    return nullptr;
  if (holdsResource(Ty) || Ty->isPointerType() || Ty->isFunctionType() ||
      countLeaves(Ty) > UINT32_MAX / 8)
    return error(Loc, "'sizeof' does not apply to " + quote(Ty));
  llvm::spirv::DataType Data = describe(Context, Ty, {}, /*IsRowMajor=*/false,
                                        llvm::spirv::Packing::Tight);
  Data.layOut(llvm::spirv::Packing::Tight);
  return createUInt(Context, Data.Size, Loc);
}
