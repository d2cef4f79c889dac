// A module without a C library calls its host, and is called by it.
// RUN: %{same} --target=wasm32
// RUN: %{cir} --target=wasm32 -O2 -nostdlib -Wl,--no-entry %s -o %t.wasm
// RUN: node %S/Inputs/host.js %t.wasm | FileCheck %s
// CHECK:      reported 38
// CHECK-NEXT: returned 42

__attribute__((import_module("host"), import_name("report"))) void tell(int);

__attribute__((export_name("add numbers"))) int add(int a, int b) {
  tell(a - b);
  return a + b;
}
