// Lifetime markers survive the trip, so that AddressSanitizer still sees scopes.
// RUN: clang -fexperimental-logical-pointer -fsanitize=address -O1 %s -o %t
// RUN: not %t 2>&1 | FileCheck %s
// CHECK: stack-use-after-scope

int main(int argc, char **argv) {
  int *volatile pointer;
  {
    int values[2] = {1, 2};
    pointer = values;
  }
  return pointer[argc];
}
