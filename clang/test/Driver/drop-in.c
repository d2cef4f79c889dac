// Without Strut's flags, the driver does what the stock one does.
// RUN: rm -rf %t && mkdir -p "%t/a dir é" && cd %t

// RUN: clang -O2 -g -c %s -o ours.o && %stock-clang -O2 -g -c %s -o stock.o
// RUN: cmp ours.o stock.o
// RUN: clang++ -x c++ -O1 -c %s -o ours.o
// RUN: %stock-clang++ -x c++ -O1 -c %s -o stock.o && cmp ours.o stock.o
// RUN: clang -E -MD -MF ours.d -MT x %s -o ours.i
// RUN: %stock-clang -E -MD -MF stock.d -MT x %s -o stock.i
// RUN: cmp ours.i stock.i && cmp ours.d stock.d

// Assembly, standard input, response files and linking.
// RUN: clang -S %s -o "a dir é/x.s" && clang -c "a dir é/x.s" -o asm.o
// RUN: echo 'int other(void) { return 7; }' | clang -x c -c - -o other.o
// RUN: echo 'asm.o other.o -o "a dir é/prog"' > args.rsp && clang @args.rsp
// RUN: "./a dir é/prog" | FileCheck %s

// Several inputs, intermediate files, LTO, and cc1 as its own process.
// RUN: echo 'int other(void) { return 7; }' > other.c
// RUN: clang -save-temps %s other.c -o prog && ./prog | FileCheck %s
// RUN: ls drop-in.i drop-in.bc drop-in.s other.o
// RUN: clang -flto -fuse-ld=lld -fno-integrated-cc1 %s other.c -o prog
// RUN: ./prog | FileCheck %s
// CHECK: other: 7

// RUN: clang -cc1 -emit-llvm other.c -o - | FileCheck %s --check-prefix=CC1
// CC1: define {{.*}}i32 @other()
// RUN: clang -### -c %s 2>&1 | FileCheck %s --check-prefix=JOBS
// JOBS: clang" "-cc1" {{.*}}"-emit-obj"
// RUN: clang --version | FileCheck %s --check-prefix=VERSION
// VERSION: Strut, based on {{.*}}clang version 22.
// RUN: clang-dxc -spirv -T cs_6_0 -### %s 2>&1 | FileCheck %s --check-prefix=DXC
// DXC: "-triple" "spirv{{.*}}-compute"

#include <stdio.h>

int other(void);
int main(void) { printf("other: %d\n", other()); }
