// RUN: %{like-stock}

#include "Inputs/show.h"
#include <stdatomic.h>

#define GNU(T, name)                                                           \
  SHOW(__atomic_fetch_##name(&x, (T)-3, order)),                               \
      SHOW(__atomic_##name##_fetch(&x, 77, __ATOMIC_RELAXED))
#define BOTH(T, name)                                                          \
  GNU(T, name), SHOW(__sync_fetch_and_##name(&x, 21)),                         \
      SHOW(__sync_##name##_and_fetch(&x, 6))
#define INTEGER(T)                                                             \
  do {                                                                         \
    T x = 100, seen = 0;                                                       \
    BOTH(T, add), BOTH(T, sub), BOTH(T, and), BOTH(T, or), BOTH(T, xor);       \
    BOTH(T, nand), GNU(T, min), GNU(T, max);                                   \
    SHOW(__atomic_compare_exchange_n(&x, &seen, 5, 0, order, order));          \
    SHOW(__atomic_compare_exchange_n(&x, &seen, 5, 0, order, order));          \
    SHOW(__sync_val_compare_and_swap(&x, 5, 6));                               \
    SHOW(__sync_bool_compare_and_swap(&x, 5, 7));                              \
    SHOW(__sync_lock_test_and_set(&x, 8));                                     \
    SHOW(__scoped_atomic_exchange_n(&x, 9, order, __MEMORY_SCOPE_DEVICE));     \
    __sync_lock_release(&x);                                                   \
    SHOW(__atomic_load_n(&x, __ATOMIC_CONSUME));                               \
  } while (0)

#define RECORD(size)                                                           \
  do {                                                                         \
    typedef struct {                                                           \
      char bytes[size];                                                        \
    } T;                                                                       \
    T a = {1, 2}, b = {{3, [size - 1] = 4}}, plain = a, seen = b;              \
    _Atomic T object = a;                                                      \
    SHOW_BYTES(atomic_exchange(&object, b));                                   \
    SHOW(atomic_compare_exchange_strong(&object, &seen, a));                   \
    SHOW(atomic_compare_exchange_strong(&object, &seen, b));                   \
    SHOW_BYTES(seen);                                                          \
    object = b;                                                                \
    SHOW_BYTES(atomic_load_explicit(&object, order));                          \
    __atomic_exchange(&plain, &b, &seen, order);                               \
    SHOW(__atomic_compare_exchange(&plain, &seen, &a, 0, order, order));       \
    __atomic_store(&plain, &a, order);                                         \
    __atomic_load(&plain, &seen, order);                                       \
    SHOW_BYTES(seen);                                                          \
  } while (0)

static void operators(void) {
  _Atomic short narrow = 3;
  SHOW(narrow += 70000), SHOW(narrow *= 2.5), SHOW(narrow--), SHOW(narrow);
  _Atomic _Bool flag = 0;
  SHOW(flag |= 1), SHOW(flag ^= 1), SHOW(flag);
  _Atomic float real = 1;
  SHOW_REAL(real /= 3), SHOW_REAL(atomic_fetch_add(&real, 2)), SHOW_REAL(++real);
  _Atomic long double wide = 1;
  SHOW_REAL(wide += 0.5), SHOW_REAL(wide++), SHOW_REAL(wide);
  _Atomic double _Complex z = 1 + 2i;
  z = z * 2;
  SHOW_BYTES((double _Complex)z);

  int array[9], *plain = array;
  int *_Atomic pointer = array;
  SHOW(atomic_fetch_add(&pointer, 3) - array), SHOW(--pointer - array);
  SHOW(__atomic_add_fetch(&plain, 8, __ATOMIC_ACQ_REL) - array);
  SHOW(__sync_val_compare_and_swap(&plain, array + 2, array) - array);
}

int main(void) {
  int order = HIDE(__ATOMIC_RELAXED);
  INTEGER(signed char);
  INTEGER(unsigned short);
  INTEGER(int);
  INTEGER(unsigned long long);
  RECORD(2);
  RECORD(3);
  RECORD(12);
  RECORD(16);
  RECORD(40);
  operators();

  int number = -1;
  SHOW(__sync_fetch_and_umin((unsigned *)&number, 4)), SHOW(number);
  atomic_flag flag = ATOMIC_FLAG_INIT;
  SHOW(atomic_flag_test_and_set(&flag));
  SHOW(__atomic_test_and_set(&flag, order));
  __atomic_clear(&flag, __ATOMIC_RELEASE);
  SHOW(atomic_flag_test_and_set(&flag));
  SHOW(__atomic_is_lock_free(HIDE(4), &number));
  SHOW(__c11_atomic_is_lock_free(40));
  atomic_thread_fence(order++);
  __sync_synchronize();
  SHOW(order);
}
