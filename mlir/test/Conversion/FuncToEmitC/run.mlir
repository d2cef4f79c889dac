// The emitted code builds without a warning as C and as C++, and runs.

// RUN: rm -rf %t && mkdir %t
// DEFINE: %{passes} = --convert-to-emitc
// DEFINE: %{style} =
// DEFINE: %{build} = -Wall -Werror -O1 -I %t %S/Inputs/check-results.c \
// DEFINE:   -o %t/program && %t/program | FileCheck %s
// DEFINE: %{check} = mlir-opt %{passes} --reconcile-unrealized-casts %s \
// DEFINE:   | mlir-translate --mlir-to-cpp %{style} -o %t/emitted.c \
// DEFINE:   && gcc %{build} && g++ %{build} \
// DEFINE:   && %stock-clang %{build} && %stock-clang -x c++ %{build}
// RUN: %{check}
// REDEFINE: %{style} = --declare-variables-at-top
// RUN: %{check}
// REDEFINE: %{passes} = --convert-to-emitc --form-expressions
// RUN: %{check}

// CHECK: remainder 5
func.func @only_remainder(%a: i32, %b: i32) -> i32 {
  %qr:2 = call @divmod(%a, %b) : (i32, i32) -> (i32, i32)
  return %qr#1 : i32
}

// CHECK-NEXT: divmod 9 2
func.func @divmod(%a: i32, %b: i32) -> (i32, i32) {
  %quotient = arith.divsi %a, %b : i32
  %remainder = arith.remsi %a, %b : i32
  return %quotient, %remainder : i32, i32
}

// CHECK-NEXT: fibonacci 12586269025
func.func @fibonacci(%n: i64) -> (i64, i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %pair:2 = scf.if %done -> (i64, i64) {
    scf.yield %zero, %one : i64, i64
  } else {
    %less = arith.subi %n, %one : i64
    %before:2 = func.call @fibonacci(%less) : (i64) -> (i64, i64)
    %next = arith.addi %before#0, %before#1 : i64
    scf.yield %before#1, %next : i64, i64
  }
  return %pair#0, %pair#1 : i64, i64
}

// CHECK-NEXT: mixed 1 1 1.5 7
func.func @mixed(%p: !emitc.ptr<i32>, %x: f32, %i: index) -> (i1, !emitc.ptr<i32>, f32, index) {
  %true = arith.constant true
  return %true, %p, %x, %i : i1, !emitc.ptr<i32>, f32, index
}

// A call stays when none of its results is used.
// CHECK-NEXT: external 0.5 after 2 calls
func.func @half(%n: i16) -> f64 {
  %unused:2 = call @external(%n) : (i16) -> (i16, f64)
  %pair:2 = call @external(%n) : (i16) -> (i16, f64)
  return %pair#1 : f64
}
func.func private @external(i16) -> (i16, f64)
