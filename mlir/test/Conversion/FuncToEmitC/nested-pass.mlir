// A pass on a function cannot define a struct outside of it.
// RUN: mlir-opt --verify-diagnostics %s \
// RUN:   --pass-pipeline='builtin.module(func.func(convert-to-emitc))'

// expected-error @+1 {{multiple results need the conversion to run on the enclosing module}}
func.func @pair(%a: i32) -> (i32, i32) {
  return %a, %a : i32, i32
}
