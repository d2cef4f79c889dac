// RUN: clang++ -fclangir -O1 -emit-cir %s -o %t.cir
// RUN: cir-opt -cir-inline-wrappers %t.cir | FileCheck %s --implicit-check-not=@_ZN3Box
// RUN: cir-opt -inline=default-pipeline= %t.cir -o %t.inlined.cir
// RUN: FileCheck %s --check-prefix=GENERIC < %t.inlined.cir
// RUN: clang++ %t.inlined.cir -o %t && %t
// RUN: clang++ -fclangir -fverify-intermediate-code -O1 %s -o %t && %t

// An inlined op keeps its own scope, and knows its calls.
// RUN: clang++ -fclangir -O1 -g -emit-cir %s -o %t.cir
// RUN: cir-opt -mlir-print-debuginfo -cir-inline-wrappers %t.cir | cir-translate --cir-to-llvmir | FileCheck %s --check-prefix=DEBUG
// RUN: cir-opt -mlir-print-debuginfo -inline=default-pipeline= %t.cir | cir-translate --cir-to-llvmir | FileCheck %s --check-prefix=DEBUG

// The inliner's remarks are about every call.
// RUN: clang++ -fclangir -O1 -Rpass=inline -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK
// REMARK: remark: '_ZN3Box3getEv' inlined into

struct Box {
  int value;
  int get() { return value; }
  int plus(int more) { return get() + more; }
};

// CHECK-LABEL: cir.func {{.*}}@nested(
// CHECK-NOT:     cir.call
// CHECK:         %[[ONE:.*]] = cir.const #cir.int<1>
// CHECK-NEXT:    %[[MEMBER:.*]] = cir.get_member
// CHECK-NEXT:    %[[VALUE:.*]] = cir.load {{.*}}%[[MEMBER]]
// CHECK-NEXT:    cir.add nsw %[[VALUE]], %[[ONE]]
// DEBUG-LABEL: define {{.*}}@nested(
// DEBUG:         #dbg_{{declare.ptr %more|value.i32 1}}, ![[MORE:[0-9]+]],
// DEBUG:         getelementptr {{.*}}%struct.Box, {{.*}} !dbg ![[READ:[0-9]+]]
// DEBUG-DAG: ![[MORE]] = !DILocalVariable(name: "more", arg: 2, scope: ![[PLUS:[0-9]+]],
// DEBUG-DAG: ![[READ]] = !DILocation(line: 19, {{.*}}inlinedAt: ![[IN_PLUS:[0-9]+]])
// DEBUG-DAG: ![[IN_PLUS]] = distinct !DILocation(line: 20, {{.*}}scope: ![[PLUS]], inlinedAt: ![[IN_NESTED:[0-9]+]])
// DEBUG-DAG: ![[IN_NESTED]] = distinct !DILocation(line: [[#@LINE+1]],
extern "C" int nested(Box &box) { return box.plus(1); }

[[gnu::noinline]] void keep(int *address) noexcept { ++*address; }
inline int viaAddress(int copy) { return keep(&copy), copy; }
// CHECK-LABEL: cir.func {{.*}}@escaping(
// CHECK:         %[[COPY:.*]] = cir.alloca {{.*}}["copy"
// CHECK-NEXT:    cir.lifetime.start %[[COPY]]
// CHECK:         cir.call @_Z4keepPi(%[[COPY]])
// CHECK:         cir.lifetime.end %[[COPY]]
extern "C" int escaping() { return viaAddress(1); }

[[gnu::noinline]] inline int forbidden() { return 1; }
[[gnu::weak]] int replaceable() { return 1; }
[[gnu::cold]] inline int rare() { return 1; }
inline int restricted(int *__restrict p) { return *p; }
inline void *caller() { return __builtin_return_address(0); }
inline int roomy() { int many[1000]; return keep(many), 0; }
inline int branching(int x) {
  while (x > 1)
    x /= 2;
  return x;
}
inline int twoWays(int x) {
  if (x)
    return 1;
  return 0;
}
// CHECK-LABEL: cir.func {{.*}}@kept(
// CHECK:         cir.call @_Z9forbiddenv
// CHECK:         cir.call @_Z11replaceablev
// CHECK:         cir.call @_Z4rarev
// CHECK:         cir.call @_Z10restrictedPi
// CHECK:         cir.call @_Z6callerv
// CHECK:         cir.call @_Z5roomyv
// CHECK:         cir.call @_Z9branchingi
// CHECK:         cir.call @_Z7twoWaysi
// GENERIC-LABEL: cir.func {{.*}}@kept(
// GENERIC:         cir.call @_Z6callerv
// GENERIC-NOT:     cir.call @_Z9
// GENERIC:         cir.while
// GENERIC:         cir.call @_Z7twoWaysi
extern "C" int kept(int x) {
  return forbidden() + replaceable() + rare() + restricted(&x) + !caller() +
         roomy() + branching(x) + twoWays(x);
}

inline int taken() { return 3; }
int (*pointer)() = taken;

int main() {
  Box box = {4};
  return nested(box) + escaping() + kept(8) + taken() + pointer() != 26;
}
