; Collapsing warns of a malformed region and leaves it. Lowering stops.
; RUN: opt -passes=GenXRegionCollapsing -S < %s -o %t.ll 2>&1 | FileCheck %s
; RUN: opt -S < %s | diff - %t.ll
; RUN: rm -f %t.lowered
; RUN: not opt -passes=genx-lower-regions %s -o %t.lowered 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOWER
; RUN: not test -e %t.lowered

; LOWER: error: {{.*}}malformed.ll: malformed region in function 'shapes': the width is zero
; LOWER-NEXT: %zero = call

define void @shapes(<8 x i32> %v, i32 %n) {
; CHECK: warning: <stdin>: malformed region in function 'shapes': the width is zero
; CHECK-NEXT: %zero = call <4 x i32> @llvm.genx.rdregioni
  %zero = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 0, i32 1, i16 0, i32 undef)
; CHECK: the width 3 does not divide the element count 4
  %three = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 3, i32 1, i16 0, i32 undef)
; CHECK: the stride is not a constant i32
  %variable = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 %n, i16 0, i32 undef)
; CHECK: index 8 is out of bounds for a vector of 8 elements
  %outside = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 1, i16 20, i32 undef)
; CHECK: index 8 is out of bounds for a vector of 8 elements
  %row = call <2 x i32> @llvm.genx.rdregioni.rows(<8 x i32> %v, i32 0, i32 1, i32 0, <2 x i16> <i16 0, i16 32>, i32 undef)
  ret void
}

declare <2 x i32> @llvm.genx.rdregioni.rows(<8 x i32>, i32, i32, i32, <2 x i16>, i32)
declare <8 x i32> @llvm.genx.rdregioni.short(<8 x i32>, i32)
declare <8 x i1> @llvm.genx.rdregioni.bits(<8 x i1>, i32, i32, i32, i16, i32)
declare <8 x float> @llvm.genx.rdregionf.mixed(<8 x i32>, i32, i32, i32, i16, i32)
declare <8 x i32> @llvm.genx.wrregioni.mask(<8 x i32>, <8 x i32>, i32, i32, i32, i16, i32, <2 x i1>)

define void @operands(<8 x i32> %v, <8 x i1> %bits, <2 x i16> %rows, <2 x i1> %m) {
; CHECK: in function 'operands': expected 6 operands, found 2
  %short = call <8 x i32> @llvm.genx.rdregioni.short(<8 x i32> %v, i32 0)
; CHECK: the elements are not pointers or numbers of 1, 2, 4 or 8 bytes
  %i1 = call <8 x i1> @llvm.genx.rdregioni.bits(<8 x i1> %bits, i32 0, i32 8, i32 1, i16 0, i32 undef)
; CHECK: the region and the vector have different element types
  %mixed = call <8 x float> @llvm.genx.rdregionf.mixed(<8 x i32> %v, i32 0, i32 8, i32 1, i16 0, i32 undef)
; CHECK: there are 2 offsets for 1 rows
  %offsets = call <2 x i32> @llvm.genx.rdregioni.rows(<8 x i32> %v, i32 0, i32 2, i32 1, <2 x i16> %rows, i32 undef)
; CHECK: the mask is not an i1 or a <8 x i1>
  %mask = call <8 x i32> @llvm.genx.wrregioni.mask(<8 x i32> %v, <8 x i32> %v, i32 0, i32 8, i32 1, i16 0, i32 undef, <2 x i1> %m)
  ret void
}

declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
