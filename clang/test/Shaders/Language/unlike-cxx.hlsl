// Where DXC's rules are not those of C++.
// RUN: %check-shader %s -HV 2021
#include "../Intrinsics/Inputs/harness.hlsli"

int sign_of(int x) { return 1; }
int sign_of(uint x) { return 2; }
int sign_of(int64_t x) { return 3; }
int sign_of(uint64_t x) { return 4; }

// A function with an intrinsic's name wins only for its very types.
float saturate(float x) { return 7; }
struct Pair { int a, b; };
int abs(Pair p) { return p.a + p.b; }

void maybe(int when, out int x) {
  if (when)
    x = 9;
}

enum Flags { One = 1, Two = 2, Four = 4 };
int count(Flags f) { return countbits((uint)f); }

namespace mine {
namespace hlsl {
int max(int a, int b) { return 40; }
}
}

static int Table[max(2, min(3, 5))];

[numthreads(1, 1, 1)]
void main() {
  put(sign_of(1 << (uint)In[1])); // expect: 2
  put(sign_of(1 << In[1])); // expect: 1
  put(sign_of((int64_t)In[1] + (uint)In[2])); // expect: 4
  put((uint64_t)(In[1] ? 0x100000001 : 2)); // expect: 1 1

  put(saturate(opaque(0.5f))); // expect: 7.0
  put(saturate(opaque(float2(0.5, 3)))); // expect: 0.5 1.0
  Pair p = {In[2], In[3]};
  put(abs(p) + abs(-In[4])); // expect: 9
  put(mine::hlsl::max(1, 2)); // expect: 40

  int kept = 5;
  maybe(In[0], kept);
  put(kept); // expect: 5

  put(count(One | Four)); // expect: 2
  put(count(One + Two)); // expect: 2
  put(Two - In[3] < 0); // expect: 1
  put((uint)sizeof(Table)); // expect: 12
  put(int3(5, 6, 7).zzy[In[2]].xx); // expect: 6 6
  put(int3(5, 6, 7)[In[2]].xxxx.w); // expect: 7
}
