// Where the C++ ABIs of Arm and AArch64 differ from the generic one.
// RUN: %emit-cir --target=armv7-linux-gnueabihf | FileCheck %s --check-prefixes=CHECK,ARM,BIT
// RUN: %emit-cir --target=aarch64-linux-gnu | FileCheck %s --check-prefixes=CHECK,GENERIC,BIT
// RUN: %emit-cir | FileCheck %s --check-prefixes=CHECK,GENERIC,BYTE

struct Object {
  Object();
  ~Object();
  char bytes[12];
};

// Arm's constructors and destructors return `this`.
// CHECK-LABEL: cir.func {{.*}}@_ZN6ObjectC2Ev(
// ARM:         cir.return %{{.*}} : !cir.ptr<!rec_Object>
// GENERIC:     cir.return loc
// CHECK-LABEL: cir.func {{.*}}@_ZN6ObjectD2Ev(
// ARM:         cir.return %{{.*}} : !cir.ptr<!rec_Object>
// GENERIC:     cir.return loc
Object::Object() {}
Object::~Object() {}

int compute();
extern "C" {

// Its cookie has the size of an element before their number.
// CHECK-LABEL: cir.func {{.*}}@three(
// CHECK:       %[[COUNT:.*]] = cir.const #cir.int<3>
// CHECK:       cir.call @_Zna
// ARM:         %[[SIZE:.*]] = cir.const #cir.int<12>
// ARM:         cir.store {{.*}}%[[SIZE]],
// ARM:         cir.const #cir.int<4>
// GENERIC-NOT: cir.store
// CHECK:       cir.store {{.*}}%[[COUNT]],
// CHECK:       cir.const #cir.int<8>
Object *three() { return new Object[3]; }

// Its guard has 32 bits. Both test only the lowest.
// CHECK-LABEL: cir.func {{.*}}@local(
// ARM-NEXT:     cir.get_global @_ZGVZ5localE4once : !cir.ptr<!u32i>
// GENERIC-NEXT: cir.get_global @_ZGVZ5localE4once : !cir.ptr<!u64i>
// CHECK:        %[[STATE:.*]] = cir.load {{.*}}atomic(acquire)
// BIT-NEXT:     %[[ONE:.*]] = cir.const #cir.int<1>
// BIT-NEXT:     cir.and %[[STATE]], %[[ONE]]
// BYTE-NEXT:    %[[ZERO:.*]] = cir.const #cir.int<0>
// BYTE-NEXT:    cir.cmp eq %[[STATE]], %[[ZERO]]
void local() { static int once = compute(); }
}
