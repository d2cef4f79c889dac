// Each call runs once and in its place, with expressions as without. The
// program prints each call of `next`, and each result.

// DEFINE: %{passes} =
// DEFINE: %{run} = mlir-opt --convert-to-emitc %{passes} %s \
// DEFINE:   | mlir-translate --mlir-to-cpp -o %t.c \
// DEFINE:   && gcc %t.c -o %t && %t | FileCheck %s --match-full-lines \
// DEFINE:   && %stock-clang %t.c -o %t && %t | FileCheck %s --match-full-lines
// RUN: %{run}
// REDEFINE: %{passes} = --form-expressions
// RUN: %{run}
// REDEFINE: %{passes} = --form-expressions --form-expressions
// RUN: %{run}

// RUN: mlir-opt --convert-to-emitc --form-expressions %s \
// RUN:   | mlir-translate --mlir-to-cpp | FileCheck %s --check-prefix=TEXT

emitc.include <"stdbool.h">
emitc.include <"stddef.h">
emitc.include <"stdint.h">
emitc.include <"stdio.h">
emitc.verbatim "#define TWICE(x) ((x) + (x))"
emitc.global @calls : i32 = 0

func.func @next() -> i32 {
  %calls = emitc.get_global @calls : !emitc.lvalue<i32>
  %old = emitc.load %calls : !emitc.lvalue<i32>
  %one = arith.constant 1 : i32
  %new = emitc.add %old, %one : (i32, i32) -> i32
  emitc.assign %new : i32 to %calls : !emitc.lvalue<i32>
  emitc.verbatim "printf(\"%d \", calls);"
  return %new : i32
}

func.func @pair() -> (i32, i32) {
  %n = call @next() : () -> i32
  return %n, %n : i32, i32
}

func.func @subtract(%a: i32, %b: i32) -> i32 {
  %difference = emitc.sub %a, %b : (i32, i32) -> i32
  return %difference : i32
}

// CHECK: 1 both_results 0
func.func @both_results() -> i32 {
  %r:2 = call @pair() : () -> (i32, i32)
  %difference = emitc.sub %r#1, %r#0 : (i32, i32) -> i32
  return %difference : i32
}

// CHECK-NEXT: 1 shared_later 1
func.func @shared_later() -> i32 {
  %n = call @next() : () -> i32
  %negative = emitc.unary_minus %n : (i32) -> i32
  %square = emitc.mul %negative, %negative : (i32, i32) -> i32
  return %square : i32
}

// CHECK-NEXT: 1 2 swapped 1
func.func @swapped() -> i32 {
  %first = call @next() : () -> i32
  %second = call @next() : () -> i32
  %difference = emitc.sub %second, %first : (i32, i32) -> i32
  return %difference : i32
}

// CHECK-NEXT: 1 2 arguments -1
func.func @arguments() -> i32 {
  %first = call @next() : () -> i32
  %second = call @next() : () -> i32
  %difference = call @subtract(%first, %second) : (i32, i32) -> i32
  return %difference : i32
}

// CHECK-NEXT: 1 past_store 1
func.func @past_store() -> i32 {
  %n = call @next() : () -> i32
  %calls = emitc.get_global @calls : !emitc.lvalue<i32>
  %ten = arith.constant 10 : i32
  emitc.assign %ten : i32 to %calls : !emitc.lvalue<i32>
  return %n : i32
}

// CHECK-NEXT: 1 past_load 2
func.func @past_load() -> i32 {
  %n = call @next() : () -> i32
  %calls = emitc.get_global @calls : !emitc.lvalue<i32>
  %now = emitc.load %calls : !emitc.lvalue<i32>
  %sum = emitc.add %n, %now : (i32, i32) -> i32
  return %sum : i32
}

// CHECK-NEXT: 1 not_chosen 0
func.func @not_chosen() -> i32 {
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %n = call @next() : () -> i32
  %choice = emitc.conditional %false, %n, %zero : i32
  return %choice : i32
}

// CHECK-NEXT: 1 short_circuit 0
func.func @short_circuit() -> i32 {
  %zero = arith.constant 0 : i32
  %n = call @next() : () -> i32
  %both = emitc.logical_and %zero, %n : i32, i32
  %result = emitc.cast %both : i1 to i32
  return %result : i32
}

// CHECK-NEXT: 1 macro 2
func.func @macro() -> i32 {
  %n = call @next() : () -> i32
  %twice = emitc.call_opaque "TWICE"(%n) : (i32) -> i32
  return %twice : i32
}

// CHECK-NEXT: 1 2 3 regions 0
func.func @regions() -> i32 {
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %v = "emitc.variable"() {value = 0 : i32} : () -> !emitc.lvalue<i32>
  %skipped = call @next() : () -> i32
  emitc.if %false {
    emitc.assign %skipped : i32 to %v : !emitc.lvalue<i32>
  }
  %repeated = call @next() : () -> i32
  emitc.for %i = %zero to %two step %one : i32 {
    emitc.assign %repeated : i32 to %v : !emitc.lvalue<i32>
  }
  %bound = call @next() : () -> i32
  %less = emitc.div %bound, %two : (i32, i32) -> i32
  emitc.for %i = %zero to %less step %two : i32 {
  }
  return %zero : i32
}

// A call that nothing can tell from its use still joins it.
// CHECK-NEXT: 1 joined 6
// TEXT-LABEL: int32_t joined() {
// TEXT-NEXT:    return subtract(next(), 3) * -3;
func.func @joined() -> i32 {
  %n = call @next() : () -> i32
  %three = arith.constant 3 : i32
  %difference = call @subtract(%n, %three) : (i32, i32) -> i32
  %negative = emitc.unary_minus %three : (i32) -> i32
  %product = emitc.mul %difference, %negative : (i32, i32) -> i32
  return %product : i32
}

emitc.verbatim "#define RUN(f) calls = 0; printf(#f \" %d\\n\", f());"
func.func @main() -> i32 {
  emitc.verbatim "RUN(both_results) RUN(shared_later) RUN(swapped) RUN(arguments)"
  emitc.verbatim "RUN(past_store) RUN(past_load) RUN(not_chosen)"
  emitc.verbatim "RUN(short_circuit) RUN(macro) RUN(regions) RUN(joined)"
  %zero = arith.constant 0 : i32
  return %zero : i32
}
