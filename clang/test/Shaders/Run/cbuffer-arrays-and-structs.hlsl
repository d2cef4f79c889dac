// RUN: %check-shader %s
// expect: 8 14 18 16 20
// Constant-buffer arrays of scalars and structs; each element starts a 16-byte row.
struct Light { int2 position; int radius; };
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;
[[vk::binding(2, 0)]] cbuffer Scene {
  int Weights[3];
  Light Lights[2];
  int4 Tail;
};

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Weights[In[2]];
  Out[1] = Lights[In[0]].radius;
  Light l = (Light)Lights[In[1]];
  Out[2] = l.radius;
  Out[3] = l.position.x;
  Out[4] = Tail.x;
}
