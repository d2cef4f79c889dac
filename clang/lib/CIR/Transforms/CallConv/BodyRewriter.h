//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites the parameters, returns and calls of one function definition into
// their wire form.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_BODYREWRITER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_BODYREWRITER_H

#include "MemoryBuilder.h"

namespace cir::callconv {

/// Call the methods in the order in which they are declared.
class BodyRewriter {
public:
  /// \p plan is that of \p function itself.
  BodyRewriter(FuncOp function, const WirePlan &plan, MemoryBuilder &builder)
      : entry(function.getBody().front()), plan(plan), builder(builder) {}

  void rewriteParameters();
  void rewriteReturns(llvm::ArrayRef<ReturnOp> returns);

  /// Replaces \p call with its wire form, which has the same attributes. It
  /// goes to \p target, a pointer, or without one to the same symbol. Returns
  /// null after an error.
  CallOp rewriteCall(CallOp call, const WirePlan &callee, mlir::Value target);

private:
  using ValueList = llvm::SmallVectorImpl<mlir::Value>;
  using LoadSet = llvm::SmallPtrSet<mlir::Operation *, 8>;

  /// Returns the memory that this function's caller gave for \p value.
  Address getIncoming(const ValuePlan &value) {
    return {entry.getArgument(value.firstWire), value.getIndirectAlign()};
  }
  bool isClassic() const { return builder.style == Style::Classic; }

  void receive(const ValuePlan &valuePlan, mlir::ValueRange wire,
               mlir::Value value);
  void receiveIndirect(const ValuePlan &parameter, mlir::Value value);
  void send(const ValuePlan &valuePlan, mlir::Value value, ValueList &wire);
  mlir::Value sendIndirect(const ValuePlan &arg, mlir::Value value,
                           const LoadSet &freshLoads);
  void rewriteReturn(ReturnOp op);
  StoreOp getForwardableStore(CallOp call, const ValuePlan &result);
  void receiveResult(CallOp call, CallOp wireCall, const ValuePlan &result);
  llvm::LogicalResult checkMustTail(CallOp call, const WirePlan &callee);
  void eraseDead();

  mlir::Block &entry;
  const WirePlan &plan;
  MemoryBuilder &builder;
  /// Ops to erase once their last user, or the insertion point, is gone.
  llvm::SmallVector<mlir::Operation *> dead;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_BODYREWRITER_H
