//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Atomic updates and fences. Without `align`, an object is aligned to its size.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRATOMICOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRATOMICOPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"

def CIR_AtomicValue : AnyTypeOf<[CIR_IntType, CIR_BoolType, CIR_AnyFloat,
                                 CIR_PointerType]>;

defvar CIR_AtomicArguments = (ins CIR_SyncScopeKind:$sync_scope,
                                  OptionalAttr<CIR_Alignment>:$alignment,
                                  UnitAttr:$is_volatile);

defvar CIR_AtomicFormat = [{
  (`align` `(` $alignment^ `)`)? (`volatile` $is_volatile^)?
  `:` functional-type(operands, results) attr-dict
}];

def CIR_AtomicFetchOp : CIR_Op<"atomic.fetch", "atomic read, modify and write",
    "%r = cir.atomic.fetch xor relaxed syncscope(system) fetch_first %ptr, %int : (!cir.ptr<!s32i>, !s32i) -> !s32i",
    [CIR_IsPointee<"ptr", "val">, AllTypesMatch<["val", "result"]>],
    "The result is the new value, or with `fetch_first` the old one."> {
  let arguments = !con((ins CIR_PointerType:$ptr,
      AnyTypeOf<[CIR_IntType, CIR_AnyFloat]>:$val, CIR_AtomicFetchKind:$binop,
      CIR_MemOrder:$mem_order), CIR_AtomicArguments, (ins UnitAttr:$fetch_first));
  let results = (outs AnyType:$result);
  let assemblyFormat = !strconcat([{
    $binop $mem_order `syncscope` `(` $sync_scope `)`
    (`fetch_first` $fetch_first^)? $ptr `,` $val
  }], CIR_AtomicFormat);
  let hasVerifier = 1;
}

def CIR_AtomicXchgOp : CIR_Op<"atomic.xchg", "atomic exchange",
    "%r = cir.atomic.xchg acq_rel syncscope(system) %ptr, %int : (!cir.ptr<!s32i>, !s32i) -> !s32i",
    [CIR_IsPointee<"ptr", "val">, AllTypesMatch<["val", "result"]>]> {
  let arguments = !con((ins CIR_PointerType:$ptr, CIR_AtomicValue:$val,
                            CIR_MemOrder:$mem_order), CIR_AtomicArguments);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $mem_order `syncscope` `(` $sync_scope `)` (`volatile` $is_volatile^)?
    $ptr `,` $val (`align` `(` $alignment^ `)`)?
    `:` functional-type(operands, results) attr-dict
  }];
}

def CIR_AtomicCmpXchgOp : CIR_Op<"atomic.cmpxchg",
    "atomic compare and exchange",
    "%r, %ok = cir.atomic.cmpxchg weak success(release) failure(relaxed) syncscope(system) %ptr, %int, %int : (!cir.ptr<!s32i>, !s32i, !s32i) -> (!s32i, !cir.bool)",
    [CIR_IsPointee<"ptr", "expected">,
     AllTypesMatch<["expected", "desired", "old"]>]> {
  let arguments = !con((ins CIR_PointerType:$ptr, CIR_AtomicValue:$expected,
      CIR_AtomicValue:$desired, CIR_MemOrder:$succ_order,
      CIR_MemOrder:$fail_order), CIR_AtomicArguments, (ins UnitAttr:$weak));
  let results = (outs AnyType:$old, CIR_BoolType:$success);
  let assemblyFormat = !strconcat([{
    (`weak` $weak^)? `success` `(` $succ_order `)` `failure` `(` $fail_order `)`
    `syncscope` `(` $sync_scope `)` $ptr `,` $expected `,` $desired
  }], CIR_AtomicFormat);
  let hasVerifier = 1;
}

defvar CIR_AtomicFlagArguments = (ins CIR_PointerType:$ptr,
                                      CIR_MemOrder:$mem_order,
                                      OptionalAttr<CIR_Alignment>:$alignment,
                                      UnitAttr:$is_volatile);

def CIR_AtomicTestAndSetOp : CIR_Op<"atomic.test_and_set",
    "atomic setting of a byte, which gives whether it was set",
    "%r = cir.atomic.test_and_set acquire %void_ptr : !cir.ptr<!void> -> !cir.bool"> {
  let arguments = CIR_AtomicFlagArguments;
  let results = (outs CIR_BoolType:$result);
  let assemblyFormat = [{
    $mem_order $ptr (`volatile` $is_volatile^)? `:` qualified(type($ptr))
    `->` qualified(type($result)) attr-dict
  }];
}

def CIR_AtomicClearOp : CIR_Op<"atomic.clear", "atomic clearing of a byte",
    "cir.atomic.clear release %void_ptr : !cir.ptr<!void>"> {
  let arguments = CIR_AtomicFlagArguments;
  let assemblyFormat = [{
    $mem_order $ptr (`volatile` $is_volatile^)? `:` qualified(type($ptr))
    attr-dict
  }];
}

def CIR_AtomicFenceOp : CIR_Op<"atomic.fence", "fence",
    "cir.atomic.fence syncscope(single_thread) acq_rel"> {
  let arguments = (ins CIR_MemOrder:$ordering,
                       OptionalAttr<CIR_SyncScopeKind>:$syncscope);
  let assemblyFormat = "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict";
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRATOMICOPS_TD
