//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Upgrades the functions of version 1 of the text.
//
// There a call could hold unwinding: it came back all the same, `cir.unwinding`
// told how it had ended, and `cir.resume` went on. Each such call gets a
// landing pad of its own, which notes the exception in slots that the other two
// read. The function may not have been verified yet.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "llvm/ADT/StringSet.h"

using namespace cir;
using mlir::Operation;
using mlir::Value;

namespace {

class HeldUnwinding {
public:
  explicit HeldUnwinding(FuncOp function);

  void upgrade(Operation *op);

private:
  void upgradeCall(CallOp call);
  Value addSlot(mlir::Type type, llvm::StringRef name);
  void setFlag(bool value);

  FuncOp function;
  mlir::ImplicitLocOpBuilder builder;
  Value isUnwinding, header, selector;
  llvm::StringSet<> labels;
  unsigned numPads = 0;
};

} // namespace

HeldUnwinding::HeldUnwinding(FuncOp function)
    : function(function), builder(function.getLoc(), function.getContext()) {
  mlir::MLIRContext *context = function.getContext();
  isUnwinding = addSlot(BoolType::get(context), "unwinding");
  header = addSlot(PointerType::get(VoidType::get(context)), "exception");
  selector = addSlot(IntType::get(context, 32, true), "selector");
  function.walk([&](LabelOp label) {
    if (label.getLabelAttr())
      labels.insert(label.getLabel());
  });
}

Value HeldUnwinding::addSlot(mlir::Type type, llvm::StringRef name) {
  // The function is in no module yet, so this has to do for any target.
  constexpr uint64_t alignment = 64;
  auto atEntry = mlir::OpBuilder::atBlockBegin(&function.front());
  return AllocaOp::create(atEntry, function.getLoc(), PointerType::get(type),
                          /*dynAllocSize=*/Value(), name, alignment);
}

void HeldUnwinding::setFlag(bool value) {
  StoreOp::create(builder,
                  ConstantOp::create(
                      builder, BoolAttr::get(getPointee(isUnwinding), value)),
                  isUnwinding);
}

void HeldUnwinding::upgradeCall(CallOp call) {
  std::string label;
  do
    label = ".held." + std::to_string(numPads++);
  while (labels.contains(label));
  call.setUnwind(label);
  setFlag(false);

  builder.setInsertionPointAfter(call);
  StoreOp result;
  if (call->getNumResults())
    result = StoreOp::create(builder, call->getResult(0),
                             addSlot(call->getResult(0).getType(), "result"));
  auto pad = PadOp::create(builder);
  if (result)
    result.getValue().replaceAllUsesExcept(
        LoadOp::create(builder, result.getAddr()), result);

  builder.createBlock(&pad.getBody());
  LabelOp::create(builder, label);
  auto arrival = InflightExceptionOp::create(
      builder, getPointee(header), getPointee(selector), /*cleanup=*/true,
      builder.getArrayAttr({}));
  StoreOp::create(builder, arrival.getHeader(), header);
  StoreOp::create(builder, arrival.getSelector(), selector);
  setFlag(true);
  YieldOp::create(builder);
}

void HeldUnwinding::upgrade(Operation *op) {
  builder.setInsertionPoint(op);
  builder.setLoc(op->getLoc());
  if (auto call = mlir::dyn_cast<CallOp>(op))
    return upgradeCall(call);
  if (mlir::isa<UnwindingOp>(op)) {
    op->replaceAllUsesWith(LoadOp::create(builder, isUnwinding));
  } else {
    builder.createBlock(&ScopeOp::create(builder).getScopeRegion());
    Value exception = LoadOp::create(builder, header);
    ResumeFlatOp::create(builder, exception, LoadOp::create(builder, selector));
  }
  op->erase();
}

/// Version 1 passed `nounwind` on to LLVM, as a name that no pass had to know.
template <typename OpT> static void upgradeNoUnwind(OpT op) {
  mlir::NamedAttrList rest(getLLVMAttrs(op));
  if (!rest.erase("nounwind"))
    return;
  op.setNothrow(true);
  mlir::MLIRContext *context = op.getContext();
  if (rest.empty())
    op->removeDiscardableAttr(CIRDialect::llvmAttrsAttrName);
  else
    op->setDiscardableAttr(
        CIRDialect::llvmAttrsAttrName,
        LLVMAttrsAttr::get(context, rest.getDictionary(context)));
}

/// The verifier refuses a call that gives any other.
static bool isCIRType(mlir::Type type) {
  return mlir::isa<CIRDialect>(type.getDialect()) || isValueType(type);
}

static void upgradeFunction(FuncOp function) {
  upgradeNoUnwind(function);
  llvm::SmallVector<Operation *> old;
  function.getBody().walk([&](Operation *op) {
    if (auto call = mlir::dyn_cast<CallOp>(op)) {
      upgradeNoUnwind(call);
      if (op->removeDiscardableAttr(CIRDialect::holdsUnwindingAttrName) &&
          llvm::all_of(op->getResultTypes(), isCIRType))

        old.push_back(op);
    } else if (mlir::isa<UnwindingOp, ResumeOp>(op) &&
               op->getNumResults() == mlir::isa<UnwindingOp>(op)) {
      old.push_back(op);
    }
  });
  if (old.empty())
    return;
  HeldUnwinding upgrader(function);
  for (Operation *op : old)
    upgrader.upgrade(op);
}

void cir::upgradeFromVersion1(Operation *root) {
  root->walk<mlir::WalkOrder::PreOrder>([](FuncOp function) {
    if (function->getNumRegions() == 1)
      upgradeFunction(function);
    return mlir::WalkResult::skip();
  });
}
