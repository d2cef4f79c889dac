//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins of `<riscv_bitmanip.h>` and `<riscv_crypto.h>` that LLVM does
// not map to an intrinsic itself.
//
//===----------------------------------------------------------------------===//

#include "BuiltinTargets.h"

using namespace clang;
using namespace clang::CIRGen;

/// Zero has as many zeros as it has bits.
static Value emitCountZeros(BuiltinCall &call) {
  Value bits = call[0];
  return call.builder
      .createIntrinsic(call.intrinsic, bits.getType(),
                       {bits, call.builder.getBool(false)})
      .getResult();
}

void CIRGen::addRISCVBuiltins(BuiltinTable &table) {
  // The builtins' names without `riscv_`, and their intrinsic.
  static constexpr llvm::StringLiteral rows[][2] = {
      {"orc_b_{32,64}", "riscv.orc.b"},   {"clmul_{32,64}", "riscv.clmul"},
      {"clmulh_{32,64}", "riscv.clmulh"}, {"clmulr_{32,64}", "riscv.clmulr"},
      {"brev8_{32,64}", "riscv.brev8"},   {"zip_32", "riscv.zip"},
      {"unzip_32", "riscv.unzip"},        {"xperm4_{32,64}", "riscv.xperm4"},
      {"xperm8_{32,64}", "riscv.xperm8"}, {"sha256sig0", "riscv.sha256sig0"},
      {"sha256sig1", "riscv.sha256sig1"}, {"sha256sum0", "riscv.sha256sum0"},
      {"sha256sum1", "riscv.sha256sum1"}, {"sm3p0", "riscv.sm3p0"},
      {"sm3p1", "riscv.sm3p1"},           {"sm4ed", "riscv.sm4ed"},
      {"sm4ks", "riscv.sm4ks"},           {"pause", "riscv.pause"}};
  for (auto [names, intrinsic] : rows)
    table.add("riscv_" + names, emitAsIntrinsic, intrinsic);
  table.add("riscv_clz_{32,64}", emitCountZeros, "ctlz");
  table.add("riscv_ctz_{32,64}", emitCountZeros, "cttz");
}
