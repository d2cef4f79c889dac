//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Spells out where an exception goes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_UNWINDING_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_UNWINDING_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/DenseSet.h"

namespace cir {

/// Gives each cleanup that runs during unwinding, and each `cir.try`, one
/// `cir.eh.pad`. A call names the innermost pad as its `unwind` label, and a
/// pad that is done goes to the next. This is the only place that knows those
/// edges: emission and flattening see labels and jumps.
class UnwindLowering {
public:
  explicit UnwindLowering(FuncOp function) : function(function) {}

  /// Returns whether \p op has a say in where exceptions go.
  static bool takesExceptions(mlir::Operation *op);
  /// Replaces such an op, which is in no other, by a scope in which every
  /// cleanup is a `normal` one.
  ScopeOp lower(mlir::Operation *op);
  /// Returns whether \p jump goes from pad to pad, and so runs no cleanup.
  bool isUnwinding(GotoOp jump) const {
    return actions.contains(jump.getLabelAttr());
  }
  /// Adds the pad that the whole function shares.
  void finish();
  bool hasFailed() const { return failed; }

private:
  /// A cleanup or a `cir.try`. Its labels are made when they are first needed.
  struct Stop {
    Stop(Stop *outer, mlir::ArrayAttr clauses);

    Stop *outer;
    /// Null for a cleanup.
    mlir::ArrayAttr clauses;
    /// The innermost stop with clauses, which may be this one.
    Stop *withClauses;
    /// This stop or one around it is a cleanup.
    bool hasCleanup;
    /// Where a call unwinds to, and where an inner pad goes on.
    mlir::StringAttr landing, action;
  };

  void walk(mlir::Region &region, Stop *stop);
  void visit(mlir::Operation *op, Stop *stop);
  void lowerCleanup(CleanupScopeOp op, Stop *outer);
  void lowerTry(TryOp op, Stop *outer);
  void lowerHandler(mlir::ImplicitLocOpBuilder &builder, mlir::Region &handler,
                    Stop *outer);
  mlir::Value matches(mlir::ImplicitLocOpBuilder &builder,
                      mlir::Attribute clause);
  void beginPad(mlir::ImplicitLocOpBuilder &builder, const Stop &stop);
  mlir::ArrayAttr collectClauses(const Stop &stop);
  void goOn(mlir::ImplicitLocOpBuilder &builder, Stop *outer);
  mlir::StringAttr createLabel(llvm::StringRef kind);

  FuncOp function;
  /// The slots of the exception that is in flight.
  mlir::Value header, selector;
  /// Where an exception goes that leaves a cleanup during unwinding.
  std::optional<Stop> terminate;
  /// In the copy of a cleanup that runs during unwinding, the stop outside it.
  std::optional<Stop *> outsideCopy;
  llvm::DenseSet<mlir::StringAttr> actions;
  unsigned numLabels = 0;
  bool failed = false;
};

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_UNWINDING_H
