//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No op makes a memref of a pointer. So a view is the descriptor that the
// memref is lowered to, and a cast that the lowering removes.
//
//===----------------------------------------------------------------------===//

#include "Views.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

bool core::isViewable(MemRefType type) {
  return type.getLayout().isIdentity() && !type.getMemorySpace() &&
         (type.getRank() == 0 ||
          ShapedType::isStaticShape(type.getShape().drop_front()));
}

Value core::createView(OpBuilder &builder, Location loc, Value pointer,
                       MemRefType type) {
  assert(isViewable(type) && "the strides have to be known");
  return UnrealizedConversionCastOp::create(builder, loc, type, pointer)
      .getResult(0);
}

MemRefType core::getViewType(Operation *op) {
  if (!isa<UnrealizedConversionCastOp>(op) || op->getNumOperands() != 1 ||
      op->getNumResults() != 1 ||
      !isa<LLVM::LLVMPointerType>(op->getOperand(0).getType()))
    return nullptr;
  auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
  return type && isViewable(type) ? type : nullptr;
}

Value core::createPointer(OpBuilder &builder, Location loc, Value memref) {
  Value address = arith::IndexCastOp::create(
      builder, loc, builder.getI64Type(),
      memref::ExtractAlignedPointerAsIndexOp::create(builder, loc, memref));
  return LLVM::IntToPtrOp::create(
      builder, loc, builder.getType<LLVM::LLVMPointerType>(), address);
}

/// Returns the memref that `createPointer` made \p pointer of, or null.
static Value getSource(Value pointer) {
  auto made = pointer.getDefiningOp<LLVM::IntToPtrOp>();
  auto index =
      made ? made.getArg().getDefiningOp<arith::IndexCastOp>() : nullptr;
  auto address =
      index ? index.getIn()
                  .getDefiningOp<memref::ExtractAlignedPointerAsIndexOp>()
            : nullptr;
  return address ? address.getSource() : nullptr;
}

static Value expandView(Operation *view, MemRefType type) {
  OpBuilder builder(view);
  Location loc = view->getLoc();
  Value pointer = view->getOperand(0), source = getSource(pointer);
  if (source && source.getType() == type)
    return source;
  if (source && core::isViewable(cast<MemRefType>(source.getType())) &&
      memref::CastOp::areCastCompatible(source.getType(), type))
    return memref::CastOp::create(builder, loc, type, source);

  // The length is made up. A nest sets its own, and the way back refuses an op
  // that would read this one.
  SmallVector<int64_t> shape(type.getShape());
  if (!type.hasStaticShape())
    shape[0] = INT32_MAX;
  LLVMTypeConverter converter(view->getContext());
  Value descriptor = MemRefDescriptor::fromStaticShape(
      builder, loc, converter, type.clone(shape), pointer);
  return UnrealizedConversionCastOp::create(builder, loc, type, descriptor)
      .getResult(0);
}

void core::expandViews(Operation *function) {
  function->walk([](Operation *op) {
    if (MemRefType type = getViewType(op)) {
      op->getResult(0).replaceAllUsesWith(expandView(op, type));
      op->erase();
    }
  });
}
