//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The NEON builtins that are plain arithmetic or shuffles on both targets, and
// the handlers that the tables of both use.
//
//===----------------------------------------------------------------------===//

#include "Function/FunctionGen.h"
#include "Neon.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

//===----------------------------------------------------------------------===//
// Handlers around an intrinsic
//===----------------------------------------------------------------------===//

Value CIRGen::emitNeonIntrinsic(BuiltinCall &call) {
  NeonCall neon(call);
  return neon.callIntrinsic(neon.getOperands());
}

Value CIRGen::emitNeonSwapped(BuiltinCall &call) {
  NeonCall neon(call);
  llvm::SmallVector<Value> operands = neon.getOperands();
  return neon.callIntrinsic({operands[1], operands[0]});
}

Value CIRGen::emitNeonAccumulate(BuiltinCall &call) {
  NeonCall neon(call);
  llvm::SmallVector<Value> operands = neon.getOperands();
  return call.builder.createBinary<cir::AddOp>(
      operands[0], neon.callIntrinsic(llvm::ArrayRef(operands).drop_front()));
}

Value CIRGen::emitNeonDoublingAccumulate(BuiltinCall &call) {
  NeonCall neon(call);
  llvm::SmallVector<Value> operands = neon.getOperands();
  mlir::Type type = neon.getResultType();
  bool isScalarOf64 = mlir::isa<cir::IntType>(type) && getWidth(type) == 64;
  Value product = neon.callIntrinsic(!neon.isAArch64 ? ".vqdmull"
                                     : isScalarOf64  ? ".sqdmulls.scalar"
                                                     : ".sqdmull",
                                     type, {operands[1], operands[2]});
  return neon.callIntrinsic({operands[0], product});
}

Value CIRGen::emitNeonFusedMultiply(BuiltinCall &call) {
  NeonCall neon(call);
  llvm::SmallVector<Value> operands = neon.getOperands();
  if (call.getName().contains("fms"))
    operands[1] = call.builder.createUnary<cir::FNegOp>(operands[1]);
  return neon.callIntrinsic("fma", neon.getResultType(),
                            {operands[1], operands[2], operands[0]});
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Value CIRGen::emitNeonConversion(BuiltinCall &call) {
  using K = cir::CastKind;
  NeonCall neon(call);
  Value value = neon.getOperands()[0];
  mlir::Type type = neon.getResultType();
  bool toFloat = cir::isFloat(cir::getScalarType(type));
  return call.builder.createCast(
      cir::isFloat(cir::getScalarType(value.getType()))
          ? toFloat ? K::floating : K::float_to_int
      : toFloat ? K::int_to_float
                : K::integral,
      value, type);
}

/// The sum of polynomials has no carries.
static Value emitPolynomialSum(BuiltinCall &call) {
  llvm::SmallVector<Value> operands = NeonCall(call).getOperands();
  return call.builder.createBinary<cir::XorOp>(operands[0], operands[1]);
}

/// Keeps the high half of each sum or difference.
template <typename OpT> static Value emitHighHalf(BuiltinCall &call) {
  NeonCall neon(call);
  Value lhs = neon.get(0, 'w');
  Value whole = call.builder.createBinary<OpT>(lhs, neon.get(1, 'w'));
  Value high = call.builder.createShift(
      /*left=*/false, whole,
      neon.getSplat(whole.getType(), getWidth(neon.element)));
  return call.builder.createIntCast(high, neon.getResultType());
}

/// Returns all ones where the comparison holds, and else zero.
static Value createMask(NeonCall &neon, CmpOpKind kind, Value lhs, Value rhs) {
  Builder &builder = neon.builder;
  mlir::Type type = neon.getType(neon.call.type, 'i');
  return builder.createUnary<cir::MinusOp>(
      builder.createIntCast(compareLanes(builder, kind, lhs, rhs), type));
}

/// A lone operand is compared with zero.
template <CmpOpKind kind> static Value emitCompare(BuiltinCall &call) {
  NeonCall neon(call);
  Value lhs = neon.get(0);
  return createMask(neon, kind, lhs,
                    neon.size > 1 ? neon.get(1)
                                  : call.builder.getZero(lhs.getType()));
}

static Value emitTestBits(BuiltinCall &call) {
  NeonCall neon(call);
  Value lhs = neon.get(0);
  return createMask(neon, CmpOpKind::ne,
                    call.builder.createBinary<cir::AndOp>(lhs, neon.get(1)),
                    call.builder.getZero(lhs.getType()));
}

//===----------------------------------------------------------------------===//
// Shifts by a constant
//===----------------------------------------------------------------------===//

/// The operand is widened first, if the result is wider.
static Value emitShiftLeft(BuiltinCall &call) {
  NeonCall neon(call);
  mlir::Type type = neon.getResultType();
  Value value = call.builder.createIntCast(neon.getOperands()[0], type);
  return call.builder.createShift(/*left=*/true, value,
                                  neon.getSplat(type, call.getConstant(1)));
}

/// Arm may shift out all the bits, which LLVM may not.
static Value createShiftRight(NeonCall &neon, Value value, unsigned amount) {
  mlir::Type type = value.getType(), lane = cir::getScalarType(type);
  if (amount == getWidth(lane)) {
    if (!cir::isSigned(lane))
      return neon.builder.getZero(type);
    --amount;
  }
  return neon.builder.createShift(/*left=*/false, value,
                                  neon.getSplat(type, amount));
}

/// The result is narrowed afterwards, if the operand is wider.
static Value emitShiftRight(BuiltinCall &call) {
  NeonCall neon(call);
  return call.builder.createIntCast(
      createShiftRight(neon, neon.getOperands()[0], call.getConstant(1)),
      neon.getResultType());
}

static Value emitShiftAndAdd(BuiltinCall &call) {
  NeonCall neon(call);
  Value sum = neon.get(0);
  return call.builder.createBinary<cir::AddOp>(
      sum, createShiftRight(neon, neon.get(1), call.getConstant(2)));
}

//===----------------------------------------------------------------------===//
// Lanes
//===----------------------------------------------------------------------===//

static Value emitGetLane(BuiltinCall &call) {
  return createExtract(call.builder, NeonCall(call).get(0),
                       call.getConstant(1));
}

static Value emitSetLane(BuiltinCall &call) {
  NeonCall neon(call);
  Value scalar = neon.get(0);
  return createInsert(call.builder, neon.get(1), call.getConstant(2), scalar);
}

static Value emitSplatLane(BuiltinCall &call) {
  NeonCall neon(call);
  Value vector = neon.get(0);
  unsigned lane = call.getConstant(1);
  return createShuffle(call.builder, vector, vector,
                       getWidth(call.type) / getWidth(neon.element),
                       [&](unsigned) { return lane; });
}

static Value emitExtractPair(BuiltinCall &call) {
  NeonCall neon(call);
  Value low = neon.get(0), high = neon.get(1);
  unsigned start = call.getConstant(2);
  return createShuffle(call.builder, low, high, getLanes(low),
                       [&](unsigned lane) { return start + lane; });
}

/// Each of these says where a lane of the first or the second result is among
/// those of the two operands.
static unsigned transpose(unsigned lanes, unsigned half, unsigned lane) {
  return (lane & ~1U) + half + lane % 2 * lanes;
}
static unsigned zip(unsigned lanes, unsigned half, unsigned lane) {
  return (half * lanes + lane) / 2 + lane % 2 * lanes;
}
static unsigned unzip(unsigned, unsigned half, unsigned lane) {
  return 2 * lane + half;
}

/// The first argument points to where the two results go.
template <unsigned pick(unsigned, unsigned, unsigned)>
static Value emitPermutation(BuiltinCall &call) {
  NeonCall neon(call);
  Builder &builder = call.builder;
  Value first = neon.get(1), second = neon.get(2);
  unsigned lanes = getLanes(first);
  for (unsigned half : {0, 1})
    builder.createStore(
        createShuffle(builder, first, second, lanes,
                      [&](unsigned lane) { return pick(lanes, half, lane); }),
        builder.createByteOffset(call.getAddress(0),
                                 half * getWidth(first.getType()) / 8));
  return {};
}

/// The intrinsics that have one name on both targets.
static constexpr NeonIntrinsicRow intrinsics[] = {
    {"vclz{,q}", "ctlz(t0)"},
    {"vcnt{,q}", "ctpop"},
    {"vrnd{,q,h}", "trunc"},
    {"vrnda{,q,h}", "round"},
    {"vrndi{,q,h}", "nearbyint"},
    {"vrndm{,q,h}", "floor"},
    {"vrndn{,q,h,s}", "roundeven"},
    {"vrndp{,q,h}", "ceil"},
    {"vrndx{,q,h}", "rint"},
    {"vcadd{,q}_rot90", ".vcadd.rot90"},
    {"vcadd{,q}_rot270", ".vcadd.rot270"},
    {"vdot{,q}", ".?dot(tbb)"},
    {"vusdot{,q}", ".usdot(tbb)"},
    {"vmmlaq", ".?mmla(tbb)"},
    {"vusmmlaq", ".usmmla(tbb)"},
    {"vbfdot{,q}", ".bfdot(tBB)"},
    {"vbfmmlaq", ".bfmmla(tBB)"},
    {"vbfmlalbq", ".bfmlalb(tBB)"},
    {"vbfmlaltq", ".bfmlalt(tBB)"},
};

void CIRGen::addNeonOperations(BuiltinTable &table) {
  for (const NeonIntrinsicRow &row : intrinsics)
    table.add(row.names, emitNeonIntrinsic, row.prototype);
  table.add("vfma{,q,h} vfmsh", emitNeonFusedMultiply);
  table.add("vcvt{,q,h,s,d}_f{16,32,64}", emitNeonConversion, "f (t)");
  table.add("vmovl", emitNeonConversion, "(n)");
  table.add("vmovn", emitNeonConversion, "(w)");
  table.add("vadd{,q}", emitPolynomialSum, "(bb)");
  table.add("vaddq_p128", emitPolynomialSum, "(QQ)");
  table.add("vaddhn", emitHighHalf<cir::AddOp>);
  table.add("vsubhn", emitHighHalf<cir::SubOp>);

  table.add("vceq{z,zq,zh,zs,zd,h,s,d}", emitCompare<CmpOpKind::eq>);
  table.add("vcge{z,zq,zh,zs,zd,h,s,d}", emitCompare<CmpOpKind::ge>);
  table.add("vcgt{z,zq,zh,zs,zd,h,s,d}", emitCompare<CmpOpKind::gt>);
  table.add("vcle{z,zq,zh,zs,zd,h,s,d}", emitCompare<CmpOpKind::le>);
  table.add("vclt{z,zq,zh,zs,zd,h,s,d}", emitCompare<CmpOpKind::lt>);
  table.add("vtst{,q,d}", emitTestBits);

  table.add("vshl{,q,d}_n", emitShiftLeft);
  table.add("vshll_n", emitShiftLeft, "(n)");
  table.add("vshr{,q,d}_n", emitShiftRight);
  table.add("vshrn_n", emitShiftRight, "(w)");
  table.add("vsra{,q,d}_n", emitShiftAndAdd);

  table.add("vget{,q}_lane vdup{b,h,s,d}_lane{,q}", emitGetLane);
  table.add("vset{,q}_lane", emitSetLane);
  table.add("splat{,q}_lane{,q}", emitSplatLane);
  table.add("vext{,q}", emitExtractPair);
  table.add("vtrn{,q}", emitPermutation<transpose>);
  table.add("vzip{,q}", emitPermutation<zip>);
  table.add("vuzp{,q}", emitPermutation<unzip>);
}
