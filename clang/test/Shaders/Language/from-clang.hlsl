// What Clang's HLSL takes over from C++, and DXC lacks.
// RUN: %check-shader %s -HV 2021
#include "../Intrinsics/Inputs/harness.hlsli"

struct Metres {
  float length;
  operator float() const { return length; }
};
struct Doubler {
  int value;
  void operator=(int x) { value = 2 * x; }
};
[[clang::always_inline]] int next(int x) { return x + 1; }

[numthreads(1, 1, 1)]
void main() {
  Metres m = {(float)In[3]};
  put(m * 2 + -m); // expect: 3.0
  Doubler d, e;
  d = In[4];
  e = d;
  put(e.value); // expect: 8
  int4 v = int4(In[1], In[2], In[3], In[4]);
  put(v.hi); // expect: 3 4
  put(v.even); // expect: 1 3
  put(__builtin_popcount(In[7]) + next(1)); // expect: 5
}
