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
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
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

void clang::repairShaderIR(llvm::Module &M) {
  for (Function &F : M)
    for (Instruction *I : collect<Instruction>(F)) {
      skipPadding(*I);
      if (auto *Call = dyn_cast<CallInst>(I);
          Call && Call->getIntrinsicID() == Intrinsic::matrix_multiply)
        multiplyByElement(*Call);
    }
}
