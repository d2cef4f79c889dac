// ThreadSanitizer reports a race, except in a function that is exempt.

// RUN: clang -fclangir -fverify-intermediate-code -g -fsanitize=thread %s -o %t
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=excused

#include <pthread.h>

int shared, excused;
int started;

__attribute__((no_sanitize("thread"))) void exempt(void) { excused++; }

void *run(void *unused) {
  exempt();
  shared = 1;
  __atomic_store_n(&started, 1, __ATOMIC_RELAXED);
  return 0;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, run, 0);
  while (!__atomic_load_n(&started, __ATOMIC_RELAXED))
    ;
  exempt();
  // CHECK: data race
  // CHECK: #0 main {{.*}}thread.c:[[@LINE+2]]:10
  // CHECK: Location is global 'shared'
  shared = 2;
  pthread_join(thread, 0);
}
