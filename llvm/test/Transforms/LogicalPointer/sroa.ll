; RUN: opt -S -passes=logical-sroa %s | FileCheck %s

%Inner = type { i32, [2 x float] }
%Outer = type { %Inner, [3 x i32] }
declare void @escape(ptr)

; Parts that constants pick are split, and an array with a run-time index is not.
; CHECK-LABEL: @nested(
; CHECK-DAG: %v.0.1.1 = call elementtype(float) ptr @llvm.structured.alloca.p0()
; CHECK-DAG: %v.1 = call elementtype([3 x i32]) ptr @llvm.structured.alloca.p0()
; CHECK-NOT: alloca
; CHECK: store float 1.0{{.*}}, ptr %v.0.1.1
; CHECK-NEXT: gep.p0(ptr elementtype([3 x i32]) %v.1, i32 %i)
define i32 @nested(i32 %i) {
  %v = call elementtype(%Outer) ptr @llvm.structured.alloca.p0()
  %inner = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Outer) %v, i32 0)
  %float = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Inner) %inner, i32 1, i64 1)
  store float 1.0, ptr %float
  %int = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Outer) %v, i32 1, i32 %i)
  %value = load i32, ptr %int
  ret i32 %value
}

; C can get from the address of a member back to its struct.
; CHECK-LABEL: @escapes(
; CHECK-NEXT: %v = call elementtype(%Inner)
define void @escapes() {
  %v = call elementtype(%Inner) ptr @llvm.structured.alloca.p0()
  %member = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Inner) %v, i32 1)
  call void @escape(ptr %member)
  ret void
}

; CHECK-LABEL: @punned(
; CHECK-NEXT: %v = call elementtype([2 x i32])
define i64 @punned() {
  %v = call elementtype([2 x i32]) ptr @llvm.structured.alloca.p0()
  %both = load i64, ptr %v
  ret i64 %both
}
