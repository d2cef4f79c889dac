; RUN: opt -passes=mark-only-calls -S %s | FileCheck %s --implicit-check-not=alwaysinline

target triple = "x86_64-linux-gnu"

declare void @use(ptr)

; CHECK:      Function Attrs: alwaysinline
; CHECK-NEXT: define internal void @once(
define internal void @once() {
  call void @use(ptr null)
  ret void
}

define internal void @twice() {
  call void @use(ptr null)
  ret void
}

define internal void @forbidden() noinline {
  ret void
}

define internal void @other_features() "target-features"="+avx2" {
  call void @use(ptr null)
  ret void
}

define internal void @large_frame() {
  %slot = alloca [4096 x i8]
  call void @use(ptr %slot)
  ret void
}

define internal void @unlikely() {
  call void @use(ptr null)
  call void @use(ptr null)
  call void @use(ptr null)
  call void @use(ptr null)
  ret void
}

define void @caller(i1 %fails) {
  call void @once()
  call void @twice()
  call void @twice()
  call void @forbidden()
  call void @other_features()
  call void @large_frame()
  br i1 %fails, label %rare, label %end, !prof !0
rare:
  call void @unlikely()
  br label %end
end:
  ret void
}

; CHECK: attributes #{{.*}} = { alwaysinline }
!0 = !{!"branch_weights", i32 1, i32 2000}
