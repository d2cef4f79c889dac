; RUN: opt -S -passes=logical-raise %s | FileCheck %s
; RUN: opt -disable-output -passes=logical-raise -pass-remarks-missed=logical-raise %s 2>&1 | FileCheck %s --check-prefix=REMARK

%Pair = type { i32, [4 x float] }
@global = global %Pair zeroinitializer

; CHECK-LABEL: @path(
; CHECK-NEXT: %pair = call elementtype(%Pair) ptr @llvm.structured.alloca.p0()
; CHECK-NEXT: %1 = {{.*}}gep.p0(ptr elementtype(%Pair) %pair, i64 1)
; CHECK-NEXT: %2 = {{.*}}gep.p0(ptr elementtype([4 x float]) %1, i64 %i)
; CHECK-NEXT: store float 1.0{{.*}}, ptr %2
; CHECK-NEXT: %3 = {{.*}}gep.p0(ptr elementtype(%Pair) @global, i64 0)
; CHECK-NEXT: store i32 2, ptr %3
define void @path(i64 %i) {
  %pair = alloca %Pair
  call void @llvm.lifetime.start.p0(ptr %pair)
  %element = getelementptr inbounds %Pair, ptr %pair, i32 0, i32 1, i64 %i
  store float 1.0, ptr %element
  store i32 2, ptr @global
  ret void
}

; CHECK-LABEL: @plain(
; CHECK-NEXT: %run.time = alloca i32, i64 %n
; CHECK-NEXT: %next = getelementptr inbounds i32
; CHECK-NEXT: %end = getelementptr inbounds [4 x i32]
; REMARK: a variable-length array has no fixed type
; REMARK-NEXT: pointer arithmetic has no typed path
; REMARK-NEXT: the address is one past the end of the array
define ptr @plain(ptr %p, i64 %n) {
  %run.time = alloca i32, i64 %n
  %next = getelementptr inbounds i32, ptr %p, i64 %n
  %end = getelementptr inbounds [4 x i32], ptr %next, i64 0, i64 4
  ret ptr %end
}
