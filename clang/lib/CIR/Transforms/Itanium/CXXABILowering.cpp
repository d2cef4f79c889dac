//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cir-cxxabi-lowering. Each op is replaced where it stands, in one walk.
//
//===----------------------------------------------------------------------===//

#include "ABIBuilder.h"
#include "clang/CIR/Transforms/Passes.h"

namespace cir {
#define GEN_PASS_DEF_CXXABILOWERING
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

using namespace cir;
using namespace cir::itanium;

static void lower(ABIBuilder &builder, mlir::Operation *op) {
  // Most ops are these.
  if (mlir::isa<LoadOp, StoreOp, AllocaOp, CallOp, ConstantOp, CastOp>(op))
    return;
  builder.setInsertionPoint(op);
  builder.setLoc(op->getLoc());
  for (auto family : {lowerClassOp, lowerMemberPointerOp, lowerExceptionOp}) {
    if (std::optional<Results> results = family(builder, op)) {
      op->replaceAllUsesWith(*results);
      return op->erase();
    }
  }
}

namespace {

struct CXXABILoweringPass : impl::CXXABILoweringBase<CXXABILoweringPass> {
  void runOnOperation() override {
    mlir::ModuleOp module = getOperation();
    auto language =
        module->getAttrOfType<SourceLanguageAttr>(CIRDialect::langAttrName);
    if (language && language.getValue() != SourceLanguage::CXX)
      return markAllAnalysesPreserved();
    ABIBuilder builder(module);
    for (FuncOp function : module.getOps<FuncOp>())
      function.getBody().walk([&](mlir::Operation *op) { lower(builder, op); });
  }
};

} // namespace
