// RUN: %check-shader %s
// expect: 9 40 7 0
// A fixed-size stack whose methods index a member array.
struct Stack {
  int depth;
  int items[8];
  void push(int v) { items[depth] = v; depth += 1; }
  int pop() { depth -= 1; return items[depth]; }
};
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
  Stack s;
  s.depth = In[0];
  s.push(In[7]);
  s.push(In[8]);
  s.push(In[9]);
  Out[0] = s.pop();
  int top = s.pop();
  s.push(top * 5);
  Out[1] = s.pop();
  Out[2] = s.pop();
  Out[3] = s.depth;
}
