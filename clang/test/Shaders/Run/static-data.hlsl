// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// RUN: %dxc -T cs_6_0 -Od %s | FileCheck %s --implicit-check-not=OpCapability --implicit-check-not=OpExtension
// CHECK: OpCapability Shader
// Initializers that end in zeros, static locals, and specialization constants.
struct Row { float weight; int values[12]; };
struct Empty {};
static int Sparse[16] = {1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
static Row Rows[2] = {1.5, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                      2.5, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
static const bool Flags[2] = {false, true};
[[vk::constant_id(3)]] const int Scale = 6;
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

int count(Empty) {
  static int calls = In[10];
  return ++calls;
}

[numthreads(1, 1, 1)]
void main() {
  Sparse[In[9]] = 4;
  Out[0] = Sparse[In[1]] + Sparse[9]; // expect: 6
  Out[1] = Rows[In[0]].values[In[0]] + Rows[In[1]].values[In[11]]; // expect: 15
  Out[2] = Flags[In[1]] * Scale; // expect: 6
  Empty e;
  count(e);
  Out[3] = count(e); // expect: 12
  int big[40] = (int[40])0;
  big[In[30]] = 5;
  int copy[40] = big;
  Out[4] = copy[In[30]] + copy[In[31]]; // expect: 5
}
