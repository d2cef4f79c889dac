//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Corrects the IR that stock CodeGen makes for a shader, where it does not mean
// what the HLSL does.
//
//===----------------------------------------------------------------------===//

#include "HLSLFixups.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::logical;

/// `*` on matrices works element by element, but CodeGen emits C's product.
static void multiplyByElement(CallInst &Product) {
  auto Op = Product.getType()->isFPOrFPVectorTy() ? Instruction::FMul
                                                  : Instruction::Mul;
  ReplaceInstWithInst(&Product,
                      BinaryOperator::Create(Op, Product.getArgOperand(0),
                                             Product.getArgOperand(1)));
}

/// CodeGen picks a member of a struct in a constant buffer as if the struct had
/// no padding. Returns the right index for \p GEP, or null if it is no such
/// step.
static Constant *getMemberIndex(const GEPOperator &GEP) {
  auto *Struct = dyn_cast<StructType>(GEP.getSourceElementType());
  if (!Struct || Struct->isLiteral() || GEP.getNumIndices() != 2 ||
      none_of(Struct->elements(), isPadding))
    return nullptr;
  auto *Given = cast<ConstantInt>(GEP.getOperand(2));
  uint64_t Before = Given->getZExtValue();
  for (auto [Index, Member] : enumerate(Struct->elements()))
    if (!isPadding(Member) && Before-- == 0)
      return ConstantInt::get(Given->getType(), Index);
  return nullptr;
}

static Constant *skipPadding(ConstantExpr &Expr) {
  SmallVector<Constant *> Operands;
  for (Value *Operand : Expr.operands())
    Operands.push_back(isa<ConstantExpr>(Operand)
                           ? skipPadding(*cast<ConstantExpr>(Operand))
                           : cast<Constant>(Operand));
  if (auto *GEP = dyn_cast<GEPOperator>(&Expr))
    if (Constant *Index = getMemberIndex(*GEP))
      Operands[2] = Index;
  return Expr.getWithOperands(Operands);
}

static void skipPadding(Instruction &I) {
  for (Use &Operand : I.operands())
    if (auto *Expr = dyn_cast<ConstantExpr>(Operand))
      Operand.set(skipPadding(*Expr));
  auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  if (Constant *Index =
          GEP ? getMemberIndex(*cast<GEPOperator>(GEP)) : nullptr) {
    GEP->setOperand(2, Index);
    GEP->setResultElementType(
        GetElementPtrInst::getTypeAtIndex(GEP->getSourceElementType(), Index));
  }
}

/// Returns the type of the variable or member that \p Pointer addresses.
static Type *getAddressedType(Value *Pointer) {
  if (auto *GEP = dyn_cast<GEPOperator>(Pointer))
    return GetElementPtrInst::getIndexedType(
        GEP->getSourceElementType(), SmallVector<Value *>(GEP->indices()));
  if (auto *Alloca = dyn_cast<AllocaInst>(Pointer))
    return Alloca->getAllocatedType();
  return getPointeeType(Pointer);
}

/// Copies a \p Ty from a constant buffer, where it has the type \p Padded.
static void copyConstant(IRBuilderBase &B, Type *Ty, Value *To, Type *Padded,
                         Value *From) {
  if (!Ty->isAggregateType()) {
    Align Alignment(Ty->getScalarSizeInBits() / 8);
    B.CreateAlignedStore(B.CreateAlignedLoad(Ty, From, Alignment, "cbuf.load"),
                         To, Alignment);
    return;
  }
  ArrayType *Elements = getPaddedArray(Padded);
  unsigned Source = 0;
  for (unsigned Index : seq<unsigned>(getNumParts(Ty))) {
    Source += !Elements && isPadding(getPartType(Padded, Source));
    Value *Part =
        Elements ? StructuredGEPInst::create(B, Elements, From,
                                             {B.getInt32(Index), B.getInt32(0)})
                 : createStep(B, Padded, From, Source++);
    copyConstant(B, getPartType(Ty, Index), createStep(B, Ty, To, Index),
                 getPointeeType(Part), Part);
  }
}

/// Returns true if \p Padded is \p Ty with nothing but padding added.
static bool isPaddedForm(Type *Padded, Type *Ty) {
  if (ArrayType *Elements = getPaddedArray(Padded))
    Padded = ArrayType::get(getPartType(Padded, 1), Elements->getNumElements());
  if (!Ty->isAggregateType() || Ty->getTypeID() != Padded->getTypeID())
    return Padded == Ty;
  if (Ty->isArrayTy())
    return getNumParts(Padded) == getNumParts(Ty) &&
           isPaddedForm(getPartType(Padded, 0), getPartType(Ty, 0));
  SmallVector<Type *> Members(Padded->subtypes());
  erase_if(Members, isPadding);
  return equal(Members, Ty->subtypes(), isPaddedForm);
}

/// Spells out a copy that the guard left as a memcpy. If the types are not
/// known yet, logical-expand-copies does it after inlining.
static void expandCopy(MemCpyInst &Copy) {
  Type *Ty = getAddressedType(Copy.getRawDest());
  Type *Padded = getAddressedType(Copy.getRawSource());
  if (!Ty || !Padded || Ty == Padded || !isPaddedForm(Padded, Ty) ||
      !PatternMatch::match(Copy.getLength(),
                           PatternMatch::m_SpecificInt(
                               Copy.getDataLayout().getTypeAllocSize(Ty))))
    return;
  IRBuilder<> B(&Copy);
  copyConstant(B, Ty, Copy.getRawDest(), Padded, Copy.getRawSource());
  Copy.eraseFromParent();
}

void clang::widenBooleanTests(llvm::Module &M) {
  for (Function &F : M)
    for (TruncInst *Test : collect<TruncInst>(F))
      if (Test->getType()->isIntOrIntVectorTy(1))
        replaceAndErase(*Test,
                        IRBuilder<>(Test).CreateIsNotNull(Test->getOperand(0)));
}

void clang::repairShaderIR(llvm::Module &M) {
  for (Function &F : M)
    for (Instruction *I : collect<Instruction>(F)) {
      skipPadding(*I);
      if (auto *Copy = dyn_cast<MemCpyInst>(I);
          Copy && isConstantBufferSpace(M, Copy->getSourceAddressSpace()))
        expandCopy(*Copy);
      else if (auto *Call = dyn_cast<CallInst>(I);
               Call && Call->getIntrinsicID() == Intrinsic::matrix_multiply)
        multiplyByElement(*Call);
      else if (isa<InsertElementInst>(I) &&
               I->getOperand(1)->getType() != I->getType()->getScalarType() &&
               I->getType()->isIntOrIntVectorTy(1))
        // So are the words of a row of such a matrix.
        I->setOperand(1, IRBuilder<>(I).CreateIsNotNull(I->getOperand(1)));
      else if (isa<ZExtInst>(I) && I->getType()->isIntegerTy(1))
        // An element of a matrix of booleans is read as a word, and "widened".
        replaceAndErase(*I, IRBuilder<>(I).CreateIsNotNull(I->getOperand(0)));
    }
}
