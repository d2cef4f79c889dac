// RUN: %{like-stock}
// REDEFINE: %{flags} = -D_FORTIFY_SOURCE=3
// RUN: %{like-stock}

#define _GNU_SOURCE
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "Inputs/show.h"

static void copies(void) {
  char text[16] = "abcdefghijklmno";
  SHOW((char *)memcpy(text + 8, "XY", HIDE(2)) - text);
  SHOW((char *)mempcpy(text, "01", 2) - text);
  SHOW((char *)memmove(text + 1, text, 4) - text);
  SHOW((char *)memset(text + 10, HIDE(0x141), 2) - text);
  bcopy(text, text + 2, 3);
  bzero(text + 14, 1);
  __builtin_memcpy_inline(text + 5, "pq", 2);
  __builtin_memset_inline(text + 12, '!', 2);
  __builtin___memcpy_chk(text, "z", 1, 16);
  SHOW(__builtin_char_memchr(text, 'q', 16) - text);
  SHOW(__builtin_strlen(text));
  __builtin_nontemporal_store(__builtin_nontemporal_load(text + 1), text + 7);
  __builtin_prefetch(text, 1, 0);
  __builtin___clear_cache(text, text + 1);
  show_bytes("text", text, sizeof text);
}

struct Counted {
  struct {
    short count;
  };
  int items[] __attribute__((counted_by(count)));
};

static long passed(void *const p __attribute__((pass_object_size(0)))) {
  return __builtin_object_size(p, 1);
}

static void sizes(void) {
  struct {
    char first[5], second[11];
  } pair;
  SHOW(__builtin_object_size(pair.first + 1, 0));
  SHOW(__builtin_object_size(pair.first + 1, 1));
  SHOW(__builtin_object_size(HIDE(&pair), 0));
  SHOW(__builtin_object_size(HIDE(&pair), 2));
  SHOW(passed(pair.second));
  char *block = malloc(HIDE(24));
  SHOW(__builtin_dynamic_object_size(block + 4, 0));

  struct Counted *counted = HIDE(calloc(1, 64));
  *__builtin_counted_by_ref(counted->items) = 6;
  int inside = HIDE(2), outside = HIDE(9);
  SHOW(counted->count);
  SHOW(__builtin_dynamic_object_size(counted->items, 1));
  SHOW(__builtin_dynamic_object_size(&counted->items[inside], 0));
  SHOW(__builtin_dynamic_object_size(&counted->items[outside], 0));
}

static int sum_twice(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  int sum = 0;
  while (count--)
    sum += va_arg(list, int) + va_arg(copy, int);
  va_end(copy);
  va_end(list);
  return sum;
}

static void allocas(void) {
  int *blocks[3];
  for (int i = 0; i < 3; ++i)
    *(blocks[i] = __builtin_alloca(sizeof(int))) = i;
  SHOW(*blocks[0] + 10 * *blocks[1] + 100 * *blocks[2]);
  SHOW(HIDE((long)__builtin_alloca_with_align(HIDE(3), 2048)) % 256);
}

static inline int is_constant(int x) { return __builtin_constant_p(x); }

static void hints(int x) {
  int effects = 0;
  SHOW(__builtin_expect(x, effects++));
  SHOW(__builtin_expect_with_probability(x, 1, 0.25));
  SHOW(__builtin_unpredictable(x));
  SHOW(__builtin_annotation(x, "note"));
  __builtin_assume(effects++);
  SHOW(__builtin_constant_p(effects++));
  SHOW(__builtin_object_size(&x + effects++, 0));
  SHOW(*(int *)__builtin_assume_aligned(&x, 4, 0));
  SHOW(effects);
  SHOW(is_constant(x)), SHOW(is_constant(3));
}

static void *jump_buffer[5];
__attribute__((noinline)) static void jump(void) {
  __builtin_longjmp(jump_buffer, 1);
}

int main(void) {
  copies();
  sizes();
  SHOW(sum_twice(3, 1, 20, 300));
  allocas();
  hints(HIDE(5));
  SHOW(__builtin_return_address(0) && __builtin_frame_address(0));
  if (!__builtin_setjmp(jump_buffer)) {
    jump();
    return 1;
  }
}
