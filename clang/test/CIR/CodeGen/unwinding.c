// Under -fexceptions, each cleanup has one pad, which the calls in its scope share.

// DEFINE: %{clang} = clang -fclangir -fverify-intermediate-code -fexceptions -fdefer-ts %s -o -
// RUN: %{clang} -emit-cir | FileCheck %s --check-prefix=CIR
// RUN: %{clang} -emit-cir | cir-opt -cir-lowering-prepare | FileCheck %s --check-prefix=PADS
// RUN: %{clang} -emit-cir -DNESTED | cir-opt -cir-lowering-prepare | FileCheck %s --check-prefix=NESTED
// RUN: %{clang} -O1 -S -emit-llvm | FileCheck %s --check-prefix=LLVM
// RUN: %{clang} -S --target=x86_64-w64-mingw32 | FileCheck %s --check-prefix=MINGW
// RUN: not %{clang} -S --target=x86_64-windows-msvc 2>&1 | FileCheck %s --check-prefix=MSVC
// RUN: not %{clang} -S -fsjlj-exceptions 2>&1 | FileCheck %s --check-prefix=SJLJ

// CIR: } cleanup all {

// PADS:      cir.call @work() unwind "[[PAD:[^"]*]]"
// PADS-NEXT: cir.call @quiet() nothrow :
// PADS-NEXT: cir.call @work() unwind "[[PAD]]"
// PADS:      cir.call @release(%{{[0-9]+}}) :
// PADS:      cir.eh.pad {
// PADS-NEXT: cir.label "[[PAD]]"
// PADS-NEXT: cir.eh.inflight_exception cleanup []
// PADS:      cir.call @release
// PADS:      cir.resume.flat
// PADS-NOT:  cir.eh.pad

// A cleanup inside a cleanup has its own pad, which goes on in the outer one.
// NESTED:      cir.call @work() unwind "[[OUTER:[^"]*]]"
// NESTED:      cir.call @first() unwind "[[INNER:[^"]*]]"
// NESTED-NEXT: cir.call @second() unwind "[[OUTER]]"
// NESTED:      cir.label "[[INNER]]"
// NESTED:      cir.call @second() unwind "[[OUTER]]"
// NESTED:      cir.goto "[[REST:[^"]*]]"
// NESTED:      cir.label "[[OUTER]]"
// NESTED:      cir.label "[[REST]]"
// NESTED:      cir.call @release

// LLVM:      define {{.*}}@f() {{.*}}personality ptr @__gcc_personality_v0
// LLVM:      invoke void @work()
// LLVM-DAG:  call void @quiet()
// LLVM-DAG:  landingpad { ptr, i32 }
// LLVM-DAG:  resume

// MINGW:  .seh_handler __gcc_personality_seh0
// MSVC:   unwinding.c:{{.*}}error: a cleanup during unwinding is not supported for 'x86_64
// SJLJ:   unwinding.c:{{.*}}error: a cleanup under '-fsjlj-exceptions' is not supported

void release(int *), work(void), first(void), second(void);
__attribute__((nothrow)) void quiet(void);

void f(void) {
  __attribute__((cleanup(release))) int held = 1;
  work();
  quiet();
  work();
#ifdef NESTED
  _Defer {
    _Defer second();
    first();
  }
#endif
}
