// RUN: %check-shader %s
// expect: 20 121 22 31
// A local array of structs, written and read through run-time indices.
struct Particle { int id; int charge; int age; };
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
  Particle p[4];
  for (int i = 0; i < 4; i++) {
    p[i].id = In[10 * i];
    p[i].charge = In[10 * i + 1];
    p[i].age = In[10 * i + 2];
  }
  int k = In[2];
  p[k].charge += 100;
  Out[0] = p[k].id;
  Out[1] = p[k].charge;
  Out[2] = p[k].age;
  Out[3] = p[k + 1].charge;
}
