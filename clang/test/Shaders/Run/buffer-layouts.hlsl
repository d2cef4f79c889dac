// RUN: %check-shader %s
// RUN: %check-shader %s -fvk-use-dx-layout -DTIGHT
// Structured buffers and push constants follow std430, or pack tightly.
struct Vertex { int3 position; int weight; int2 uv; };
struct Push { int first; int3 second; int3x2 third; int fourth[2]; };
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] StructuredBuffer<Vertex> Vertices;
[[vk::binding(3)]] StructuredBuffer<int3> Points;
[[vk::binding(4)]] RWStructuredBuffer<int3x2> Matrices;
[[vk::push_constant]] Push Constants;

#ifdef TIGHT
#define CHECK(value, std430, tight) Out[n++] = (value) - tight + 1
#else
#define CHECK(value, std430, tight) Out[n++] = (value) - std430 + 1
#endif

[numthreads(1, 1, 1)]
void main() {
  uint n = 0, count, stride;
  CHECK(Vertices[1].weight, 11, 9); // expect: 1
  CHECK(Points[In[2]].y, 9, 7); // expect: 1
  CHECK(Matrices[1][2][1], 14, 11); // expect: 1
  Matrices[1][In[1]][In[1]] = 99;
  CHECK(Matrices[1][1][1] + Matrices[1][2][1], 113, 110); // expect: 1
  CHECK(Constants.second.z, 3, 3); // expect: 1
  CHECK(Constants.third[0][1], 8, 7); // expect: 1
  CHECK(Constants.fourth[In[1]], 13, 11); // expect: 1
  Vertices.GetDimensions(count, stride);
  CHECK(count, 128, 170); // expect: 1
  CHECK(stride, 32, 24); // expect: 1
}
