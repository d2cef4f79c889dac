// DEFINE: %{dxc} = dxc -spirv -T cs_6_6 %s
// RUN: %{dxc} -fvk-t-shift 100 all -fvk-t-shift 200 1 /fvk-u-shift 300 0 -fvk-bind-globals 7 8 \
// RUN:   | FileCheck %s --check-prefix=SHIFT
// SHIFT-DAG: OpDecorate %A Binding 102
// SHIFT-DAG: OpDecorate %B Binding 202
// SHIFT-DAG: OpDecorate %B DescriptorSet 1
// SHIFT-DAG: OpDecorate %Out Binding 302
// SHIFT-DAG: OpDecorate %_Globals Binding 7
// SHIFT-DAG: OpDecorate %_Globals DescriptorSet 8

// RUN: %{dxc} -fvk-bind-register t2 0 4 5 -vkbr t2 1 6 5 -vkbr u2 0 9 0 -vkbr t3 0 1 1 -fvk-bind-globals 7 8 \
// RUN:   | FileCheck %s --check-prefix=REGISTER
// REGISTER-DAG: OpDecorate %A Binding 4
// REGISTER-DAG: OpDecorate %A DescriptorSet 5
// REGISTER-DAG: OpDecorate %Out Binding 9
// RUN: not %{dxc} -vkbr t2 0 4 5 2>&1 | FileCheck %s --check-prefix=UNNAMED
// UNNAMED: error: with '-fvk-bind-register', each resource needs a register that the option names

// RUN: %{dxc} -DMORE -fvk-auto-shift-bindings -fvk-t-shift 50 0 -fvk-bind-sampler-heap 3 4 \
// RUN:   | FileCheck %s --check-prefix=MORE
// MORE-DAG: OpDecorate %Implicit Binding 50
// MORE-DAG: OpDecorate %ResourceDescriptorHeap Binding 1
// MORE-DAG: OpDecorate %SamplerDescriptorHeap Binding 3
// MORE-DAG: OpDecorate %SamplerDescriptorHeap DescriptorSet 4

// RUN: %{dxc} -fspv-reflect -fspv-preserve-bindings -auto-binding-space 2 | FileCheck %s --check-prefix=REFLECT
// REFLECT-DAG: OpDecorateString %A UserTypeGOOGLE "structuredbuffer:<uint>"
// REFLECT-DAG: OpDecorateId %Out CounterBuffer %counter_var_Out
// REFLECT-DAG: OpDecorate %Unused DescriptorSet 2

StructuredBuffer<uint> A : register(t2);
StructuredBuffer<uint> B : register(t2, space1);
RWStructuredBuffer<uint> Out : register(u2);
Texture2D Unused[2] : register(t3);
uint Loose;
#ifdef MORE
StructuredBuffer<uint> Implicit;
#endif

[numthreads(1, 1, 1)]
void main() {
#ifdef MORE
  Texture2D texture = ResourceDescriptorHeap[Implicit[0]];
  SamplerState sampler = SamplerDescriptorHeap[1];
  Out[0] = texture.SampleLevel(sampler, 0, 0).x + Loose;
#else
  Out[Out.IncrementCounter()] = A[0] + B[0] + Loose;
#endif
}
