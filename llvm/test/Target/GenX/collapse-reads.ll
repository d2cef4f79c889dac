; Rewrites 6 to 8, each where it applies and where its condition forbids it.
; RUN: opt -passes=GenXRegionCollapsing -S %s | FileCheck %s

@g = global <8 x i32> zeroinitializer

;; 6. A bitcast of a read

; CHECK-LABEL: @bitcast_moves_up(
; CHECK-NEXT: %[[WIDE:.*]] = bitcast <8 x i32> %v to <4 x i64>
; CHECK-NEXT: %c = call {{.*}}(<4 x i64> %[[WIDE]], i32 0, i32 2, i32 1, i16 8,
define <2 x i64> @bitcast_moves_up(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  %c = bitcast <4 x i32> %r to <2 x i64>
  ret <2 x i64> %c
}

; CHECK-LABEL: @bitcast_of_shared_read(
; CHECK: %c = bitcast <4 x i32> %r
define <2 x i64> @bitcast_of_shared_read(<8 x i32> %v, ptr %p) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  store <4 x i32> %r, ptr %p
  %c = bitcast <4 x i32> %r to <2 x i64>
  ret <2 x i64> %c
}

; CHECK-LABEL: @bitcast_of_shared_read_of_global(
; CHECK: bitcast <8 x i32> %v to <4 x i64>
define <2 x i64> @bitcast_of_shared_read_of_global(ptr %p) {
  %v = load <8 x i32>, ptr @g
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  store <4 x i32> %r, ptr %p
  %c = bitcast <4 x i32> %r to <2 x i64>
  ret <2 x i64> %c
}

; CHECK-LABEL: @bitcast_at_odd_offset(
; CHECK: %c = bitcast <4 x i32> %r
define <2 x i64> @bitcast_at_odd_offset(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 4, i32 undef)
  %c = bitcast <4 x i32> %r to <2 x i64>
  ret <2 x i64> %c
}

;; 7. A read of a read

; CHECK-LABEL: @block_of_block(
; CHECK-NEXT: %inner = call {{.*}}(<32 x i32> %v, i32 8, i32 2, i32 1, i16 44, i32 undef)
; CHECK-NEXT: ret
define <4 x i32> @block_of_block(<32 x i32> %v) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 8, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %outer, i32 4, i32 2, i32 1, i16 20, i32 undef)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @column_of_block(
; CHECK-NEXT: %inner = call {{.*}}(<32 x i32> %v, i32 0, i32 4, i32 8, i16 12, i32 undef)
define <4 x i32> @column_of_block(<32 x i32> %v) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 8, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %outer, i32 0, i32 4, i32 4, i16 4, i32 undef)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @uneven_over_two_rows(
; CHECK: %inner = call {{.*}}(<16 x i32> %outer,
define <4 x i32> @uneven_over_two_rows(<32 x i32> %v) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 8, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %outer, i32 0, i32 4, i32 1, i16 4, i32 undef)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @indirect_of_1d(
; CHECK-NEXT: %[[ALIGNED:.*]] = and i16 %o, -4
; CHECK-NEXT: %[[SCALED:.*]] = mul i16 %[[ALIGNED]], 2
; CHECK-NEXT: %[[OFFSET:.*]] = add i16 %[[SCALED]], 4
; CHECK-NEXT: %inner = call {{.*}}(<32 x i32> %v, i32 0, i32 4, i32 2, i16 %[[OFFSET]],
define <4 x i32> @indirect_of_1d(<32 x i32> %v, i16 %o) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 0, i32 16, i32 2, i16 4, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %outer, i32 0, i32 4, i32 1, i16 %o, i32 undef)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @indirect_with_parent_width(
; CHECK: %inner = call {{.*}}(<32 x i32> %v, i32 8, i32 2, i32 1,
define <4 x i32> @indirect_with_parent_width(<32 x i32> %v, i16 %o) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 0, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %outer, i32 4, i32 2, i32 1, i16 %o, i32 4)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @indirect_without_parent_width(
; CHECK: %inner = call {{.*}}(<16 x i32> %outer,
define <4 x i32> @indirect_without_parent_width(<32 x i32> %v, i16 %o) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 0, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %outer, i32 4, i32 2, i32 1, i16 %o, i32 undef)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @multi_indirect(
; CHECK: %inner = call {{.*}}(<16 x i32> %outer,
define <4 x i32> @multi_indirect(<32 x i32> %v, <2 x i16> %rows) {
  %outer = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 0, i32 16, i32 1, i16 4, i32 undef)
  %inner = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.v2i16(<16 x i32> %outer, i32 0, i32 2, i32 1, <2 x i16> %rows, i32 undef)
  ret <4 x i32> %inner
}

; CHECK-LABEL: @through_bitcast(
; CHECK-NEXT: %[[WORDS:.*]] = bitcast <8 x i32> %v to <16 x i16>
; CHECK-NEXT: %inner = call {{.*}}(<16 x i16> %[[WORDS]], i32 0, i32 4, i32 2, i16 10,
define <4 x i16> @through_bitcast(<8 x i32> %v) {
  %outer = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  %words = bitcast <4 x i32> %outer to <8 x i16>
  %inner = call <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16> %words, i32 0, i32 4, i32 2, i16 2, i32 undef)
  ret <4 x i16> %inner
}

; CHECK-LABEL: @through_extension(
; CHECK-NEXT: %[[NARROW:.*]] = call {{.*}}(<8 x i16> %v, i32 0, i32 2, i32 1, i16 6,
; CHECK-NEXT: %inner = sext <2 x i16> %[[NARROW]] to <2 x i32>
define <2 x i32> @through_extension(<8 x i16> %v) {
  %outer = call <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16> %v, i32 0, i32 4, i32 1, i16 4, i32 undef)
  %wide = sext <4 x i16> %outer to <4 x i32>
  %inner = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %wide, i32 0, i32 2, i32 1, i16 4, i32 undef)
  ret <2 x i32> %inner
}

; CHECK-LABEL: @indirect_through_extension(
; CHECK: %inner = call {{.*}}(<4 x i32> %wide,
define <2 x i32> @indirect_through_extension(<8 x i16> %v, i16 %o) {
  %outer = call <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16> %v, i32 0, i32 4, i32 1, i16 4, i32 undef)
  %wide = sext <4 x i16> %outer to <4 x i32>
  %inner = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %wide, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <2 x i32> %inner
}

; CHECK-LABEL: @indirect_picked_apart(
; CHECK: %a = call {{.*}}(<4 x i32> %outer,
; CHECK: %b = call {{.*}}(<4 x i32> %outer,
define i32 @indirect_picked_apart(<8 x i32> %v, i16 %o) {
  %outer = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 %o, i32 undef)
  %a = call i32 @llvm.genx.rdregioni.i32.v4i32.i16(<4 x i32> %outer, i32 0, i32 1, i32 1, i16 0, i32 undef)
  %b = call i32 @llvm.genx.rdregioni.i32.v4i32.i16(<4 x i32> %outer, i32 0, i32 1, i32 1, i16 8, i32 undef)
  %sum = add i32 %a, %b
  ret i32 %sum
}

;; 8. An indirect read that repeats, which rewrite 7 must not merge again

; CHECK-LABEL: @repeated_rows(
; CHECK-NEXT: %[[ROW:.*]] = call <2 x i32> {{.*}}(<8 x i32> %v, i32 0, i32 2, i32 1, i16 %o,
; CHECK-NEXT: %r = call {{.*}}(<2 x i32> %[[ROW]], i32 0, i32 2, i32 1, i16 0,
define <4 x i32> @repeated_rows(<8 x i32> %v, i16 %o) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <4 x i32> %r
}

; CHECK-LABEL: @repeated_columns(
; CHECK-NEXT: %[[COLUMN:.*]] = call <2 x i32> {{.*}}(<8 x i32> %v, i32 3, i32 1, i32 0, i16 %o,
; CHECK-NEXT: %r = call {{.*}}(<2 x i32> %[[COLUMN]], i32 1, i32 2, i32 0, i16 0,
define <4 x i32> @repeated_columns(<8 x i32> %v, i16 %o) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 3, i32 2, i32 0, i16 %o, i32 undef)
  ret <4 x i32> %r
}

; CHECK-LABEL: @direct_repeat(
; CHECK-NEXT: %r = call {{.*}}(<8 x i32> %v, i32 0, i32 2, i32 1, i16 4,
define <4 x i32> @direct_repeat(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 1, i16 4, i32 undef)
  ret <4 x i32> %r
}

declare i32 @llvm.genx.rdregioni.i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32)
declare <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32)
declare <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.v2i16(<16 x i32>, i32, i32, i32, <2 x i16>, i32)
