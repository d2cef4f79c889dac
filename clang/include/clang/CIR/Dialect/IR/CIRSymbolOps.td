//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Functions, globals and calls.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRSYMBOLOPS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRSYMBOLOPS_TD

include "clang/CIR/Dialect/IR/CIROpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

defvar CIR_SymbolArguments = (ins
  SymbolNameAttr:$sym_name,
  OptionalAttr<StrAttr>:$sym_visibility,
  DefaultValuedAttr<CIR_GlobalLinkageKind,
                    "GlobalLinkageKind::ExternalLinkage">:$linkage,
  OptionalAttr<CIR_VisibilityKind>:$global_visibility,
  OptionalAttr<CIR_DLLStorage>:$dll_storage,
  UnitAttr:$comdat,
  OptionalAttr<StrAttr>:$comdat_name,
  UnitAttr:$dso_local,
  UnitAttr:$used,
  UnitAttr:$retain,
  OptionalAttr<CIR_Alignment>:$alignment,
  OptionalAttr<StrAttr>:$section,
  OptionalAttr<FlatSymbolRefAttr>:$aliasee,
  OptionalAttr<TypedArrayAttrBase<CIR_AnnotationAttr, "annotations">>
      :$annotations);

def CIR_FuncOp : CIR_Op<"func", "function",
    "cir.func private @logf(!cir.ptr<!s8i>, ...) -> !s32i",
    [AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>], [{
    Defines or declares a function. `alias(@f)` makes it another name for `@f`,
    and `resolver = @f` an ifunc. `used` keeps it from the compiler's dead-code
    removal, and `retain` from the linker's too. A `comdat` has the symbol's name
    unless `comdat_name` gives another. `personality` is the routine that the
    unwinder asks about the function, if that is not C's. `terminate` is given an
    exception that may not be thrown.
  }]> {
  let arguments = !con(CIR_SymbolArguments, (ins
    TypeAttrOf<CIR_FuncType>:$function_type,
    UnitAttr:$builtin,
    UnitAttr:$no_proto,
    UnitAttr:$nothrow,
    OptionalAttr<FlatSymbolRefAttr>:$personality,
    OptionalAttr<FlatSymbolRefAttr>:$terminate,
    OptionalAttr<CIR_InlineKind>:$inline_kind,
    OptionalAttr<CIR_CallingConv>:$calling_conv,
    OptionalAttr<CIR_SideEffect>:$side_effect,
    OptionalAttr<I32Attr>:$global_ctor_priority,
    OptionalAttr<I32Attr>:$global_dtor_priority,
    OptionalAttr<FlatSymbolRefAttr>:$resolver,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs,
    OptionalAttr<CIR_ClassificationAttr>:$abi_info));
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "llvm::StringRef":$name, "FuncType":$type)>];
  let extraClassDeclaration = [{
    static constexpr unsigned defaultPriority = 65535;

    mlir::Region *getCallableRegion() {
      return getBody().empty() ? nullptr : &getBody();
    }
    llvm::ArrayRef<mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    llvm::ArrayRef<mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
    bool isDeclaration() {
      return getBody().empty() && !getAliasee() && !getResolver();
    }
    bool canDiscardOnUseEmpty();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def CIR_IsAddressSpace : AttrConstraint<
    CPred<"::cir::isAddressSpace(::llvm::cast<::mlir::IntegerAttr>($_self).getInt())">,
    "whose value is an address space">;

def CIR_GlobalOp : CIR_Op<"global", "global variable",
    "cir.global external dso_local @hits = #cir.int<0> : !u32i",
    [Symbol, DeclareOpInterfaceMethods<SymbolUserOpInterface>], [{
    Defines a variable, or without a value declares one. The address of a
    `constant cir_private` global is not significant, so equal ones may merge.
  }]> {
  let arguments = !con(CIR_SymbolArguments, (ins
    TypeAttr:$sym_type,
    UnitAttr:$constant,
    OptionalAttr<CIR_TLSModel>:$tls_model,
    OptionalAttr<ConfinedAttr<I32Attr, [CIR_IsAddressSpace]>>:$addr_space,
    OptionalAttr<TypedAttrInterface>:$initial_value));
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "llvm::StringRef":$name, "mlir::Type":$type)>];
  let extraClassDeclaration = [{
    bool isDeclaration() { return !getInitialValue() && !getAliasee(); }
    bool canDiscardOnUseEmpty();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def CIR_GetGlobalOp : CIR_Op<"get_global", "address of a global or function",
    "%r = cir.get_global @counter : !cir.ptr<!s32i>",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$name, UnitAttr:$tls);
  let results = (outs CIR_PointerType:$addr);
  let assemblyFormat = [{
    (`thread_local` $tls^)? $name `:` qualified(type($addr)) attr-dict
  }];
}

defvar CIR_CallArguments = (ins
  OptionalAttr<FlatSymbolRefAttr>:$callee,
  Variadic<CIR_AnyValue>:$args,
  UnitAttr:$musttail,
  UnitAttr:$nothrow,
  OptionalAttr<CIR_CallingConv>:$calling_conv,
  OptionalAttr<CIR_SideEffect>:$side_effect,
  OptionalAttr<DictArrayAttr>:$arg_attrs,
  OptionalAttr<DictArrayAttr>:$res_attrs,
  OptionalAttr<CIR_ClassificationAttr>:$abi_info);

def CIR_CallOp : CIR_Op<"call", "call",
    "%r = cir.call @callee(%int) : (!s32i) -> !s32i",
    [DeclareOpInterfaceMethods<CallOpInterface>,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>], [{
    Calls a function by name, or through the pointer that is the first operand.
    A direct call with no variadic arguments is passed as its callee is
    classified; any other carries its own `abi_info`. `unwind` names the label
    at which an exception arrives, once cleanups and handlers are spelt out.
  }]> {
  let arguments = !con(CIR_CallArguments, (ins OptionalAttr<StrAttr>:$unwind));
  let results = (outs Optional<CIR_AnyValue>:$result);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "mlir::FlatSymbolRefAttr":$callee,
      "mlir::TypeRange":$results, "mlir::ValueRange":$operands), [{
    $_state.getOrAddProperties<Properties>().callee = callee;
    $_state.addTypes(results);
    $_state.addOperands(operands);
  }]>];
  let extraClassDeclaration = [{
    bool isIndirect() { return !getCalleeAttr(); }
    /// Returns the type of the function that an indirect call goes to.
    FuncType getIndirectType();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def CIR_TryCallOp : CIR_Op<"try_call", "call with a way out for exceptions",
    "%r = cir.try_call @callee(%int) ^next, ^pad : (!s32i) -> !s32i\n^pad:\n%header, %selector = cir.eh.inflight_exception cleanup [] : !cir.ptr<!void>, !s32i\ncir.trap\n^next:",
    [Terminator, DeclareOpInterfaceMethods<SymbolUserOpInterface>],
    "Flattening makes this of a `cir.call` that has an `unwind` label."> {
  let arguments = CIR_CallArguments;
  let results = (outs Optional<CIR_AnyValue>:$result);
  let successors = (successor AnySuccessor:$normalDest, AnySuccessor:$unwindDest);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "mlir::TypeRange":$results,
      "mlir::ValueRange":$operands, "mlir::BlockRange":$destinations), [{
    $_state.addTypes(results);
    $_state.addOperands(operands);
    $_state.addSuccessors(destinations);
  }]>];
  let extraClassDeclaration = [{
    bool isIndirect() { return !getCalleeAttr(); }
    FuncType getIndirectType();
    mlir::OperandRange getArgOperands() {
      return getArgs().drop_front(isIndirect());
    }

    /// Replaces `call`, and goes on in a new block with what followed it.
    static TryCallOp replace(CallOp call, mlir::Block *unwindDest);
    /// Replaces this op by a plain call and a branch.
    CallOp dropUnwinding();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def CIR_LLVMIntrinsicCallOp : CIR_Op<"call_llvm_intrinsic",
    "call of an LLVM intrinsic",
    [{%r = cir.call_llvm_intrinsic "smin" %int, %int : (!s32i, !s32i) -> !s32i}],
    [], "The name has neither `llvm.` nor the suffixes of an overload."> {
  let arguments = (ins StrAttr:$intrinsic_name, Variadic<CIR_AnyValue>:$args);
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = !strconcat([{
    $intrinsic_name $args `:` functional-type($args, results)
  }], CIR_FloatAttrs);
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRSYMBOLOPS_TD
