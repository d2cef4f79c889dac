//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Questions about types and pointers that the logical-pointer passes share.
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"

using namespace llvm;

bool logical::isShader(const Module &M) {
  return M.getTargetTriple().isSPIRVLogical() || M.getTargetTriple().isDXIL();
}

bool logical::isConstantBufferSpace(const Module &M, unsigned Space) {
  return isShader(M) && Space == (M.getTargetTriple().isDXIL() ? 2 : 12);
}

bool logical::isPadding(const Type *Ty) {
  const auto *Target = dyn_cast<TargetExtType>(Ty);
  return Target && Target->getName().ends_with(".Padding");
}

bool logical::holdsReference(const Type *Ty) {
  if (const auto *Target = dyn_cast<TargetExtType>(Ty))
    return !isPadding(Ty) && Target->getName() != "spirv.Type";
  return Ty->isPointerTy() || any_of(Ty->subtypes(), holdsReference);
}

uint64_t logical::getNumParts(const Type *Ty) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  if (Ty->isArrayTy())
    return Ty->getArrayNumElements();
  return Ty->isStructTy() ? Ty->getStructNumElements() : 0;
}

Type *logical::getPartType(Type *Ty, uint64_t Index) {
  return Ty->getContainedType(Ty->isStructTy() ? Index : 0);
}

ArrayType *logical::getPaddedArray(Type *Ty) {
  auto *Pair = dyn_cast<StructType>(Ty);
  if (!Pair || !Pair->isLiteral() || Pair->getNumElements() != 2)
    return nullptr;
  auto *Leading = dyn_cast<ArrayType>(Pair->getElementType(0));
  auto *Padded =
      Leading ? dyn_cast<StructType>(Leading->getElementType()) : nullptr;
  if (!Padded || Padded->getNumElements() != 2 ||
      Padded->getElementType(0) != Pair->getElementType(1) ||
      !isPadding(Padded->getElementType(1)))
    return nullptr;
  return ArrayType::get(Padded, Leading->getNumElements() + 1);
}

/// Returns the element type of the buffer that \p Call points into.
static Type *getResourceElementType(const IntrinsicInst &Call) {
  if (Call.getIntrinsicID() != Intrinsic::spv_resource_getpointer &&
      Call.getIntrinsicID() != Intrinsic::dx_resource_getpointer)
    return nullptr;
  auto *Handle = dyn_cast<TargetExtType>(Call.getArgOperand(0)->getType());
  // One of an array of descriptors has the type of the global.
  if (!Handle)
    return logical::getPointeeType(Call.getArgOperand(0));
  if (Handle->getName() == "dx.RawBuffer")
    return Handle->getTypeParameter(0);
  if (Handle->getName() == "spirv.VulkanBuffer" &&
      Handle->getTypeParameter(0)->isArrayTy())
    return Handle->getTypeParameter(0)->getArrayElementType();
  return nullptr;
}

Type *logical::getPointeeType(const Value *Pointer) {
  if (const auto *GEP = dyn_cast<StructuredGEPInst>(Pointer))
    return GEP->getResultElementType();
  if (const auto *Alloca = dyn_cast<StructuredAllocaInst>(Pointer))
    return Alloca->getAllocatedType();
  if (const auto *Global = dyn_cast<GlobalVariable>(Pointer))
    return Global->getValueType();
  if (const auto *Arg = dyn_cast<Argument>(Pointer))
    return Arg->getPointeeInMemoryValueType();
  if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
    return getPointeeType(Cast->getPointerOperand());
  if (const auto *Call = dyn_cast<IntrinsicInst>(Pointer))
    return Call->getIntrinsicID() == Intrinsic::threadlocal_address
               ? getPointeeType(Call->getArgOperand(0))
               : getResourceElementType(*Call);
  return nullptr;
}

Type *logical::findFirstMember(Type *Outer,
                               function_ref<bool(Type *)> Matches) {
  while (!Matches(Outer)) {
    auto *Struct = dyn_cast<StructType>(Outer);
    if (!Outer->isAggregateType() || Outer->getNumContainedTypes() == 0 ||
        (Struct && Struct->hasName() &&
         Struct->getName().starts_with("union.")))
      return nullptr;
    Outer = getPartType(Outer, 0);
  }
  return Outer;
}

Value *logical::createStep(IRBuilderBase &B, Type *Ty, Value *Base,
                           uint64_t Index) {
  assert((!Ty->isStructTy() || Index < getNumParts(Ty)) &&
         "the struct has no such member");
  return StructuredGEPInst::create(
      B, Ty, Base, B.getIntN(isUInt<32>(Index) ? 32 : 64, Index));
}

void logical::replaceAndErase(Instruction &Old, Value *New) {
  assert(Old.getType() == New->getType() && "a replacement has the same type");
  if (isa<Instruction>(New) && !New->hasName())
    New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

StructuredAllocaInst *logical::raiseAlloca(AllocaInst &Alloca) {
  IRBuilder<> B(&Alloca);
  auto *Raised = StructuredAllocaInst::create(B, Alloca.getAllocatedType());
  Raised->ensureAlign(Alloca.getAlign());
  Raised->copyMetadata(Alloca);
  replaceAndErase(Alloca, Raised);
  return Raised;
}

AllocaInst *logical::lowerAlloca(StructuredAllocaInst &Alloca) {
  BasicBlock &Entry = Alloca.getFunction()->getEntryBlock();
  auto *Lowered = new AllocaInst(
      Alloca.getAllocatedType(), Alloca.getType()->getPointerAddressSpace(),
      /*ArraySize=*/nullptr, Alloca.getAlign(), "",
      Alloca.getParent() == &Entry ? Alloca.getIterator() : Entry.begin());
  Lowered->copyMetadata(Alloca);
  replaceAndErase(Alloca, Lowered);
  return Lowered;
}

void logical::reportUnsupported(const Function &F, const Twine &Cause,
                                const DebugLoc &Loc) {
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "in function '" + demangle(F.getName()) + "': " + Cause, Loc));
}

bool logical::hasErrors(const Module &M) {
  return M.getContext().getDiagHandlerPtr()->HasErrors;
}
