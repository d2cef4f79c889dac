//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Recognises and checks calls of the GenX region intrinsics.
//
//===----------------------------------------------------------------------===//

#include "RegionCall.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::genx;
using namespace llvm::PatternMatch;

bool genx::isGenXIntrinsic(const Function &F, StringRef Stem) {
  StringRef Name = F.getName();
  return Name.consume_front("llvm.genx.") && Name.consume_front(Stem) &&
         (Name.empty() || Name.front() == '.');
}

static const Function *getCallee(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  return Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
}

bool genx::isGenXCall(const Value &V, StringRef Stem) {
  const Function *Callee = getCallee(V);
  return Callee && isGenXIntrinsic(*Callee, Stem);
}

static bool isWriteIntrinsic(const Function &F) {
  return isGenXIntrinsic(F, "wrregioni") || isGenXIntrinsic(F, "wrregionf");
}

bool genx::isRegionIntrinsic(const Function &F) {
  return isGenXIntrinsic(F, "rdregioni") || isGenXIntrinsic(F, "rdregionf") ||
         isWriteIntrinsic(F);
}

bool genx::isRegionCall(const Value &V) {
  const Function *Callee = getCallee(V);
  return Callee && isRegionIntrinsic(*Callee);
}

std::optional<int64_t> genx::getElementBytes(Type *Ty, const DataLayout &DL) {
  Type *Element = Ty->getScalarType();
  if (isa<ScalableVectorType>(Ty) ||
      !(Element->isIntOrPtrTy() || Element->isFloatingPointTy()))
    return std::nullopt;
  uint64_t Bits = DL.getTypeSizeInBits(Element);
  if (!isPowerOf2_64(Bits) || Bits < 8 ||
      (Bits > 64 && !Element->isPointerTy()))
    return std::nullopt;
  return Bits / 8;
}

int64_t genx::getNumElements(Type *Ty) {
  auto *VectorTy = dyn_cast<FixedVectorType>(Ty);
  return VectorTy ? VectorTy->getNumElements() : 1;
}

Value *genx::stripBitCasts(Value *V) {
  while (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  return V;
}

/// Whether \p A and \p B are one value, or copies of one short computation.
static bool isSameOffset(Value *A, Value *B, unsigned Depth = 5) {
  if (A == B)
    return true;
  auto *OpA = dyn_cast<BinaryOperator>(A), *OpB = dyn_cast<BinaryOperator>(B);
  return Depth && OpA && OpB && OpA->getOpcode() == OpB->getOpcode() &&
         isSameOffset(OpA->getOperand(0), OpB->getOperand(0), Depth - 1) &&
         isSameOffset(OpA->getOperand(1), OpB->getOperand(1), Depth - 1);
}

bool RegionAccess::isSameAs(const RegionAccess &Other) const {
  return namesSameBytes(Other) &&
         isSameOffset(VariableOffset, Other.VariableOffset);
}

std::optional<RegionAccess> RegionAccess::retype(Type *VectorTy, Type *NewTy,
                                                 const DataLayout &DL) const {
  std::optional<int64_t> NewBytes = getElementBytes(NewTy, DL);
  if (!NewBytes || getNumElements(VectorTy) * ElementBytes % *NewBytes)
    return std::nullopt;
  std::optional<Region> R = changeElementSize(*NewBytes);
  if (!R || !isInt<32>(R->VStride))
    return std::nullopt;
  return RegionAccess{*R, VariableOffset, Mask};
}

std::optional<SmallVector<int64_t>> RegionAccess::getConstantIndices() const {
  auto *RowOffsets = dyn_cast_if_present<Constant>(VariableOffset);
  if (!isDirect() && !(Addressing == MultiIndirect && RowOffsets))
    return std::nullopt;
  SmallVector<int64_t> Indices;
  for (int64_t K : seq(NumElements)) {
    Indices.push_back(getIndex(K));
    if (isDirect())
      continue;
    auto *RowOffset = dyn_cast_if_present<ConstantInt>(
        RowOffsets->getAggregateElement(K / Width));
    if (!RowOffset)
      return std::nullopt;
    Indices.back() += RowOffset->getZExtValue() / ElementBytes;
  }
  return Indices;
}

static Error parseTypes(RegionCall &RC) {
  Type *VectorTy = RC.Vector->getType();
  Type *PartTy = (RC.Written ? RC.Written : RC.Call)->getType();
  const DataLayout &DL = RC.Call->getDataLayout();
  std::optional<int64_t> Bytes = getElementBytes(VectorTy, DL);
  if (!Bytes || !getElementBytes(PartTy, DL))
    return createStringError(
        "the elements are not pointers or numbers of 1, 2, 4 or 8 bytes in a "
        "vector of fixed length");
  if (PartTy->getScalarType() != VectorTy->getScalarType())
    return createStringError(
        "the region and the vector have different element types");
  if (RC.Written && RC.Call->getType() != VectorTy)
    return createStringError(
        "the result and the old vector have different types");
  RC.Access.ElementBytes = *Bytes;
  RC.Access.NumElements = getNumElements(PartTy);
  return Error::success();
}

static Error parseCount(Value *Operand, StringRef Name, int64_t &Count) {
  auto *C = dyn_cast<ConstantInt>(Operand);
  if (!C || !C->getType()->isIntegerTy(32))
    return createStringError("the " + Name + " is not a constant i32");
  Count = C->getSExtValue();
  return Error::success();
}

/// Parses the vstride, width and stride that \p Operands begins with.
static Error parseShape(const Use *Operands, Region &R) {
  if (Error E = parseCount(Operands[0], "vstride", R.VStride))
    return E;
  if (Error E = parseCount(Operands[1], "width", R.Width))
    return E;
  if (Error E = parseCount(Operands[2], "stride", R.Stride))
    return E;
  if (R.Width == 0)
    return createStringError("the width is zero");
  if (R.Width < 0 || R.NumElements % R.Width)
    return createStringError("the width " + Twine(R.Width) +
                             " does not divide the element count " +
                             Twine(R.NumElements));
  return Error::success();
}

static Error parseOffset(Value *Offset, Value *ParentWidth, RegionAccess &A) {
  Type *Ty = Offset->getType();
  if (!Ty->isIntOrIntVectorTy(16) || isa<ScalableVectorType>(Ty))
    return createStringError("the offset is not an i16 or a vector of them");
  if (!ParentWidth->getType()->isIntegerTy(32))
    return createStringError("the parent width is not an i32");
  if (auto *C = dyn_cast<ConstantInt>(Offset); C && !Ty->isVectorTy()) {
    A.Offset = alignDown(C->getZExtValue(), A.ElementBytes);
    return Error::success();
  }

  if (auto *C = dyn_cast<ConstantInt>(ParentWidth))
    A.ParentWidth = std::max<int64_t>(C->getSExtValue(), 0);
  A.VariableOffset = Offset;
  if (Ty->isVectorTy()) {
    if (getNumElements(Ty) != A.getNumRows())
      return createStringError("there are " + Twine(getNumElements(Ty)) +
                               " offsets for " + Twine(A.getNumRows()) +
                               " rows");
    A.Addressing = Region::MultiIndirect;
    A.VStride = 0;
    return Error::success();
  }

  A.Addressing = Region::Indirect;
  Value *Base;
  ConstantInt *Addend;
  if (match(Offset, m_Add(m_Value(Base), m_ConstantInt(Addend))) &&
      Addend->getSExtValue() % A.ElementBytes == 0) {
    A.VariableOffset = Base;
    A.Offset = Addend->getSExtValue();
  }
  return Error::success();
}

static Error parseMask(Value *Mask, RegionAccess &A) {
  Type *Ty = Mask->getType();
  if (!Ty->isIntOrIntVectorTy(1) || isa<ScalableVectorType>(Ty) ||
      (Ty->isVectorTy() && getNumElements(Ty) != A.NumElements))
    return createStringError("the mask is not an i1 or a <" +
                             Twine(A.NumElements) + " x i1>");
  A.Masked = !match(Mask, m_AllOnes());
  A.Mask = A.Masked ? Mask : nullptr;
  return Error::success();
}

static Error checkBounds(const RegionAccess &A, int64_t VectorElements) {
  auto IsInside = [&](int64_t I) { return I >= 0 && I < VectorElements; };
  if (A.isDirect() && A.isInBounds(VectorElements))
    return Error::success();
  std::optional<SmallVector<int64_t>> Indices = A.getConstantIndices();
  if (!Indices || all_of(*Indices, IsInside))
    return Error::success();
  return createStringError("index " + Twine(*find_if_not(*Indices, IsInside)) +
                           " is out of bounds for a vector of " +
                           Twine(VectorElements) + " elements");
}

Expected<RegionCall> RegionCall::parse(CallInst &Call) {
  bool IsWrite = isWriteIntrinsic(*getCallee(Call));
  unsigned NumOperands = IsWrite ? 8 : 6;
  if (Call.arg_size() != NumOperands)
    return createStringError("expected " + Twine(NumOperands) +
                             " operands, found " + Twine(Call.arg_size()));

  RegionCall RC{&Call, Call.getArgOperand(0),
                IsWrite ? Call.getArgOperand(1) : nullptr, RegionAccess()};
  const Use *Operands = Call.arg_begin() + (IsWrite ? 2 : 1);
  if (Error E = parseTypes(RC))
    return E;
  if (Error E = parseShape(Operands, RC.Access))
    return E;
  if (Error E = parseOffset(Operands[3], Operands[4], RC.Access))
    return E;
  if (IsWrite)
    if (Error E = parseMask(Operands[5], RC.Access))
      return E;
  if (Error E = checkBounds(RC.Access, getNumElements(RC.Vector->getType())))
    return E;
  return RC;
}

void genx::diagnoseMalformedRegion(const CallInst &Call, Error Fault,
                                   DiagnosticSeverity Severity) {
  const Function &F = *Call.getFunction();
  std::string Message;
  raw_string_ostream OS(Message);
  if (const DILocation *Loc = Call.getDebugLoc())
    OS << Loc->getFilename() << ':' << Loc->getLine() << ':'
       << Loc->getColumn();
  else
    OS << F.getParent()->getModuleIdentifier();
  OS << ": malformed region in function '" << F.getName()
     << "': " << toString(std::move(Fault)) << '\n'
     << Call;
  F.getContext().diagnose(DiagnosticInfoGeneric(Message, Severity));
}
