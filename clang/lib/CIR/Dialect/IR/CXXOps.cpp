//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The verifiers of the ops on classes and exceptions.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;
using llvm::LogicalResult;

LogicalResult DynamicCastOp::verify() {
  mlir::Type target = getType().getPointee();
  if (getInfo() && !mlir::isa<RecordType>(target))
    return emitOpError("with a #cir.dyn_cast_info must give a class");
  if (!getInfo() &&
      (!mlir::isa<VoidType>(target) || getKind() != DynamicCastKind::Ptr))
    return emitOpError("without a #cir.dyn_cast_info must be 'ptr', to void");
  return llvm::success();
}

LogicalResult GetRuntimeMemberOp::verify() {
  DataMemberType member = getMember().getType();
  if (member.getClassType() != getPointee(getAddr()))
    return emitOpError() << "needs an object of type " << member.getClassType();
  if (member.getMemberType() != getType().getPointee())
    return emitOpError() << "result must point to " << member.getMemberType();
  return llvm::success();
}

LogicalResult GetMethodOp::verify() {
  RecordType owner = getMethod().getType().getClassType();
  if (owner != getPointee(getObject()))
    return emitOpError() << "needs an object of type " << owner;
  return llvm::success();
}

static bool isTypeInfo(mlir::Attribute attr) {
  auto view = mlir::dyn_cast<GlobalViewAttr>(attr);
  return view && mlir::isa<PointerType>(view.getType()) && !view.getIndices() &&
         !view.getOffset();
}

static LogicalResult verifyClauses(mlir::Operation *op,
                                   mlir::ArrayAttr clauses) {
  for (auto [index, clause] : llvm::enumerate(clauses)) {
    auto filter = mlir::dyn_cast<mlir::ArrayAttr>(clause);
    if (mlir::isa<mlir::UnitAttr>(clause)) {
      if (index + 1 != clauses.size())
        return op->emitOpError("cannot have a clause after 'catch all'");
    } else if (filter ? !llvm::all_of(filter, isTypeInfo)
                      : !isTypeInfo(clause)) {
      return op->emitOpError("must name each type by the address of a global");
    }
  }
  // The selector says only that some filter applied.
  if (llvm::count_if(clauses, llvm::IsaPred<mlir::ArrayAttr>) > 1)
    return op->emitOpError("cannot have two filters");
  return llvm::success();
}

LogicalResult TryOp::verify() {
  if (getHandlers().empty() || getHandlers().size() != getClauses().size())
    return emitOpError("needs handlers, and a clause for each");
  if (getBody().getNumArguments())
    return emitOpError("body cannot have arguments");
  for (mlir::Region &handler : getHandlers())
    if (handler.getNumArguments() != 1 ||
        !mlir::isa<EHTokenType>(handler.getArgument(0).getType()))
      return emitOpError("handler must take one !cir.eh_token");
  for (mlir::Region &region : (*this)->getRegions())
    for (YieldOp yield : region.getOps<YieldOp>())
      if (yield.getNumOperands())
        return yield.emitOpError("cannot give a cir.try a value");
  return verifyClauses(*this, getClauses());
}

LogicalResult InflightExceptionOp::verify() {
  if (!getCleanup() && getClauses().empty())
    return emitOpError("needs 'cleanup' or a clause");
  return verifyClauses(*this, getClauses());
}

LogicalResult ThrowOp::verify() {
  if (getException() && !getTypeInfo())
    return emitOpError("'type_info' symbol attribute missing");
  if (!getException() != !getTypeInfo() || (getDtor() && !getTypeInfo()))
    return emitOpError("needs both an object and its type, or neither");
  return llvm::success();
}

/// Checks that each `cir.yield` that ends a region of \p op has the \p types.
static LogicalResult verifyYields(mlir::Operation *op, mlir::TypeRange types) {
  for (mlir::Region &region : op->getRegions())
    for (YieldOp yield : region.getOps<YieldOp>())
      if (yield.getOperandTypes() != types)
        return yield.emitOpError()
               << "must give '" << op->getName()
               << (types.empty() ? "' no value" : "' a !cir.bool");
  return llvm::success();
}

LogicalResult CoroutineOp::verify() {
  auto function = (*this)->getParentOfType<FuncOp>();
  if (!function)
    return emitOpError("must be within a function");
  unsigned count = 0;
  function.walk([&](CoroutineOp) { ++count; });
  if (count > 1)
    return emitOpError("must be the only one in its function");
  return verifyYields(*this, {});
}

LogicalResult AwaitOp::verify() {
  for (mlir::Region *region = (*this)->getParentRegion(); region;
       region = region->getParentRegion()) {
    mlir::Operation *parent = region->getParentOp();
    if (mlir::isa<CoroutineOp>(parent))
      return verifyYields(*this, BoolType::get(getContext()));
    if (mlir::isa<AwaitOp>(parent) ||
        (mlir::isa<CleanupScopeOp, TryOp>(parent) && region->getRegionNumber()))
      return emitOpError(
          "cannot be within a cleanup, a handler or another await");
  }
  return emitOpError("must be within a cir.coroutine");
}

LogicalResult CoroUnwindOp::verify() {
  CleanupScopeOp scope = getParentOp();
  if (scope.getKind() != CleanupKind::EH ||
      (*this)->getParentRegion() != &scope.getCleanupRegion() ||
      !scope->getParentOfType<CoroutineOp>())
    return emitOpError("must be an 'eh' cleanup within a cir.coroutine");
  return llvm::success();
}
