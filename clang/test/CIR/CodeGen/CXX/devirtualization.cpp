// The optimiser gets the copies of tables, and the type metadata, that stock Clang gives it.
// DEFINE: %{cc} = --target=x86_64-linux-gnu -O2 -S -emit-llvm %s -o -
// RUN: %stock-clang++ %{cc} | FileCheck %s
// RUN: clang++ -fclangir -fverify-intermediate-code %{cc} | FileCheck %s
// DEFINE: %{whole} = -flto -fwhole-program-vtables -Xclang -disable-llvm-passes %{cc} | FileCheck %s --check-prefix=WHOLE
// RUN: %stock-clang++ %{whole}
// RUN: clang++ -fclangir -fverify-intermediate-code %{whole}

struct Elsewhere {
  virtual int get();
};
// This file need not have the inline function, so it has no copy of the table.
struct WithInline {
  virtual int key();
  virtual int unused() { return 1; }
};
struct __attribute__((visibility("hidden"))) Hidden {
  virtual int get();
};
int Hidden::get() { return 2; }
namespace {
struct Local : Hidden {
  virtual int own() { return 3; }
};
} // namespace

// CHECK: @_ZTV10WithInline = external
void *make() { return new WithInline; }

// CHECK-LABEL: @_Z5knownv(
// CHECK: call {{.*}} @_ZN9Elsewhere3getEv(
int known() {
  Elsewhere object, *pointer = &object;
  return pointer->get();
}

// CHECK-LABEL: @_Z5exactP9Elsewhere(
// CHECK-NOT: __dynamic_cast
// CHECK: icmp eq ptr {{.*}}@_ZTV4Last
struct Last final : WithInline, Elsewhere {
  int key() override;
};
Last *exact(Elsewhere *object) { return dynamic_cast<Last *>(object); }

// WHOLE-DAG: @_ZTV6Hidden = {{.*}}, !type ![[CLASS:[0-9]+]], !type ![[METHOD:[0-9]+]], !vcall_visibility ![[UNIT:[0-9]+]]
// WHOLE-DAG: call i1 @llvm.public.type.test(ptr %{{.*}}, metadata !"_ZTS9Elsewhere")
// WHOLE-DAG: call i1 @llvm.type.test(ptr %{{.*}}, metadata !"_ZTS6Hidden")
// WHOLE-DAG: call i1 @llvm.type.test(ptr %{{.*}}, metadata ![[LOCAL:[0-9]+]])
// WHOLE-DAG: ![[CLASS]] = !{i64 16, !"_ZTS6Hidden"}
// WHOLE-DAG: ![[METHOD]] = !{i64 16, !"_ZTSM6HiddenFivE.virtual"}
// WHOLE-DAG: ![[UNIT]] = !{i64 1}
// WHOLE-DAG: ![[LOCAL]] = distinct !{}
// WHOLE-DAG: = !{i64 16, ![[LOCAL]]}
int unknown(Hidden *hidden) {
  Local *volatile local = new Local;
  return hidden->get() + local->own();
}
