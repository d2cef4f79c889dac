// RUN: %check-shader %s
// expect: 5 6 104 2
// A mutable static table of structs with an initialiser.
struct Entry { int key; int value; };
static Entry Table[3] = {{1, 2}, {3, 4}, {5, 6}};
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
  Table[In[1]].value += 100;
  Out[0] = Table[In[2]].key;
  Out[1] = Table[In[2]].value;
  Out[2] = Table[1].value;
  Out[3] = Table[0].value;
}
