//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits arithmetic, comparisons, conversions, and the instructions on vectors
// and aggregates.
//
//===----------------------------------------------------------------------===//

#include "ValueTable.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Constants.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

struct OperationRow {
  /// An opcode or a predicate.
  unsigned Kind;
  spv::Op Op;
  spv::Op OnBooleans = spv::OpNop;
};

} // namespace

static constexpr OperationRow Operations[] = {
    {Instruction::FNeg, spv::OpFNegate},
    {Instruction::Add, spv::OpIAdd},
    {Instruction::FAdd, spv::OpFAdd},
    {Instruction::Sub, spv::OpISub},
    {Instruction::FSub, spv::OpFSub},
    {Instruction::Mul, spv::OpIMul},
    {Instruction::FMul, spv::OpFMul},
    {Instruction::UDiv, spv::OpUDiv},
    {Instruction::SDiv, spv::OpSDiv},
    {Instruction::FDiv, spv::OpFDiv},
    {Instruction::URem, spv::OpUMod},
    {Instruction::FRem, spv::OpFRem},
    {Instruction::Shl, spv::OpShiftLeftLogical},
    {Instruction::LShr, spv::OpShiftRightLogical},
    {Instruction::AShr, spv::OpShiftRightArithmetic},
    {Instruction::And, spv::OpBitwiseAnd, spv::OpLogicalAnd},
    {Instruction::Or, spv::OpBitwiseOr, spv::OpLogicalOr},
    {Instruction::Xor, spv::OpBitwiseXor, spv::OpLogicalNotEqual},
    {Instruction::Trunc, spv::OpUConvert},
    {Instruction::ZExt, spv::OpUConvert},
    {Instruction::SExt, spv::OpSConvert},
    {Instruction::FPToUI, spv::OpConvertFToU},
    {Instruction::FPToSI, spv::OpConvertFToS},
    {Instruction::UIToFP, spv::OpConvertUToF},
    {Instruction::SIToFP, spv::OpConvertSToF},
    {Instruction::FPTrunc, spv::OpFConvert},
    {Instruction::FPExt, spv::OpFConvert},
    {Instruction::BitCast, spv::OpBitcast, spv::OpCopyObject},
    {Instruction::Select, spv::OpSelect, spv::OpSelect},
};

static constexpr OperationRow Comparisons[] = {
    {CmpInst::ICMP_EQ, spv::OpIEqual, spv::OpLogicalEqual},
    {CmpInst::ICMP_NE, spv::OpINotEqual, spv::OpLogicalNotEqual},
    {CmpInst::ICMP_UGT, spv::OpUGreaterThan},
    {CmpInst::ICMP_UGE, spv::OpUGreaterThanEqual},
    {CmpInst::ICMP_ULT, spv::OpULessThan},
    {CmpInst::ICMP_ULE, spv::OpULessThanEqual},
    {CmpInst::ICMP_SGT, spv::OpSGreaterThan},
    {CmpInst::ICMP_SGE, spv::OpSGreaterThanEqual},
    {CmpInst::ICMP_SLT, spv::OpSLessThan},
    {CmpInst::ICMP_SLE, spv::OpSLessThanEqual},
    {CmpInst::FCMP_OEQ, spv::OpFOrdEqual},
    {CmpInst::FCMP_ONE, spv::OpFOrdNotEqual},
    {CmpInst::FCMP_OGT, spv::OpFOrdGreaterThan},
    {CmpInst::FCMP_OGE, spv::OpFOrdGreaterThanEqual},
    {CmpInst::FCMP_OLT, spv::OpFOrdLessThan},
    {CmpInst::FCMP_OLE, spv::OpFOrdLessThanEqual},
    {CmpInst::FCMP_UEQ, spv::OpFUnordEqual},
    {CmpInst::FCMP_UNE, spv::OpFUnordNotEqual},
    {CmpInst::FCMP_UGT, spv::OpFUnordGreaterThan},
    {CmpInst::FCMP_UGE, spv::OpFUnordGreaterThanEqual},
    {CmpInst::FCMP_ULT, spv::OpFUnordLessThan},
    {CmpInst::FCMP_ULE, spv::OpFUnordLessThanEqual},
};

/// Emits `Index == Lane ? IfEqual : Otherwise`.
static Id selectLane(ValueTable &Values, Type *Ty, Value *Index, unsigned Lane,
                     Id IfEqual, Id Otherwise) {
  Id Picked =
      Values.emit(spv::OpIEqual, Type::getInt1Ty(Ty->getContext()),
                  {Values.get(Index),
                   Values.get(ConstantInt::get(Index->getType(), Lane))});
  return Values.emit(spv::OpSelect, Ty, {Picked, IfEqual, Otherwise});
}

/// Returns a constant index. Out of range is poison, for which lane 0 will do.
static std::optional<unsigned> getKnownLane(Value *Index, Type *Vector) {
  auto *Known = dyn_cast<ConstantInt>(Index);
  if (getNumParts(Vector) == 1 || (Known && Known->uge(getNumParts(Vector))))
    return 0;
  return Known ? std::optional<unsigned>(Known->getZExtValue()) : std::nullopt;
}

static Id extractElement(ExtractElementInst &I, ValueTable &Values) {
  Value *Vector = I.getVectorOperand(), *Index = I.getIndexOperand();
  if (std::optional<unsigned> Lane = getKnownLane(Index, Vector->getType()))
    return Values.getLane(Vector, *Lane);
  Words Lanes = Values.getPieces(Vector);
  if (Lanes.size() == 1)
    return Values.emit(spv::OpVectorExtractDynamic, I.getType(),
                       {Lanes[0], Values.get(Index)});
  Id Result = Lanes[0];
  for (unsigned Lane : seq<unsigned>(1, Lanes.size()))
    Result = selectLane(Values, I.getType(), Index, Lane, Lanes[Lane], Result);
  return Result;
}

/// Returns \p V if it replaces a lane that is known.
static InsertElementInst *asKnownInsert(Value *V) {
  auto *Insert = dyn_cast<InsertElementInst>(V);
  return Insert && isOnePiece(V->getType()) &&
                 getKnownLane(Insert->getOperand(2), V->getType())
             ? Insert
             : nullptr;
}

/// Returns true if \p I is only a step towards the vector that its user makes.
static bool isStep(InsertElementInst &I) {
  return asKnownInsert(&I) && I.hasOneUse() && asKnownInsert(I.user_back());
}

/// Makes the vector at the end of a chain of inserts at once.
static void gatherInserts(InsertElementInst &Last, ValueTable &Values) {
  Words Lanes(getNumParts(Last.getType()), 0);
  Value *Rest;
  unsigned Steps = 0, Lane;
  for (InsertElementInst *Step = &Last; Step; ++Steps) {
    Lane = *getKnownLane(Step->getOperand(2), Last.getType());
    if (!Lanes[Lane])
      Lanes[Lane] = Values.get(Step->getOperand(1));
    Rest = Step->getOperand(0);
    Step = asKnownInsert(Rest);
    if (Step && !isStep(*Step) && !isa<Constant>(Step->getOperand(0)))
      Step = nullptr;
  }
  if (Steps == 1 && !isa<Constant>(Rest) && Lanes.size() > 1)
    return Values.set(Last,
                      Values.compute(spv::OpCompositeInsert,
                                     Values.Decls.getType(Last.getType()),
                                     {Lanes[Lane], Values.get(Rest), Lane}));
  for (auto [Index, Part] : enumerate(Lanes))
    if (!Part)
      Part = isa<UndefValue>(Rest) ? Lanes[Lane] : Values.getLane(Rest, Index);
  Values.setLanes(Last, Lanes);
}

static Words insertElement(InsertElementInst &I, ValueTable &Values) {
  Words Pieces = Values.getPieces(I.getOperand(0));
  Id Element = Values.get(I.getOperand(1));
  Value *Index = I.getOperand(2);
  std::optional<unsigned> Known = getKnownLane(Index, I.getType());
  if (Pieces.size() != getNumParts(I.getType()))
    return {Values.emit(spv::OpVectorInsertDynamic, I.getType(),
                        {Pieces[0], Element, Values.get(Index)})};
  if (Known)
    Pieces[*Known] = Element;
  else
    for (auto [Lane, Piece] : enumerate(Pieces))
      Piece = selectLane(Values, I.getType()->getScalarType(), Index, Lane,
                         Element, Piece);
  return Pieces;
}

static void shuffleVectors(ShuffleVectorInst &I, ValueTable &Values) {
  unsigned Width = getNumParts(I.getOperand(0)->getType());
  Words Mask;
  for (int Lane : I.getShuffleMask())
    Mask.push_back(std::max(Lane, 0));
  for (Word &Lane : Mask)
    Lane = Values.getLane(I.getOperand(Lane / Width), Lane % Width);
  Values.setLanes(I, Mask);
}

/// Returns which of an aggregate's \p Pieces belong to the member at \p Path.
static MutableArrayRef<Id> getMember(MutableArrayRef<Id> Pieces, Type *Ty,
                                     ArrayRef<unsigned> Path) {
  SmallVector<Type *> Before, Member;
  for (unsigned Index : Path) {
    for (unsigned Earlier : seq(Index))
      appendPieceTypes(getPartType(Ty, Earlier), Before);
    Ty = getPartType(Ty, Index);
  }
  appendPieceTypes(Ty, Member);
  return Pieces.slice(Before.size(), Member.size());
}

/// Returns false unless \p I multiplies each lane of a vector by one float.
static bool tryScale(Instruction &I, ValueTable &Values) {
  if (I.getOpcode() != Instruction::FMul || !isOnePiece(I.getType()) ||
      getNumParts(I.getType()) < 2)
    return false;
  for (unsigned Side : {1, 0})
    if (Value *Factor = getSplatValue(I.getOperand(Side));
        Factor && Values.has(Factor))
      return Values.map(I, spv::OpVectorTimesScalar, {},
                        {I.getOperand(!Side), Factor}),
             true;
  return false;
}

static Error emitFromTable(Instruction &I, ValueTable &Values) {
  auto *Compare = dyn_cast<CmpInst>(&I);
  ArrayRef<OperationRow> Table = Operations;
  if (Compare)
    Table = Comparisons;
  unsigned Kind = Compare ? Compare->getPredicate() : I.getOpcode();
  const auto *Row =
      find_if(Table, [&](OperationRow R) { return R.Kind == Kind; });
  Type *Source = I.getNumOperands() ? I.getOperand(0)->getType() : nullptr;
  // A bit cast cannot move bits between pieces.
  if (Row == Table.end() ||
      (isa<BitCastInst>(I) && getNumParts(Source) != getNumParts(I.getType()) &&
       !(isOnePiece(Source) && isOnePiece(I.getType()))))
    return createStringError(Twine("SPIR-V cannot express this '") +
                             I.getOpcodeName() + "' instruction");
  Values.map(I, Source->isIntOrIntVectorTy(1) ? Row->OnBooleans : Row->Op, {},
             SmallVector<Value *, 3>(I.operands()));
  return Error::success();
}

Error spirv::emitOperation(Instruction &I, ValueTable &Values) {
  if (auto *Extract = dyn_cast<ExtractElementInst>(&I)) {
    Values.set(I, extractElement(*Extract, Values));
  } else if (auto *Insert = dyn_cast<InsertElementInst>(&I)) {
    if (!asKnownInsert(Insert))
      Values.set(I, insertElement(*Insert, Values));
    else if (!isStep(*Insert))
      gatherInserts(*Insert, Values);
  } else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    shuffleVectors(*Shuffle, Values);
  } else if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    Words Pieces = Values.getPieces(I.getOperand(0));
    Values.set(I, getMember(Pieces, I.getOperand(0)->getType(),
                            Extract->getIndices()));
  } else if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    Words Pieces = Values.getPieces(I.getOperand(0));
    copy(Values.getPieces(I.getOperand(1)),
         getMember(Pieces, I.getType(), Insert->getIndices()).begin());
    Values.set(I, Pieces);
  } else if (!tryScale(I, Values)) {
    return emitFromTable(I, Values);
  }
  return Error::success();
}
