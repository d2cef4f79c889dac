// The symbols have stock Clang's names, so files from both can be linked.
// RUN: clang --target=x86_64-linux-gnu -fclangir -fverify-intermediate-code \
// RUN:   -S -emit-llvm %s -o - | FileCheck %s

// CHECK-DAG: @cloned = weak_odr {{.*}}ifunc {{.*}} @cloned.resolver
// CHECK-DAG: define {{.*}} @cloned.sse4.2.0()
// CHECK-DAG: define {{.*}} @cloned.arch_haswell.1() #[[HASWELL:[0-9]+]]
// CHECK-DAG: define {{.*}} @cloned.default.2()
// CHECK-DAG: attributes #[[HASWELL]] = {{.*}}"target-cpu"="haswell" "target-features"="{{[^"]*}}+avx2
__attribute__((target_clones("sse4.2", "arch=haswell", "default"))) void
cloned(void) {}

// CHECK-DAG: @chosen.ifunc = weak_odr {{.*}}ifunc {{.*}} @chosen.resolver
// CHECK-DAG: define {{.*}} @chosen()
// CHECK-DAG: declare {{.*}} @chosen.avx2_bmi()
// CHECK-DAG: call void @chosen.ifunc()
__attribute__((target("default"))) void chosen(void) {}
__attribute__((target("bmi,avx2"))) void chosen(void);
void caller(void) { chosen(); }
