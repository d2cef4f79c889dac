// The static analyzer can still ask Z3, though this clang is linked without it.
// RUN: clang --analyze %s -o %t.plist 2>&1 | FileCheck %s
// RUN: clang --analyze %s -o %t.plist -Xclang -analyzer-config \
// RUN:   -Xclang crosscheck-with-z3=true 2>&1 | count 0

// Only the solver sees that the condition is false.
int impossible(int x) {
  int *null = 0;
  if ((x & 1) && ((x & 1) ^ 1))
    return *null; // CHECK: Dereference of null pointer
  return 0;
}
