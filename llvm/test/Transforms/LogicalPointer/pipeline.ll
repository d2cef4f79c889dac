; Inlining and unrolling make the indices constant, so that the array goes away.
; RUN: opt -S -passes='function(logical-raise),logical<O2>' %s | FileCheck %s
; RUN: opt -S -passes='function(logical-raise),logical<O0>' %s | FileCheck %s --check-prefix=O0

; CHECK-LABEL: define i32 @sum(
; CHECK-NOT: call
; CHECK: ret i32 6
; O0-LABEL: define i32 @sum(
; O0: call elementtype([4 x i32]) ptr @llvm.structured.alloca.p0()
; O0: call void @set(
define internal void @set(ptr %array, i64 %i) {
  %element = getelementptr inbounds [4 x i32], ptr %array, i64 0, i64 %i
  %value = trunc i64 %i to i32
  %double = mul i32 %value, 2
  store i32 %double, ptr %element
  ret void
}

define i32 @sum() {
entry:
  %array = alloca [4 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @set(ptr %array, i64 %i)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 4
  br i1 %done, label %end, label %loop
end:
  %last = getelementptr inbounds [4 x i32], ptr %array, i64 0, i64 3
  %value = load i32, ptr %last
  ret i32 %value
}
