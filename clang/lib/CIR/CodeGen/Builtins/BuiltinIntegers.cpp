//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins on integers: bit counts, rotations, checked arithmetic and
// alignment. Most also work on each element of a vector.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Checks/Checks.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

/// Returns the first argument. A bool, or a vector of them, is taken for an
/// integer with a bit for each.
static Value getBits(BuiltinCall &call) {
  mlir::Type type = call[0].getType();
  if (!mlir::isa<cir::BoolType>(cir::getScalarType(type)))
    return call[0];
  auto vector = mlir::dyn_cast<cir::VectorType>(type);
  return call.builder.createBitcast(
      call[0],
      call.f.module.types.getInt(vector ? vector.getSize() : 1, false));
}

template <typename OpT> static Value emitBitOp(BuiltinCall &call) {
  return call.builder.createUnary<OpT>(getBits(call));
}

/// A second argument is the result for zero.
template <typename OpT> static Value emitCountZeros(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value input = getBits(call);
  if (call.size() == 1 && isa<cir::IntType>(input.getType()))
    checkBuiltinOperand(call.f,
                        std::is_same_v<OpT, cir::BitClzOp>
                            ? BuiltinOperand::LeadingZeros
                            : BuiltinOperand::TrailingZeros,
                        call.e->getArg(0), input);
  auto count = builder.createUnary<OpT>(input);
  count.setPoisonZero(call.size() > 1 ||
                      call.f.module.target.isCLZForZeroUndef());
  if (call.size() == 1)
    return count;
  Value isZero = compareLanes(builder, CmpOpKind::eq, input,
                              builder.getZero(input.getType()));
  Value result = builder.createIntCast(count, call.type);
  return builder.createSelect(isZero, call[1], result);
}

static Value emitByteSwap(BuiltinCall &call) {
  auto type = mlir::dyn_cast<cir::IntType>(call[0].getType());
  return type && type.getWidth() > 8 ? emitAsUnary<cir::ByteSwapOp>(call)
                                     : call[0];
}

template <bool left> static Value emitRotate(BuiltinCall &call) {
  Value amount = call.builder.createIntCast(call[1], call[0].getType());
  auto op = call.builder.createBinary<cir::RotateOp>(call[0], amount);
  op.setRotateLeft(left);
  return op;
}

//===----------------------------------------------------------------------===//
// Checked arithmetic
//===----------------------------------------------------------------------===//

/// Returns the result as a \p type, and whether that cannot hold it.
template <typename OpT>
static std::pair<Value, Value> createChecked(Builder &builder, mlir::Type type,
                                             Value lhs, Value rhs) {
  builder.ensureReachable();
  auto op = OpT::create(builder, builder.loc, type, builder.boolType, lhs, rhs);
  return {op.getResult(), op.getOverflow()};
}

static cir::IntType asInteger(FunctionGen &f, mlir::Type type) {
  auto integer = mlir::dyn_cast<cir::IntType>(type);
  return integer ? integer : f.module.types.getInt(1, false);
}

/// Returns the narrowest type that holds every value of \p a and of \p b.
static cir::IntType getCommonType(FunctionGen &f, cir::IntType a,
                                  cir::IntType b) {
  bool isSigned = a.isSigned() || b.isSigned();
  auto getWidth = [&](cir::IntType type) {
    return type.getWidth() + (isSigned && !type.isSigned());
  };
  return a == b ? a
                : f.module.types.getInt(std::max(getWidth(a), getWidth(b)),
                                        isSigned);
}

template <typename OpT> static Value emitOverflow(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Place dest = call.getPointee(2);
  mlir::Type common = getCommonType(f, asInteger(f, call[0].getType()),
                                    asInteger(f, call[1].getType()));
  Value lhs = f.builder.createIntCast(call[0], common);
  Value rhs = f.builder.createIntCast(call[1], common);
  mlir::Type type = f.getType(dest.type);
  auto [result, overflow] =
      createChecked<OpT>(f.builder, asInteger(f, type), lhs, rhs);
  store(f, convert(f, result, type), dest);
  return overflow;
}

template <typename OpT> static Value emitWithCarry(BuiltinCall &call) {
  Builder &builder = call.builder;
  Place carryOut = call.getPointee(3);
  auto [partial, first] =
      createChecked<OpT>(builder, call.type, call[0], call[1]);
  auto [result, second] =
      createChecked<OpT>(builder, call.type, partial, call[2]);
  Value carry = builder.createBinary<cir::OrOp>(first, second);
  store(call.f, builder.createIntCast(carry, call.type), carryOut);
  return result;
}

template <typename OpT> static Value emitSaturating(BuiltinCall &call) {
  auto op = call.builder.createBinary<OpT>(call[0], call[1]);
  op.setSaturated(true);
  return op;
}

static Value emitAbs(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value input = call[0];
  bool isChecked = call.f.checksArithmetic();
  if (isChecked)
    checkOperation(call.f, {call.e, BO_Sub, call.e->getType(),
                            builder.getZero(input.getType()), input});
  auto op = builder.createUnary<cir::AbsOp>(input);
  op.setMinIsPoison(!isChecked &&
                    !call.f.module.lang.isSignedOverflowDefined());
  return op;
}

//===----------------------------------------------------------------------===//
// Alignment
//===----------------------------------------------------------------------===//

/// Returns the bits that are clear in an aligned number or address.
static Value getAlignMask(BuiltinCall &call) {
  mlir::Type type = call[0].getType();
  if (mlir::isa<cir::PointerType>(type))
    type = call.f.module.types.sizeType;
  return call.builder.createUnary<cir::DecOp>(convert(call.f, call[1], type));
}

static Value emitIsAligned(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value mask = getAlignMask(call);
  Value low = builder.createBinary<cir::AndOp>(
      convert(call.f, call[0], mask.getType()), mask);
  return builder.createCompare(CmpOpKind::eq, low,
                               builder.getZero(low.getType()));
}

template <bool up> static Value emitAlign(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value mask = getAlignMask(call), value = call[0];
  Value kept = builder.createUnary<cir::NotOp>(mask);
  if (!mlir::isa<cir::PointerType>(value.getType()))
    return builder.createBinary<cir::AndOp>(
        up ? builder.createBinary<cir::AddOp>(value, mask) : value, kept);

  if (up) {
    cir::PtrStrideOp step = builder.createStride(
        builder.retype(call.getAddress(0), builder.byteType).pointer, mask);
    step.setWraps(true);
    value = step;
  }
  return builder.createIntrinsic("ptrmask", value.getType(), {value, kept})
      .getResult();
}

void CIRGen::addIntegerBuiltins(BuiltinTable &table) {
  using namespace cir;
  table.add("clz{,s,l,ll,g} elementwise_clzg", emitCountZeros<BitClzOp>);
  table.add("ctz{,s,l,ll,g} elementwise_ctzg", emitCountZeros<BitCtzOp>);
  table.add("__lzcnt{,16,64}", emitBitOp<BitClzOp>);
  table.add("popcount{,l,ll,g} elementwise_popcount __popcnt{,16,64}",
            emitBitOp<BitPopcountOp>);
  table.add("parity{,l,ll}", emitBitOp<BitParityOp>);
  table.add("ffs{,l,ll}", emitBitOp<BitFfsOp>);
  table.add("clrsb{,l,ll}", emitBitOp<BitClrsbOp>);
  table.add("bitreverse{8,16,32,64} elementwise_bitreverse",
            emitBitOp<BitReverseOp>);
  table.add("bswap{16,32,64,g} _byteswap_{ushort,ulong,uint64}", emitByteSwap);
  table.add("rotateleft{8,16,32,64} _rotl{,8,16,64} _lrotl", emitRotate<true>);
  table.add("rotateright{8,16,32,64} _rotr{,8,16,64} _lrotr",
            emitRotate<false>);
  table.add("elementwise_fshl", emitAsIntrinsic, "fshl");
  table.add("elementwise_fshr", emitAsIntrinsic, "fshr");

  table.add("{,l,ll}abs", emitAbs);
  table.add("{,s,u}add{,l,ll}_overflow", emitOverflow<AddOverflowOp>);
  table.add("{,s,u}sub{,l,ll}_overflow", emitOverflow<SubOverflowOp>);
  table.add("{,s,u}mul{,l,ll}_overflow", emitOverflow<MulOverflowOp>);
  table.add("addc{,b,s,l,ll}", emitWithCarry<AddOverflowOp>);
  table.add("subc{,b,s,l,ll}", emitWithCarry<SubOverflowOp>);
  table.add("elementwise_add_sat", emitSaturating<AddOp>);
  table.add("elementwise_sub_sat", emitSaturating<SubOp>);

  table.add("is_aligned", emitIsAligned);
  table.add("align_up", emitAlign<true>);
  table.add("align_down", emitAlign<false>);
}
