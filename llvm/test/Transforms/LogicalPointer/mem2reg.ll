; RUN: opt -S -passes=logical-mem2reg %s | FileCheck %s
; RUN: opt -S -passes=logical-mem2reg,logical-reg2mem %s | FileCheck %s --check-prefix=DEMOTED --implicit-check-not=" = alloca" --implicit-check-not=" = phi"
; RUN: opt -S -passes=logical-mem2reg,logical-reg2mem,logical-mem2reg %s | FileCheck %s

; CHECK-LABEL: @branch(
; CHECK-NOT: structured.alloca
; CHECK: %[[PHI:.*]] = phi i32 {{.*}}[ 2, %then ]
; CHECK-NEXT: ret i32 %[[PHI]]
; DEMOTED-LABEL: @branch(
; DEMOTED: %[[SLOT:.*]] = call elementtype(i32) ptr @llvm.structured.alloca.p0()
; DEMOTED: store i32 2, ptr %[[SLOT]]
define i32 @branch(i1 %c) {
entry:
  %v = call elementtype(i32) ptr @llvm.structured.alloca.p0()
  store i32 1, ptr %v
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %v
  br label %end
end:
  %value = load i32, ptr %v
  ret i32 %value
}

; CHECK-LABEL: @lane(
; CHECK: %[[NEW:.*]] = insertelement <2 x i32> %old, i32 5, i32 %i
; CHECK-NEXT: ret <2 x i32> %[[NEW]]
define <2 x i32> @lane(<2 x i32> %old, i32 %i) {
  %v = call elementtype(<2 x i32>) ptr @llvm.structured.alloca.p0()
  store <2 x i32> %old, ptr %v
  %lane = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(<2 x i32>) %v, i32 %i)
  store i32 5, ptr %lane
  %new = load <2 x i32>, ptr %v
  ret <2 x i32> %new
}

; CHECK-LABEL: @volatile(
; CHECK: llvm.structured.alloca
define void @volatile() {
  %v = call elementtype(i32) ptr @llvm.structured.alloca.p0()
  store volatile i32 1, ptr %v
  ret void
}
