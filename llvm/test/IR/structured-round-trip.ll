; Upstream's text survives text and bitcode, and needs no declarations.
; RUN: opt -S %s | FileCheck %s --implicit-check-not="Unknown intrinsic"
; RUN: opt %s | opt -S | FileCheck %s
; RUN: opt -S < %s | opt -S -passes=verify,logical-verify -o %t && FileCheck %s < %t
; Bitcode that the first release wrote must stay readable.
; RUN: opt -S %S/Inputs/structured-0.1.bc | FileCheck %s

%Pair = type { i32, [4 x float] }

; CHECK: c"elementtype(i8) ptr @llvm.structured.alloca.p0()"
@text = constant [48 x i8] c"elementtype(i8) ptr @llvm.structured.alloca.p0()"

; CHECK-LABEL: define float @read(
; CHECK-NEXT: %pair = call elementtype(%Pair) ptr @llvm.structured.alloca.p0(){{$}}
; CHECK-NEXT: %"odd name" = call elementtype({ ptr, target("spirv.Padding", 4) }) ptr @llvm.structured.alloca.p0(){{$}}
; CHECK-NEXT: %1 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Pair) %pair, i32 1, i64 %i)
; CHECK-NEXT: %2 = call ptr addrspace(3) (ptr addrspace(3), ...) @llvm.structured.gep.p3(ptr addrspace(3) elementtype([0 x i32]) %shared)
; CHECK-NEXT: %3 = load float, ptr %1
define float @read(i64 %i, ptr addrspace(3) %shared) {
  %pair = call elementtype(%Pair) ptr @llvm.structured.alloca.p0()
  %"odd name" = call elementtype({ ptr, target("spirv.Padding", 4) }) ptr @llvm.structured.alloca.p0()
  call void @llvm.lifetime.start.p0(ptr %pair)
  %1 = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%Pair) %pair, i32 1, i64 %i)
  %2 = call ptr addrspace(3) (ptr addrspace(3), ...) @llvm.structured.gep.p3(ptr addrspace(3) elementtype([0 x i32]) %shared)
  %3 = load float, ptr %1
  ret float %3
}

; CHECK-DAG: declare ptr @llvm.structured.alloca.p0() #
; CHECK-DAG: declare ptr @llvm.structured.gep.p0(ptr, ...) #
