// A crash points to this project, and clang leaves a reproducer.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{check} = FileCheck %s --implicit-check-not=github.com/llvm \
// DEFINE:   --implicit-check-not=debian.org --implicit-check-not="submit a bug"
// DEFINE: %{abort} = %python %S/Inputs/abort_tool.py

// CHECK: PLEASE report this crash to the Strut project
// CHECK: Program arguments:
// CLANG: Preprocessed source(s) and associated run script(s) are located at:

// In the parser. The script crashes in the same way.
// RUN: not clang -fclangir -DCRASH -c %s -fcrash-diagnostics-dir=parser 2>&1 \
// RUN:   | %{check} --check-prefixes=CHECK,CLANG
// RUN: not ls crash.o
// RUN: cat parser/crash-*.sh | FileCheck %s --check-prefix=SCRIPT
// RUN: not sh -c 'cd parser && sh crash-*.sh' 2>&1 | %{check}
// SCRIPT: "-cc1" {{.*}}"-fclangir"

// In a cc1 process of its own.
// RUN: not clang -fclangir -DCRASH -fno-integrated-cc1 -c %s \
// RUN:   -fcrash-diagnostics-dir=child 2>&1 \
// RUN:   | %{check} --check-prefixes=CHECK,CLANG

// From CIRGen onwards, which runs on another thread.
// RUN: %{abort} writing clang -fclangir -emit-cir %s -o - \
// RUN:   -fcrash-diagnostics-dir=thread 2>&1 \
// RUN:   | %{check} --check-prefixes=CHECK,CLANG
// RUN: cat thread/crash-*.c | FileCheck %s --check-prefix=SOURCE
// SOURCE: {{^}}char filler

// The flags that say when to write one.
// DEFINE: %{clang} = not clang -fclangir -c %s -fcrash-diagnostics-dir=flags
// RUN: %{clang} -DCRASH -fno-crash-diagnostics && not ls flags
// RUN: %{clang} -Dfiller=0 && not ls flags
// RUN: %{clang} -Dfiller=0 -gen-reproducer=error && rm -r flags
// RUN: %{clang} -gen-reproducer && rm -r flags
// RUN: %{clang} -gen-reproducer=often 2>&1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: error: unsupported argument 'often' to option '-gen-reproducer='

// RUN: %{abort} reading cir-opt 2>&1 | %{check}
// RUN: %{abort} reading cir-translate --cir-to-llvmir 2>&1 | %{check}
// RUN: %{abort} reading cir-lsp-server 2>&1 | %{check}
// RUN: %{abort} reading opt -S 2>&1 | %{check}
// RUN: %{abort} reading mlir-opt 2>&1 | %{check}
// RUN: %{abort} reading mlir-translate --mlir-to-cpp 2>&1 | %{check}

// RUN: not cir-abi-diff -DCRASH %s 2>&1 | FileCheck %s --check-prefix=DIFF
// DIFF: error: classic CodeGen crashed on this file

#ifdef CRASH
#pragma clang __debug crash
#endif

// Its CIR is more than a pipe holds.
char filler[1 << 18] = {[0 ...(1 << 18) - 1] = 'x'};
