// On input that needs none of the extensions, both tools print what the stock
// ones print.

// DEFINE: %{passes} =
// DEFINE: %{compare} = mlir-opt %{passes} %s -o %t.mlir \
// DEFINE:   && %stock-mlir-opt %{passes} %s | diff - %t.mlir
// DEFINE: %{to} =
// DEFINE: %{translate} = mlir-translate %{to} %t.mlir -o %t.out \
// DEFINE:   && %stock-mlir-translate %{to} %t.mlir | diff - %t.out

// RUN: %{compare}
// REDEFINE: %{passes} = --convert-func-to-emitc
// RUN: %{compare}
// REDEFINE: %{passes} = --convert-to-emitc=filter-dialects=arith
// RUN: %{compare}
// REDEFINE: %{passes} = --convert-to-emitc --reconcile-unrealized-casts --form-expressions
// REDEFINE: %{to} = --mlir-to-cpp
// RUN: %{compare} && %{translate}
// REDEFINE: %{to} = --mlir-to-cpp --declare-variables-at-top
// RUN: %{translate}
// REDEFINE: %{passes} = --convert-scf-to-cf --convert-to-llvm --sroa --mem2reg
// REDEFINE: %{to} = --mlir-to-llvmir
// RUN: %{compare} && %{translate}

// They have the same dialects, passes, translations and options.
// RUN: mlir-opt --show-dialects > %t.ours
// RUN: %stock-mlir-opt --show-dialects | diff - %t.ours
// RUN: mlir-opt --help-hidden > %t.ours
// RUN: %stock-mlir-opt --help-hidden | diff - %t.ours
// RUN: mlir-translate --help-hidden > %t.ours
// RUN: %stock-mlir-translate --help-hidden | diff - %t.ours

func.func private @square(%x: i32) -> i32 {
  %product = arith.muli %x, %x : i32
  return %product : i32
}

func.func @sum_of_squares(%x: i32) -> i32 {
  %begin = arith.constant 0 : index
  %end = arith.constant 4 : index
  %step = arith.constant 1 : index
  %buffer = memref.alloca() : memref<4xi32>
  %total = scf.for %i = %begin to %end step %step iter_args(%sum = %x) -> i32 {
    %square = func.call @square(%sum) : (i32) -> i32
    memref.store %square, %buffer[%i] : memref<4xi32>
    %stored = memref.load %buffer[%i] : memref<4xi32>
    %next = arith.addi %sum, %stored : i32
    scf.yield %next : i32
  }
  return %total : i32
}
