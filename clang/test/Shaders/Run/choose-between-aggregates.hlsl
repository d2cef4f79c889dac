// RUN: %check-shader %s
// expect: 20 22 11 21
// Run-time choices between two structs and between elements of two arrays.
struct Palette { int base; int shades[3]; };
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

Palette make(int base) {
  Palette p;
  p.base = base;
  for (int i = 0; i < 3; i++)
    p.shades[i] = base + i;
  return p;
}

[numthreads(1, 1, 1)]
void main() {
  Palette day = make(In[10]);
  Palette night = make(In[20]);
  Palette chosen;
  if (In[1] > 5)
    chosen = day;
  else
    chosen = night;
  Out[0] = chosen.base;
  Out[1] = chosen.shades[In[2]];
  int k = In[1];
  Out[2] = In[3] == 3 ? day.shades[k] : night.shades[k];
  Out[3] = In[3] == 4 ? day.shades[k] : night.shades[k];
}
