; RUN: rm -f %t && not opt -S %s -o %t 2>&1 | FileCheck %s
; RUN: not test -e %t

define void @f(ptr %p, i32 %i) {
  ; CHECK-DAG: an index into a struct is out of bounds (in function 'f')
  call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ i32 }) %p, i32 1)
  ; CHECK-DAG: an index into a struct must be a constant
  call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype({ i32 }) %p, i32 %i)
  ; CHECK-DAG: has more indices than its type has levels
  call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x i32]) %p, i32 0, i32 0)
  ; CHECK-DAG: must be i32 or i64
  call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x i32]) %p, i8 0)
  ; CHECK-DAG: the base of a structured GEP needs an elementtype attribute
  call ptr (ptr, ...) @llvm.structured.gep.p0(ptr %p, i32 0)
  ; CHECK-DAG: must keep the address space of its base
  call ptr addrspace(1) (ptr, ...) @llvm.structured.gep.p1(ptr elementtype(i32) %p)
  ; CHECK-DAG: a structured alloca needs an elementtype attribute on its result
  call ptr @llvm.structured.alloca.p0()
  ret void
}
