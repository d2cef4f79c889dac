//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds offsets, entries of virtual tables, and calls of the run-time library.
//
//===----------------------------------------------------------------------===//

#include "ABIBuilder.h"
#include "clang/CIR/Dialect/IR/ModuleTriple.h"

using namespace cir;
using namespace cir::itanium;
using mlir::Type;

ABIBuilder::ABIBuilder(mlir::ModuleOp module)
    : ImplicitLocOpBuilder(module.getLoc(), module.getContext()),
      layout(module),
      wordType(IntType::get(context, layout.getPointerWidth(), true)),
      voidPtrType(PointerType::get(VoidType::get(context))),
      virtualBitInAdjustment(marksVirtualInAdjustment(getTriple(module))),
      module(module) {}

Value ABIBuilder::getInt(Type type, int64_t value) {
  return ConstantOp::create(*this, getIntAttr(type, value));
}

Value ABIBuilder::getNull(Type type) {
  return ConstantOp::create(*this, cir::getZeroAttr(type));
}

Value ABIBuilder::getAddress(mlir::FlatSymbolRefAttr symbol) {
  return ConstantOp::create(
      *this, GlobalViewAttr::get(voidPtrType, symbol, mlir::ArrayAttr(), 0));
}

Value ABIBuilder::bitcast(Value value, Type type) {
  if (value.getType() == type)
    return value;
  auto from = mlir::dyn_cast<PointerType>(value.getType());
  auto to = mlir::dyn_cast<PointerType>(type);
  return CastOp::create(*this, type,
                        from && to && from.getAddrSpace() != to.getAddrSpace()
                            ? CastKind::address_space
                            : CastKind::bitcast,
                        value);
}

Value ABIBuilder::compare(CmpOpKind kind, Value lhs, Value rhs) {
  return CmpOp::create(*this, kind, lhs, rhs);
}

Value ABIBuilder::isNull(Value value) {
  return compare(CmpOpKind::eq, value, getNull(value.getType()));
}

Value ABIBuilder::addBytes(Value pointer, Value bytes) {
  auto source = mlir::dyn_cast<PointerType>(pointer.getType());
  auto type = PointerType::get(IntType::get(context, 8, false),
                               source ? source.getAddrSpace() : 0);
  return PtrStrideOp::create(*this, type, bitcast(pointer, type), bytes);
}

Value ABIBuilder::loadEntry(Value vptr, Value bytes, Type type) {
  Value entry = addBytes(vptr, bytes);
  entry.getDefiningOp<PtrStrideOp>().setWraps(true);
  return LoadOp::create(*this, bitcast(entry, PointerType::get(type)));
}

Value ABIBuilder::loadEntry(Value vptr, int64_t index, Type type) {
  return loadEntry(vptr, getWord(uint64_t(index) * layout.getSize(wordType)),
                   type);
}

Value ABIBuilder::loadVPtr(Value object) {
  return LoadOp::create(
      *this, bitcast(object, PointerType::get(VPtrType::get(context))));
}

Value ABIBuilder::createTernary(Value condition, Type type,
                                llvm::function_ref<Value()> onTrue,
                                llvm::function_ref<Value()> onFalse) {
  auto op = TernaryOp::create(*this, type, condition);
  InsertionGuard guard(*this);
  for (auto [region, emit] :
       llvm::zip(op->getRegions(), std::array{onTrue, onFalse})) {
    createBlock(&region);
    YieldOp::create(*this, bitcast(emit(), type));
  }
  return op.getResult();
}

Value ABIBuilder::callRuntime(llvm::StringRef name, Type result,
                              llvm::ArrayRef<Value> args, Exit exit) {
  auto operands = llvm::map_to_vector(args, [&](Value arg) {
    return mlir::isa<PointerType>(arg.getType()) ? bitcast(arg, voidPtrType)
                                                 : arg;
  });
  auto type = FuncType::get(llvm::to_vector(mlir::TypeRange(operands)),
                            result ? result : VoidType::get(context));
  // Only pointers and words are passed, each in a register of its own.
  mlir::abi::FunctionClassification direct;
  direct.args.resize(args.size());
  auto classification = ClassificationAttr::get(context, direct);

  mlir::SymbolTable &table = symbols.getSymbolTable(module);
  mlir::Operation *callee = table.lookup(name);
  if (!callee) {
    mlir::OpBuilder detached(context);
    auto function = FuncOp::create(detached, module.getLoc(), name, type);
    function.setPrivate();
    function.setAbiInfoAttr(classification);
    table.insert(callee = function);
  }

  // The program may have declared the name in its own way.
  auto symbol = mlir::FlatSymbolRefAttr::get(context, name);
  auto function = mlir::dyn_cast<FuncOp>(callee);
  bool isDirect = function && function.getFunctionType() == type;
  if (!isDirect)
    operands.insert(operands.begin(),
                    bitcast(getAddress(symbol), PointerType::get(type)));
  auto call = CallOp::create(*this, isDirect ? symbol : nullptr,
                             type.getResults(), operands);
  if (!isDirect)
    call.setAbiInfoAttr(classification);
  call.setNothrow(exit == Exit::Returns || exit == Exit::Never);
  if (exit == Exit::Throws || exit == Exit::Never)
    call->setDiscardableAttr("noreturn", getUnitAttr());
  return call.getResult();
}
