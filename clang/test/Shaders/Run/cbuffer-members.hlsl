// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Members that follow padding inside a struct of a constant buffer.
struct Inner { int a; int4 b; int c[2]; };
struct Outer { int x; Inner inner; };
struct Base { int first; int4 second; };
struct Derived : Base { int third; int4 fourth; Inner nested; };
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] cbuffer Scene { Outer Items[2]; Derived Last; };

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Items[0].inner.b.y; // expect: 9
  Out[1] = Items[In[1]].inner.c[In[1]]; // expect: 36
  Out[2] = Items[1].inner.a; // expect: 24
  Inner flattened = {Items[1].inner};
  Out[3] = flattened.b.w; // expect: 31
  Out[4] = Last.second.x; // expect: 44
  Out[5] = Last.third; // expect: 48
  Out[6] = Last.fourth.y; // expect: 53
  Derived copy = (Derived)Last;
  Out[7] = copy.fourth.z; // expect: 54
  Out[8] = Last.nested.c[In[1]]; // expect: 68
}
