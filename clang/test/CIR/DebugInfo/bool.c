// A warning makes Clang spell the type as the macro does, but only in messages.
// RUN: clang -fclangir -std=c17 -g -S -emit-llvm %s -o - | FileCheck %s
// CHECK: !DIBasicType(name: "_Bool"
#include <stdbool.h>
char warned = 1000;
bool flag;
