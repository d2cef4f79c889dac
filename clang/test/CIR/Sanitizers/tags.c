// HWAddressSanitizer and the kernel's MemorySanitizer.

// DEFINE: %{ir} = --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %stock-clang -fsanitize=hwaddress -Xclang -disable-llvm-passes %{ir} | FileCheck %s --check-prefix=MARKS
// RUN: clang -fclangir -fsanitize=hwaddress -Xclang -disable-llvm-passes %{ir} | FileCheck %s --check-prefix=MARKS
// RUN: %stock-clang -fsanitize=kernel-hwaddress %{ir} | FileCheck %s --check-prefix=KERNEL -DHOOK=__hwasan_
// RUN: clang -fclangir -fsanitize=kernel-hwaddress %{ir} | FileCheck %s --check-prefix=KERNEL -DHOOK=__hwasan_
// RUN: %stock-clang -fsanitize=kernel-memory %{ir} | FileCheck %s --check-prefix=KERNEL -DHOOK=__msan_warning
// RUN: clang -fclangir -fsanitize=kernel-memory %{ir} | FileCheck %s --check-prefix=KERNEL -DHOOK=__msan_warning

// On x86-64, the run-time library can tag the heap without the processor's help.
// RUN: clang -fclangir -fverify-intermediate-code -g -fsanitize=hwaddress -fsanitize-hwaddress-experimental-aliasing %s -o %t
// RUN: %t
// RUN: not %t beyond 2>&1 | FileCheck %s --check-prefix=REPORT

void *malloc(__SIZE_TYPE__);

// MARKS: @plain = {{.*}} i32 1, no_sanitize_hwaddress
// MARKS: @tagged = {{.*}} i32 1, align
__attribute__((no_sanitize("hwaddress"))) int plain = 1;
int tagged = 1;

// MARKS: define {{.*}} @get({{.*}} #[[CHECKED:[0-9]+]]
// MARKS: llvm.lifetime.start
// KERNEL-LABEL: define dso_local i32 @get(
// KERNEL: call {{.*}}@[[HOOK]]
int get(char *p, int index) {
  if (p) {
    // REPORT: ERROR: HWAddressSanitizer: tag-mismatch
    // REPORT: in get {{.*}}tags.c:[[@LINE+1]]:
    int value[2] = {p[index]};
    index = value[index & 1];
  }
  return index;
}

// MARKS: define {{.*}} @exempt({{.*}} #[[EXEMPT:[0-9]+]]
// KERNEL-LABEL: define {{.*}} @exempt(
// KERNEL-NOT: @[[HOOK]]
// KERNEL: ret i32
__attribute__((no_sanitize("hwaddress", "kernel-memory"))) int exempt(char *p) {
  return p[12];
}

int main(int count, char **arguments) {
  char *p = malloc(10);
  exempt(p);
  get(p, count > 1 ? 12 : 9);
}

// MARKS: attributes #[[CHECKED]] = {{.*}} optnone sanitize_hwaddress uwtable
// MARKS: attributes #[[EXEMPT]] = {{.*}} optnone uwtable
