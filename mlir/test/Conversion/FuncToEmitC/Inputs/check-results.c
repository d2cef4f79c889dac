// Calls the functions that run.mlir becomes, which are in "emitted.c".

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "emitted.c"

static int calls;

struct return_i16_f64 external(int16_t n) {
  struct return_i16_f64 result = {(int16_t)(n + 1), 0.5};
  ++calls;
  return result;
}

int main(void) {
  int32_t cell = 0;
  printf("remainder %d\n", only_remainder(47, 6));
  struct return_i32_i32 qr = divmod(47, 5);
  printf("divmod %d %d\n", qr.field0, qr.field1);
  printf("fibonacci %lld\n", (long long)fibonacci(50).field0);
  struct return_i1_ptr_i32_f32_size_t all = mixed(&cell, 1.5f, 7);
  printf("mixed %d %d %g %zu\n", all.field0, all.field1 == &cell, all.field2,
         all.field3);
  printf("external %g", half(3));
  printf(" after %d calls\n", calls);
  return 0;
}
