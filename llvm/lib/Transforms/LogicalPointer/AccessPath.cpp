//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts between chains of GEPs, positions counted in scalars, and paths.
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;

uint64_t logical::countScalars(Type *Ty) {
  if (isa<ArrayType, FixedVectorType>(Ty))
    return getNumParts(Ty) * countScalars(getPartType(Ty, 0));
  if (!Ty->isStructTy())
    return isPadding(Ty) ? 0 : 1;
  uint64_t Count = 0;
  for (Type *Member : Ty->subtypes())
    Count += countScalars(Member);
  return Count;
}

Value *LinearIndex::materialize(IRBuilderBase &B) const {
  Value *Sum = Constant || Terms.empty() ? B.getInt32(Constant) : nullptr;
  for (auto [Index, Scale] : Terms) {
    Value *Term = B.CreateZExtOrTrunc(Index, B.getInt32Ty());
    if (Scale != 1)
      Term = B.CreateMul(Term, B.getInt32(Scale));
    Sum = Sum ? B.CreateAdd(Sum, Term) : Term;
  }
  return Sum;
}

static void addPath(LinearIndex &Offset, Type *Ty, ArrayRef<Use> Indices) {
  for (Value *Index : Indices) {
    Type *Part = StructuredGEPInst::getTypeAtIndex(Ty, Index);
    auto *Known = dyn_cast<ConstantInt>(Index);
    if (auto *Struct = dyn_cast<StructType>(Ty)) {
      for (Type *Before : Struct->elements().take_front(Known->getZExtValue()))
        Offset.Constant += countScalars(Before);
    } else if (!Known) {
      Offset.Terms.push_back({Index, countScalars(Part)});
    } else if (getNumParts(Ty) == 0 || Known->getValue().ult(getNumParts(Ty))) {
      // Any other constant gives poison, for which element 0 will do.
      Offset.Constant += Known->getZExtValue() * countScalars(Part);
    }
    Ty = Part;
  }
}

ScalarAddress ScalarAddress::of(Value *Pointer) {
  LinearIndex Offset;
  while (true) {
    if (auto *GEP = dyn_cast<StructuredGEPInst>(Pointer)) {
      addPath(Offset, GEP->getBaseType(),
              {GEP->arg_begin() + 1, GEP->arg_end()});
      Pointer = GEP->getPointerOperand();
    } else if (auto *GEP = dyn_cast<GEPOperator>(Pointer);
               GEP && !GEP->getSourceElementType()->isIntegerTy(8)) {
      addPath(Offset, ArrayType::get(GEP->getSourceElementType(), 0),
              {GEP->idx_begin(), GEP->idx_end()});
      Pointer = GEP->getPointerOperand();
    } else if (auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer)) {
      Pointer = Cast->getPointerOperand();
    } else {
      return {Pointer, std::move(Offset)};
    }
  }
}

/// Takes from \p Offset the scalars before the member of \p Ty that holds it.
static std::optional<LinearIndex> takeMember(StructType *Ty,
                                             LinearIndex &Offset) {
  for (auto [Index, Member] : enumerate(Ty->elements())) {
    uint64_t Count = countScalars(Member);
    if (Offset.Constant < Count)
      return LinearIndex{Index, {}};
    Offset.Constant -= Count;
  }
  return std::nullopt;
}

/// Takes from \p Offset all that steps over whole elements of \p Ty.
static std::optional<LinearIndex> takeElement(Type *Ty, LinearIndex &Offset) {
  uint64_t Stride = countScalars(getPartType(Ty, 0));
  if (Stride == 0 ||
      (getNumParts(Ty) != 0 && Offset.Constant >= countScalars(Ty)))
    return std::nullopt;
  LinearIndex Index = {Offset.Constant / Stride, {}};
  Offset.Constant %= Stride;
  erase_if(Offset.Terms, [&](LinearIndex::Term Term) {
    if (Term.Scale % Stride != 0)
      return false;
    Index.Terms.push_back({Term.Index, Term.Scale / Stride});
    return true;
  });
  return Index;
}

std::optional<AccessPath> AccessPath::find(Type *Root, LinearIndex Offset,
                                           Type *Wanted) {
  AccessPath Path = {{}, Root};
  while (true) {
    Type *Ty = Path.Reached;
    bool IsScalar = !isa<StructType, ArrayType, FixedVectorType>(Ty);
    if (Offset.Constant == 0 && Offset.Terms.empty() &&
        (Ty == Wanted || IsScalar))
      return Path;
    if (IsScalar)
      return std::nullopt;
    if (Ty->isStructTy() && cast<StructType>(Ty)->hasName() &&
        Ty->getStructName().starts_with(RowMajorName)) {
      if (!Offset.Terms.empty())
        return std::nullopt;
      uint64_t Rows = getNumParts(getPartType(Ty, 0));
      Offset.Constant = Offset.Constant % Rows * (countScalars(Ty) / Rows) +
                        Offset.Constant / Rows;
      Wanted = nullptr;
    }
    std::optional<LinearIndex> Index =
        Ty->isStructTy() ? takeMember(cast<StructType>(Ty), Offset)
                         : takeElement(Ty, Offset);
    if (!Index)
      return std::nullopt;
    Path.Reached = getPartType(Ty, Index->Constant);
    Path.Indices.push_back(std::move(*Index));
  }
}
