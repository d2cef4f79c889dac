// RUN: mlir-opt --test-data-layout-query %s | FileCheck %s

func.func @sizes() {
  // CHECK: alignment = 16{{.*}} size = 32 :
  "test.data_layout_query"() : () -> !llvm.struct<(f80, i8)>
  // CHECK: alignment = 1 {{.*}} size = 17 :
  "test.data_layout_query"() : () -> !llvm.struct<packed (f80, i8)>
  // CHECK: alignment = 4 {{.*}} size = 8 :
  "test.data_layout_query"() : () -> !llvm.struct<(i24, i8)>
  // CHECK: alignment = 16{{.*}} size = 64 :
  "test.data_layout_query"() : () -> !llvm.array<2 x struct<(f80, i8)>>
  // CHECK: alignment = 1 {{.*}} size = 2 :
  "test.data_layout_query"() : () -> !llvm.struct<(vector<8xi1>, i8)>
  return
}
