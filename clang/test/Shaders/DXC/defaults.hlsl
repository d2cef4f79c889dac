// Where `dxc` and `clang-dxc` differ.
// RUN: dxc -spirv -WX -T cs_6_0 %s | FileCheck %s --check-prefixes=CHECK,DXC
// RUN: %dxc -T cs_6_0 %s | FileCheck %s --check-prefixes=CHECK,CLANG
// RUN: dxc -spirv -T cs_6_0 %s -Fo %t.spv && spirv-val --target-env vulkan1.0 --relax-block-layout %t.spv
// RUN: run-shader -device=llvmpipe -words=3 %t.spv | FileCheck %s --check-prefix=RESULT
// RESULT: binding 3: 8 16 1

// DXC: ; Version: 1.0
// CLANG: ; Version: 1.6
// CHECK: OpSource HLSL 600

// DXC-DAG: OpDecorate %_Globals Binding 0
// CLANG-DAG: OpDecorate %_Globals Binding 4
uint Scale;

// An append buffer's counter always has its number.
// DXC-DAG: OpDecorate %Out Binding 3
// CLANG-DAG: OpDecorate %Out Binding 1
AppendStructuredBuffer<uint> Unused;
RWStructuredBuffer<uint> Out;

// DXC-DAG: OpDecorate %counter_var_Out Binding 5
// CLANG-DAG: OpDecorate %Out_counter Binding 2
// DXC-DAG: OpName %type_C "type.C"
// DXC-DAG: OpMemberName %type_C 1 "after"
// DXC-DAG: OpMemberName %Camera 0 "view"
// DXC-DAG: OpMemberDecorate %type_C 1 Offset 32
// DXC-DAG: %Camera = OpTypeStruct %mat4v4float %int
struct Light { uint3 direction; };
struct Camera { float4x4 view; int count; };
cbuffer C { uint pair[2]; uint after; Light light; uint last; Camera camera; };

[numthreads(1, 1, 1)]
void main() {
  float converted = after;
  Out[0] = converted;
  Out[1] = last;
  Out[2] = Out.IncrementCounter() + Scale + 1;
}
