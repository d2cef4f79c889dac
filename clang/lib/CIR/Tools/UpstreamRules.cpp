//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What upstream ClangIR's verifiers refuse, and Strut's format allows. Only an
// input is held to these rules, since Strut's passes do not keep them.
//
//===----------------------------------------------------------------------===//

#include "mlir/Pass/Pass.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Tools/ToolSupport.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::Operation;

static uint64_t getAddressSpace(Operation *symbol) {
  if (auto global = mlir::dyn_cast<GlobalOp>(symbol))
    return global.getAddrSpace().value_or(0);
  auto space = mlir::dyn_cast_or_null<mlir::IntegerAttr>(
      mlir::DataLayout::closest(symbol).getProgramMemorySpace());
  return space ? space.getValue().getLimitedValue() : 0;
}

static LogicalResult check(Operation *op, mlir::SymbolTableCollection &tables) {
  auto require = [&](bool holds, const llvm::Twine &message) -> LogicalResult {
    return holds ? llvm::success() : op->emitOpError(message);
  };
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](LabelOp) {
        return require(!op->getPrevNode(),
                       "must be the first operation in a block");
      })
      .Case([&](CopyOp copy) {
        return require(
            !copy.getSkipTailPadding() ||
                mlir::isa<RecordType>(getPointee(copy.getDst())),
            "skip_tail_padding is only valid for record pointee types");
      })
      .Case<ExtractMemberOp, InsertMemberOp>([&](auto access) {
        auto record = mlir::cast<RecordType>(access.getRecord().getType());
        return require(
            record.getBody().getRole(access.getIndex()) != MemberRole::BitField,
            op->getName().getStringRef() + " does not support bit-fields");
      })
      .Case([&](GetGlobalOp address) {
        return require(address.getType().getAddrSpace() ==
                           getAddressSpace(tables.lookupNearestSymbolFrom(
                               op, address.getNameAttr())),
                       "result type address space does not match the address "
                       "space of the global @" +
                           address.getName());
      })
      .Default(llvm::success());
}

namespace {
struct UpstreamRulesPass
    : mlir::PassWrapper<UpstreamRulesPass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UpstreamRulesPass)

  llvm::StringRef getName() const override { return "UpstreamRules"; }
  void runOnOperation() override {
    mlir::SymbolTableCollection tables;
    getOperation()->walk([&](Operation *op) {
      if (failed(check(op, tables)))
        signalPassFailure();
    });
    markAllAnalysesPreserved();
  }
};
} // namespace

std::unique_ptr<mlir::Pass> cir::createUpstreamRulesPass() {
  return std::make_unique<UpstreamRulesPass>();
}
