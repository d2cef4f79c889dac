//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// NEON's loads and stores. Like `memcpy`, they may touch an object of any type.
//
//===----------------------------------------------------------------------===//

#include "Function/FunctionGen.h"
#include "Neon.h"

using namespace clang;
using namespace clang::CIRGen;

static Value getAlignment(BuiltinCall &call, Address address) {
  return call.builder.getInt(call.f.module.types.intType,
                             address.align.value());
}

/// Returns the address of the first argument, as that of a \p type.
static Address getAddress(BuiltinCall &call, mlir::Type type) {
  return call.builder.retype(call.getAddress(0), type);
}

//===----------------------------------------------------------------------===//
// One vector
//===----------------------------------------------------------------------===//

/// 32-bit Arm has intrinsics for these, which carry the alignment.
static Value createLoad(NeonCall &neon, mlir::Type type) {
  Address address = getAddress(neon.call, type);
  if (neon.isAArch64)
    return neon.builder.createLoad(address);
  return neon.callIntrinsic(
      ".vld1", type, {address.pointer, getAlignment(neon.call, address)});
}

static void createStore(NeonCall &neon, Value vector) {
  Address address = neon.call.getAddress(0);
  if (neon.isAArch64)
    neon.builder.createStore(vector, address);
  else
    neon.callIntrinsic(
        ".vst1", {},
        {address.pointer, vector, getAlignment(neon.call, address)});
}

static Value emitLoad(BuiltinCall &call) {
  NeonCall neon(call);
  return createLoad(neon, neon.getFlaggedType());
}

static Value emitStore(BuiltinCall &call) {
  NeonCall neon(call);
  createStore(neon, neon.get(1));
  return {};
}

static Value emitLoadAndSplat(BuiltinCall &call) {
  NeonCall neon(call);
  Value scalar = call.builder.createLoad(getAddress(call, neon.element));
  return call.builder.make<cir::VecSplatOp>(neon.getFlaggedType(), scalar);
}

/// On 32-bit Arm, a lane of 64 bits is a register to itself.
static bool isLaneARegister(const NeonCall &neon) {
  return !neon.isAArch64 && getWidth(neon.element) == 64 &&
         neon.getFlaggedType().getSize() == 2;
}

/// Returns the address of a lane. An atomic access is aligned as its size.
static Address getLaneAddress(NeonCall &neon, bool isAtomic) {
  Address address = getAddress(neon.call, neon.element);
  if (isAtomic)
    address.align = llvm::Align(getWidth(neon.element) / 8);
  return address;
}

template <bool acquires> static Value emitLoadLane(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  Value vector = neon.get(1);
  unsigned lane = call.getConstant(2);
  if (isLaneARegister(neon)) {
    Value kept = createShuffle(builder, vector, vector, 1,
                               [&](unsigned) { return 1 - lane; });
    return createShuffle(builder, kept, createLoad(neon, kept.getType()), 2,
                         [&](unsigned index) { return index == lane; });
  }
  cir::LoadOp load = builder.createLoad(getLaneAddress(neon, acquires));
  if (acquires)
    load.setMemOrder(cir::MemOrder::Acquire);
  return createInsert(builder, vector, lane, load);
}

template <bool releases> static Value emitStoreLane(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  Value vector = neon.get(1);
  unsigned lane = call.getConstant(2);
  if (isLaneARegister(neon)) {
    createStore(neon, createShuffle(builder, vector, vector, 1,
                                    [&](unsigned) { return lane; }));
    return {};
  }
  Value scalar = createExtract(builder, vector, lane);
  cir::StoreOp store =
      builder.createStore(scalar, getLaneAddress(neon, releases));
  if (releases)
    store.setMemOrder(cir::MemOrder::Release);
  return {};
}

static Value emitLoadPolynomial(BuiltinCall &call) {
  return call.builder.createLoad(getAddress(call, call.type));
}

static Value emitStorePolynomial(BuiltinCall &call) {
  Value value = call[1];
  call.builder.createStore(value, call.getAddress(0));
  return {};
}

//===----------------------------------------------------------------------===//
// Several vectors
//===----------------------------------------------------------------------===//

/// Calls the intrinsic of `vld3q_lane`, `vst1_x2` or the like, in whose name
/// `#` is the number of vectors. A load takes first where its results go.
template <bool isLoad> static Value emitStructure(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  llvm::StringRef name = call.getName();
  bool isInterleaved = !name.contains("_x");
  char digit = isInterleaved ? name[strlen("neon_vld")]
                             : name.split("_x").second.front();
  unsigned count = digit - '0';
  bool hasLane = name.contains("_lane");
  // The header has `vld2q_dup_s64` and its like, but the back end has not.
  if (isInterleaved && isLaneARegister(neon))
    return call.unsupported();

  Address address = call.getAddress(isLoad);
  llvm::SmallVector<Value> operands;
  for (unsigned index : llvm::seq<unsigned>(isLoad + 1, neon.size - hasLane))
    operands.push_back(neon.get(index));
  if (hasLane)
    operands.push_back(builder.getInt(
        call.f.module.types.getInt(neon.isAArch64 ? 64 : 32, true),
        call.getConstant(neon.size - 1)));
  operands.insert(neon.isAArch64 ? operands.end() : operands.begin(),
                  address.pointer);
  if (!neon.isAArch64 && isInterleaved)
    operands.push_back(getAlignment(call, address));

  std::string intrinsic = neon.intrinsic.str();
  llvm::replace(intrinsic, '#', digit);
  if (!isLoad)
    return neon.callIntrinsic(intrinsic, {}, operands);
  mlir::Type type = neon.getFlaggedType();
  Value vectors = neon.callIntrinsic(
      intrinsic,
      getTupleType(builder, llvm::SmallVector<mlir::Type, 4>(count, type)),
      operands);
  for (unsigned index : llvm::seq(count)) {
    Value vector = extractMember(builder, vectors, index);
    builder.createStore(vector,
                        builder.createByteOffset(call.getAddress(0),
                                                 index * getWidth(type) / 8));
  }
  return {};
}

void CIRGen::addNeonMemoryBuiltins(BuiltinTable &table, bool isAArch64) {
  table.add("vld1{,q}", emitLoad);
  table.add("vld1{,q}_dup", emitLoadAndSplat);
  table.add("vld1{,q}_lane", emitLoadLane<false>);
  table.add("vst1{,q}", emitStore);
  table.add("vst1{,q}_lane", emitStoreLane<false>);

  auto add = [&](llvm::StringRef names, BuiltinTable::Handler emit,
                 llvm::StringRef aarch64, llvm::StringRef arm32) {
    table.add(names, emit, isAArch64 ? aarch64 : arm32);
  };
  add("vld1{,q}_x{2,3,4}", emitStructure<true>, ".ld1x#", ".vld1x#");
  add("vld{2,3,4}{,q}", emitStructure<true>, ".ld#", ".vld#");
  add("vld{2,3,4}{,q}_dup", emitStructure<true>, ".ld#r", ".vld#dup");
  add("vld{2,3,4}{,q}_lane", emitStructure<true>, ".ld#lane", ".vld#lane");
  add("vst1{,q}_x{2,3,4}", emitStructure<false>, ".st1x#", ".vst1x#");
  add("vst{2,3,4}{,q}", emitStructure<false>, ".st#", ".vst#");
  add("vst{2,3,4}{,q}_lane", emitStructure<false>, ".st#lane", ".vst#lane");
  if (!isAArch64)
    return;
  table.add("vldap1{,q}_lane", emitLoadLane<true>);
  table.add("vstl1{,q}_lane", emitStoreLane<true>);
  table.add("vldrq", emitLoadPolynomial);
  table.add("vstrq", emitStorePolynomial);
}
