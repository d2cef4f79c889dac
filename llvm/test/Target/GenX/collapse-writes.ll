; Rewrites 9 to 12, each where it applies and where its condition forbids it.
; RUN: opt -passes=GenXRegionCollapsing -S %s | FileCheck %s

;; 9. Two writes of one region

; CHECK-LABEL: @overwritten(
; CHECK-NEXT: %second = call {{.*}}(<8 x i32> %v, <2 x i32> %y,
define <8 x i32> @overwritten(<8 x i32> %v, <2 x i32> %x, <2 x i32> %y) {
  %first = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %second = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %first, <2 x i32> %y, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  ret <8 x i32> %second
}

; CHECK-LABEL: @overwritten_but_used(
; CHECK: %second = call {{.*}}(<8 x i32> %first,
define <8 x i32> @overwritten_but_used(<8 x i32> %v, <2 x i32> %x, <2 x i32> %y, ptr %p) {
  %first = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  store <8 x i32> %first, ptr %p
  %second = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %first, <2 x i32> %y, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  ret <8 x i32> %second
}

; CHECK-LABEL: @overwritten_under_mask(
; CHECK: %second = call {{.*}}(<8 x i32> %first,
define <8 x i32> @overwritten_under_mask(<8 x i32> %v, <2 x i32> %x, <2 x i32> %y, <2 x i1> %m) {
  %first = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %second = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.v2i1(<8 x i32> %first, <2 x i32> %y, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %m)
  ret <8 x i32> %second
}

;; 10. A bitcast of the written value

; CHECK-LABEL: @scalar_as_vector(
; CHECK-NEXT: %w = call {{.*}}(<8 x i32> %v, i32 %x,
define <8 x i32> @scalar_as_vector(<8 x i32> %v, i32 %x) {
  %one = bitcast i32 %x to <1 x i32>
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v1i32.i16.i1(<8 x i32> %v, <1 x i32> %one, i32 0, i32 1, i32 1, i16 4, i32 undef, i1 true)
  ret <8 x i32> %w
}

; CHECK-LABEL: @bitcast_moves_out(
; CHECK-NEXT: %[[OLD:.*]] = bitcast <8 x i32> %v to <4 x i64>
; CHECK-NEXT: %[[NEW:.*]] = call {{.*}}(<4 x i64> %[[OLD]], i64 %x, i32 0, i32 1, i32 1, i16 8,
; CHECK-NEXT: %w = bitcast <4 x i64> %[[NEW]] to <8 x i32>
define <8 x i32> @bitcast_moves_out(<8 x i32> %v, i64 %x) {
  %halves = bitcast i64 %x to <2 x i32>
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %halves, i32 0, i32 2, i32 1, i16 8, i32 undef, i1 true)
  ret <8 x i32> %w
}

; CHECK-LABEL: @bitcast_of_strided_write(
; CHECK: %w = call {{.*}}(<8 x i32> %v, <2 x i32> %halves,
define <8 x i32> @bitcast_of_strided_write(<8 x i32> %v, i64 %x) {
  %halves = bitcast i64 %x to <2 x i32>
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %halves, i32 0, i32 2, i32 2, i16 8, i32 undef, i1 true)
  ret <8 x i32> %w
}

;; 11. Read, modify, write

; CHECK-LABEL: @modify(
; CHECK-NEXT: %w = call {{.*}}(<16 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 12, i32 undef, <2 x i1> %m)
; CHECK-NEXT: ret
define <16 x i32> @modify(<16 x i32> %v, <2 x i32> %x, <2 x i1> %m) {
  %part = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %v, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %changed = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %part, <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, <2 x i1> %m)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.i1(<16 x i32> %v, <4 x i32> %changed, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  ret <16 x i32> %w
}

; CHECK-LABEL: @modify_and_move(
; CHECK: %w = call {{.*}}(<16 x i32> %v, <4 x i32> %changed,
define <16 x i32> @modify_and_move(<16 x i32> %v, <2 x i32> %x) {
  %part = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %v, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %changed = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %part, <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.i1(<16 x i32> %v, <4 x i32> %changed, i32 0, i32 4, i32 2, i16 8, i32 undef, i1 true)
  ret <16 x i32> %w
}

; CHECK-LABEL: @modify_under_outer_mask(
; CHECK: %w = call {{.*}}(<16 x i32> %v, <4 x i32> %changed,
define <16 x i32> @modify_under_outer_mask(<16 x i32> %v, <2 x i32> %x, <4 x i1> %m) {
  %part = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %v, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %changed = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %part, <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.v4i1(<16 x i32> %v, <4 x i32> %changed, i32 0, i32 4, i32 2, i16 4, i32 undef, <4 x i1> %m)
  ret <16 x i32> %w
}

;; 12. Nested writes into constants

; CHECK-LABEL: @inner_undef(
; CHECK-NEXT: %w = call {{.*}}(<16 x i32> zeroinitializer, <2 x i32> %x, i32 0, i32 2, i32 2, i16 12,
define <16 x i32> @inner_undef(<2 x i32> %x) {
  %part = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.i1(<16 x i32> zeroinitializer, <4 x i32> %part, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  ret <16 x i32> %w
}

; CHECK-LABEL: @same_splat(
; CHECK-NEXT: %w = call {{.*}}(<16 x i32> splat (i32 7), <2 x i32> %x, i32 0, i32 2, i32 2, i16 12,
define <16 x i32> @same_splat(<2 x i32> %x) {
  %part = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> splat (i32 7), <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.i1(<16 x i32> splat (i32 7), <4 x i32> %part, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  ret <16 x i32> %w
}

; CHECK-LABEL: @different_splats(
; CHECK: %w = call {{.*}}(<16 x i32> zeroinitializer, <4 x i32> %part,
define <16 x i32> @different_splats(<2 x i32> %x) {
  %part = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> splat (i32 7), <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.i1(<16 x i32> zeroinitializer, <4 x i32> %part, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  ret <16 x i32> %w
}

declare <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.i1(<16 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1)
declare <16 x i32> @llvm.genx.wrregioni.v16i32.v4i32.i16.v4i1(<16 x i32>, <4 x i32>, i32, i32, i32, i16, i32, <4 x i1>)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v1i32.i16.i1(<8 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.v2i1(<8 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)
