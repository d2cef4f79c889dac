// RUN: mlir-translate --mlir-to-cpp %s | FileCheck %s --match-full-lines
// RUN: mlir-translate --mlir-to-cpp --declare-variables-at-top %s \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=TOP

!S = !emitc.opaque<"S">
!Inner = !emitc.opaque<"Inner">

// CHECK-LABEL: int32_t value(S v1) {
// CHECK-NEXT: int32_t v2 = v1.a;
// CHECK-NEXT: return v2;
// TOP-LABEL: int32_t value(S v1) {
// TOP-NEXT: int32_t v2;
// TOP-NEXT: v2 = v1.a;
// TOP-NEXT: return v2;
func.func @value(%s: !S) -> i32 {
  %a = "emitc.member"(%s) {member = "a"} : (!S) -> i32
  return %a : i32
}

// CHECK-LABEL: int32_t nested(S v1) {
// CHECK-NEXT: Inner v2 = v1.inner;
// CHECK-NEXT: int32_t v3 = v2.x;
func.func @nested(%s: !S) -> i32 {
  %inner = "emitc.member"(%s) {member = "inner"} : (!S) -> !Inner
  %x = "emitc.member"(%inner) {member = "x"} : (!Inner) -> i32
  return %x : i32
}

// CHECK-LABEL: void lvalues(int32_t v1, size_t v2, S* v3) {
// CHECK-NEXT: S v4;
// CHECK-NEXT: v4.a = v1;
// CHECK-NEXT: (v4.d)[v2] = v1;
// CHECK-NEXT: S* v5;
// CHECK-NEXT: (v5->d)[v2] = v1;
// CHECK-NEXT: ((*v3).d)[v2] = v1;
func.func @lvalues(%n: i32, %i: index, %p: !emitc.ptr<!S>) {
  %s = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.lvalue<!S>
  %a = "emitc.member"(%s) {member = "a"} : (!emitc.lvalue<!S>) -> !emitc.lvalue<i32>
  emitc.assign %n : i32 to %a : <i32>
  %d = "emitc.member"(%s) {member = "d"} : (!emitc.lvalue<!S>) -> !emitc.array<2xi32>
  %di = emitc.subscript %d[%i] : (!emitc.array<2xi32>, index) -> !emitc.lvalue<i32>
  emitc.assign %n : i32 to %di : <i32>

  %q = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.lvalue<!emitc.ptr<!S>>
  %qd = "emitc.member_of_ptr"(%q) {member = "d"} : (!emitc.lvalue<!emitc.ptr<!S>>) -> !emitc.array<2xi32>
  %qdi = emitc.subscript %qd[%i] : (!emitc.array<2xi32>, index) -> !emitc.lvalue<i32>
  emitc.assign %n : i32 to %qdi : <i32>

  %target = emitc.dereference %p : !emitc.ptr<!S>
  %pd = "emitc.member"(%target) {member = "d"} : (!emitc.lvalue<!S>) -> !emitc.array<2xi32>
  %pdi = emitc.subscript %pd[%i] : (!emitc.array<2xi32>, index) -> !emitc.lvalue<i32>
  emitc.assign %n : i32 to %pdi : <i32>
  return
}

// CHECK-LABEL: int32_t in_expression(S v1, int32_t v2) {
// CHECK-NEXT: S v3;
// CHECK-NEXT: int32_t v4 = (v1.inner.x + v2) * v3.a;
func.func @in_expression(%s: !S, %n: i32) -> i32 {
  %variable = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.lvalue<!S>
  %result = emitc.expression %s, %n, %variable : (!S, i32, !emitc.lvalue<!S>) -> i32 {
    %inner = "emitc.member"(%s) {member = "inner"} : (!S) -> !Inner
    %x = "emitc.member"(%inner) {member = "x"} : (!Inner) -> i32
    %sum = emitc.add %x, %n : (i32, i32) -> i32
    %place = "emitc.member"(%variable) {member = "a"} : (!emitc.lvalue<!S>) -> !emitc.lvalue<i32>
    %a = emitc.load %place : <i32>
    %product = emitc.mul %sum, %a : (i32, i32) -> i32
    emitc.yield %product : i32
  }
  return %result : i32
}

// CHECK-LABEL: int32_t of_subexpression(bool v1, S v2, S v3) {
// CHECK-NEXT: {{.*}} -(v1 ? v2 : v3).a;
func.func @of_subexpression(%c: i1, %s: !S, %t: !S) -> i32 {
  %result = emitc.expression %c, %s, %t : (i1, !S, !S) -> i32 {
    %chosen = emitc.conditional %c, %s, %t : !S
    %a = "emitc.member"(%chosen) {member = "a"} : (!S) -> i32
    %negated = emitc.unary_minus %a : (i32) -> i32
    emitc.yield %negated : i32
  }
  return %result : i32
}

// CHECK-LABEL: void in_condition(S v1) {
// CHECK: } while (v1.more);
func.func @in_condition(%s: !S) {
  emitc.do {
    emitc.verbatim "step();"
  } while {
    %more = emitc.expression %s : (!S) -> i1 {
      %member = "emitc.member"(%s) {member = "more"} : (!S) -> i1
      emitc.yield %member : i1
    }
    emitc.yield %more : i1
  }
  return
}
