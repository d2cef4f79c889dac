// AddressSanitizer and LeakSanitizer find each fault, and name the variable.

// RUN: printf 'fun:listed\nglobal:listedGlobal\n' > %t.list
// RUN: clang -fclangir -fverify-intermediate-code -g -fsanitize=address \
// RUN:   -fsanitize-ignorelist=%t.list %s -o %t
// RUN: not %t heap 2>&1 | FileCheck %s --check-prefix=HEAP
// RUN: not %t scope 2>&1 | FileCheck %s --check-prefix=SCOPE
// RUN: not %t global 2>&1 | FileCheck %s --check-prefix=GLOBAL
// RUN: %t exempt
// RUN: clang -fclangir -g -fsanitize=leak %s -o %t
// RUN: not %t leak 2>&1 | FileCheck %s --check-prefix=LEAK

#include <stdlib.h>

int table[4], listedGlobal[4];
int exemptGlobal[4] __attribute__((no_sanitize("address")));
volatile int four = 4, sink;
int *volatile kept;

__attribute__((no_sanitize("address"))) int exempt(void) { return table[four]; }
int listed(void) { return table[four]; }

int main(int argc, char **argv) {
  switch (argv[1][0]) {
  case 'h':
    kept = malloc(4);
    free(kept);
    // HEAP: heap-use-after-free
    // HEAP: #0 {{.*}} in main {{.*}}address.c:[[@LINE+1]]:12
    return *kept;
  case 's':
    for (int i = 0; i < 2; i++) {
      // SCOPE: stack-use-after-scope
      // SCOPE: 'inner' (line [[@LINE+1]])
      int inner = i;
      kept = &inner;
    }
    return *kept;
  case 'g':
    // GLOBAL: 0 bytes after global variable 'table' defined in '{{.*}}address.c:15'
    return table[four];
  case 'e':
    sink = exempt() + listed() + listedGlobal[four] + exemptGlobal[four];
    break;
  case 'l':
    // LEAK: Direct leak of
    // LEAK: in main {{.*}}address.c:[[@LINE+2]]
    for (int i = 0; i < 4; i++)
      kept = malloc(7);
  }
}
