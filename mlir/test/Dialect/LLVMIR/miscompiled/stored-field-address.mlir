// RUN: mlir-translate --mlir-to-llvmir %s | lli
// RUN: mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir | lli

// The address of one field goes through memory, and then on to the next field.
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %pair = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %first = llvm.getelementptr %pair[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  llvm.store %one, %second : i32, !llvm.ptr
  llvm.store %first, %slot : !llvm.ptr, !llvm.ptr
  %again = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %next = llvm.getelementptr %again[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %zero, %next : i32, !llvm.ptr
  %result = llvm.load %second : !llvm.ptr -> i32
  llvm.return %result : i32
}
