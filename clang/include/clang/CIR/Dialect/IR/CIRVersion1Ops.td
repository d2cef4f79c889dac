//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Ops that only version 1 of the text has. Reading a function replaces them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRVERSION1OPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRVERSION1OPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"

defvar CIR_UnwindingExample = "%0 = cir.call @callee(%int) {cir.holds_unwinding} : (!s32i) -> !s32i\n%r = cir.unwinding : !cir.bool\ncir.if %r {\n  cir.resume\n}";

def CIR_UnwindingOp : CIR_Op<"unwinding", "whether a call was left by unwinding",
    CIR_UnwindingExample, [], [{
  A call with `cir.holds_unwinding` comes back even if the stack is being
  unwound, and its result is then poison. This op tells whether that is how
  the function's latest such call ended.
}]> {
  let results = (outs CIR_BoolType:$result);
  let assemblyFormat = "`:` qualified(type($result)) attr-dict";
}

def CIR_ResumeOp : CIR_Op<"resume", "go on with unwinding",
    CIR_UnwindingExample, [], [{
  Leaves the function, with the unwinding that a call held last.
}]> {
  let assemblyFormat = "attr-dict";
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRVERSION1OPS_TD
