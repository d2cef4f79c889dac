// RUN: %check-shader %s
// Any value but zero is true, and true counts as 1.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] cbuffer Switches { bool Zero, One, Two; };

static int Next;
void put(int value) { Out[Next++] = value; }
void put(int2 v) { put(v.x); put(v.y); }

[numthreads(1, 1, 1)] void main() {
  // expect: 10 2 10 2 10 2
  int2 a = int2(In[1], In[2]), small = a < 2;
  put(((a > 0) & (a < 2)) ? a * 10 : a);
  put(small ? a * 10 : a);
  put((a & 1) ? a * 10 : a);

  // expect: 2 -1 -1 2 1 1 2 0
  bool yes = a.x;
  put((int)((a.x > 0) + (a.x < 5)));
  put((int)((a.x > 5) - (a.x < 5)));
  put((int)-yes);
  put((int)(yes << 1));
  put((int)(yes + yes > yes));
  put(yes + yes ? 1 : 0);
  bool2 first = bool2(yes, !yes);
  put((int2)(first + first));

  // expect: 3 -5 2 2 2 1
  put((int)((a.x > 0) | (a.y > 1) << 1));
  put((int)(float2(5, 5) * ((a.x > 5) - (a.x < 5))).y);
  put(In[yes + yes]);
  put((int)(yes ? yes + yes : yes));
  put((int)(first + first).x);
  bool2x2 rows = bool2x2(false, false, false, yes);
  bool2 row = rows[a.x];
  put((int)row.y);

  // expect: 1
  yes += yes;
  put((int)yes);

  // expect: 0 1 1
  put((int)Zero);
  put((int)One);
  put((int)Two);
}
