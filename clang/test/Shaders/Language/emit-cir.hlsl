// A shader's CIR can be stored, and compiled later.
// RUN: %dxc -T cs_6_0 -Xclang -emit-cir %s -Fc %t.cir
// RUN: FileCheck %s < %t.cir
// RUN: cir-opt %t.cir -o %t.again.cir
// RUN: clang --target=spirv1.6-unknown-vulkan1.3-compute -fexperimental-logical-pointer -c %t.again.cir -o %t.spv
// RUN: run-shader -device=llvmpipe -words=2 %t.spv | FileCheck %s --check-prefix=RESULT
// RESULT: binding 0: 5 11
RWStructuredBuffer<int2> Out;

// CHECK: cir.lang = #cir.lang<hlsl>
// CHECK: cir.global {{.*}} @var.Out : !cir.array<!cir.vector<2 x !s32i> x 0> {{.*}}spirv.variable
// CHECK: cir.func {{.*}}@_Z5apply{{.*}}(%arg0: !cir.ptr<!cir.array<!cir.vector<2 x !s32i> x 2>>
// CHECK: cir.func @main() {{.*}}spirv.entry
int2 apply(int2x2 m, int2 v) { return mul(m, v); }

[numthreads(1, 1, 1)]
void main() { Out[0] = apply(int2x2(1, 2, 3, 4), int2(1, 2)); }
