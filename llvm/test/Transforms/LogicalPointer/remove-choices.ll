; RUN: opt -S -passes=logical-remove-choices %s | FileCheck %s --implicit-check-not="phi ptr" --implicit-check-not="phi target" --implicit-check-not=", ptr %choice"

@a = global [4 x i32] zeroinitializer
@b = global [4 x i32] zeroinitializer

; CHECK-LABEL: @select(
; CHECK: br i1 %c
; CHECK: store i32 1, ptr @a
; CHECK: store i32 1, ptr @b
define void @select(i1 %c) {
  %choice = select i1 %c, ptr @a, ptr @b
  store i32 1, ptr %choice
  ret void
}

; CHECK-LABEL: @phi(
; CHECK: end:
; CHECK: %[[INDEX:.*]] = phi i32 [ 0, %entry ], [ %next, %then ]
; CHECK: %[[ELEMENT:.*]] = {{.*}}(ptr elementtype([4 x i32]) @b, i32 %[[INDEX]])
; CHECK-DAG: load i32, ptr %[[ELEMENT]]
; CHECK-DAG: load i32, ptr @a
define i32 @phi(i1 %c, i32 %i) {
entry:
  br i1 %c, label %then, label %end
then:
  %next = add i32 %i, 1
  %element = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([4 x i32]) @b, i32 %next)
  br label %end
end:
  %choice = phi ptr [ @a, %entry ], [ %element, %then ]
  %value = load i32, ptr %choice
  ret i32 %value
}

; CHECK-LABEL: @handle(
; CHECK: br i1 %c
; CHECK: getdimensions{{.*}} %x)
; CHECK: getdimensions{{.*}} %y)
define i32 @handle(i1 %c, target("spirv.Image", float, 5, 2, 0, 0, 2, 3) %x, target("spirv.Image", float, 5, 2, 0, 0, 2, 3) %y) {
  %choice = select i1 %c, target("spirv.Image", float, 5, 2, 0, 0, 2, 3) %x, target("spirv.Image", float, 5, 2, 0, 0, 2, 3) %y
  %size = call i32 @llvm.spv.resource.getdimensions.x(target("spirv.Image", float, 5, 2, 0, 0, 2, 3) %choice)
  ret i32 %size
}
