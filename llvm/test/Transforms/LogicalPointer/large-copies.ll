; A shader copies and clears a large array in loops, however it is nested.
; RUN: opt -S -passes=logical-expand-copies %s | FileCheck %s --implicit-check-not=store

target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK-LABEL: @copy(
; CHECK: phi
; CHECK: store i32 %
define void @copy(ptr %to, ptr %from) {
  %all = load [4096 x i32], ptr %from
  store [4096 x i32] %all, ptr %to
  ret void
}

; CHECK-LABEL: @clear(
; CHECK-COUNT-3: phi
; CHECK: store i32 0
define void @clear(ptr %to) {
  store [16 x [16 x [32 x i32]]] zeroinitializer, ptr %to
  ret void
}
