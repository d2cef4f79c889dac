//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cir-lowering-prepare. Every compilation runs it, so it visits each op once.
//
//===----------------------------------------------------------------------===//

#include "ComplexArithmetic.h"
#include "ScopeExits.h"
#include "clang/CIR/Transforms/Passes.h"

namespace cir {
#define GEN_PASS_DEF_LOWERINGPREPARE
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

using namespace cir;

namespace {
/// One of the module's lists of constructors and destructors.
template <typename EntryT> class StructorList {
public:
  StructorList(mlir::ModuleOp module, llvm::StringRef attrName)
      : module(module), attrName(attrName) {
    if (auto listed = module->getAttrOfType<mlir::ArrayAttr>(attrName)) {
      llvm::append_range(entries, listed);
      for (EntryT entry : listed.getAsRange<EntryT>())
        names.insert(entry.getName());
    }
  }

  void add(FuncOp function, std::optional<uint32_t> priority) {
    if (priority && names.insert(function.getSymNameAttr()).second)
      entries.push_back(EntryT::get(module.getContext(),
                                    function.getSymNameAttr(), *priority));
  }

  void store() {
    if (!entries.empty())
      module->setAttr(attrName,
                      mlir::ArrayAttr::get(module.getContext(), entries));
  }

private:
  mlir::ModuleOp module;
  llvm::StringRef attrName;
  llvm::SmallVector<mlir::Attribute> entries;
  llvm::DenseSet<mlir::StringAttr> names;
};

struct LoweringPreparePass : impl::LoweringPrepareBase<LoweringPreparePass> {
  void runOnOperation() override;
};
} // namespace

void LoweringPreparePass::runOnOperation() {
  mlir::ModuleOp module = getOperation();
  StructorList<GlobalCtorAttr> ctors(module, CIRDialect::ctorsAttrName);
  StructorList<GlobalDtorAttr> dtors(module, CIRDialect::dtorsAttrName);
  mlir::SymbolTableCollection symbols;
  auto expand = [&](mlir::Operation *op) {
    return mlir::isa<ComplexMulOp, ComplexDivOp>(op)
               ? expandComplexOp(op, symbols)
               : llvm::success();
  };

  for (FuncOp function : module.getOps<FuncOp>()) {
    if (failed(lowerScopeExits(function.getBody(), expand)))
      signalPassFailure();
    ctors.add(function, function.getGlobalCtorPriority());
    dtors.add(function, function.getGlobalDtorPriority());
  }
  ctors.store();
  dtors.store();
}
