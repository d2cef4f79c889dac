//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the definitions of CIR's ops share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIROPBASE_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIROPBASE_TD

include "clang/CIR/Dialect/IR/CIRAttrs.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// `example` is a line of a function's body, in which each value is named for
// its type; see utils/op_reference.py.
class CIR_Op<string mnemonic, string opSummary, string example,
             list<Trait> traits = [], string details = "">
    : Op<CIR_Dialect, mnemonic, traits> {
  let summary = opSummary;
  let description = details # "\n\n```mlir\n" # example # "\n```\n";
}

// An op that is pure, unless it observes the floating-point environment.
class CIR_ArithmeticOp<string mnemonic, string opSummary, string example,
                       list<Trait> traits = [], string details = "">
    : CIR_Op<mnemonic, opSummary, example,
             traits # [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>],
             details> {
  let extraClassDefinition = [{
    void $cppClass::getEffects(MemoryEffectList &effects) {
      getFEnvEffects(*this, effects);
    }
  }];
}

// In place of `attr-dict`, for an op that may have `cir.fenv` or `cir.fastmath`.
// All its inherent attributes must be in its format.
defvar CIR_FloatAttrs = " `` custom<FloatAttrs>(attr-dict)";

def CIR_Alignment : ConfinedAttr<I64Attr,
    [IntPositivePowerOf2, IntMaxValue<4294967296>]>;

class CIR_IsPointee<string pointer, string value> : TypesMatchWith<
    "type of '" # value # "' is the pointee of '" # pointer # "'", pointer,
    value, "::mlir::cast<::cir::PointerType>($_self).getPointee()">;

class CIR_IsElement<string cppType, string whole, string part> : TypesMatchWith<
    "type of '" # part # "' is the element type of '" # whole # "'", whole,
    part, "::mlir::cast<::cir::" # cppType # ">($_self).getElementType()">;

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIROPBASE_TD
