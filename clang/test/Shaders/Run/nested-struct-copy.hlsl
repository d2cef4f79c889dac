// RUN: %check-shader %s
// expect: 1 2 3 4 50 3 7
// Copies of a nested struct and of its first member are independent values.
struct Span { int lo; int hi; };
struct Track { Span span; int keys[3]; };
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
  Track a;
  a.span.lo = In[1];
  a.span.hi = In[2];
  for (int i = 0; i < 3; i++)
    a.keys[i] = In[3 + i];
  Track b = a;
  b.keys[In[2]] = 50;
  Span s = b.span;
  s.hi += 5;
  Out[0] = b.span.lo;
  Out[1] = b.span.hi;
  Out[2] = b.keys[In[0]];
  Out[3] = b.keys[In[1]];
  Out[4] = b.keys[2];
  Out[5] = a.keys[In[0]];
  Out[6] = s.hi;
}
