// RUN: mlir-opt %s | mlir-opt | FileCheck %s
// RUN: mlir-opt --emit-bytecode %s | mlir-opt | FileCheck %s
// RUN: mlir-opt --form-expressions %s | FileCheck %s --check-prefix=FORM

!S = !emitc.opaque<"mystruct">

// CHECK-LABEL: @value
// CHECK-NEXT: "emitc.member"(%arg0) <{member = "a"}> : (!emitc.opaque<"mystruct">) -> i32
// FORM-LABEL: @value
// FORM-NEXT: emitc.expression
// FORM-NEXT: "emitc.member"
// FORM-NEXT: add
// FORM-NEXT: yield
func.func @value(%s: !S, %n: i32) -> i32 {
  %a = "emitc.member"(%s) {member = "a"} : (!S) -> i32
  %sum = emitc.add %a, %n : (i32, i32) -> i32
  return %sum : i32
}

// CHECK-LABEL: @lvalue
// CHECK: "emitc.member"(%0) <{member = "a"}> : (!emitc.lvalue<!emitc.opaque<"mystruct">>) -> !emitc.lvalue<i32>
// FORM-LABEL: @lvalue
// FORM-NEXT: emitc.variable
// FORM-NEXT: "emitc.member"
// FORM-NEXT: emitc.assign
func.func @lvalue(%n: i32) {
  %s = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.lvalue<!S>
  %a = "emitc.member"(%s) {member = "a"} : (!emitc.lvalue<!S>) -> !emitc.lvalue<i32>
  emitc.assign %n : i32 to %a : !emitc.lvalue<i32>
  return
}
