//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Adds up the local variables of each function, and offers that to cir-opt as
// the pass `frame-size`.
//
//===----------------------------------------------------------------------===//

#include "FrameSize.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"

static void printFrameSize(cir::FuncOp function, const cir::Layout &layout,
                           llvm::raw_ostream &os) {
  uint64_t bytes = 0;
  llvm::SmallVector<llvm::StringRef> dynamic;
  function.walk([&](cir::AllocaOp local) {
    if (local.getDynAllocSize())
      dynamic.push_back(local.getName());
    else
      bytes += layout.getSize(local.getAllocaType());
  });

  os << function.getName() << ": " << bytes << " bytes";
  for (llvm::StringRef name : dynamic)
    os << ", plus '" << name << "'";
  os << '\n';
}

void printFrameSizes(mlir::ModuleOp module, llvm::raw_ostream &os) {
  cir::Layout layout(module);
  for (cir::FuncOp function : module.getOps<cir::FuncOp>())
    if (!function.isExternal())
      printFrameSize(function, layout, os);
}

namespace {

struct FrameSizePass
    : mlir::PassWrapper<FrameSizePass, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FrameSizePass)

  llvm::StringRef getArgument() const override { return "frame-size"; }

  void runOnOperation() override {
    printFrameSizes(getOperation(), llvm::outs());
    markAllAnalysesPreserved();
  }
};

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "FrameSize", "1",
          [] { mlir::PassRegistration<FrameSizePass>(); }};
}
