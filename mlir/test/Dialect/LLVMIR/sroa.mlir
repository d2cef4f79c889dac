// RUN: mlir-opt --sroa %s | FileCheck %s
// RUN: mlir-opt --pass-pipeline='builtin.module(llvm.func(sroa))' %s | FileCheck %s

!Wide = !llvm.struct<(f80, i8)>
!Padded = !llvm.struct<(i8, i32)>

// CHECK-LABEL: @field_after_f80
// CHECK: %[[FIELD:.*]] = llvm.alloca %{{.*}} x i8 :
// CHECK-NEXT: llvm.load %[[FIELD]]
llvm.func @field_after_f80() -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !Wide : (i32) -> !llvm.ptr
  %at = llvm.getelementptr %slot[16] : (!llvm.ptr) -> !llvm.ptr, i8
  %value = llvm.load %at : !llvm.ptr -> i8
  llvm.return %value : i8
}

// CHECK-LABEL: @padding_cancels
// CHECK: llvm.alloca %{{.*}} x !llvm.struct<(f80, i8)>
llvm.func @padding_cancels() -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !Wide : (i32) -> !llvm.ptr
  %at = llvm.getelementptr %slot[10] : (!llvm.ptr) -> !llvm.ptr, i8
  %value = llvm.load %at : !llvm.ptr -> i8
  llvm.return %value : i8
}

// CHECK-LABEL: @array_stride
// CHECK: %[[ELEMENT:.*]] = llvm.alloca %{{.*}} x i24 :
// CHECK-NEXT: llvm.store %arg0, %[[ELEMENT]]
// CHECK-NEXT: llvm.load %[[ELEMENT]]
llvm.func @array_stride(%new: i24) -> i24 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<4 x i24> : (i32) -> !llvm.ptr
  %typed = llvm.getelementptr %slot[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i24>
  llvm.store %new, %typed : i24, !llvm.ptr
  %bytes = llvm.getelementptr %slot[12] : (!llvm.ptr) -> !llvm.ptr, i8
  %value = llvm.load %bytes : !llvm.ptr -> i24
  llvm.return %value : i24
}

// CHECK-LABEL: @memset_ends_in_padding
// CHECK-NOT: memset
// CHECK: llvm.return
llvm.func @memset_ends_in_padding(%byte: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !Wide : (i32) -> !llvm.ptr
  "llvm.intr.memset.inline"(%slot, %byte) <{isVolatile = false, len = 16}> : (!llvm.ptr, i8) -> ()
  %at = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !Wide
  %value = llvm.load %at : !llvm.ptr -> i8
  llvm.return %value : i8
}

// CHECK-LABEL: @whole_copy
// CHECK: %[[FIELD:.*]] = llvm.alloca %{{.*}} x i8 :
// CHECK: %[[FROM:.*]] = llvm.getelementptr %arg0[0, 1]
// CHECK-NEXT: "llvm.intr.memcpy.inline"(%[[FIELD]], %[[FROM]]) {{.*}} len = 1 :
llvm.func @whole_copy(%from: !llvm.ptr) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !Wide : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 32}> : (!llvm.ptr, !llvm.ptr) -> ()
  %at = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !Wide
  %value = llvm.load %at : !llvm.ptr -> i8
  llvm.return %value : i8
}

// Sixteen bytes are the size of the struct for MLIR 22, and half of it for LLVM.
// CHECK-LABEL: @short_copy
// CHECK: llvm.alloca %{{.*}} x !llvm.struct<(f80, i8)>
llvm.func @short_copy(%from: !llvm.ptr) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !Wide : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 16}> : (!llvm.ptr, !llvm.ptr) -> ()
  %at = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !Wide
  %value = llvm.load %at : !llvm.ptr -> i8
  llvm.return %value : i8
}

// The padding may be another member of a union.
// CHECK-LABEL: @copies_carry_padding
// CHECK: %[[PADDING:.*]] = llvm.alloca %{{.*}} x i24 :
// CHECK: "llvm.intr.memcpy.inline"(%[[PADDING]], %{{.*}}) {{.*}} len = 3 :
llvm.func @copies_carry_padding(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !Padded : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 8}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 8}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @copy_onto_itself
// CHECK-NEXT: llvm.mlir.constant
// CHECK-NEXT: llvm.alloca %{{.*}} x i8 :
// CHECK-NOT: memmove
llvm.func @copy_onto_itself() -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8)> : (i32) -> !llvm.ptr
  "llvm.intr.memmove"(%slot, %slot, %one) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %value = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %value : i8
}
