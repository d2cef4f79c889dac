// The sanitizers see a fault in a variable that another unit defines.

// RUN: clang %{split} %{why} -O1 -g -fsanitize=address -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: clang %{split} -O1 -fsanitize=address -Dmain=unused -c %s -o %t.twin.o
// RUN: clang -fsanitize=address %t.o %t.twin.o -o %t && %t
// RUN: not %t overflow 2>&1 | FileCheck %s --check-prefix=ADDRESS
// RUN: clang %{split} -g -fsanitize=bounds %s -o %t && %t overflow 2>&1 | FileCheck %s --check-prefix=BOUNDS
// SPLIT: remark: file split into
// ADDRESS: global-buffer-overflow
// ADDRESS: in get {{.*}}sanitizers.c:[[#@LINE+7]]
// ADDRESS: 0 bytes after global variable 'table'
// BOUNDS: sanitizers.c:[[#@LINE+5]]:{{.*}} index 4 out of bounds

static int table[4];

__attribute__((noinline)) static void put(int i) { table[i] = i; }
__attribute__((noinline)) static int get(int i) { return table[i]; }

int main(int argc, char **argv) {
  put(argc);
  return get(argc + 2) * (argc == 1);
}
