// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// RUN: %dxc -T cs_6_0 %s -fcgl -Fc %t.ll
// RUN: grep 'mul nsw' %t.ll
// RUN: clang --target=spirv1.6-unknown-vulkan1.3-compute -O2 -c %t.ll -o %t.spv
// RUN: run-shader -device=llvmpipe -words=17 %t.spv | FileCheck %s
// CHECK: binding 0: 1 1 7 -3 -1 5 9 2 4 18 71 78 78 1234 3 6 7{{$}}
// Integers wrap, and an operation without a result affects nothing else.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

int divide(int x, int y) { return x / y; }
uint convert(float f) { return f; }
int digits(int2 v) { return v.x * 10 + v.y; }
int setLane(uint lane) {
  int2 v = int2(7, 8);
  v[lane] = 1;
  return digits(v);
}
int setByBool(int n) {
  int2 v = int2(7, 8);
  v[n > 0] = 1;
  return digits(v);
}
int sometimes(int n) {
  if (n > 100)
    return 1;
}

[numthreads(1, 1, 1)] void main() {
  int largest = In[1] * 0x7fffffff;
  Out[0] = largest + 1 < largest;                 // expect: 1
  Out[1] = (In[3] & 255) * 1103515245 + 12345 < 0; // expect: 1

  uint none = In[0], mean = In[5] / none;
  Out[2] = none == 0 ? 7 : mean; // expect: 7
  Out[3] = In[3] / -In[1];       // expect: -3
  Out[4] = -In[7] % In[3];       // expect: -1
  if (divide(1, 0) + divide(0x80000000, -1) + (largest + 1) / -In[1] > In[2])
    Out[20] = 1;
  Out[5] = 5; // expect: 5

  for (int d = -1; d <= 1; d++)
    if (convert(d) < In[9])
      Out[22 + d] = 1;
  if ((uint)-1.0 < In[9])
    Out[24] = 1;
  Out[6] = 9;               // expect: 9
  Out[7] = In[1] << In[33]; // expect: 2

  int4 v = int4(1, 2, 3, 4);
  int far = 9;
  if (v[far] + v[In[9]] > In[2])
    Out[25] = 1;
  v[far] = 0;
  Out[8] = v.w;                // expect: 4
  Out[9] = setByBool(In[0]);   // expect: 18
  Out[10] = setByBool(In[1]);  // expect: 71
  Out[11] = setLane(5);        // expect: 78
  Out[12] = setLane(In[5]);    // expect: 78

  int2 rows[2] = {int2(1, 2), int2(3, 4)};
  rows[In[1]][In[6]] = 0;
  rows[In[0]][far] = 0;
  Out[13] = digits(rows[0]) * 100 + digits(rows[1]); // expect: 1234
  int2x2 m = int2x2(0, 1, 1, 1);
  m[In[1]][In[7]] = 50;
  Out[14] = m[0][0] + m[0][1] + m[1][0] + m[1][1]; // expect: 3

  bool unset;
  if (unset)
    Out[26] = 1;
  Out[15] = 6; // expect: 6
  if (sometimes(In[2]) > In[3])
    Out[27] = 1;
  Out[16] = 7; // expect: 7
}
