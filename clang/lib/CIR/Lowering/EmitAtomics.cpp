//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the atomic ops other than loads and stores.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace cir;
using namespace cir::lowering;
using llvm::AtomicOrdering;
using llvm::Value;
using RMW = llvm::AtomicRMWInst;

AtomicOrdering lowering::convertOrder(MemOrder order) {
  // In the order of MemOrder.
  static constexpr AtomicOrdering orders[] = {
      AtomicOrdering::Monotonic,      AtomicOrdering::Acquire,
      AtomicOrdering::Acquire,        AtomicOrdering::Release,
      AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};
  return orders[llvm::to_underlying(order)];
}

llvm::SyncScope::ID lowering::convertScope(std::optional<SyncScopeKind> scope) {
  return scope == SyncScopeKind::SingleThread ? llvm::SyncScope::SingleThread
                                              : llvm::SyncScope::System;
}

/// An atomic object is aligned to its size, unless the op says otherwise.
template <typename OpT>
static llvm::Align getAlign(FunctionEmitter &e, OpT op) {
  return llvm::Align(op.getAlignment().value_or(
      llvm::PowerOf2Ceil(e.module.getSize(op->getResult(0).getType()))));
}

template <typename OpT>
static Value *createRMW(FunctionEmitter &e, OpT op, RMW::BinOp operation) {
  mlir::Type type = op.getType();
  RMW *update = e.builder.CreateAtomicRMW(
      operation, e.get(op.getPtr()), e.toMemory(e.get(op.getVal()), type),
      getAlign(e, op), convertOrder(op.getMemOrder()),
      convertScope(op.getSyncScope()));
  update->setVolatile(op.getIsVolatile());
  return e.fromMemory(update, type);
}

static Value *emitFetch(FunctionEmitter &e, AtomicFetchOp op) {
  // For unsigned and signed integers and floats, in the order of
  // AtomicFetchKind.
  static constexpr RMW::BinOp operations[][3] = {
      {RMW::Add, RMW::Add, RMW::FAdd},
      {RMW::Sub, RMW::Sub, RMW::FSub},
      {RMW::And, RMW::And},
      {RMW::Xor, RMW::Xor},
      {RMW::Or, RMW::Or},
      {RMW::Nand, RMW::Nand},
      {RMW::UMax, RMW::Max, RMW::FMax},
      {RMW::UMin, RMW::Min, RMW::FMin},
      {RMW::UIncWrap, RMW::UIncWrap},
      {RMW::UDecWrap, RMW::UDecWrap}};
  RMW::BinOp operation =
      operations[llvm::to_underlying(op.getBinop())]
                [isFloat(op.getType()) ? 2 : isSigned(op.getType())];
  Value *old = createRMW(e, op, operation);
  return op.getFetchFirst()
             ? old
             : llvm::buildAtomicRMWValue(operation, e.builder, old,
                                         e.get(op.getVal()));
}

static Value *emitXchg(FunctionEmitter &e, AtomicXchgOp op) {
  return createRMW(e, op, RMW::Xchg);
}

static Value *emitCmpXchg(FunctionEmitter &e, AtomicCmpXchgOp op) {
  mlir::Type type = op.getOld().getType();
  llvm::Type *memory = e.getAccessType(type), *bits = memory;
  if (memory->isFloatingPointTy())
    bits = e.builder.getIntNTy(memory->getPrimitiveSizeInBits());
  auto getBits = [&](mlir::Value value) {
    return e.builder.CreateBitCast(e.toMemory(e.get(value), type), bits);
  };
  Value *expected = getBits(op.getExpected());
  llvm::AtomicCmpXchgInst *exchange = e.builder.CreateAtomicCmpXchg(
      e.get(op.getPtr()), expected, getBits(op.getDesired()), getAlign(e, op),
      convertOrder(op.getSuccOrder()), convertOrder(op.getFailOrder()),
      convertScope(op.getSyncScope()));
  exchange->setVolatile(op.getIsVolatile());
  exchange->setWeak(op.getWeak());
  Value *old = e.builder.CreateExtractValue(exchange, 0);
  e.set(op.getSuccess(), e.builder.CreateExtractValue(exchange, 1));
  return e.fromMemory(e.builder.CreateBitCast(old, memory), type);
}

static Value *emitTestAndSet(FunctionEmitter &e, AtomicTestAndSetOp op) {
  RMW *update = e.builder.CreateAtomicRMW(
      RMW::Xchg, e.get(op.getPtr()), e.builder.getInt8(1),
      llvm::Align(op.getAlignment().value_or(1)),
      convertOrder(op.getMemOrder()));
  update->setVolatile(op.getIsVolatile());
  return e.builder.CreateIsNotNull(update);
}

static Value *emitClear(FunctionEmitter &e, AtomicClearOp op) {
  llvm::StoreInst *store = e.builder.CreateAlignedStore(
      e.builder.getInt8(0), e.get(op.getPtr()),
      llvm::Align(op.getAlignment().value_or(1)), op.getIsVolatile());
  store->setAtomic(convertOrder(op.getMemOrder()));
  return store;
}

static Value *emitFence(FunctionEmitter &e, AtomicFenceOp op) {
  if (op.getOrdering() == MemOrder::Relaxed)
    return nullptr;
  return e.builder.CreateFence(convertOrder(op.getOrdering()),
                               convertScope(op.getSyncscope()));
}

void lowering::addAtomicHandlers(HandlerTable &table) {
  table.add(emitFetch);
  table.add(emitXchg);
  table.add(emitCmpXchg);
  table.add(emitTestAndSet);
  table.add(emitClear);
  table.add(emitFence);
}
