//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// AArch64's table of NEON builtins, and the few handlers that only it needs.
//
//===----------------------------------------------------------------------===//

#include "Function/FunctionGen.h"
#include "Neon.h"

using namespace clang;
using namespace clang::CIRGen;

static constexpr NeonIntrinsicRow intrinsics[] = {
    // Sums and differences.
    {"vabd{,q}", ".?abd"},
    {"vabd{h,s,d}", "aarch64.sisd.fabd"},
    {"vabs{,q,h,d}", "fabs|.abs"},
    {"vhadd{,q}", ".?hadd"},
    {"vhsub{,q}", ".?hsub"},
    {"vrhadd{,q}", ".?rhadd"},
    {"vraddhn", ".raddhn(ww)"},
    {"vrsubhn", ".rsubhn(ww)"},
    {"vqabs{,q,b,h,s,d}", ".sqabs"},
    {"vqneg{,q,b,h,s,d}", ".sqneg"},
    {"vqadd{,q,b,h,s,d}", ".?qadd"},
    {"vqsub{,q,b,h,s,d}", ".?qsub"},
    {"vsqadd{,q,b,h,s,d}", ".usqadd"},
    {"vuqadd{,q,b,h,s,d}", ".suqadd"},

    // Comparisons.
    {"vcage{,q,h,s,d}", "I .facge(ff)"},
    {"vcagt{,q,h,s,d}", "I .facgt(ff)"},
    {"vmax{,q,h}", ".?max"},
    {"vmin{,q,h}", ".?min"},
    {"vmaxnm{,q,h}", ".fmaxnm"},
    {"vminnm{,q,h}", ".fminnm"},
    {"vamax{,q}", ".famax"},
    {"vamin{,q}", ".famin"},

    // Across pairs of lanes, and across all.
    {"vpadd{,q}", ".faddp|.addp"},
    {"vpaddl{,q}", ".?addlp(n)"},
    {"vpmax{,q}", ".?maxp"},
    {"vpmin{,q}", ".?minp"},
    {"vpmaxnm{,q}", ".fmaxnmp"},
    {"vpminnm{,q}", ".fminnmp"},
    {"vaddv{,q} vpaddd", ".faddv|vector.reduce.add"},
    {"vaddlv{,q}", "I .?addlv"},
    {"vmaxv{,q} vpmax{s,qd}", ".fmaxv|vector.reduce.?max"},
    {"vminv{,q} vpmin{s,qd}", ".fminv|vector.reduce.?min"},
    {"vmaxnmv{,q} vpmaxnm{s,qd}", ".fmaxnmv"},
    {"vminnmv{,q} vpminnm{s,qd}", ".fminnmv"},

    // Products.
    {"vmul{,q}", ".pmul"},
    {"vmull", ".?mull(nn)"},
    {"vmull_p64", "Q .pmull64"},
    {"vmulx{,q,h,s,d}", ".fmulx"},
    {"vmulxh_lane{,q}", ".fmulx(tl)"},
    {"vqdmulh{,q,h,s}", ".sqdmulh"},
    {"vqdmulh{,q}_lane", ".sqdmulh.lane(ttk)"},
    {"vqdmulh{,q}_laneq", ".sqdmulh.laneq(ttk)"},
    {"vqrdmulh{,q,h,s}", ".sqrdmulh"},
    {"vqrdmulh{,q}_lane", ".sqrdmulh.lane(ttk)"},
    {"vqrdmulh{,q}_laneq", ".sqrdmulh.laneq(ttk)"},
    {"vqdmull{,h}", ".sqdmull(nn)"},
    {"vqdmulls", ".sqdmulls.scalar"},
    {"vqrdmlah{,q,h,s}", ".sqrdmlah"},
    {"vqrdmlsh{,q,h,s}", ".sqrdmlsh"},
    {"vcmla{,q}", ".vcmla.rot0"},
    {"vcmla{,q}_rot90", ".vcmla.rot90"},
    {"vcmla{,q}_rot180", ".vcmla.rot180"},
    {"vcmla{,q}_rot270", ".vcmla.rot270"},
    {"vfmlal{,q}_low", ".fmlal(thh)"},
    {"vfmlal{,q}_high", ".fmlal2(thh)"},
    {"vfmlsl{,q}_low", ".fmlsl(thh)"},
    {"vfmlsl{,q}_high", ".fmlsl2(thh)"},

    // Roots, reciprocals and rounding.
    {"vsqrt{,q,h}", "sqrt"},
    {"vrecpe{,q,h,s,d}", ".?recpe"},
    {"vrecps{,q,h,s,d}", ".frecps"},
    {"vrecpx{h,s,d}", ".frecpx"},
    {"vrsqrte{,q,h,s,d}", ".?rsqrte"},
    {"vrsqrts{,q,h,s,d}", ".frsqrts"},
    {"vrnd32x{,q}", ".frint32x"},
    {"vrnd32z{,q}", ".frint32z"},
    {"vrnd64x{,q}", ".frint64x"},
    {"vrnd64z{,q}", ".frint64z"},
    {"vscale{,q}", ".fp8.fscale(ti)"},

    // Bits and shifts.
    {"vcls{,q}", ".cls"},
    {"vrbit{,q}", "bitreverse"},
    {"vshl{,q,d}", ".?shl"},
    {"vrshl{,q,d}", ".?rshl"},
    {"vrshr{,q,d}_n", ".?rshl(ty)"},
    {"vqshl{,q,b,h,s,d}", ".?qshl"},
    {"vqshl{,q,b,h,s,d}_n", ".?qshl(tx)"},
    {"vqshlu{,q,b,h,s,d}_n", ".sqshlu(tx)"},
    {"vqrshl{,q,b,h,s,d}", ".?qrshl"},
    {"vrshrn_n", ".rshrn(wk)"},
    {"vqshrn{,h,s,d}_n", ".?qshrn(wk)"},
    {"vqshrun{,h,s,d}_n", ".sqshrun(wk)"},
    {"vqrshrn{,h,s,d}_n", ".?qrshrn(wk)"},
    {"vqrshrun{,h,s,d}_n", ".sqrshrun(wk)"},
    {"vsli{,q}_n", ".vsli(ttk)"},
    {"vsri{,q}_n", ".vsri(ttk)"},
    {"vslid_n", "V .vsli(VVk)"},
    {"vsrid_n", "V .vsri(VVk)"},

    // Conversions.
    {"vqmovn{,h,s}", ".?qxtn(w)"},
    {"vqmovun{,h,s}", ".sqxtun(w)"},
    {"vqmovnd", ".scalar.?qxtn"},
    {"vqmovund", ".scalar.sqxtun"},
    {"vcvt{,q,h,s,d}_s{16,32,64}", ".fcvtzs(f)"},
    {"vcvt{,q,h,s,d}_u{16,32,64}", ".fcvtzu(f)"},
    {"vcvta{,q,h,s,d}_s{16,32,64}", ".fcvtas(f)"},
    {"vcvta{,q,h,s,d}_u{16,32,64}", ".fcvtau(f)"},
    {"vcvtm{,q,h,s,d}_s{16,32,64}", ".fcvtms(f)"},
    {"vcvtm{,q,h,s,d}_u{16,32,64}", ".fcvtmu(f)"},
    {"vcvtn{,q,h,s,d}_s{16,32,64}", ".fcvtns(f)"},
    {"vcvtn{,q,h,s,d}_u{16,32,64}", ".fcvtnu(f)"},
    {"vcvtp{,q,h,s,d}_s{16,32,64}", ".fcvtps(f)"},
    {"vcvtp{,q,h,s,d}_u{16,32,64}", ".fcvtpu(f)"},
    {"vcvt{,q,h,s,d}_n_s{16,32,64}", "I .vcvtfp2fxs(fk)"},
    {"vcvt{,q,h,s,d}_n_u{16,32,64}", "I .vcvtfp2fxu(fk)"},
    {"vcvt{,q,h,s,d}_n_f{16,32,64}", "f .vcvtfx?2fp(Ik)"},
    {"vcvt_f16_f32", "n .vcvtfp2hf"},
    {"vcvt_f32_f16", "s .vcvthf2fp(i)"},
    {"vcvtx_f32", "s .fcvtxn(d)"},
    {"vcvtxd_f32", "aarch64.sisd.fcvtxn"},

    // Tables.
    {"vqtbl1{,q}", ".tbl1"},
    {"vqtbl2{,q}", ".tbl2"},
    {"vqtbl3{,q}", ".tbl3"},
    {"vqtbl4{,q}", ".tbl4"},
    {"vqtbx1{,q}", ".tbx1"},
    {"vqtbx2{,q}", ".tbx2"},
    {"vqtbx3{,q}", ".tbx3"},
    {"vqtbx4{,q}", ".tbx4"},
    {"vluti2{,q}_lane", ".vluti2.lane(tbk)"},
    {"vluti2{,q}_laneq", ".vluti2.laneq(tbk)"},
    {"vluti4q_lane", ".vluti4q.lane(tbk)"},
    {"vluti4q_laneq", ".vluti4q.laneq(tbk)"},
    {"vluti4q_lane_x2", ".vluti4q.lane.x2(ttbk)"},
    {"vluti4q_laneq_x2", ".vluti4q.laneq.x2(ttbk)"},

    // Cryptography.
    {"vaesdq", "aarch64.crypto.aesd"},
    {"vaeseq", "aarch64.crypto.aese"},
    {"vaesimcq", "aarch64.crypto.aesimc"},
    {"vaesmcq", "aarch64.crypto.aesmc"},
    {"vsha1cq", "aarch64.crypto.sha1c"},
    {"vsha1h", "aarch64.crypto.sha1h"},
    {"vsha1mq", "aarch64.crypto.sha1m"},
    {"vsha1pq", "aarch64.crypto.sha1p"},
    {"vsha1su0q", "aarch64.crypto.sha1su0"},
    {"vsha1su1q", "aarch64.crypto.sha1su1"},
    {"vsha256hq", "aarch64.crypto.sha256h"},
    {"vsha256h2q", "aarch64.crypto.sha256h2"},
    {"vsha256su0q", "aarch64.crypto.sha256su0"},
    {"vsha256su1q", "aarch64.crypto.sha256su1"},
    {"vsha512hq", "aarch64.crypto.sha512h"},
    {"vsha512h2q", "aarch64.crypto.sha512h2"},
    {"vsha512su0q", "aarch64.crypto.sha512su0"},
    {"vsha512su1q", "aarch64.crypto.sha512su1"},
    {"vbcaxq", "aarch64.crypto.bcax?"},
    {"veor3q", "aarch64.crypto.eor3?"},
    {"vrax1q", "aarch64.crypto.rax1"},
    {"vxarq", "aarch64.crypto.xar(ttK)"},
    {"vsm3partw1q", "aarch64.crypto.sm3partw1"},
    {"vsm3partw2q", "aarch64.crypto.sm3partw2"},
    {"vsm3ss1q", "aarch64.crypto.sm3ss1"},
    {"vsm3tt1aq", "aarch64.crypto.sm3tt1a(tttK)"},
    {"vsm3tt1bq", "aarch64.crypto.sm3tt1b(tttK)"},
    {"vsm3tt2aq", "aarch64.crypto.sm3tt2a(tttK)"},
    {"vsm3tt2bq", "aarch64.crypto.sm3tt2b(tttK)"},
    {"vsm4eq", "aarch64.crypto.sm4e"},
    {"vsm4ekeyq", "aarch64.crypto.sm4ekey"},

    // Floats of eight bits.
    {"vcvt1{,_high}_f16_fpm", "h .fp8.cvtl1"},
    {"vcvt2{,_high}_f16_fpm", "h .fp8.cvtl2"},
    {"vcvt1{,_high}_bf16_fpm", "B .fp8.cvtl1"},
    {"vcvt2{,_high}_bf16_fpm", "B .fp8.cvtl2"},
    {"vcvt1_low_f16_fpm", "h .fp8.cvtl1(D)"},
    {"vcvt2_low_f16_fpm", "h .fp8.cvtl2(D)"},
    {"vcvt1_low_bf16_fpm", "B .fp8.cvtl1(D)"},
    {"vcvt2_low_bf16_fpm", "B .fp8.cvtl2(D)"},
    {"vcvt{,q}_mf8_fpm", "b .fp8.fcvtn"},
    {"vcvt_high_mf8_fpm", "b .fp8.fcvtn2(Qtt)"},
    {"vdot{,q}_f16_fpm", "h .fp8.fdot2(htt)"},
    {"vdot{,q}_f32_fpm", "s .fp8.fdot4(stt)"},
    {"vdot{,q}_lane{,q}_f16_fpm", "h .fp8.fdot2.lane(htQk)"},
    {"vdot{,q}_lane{,q}_f32_fpm", "s .fp8.fdot4.lane(stQk)"},
    {"vmlalbq_f16_fpm", "h .fp8.fmlalb(htt)"},
    {"vmlaltq_f16_fpm", "h .fp8.fmlalt(htt)"},
    {"vmlalbq_lane{,q}_f16_fpm", "h .fp8.fmlalb.lane(htQk)"},
    {"vmlaltq_lane{,q}_f16_fpm", "h .fp8.fmlalt.lane(htQk)"},
    {"vmlallbbq_f32_fpm", "s .fp8.fmlallbb(stt)"},
    {"vmlallbtq_f32_fpm", "s .fp8.fmlallbt(stt)"},
    {"vmlalltbq_f32_fpm", "s .fp8.fmlalltb(stt)"},
    {"vmlallttq_f32_fpm", "s .fp8.fmlalltt(stt)"},
    {"vmlallbbq_lane{,q}_f32_fpm", "s .fp8.fmlallbb.lane(stQk)"},
    {"vmlallbtq_lane{,q}_f32_fpm", "s .fp8.fmlallbt.lane(stQk)"},
    {"vmlalltbq_lane{,q}_f32_fpm", "s .fp8.fmlalltb.lane(stQk)"},
    {"vmlallttq_lane{,q}_f32_fpm", "s .fp8.fmlalltt.lane(stQk)"},
    {"vmmlaq_f16_fpm", "h .fmmla(htt)"},
    {"vmmlaq_f32_fpm", "s .fmmla(stt)"},
};

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Multiplies two doubles, each of which may be a vector of one.
static Value emitDoubleProduct(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  Value lhs = builder.createBitcast(call[0], neon.element), rhs = neon.get(1);
  if (neon.size > 2)
    rhs = createExtract(builder, rhs, call.getConstant(2));
  return builder.createBinary<cir::FMulOp>(lhs, rhs);
}

/// As a scalar, the lane is loaded alone if the vector is in memory.
static Value emitDoubleFusedLane(BuiltinCall &call) {
  NeonCall neon(call);
  if (neon.getFlaggedType().getSize() > 1)
    return emitNeonFusedMultiply(call);
  Builder &builder = call.builder;
  Value sum = builder.createBitcast(call[0], neon.element);
  Value lhs = builder.createBitcast(call[1], neon.element);
  Value rhs = createExtract(builder, neon.get(2), call.getConstant(3));
  return neon.callIntrinsic("fma", neon.element, {lhs, rhs, sum});
}

static Value emitSumOfPair(BuiltinCall &call) {
  Value pair = NeonCall(call).get(0);
  Value first = createExtract(call.builder, pair, 0);
  return call.builder.createBinary<cir::FAddOp>(
      first, createExtract(call.builder, pair, 1));
}

static Value createBitSelect(Builder &builder, Value mask, Value onOne,
                             Value onZero) {
  Value ones = builder.createBinary<cir::AndOp>(mask, onOne);
  return builder.createBinary<cir::OrOp>(
      ones, builder.createBinary<cir::AndOp>(
                builder.createUnary<cir::NotOp>(mask), onZero));
}

static Value emitBitSelect(BuiltinCall &call) {
  llvm::SmallVector<Value> operands = NeonCall(call).getOperands();
  return createBitSelect(call.builder, operands[0], operands[1], operands[2]);
}

//===----------------------------------------------------------------------===//
// Halves of a register
//===----------------------------------------------------------------------===//

static Value createJoined(Builder &builder, Value low, Value high) {
  return createShuffle(builder, low, high, 2 * getLanes(low),
                       [](unsigned lane) { return lane; });
}

/// Converts the last operand into the low half and zeroes the high, or else
/// into the high half of the first operand.
static Value emitBFloatHalf(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  mlir::Type type = cir::VectorType::get(neon.element, 4);
  Value converted = builder.createCast(cir::CastKind::floating,
                                       neon.get(neon.size - 1, 's'), type);
  if (neon.size == 1)
    return createJoined(builder, converted, builder.getZero(type));
  Value old = neon.get(0);
  return createJoined(
      builder,
      createShuffle(builder, old, old, 4, [](unsigned lane) { return lane; }),
      converted);
}

/// Looks bytes up in a table of 8-byte parts, while the instructions have parts
/// of 16. With \p extends, an index past the end keeps the first operand.
template <bool extends> static Value emitShortTable(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  llvm::SmallVector<Value> args = neon.getOperands(), operands;
  Value indices = args.back();
  llvm::ArrayRef parts = llvm::ArrayRef(args).drop_front(extends).drop_back();
  for (size_t i = 0; i < parts.size(); i += 2)
    operands.push_back(createJoined(builder, parts[i],
                                    i + 1 < parts.size()
                                        ? parts[i + 1]
                                        : builder.getZero(indices.getType())));
  std::string count = std::to_string(operands.size());
  operands.push_back(indices);
  mlir::Type type = indices.getType();
  if (extends && parts.size() % 2 == 0) {
    operands.insert(operands.begin(), args[0]);
    return neon.callIntrinsic(".tbx" + count, type, operands);
  }
  Value found = neon.callIntrinsic(".tbl" + count, type, operands);
  if (!extends)
    return found;
  Value isWithin = compareLanes(builder, cir::CmpOpKind::lt, indices,
                                neon.getSplat(type, 8 * parts.size()));
  return builder.createSelect(isWithin, found, args[0]);
}

void CIRGen::addAArch64NeonBuiltins(BuiltinTable &table) {
  for (const NeonIntrinsicRow &row : intrinsics)
    table.add(row.names, emitNeonIntrinsic, row.prototype);
  table.add("vcale{,q,h,s,d}", emitNeonSwapped, "I .facge(ff)");
  table.add("vcalt{,q,h,s,d}", emitNeonSwapped, "I .facgt(ff)");
  table.add("vpadal{,q}", emitNeonAccumulate, ".?addlp(tn)");
  table.add("vrsra{,q,d}_n", emitNeonAccumulate, ".?rshl(tty)");
  table.add("vqdmlal{,h,s}", emitNeonDoublingAccumulate, ".sqadd(tnn)");
  table.add("vqdmlsl{,h,s}", emitNeonDoublingAccumulate, ".sqsub(tnn)");
  table.add("vqdmlal{h,s}_lane{,q}", emitNeonDoublingAccumulate, ".sqadd(ttl)");
  table.add("vqdmlsl{h,s}_lane{,q}", emitNeonDoublingAccumulate, ".sqsub(ttl)");
  table.add("vfma{,q,h,s,d}_lane{,q}", emitNeonFusedMultiply, "(ttl)");
  table.add("vfma_laneq_v", emitDoubleFusedLane, "(ttl)");

  table.add("vaddd", emitAsBinary<cir::AddOp>);
  table.add("vsubd", emitAsBinary<cir::SubOp>);
  table.add("vnegd", emitAsUnary<cir::MinusOp>);
  table.add("vaddh", emitAsBinary<cir::FAddOp>);
  table.add("vsubh", emitAsBinary<cir::FSubOp>);
  table.add("vmulh", emitAsBinary<cir::FMulOp>);
  table.add("vdivh", emitAsBinary<cir::FDivOp>);
  table.add("vnegh", emitAsUnary<cir::FNegOp>);
  table.add("vmul_n vmul_lane{,q}", emitDoubleProduct);
  table.add("vpadds_f32 vpaddd_f64", emitSumOfPair);
  table.add("vbsl{,q}", emitBitSelect, "(iii)");

  table.add("vcvt_f32_f64", emitNeonConversion, "s (d)");
  table.add("vcvt_f64_f32", emitNeonConversion, "d (s)");
  table.add("vcvt{,h}_bf16", emitNeonConversion, "B (s)");
  table.add("vcvtq_{low,high}_bf16", emitBFloatHalf);
  table.add("vtbl{1,2,3,4}", emitShortTable<false>, "(bbbbb)");
  table.add("vtbx{1,2,3,4}", emitShortTable<true>, "(bbbbbb)");
}
