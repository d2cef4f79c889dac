// Every function of RISC-V's headers for bits and ciphers gives stock's code.
// DEFINE: %{width} = 32
// DEFINE: %{flags} = --target=riscv%{width} -march=rv%{width}i_zbb_zbc_zk_zks_zihintpause -O2 -S %s -o
// DEFINE: %{compare} = %stock-clang -w %{flags} %t.expected && %{cir} %{flags} - | diff -u %t.expected - \
// DEFINE:   && FileCheck %s < %t.expected
// RUN: %{compare}
// REDEFINE: %{width} = 64
// RUN: %{compare}
// CHECK: __riscv_orc_b_32:
// CHECK: orc.b

#include <stdint.h>
// The headers' functions become definitions that have to be emitted.
#define static
#define __inline__
#include <riscv_bitmanip.h>
#include <riscv_crypto.h>

uint32_t encrypt(uint32_t a, uint32_t b) { return __riscv_sm4ed(a, b, 1); }
uint32_t schedule(uint32_t a, uint32_t b) { return __riscv_sm4ks(a, b, 3); }
void relax(void) { __builtin_riscv_pause(); }
