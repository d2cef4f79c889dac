// BTF lists the functions that remain, so LLVM alone decides what is inlined.
// DEFINE: %{input} = -fclangir -O2 -S %s -o %t.s -mllvm -print-before=annotation2metadata
// RUN: clang --target=bpf %{input} 2>&1 | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu %{input} 2>&1 | FileCheck %s --check-prefix=OTHER

static int same(int x) { return x; }

// CHECK-LABEL: define {{.*}}@run(
// CHECK:       call {{.*}}@same(
// OTHER-LABEL: define {{.*}}@run(
// OTHER-NOT:   @same
int run(int x) { return same(x); }
