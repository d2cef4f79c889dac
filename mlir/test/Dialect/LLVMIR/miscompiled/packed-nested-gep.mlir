// RUN: mlir-translate --mlir-to-llvmir %s | lli
// RUN: mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir | lli
// RUN: %stock-mlir-opt --sroa --mem2reg %s | mlir-translate --mlir-to-llvmir > %t.ll
// RUN: not lli %t.ll

// The inner struct starts at byte 1 of a packed struct and its i32 is 4 bytes
// further on, at byte 5. The typed address and the byte address must agree.
// main returns 0 when correct.
!T = !llvm.struct<packed (i8, struct<(i8, i32)>)>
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
    %a = llvm.mlir.constant(1 : i32) : i32
    %b = llvm.mlir.constant(2 : i32) : i32
    %field = llvm.getelementptr %s[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !T
    %byte = llvm.getelementptr %s[5] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %a, %field {alignment = 1 : i64} : i32, !llvm.ptr
    llvm.store %b, %byte {alignment = 1 : i64} : i32, !llvm.ptr
    %got = llvm.load %field {alignment = 1 : i64} : !llvm.ptr -> i32
    %want = llvm.mlir.constant(2 : i32) : i32
    %bad = llvm.icmp "ne" %got, %want : i32
    %rc = llvm.zext %bad : i1 to i32
    llvm.return %rc : i32
  }
}
