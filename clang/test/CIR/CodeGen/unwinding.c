// Under -fexceptions, each cleanup has one pad, which the calls in its scope share.

// DEFINE: %{clang} = clang -fclangir -fverify-intermediate-code -fexceptions -fdefer-ts %s -o -
// RUN: %{clang} -emit-cir | FileCheck %s --check-prefix=CIR
// RUN: %{clang} -emit-cir | cir-opt -cir-lowering-prepare | FileCheck %s --check-prefix=PADS
// RUN: %{clang} -O1 -S -emit-llvm | FileCheck %s --check-prefix=LLVM
// RUN: %{clang} -S --target=x86_64-w64-mingw32 | FileCheck %s --check-prefix=MINGW
// RUN: not %{clang} -S --target=x86_64-windows-msvc 2>&1 | FileCheck %s --check-prefix=MSVC
// RUN: not %{clang} -S -fsjlj-exceptions 2>&1 | FileCheck %s --check-prefix=SJLJ
// RUN: not %{clang} -S -DNESTED 2>&1 | FileCheck %s --check-prefix=NESTED

// CIR: } cleanup all {

// PADS:      cir.label ".unwind.0"
// PADS:      cir.call @release
// PADS:      cir.resume
// PADS:      cir.call @work() {{.*}}cir.holds_unwinding
// PADS-NEXT: %[[LEFT:.*]] = cir.unwinding
// PADS-NEXT: cir.if %[[LEFT]]
// PADS-NEXT: cir.goto ".unwind.0"
// PADS-NOT:  cir.unwinding

// LLVM:      define {{.*}}@f() {{.*}}personality ptr @__gcc_personality_v0
// LLVM:      invoke void @work()
// LLVM-DAG:  call void @quiet()
// LLVM-DAG:  landingpad { ptr, i32 }
// LLVM-DAG:  resume

// MINGW:  .seh_handler __gcc_personality_seh0
// MSVC:   unwinding.c:{{.*}}error: a cleanup during unwinding is not supported for 'x86_64
// SJLJ:   unwinding.c:{{.*}}error: a cleanup under '-fsjlj-exceptions' is not supported
// NESTED: unwinding.c:{{.*}}error: a cleanup during unwinding is not supported inside another

void release(int *), work(void);
__attribute__((nothrow)) void quiet(void);

void f(void) {
  __attribute__((cleanup(release))) int held = 1;
  work();
  quiet();
#ifdef NESTED
  _Defer {
    _Defer work();
    work();
  }
#endif
}
