; RUN: opt -passes=genx-lower-regions -S %s \
; RUN:   | FileCheck %s --implicit-check-not=llvm.genx

; CHECK-LABEL: @direct_read(
; CHECK-NEXT: %r = shufflevector <8 x i32> %v, <8 x i32> poison, <4 x i32> <i32 1, i32 2, i32 5, i32 6>
define <4 x i32> @direct_read(<8 x i32> %v) {
  %r = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 4, i32 2, i32 1, i16 4, i32 undef)
  ret <4 x i32> %r
}

; CHECK-LABEL: @indirect_read(
; CHECK-NEXT: %[[BYTES:.*]] = zext i16 %o to i32
; CHECK-NEXT: %[[INDEX:.*]] = lshr i32 %[[BYTES]], 2
; CHECK-NEXT: %r = extractelement <8 x i32> %v, i32 %[[INDEX]]
define i32 @indirect_read(<8 x i32> %v, i16 %o) {
  %r = call i32 @llvm.genx.rdregioni.i32.v8i32.i16(<8 x i32> %v, i32 0, i32 1, i32 1, i16 %o, i32 undef)
  ret i32 %r
}

; CHECK-LABEL: @masked_write(
; CHECK-NEXT: %[[OLD:.*]] = shufflevector <4 x i32> %v, {{.*}} <i32 1, i32 3>
; CHECK-NEXT: %[[NEW:.*]] = select <2 x i1> %m, <2 x i32> %x, <2 x i32> %[[OLD]]
; CHECK-NEXT: %[[SPREAD:.*]] = shufflevector <2 x i32> %[[NEW]],
; CHECK-NEXT: %w = shufflevector <4 x i32> %v, <4 x i32> %[[SPREAD]], <4 x i32> <i32 0, i32 5, i32 2, i32 7>
define <4 x i32> @masked_write(<4 x i32> %v, <2 x i32> %x, <2 x i1> %m) {
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %m)
  ret <4 x i32> %w
}

declare i32 @llvm.genx.rdregioni.i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)
