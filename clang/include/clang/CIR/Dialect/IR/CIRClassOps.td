//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What C++ does with classes. cir-cxxabi-lowering spells each of these out, but
// for the loops over arrays, which no ABI bears on.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRCLASSOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRCLASSOPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"
include "mlir/IR/SymbolInterfaces.td"

def CIR_ClassPointer : CIR_PointerTo<"::cir::RecordType", "a class">;

//===----------------------------------------------------------------------===//
// Bases
//===----------------------------------------------------------------------===//

class CIR_ClassAddrOp<string mnemonic, string opSummary>
    : CIR_Op<mnemonic, opSummary, "%r = cir." # mnemonic #
             " nonnull %pair_ptr [8] : !cir.ptr<!rec_Pair> -> !cir.ptr<!rec_Pair>",
             [Pure], [{
  The base is so many bytes into the derived class. Without `nonnull`, a null
  pointer stays null.
}]> {
  let arguments = (ins CIR_ClassPointer:$addr,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$offset,
                       UnitAttr:$nonnull);
  let results = (outs CIR_ClassPointer:$result);
  let assemblyFormat = [{
    (`nonnull` $nonnull^)? $addr ` ` `[` $offset `]`
    `:` qualified(type($addr)) `->` qualified(type($result)) attr-dict
  }];
}

def CIR_BaseClassAddrOp : CIR_ClassAddrOp<"base_class_addr",
    "address of a base at a fixed offset">;
def CIR_DerivedClassAddrOp : CIR_ClassAddrOp<"derived_class_addr",
    "address of the object that a base is part of">;

def CIR_DynamicCastOp : CIR_Op<"dyn_cast", "`dynamic_cast`",
    "%r = cir.dyn_cast ptr %pair_ptr : !cir.ptr<!rec_Pair> -> !cir.ptr<!rec_Pair> #cir.dyn_cast_info<src_rtti = @counter, dest_rtti = @counter, offset_hint = -1>",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>], [{
  A `ptr` cast that fails gives null, and a `ref` cast throws. Without the
  `#cir.dyn_cast_info`, the result is the complete object.
}]> {
  let arguments = (ins CIR_DynamicCastKind:$kind, CIR_ClassPointer:$addr,
                       OptionalAttr<CIR_DynamicCastInfoAttr>:$info);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $kind $addr `:` qualified(type($addr)) `->` qualified(type($result))
    `` custom<CastInfo>(ref(type($result)), $info) attr-dict
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Arrays of objects
//===----------------------------------------------------------------------===//

class CIR_ArrayLoopOp<string mnemonic, string order>
    : CIR_Op<mnemonic, "code for each element of an array, " # order,
        "cir." # mnemonic # " %array_ptr : !cir.ptr<!cir.array<!s32i x 4>> {\n"
        # "^bb0(%element: !cir.ptr<!s32i>):\n"
        # "  cir.store %int, %element : !s32i, !cir.ptr<!s32i>\n}", [], [{
  The elements are the innermost ones. With `num_elements`, the address is that
  of the first. No jump may enter or leave the body. `cir-lowering-prepare` makes
  a loop of this.
}]> {
  let arguments = (ins CIR_PointerType:$addr,
                       Optional<CIR_IntType>:$num_elements);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $addr (`,` $num_elements^)? `:` qualified(type($addr))
    (`,` qualified(type($num_elements))^)?
    custom<RegionWithImplicitYield>($body) attr-dict
  }];
  let hasRegionVerifier = 1;
}

def CIR_ArrayCtorOp : CIR_ArrayLoopOp<"array.ctor", "first to last">;
def CIR_ArrayDtorOp : CIR_ArrayLoopOp<"array.dtor", "last to first">;

//===----------------------------------------------------------------------===//
// Virtual tables
//===----------------------------------------------------------------------===//

def CIR_VTableAddrPointOp : CIR_Op<"vtable.address_point",
    "place in a virtual table that objects point to",
    "%r = cir.vtable.address_point(@vtable, address_point = <index = 0, offset = 2>) : !cir.vptr",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>],
    "The global is a struct of tables. `offset` counts entries in one of them."> {
  let arguments = (ins FlatSymbolRefAttr:$name, I32Attr:$index,
                       I32Attr:$offset);
  let results = (outs CIR_VPtrType:$result);
  let assemblyFormat = [{
    `(` $name `,` `address_point` `=` ` ` `<` `index` `=` $index `,`
    `offset` `=` $offset `>` `)` `:` qualified(type($result)) attr-dict
  }];
}

def CIR_VTableGetVPtrOp : CIR_Op<"vtable.get_vptr",
    "address of an object's pointer to its virtual table",
    "%r = cir.vtable.get_vptr %pair_ptr : !cir.ptr<!rec_Pair> -> !cir.ptr<!cir.vptr>",
    [Pure]> {
  let arguments = (ins CIR_ClassPointer:$addr);
  let results = (outs CIR_PointerTo<"::cir::VPtrType", "!cir.vptr">:$result);
  let assemblyFormat = [{
    $addr `:` qualified(type($addr)) `->` qualified(type($result)) attr-dict
  }];
}

class CIR_VTableEntryOp<string mnemonic, string opSummary, string example,
                        Type entry>
    : CIR_Op<mnemonic, opSummary, "%r = cir." # mnemonic # " " # example> {
  let arguments = (ins Arg<CIR_VPtrType, "", [MemRead]>:$vptr, I64Attr:$index);
  let results = (outs entry:$result);
  let assemblyFormat = [{
    $vptr `[` $index `]` `:` qualified(type($vptr))
    `->` qualified(type($result)) attr-dict
  }];
}

def CIR_VTableGetVirtualFnOp : CIR_VTableEntryOp<"vtable.get_virtual_fn",
    "function that a virtual call goes to",
    "%vptr[1] : !cir.vptr -> !cir.ptr<!cir.func<()>>",
    CIR_PointerTo<"::cir::FuncType", "a function">>;

def CIR_VTableGetOffsetOp : CIR_VTableEntryOp<"vtable.get_offset",
    "distance to a virtual base or to an overrider's object",
    "%vptr[-3] : !cir.vptr -> !s64i", CIR_IntType>;

def CIR_VTableGetTypeInfoOp : CIR_Op<"vtable.get_type_info",
    "type information of the complete object",
    "%r = cir.vtable.get_type_info %vptr : !cir.vptr -> !cir.ptr<!u8i>"> {
  let arguments = (ins Arg<CIR_VPtrType, "", [MemRead]>:$vptr);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $vptr `:` qualified(type($vptr)) `->` qualified(type($result)) attr-dict
  }];
}

//===----------------------------------------------------------------------===//
// Pointers to members
//===----------------------------------------------------------------------===//

defvar CIR_DataMemberExample = "!cir.data_member<!s32i in !rec_Pair>";
defvar CIR_MethodExample = "!cir.method<!cir.func<()> in !rec_Pair>";

def CIR_GetRuntimeMemberOp : CIR_Op<"get_runtime_member",
    "address of the field that a pointer to a member names",
    !strconcat("%r = cir.get_runtime_member %pair_ptr[%member : ",
               CIR_DataMemberExample,
               "] : !cir.ptr<!rec_Pair> -> !cir.ptr<!s32i>"), [Pure]> {
  let arguments = (ins CIR_ClassPointer:$addr, CIR_DataMemberType:$member);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $addr `[` $member `:` qualified(type($member)) `]`
    `:` qualified(type($addr)) `->` qualified(type($result)) attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_GetMethodOp : CIR_Op<"get_method",
    "function that a pointer to a member names, and its `this`",
    !strconcat("%r, %this = cir.get_method %method, %pair_ptr : (",
               CIR_MethodExample, ", !cir.ptr<!rec_Pair>) -> ",
               "(!cir.ptr<!cir.func<()>>, !cir.ptr<!void>)")> {
  let arguments = (ins CIR_MethodType:$method,
                       Arg<CIR_ClassPointer, "", [MemRead]>:$object);
  let results = (outs CIR_PointerTo<"::cir::FuncType", "a function">:$callee,
                      CIR_PointerType:$adjusted);
  let assemblyFormat = [{
    $method `,` $object `:` functional-type(operands, results) attr-dict
  }];
  let hasVerifier = 1;
}

class CIR_MemberConversionOp<string mnemonic, string opSummary, string operand,
                             string example, Type kind>
    : CIR_Op<mnemonic, opSummary, "%r = cir." # mnemonic # " %" # operand #
             "[8] : " # example # " -> " # example, [Pure],
             "The base is so many bytes into the derived class. Null stays null."> {
  let arguments = (ins kind:$src,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$offset);
  let results = (outs kind:$result);
  let assemblyFormat = [{
    $src `[` $offset `]` `:` qualified(type($src))
    `->` qualified(type($result)) attr-dict
  }];
}

def CIR_BaseDataMemberOp : CIR_MemberConversionOp<"base_data_member",
    "pointer to a field, as one of a base", "member", CIR_DataMemberExample,
    CIR_DataMemberType>;
def CIR_DerivedDataMemberOp : CIR_MemberConversionOp<"derived_data_member",
    "pointer to a field, as one of a derived class", "member",
    CIR_DataMemberExample, CIR_DataMemberType>;
def CIR_BaseMethodOp : CIR_MemberConversionOp<"base_method",
    "pointer to a method, as one of a base", "method", CIR_MethodExample,
    CIR_MethodType>;
def CIR_DerivedMethodOp : CIR_MemberConversionOp<"derived_method",
    "pointer to a method, as one of a derived class", "method",
    CIR_MethodExample, CIR_MethodType>;

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRCLASSOPS_TD
