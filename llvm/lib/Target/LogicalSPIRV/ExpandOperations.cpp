//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites the operations that Vulkan's SPIR-V lacks: arithmetic on booleans,
// bit counts of other than 32 bits, and a number of intrinsics.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;

namespace {

/// Each visit returns the replacement, or null to keep the instruction.
class Expander : public InstVisitor<Expander, Value *> {
public:
  explicit Expander(Instruction &I) : B(&I) {}

  Value *visitInstruction(Instruction &) { return nullptr; }
  Value *visitFreezeInst(FreezeInst &I) { return I.getOperand(0); }
  Value *visitBinaryOperator(BinaryOperator &I);
  Value *visitCastInst(CastInst &I);
  Value *visitBitCastInst(BitCastInst &I);
  Value *visitICmpInst(ICmpInst &I);
  Value *visitFCmpInst(FCmpInst &I);
  Value *visitIntrinsicInst(IntrinsicInst &Call);

private:
  Value *call(Intrinsic::ID ID, Value *X) {
    return B.CreateIntrinsic(X->getType(), ID, X);
  }
  Value *toWords(Value *X, bool IsSigned = false) {
    return B.CreateIntCast(X, X->getType()->getWithNewBitWidth(32), IsSigned);
  }
  Value *reduce(Instruction::BinaryOps Op, Value *X);
  Value *isNonZero(Value *X);
  Value *onWords(Intrinsic::ID ID, Value *X);
  Value *dotPacked(IntrinsicInst &Call, bool IsSigned);
  Value *transpose(IntrinsicInst &Call);

  IRBuilder<> B;
};

} // namespace

static bool isBoolean(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

static bool isNativeVector(const Value *V) {
  uint64_t Lanes = getNumParts(V->getType());
  return Lanes >= 2 && Lanes <= 4;
}

Value *Expander::visitBinaryOperator(BinaryOperator &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (isBoolean(&I) && !I.isBitwiseLogicOp())
    return isNonZero(
        B.CreateAnd(B.CreateBinOp(I.getOpcode(), toWords(X), toWords(Y)), 1));
  // Vulkan leaves the remainder of a negative number undefined.
  if (I.getOpcode() == Instruction::SRem)
    return B.CreateSub(X, B.CreateMul(B.CreateSDiv(X, Y), Y));
  return nullptr;
}

Value *Expander::visitCastInst(CastInst &I) {
  Value *X = I.getOperand(0);
  Type *Ty = I.getType();
  if (isBoolean(X)) {
    Constant *True = ConstantFoldCastInstruction(
        I.getOpcode(), ConstantInt::getTrue(X->getType()), Ty);
    return B.CreateSelect(X, True, Constant::getNullValue(Ty));
  }
  if (isBoolean(&I))
    return isNonZero(isa<TruncInst>(I) ? B.CreateAnd(X, 1) : X);
  return nullptr;
}

/// Casts between doubles and words one double at a time, if the words are too
/// many for a vector.
Value *Expander::visitBitCastInst(BitCastInst &I) {
  Value *X = I.getOperand(0);
  unsigned From = getNumParts(X->getType()), To = getNumParts(I.getType());
  if (std::max(From, To) <= 4 || (From != 2 * To && To != 2 * From))
    return nullptr;
  Value *Result = PoisonValue::get(I.getType());
  Type *Lane = I.getType()->getScalarType();
  for (int Pair : seq<int>(std::min(From, To))) {
    if (From > To) {
      Value *Words = B.CreateShuffleVector(X, {2 * Pair, 2 * Pair + 1});
      Result =
          B.CreateInsertElement(Result, B.CreateBitCast(Words, Lane), Pair);
      continue;
    }
    Value *Words = B.CreateBitCast(B.CreateExtractElement(X, Pair),
                                   FixedVectorType::get(Lane, 2));
    for (int Half : {0, 1})
      Result = B.CreateInsertElement(
          Result, B.CreateExtractElement(Words, Half), 2 * Pair + Half);
  }
  return Result;
}

Value *Expander::visitICmpInst(ICmpInst &I) {
  if (!isBoolean(I.getOperand(0)) || I.isEquality())
    return nullptr;
  Value *X = toWords(I.getOperand(0), I.isSigned());
  return B.CreateICmp(I.getPredicate(), X,
                      toWords(I.getOperand(1), I.isSigned()));
}

Value *Expander::visitFCmpInst(FCmpInst &I) {
  FCmpInst::Predicate Test = I.getPredicate();
  if (Test == FCmpInst::FCMP_TRUE || Test == FCmpInst::FCMP_FALSE)
    return ConstantInt::get(I.getType(), Test == FCmpInst::FCMP_TRUE);
  if (Test != FCmpInst::FCMP_ORD && Test != FCmpInst::FCMP_UNO)
    return nullptr;
  Value *Either =
      B.CreateIntrinsic(I.getType(), Intrinsic::spv_isnan, I.getOperand(0));
  Either =
      B.CreateOr(Either, B.CreateIntrinsic(I.getType(), Intrinsic::spv_isnan,
                                           I.getOperand(1)));
  return Test == FCmpInst::FCMP_UNO ? Either : B.CreateNot(Either);
}

Value *Expander::isNonZero(Value *X) {
  if (X->getType()->isFPOrFPVectorTy())
    return B.CreateFCmpUNE(X, Constant::getNullValue(X->getType()));
  return isBoolean(X) ? X : B.CreateIsNotNull(X);
}

Value *Expander::reduce(Instruction::BinaryOps Op, Value *X) {
  if (!X->getType()->isVectorTy())
    return X;
  Value *Result = B.CreateExtractElement(X, B.getInt32(0));
  for (uint64_t Lane : seq<uint64_t>(1, getNumParts(X->getType())))
    Result = B.CreateBinOp(Op, Result, B.CreateExtractElement(X, Lane));
  return Result;
}

/// Does a bit operation on 16 or 64 bits with the one on 32.
Value *Expander::onWords(Intrinsic::ID ID, Value *X) {
  Type *Ty = X->getType();
  unsigned Width = Ty->getScalarSizeInBits();
  if (Width == 32)
    return nullptr;
  if (ID == Intrinsic::spv_firstbitshigh) {
    X = B.CreateXor(X, B.CreateAShr(X, Width - 1));
    ID = Intrinsic::spv_firstbituhigh;
  }

  Value *Low = call(ID, toWords(X));
  Value *High = Width > 32 ? call(ID, toWords(B.CreateLShr(X, 32))) : nullptr;
  if (ID == Intrinsic::ctpop)
    return B.CreateZExtOrTrunc(High ? B.CreateAdd(Low, High) : Low, Ty);
  if (ID == Intrinsic::bitreverse && !High)
    return B.CreateTrunc(B.CreateLShr(Low, 32 - Width), Ty);
  if (ID == Intrinsic::bitreverse) {
    Value *Top = B.CreateShl(B.CreateZExt(Low, Ty), 32);
    return B.CreateOr(Top, B.CreateZExt(High, Ty));
  }
  if (!High)
    return Low;
  // A search that finds no bit gives -1, which stays -1 here.
  return B.CreateBinaryIntrinsic(
      ID == Intrinsic::spv_firstbitlow ? Intrinsic::umin : Intrinsic::smax, Low,
      B.CreateOr(High, 32));
}

Value *Expander::dotPacked(IntrinsicInst &Call, bool IsSigned) {
  Value *Sum = Call.getArgOperand(0);
  for (unsigned Shift : {0, 8, 16, 24}) {
    auto Byte = [&](unsigned Operand) {
      Value *AtTop = B.CreateShl(Call.getArgOperand(Operand), Shift);
      return IsSigned ? B.CreateAShr(AtTop, 24) : B.CreateLShr(AtTop, 24);
    };
    Value *X = Byte(1);
    Sum = B.CreateAdd(Sum, B.CreateMul(X, Byte(2)));
  }
  return Sum;
}

Value *Expander::transpose(IntrinsicInst &Call) {
  int Rows = cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue();
  int Columns = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  SmallVector<int> Mask;
  for (int Row : seq(Rows))
    for (int Column : seq(Columns))
      Mask.push_back(Column * Rows + Row);
  return B.CreateShuffleVector(Call.getArgOperand(0), Mask);
}

Value *Expander::visitIntrinsicInst(IntrinsicInst &Call) {
  if (Call.arg_empty())
    return nullptr;
  Type *Ty = Call.getType();
  Value *X = Call.getArgOperand(0);
  Value *Y = Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr;
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::expect:
  case Intrinsic::canonicalize:
    return X;
  case Intrinsic::exp10:
    return call(
        Intrinsic::exp2,
        B.CreateFMul(X, ConstantFP::get(Ty, numbers::ln10 * numbers::log2e)));
  case Intrinsic::log10:
    return B.CreateFMul(call(Intrinsic::log2, X),
                        ConstantFP::get(Ty, numbers::ln2 * numbers::log10e));
  case Intrinsic::spv_saturate:
    return B.CreateIntrinsic(
        Ty, Intrinsic::spv_nclamp,
        {X, ConstantFP::get(Ty, 0), ConstantFP::get(Ty, 1)});
  case Intrinsic::spv_sign: {
    Value *Zero = Constant::getNullValue(X->getType());
    auto Less = X->getType()->isFPOrFPVectorTy() ? CmpInst::FCMP_OLT
                                                 : CmpInst::ICMP_SLT;
    Value *Positive = B.CreateZExt(B.CreateCmp(Less, Zero, X), Ty);
    return B.CreateSelect(B.CreateCmp(Less, X, Zero),
                          Constant::getAllOnesValue(Ty), Positive);
  }
  case Intrinsic::spv_all:
  case Intrinsic::spv_any:
    if (isNativeVector(X))
      return isBoolean(X) ? nullptr : B.CreateIntrinsic(Ty, ID, isNonZero(X));
    return reduce(ID == Intrinsic::spv_all ? Instruction::And : Instruction::Or,
                  isNonZero(X));
  case Intrinsic::spv_fdot:
    return isNativeVector(X) ? nullptr
                             : reduce(Instruction::FAdd, B.CreateFMul(X, Y));
  case Intrinsic::spv_sdot:
  case Intrinsic::spv_udot:
    return reduce(Instruction::Add, B.CreateMul(X, Y));
  case Intrinsic::spv_dot4add_i8packed:
  case Intrinsic::spv_dot4add_u8packed:
    return dotPacked(Call, ID == Intrinsic::spv_dot4add_i8packed);
  case Intrinsic::bitreverse:
  case Intrinsic::ctpop:
  case Intrinsic::spv_firstbitlow:
  case Intrinsic::spv_firstbitshigh:
  case Intrinsic::spv_firstbituhigh:
    return onWords(ID, X);
  // The optimiser rotates the value of a switch whose cases are evenly spaced.
  case Intrinsic::fshl: {
    unsigned Width = Ty->getScalarSizeInBits();
    Value *Count = B.CreateAnd(Call.getArgOperand(2), Width - 1);
    Value *High = B.CreateShl(X, Count);
    Value *Low = B.CreateLShr(Y, 1);
    return B.CreateOr(High, B.CreateLShr(Low, B.CreateXor(Count, Width - 1)));
  }
  case Intrinsic::uadd_with_overflow: {
    Value *Sum = B.CreateAdd(X, Y);
    Value *Result = B.CreateInsertValue(PoisonValue::get(Ty), Sum, 0);
    return B.CreateInsertValue(Result, B.CreateICmpULT(Sum, X), 1);
  }
  case Intrinsic::matrix_transpose:
    return transpose(Call);
  default:
    return nullptr;
  }
}

void spirv::expandOperations(Function &F) {
  // An expansion may itself convert a boolean.
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (Instruction *I : collect<Instruction>(F)) {
      if (Value *Replacement = Expander(*I).visit(*I)) {
        replaceAndErase(*I, Replacement);
        Changed = true;
      }
    }
  }
}
