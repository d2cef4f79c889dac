// A use of a thread_local variable that may need initialising calls a wrapper.
// RUN: %emit-cir -std=c++20 > %t.cir
// RUN: FileCheck %s --implicit-check-not=_ZTW5plain < %t.cir
// RUN: FileCheck %s --check-prefix=OWN < %t.cir

struct Object {
  Object();
  ~Object();
};

thread_local Object own;
extern thread_local int foreign;
extern constinit thread_local int plain;

extern "C" {
Object *getOwn() { return &own; }
int getForeign() { return foreign; }
int getPlain() { return plain; }
}

// CHECK:      cir.global {{.*}}tls_dyn {{.*}}@own = #cir.zero
// CHECK-NEXT: cir.func {{.*}}@[[INIT:[^(]*]](
// CHECK:      cir.call @_ZN6ObjectC1Ev(
// CHECK:      cir.call @__cxa_thread_atexit(

// CHECK:      cir.func {{.*}}@getOwn(
// CHECK:      cir.call @_ZTW3own()

// OWN:      cir.func {{.*}}hidden {{.*}}@_ZTW3own(
// OWN-NEXT: cir.call @_ZTH3own()
// OWN-NEXT: cir.get_global thread_local @own

// Another file's variable may turn out to have no initialiser.
// CHECK:      cir.func {{.*}}@getForeign(
// CHECK:      cir.call @_ZTW7foreign()
// CHECK:      cir.func {{.*}}linkonce_odr hidden {{.*}}@_ZTW7foreign(
// CHECK-NEXT: cir.get_global @_ZTH7foreign
// CHECK:      cir.if
// CHECK-NEXT: cir.call @_ZTH7foreign()

// CHECK:      cir.func {{.*}}@getPlain(
// CHECK:      cir.get_global thread_local @plain

// CHECK:      cir.func {{.*}}@__tls_init(
// CHECK-NEXT: %[[GUARD:.*]] = cir.get_global thread_local @__tls_guard
// CHECK:      cir.store {{.*}}, %[[GUARD]]
// CHECK-NEXT: cir.call @[[INIT]]()
// CHECK-DAG:  cir.func {{.*}}@_ZTH3own() alias(@__tls_init)
// CHECK-DAG:  cir.func extern_weak {{.*}}@_ZTH7foreign()
