; RUN: opt -S -passes=logical-define-arithmetic -mtriple=spirv-unknown-vulkan1.3-library %s > %t
; RUN: FileCheck %s --implicit-check-not=mustprogress < %t
; RUN: opt -S -passes=logical-define-arithmetic -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s
; RUN: opt -S -passes='function(logical-raise),logical<O2>' -mtriple=spirv-unknown-vulkan1.3-library %s \
; RUN:   | FileCheck %s --check-prefix=O2 --implicit-check-not='{{ (poison|undef)}}'
; RUN: opt -S -passes=logical-define-arithmetic -mtriple=x86_64-linux-gnu %s | FileCheck %s --check-prefix=CPU

; CPU: add nuw nsw i32
; CHECK-LABEL: define i32 @promises(i32 %x, float %f, ptr %p)
; CHECK-NEXT: %sum = add i32 %x, 1
; CHECK-NEXT: %half = lshr i32 %sum, 1
; CHECK-NEXT: %either = or i32 %half, 1
; CHECK-NEXT: %real = uitofp i32 %either to float
; CHECK-NEXT: %product = fmul reassoc nsz arcp contract afn float
; CHECK-NEXT: store
; CHECK-NEXT: %flag = load i32, ptr %p, align 4{{$}}
; CHECK-NEXT: %size = call i32 @llvm.abs.i32(i32 %flag, i1 false)
; CHECK-NEXT: ret
define noundef range(i32 0, 2) i32 @promises(i32 noundef %x, float nofpclass(nan inf) %f, ptr noalias %p) mustprogress {
  %sum = add nuw nsw i32 %x, 1
  %half = lshr exact i32 %sum, 1
  %either = or disjoint i32 %half, 1
  %real = uitofp nneg i32 %either to float
  %product = fmul fast float %real, %f
  store float %product, ptr %p
  %flag = load i32, ptr %p, !range !{i32 0, i32 2}, !noundef !{}
  %size = call i32 @llvm.abs.i32(i32 %flag, i1 true)
  call void @llvm.assume(i1 false)
  ret i32 %size
}

; CHECK-LABEL: @divide(
; CHECK-NEXT: %[[Y:.*]] = call i32 @llvm.umax.i32(i32 %y, i32 1)
; CHECK-NEXT: %unsigned = urem i32 %x, %[[Y]]
; CHECK-NEXT: %safe = sdiv i32 %unsigned, -3
; CHECK-NEXT: %[[Y:.*]] = call i32 @llvm.umax.i32(i32 %y, i32 1)
; CHECK-NEXT: %[[NEGATES:.*]] = icmp eq i32 %y, -1
; CHECK-NEXT: %[[LOWEST:.*]] = select i1 %[[NEGATES]], i32 -2147483647, i32 -2147483648
; CHECK-NEXT: %[[X:.*]] = call i32 @llvm.smax.i32(i32 %x, i32 %[[LOWEST]])
; CHECK-NEXT: %signed = sdiv i32 %[[X]], %[[Y]]
; CHECK-NEXT: %zero = udiv i32 %signed, 1
define i32 @divide(i32 %x, i32 %y) {
  %unsigned = urem i32 %x, %y
  %safe = sdiv i32 %unsigned, -3
  %signed = sdiv i32 %x, %y
  %zero = udiv i32 %signed, 0
  ret i32 %zero
}

define internal <2 x i32> @quotient(<2 x i32> %x, <2 x i32> %y) {
  %result = sdiv <2 x i32> %x, %y
  ret <2 x i32> %result
}

; O2-LABEL: @guard_folds(
; O2-NEXT: sdiv <2 x i32> %x, <i32 2, i32 -3>
; O2-NEXT: ret
define <2 x i32> @guard_folds(<2 x i32> %x) {
  %result = call <2 x i32> @quotient(<2 x i32> %x, <2 x i32> <i32 2, i32 -3>)
  ret <2 x i32> %result
}

; CHECK-LABEL: @shift(
; CHECK-NEXT: %[[COUNT:.*]] = and i32 %y, 31
; CHECK-NEXT: %wide = shl i32 %x, %[[COUNT]]
; CHECK-NEXT: %low = and i32 %y, 7
; CHECK-NEXT: %narrow = ashr i32 %wide, %low
; CHECK-NEXT: %constant = lshr i32 %narrow, 1
define i32 @shift(i32 %x, i32 %y) {
  %wide = shl i32 %x, %y
  %low = and i32 %y, 7
  %narrow = ashr i32 %wide, %low
  %constant = lshr i32 %narrow, 33
  ret i32 %constant
}

; CHECK-LABEL: @convert(
; CHECK-NEXT: %[[RAW:.*]] = fptoui float %f to i32
; CHECK-NEXT: %n = freeze i32 %[[RAW]]
define internal i32 @convert(float %f) {
  %n = fptoui float %f to i32
  ret i32 %n
}

; CHECK-LABEL: @insert(
; CHECK-NEXT: %[[LANE:.*]] = call i32 @llvm.umin.i32(i32 %i, i32 1)
; CHECK-NEXT: %[[IN:.*]] = icmp ult i32 %i, 2
; CHECK-NEXT: %[[NEW:.*]] = insertelement <2 x i32> %v, i32 9, i32 %[[LANE]]
; CHECK-NEXT: %w = select i1 %[[IN]], <2 x i32> %[[NEW]], <2 x i32> %v
define internal <2 x i32> @insert(<2 x i32> %v, i32 %i) {
  %w = insertelement <2 x i32> %v, i32 9, i32 %i
  ret <2 x i32> %w
}

define internal i32 @extract(<2 x i32> %v, i32 %i) {
  %e = extractelement <2 x i32> %v, i32 %i
  ret i32 %e
}

; The inliner folds each of these calls.
; O2-LABEL: @bad_constants(
; O2-NEXT: store <2 x i32> %v, ptr %a
; O2-NEXT: %[[LAST:.*]] = extractelement <2 x i32> %v, i32 1
; O2-NEXT: store i32 %[[LAST]], ptr %b
; O2-NEXT: store i32 0, ptr %c
; O2-NEXT: ret <2 x i32> <i32 1, i32 2147483647>
define <2 x i32> @bad_constants(<2 x i32> %v, ptr %a, ptr %b, ptr %c) {
  %same = call <2 x i32> @insert(<2 x i32> %v, i32 5)
  store <2 x i32> %same, ptr %a
  %lane = call i32 @extract(<2 x i32> %v, i32 5)
  store i32 %lane, ptr %b
  %n = call i32 @convert(float -1.0)
  store i32 %n, ptr %c
  %result = call <2 x i32> @quotient(<2 x i32> <i32 1, i32 -2147483648>, <2 x i32> <i32 0, i32 -1>)
  ret <2 x i32> %result
}

; CHECK-LABEL: @folded(
; CHECK-NEXT: store <2 x i32> <i32 1, i32 0>
; CHECK-NEXT: ret { i32, ptr } { i32 0, ptr undef }
define internal { i32, ptr } @folded(ptr %p) {
  store <2 x i32> <i32 1, i32 poison>, ptr %p
  ret { i32, ptr } undef
}

; CHECK-LABEL: @no_return(
; CHECK: end:
; CHECK-NEXT: ret i32 0
define i32 @no_return(i1 %c) {
  br i1 %c, label %one, label %end
one:
  ret i32 1
end:
  call void @llvm.trap()
  unreachable
}

; O2-LABEL: @uninitialized(
; O2: store i32 2
; O2: ret void
define void @uninitialized(ptr %p) {
  %flag = alloca i1
  %c = load i1, ptr %flag
  br i1 %c, label %one, label %two
one:
  store i32 1, ptr %p
  ret void
two:
  store i32 2, ptr %p
  ret void
}

; O2-LABEL: @lane_in_memory(
; O2: %[[IN:.*]] = icmp ult i32 %i, 4
; O2-NEXT: br i1 %[[IN]], label %[[THEN:[^,]*]],
; O2: [[THEN]]:
; O2-NEXT: store i32 1
define void @lane_in_memory(ptr %p, i32 %i) {
  %lane = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(<4 x i32>) %p, i32 %i)
  store i32 1, ptr %lane
  ret void
}

define void @endless() {
  br label %loop
loop:
  br label %loop, !llvm.loop !0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
