//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Atomic accesses to an object of any size. One whose size is a power of two,
// up to 16 bytes, gets LLVM's atomic instructions, which the back end turns
// into calls where it must.
//
//===----------------------------------------------------------------------===//

#include "AtomicObject.h"
#include "Atomics.h"
#include "Calls.h"
#include "Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

AtomicObject::AtomicObject(FunctionGen &f, const Place &place)
    : f(f), address(place.address), size(f.module.getSize(place.type)),
      valueType(f.getType(place.type.getAtomicUnqualifiedType())),
      isVolatile(place.isVolatile()) {
  constexpr uint64_t largestInstruction = 16;
  if (mlir::isa<cir::PointerType>(valueType))
    bitsType = valueType;
  else if (llvm::isPowerOf2_64(size) && size <= largestInstruction)
    bitsType = f.module.types.getInt(8 * size, cir::isSigned(valueType));
  else
    bitsType = cir::ArrayType::get(f.builder.byteType, size);
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

/// Returns whether a cast leads between the value and the bits.
bool AtomicObject::isCastable() const {
  if (const llvm::fltSemantics *format = cir::getFloatSemantics(valueType))
    return llvm::APFloat::getSizeInBits(*format) == 8 * size;
  return !needsLibrary() &&
         mlir::isa<cir::IntType, cir::BoolType, cir::PointerType>(valueType);
}

Address AtomicObject::createBuffer(Value bits) {
  TypeGen &types = f.module.types;
  Address buffer = f.createTemporary(bitsType,
                                     std::max(types.layout.getAlign(bitsType),
                                              types.layout.getAlign(valueType)),
                                     "atomic");
  if (bits)
    f.builder.createStore(bits, buffer);
  return buffer;
}

Value AtomicObject::toBits(Value value) {
  if (isCastable())
    return cir::isFloat(valueType) ? f.builder.createBitcast(value, bitsType)
                                   : convert(f, value, bitsType);
  // Padding is zero, so that equal values compare equal.
  Address buffer = createBuffer(f.builder.getZero(bitsType));
  f.builder.createStore(value, buffer);
  return f.builder.createLoad(buffer);
}

Value AtomicObject::fromBits(Value bits) {
  if (isCastable())
    return cir::isFloat(valueType) ? f.builder.createBitcast(bits, valueType)
                                   : convert(f, bits, valueType);
  return f.builder.createLoad(f.builder.retype(createBuffer(bits), valueType));
}

Value AtomicObject::readBits(Address source) {
  if (f.module.types.layout.getSize(valueType) == size)
    return f.builder.createLoad(f.builder.retype(source, bitsType));
  return toBits(f.builder.createLoad(f.builder.retype(source, valueType)));
}

void AtomicObject::writeBits(Value bits, Address dest) {
  bool isPadded = f.module.types.layout.getSize(valueType) != size;
  f.builder.createStore(isPadded ? fromBits(bits) : bits, dest);
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

Value AtomicObject::callLibrary(llvm::StringRef name, QualType result,
                                llvm::ArrayRef<Address> buffers,
                                llvm::ArrayRef<Order> orders) {
  Builder &builder = f.builder;
  llvm::SmallVector<Argument, 6> args = {
      {f.getSize(size), f.ast.getSizeType()}};
  for (Address object :
       llvm::concat<const Address>(llvm::ArrayRef(address), buffers))
    args.push_back({builder.createBitcast(object.pointer, builder.voidPtrType),
                    f.ast.VoidPtrTy});
  // MemOrder has the numbers of C's `memory_order`.
  for (Order order : orders)
    args.push_back(
        {builder.getInt(f.module.types.intType, llvm::to_underlying(order)),
         f.ast.IntTy});
  return emitRuntimeCall(f, name, result, args);
}

template <typename OpT> OpT AtomicObject::describe(OpT op) {
  op.setAlignmentAttr(f.builder.getAlignAttr(address.align));
  op.setIsVolatile(isVolatile);
  op.setSyncScope(cir::SyncScopeKind::System);
  return op;
}

Value AtomicObject::load(Order order) {
  if (needsLibrary()) {
    Address result = createBuffer();
    callLibrary("__atomic_load", f.ast.VoidTy, result, order);
    return f.builder.createLoad(result);
  }
  cir::LoadOp op = describe(f.builder.createLoad(getAs(bitsType)));
  op.setMemOrder(order);
  return op;
}

void AtomicObject::store(Value bits, Order order) {
  if (needsLibrary())
    callLibrary("__atomic_store", f.ast.VoidTy, createBuffer(bits), order);
  else
    describe(f.builder.createStore(bits, address)).setMemOrder(order);
}

Value AtomicObject::exchange(Value bits, Order order) {
  if (needsLibrary()) {
    Address old = createBuffer();
    callLibrary("__atomic_exchange", f.ast.VoidTy, {createBuffer(bits), old},
                order);
    return f.builder.createLoad(old);
  }
  auto op = f.builder.make<cir::AtomicXchgOp>(bitsType,
                                              {getAs(bitsType).pointer, bits});
  op.setMemOrder(order);
  return describe(op);
}

std::pair<Value, Value>
AtomicObject::compareExchange(Value expected, Value desired, Order success,
                              Order failure, bool isWeak) {
  Builder &builder = f.builder;
  if (needsLibrary()) {
    Address old = createBuffer(expected);
    Value succeeded =
        callLibrary("__atomic_compare_exchange", f.ast.BoolTy,
                    {old, createBuffer(desired)}, {success, failure});
    return {builder.createLoad(old), succeeded};
  }
  builder.ensureReachable();
  auto op = describe(cir::AtomicCmpXchgOp::create(
      builder, builder.loc, bitsType, builder.boolType, getAs(bitsType).pointer,
      expected, desired, success, failure, cir::SyncScopeKind::System,
      /*alignment=*/nullptr, isVolatile, isWeak));
  return {op.getOld(), op.getSuccess()};
}

mlir::Type AtomicObject::getNumberType() const {
  if (!isCastable())
    return {};
  return cir::isFloat(valueType)
             ? valueType
             : f.module.types.getInt(8 * size, cir::isSigned(valueType));
}

Value AtomicObject::fetch(cir::AtomicFetchKind kind, Value operand, Order order,
                          bool returnsOld) {
  mlir::Type type = operand.getType();
  auto op =
      f.builder.make<cir::AtomicFetchOp>(type, {getAs(type).pointer, operand});
  op.setBinop(kind);
  op.setMemOrder(order);
  op.setFetchFirst(returnsOld);
  return describe(op);
}

//===----------------------------------------------------------------------===//
// The operators of C
//===----------------------------------------------------------------------===//

Value CIRGen::emitAtomicLoad(FunctionGen &f, const Place &place) {
  AtomicObject object(f, place);
  return object.fromBits(object.load(AtomicObject::seqCst));
}

void CIRGen::emitAtomicInit(FunctionGen &f, Value value, const Place &place) {
  // A compare-exchange compares the padding of a `long double` too.
  if (place.type.getAtomicUnqualifiedType()->hasFloatingRepresentation())
    f.builder.createMemSet(place.address, f.builder.getZero(f.builder.byteType),
                           f.getSize(f.module.getSize(place.type)));
  store(f, value, place, /*isInit=*/true);
}

void CIRGen::emitAtomicStore(FunctionGen &f, Value value, const Place &place) {
  AtomicObject object(f, place);
  object.store(object.toBits(value), AtomicObject::seqCst);
}

std::pair<Value, Value>
CIRGen::emitAtomicUpdate(FunctionGen &f, const Place &place,
                         llvm::function_ref<Value(Value)> compute) {
  constexpr cir::MemOrder order = AtomicObject::seqCst;
  Builder &builder = f.builder;
  AtomicObject object(f, place);
  auto createSlot = [&](mlir::Type type, llvm::StringRef name) {
    return f.createTemporary(type, f.module.types.layout.getAlign(type), name);
  };
  Value first = object.load(order);
  Address seen = createSlot(first.getType(), "atomic.old");
  Address result = createSlot(object.getValueType(), "atomic.new");
  builder.createStore(first, seen);

  // The whole attempt is the loop's condition.
  auto loop = builder.make<cir::WhileOp>({}, {}, 2);
  builder.openRegion(loop.getCond());
  Value expected = builder.createLoad(seen);
  Value value = compute(object.fromBits(expected));
  builder.createStore(value, result);
  auto [old, succeeded] =
      object.compareExchange(expected, object.toBits(value), order, order);
  builder.createStore(old, seen);
  builder.make<cir::ConditionOp>(
      {}, builder.createUnary<cir::NotOp>(succeeded)->getResult(0));
  builder.closeRegion();
  builder.openRegion(loop.getBody());
  builder.closeRegion();

  Value before = object.fromBits(builder.createLoad(seen));
  return {before, builder.createLoad(result)};
}

Value CIRGen::tryAtomicFetch(FunctionGen &f, const Place &place,
                             cir::AtomicFetchKind kind, Value operand) {
  AtomicObject object(f, place);
  auto type = mlir::dyn_cast<cir::IntType>(object.getValueType());
  if (!type || type != object.getNumberType())
    return {};
  return object.fetch(kind, f.builder.createIntCast(operand, type),
                      AtomicObject::seqCst, /*returnsOld=*/true);
}
