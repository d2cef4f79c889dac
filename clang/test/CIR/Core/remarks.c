// What keeps a loop from being affine.

// RUN: %{core} -Rpass-missed=cir-to-core -Wno-tautological-constant-out-of-range-compare -Xclang -verify %s -o %t.mlir
// RUN: %{core} -Rpass-missed=inline -w %s -o %t.mlir 2>&1 | count 0
// RUN: %{core} -Rpass=core -DPASSED %s -o %t.mlir 2>&1 | FileCheck %s --implicit-check-not=remark:

void use(int);

#ifndef PASSED
void bounds(int *a, int *size, int n) {
  for (int i = 0; i < *size; ++i) // expected-remark {{loop is not affine: its bound may change while it runs}}
    a[i] = 0;
  for (int i = 0; i < n; ++i) // expected-remark {{a bound changes}}
    n -= a[i];
  for (int i = 1; i < n; i *= 2) // expected-remark {{does not move towards its bound by a constant}}
    a[i] = 0;
  for (unsigned char i = 0; i < 300; ++i) // expected-remark {{its counter may wrap around}}
    a[i] = 0;
}

void exits(int *a, int n) {
  for (int i = 0; i < n; ++i) // expected-remark {{it has an early exit}}
    if (a[i]++)
      break;
}

void bodies(int *a, volatile int *port, int n) {
  for (int i = 0; i < n; ++i) // expected-remark {{it calls 'use'}}
    use(i);                   // expected-note {{that is here}}
  for (int i = 0; i < n; ++i) // expected-remark {{a subscript is not affine}}
    a[i * i] = 0;             // expected-note {{that is here}}
  for (int i = 0; i < n; ++i) // expected-remark {{a subscript is negative}}
    a[i - 1] = 0;             // expected-note {{that is here}}
  for (int i = 0; i < 9; ++i) // expected-remark {{a subscript may wrap around}}
    a[(unsigned char)(i + 250)] = 0; // expected-note {{that is here}}
  for (int i = 0; i < n; ++i) // expected-remark {{an access is volatile or atomic}}
    *port = i;                // expected-note {{that is here}}
}
#else
void copy(int *a, int *b, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:21: remark: loop is affine, after a test that its arrays do not overlap [-Rpass=cir-to-core]
  for (int i = 0; i < n; ++i)
    a[i] = b[i];
}
#endif
