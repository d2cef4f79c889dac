// --coverage counts each line's runs, with or without -g.

// RUN: rm -rf %t && mkdir -p %t/objects && cd %t
// RUN: clang -fclangir -fverify-intermediate-code --coverage -c %s -o objects/a.o
// RUN: llvm-readelf -S objects/a.o | not grep debug_info
// RUN: clang --coverage objects/a.o -o a && ./a
// RUN: llvm-cov gcov -t objects/a.gcda | FileCheck %s

int main(int argc, char **argv) {
  int sum = 0;                // CHECK:      {{^ +}}1:{{ +}}[[#@LINE]]:
  for (int i = 0; i < 5; i++) // CHECK-NEXT: {{^ +}}6:{{ +}}[[#@LINE]]:
    sum += i & 1;             // CHECK-NEXT: {{^ +}}5:{{ +}}[[#@LINE]]:
  if (argc > 1)               // CHECK-NEXT: {{^ +}}1:{{ +}}[[#@LINE]]:
    sum++;                    // CHECK-NEXT: {{^ +}}#####:{{ +}}[[#@LINE]]:
  return sum != 2;            // CHECK-NEXT: {{^ +}}1:{{ +}}[[#@LINE]]:
}
