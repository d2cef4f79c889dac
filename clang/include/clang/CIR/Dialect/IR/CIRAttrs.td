//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CIR's attributes: constants, and facts about modules, symbols and accesses.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRATTRS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRATTRS_TD

include "clang/CIR/Dialect/IR/CIREnums.td"
include "clang/CIR/Dialect/IR/CIRTypes.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

class CIR_Attr<string name, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<CIR_Dialect, name, traits> {
  let mnemonic = attrMnemonic;
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

class CIR_Constant<string name, string attrMnemonic, dag values = (ins)>
    : CIR_Attr<name, attrMnemonic, [TypedAttrInterface]> {
  let parameters = !con((ins AttributeSelfTypeParameter<"">:$type), values);
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// Takes the context from the type.
    template <typename... Values>
    static }] # name # [{Attr get(mlir::Type type, Values &&...values) {
      return get(type.getContext(), type, std::forward<Values>(values)...);
    }
  }];
}

def CIR_IntAttr : CIR_Constant<"Int", "int", (ins APIntParameter<"">:$value)> {
  let summary = "integer constant";
  let description = "`#cir.int<-7> : !s16i`";
  let hasCustomAssemblyFormat = 1;
}

def CIR_FPAttr : CIR_Constant<"FP", "fp", (ins APFloatParameter<"">:$value)> {
  let summary = "floating-point constant";
  let description = "`#cir.fp<2.500000e-01> : !cir.double`";
  let hasCustomAssemblyFormat = 1;
}

def CIR_BoolAttr : CIR_Constant<"Bool", "bool", (ins "bool":$value)> {
  let summary = "bool constant";
  let description = "`#cir.bool<true> : !cir.bool`, which prints as `#true`.";
  let assemblyFormat = "`<` $value `>`";
}

def CIR_ConstPtrAttr : CIR_Constant<"ConstPtr", "ptr", (ins "int64_t":$value)> {
  let summary = "pointer with a known value";
  let description = [{
    `#cir.ptr<null> : !cir.ptr<!void>`, `#cir.ptr<4096 : i64> : !cir.ptr<!u8i>`
  }];
  let hasCustomAssemblyFormat = 1;
}

def CIR_ZeroAttr : CIR_Constant<"Zero", "zero"> {
  let summary = "constant with every byte zero";
  let description = "`#cir.zero : !cir.array<!s32i x 4>`";
  let assemblyFormat = "";
}

def CIR_UndefAttr : CIR_Constant<"Undef", "undef"> {
  let summary = "arbitrary value";
  let description = "`#cir.undef : !s32i`";
  let assemblyFormat = "";
}

def CIR_PoisonAttr : CIR_Constant<"Poison", "poison"> {
  let summary = "value that must not be used";
  let description = "`#cir.poison : !s32i`";
  let assemblyFormat = "";
}

def CIR_ConstArrayAttr
    : CIR_Constant<"ConstArray", "const_array", (ins "mlir::Attribute":$elts)> {
  let summary = "array constant";
  let description = [{
    A list of elements, or a string of bytes. `trailing_zeros` says that it is
    shorter than the array, whose other elements are zero.

    `#cir.const_array<"ok" : !cir.array<!s8i x 2>, trailing_zeros> :
    !cir.array<!s8i x 3>`
  }];
  let hasCustomAssemblyFormat = 1;
}

def CIR_ConstRecordAttr : CIR_Constant<"ConstRecord", "const_record",
                                       (ins "mlir::ArrayAttr":$members)> {
  let summary = "struct or union constant";
  let description = [{
    A struct has a value for each member, and that of a flexible array member
    may be a longer array. A union has the value of one variant; its other
    bytes are zero.

    `#cir.const_record<{#cir.int<1> : !s32i}> : !cir.struct<{!s32i}>`
  }];
  let hasCustomAssemblyFormat = 1;
}

def CIR_ConstVectorAttr : CIR_Constant<"ConstVector", "const_vector",
                                       (ins "mlir::ArrayAttr":$elts)> {
  let summary = "vector constant";
  let description = [{
    `#cir.const_vector<[#cir.int<1> : !s64i]> : !cir.vector<1 x !s64i>`
  }];
  let assemblyFormat = "`<` $elts `>`";
}

def CIR_ConstComplexAttr : CIR_Constant<"ConstComplex", "const_complex",
    (ins "mlir::TypedAttr":$real, "mlir::TypedAttr":$imag)> {
  let summary = "complex constant";
  let description = [{
    `#cir.const_complex<#cir.int<1> : !s32i, #cir.int<2> : !s32i> :
    !cir.complex<!s32i>`
  }];
  let assemblyFormat = "`<` $real `,` $imag `>`";
}

def CIR_GlobalViewAttr : CIR_Constant<"GlobalView", "global_view",
    (ins "mlir::FlatSymbolRefAttr":$symbol, "mlir::ArrayAttr":$indices,
         "int64_t":$offset)> {
  let summary = "address of a global, or of a part of it";
  let description = [{
    The indices step into arrays and records, and `offset` then adds bytes. The
    type is a pointer or an integer.

    `#cir.global_view<@table, [5 : i32], offset = 1> : !cir.ptr<!s8i>`
  }];
  let hasCustomAssemblyFormat = 1;
}

def CIR_BlockAddrInfoAttr : CIR_Attr<"BlockAddrInfo", "block_addr_info"> {
  let summary = "label in a function";
  let description = "`#cir.block_addr_info<@run, \"next\">`";
  let parameters = (ins "mlir::FlatSymbolRefAttr":$func,
                        "mlir::StringAttr":$label);
  let assemblyFormat = "`<` $func `,` $label `>`";
}

def CIR_BlockAddrAttr : CIR_Constant<"BlockAddr", "block_addr",
    (ins "cir::BlockAddrInfoAttr":$target,
         OptionalParameter<"cir::BlockAddrInfoAttr">:$base)> {
  let summary = "address of a label, or the distance between two";
  let description = [{
    `#cir.block_addr<<@run, "next">> : !cir.ptr<!void>`,
    `#cir.block_addr<<@run, "next"> from <@run, "first">> : !s32i`
  }];
  let assemblyFormat = "`<` $target (`from` $base^)? `>`";
}

def CIR_DataMemberAttr : CIR_Constant<"DataMember", "data_member"> {
  let summary = "null pointer to a field";
  let description = [{
    `#cir.data_member<null> : !cir.data_member<!s32i in !rec_Pair>`
  }];
  let assemblyFormat = "`<` `null` `>`";
}

def CIR_DataMemberOffsetAttr : CIR_Constant<"DataMemberOffset",
    "data_member_offset", (ins "int64_t":$offset)> {
  let summary = "pointer to the field that is so many bytes into its class";
  let description = [{
    `#cir.data_member_offset<4> : !cir.data_member<!s32i in !rec_Pair>`
  }];
  let assemblyFormat = "`<` $offset `>`";
}

def CIR_MethodAttr : CIR_Constant<"Method", "method",
    (ins "mlir::FlatSymbolRefAttr":$symbol, "int64_t":$vtable_index,
         "int64_t":$adjustment)> {
  let summary = "pointer to a method";
  let description = [{
    Names a function, or an entry of the virtual table. `adjustment` is added to
    `this`. The null pointer is the type's zero.
    `#cir.method<@f> : !cir.method<!cir.func<()> in !rec_Pair>` and
    `#cir.method<vtable_index = 1, adjustment = 8> : !cir.method<!cir.func<()> in !rec_Pair>`
  }];
  let hasCustomAssemblyFormat = 1;
}

//===----------------------------------------------------------------------===//
// Facts
//===----------------------------------------------------------------------===//

def CIR_BitfieldInfoAttr : CIR_Attr<"BitfieldInfo", "bitfield_info"> {
  let summary = "place of a bit-field in its storage unit";
  let description = [{
    The storage is an integer or an array of bytes, read as one integer, and
    `offset` counts from that integer's least significant bit.

    `#cir.bitfield_info<name = "mode", storage_type = !u16i, size = 3,
    offset = 9, is_signed = false>`
  }];
  let parameters = (ins "mlir::StringAttr":$name, "mlir::Type":$storage_type,
                        "uint64_t":$size, "uint64_t":$offset, "bool":$is_signed);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    unsigned getStorageWidth() const;
  }];
}

def CIR_BitFieldDeclAttr : CIR_Attr<"BitFieldDecl", "bitfield_decl"> {
  let summary = "declaration of a bit-field, in a `!cir.bitfield`";
  let description = [{
    `#cir.bitfield_decl<!u32i, 7>`, `#cir.bitfield_decl<!s64i, 2, unnamed>`
  }];
  let parameters = (ins "mlir::Type":$declaredType, "unsigned":$width,
                        "bool":$unnamed);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def CIR_DynamicCastInfoAttr : CIR_Attr<"DynamicCastInfo", "dyn_cast_info"> {
  let summary = "classes of a `dynamic_cast`";
  let description = [{
    The hint is the Itanium ABI's: the offset of the source in the destination,
    or a negative number if it has no single one.

    `#cir.dyn_cast_info<src_rtti = @_ZTI1A, dest_rtti = @_ZTI1B, offset_hint = 0>`
  }];
  let parameters = (ins "mlir::FlatSymbolRefAttr":$src_rtti,
                        "mlir::FlatSymbolRefAttr":$dest_rtti,
                        "int64_t":$offset_hint);
  let assemblyFormat = "`<` struct(params) `>`";
}

def CIR_ClassificationAttr : CIR_Attr<"Classification", "classification"> {
  let summary = "how the target passes a signature";
  let description = [{
    CIRGen records this as `abi_info`, for `cir-call-conv-lowering`.

    `#cir.classification<{args = [], return = {kind = "ignore"}}>`
  }];
  let parameters = (ins AttrParameter<"mlir::abi::FunctionClassification", "",
      "const mlir::abi::FunctionClassification &">:$value);
  let hasCustomAssemblyFormat = 1;
}

def CIR_MDNodeAttr : CIR_Attr<"MDNode", "md"> {
  let summary = "LLVM metadata node";
  let description = [{
    The operands are strings, builtin numbers, `array<i32>`s and nodes. Alias
    information, loop hints, branch weights and module flags take this form.

    `#cir.md<["branch_weights", 2000 : i32, 1 : i32]>`
  }];
  let parameters = (ins "mlir::ArrayAttr":$operands);
  let assemblyFormat = "`<` $operands `>`";
  let genVerifyDecl = 1;
}

def CIR_DebugNodeAttr : CIR_Attr<"DebugNode", "di"> {
  let summary = "node of debug information";
  let description = [{
    The kind and the fields are named as in LLVM's text.

    `#cir.di<"DIBasicType", {encoding = 5, name = "int", size = 32}>`
  }];
  let parameters = (ins "mlir::StringAttr":$kind,
                        "mlir::DictionaryAttr":$fields);
  let assemblyFormat = "`<` $kind `,` $fields `>`";
  let genVerifyDecl = 1;
}

def CIR_LLVMAttrsAttr : CIR_Attr<"LLVMAttrs", "llvm_attrs"> {
  let summary = "LLVM attributes that CIR only passes on";
  let description = [{
    `#cir.llvm_attrs<{"frame-pointer" = "all", optnone, uwtable = 2}>`
  }];
  let parameters = (ins "mlir::DictionaryAttr":$entries);
  let assemblyFormat = "`<` $entries `>`";
}

def CIR_FastMathAttr : EnumAttr<CIR_Dialect, CIR_FastMathFlags, "fastmath"> {
  let description = "`#cir.fastmath<nnan, contract>`. `fast` stands for all.";
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
}

def CIR_FEnvAttr : CIR_Attr<"FEnv", "fenv"> {
  let summary = "floating-point environment that an op observes";
  let description = [{
    `#cir.fenv<rounding = "round.dynamic", exceptions = "fpexcept.strict">`
  }];
  let parameters = (ins StringRefParameter<>:$rounding,
                        StringRefParameter<>:$exceptions);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def CIR_SourceLanguageAttr : EnumAttr<CIR_Dialect, CIR_SourceLanguage, "lang"> {
  let description = "`#cir.lang<c>`";
  let assemblyFormat = "`<` $value `>`";
}

def CIR_KeywordAttr : CIR_Attr<"Keyword", "keyword"> {
  let summary = "value of an enumeration, apart from any op";
  let description = [{
    `#cir.keyword<"mem_order", "acquire">` is for the attributes of a tool's own.
    Upstream writes it as `#cir.mem_order<acquire>`.
  }];
  let parameters = (ins StringRefParameter<>:$enumeration,
                        StringRefParameter<>:$keyword);
  let assemblyFormat = "`<` $enumeration `,` $keyword `>`";
  let genVerifyDecl = 1;
}

def CIR_OptInfoAttr : CIR_Attr<"OptInfo", "opt_info"> {
  let summary = "optimisation level that the module was made for";
  let description = "`#cir.opt_info<level = 2, size = 1>` is `-Os`.";
  let parameters = (ins "unsigned":$level, "unsigned":$size);
  let assemblyFormat = "`<` struct(params) `>`";
}

class CIR_StructorAttr<string name, string attrMnemonic>
    : CIR_Attr<name, attrMnemonic> {
  let description = "`#cir." # attrMnemonic # "<\"setup\", 65535>`";
  let parameters = (ins "mlir::StringAttr":$name, "int":$priority);
  let assemblyFormat = "`<` $name `,` $priority `>`";
}
def CIR_GlobalCtorAttr : CIR_StructorAttr<"GlobalCtor", "global_ctor"> {
  let summary = "function that runs before main";
  let description = [{
    `#cir.global_ctor<"setup", 65535>`. A third field names a global: the entry
    is dropped if the linker drops that.
  }];
  let parameters = (ins "mlir::StringAttr":$name, "int":$priority,
                        OptionalParameter<"mlir::FlatSymbolRefAttr">:$key);
  let builders = [AttrBuilder<(ins "mlir::StringAttr":$name, "int":$priority), [{
    return $_get($_ctxt, name, priority, mlir::FlatSymbolRefAttr());
  }]>];
  let assemblyFormat = "`<` $name `,` $priority (`,` $key^)? `>`";
}
def CIR_GlobalDtorAttr : CIR_StructorAttr<"GlobalDtor", "global_dtor"> {
  let summary = "function that runs after main";
}

def CIR_AnnotationAttr : CIR_Attr<"Annotation", "annotation"> {
  let summary = "`annotate` attribute of a symbol";
  let description = "`#cir.annotation<\"hot\", [\"x\", 1 : i32]>`";
  let parameters = (ins "mlir::StringAttr":$name,
                        OptionalParameter<"mlir::ArrayAttr">:$args);
  let assemblyFormat = "`<` $name (`,` $args^)? `>`";
}

def CIR_RecordLayoutAttr : CIR_Attr<"RecordLayout", "record_layout"> {
  let summary = "facts about a record, for a classifier that works on CIR";
  let description = [{
    `cir-call-conv-lowering` reads these when it is given a real `target`.

    `#cir.record_layout<arg_passing_kind = can_pass_in_regs,
    has_trivial_dtor = true, record_align = 8>`
  }];
  let parameters = (ins EnumParameter<CIR_ArgPassingKind>:$arg_passing_kind,
      "bool":$has_trivial_dtor, "uint64_t":$record_align,
      DefaultValuedParameter<"bool", "false">:$flexible_array_member,
      DefaultValuedParameter<"bool", "false">:$transparent_union);
  let assemblyFormat = "`<` struct(params) `>`";
}

def CIR_LoweringOptionsAttr : CIR_Attr<"LoweringOptions", "lowering_options"> {
  let summary = "options of the language, as upstream hands them to its passes";
  let description = [{
    `#cir.lowering_options<hip = true, ssp_buffer_size = 8>` stands on a module.
    The ABI pass reads `hip`, `cuda_is_device`, `sycl_is_device` and
    `enable_noundef_attrs`. The others steer what CIRGen decides in Strut, and
    are only kept.
  }];
  let parameters = (ins ArrayRefParameter<"mlir::NamedAttribute">:$options);
  let hasCustomAssemblyFormat = 1;
}

def CIR_BitIntSpecAttr : CIR_Attr<"BitIntSpec", "bitint_spec"> {
  let summary = "limit on the alignment of every `_BitInt`, in bits";
  let description = [{
    `#cir.bitint_spec<max_align = 32>` stands in a module's `dlti.dl_spec`, with
    `!cir.int<u, 1, bitint>` as its key.
  }];
  let parameters = (ins "unsigned":$max_align);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def CIR_MemoryEffectsAttr : CIR_Attr<"MemoryEffects", "memory_effects"> {
  let summary = "memory that a function or call may touch";
  let description = [{
    It stands under the name `memory_effects`, and is LLVM's `memory`.

    `#cir.memory_effects<other = none, arg_mem = read, inaccessible_mem = none,
    errno_mem = write, target_mem0 = none, target_mem1 = none>`
  }];
  defvar Access = EnumParameter<CIR_ModRef>;
  let parameters = (ins Access:$other, Access:$arg_mem, Access:$inaccessible_mem,
                        Access:$errno_mem, Access:$target_mem0,
                        Access:$target_mem1);
  let assemblyFormat = "`<` struct(params) `>`";
}

def CIR_FramePointerAttr
    : EnumAttr<CIR_Dialect, CIR_FramePointerKind, "frame_pointer"> {
  let description = [{
    `#cir.frame_pointer<non_leaf>` stands on a function as `frame_pointer`, and
    on the module under its own name.
  }];
  let assemblyFormat = "`<` $value `>`";
}

def CIR_UWTableAttr : EnumAttr<CIR_Dialect, CIR_UWTableKind, "uwtable"> {
  let description = "`#cir.uwtable<sync>` stands on a function as `uwtable`.";
  let assemblyFormat = "`<` $value `>`";
}

//===----------------------------------------------------------------------===//
// A function's `func_info`, which is for analyses and changes no code
//===----------------------------------------------------------------------===//

def CIR_FuncIdentityAttr : CIR_Attr<"FuncIdentity", "func_identity"> {
  let summary = "library function that a `func_info` names";
  let description = "`#cir.func_identity<\"std::sort\">`";
  let parameters = (ins "mlir::StringAttr":$name);
  let assemblyFormat = "`<` $name `>`";
}

class CIR_SpecialMemberAttr<string name, string attrMnemonic, string what,
                            bit hasKind>
    : CIR_Attr<name, attrMnemonic> {
  let summary = "`func_info` of " # what;
  let description = "`#cir." # attrMnemonic # "<!rec_Pair" #
                    !if(hasKind, ", copy", "") # ", trivial true>`";
  let parameters = !con((ins "mlir::Type":$record),
      !if(hasKind, (ins EnumParameter<CIR_SpecialMemberKind>:$kind), (ins)),
      (ins DefaultValuedParameter<"bool", "false">:$trivial));
  let assemblyFormat = "`<` $record " # !if(hasKind, "`,` $kind", "") #
                       " (`,` `trivial` $trivial^)? `>`";
}
def CIR_CXXCtorAttr : CIR_SpecialMemberAttr<"CXXCtor", "cxx_ctor",
                                            "a constructor", 1>;
def CIR_CXXDtorAttr : CIR_SpecialMemberAttr<"CXXDtor", "cxx_dtor",
                                            "a destructor", 0>;
def CIR_CXXAssignAttr : CIR_SpecialMemberAttr<"CXXAssign", "cxx_assign",
                                              "an assignment operator", 1>;

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRATTRS_TD
