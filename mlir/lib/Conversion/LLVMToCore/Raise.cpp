//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs the steps from the LLVM dialect to the core dialects.
//
//===----------------------------------------------------------------------===//

#include "Raise.h"
#include "CountedLoop.h"
#include "Views.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;

bool core::isCoreScalar(Type type) {
  return type.isSignlessInteger() ||
         isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

static void eraseDeadOps(Operation *function) {
  // An op in another block may be the last user of one that was passed.
  for (bool hasErased = true; std::exchange(hasErased, false);)
    function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      if (op->getNumRegions() == 0 && isOpTriviallyDead(op)) {
        op->erase();
        hasErased = true;
      }
    });
}

LogicalResult core::raise(ModuleOp module, Remarks remarks) {
  for (auto flags :
       llvm::make_early_inc_range(module.getOps<LLVM::ModuleFlagsOp>())) {
    module->setAttr(moduleFlagsAttrName, flags.getFlags());
    flags.erase();
  }
  raiseFunctions(module);

  SymbolTable symbols(module);
  for (auto function : llvm::to_vector(module.getOps<FunctionOpInterface>())) {
    if (function.isExternal())
      continue;
    raiseOps(function);
    if (failed(structure(function, remarks)))
      return failure();
    raiseLoops(function, symbols, remarks);
  }
  module.walk(raiseToFor);
  raiseArrays(module, symbols);

  IRRewriter rewriter(module.getContext());
  for (auto function : module.getOps<FunctionOpInterface>()) {
    expandViews(function);
    eraseDeadOps(function);
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, function);
  }
  return success();
}
