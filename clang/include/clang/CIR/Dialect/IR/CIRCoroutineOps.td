//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Defines the ops of coroutines, which cir-lowering-prepare turns into jumps and
// the intrinsics of LLVM, and those intrinsics as upstream ClangIR has them.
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

//===----------------------------------------------------------------------===//
// LLVM's intrinsics, with their tokens
//===----------------------------------------------------------------------===//

def CIR_TokenNoneOp : CIR_Op<"token.none", "token that stands for nothing",
                             "%r = cir.token.none", [Pure]> {
  let results = (outs CIR_TokenType:$result);
  let assemblyFormat = "attr-dict";
}

// `before` makes the operands of the example, and `call` follows the op's name.
class CIR_CoroIntrinsicOp<string name, dag operands, dag values, string call,
                          string before = "", string details = "">
    : CIR_Op<"coro.intrinsic." # name, "`llvm.coro." # name # "`",
             before # !if(!empty(values), "", "%r = ") #
             "cir.coro.intrinsic." # name # call, [], details> {
  let arguments = operands;
  let results = values;
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    mlir::ParseResult $cppClass::parse(mlir::OpAsmParser &parser,
                                       mlir::OperationState &state) {
      return detail::parseCoroIntrinsic(parser, state);
    }
    void $cppClass::print(mlir::OpAsmPrinter &printer) {
      detail::printCoroIntrinsic(printer, *this);
    }
  }];
}

defvar CIR_NoToken = "%none = cir.token.none\n";
defvar CIR_NotSet = "%no = cir.const #cir.bool<false> : !cir.bool\n";
defvar CIR_Sixteen = "%align = cir.const #cir.int<16> : !s32i\n";

def CIR_CoroIdOp : CIR_CoroIntrinsicOp<"id",
    (ins CIR_IntType:$align, CIR_PointerType:$promise,
         CIR_PointerType:$function, CIR_PointerType:$parts),
    (outs CIR_TokenType:$result),
    "(%align, %null, %null, %null) : (!s32i, !cir.ptr<!void>, !cir.ptr<!void>, !cir.ptr<!void>) -> !cir.token",
    CIR_Sixteen # "%null = cir.const #cir.ptr<null> : !cir.ptr<!void>\n", [{
  These ops are emitted as they are written. LLVM splits a function that has the
  attribute `coroutine`, which may have only one of this op.
}]>;

def CIR_CoroAllocOp : CIR_CoroIntrinsicOp<"alloc", (ins CIR_TokenType:$id),
    (outs CIR_BoolType:$result), "(%none) : (!cir.token) -> !cir.bool",
    CIR_NoToken>;

class CIR_CoroMemoryOp<string name> : CIR_CoroIntrinsicOp<name,
    (ins CIR_TokenType:$id, CIR_PointerType:$addr), (outs CIR_PointerType:$result),
    "(%none, %void_ptr) : (!cir.token, !cir.ptr<!void>) -> !cir.ptr<!void>",
    CIR_NoToken>;
def CIR_CoroBeginOp : CIR_CoroMemoryOp<"begin">;
def CIR_CoroFreeOp : CIR_CoroMemoryOp<"free">;

class CIR_CoroLayoutOp<string name> : CIR_CoroIntrinsicOp<name, (ins),
    (outs CIR_IntType:$result), "() : () -> !u64i">;
def CIR_CoroSizeOp : CIR_CoroLayoutOp<"size">;
def CIR_CoroAlignOp : CIR_CoroLayoutOp<"align">;

class CIR_CoroHandleOp<string name, dag values = (outs), string type = "()">
    : CIR_CoroIntrinsicOp<name, (ins CIR_PointerType:$handle), values,
                          "(%void_ptr) : (!cir.ptr<!void>) -> " # type>;
def CIR_CoroResumeOp : CIR_CoroHandleOp<"resume">;
def CIR_CoroDestroyOp : CIR_CoroHandleOp<"destroy">;
def CIR_CoroDoneOp : CIR_CoroHandleOp<"done", (outs CIR_BoolType:$result),
                                      "!cir.bool">;
def CIR_CoroSaveOp : CIR_CoroHandleOp<"save", (outs CIR_TokenType:$result),
                                      "!cir.token">;

def CIR_CoroSuspendOp : CIR_CoroIntrinsicOp<"suspend",
    (ins CIR_TokenType:$save, CIR_BoolType:$is_final), (outs CIR_IntType:$result),
    "(%none, %no) : (!cir.token, !cir.bool) -> !s8i", !strconcat(CIR_NoToken, CIR_NotSet)>;

def CIR_CoroEndOp : CIR_CoroIntrinsicOp<"end",
    (ins CIR_PointerType:$handle, CIR_BoolType:$unwind, CIR_TokenType:$token),
    (outs), "(%void_ptr, %no, %none) : (!cir.ptr<!void>, !cir.bool, !cir.token) -> ()",
    !strconcat(CIR_NoToken, CIR_NotSet)>;

def CIR_CoroPromiseOp : CIR_CoroIntrinsicOp<"promise",
    (ins CIR_PointerType:$addr, CIR_IntType:$align, CIR_BoolType:$from_promise),
    (outs CIR_PointerType:$result),
    "(%void_ptr, %align, %no) : (!cir.ptr<!void>, !s32i, !cir.bool) -> !cir.ptr<!void>",
    !strconcat(CIR_Sixteen, CIR_NotSet)>;

def CIR_CoroNoopOp : CIR_CoroIntrinsicOp<"noop", (ins),
    (outs CIR_PointerType:$result), "() : () -> !cir.ptr<!void>">;

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRCOROUTINEOPS_TD
