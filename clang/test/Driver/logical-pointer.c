// RUN: clang --help | FileCheck %s --check-prefix=HELP
// RUN: clang-dxc -T cs_6_0 --help | FileCheck %s --check-prefix=HELP
// RUN: clang -cc1 --help | FileCheck %s --check-prefix=HELP
// HELP: -fexperimental-emit-sgep
// HELP: {{^}}  -fexperimental-logical-pointer

// RUN: clang -### -fexperimental-emit-sgep -c %s 2>&1 | FileCheck %s
// RUN: clang -### -Xclang -fexperimental-logical-pointer -c %s 2>&1 | FileCheck %s
// CHECK: "-cc1" {{.*}}"-fexperimental-logical-pointer"

// The flag is for compiling, but build systems pass it to the link too.
// RUN: clang -fexperimental-logical-pointer -fno-integrated-cc1 -c %s -o %t.o
// RUN: clang -fexperimental-logical-pointer -Werror %t.o -o %t && %t

// RUN: echo 'define void @f() { call ptr @llvm.structured.alloca.p0() ret void }' > %t.ll
// RUN: not clang -c %t.ll -o %t.o 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: error: invalid LLVM IR input: a structured alloca needs an elementtype

int main(void) { return 0; }
