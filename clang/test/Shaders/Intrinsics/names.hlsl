// A shader may name an intrinsic through a macro, and come from standard input.
// RUN: %check-shader %s -DFROM_FLAG=saturate
// RUN: clang -cc1 -triple spirv-unknown-vulkan1.3-compute -finclude-default-header -DFROM_FLAG=saturate -I %S -x hlsl -emit-llvm-only - < %s
#include "Inputs/harness.hlsli"
#define PASTE(a, b) a##b

// A shader's own function wins over an intrinsic.
float step(float edge, float x) { return 7; }

[numthreads(1, 1, 1)]
void main() {
  put(PASTE(dist, ance)(1.0, 4.0)); // expect: 3.0
  put(FROM_FLAG(4.0)); // expect: 1.0
  put(step(1.0, 2.0)); // expect: 7.0
}
