#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

struct BreakStores : PassWrapper<BreakStores, OperationPass<>> {
  StringRef getArgument() const override { return "break-stores"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (op->getName().getStringRef() == "cir.store")
        op->eraseOperand(0);
    });
  }
};

struct GiveUp : PassWrapper<GiveUp, OperationPass<>> {
  StringRef getArgument() const override { return "give-up"; }
  void runOnOperation() override { signalPassFailure(); }
};

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Faulty", "1", [] {
            PassRegistration<BreakStores>();
            PassRegistration<GiveUp>();
          }};
}
