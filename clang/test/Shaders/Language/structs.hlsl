// Flat casts and lists, bases, methods, templates and operators.
// RUN: %check-shader %s -HV 2021
#include "../Intrinsics/Inputs/harness.hlsli"

struct Base {
  int id;
  int doubled() { return 2 * id; }
};
struct Derived : Base {
  float2x2 pose;
  uint flags : 3;
  void rename(int other) { id = other; }
  static const int Limit;
};
static const int Derived::Limit = 7;
struct Flat { float all[5]; };

template <typename T, int N> struct Stack {
  T items[N];
  int size;
  void push(T item) { items[size++] = item; }
  T operator[](int i) { return items[size - 1 - i] * T(1, 2); }
};
struct Money {
  int cents;
  Money operator+(Money other) { return (Money)(cents + other.cents); }
};
namespace outer { static int2 Origin = int2(In[3], 4); }

void fill(out int values[2], inout float total) {
  values[0] = 5;
  values[1] = 6;
  total += 0.5;
}
int next() {
  static int counter = In[9];
  return counter++;
}

[numthreads(1, 1, 1)]
void main() {
  Derived d = {In[1], {float2(2, 3), 4}, In[5], 13};
  put(d.pose[1]); // expect: 4.0 5.0
  put(d.flags); // expect: 5
  put(((Flat)d).all[2]); // expect: 3.0
  d.rename(In[6]);
  put(d.doubled() + Derived::Limit); // expect: 19
  (Base)d = (Base)In[8];
  put(d.id); // expect: 8

  Stack<int2, 3> stack = (Stack<int2, 3>)0;
  stack.push(int2(1, 2));
  stack.push(outer::Origin);
  put(stack[0]); // expect: 3 8
  Money a = {3}, b = {4};
  put((a + b).cents); // expect: 7

  int values[2], total = 2;
  fill(values, total);
  put(values[In[1]] + total); // expect: 8
  next();
  put(next()); // expect: 10
  int sized[] = {1, int2(2, 3), {4}};
  put(sized.Length + sized[In[3]]); // expect: 8
  put((int3)(values)[1]); // expect: 6 6 6
}
