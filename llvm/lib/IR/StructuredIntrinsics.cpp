//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares, builds and recognises the structured intrinsics.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/StructuredIntrinsics.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

/// A call-site attribute, since passes are free to drop metadata.
static constexpr StringLiteral AlignAttribute = "alignment";

bool llvm::isOverloadOf(StringRef Name, StringRef Intrinsic) {
  return Name.consume_front(Intrinsic) && (Name.empty() || Name[0] == '.');
}

static bool isCallOf(const Value *V, StringRef Intrinsic) {
  const auto *Call = dyn_cast<CallInst>(V);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee && Callee->isIntrinsic() &&
         Callee->getIntrinsicID() == Intrinsic::not_intrinsic &&
         isOverloadOf(Callee->getName(), Intrinsic);
}

static Function *declare(Module &M, StringRef Intrinsic, Type *PointerTy,
                         bool IsVarArg,
                         function_ref<void(Function &)> Describe) {
  SmallString<32> Name;
  (Intrinsic + ".p" + Twine(PointerTy->getPointerAddressSpace()))
      .toVector(Name);
  if (Function *F = M.getFunction(Name))
    return F;
  Function *F =
      Function::Create(FunctionType::get(PointerTy, PointerTy, IsVarArg),
                       Function::ExternalLinkage, Name, M);
  for (Attribute::AttrKind Kind :
       {Attribute::NoCallback, Attribute::NoFree, Attribute::NoSync,
        Attribute::NoUnwind, Attribute::WillReturn})
    F->addFnAttr(Kind);
  Describe(*F);
  return F;
}

static CallInst *createCall(IRBuilderBase &B, Function *Callee, Type *ElementTy,
                            ArrayRef<Value *> Args, const Twine &Name = "") {
  CallInst *Call = B.Insert(CallInst::Create(Callee, Args), Name);
  Call->addParamAttr(
      0, Attribute::get(B.getContext(), Attribute::ElementType, ElementTy));
  return Call;
}

Function *StructuredGEPInst::getDeclaration(Module &M, Type *PointerTy) {
  return declare(M, StructuredGEPName, PointerTy, /*IsVarArg=*/true,
                 [](Function &F) {
                   F.setDoesNotAccessMemory();
                   F.setSpeculatable();
                 });
}

StructuredGEPInst *StructuredGEPInst::create(IRBuilderBase &B, Type *BaseTy,
                                             Value *Base,
                                             ArrayRef<Value *> Indices) {
  assert(Base->getType()->isPointerTy() && "the base is a single pointer");
  SmallVector<Value *> Args = {Base};
  append_range(Args, Indices);
  Function *Callee =
      getDeclaration(*B.GetInsertBlock()->getModule(), Base->getType());
  return cast<StructuredGEPInst>(createCall(B, Callee, BaseTy, Args));
}

Type *StructuredGEPInst::getTypeAtIndex(Type *Ty, const Value *Index) {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    const auto *Member = dyn_cast<ConstantInt>(Index);
    if (!Member || Member->getValue().uge(Struct->getNumElements()))
      return nullptr;
    return Struct->getElementType(Member->getZExtValue());
  }
  return isa<ArrayType, VectorType>(Ty) ? Ty->getContainedType(0) : nullptr;
}

Type *StructuredGEPInst::getResultElementType() const {
  Type *Ty = getBaseType();
  for (const Value *Index : indices())
    Ty = getTypeAtIndex(Ty, Index);
  return Ty;
}

bool StructuredGEPInst::classof(const Value *V) {
  return isCallOf(V, StructuredGEPName);
}

Function *StructuredAllocaInst::getDeclaration(Module &M, Type *PointerTy) {
  return declare(M, StructuredAllocaName, PointerTy, /*IsVarArg=*/false,
                 [](Function &F) {
                   // With no effects, CSE would merge two variables of one
                   // type.
                   F.setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
                   F.setReturnDoesNotAlias();
                 });
}

StructuredAllocaInst *StructuredAllocaInst::create(IRBuilderBase &B, Type *Ty,
                                                   const Twine &Name) {
  Module &M = *B.GetInsertBlock()->getModule();
  Type *PointerTy = M.getDataLayout().getAllocaPtrType(M.getContext());
  return cast<StructuredAllocaInst>(createCall(
      B, getDeclaration(M, PointerTy), Ty, PoisonValue::get(PointerTy), Name));
}

Align StructuredAllocaInst::getAlign() const {
  Align Preferred = getDataLayout().getPrefTypeAlign(getAllocatedType());
  uint64_t Asked;
  if (getFnAttr(AlignAttribute).getValueAsString().getAsInteger(10, Asked) ||
      !isPowerOf2_64(Asked))
    return Preferred;
  return std::max(Preferred, Align(Asked));
}

void StructuredAllocaInst::ensureAlign(Align Required) {
  if (Required > getAlign())
    addFnAttr(Attribute::get(getContext(), AlignAttribute,
                             std::to_string(Required.value())));
}

bool StructuredAllocaInst::classof(const Value *V) {
  return isCallOf(V, StructuredAllocaName);
}

bool llvm::hasStructuredIntrinsics(const Module &M) {
  return any_of(M, [](const Function &F) {
    return F.getName().starts_with(StructuredPrefix);
  });
}
