// Pointers to members keep their types, constants and ops.
// RUN: %emit-cir | FileCheck %s

struct Front { long f; };
struct Back {
  int a, b;
  void plain();
};
struct Whole : Front, Back {};
struct Dynamic {
  virtual void first(), second();
};

// CHECK: @none = #cir.data_member<null> : !cir.data_member<!s32i in !rec_Back>
// CHECK: @field = #cir.data_member_offset<4> :
// CHECK: @noMethod = #cir.zero : !cir.method<!cir.func<()> in !rec_Back>
// CHECK: @adjusted = #cir.method<@_ZN4Back5plainEv, adjustment = 8> : !cir.method<{{.*}} in !rec_Whole>
// CHECK: @entry = #cir.method<vtable_index = 1> :
int Back::*none;
int Back::*field = &Back::b;
void (Back::*noMethod)();
void (Whole::*adjusted)() = &Back::plain;
void (Dynamic::*entry)() = &Dynamic::second;

extern "C" {

// CHECK-LABEL: cir.func {{.*}}@read(
// CHECK: cir.get_runtime_member {{.*}} : !cir.ptr<!rec_Back> -> !cir.ptr<!s32i>
int read(Back &b, int Back::*m) { return b.*m; }

// CHECK-LABEL: cir.func {{.*}}@call(
// CHECK:      %[[CALLEE:.*]], %[[MOVED:.*]] = cir.get_method
// CHECK-NEXT: %[[THIS:.*]] = cir.cast bitcast %[[MOVED]]
// CHECK-NEXT: cir.call %[[CALLEE]](%[[THIS]])
void call(Back &b) { (b.*noMethod)(); }

// CHECK-LABEL: cir.func {{.*}}@widenField(
// CHECK: cir.derived_data_member %{{[0-9]+}}[8]
int Whole::*widenField(int Back::*m) { return m; }

// CHECK-LABEL: cir.func {{.*}}@narrowField(
// CHECK: cir.base_data_member %{{[0-9]+}}[8]
int Back::*narrowField(int Whole::*m) { return static_cast<int Back::*>(m); }

// CHECK-LABEL: cir.func {{.*}}@widenMethod(
// CHECK: cir.derived_method %{{[0-9]+}}[8]
void widenMethod() { adjusted = noMethod; }

// CHECK-LABEL: cir.func {{.*}}@narrowMethod(
// CHECK: cir.base_method %{{[0-9]+}}[8]
void narrowMethod() { noMethod = static_cast<void (Back::*)()>(adjusted); }

// CHECK-LABEL: cir.func {{.*}}@isSet(
// CHECK:      %[[NULL:.*]] = cir.const #cir.data_member<null>
// CHECK-NEXT: cir.cmp ne %{{.*}}, %[[NULL]]
bool isSet(int Back::*m) { return m; }
}
