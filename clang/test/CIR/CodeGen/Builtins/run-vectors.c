// RUN: %{like-stock}

#include "Inputs/show.h"

typedef int Ints __attribute__((ext_vector_type(4)));
typedef unsigned char Bytes __attribute__((vector_size(8)));
typedef float Floats __attribute__((ext_vector_type(4)));
typedef _Bool Bools __attribute__((ext_vector_type(4)));

#define EACH(name, ...) SHOW_BYTES(__builtin_elementwise_##name(__VA_ARGS__))
#define REDUCE(name, v) SHOW_BYTES(__builtin_reduce_##name(v))

int main(void) {
  Ints a = HIDE((Ints){-7, 0, 2147483647, 12}), b = HIDE((Ints){3, 1, 2, 0});
  Bytes u = HIDE((Bytes){0, 1, 200, 255, 7, 8, 9, 128});
  Floats x = HIDE((Floats){-1.5, 2.5, 0.25, 9}), y = HIDE((Floats){2, 2, 4, 1});

  EACH(abs, a);
  EACH(abs, x);
  EACH(max, a, b);
  EACH(min, u, u + u);
  EACH(max, x, y);
  EACH(minimum, x, y);
  EACH(add_sat, a, b);
  EACH(sub_sat, u, u + u);
  EACH(popcount, a);
  EACH(bitreverse, u);
  EACH(clzg, a, b);
  EACH(ctzg, a, b);
  EACH(fshl, a, b, b);
  EACH(fshr, a, b, b);
  EACH(floor, x);
  EACH(sqrt, y);
  EACH(copysign, y, x);
  EACH(fma, x, y, x);
  EACH(ldexp, x, b);
  EACH(max, a.x, b.x);

  REDUCE(add, u);
  REDUCE(mul, u | 1);
  REDUCE(xor, a);
  REDUCE(max, a);
  REDUCE(max, u);
  REDUCE(min, x);
  REDUCE(maximum, x);
  SHOW_BYTES(__builtin_isfpclass(x, 8));

  Bools mask = __builtin_convertvector(a > 0, Bools);
  Bools other = {1, 0, 1, 1};
  other[0] = HIDE(0);
  SHOW_BYTES(__builtin_convertvector(~mask ^ (other == mask), Ints));
  SHOW(__builtin_reduce_or(mask & other)), SHOW(sizeof mask);
  int memory[4] = {10, 20, 30, 40};
  SHOW(__builtin_popcountg(mask));
  SHOW_BYTES(__builtin_masked_load(mask, memory, a));
  SHOW_BYTES(__builtin_masked_expand_load(mask, memory, a));
  SHOW_BYTES(__builtin_masked_gather(mask, b, memory, a));
  __builtin_masked_store(mask, a, memory);
  show_bytes("stored", memory, sizeof memory);
  __builtin_masked_compress_store(mask, b, memory);
  show_bytes("compressed", memory, sizeof memory);
  __builtin_masked_scatter(mask, b, a, memory);
  show_bytes("scattered", memory, sizeof memory);
}
