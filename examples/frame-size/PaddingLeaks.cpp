//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass `padding-leaks` warns when a local struct is sent out of the program
// while its padding still holds whatever was on the stack.
//
// It looks at one function at a time, and not at the order of its statements.
// Any other use of the whole variable's address silences the warning.
//
//===----------------------------------------------------------------------===//

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"

/// Returns how many bytes of \p type lie between or after the members of
/// structs.
static uint64_t countPadding(mlir::Type type, const cir::Layout &layout) {
  if (auto array = mlir::dyn_cast<cir::ArrayType>(type))
    return array.getSize() * countPadding(array.getElementType(), layout);
  auto record = mlir::dyn_cast<cir::StructType>(type);
  if (!record)
    return 0;
  uint64_t bytes = layout.getSize(type);
  for (mlir::Type member : record.getMembers())
    bytes -= layout.getSize(member) - countPadding(member, layout);
  return bytes;
}

namespace {

struct PaddingLeaksPass
    : mlir::PassWrapper<PaddingLeaksPass, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PaddingLeaksPass)

  PaddingLeaksPass() = default;
  PaddingLeaksPass(const PaddingLeaksPass &other) : PassWrapper(other) {}

  llvm::StringRef getArgument() const override { return "padding-leaks"; }

  bool isSink(cir::CallOp call) const {
    llvm::StringRef name = call.getCallee().value_or("");
    return llvm::is_contained(sinks, name) ||
           llvm::is_contained({"fwrite", "pwrite", "send", "sendto", "write"},
                              name);
  }

  /// Finds the calls that send out the memory at \p address. Returns false if
  /// something may write its padding.
  bool findLeaks(mlir::Value address, const cir::Layout &layout,
                 llvm::SmallVectorImpl<cir::CallOp> &leaks) const {
    for (mlir::Operation *user : address.getUsers()) {
      auto call = mlir::dyn_cast<cir::CallOp>(user);
      if (call && isSink(call)) {
        leaks.push_back(call);
      } else if (mlir::isa<cir::CastOp, cir::GetElementOp, cir::GetMemberOp,
                           cir::PtrStrideOp>(user)) {
        // A member that has no padding may be used in any way.
        mlir::Value part = user->getResult(0);
        if (!mlir::isa<cir::PointerType>(part.getType()))
          return false;
        if ((!mlir::isa<cir::GetMemberOp>(user) ||
             countPadding(cir::getPointee(part), layout)) &&
            !findLeaks(part, layout, leaks))
          return false;
      } else if (!mlir::isa<cir::LoadOp>(user)) {
        return false;
      }
    }
    return true;
  }

  void runOnOperation() override {
    cir::Layout layout(getOperation());
    getOperation().walk([&](cir::AllocaOp local) {
      uint64_t padding = countPadding(local.getAllocaType(), layout);
      llvm::SmallVector<cir::CallOp> leaks;
      if (!padding || !findLeaks(local, layout, leaks))
        return;
      for (cir::CallOp call : leaks) {
        mlir::InFlightDiagnostic warning = mlir::emitWarning(call.getLoc());
        warning << "'" << *call.getCallee() << "' sends out '"
                << local.getName() << "', with " << padding
                << " bytes of uninitialised padding";
        warning.attachNote(local.getLoc()) << "clear it first, with 'memset'";
      }
    });
    markAllAnalysesPreserved();
  }

  ListOption<std::string> sinks{
      *this, "sinks", llvm::cl::desc("More functions that send out memory")};
};

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "PaddingLeaks", "1",
          [] { mlir::PassRegistration<PaddingLeaksPass>(); }};
}
