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

ValueTable::ValueTable(ModuleBuilder &Out, Declarations &Decls,
                       const Function &F)
    : Out(Out), Decls(Decls),
      Stage(F.getFnAttribute("hlsl.shader").getValueAsString()) {}

bool ValueTable::has(Value *V) const {
  if (auto *Variable = dyn_cast<GlobalVariable>(V))
    return Decls.isVariable(*Variable);
  if (auto *C = dyn_cast<Constant>(V))
    return Declarations::canExpress(C->getType()) && !C->needsRelocation();
  return Pieces.contains(V);
}

Words ValueTable::getPieces(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  if (!C)
    return Pieces.lookup(V);
  if (auto *Variable = dyn_cast<GlobalVariable>(C)) {
    Id Result = Decls.getVariable(*Variable, Stage == "pixel");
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

Id ValueTable::getLane(Value *Vector, unsigned Lane) {
  if (auto *C = dyn_cast<Constant>(Vector))
    return get(C->getAggregateElement(Lane));
  Words Ids = getPieces(Vector);
  if (Ids.size() == getNumParts(Vector->getType()))
    return Ids[Lane];
  return emit(spv::OpCompositeExtract, Vector->getType()->getScalarType(),
              {Ids[0], Lane});
}

void ValueTable::setLanes(const Value &Vector, ArrayRef<Id> Lanes) {
  assert(Lanes.size() == getNumParts(Vector.getType()) &&
         "each lane has one id");
  if (Lanes.size() > 1 && isOnePiece(Vector.getType()))
    return set(Vector,
               emit(spv::OpCompositeConstruct, Vector.getType(), Lanes));
  set(Vector, Lanes);
}

void ValueTable::map(const Value &Result, spv::Op Op, ArrayRef<Word> Leading,
                     ArrayRef<Value *> Operands) {
  SmallVector<Words, 3> Sources;
  for (Value *Operand : Operands)
    Sources.push_back(getPieces(Operand));
  SmallVector<Type *> Types;
  appendPieceTypes(Result.getType(), Types);
  Words Ids;
  for (auto [Piece, Ty] : enumerate(Types)) {
    Words All(Leading);
    for (const Words &Source : Sources)
      All.push_back(Source[Source.size() == 1 ? 0 : Piece]);
    Ids.push_back(emit(Op, Ty, All));
  }
  set(Result, Ids);
}
