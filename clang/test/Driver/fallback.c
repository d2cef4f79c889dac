// -fclangir-fallback gives a refused file to classic CodeGen, with one warning.

// DEFINE: %{cc} = clang -fclangir -fclangir-fallback -Wunused-variable
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error: --implicit-check-not=warning: --check-prefix

// The object is stock's, and the file's own warnings come once.
// RUN: %stock-clang -w -fopenmp -c %s -o %t.stock.o
// RUN: %{cc} -fopenmp -c %s -o %t.o 2>&1 | %{check}=FELL
// RUN: cmp %t.stock.o %t.o
// RUN: %{cc} -fopenmp -fno-integrated-cc1 -c %s -o %t.o 2>&1 | %{check}=FELL
// RUN: rm %t.o && cat %s | %{cc} -fopenmp -c -x c - -o %t.o 2>&1 | %{check}=FELL
// RUN: llvm-nm %t.o | grep __kmpc_fork_call
// RUN: cd %S && echo '#include "fallback.c"' | %{cc} -w -fopenmp -c -x c - -o %t.o
// RUN: echo 'int piped;' | not %{cc} -w -fopenmp -include /dev/stdin -c %s -o %t.o 2>&1 | %{check}=OFF
// RUN: not %{cc} -fdiagnostics-format=sarif -c %s -o %t.o 2>&1 | grep "not allowed with '-fdiagnostics-format=sarif'"
// FELL: {{:[0-9]+}}:1: warning: the statement 'OMPParallelDirective' is not supported with -fclangir; compiling this file with classic CodeGen
// FELL: warning: unused variable 'idle'

// The warning does not stop a build.
// RUN: clang -fclangir -fclangir-fallback -Werror -fopenmp -c %s -o %t.o
// RUN: %{cc} -w -fopenmp -c %s -o %t.o 2>&1 | count 0

// RUN: %{cc} -fxray-instrument --target=x86_64-linux-gnu -c %s -o %t.o 2>&1 | %{check}=FLAG
// FLAG: warning: '-fxray-instrument' is not supported with -fclangir; compiling
// FLAG: warning: unused variable 'idle'

// A pass may refuse too, when the output is already open.
// RUN: %{cc} --target=msp430 -DLATE -S %s -MD -MF %t.d -o %t.s 2>&1 | %{check}=LATE
// RUN: grep next: %t.s && grep fallback.c %t.d
// LATE: warning: va_arg is not supported for target {{.*}}; compiling
// LATE: warning: unused variable 'idle'
#ifdef LATE
int next(__builtin_va_list list) { return __builtin_va_arg(list, int); }
#endif

// A file that CIR takes goes through CIR.
// RUN: %{cc} -S -emit-llvm -mmlir --mlir-print-ir-after-all %s -o %t.ll 2>&1 | %{check}=KEPT
// KEPT-DAG: warning: unused variable 'idle' [-Wunused-variable]
// KEPT-DAG: cir.func
// KEPT-DAG: 1 warning generated

// It is off unless it is the last of its two flags, and only CIR gives CIR.
// RUN: not clang -fclangir -w -fopenmp -c %s -o %t.o 2>&1 | %{check}=OFF
// RUN: not %{cc} -fno-clangir-fallback -w -fopenmp -c %s -o %t.o 2>&1 | %{check}=OFF
// RUN: not %{cc} -w -fopenmp -emit-cir %s -o %t.cir 2>&1 | %{check}=OFF
// OFF: error: the statement 'OMPParallelDirective' is not supported with -fclangir{{$}}

// RUN: not %python %root/utils/corpus/run_suites.py --flags='-fclangir -fclangir-fallback' 2>&1 | FileCheck %s --check-prefix=SUITES
// SUITES: error: -fclangir-fallback would count what CIR refuses as passed

// It hides no error in the source, whoever finds it.
// RUN: rm -f %t.o
// RUN: not %{cc} -w -fopenmp -DSEMA -c %s -o %t.o 2>&1 | %{check}=SEMA
// RUN: not %{cc} -w -fxray-instrument --target=x86_64-linux-gnu -DSEMA -c %s -o %t.o 2>&1 | %{check}=SEMA
// RUN: not %{cc} -w -DALIAS -c %s -o %t.o 2>&1 | %{check}=ALIAS
// RUN: not %{cc} -Werror -fopenmp -c %s -o %t.o 2>&1 | %{check}=WERROR
// RUN: not test -e %t.o
// WERROR: error: unused variable 'idle' [-Werror,-Wunused-variable]
#ifdef SEMA
// SEMA: fallback.c:[[@LINE+1]]:2: error: this is not supported
#error this is not supported
#endif
#ifdef ALIAS
// ALIAS: fallback.c:[[@LINE+1]]:{{[0-9]+}}: error: alias must point to a defined
void name(void) __attribute__((alias("nothing")));
#endif

// Nor does it hide a crash.
// RUN: not %{cc} -fno-crash-diagnostics -fopenmp -DCRASH -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=CRASH --implicit-check-not=classic
// CRASH: frontend command failed
// RUN: not %{cc} -fno-crash-diagnostics -DFATAL -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=FATAL --implicit-check-not=classic
// FATAL: error in backend: #pragma clang __debug llvm_fatal_error
#ifdef FATAL
#pragma clang __debug llvm_fatal_error
#endif
#ifdef CRASH
#pragma clang __debug crash
#endif

void work(void);
void run(void) {
  int idle;
#pragma omp parallel
  work();
}
