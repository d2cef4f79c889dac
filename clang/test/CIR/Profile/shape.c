// Where the counters go, and which weights a profile gives.

// DEFINE: %{ir} = -S -emit-llvm -Xclang -disable-llvm-passes %s -o -
// RUN: clang -fclangir -fprofile-instr-generate -fcoverage-mapping %{ir} | FileCheck %s --check-prefix=COUNT
// RUN: %same-coverage()
// RUN: %stock-clang -fprofile-instr-use=%t.strut.profdata %{ir} | FileCheck %s --check-prefix=USE
// RUN: clang -fclangir -fverify-intermediate-code -fprofile-instr-use=%t.stock.profdata %{ir} | FileCheck %s --check-prefix=USE

// The summaries of the two compilers' modules agree, which linking them needs.
// RUN: clang -fclangir -fprofile-instr-use=%t.stock.profdata -emit-cir %s -o %t.cir
// RUN: clang -fclangir -c -emit-llvm %t.cir -o %t.strut.bc
// RUN: %stock-clang -fprofile-instr-use=%t.stock.profdata -c -emit-llvm %s -o %t.stock.bc
// RUN: llvm-link -S %t.stock.bc --override %t.strut.bc | FileCheck %s --check-prefix=SUMMARY
// SUMMARY: !"ProfileSummary"

// RUN: clang -fclangir -fprofile-instr-use=%t.stock.profdata -DCHANGED -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=STALE
// STALE: warning: profile data may be out of date: of 2 functions, 1 has mismatched data

// RUN: not clang -fclangir -fprofile-instr-generate -mllvm -enable-value-profiling %{ir} 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not clang -fclangir -fprofile-instr-generate -mllvm -enable-single-byte-coverage %{ir} 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: '-enable-{{.*}}' is not supported with -fclangir

// COUNT-DAG: @__profn_choose = private {{.*}}constant [6 x i8] c"choose"
// COUNT-DAG: @__covrec_{{.*}}u = linkonce_odr hidden constant {{.*}} section "__llvm_covfun", comdat, align 8
// COUNT-DAG: @__llvm_coverage_mapping = private {{.*}} section "__llvm_covmap", align 8
volatile int sink;

// COUNT-LABEL: @choose(
// COUNT: call void @llvm.instrprof.increment(ptr @__profn_choose, i64 [[HASH:[-0-9]+]], i32 9, i32 0)
// USE: define {{.*}} @choose({{.*}} !prof [[ENTRY:![0-9]+]]
void choose(int x) {
  // COUNT: br i1
  // COUNT: call void @llvm.instrprof.increment(ptr @__profn_choose, i64 [[HASH]], i32 9, i32 2)
  // USE: br i1 {{.*}} !prof [[LEFT:![0-9]+]]
  // USE: br i1 {{.*}} !prof [[RIGHT:![0-9]+]]
  if (x < 30 && !(x % 3))
    ++sink;
  // USE: switch
  // USE: ], !prof [[SWITCH:![0-9]+]]
  switch (x) {
  case 1:
    ++sink;
  case 4 ... 5:
    return;
  }
  // USE: br i1 {{.*}} !prof [[DO:![0-9]+]]
  do
    x -= 50;
  while (x > 0);
  // USE: br i1 {{.*}} !prof [[CHOICE:![0-9]+]]
  sink = x < -40 ? sink : 1;
#ifdef CHANGED
  if (x)
    ++sink;
#endif
}

int main(void) {
  // USE: br i1 {{.*}} !prof [[FOR:![0-9]+]]
  for (int x = 0; x < 100; ++x)
    choose(x);
}

// USE-DAG: [[ENTRY]] = !{!"function_entry_count", i64 100}
// USE-DAG: [[LEFT]] = !{!"branch_weights", i32 31, i32 71}
// USE-DAG: [[RIGHT]] = !{!"branch_weights", i32 21, i32 11}
// USE-DAG: [[SWITCH]] = !{!"branch_weights", i32 {{98|1}}, i32 2, i32 2, i32 2}
// USE-DAG: [[DO]] = !{!"branch_weights", i32 50, i32 98}
// USE-DAG: [[CHOICE]] = !{!"branch_weights", i32 17, i32 82}
// USE-DAG: [[FOR]] = !{!"branch_weights", i32 101, i32 2}
