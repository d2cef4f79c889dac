//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Structured control flow, jumps, and the branches that flattening leaves.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRCONTROLFLOWOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRCONTROLFLOWOPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

// A label may be the only way into a region, so the region-branch interface says
// that any of an op's regions may run. It is exact for a loop or a cleanup that
// no jump enters or leaves.
class CIR_RegionOp<string mnemonic, string opSummary, string example,
                   list<Trait> traits = [], string details = "">
    : CIR_Op<mnemonic, opSummary, example,
             traits # [DeclareOpInterfaceMethods<RegionBranchOpInterface>,
                       NoRegionArguments], details> {
  let skipDefaultBuilders = 1;
}

def CIR_ScopeOp : CIR_RegionOp<"scope", "block of statements",
    "%r = cir.scope {\n  cir.yield %int : !s32i\n} : !s32i",
    [RecursiveMemoryEffects]> {
  let results = (outs Optional<CIR_AnyValue>:$result);
  let regions = (region MinSizedRegion<1>:$scopeRegion);
  let builders = [OpBuilder<(ins CArg<"mlir::TypeRange", "{}">:$types), [{
    $_state.addTypes(types);
    $_state.addRegion();
  }]>];
  let assemblyFormat = [{
    custom<RegionWithImplicitYield>($scopeRegion) (`:` type($result)^)?
    attr-dict
  }];
  let hasCanonicalizeMethod = 1;
}

def CIR_CleanupScopeOp : CIR_RegionOp<"cleanup.scope",
    "statements, and a cleanup that runs on every way out of them",
    "cir.cleanup.scope {\n  cir.yield\n} cleanup normal {\n  cir.yield\n}",
    [RecursiveMemoryEffects], [{
    The operand of a `cir.return` is computed before the cleanup. An indirect
    goto runs no cleanup. The kind says which ways out count: `normal` ones,
    unwinding out of a call (`eh`), or `all`. An exception that leaves a cleanup
    during unwinding goes to the function's `terminate`, if it has one.
  }]> {
  let arguments = (ins CIR_CleanupKind:$kind);
  let regions = (region MinSizedRegion<1>:$bodyRegion,
                        MinSizedRegion<1>:$cleanupRegion);
  let builders = [OpBuilder<(ins "CleanupKind":$kind), [{
    $_state.getOrAddProperties<Properties>().kind =
        CleanupKindAttr::get($_builder.getContext(), kind);
    $_state.addRegion();
    $_state.addRegion();
  }]>];
  let assemblyFormat = [{
    custom<NestedRegion>($bodyRegion) `cleanup` $kind
    custom<NestedRegion>($cleanupRegion) attr-dict
  }];
  let hasRegionVerifier = 1;
}

def CIR_IfOp : CIR_RegionOp<"if", "`if` statement",
    "cir.if %bool {\n  cir.trap\n} else {\n}", [RecursiveMemoryEffects]> {
  let arguments = (ins CIR_BoolType:$condition);
  let regions = (region MinSizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  let builders = [OpBuilder<(ins "mlir::Value":$condition), [{
    $_state.addOperands(condition);
    $_state.addRegion();
    $_state.addRegion();
  }]>];
  let assemblyFormat = [{
    $condition custom<RegionWithImplicitYield>($thenRegion)
    (`else` custom<RegionWithImplicitYield>($elseRegion)^)? attr-dict
  }];
}

def CIR_TernaryOp : CIR_RegionOp<"ternary", "`?:`, `&&` or `||`",
    "%r = cir.ternary(%bool, true {\n  cir.yield %int : !s32i\n}, false {\n  cir.yield %int : !s32i\n}) : (!cir.bool) -> !s32i",
    [RecursiveMemoryEffects]> {
  let arguments = (ins CIR_BoolType:$cond);
  let results = (outs Optional<CIR_AnyValue>:$result);
  let regions = (region MinSizedRegion<1>:$trueRegion,
                        MinSizedRegion<1>:$falseRegion);
  let builders = [OpBuilder<(ins "mlir::TypeRange":$types,
                                 "mlir::Value":$cond), [{
    $_state.addTypes(types);
    $_state.addOperands(cond);
    $_state.addRegion();
    $_state.addRegion();
  }]>];
  let assemblyFormat = [{
    `(` $cond `,` `true` custom<NestedRegion>($trueRegion) `,`
    `false` custom<NestedRegion>($falseRegion) `)`
    `:` functional-type(operands, results) attr-dict
  }];
  let hasCanonicalizeMethod = 1;
}

// A loop may never end, which is an effect, so it has no memory-effect trait.
class CIR_LoopOp<string mnemonic, string opSummary, string example,
                 int numRegions>
    : CIR_RegionOp<mnemonic, opSummary, example,
                   [DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let builders = [OpBuilder<(ins),
      !interleave(!listsplat("$_state.addRegion();", numRegions), "\n")>];
  let hasRegionVerifier = 1;
  let extraClassDefinition = [{
    llvm::SmallVector<mlir::Region *> $cppClass::getLoopRegions() {
      return llvm::to_vector(llvm::make_pointer_range((*this)->getRegions()));
    }
    void $cppClass::getSuccessorRegions(mlir::RegionBranchPoint point,
                                        RegionSuccessorList &successors) {
      Loop(*this).getSuccessorRegions(point, successors);
    }
    llvm::LogicalResult $cppClass::verifyRegions() {
      return Loop(*this).verify();
    }
  }];
}

def CIR_WhileOp : CIR_LoopOp<"while", "`while` loop",
    "cir.while {\n  cir.condition(%bool)\n} do {\n  cir.yield\n}", 2> {
  let regions = (region MinSizedRegion<1>:$cond, MinSizedRegion<1>:$body);
  let assemblyFormat = [{
    custom<NestedRegion>($cond) `do` custom<NestedRegion>($body) attr-dict
  }];
}

def CIR_DoWhileOp : CIR_LoopOp<"do", "`do` loop",
    "cir.do {\n  cir.yield\n} while {\n  cir.condition(%bool)\n}", 2> {
  let regions = (region MinSizedRegion<1>:$body, MinSizedRegion<1>:$cond);
  let assemblyFormat = [{
    custom<NestedRegion>($body) `while` custom<NestedRegion>($cond) attr-dict
  }];
}

def CIR_ForOp : CIR_LoopOp<"for", "`for` loop",
    "cir.for : cond {\n  cir.condition(%bool)\n} body {\n  cir.continue\n} step {\n  cir.yield\n}", 3> {
  let regions = (region MinSizedRegion<1>:$cond, MinSizedRegion<1>:$body,
                        MinSizedRegion<1>:$step);
  let assemblyFormat = [{
    `:` `cond` custom<NestedRegion>($cond) `body` custom<NestedRegion>($body)
    `step` custom<NestedRegion>($step) attr-dict
  }];
}

defvar CIR_SwitchExample = "cir.switch(%int : !s32i) {\n  cir.case(equal, [#cir.int<6> : !s32i]) {\n    cir.break\n  }\n  cir.yield\n}";

def CIR_SwitchOp : CIR_RegionOp<"switch", "`switch` statement",
    CIR_SwitchExample, [],
    "Jumps to the matching `cir.case`, which may stand at any depth in it."> {
  let arguments = (ins CIR_IntType:$condition,
                       UnitAttr:$all_enum_cases_covered);
  let regions = (region AnyRegion:$body);
  let builders = [OpBuilder<(ins "mlir::Value":$condition), [{
    $_state.addOperands(condition);
    $_state.addRegion();
  }]>];
  let assemblyFormat = [{
    `(` $condition `:` qualified(type($condition)) `)`
    (`all_enum_cases_covered` $all_enum_cases_covered^)?
    custom<NestedRegion>($body) attr-dict
  }];
  let hasRegionVerifier = 1;
}

def CIR_CaseOp : CIR_RegionOp<"case", "`case` label and its statements",
    CIR_SwitchExample, [], [{
    `equal` has one value, `anyof` several, `range` the lowest and highest, and
    `default` none. A `cir.yield` falls through to what follows the op.
  }]> {
  let arguments = (ins CIR_CaseOpKind:$kind,
                       TypedArrayAttrBase<CIR_IntAttr, "integers">:$value);
  let regions = (region AnyRegion:$caseRegion);
  let builders = [OpBuilder<(ins "CaseOpKind":$kind, "mlir::ArrayAttr":$value), [{
    Properties &properties = $_state.getOrAddProperties<Properties>();
    properties.kind = CaseOpKindAttr::get($_builder.getContext(), kind);
    properties.value = value;
    $_state.addRegion();
  }]>];
  let assemblyFormat = [{
    `(` $kind `,` $value `)` custom<NestedRegion>($caseRegion) attr-dict
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Terminators and jumps
//===----------------------------------------------------------------------===//

def CIR_YieldOp : CIR_Op<"yield", "end of a region",
    "%r = cir.scope {\n  cir.yield %int : !s32i\n} : !s32i",
    [Pure, ReturnLike, Terminator,
     ParentOneOf<["ArrayCtorOp", "ArrayDtorOp", "AwaitOp", "CaseOp",
                  "CleanupScopeOp", "CoroutineOp", "DoWhileOp", "ForOp", "IfOp",
                  "PadOp", "ScopeOp", "SwitchOp", "TernaryOp", "TryOp",
                  "WhileOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$args);
  let builders = [OpBuilder<(ins), [{ /* no operands */ }]>];
  let assemblyFormat = "($args^ `:` type($args))? attr-dict";
}

def CIR_ConditionOp : CIR_Op<"condition", "test of a loop",
    "cir.while {\n  cir.condition(%bool)\n} do {\n  cir.yield\n}",
    [Terminator, ParentOneOf<["DoWhileOp", "ForOp", "WhileOp"]>,
     DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let arguments = (ins CIR_BoolType:$condition);
  let assemblyFormat = "`(` $condition `)` attr-dict";
}

// Not ReturnLike: it may stand in a nested region, where MLIR's analyses would
// take it for that region's end.
def CIR_ReturnOp : CIR_Op<"return", "`return` statement", "cir.return",
                          [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$input);
  let builders = [OpBuilder<(ins), [{ /* no operands */ }]>];
  let assemblyFormat = "($input^ `:` type($input))? attr-dict";
  let hasVerifier = 1;
}

class CIR_BareTerminator<string mnemonic, string opSummary, string example>
    : CIR_Op<mnemonic, opSummary, example, [Terminator]> {
  let assemblyFormat = "attr-dict";
}

let hasVerifier = 1 in {
def CIR_BreakOp : CIR_BareTerminator<"break", "`break` statement",
                                     CIR_SwitchExample>;
def CIR_ContinueOp : CIR_BareTerminator<"continue", "`continue` statement",
    "cir.while {\n  cir.condition(%bool)\n} do {\n  cir.continue\n}">;
}
def CIR_UnreachableOp : CIR_BareTerminator<"unreachable",
    "point that is never reached", "cir.unreachable">;
def CIR_TrapOp : CIR_BareTerminator<"trap", "abnormal end of the program",
                                    "cir.trap">;

defvar CIR_GotoExample = "cir.label \"retry\"\ncir.goto \"retry\"";

def CIR_LabelOp : CIR_Op<"label", "label", CIR_GotoExample, [], [{
    A label may stand anywhere in a block. A jump to it must not pass the
    definition of a value that is used after it, unless that is an alloca or
    can be computed again.
  }]> {
  let arguments = (ins StrAttr:$label);
  let assemblyFormat = "$label attr-dict";
}

def CIR_GotoOp : CIR_Op<"goto", "jump to a label anywhere in the function",
                        CIR_GotoExample, [Terminator]> {
  let arguments = (ins StrAttr:$label);
  let assemblyFormat = "$label attr-dict";
}

defvar CIR_AddressExample = "cir.label \"next\"\n%r = cir.block_address <@example, \"next\"> : !cir.ptr<!void>";

def CIR_BlockAddressOp : CIR_Op<"block_address", "address of a label",
                                CIR_AddressExample, [Pure]> {
  let arguments = (ins CIR_BlockAddrInfoAttr:$block_addr_info);
  let results = (outs CIR_PointerType:$addr);
  let assemblyFormat = "$block_addr_info `:` qualified(type($addr)) attr-dict";
}

def CIR_IndirectGotoOp : CIR_Op<"indirect_goto",
    "jump to any label whose address is taken",
    CIR_AddressExample # "\ncir.indirect_goto %r : !cir.ptr<!void>",
    [Terminator]> {
  let arguments = (ins CIR_PointerType:$addr);
  let assemblyFormat = "$addr `:` qualified(type($addr)) attr-dict";
}

//===----------------------------------------------------------------------===//
// Flat control flow
//===----------------------------------------------------------------------===//

class CIR_BranchOp<string mnemonic, string opSummary, string example,
                   list<Trait> traits = []>
    : CIR_Op<mnemonic, opSummary, example # "\n^next:",
             traits # [DeclareOpInterfaceMethods<BranchOpInterface>, Pure,
                       Terminator]>;

def CIR_BrOp : CIR_BranchOp<"br", "branch", "cir.br ^next"> {
  let arguments = (ins Variadic<CIR_AnyValue>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let builders = [OpBuilder<(ins "mlir::Block *":$dest,
                                 CArg<"mlir::ValueRange", "{}">:$operands), [{
    $_state.addSuccessors(dest);
    $_state.addOperands(operands);
  }]>];
  let assemblyFormat = [{
    $dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict
  }];
  let hasCanonicalizeMethod = 1;
}

def CIR_BrCondOp : CIR_BranchOp<"brcond", "conditional branch",
    "cir.brcond %bool ^next, ^next", [AttrSizedOperandSegments]> {
  let arguments = (ins CIR_BoolType:$cond,
                       Variadic<CIR_AnyValue>:$destOperandsTrue,
                       Variadic<CIR_AnyValue>:$destOperandsFalse);
  let successors = (successor AnySuccessor:$destTrue, AnySuccessor:$destFalse);
  let builders = [OpBuilder<(ins "mlir::Value":$cond, "mlir::Block *":$destTrue,
                                 "mlir::Block *":$destFalse), [{
    build($_builder, $_state, cond, {}, {}, destTrue, destFalse);
  }]>];
  let assemblyFormat = [{
    $cond $destTrue (`(` $destOperandsTrue^ `:` type($destOperandsTrue) `)`)?
    `,` $destFalse (`(` $destOperandsFalse^ `:` type($destOperandsFalse) `)`)?
    attr-dict
  }];
}

def CIR_SwitchFlatOp : CIR_BranchOp<"switch.flat", "branch on a value",
    "cir.switch.flat %int : !s32i, ^next [6: ^next]",
    [AttrSizedOperandSegments]> {
  let arguments = (ins CIR_IntType:$condition,
      Variadic<CIR_AnyValue>:$defaultOperands,
      VariadicOfVariadic<CIR_AnyValue, "case_operand_segments">:$caseOperands,
      TypedArrayAttrBase<CIR_IntAttr, "integers">:$caseValues,
      DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $condition `:` qualified(type($condition)) `,` $defaultDestination
    (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
    custom<FlatCases>(ref(type($condition)), $caseValues, $caseDestinations,
                      $caseOperands, type($caseOperands))
    attr-dict
  }];
  let hasVerifier = 1;
}

def CIR_IndirectBrOp : CIR_BranchOp<"indirect_br",
    "branch to the address of a label",
    "cir.indirect_br %void_ptr : !cir.ptr<!void>, [^next]"> {
  let arguments = (ins CIR_PointerType:$addr, UnitAttr:$poison);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$destinations);
  let assemblyFormat = [{
    $addr (`poison` $poison^)? `:` qualified(type($addr)) `,`
    `[` $destinations `]` attr-dict
  }];
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRCONTROLFLOWOPS_TD
