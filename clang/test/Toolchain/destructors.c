// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %stock-clang++ -shared -fPIC %S/Inputs/probe.cpp -o probe.so
// DEFINE: %{probed} = env LD_PRELOAD=./probe.so
// DEFINE: %{clang} = %{probed} clang -fclangir -c %s -fno-crash-diagnostics

// The tests poison freed memory, under mimalloc and under glibc.
// RUN: %{clang} 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: %{probed} cir-opt /dev/null 2>&1 | FileCheck %s --check-prefix=POISON
// POISON: destructor: free leaves 165
// POISON: destructor: delete leaves 165
// POISON: destructor: sized delete leaves 165

// No destructor runs once a job has been abandoned.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=destructor:
// RUN: not %{clang} -ftime-report -DCRASH 2>&1 | %{check} --check-prefix=CRASH
// RUN: not %{clang} -ftime-report -DFATAL 2>&1 | %{check} --check-prefix=FATAL
// CRASH: PLEASE report this crash
// FATAL: error in backend: #pragma clang __debug llvm_fatal_error

// The driver's temporary files still go.
// RUN: mkdir temporary
// RUN: not env TMPDIR=temporary clang -fclangir -DCRASH %s -fno-crash-diagnostics
// RUN: rmdir temporary

// Nor does one run once MLIR has written the reproducer for a crashed pass.
// DEFINE: %{abort} = %python %S/Inputs/abort_tool.py logging %{probed}
// DEFINE: %{reproduce} = --mlir-pass-pipeline-crash-reproducer=again.mlir
// DEFINE: %{print} = --print-ir %{reproduce} --mlir-print-op-on-diagnostic=false
// DEFINE: %{passed} = %{check} --check-prefix=PASS && rm again.mlir && not ls out
// RUN: %python -c "print('module attributes {a.b = \"' + 'x' * 2**18 + '\"} {}')" > long.mlir
// RUN: %{abort} cir-opt %{print} long.mlir -o out 2>&1 | %{passed}
// RUN: %{abort} mlir-opt %{print} --mlir-disable-threading long.mlir -o out 2>&1 | %{passed}
// PASS: reproducer generated at `again.mlir`

// Without a crash, that flag changes nothing.
// RUN: cir-opt %{reproduce} --canonicalize long.mlir | grep a.b | count 1
// RUN: mlir-opt %{reproduce} --canonicalize long.mlir | grep a.b | count 1
// RUN: clang -fclangir -c %s -mmlir %{reproduce} -o out && ls out

#if defined(CRASH)
#pragma clang __debug crash
#elif defined(FATAL)
#pragma clang __debug llvm_fatal_error
#endif
