//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CIR dialect, and the attributes that it reads from modules and ops.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRDIALECT_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRDIALECT_TD

include "mlir/IR/OpBase.td"

def CIR_Dialect : Dialect {
  let name = "cir";
  let cppNamespace = "::cir";
  let summary = "C and C++ with their types and control flow kept";
  let description = [{
    CIR is the form that a program has between Clang's AST and LLVM IR. It
    has typed pointers, records, signed and unsigned integers and structured
    control flow, and passes records by value until `cir-call-conv-lowering`.
  }];
  let dependentDialects = ["::mlir::DLTIDialect"];
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;

  let extraClassDeclaration = [{
    // On the module.
    static constexpr llvm::StringLiteral langAttrName = "cir.lang";
    static constexpr llvm::StringLiteral tripleAttrName = "cir.triple";
    static constexpr llvm::StringLiteral optInfoAttrName = "cir.opt_info";
    static constexpr llvm::StringLiteral moduleAsmAttrName = "cir.module_asm";
    static constexpr llvm::StringLiteral ctorsAttrName = "cir.global_ctors";
    static constexpr llvm::StringLiteral dtorsAttrName = "cir.global_dtors";
    /// The name that `-target-abi` gave.
    static constexpr llvm::StringLiteral targetABIAttrName = "cir.target_abi";
    static constexpr llvm::StringLiteral framePointerAttrName = "cir.frame_pointer";
    /// Every signature and call is in its wire form.
    static constexpr llvm::StringLiteral loweredAttrName = "cir.abi_lowered";

    /// A convergent call is reached together by the threads that are in the same
    /// iteration of each loop op around it.
    static constexpr llvm::StringLiteral convergenceAttrName = "cir.controls_convergence";

    // On any op.
    /// LLVM metadata by name: of the module, or of the op's instruction.
    static constexpr llvm::StringLiteral metadataAttrName = "cir.metadata";
    /// LLVM attributes of a function, call or global.
    static constexpr llvm::StringLiteral llvmAttrsAttrName = "cir.llvm_attrs";
    static constexpr llvm::StringLiteral fastMathAttrName = "cir.fastmath";
    static constexpr llvm::StringLiteral fenvAttrName = "cir.fenv";
    /// On a call in version 1 of the text; see `cir.unwinding`.
    static constexpr llvm::StringLiteral holdsUnwindingAttrName =
        "cir.holds_unwinding";
    /// The library function that a complex product or quotient may call.
    static constexpr llvm::StringLiteral helperAttrName = "cir.helper";

    // Attributes that upstream ClangIR puts on symbols and calls.
    static constexpr llvm::StringLiteral memoryEffectsAttrName = "memory_effects";
    static constexpr llvm::StringLiteral coroutineAttrName = "coroutine";
    static constexpr llvm::StringLiteral funcInfoAttrName = "func_info";
    static constexpr llvm::StringLiteral lambdaAttrName = "lambda";
    static constexpr llvm::StringLiteral noUnwindAttrName = "nounwind";
    static constexpr llvm::StringLiteral unnamedAddrAttrName = "unnamed_addr";
    static constexpr llvm::StringLiteral willReturnAttrName = "willreturn";
    static constexpr llvm::StringLiteral needsLoweringAttrName =
        "requires_call_conv_lowering";
    /// On the alloca that the function's result is built in.
    static constexpr llvm::StringLiteral returnSlotAttrName = "return_slot";
    /// On the module.
    static constexpr llvm::StringLiteral loweringOptionsAttrName =
        "cir.lowering_options";

    mlir::Attribute parseAttribute(mlir::DialectAsmParser &parser,
                                   mlir::Type type) const override;
    void printAttribute(mlir::Attribute attr,
                        mlir::DialectAsmPrinter &printer) const override;

    /// Chooses the spellings that are printed: upstream ClangIR's current ones,
    /// or by default those of Strut's versioned format. Both are always read.
    void setPrintsAsUpstream(bool value) { printsAsUpstream = value; }
    bool getPrintsAsUpstream() const { return printsAsUpstream; }

    /// Chooses upstream's current ops and rules, where Strut's released ones
    /// differ from them. See docs/cir.md.
    void setFollowsUpstream(bool value) { followsUpstream = value; }
    bool getFollowsUpstream() const { return followsUpstream; }

  private:
    bool printsAsUpstream = false, followsUpstream = false;

    void registerAttributes();
    void registerOps();
    void registerTypes();

  public:
  }];
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRDIALECT_TD
