//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Constants, conversions and arithmetic on scalars, complexes and vectors.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRVALUEOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRVALUEOPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"
include "mlir/IR/SymbolInterfaces.td"

def CIR_ConstantOp : CIR_Op<"const", "constant",
    "%r = cir.const #cir.int<12> : !u8i",
    [ConstantLike, Pure, AllTypesMatch<["value", "res"]>,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs CIR_AnyValue:$res);
  let assemblyFormat = "$value attr-dict";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_CastOp : CIR_ArithmeticOp<"cast", "conversion",
    "%r = cir.cast integral %int : !s32i -> !u8i", [AlwaysSpeculatableImplTrait,
    ConditionallySpeculatable],
    "The conversions between numbers also work on each element of a vector."> {
  let arguments = (ins CIR_CastKind:$kind, CIR_AnyValue:$src);
  let results = (outs CIR_AnyValue:$result);
  let assemblyFormat = !strconcat(
      "$kind $src `:` type($src) `->` type($result)", CIR_FloatAttrs);
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_BuiltinIntCastOp : CIR_Op<"builtin_int_cast",
    "conversion between a CIR integer and one of MLIR's",
    "%r = cir.builtin_int_cast %int : !s32i -> index", [Pure],
    "The widths are equal, unless one type is `index`."> {
  defvar Integer = AnyTypeOf<[CIR_IntType, AnyInteger, Index]>;
  let arguments = (ins Integer:$src);
  let results = (outs Integer:$result);
  let assemblyFormat = "$src `:` type($src) `->` type($result) attr-dict";
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

class CIR_BinaryOp<string mnemonic, string opSummary, Type type, string value,
                   string typeName, dag flags = (ins), string flagFormat = "">
    : CIR_ArithmeticOp<mnemonic, opSummary,
        "%r = cir." # mnemonic # " " # value # ", " # value # " : " # typeName,
        [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flags);
  let results = (outs type:$result);
  let assemblyFormat = !strconcat(
      flagFormat # "$lhs `,` $rhs `:` type($result)", CIR_FloatAttrs);
}

class CIR_IntBinaryOp<string mnemonic, string opSummary, Type type,
                      dag flags = (ins), string flagFormat = "">
    : CIR_BinaryOp<mnemonic, opSummary, type, "%int", "!s32i", flags,
                   flagFormat> {
  let hasFolder = 1;
}

defvar CIR_WrapFlags = (ins UnitAttr:$no_signed_wrap,
                            UnitAttr:$no_unsigned_wrap);
defvar CIR_WrapFormat = [{
  (`nsw` $no_signed_wrap^)? (`nuw` $no_unsigned_wrap^)?
}];

class CIR_SaturableOp<string mnemonic, string opSummary>
    : CIR_IntBinaryOp<mnemonic, opSummary, CIR_NumberLike,
                      !con(CIR_WrapFlags, (ins UnitAttr:$saturated)),
                      CIR_WrapFormat # "(`sat` $saturated^)?"> {
  let hasVerifier = 1;
}

def CIR_AddOp : CIR_SaturableOp<"add", "sum">;
def CIR_SubOp : CIR_SaturableOp<"sub", "difference">;
def CIR_MulOp : CIR_IntBinaryOp<"mul", "product", CIR_NumberLike, CIR_WrapFlags,
                                CIR_WrapFormat>;
def CIR_DivOp : CIR_IntBinaryOp<"div", "quotient", CIR_NumberLike>;
def CIR_RemOp : CIR_IntBinaryOp<"rem", "remainder", CIR_NumberLike>;
def CIR_AndOp : CIR_IntBinaryOp<"and", "bitwise and", CIR_BitsLike>;
def CIR_OrOp : CIR_IntBinaryOp<"or", "bitwise or", CIR_BitsLike>;
def CIR_XorOp : CIR_IntBinaryOp<"xor", "bitwise exclusive or", CIR_BitsLike>;
def CIR_MinOp : CIR_IntBinaryOp<"min", "smaller integer", CIR_IntLike>;
def CIR_MaxOp : CIR_IntBinaryOp<"max", "larger integer", CIR_IntLike>;

class CIR_FloatBinaryOp<string mnemonic, string opSummary>
    : CIR_BinaryOp<mnemonic, opSummary, CIR_FloatLike, "%real", "!cir.double">;

def CIR_FAddOp : CIR_FloatBinaryOp<"fadd", "floating-point sum">;
def CIR_FSubOp : CIR_FloatBinaryOp<"fsub", "floating-point difference">;
def CIR_FMulOp : CIR_FloatBinaryOp<"fmul", "floating-point product">;
def CIR_FDivOp : CIR_FloatBinaryOp<"fdiv", "floating-point quotient">;
def CIR_FRemOp : CIR_FloatBinaryOp<"frem", "floating-point remainder">;

class CIR_ThreeOperandOp<string mnemonic, string opSummary, Type type,
                         string value, string typeName>
    : CIR_ArithmeticOp<mnemonic, opSummary, "%r = cir." # mnemonic # " " #
        !interleave(!listsplat(value, 3), ", ") # " : " # typeName,
        [SameOperandsAndResultType]> {
  let arguments = (ins type:$a, type:$b, type:$c);
  let results = (outs type:$result);
  let assemblyFormat = !strconcat(
      "$a `,` $b `,` $c `:` type($result)", CIR_FloatAttrs);
}

def CIR_FMulAddOp : CIR_ThreeOperandOp<"fmuladd",
    "product and sum that may be fused", CIR_FloatLike, "%real", "!cir.double">;
def CIR_FMAOp : CIR_ThreeOperandOp<"fma", "product and sum, rounded once",
    CIR_FloatLike, "%real", "!cir.double">;
def CIR_FshlOp : CIR_ThreeOperandOp<"fshl",
    "high half of `a` and `b`, joined and shifted left by `c`", CIR_IntLike,
    "%int", "!s32i">;
def CIR_FshrOp : CIR_ThreeOperandOp<"fshr",
    "low half of `a` and `b`, joined and shifted right by `c`", CIR_IntLike,
    "%int", "!s32i">;

class CIR_UnaryOp<string mnemonic, string opSummary, Type type, string operand,
                  dag flags = (ins), string before = "", string after = "">
    : CIR_ArithmeticOp<mnemonic, opSummary,
                       "%r = cir." # mnemonic # " " # operand,
                       [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$input), flags);
  let results = (outs type:$result);
  let assemblyFormat = !strconcat(
      before # "$input " # after #
      " `:` type($result)", CIR_FloatAttrs);
}

class CIR_SignedUnaryOp<string mnemonic, string opSummary>
    : CIR_UnaryOp<mnemonic, opSummary, CIR_NumberLike, "nsw %int : !s32i",
                  (ins UnitAttr:$no_signed_wrap), "(`nsw` $no_signed_wrap^)?">;

let hasFolder = 1 in {
def CIR_IncOp : CIR_SignedUnaryOp<"inc", "value plus one">;
def CIR_DecOp : CIR_SignedUnaryOp<"dec", "value minus one">;
def CIR_MinusOp : CIR_SignedUnaryOp<"minus", "negation">;
def CIR_NotOp : CIR_UnaryOp<"not", "complement", CIR_BitsLike, "%int : !s32i">;
}
def CIR_FNegOp : CIR_UnaryOp<"fneg", "floating-point negation", CIR_FloatLike,
                             "%real : !cir.double">;
def CIR_FreezeOp : CIR_UnaryOp<"freeze", "some fixed value in place of poison",
                               CIR_AnyValue, "%int : !s32i">;

def CIR_ShiftOp : CIR_Op<"shift", "shift",
    "%r = cir.shift(right, %int : !s32i, %size : !u64i) -> !s32i",
    [Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins CIR_IntLike:$value, CIR_IntLike:$amount,
                       UnitAttr:$isShiftleft);
  let results = (outs CIR_IntLike:$result);
  let assemblyFormat = [{
    `(` (`left` $isShiftleft^) : (`right`)? `,` $value `:` type($value) `,`
    $amount `:` type($amount) `)` `->` type($result) attr-dict
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_Comparable : AnyTypeOf<[CIR_AnyScalar, CIR_ComplexType,
                                CIR_DataMemberType, CIR_MethodType]>;

def CIR_CmpOp : CIR_ArithmeticOp<"cmp", "comparison",
    "%r = cir.cmp le %int, %int : !s32i", [SameTypeOperands], [{
    On floats `ne` and `uno` hold for a NaN, and the others do not. Complex
    numbers and pointers to members have `eq` and `ne`.
  }]> {
  let arguments = (ins CIR_CmpOpKind:$kind, CIR_Comparable:$lhs,
                       CIR_Comparable:$rhs);
  let results = (outs CIR_BoolType:$result);
  let assemblyFormat = !strconcat(
      "$kind $lhs `,` $rhs `:` type($lhs)", CIR_FloatAttrs);
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_SelectOp : CIR_Op<"select", "one of two values",
    "%r = cir.select if %bool then %int else %int : (!cir.bool, !s32i, !s32i) -> !s32i",
    [Pure, AllTypesMatch<["true_value", "false_value", "result"]>]> {
  let arguments = (ins CIR_BoolLike:$condition, CIR_AnyValue:$true_value,
                       CIR_AnyValue:$false_value);
  let results = (outs CIR_AnyValue:$result);
  let assemblyFormat = [{
    `if` $condition `then` $true_value `else` $false_value
    `:` functional-type(operands, results) attr-dict
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

class CIR_OverflowOp<string mnemonic, string what>
    : CIR_Op<mnemonic, what # ", and whether the result type cannot hold it",
             "%r, %o = cir." # mnemonic # " %int, %int : !s32i -> !u8i",
             [Pure, SameTypeOperands]> {
  let arguments = (ins CIR_IntType:$lhs, CIR_IntType:$rhs);
  let results = (outs CIR_IntType:$result, CIR_BoolType:$overflow);
  let assemblyFormat = [{
    $lhs `,` $rhs `:` qualified(type($lhs)) `->` qualified(type($result))
    attr-dict
  }];
}
def CIR_AddOverflowOp : CIR_OverflowOp<"add.overflow", "sum">;
def CIR_SubOverflowOp : CIR_OverflowOp<"sub.overflow", "difference">;
def CIR_MulOverflowOp : CIR_OverflowOp<"mul.overflow", "product">;

//===----------------------------------------------------------------------===//
// Complex numbers
//===----------------------------------------------------------------------===//

def CIR_ComplexCreateOp : CIR_Op<"complex.create", "complex from its parts",
    "%r = cir.complex.create %real, %real : !cir.double -> !cir.complex<!cir.double>",
    [Pure, SameTypeOperands, CIR_IsElement<"ComplexType", "result", "real">]> {
  let arguments = (ins AnyType:$real, AnyType:$imag);
  let results = (outs CIR_ComplexType:$result);
  let assemblyFormat = [{
    $real `,` $imag `:` type($real) `->` qualified(type($result)) attr-dict
  }];
  let hasFolder = 1;
}

class CIR_ComplexPartOp<string mnemonic, string part>
    : CIR_Op<mnemonic, part # " part",
             "%r = cir." # mnemonic # " %complex : !cir.complex<!cir.double> -> !cir.double",
             [Pure, CIR_IsElement<"ComplexType", "operand", "result">]> {
  let arguments = (ins CIR_ComplexType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $operand `:` qualified(type($operand)) `->` type($result) attr-dict
  }];
  let hasFolder = 1;
}
def CIR_ComplexRealOp : CIR_ComplexPartOp<"complex.real", "real">;
def CIR_ComplexImagOp : CIR_ComplexPartOp<"complex.imag", "imaginary">;

def CIR_ComplexConjOp : CIR_Op<"complex.conj", "complex conjugate",
    "%r = cir.complex.conj %complex : !cir.complex<!cir.double>",
    [Pure, SameOperandsAndResultType]> {
  let arguments = (ins CIR_ComplexType:$operand);
  let results = (outs CIR_ComplexType:$result);
  let assemblyFormat = "$operand `:` qualified(type($result)) attr-dict";
}

class CIR_ComplexPartPtrOp<string mnemonic, string part>
    : CIR_Op<mnemonic, "address of the " # part # " part",
             "%r = cir." # mnemonic # " %complex_ptr : !cir.ptr<!cir.complex<!cir.double>> -> !cir.ptr<!cir.double>", [Pure]> {
  let arguments = (ins CIR_PointerTo<"::cir::ComplexType", "a complex">:$operand);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $operand `:` qualified(type($operand)) `->` qualified(type($result))
    attr-dict
  }];
  let hasVerifier = 1;
}
def CIR_ComplexRealPtrOp : CIR_ComplexPartPtrOp<"complex.real_ptr", "real">;
def CIR_ComplexImagPtrOp : CIR_ComplexPartPtrOp<"complex.imag_ptr", "imaginary">;

defvar CIR_RangeDetails = [{
  On floats, `range(full)` follows Annex G of C with the help of the function
  that `cir.helper` names, such as `@__muldc3`, which the module must declare.
  `basic` is the textbook formula. `improved` and `promoted` divide by Smith's
  method.
}];

class CIR_ComplexBinaryOp<string mnemonic, string opSummary, bit ranged>
    : CIR_ArithmeticOp<mnemonic, opSummary,
        "%r = cir." # mnemonic # " %complex, %complex " #
        !if(ranged, "range(basic) : ", ": ") # "!cir.complex<!cir.double>",
        [SameOperandsAndResultType], !if(ranged, CIR_RangeDetails, "")> {
  let arguments = !con((ins CIR_ComplexType:$lhs, CIR_ComplexType:$rhs),
                       !if(ranged, (ins CIR_ComplexRangeKind:$range), (ins)));
  let results = (outs CIR_ComplexType:$result);
  let assemblyFormat = !strconcat(
      "$lhs `,` $rhs " #
      !if(ranged, "`range` `(` $range `)`", "") #
      " `:` qualified(type($result))", CIR_FloatAttrs);
}
def CIR_ComplexAddOp : CIR_ComplexBinaryOp<"complex.add", "complex sum", 0>;
def CIR_ComplexSubOp : CIR_ComplexBinaryOp<"complex.sub",
                                           "complex difference", 0>;
def CIR_ComplexMulOp : CIR_ComplexBinaryOp<"complex.mul", "complex product", 1>;
def CIR_ComplexDivOp : CIR_ComplexBinaryOp<"complex.div",
                                           "complex quotient", 1>;

//===----------------------------------------------------------------------===//
// Vectors
//===----------------------------------------------------------------------===//

def CIR_VecCreateOp : CIR_Op<"vec.create", "vector from its elements",
    "%r = cir.vec.create(%int, %int : !s32i, !s32i) : !v2", [Pure]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs CIR_VectorType:$result);
  let assemblyFormat = [{
    `(` ($elements^ `:` type($elements))? `)` `:` qualified(type($result))
    attr-dict
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_VecSplatOp : CIR_Op<"vec.splat", "vector with equal elements",
    "%r = cir.vec.splat %int : !s32i, !v2",
    [Pure, CIR_IsElement<"VectorType", "result", "value">]> {
  let arguments = (ins AnyType:$value);
  let results = (outs CIR_VectorType:$result);
  let assemblyFormat = [{
    $value `:` type($value) `,` qualified(type($result)) attr-dict
  }];
}

def CIR_VecExtractOp : CIR_Op<"vec.extract", "element of a vector",
    "%r = cir.vec.extract %vector[%int : !s32i] : !v2",
    [Pure, CIR_IsElement<"VectorType", "vec", "result">]> {
  let arguments = (ins CIR_VectorType:$vec, CIR_IntType:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $vec `[` $index `:` qualified(type($index)) `]` attr-dict
    `:` custom<VectorType>(type($vec))
  }];
  let hasFolder = 1;
}

def CIR_VecInsertOp : CIR_Op<"vec.insert", "vector with one element replaced",
    "%r = cir.vec.insert %int, %vector[%int : !s32i] : !v2",
    [Pure, CIR_IsElement<"VectorType", "vec", "value">,
     AllTypesMatch<["vec", "result"]>]> {
  let arguments = (ins CIR_VectorType:$vec, AnyType:$value, CIR_IntType:$index);
  let results = (outs CIR_VectorType:$result);
  let assemblyFormat = [{
    $value `,` $vec `[` $index `:` qualified(type($index)) `]` attr-dict
    `:` custom<VectorType>(type($vec))
  }];
}

def CIR_VecCmpOp : CIR_ArithmeticOp<"vec.cmp", "comparison of each element",
    "%r = cir.vec.cmp(gt, %vector, %vector) : !v2, !v2", [SameTypeOperands],
    "An element of the result has all its bits set where the comparison holds."> {
  let arguments = (ins CIR_CmpOpKind:$kind, CIR_VectorType:$lhs,
                       CIR_VectorType:$rhs);
  let results = (outs CIR_BitsLike:$result);
  let assemblyFormat = !strconcat([{
    `(` $kind `,` $lhs `,` $rhs `)` `:` qualified(type($lhs)) `,` type($result)
  }], CIR_FloatAttrs);
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_VecTernaryOp : CIR_Op<"vec.ternary", "choice of each element",
    "%r = cir.vec.ternary(%vector, %vector, %vector) : !v2, !v2",
    [Pure, AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let arguments = (ins CIR_BitsLike:$cond, CIR_VectorType:$lhs,
                       CIR_VectorType:$rhs);
  let results = (outs CIR_VectorType:$result);
  let assemblyFormat = [{
    `(` $cond `,` $lhs `,` $rhs `)` `:` type($cond) `,` qualified(type($lhs))
    attr-dict
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_VecShuffleOp : CIR_Op<"vec.shuffle", "fixed selection from two vectors",
    "%r = cir.vec.shuffle(%vector, %vector : !v2) [#cir.int<2> : !s64i, #cir.int<0> : !s64i] : !v2",
    [Pure, SameTypeOperands], "An index of -1 gives any value."> {
  let arguments = (ins CIR_VectorType:$vec1, CIR_VectorType:$vec2,
                       TypedArrayAttrBase<CIR_IntAttr, "integers">:$indices);
  let results = (outs CIR_VectorType:$result);
  let assemblyFormat = [{
    `(` $vec1 `,` $vec2 `:` qualified(type($vec1)) `)` $indices
    `:` qualified(type($result)) attr-dict
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def CIR_VecShuffleDynamicOp : CIR_Op<"vec.shuffle.dynamic",
    "selection from a vector by a vector of indices",
    "%r = cir.vec.shuffle.dynamic %vector : !v2, %vector : !v2",
    [Pure, AllTypesMatch<["vec", "result"]>]> {
  let arguments = (ins CIR_VectorType:$vec, CIR_IntLike:$indices);
  let results = (outs CIR_VectorType:$result);
  let assemblyFormat = [{
    $vec `:` qualified(type($vec)) `,` $indices `:` type($indices) attr-dict
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRVALUEOPS_TD
