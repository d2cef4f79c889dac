// Flags that change code. Each check holds for stock Clang too.
// DEFINE: %{flags} =
// DEFINE: %{prefix} =
// DEFINE: %{emit} = --target=x86_64-linux-gnu -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// DEFINE:   %{flags} | FileCheck %s --check-prefix=%{prefix}
// DEFINE: %{check} = clang -fclangir %{emit} && %stock-clang %{emit}

void *memcpy(void *, const void *, unsigned long);
int tentative;
_Thread_local int own;

double f(int n, double x, char *p) {
  char buffer[64];
  memcpy(buffer, p + n, 8);
  return x * x + (n + own);
}

// REDEFINE: %{flags} = -fwrapv -fwrapv-pointer -fno-strict-aliasing -ffp-contract=off
// REDEFINE: %{prefix} = LAX
// RUN: %{check}
// LAX-NOT: !tbaa
// LAX: getelementptr i8
// LAX: fmul double
// LAX: add i32

// REDEFINE: %{flags} = -ffast-math -ffreestanding -fcommon -fvisibility=hidden -ftls-model=initial-exec
// REDEFINE: %{prefix} = FAST
// RUN: %{check}
// FAST-DAG: @tentative = common hidden global i32 0
// FAST-DAG: @own = hidden thread_local(initialexec) global
// FAST: call ptr @memcpy({{.*}}) #[[CALL:[0-9]+]]
// FAST: fmul fast double
// FAST: attributes #[[CALL]] = { nobuiltin

// REDEFINE: %{flags} = -fstack-protector-strong -fstack-clash-protection -fcf-protection -fzero-call-used-regs=all \
// REDEFINE:   -ftrivial-auto-var-init=pattern -mcmodel=large -fPIC
// REDEFINE: %{prefix} = HARD
// RUN: %{check}
// HARD: define {{.*}}double @f(
// HARD: call void @llvm.memset.p0.i64(ptr align 16 %{{.*}}, i8 -86, i64 64,
// HARD: attributes #0 = { {{.*}}sspstrong {{.*}}"probe-stack"="inline-asm" {{.*}}"zero-call-used-regs"="all"
// HARD-DAG: !"cf-protection-branch", i32 1}
// HARD-DAG: !"Code Model", i32 4}

// RUN: clang -fclangir -O2 -ffunction-sections -S %s -o - | FileCheck %s --check-prefix=SECTION
// SECTION: .section .text.f,

// RUN: echo 'double f(int, double, char *); int main(void) { return f(1, 2, "long enough") != 5; }' > %t.c
// RUN: clang -fclangir -O2 -flto -fuse-ld=lld %s %t.c -o %t && %t
// RUN: clang -fclangir -O2 -flto=thin -fuse-ld=lld %s %t.c -o %t && %t
