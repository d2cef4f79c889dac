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

/// A call, and how it is to be made.
struct PlannedCall {
  CallOp call;
  const WirePlan *plan;
  /// The store of an sret result, if the callee can write there instead.
  StoreOp resultStore;
  /// Where the call unwinds to, if it stands for a `cir.try_call`.
  mlir::Block *unwindDest;
};

/// Returns whether the destination of \p result has to be shown to be fit.
inline bool needsCheck(const ValuePlan &result, const Style &style) {
  return style.checksDestination &&
         (result.info.byVal || !style.referenceIsObject);
}

/// Returns the store of the result of \p call, if its address could be passed
/// to the call and nothing reads it in between.
StoreOp findResultStore(CallOp call, const ValuePlan &result,
                        const MemoryBuilder &builder);

/// Parameters come before returns, and both before a `musttail` call.
class BodyRewriter {
public:
  /// \p plan is that of \p function itself. With \p markLifetimes, the copies
  /// of arguments can share stack space.
  BodyRewriter(FuncOp function, const WirePlan &plan, MemoryBuilder &builder,
               bool markLifetimes)
      : entry(function.getBody().front()), plan(plan), builder(builder),
        style(builder.style), markLifetimes(markLifetimes) {}

  void rewriteParameters();
  void rewriteReturns(llvm::ArrayRef<ReturnOp> returns);

  /// Replaces a call with its wire form, which has the same attributes. It
  /// goes to \p target, a pointer, or without one to the same symbol. Returns
  /// null after an error.
  CallOp rewriteCall(const PlannedCall &planned, mlir::Value target);

  /// Returns whether an object has been refused.
  bool hasFailed() const { return hasRefused; }

private:
  using ValueList = llvm::SmallVectorImpl<mlir::Value>;

  /// Returns the memory that this function's caller gave for \p value.
  Address getIncoming(const ValuePlan &value) {
    return {entry.getArgument(value.firstWire), value.getIndirectAlign()};
  }
  /// Returns whether an indirect parameter's memory may be its variable's.
  bool mayShare(const ValuePlan &value) const {
    return (style.worksInPlace || !value.info.byVal) && !value.isAliased();
  }

  void noteCopy(const ValuePlan &valuePlan, mlir::Location loc);
  void receive(const ValuePlan &valuePlan, mlir::ValueRange wire,
               mlir::Value value);
  void receiveIndirect(const ValuePlan &parameter, mlir::Value value);
  void receiveAliased(Address incoming, mlir::Value value);
  void send(const ValuePlan &valuePlan, mlir::Value value, bool isFresh,
            ValueList &wire);
  mlir::Value sendIndirect(const ValuePlan &arg, mlir::Value value,
                           bool isFresh);
  mlir::Value findAddress(const ValuePlan &arg, LoadOp load,
                          bool isFresh) const;
  void rewriteReturn(ReturnOp op);
  Address createCallSlot(const ValuePlan &value, llvm::StringRef name);
  void receiveResult(CallOp call, CallOp wireCall, const ValuePlan &result);
  llvm::LogicalResult checkMustTail(CallOp call, const WirePlan &callee);
  void eraseDead();

  mlir::Block &entry;
  const WirePlan &plan;
  MemoryBuilder &builder;
  const Style &style;
  bool markLifetimes;
  bool hasRefused = false;
  /// The copies whose lifetime ends with the call that is being rewritten.
  llvm::SmallVector<mlir::Value> liveCopies;
  /// Ops to erase once their last user, or the insertion point, is gone.
  llvm::SmallVector<mlir::Operation *> dead;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_BODYREWRITER_H
