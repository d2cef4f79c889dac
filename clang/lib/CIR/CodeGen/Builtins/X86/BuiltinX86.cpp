//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The x86 builtins for arithmetic and for the processor's state that are more
// than one intrinsic, or that LLVM's map lacks.
//
//===----------------------------------------------------------------------===//

#include "BuiltinX86.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

static Value getInt32(BuiltinCall &call, int value) {
  return call.builder.getInt(call.f.module.types.intType, value);
}

//===----------------------------------------------------------------------===//
// Vectors
//===----------------------------------------------------------------------===//

/// Zero is as good as any value, and unlike `undef` it is the same at each use.
static Value emitUndefined(BuiltinCall &call) {
  return call.builder.getZero(call.type);
}

Value CIRGen::withSign(BuiltinCall &call, Value vector, bool isSigned) {
  mlir::Type type = vector.getType();
  mlir::Type element =
      call.f.module.types.getInt(getWidth(cir::getScalarType(type)), isSigned);
  return call.builder.createBitcast(vector, withElement(type, element));
}

Value CIRGen::compareFloats(BuiltinCall &call, unsigned predicate,
                            mlir::Type type) {
  // An ordered comparison, or its opposite. The next sixteen predicates differ
  // only in which NaNs raise an exception.
  static constexpr std::pair<std::optional<CmpOpKind>, bool> predicates[] = {
      {CmpOpKind::eq, false},  {CmpOpKind::lt, false}, {CmpOpKind::le, false},
      {CmpOpKind::uno, false}, {CmpOpKind::ne, false}, {CmpOpKind::lt, true},
      {CmpOpKind::le, true},   {CmpOpKind::uno, true}, {CmpOpKind::one, true},
      {CmpOpKind::ge, true},   {CmpOpKind::gt, true},  {std::nullopt, false},
      {CmpOpKind::one, false}, {CmpOpKind::ge, false}, {CmpOpKind::gt, false},
      {std::nullopt, true}};
  Builder &builder = call.builder;
  Value lhs = call[0], rhs = call[1];
  auto [kind, isNegated] = predicates[predicate % std::size(predicates)];
  Value result = builder.getZero(type);
  if (kind) {
    auto op = builder.make<cir::VecCmpOp>(type, {lhs, rhs});
    op.setKind(*kind);
    result = builder.withFP(op);
  }
  return isNegated ? builder.createUnary<cir::NotOp>(result) : result;
}

static Value createCompare(BuiltinCall &call, unsigned predicate) {
  if (call.f.fpOptions.isFPConstrained() || call.getName().ends_with("ss") ||
      call.getName().ends_with("sd"))
    return callTargetIntrinsic(call, call.intrinsic,
                               {call[0], call[1], getInt32(call, predicate)});
  unsigned width = getWidth(cir::getScalarType(call.type));
  return compareFloats(
      call, predicate,
      withElement(call.type, call.f.module.types.getInt(width, true)));
}

/// XOP's comparison of integers, which sets all the bits of a lane.
template <bool isSigned> static Value emitIntCompare(BuiltinCall &call) {
  static constexpr CmpOpKind kinds[] = {CmpOpKind::lt, CmpOpKind::le,
                                        CmpOpKind::gt, CmpOpKind::ge,
                                        CmpOpKind::eq, CmpOpKind::ne};
  Builder &builder = call.builder;
  Value lhs = withSign(call, call[0], isSigned);
  Value rhs = withSign(call, call[1], isSigned);
  // The last two predicates are false and true.
  unsigned predicate = call.getConstant(2) % 8;
  if (predicate >= std::size(kinds)) {
    Value zeros = builder.getZero(call.type);
    return predicate % 2 ? builder.createUnary<cir::NotOp>(zeros) : zeros;
  }
  auto op = builder.make<cir::VecCmpOp>(call.type, {lhs, rhs});
  op.setKind(kinds[predicate]);
  return op;
}

static Value emitCompare(BuiltinCall &call) {
  return createCompare(call, call.getConstant(2));
}

/// Emits a comparison such as `cmpnltps`, which names its predicate.
static Value emitNamedCompare(BuiltinCall &call) {
  static constexpr llvm::StringLiteral names[] = {"eq",  "lt",  "le",  "unord",
                                                  "neq", "nlt", "nle", "ord"};
  llvm::StringRef name = call.getName().split("cmp").second.drop_back(2);
  return createCompare(call, llvm::find(names, name) - names);
}

/// Multiplies the low halves of 64-bit lanes.
template <bool isSigned> static Value emitWideningMultiply(BuiltinCall &call) {
  Builder &builder = call.builder;
  mlir::Type lane = call.f.module.types.getInt(64, isSigned);
  mlir::Type type = withElement(call.type, lane);
  Value half = builder.make<cir::VecSplatOp>(type, builder.getInt(lane, 32));
  auto extend = [&](Value value) {
    Value high = builder.createShift(/*left=*/true,
                                     builder.createBitcast(value, type), half);
    return builder.createShift(/*left=*/false, high, half);
  };
  Value lhs = extend(call[0]);
  return builder.createBinary<cir::MulOp>(lhs, extend(call[1]));
}

/// Shifts each lane by a constant, with bits from the same lane or from a
/// second vector.
static Value emitFunnelShift(BuiltinCall &call) {
  Builder &builder = call.builder;
  mlir::Type type = call[0].getType();
  Value high = call[0], low = call[call.size() - 2];
  if (call.intrinsic == "fshr")
    std::swap(high, low);
  Value amount = builder.make<cir::VecSplatOp>(
      type,
      builder.createIntCast(call[call.size() - 1], cir::getScalarType(type)));
  return builder.createIntrinsic(call.intrinsic, type, {high, low, amount})
      .getResult();
}

/// The address need not be aligned. Of a vector, only the first lane is stored.
static Value emitNontemporalStore(BuiltinCall &call) {
  Value value = call[1];
  if (mlir::isa<cir::VectorType>(value.getType()))
    value = createExtract(call.builder, value, 0);
  call.builder.createStore(value, {call[0], llvm::Align()})
      .setNontemporal(true);
  return {};
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// The intrinsic has two results. The last argument points to where one goes,
/// and the other is returned.
template <unsigned stored> static Value emitWithOutput(BuiltinCall &call) {
  llvm::SmallVector<Value> args = call.getArgs();
  args.pop_back();
  Value pair = callTargetIntrinsic(call, call.intrinsic, args);
  call.builder.createStore(extractMember(call.builder, pair, stored),
                           call.getAddress(args.size()));
  return extractMember(call.builder, pair, !stored);
}

/// The last argument goes in EDX:EAX.
static Value emitWithHalves(BuiltinCall &call) {
  Value high =
      call.builder.createShift(/*left=*/false, call[1], getInt32(call, 32));
  return callTargetIntrinsic(call, call.intrinsic, {call[0], high, call[1]});
}

//===----------------------------------------------------------------------===//
// Key Locker
//===----------------------------------------------------------------------===//

/// Returns the address of the block of 16 bytes that is \p index after \p
/// first.
static Address getBlock(BuiltinCall &call, Address first, unsigned index) {
  mlir::Type type =
      cir::VectorType::get(call.f.module.types.getInt(64, true), 2);
  return call.builder.retype(call.builder.createByteOffset(first, 16 * index),
                             type);
}

/// Writes a handle of \p blocks to the last argument.
template <unsigned blocks> static Value emitEncodeKey(BuiltinCall &call) {
  llvm::SmallVector<Value> args = call.getArgs();
  Address handle = {args.pop_back_val(), llvm::Align()};
  Value results = callTargetIntrinsic(call, call.intrinsic, args);
  for (unsigned i : llvm::seq(blocks))
    call.builder.createStore(extractMember(call.builder, results, i + 1),
                             getBlock(call, handle, i));
  return extractMember(call.builder, results, 0);
}

/// The arguments are the output, the input and a handle. If the processor
/// refuses the handle, the output is zeros.
template <unsigned blocks> static Value emitCipher(BuiltinCall &call) {
  Builder &builder = call.builder;
  llvm::SmallVector<Value> args = call.getArgs();
  args.erase(args.begin());
  if (blocks > 1) {
    args = {call[2]};
    for (unsigned i : llvm::seq(blocks))
      args.push_back(builder.createLoad(getBlock(call, call.getAddress(1), i)));
  }
  Value results = callTargetIntrinsic(call, call.intrinsic, args);
  Value status = extractMember(builder, results, 0);
  Value succeeded = createExtract(builder, unpackMask(builder, status, 8), 0);
  auto write = [&](bool isValid) {
    for (unsigned i : llvm::seq(blocks)) {
      Value block = extractMember(builder, results, i + 1);
      builder.createStore(isValid ? block : builder.getZero(block.getType()),
                          getBlock(call, call.getAddress(0), i));
    }
  };
  builder.createIf(succeeded, [&] { write(true); }, [&] { write(false); });
  return status;
}

//===----------------------------------------------------------------------===//
// The processor's state
//===----------------------------------------------------------------------===//

static Value emitSetCSR(BuiltinCall &call) {
  Address slot = call.f.createTemporary(call.f.ast.UnsignedIntTy, "mxcsr");
  call.builder.createStore(call[0], slot);
  return callTargetIntrinsic(call, "x86.sse.ldmxcsr", slot.pointer);
}

static Value emitGetCSR(BuiltinCall &call) {
  Address slot = call.f.createTemporary(call.f.ast.UnsignedIntTy, "mxcsr");
  callTargetIntrinsic(call, "x86.sse.stmxcsr", slot.pointer);
  return call.builder.createLoad(slot);
}

/// A hint has the locality in its low two bits, and then one for writing.
static Value emitPrefetch(BuiltinCall &call) {
  unsigned hint = call.size() > 1                 ? call.getConstant(1)
                  : call.getName().ends_with("w") ? 7
                                                  : 3;
  auto op = call.builder.make<cir::PrefetchOp>({}, call[0]);
  op.setIsWrite(hint & 4);
  op.setLocality(hint & 3);
  return {};
}

static Value emitCodePrefetch(BuiltinCall &call) {
  Value locality = call[1], no = getInt32(call, 0);
  call.builder.createIntrinsic("prefetch", {}, {call[0], no, locality, no});
  return {};
}

void CIRGen::addX86Builtins(BuiltinTable &table) {
  table.add("undef{128,256,512}", emitUndefined);
  table.add("cmpps", emitCompare, "x86.sse.cmp.ps");
  table.add("cmppd", emitCompare, "x86.sse2.cmp.pd");
  table.add("cmpps256", emitCompare, "x86.avx.cmp.ps.256");
  table.add("cmppd256", emitCompare, "x86.avx.cmp.pd.256");
  for (llvm::StringRef intrinsic : {"x86.sse.cmp.ps", "x86.sse.cmp.ss",
                                    "x86.sse2.cmp.pd", "x86.sse2.cmp.sd"})
    table.add("cmp{eq,lt,le,unord,neq,nlt,nle,ord}" + intrinsic.take_back(2),
              emitNamedCompare, intrinsic);
  for (llvm::StringRef intrinsic : {"x86.sse41.round.ps", "x86.sse41.round.pd",
                                    "x86.sse41.round.ss", "x86.sse41.round.sd"})
    table.add("round" + intrinsic.take_back(2), emitAsTargetIntrinsic,
              intrinsic);
  table.add("roundps256", emitAsTargetIntrinsic, "x86.avx.round.ps.256");
  table.add("roundpd256", emitAsTargetIntrinsic, "x86.avx.round.pd.256");
  table.add("pmuldq{128,256,512}", emitWideningMultiply<true>);
  table.add("pmuludq{128,256,512}", emitWideningMultiply<false>);
  table.add("vprot{b,w,d,q}i prol{d,q}{128,256,512} vpshld{w,d,q}{128,256,512}",
            emitFunnelShift, "fshl");
  table.add("pror{d,q}{128,256,512} vpshrd{w,d,q}{128,256,512}",
            emitFunnelShift, "fshr");
  table.add("vpcom{b,w,d,q}", emitIntCompare<true>);
  table.add("vpcomu{b,w,d,q}", emitIntCompare<false>);
  table.add("movnt{i,i64,sd,ss}", emitNontemporalStore);

  table.add("lzcnt_u{16,32,64}", emitAsUnary<cir::BitClzOp>);
  table.add("tzcnt_u{16,32,64}", emitAsUnary<cir::BitCtzOp>);
  table.add("addcarryx_u32", emitWithOutput<1>, "x86.addcarry.32");
  table.add("addcarryx_u64", emitWithOutput<1>, "x86.addcarry.64");
  table.add("subborrow_u32", emitWithOutput<1>, "x86.subborrow.32");
  table.add("subborrow_u64", emitWithOutput<1>, "x86.subborrow.64");
  for (llvm::StringRef intrinsic :
       {"x86.rdrand.16", "x86.rdrand.32", "x86.rdrand.64", "x86.rdseed.16",
        "x86.rdseed.32", "x86.rdseed.64"}) {
    auto [name, width] = intrinsic.split('.').second.split('.');
    table.add(name + width + "_step", emitWithOutput<0>, intrinsic);
  }

  table.add("encodekey128_u32", emitEncodeKey<3>, "x86.encodekey128");
  table.add("encodekey256_u32", emitEncodeKey<4>, "x86.encodekey256");
  for (llvm::StringRef intrinsic :
       {"x86.aesenc128kl", "x86.aesenc256kl", "x86.aesdec128kl",
        "x86.aesdec256kl", "x86.aesencwide128kl", "x86.aesencwide256kl",
        "x86.aesdecwide128kl", "x86.aesdecwide256kl"})
    table.add(intrinsic.split('.').second + "_u8",
              intrinsic.contains("wide") ? emitCipher<8> : emitCipher<1>,
              intrinsic);

  table.add("__rdtsc", emitAsTargetIntrinsic, "x86.rdtsc");
  table.add("rdtscp", emitWithOutput<1>, "x86.rdtscp");
  table.add("{,_}xgetbv", emitAsTargetIntrinsic, "x86.xgetbv");
  table.add("{,_}xsetbv", emitWithHalves, "x86.xsetbv");
  for (llvm::StringRef intrinsic :
       {"x86.xsave", "x86.xsave64", "x86.xsavec", "x86.xsavec64",
        "x86.xsaveopt", "x86.xsaveopt64", "x86.xsaves", "x86.xsaves64",
        "x86.xrstor", "x86.xrstor64", "x86.xrstors", "x86.xrstors64"})
    table.add(intrinsic.split('.').second, emitWithHalves, intrinsic);
  table.add("_mm_setcsr ldmxcsr", emitSetCSR);
  table.add("_mm_getcsr stmxcsr", emitGetCSR);
  table.add("_mm_prefetch _m_prefetch{,w}", emitPrefetch);
  table.add("prefetchi", emitCodePrefetch);
  table.add("_mm_clflush", emitAsTargetIntrinsic, "x86.sse2.clflush");
  table.add("_mm_lfence", emitAsTargetIntrinsic, "x86.sse2.lfence");
  table.add("_mm_mfence", emitAsTargetIntrinsic, "x86.sse2.mfence");
  table.add("_mm_sfence", emitAsTargetIntrinsic, "x86.sse.sfence");
  table.add("_mm_pause", emitAsTargetIntrinsic, "x86.sse2.pause");
}
