// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// expect: 11 14 101 13
// Matrices held in an array of structs and picked with a run-time index.
struct Bone { int parent; float2x2 pose; };
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
  Bone bones[2];
  for (int i = 0; i < In[2]; i++) {
    bones[i].parent = 100 + i;
    bones[i].pose[0][0] = (float)In[10 * i + 1];
    bones[i].pose[0][1] = (float)In[10 * i + 2];
    bones[i].pose[1][0] = (float)In[10 * i + 3];
    bones[i].pose[1][1] = (float)In[10 * i + 4];
  }
  Bone b = bones[In[1]];
  Out[0] = (int)b.pose[0][0];
  Out[1] = (int)b.pose[1][1];
  Out[2] = b.parent;
  Out[3] = (int)bones[In[1]].pose[1][0];
}
