//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Splits values into pieces, and keeps their ids.
//
//===----------------------------------------------------------------------===//

#include "ValueTable.h"
#include "llvm/IR/Constants.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

Id ValueTable::emit(spv::Op Op, Id Ty, ArrayRef<Word> Operands) {
  Id Result = Out.define(ModuleBuilder::Code, Op, Ty, Operands);
  if (IsPrecise && Op >= spv::OpFNegate && Op <= spv::OpDot)
    Out.decorate(Result, spv::DecorationNoContraction);
  if (Op == spv::OpTranspose)
    Transposed.insert(Result);
  return Result;
}

Id ValueTable::compute(spv::Op Op, Id Ty, ArrayRef<Word> Operands) {
  Words Key = {Op, Ty};
  append_range(Key, Operands);
  auto &[Result, Owner] = Computed[std::move(Key)];
  if (!Result || !Dominators.dominates(Owner, Block)) {
    Owner = Block;
    Result = Out.define(ModuleBuilder::Code, Op, Ty, Operands);
    Out.allowRemoval(Result);
  }
  return Result;
}

Id ValueTable::computeInBlock(spv::Op Op, Id Ty, ArrayRef<Word> Operands) {
  Words Key = {Op, Ty, IsPrecise};
  append_range(Key, Operands);
  auto &[Result, Owner] = Computed[std::move(Key)];
  if (std::exchange(Owner, Block) != Block)
    Result = emit(Op, Ty, Operands);
  return Result;
}

Id ValueTable::extract(Id Composite, Id Ty, Word Index) {
  if (auto Parts = Constructed.find(Composite); Parts != Constructed.end())
    return Parts->second[Index];
  Id Part = compute(spv::OpCompositeExtract, Ty, {Composite, Index});
  Extracted[Part] = {Composite, Index};
  return Part;
}

Id ValueTable::construct(Id Ty, ArrayRef<Id> Parts) {
  // A vector can be made of whole vectors, or else be picked from two.
  bool IsVector = Out.getLanes(Ty) != 0;
  Words Runs, Picks;
  SmallSetVector<Id, 2> Sources;
  for (size_t I = 0; I != Parts.size(); ++I) {
    Id Source = Extracted.lookup(Parts[I]).first;
    size_t Length = !Source    ? 0
                    : IsVector ? Out.getLanes(Out.getTypeOf(Source))
                    : Out.getTypeOf(Source) == Ty ? Parts.size()
                                                  : 0;
    bool IsWhole =
        Length != 0 && I + Length <= Parts.size() &&
        all_of(seq<Word>(Length), [&](Word Index) {
          return Extracted.lookup(Parts[I + Index]) == std::pair(Source, Index);
        });
    Runs.push_back(IsWhole ? Source : Parts[I]);
    I += IsWhole ? Length - 1 : 0;
  }
  if (Runs.size() == 1)
    return Runs[0];
  for (Id Part : Parts) {
    auto [Source, Index] = Extracted.lookup(Part);
    if (!IsVector || !Source || !Out.getLanes(Out.getTypeOf(Source)))
      break;
    Sources.insert(Source);
    Picks.push_back(Source == Sources[0]
                        ? Index
                        : Index + Out.getLanes(Out.getTypeOf(Sources[0])));
  }
  bool Shuffles = Picks.size() == Parts.size() && Sources.size() <= 2;
  if (Shuffles)
    Picks.insert(Picks.begin(), {Sources.front(), Sources.back()});
  Id Result = Shuffles ? compute(spv::OpVectorShuffle, Ty, Picks)
                       : compute(spv::OpCompositeConstruct, Ty, Runs);
  Constructed[Result].assign(Parts);
  return Result;
}

bool ValueTable::has(Value *V) const {
  if (auto *Variable = dyn_cast<GlobalVariable>(V))
    return Decls.Vars.lookup(Variable);
  if (auto *C = dyn_cast<Constant>(V))
    return Declarations::canExpress(C->getType()) && !C->needsRelocation();
  return Pieces.contains(V);
}

Id ValueTable::convertSign(Id V, Id Ty) {
  return Out.getTypeOf(V) == Ty ? V : compute(spv::OpBitcast, Ty, V);
}

void ValueTable::set(const Value &V, ArrayRef<Id> Ids) {
  Words &Own = Pieces[&V];
  Own.assign(Ids);
  if (Ids.size() != 1 || !V.getType()->isIntOrIntVectorTy())
    return;
  Own[0] = convertSign(Ids[0], Decls.getType(V.getType()));
  if (Own[0] != Ids[0])
    SignedForms[Own[0]] = Ids[0];
}

Words ValueTable::getPieces(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  if (!C)
    return Pieces.lookup(V);
  if (auto *Variable = dyn_cast<GlobalVariable>(C)) {
    Id Result = Decls.getVariable(*Variable, isPixelShader());
    if (Out.MinorVersion >= 4 ||
        is_contained({spv::StorageClassInput, spv::StorageClassOutput},
                     getStorageClass(Variable->getAddressSpace())))
      Interface.insert(Result);
    return {Result};
  }
  if (isOnePiece(C->getType()))
    return {Decls.getConstant(C)};
  Words All;
  for (unsigned Index : seq<unsigned>(getNumParts(C->getType())))
    append_range(All, getPieces(C->getAggregateElement(Index)));
  return All;
}

Words ValueTable::getWithAnySign(Value *V) {
  Words Ids = getPieces(V);
  for (Id &Piece : Ids)
    Piece = SignedForms.lookup_or(Piece, Piece);
  return Ids;
}

Id ValueTable::getAs(Value *V, bool IsSigned) {
  if (!IsSigned || !V->getType()->isIntOrIntVectorTy())
    return get(V);
  if (auto *C = dyn_cast<Constant>(V))
    return Decls.getSignedConstant(C);
  return convertSign(getWithAnySign(V)[0], Decls.getType(V->getType(), true));
}

Id ValueTable::getLane(Value *Vector, unsigned Lane) {
  if (auto *C = dyn_cast<Constant>(Vector))
    return get(C->getAggregateElement(Lane));
  Words Ids = getPieces(Vector);
  if (Ids.size() == getNumParts(Vector->getType()))
    return Ids[Lane];
  return extract(Ids[0], Decls.getType(Vector->getType()->getScalarType()),
                 Lane);
}

void ValueTable::setLanes(const Value &Vector, ArrayRef<Id> Lanes) {
  assert(Lanes.size() == getNumParts(Vector.getType()) &&
         "each lane has one id");
  if (Lanes.size() > 1 && isOnePiece(Vector.getType()))
    return set(Vector, construct(Decls.getType(Vector.getType()), Lanes));
  set(Vector, Lanes);
}

Pointee ValueTable::getPointee(Value *Pointer) const {
  ArrayRef<Use> Path;
  if (auto *GEP = dyn_cast<StructuredGEPInst>(Pointer)) {
    Path = ArrayRef(GEP->arg_begin() + 1, GEP->arg_end());
    Pointer = GEP->getPointerOperand();
  }
  Pointee Found = {Decls.Vars.lookup(dyn_cast<GlobalVariable>(Pointer))};
  if (!Found.Variable)
    return Found;
  if (Found.Variable->Descriptors && !Path.empty())
    Found.Descriptor = Path.consume_front();
  const DataType *Part = &Found.Variable->Type;
  for (Value *Index : Path) {
    bool IsMatrix = Part->Kind == DataType::Matrix &&
                    Part->getScalar().Kind == DataType::Float;
    Found.Matrix = IsMatrix ? Part : nullptr;
    Part = &Part->Parts[Part->Kind == DataType::Struct
                            ? cast<ConstantInt>(Index)->getZExtValue()
                            : 0];
  }
  Found.IsSigned = Part->getScalar().Kind == DataType::Int;
  return Found;
}

/// The rest of the instructions on integers want their result's own type.
static bool takesAnySign(spv::Op Op) {
  return (Op >= spv::OpIEqual && Op <= spv::OpSLessThanEqual) ||
         (Op >= spv::OpShiftRightLogical && Op <= spv::OpNot) ||
         is_contained({spv::OpIAdd, spv::OpISub, spv::OpIMul, spv::OpSDiv,
                       spv::OpSNegate, spv::OpConvertSToF, spv::OpConvertUToF,
                       spv::OpSConvert, spv::OpBitcast},
                      Op);
}

void ValueTable::map(const Value &Result, spv::Op Op, ArrayRef<Word> Leading,
                     ArrayRef<Value *> Operands) {
  SmallVector<Words, 3> Sources;
  for (Value *Operand : Operands)
    Sources.push_back(takesAnySign(Op) ? getWithAnySign(Operand)
                                       : getPieces(Operand));
  SmallVector<Type *> Types;
  appendPieceTypes(Result.getType(), Types);
  Words Ids;
  for (auto [Piece, Ty] : enumerate(Types)) {
    Words All(Leading);
    for (const Words &Source : Sources)
      All.push_back(Source[Source.size() == 1 ? 0 : Piece]);
    // Before 1.4, a choice between vectors has a condition for each lane.
    if (Word Lanes = getNumParts(Ty); Op == spv::OpSelect && Lanes &&
                                      Out.MinorVersion < 4 &&
                                      !Out.getLanes(Out.getTypeOf(All[0])))
      All[0] = construct(
          Out.getType(spv::OpTypeVector, {Out.getTypeOf(All[0]), Lanes}),
          Words(Lanes, All[0]));
    Ids.push_back(emit(Op, Ty, All));
  }
  set(Result, Ids);
}

Error ValueTable::requireDerivatives(StringRef User) {
  if (isPixelShader())
    return Error::success();
  if (!Entry || !Entry->Derivatives ||
      Entry->Stage != spv::ExecutionModelGLCompute)
    return createStringError(
        "derivatives are supported only in a pixel shader, or in a compute "
        "shader with groups of whole quads ('" +
        User + "' needs them)");
  Words Mode = {*Entry->Derivatives};
  if (!is_contained(Entry->Modes, Mode))
    Entry->Modes.push_back(Mode);
  Out.require(Mode[0] == spv::ExecutionModeDerivativeGroupQuadsNV
                  ? spv::CapabilityComputeDerivativeGroupQuadsNV
                  : spv::CapabilityComputeDerivativeGroupLinearNV);
  return Error::success();
}
