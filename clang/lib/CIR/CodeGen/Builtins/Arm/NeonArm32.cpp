//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// 32-bit Arm's table of NEON builtins.
//
//===----------------------------------------------------------------------===//

#include "Neon.h"

using namespace clang;
using namespace clang::CIRGen;

static constexpr NeonIntrinsicRow intrinsics[] = {
    // Sums and differences.
    {"vabd{,q}", ".vabds|.vabd?"},
    {"vabs{,q}", "fabs|.vabs"},
    {"vhadd{,q}", ".vhadd?"},
    {"vhsub{,q}", ".vhsub?"},
    {"vrhadd{,q}", ".vrhadd?"},
    {"vraddhn", ".vraddhn(ww)"},
    {"vrsubhn", ".vrsubhn(ww)"},
    {"vqabs{,q}", ".vqabs"},
    {"vqneg{,q}", ".vqneg"},
    {"vqadd{,q}", "?add.sat"},
    {"vqsub{,q}", "?sub.sat"},

    // Comparisons.
    {"vcage{,q}", ".vacge(ff)"},
    {"vcagt{,q}", ".vacgt(ff)"},
    {"vmax{,q}", ".vmaxs|.vmax?"},
    {"vmin{,q}", ".vmins|.vmin?"},
    {"vmaxnm{,q}", ".vmaxnm"},
    {"vminnm{,q}", ".vminnm"},

    // Across pairs of lanes.
    {"vpadd", ".vpadd"},
    {"vpaddl{,q}", ".vpaddl?(n)"},
    {"vpadal{,q}", ".vpadal?(tn)"},
    {"vpmax", ".vpmaxs|.vpmax?"},
    {"vpmin", ".vpmins|.vpmin?"},

    // Products and reciprocals.
    {"vmul{,q}", ".vmulp"},
    {"vmull_v", ".vmull?(nn)"},
    {"vqdmulh{,q}", ".vqdmulh"},
    {"vqrdmulh{,q}", ".vqrdmulh"},
    {"vqdmull", ".vqdmull(nn)"},
    {"vqrdmlah{,q}", ".vqrdmlah"},
    {"vqrdmlsh{,q}", ".vqrdmlsh"},
    {"vrecpe{,q}", ".vrecpe"},
    {"vrecps{,q}", ".vrecps"},
    {"vrsqrte{,q}", ".vrsqrte"},
    {"vrsqrts{,q}", ".vrsqrts"},

    // Bits and shifts. A negative amount shifts to the right.
    {"vbsl{,q}", "b .vbsl(bbb)"},
    {"vcls{,q}", ".vcls"},
    {"vshl{,q}", ".vshift?"},
    {"vrshl{,q}", ".vrshift?"},
    {"vrshr{,q}_n", ".vrshift?(ty)"},
    {"vqshl{,q}", ".vqshift?"},
    {"vqshl{,q}_n", ".vqshift?(tx)"},
    {"vqshlu{,q}_n", ".vqshiftsu(tx)"},
    {"vqrshl{,q}", ".vqrshift?"},
    {"vrshrn_n", ".vrshiftn(wy)"},
    {"vqshrn_n", ".vqshiftn?(wy)"},
    {"vqshrun_n", ".vqshiftnsu(wy)"},
    {"vqrshrn_n", ".vqrshiftn?(wy)"},
    {"vqrshrun_n", ".vqrshiftnsu(wy)"},
    {"vsli{,q}_n", ".vshiftins(ttx)"},
    {"vsri{,q}_n", ".vshiftins(tty)"},

    // Conversions.
    {"vqmovn", ".vqmovn?(w)"},
    {"vqmovun", ".vqmovnsu(w)"},
    {"vcvta{,q}_s{16,32}", ".vcvtas(f)"},
    {"vcvta{,q}_u{16,32}", ".vcvtau(f)"},
    {"vcvtm{,q}_s{16,32}", ".vcvtms(f)"},
    {"vcvtm{,q}_u{16,32}", ".vcvtmu(f)"},
    {"vcvtn{,q}_s{16,32}", ".vcvtns(f)"},
    {"vcvtn{,q}_u{16,32}", ".vcvtnu(f)"},
    {"vcvtp{,q}_s{16,32}", ".vcvtps(f)"},
    {"vcvtp{,q}_u{16,32}", ".vcvtpu(f)"},
    {"vcvt{,q}_n_s{16,32}", ".vcvtfp2fxs(fk)"},
    {"vcvt{,q}_n_u{16,32}", ".vcvtfp2fxu(fk)"},
    {"vcvt{,q}_n_f{16,32}", "f .vcvtfx?2fp(tk)"},
    {"vcvt_f16_f32", "n .vcvtfp2hf"},
    {"vcvt_f32_f16", "s .vcvthf2fp(i)"},
    {"__a32_vcvt_bf16", ".vcvtfp2bf(s)"},
    {"vcvth_bf16", ".vcvtbfp2bf"},

    // Tables.
    {"vtbl1", ".vtbl1"},
    {"vtbl2", ".vtbl2"},
    {"vtbl3", ".vtbl3"},
    {"vtbl4", ".vtbl4"},
    {"vtbx1", ".vtbx1"},
    {"vtbx2", ".vtbx2"},
    {"vtbx3", ".vtbx3"},
    {"vtbx4", ".vtbx4"},

    // Cryptography.
    {"vaesdq", ".aesd"},
    {"vaeseq", ".aese"},
    {"vaesimcq", ".aesimc"},
    {"vaesmcq", ".aesmc"},
    {"vsha1cq", ".sha1c"},
    {"vsha1h", ".sha1h"},
    {"vsha1mq", ".sha1m"},
    {"vsha1pq", ".sha1p"},
    {"vsha1su0q", ".sha1su0"},
    {"vsha1su1q", ".sha1su1"},
    {"vsha256hq", ".sha256h"},
    {"vsha256h2q", ".sha256h2"},
    {"vsha256su0q", ".sha256su0"},
    {"vsha256su1q", ".sha256su1"},
};

void CIRGen::addArm32NeonBuiltins(BuiltinTable &table) {
  for (const NeonIntrinsicRow &row : intrinsics)
    table.add(row.names, emitNeonIntrinsic, row.prototype);
  table.add("vcale{,q}", emitNeonSwapped, ".vacge(ff)");
  table.add("vcalt{,q}", emitNeonSwapped, ".vacgt(ff)");
  table.add("vrsra{,q}_n", emitNeonAccumulate, ".vrshift?(tty)");
  table.add("vqdmlal", emitNeonDoublingAccumulate, "sadd.sat(tnn)");
  table.add("vqdmlsl", emitNeonDoublingAccumulate, "ssub.sat(tnn)");
  table.add("vcvt{,q}_{s,u}{16,32}", emitNeonConversion, "(f)");
}
