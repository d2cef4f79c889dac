// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// RUN: %dxc -T cs_6_0 %s | FileCheck %s
// A constant holds its offset in words. This layout is one that Vulkan allows.
struct Sphere { int3 centre; int radius; int2 uv; int3 colour; };
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] cbuffer Scene {
  int3 Direction;
  int AfterVector;
  int Scalar;
  int3 AfterScalar;
  Sphere Spheres[2];
  int3x3 Rotation;
  int2x3 Wide[2];
  int4 Last;
};
// CHECK: OpMemberName %[[SCENE:.*]] 1 "AfterVector"
// CHECK: OpMemberDecorate %[[SCENE]] 1 Offset 12

int sum(Sphere all[2]) { return all[0].uv.y + all[In[1]].colour.x; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = AfterVector; // expect: 3
  Out[1] = AfterScalar.z; // expect: 7
  Out[2] = Spheres[In[1]].radius; // expect: 23
  Sphere s = (Sphere)Spheres[In[1]];
  Out[3] = s.colour.z; // expect: 30
  Out[4] = ((Sphere)Spheres[0]).uv.x; // expect: 12
  Out[5] = Rotation[1][In[2]]; // expect: 41
  Out[6] = Wide[In[1]][1][2]; // expect: 65
  Out[7] = Last.x; // expect: 68
  Out[8] = sum(Spheres); // expect: 41
}
