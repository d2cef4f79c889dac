; RUN: opt -S -passes=logical-lower %s | FileCheck %s --implicit-check-not=llvm.structured

; CHECK-LABEL: @lower(
; CHECK-NEXT: %pair = alloca { i8, [4 x i32] }, align 64
; CHECK-NEXT: %1 = zext i32 %i to i64
; CHECK-NEXT: %element = getelementptr inbounds { i8, [4 x i32] }, ptr %pair, i64 0, i32 1, i64 %1
; CHECK-NEXT: load i32, ptr %element
define i32 @lower(i32 %i) {
  %pair = call elementtype({ i8, [4 x i32] }) ptr @llvm.structured.alloca.p0() "alignment"="64"
  %element = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ i8, [4 x i32] }) %pair, i64 1, i32 %i)
  %same = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(i32) %element)
  %value = load i32, ptr %same
  ret i32 %value
}

declare void @reads(ptr)

; Stock passes do not know that the callee can see a local.
; CHECK-LABEL: @marked_tail(
; CHECK:       {{^ *}}call void @reads(
define void @marked_tail() {
  %local = call elementtype(i32) ptr @llvm.structured.alloca.p0()
  tail call void @reads(ptr %local)
  ret void
}
