// RUN: %check-shader %s
// expect: 1 3 6 10 20 4
// Arrays passed by value and inout; the by-value callee changes only its copy.
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

void scan(inout int v[4], int n) {
  for (int i = 1; i < n; i++)
    v[i] += v[i - 1];
}

int drain(int v[4], int n) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    total += v[i];
    v[i] = 0;
  }
  return total;
}

[numthreads(1, 1, 1)]
void main() {
  int v[4] = {In[1], In[2], In[3], In[4]};
  int before[4] = v;
  scan(v, In[4]);
  Out[4] = drain(v, In[4]);
  for (int i = 0; i < 4; i++)
    Out[i] = v[i];
  Out[5] = before[In[3]];
}
