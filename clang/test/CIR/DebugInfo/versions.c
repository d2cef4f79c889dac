// The dispatcher of declared versions is no function to describe.
// RUN: clang -fclangir --target=x86_64-linux-gnu -O2 -g -S -emit-llvm %s -o - | FileCheck %s
// CHECK: call i32 @g.ifunc()
__attribute__((target("avx2"))) int g(void);
__attribute__((target("default"))) int g(void);
int f(void) { return g(); }
