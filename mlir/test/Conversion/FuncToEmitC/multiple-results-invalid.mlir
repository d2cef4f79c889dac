// RUN: mlir-opt --split-input-file --verify-diagnostics --convert-func-to-emitc %s
// RUN: mlir-opt --split-input-file --verify-diagnostics --convert-to-emitc %s

// expected-error @+1 {{cannot return result #1 of type '!emitc.array<4xi32>' in a C struct}}
func.func private @array() -> (i32, !emitc.array<4xi32>)

// -----

// expected-error @+1 {{cannot return result #0 of type 'memref<4xi32>' in a C struct}}
func.func private @memref() -> (memref<4xi32>, i32)

// -----

// expected-error @+1 {{cannot return result #0 of type 'i7' in a C struct}}
func.func private @odd_width() -> (i7, i32)

// -----

// expected-error @+1 {{cannot return result #0 of type '!emitc.opaque<"const int">' in a C struct}}
func.func private @unassignable() -> (!emitc.opaque<"const int">, i32)

// -----

// expected-note @+1 {{the name is used here}}
emitc.class @return_i32_i32 {
  emitc.field @x : f32
}
// expected-error @+1 {{cannot define 'struct return_i32_i32' for these results: the name is in use}}
func.func private @clash_with_class() -> (i32, i32)

// -----

// expected-note @+1 {{the name is used here}}
emitc.verbatim "struct return_i32_i32 { float x; };"
// expected-error @+1 {{the name is in use}}
func.func private @clash_with_verbatim() -> (i32, i32)

// -----

// expected-note @+1 {{the name is used here}}
func.func private @takes(!emitc.opaque<"struct return_i32_i32">)
// expected-error @+1 {{the name is in use}}
func.func private @clash_with_type() -> (i32, i32)
