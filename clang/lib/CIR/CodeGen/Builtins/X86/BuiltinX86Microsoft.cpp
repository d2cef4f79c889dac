//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Microsoft's intrinsics for x86, which are builtins under `-fms-extensions`.
//
//===----------------------------------------------------------------------===//

#include "Builtins/BuiltinTargets.h"
#include "Expr/AtomicObject.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;
using Kind = cir::AtomicFetchKind;
using Order = cir::MemOrder;

static constexpr Order seqCst = AtomicObject::seqCst;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// Leaves the index alone if no bit is set.
template <bool isForward> static Value emitBitScan(BuiltinCall &call) {
  Builder &builder = call.builder;
  Place index = call.getPointee(0);
  Value bits = call[1];
  mlir::Type type = bits.getType();
  auto storeIndex = [&] {
    auto zeros = builder.createUnary<
        std::conditional_t<isForward, cir::BitCtzOp, cir::BitClzOp>>(bits);
    zeros.setPoisonZero(true);
    Value position = builder.createIntCast(zeros, call.f.getType(index.type));
    if (!isForward)
      position = builder.createBinary<cir::SubOp>(
          builder.getInt(position.getType(), getWidth(type) - 1), position);
    store(call.f, position, index);
    return builder.getInt(call.type, 1);
  };
  return builder.createTernary(
      builder.createCompare(cir::CmpOpKind::eq, bits, builder.getZero(type)),
      call.type, [&] { return builder.getZero(call.type); }, storeIndex);
}

/// Multiplies the first two arguments in a type that is twice as wide.
static Value emitWideProduct(BuiltinCall &call) {
  Builder &builder = call.builder;
  mlir::Type narrow = call[0].getType();
  mlir::Type wide =
      call.f.module.types.getInt(2 * getWidth(narrow), cir::isSigned(narrow));
  Value lhs = builder.createIntCast(call[0], wide);
  return builder.createBinary<cir::MulOp>(lhs,
                                          builder.createIntCast(call[1], wide));
}

/// Returns the high half, or stores that and returns the low one.
static Value emitProductHalves(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value product = emitWideProduct(call);
  Value high = builder.createIntCast(
      builder.createShift(/*left=*/false, product,
                          builder.getInt(product.getType(), 64)),
      call.type);
  if (call.size() == 2)
    return high;
  store(call.f, high, call.getPointee(2));
  return product;
}

static Value emitDoubleShift(BuiltinCall &call) {
  Value amount = call.builder.createIntCast(call[2], call.type);
  return call.builder
      .createIntrinsic(call.intrinsic, call.type, {call[1], call[0], amount})
      .getResult();
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// Returns what the first argument points to, which is aligned to its size.
static AtomicObject getObject(BuiltinCall &call, bool isVolatile,
                              QualType type = {}) {
  if (type.isNull())
    type = call.getPointee(0).type.getUnqualifiedType();
  Address address = {call[0], llvm::Align(call.f.module.getSize(type))};
  return {call.f,
          {call.builder.retype(address, call.f.getType(type)),
           isVolatile ? type.withVolatile() : type}};
}

/// With an operand this gives the old value. Without, it gives the new.
template <Kind kind> static Value emitFetch(BuiltinCall &call) {
  AtomicObject object = getObject(call, /*isVolatile=*/false);
  bool hasOperand = call.size() > 1;
  return object.fetch(kind,
                      hasOperand ? call[1] : call.builder.getInt(call.type, 1),
                      seqCst, hasOperand);
}

static Value emitExchange(BuiltinCall &call) {
  AtomicObject object = getObject(call, /*isVolatile=*/false);
  return object.exchange(call[1], seqCst);
}

template <Order order> static Value emitCompareExchange(BuiltinCall &call) {
  AtomicObject object = getObject(call, /*isVolatile=*/true);
  return object.compareExchange(call[2], call[1], order, order).first;
}

/// The new value comes in halves. The last argument points to the expected
/// value, and gets the old one.
static Value emitWideCompareExchange(BuiltinCall &call) {
  Builder &builder = call.builder;
  TypeGen &types = call.f.module.types;
  AtomicObject object =
      getObject(call, /*isVolatile=*/true, call.f.ast.UnsignedInt128Ty);
  mlir::Type wide = object.getValueType();
  auto widen = [&](Value half) {
    return builder.createIntCast(
        builder.createIntCast(half, types.getInt(64, false)), wide);
  };
  Value high = builder.createShift(/*left=*/true, widen(call[1]),
                                   builder.getInt(wide, 64));
  Value desired = builder.createBinary<cir::OrOp>(high, widen(call[2]));
  Address expected = builder.retype(call.getAddress(3), wide);
  auto [old, succeeded] = object.compareExchange(builder.createLoad(expected),
                                                 desired, seqCst, seqCst);
  builder.createStore(old, expected);
  return succeeded;
}

static Value emitPlainAccess(BuiltinCall &call) {
  AtomicObject object = getObject(call, /*isVolatile=*/true);
  if (call.size() == 1)
    return object.load(Order::Relaxed);
  object.store(call[1], Order::Relaxed);
  return {};
}

template <cir::SyncScopeKind scope> static Value emitFence(BuiltinCall &call) {
  auto op = call.builder.make<cir::AtomicFenceOp>();
  op.setOrdering(seqCst);
  op.setSyncscope(scope);
  return {};
}

/// LLVM has an address space for each segment register.
template <unsigned space> static Value emitSegmentRead(BuiltinCall &call) {
  Value offset =
      call.builder.createIntCast(call[0], call.f.module.types.sizeType);
  Value pointer =
      call.builder.createCast(cir::CastKind::int_to_ptr, offset,
                              cir::PointerType::get(call.type, space));
  cir::LoadOp value =
      call.builder.createLoad({pointer, llvm::Align(getWidth(call.type) / 8)});
  value.setIsVolatile(true);
  return value;
}

static Value emitStoreBytes(BuiltinCall &call) {
  Value size = call[2];
  call.builder.createMemSet(call.getAddress(0), call[1], size)
      .setIsVolatile(true);
  return {};
}

//===----------------------------------------------------------------------===//
// Instructions that LLVM has no intrinsic for
//===----------------------------------------------------------------------===//

static cir::InlineAsmOp createAsm(BuiltinCall &call, mlir::TypeRange result,
                                  const llvm::Twine &text,
                                  llvm::StringRef constraints,
                                  mlir::ValueRange inputs,
                                  bool hasEffects = true) {
  auto op = cir::InlineAsmOp::create(
      call.builder, call.builder.loc, result, {}, inputs, {}, text.str(),
      constraints, cir::AsmFlavor::x86_att, hasEffects, nullptr);
  call.f.module.addLLVMAttr(op, "nounwind");
  return op;
}

static Value emitCPUID(BuiltinCall &call) {
  Builder &builder = call.builder;
  Address words = call.getAddress(0);
  Value leaf = call[1];
  mlir::Type type = leaf.getType();
  Value subleaf = call.size() > 2 ? call[2] : builder.getZero(type);
  // On x86-64, the back end may keep the base of the frame in rbx.
  bool is64 = call.f.module.target.getTriple().isX86_64();
  Value results =
      createAsm(
          call, getTupleType(builder, {type, type, type, type}),
          is64 ? "xchgq %rbx, ${1:q}\ncpuid\nxchgq %rbx, ${1:q}" : "cpuid",
          is64 ? "={ax},=r,={cx},={dx},0,2" : "={ax},={bx},={cx},={dx},0,2",
          {leaf, subleaf}, /*hasEffects=*/false)
          .getResult(0);
  for (unsigned i : llvm::seq(4))
    builder.createStore(
        extractMember(builder, results, i),
        builder.retype(builder.createByteOffset(words, 4 * i), type));
  return {};
}

/// The row names the instruction. The bit may lie outside the first word.
static Value emitBitTest(BuiltinCall &call) {
  if (!call.f.module.target.getTriple().isX86())
    return call.unsupported();
  llvm::SmallVector<Value> args = call.getArgs();
  return createAsm(
             call, call.type,
             call.intrinsic + (getWidth(args[1].getType()) == 64 ? "q" : "l") +
                 " $2, ($1)",
             "={@ccc},r,r,~{cc},~{memory},~{dirflag},~{fpsr},~{flags}", args)
      .getResult(0);
}

/// The row has the instruction, and the argument goes in ecx.
static Value emitInterrupt(BuiltinCall &call) {
  if (!call.f.module.target.getTriple().isX86())
    return call.unsupported();
  createAsm(call, {}, call.intrinsic, call.size() ? "{cx}" : "",
            call.getArgs());
  call.builder.make<cir::UnreachableOp>();
  return {};
}

static Value emitUndefinedInstruction(BuiltinCall &call) {
  ModuleGen &module = call.f.module;
  auto op = call.builder.createIntrinsic("trap", {}, {});
  if (!module.opts.TrapFuncName.empty())
    module.addLLVMAttr(op, "trap-func-name",
                       call.builder.getStringAttr(module.opts.TrapFuncName));
  return {};
}

void CIRGen::addMicrosoftBuiltins(BuiltinTable &table) {
  auto addInterlocked = [&](llvm::StringRef name, BuiltinTable::Handler emit) {
    table.add("_Interlocked" + name + "{8,16,,64}", emit);
  };
  addInterlocked("{ExchangeAdd,Increment}", emitFetch<Kind::Add>);
  addInterlocked("{ExchangeSub,Decrement}", emitFetch<Kind::Sub>);
  addInterlocked("And", emitFetch<Kind::And>);
  addInterlocked("Or", emitFetch<Kind::Or>);
  addInterlocked("Xor", emitFetch<Kind::Xor>);
  addInterlocked("Exchange{,Pointer}", emitExchange);
  addInterlocked("CompareExchange{,Pointer}", emitCompareExchange<seqCst>);
  table.add("_InterlockedCompareExchangePointer_nf",
            emitCompareExchange<Order::Relaxed>);
  table.add("__iso_volatile_{load,store}{8,16,32,64}", emitPlainAccess);

  table.add("_bittest{,64}", emitBitTest, "bt");
  table.add("_bittestandcomplement{,64}", emitBitTest, "btc");
  table.add("_bittestandreset{,64}", emitBitTest, "btr");
  table.add("_bittestandset{,64}", emitBitTest, "bts");
  table.add("_interlockedbittestandreset{,64}", emitBitTest, "lock btr");
  table.add("_interlockedbittestandset{,64}", emitBitTest, "lock bts");
  table.add("__fastfail", emitInterrupt, "int $$0x29");
}

void CIRGen::addX86MicrosoftBuiltins(BuiltinTable &table) {
  // Clang has most of those on 64 bits as builtins of the target.
  addMicrosoftBuiltins(table);
  table.add("_InterlockedCompareExchange128", emitWideCompareExchange);
  table.add("_BitScanForward{,64}", emitBitScan<true>);
  table.add("_BitScanReverse{,64}", emitBitScan<false>);
  table.add("__emul{,u}", emitWideProduct);
  table.add("__{,u}mulh _{,u}mul128", emitProductHalves);
  table.add("__shiftleft128", emitDoubleShift, "fshl");
  table.add("__shiftright128", emitDoubleShift, "fshr");
  table.add("_{Read,Write,ReadWrite}Barrier",
            emitFence<cir::SyncScopeKind::SingleThread>);
  table.add("__faststorefence", emitFence<cir::SyncScopeKind::System>);
  table.add("__readgs{byte,word,dword,qword}", emitSegmentRead<256>);
  table.add("__readfs{byte,word,dword,qword}", emitSegmentRead<257>);
  table.add("__stosb", emitStoreBytes);
  table.add("__cpuid{,ex}", emitCPUID);
  table.add("__int2c", emitInterrupt, "int $$0x2c");
  table.add("__ud2", emitUndefinedInstruction);
  table.add("_AddressOfReturnAddress", emitAsIntrinsic,
            "addressofreturnaddress");
}
