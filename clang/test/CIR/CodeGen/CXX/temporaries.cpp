// When temporaries are destroyed.
// RUN: %emit-cir | FileCheck %s

struct Object {
  Object(int);
  ~Object();
};

extern "C" {
void work();
bool test(const Object &);

// CHECK-LABEL: cir.func {{.*}}@plain(
// CHECK:      cir.call @_ZN6ObjectC1Ei(%[[OBJECT:[0-9]+]],
// CHECK-NEXT: cir.cleanup.scope {
// CHECK-NEXT: cir.call @test(%[[OBJECT]])
// CHECK:      } cleanup all {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%[[OBJECT]])
// CHECK:      cir.call @work()
void plain() {
  test(1);
  work();
}

// A flag, cleared before the condition, says whether there is an object.
// CHECK-LABEL: cir.func {{.*}}@conditional(
// CHECK:      %[[EXISTS:.*]] = cir.alloca !cir.bool, {{.*}}["cleanup.cond"]
// CHECK:      %[[FALSE:.*]] = cir.const #false
// CHECK-NEXT: cir.store {{.*}}%[[FALSE]], %[[EXISTS]]
// CHECK-NEXT: cir.cleanup.scope {
// CHECK-NEXT: cir.ternary
// CHECK:      cir.call @_ZN6ObjectC1Ei(%[[OBJECT:[0-9]+]],
// CHECK-NEXT: %[[TRUE:.*]] = cir.const #true
// CHECK-NEXT: cir.store {{.*}}%[[TRUE]], %[[EXISTS]]
// CHECK:      } cleanup all {
// CHECK-NEXT: %[[TEST:.*]] = cir.load {{.*}}%[[EXISTS]]
// CHECK-NEXT: cir.if %[[TEST]] {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%[[OBJECT]])
// CHECK:      cir.call @work()
void conditional(bool c) {
  c && test(1);
  work();
}

// The second object is made in the first one's scope, and outlives it.
// CHECK-LABEL: cir.func {{.*}}@extended(
// CHECK:      cir.call @_ZN6ObjectC1Ei(%[[BRIEF:[0-9]+]],
// CHECK:      cir.call @_ZN6ObjectC1Ei(%[[KEPT:[0-9]+]],
// CHECK:      } cleanup all {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%[[BRIEF]])
// CHECK:      cir.cleanup.scope {
// CHECK-NEXT: cir.call @work()
// CHECK:      } cleanup all {
// CHECK-NEXT: cir.call @_ZN6ObjectD1Ev(%[[KEPT]])
void extended() {
  const Object &kept = Object(test(1));
  work();
}
}
