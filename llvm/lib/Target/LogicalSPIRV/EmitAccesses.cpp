//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits access chains, loads, stores, atomics and fences, in the form that
// lowerAccesses leaves them in.
//
//===----------------------------------------------------------------------===//

#include "ValueTable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;
using namespace llvm::spirv;

static spv::StorageClass getClassOf(const Value *Pointer) {
  return getStorageClass(Pointer->getType()->getPointerAddressSpace());
}

/// Returns true if \p Index depends on `NonUniformResourceIndex`.
static bool isNonUniform(Value *Index) {
  SmallSetVector<Value *, 8> Sources;
  Sources.insert(Index);
  for (size_t I = 0; I != Sources.size(); ++I) {
    if (match(Sources[I],
              m_Intrinsic<Intrinsic::spv_resource_nonuniformindex>()))
      return true;
    if (isa<Instruction>(Sources[I]) && !isa<LoadInst>(Sources[I]))
      Sources.insert_range(cast<Instruction>(Sources[I])->operand_values());
  }
  return false;
}

/// Returns the index into an array of resources that \p Pointer is made with.
static Value *getResourceIndex(Value *Pointer) {
  auto *GEP = dyn_cast<StructuredGEPInst>(Pointer);
  bool IsResource = is_contained(
      {spv::StorageClassStorageBuffer, spv::StorageClassUniformConstant},
      getClassOf(Pointer));
  return GEP && IsResource && GEP->getBaseType()->isArrayTy() ? GEP->getIndex(0)
                                                              : nullptr;
}

/// Marks \p Result, which is made from \p Pointer, if threads may disagree on
/// the resource.
static Id markNonUniform(Id Result, Value *Pointer, ValueTable &Values) {
  if (Value *Index = getResourceIndex(Pointer); Index && isNonUniform(Index))
    Values.Out.decorate(Result, spv::DecorationNonUniform);
  return Result;
}

static bool isStorageImage(Type *Image) {
  return cast<TargetExtType>(Image)->getIntParameter(4) == 2;
}

static void requireIndexing(Type *Resource, Value *Index, ModuleBuilder &Out) {
  auto Pick = [&](spv::Capability Buffer, spv::Capability StorageImage,
                  spv::Capability SampledImage) {
    if (!Resource->isTargetExtTy())
      return Buffer;
    return isStorageImage(Resource) ? StorageImage : SampledImage;
  };
  if (isNonUniform(Index)) {
    Out.require(spv::CapabilityShaderNonUniform);
    Out.require(Pick(spv::CapabilityStorageBufferArrayNonUniformIndexing,
                     spv::CapabilityStorageTexelBufferArrayNonUniformIndexing,
                     spv::CapabilityUniformTexelBufferArrayNonUniformIndexing));
  } else if (!isa<Constant>(Index)) {
    Out.require(Pick(spv::CapabilityStorageBufferArrayDynamicIndexing,
                     spv::CapabilityStorageTexelBufferArrayDynamicIndexing,
                     spv::CapabilityUniformTexelBufferArrayDynamicIndexing));
  }
}

static Id emitAccessChain(StructuredGEPInst &GEP, ValueTable &Values) {
  Words Operands;
  for (Value *Operand : GEP.args())
    Operands.push_back(Values.get(Operand));
  Value *Index = getResourceIndex(&GEP);
  if (Index)
    requireIndexing(getPartType(GEP.getBaseType(), 0), Index, Values.Out);
  Id Pointee = Index && GEP.getNumIndices() == 1
                   ? Values.Decls.getResourceType(
                         *cast<GlobalVariable>(GEP.getPointerOperand()))
                   : Values.Decls.getType(GEP.getResultElementType());
  return markNonUniform(
      Values.Out.define(ModuleBuilder::Code, spv::OpAccessChain,
                        Values.Decls.getPointerType(getClassOf(&GEP), Pointee),
                        Operands),
      &GEP, Values);
}

static Id loadImage(Value *Pointer, ValueTable &Values) {
  return markNonUniform(
      Values.emit(spv::OpLoad, getPointeeType(Pointer), Values.get(Pointer)),
      Pointer, Values);
}

static Id emitSize(Value *Pointer, Type *Ty, ValueTable &Values) {
  if (!getPointeeType(Pointer)->isTargetExtTy())
    return Values.emit(spv::OpArrayLength, Ty, {Values.get(Pointer), 0});
  Values.Out.require(spv::CapabilityImageQuery);
  return Values.emit(spv::OpImageQuerySize, Ty, loadImage(Pointer, Values));
}

/// Integers have no sign here, except in the texels of a signed image.
static Id convertSign(Id V, Id From, Id To, ValueTable &Values) {
  return From == To
             ? V
             : Values.Out.define(ModuleBuilder::Code, spv::OpBitcast, To, V);
}

static void emitTexelAccess(Instruction &I, Value *Pointer, Value *Index,
                            ValueTable &Values) {
  ModuleBuilder &Out = Values.Out;
  auto *ImageTy = cast<TargetExtType>(getPointeeType(Pointer));
  Id Image = loadImage(Pointer, Values);
  Id Plain = Values.Decls.getType(getLoadStoreType(&I));
  Id Texel =
      Out.getType(spv::OpTypeVector, {Values.Decls.getSampledType(ImageTy), 4});
  if (isStorageImage(ImageTy) &&
      ImageTy->getIntParameter(5) == spv::ImageFormatUnknown)
    Out.require(isa<LoadInst>(I)
                    ? spv::CapabilityStorageImageReadWithoutFormat
                    : spv::CapabilityStorageImageWriteWithoutFormat);
  if (isa<StoreInst>(I))
    return Values.emit(
        spv::OpImageWrite,
        {Image, Values.get(Index),
         convertSign(Values.get(I.getOperand(0)), Plain, Texel, Values)});
  Id Read =
      Out.define(ModuleBuilder::Code,
                 isStorageImage(ImageTy) ? spv::OpImageRead : spv::OpImageFetch,
                 Texel, {Image, Values.get(Index)});
  Values.set(I, convertSign(Read, Texel, Plain, Values));
}

static spv::Op getAtomicOp(const Instruction &I) {
  if (isa<AtomicCmpXchgInst>(I))
    return spv::OpAtomicCompareExchange;
  switch (cast<AtomicRMWInst>(I).getOperation()) {
  case AtomicRMWInst::Xchg:
    return spv::OpAtomicExchange;
  case AtomicRMWInst::Add:
    return spv::OpAtomicIAdd;
  case AtomicRMWInst::Sub:
    return spv::OpAtomicISub;
  case AtomicRMWInst::And:
    return spv::OpAtomicAnd;
  case AtomicRMWInst::Or:
    return spv::OpAtomicOr;
  case AtomicRMWInst::Xor:
    return spv::OpAtomicXor;
  case AtomicRMWInst::Max:
    return spv::OpAtomicSMax;
  case AtomicRMWInst::Min:
    return spv::OpAtomicSMin;
  case AtomicRMWInst::UMax:
    return spv::OpAtomicUMax;
  case AtomicRMWInst::UMin:
    return spv::OpAtomicUMin;
  default:
    return spv::OpNop;
  }
}

static bool matchTexel(Value *Pointer, Value *&Image, Value *&Index) {
  return match(Pointer, m_Intrinsic<Intrinsic::spv_resource_getpointer>(
                            m_Value(Image), m_Value(Index)));
}

/// HLSL's atomics order nothing else: that takes a barrier.
static Error emitAtomic(Instruction &I, ValueTable &Values) {
  ModuleBuilder &Out = Values.Out;
  Value *Pointer = I.getOperand(0), *Image, *Index;
  Type *Ty = I.getOperand(1)->getType();
  spv::Op Op = getAtomicOp(I);
  spv::StorageClass Class = getClassOf(Pointer);
  if (Op == spv::OpNop || !(Ty->isIntegerTy(32) || Ty->isIntegerTy(64)))
    return createStringError("atomics work only on integers of 32 or 64 bits");
  if (Class == spv::StorageClassFunction || Class == spv::StorageClassPrivate)
    return createStringError(
        "atomics work only on buffers and groupshared data");
  if (Ty->isIntegerTy(64))
    Out.require(spv::CapabilityInt64Atomics);

  Id Plain = Values.Decls.getType(Ty), Stored = Plain, Address;
  if (matchTexel(Pointer, Image, Index)) {
    Stored =
        Values.Decls.getSampledType(cast<TargetExtType>(getPointeeType(Image)));
    Address = markNonUniform(
        Out.define(ModuleBuilder::Code, spv::OpImageTexelPointer,
                   Values.Decls.getPointerType(spv::StorageClassImage, Stored),
                   {Values.get(Image), Values.get(Index), Out.getUInt(0)}),
        Image, Values);
  } else {
    Address = Values.get(Pointer);
  }
  Words Operands = {Address, Out.getUInt(Class == spv::StorageClassWorkgroup
                                             ? spv::ScopeWorkgroup
                                             : spv::ScopeDevice)};
  Operands.append(I.getNumOperands() - 1,
                  Out.getUInt(spv::MemorySemanticsMaskNone));
  for (Value *Operand : reverse(drop_begin(I.operands())))
    Operands.push_back(convertSign(Values.get(Operand), Plain, Stored, Values));
  Words Result = {
      convertSign(Out.define(ModuleBuilder::Code, Op, Stored, Operands), Stored,
                  Plain, Values)};
  if (isa<AtomicCmpXchgInst>(I))
    Result.push_back(Values.emit(spv::OpIEqual, getPartType(I.getType(), 1),
                                 {Result[0], Values.get(I.getOperand(1))}));
  Values.set(I, Result);
  return Error::success();
}

static void emitFence(FenceInst &Fence, ValueTable &Values) {
  bool InGroup = Fence.getContext().getSyncScopeName(Fence.getSyncScopeID()) ==
                 "workgroup";
  Word Semantics = spv::MemorySemanticsAcquireReleaseMask |
                   spv::MemorySemanticsWorkgroupMemoryMask;
  if (!InGroup)
    Semantics |= spv::MemorySemanticsUniformMemoryMask |
                 spv::MemorySemanticsImageMemoryMask;
  Values.emit(
      spv::OpMemoryBarrier,
      {Values.Out.getUInt(InGroup ? spv::ScopeWorkgroup : spv::ScopeDevice),
       Values.Out.getUInt(Semantics)});
}

bool spirv::isAccess(const Instruction &I) {
  return isa<StructuredGEPInst, LoadInst, StoreInst, AtomicRMWInst,
             AtomicCmpXchgInst, FenceInst>(I) ||
         match(&I, m_CombineOr(
                       m_Intrinsic<Intrinsic::spv_resource_getpointer>(),
                       m_Intrinsic<Intrinsic::spv_resource_getdimensions_x>()));
}

Error spirv::emitAccess(Instruction &I, ValueTable &Values) {
  Value *Image, *Index;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return emitAtomic(I, Values);
  if (auto *GEP = dyn_cast<StructuredGEPInst>(&I))
    Values.set(I, emitAccessChain(*GEP, Values));
  else if (auto *Fence = dyn_cast<FenceInst>(&I))
    emitFence(*Fence, Values);
  else if (matchTexel(&I, Image, Index))
    Values.set(I, {}); // Its user addresses the texel.
  else if (isa<CallInst>(I))
    Values.set(I, emitSize(I.getOperand(0), I.getType(), Values));
  else if (matchTexel(getLoadStorePointerOperand(&I), Image, Index))
    emitTexelAccess(I, Image, Index, Values);
  else if (isa<LoadInst>(I))
    Values.set(
        I, Values.emit(spv::OpLoad, I.getType(), Values.get(I.getOperand(0))));
  else
    Values.emit(spv::OpStore,
                {Values.get(I.getOperand(1)), Values.get(I.getOperand(0))});
  return Error::success();
}
