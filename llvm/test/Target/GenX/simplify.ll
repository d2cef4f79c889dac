; Rewrites 1 to 5, each where it applies and where its condition forbids it.
; RUN: opt -passes=GenXRegionCollapsing -S %s | FileCheck %s
; RUN: opt -passes=GenXRegionCollapsing -data-layout=E -S %s \
; RUN:   | FileCheck %s --check-prefix=BIG

;; 1. Whole regions

; CHECK-LABEL: @whole_read(
; CHECK-NEXT: ret <8 x i32> %v
define <8 x i32> @whole_read(<8 x i32> %v) {
  %r = call <8 x i32> @llvm.genx.rdregioni.v8i32.v8i32.i16(<8 x i32> %v, i32 4, i32 4, i32 1, i16 0, i32 undef)
  ret <8 x i32> %r
}

; CHECK-LABEL: @whole_scalar_write(
; CHECK-NEXT: %w = bitcast i32 %x to <1 x i32>
define <1 x i32> @whole_scalar_write(<1 x i32> %v, i32 %x) {
  %w = call <1 x i32> @llvm.genx.wrregioni.v1i32.i32.i16.i1(<1 x i32> %v, i32 %x, i32 0, i32 1, i32 1, i16 0, i32 undef, i1 true)
  ret <1 x i32> %w
}

; CHECK-LABEL: @permutation_is_not_whole(
; CHECK-NEXT: %r = call {{.*}}rdregion
define <8 x i32> @permutation_is_not_whole(<8 x i32> %v) {
  %r = call <8 x i32> @llvm.genx.rdregioni.v8i32.v8i32.i16(<8 x i32> %v, i32 1, i32 2, i32 4, i16 0, i32 undef)
  ret <8 x i32> %r
}

; CHECK-LABEL: @masked_write_is_not_whole(
; CHECK-NEXT: %w = call {{.*}}wrregion
define <4 x i32> @masked_write_is_not_whole(<4 x i32> %v, <4 x i32> %x, <4 x i1> %m) {
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.v4i1(<4 x i32> %v, <4 x i32> %x, i32 0, i32 4, i32 1, i16 0, i32 undef, <4 x i1> %m)
  ret <4 x i32> %w
}

;; 2. Constants

; CHECK-LABEL: @read_of_undef(
; CHECK-NEXT: ret <2 x i32> undef
define <2 x i32> @read_of_undef(i16 %o) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> undef, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @read_of_splat(
; CHECK-NEXT: ret <2 x i32> splat (i32 7)
define <2 x i32> @read_of_splat(i16 %o) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> splat (i32 7), i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @constant_regions(
; CHECK-NEXT: ret <4 x i32> <i32 11, i32 0, i32 13, i32 0>
define <4 x i32> @constant_regions() {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> <i32 10, i32 11, i32 12, i32 13>, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> zeroinitializer, <2 x i32> %r, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  ret <4 x i32> %w
}

; CHECK-LABEL: @write_of_undef(
; CHECK-NEXT: ret <4 x i32> %v
define <4 x i32> @write_of_undef(<4 x i32> %v) {
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %v, <2 x i32> undef, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  ret <4 x i32> %w
}

; CHECK-LABEL: @constant_at_variable_offset(
; CHECK-NEXT: %r = call {{.*}}rdregion
define <2 x i32> @constant_at_variable_offset(i16 %o) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> <i32 10, i32 11, i32 12, i32 13>, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <2 x i32> %r
}

;; 3. A read and a write of one region

; CHECK-LABEL: @read_of_write(
; CHECK-NEXT: ret <2 x i32> %x
define <2 x i32> @read_of_write(<8 x i32> %v, <2 x i32> %x, i16 %o) {
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 %o, i32 undef, i1 true)
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %w, i32 0, i32 2, i32 2, i16 %o, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @read_of_masked_write(
; CHECK: %r = call {{.*}}(<8 x i32> %w,
define <2 x i32> @read_of_masked_write(<8 x i32> %v, <2 x i32> %x, <2 x i1> %m) {
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.v2i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %m)
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %w, i32 0, i32 2, i32 2, i16 4, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @read_of_shared_write(
; CHECK: %r = call {{.*}}(<8 x i32> %w,
define <2 x i32> @read_of_shared_write(<8 x i32> %v, <2 x i32> %x, ptr %p) {
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  store <8 x i32> %w, ptr %p
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %w, i32 0, i32 2, i32 2, i16 4, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @write_back(
; CHECK-NEXT: ret <8 x i32> %v
define <8 x i32> @write_back(<8 x i32> %v) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %r, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  ret <8 x i32> %w
}

; CHECK-LABEL: @write_back_into_undef(
; CHECK-NEXT: ret <8 x i32> %v
define <8 x i32> @write_back_into_undef(<8 x i32> %v) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> undef, <2 x i32> %r, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  ret <8 x i32> %w
}

; CHECK-LABEL: @write_back_into_another(
; CHECK: %w = call {{.*}}(<8 x i32> %u, <2 x i32> %r,
define <8 x i32> @write_back_into_another(<8 x i32> %v, <8 x i32> %u) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %u, <2 x i32> %r, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  ret <8 x i32> %w
}

;; 4. Constant offset vectors

; CHECK-LABEL: @regular_offsets(
; CHECK-NEXT: %r = call {{.*}}(<8 x i32> %v, i32 4, i32 2, i32 1, i16 4, i32 undef)
define <4 x i32> @regular_offsets(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.v4i16(<8 x i32> %v, i32 0, i32 1, i32 0, <4 x i16> <i16 4, i16 8, i16 20, i16 24>, i32 undef)
  ret <4 x i32> %r
}

; CHECK-LABEL: @irregular_offsets(
; CHECK-NEXT: %r = call {{.*}} <i16 4, i16 8, i16 20, i16 28>
define <4 x i32> @irregular_offsets(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.v4i16(<8 x i32> %v, i32 0, i32 1, i32 0, <4 x i16> <i16 4, i16 8, i16 20, i16 28>, i32 undef)
  ret <4 x i32> %r
}

;; 5. Truncations, extractions and offsets

; CHECK-LABEL: @trunc(
; CHECK-NEXT: %[[WORDS:.*]] = bitcast <8 x i32> %v to <16 x i16>
; CHECK-NEXT: %t = call {{.*}}(<16 x i16> %[[WORDS]], i32 0, i32 4, i32 2, i16 8,
; BIG-LABEL: @trunc(
; BIG: %t = call {{.*}} i32 0, i32 4, i32 2, i16 10,
define <4 x i16> @trunc(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  %t = trunc <4 x i32> %r to <4 x i16>
  ret <4 x i16> %t
}

; CHECK-LABEL: @trunc_to_i1(
; CHECK: %t = trunc
define <4 x i1> @trunc_to_i1(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  %t = trunc <4 x i32> %r to <4 x i1>
  ret <4 x i1> %t
}

; CHECK-LABEL: @extract_of_one(
; CHECK-NEXT: %e = call i32 {{.*}}(<8 x i32> %v, i32 0, i32 1, i32 1, i16 %o,
define i32 @extract_of_one(<8 x i32> %v, i16 %o) {
  %r = call <1 x i32> @llvm.genx.rdregioni.v1i32.v8i32.i16(<8 x i32> %v, i32 0, i32 1, i32 1, i16 %o, i32 undef)
  %e = extractelement <1 x i32> %r, i32 0
  ret i32 %e
}

; CHECK-LABEL: @extract_of_two(
; CHECK: %e = extractelement
define i32 @extract_of_two(<8 x i32> %v, i16 %o) {
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  %e = extractelement <2 x i32> %r, i32 1
  ret i32 %e
}

; CHECK-LABEL: @addend_moves_to_the_end(
; CHECK-NEXT: %[[SCALED:.*]] = shl i16 %i, 2
; CHECK-NEXT: %[[SUM:.*]] = add i16 %[[SCALED]], %j
; CHECK-NEXT: %o = add i16 %[[SUM]], 12
define <2 x i32> @addend_moves_to_the_end(<8 x i32> %v, i16 %i, i16 %j) {
  %next = add i16 %i, 3
  %bytes = shl i16 %next, 2
  %o = add i16 %bytes, %j
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @addend_stays_in_a_division(
; CHECK-NEXT: %next = add i16 %i, 3
; CHECK-NEXT: %o = udiv i16 %next, 2
define <2 x i32> @addend_stays_in_a_division(<8 x i32> %v, i16 %i) {
  %next = add i16 %i, 3
  %o = udiv i16 %next, 2
  %r = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %v, i32 0, i32 2, i32 1, i16 %o, i32 undef)
  ret <2 x i32> %r
}

; CHECK-LABEL: @general_simplification(
; CHECK-NEXT: ret <8 x i32> %v
define <8 x i32> @general_simplification(<8 x i32> %v, i16 %i) {
  %o = sub i16 %i, %i
  %r = call <8 x i32> @llvm.genx.rdregioni.v8i32.v8i32.i16(<8 x i32> %v, i32 0, i32 8, i32 1, i16 %o, i32 undef)
  ret <8 x i32> %r
}

declare <1 x i32> @llvm.genx.rdregioni.v1i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <1 x i32> @llvm.genx.wrregioni.v1i32.i32.i16.i1(<1 x i32>, i32, i32, i32, i32, i16, i32, i1)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.v4i1(<4 x i32>, <4 x i32>, i32, i32, i32, i16, i32, <4 x i1>)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.v2i1(<8 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.v4i16(<8 x i32>, i32, i32, i32, <4 x i16>, i32)
