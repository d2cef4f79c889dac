//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Defines the ops of coroutines, which cir-lowering-prepare turns into jumps and
// the intrinsics of LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRCOROUTINEOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRCOROUTINEOPS_TD

include "clang/CIR/Dialect/IR/CIRControlFlowOps.td"

class CIR_InCoroutine<string lines> {
  string text = "%promise = cir.alloca !s32i, !cir.ptr<!s32i>, [\"promise\"] {alignment = 4 : i64}\n"
                # "cir.coroutine %promise : !cir.ptr<!s32i> align(16) {\n  "
                # "%frame = cir.call_llvm_intrinsic \"coro.begin\" %void_ptr : (!cir.ptr<!void>) -> !cir.ptr<!void>\n  " # lines
                # "\n  cir.yield\n}";
}

defvar CIR_AwaitExample = CIR_InCoroutine<"cir.await(user, ready : {\n    cir.yield %bool : !cir.bool\n  }, suspend : {\n    cir.yield %bool : !cir.bool\n  })">.text;

def CIR_CoroutineOp : CIR_Op<"coroutine", "life of a coroutine's frame",
    CIR_AwaitExample, [NoRegionArguments], [{
  The body gets the frame with the intrinsics `coro.alloc` and `coro.begin`, and
  frees it in a cleanup. The operand is the slot of the promise, and `align` is
  what the allocator gives. The first call goes on after this op, when the body
  has ended or is first suspended. A function has at most one.
}]> {
  let arguments = (ins CIR_PointerType:$promise, CIR_Alignment:$alignment);
  let regions = (region MinSizedRegion<1>:$body);
  let assemblyFormat = [{
    $promise `:` qualified(type($promise)) `align` `(` $alignment `)`
    custom<NestedRegion>($body) attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_AwaitOp : CIR_Op<"await", "point at which a coroutine may be suspended",
    CIR_AwaitExample, [NoRegionArguments], [{
  Unless `ready` yields true, `suspend` runs, and yields whether to suspend. That
  runs no cleanup. A coroutine that is resumed goes on after the op. One that is
  destroyed leaves its `cir.coroutine` from here, through the cleanups.
}]> {
  let arguments = (ins CIR_AwaitKind:$kind);
  let regions = (region MinSizedRegion<1>:$ready, MinSizedRegion<1>:$suspend);
  let assemblyFormat = [{
    `(` $kind `,` `ready` `:` custom<NestedRegion>($ready) `,`
    `suspend` `:` custom<NestedRegion>($suspend) `)` attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_CoroUnwindOp : CIR_Op<"coro.unwind", "exception that ends a coroutine",
    CIR_InCoroutine<"cir.cleanup.scope {\n    cir.yield\n  } cleanup eh {\n    cir.coro.unwind\n    cir.yield\n  }">.text,
    [HasParent<"CleanupScopeOp">], [{
  Stands in an `eh` cleanup. A coroutine that has been resumed counts as done,
  and the exception leaves the function with no further cleanup, since the frame
  is its owner's to destroy. In the first call, unwinding goes on.
}]> {
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRCOROUTINEOPS_TD
