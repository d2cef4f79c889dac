; RUN: opt -S -passes='logical<O0>' %s > %t
; RUN: FileCheck %s --implicit-check-not=@count --implicit-check-not=@flags --implicit-check-not=llvm.compiler.used < %t

target triple = "spirv-unknown-vulkan1.3-compute"

%Held = type { ptr, i32 }

; CHECK: @Out = external global [0 x i32], !spirv.variable
; CHECK: @Unused = external global i32, !spirv.variable
; CHECK: @table = internal constant [3 x i32]
; CHECK: @large = internal global [100 x i32] zeroinitializer
; CHECK: @both = internal global i32 0
; CHECK: @marked = internal global i32 0, !note
@Out = external global [0 x i32], !spirv.variable !0
@Unused = external global i32, !spirv.variable !0
@count = internal global i32 5
@flags = internal global [2 x <2 x i1>] zeroinitializer
@held = internal global %Held { ptr @Out, i32 3 }
@late = internal global ptr null
@table = internal global [3 x i32] [i32 4, i32 5, i32 6]
@large = internal global [100 x i32] zeroinitializer
@both = internal global i32 0
@marked = internal global i32 0, !note !0

define internal i32 @next() {
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret i32 %old
}

; CHECK-LABEL: @main(
; CHECK-NOT: alloca
; CHECK: %[[SECOND:.*]] = add i32 5, 1
; CHECK: call void @use(ptr @Out, i32 %[[SECOND]], <2 x i1> zeroinitializer)
; CHECK: call void @use(ptr @Out, i32 3, <2 x i1> splat (i1 true))
define void @main(i32 %i) "hlsl.shader"="compute" {
  call i32 @next()
  %second = call i32 @next()
  %handle = load ptr, ptr @held
  %row = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x <2 x i1>]) @flags, i32 1)
  %before = load <2 x i1>, ptr %row
  call void @use(ptr %handle, i32 %second, <2 x i1> %before)

  store ptr %handle, ptr @late
  store <2 x i1> splat (i1 true), ptr %row
  %again = load ptr, ptr @late
  %member = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Held) @held, i32 1)
  %three = load i32, ptr %member
  %after = load <2 x i1>, ptr %row
  call void @use(ptr %again, i32 %three, <2 x i1> %after)

  %from = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([3 x i32]) @table, i32 %i)
  %to = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([100 x i32]) @large, i32 %i)
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  store i32 1, ptr @both
  store i32 1, ptr @marked
  ret void
}

define void @other() "hlsl.shader"="compute" {
  store i32 2, ptr @both
  ret void
}

declare !spirv.operation !0 void @use(ptr, i32, <2 x i1>)

!0 = !{}
