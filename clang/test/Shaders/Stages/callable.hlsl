// Callable shaders, chosen at run time, with data of two types.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T lib_6_3 -Fo %t.spv && \
// DEFINE:   %newer-run %t.spv -rays=2 -words=4 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Pair { int left, right; };
struct Single { int value; };
RWStructuredBuffer<Pair> Out;

// CHECK: binding 0: 8 3 -15 5
[shader("raygeneration")] void generate() {
  uint index = DispatchRaysIndex().x;
  Pair pair = {3, 5};
  CallShader(index, pair);
  Out[index] = pair;
}

[shader("callable")] void add(inout Pair pair) {
  Pair result = {pair.left + pair.right, pair.left};
  pair = result;
}

[shader("callable")] void multiply(inout Pair pair) {
  Single product = {pair.left * pair.right};
  CallShader(2, product);
  pair.left = product.value;
}

[shader("callable")] void negate(inout Single single) { single.value = -single.value; }
