// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Resources in arrays, locals, parameters and run-time choices.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] StructuredBuffer<int> Tables[2][2];
[[vk::binding(3)]] RWBuffer<int4> Typed[2];
[[vk::binding(4)]] Buffer<uint4> Words;
StructuredBuffer<int> Unbounded[] : register(t5);
[[vk::binding(6)]] AppendStructuredBuffer<int> Queue;
RWStructuredBuffer<int> Counted[2] : register(u7);
struct View { StructuredBuffer<int> buffer; int first; };

int read(StructuredBuffer<int> from[2], int which) { return from[which][3]; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Tables[In[1]][0][7]; // expect: 2007
  Out[1] = read(Tables[1], In[1]); // expect: 3003
  StructuredBuffer<int> chosen = In;
  int total = 0;
  for (int i = 0; i < In[3]; ++i) {
    total += chosen[1];
    if (i != 1)
      chosen = Tables[0][1];
    else
      chosen = Tables[1][i];
  }
  Out[2] = total; // expect: 4003
  View view = {Tables[1][0], 4};
  if (In[1] == 0)
    view.buffer = In;
  Out[3] = view.buffer[view.first]; // expect: 2004
  Typed[1][2].x = 5;
  Typed[1][2].w += 1;
  Out[4] = dot(Typed[In[1]][2], 1); // expect: 3036
  Out[5] = Words.Load(9).y; // expect: 37
  Out[6] = Unbounded[In[2]][1]; // expect: 2001
  Queue.Append(1);
  Counted[1].IncrementCounter();
  Out[7] = Counted[1].IncrementCounter(); // expect: 1001
  Out[8] = Counted[1].DecrementCounter(); // expect: 1001
}
