// What nothing in the file uses, but must be there. Each check holds for stock Clang too.
// DEFINE: %{emit} = --target=x86_64-linux-gnu -fcommon -S -emit-llvm %s -o - | FileCheck %s
// RUN: clang -fclangir -fverify-intermediate-code %{emit}
// RUN: %stock-clang %{emit}

// CHECK-DAG: @dead.entry = internal global i32 1, section "table"
void dead(void) {
  return;
  {
    static int entry __attribute__((used, section("table"))) = 1;
  }
}

// CHECK-DAG: @chosen = {{.*}}ifunc void (), ptr @resolve
// CHECK-DAG: define internal ptr @resolve() #[[RESOLVER:[0-9]+]]
// CHECK-DAG: attributes #[[RESOLVER]] = { disable_sanitizer_instrumentation
static void *resolve(void) { return dead; }
void chosen(void) __attribute__((ifunc("resolve")));

// CHECK-DAG: attributes #{{.*}} noprofile
__attribute__((no_profile_instrument_function)) void uncounted(void) {}

// CHECK-DAG: @twice = weak {{.*}}alias void (), ptr @dead
#pragma weak twice = dead
#pragma weak twice = dead

// CHECK-DAG: @inlined = {{.*}}alias void (), ptr @dead
extern inline __attribute__((gnu_inline)) void inlined(void) {}
void inlined(void) __attribute__((alias("dead")));

// CHECK-DAG: @hidden = {{.*}}alias void (), ptr @dead
static void hidden(void) {}
void renamed(void) __asm__("hidden") __attribute__((alias("dead")));

// CHECK-DAG: @one = {{.*}}global i32 42
int tentative __asm__("one");
int real __asm__("one") = 42;

// CHECK-DAG: call i32 @llvm.ctpop
extern inline __attribute__((always_inline, gnu_inline)) int popcount(unsigned x) { return __builtin_popcount(x); }
int ones(unsigned x) { return popcount(x); }

// CHECK-DAG: @placed = {{(dso_local )?}}global i32 0
#pragma clang section data = "own"
int placed;
