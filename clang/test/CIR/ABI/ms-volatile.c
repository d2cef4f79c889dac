// For MSVC on x86, a volatile access is an acquire or a release by default.
// RUN: clang -fclangir --target=x86_64-pc-windows-msvc -S -emit-llvm %s -o - | FileCheck %s
// RUN: not clang -fclangir --target=x86_64-pc-windows-msvc -DRECORD -c %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RECORD

// CHECK: load atomic volatile i32, ptr %{{.*}} acquire
// CHECK: store atomic volatile i32 %{{.*}} release
void copy(volatile int *to, volatile int *from) { *to = *from; }

// CHECK: load volatile i128
__int128 wide(volatile __int128 *from) { return *from; }

#ifdef RECORD
// RECORD: error: {{.*}}'-fms-volatile', an access to 'volatile struct Word'
struct Word { int bits; };
void copyRecord(struct Word *to, volatile struct Word *from) { *to = *from; }
#endif
