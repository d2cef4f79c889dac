// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Conversions that stock CodeGen gets wrong, in each place that code can be.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
enum Size { Small = 1, Large = 13 };
struct Flags { uint low : 4; uint high : 20; };

template <typename T> T corner(matrix<T, 3, 4> m) { return ((matrix<T, 2, 3>)m)[1][2]; }
template <typename T> struct Box {
  T v;
  int count() { return dot(v > 1, 1) + (v > 1).y; }
};
struct Holder { int positive(int2 v) { return (v > 0).x; } };
static int2 Global = int2(3, 0) > 1;
int withDefault(float2x2 m = (float2x2)3) { return m[1][0]; }

[numthreads(1, 1, 1)]
void main() {
  int3x4 wide = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  Out[0] = ((int3x3)wide)[2][1]; // expect: 10
  Out[1] = corner(wide); // expect: 7
  Out[2] = ((float4x4)In[2])[3][1]; // expect: 2
  Out[3] = ((int2x2)2.5)[1][1]; // expect: 2
  Out[4] = withDefault(); // expect: 3

  int2 v = int2(In[1], In[5]);
  float2 mask = v > 2;
  Out[5] = mask.y; // expect: 1
  Out[6] = (v * (v != 1)).y; // expect: 5
  int4 list = {v < 3, !v};
  Out[7] = list.x; // expect: 1
  Box<int2> box = {v};
  Out[8] = box.count(); // expect: 2
  Holder holder;
  Out[9] = holder.positive(v); // expect: 1
  Out[10] = Global.x; // expect: 1

  Flags flags[2];
  flags[In[1]].low = 19;
  flags[In[1]].high = 1000;
  Out[11] = flags[1].low + flags[1].high; // expect: 1003
  Out[12] = max(Small, Large); // expect: 13
}
