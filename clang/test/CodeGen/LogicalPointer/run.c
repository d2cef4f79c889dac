// The program behaves the same with the flag, by every route to an object.
// DEFINE: %{clang} = clang -fexperimental-logical-pointer
// RUN: %stock-clang %s -o %t && %t
// RUN: %{clang} %s -o %t && %t
// RUN: %{clang} -O2 -g %s -o %t && %t
// RUN: %{clang} -O2 -flto -fuse-ld=lld %s -o %t && %t
// RUN: %{clang} -O2 -flto=thin -fuse-ld=lld %s -o %t && %t
// RUN: %{clang} -fclangir %s -o %t && %t
// RUN: %{clang} -fclangir -O2 %s -o %t && %t
// RUN: %{clang} -fclangir -O2 -flto -fuse-ld=lld %s -o %t && %t
// RUN: %{clang} -O2 -g -S -emit-llvm %s -o %t.ll && grep llvm.structured.gep %t.ll
// RUN: clang %t.ll -o %t && %t
// RUN: clang -O1 -x ir - -o %t < %t.ll && %t
// RUN: %{clang} -g -c -emit-llvm %s -o %t.bc && grep llvm.structured.alloca %t.bc
// RUN: clang -O2 %t.bc -o %t && %t

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ASSERT(expected, actual) if ((expected) != (actual)) return __LINE__

struct node { char tag; int values[3]; };
struct message { int length; char text[1]; };
union word { uint32_t whole; struct { uint8_t low; uint16_t high; } parts; };

static int misalignment(void *volatile pointer, int alignment) {
  return (uintptr_t)pointer % alignment;
}

static char tagOf(int *values) {
  return ((struct node *)((char *)values - offsetof(struct node, values)))->tag;
}

int main(int argc, char **argv) {
  _Alignas(256) char aligned[3];
  char conventional[32];
  ASSERT(0, misalignment(aligned, 256));
  ASSERT(0, misalignment(conventional, 16));

  struct node nodes[2] = {{'a', {1, 2, 3}}, {'b', {4}}};
  ASSERT('b', tagOf(nodes[argc].values));
  ASSERT(2, nodes[0].values[argc]);
  ASSERT(3, (&nodes[0].values[3])[-argc]);

  union word first = {0x01020304}, second = first;
  ASSERT(0x01020304, second.whole);

  int storage[4] = {0};
  struct message *message = (struct message *)storage;
  memcpy(storage + 1, "hello", 6);
  ASSERT('o', message->text[argc + 3]);

  int sized[argc + 2];
  sized[2] = 7;
  ASSERT(7, *(sized + argc + 1));
  return 0;
}
