//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the ops that stand for builtins. Most are one intrinsic.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"

using namespace cir;
using namespace cir::lowering;
using llvm::ConstantInt;
using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

/// Emits an op whose operands and result are the intrinsic's.
template <typename OpT, Intrinsic::ID id>
static Value *emitAs(FunctionEmitter &e, OpT op) {
  auto args = llvm::map_to_vector<3>(op->getOperands(),
                                     [&](mlir::Value v) { return e.get(v); });
  return e.createMath(id,
                      op->getNumResults() ? e.getType(op->getResult(0))
                                          : e.builder.getVoidTy(),
                      args);
}

static Value *emitVAArg(FunctionEmitter &e, VAArgOp op) {
  return e.builder.CreateVAArg(e.get(op.getArgList()), e.getType(op));
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static Value *callWithFlag(FunctionEmitter &e, Intrinsic::ID id, Value *input,
                           bool flag) {
  return e.builder.CreateBinaryIntrinsic(id, input, e.builder.getInt1(flag));
}

template <typename OpT, Intrinsic::ID id>
static Value *emitCountZeros(FunctionEmitter &e, OpT op) {
  return callWithFlag(e, id, e.get(op.getInput()), op.getPoisonZero());
}

static Value *emitAbs(FunctionEmitter &e, AbsOp op) {
  return callWithFlag(e, Intrinsic::abs, e.get(op.getInput()),
                      op.getMinIsPoison());
}

static Value *emitParity(FunctionEmitter &e, BitParityOp op) {
  return e.builder.CreateAnd(emitAs<BitParityOp, Intrinsic::ctpop>(e, op), 1);
}

static Value *emitFfs(FunctionEmitter &e, BitFfsOp op) {
  Value *input = e.get(op.getInput());
  Value *position =
      e.builder.CreateAdd(callWithFlag(e, Intrinsic::cttz, input, true),
                          ConstantInt::get(input->getType(), 1));
  return e.builder.CreateSelect(e.builder.CreateIsNull(input),
                                ConstantInt::get(input->getType(), 0),
                                position);
}

static Value *emitClrsb(FunctionEmitter &e, BitClrsbOp op) {
  Value *input = e.get(op.getInput());
  Value *sign =
      e.builder.CreateAShr(input, input->getType()->getScalarSizeInBits() - 1);
  return e.builder.CreateSub(
      callWithFlag(e, Intrinsic::ctlz, e.builder.CreateXor(input, sign), false),
      ConstantInt::get(input->getType(), 1));
}

static Value *emitRotate(FunctionEmitter &e, RotateOp op) {
  Value *input = e.get(op.getInput());
  return e.builder.CreateIntrinsic(
      op.getRotateLeft() ? Intrinsic::fshl : Intrinsic::fshr, input->getType(),
      {input, input, e.get(op.getAmount())});
}

//===----------------------------------------------------------------------===//
// Floating point
//===----------------------------------------------------------------------===//

static Value *emitSignBit(FunctionEmitter &e, SignBitOp op) {
  Value *input = e.get(op.getInput());
  Value *bits = e.builder.CreateBitCast(
      input, e.builder.getIntNTy(input->getType()->getPrimitiveSizeInBits()));
  // A pair of doubles has the sign of the one that is first in memory.
  if (input->getType()->isPPC_FP128Ty() &&
      e.module.getDataLayout().isLittleEndian())
    bits = e.builder.CreateTrunc(bits, e.builder.getInt64Ty());
  return e.builder.CreateIsNeg(bits);
}

static Value *emitConjugate(FunctionEmitter &e, ComplexConjOp op) {
  auto [real, imag] = splitComplex(e.builder, e.get(op.getOperand()));
  return joinComplex(e.builder, {real, imag->getType()->isIntegerTy()
                                           ? e.builder.CreateNeg(imag)
                                           : e.builder.CreateFNeg(imag)});
}

static Value *emitIsFPClass(FunctionEmitter &e, IsFPClassOp op) {
  return e.builder.createIsFPClass(e.get(op.getSrc()), op.getFlags());
}

//===----------------------------------------------------------------------===//
// Hints and queries
//===----------------------------------------------------------------------===//

static Value *emitIsConstant(FunctionEmitter &e, IsConstantOp op) {
  Value *value = e.aggregates.getOperand(op.getVal());
  return e.builder.CreateIntrinsic(Intrinsic::is_constant, value->getType(),
                                   value);
}

static Value *emitExpect(FunctionEmitter &e, ExpectOp op) {
  if (!op.getProb())
    return emitAs<ExpectOp, Intrinsic::expect>(e, op);
  return e.builder.CreateIntrinsic(
      Intrinsic::expect_with_probability, e.getType(op),
      {e.get(op.getVal()), e.get(op.getExpected()),
       llvm::ConstantFP::get(e.module.getContext(), *op.getProb())});
}

static Value *emitAssume(FunctionEmitter &e, AssumeOp op) {
  if (!op.getBundleKind())
    return emitAs<AssumeOp, Intrinsic::assume>(e, op);
  // LLVM takes the bundle in place of the predicate.
  Value *predicate = e.get(op.getPredicate());
  if (predicate != e.builder.getTrue())
    e.builder.CreateAssumption(predicate);
  llvm::OperandBundleDef bundle(
      stringifyEnum(*op.getBundleKind()).str(),
      llvm::map_to_vector<3>(op.getBundleArgs(),
                             [&](mlir::Value v) { return e.get(v); }));
  return e.builder.CreateAssumption(e.builder.getTrue(), bundle);
}

static Value *emitAssumeAligned(FunctionEmitter &e, AssumeAlignedOp op) {
  Value *pointer = e.get(op.getPointer());
  e.builder.CreateAlignmentAssumption(
      e.module.getDataLayout(), pointer, e.builder.getInt64(op.getAlignment()),
      op.getOffset() ? e.get(op.getOffset()) : nullptr);
  return pointer;
}

static Value *emitObjSize(FunctionEmitter &e, ObjSizeOp op) {
  return e.builder.CreateIntrinsic(e.getType(op), Intrinsic::objectsize,
                                   {e.get(op.getPtr()),
                                    e.builder.getInt1(op.getMin()),
                                    e.builder.getInt1(op.getNullunknown()),
                                    e.builder.getInt1(op.getDynamic())});
}

static Value *emitPrefetch(FunctionEmitter &e, PrefetchOp op) {
  constexpr unsigned dataCache = 1;
  return e.builder.CreateIntrinsic(
      e.builder.getVoidTy(), Intrinsic::prefetch,
      {e.get(op.getAddr()), e.builder.getInt32(op.getIsWrite()),
       e.builder.getInt32(op.getLocality()), e.builder.getInt32(dataCache)});
}

template <typename OpT, Intrinsic::ID id>
static Value *emitStackQuery(FunctionEmitter &e, OpT op) {
  return e.builder.CreateIntrinsic(
      e.getType(op), id, e.getInteger(op.getLevel(), e.builder.getInt32Ty()));
}

static Value *getJumpBuffer(FunctionEmitter &e, mlir::Value buffer) {
  return e.builder.CreatePointerBitCastOrAddrSpaceCast(e.get(buffer),
                                                       e.builder.getPtrTy());
}

static Value *emitSetjmp(FunctionEmitter &e, EhSetjmpOp op) {
  llvm::IRBuilderBase &builder = e.builder;
  Value *buffer = getJumpBuffer(e, op.getEnv());
  llvm::Type *pointer = builder.getPtrTy();
  // Other back ends leave the frame and the stack pointer to the caller.
  if (!e.function.getParent()->getTargetTriple().isSystemZ()) {
    builder.CreateStore(builder.CreateIntrinsic(pointer,
                                                Intrinsic::frameaddress,
                                                builder.getInt32(0)),
                        buffer);
    Value *stack = builder.CreateStackSave();
    builder.CreateStore(stack,
                        builder.CreateConstInBoundsGEP1_32(pointer, buffer, 2));
  }
  return builder.CreateSExtOrTrunc(
      builder.CreateIntrinsic(Intrinsic::eh_sjlj_setjmp, {}, buffer),
      e.getType(op));
}

static Value *emitLongjmp(FunctionEmitter &e, EhLongjmpOp op) {
  return e.builder.CreateIntrinsic(Intrinsic::eh_sjlj_longjmp, {},
                                   getJumpBuffer(e, op.getEnv()));
}

void lowering::addBuiltinHandlers(HandlerTable &table) {
  table.add(emitAs<VAStartOp, Intrinsic::vastart>);
  table.add(emitAs<VAEndOp, Intrinsic::vaend>);
  table.add(emitAs<VACopyOp, Intrinsic::vacopy>);
  table.add(emitVAArg);

  table.add(emitCountZeros<BitClzOp, Intrinsic::ctlz>);
  table.add(emitCountZeros<BitCtzOp, Intrinsic::cttz>);
  table.add(emitAs<BitPopcountOp, Intrinsic::ctpop>);
  table.add(emitAs<BitReverseOp, Intrinsic::bitreverse>);
  table.add(emitAs<ByteSwapOp, Intrinsic::bswap>);
  table.add(emitAbs);
  table.add(emitParity);
  table.add(emitFfs);
  table.add(emitClrsb);
  table.add(emitRotate);
  table.add(emitAs<FshlOp, Intrinsic::fshl>);
  table.add(emitAs<FshrOp, Intrinsic::fshr>);

  table.add(emitAs<ACosOp, Intrinsic::acos>);
  table.add(emitAs<ASinOp, Intrinsic::asin>);
  table.add(emitAs<ATanOp, Intrinsic::atan>);
  table.add(emitAs<ATan2Op, Intrinsic::atan2>);
  table.add(emitAs<CeilOp, Intrinsic::ceil>);
  table.add(emitAs<CopysignOp, Intrinsic::copysign>);
  table.add(emitAs<CosOp, Intrinsic::cos>);
  table.add(emitAs<ExpOp, Intrinsic::exp>);
  table.add(emitAs<Exp2Op, Intrinsic::exp2>);
  table.add(emitAs<FAbsOp, Intrinsic::fabs>);
  table.add(emitAs<FloorOp, Intrinsic::floor>);
  table.add(emitAs<FMAOp, Intrinsic::fma>);
  table.add(emitAs<FMaximumOp, Intrinsic::maximum>);
  table.add(emitAs<FMaxNumOp, Intrinsic::maxnum>);
  table.add(emitAs<FMinimumOp, Intrinsic::minimum>);
  table.add(emitAs<FMinNumOp, Intrinsic::minnum>);
  table.add(emitAs<FMulAddOp, Intrinsic::fmuladd>);
  table.add(emitAs<LlrintOp, Intrinsic::llrint>);
  table.add(emitAs<LlroundOp, Intrinsic::llround>);
  table.add(emitAs<LogOp, Intrinsic::log>);
  table.add(emitAs<Log10Op, Intrinsic::log10>);
  table.add(emitAs<Log2Op, Intrinsic::log2>);
  table.add(emitAs<LrintOp, Intrinsic::lrint>);
  table.add(emitAs<LroundOp, Intrinsic::lround>);
  table.add(emitAs<NearbyintOp, Intrinsic::nearbyint>);
  table.add(emitAs<PowOp, Intrinsic::pow>);
  table.add(emitAs<RintOp, Intrinsic::rint>);
  table.add(emitAs<RoundOp, Intrinsic::round>);
  table.add(emitAs<RoundEvenOp, Intrinsic::roundeven>);
  table.add(emitAs<SinOp, Intrinsic::sin>);
  table.add(emitAs<SqrtOp, Intrinsic::sqrt>);
  table.add(emitAs<TanOp, Intrinsic::tan>);
  table.add(emitAs<TruncOp, Intrinsic::trunc>);
  table.add(emitSignBit);
  table.add(emitConjugate);
  table.add(emitIsFPClass);

  table.add(emitIsConstant);
  table.add(emitExpect);
  table.add(emitAssume);
  table.add(emitAssumeAligned);
  table.add(emitObjSize);
  table.add(emitPrefetch);
  table.add(emitStackQuery<ReturnAddrOp, Intrinsic::returnaddress>);
  table.add(emitStackQuery<FrameAddrOp, Intrinsic::frameaddress>);
  table.add(emitSetjmp);
  table.add(emitLongjmp);
}
