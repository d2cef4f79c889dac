; A variable outside the target's address space for allocas keeps its space.
; RUN: opt -S -passes=logical-inline-shader %s | FileCheck %s

target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK: %ordinary = alloca i32, align 4, addrspace(5)
; CHECK: store i32 1, ptr addrspace(5) %ordinary
define void @main() "hlsl.shader"="compute" {
  %ordinary = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %ordinary
  ret void
}
