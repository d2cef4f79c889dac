// RUN: mlir-opt --split-input-file --convert-func-to-emitc %s | FileCheck %s
// RUN: mlir-opt --split-input-file --convert-to-emitc %s | FileCheck %s

// CHECK: emitc.verbatim "struct return_i32_i32 { int32_t field0; int32_t field1; };"
// CHECK-NEXT: emitc.func @swap(%arg0: i32, %arg1: i32) -> !emitc.opaque<"struct return_i32_i32"> {
// CHECK-NEXT: %[[STRUCT:.*]] = "emitc.variable"
// CHECK-NEXT: %[[FIRST:.*]] = "emitc.member"(%[[STRUCT]]) <{member = "field0"}>
// CHECK-NEXT: assign %arg1 : i32 to %[[FIRST]]
// CHECK-NEXT: %[[SECOND:.*]] = "emitc.member"(%[[STRUCT]]) <{member = "field1"}>
// CHECK-NEXT: assign %arg0 : i32 to %[[SECOND]]
// CHECK-NEXT: %[[VALUE:.*]] = load %[[STRUCT]]
// CHECK-NEXT: return %[[VALUE]]
func.func @swap(%a: i32, %b: i32) -> (i32, i32) {
  return %b, %a : i32, i32
}

// CHECK-NOT: verbatim
// CHECK: emitc.func private @declared() -> !emitc.opaque<"struct return_i32_i32">
func.func private @declared() -> (i32, i32)

// CHECK-NEXT: emitc.func @second(
// CHECK-NEXT: %[[CALL:.*]] = call @declared() : () -> !emitc.opaque<"struct return_i32_i32">
// CHECK-NEXT: %[[FIELD:.*]] = "emitc.member"(%[[CALL]]) <{member = "field1"}> : (!emitc.opaque<"struct return_i32_i32">) -> i32
// CHECK-NEXT: return %[[FIELD]]
func.func @second() -> i32 {
  %pair:2 = call @declared() : () -> (i32, i32)
  return %pair#1 : i32
}

// -----

// CHECK: "struct return_i1_ui8_f64_ptr_ptr_f32_size_t { bool field0; uint8_t field1; double field2; float** field3; size_t field4; };"
func.func private @scalars() -> (i1, ui8, f64, !emitc.ptr<!emitc.ptr<f32>>, !emitc.size_t)

// Two lists of types that spell the same name get different structs.
// CHECK: "struct return_a_b_c { a_b field0; c field1; };"
// CHECK: "struct return_a_b_c_1 { a field0; b_c field1; };"
func.func private @one() -> (!emitc.opaque<"a_b">, !emitc.opaque<"c">)
func.func private @other() -> (!emitc.opaque<"a">, !emitc.opaque<"b_c">)

// -----

// CHECK: verbatim "struct return_f32_f32
// CHECK-NEXT: declare_func @later
// CHECK-NEXT: emitc.func @earlier
func.func @earlier(%x: f32) {
  %pair:2 = call @later(%x) : (f32) -> (f32, f32)
  return
}
func.func @later(%x: f32) -> (f32, f32) {
  return %x, %x : f32, f32
}

// -----

// The definition that an earlier conversion left is used again.
// CHECK: verbatim "struct return_i8_i8
// CHECK-NOT: verbatim
// CHECK: emitc.func private @again
emitc.verbatim "struct return_i8_i8 { int8_t field0; int8_t field1; };"
func.func private @again() -> (i8, i8)

// -----

// CHECK: file "a"
// CHECK-NEXT: verbatim "struct return_i16_i16
// CHECK: file "b"
// CHECK-NEXT: verbatim "struct return_i16_i16
emitc.file "a" {
  func.func private @in_a() -> (i16, i16)
}
emitc.file "b" {
  func.func private @in_b() -> (i16, i16)
}
