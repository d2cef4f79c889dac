//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes from CIR to CIR, apart from cir-call-conv-lowering.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_TRANSFORMS_PASSES_TD
#define STRUT_CLANG_CIR_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def CXXABILowering : Pass<"cir-cxxabi-lowering", "mlir::ModuleOp"> {
  let summary = "Spell out the ops of C++ as the Itanium ABI does";
  let description = [{
    Turns the ops on bases, virtual tables and pointers to members into address
    arithmetic, and dynamic casts, throwing and catching into calls of the
    run-time library. It comes before every other lowering.
  }];
  let dependentDialects = ["cir::CIRDialect"];
}

def LoweringPrepare : Pass<"cir-lowering-prepare", "mlir::ModuleOp"> {
  let summary = "Spell out what LLVM emission does not take";
  let description = [{
    Turns handlers into landing pads, puts each cleanup on the ways out of its
    scope, marks the lifetimes of `scoped` allocas, expands complex products and
    quotients, and lists the module's constructors and destructors.
  }];
  let dependentDialects = ["cir::CIRDialect"];
}

def InlineWrappers : Pass<"cir-inline-wrappers", "mlir::ModuleOp"> {
  let summary = "Inline the functions that are hardly larger than their calls";
  let description = [{
    A wrapper has no branch, and a few ops or at most two calls. Its variables
    become values, unless a debugger needs them. One that is no longer used is
    removed. The pass comes before every lowering.
  }];
}

def CIRCanonicalize : Pass<"cir-canonicalize"> {
  let summary = "Fold constants, and remove empty statements and idle branches";
  let description = [{
    Unlike `-canonicalize`, this keeps the blocks that no branch reaches, since
    a label or a case may be the way into them, and it moves no constants.
  }];
}

def CIRSimplify : Pass<"cir-simplify"> {
  let summary = "Rewrite choices into simpler ones, further from the source";
  let description = [{
    A ternary of constants becomes a select, a select of `true` and `false`
    becomes its condition, cases that fall into each other become one, and a
    splat of a constant becomes a constant.
  }];
}

def HoistAllocas : Pass<"cir-hoist-allocas"> {
  let summary = "Move allocas of a fixed size to the start of their function";
  let description = [{
    An alloca that leaves its region is no longer `scoped` or `const`. To keep
    its lifetime, run `cir-lowering-prepare` first.
  }];
}

def CIRFlattenCFG : Pass<"cir-flatten-cfg"> {
  let summary = "Turn all control flow into branches between blocks";
  let description = [{
    Inlines every region into its function, with its cleanups and lifetimes
    spelt out, and then does what `cir-goto-solver` does.
  }];
}

def GotoSolver : Pass<"cir-goto-solver"> {
  let summary = "Turn gotos into branches";
  let description = [{
    Only labels whose address is taken remain. A branch cannot leave its region,
    so a function that has labels is flattened first.
  }];
}

#endif // STRUT_CLANG_CIR_TRANSFORMS_PASSES_TD
