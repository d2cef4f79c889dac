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

StringRef core::getPassthroughName(Attribute item) {
  auto pair = dyn_cast<ArrayAttr>(item);
  return cast<StringAttr>(pair ? pair[0] : item);
}

bool core::hasPassthrough(Operation *function, StringRef prefix) {
  auto items = function->getAttrOfType<ArrayAttr>("passthrough");
  return items && llvm::any_of(items, [&](Attribute item) {
           return getPassthroughName(item).starts_with(prefix);
         });
}

/// Takes the effect that `promoteScalars` gave \p op away, if the loop ends.
static void unmarkIfFinite(scf::WhileOp op) {
  StringRef reason;
  std::optional<core::CountedLoop> loop = core::CountedLoop::match(op, reason);
  if (!loop || !loop->ends() || !loop->hasFixedBound())
    return;
  for (auto call : llvm::make_early_inc_range(
           op.getAfterBody()->getOps<LLVM::CallIntrinsicOp>()))
    if (call.getIntrin() == "llvm.sideeffect")
      call.erase();
}

static void shareValues(Operation *function) {
  IRRewriter rewriter(function->getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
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
    function.walk(unmarkIfFinite);
    shareValues(function);
    raiseLoops(function, symbols, remarks);
  }
  module.walk(raiseToFor);
  raiseArrays(module, symbols);

  for (auto function : module.getOps<FunctionOpInterface>()) {
    expandViews(function);
    eraseDeadOps(function);
    shareValues(function);
  }
  return success();
}
