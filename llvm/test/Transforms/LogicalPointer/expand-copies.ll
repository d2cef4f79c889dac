; RUN: opt -S -passes=logical-expand-copies %s | FileCheck %s

; CHECK-LABEL: @copy(
; CHECK: %[[FROM:.*]] = {{.*}}(ptr elementtype({ i32, float }) %from, i32 1)
; CHECK-NEXT: %[[TO:.*]] = {{.*}}(ptr elementtype({ i32, float }) %to, i32 1)
; CHECK-NEXT: %[[VALUE:.*]] = load float, ptr %[[FROM]]
; CHECK-NEXT: store float %[[VALUE]], ptr %[[TO]]
; CHECK-NEXT: ret
define void @copy(ptr %from) {
  %to = call elementtype({ i32, float }) ptr @llvm.structured.alloca.p0()
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @long(
; CHECK: %[[I:.*]] = phi i32
; CHECK-NEXT: %[[TO:.*]] = {{.*}}(ptr elementtype([100 x i32]) %to, i32 %[[I]])
; CHECK-NEXT: store i32 0, ptr %[[TO]]
define void @long() {
  %to = call elementtype([100 x i32]) ptr @llvm.structured.alloca.p0()
  call void @llvm.memset.p0.i64(ptr %to, i8 0, i64 400, i1 false)
  ret void
}

; C can see the padding that a copy by members would skip.
; CHECK-LABEL: @padded(
; CHECK: call void @llvm.memset
define void @padded() {
  %to = call elementtype({ i8, i32 }) ptr @llvm.structured.alloca.p0()
  call void @llvm.memset.p0.i64(ptr %to, i8 0, i64 8, i1 false)
  ret void
}
