source_filename = "shader.hlsl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv1.5-unknown-vulkan1.2-compute"

@var.Constants = external constant { [2 x <2 x i32>] }, align 8, !spirv.binding !0, !spirv.variable !2
@var.Texels = external global i32, align 4, !spirv.binding !12, !spirv.variable !14
@var.Out = external global [0 x <2 x i32>], align 8, !spirv.binding !16, !spirv.variable !18
@var.counter.var.Out = external global i32, align 4, !spirv.binding !22, !spirv.variable !23
@var. = external constant i32, align 4, !spirv.variable !27

; Function Attrs: nounwind
define internal void @_Z4mainj(i32 %0) #0 {
entry:
  %id = call elementtype(i32) ptr @llvm.structured.alloca.p0()
  store i32 %0, ptr %id, align 4
  %1 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ [2 x <2 x i32>] }) @var.Constants, i64 0)
  %2 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x <2 x i32>]) %1, i64 0)
  %3 = load <2 x i32>, ptr %2, align 1
  %4 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ [2 x <2 x i32>] }) @var.Constants, i64 0)
  %5 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x <2 x i32>]) %4, i64 1)
  %6 = load <2 x i32>, ptr %5, align 1
  %7 = load i32, ptr %id, align 4
  %8 = insertelement <2 x i32> poison, i32 %7, i64 0
  %9 = insertelement <2 x i32> %8, i32 0, i64 1
  %10 = call <4 x i32> @spirv.Load(ptr @var.Texels, <2 x i32> %9, i32 0)
  %11 = shufflevector <4 x i32> %10, <4 x i32> %10, <2 x i32> <i32 0, i32 1>
  %12 = mul <2 x i32> %3, %11
  %13 = extractelement <2 x i32> %12, i32 0
  %14 = extractelement <2 x i32> %12, i32 1
  %15 = add i32 %13, %14
  %16 = mul <2 x i32> %6, %11
  %17 = extractelement <2 x i32> %16, i32 0
  %18 = extractelement <2 x i32> %16, i32 1
  %19 = add i32 %17, %18
  %20 = insertelement <2 x i32> poison, i32 %15, i64 0
  %21 = insertelement <2 x i32> %20, i32 %19, i64 1
  %22 = load i32, ptr %id, align 4
  %23 = zext i32 %22 to i64
  %24 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([0 x <2 x i32>]) @var.Out, i64 %23)
  store <2 x i32> %21, ptr %24, align 1
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare !spirv.operation !30 <4 x i32> @spirv.Load(ptr, <2 x i32>, i32) #1

; Function Attrs: nounwind
define void @main() #2 !spirv.entry !35 {
entry:
  %ref.tmp = call elementtype(i32) ptr @llvm.structured.alloca.p0()
  %0 = load i32, ptr @var., align 1
  store i32 %0, ptr %ref.tmp, align 4
  %1 = load i32, ptr %ref.tmp, align 4
  call void @_Z4mainj(i32 %1) #0
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @llvm.structured.alloca.p0() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.structured.gep.p0(ptr, ...) #4

attributes #0 = { nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind "hlsl.shader"="compute" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 0, !1, i32 0, i32 0, i32 0, i32 1, i32 0}
!1 = !{i32 1}
!2 = !{i32 2, !"Constants", !3, i32 2, !10, i32 1, !10, !10, !10}
!3 = !{i32 7, i32 0, !4, !"type.Constants", i32 0, !11, !"", !10}
!4 = !{!5}
!5 = !{i32 5, i32 2, !6, !"", i32 1, !11, !"Factors", !10}
!6 = !{!7}
!7 = !{i32 4, i32 2, !8, !"", i32 0, !11, !"", !10}
!8 = !{!9}
!9 = !{i32 1, i32 32, !10, !"", i32 0, !11, !"", !10}
!10 = !{}
!11 = !{i32 1, i32 0, i32 0, i32 0, i32 0}
!12 = !{i32 0, !13, i32 0, i32 0, i32 0, i32 1, i32 0}
!13 = !{i32 2}
!14 = !{i32 0, !"Texels", !15, i32 0, !10, i32 0, !10, !10, !10}
!15 = !{i32 8, i32 0, !8, !"", i32 0, !11, !"", !10}
!16 = !{i32 0, !17, i32 0, i32 0, i32 0, i32 1, i32 0}
!17 = !{i32 0}
!18 = !{i32 12, !"Out", !19, i32 3, !10, i32 0, !10, !10, !10}
!19 = !{i32 7, i32 0, !20, !"type.RWStructuredBuffer.v2uint", i32 0, !11, !"", !10}
!20 = !{!21}
!21 = !{i32 6, i32 0, !6, !"", i32 0, !11, !"", !10}
!22 = !{i32 0, !10, i32 1, i32 0, i32 0, i32 1, i32 0}
!23 = !{i32 12, !"counter.var.Out", !24, i32 3, !10, i32 0, !10, !10, !10}
!24 = !{i32 7, i32 0, !25, !"type.ACSBuffer.counter", i32 0, !11, !"", !10}
!25 = !{!26}
!26 = !{i32 2, i32 32, !10, !"", i32 0, !11, !"counter", !10}
!27 = !{i32 1, !"", !9, i32 0, !10, i32 0, !28, !10, !10}
!28 = !{!29}
!29 = !{i32 11, i32 29}
!30 = !{i32 95, !31, i32 1, i32 0, !10, i32 0, !"Load", !10}
!31 = !{!32, !33, !34, !33}
!32 = !{i32 5, i32 0, !""}
!33 = !{i32 0, i32 0, !""}
!34 = !{i32 3, i32 2, !""}
!35 = !{i32 5, !"main", !36, !1, !10, !10, i32 0}
!36 = !{!37}
!37 = !{i32 17, i32 2, i32 1, i32 1}
