// RUN: mlir-translate --mlir-to-llvmir %s | lli
// RUN: mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir | lli
// RUN: %stock-mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir > %t.ll
// RUN: not lli %t.ll

// A vector<3xf32> occupies 16 bytes but a store of it writes only 12.
// The fourth lane of the slot must survive the store.
// main returns 0 when correct.
!T = vector<4xi32>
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
    %init = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
    %v3 = llvm.mlir.constant(dense<1.0> : vector<3xf32>) : vector<3xf32>
    llvm.store %init, %s {alignment = 1 : i64} : !T, !llvm.ptr
    llvm.store %v3, %s {alignment = 1 : i64} : vector<3xf32>, !llvm.ptr
    %all = llvm.load %s : !llvm.ptr -> !T
    %three = llvm.mlir.constant(3 : i32) : i32
    %got = llvm.extractelement %all[%three : i32] : !T
    %want = llvm.mlir.constant(4 : i32) : i32
    %bad = llvm.icmp "ne" %got, %want : i32
    %rc = llvm.zext %bad : i1 to i32
    llvm.return %rc : i32
  }
}
