//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// WebAssembly's builtins for memory, numbers and `<wasm_simd128.h>`. Most are
// an overloaded intrinsic with the builtin's own signature.
//
//===----------------------------------------------------------------------===//

#include "BuiltinTargets.h"

using namespace clang;
using namespace clang::CIRGen;

/// The most negative number is its own absolute value.
static Value emitAbsolute(BuiltinCall &call) {
  return call.builder
      .createIntrinsic("abs", call.type, {call[0], call.builder.getBool(false)})
      .getResult();
}

/// Converts two doubles to integers, and fills the other two lanes with zero.
static Value emitTruncateAndPad(BuiltinCall &call) {
  Builder &builder = call.builder;
  auto half = cir::VectorType::get(cir::getScalarType(call.type), 2);
  Value low =
      builder.createIntrinsic(call.intrinsic, half, call[0]).getResult();
  return createShuffle(builder, low, builder.getZero(half), 4,
                       [](unsigned lane) { return lane; });
}

void CIRGen::addWebAssemblyBuiltins(BuiltinTable &table) {
  // The builtins' names without `wasm_`, and their intrinsic.
  static constexpr llvm::StringLiteral rows[][2] = {
      {"memory_size", "wasm.memory.size"},
      {"memory_grow", "wasm.memory.grow"},
      {"tls_size", "wasm.tls.size"},
      {"tls_align", "wasm.tls.align"},
      {"tls_base", "wasm.tls.base"},
      {"memory_atomic_wait32", "wasm.memory.atomic.wait32"},
      {"memory_atomic_wait64", "wasm.memory.atomic.wait64"},
      {"memory_atomic_notify", "wasm.memory.atomic.notify"},
      {"min_f{32,64,16x8,32x4,64x2}", "minimum"},
      {"max_f{32,64,16x8,32x4,64x2}", "maximum"},
      {"trunc_s_i{32,64}_f{32,64}", "wasm.trunc.signed"},
      {"trunc_u_i{32,64}_f{32,64}", "wasm.trunc.unsigned"},
      {"trunc_saturate_s_i{32_f32,32_f64,64_f32,64_f64,16x8_f16x8,32x4_f32x4}",
       "fptosi.sat"},
      {"trunc_saturate_u_i{32_f32,32_f64,64_f32,64_f64,16x8_f16x8,32x4_f32x4}",
       "fptoui.sat"},
      {"abs_f{16x8,32x4,64x2}", "fabs"},
      {"sqrt_f{16x8,32x4,64x2}", "sqrt"},
      {"ceil_f{16x8,32x4,64x2}", "ceil"},
      {"floor_f{16x8,32x4,64x2}", "floor"},
      {"trunc_f{16x8,32x4,64x2}", "trunc"},
      {"nearest_f{16x8,32x4,64x2}", "nearbyint"},
      {"pmin_f{16x8,32x4,64x2}", "wasm.pmin"},
      {"pmax_f{16x8,32x4,64x2}", "wasm.pmax"},
      {"swizzle_i8x16", "wasm.swizzle"},
      {"avgr_u_i{8x16,16x8}", "wasm.avgr.unsigned"},
      {"q15mulr_sat_s_i16x8", "wasm.q15mulr.sat.signed"},
      {"extadd_pairwise_i{8x16_s_i16x8,16x8_s_i32x4}",
       "wasm.extadd.pairwise.signed"},
      {"extadd_pairwise_i{8x16_u_i16x8,16x8_u_i32x4}",
       "wasm.extadd.pairwise.unsigned"},
      {"bitselect", "wasm.bitselect"},
      {"any_true_v128", "wasm.anytrue"},
      {"all_true_i{8x16,16x8,32x4,64x2}", "wasm.alltrue"},
      {"bitmask_i{8x16,16x8,32x4,64x2}", "wasm.bitmask"},
      {"dot_s_i32x4_i16x8", "wasm.dot"},
      {"narrow_s_i{8x16_i16x8,16x8_i32x4}", "wasm.narrow.signed"},
      {"narrow_u_i{8x16_i16x8,16x8_i32x4}", "wasm.narrow.unsigned"},
      {"relaxed_madd_f{16x8,32x4,64x2}", "wasm.relaxed.madd"},
      {"relaxed_nmadd_f{16x8,32x4,64x2}", "wasm.relaxed.nmadd"},
      {"relaxed_laneselect_i{8x16,16x8,32x4,64x2}", "wasm.relaxed.laneselect"},
      {"relaxed_swizzle_i8x16", "wasm.relaxed.swizzle"},
      {"relaxed_min_f{32x4,64x2}", "wasm.relaxed.min"},
      {"relaxed_max_f{32x4,64x2}", "wasm.relaxed.max"},
      {"relaxed_trunc_s_i32x4_f32x4", "wasm.relaxed.trunc.signed"},
      {"relaxed_trunc_u_i32x4_f32x4", "wasm.relaxed.trunc.unsigned"},
      {"relaxed_trunc_s_zero_i32x4_f64x2", "wasm.relaxed.trunc.signed.zero"},
      {"relaxed_trunc_u_zero_i32x4_f64x2", "wasm.relaxed.trunc.unsigned.zero"},
      {"relaxed_q15mulr_s_i16x8", "wasm.relaxed.q15mulr.signed"},
      {"relaxed_dot_i8x16_i7x16_s_i16x8",
       "wasm.relaxed.dot.i8x16.i7x16.signed"},
      {"relaxed_dot_i8x16_i7x16_add_s_i32x4",
       "wasm.relaxed.dot.i8x16.i7x16.add.signed"},
      {"relaxed_dot_bf16x8_add_f32_f32x4", "wasm.relaxed.dot.bf16x8.add.f32"},
      {"loadf16_f32", "wasm.loadf16.f32"},
      {"storef16_f32", "wasm.storef16.f32"},
      {"splat_f16x8", "wasm.splat.f16x8"},
      {"extract_lane_f16x8", "wasm.extract.lane.f16x8"},
      {"replace_lane_f16x8", "wasm.replace.lane.f16x8"},
      {"shuffle_i8x16", "wasm.shuffle"}};
  for (auto [names, intrinsic] : rows)
    table.add("wasm_" + names, emitAsIntrinsic, intrinsic);
  table.add("wasm_abs_i{8x16,16x8,32x4,64x2}", emitAbsolute);
  table.add("wasm_trunc_sat_s_zero_f64x2_i32x4", emitTruncateAndPad,
            "fptosi.sat");
  table.add("wasm_trunc_sat_u_zero_f64x2_i32x4", emitTruncateAndPad,
            "fptoui.sat");
}
