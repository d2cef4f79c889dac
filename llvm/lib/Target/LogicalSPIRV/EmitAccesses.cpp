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

#include "Capabilities.h"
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

Id spirv::markNonUniform(Id Result, Value *Pointer, ValueTable &Values) {
  if (Value *Index = Values.getPointee(Pointer).Descriptor;
      Index && isNonUniform(Index))
    Values.Out.decorate(Result, spv::DecorationNonUniform);
  return Result;
}

/// Emits the address that all but the last \p Dropped indices lead to.
static Id emitAccessChain(StructuredGEPInst &GEP, Id Ty, unsigned Dropped,
                          ValueTable &Values) {
  Words Operands;
  for (Value *Operand : drop_end(GEP.args(), Dropped))
    Operands.push_back(Values.getWithAnySign(Operand).front());
  if (Operands.size() == 1)
    return Operands[0];
  return markNonUniform(
      Values.compute(spv::OpAccessChain,
                     Values.Decls.getPointerType(getClassOf(&GEP), Ty),
                     Operands),
      &GEP, Values);
}

static Id emitAccessChain(StructuredGEPInst &GEP, ValueTable &Values) {
  Pointee Target = Values.getPointee(&GEP);
  if (Target.Descriptor && !isa<Constant>(Target.Descriptor)) {
    bool IsNonUniform = isNonUniform(Target.Descriptor);
    if (IsNonUniform)
      Values.Out.require(spv::CapabilityShaderNonUniform);
    Values.Out.require(getIndexingCapability(
        Target.Variable->Type, Target.Variable->IsStorageBuffer, IsNonUniform));
  }
  return emitAccessChain(
      GEP,
      Target.Descriptor && GEP.getNumIndices() == 1
          ? Values.Decls.getElementType(*Target.Variable)
          : Values.Decls.getType(GEP.getResultElementType(), Target.IsSigned),
      0, Values);
}

Id spirv::loadDescriptor(Value *Pointer, ValueTable &Values) {
  Id Ty = Values.Decls.getElementType(*Values.getPointee(Pointer).Variable);
  return markNonUniform(
      Values.computeInBlock(spv::OpLoad, Ty, Values.get(Pointer)), Pointer,
      Values);
}

static bool neverChanges(const VariableInfo *Variable) {
  return Variable && (Variable->IsReadOnly ||
                      Variable->Class == spv::StorageClassPushConstant);
}

static Id emitLoad(LoadInst &Load, ValueTable &Values) {
  Value *Pointer = Load.getPointerOperand();
  Pointee Source = Values.getPointee(Pointer);
  Id Ty = Values.Decls.getType(Load.getType(), Source.IsSigned);
  if (!neverChanges(Source.Variable))
    return Values.emit(spv::OpLoad, Ty, Values.get(Pointer));
  // The rows of a matrix are mostly wanted together.
  if (Source.Matrix) {
    auto &GEP = *cast<StructuredGEPInst>(Pointer);
    if (auto *Row = dyn_cast<ConstantInt>(*std::prev(GEP.arg_end()))) {
      Id Matrix = Values.Decls.getType(*Source.Matrix);
      return Values.extract(
          Values.compute(spv::OpLoad, Matrix,
                         emitAccessChain(GEP, Matrix, 1, Values)),
          Ty, Row->getZExtValue());
    }
  }
  return Values.compute(spv::OpLoad, Ty, Values.get(Pointer));
}

static Id emitSize(Value *Pointer, Type *Ty, ValueTable &Values) {
  if (!getPointeeType(Pointer)->isTargetExtTy())
    return Values.emit(spv::OpArrayLength, Ty, {Values.get(Pointer), 0});
  Values.Out.require(spv::CapabilityImageQuery);
  return Values.emit(spv::OpImageQuerySize, Ty,
                     loadDescriptor(Pointer, Values));
}

static void emitTexelAccess(Instruction &I, Value *Pointer, Value *Index,
                            ValueTable &Values) {
  Pointee Target = Values.getPointee(Pointer);
  const ImageType &Ty = Target.Variable->Type.Texture;
  Id Image = loadDescriptor(Pointer, Values);
  if (Ty.IsStorage && Ty.Format == spv::ImageFormatUnknown)
    Values.Out.require(isa<LoadInst>(I)
                           ? spv::CapabilityStorageImageReadWithoutFormat
                           : spv::CapabilityStorageImageWriteWithoutFormat);
  if (isa<StoreInst>(I))
    return Values.emit(spv::OpImageWrite,
                       {Image, Values.get(Index),
                        Values.getAs(I.getOperand(0), Target.IsSigned)});
  Values.set(I, Values.emit(Ty.IsStorage ? spv::OpImageRead : spv::OpImageFetch,
                            Values.Decls.getType(I.getType(), Target.IsSigned),
                            {Image, Values.get(Index)}));
}

Id spirv::emitTexelPointer(Value *Image, Id Position, Id Sample,
                           ValueTable &Values) {
  Id Lane =
      Values.Decls.getType(Values.getPointee(Image).Variable->Type.getScalar());
  return markNonUniform(
      Values.emit(spv::OpImageTexelPointer,
                  Values.Decls.getPointerType(spv::StorageClassImage, Lane),
                  {Values.get(Image), Position, Sample}),
      Image, Values);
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

  bool IsTexel = matchTexel(Pointer, Image, Index);
  bool IsSigned = Values.getPointee(IsTexel ? Image : Pointer).IsSigned;
  Id Address = IsTexel ? emitTexelPointer(Image, Values.get(Index),
                                          Out.getUInt(0), Values)
                       : Values.get(Pointer);
  Words Operands = {Address, Out.getUInt(Class == spv::StorageClassWorkgroup
                                             ? spv::ScopeWorkgroup
                                             : spv::ScopeDevice)};
  Operands.append(I.getNumOperands() - 1,
                  Out.getUInt(spv::MemorySemanticsMaskNone));
  for (Value *Operand : reverse(drop_begin(I.operands())))
    Operands.push_back(Values.getAs(Operand, IsSigned));
  Words Result = {
      Values.emit(Op, Values.Decls.getType(Ty, IsSigned), Operands)};
  if (IsSigned)
    Result[0] = Values.emit(spv::OpBitcast, Ty, Result[0]);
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
  else if (auto *Load = dyn_cast<LoadInst>(&I))
    Values.set(I, emitLoad(*Load, Values));
  else
    Values.emit(spv::OpStore,
                {Values.get(I.getOperand(1)),
                 Values.getAs(I.getOperand(0),
                              Values.getPointee(I.getOperand(1)).IsSigned)});
  return Error::success();
}
