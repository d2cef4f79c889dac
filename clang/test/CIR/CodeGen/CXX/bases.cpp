// Conversions between a class and its bases.
// RUN: %emit-cir | FileCheck %s

// CHECK: !rec_Both = !cir.struct<"Both" {!rec_Left, !rec_Right, !s32i}>
// CHECK: !rec_Shared = !cir.struct<"Shared" {!cir.vptr, !rec_Right}>
struct Left { int l; };
struct Right { int r; };
struct Both : Left, Right { int b; };
struct Shared : virtual Right {};

extern "C" {

// CHECK-LABEL: cir.func {{.*}}@upPointer(
// CHECK: cir.base_class_addr %{{[0-9]+}} [4] : !cir.ptr<!rec_Both> -> !cir.ptr<!rec_Right>
Right *upPointer(Both *p) { return p; }

// CHECK-LABEL: cir.func {{.*}}@upReference(
// CHECK: cir.base_class_addr nonnull %{{[0-9]+}} [4]
Right &upReference(Both &r) { return r; }

// CHECK-LABEL: cir.func {{.*}}@down(
// CHECK: cir.derived_class_addr %{{[0-9]+}} [4] : !cir.ptr<!rec_Right> -> !cir.ptr<!rec_Both>
Both *down(Right *p) { return static_cast<Both *>(p); }

// CHECK-LABEL: cir.func {{.*}}@upVirtual(
// CHECK:      cir.vtable.get_vptr
// CHECK-NEXT: %[[VPTR:.*]] = cir.load
// CHECK-NEXT: %[[BYTES:.*]] = cir.vtable.get_offset %[[VPTR]][-3]
// CHECK:      cir.ptr_stride %{{.*}}, %[[BYTES]]
Right &upVirtual(Shared &r) { return r; }
}
