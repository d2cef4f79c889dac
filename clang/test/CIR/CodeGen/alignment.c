// Each way to write an address has the alignment that stock Clang gives it.
// RUN: cir-abi-diff --promises %s -O2 -w --target=x86_64-linux-gnu,aarch64-linux-gnu,thumbv6m-none-eabi
// RUN: clang -fclangir -w --target=x86_64-linux-gnu -DLIST -S -emit-llvm %s -o - | FileCheck %s

typedef int Loose __attribute__((aligned(1)));
struct __attribute__((packed)) Packed { char c; int all[4]; struct { long y; } in; };
struct Aligned { _Alignas(16) char bytes[64]; };
_Alignas(32) char buffer[64];
enum { Eight = 8 };

// A volatile access has to have stock's alignment, and no other may have more.
#define USE(address)                                                           \
  *(volatile int *)(address) = 1, sum += *(Loose *)(address),                  \
            sum += ((short *)(address))[1], __builtin_memcpy(out, address, 8)

// CHECK-LABEL: @forms(
int forms(char *c, struct Packed *p, struct Aligned *a, long *l, void *v, int i,
          int sum, char *out, int (*rows)[i]) {
  // A cast says what an opaque pointer points to.
  // CHECK-COUNT-7: store volatile i32 1, {{.*}}, align 4
  USE(&c[8]);
  USE(c + 1);
  USE(l++);
  USE(v + 1);
  USE((void *)buffer);
  USE(i ? buffer : buffer + 1);
  USE(rows[1]);
  // It does not overrule a declaration.
  // CHECK-COUNT-4: store volatile i32 1, {{.*}}, align 8
  USE(buffer + 8);
  USE(Eight + buffer);
  USE(&buffer[Eight * 3]);
  USE(__extension__(a->bytes + 32 - Eight));
  // CHECK-COUNT-4: store volatile i32 1, {{.*}}, align 1
  USE(buffer + i);
  USE(p->all + 1);
  USE(&p[1].in.y);
  USE(__builtin_addressof(p->all[i]));

  // CHECK: atomicrmw add {{.*}}, align 4
  __atomic_fetch_add((int *)&c[4], 1, __ATOMIC_RELAXED);
  // CHECK: store i32 2, {{.*}}, align 1
  *(p->all + 2) = 2;
  return sum;
}

// A cast of a vector member's address may reach its elements.
struct Lanes { float all __attribute__((vector_size(16))); };
float firstLane(struct Lanes *l) { return *(float *)&l->all; }

#ifdef LIST
// CHECK-LABEL: @packedList(
// CHECK: call void @llvm.memcpy{{.*}}(ptr align 8 %{{.*}}, ptr align 1 %
struct __attribute__((packed)) List { char c; __builtin_va_list list; };
int packedList(struct List *p) { return __builtin_va_arg(p->list, int); }
#endif
