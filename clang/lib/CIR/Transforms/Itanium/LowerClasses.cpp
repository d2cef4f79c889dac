//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lowers the ops on bases and virtual tables.
//
// Before the place that an object points to, a table has the type information
// of the complete object, and before that the offset to that object.
//
//===----------------------------------------------------------------------===//

#include "ABIBuilder.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;
using namespace cir::itanium;

static constexpr int64_t typeInfoIndex = -1, offsetToTopIndex = -2;

template <typename OpT>
static Value moveBy(ABIBuilder &builder, OpT op, int64_t bytes) {
  if (!bytes)
    return builder.bitcast(op.getAddr(), op.getType());
  Value moved = builder.bitcast(
      builder.addBytes(op.getAddr(), builder.getWord(bytes)), op.getType());
  if (op.getNonnull())
    return moved;
  Value isNull = builder.isNull(op.getAddr());
  return SelectOp::create(builder, op.getType(), isNull,
                          builder.getNull(op.getType()), moved);
}

static Value castObject(ABIBuilder &builder, DynamicCastOp op) {
  DynamicCastInfoAttr info = op.getInfoAttr();
  if (!info)
    return builder.addBytes(
        op.getAddr(), builder.loadEntry(builder.loadVPtr(op.getAddr()),
                                        offsetToTopIndex, builder.wordType));
  return builder.callRuntime("__dynamic_cast", builder.voidPtrType,
                             {op.getAddr(),
                              builder.getAddress(info.getSrcRtti()),
                              builder.getAddress(info.getDestRtti()),
                              builder.getWord(info.getOffsetHint())});
}

static Value lowerDynamicCast(ABIBuilder &builder, DynamicCastOp op) {
  if (op.getKind() == DynamicCastKind::Ptr)
    return builder.createTernary(
        builder.isNull(op.getAddr()), op.getType(),
        [&] { return builder.getNull(op.getType()); },
        [&] { return castObject(builder, op); });
  Value object = builder.bitcast(castObject(builder, op), op.getType());
  auto test = IfOp::create(builder, builder.isNull(object));
  builder.createBlock(&test.getThenRegion());
  builder.callRuntime("__cxa_bad_cast", {}, {}, ABIBuilder::Exit::Throws);
  UnreachableOp::create(builder);
  return object;
}

std::optional<Results> itanium::lowerClassOp(ABIBuilder &builder,
                                             mlir::Operation *op) {
  Value result =
      llvm::TypeSwitch<mlir::Operation *, Value>(op)
          .Case([&](BaseClassAddrOp base) {
            return moveBy(builder, base, base.getOffset());
          })
          .Case([&](DerivedClassAddrOp derived) {
            return moveBy(builder, derived, -derived.getOffset());
          })
          .Case([&](DynamicCastOp cast) {
            return lowerDynamicCast(builder, cast);
          })
          .Case([&](VTableAddrPointOp point) {
            mlir::ArrayAttr indices = builder.getArrayAttr(
                {point.getIndexAttr(), point.getOffsetAttr()});
            return ConstantOp::create(
                builder, GlobalViewAttr::get(point.getType(),
                                             point.getNameAttr(), indices, 0));
          })
          .Case([&](VTableGetVPtrOp vptr) {
            return builder.bitcast(vptr.getAddr(), vptr.getType());
          })
          .Case<VTableGetVirtualFnOp, VTableGetOffsetOp>([&](auto entry) {
            return builder.loadEntry(entry.getVptr(), entry.getIndex(),
                                     entry.getType());
          })
          .Case([&](VTableGetTypeInfoOp entry) {
            return builder.loadEntry(entry.getVptr(), typeInfoIndex,
                                     entry.getType());
          })
          .Default(Value());
  return result ? std::optional(Results{result}) : std::nullopt;
}
