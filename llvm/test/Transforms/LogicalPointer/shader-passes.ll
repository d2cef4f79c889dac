; RUN: opt -S -passes=logical-canonicalize %s | FileCheck %s --check-prefix=CANONICAL
; RUN: opt -S -passes=logical-inline-shader %s | FileCheck %s --check-prefix=INLINED --implicit-check-not=@helper
; RUN: opt -S -passes=logical-assign-bindings %s | FileCheck %s --check-prefix=BOUND

target triple = "spirv-unknown-vulkan1.3-compute"

; CANONICAL-LABEL: @helper(
; CANONICAL-NEXT: %v = call
; CANONICAL-NEXT: %[[ELEMENT:.*]] = {{.*}}(ptr elementtype({ [4 x float] }) %v, i32 0, i32 %i)
; CANONICAL-NEXT: store float 1.0{{.*}}, ptr %[[ELEMENT]]
define internal void @helper(i32 %i) {
  %v = call elementtype({ [4 x float] }) ptr @llvm.structured.alloca.p0()
  %wide = zext i32 %i to i64
  %element = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([4 x float]) %v, i64 %wide)
  store float 1.0, ptr %element
  ret void
}

; INLINED-LABEL: define void @main(
; INLINED: store float 1.0
; BOUND: %late = {{.*}}handlefrombinding{{.*}}(i32 0, i32 2,
; BOUND: %early = {{.*}}handlefrombinding{{.*}}(i32 0, i32 0,
define void @main(i32 %i) "hlsl.shader"="compute" {
  %fixed = call target("spirv.VulkanBuffer", [0 x i32], 12, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %late = call target("spirv.VulkanBuffer", [0 x i32], 12, 0) @llvm.spv.resource.handlefromimplicitbinding(i32 8, i32 0, i32 1, i32 0, ptr null)
  %early = call target("spirv.VulkanBuffer", [0 x i32], 12, 0) @llvm.spv.resource.handlefromimplicitbinding(i32 5, i32 0, i32 1, i32 0, ptr null)
  call void @helper(i32 %i)
  ret void
}
