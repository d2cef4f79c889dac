// A file that is not split gives the object that it gives without the flag.

// DEFINE: %{flags} =
// DEFINE: %{reason} =
// DEFINE: %{whole} = clang -fclangir %{why} %{flags} -c %s -o %t.o && mv %t.o %t.whole.o \
// DEFINE:   && clang %{split} %{why} %{flags} -c %s -o %t.o 2>&1 | FileCheck %s -DWHY=%{reason} \
// DEFINE:   && cmp %t.o %t.whole.o
// CHECK: remark: file not split: {{.*}}[[WHY]]

// REDEFINE: %{flags} = -fclangir-split-size=3000
// REDEFINE: %{reason} = small
// RUN: %{whole}
// REDEFINE: %{flags} = -DOUTSIDE
// REDEFINE: %{reason} = "assembly outside a function"
// RUN: %{whole}
// REDEFINE: %{flags} = -DALIAS
// REDEFINE: %{reason} = "an alias of a variable"
// RUN: %{whole}
// REDEFINE: %{flags} = -DDIRECTIVE
// REDEFINE: %{reason} = directive
// RUN: %{whole}
// REDEFINE: %{flags} = --target=x86_64-linux-gnu -DLABEL
// REDEFINE: %{reason} = "the symbol 'mark'"
// RUN: %{whole}
// REDEFINE: %{flags} = --target=arm-linux-gnueabihf
// REDEFINE: %{reason} = target
// RUN: %{whole}
// REDEFINE: %{flags} = -flto
// REDEFINE: %{reason} = "no object"
// RUN: %{whole}
// REDEFINE: %{flags} = -fprofile-generate
// REDEFINE: %{reason} = profile
// RUN: %{whole}
// REDEFINE: %{flags} = -g -gsplit-dwarf
// REDEFINE: %{reason} = -gsplit-dwarf
// RUN: %{whole}

// RUN: clang %{split} %{why} -fno-clangir-threads -c %s -o %t.o 2>&1 | count 0
// RUN: clang %{split} -c %s -o %t.o
// RUN: clang %{split} -fclangir-threads -c %s -o %t.cores.o && cmp %t.o %t.cores.o
// RUN: clang %{split} -ftime-report -c %s -o %t.timed.o 2>&1 | FileCheck %s --check-prefix=TIME
// RUN: cmp %t.o %t.timed.o
// RUN: clang %{split} -ftime-trace=%t.json -ftime-trace-granularity=0 -c %s -o %t.o
// RUN: FileCheck %s --check-prefix=TIME < %t.json
// TIME: Merge objects

// RUN: clang -fclangir -emit-cir %s -o %t.cir
// RUN: clang %{split} %{why} -c %t.cir -o %t.o 2>&1 | FileCheck %s --check-prefix=SPLIT
// SPLIT: remark: file split into

// RUN: not clang -fclangir -fclangir-threads=0 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=VALUE
// RUN: not clang -fclangir -fclangir-threads=two -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: error: invalid integral value '{{0|two}}' in '-fclangir-threads={{0|two}}'
// RUN: not clang -fclangir-threads -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: error: invalid argument '-fclangir-threads' only allowed with '-fclangir'

#ifdef OUTSIDE
__asm__("# anything");
#elif defined(ALIAS)
int variable = 1;
extern int same __attribute__((alias("variable")));
#endif

int first(int x) {
#ifdef DIRECTIVE
  __asm__(".set count, 1");
#elif defined(LABEL)
  __asm__("mark: nop");
#endif
  return x + 1;
}

int second(int x) {
#ifdef LABEL
  __asm__("jmp mark");
#endif
  return x * 2;
}
