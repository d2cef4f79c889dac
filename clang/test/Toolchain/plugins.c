// A job without Strut's code generation runs its plugins.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: echo '#include <stdio.h>' > plugin.c
// RUN: echo '__attribute__((constructor)) void load(void) { puts("loaded"); }' \
// RUN:   >> plugin.c
// RUN: clang -shared -fPIC plugin.c -o plugin.so
// RUN: clang -fplugin=./plugin.so -c %s -o classic.o | FileCheck %s
// RUN: ls classic.o
// CHECK: loaded

// RUN: clang -fpass-plugin=%build/lib/StrutPasses.so -O1 -c %s -o passes.o
// RUN: not clang -fpass-plugin=./plugin.so -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NO-ENTRY
// NO-ENTRY: unable to load plugin './plugin.so'

// With it, they are refused.
// DEFINE: %{refused} = -c %s -o refused.o 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not clang -fclangir -fplugin=./plugin.so %{refused}
// RUN: not clang -fclangir -fpass-plugin=./plugin.so %{refused}
// RUN: not clang -fexperimental-logical-pointer -fplugin=./plugin.so %{refused}
// RUN: not clang -fexperimental-logical-pointer -fpass-plugin=./plugin.so %{refused}
// RUN: not ls refused.o
// REFUSED: error: plugins (-fplugin, -fpass-plugin) cannot be combined with Strut's code generation: they need the shared LLVM

int answer(void) { return 42; }
