// RUN: cir-abi-diff --explain %s --target=x86_64-linux-gnu,riscv64-linux-gnu \
// RUN:   -target i686-linux-gnu | FileCheck %s --implicit-check-not=" on "
// RUN: cir-abi-diff --explain --json %s --target=aarch64-linux-gnu > %t.json
// RUN: %python -m json.tool --compact %t.json | FileCheck %s --check-prefix=JSON

#include <stddef.h>

struct Point { unsigned x, y, z; };
struct Big { long long words[4]; };
struct Point scale(struct Point p, short k, struct Big, _Complex float z);
void later(struct Unfinished *, struct Unfinished);

// CHECK: explain.c:10: scale on x86_64-unknown-linux-gnu
// CHECK-NEXT: p      struct Point   in pieces: i64, i32
// CHECK-NEXT: k      short          as i16, sign-extended
// CHECK-NEXT: #3     struct Big     copied to the argument area (byval), aligned to 8
// CHECK-NEXT: z      _Complex float as <2 x float>
// CHECK-NEXT: result struct Point   as { i64, i32 }
// CHECK-NEXT: explain.c:11: later on x86_64
// CHECK-NEXT: unknown: the signature has an incomplete type

// CHECK: scale on riscv64-unknown-linux-gnu
// CHECK-NEXT: p struct Point as [2 x i64]
// CHECK: #3 struct Big as a pointer to a copy, aligned to 8
// CHECK-NEXT: z _Complex float in pieces: float, float
// CHECK: later on riscv64

// CHECK: scale on i686-unknown-linux-gnu
// CHECK-NEXT: p struct Point as one argument for each scalar in it
// CHECK: result struct Point in the caller's memory (sret), aligned to 4
// CHECK: later on i686

// JSON: "line":10,"name":"scale","parameters":[{"kind":"direct","name":"p","passing":"as [2 x i64]","type":"struct Point"}
// JSON-SAME: "triple":"aarch64-unknown-linux-gnu"
