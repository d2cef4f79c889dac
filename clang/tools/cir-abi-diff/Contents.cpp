//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Flattens a constant into its bytes and addresses.
//
//===----------------------------------------------------------------------===//

#include "Contents.h"
#include "Subjects.h"
#include "Traits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

/// Pairs of an offset and what is there, in order and without the zeros.
using Image = std::vector<std::pair<uint64_t, std::string>>;

static std::string getAddressForm(const Constant *C, const DataLayout &Layout,
                                  int64_t Addend = 0) {
  const auto *Expr = dyn_cast<ConstantExpr>(C);
  if (Expr && Expr->isCast())
    return getAddressForm(Expr->getOperand(0), Layout, Addend);
  if (Expr && Expr->getOpcode() == Instruction::Add && !Addend)
    if (const auto *Number = dyn_cast<ConstantInt>(Expr->getOperand(1));
        Number && Number->getBitWidth() <= 64)
      return getAddressForm(Expr->getOperand(0), Layout,
                            Number->getSExtValue());
  if (!C->getType()->isPointerTy())
    return "an expression";
  auto [Base, Offset] = Subjects(Layout).split(C);
  const auto *Symbol = dyn_cast<GlobalValue>(Base);
  return formatv("{0} + {1}",
                 Symbol && !isAnonymous(*Symbol) ? Symbol->getName()
                                                 : "an unnamed object",
                 int64_t(uint64_t(Offset) + Addend));
}

static void flatten(Constant *C, uint64_t Offset, const DataLayout &Layout,
                    Image &Result) {
  if (C->isNullValue() || isa<UndefValue>(C))
    return;
  if (isa<ConstantStruct, ConstantArray>(C)) {
    auto *Struct = dyn_cast<StructType>(C->getType());
    for (const Use &Part : C->operands()) {
      unsigned Index = Part.getOperandNo();
      uint64_t Step =
          Struct ? Layout.getStructLayout(Struct)->getElementOffset(Index)
                 : Index * Layout.getTypeAllocSize(Part->getType());
      flatten(cast<Constant>(Part), Offset + Step, Layout, Result);
    }
    return;
  }
  Type *Byte = Type::getInt8Ty(C->getContext());
  uint64_t Size = Layout.getTypeStoreSize(C->getType());
  for (uint64_t I = 0; I < Size; ++I) {
    const auto *Value = dyn_cast_or_null<ConstantInt>(
        ConstantFoldLoadFromConst(C, Byte, APInt(64, I), Layout));
    if (!Value)
      return void(Result.emplace_back(Offset, getAddressForm(C, Layout)));
    if (!Value->isZero())
      Result.emplace_back(Offset + I, utostr(Value->getZExtValue()));
  }
}

std::optional<std::pair<std::string, std::string>>
abidiff::findDifferentContents(const GlobalVariable &A,
                               const GlobalVariable &B) {
  if (A.getInitializer() == B.getInitializer())
    return std::nullopt;
  auto GetImage = [](const GlobalVariable &Variable) {
    Image Result;
    flatten(const_cast<Constant *>(Variable.getInitializer()), 0,
            Variable.getDataLayout(), Result);
    Result.emplace_back(UINT64_MAX, "");
    return Result;
  };
  Image First = GetImage(A), Second = GetImage(B);
  auto [InFirst, InSecond] = mismatch(First, Second);
  if (InFirst == First.end())
    return std::nullopt;
  uint64_t Offset = std::min(InFirst->first, InSecond->first);
  auto GetForm = [&](const Image::value_type &Entry) {
    return formatv("{0} at byte {1}",
                   Entry.first == Offset ? Entry.second : "0", Offset)
        .str();
  };
  return std::pair(GetForm(*InFirst), GetForm(*InSecond));
}
