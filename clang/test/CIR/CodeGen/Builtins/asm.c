// RUN: clang --target=x86_64-linux-gnu -fclangir -fverify-intermediate-code \
// RUN:   -S -emit-llvm %s -o - | FileCheck %s
// RUN: not clang --target=x86_64-linux-gnu -fclangir -DBAD -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD

// CHECK-LABEL: @operands(
// CHECK: call { i32, i64 } asm "# $0 $2 $3", "=&r,={ax},=*m,i,{r8},0,~{cc},~{rcx},~{dirflag},~{fpsr},~{flags}"(ptr elementtype(i16) %{{.*}}, i32 7, i64 %{{.*}}, i32 %{{.*}})
void operands(int x, long y, short z) {
  register long fixed asm("r8") = y;
  asm("# %0 %2 %3" : "+&r"(x), "=a"(y), "=m"(z) : "i"(3 + 4), "r"(fixed) : "cc", "rcx");
}

// CHECK-LABEL: @effects(
// CHECK: call i32 asm "", "=r,{{.*}} #[[NONE:[0-9]+]]
// CHECK: call i32 asm "", "=r,*m,{{.*}} #[[READ:[0-9]+]]
// CHECK: call i32 asm sideeffect "", "=r,{{.*}} #[[ANY:[0-9]+]]
// CHECK: call i32 asm "", "=r,~{memory},{{.*}} #[[ANY]]
void effects(int x) {
  asm("" : "=r"(x));
  asm("" : "=r"(x) : "m"(x));
  asm volatile("" : "=r"(x));
  asm("" : "=r"(x) : : "memory");
}

// CHECK-LABEL: @jump(
// CHECK: callbr void asm sideeffect "jmp ${0:l}", "!i,
int jump(void) {
  asm goto("jmp %l0" :::: out);
  return 0;
out:
  return 1;
}

// CHECK-DAG: attributes #[[NONE]] = { nounwind memory(none) }
// CHECK-DAG: attributes #[[READ]] = { nounwind memory(read) }
// CHECK-DAG: attributes #[[ANY]] = { nounwind }

#ifdef BAD
void bad(void) {
  asm("nop\n"
      // BAD: asm.c:[[#@LINE+1]]:8: error: invalid instruction mnemonic 'pon'
      "pon");
}
#endif
