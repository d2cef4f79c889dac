//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes region calls, their declarations and their offset arithmetic.
//
//===----------------------------------------------------------------------===//

#include "RegionBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::genx;

/// Appends \p Ty to \p Name the way that LLVM names an overloaded intrinsic.
static void appendSuffix(std::string &Name, Type *Ty) {
  raw_string_ostream OS(Name);
  OS << '.';
  if (Ty->isVectorTy())
    OS << 'v' << getNumElements(Ty);
  Type *Element = Ty->getScalarType();
  if (Element->isPointerTy())
    OS << 'p' << Element->getPointerAddressSpace();
  else if (Element->isBFloatTy())
    OS << "bf16";
  else
    OS << (Element->isIntegerTy() ? 'i' : 'f')
       << Element->getScalarSizeInBits();
}

static Function *getOrDeclare(Module &M, const std::string &Name,
                              FunctionType *Ty) {
  // Suffixes are free-form, so the module may use this name for another type.
  std::string Candidate = Name;
  for (unsigned N = 1; GlobalValue *Taken = M.getNamedValue(Candidate); ++N) {
    if (isa<Function>(Taken) && Taken->getValueType() == Ty)
      return cast<Function>(Taken);
    Candidate = Name + '.' + std::to_string(N);
  }
  Function *F = Function::Create(Ty, Function::ExternalLinkage, Candidate, M);
  F->setDoesNotAccessMemory();
  F->setDoesNotThrow();
  F->setWillReturn();
  return F;
}

Value *RegionBuilder::createRegionCall(Type *ResultTy, Value *Vector,
                                       Value *Written, const RegionAccess &A) {
  assert((getNumElements(Written ? Written->getType() : ResultTy) ==
          A.NumElements) &&
         "the value has one element for each of the region");
  assert(A.Width > 0 && A.NumElements % A.Width == 0 &&
         "a region is made of whole rows");
  std::string Name = Written ? "llvm.genx.wrregion" : "llvm.genx.rdregion";
  Name += ResultTy->isFPOrFPVectorTy() ? 'f' : 'i';
  appendSuffix(Name, ResultTy);
  appendSuffix(Name, (Written ? Written : Vector)->getType());

  SmallVector<Value *, 8> Args = {Vector};
  if (Written)
    Args.push_back(Written);
  for (int64_t Count : {A.VStride, A.Width, A.Stride})
    Args.push_back(getInt32(Count));
  Args.push_back(createOffset(A));
  appendSuffix(Name, Args.back()->getType());
  if (A.ParentWidth)
    Args.push_back(getInt32(A.ParentWidth));
  else
    Args.push_back(UndefValue::get(getInt32Ty()));
  if (Written) {
    Args.push_back(A.Mask ? A.Mask : getTrue());
    appendSuffix(Name, Args.back()->getType());
  }

  auto Params = map_to_vector(Args, [](Value *V) { return V->getType(); });
  return CreateCall(
      getOrDeclare(M, Name, FunctionType::get(ResultTy, Params, false)), Args);
}

Value *RegionBuilder::createRead(Type *ResultTy, Value *Vector,
                                 const RegionAccess &A) {
  return createRegionCall(ResultTy, Vector, nullptr, A);
}

Value *RegionBuilder::createWrite(Value *Vector, Value *Written,
                                  const RegionAccess &A) {
  return createRegionCall(Vector->getType(), Vector, Written, A);
}

Value *RegionBuilder::createCast(Value *V, Type *Ty) {
  return V->getType() == Ty ? V : CreateBitCast(stripBitCasts(V), Ty);
}

Value *RegionBuilder::createElementCast(Value *Vector, Type *Ty) {
  Type *Element = Ty->getScalarType();
  const DataLayout &DL = getDataLayout();
  uint64_t Count =
      DL.getTypeSizeInBits(Vector->getType()) / DL.getTypeSizeInBits(Element);
  assert(DL.getTypeSizeInBits(Element) * Count ==
             DL.getTypeSizeInBits(Vector->getType()) &&
         "the new elements cover the vector exactly");
  return createCast(Vector, FixedVectorType::get(Element, Count));
}

/// Offsets wrap at 16 bits, which does no harm as long as the final one fits.
static Constant *getOffsetConstant(Type *Ty, int64_t Value) {
  return ConstantInt::get(Ty, static_cast<uint16_t>(Value));
}

Value *RegionBuilder::createOffset(const RegionAccess &A) {
  if (A.isDirect())
    return getOffsetConstant(getInt16Ty(), A.Offset);
  assert(A.VariableOffset && "an indirect region has a run-time offset");
  if (!A.Offset)
    return A.VariableOffset;
  return CreateAdd(A.VariableOffset,
                   getOffsetConstant(A.VariableOffset->getType(), A.Offset));
}

Value *RegionBuilder::createScaled(Value *V, int64_t Factor) {
  return Factor == 1 ? V
                     : CreateMul(V, getOffsetConstant(V->getType(), Factor));
}

bool RegionBuilder::isAligned(const RegionAccess &A) const {
  return A.isDirect() ||
         computeKnownBits(A.VariableOffset, getDataLayout())
                 .countMinTrailingZeros() >= Log2_64(A.ElementBytes);
}

void RegionBuilder::alignOffset(RegionAccess &A) {
  if (!isAligned(A))
    A.VariableOffset = CreateAnd(
        A.VariableOffset,
        getOffsetConstant(A.VariableOffset->getType(), -A.ElementBytes));
}

/// Emits how far the first element of the indirect region \p Inner is from the
/// start of \p Outer, in bytes of the vector that \p Outer is a region of.
Value *RegionBuilder::createOffsetInVector(const RegionAccess &Outer,
                                           RegionAccess Inner) {
  assert(!Inner.isDirect() && "a direct offset is composed at compile time");
  if (std::optional<int64_t> Stride = Outer.getLinearStride()) {
    if (*Stride != 1 || !isAligned(Outer))
      alignOffset(Inner);
    return createScaled(createOffset(Inner), *Stride);
  }
  int64_t Bytes = Outer.ElementBytes;
  Value *K = CreateLShr(createOffset(Inner), Log2_64(Bytes));
  Value *Width = getInt16(Outer.Width);
  Value *Row = createScaled(CreateUDiv(K, Width), Outer.VStride * Bytes);
  Value *Column = createScaled(CreateURem(K, Width), Outer.Stride * Bytes);
  return CreateAdd(Row, Column);
}

std::optional<RegionAccess> RegionBuilder::compose(Type *VectorTy,
                                                   const RegionAccess &Outer,
                                                   const RegionAccess &Inner) {
  std::optional<Region> R = Outer.compose(Inner);
  if (!R || !R->isEncodable())
    return std::nullopt;
  // A run-time offset has to be able to reach every element.
  int64_t Last = std::max(getNumElements(VectorTy), Outer.NumElements) - 1;
  if (!R->isDirect() && !isInt<16>(Last * R->ElementBytes))
    return std::nullopt;

  Value *Variable = Outer.VariableOffset;
  if (!Inner.isDirect()) {
    Value *Within = createOffsetInVector(Outer, Inner);
    Variable = Variable ? CreateAdd(Variable, Within) : Within;
  }
  return RegionAccess{*R, Variable, Inner.Mask};
}
