// RUN: mlir-opt --mem2reg %s | FileCheck %s

// CHECK-LABEL: @vector_is_not_rounded_up
// CHECK: llvm.alloca
llvm.func @vector_is_not_rounded_up(%new: vector<3xf32>) -> i128 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i128 : (i32) -> !llvm.ptr
  llvm.store %new, %slot : vector<3xf32>, !llvm.ptr
  %value = llvm.load %slot : !llvm.ptr -> i128
  llvm.return %value : i128
}

// CHECK-LABEL: @partial_store_after_merge
// CHECK: ^bb2(%[[MERGED:.*]]: i16):
// CHECK: llvm.and %[[MERGED]],
llvm.func @partial_store_after_merge(%c: i1, %a: i16, %b: i16, %low: i8) -> i16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  llvm.store %a, %slot : i16, !llvm.ptr
  llvm.cond_br %c, ^then, ^merge
^then:
  llvm.store %b, %slot : i16, !llvm.ptr
  llvm.br ^merge
^merge:
  llvm.store %low, %slot : i8, !llvm.ptr
  %value = llvm.load %slot : !llvm.ptr -> i16
  llvm.return %value : i16
}

// CHECK-LABEL: @copy_through_zero_gep
// CHECK-NOT: llvm.alloca
// CHECK: %[[VALUE:.*]] = llvm.load %arg0
// CHECK-NEXT: llvm.return %[[VALUE]]
llvm.func @copy_through_zero_gep(%from: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %alias = llvm.getelementptr %slot[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<1 x i32>
  "llvm.intr.memcpy.inline"(%alias, %from) <{isVolatile = false, len = 4}> : (!llvm.ptr, !llvm.ptr) -> ()
  %value = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %value : i32
}

// CHECK-LABEL: @memset_through_cast
// CHECK: llvm.intr.memset
llvm.func @memset_through_cast(%byte: i8) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %alias = llvm.addrspacecast %slot : !llvm.ptr to !llvm.ptr<1>
  "llvm.intr.memset.inline"(%alias, %byte) <{isVolatile = false, len = 4}> : (!llvm.ptr<1>, i8) -> ()
  %value = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %value : i32
}

// These bytes are no valid f80, and would not survive as a constant of it.
// CHECK-LABEL: @bytes_in_f80
// CHECK: llvm.intr.memset
// CHECK: llvm.intr.memcpy
llvm.func @bytes_in_f80(%to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(55 : i8) : i8
  %slot = llvm.alloca %one x f80 : (i32) -> !llvm.ptr
  "llvm.intr.memset.inline"(%slot, %byte) <{isVolatile = false, len = 10}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 10}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @copy_from_packed_field
// CHECK: llvm.load %{{.*}} {alignment = 1 : i64} : !llvm.ptr -> i32
llvm.func @copy_from_packed_field(%packed: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %from = llvm.getelementptr %packed[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<packed (i8, i32)>
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 4}> : (!llvm.ptr, !llvm.ptr) -> ()
  %value = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %value : i32
}
