//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the ops that build vectors and take them apart.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

static Value *emitCreate(FunctionEmitter &e, VecCreateOp op) {
  Value *result = llvm::PoisonValue::get(e.getType(op));
  for (auto [index, element] : llvm::enumerate(op.getElements()))
    result = e.builder.CreateInsertElement(result, e.get(element), index);
  return result;
}

static Value *emitSplat(FunctionEmitter &e, VecSplatOp op) {
  return e.builder.CreateVectorSplat(
      llvm::cast<llvm::VectorType>(e.getType(op))->getElementCount(),
      e.get(op.getValue()));
}

static Value *emitExtract(FunctionEmitter &e, VecExtractOp op) {
  return e.builder.CreateExtractElement(e.get(op.getVec()),
                                        e.get(op.getIndex()));
}

static Value *emitInsert(FunctionEmitter &e, VecInsertOp op) {
  return e.builder.CreateInsertElement(e.get(op.getVec()), e.get(op.getValue()),
                                       e.get(op.getIndex()));
}

static Value *emitCmp(FunctionEmitter &e, VecCmpOp op) {
  return e.builder.CreateSExt(
      createComparison(e.builder, op.getKind(), e.get(op.getLhs()),
                       e.get(op.getRhs()), isSigned(op.getLhs().getType())),
      e.getType(op));
}

static Value *emitTernary(FunctionEmitter &e, VecTernaryOp op) {
  return e.builder.CreateSelect(e.builder.CreateIsNotNull(e.get(op.getCond())),
                                e.get(op.getLhs()), e.get(op.getRhs()));
}

static Value *emitShuffle(FunctionEmitter &e, VecShuffleOp op) {
  llvm::SmallVector<int> mask;
  for (IntAttr index : op.getIndices().getAsRange<IntAttr>())
    mask.push_back(index.getValue().isAllOnes()
                       ? llvm::PoisonMaskElem
                       : index.getValue().getZExtValue());
  return e.builder.CreateShuffleVector(e.get(op.getVec1()), e.get(op.getVec2()),
                                       mask);
}

static Value *emitDynamicShuffle(FunctionEmitter &e, VecShuffleDynamicOp op) {
  uint64_t size = op.getType().getSize();
  Value *indices = e.get(op.getIndices());
  indices = e.builder.CreateAnd(
      indices,
      llvm::ConstantInt::get(indices->getType(), llvm::PowerOf2Ceil(size) - 1,
                             false, /*ImplicitTrunc=*/true));
  Value *result = llvm::PoisonValue::get(e.getType(op));
  for (uint64_t i = 0; i < size; ++i)
    result = e.builder.CreateInsertElement(
        result,
        e.builder.CreateExtractElement(
            e.get(op.getVec()), e.builder.CreateExtractElement(indices, i)),
        i);
  return result;
}

void lowering::addVectorHandlers(HandlerTable &table) {
  table.add(emitCreate);
  table.add(emitSplat);
  table.add(emitExtract);
  table.add(emitInsert);
  table.add(emitCmp);
  table.add(emitTernary);
  table.add(emitShuffle);
  table.add(emitDynamicShuffle);
}
