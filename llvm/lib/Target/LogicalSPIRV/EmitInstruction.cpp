//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the calls that name their SPIR-V instruction, and its operands.
//
//===----------------------------------------------------------------------===//

#include "ValueTable.h"
#include "llvm/IR/Constants.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

class InstructionEmitter {
public:
  InstructionEmitter(CallInst &Call, const Operation &Op, ValueTable &Values)
      : Call(Call), Op(Op), Values(Values), Out(Values.Out),
        Decls(Values.Decls), Arguments(Call.arg_begin(), Call.arg_end()) {}

  Error run();

private:
  Error add(const Operation::Operand &Source);
  Error addOffset(Value *Offset);
  Id useImage(Value *Pointer);
  Id addSampler(Value *Image, Value *Sampler);
  void addAtomic(Id Address, const Pointee &Target);
  Id emitResult();
  Error fail(const Twine &Cause) const {
    return createStringError("'" + Op.Name + "' " + Cause);
  }

  CallInst &Call;
  const Operation &Op;
  ValueTable &Values;
  ModuleBuilder &Out;
  Declarations &Decls;
  ArrayRef<Use> Arguments;
  Words Operands;
  std::optional<size_t> Mask;
  bool IsStoredSigned = false;
};

} // namespace

static unsigned countArguments(const Operation::Operand &Source) {
  switch (Source.Kind) {
  case Operation::Literal:
  case Operation::Constant:
  case Operation::ImageOperands:
  case Operation::InstructionSet:
  case Operation::String:
    return 0;
  case Operation::SampledImage:
    return 2;
  case Operation::AtomicTexel:
    return 3;
  case Operation::Matrix:
    return Source.Number;
  default:
    return 1;
  }
}

Id InstructionEmitter::useImage(Value *Pointer) {
  const DataType &Ty = Values.getPointee(Pointer).Variable->Type;
  if (!Ty.isOpaque() || Ty.Kind == DataType::RayQuery)
    return Values.get(Pointer);
  IsStoredSigned = Ty.getScalar().Kind == DataType::Int;
  if (Ty.Texture.IsStorage && Ty.Texture.Format == spv::ImageFormatUnknown) {
    if (Op.Op == spv::OpImageWrite)
      Out.require(spv::CapabilityStorageImageWriteWithoutFormat);
    if (Op.Op == spv::OpImageRead || Op.Op == spv::OpImageSparseRead)
      Out.require(spv::CapabilityStorageImageReadWithoutFormat);
  }
  Id Loaded = loadDescriptor(Pointer, Values);
  if (Ty.Kind != DataType::SampledImage)
    return Loaded;
  return markNonUniform(Out.define(ModuleBuilder::Code, spv::OpImage,
                                   Decls.getImageType(Ty), Loaded),
                        Pointer, Values);
}

/// An image that is bound together with its sampler stands for both.
Id InstructionEmitter::addSampler(Value *Image, Value *Sampler) {
  const DataType &Ty = Values.getPointee(Image).Variable->Type;
  IsStoredSigned = Ty.getScalar().Kind == DataType::Int;
  Id Loaded = loadDescriptor(Image, Values);
  if (Ty.Kind == DataType::SampledImage)
    return Loaded;
  Id Both = Out.define(ModuleBuilder::Code, spv::OpSampledImage,
                       Out.getType(spv::OpTypeSampledImage, Decls.getType(Ty)),
                       {Loaded, loadDescriptor(Sampler, Values)});
  return markNonUniform(markNonUniform(Both, Image, Values), Sampler, Values);
}

Error InstructionEmitter::addOffset(Value *Offset) {
  bool IsConstant = isa<Constant>(Offset);
  if (!IsConstant) {
    if (!is_contained({spv::OpImageGather, spv::OpImageDrefGather,
                       spv::OpImageSparseGather, spv::OpImageSparseDrefGather},
                      Op.Op))
      return fail("needs an offset that is known at compile time");
    Out.require(spv::CapabilityImageGatherExtended);
  }
  Operands[Mask.value_or(0)] |= IsConstant ? spv::ImageOperandsConstOffsetMask
                                           : spv::ImageOperandsOffsetMask;
  Operands.push_back(IsConstant
                         ? Decls.getSignedConstant(cast<Constant>(Offset))
                         : Values.getAs(Offset, /*IsSigned=*/true));
  return Error::success();
}

void InstructionEmitter::addAtomic(Id Address, const Pointee &Target) {
  IsStoredSigned = Target.IsSigned;
  Operands.append(
      {Address, Out.getUInt(Target.Variable->Class == spv::StorageClassWorkgroup
                                ? spv::ScopeWorkgroup
                                : spv::ScopeDevice)});
}

Error InstructionEmitter::add(const Operation::Operand &Source) {
  unsigned Count = countArguments(Source);
  if (Arguments.size() < Count)
    return fail("has too few arguments");
  ArrayRef<Use> Taken = Arguments.take_front(Count);
  Arguments = Arguments.drop_front(Count);
  bool TakesVariable =
      is_contained({Operation::Resource, Operation::SampledImage,
                    Operation::AtomicPointer, Operation::AtomicTexel},
                   Source.Kind);
  if (TakesVariable) {
    const VariableInfo *Variable = Values.getPointee(Taken[0]).Variable;
    if (!Variable || (Source.Kind == Operation::AtomicPointer &&
                      Variable->Class == spv::StorageClassPrivate))
      return createStringError(
          "atomics work only on buffers and groupshared data");
  }

  switch (Source.Kind) {
  case Operation::ImageOperands:
    Mask = Operands.size();
    [[fallthrough]];
  case Operation::Literal:
    Operands.push_back(Source.Number);
    break;
  case Operation::Constant:
    Operands.push_back(Out.getUInt(Source.Number));
    break;
  case Operation::Offset:
    return addOffset(Taken[0]);
  case Operation::Resource:
    Operands.push_back(useImage(Taken[0]));
    break;
  case Operation::SampledImage:
    if (!Values.getPointee(Taken[1]).Variable)
      return fail("has no sampler");
    Operands.push_back(addSampler(Taken[0], Taken[1]));
    break;
  case Operation::Matrix: {
    Words Rows;
    for (Value *Row : Taken)
      Rows.push_back(Values.get(Row));
    Id Ty = Out.getType(spv::OpTypeMatrix,
                        {Decls.getType(Taken[0]->getType()), Source.Number});
    Id Matrix = Values.construct(Ty, Rows);
    // Mesa's drivers reject a product of two transposes that are not square.
    if (Op.Op == spv::OpMatrixTimesMatrix && !Operands.empty() &&
        Values.isTransposed(Operands[0]) && Values.isTransposed(Matrix))
      Matrix = Values.compute(spv::OpCompositeConstruct, Ty, Rows);
    Operands.push_back(Matrix);
    break;
  }
  case Operation::AtomicPointer:
    addAtomic(Values.get(Taken[0]), Values.getPointee(Taken[0]));
    break;
  case Operation::AtomicTexel:
    addAtomic(emitTexelPointer(Taken[0], Values.get(Taken[1]),
                               Values.get(Taken[2]), Values),
              Values.getPointee(Taken[0]));
    break;
  case Operation::Stored:
    Operands.push_back(Values.getAs(Taken[0], IsStoredSigned));
    break;
  case Operation::Signed:
    Operands.push_back(Values.getAs(Taken[0], /*IsSigned=*/true));
    break;
  case Operation::DeviceAddress:
    Out.require(spv::CapabilityPhysicalStorageBufferAddresses);
    Operands.push_back(Values.compute(
        spv::OpConvertUToPtr,
        Decls.getPointerType(spv::StorageClassPhysicalStorageBuffer,
                             Decls.getType(Arguments.empty()
                                               ? Call.getType()
                                               : Arguments[0]->getType())),
        Values.get(Taken[0])));
    break;
  case Operation::InstructionSet:
    Operands.push_back(Out.getInstructionSet(Source.Text));
    break;
  case Operation::String:
    Operands.push_back(Out.getString(Source.Text));
    break;
  default:
    Operands.push_back(Values.get(Taken[0]));
  }
  return Error::success();
}

Id InstructionEmitter::emitResult() {
  Type *Ty = Call.getType();
  Id Plain = Decls.getType(Ty);
  switch (Op.Result) {
  case Operation::AsStored:
  case Operation::AsSigned:
    return Out.define(
        ModuleBuilder::Code, Op.Op,
        Decls.getType(Ty, IsStoredSigned || Op.Result == Operation::AsSigned),
        Operands);
  case Operation::MatrixRow: {
    // The calls for the rows of one matrix share their instruction.
    Id Matrix = Out.getType(spv::OpTypeMatrix, {Plain, Op.Rows});
    return Values.extract(Values.computeInBlock(Op.Op, Matrix, Operands), Plain,
                          cast<ConstantInt>(Arguments.front())->getZExtValue());
  }
  case Operation::SparseCode:
  case Operation::SparseTexel: {
    // The last argument is any value of the texel's type.
    Id Code = Decls.getType(Type::getInt32Ty(Call.getContext()));
    Id Texel = Decls.getType(Arguments.front()->getType(), IsStoredSigned);
    Id Both =
        Out.define(ModuleBuilder::Code, Op.Op,
                   Out.getType(spv::OpTypeStruct, {Code, Texel}), Operands);
    bool IsTexel = Op.Result == Operation::SparseTexel;
    return Values.extract(Both, IsTexel ? Texel : Code, IsTexel);
  }
  default:
    return Values.emit(Op.Op, Ty, Operands);
  }
}

Error InstructionEmitter::run() {
  if (Op.NeedsDerivatives)
    if (Error Failure = Values.requireDerivatives(Op.Name))
      return Failure;
  for (spv::Capability Needed : Op.Needs)
    Out.require(Needed);
  for (StringRef Extension : Op.Extensions)
    Out.requireExtension(Extension);
  if (Op.Op == spv::OpSpecConstant) {
    if (Op.Operands.size() != 1 || Arguments.size() != 1 ||
        !isa<ConstantInt, ConstantFP>(Arguments[0]))
      return fail("needs a number and a constant");
    Values.set(Call, Decls.getSpecConstant(
                         Op.Operands[0].Number, cast<Constant>(Arguments[0]),
                         Op.Result == Operation::AsSigned, Op.Name));
    return Error::success();
  }

  if (Op.Op == spv::OpNop || Op.Op == spv::OpDecorateId) {
    for (Value *Pointer : Arguments) {
      auto *Element = dyn_cast<StructuredGEPInst>(Pointer);
      Operands.push_back(
          Values.get(Element ? Element->getPointerOperand() : Pointer));
    }
    if (Op.Op == spv::OpDecorateId && Operands.size() == 2)
      Out.setCounter(Operands[0], Operands[1]);
    return Error::success();
  }

  for (const Operation::Operand &Source : Op.Operands)
    if (Error Failure = add(Source))
      return Failure;
  bool TakesMore = is_contained(
      {Operation::MatrixRow, Operation::SparseCode, Operation::SparseTexel},
      Op.Result);
  if (Arguments.size() != TakesMore || !isOnePiece(Call.getType()) ||
      (Op.Result == Operation::MatrixRow && !isa<ConstantInt>(Arguments[0])))
    return fail("has the wrong arguments or result");
  if (!Call.getType()->isVoidTy())
    Values.set(Call, emitResult());
  else if (Op.Op == spv::OpExtInst)
    emitResult();
  else
    Values.emit(Op.Op, Operands);
  return Error::success();
}

Error spirv::emitInstruction(CallInst &Call, const Operation &Op,
                             ValueTable &Values) {
  return InstructionEmitter(Call, Op, Values).run();
}
