// What cir-to-llvm counts as imported comes out again, and hints are no obstacle.
// RUN: clang -fclangir --target=x86_64-linux-gnu -O2 -ffreestanding -emit-cir %s -o %t.cir
// RUN: cir-opt -cir-to-llvm %t.cir | mlir-translate --mlir-to-llvmir | FileCheck %s

struct big { long a[4]; };
__attribute__((returns_twice)) int twice(void);
struct big pass(struct big, signed char, unsigned short);

// CHECK: define {{.*}} @f(ptr noalias {{.*}}) #[[F:[0-9]+]]
void f(struct big *restrict p, __attribute__((noreturn)) void (*stop)(void)) {
  // CHECK: call void @pass(ptr {{.*}}sret({{.*}} byval({{.*}} signext 1, {{.*}} zeroext 2) #[[CALL:[0-9]+]]
  [[clang::noinline]] *p = pass(*p, 1, 2);
#pragma clang loop unroll_count(3) vectorize_width(4) interleave_count(2) distribute(enable)
  while (twice())
    // CHECK: store i64 0, {{.*}} !nontemporal
    __builtin_nontemporal_store(0, p->a);
  stop();
}

// CHECK: declare i32 @twice() #[[TWICE:[0-9]+]]
// CHECK-DAG: attributes #[[F]] = {{.*}} "no-builtins"
// CHECK-DAG: attributes #[[TWICE]] = {{.*}} returns_twice
// CHECK-DAG: attributes #[[CALL]] = {{.*}} noinline
// CHECK-DAG: !{!"llvm.loop.unroll.count", i32 3}
// CHECK-DAG: !{!"llvm.loop.vectorize.width", i32 4}
// CHECK-DAG: !{!"llvm.loop.interleave.count", i32 2}
// CHECK-DAG: !{!"llvm.loop.distribute.enable", i1 true}
