// AddressSanitizer and ThreadSanitizer find the faults that only C++ has.

// RUN: split-file %s %t
// DEFINE: %{cc} = clang++ -fclangir -fverify-intermediate-code -g -w
// RUN: %{cc} -fsanitize=address %t/main.cpp %t/other.cpp -o %t/run
// RUN: not %t/run temporary 2>&1 | FileCheck %s --check-prefix=TEMPORARY
// RUN: not %t/run unwound 2>&1 | FileCheck %s --check-prefix=TEMPORARY
// RUN: not %t/run cookie 2>&1 | FileCheck %s --check-prefix=COOKIE
// RUN: %t/run right
// RUN: env ASAN_OPTIONS=check_initialization_order=1 not %t/run right 2>&1 | FileCheck %s --check-prefix=ORDER
// TEMPORARY: stack-use-after-scope
// COOKIE: Array cookie: ac
// ORDER: initialization-order-fiasco
// RUN: %{cc} -fsanitize=thread -S -emit-llvm %t/main.cpp -o - | FileCheck %s --check-prefix=THREAD
// THREAD: call void @__tsan_vptr_update(

//--- main.cpp
extern int later;
int early = later;
struct Item { virtual ~Item() {} };
const int &pass(const int &value) { return value; }

int main(int, char **argv) {
  Item *items = new Item[2];
  if (*argv[1] == 'c')
    reinterpret_cast<long *>(items)[-1] = 1;
  delete[] items;
  int *escaped;
  try {
    int local = 0;
    escaped = &local;
    throw 1;
  } catch (int) {
    if (*argv[1] == 'u')
      return *escaped;
  }
  const int &dead = pass(1);
  return *argv[1] == 't' ? dead : 0;
}

//--- other.cpp
int compute() { return 1; }
int later = compute();
