// Word i of a buffer holds i, so each result is an offset in words.
// DEFINE: %{run} = -T cs_6_0 %s -Fo %t.spv && run-shader -device=llvmpipe -words=8 %t.spv | FileCheck %s
// RUN: dxc -spirv %{run} --check-prefix=RELAXED
// RUN: dxc -spirv -fvk-use-gl-layout %{run} --check-prefix=GL
// RUN: dxc -spirv -fvk-use-dx-layout %{run} --check-prefix=DX
// RUN: dxc -spirv -fvk-use-scalar-layout %{run} --check-prefix=SCALAR
// RELAXED: binding 0: 1 4 8 12 1 4 5 8
// GL: binding 0: 4 8 12 16 4 7 8 12
// DX: binding 0: 1 4 8 9 1 4 5 7
// SCALAR: binding 0: 1 4 5 6 1 4 5 7

struct S { uint a; uint3 b; uint c[2]; uint d; };
RWStructuredBuffer<uint> Out;
ConstantBuffer<S> Constants;
StructuredBuffer<S> Elements;

[numthreads(1, 1, 1)]
void main() {
  uint offsets[] = {Constants.b.x, Constants.c, Constants.d, Elements[0].b.x, Elements[0].c, Elements[1].a};
  for (int i = 0; i < 8; ++i)
    Out[i] = offsets[i];
}
