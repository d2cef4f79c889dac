// RUN: mlir-opt --split-input-file --verify-diagnostics %s

func.func @value_of_lvalue() {
  %s = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.lvalue<!emitc.opaque<"S">>
  // expected-error @+1 {{'emitc.member' op lvalues must return lvalues or arrays}}
  %a = "emitc.member"(%s) {member = "a"} : (!emitc.lvalue<!emitc.opaque<"S">>) -> i32
  return
}

// -----

func.func @lvalue_of_value(%s: !emitc.opaque<"S">) {
  // expected-error @+1 {{'emitc.member' op non-lvalues cannot return lvalues or arrays}}
  %a = "emitc.member"(%s) {member = "a"} : (!emitc.opaque<"S">) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @array_of_value(%s: !emitc.opaque<"S">) {
  // expected-error @+1 {{'emitc.member' op non-lvalues cannot return lvalues or arrays}}
  %a = "emitc.member"(%s) {member = "a"} : (!emitc.opaque<"S">) -> !emitc.array<2xi32>
  return
}

// -----

func.func @no_struct(%n: i32) {
  // expected-error @+1 {{operand #0 must be EmitC opaque type or emitc.lvalue of EmitC opaque type values, but got 'i32'}}
  %a = "emitc.member"(%n) {member = "a"} : (i32) -> i32
  return
}

// -----

func.func @no_c_type(%s: !emitc.opaque<"S">) {
  // expected-error @+1 {{result #0 must be type supported by EmitC, but got 'i7'}}
  %a = "emitc.member"(%s) {member = "a"} : (!emitc.opaque<"S">) -> i7
  return
}

// -----

func.func @no_name(%s: !emitc.opaque<"S">) {
  // expected-error @+1 {{requires attribute 'member'}}
  %a = "emitc.member"(%s) : (!emitc.opaque<"S">) -> i32
  return
}

// -----

func.func @no_operand() {
  // expected-error @+1 {{requires a single operand}}
  %a = "emitc.member"() {member = "a"} : () -> i32
  return
}
