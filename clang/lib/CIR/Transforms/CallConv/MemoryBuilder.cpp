//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds slots, addresses and accesses.
//
//===----------------------------------------------------------------------===//

#include "MemoryBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;
using mlir::Type;
using mlir::Value;

static unsigned getAddrSpace(Value pointer) {
  return mlir::cast<PointerType>(pointer.getType()).getAddrSpace();
}

Value callconv::skipSpaceCast(Value pointer) {
  auto cast = pointer.getDefiningOp<CastOp>();
  return cast && cast.getKind() == CastKind::address_space &&
                 getPointee(cast.getSrc()) == getPointee(pointer)
             ? cast.getSrc()
             : pointer;
}

AllocaOp callconv::getLocal(Value pointer) {
  pointer = skipSpaceCast(pointer);
  if (auto cast = pointer.getDefiningOp<CastOp>();
      cast && cast.getKind() == CastKind::bitcast)
    pointer = skipSpaceCast(cast.getSrc());
  return pointer.getDefiningOp<AllocaOp>();
}

Address MemoryBuilder::createSlot(Type type, Align align,
                                  llvm::StringRef name) {
  return {AllocaOp::create(*this, PointerType::get(type, slotSpace),
                           /*dynAllocSize=*/Value(), name, align.value()),
          align};
}

Address MemoryBuilder::createEntrySlot(Type type, Align align,
                                       llvm::StringRef name) {
  InsertionGuard guard(*this);
  setInsertionPointToStart(&entry);
  return createSlot(type, align, name);
}

Value MemoryBuilder::castPointer(Value pointer, PointerType type) {
  if (pointer.getType() == type)
    return pointer;
  CastKind kind = getAddrSpace(pointer) == type.getAddrSpace()
                      ? CastKind::bitcast
                      : CastKind::address_space;
  return CastOp::create(*this, type, kind, pointer);
}

Value MemoryBuilder::addBytes(Value pointer, Value bytes) {
  auto type = PointerType::get(getUIntType(8), getAddrSpace(pointer));
  return PtrStrideOp::create(*this, type, castPointer(pointer, type), bytes);
}

Address MemoryBuilder::view(Address base, Type type, int64_t offset) {
  Value pointer = base.pointer;
  if (offset) {
    auto index = IntType::get(getContext(), layout.getPointerWidth(),
                              /*isSigned=*/true);
    pointer = castPointer(
        pointer, PointerType::get(getUIntType(8), getAddrSpace(pointer)));
    pointer = addBytes(pointer, getInt(index, offset));
  }
  return {castPointer(pointer, PointerType::get(type, getAddrSpace(pointer))),
          llvm::commonAlignment(base.align, offset)};
}

Address MemoryBuilder::member(Address base, unsigned index) {
  auto record = mlir::cast<RecordType>(getPointee(base.pointer));
  auto type =
      PointerType::get(record.getMembers()[index], getAddrSpace(base.pointer));
  return {
      GetMemberOp::create(*this, type, base.pointer, getStringAttr(""),
                          getIndexAttr(index)),
      llvm::commonAlignment(base.align, layout.getMemberOffset(record, index))};
}

mlir::IntegerAttr MemoryBuilder::getAlignAttr(Address address) {
  if (!style.statesAlignment &&
      address.align >= layout.getAlign(getPointee(address.pointer)))
    return {};
  return getI64IntegerAttr(address.align.value());
}

Value MemoryBuilder::load(Address address, bool statesAlignment) {
  return LoadOp::create(*this, address.pointer,
                        statesAlignment
                            ? getI64IntegerAttr(address.align.value())
                            : getAlignAttr(address));
}

void MemoryBuilder::store(Value value, Address address) {
  assert(value.getType() == getPointee(address.pointer) &&
         "the address must be viewed as the type that is stored");
  StoreOp::create(*this, value, address.pointer, getAlignAttr(address));
}

void MemoryBuilder::copy(Address source, Address dest) {
  CopyOp::create(*this, dest.pointer, source.pointer,
                 getI64IntegerAttr(dest.align.value()),
                 getI64IntegerAttr(source.align.value()));
}

void MemoryBuilder::replaceFromMemory(
    Value value, Address source,
    llvm::SmallVectorImpl<mlir::Operation *> &dead) {
  auto isPlainStore = [](mlir::Operation *user) {
    auto store = mlir::dyn_cast<StoreOp>(user);
    return store && store.isSimple();
  };
  if (!copies(value.getType()) || !llvm::all_of(value.getUsers(), isPlainStore))
    return value.replaceAllUsesWith(load(source));
  InsertionGuard guard(*this);
  for (mlir::Operation *user : value.getUsers()) {
    moveBefore(user);
    copy(source, getAddress(mlir::cast<StoreOp>(user)));
    dead.push_back(user);
  }
}

Value MemoryBuilder::getInt(Type type, int64_t value) {
  return ConstantOp::create(*this, type, getIntAttr(type, value));
}

Value MemoryBuilder::getPoison(Type type) {
  return ConstantOp::create(*this, type, PoisonAttr::get(type));
}
