// RUN: %check-shader %s
// Exits that cross several constructs, and a loop with two entries.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

int find(int product) {
  for (int i = 1; i < In[9]; ++i)
    for (int j = 1; j < In[9]; ++j) {
      if (j < i)
        continue;
      if (i * j > product)
        break;
      if (i * j == product)
        return 10 * i + j;
    }
  return -1;
}

int fallThrough(int n) {
  int trace = 0;
  for (int i = 0; i < n; ++i) {
    switch (i) {
    case 0: trace += 1;
    case 1: trace += 10; break;
    case 2: continue;
    default: trace += 100;
    case 3: if (i == 5) return -trace;
    }
    trace += 1000;
  }
  return trace;
}

int duff(int n) {
  int steps = 0;
  switch (n % 2) {
  case 0: do { ++steps;
  case 1: ++steps; n -= 2; } while (n > 0);
  }
  return steps;
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = find(In[35]); // expect: 57
  Out[1] = find(In[37]); // expect: -1
  Out[2] = fallThrough(In[5]); // expect: 4121
  Out[3] = fallThrough(In[9]); // expect: -4221
  Out[4] = 10 * duff(In[5]) + duff(In[4]); // expect: 54
  while (true)
    if (++Out[5] == In[3] || In[0] > 0) // expect: 3
      return;
}
