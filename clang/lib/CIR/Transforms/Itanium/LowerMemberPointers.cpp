//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lowers the ops on pointers to members. Their types stay, since each has the
// layout that the ABI gives it.
//
// A pointer to a field is its offset, or -1 for null. A pointer to a method is
// a pair of words: a function or an offset in the virtual table, and what to
// add to `this`. See `marksVirtualInAdjustment` for how the two kinds differ.
//
//===----------------------------------------------------------------------===//

#include "ABIBuilder.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;
using namespace cir::itanium;

namespace {

struct Method {
  Value function, adjustment;
};

} // namespace

/// A complex integer is the pair that CIR can take apart without memory.
static Method split(ABIBuilder &builder, Value method) {
  Value pair = builder.bitcast(method, ComplexType::get(builder.wordType));
  return {ComplexRealOp::create(builder, builder.wordType, pair),
          ComplexImagOp::create(builder, builder.wordType, pair)};
}

static Value isOdd(ABIBuilder &builder, Value word) {
  return NotOp::create(builder, builder.isNull(AndOp::create(
                                    builder, word, builder.getWord(1))));
}

static Value convertField(ABIBuilder &builder, Value field, int64_t bytes,
                          mlir::Type type) {
  Value offset = builder.bitcast(field, builder.wordType);
  Value isNull = builder.compare(CmpOpKind::eq, offset, builder.getWord(-1));
  Value moved = AddOp::create(builder, offset, builder.getWord(bytes));
  return builder.bitcast(
      SelectOp::create(builder, builder.wordType, isNull, offset, moved), type);
}

static Value convertMethod(ABIBuilder &builder, Value method, uint64_t bytes,
                           mlir::Type type) {
  auto [function, adjustment] = split(builder, method);
  adjustment =
      AddOp::create(builder, adjustment,
                    builder.getWord(bytes << builder.virtualBitInAdjustment));
  return builder.bitcast(
      ComplexCreateOp::create(builder, ComplexType::get(builder.wordType),
                              function, adjustment),
      type);
}

/// Two null pointers are equal, whatever their adjustments.
static Value areEqual(ABIBuilder &builder, Method lhs, Method rhs) {
  Value areNull = builder.isNull(lhs.function);
  if (builder.virtualBitInAdjustment)
    areNull = AndOp::create(
        builder, areNull,
        NotOp::create(builder,
                      isOdd(builder, OrOp::create(builder, lhs.adjustment,
                                                  rhs.adjustment))));
  Value agree = OrOp::create(
      builder, areNull,
      builder.compare(CmpOpKind::eq, lhs.adjustment, rhs.adjustment));
  return AndOp::create(
      builder, agree,
      builder.compare(CmpOpKind::eq, lhs.function, rhs.function));
}

static Value lowerComparison(ABIBuilder &builder, CmpOp op) {
  if (mlir::isa<DataMemberType>(op.getLhs().getType())) {
    Value lhs = builder.bitcast(op.getLhs(), builder.wordType);
    return builder.compare(op.getKind(), lhs,
                           builder.bitcast(op.getRhs(), builder.wordType));
  }
  Method lhs = split(builder, op.getLhs());
  Value equal = areEqual(builder, lhs, split(builder, op.getRhs()));
  return op.getKind() == CmpOpKind::eq ? equal : NotOp::create(builder, equal);
}

static Results lowerGetMethod(ABIBuilder &builder, GetMethodOp op) {
  Method method = split(builder, op.getMethod());
  bool isInAdjustment = builder.virtualBitInAdjustment;
  Value bytes = method.adjustment;
  if (isInAdjustment)
    bytes = ShiftOp::create(builder, builder.wordType, bytes,
                            builder.getWord(1), /*isShiftleft=*/false);
  Value object = builder.addBytes(op.getObject(), bytes);
  mlir::Type type = op.getCallee().getType();
  Value callee = builder.createTernary(
      isOdd(builder, isInAdjustment ? method.adjustment : method.function),
      type,
      [&] {
        Value offset = method.function;
        if (!isInAdjustment)
          offset = SubOp::create(builder, offset, builder.getWord(1));
        return builder.loadEntry(builder.loadVPtr(object), offset, type);
      },
      [&]() -> Value {
        return CastOp::create(builder, type, CastKind::int_to_ptr,
                              method.function);
      });
  return {callee, builder.bitcast(object, op.getAdjusted().getType())};
}

std::optional<Results> itanium::lowerMemberPointerOp(ABIBuilder &builder,
                                                     mlir::Operation *op) {
  if (auto method = mlir::dyn_cast<GetMethodOp>(op))
    return lowerGetMethod(builder, method);
  Value result =
      llvm::TypeSwitch<mlir::Operation *, Value>(op)
          .Case([&](CmpOp compare) {
            return isMemberPointer(compare.getLhs().getType())
                       ? lowerComparison(builder, compare)
                       : Value();
          })
          .Case([&](GetRuntimeMemberOp field) {
            Value offset = builder.bitcast(field.getMember(), builder.wordType);
            return builder.bitcast(builder.addBytes(field.getAddr(), offset),
                                   field.getType());
          })
          .Case([&](BaseDataMemberOp cast) {
            return convertField(builder, cast.getSrc(), -cast.getOffset(),
                                cast.getType());
          })
          .Case([&](DerivedDataMemberOp cast) {
            return convertField(builder, cast.getSrc(), cast.getOffset(),
                                cast.getType());
          })
          .Case([&](BaseMethodOp cast) {
            return convertMethod(builder, cast.getSrc(), -cast.getOffset(),
                                 cast.getType());
          })
          .Case([&](DerivedMethodOp cast) {
            return convertMethod(builder, cast.getSrc(), cast.getOffset(),
                                 cast.getType());
          })
          .Default(Value());
  return result ? std::optional(Results{result}) : std::nullopt;
}
