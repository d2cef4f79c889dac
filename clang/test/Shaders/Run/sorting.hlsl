// RUN: %check-shader %s
// Elements of a local array change places, and derived structs are assigned.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Keyed { int key; };
struct Item : Keyed { int value; };

[numthreads(1, 1, 1)] void main() {
  // expect: 1 5 2 3
  int k[4] = {In[5], 2, 3, 1};
  for (int j = In[3]; j > 0; j--) {
    int t = k[j];
    k[j] = k[j - 1];
    k[j - 1] = t;
  }
  for (int i = 0; i < 4; i++)
    Out[i] = k[i];

  // expect: 20 10
  Item items[2] = {In[9], 10, 1, 20};
  if (items[0].key > items[1].key) {
    Item first = items[0];
    items[0] = items[1];
    items[1] = first;
  }
  Out[4] = items[0].value;
  Out[5] = items[1].value;
}
