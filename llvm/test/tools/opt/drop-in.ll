; Without Strut's passes, opt does what the stock one does.
; RUN: opt -O2 %s -o %t.ours && %stock-opt -O2 %s -o %t.stock
; RUN: cmp %t.ours %t.stock
; RUN: opt -passes=mem2reg -S < %s | FileCheck %s
; RUN: not opt -passes=no-such-pass %s -disable-output 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNKNOWN

; CHECK-LABEL: @twice(
; CHECK-NEXT: %sum = add i32 %x, %x
; UNKNOWN: unknown pass name 'no-such-pass'

target triple = "x86_64-unknown-linux-gnu"

define i32 @twice(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %value = load i32, ptr %slot
  %sum = add i32 %value, %value
  ret i32 %sum
}
