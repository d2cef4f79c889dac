// An object that cannot move is passed and returned by its address.
// RUN: %emit-cir | FileCheck %s --implicit-check-not=ObjectC1ERKS_ --implicit-check-not=cir.copy
// RUN: %emit-cir -fno-elide-constructors | FileCheck %s --check-prefix=COPIED
// RUN: %emit-cir -fno-exceptions | FileCheck %s --check-prefix=QUIET \
// RUN:   --implicit-check-not=personality --implicit-check-not='cleanup {{all|eh}}'

struct Object {
  Object(int);
  Object(const Object &);
  ~Object();
};
struct [[clang::trivial_abi]] Handle {
  ~Handle();
  int *p;
};

extern "C" {
void take(Object), work();

// CHECK-LABEL: cir.func {{.*}}@make(
// CHECK-SAME: %arg0: !cir.ptr<!rec_Object> {{.*}}llvm.sret = !rec_Object
// CHECK:      cir.call @_ZN6ObjectC1Ei(%arg0,
Object make() { return Object(1); }

// CHECK-LABEL: cir.func {{.*}}@forward(
// CHECK-NEXT: cir.call @make(%arg0)
// CHECK-NEXT: cir.return
Object forward() { return make(); }

// The caller destroys an argument.
// CHECK-LABEL: cir.func {{.*}}@pass(
// CHECK-NEXT: %[[ARGUMENT:.*]] = cir.alloca !rec_Object
// CHECK-NEXT: cir.call @make(%[[ARGUMENT]])
// CHECK-NEXT: cir.cleanup.scope {
// CHECK-NEXT: cir.call @take(%[[ARGUMENT]])
// CHECK:      } cleanup all {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%[[ARGUMENT]])
// QUIET:      cir.call @take(
// QUIET:      } cleanup normal {
void pass() { take(make()); }

// The variable is the result. It is destroyed unless it has been returned.
// CHECK-LABEL: cir.func {{.*}}@named(
// CHECK-NEXT: %[[RETURNED:.*]] = cir.alloca !cir.bool, {{.*}}["nrvo"]
// CHECK:      cir.call @_ZN6ObjectC1Ei(%arg0,
// CHECK:      cir.call @work()
// CHECK-NEXT: %[[TRUE:.*]] = cir.const #true
// CHECK-NEXT: cir.store {{.*}}%[[TRUE]], %[[RETURNED]]
// CHECK-NEXT: cir.return
// CHECK-NEXT: } cleanup eh {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%arg0)
// CHECK:      } cleanup normal {
// CHECK-NEXT: cir.load {{.*}}%[[RETURNED]]
// CHECK-NEXT: %[[LEFT:.*]] = cir.not
// CHECK-NEXT: cir.if %[[LEFT]] {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%arg0)
// COPIED:     cir.call @_ZN6ObjectC1ERKS_(%arg0,
Object named() {
  Object result(1);
  work();
  return result;
}

// With trivial_abi, an object is a value, and the callee destroys it.
// CHECK-LABEL: cir.func {{.*}}@consume(
// CHECK-SAME: %arg0: !rec_Handle
// CHECK:      } cleanup all {
// CHECK-NEXT: cir.call @_ZN6HandleD1Ev(
void consume(Handle h) { work(); }
}
