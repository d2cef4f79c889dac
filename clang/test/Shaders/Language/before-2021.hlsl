// What HLSL 2021 changed.
// RUN: %check-shader %s -HV 2018
// RUN: not %dxc -T cs_6_0 -HV 2021 %s 2>&1 | FileCheck %s
#include "../Intrinsics/Inputs/harness.hlsli"

struct A { int x; float y; };
struct B { int p; float q; };
bool count(inout int calls) { return ++calls; }

[numthreads(1, 1, 1)]
void main() {
  for (int i = 0; i < In[3]; ++i) {}
  // CHECK: [[@LINE+1]]:7: error: use of undeclared identifier 'i'
  put(i); // expect: 3

  int calls = 0;
  bool never = In[0] && count(calls);
  int picked = In[1] ? count(calls) : count(calls);
  put(calls); // expect: 3
  put(int2(In[0], In[1]) ? int2(5, 6) : int2(7, 8)); // expect: 7 6

  A a = {1, 2};
  // CHECK: [[@LINE+1]]:9: error: cannot convert from 'A' to 'B' implicitly
  B b = a;
  put(b.q); // expect: 2.0
}
