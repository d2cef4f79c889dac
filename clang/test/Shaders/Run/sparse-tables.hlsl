// RUN: %check-shader %s
// A switch with evenly spaced cases, and a table that ends in zeros.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
static int Table[10] = {1, 2, 0, 0, 0, 0, 0, 0, 0, 0};

// expect: 7 0 0 0 3
[numthreads(1, 1, 1)] void main() {
  switch (In[8]) {
  case 0: Out[0] = 1; break;
  case 4: Out[1] = 2; break;
  case 8: Out[0] = 7; break;
  case 12: Out[3] = 4; break;
  }
  int copy[10] = Table;
  Table[In[0]] = copy[0];
  Out[4] = Table[In[1]] + Table[0];
}
