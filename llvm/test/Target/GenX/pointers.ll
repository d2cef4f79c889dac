; The command line of Intel's tests, on a module as they write it.
; DEFINE: %{target} = -march=genx64 -mcpu=Gen9 -mtriple=spir64
; RUN: opt -GenXRegionCollapsing %{target} -S < %s | FileCheck %s
; RUN: opt -passes=GenXRegionCollapsing %{target} -S < %s | FileCheck %s
; RUN: %stock-opt -load-pass-plugin=%build/lib/StrutPasses.so \
; RUN:   -passes=GenXRegionCollapsing %{target} -S < %s | FileCheck %s

; The flag takes its place among the passes.
; RUN: opt -passes=sroa -GenXRegionCollapsing %{target} -print-pipeline-passes \
; RUN:   -disable-output %s | FileCheck %s --check-prefix=AFTER
; RUN: opt -GenXRegionCollapsing -passes=dce %{target} -print-pipeline-passes \
; RUN:   -disable-output %s | FileCheck %s --check-prefix=BEFORE
; AFTER: sroa{{.*}}GenXRegionCollapsing
; BEFORE: GenXRegionCollapsing{{.*}}dce

target datalayout = "e-p:64:64-p3:32:32-i64:64-n8:16:32"
target triple = "genx64-unknown-unknown"

%pair = type { i8, [3 x double] }

declare %pair* @llvm.genx.rdregioni.p0pair.v1p0pair.i16(<1 x %pair*>, i32, i32, i32, i16, i32)
declare <1 x i32*> @llvm.genx.rdregioni.any.suffix(i32*, i32, i32, i32, i16, i32)
declare <4 x i8 addrspace(3)*> @llvm.genx.rdregioni.outer(<8 x i8 addrspace(3)*>, i32, i32, i32, i16, i32)
declare i8 addrspace(3)* @llvm.genx.rdregioni(<4 x i8 addrspace(3)*>, i32, i32, i32, i16, i32)

; CHECK-LABEL: @round_trip(
; CHECK-NEXT: ret <1 x i64> %address
define <1 x i64> @round_trip(<1 x i64> %address) {
  %vector = inttoptr <1 x i64> %address to <1 x %pair*>
  %scalar = call %pair* @llvm.genx.rdregioni.p0pair.v1p0pair.i16(<1 x %pair*> %vector, i32 0, i32 1, i32 1, i16 0, i32 undef)
  %cast = bitcast %pair* %scalar to i32*
  %again = call <1 x i32*> @llvm.genx.rdregioni.any.suffix(i32* %cast, i32 0, i32 1, i32 1, i16 0, i32 undef)
  %result = ptrtoint <1 x i32*> %again to <1 x i64>
  ret <1 x i64> %result
}

; These pointers have four bytes, so this is element 1 + 3 * 2.
; CHECK-LABEL: @local_pointers(
; CHECK-NEXT: %inner = call ptr addrspace(3) {{.*}}(<8 x ptr addrspace(3)> %v, i32 0, i32 1, i32 1, i16 28,
define i8 addrspace(3)* @local_pointers(<8 x i8 addrspace(3)*> %v) {
  %outer = call <4 x i8 addrspace(3)*> @llvm.genx.rdregioni.outer(<8 x i8 addrspace(3)*> %v, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %inner = call i8 addrspace(3)* @llvm.genx.rdregioni(<4 x i8 addrspace(3)*> %outer, i32 0, i32 1, i32 1, i16 12, i32 undef)
  ret i8 addrspace(3)* %inner
}

; CHECK: !genx.kernels =
!genx.kernels = !{!0}
!0 = !{<1 x i64> (<1 x i64>)* @round_trip, !"round_trip"}
