//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Allocation, accesses, and the steps from one address to another.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRMEMORYOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRMEMORYOPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"

def CIR_AllocaOp : CIR_Op<"alloca", "local variable",
    "%r = cir.alloca !s32i, !cir.ptr<!s32i>, [\"len\", init] {alignment = 4 : i64}",
    [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>], [{
    Without a size operand this is one slot of the function's frame, wherever
    it stands. `scoped` says that the contents live only from here to the end
    of the region. `init` and `const` describe the declaration.
  }]> {
  let arguments = (ins Optional<CIR_IntType>:$dynAllocSize, StrAttr:$name,
                       CIR_Alignment:$alignment, UnitAttr:$init,
                       UnitAttr:$constant, UnitAttr:$scoped);
  let results = (outs Res<CIR_PointerType, "",
                          [MemAlloc<AutomaticAllocationScopeResource>]>:$addr);
  let extraClassDeclaration = [{
    mlir::Type getAllocaType() { return getType().getPointee(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

class CIR_LifetimeOp<string mnemonic, string opSummary>
    : CIR_Op<mnemonic, opSummary,
             "cir." # mnemonic # " %slot : !cir.ptr<!s32i>",
             [DeclareOpInterfaceMethods<PromotableOpInterface>]> {
  let arguments = (ins Arg<CIR_PointerType, "", [MemWrite]>:$addr);
  let assemblyFormat = "$addr `:` qualified(type($addr)) attr-dict";
  let extraClassDefinition = [{
    bool $cppClass::canUsesBeRemoved(
        const llvm::SmallPtrSetImpl<mlir::OpOperand *> &,
        llvm::SmallVectorImpl<mlir::OpOperand *> &, const mlir::DataLayout &) {
      return true;
    }
    mlir::DeletionKind $cppClass::removeBlockingUses(
        const llvm::SmallPtrSetImpl<mlir::OpOperand *> &, mlir::OpBuilder &) {
      return mlir::DeletionKind::Delete;
    }
  }];
}
def CIR_LifetimeStartOp : CIR_LifetimeOp<"lifetime.start",
                                         "start of a local's lifetime">;
def CIR_LifetimeEndOp : CIR_LifetimeOp<"lifetime.end",
                                       "end of a local's lifetime">;

defvar CIR_AccessArguments = (ins
  OptionalAttr<CIR_Alignment>:$alignment,
  UnitAttr:$is_volatile,
  UnitAttr:$nontemporal,
  OptionalAttr<CIR_SyncScopeKind>:$sync_scope,
  OptionalAttr<CIR_MemOrder>:$mem_order,
  OptionalAttr<CIR_MDNodeAttr>:$tbaa);

defvar CIR_AccessFlags = [{
  (`volatile` $is_volatile^)? (`nontemporal` $nontemporal^)?
}];
defvar CIR_AccessFormat = [{
  (`align` `(` $alignment^ `)`)? (`syncscope` `(` $sync_scope^ `)`)?
  (`atomic` `(` $mem_order^ `)`)?
}];

defvar CIR_AccessTraits = [
  DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
  DeclareOpInterfaceMethods<PromotableMemOpInterface>];

def CIR_LoadOp : CIR_Op<"load", "load",
    "%r = cir.load align(4) %ptr : !cir.ptr<!s32i>, !s32i",
    CIR_AccessTraits # [CIR_IsPointee<"addr", "result">],
    [{
    Without `align`, the address is aligned as the type is. `invariant` says that
    the memory never changes.
  }]> {
  let arguments = !con((ins CIR_PointerType:$addr), CIR_AccessArguments,
                       (ins UnitAttr:$isDeref, UnitAttr:$invariant));
  let results = (outs CIR_AnyValue:$result);
  let assemblyFormat = !strconcat("(`deref` $isDeref^)?", CIR_AccessFlags,
                                  "(`invariant` $invariant^)?",
                                  CIR_AccessFormat, [{
    $addr `:` qualified(type($addr)) `,` type($result) attr-dict
  }]);
  let builders = [OpBuilder<(ins "mlir::Value":$addr,
                                 CArg<"mlir::IntegerAttr", "{}">:$alignment), [{
    $_state.addOperands(addr);
    $_state.addTypes(mlir::cast<PointerType>(addr.getType()).getPointee());
    $_state.getOrAddProperties<Properties>().alignment = alignment;
  }]>];
  let skipDefaultBuilders = 1;
  let extraClassDeclaration = [{
    bool isSimple() { return !getIsVolatile() && !getMemOrderAttr(); }
  }];
  let hasVerifier = 1;
}

def CIR_StoreOp : CIR_Op<"store", "store",
    "cir.store align(4) %int, %ptr : !s32i, !cir.ptr<!s32i>",
    CIR_AccessTraits # [CIR_IsPointee<"addr", "value">]> {
  let arguments = !con((ins CIR_AnyValue:$value, CIR_PointerType:$addr),
                       CIR_AccessArguments);
  let assemblyFormat = !strconcat(CIR_AccessFlags, CIR_AccessFormat) # [{
    $value `,` $addr attr-dict `:` type($value) `,` qualified(type($addr))
  }];
  let builders = [OpBuilder<(ins "mlir::Value":$value, "mlir::Value":$addr,
                                 CArg<"mlir::IntegerAttr", "{}">:$alignment), [{
    $_state.addOperands({value, addr});
    $_state.getOrAddProperties<Properties>().alignment = alignment;
  }]>];
  let skipDefaultBuilders = 1;
  let extraClassDeclaration = [{
    bool isSimple() { return !getIsVolatile() && !getMemOrderAttr(); }
  }];
  let hasVerifier = 1;
}

def CIR_CopyOp : CIR_Op<"copy", "copy of an object",
    "cir.copy %pair_ptr to %pair_ptr : !cir.ptr<!rec_Pair>",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>], [{
    The two objects are the same or do not overlap. An alignment that is left out
    is the type's. If the address spaces differ, the source's type comes first
    and the destination's after it.
  }]> {
  let arguments = (ins CIR_PointerType:$dst, CIR_PointerType:$src,
                       OptionalAttr<CIR_Alignment>:$dst_alignment,
                       OptionalAttr<CIR_Alignment>:$src_alignment,
                       UnitAttr:$is_volatile, UnitAttr:$skip_tail_padding);
  let assemblyFormat = [{
    $src (`align` `(` $src_alignment^ `)`)? `to`
    $dst (`align` `(` $dst_alignment^ `)`)? (`volatile` $is_volatile^)?
    (`skip_tail_padding` $skip_tail_padding^)? attr-dict
    `:` custom<CopyTypes>(type($src), type($dst))
  }];
  let hasVerifier = 1;
}

def CIR_GetMemberOp : CIR_Op<"get_member", "address of a record's member",
    [{%r = cir.get_member %pair_ptr[1] {name = "b"} : !cir.ptr<!rec_Pair> -> !cir.ptr<!s32i>}],
    [Pure], "The record lies inside an object, unless `wraps` is set."> {
  let arguments = (ins CIR_PointerTo<"::cir::RecordType", "a record">:$addr,
                       StrAttr:$name, IndexAttr:$index_attr, UnitAttr:$wraps);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $addr `[` $index_attr `]` attr-dict
    `:` qualified(type($addr)) `->` qualified(type($result))
  }];
  let extraClassDeclaration = [{
    uint64_t getIndex() { return getIndexAttrAttr().getInt(); }
    RecordType getRecordType() {
      return mlir::cast<RecordType>(getAddr().getType().getPointee());
    }
  }];
  let hasVerifier = 1;
}

def CIR_ExtractMemberOp : CIR_Op<"extract_member", "member of a struct value",
    "%r = cir.extract_member %pair[1] : !rec_Pair -> !s32i", [Pure]> {
  let arguments = (ins CIR_AnyRecord:$record, I64Attr:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $record `[` $index `]` attr-dict `:` type($record) `->` type($result)
  }];
  let hasVerifier = 1;
}

def CIR_InsertMemberOp : CIR_Op<"insert_member",
    "struct value with one member replaced",
    "%r = cir.insert_member %pair[1], %int : !rec_Pair, !s32i",
    [Pure, AllTypesMatch<["record", "result"]>]> {
  let arguments = (ins CIR_AnyRecord:$record, I64Attr:$index, AnyType:$value);
  let results = (outs CIR_AnyRecord:$result);
  let assemblyFormat = [{
    $record `[` $index `]` `,` $value attr-dict
    `:` type($record) `,` type($value)
  }];
  let hasVerifier = 1;
}

defvar CIR_StrideDetails = [{
  The address stays inside its object, unless `wraps` is set. `nuw` says that
  the step is forwards.
}];

def CIR_GetElementOp : CIR_Op<"get_element", "address of an array's element",
    "%r = cir.get_element %array_ptr[%int : !s32i] : !cir.ptr<!cir.array<!s32i x 4>> -> !cir.ptr<!s32i>",
    [Pure], CIR_StrideDetails> {
  let arguments = (ins CIR_PointerTo<"::cir::ArrayType", "an array">:$base,
                       CIR_IntType:$index, UnitAttr:$wraps, UnitAttr:$nuw);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $base `[` $index `:` qualified(type($index)) `]`
    `:` qualified(type($base)) `->` qualified(type($result)) attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_PtrStrideOp : CIR_Op<"ptr_stride", "pointer plus a count of elements",
    "%r = cir.ptr_stride %ptr, %int : (!cir.ptr<!s32i>, !s32i) -> !cir.ptr<!s32i>",
    [Pure, AllTypesMatch<["base", "result"]>], CIR_StrideDetails> {
  let arguments = (ins CIR_PointerType:$base, CIR_IntType:$stride,
                       UnitAttr:$wraps, UnitAttr:$nuw);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $base `,` $stride `:` functional-type(operands, results) attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_PtrMaskOp : CIR_Op<"ptr_mask",
    "pointer with only those bits that a mask has",
    "%r = cir.ptr_mask %ptr, %size : (!cir.ptr<!s32i>, !u64i) -> !cir.ptr<!s32i>",
    [Pure, AllTypesMatch<["ptr", "result"]>]> {
  let arguments = (ins CIR_PointerType:$ptr, CIR_IntType:$mask);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $ptr `,` $mask `:` functional-type(operands, results) attr-dict
  }];
}

def CIR_PtrDiffOp : CIR_Op<"ptr_diff", "count of elements between pointers",
    "%r = cir.ptr_diff %ptr, %ptr : !cir.ptr<!s32i> -> !s64i",
    [Pure, SameTypeOperands]> {
  let arguments = (ins CIR_PointerType:$lhs, CIR_PointerType:$rhs);
  let results = (outs CIR_IntType:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs `:` qualified(type($lhs)) `->` qualified(type($result))
    attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_GetBitfieldOp : CIR_Op<"get_bitfield", "load of a bit-field",
    "%r = cir.get_bitfield align(4) (#bfi_mode, %ptr : !cir.ptr<!s32i>) -> !u32i",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>],
    "The operand is the address of the storage unit."> {
  let arguments = (ins CIR_PointerType:$addr,
                       CIR_BitfieldInfoAttr:$bitfield_info,
                       OptionalAttr<CIR_Alignment>:$alignment,
                       UnitAttr:$is_volatile);
  let results = (outs AnyTypeOf<[CIR_IntType, CIR_BoolType]>:$result);
  let assemblyFormat = [{
    (`align` `(` $alignment^ `)` ` `)? `` `(` qualified($bitfield_info) `,` $addr
    attr-dict `:` qualified(type($addr)) `)` `->` type($result)
  }];
}

def CIR_SetBitfieldOp : CIR_Op<"set_bitfield", "store to a bit-field",
    "%r = cir.set_bitfield align(4) (#bfi_mode, %ptr : !cir.ptr<!s32i>, %int : !s32i) -> !s32i",
    [], "The result is the value that the field then has."> {
  let arguments = (ins Arg<CIR_PointerType, "", [MemRead, MemWrite]>:$addr,
                       AnyTypeOf<[CIR_IntType, CIR_BoolType]>:$src,
                       CIR_BitfieldInfoAttr:$bitfield_info,
                       OptionalAttr<CIR_Alignment>:$alignment,
                       UnitAttr:$is_volatile);
  let results = (outs AnyTypeOf<[CIR_IntType, CIR_BoolType]>:$result);
  let assemblyFormat = [{
    (`align` `(` $alignment^ `)` ` `)? `` `(` qualified($bitfield_info) `,` $addr
    `:` qualified(type($addr)) `,` $src `:` type($src) `)` attr-dict
    `->` type($result)
  }];
}

def CIR_StackSaveOp : CIR_Op<"stacksave", "state of the stack",
    "%r = cir.stacksave : !cir.ptr<!u8i>"> {
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}

def CIR_StackRestoreOp : CIR_Op<"stackrestore",
    "release of what was allocated since a `cir.stacksave`",
    "cir.stackrestore %void_ptr : !cir.ptr<!void>"> {
  let arguments = (ins CIR_PointerType:$ptr);
  let assemblyFormat = "$ptr attr-dict `:` qualified(type($ptr))";
}

class CIR_MemTransferOp<string mnemonic, string opSummary, string types,
                        list<Trait> traits = []>
    : CIR_Op<mnemonic, opSummary, "cir." # mnemonic #
             " %size bytes from %void_ptr to %void_ptr : " # types, traits> {
  let arguments = (ins Arg<CIR_PointerType, "", [MemWrite]>:$dst,
                       Arg<CIR_PointerType, "", [MemRead]>:$src,
                       CIR_IntType:$len,
                       OptionalAttr<CIR_Alignment>:$dst_alignment,
                       OptionalAttr<CIR_Alignment>:$src_alignment,
                       UnitAttr:$is_volatile);
}

def CIR_MemCpyOp : CIR_MemTransferOp<"libc.memcpy", "`memcpy`",
    "!u64i, !cir.ptr<!void> -> !cir.ptr<!void>"> {
  let assemblyFormat = [{
    $len `bytes` `from` $src `to` $dst attr-dict `:` qualified(type($len)) `,`
    qualified(type($src)) `->` qualified(type($dst))
  }];
}

def CIR_MemMoveOp : CIR_MemTransferOp<"libc.memmove", "`memmove`",
    "!cir.ptr<!void>, !u64i", [AllTypesMatch<["dst", "src"]>]> {
  let assemblyFormat = [{
    $len `bytes` `from` $src `to` $dst attr-dict `:` qualified(type($dst)) `,`
    qualified(type($len))
  }];
}

def CIR_MemSetOp : CIR_Op<"libc.memset", "`memset`",
    "cir.libc.memset %size bytes at %void_ptr align(4) to %int : !cir.ptr<!void>, !s32i, !u64i"> {
  let arguments = (ins Arg<CIR_PointerType, "", [MemWrite]>:$dst,
                       CIR_IntType:$val, CIR_IntType:$len,
                       OptionalAttr<CIR_Alignment>:$alignment,
                       UnitAttr:$is_volatile);
  let assemblyFormat = [{
    $len `bytes` `at` $dst (`align` `(` $alignment^ `)`)? `to` $val attr-dict
    `:` qualified(type($dst)) `,` qualified(type($val)) `,`
    qualified(type($len))
  }];
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRMEMORYOPS_TD
