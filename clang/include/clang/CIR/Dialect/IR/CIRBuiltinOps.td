//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The ops for varargs, inline assembly and builtin functions.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRBUILTINOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRBUILTINOPS_TD

include "clang/CIR/Dialect/IR/CIRValueOps.td"

//===----------------------------------------------------------------------===//
// Varargs
//===----------------------------------------------------------------------===//

class CIR_VAListOp<string mnemonic>
    : CIR_Op<mnemonic, "`" # mnemonic # "`",
             "cir." # mnemonic # " %void_ptr : !cir.ptr<!void>"> {
  let arguments = (ins CIR_PointerType:$arg_list);
  let assemblyFormat = "$arg_list attr-dict `:` qualified(type($arg_list))";
}
def CIR_VAStartOp : CIR_VAListOp<"va_start">;
def CIR_VAEndOp : CIR_VAListOp<"va_end">;

def CIR_VACopyOp : CIR_Op<"va_copy", "`va_copy`",
    "cir.va_copy %void_ptr to %void_ptr : !cir.ptr<!void>, !cir.ptr<!void>",
    [SameTypeOperands]> {
  let arguments = (ins CIR_PointerType:$dst_list, CIR_PointerType:$src_list);
  let assemblyFormat = [{
    $src_list `to` $dst_list attr-dict
    `:` qualified(type($dst_list)) `,` qualified(type($src_list))
  }];
}

def CIR_VAArgOp : CIR_Op<"va_arg", "`va_arg`",
    "%r = cir.va_arg %void_ptr : (!cir.ptr<!void>) -> !cir.double", [], [{
    `abi_info` classifies the type as one variadic argument, and `type_align`
    is its alignment in C. `ms_abi` says that the list is a
    `__builtin_ms_va_list`.
  }]> {
  let arguments = (ins CIR_PointerType:$arg_list,
                       OptionalAttr<CIR_ClassificationAttr>:$abi_info,
                       OptionalAttr<CIR_Alignment>:$type_align,
                       UnitAttr:$ms_abi);
  let results = (outs CIR_AnyValue:$result);
  let assemblyFormat = [{
    $arg_list `:` functional-type(operands, results) attr-dict
  }];
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

class CIR_BitOp<string mnemonic, string opSummary, dag flags = (ins),
                string flagFormat = "">
    : CIR_UnaryOp<mnemonic, opSummary, CIR_IntLike, "%size : !u64i", flags, "",
                  flagFormat> {
  let hasFolder = 1;
}

class CIR_CountZerosOp<string mnemonic, string opSummary>
    : CIR_BitOp<mnemonic, opSummary, (ins UnitAttr:$poison_zero),
                "(`poison_zero` $poison_zero^)?">;

def CIR_BitClzOp : CIR_CountZerosOp<"clz", "count of leading zeros">;
def CIR_BitCtzOp : CIR_CountZerosOp<"ctz", "count of trailing zeros">;
def CIR_BitPopcountOp : CIR_BitOp<"popcount", "count of ones">;
def CIR_BitParityOp : CIR_BitOp<"parity", "count of ones, modulo two">;
def CIR_BitFfsOp : CIR_BitOp<"ffs", "position of the lowest one, from 1">;
def CIR_BitClrsbOp : CIR_BitOp<"clrsb", "count of redundant sign bits">;
def CIR_BitReverseOp : CIR_BitOp<"bitreverse", "bits in reverse">;
def CIR_ByteSwapOp : CIR_BitOp<"byte_swap", "bytes in reverse"> {
  let hasVerifier = 1;
}
def CIR_AbsOp : CIR_BitOp<"abs", "magnitude of an integer",
    (ins UnitAttr:$min_is_poison), "(`min_is_poison` $min_is_poison^)?">;

def CIR_RotateOp : CIR_Op<"rotate", "rotation",
    "%r = cir.rotate left %size, %size : !u64i",
    [Pure, SameOperandsAndResultType]> {
  let arguments = (ins CIR_IntLike:$input, CIR_IntLike:$amount,
                       UnitAttr:$rotateLeft);
  let results = (outs CIR_IntLike:$result);
  let assemblyFormat = [{
    (`left` $rotateLeft^) : (`right`)? $input `,` $amount `:` type($result)
    attr-dict
  }];
  let hasFolder = 1;
}

//===----------------------------------------------------------------------===//
// Floating point
//===----------------------------------------------------------------------===//

class CIR_MathOp<string mnemonic>
    : CIR_UnaryOp<mnemonic, "`" # mnemonic # "` without `errno`", CIR_FloatLike,
                  "%real : !cir.double">;

def CIR_ACosOp : CIR_MathOp<"acos">;
def CIR_ASinOp : CIR_MathOp<"asin">;
def CIR_ATanOp : CIR_MathOp<"atan">;
def CIR_CeilOp : CIR_MathOp<"ceil">;
def CIR_CosOp : CIR_MathOp<"cos">;
def CIR_ExpOp : CIR_MathOp<"exp">;
def CIR_Exp2Op : CIR_MathOp<"exp2">;
def CIR_FAbsOp : CIR_MathOp<"fabs">;
def CIR_FloorOp : CIR_MathOp<"floor">;
def CIR_LogOp : CIR_MathOp<"log">;
def CIR_Log10Op : CIR_MathOp<"log10">;
def CIR_Log2Op : CIR_MathOp<"log2">;
def CIR_NearbyintOp : CIR_MathOp<"nearbyint">;
def CIR_RintOp : CIR_MathOp<"rint">;
def CIR_RoundOp : CIR_MathOp<"round">;
def CIR_RoundEvenOp : CIR_MathOp<"roundeven">;
def CIR_SinOp : CIR_MathOp<"sin">;
def CIR_SqrtOp : CIR_MathOp<"sqrt">;
def CIR_TanOp : CIR_MathOp<"tan">;
def CIR_TruncOp : CIR_MathOp<"trunc">;

def CIR_ATan2Op : CIR_FloatBinaryOp<"atan2", "`atan2` without `errno`">;
def CIR_CopysignOp : CIR_FloatBinaryOp<"copysign", "`copysign`">;
def CIR_FModOp : CIR_FloatBinaryOp<"fmod", "`fmod` without `errno`">;
def CIR_PowOp : CIR_FloatBinaryOp<"pow", "`pow` without `errno`">;
def CIR_FMaxNumOp : CIR_FloatBinaryOp<"fmaxnum", "larger, ignoring a NaN">;
def CIR_FMinNumOp : CIR_FloatBinaryOp<"fminnum", "smaller, ignoring a NaN">;
def CIR_FMaximumOp : CIR_FloatBinaryOp<"fmaximum", "larger, or a NaN">;
def CIR_FMinimumOp : CIR_FloatBinaryOp<"fminimum", "smaller, or a NaN">;

class CIR_FloatQueryOp<string mnemonic, Type type, string typeName>
    : CIR_ArithmeticOp<mnemonic, "`" # mnemonic # "`",
        "%r = cir." # mnemonic # " %real : !cir.double -> " # typeName> {
  let arguments = (ins CIR_AnyFloat:$input);
  let results = (outs type:$result);
  let assemblyFormat = !strconcat([{
    $input `:` type($input) `->` qualified(type($result))
  }], CIR_FloatAttrs);
}
def CIR_LrintOp : CIR_FloatQueryOp<"lrint", CIR_IntType, "!s64i">;
def CIR_LlrintOp : CIR_FloatQueryOp<"llrint", CIR_IntType, "!s64i">;
def CIR_LroundOp : CIR_FloatQueryOp<"lround", CIR_IntType, "!s64i">;
def CIR_LlroundOp : CIR_FloatQueryOp<"llround", CIR_IntType, "!s64i">;
def CIR_SignBitOp : CIR_FloatQueryOp<"signbit", CIR_BoolType, "!cir.bool">;

def CIR_IsFPClassOp : CIR_Op<"is_fp_class", "test of a float's class",
    "%r = cir.is_fp_class %real, fcInf : (!cir.double) -> !cir.bool", [Pure],
    "A set of classes that has no name is written as its mask."> {
  let arguments = (ins CIR_FloatLike:$src,
      ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<1023>]>:$flags);
  let results = (outs CIR_BoolLike:$result);
  let assemblyFormat = [{
    $src `,` custom<FPClasses>($flags) `:` functional-type(operands, results)
    attr-dict
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Hints and queries
//===----------------------------------------------------------------------===//

def CIR_IsConstantOp : CIR_Op<"is_constant", "`__builtin_constant_p`",
    "%r = cir.is_constant %int : !s32i -> !cir.bool", [NoMemoryEffect]> {
  let arguments = (ins CIR_AnyValue:$val);
  let results = (outs CIR_BoolType:$result);
  let assemblyFormat = [{
    $val `:` type($val) `->` qualified(type($result)) attr-dict
  }];
}

def CIR_ExpectOp : CIR_Op<"expect", "`__builtin_expect`",
    "%r = cir.expect(%int, %int) : !s32i", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins CIR_IntType:$val, CIR_IntType:$expected,
                       OptionalAttr<F64Attr>:$prob);
  let results = (outs CIR_IntType:$result);
  let assemblyFormat = [{
    `(` $val `,` $expected (`,` $prob^)? `)` `:` qualified(type($result))
    attr-dict
  }];
}

def CIR_AssumeOp : CIR_Op<"assume", "`__builtin_assume`",
                          "cir.assume %bool : !cir.bool", [], [{
    A bundle after the predicate says more, as in LLVM:
    `align(%ptr, %size : !cir.ptr<!s32i>, !u64i)`, which may also have an offset,
    `dereferenceable` of a pointer and a size, or `separate_storage` of two
    pointers.
  }]> {
  let arguments = (ins CIR_BoolType:$predicate,
                       OptionalAttr<CIR_AssumeBundleKind>:$bundle_kind,
                       Variadic<CIR_AnyValue>:$bundle_args);
  let builders = [OpBuilder<(ins "mlir::Value":$predicate), [{
    $_state.addOperands(predicate);
  }]>];
  let assemblyFormat = [{
    $predicate `` custom<Bundle>($bundle_kind, $bundle_args, type($bundle_args))
    `:` qualified(type($predicate)) attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_AssumeAlignedOp : CIR_Op<"assume_aligned", "`__builtin_assume_aligned`",
    "%r = cir.assume_aligned %void_ptr alignment 64 : !cir.ptr<!void>",
    [NoMemoryEffect, AllTypesMatch<["pointer", "result"]>]> {
  let arguments = (ins CIR_PointerType:$pointer, CIR_Alignment:$alignment,
                       Optional<CIR_IntType>:$offset);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    $pointer `alignment` $alignment
    (`[` `offset` $offset^ `:` qualified(type($offset)) `]`)?
    `:` qualified(type($pointer)) attr-dict
  }];
}

def CIR_ObjSizeOp : CIR_Op<"objsize", "`__builtin_object_size`",
    "%r = cir.objsize max nullunknown %void_ptr : !cir.ptr<!void> -> !u64i",
    [Pure]> {
  let arguments = (ins CIR_PointerType:$ptr, UnitAttr:$min,
                       UnitAttr:$nullunknown, UnitAttr:$dynamic);
  let results = (outs CIR_IntType:$result);
  let assemblyFormat = [{
    (`min` $min^) : (`max`)? (`nullunknown` $nullunknown^)?
    (`dynamic` $dynamic^)? $ptr `:` qualified(type($ptr))
    `->` qualified(type($result)) attr-dict
  }];
}

def CIR_PrefetchOp : CIR_Op<"prefetch", "`__builtin_prefetch`",
    "cir.prefetch write locality(2) %void_ptr : !cir.ptr<!void>"> {
  let arguments = (ins CIR_PointerType:$addr,
      ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<3>]>:$locality,
      UnitAttr:$isWrite);
  let assemblyFormat = [{
    (`write` $isWrite^) : (`read`)? `locality` `(` $locality `)` $addr
    `:` qualified(type($addr)) attr-dict
  }];
}

def CIR_AnyVoidPtr : Type<CIR_PointerType.predicate, "CIR pointer",
                          "::cir::PointerType">,
    BuildableType<"::cir::PointerType::get($_builder.getType<VoidType>())">;

def CIR_ReturnAddrOp : CIR_Op<"return_address", "`__builtin_return_address`",
    "%level = cir.const #cir.int<0> : !u32i\n%r = cir.return_address(%level)"> {
  let arguments = (ins Type<CIR_IntType.predicate, "CIR integer">:$level);
  let results = (outs CIR_AnyVoidPtr:$result);
  let assemblyFormat = "`(` $level `)` `` custom<Level>(type($level)) attr-dict";
}

def CIR_FrameAddrOp : CIR_Op<"frame_address", "`__builtin_frame_address`",
    "%level = cir.const #cir.int<0> : !u32i\n%r = cir.frame_address(%level) : !cir.ptr<!u8i>"> {
  let arguments = (ins Type<CIR_IntType.predicate, "CIR integer">:$level);
  let results = (outs CIR_PointerType:$result);
  let assemblyFormat = [{
    `(` $level `)` `` custom<Level>(type($level)) attr-dict
    `:` qualified(type($result))
  }];
}

def CIR_EhSetjmpOp : CIR_Op<"eh.setjmp", "`__builtin_setjmp`",
    "%r = cir.eh.setjmp %void_ptr : (!cir.ptr<!void>) -> !s32i"> {
  let arguments = (ins CIR_PointerType:$env);
  let results = (outs CIR_IntType:$result);
  let assemblyFormat = "$env `:` functional-type(operands, results) attr-dict";
}

def CIR_EhLongjmpOp : CIR_Op<"eh.longjmp", "`__builtin_longjmp`",
    "cir.eh.longjmp %void_ptr : !cir.ptr<!void>"> {
  let arguments = (ins CIR_PointerType:$env);
  let assemblyFormat = "$env `:` qualified(type($env)) attr-dict";
}

//===----------------------------------------------------------------------===//
// Inline assembly
//===----------------------------------------------------------------------===//

def CIR_InlineAsmOp : CIR_Op<"asm", "inline assembly",
    [{%r = cir.asm(x86_att, out = [], in = [%int : !s32i], in_out = [], {"bswap $0" "=r,0"}) -> !s32i}],
    [AttrSizedOperandSegments], [{
    The text and the constraints are LLVM's. `out` has the addresses of outputs
    in memory, and `in_out` the old values of operands that are also written.
    Several outputs in registers come back as one unnamed struct.

    With `labels(N)` this is `asm goto`, and the last result says where it went:
    0 for straight on, and otherwise the number of the label.
  }]> {
  let arguments = (ins Variadic<CIR_AnyValue>:$outs, Variadic<CIR_AnyValue>:$ins,
                       Variadic<CIR_AnyValue>:$in_outs, StrAttr:$asm_string,
                       StrAttr:$constraints, CIR_AsmFlavor:$asm_flavor,
                       UnitAttr:$side_effects,
                       OptionalAttr<ConfinedAttr<I32Attr, [IntPositive]>>:$labels);
  let results = (outs Variadic<CIR_AnyValue>:$results);
  let assemblyFormat = [{
    `(` $asm_flavor `,` `out` `=` custom<AsmOperands>($outs, type($outs)) `,`
    `in` `=` custom<AsmOperands>($ins, type($ins)) `,`
    `in_out` `=` custom<AsmOperands>($in_outs, type($in_outs)) `,`
    ` ` `{` `` $asm_string $constraints `}` `)` (`side_effects` $side_effects^)?
    (`labels` `(` $labels^ `)`)? (`->` type($results)^)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRBUILTINOPS_TD
