// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Swizzles of a row, matrices in lists, and casts that involve a matrix.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] cbuffer Constants { int4x4 World; };

struct Bone { int parent; float2x3 pose; };
static const float2x2 Table[2] = {float2x2(1, 2, 3, 4), float2x2(5, 6, 7, 8)};
static int Next;
void put(int value) { Out[Next++] = value; }
void put(int3 v) { put(v.x); put(v.y); put(v.z); }

[numthreads(1, 1, 1)] void main() {
  int one = In[1];
  int3x3 m = int3x3(1, 2, 3, 4, 5, 6, 7, 8, 9);

  // expect: 6 9 8 7 3 7 11 4 5 1
  put(m[one].z);
  put(m[2].zyx);
  put(World[3].xyz);
  put(int3(m[1].xy, 1));

  // expect: 1 20 3 5 8 7 7 19 18 2
  m[0].y = 20;
  m[one++].zyx += int3(1, 3, 1);
  m[one].yz = m[2].zy + 10;
  put(m[0]);
  put(m[1]);
  put(m[2]);
  put(one--);

  // expect: 4 5 6 2 4 6 7
  Bone a = {0, float2x3(1, 2, 3, 4, 5, 6)};
  Bone bones[2] = {a, a};
  float flat[7] = {bones[one]};
  put((int3)bones[one].pose[1]);
  put((int)flat[2]);
  put((int)flat[4]);
  put((int)Table[one][0][1]);
  put((int)Table[1][1][0]);

  // expect: 20 5 8 5 5 0
  float2x2 corner = (float2x2)m;
  put((int)corner[0][1]);
  put((int)corner[1][0]);
  put((int)corner[1][1]);
  int five = In[5];
  Bone splat = (Bone)five++;
  put(splat.parent);
  put((int)splat.pose[one][2]);
  put((int)((Bone)0).pose[one][2]);

  // expect: 3 2
  float2x2 threes = 3;
  int2x2 twos = 2.5;
  put((int)threes[one][0]);
  put(twos[one][1]);

  // expect: 9 2 3 1 20 30
  int3 v = int3(1, 2, 3);
  v.zx[one] = 9;
  put(v);
  m[0].yz.yx[0] = 30;
  put(m[0]);
}
