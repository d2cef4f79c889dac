// Virtual calls, dynamic_cast and typeid.
// RUN: %emit-cir | FileCheck %s

namespace std {
class type_info {};
}

struct Pet {
  virtual void eat();
  virtual int legs();
};
struct Dog : Pet {
  int legs() final;
};

extern "C" {

// CHECK-LABEL: cir.func {{.*}}@dispatched(
// CHECK:      %[[SLOT:.*]] = cir.vtable.get_vptr %[[THIS:[0-9]+]]
// CHECK-NEXT: %[[VPTR:.*]] = cir.load {{.*}}%[[SLOT]]
// CHECK-NEXT: %[[CALLEE:.*]] = cir.vtable.get_virtual_fn %[[VPTR]][1]
// CHECK-NEXT: cir.call %[[CALLEE]](%[[THIS]])
int dispatched(Pet &p) { return p.legs(); }

// CHECK-LABEL: cir.func {{.*}}@qualified(
// CHECK-NOT: cir.vtable
// CHECK:     cir.call @_ZN3Pet4legsEv
int qualified(Pet &p) { return p.Pet::legs(); }

// CHECK-LABEL: cir.func {{.*}}@known(
// CHECK-NOT: cir.vtable
// CHECK:     cir.call @_ZN3Dog4legsEv
int known(Dog &d) { return d.legs(); }

// CHECK-LABEL: cir.func {{.*}}@castPointer(
// CHECK:      cir.dyn_cast ptr {{.*}} -> !cir.ptr<!rec_Dog>
// CHECK-SAME: #cir.dyn_cast_info<src_rtti = @_ZTI3Pet, dest_rtti = @_ZTI3Dog, offset_hint = 0>
Dog *castPointer(Pet *p) { return dynamic_cast<Dog *>(p); }

// CHECK-LABEL: cir.func {{.*}}@castReference(
// CHECK: cir.dyn_cast ref {{.*}} #cir.dyn_cast_info<
Dog &castReference(Pet &p) { return dynamic_cast<Dog &>(p); }

// CHECK-LABEL: cir.func {{.*}}@castToVoid(
// CHECK: cir.dyn_cast ptr {{.*}} -> !cir.ptr<!void> loc
void *castToVoid(Pet *p) { return dynamic_cast<void *>(p); }

// CHECK-LABEL: cir.func {{.*}}@dynamicType(
// CHECK:      cir.if
// CHECK-NEXT: cir.call @__cxa_bad_typeid()
// CHECK:      cir.vtable.get_type_info
const std::type_info &dynamicType(Pet *p) { return typeid(*p); }
}
