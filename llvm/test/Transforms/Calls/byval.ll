; RUN: opt -passes=byval-in-place -S %s | FileCheck %s
; RUN: opt -passes=split-byval-loads -S %s | FileCheck %s --check-prefix=SPLIT

target triple = "x86_64-linux-gnu"

%Ray = type { [6 x float] }
@global = global %Ray zeroinitializer, align 8
@constant = constant %Ray zeroinitializer, align 8
@flag = global i32 0

; CHECK:      define dso_local <2 x float> @exported(ptr {{.*}}byval(%Ray)
; SPLIT-LABEL: @exported(
; SPLIT:        load <2 x float>, ptr %ray
; SPLIT:        load <1 x float>
; SPLIT:        load volatile <1 x float>
; SPLIT-NEXT:   shufflevector
define dso_local <2 x float> @exported(ptr readonly captures(none) byval(%Ray) align 8 %ray, ptr captures(none) %out) {
  store float 0.0, ptr %out
  %inside = load <2 x float>, ptr %ray
  %middle = getelementptr inbounds i8, ptr %ray, i64 12
  %across = load <2 x float>, ptr %middle, align 4
  %sum = fadd <2 x float> %inside, %across
  ret <2 x float> %sum
}

; CHECK: define internal float @local(ptr noalias readonly align 8 captures(none) dereferenceable(24) %ray)
define internal float @local(ptr readonly captures(none) byval(%Ray) align 8 %ray) {
  %x = load float, ptr %ray
  ret float %x
}

; CHECK: define internal void @writes(ptr byval(%Ray)
define internal void @writes(ptr byval(%Ray) align 8 captures(none) %ray) {
  store float 1.0, ptr %ray
  ret void
}

define weak dso_local void @replaceable(ptr readonly captures(none) byval(%Ray) align 8 %ray) {
  ret void
}

; CHECK-LABEL: define void @caller(
; CHECK:      {{^  %[0-9]+}} = call <2 x float> @exported.inplace(ptr align 8 %ray, ptr %out)
; CHECK-NEXT: call <2 x float> @exported(ptr byval(%Ray) align 8 %ray, ptr %ray)
; CHECK-NEXT: call <2 x float> @exported(ptr byval(%Ray) align 8 @global, ptr %out)
; CHECK-NEXT: call float @local(ptr align 8 %ray)
; CHECK-NEXT: call void @writes(ptr byval(%Ray)
; CHECK-NEXT: call void @replaceable(ptr byval(%Ray)
define void @caller(ptr %out) {
  %ray = alloca %Ray, align 8
  tail call <2 x float> @exported(ptr byval(%Ray) align 8 %ray, ptr %out)
  call <2 x float> @exported(ptr byval(%Ray) align 8 %ray, ptr %ray)
  call <2 x float> @exported(ptr byval(%Ray) align 8 @global, ptr %out)
  call float @local(ptr byval(%Ray) align 8 %ray)
  call void @writes(ptr byval(%Ray) align 8 %ray)
  call void @replaceable(ptr byval(%Ray) align 8 %ray)
  ret void
}

define dso_local float @waits(ptr readonly captures(none) byval(%Ray) align 8 %ray, ptr captures(none) %flag) memory(argmem: readwrite) {
  atomicrmw xchg ptr %flag, i32 1 seq_cst
  %x = load float, ptr %ray
  ret float %x
}

; Another thread may write to a source once the callee has synchronised with it.
; CHECK-LABEL: define void @threaded(
; CHECK:      call float @waits(ptr byval(%Ray) align 8 @global
; CHECK-NEXT: call float @waits(ptr byval(%Ray) align 8 %shared
; CHECK-NEXT: call float @waits.inplace(ptr align 8 %own
; CHECK-NEXT: call float @waits.inplace(ptr align 8 @constant
; CHECK-NEXT: call float @waits.inplace(ptr align 8 @global
define void @threaded(ptr %mailbox) {
  %own = alloca %Ray, align 8
  %shared = alloca %Ray, align 8
  store ptr %shared, ptr %mailbox
  call float @waits(ptr byval(%Ray) align 8 @global, ptr @flag)
  call float @waits(ptr byval(%Ray) align 8 %shared, ptr @flag)
  call float @waits(ptr byval(%Ray) align 8 %own, ptr @flag)
  call float @waits(ptr byval(%Ray) align 8 @constant, ptr @flag)
  call float @waits(ptr byval(%Ray) align 8 @global, ptr @flag) nosync
  ret void
}

; CHECK: define internal <2 x float> @exported.inplace(ptr noalias readonly
