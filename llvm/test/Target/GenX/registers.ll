; Predefined registers and volatile globals keep the accesses that they have.
; RUN: opt -passes=GenXRegionCollapsing -S %s | FileCheck %s

@volatile = global <8 x i32> zeroinitializer "genx_volatile"

declare <4 x i32> @llvm.genx.read.predef.reg.v4i32(i32, <4 x i32>)
declare <4 x i32> @llvm.genx.write.predef.reg.v4i32(i32, <4 x i32>)

; CHECK-LABEL: @predefined(
; CHECK: %r = call {{.*}}rdregion
; CHECK: %w = call {{.*}}wrregion
define <4 x i32> @predefined(<4 x i32> %x) {
  %register = call <4 x i32> @llvm.genx.read.predef.reg.v4i32(i32 8, <4 x i32> undef)
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v4i32.i16(<4 x i32> %register, i32 0, i32 4, i32 1, i16 0, i32 undef)
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32> undef, <4 x i32> %x, i32 0, i32 4, i32 1, i16 0, i32 undef, i1 true)
  call <4 x i32> @llvm.genx.write.predef.reg.v4i32(i32 9, <4 x i32> %w)
  ret <4 x i32> %r
}

; CHECK-LABEL: @no_store_between(
; CHECK: %inner = call {{.*}}(<8 x i32> %v,
define <2 x i32> @no_store_between() {
  %v = load <8 x i32>, ptr @volatile
  %outer = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  %inner = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %outer, i32 0, i32 2, i32 1, i16 4, i32 undef)
  store <8 x i32> zeroinitializer, ptr @volatile
  ret <2 x i32> %inner
}

; CHECK-LABEL: @store_on_one_path(
; CHECK: %inner = call {{.*}}(<4 x i32> %outer,
define <2 x i32> @store_on_one_path(i1 %c) {
  %v = load <8 x i32>, ptr @volatile
  %outer = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 8, i32 undef)
  br i1 %c, label %store, label %join
store:
  store <8 x i32> zeroinitializer, ptr @volatile
  br label %join
join:
  %inner = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %outer, i32 0, i32 2, i32 1, i16 4, i32 undef)
  ret <2 x i32> %inner
}

; A whole read is how a program keeps a copy.
; CHECK-LABEL: @copy_outlives_store(
; CHECK: ret <8 x i32> %copy
define <8 x i32> @copy_outlives_store() {
  %v = load <8 x i32>, ptr @volatile
  %copy = call <8 x i32> @llvm.genx.rdregioni.v8i32.v8i32.i16(<8 x i32> %v, i32 0, i32 8, i32 1, i16 0, i32 undef)
  store <8 x i32> zeroinitializer, ptr @volatile
  ret <8 x i32> %copy
}

declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1)
