// Objects of static storage: their guards, their destructors and their order.
// RUN: %emit-cir | FileCheck %s
// RUN: %emit-cir -fno-threadsafe-statics | FileCheck %s --check-prefix=UNSAFE \
// RUN:   --implicit-check-not=__cxa_guard --implicit-check-not='atomic('

struct Object {
  Object();
  ~Object();
};

Object first, second;
inline Object shared;
[[gnu::init_priority(200)]] Object early;

extern "C" void local() { static Object once; }

// The inline variable has an entry of its own, which goes with its comdat.
// CHECK: cir.global_ctors = [#cir.global_ctor<"[[SHARED:[^"]*]]", 65535, @shared>]

// CHECK:      cir.global {{.*}}@first = #cir.zero
// CHECK-NEXT: cir.func {{.*}}@[[FIRST:[^(]*]](
// CHECK-NEXT: %[[OBJECT:.*]] = cir.get_global @first
// CHECK-NEXT: cir.call @_ZN6ObjectC1Ev(%[[OBJECT]])
// CHECK:      cir.get_global @_ZN6ObjectD1Ev
// CHECK:      cir.get_global @__dso_handle
// CHECK:      cir.call @__cxa_atexit(
// CHECK:      cir.global {{.*}}@second =
// CHECK-NEXT: cir.func {{.*}}@[[SECOND:[^(]*]](

// CHECK:      cir.global linkonce_odr comdat {{.*}}@shared =
// CHECK-NEXT: cir.func {{.*}}@[[SHARED]]({{.*}}comdat_name = "shared"
// CHECK-NEXT: cir.get_global @_ZGV6shared
// CHECK:      cir.global {{.*}}@early =
// CHECK-NEXT: cir.func {{.*}}@[[EARLY:[^(]*]](

// CHECK:      cir.func {{.*}}@local(
// CHECK-NEXT: %[[GUARD:.*]] = cir.get_global @_ZGVZ5localE4once : !cir.ptr<!u64i>
// CHECK:      cir.load {{.*}}atomic(acquire) {{.*}}, !u8i
// CHECK:      cir.call @__cxa_guard_acquire(%[[GUARD]])
// CHECK:      cir.call @_ZN6ObjectC1Ev(
// CHECK:      cir.call @__cxa_atexit(
// CHECK:      } cleanup eh {
// CHECK-NEXT: cir.call @__cxa_guard_abort(%[[GUARD]])
// CHECK:      cir.call @__cxa_guard_release(%[[GUARD]])

// CHECK:      cir.func {{.*}}() global_ctor(200)
// CHECK-NEXT: cir.call @[[EARLY]]()
// CHECK-NEXT: cir.return
// CHECK:      cir.func {{.*}}() global_ctor attributes
// CHECK-NEXT: cir.call @[[FIRST]]()
// CHECK-NEXT: cir.call @[[SECOND]]()
// CHECK-NEXT: cir.return

// UNSAFE: cir.get_global @_ZGVZ5localE4once : !cir.ptr<!u8i>
