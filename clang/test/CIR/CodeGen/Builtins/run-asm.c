// REQUIRES: x86-64-host
// RUN: %{like-stock}

#include "Inputs/show.h"

typedef int Ints __attribute__((vector_size(16)));
struct Pair {
  short low, high;
};
struct Big {
  long words[4];
};
int global[4];

static void registers(int x) {
  int quotient, remainder;
  asm("cltd; idivl %3" : "=a"(quotient), "=&d"(remainder) : "0"(x), "rm"(7));
  SHOW(quotient), SHOW(remainder);
  asm("addl %[step], %[sum]" : [sum] "+r"(x) : [step] "i"(sizeof(long) ? 5 : 6));
  SHOW(x);

  register long fixed asm("r10") = 40;
  asm("addq $2, %%r10" : "+r"(fixed));
  SHOW(fixed);

  int *address;
  asm("leaq %c1(%%rip), %0" : "=r"(address) : "i"(&global[2]));
  SHOW(address - global);

  Ints vector = {1, 2, 3, x};
  asm("paddd %0, %0" : "+x"(vector));
  SHOW_BYTES(vector);
  long double real = -2;
  asm("fabs" : "+t"(real));
  SHOW_REAL(real);
}

static void tied_sizes(void) {
  long wide;
  asm("incq %0" : "=r"(wide) : "0"(HIDE((unsigned char)255)));
  SHOW(wide);
  short narrow;
  asm("shrq $16, %1" : "=r"(narrow) : "0"(HIDE(0x12345678L)));
  SHOW(narrow);
  double real;
  asm("fchs" : "=t"(real) : "0"(HIDE(1.5f)));
  SHOW_REAL(real);
}

static void memory(void) {
  int x = 1;
  asm("incl %0" : "+m"(x));
  asm("addl $2, %0" : "+rm"(x));
  SHOW(x);
  struct Big big = {{1, 2, 3, 4}};
  asm("movl 8+%1, %0" : "=r"(x) : "m"(big));
  SHOW(x);
  asm volatile("movl $9, (%0)" : : "r"(&x) : "memory");
  SHOW(x);
}

static void other_types(void) {
  struct Pair pair = {1, 2};
  asm("roll $16, %0" : "+r"(pair));
  SHOW_BYTES(pair);
  struct {
    unsigned bits : 5, rest : 27;
  } field = {30, 0};
  asm("addl $3, %0" : "+r"(field.bits));
  SHOW(field.bits), SHOW(field.rest);

  _Bool less;
  int equal;
  asm("cmpl %3, %2" : "=@ccl"(less), "=@cce"(equal) : "r"(HIDE(1)), "r"(2));
  SHOW(less), SHOW(equal);
}

static void cleanup(int *x) { SHOW(*x); }

static int jumps(int x) {
  int doubled;
  {
    __attribute__((cleanup(cleanup))) int guard = x;
    asm goto("testl %0, %0; jz %l[zero]" : : "r"(x) : "cc" : zero);
  zero:;
  }
  asm goto("leal (%1,%1), %0; cmpl $1, %1; je %l[one]; jg %l[many]"
           : "=&r"(doubled)
           : "r"(x)
           : "cc"
           : one, many);
  return doubled - 100;
one:
  return doubled + 100;
many:
  return doubled + 200;
}

int main(void) {
  registers(HIDE(-45));
  tied_sizes();
  memory();
  other_types();
  for (int i = 0; i < 3; ++i)
    SHOW(jumps(i));
}
