//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CIR's types, and the constraints that ops put on them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRTYPES_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRTYPES_TD

include "clang/CIR/Dialect/IR/CIRDialect.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class CIR_Type<string name, string typeMnemonic, list<Trait> traits = []>
    : TypeDef<CIR_Dialect, name, traits> {
  let mnemonic = typeMnemonic;
}

class CIR_SizedType<string name, string typeMnemonic, list<Trait> traits = []>
    : CIR_Type<name, typeMnemonic, traits # [DeclareTypeInterfaceMethods<
                   DataLayoutTypeInterface, ["verifyEntries"]>]> {
  let extraClassDefinition = [{
    llvm::TypeSize
    $cppClass::getTypeSizeInBits(const mlir::DataLayout &layout,
                                 mlir::DataLayoutEntryListRef entries) const {
      return llvm::TypeSize::getFixed(detail::getBits(*this, layout, entries));
    }
    uint64_t
    $cppClass::getABIAlignment(const mlir::DataLayout &layout,
                               mlir::DataLayoutEntryListRef entries) const {
      return detail::getAlignment(*this, layout, entries);
    }
    llvm::LogicalResult
    $cppClass::verifyEntries(mlir::DataLayoutEntryListRef entries,
                             mlir::Location loc) const {
      return detail::verifyLayoutEntries(entries, loc);
    }
  }];
}

def CIR_IntType : CIR_SizedType<"Int", "int"> {
  let summary = "CIR integer";
  let description = [{
    `!cir.int<s, 32>` is signed and `!cir.int<u, 8>` unsigned.
    `!cir.int<s, 37, bitint>` is `_BitInt(37)`, which has its own layout.
  }];
  let parameters = (ins "unsigned":$width, "bool":$isSigned, "bool":$isBitInt);
  let builders = [TypeBuilder<(ins "unsigned":$width, "bool":$isSigned), [{
    return $_get($_ctxt, width, isSigned, false);
  }]>];
  let extraClassDeclaration = [{
    static constexpr unsigned maxWidth = 1 << 23;
    bool isSigned() const { return getIsSigned(); }
    bool isBitInt() const { return getIsBitInt(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def CIR_BoolType : CIR_SizedType<"Bool", "bool"> {
  let summary = "CIR bool";
  let description = "A truth value: one bit as a value, one byte in memory.";
}

def CIR_VoidType : CIR_Type<"Void", "void"> {
  let summary = "CIR void";
  let description = "The pointee of `void *`. No value has this type.";
}

class CIR_FloatType<string name, string typeMnemonic, string format>
    : CIR_SizedType<name, typeMnemonic> {
  let summary = format # " floating point";
}
def CIR_FP16Type : CIR_FloatType<"FP16", "f16", "IEEE 16-bit">;
def CIR_BF16Type : CIR_FloatType<"BF16", "bf16", "bfloat16">;
def CIR_SingleType : CIR_FloatType<"Single", "float", "IEEE 32-bit">;
def CIR_DoubleType : CIR_FloatType<"Double", "double", "IEEE 64-bit">;
def CIR_FP80Type : CIR_FloatType<"FP80", "f80", "x87 80-bit">;
def CIR_FP128Type : CIR_FloatType<"FP128", "f128", "IEEE 128-bit">;
def CIR_PPCFP128Type : CIR_FloatType<"PPCFP128", "ppc_fp128", "double-double">;

def CIR_LongDoubleType : CIR_SizedType<"LongDouble", "long_double"> {
  let summary = "C's long double";
  let description = "`!cir.long_double<!cir.f80>` names the target's format.";
  let parameters = (ins "mlir::Type":$underlying);
  let assemblyFormat = "`<` $underlying `>`";
  let genVerifyDecl = 1;
}

def CIR_PointerType : CIR_SizedType<"Pointer", "ptr"> {
  let summary = "CIR pointer";
  let description = [{
    `!cir.ptr<!s16i>`, or `!cir.ptr<!u8i, target_address_space(3)>`.
  }];
  let parameters = (ins "mlir::Type":$pointee,
                        DefaultValuedParameter<"unsigned", "0">:$addrSpace);
  let builders = [TypeBuilderWithInferredContext<
      (ins "mlir::Type":$pointee, CArg<"unsigned", "0">:$addrSpace), [{
    return $_get(pointee.getContext(), pointee, addrSpace);
  }]>];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def CIR_ArrayType : CIR_SizedType<"Array", "array"> {
  let summary = "CIR array";
  let description = [{
    `!cir.array<!s16i x 12>`. A flexible array member has no elements.
  }];
  let parameters = (ins "mlir::Type":$elementType, "uint64_t":$size);
  let builders = [TypeBuilderWithInferredContext<
      (ins "mlir::Type":$elementType, "uint64_t":$size), [{
    return $_get(elementType.getContext(), elementType, size);
  }]>];
  let assemblyFormat = "`<` $elementType `x` $size `>`";
  let genVerifyDecl = 1;
}

def CIR_VectorType : CIR_SizedType<"Vector", "vector"> {
  let summary = "CIR vector";
  let description = [{
    `!cir.vector<8 x !s16i>`. `[8]` makes it scalable.
  }];
  let parameters = (ins "mlir::Type":$elementType, "uint64_t":$size,
                        "bool":$isScalable);
  let builders = [TypeBuilderWithInferredContext<
      (ins "mlir::Type":$elementType, "uint64_t":$size), [{
    return $_get(elementType.getContext(), elementType, size, false);
  }]>];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def CIR_ComplexType : CIR_SizedType<"Complex", "complex"> {
  let summary = "CIR complex";
  let description = "`!cir.complex<!cir.double>`, or of an integer type.";
  let parameters = (ins "mlir::Type":$elementType);
  let builders = [TypeBuilderWithInferredContext<
      (ins "mlir::Type":$elementType), [{
    return $_get(elementType.getContext(), elementType);
  }]>];
  let assemblyFormat = "`<` $elementType `>`";
  let genVerifyDecl = 1;
}

def CIR_FuncType : CIR_Type<"Func", "func"> {
  let summary = "CIR function";
  let description = [{
    `!cir.func<(!cir.ptr<!s8i>, ...) -> !s32i>`. Without an arrow it returns
    nothing.
  }];
  let parameters = (ins ArrayRefParameter<"mlir::Type">:$inputs,
                        ArrayRefParameter<"mlir::Type">:$results,
                        "bool":$varArg);
  let builders = [TypeBuilderWithInferredContext<
      (ins "llvm::ArrayRef<mlir::Type>":$inputs, "mlir::Type":$returnType,
           CArg<"bool", "false">:$varArg), [{
    llvm::ArrayRef<mlir::Type> results(&returnType,
                                       !mlir::isa<VoidType>(returnType));
    return $_get(returnType.getContext(), inputs, results, varArg);
  }]>];
  let extraClassDeclaration = [{
    bool isVarArg() const { return getVarArg(); }
    bool hasVoidReturn() const { return getResults().empty(); }
    /// Returns the result type, which may be `!cir.void`.
    mlir::Type getReturnType() const;
    FuncType clone(mlir::TypeRange inputs, mlir::TypeRange results) const;
  }];
  let hasCustomAssemblyFormat = 1;
}

class CIR_RecordTypeDef<string name, string typeMnemonic>
    : CIR_SizedType<name, typeMnemonic, [NativeTypeTrait<"IsMutable">]> {
  let cppBaseClassName = "::cir::RecordType";
  let parameters = (ins "mlir::StringAttr":$name, "cir::RecordBody":$body);
  let storageClass = "RecordTypeStorage";
  let genStorageClass = 0;
  let genAccessors = 0;
  let skipDefaultBuilders = 1;
  let builders = [
    TypeBuilderWithInferredContext<(ins "mlir::StringAttr":$name), [{
      return $_get(name.getContext(), name, RecordBody());
    }]>,
    TypeBuilder<(ins "const cir::RecordBody &":$body), [{
      return $_get($_ctxt, mlir::StringAttr(), body);
    }]>
  ];
  let extraClassDeclaration = [{
    friend class RecordType;
  }];
  let hasCustomAssemblyFormat = 1;
}

def CIR_StructType : CIR_RecordTypeDef<"Struct", "struct"> {
  let summary = "CIR struct";
  let description = [{
    `!cir.struct<"Span" {!cir.ptr<!u8i>, !u64i}>`. A named record is known by
    its name alone, and may be `incomplete`. Inside another record, one that is
    already spelt out is just `!cir.struct<"Span">`. `packed` drops the padding
    in front of members, and `padded` says that some members are padding.

    `!cir.struct<class "Flags" {data !u8i, pad !u8i, bitfield !u16i}>` says what
    each member is for: `data`, `pad`, a `bitfield` unit, or `empty` for one that
    is declared and holds nothing.
  }];
}

def CIR_UnionType : CIR_RecordTypeDef<"Union", "union"> {
  let summary = "CIR union";
  let description = [{
    `!cir.union<"Cell" {!s32i, !cir.array<!u8i x 6>},
    padding = {!cir.array<!u8i x 4>}>`. Every variant is at offset 0. The
    storage is the most strictly aligned variant, followed by the padding.
  }];
}

def CIR_BitFieldType : CIR_Type<"BitField", "bitfield"> {
  let summary = "unit of bit-fields, with their declarations";
  let description = [{
    `!cir.bitfield<!u8i, [#cir.bitfield_decl<!s32i, 5>]>` stands for a `bitfield`
    or `empty` member of a record. To every op, that member has the storage type.
    Without one, as in `!cir.bitfield<[#cir.bitfield_decl<!s32i, 0, unnamed>]>`,
    it is an array of no bytes.
  }];
  let parameters = (ins "mlir::Type":$storage, "mlir::ArrayAttr":$fields);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def CIR_VPtrType : CIR_SizedType<"VPtr", "vptr"> {
  let summary = "CIR pointer to a virtual table";
  let description = "It has the layout of a pointer.";
}

class CIR_MemberPointerType<string name, string typeMnemonic, string member>
    : CIR_SizedType<name, typeMnemonic> {
  let parameters = (ins member:$memberType, "cir::RecordType":$classType);
  let assemblyFormat = "`<` qualified($memberType) `in` $classType `>`";
}

def CIR_DataMemberType
    : CIR_MemberPointerType<"DataMember", "data_member", "mlir::Type"> {
  let summary = "CIR pointer to a field";
  let description = [{
    `!cir.data_member<!s32i in !rec_Pair>` is as large as a pointer. Its null is
    not zero.
  }];
}

def CIR_MethodType : CIR_MemberPointerType<"Method", "method", "cir::FuncType"> {
  let summary = "CIR pointer to a method";
  let description = [{
    `!cir.method<!cir.func<(!s32i)> in !rec_Pair>` is as large as two pointers.
    The function type has no `this`.
  }];
}

def CIR_EHTokenType : CIR_Type<"EHToken", "eh_token"> {
  let summary = "CIR exception token";
  let description = "The exception that a handler got. It cannot be stored.";
}

def CIR_TokenType : CIR_Type<"Token", "token"> {
  let summary = "CIR token";
  let description = [{
    LLVM's `token`, which ties the intrinsics of a coroutine together. It cannot
    be stored. Their signatures may have it as `token`.
  }];
}

//===----------------------------------------------------------------------===//
// Constraints
//===----------------------------------------------------------------------===//

class CIR_TypeIf<string predicate, string summary>
    : Type<CPred<predicate>, summary>;

def CIR_AnyValue : CIR_TypeIf<"::cir::isValueType($_self)",
                              "a type that has values">;
def CIR_AnyRecord : Type<CPred<"::mlir::isa<::cir::RecordType>($_self)">,
                         "CIR record", "::cir::RecordType">;
def CIR_AnyFloat : CIR_TypeIf<"::cir::isFloat($_self)", "CIR floating point">;
def CIR_SelectorType : CIR_TypeIf<
    "$_self == ::cir::IntType::get($_self.getContext(), 32, ::cir::isSigned($_self))",
    "!s32i or !u32i">;
def CIR_IntLike : CIR_TypeIf<
    "::mlir::isa<::cir::IntType>(::cir::getScalarType($_self))",
    "CIR integer or a vector of them">;
def CIR_BitsLike : CIR_TypeIf<
    "::mlir::isa<::cir::IntType, ::cir::BoolType>(::cir::getScalarType($_self))",
    "CIR integer or bool, or a vector of them">;
def CIR_BoolLike : CIR_TypeIf<
    "::mlir::isa<::cir::BoolType>(::cir::getScalarType($_self))",
    "CIR bool or a vector of them">;
def CIR_FloatLike : CIR_TypeIf<"::cir::isFloat(::cir::getScalarType($_self))",
                               "CIR floating point or a vector of them">;
def CIR_NumberLike : AnyTypeOf<[CIR_IntLike, CIR_FloatLike],
                               "CIR integer or float, or a vector of them">;
def CIR_AnyScalar : AnyTypeOf<
    [CIR_IntType, CIR_BoolType, CIR_AnyFloat, CIR_PointerType],
    "CIR integer, bool, float or pointer">;

class CIR_PointerTo<string cppType, string what> : Type<And<[
    CIR_PointerType.predicate,
    CPred<"::mlir::isa<" # cppType #
          ">(::mlir::cast<::cir::PointerType>($_self).getPointee())">]>,
    "pointer to " # what, "::cir::PointerType">;

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRTYPES_TD
