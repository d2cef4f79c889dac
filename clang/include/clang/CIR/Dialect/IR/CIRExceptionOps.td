//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Exceptions: as C++ throws and catches them, and as landing pads.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIREXCEPTIONOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIREXCEPTIONOPS_TD

include "clang/CIR/Dialect/IR/CIRControlFlowOps.td"
include "mlir/IR/OpAsmInterface.td"

// An op that stands in a handler.
class CIR_InHandler<string line> {
  string text = "cir.try {\n  cir.yield\n} catch all (%token: !cir.eh_token) {\n  "
                # line # "\n  cir.yield\n}";
}

def CIR_TryOp : CIR_Op<"try", "statements, and handlers of their exceptions",
    "cir.try {\n  %r = cir.call @callee(%int) : (!s32i) -> !s32i\n  cir.yield\n} catch [type "
    # "#cir.global_view<@counter> : !cir.ptr<!u8i>] (%token: !cir.eh_token) {\n  cir.yield\n}",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>], [{
  The first handler that matches runs. `catch all` matches any exception, and
  `filter [types]` one that is of none of the types. If none matches, unwinding
  goes on.
}]> {
  let arguments = (ins ArrayAttr:$clauses);
  let regions = (region MinSizedRegion<1>:$body,
                        VariadicRegion<MinSizedRegion<1>>:$handlers);
  let assemblyFormat = [{
    custom<NestedRegion>($body) `` custom<Handlers>($clauses, $handlers)
    attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_AllocExceptionOp : CIR_Op<"alloc.exception",
    "memory for an object that is to be thrown",
    "%r = cir.alloc.exception 4 -> !cir.ptr<!s32i>"> {
  let arguments = (ins I64Attr:$size);
  let results = (outs CIR_PointerType:$addr);
  let assemblyFormat = "$size `->` qualified(type($addr)) attr-dict";
}

def CIR_FreeExceptionOp : CIR_Op<"free.exception",
    "release of an exception that was never thrown",
    "cir.free.exception %ptr : !cir.ptr<!s32i>"> {
  let arguments = (ins CIR_PointerType:$addr);
  let assemblyFormat = "$addr `:` qualified(type($addr)) attr-dict";
}

def CIR_ThrowOp : CIR_Op<"throw", "`throw` expression",
    "cir.throw %ptr : !cir.ptr<!s32i>, @counter",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>], [{
  The symbols are the object's type information and its destructor. Without
  operands, this throws the exception that is being handled.
}]> {
  let arguments = (ins Optional<CIR_PointerType>:$exception,
                       OptionalAttr<FlatSymbolRefAttr>:$type_info,
                       OptionalAttr<FlatSymbolRefAttr>:$dtor);
  let assemblyFormat = [{
    ($exception^ `:` qualified(type($exception)))? (`` `,` $type_info^)?
    (`` `,` $dtor^)? attr-dict
  }];
  let hasVerifier = 1;
}

class CIR_ExceptionAddressOp<string mnemonic, string opSummary,
                             string details = "">
    : CIR_Op<mnemonic, opSummary, CIR_InHandler<"%r = cir." # mnemonic #
             " %token -> !cir.ptr<!void>">.text, [], details> {
  let arguments = (ins CIR_EHTokenType:$token);
  let results = (outs CIR_PointerType:$addr);
  let assemblyFormat = "$token `->` qualified(type($addr)) attr-dict";
}

def CIR_BeginCatchOp : CIR_ExceptionAddressOp<"begin_catch",
    "start of the handling of an exception", [{
  The result is the address of the part that matched the handler, or the value
  of a thrown pointer.
}]>;

def CIR_EHObjectOp : CIR_ExceptionAddressOp<"eh.object",
    "address of an exception that is not yet being handled",
    "A handler's parameter is constructed from it, before `cir.begin_catch`.">;

def CIR_EHHeaderOp : CIR_ExceptionAddressOp<"eh.header",
    "address of the unwinder's record of an exception">;

def CIR_EndCatchOp : CIR_Op<"end_catch", "end of the handling of an exception",
    "cir.end_catch nothrow", [],
    "Without `nothrow`, the exception's destructor may throw."> {
  let arguments = (ins UnitAttr:$nothrow);
  let assemblyFormat = "(`nothrow` $nothrow^)? attr-dict";
}

class CIR_GiveUpOp<string mnemonic, string opSummary, string details = "">
    : CIR_Op<mnemonic, opSummary,
             CIR_InHandler<"cir." # mnemonic # " %token">.text, [], details> {
  let arguments = (ins CIR_EHTokenType:$token);
  let assemblyFormat = "$token attr-dict";
}

def CIR_EHTerminateOp : CIR_GiveUpOp<"eh.terminate",
    "end of the program over an exception",
    "Calls the function's `terminate`, or else `std::terminate`.">;

def CIR_EHUnexpectedOp : CIR_GiveUpOp<"eh.unexpected",
    "report of an exception that `throw(...)` does not list">;

//===----------------------------------------------------------------------===//
// What cir-lowering-prepare leaves of cleanups and handlers
//===----------------------------------------------------------------------===//

defvar CIR_PadExample = "%r = cir.call @callee(%int) unwind \"pad\" : (!s32i) -> !s32i\ncir.eh.pad {\n  cir.label \"pad\"\n  %header, %selector = cir.eh.inflight_exception cleanup [] : !cir.ptr<!void>, !s32i\n  cir.resume.flat %header, %selector : !cir.ptr<!void>, !s32i\n}";

def CIR_PadOp : CIR_RegionOp<"eh.pad", "code that only its labels lead into",
    CIR_PadExample, [], "A `cir.yield` goes on after the op."> {
  let regions = (region MinSizedRegion<1>:$body);
  let builders = [OpBuilder<(ins), [{ $_state.addRegion(); }]>];
  let assemblyFormat = "custom<NestedRegion>($body) attr-dict";
}

def CIR_InflightExceptionOp : CIR_Op<"eh.inflight_exception",
    "arrival of an exception", CIR_PadExample,
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>], [{
  Comes first where a call unwinds to. The clauses are those of every `cir.try`
  around the call: a type, `unit` for any, or a list for a filter. The selector
  is the `cir.eh.typeid` of the type that matched, and negative for a filter.
}]> {
  let arguments = (ins UnitAttr:$cleanup, ArrayAttr:$clauses);
  let results = (outs CIR_PointerType:$header, CIR_SelectorType:$selector);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def CIR_EHTypeIdOp : CIR_Op<"eh.typeid", "selector of a handler's type",
    "%r = cir.eh.typeid @counter : !s32i",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$type_info);
  let results = (outs CIR_SelectorType:$selector);
  let assemblyFormat = [{
    $type_info `` custom<SelectorType>(type($selector)) attr-dict
  }];
}

def CIR_ResumeFlatOp : CIR_Op<"resume.flat", "unwinding out of the function",
    CIR_PadExample, [Terminator]> {
  let arguments = (ins CIR_PointerType:$header, CIR_SelectorType:$selector);
  let assemblyFormat = [{
    $header `,` $selector attr-dict
    `` custom<ExceptionTypes>(type($header), type($selector))
  }];
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIREXCEPTIONOPS_TD
