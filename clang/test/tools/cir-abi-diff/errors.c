// Every error gives status 2 and no report.
// DEFINE: %{run} = sh -c 'cir-abi-diff "$@" 2>&1; echo "status $?"' sh
// DEFINE: %{check} = FileCheck %s --implicit-check-not="differs on"
// CHECK: [[MESSAGE]]
// CHECK: status 2

// RUN: %{run} | %{check} -DMESSAGE=Usage:
// RUN: %{run} %t.missing.c | %{check} -DMESSAGE="No such file"
// RUN: %{run} %s %s | %{check} -DMESSAGE="exactly one compiler job"
// RUN: %{run} %s -fno-such-flag | %{check} -DMESSAGE="unknown argument"
// RUN: %{run} %s --target=vax | %{check} -DMESSAGE="unknown target triple"
// RUN: %{run} %s -Xcir | %{check} -DMESSAGE="'-Xcir' needs a value"
// RUN: %{run} -x objective-c %s | %{check} -DMESSAGE="one C or C++ file"
// RUN: %{run} %s -DBROKEN | %{check} -DMESSAGE="error: broken"
// RUN: %{run} %s -DBROKEN --explain | %{check} -DMESSAGE="error: broken"
// RUN: %{run} %s -Xcir -DBROKEN | %{check} -DMESSAGE="-fclangir failed"
// RUN: %{run} %s --clang=%t.missing | %{check} -DMESSAGE="-fclangir failed"

// RUN: %{run} %s -DCRASH | %{check} -DMESSAGE="classic CodeGen crashed"

#ifdef CRASH
#pragma clang __debug crash
#endif
#ifdef BROKEN
#error broken
#endif
int f(void) { return 0; }
