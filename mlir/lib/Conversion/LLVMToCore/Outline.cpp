//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The new function is compiled as its caller is, and promises nothing.
//
//===----------------------------------------------------------------------===//

#include "Outline.h"
#include "Raise.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

/// Returns whether an item of `passthrough` is about the code that is made, and
/// not about what the function does or who calls it.
static bool isAboutCode(Attribute item) {
  StringRef name = core::getPassthroughName(item);
  constexpr StringLiteral prefixes =
      "branch- fn_ret_thunk_extern guarded-control-stack "
      "min-legal-vector-width "
      "minsize no-builtin no-jump-tables no-stack-arg-probe no-trapping-math "
      "noimplicitfloat noprofile noredzone null_pointer_is_valid optsize "
      "probe-stack safestack sanitize_ shadowcallstack sign-return-address "
      "speculative_load_hardening split-stack ssp stack-pro target- "
      "use-soft-float zero-call-used-regs";
  return llvm::any_of(llvm::split(prefixes, ' '), [&](StringRef prefix) {
    return name.starts_with(prefix);
  });
}

static void inheritAttributes(func::FuncOp callee, Operation *caller) {
  for (StringRef name :
       {"denormal_fp_math", "denormal_fp_math_f32", "frame_pointer",
        "no_unwind", "prefer_vector_width", "section", "target_cpu",
        "target_features", "tune_cpu", "uwtable_kind"})
    if (Attribute value = caller->getAttr(name))
      callee->setAttr(name, value);
  if (auto items = caller->getAttrOfType<ArrayAttr>("passthrough"))
    callee->setAttr("passthrough",
                    ArrayAttr::get(items.getContext(),
                                   llvm::filter_to_vector(items, isAboutCode)));
  callee->setAttr(
      "llvm.linkage",
      LLVM::LinkageAttr::get(caller->getContext(), LLVM::Linkage::Internal));
  callee.setPrivate();
}

void core::outline(Block &block, StringRef suffix, SymbolTable &symbols) {
  Region &region = *block.getParent();
  auto caller = region.getParentOfType<FunctionOpInterface>();
  Operation *exit = block.getTerminator();
  Location loc = region.getLoc();

  SetVector<Value> inputs;
  getUsedValuesDefinedAbove(region, inputs);
  auto builder = OpBuilder::atBlockBegin(&block);
  inputs.remove_if([&](Value input) {
    Operation *op = input.getDefiningOp();
    if (!op || !op->hasTrait<OpTrait::ConstantLike>())
      return false;
    replaceAllUsesInRegionWith(input, builder.clone(*op)->getResult(0), region);
    return true;
  });

  auto callee = func::FuncOp::create(
      loc, (caller.getName() + suffix).str(),
      builder.getFunctionType(ValueRange(inputs.getArrayRef()),
                              exit->getOperandTypes()));
  inheritAttributes(callee, caller);
  symbols.insert(callee, std::next(caller->getIterator()));
  Block *entry = callee.addEntryBlock();
  entry->getOperations().splice(entry->end(), block.getOperations(),
                                block.begin(), exit->getIterator());
  builder.setInsertionPointToEnd(entry);
  func::ReturnOp::create(builder, loc, exit->getOperands());
  for (auto [input, argument] : llvm::zip(inputs, entry->getArguments()))
    replaceAllUsesInRegionWith(input, argument, callee.getBody());

  builder.setInsertionPoint(exit);
  exit->setOperands(
      func::CallOp::create(builder, loc, callee, inputs.getArrayRef())
          .getResults());
}
