//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts a pass of ours under the name of a stock pass.
//
// The pass registry keeps the first pass that is registered under a name, and
// accepts a second one silently if it has the same TypeID. So a replacement
// takes the identity of the stock pass, and is registered ahead of it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_PASS_PASSREPLACEMENT_H
#define STRUT_MLIR_PASS_PASSREPLACEMENT_H

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir {

/// A pass with the name, description, anchor and dependent dialects of a stock
/// pass. `Derived` supplies the options and `runOnOperation`.
template <typename Derived> class ReplacementPass : public Pass {
public:
  StringRef getName() const override { return stock->getName(); }
  StringRef getArgument() const override { return stock->getArgument(); }
  StringRef getDescription() const override { return stock->getDescription(); }
  void getDependentDialects(DialectRegistry &registry) const override {
    stock->getDependentDialects(registry);
  }

protected:
  explicit ReplacementPass(std::unique_ptr<Pass> stock)
      : Pass(stock->getTypeID(), stock->getOpName()), stock(std::move(stock)) {}

  using Pass::canScheduleOn;
  bool canScheduleOn(RegisteredOperationName name) const override {
    return !getOpName() || getOpName() == name.getStringRef();
  }
  std::unique_ptr<Pass> clonePass() const override {
    return std::make_unique<Derived>();
  }

private:
  std::unique_ptr<Pass> stock;
};

/// Registers `replacements`, and then calls `registerStockPasses`. Stops the
/// program if a name does not lead to its replacement afterwards.
void registerReplacementPasses(ArrayRef<PassAllocatorFunction> replacements,
                               function_ref<void()> registerStockPasses);

} // namespace mlir

#endif // STRUT_MLIR_PASS_PASSREPLACEMENT_H
