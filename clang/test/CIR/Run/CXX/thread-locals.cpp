// Each thread makes its objects on first use, and destroys them as it ends.
// RUN: %run-cxx(-std=c++20 -pthread)
#include "trace.h"
#include <pthread.h>

thread_local Noted first('A'), second('B');
template <char Name> thread_local Noted instance(Name);
thread_local int counter = 5;
static int &local() {
  thread_local Noted once('L');
  thread_local int value = once.get();
  return value;
}

static void inThread(void (*body)()) {
  pthread_t thread;
  auto start = [](void *body) -> void * { return ((void (*)())body)(), nullptr; };
  pthread_create(&thread, nullptr, start, (void *)body);
  pthread_join(thread, nullptr);
}
#define IN_THREAD(...) TRACE(inThread([] { __VA_ARGS__; }))

int main() {
  ASSERT(".", IN_THREAD(note('.')));
  ASSERT(".AB;ba", IN_THREAD(note('.'); second.get(); first.get(); note(';')));
  ASSERT("ABLlba", IN_THREAD(first.get(); local(); local()));
  ASSERT("YXxy", IN_THREAD(instance<'Y'>.get(); instance<'X'>.get(); instance<'Y'>.get()));
  ASSERT("Ss", IN_THREAD(Noted s('S'); pthread_exit(nullptr)));
  ++counter, ++local();
  ASSERT("5LLl", IN_THREAD(note('0' + counter); note(local())));
  ASSERT(6, counter);
  ASSERT('M', local());
}
