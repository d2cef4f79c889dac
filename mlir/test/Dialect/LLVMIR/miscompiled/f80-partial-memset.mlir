// RUN: mlir-translate --mlir-to-llvmir %s | lli
// RUN: mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir | lli
// RUN: %stock-mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir > %t.ll
// RUN: not lli %t.ll

// A 16-byte memset covers the f80 and its padding only.
// The i8 at byte 16 must keep its value.
// main returns 0 when correct.
!T = !llvm.struct<(f80, i8)>
module attributes {
  llvm.data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
  dlti.dl_spec = #dlti.dl_spec<
    !llvm.ptr = dense<64> : vector<4xi64>, i1 = dense<8> : vector<2xi64>,
    i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>,
    i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>,
    i128 = dense<128> : vector<2xi64>, f16 = dense<16> : vector<2xi64>,
    f64 = dense<64> : vector<2xi64>, f80 = dense<128> : vector<2xi64>,
    f128 = dense<128> : vector<2xi64>, "dlti.endianness" = "little">
} {
  llvm.func @main() -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %s = llvm.alloca %one x !T : (i32) -> !llvm.ptr
    %a = llvm.mlir.constant(7 : i8) : i8
    %z = llvm.mlir.constant(0 : i8) : i8
    %field = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !T
    llvm.store %a, %field {alignment = 1 : i64} : i8, !llvm.ptr
    %len = llvm.mlir.constant(16 : i64) : i64
    "llvm.intr.memset"(%s, %z, %len) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    %got = llvm.load %field {alignment = 1 : i64} : !llvm.ptr -> i8
    %want = llvm.mlir.constant(7 : i8) : i8
    %bad = llvm.icmp "ne" %got, %want : i8
    %rc = llvm.zext %bad : i1 to i32
    llvm.return %rc : i32
  }
}
