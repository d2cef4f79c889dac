//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits constants, arithmetic and comparisons, of real and complex numbers.
//
//===----------------------------------------------------------------------===//

#include "ConstantEmitter.h"
#include "FunctionEmitter.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;
using Opcode = llvm::Instruction::BinaryOps;
namespace Intrinsic = llvm::Intrinsic;

static Value *emitConstant(FunctionEmitter &e, ConstantOp op) {
  return ConstantEmitter(e.module, op.getLoc()).getValue(op.getValue());
}

/// Applies the floating-point operation \p opcode, constrained if need be.
static Value *createFloatOp(llvm::IRBuilderBase &builder, Opcode opcode,
                            Value *lhs, Value *rhs) {
  switch (opcode) {
  case Opcode::FAdd:
    return builder.CreateFAdd(lhs, rhs);
  case Opcode::FSub:
    return builder.CreateFSub(lhs, rhs);
  case Opcode::FMul:
    return builder.CreateFMul(lhs, rhs);
  case Opcode::FDiv:
    return builder.CreateFDiv(lhs, rhs);
  default:
    return builder.CreateFRem(lhs, rhs);
  }
}

static bool holdsFloats(Value *value) {
  return value->getType()->isFPOrFPVectorTy();
}

template <typename OpT, Opcode opcode>
static Value *emitFloat(FunctionEmitter &e, OpT op) {
  return createFloatOp(e.builder, opcode, e.get(op.getLhs()),
                       e.get(op.getRhs()));
}

template <typename OpT, Opcode opcode>
static Value *emitBitwise(FunctionEmitter &e, OpT op) {
  return e.builder.CreateBinOp(opcode, e.get(op.getLhs()), e.get(op.getRhs()));
}

template <typename OpT, Opcode ifSigned, Opcode ifUnsigned, Opcode ifFloat>
static Value *emitDivision(FunctionEmitter &e, OpT op) {
  Value *lhs = e.get(op.getLhs()), *rhs = e.get(op.getRhs());
  if (holdsFloats(lhs))
    return createFloatOp(e.builder, ifFloat, lhs, rhs);
  return e.builder.CreateBinOp(isSigned(op.getType()) ? ifSigned : ifUnsigned,
                               lhs, rhs);
}

template <typename OpT, Intrinsic::ID ifSigned, Intrinsic::ID ifUnsigned>
static Value *emitBySign(FunctionEmitter &e, OpT op) {
  return e.builder.CreateBinaryIntrinsic(
      isSigned(op.getType()) ? ifSigned : ifUnsigned, e.get(op.getLhs()),
      e.get(op.getRhs()));
}

static Value *emitAdd(FunctionEmitter &e, AddOp op) {
  if (op.getSaturated())
    return emitBySign<AddOp, Intrinsic::sadd_sat, Intrinsic::uadd_sat>(e, op);
  Value *lhs = e.get(op.getLhs()), *rhs = e.get(op.getRhs());
  return holdsFloats(lhs)
             ? e.builder.CreateFAdd(lhs, rhs)
             : e.builder.CreateAdd(lhs, rhs, "", op.getNoUnsignedWrap(),
                                   op.getNoSignedWrap());
}

static Value *emitSub(FunctionEmitter &e, SubOp op) {
  if (op.getSaturated())
    return emitBySign<SubOp, Intrinsic::ssub_sat, Intrinsic::usub_sat>(e, op);
  Value *lhs = e.get(op.getLhs()), *rhs = e.get(op.getRhs());
  return holdsFloats(lhs)
             ? e.builder.CreateFSub(lhs, rhs)
             : e.builder.CreateSub(lhs, rhs, "", op.getNoUnsignedWrap(),
                                   op.getNoSignedWrap());
}

static Value *emitMul(FunctionEmitter &e, MulOp op) {
  Value *lhs = e.get(op.getLhs()), *rhs = e.get(op.getRhs());
  return holdsFloats(lhs)
             ? e.builder.CreateFMul(lhs, rhs)
             : e.builder.CreateMul(lhs, rhs, "", op.getNoUnsignedWrap(),
                                   op.getNoSignedWrap());
}

template <typename OpT, int step>
static Value *emitStep(FunctionEmitter &e, OpT op) {
  Value *input = e.get(op.getInput());
  if (holdsFloats(input))
    return e.builder.CreateFAdd(input,
                                llvm::ConstantFP::get(input->getType(), step));
  return e.builder.CreateAdd(
      input, llvm::ConstantInt::getSigned(input->getType(), step, true), "",
      /*HasNUW=*/false, op.getNoSignedWrap());
}

static Value *emitMinus(FunctionEmitter &e, MinusOp op) {
  Value *input = e.get(op.getInput());
  return holdsFloats(input)
             ? e.builder.CreateFNeg(input)
             : e.builder.CreateNeg(input, "", op.getNoSignedWrap());
}

static Value *emitFNeg(FunctionEmitter &e, FNegOp op) {
  return e.builder.CreateFNeg(e.get(op.getInput()));
}

static Value *emitNot(FunctionEmitter &e, NotOp op) {
  return e.builder.CreateNot(e.get(op.getInput()));
}

static Value *emitFreeze(FunctionEmitter &e, FreezeOp op) {
  return e.builder.CreateFreeze(e.aggregates.getOperand(op.getInput()));
}

static Value *emitShift(FunctionEmitter &e, ShiftOp op) {
  Value *value = e.get(op.getValue());
  Value *amount =
      e.builder.CreateZExtOrTrunc(e.get(op.getAmount()), value->getType());
  return e.builder.CreateBinOp(op.getIsShiftleft()      ? Opcode::Shl
                               : isSigned(op.getType()) ? Opcode::AShr
                                                        : Opcode::LShr,
                               value, amount);
}

template <typename OpT, Intrinsic::ID ifSigned, Intrinsic::ID ifUnsigned>
static Value *emitOverflow(FunctionEmitter &e, OpT op) {
  // The work is done in a type that holds every value of the other two.
  IntType from = op.getLhs().getType(), to = op.getResult().getType();
  bool wideIsSigned = from.isSigned() || to.isSigned();
  auto getBits = [&](IntType type) {
    return type.getWidth() + (wideIsSigned && !type.isSigned());
  };
  llvm::Type *wide = e.builder.getIntNTy(std::max(getBits(from), getBits(to)));
  Value *lhs = e.getInteger(op.getLhs(), wide);
  Value *rhs = e.getInteger(op.getRhs(), wide);
  Value *pair = e.builder.CreateIntrinsic(wideIsSigned ? ifSigned : ifUnsigned,
                                          wide, {lhs, rhs});
  Value *exact = e.builder.CreateExtractValue(pair, 0);
  Value *overflow = e.builder.CreateExtractValue(pair, 1);
  Value *result = e.builder.CreateTrunc(exact, e.getType(op.getResult()));
  if (result != exact)
    overflow = e.builder.CreateOr(
        overflow,
        e.builder.CreateICmpNE(
            e.builder.CreateIntCast(result, wide, to.isSigned()), exact));
  e.set(op.getOverflow(), overflow);
  return result;
}

//===----------------------------------------------------------------------===//
// Comparisons and choices
//===----------------------------------------------------------------------===//

Value *lowering::createComparison(llvm::IRBuilderBase &builder, CmpOpKind kind,
                                  Value *lhs, Value *rhs, bool isSigned) {
  using P = llvm::CmpInst::Predicate;
  // For floats, signed and unsigned integers, in the order of CmpOpKind.
  static constexpr P predicates[][3] = {{P::FCMP_OLT, P::ICMP_SLT, P::ICMP_ULT},
                                        {P::FCMP_OLE, P::ICMP_SLE, P::ICMP_ULE},
                                        {P::FCMP_OGT, P::ICMP_SGT, P::ICMP_UGT},
                                        {P::FCMP_OGE, P::ICMP_SGE, P::ICMP_UGE},
                                        {P::FCMP_OEQ, P::ICMP_EQ, P::ICMP_EQ},
                                        {P::FCMP_UNE, P::ICMP_NE, P::ICMP_NE},
                                        {P::FCMP_ONE},
                                        {P::FCMP_UNO}};
  const P *row = predicates[llvm::to_underlying(kind)];
  if (!holdsFloats(lhs))
    return builder.CreateICmp(row[isSigned ? 1 : 2], lhs, rhs);
  // C's relational operators raise an exception for a quiet NaN.
  return kind < CmpOpKind::eq ? builder.CreateFCmpS(row[0], lhs, rhs)
                              : builder.CreateFCmp(row[0], lhs, rhs);
}

static Value *emitCmp(FunctionEmitter &e, CmpOp op) {
  Value *lhs = e.get(op.getLhs()), *rhs = e.get(op.getRhs());
  mlir::Type type = op.getLhs().getType();
  if (!mlir::isa<ComplexType>(type))
    return createComparison(e.builder, op.getKind(), lhs, rhs, isSigned(type));
  Parts a = splitComplex(e.builder, lhs), b = splitComplex(e.builder, rhs);
  Value *real =
      createComparison(e.builder, op.getKind(), a.first, b.first, false);
  Value *imag =
      createComparison(e.builder, op.getKind(), a.second, b.second, false);
  return op.getKind() == CmpOpKind::eq ? e.builder.CreateAnd(real, imag)
                                       : e.builder.CreateOr(real, imag);
}

static Value *emitSelect(FunctionEmitter &e, SelectOp op) {
  Value *condition = e.get(op.getCondition());
  if (!isAggregate(op.getType()))
    return e.builder.CreateSelect(condition, e.get(op.getTrueValue()),
                                  e.get(op.getFalseValue()));
  Memory a = e.aggregates.getMemory(op.getTrueValue());
  Memory b = e.aggregates.getMemory(op.getFalseValue());
  Value *other = e.builder.CreatePointerBitCastOrAddrSpaceCast(
      b.address, a.address->getType());
  Memory chosen = {e.builder.CreateSelect(condition, a.address, other),
                   std::min(a.align, b.align)};
  e.aggregates.copy(e.aggregates.define(op), chosen, op.getType());
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Complex numbers
//===----------------------------------------------------------------------===//

Parts lowering::splitComplex(llvm::IRBuilderBase &builder, Value *value) {
  auto getPart = [&](unsigned index) {
    Value *known = llvm::FindInsertedValue(value, index);
    return known ? known : builder.CreateExtractValue(value, index);
  };
  return {getPart(0), getPart(1)};
}

Value *lowering::joinComplex(llvm::IRBuilderBase &builder, Parts parts) {
  llvm::Type *part = parts.first->getType();
  Value *result = llvm::PoisonValue::get(llvm::StructType::get(part, part));
  result = builder.CreateInsertValue(result, parts.first, 0);
  return builder.CreateInsertValue(result, parts.second, 1);
}

static Value *emitComplexCreate(FunctionEmitter &e, ComplexCreateOp op) {
  return joinComplex(e.builder, {e.get(op.getReal()), e.get(op.getImag())});
}

template <typename OpT, unsigned index>
static Value *emitComplexPart(FunctionEmitter &e, OpT op) {
  return std::get<index>(splitComplex(e.builder, e.get(op.getOperand())));
}

template <typename OpT, Opcode ifInteger, Opcode ifFloat>
static Value *emitComplexSum(FunctionEmitter &e, OpT op) {
  Parts a = splitComplex(e.builder, e.get(op.getLhs()));
  Parts b = splitComplex(e.builder, e.get(op.getRhs()));
  auto apply = [&](Value *lhs, Value *rhs) {
    return holdsFloats(lhs) ? createFloatOp(e.builder, ifFloat, lhs, rhs)
                            : e.builder.CreateBinOp(ifInteger, lhs, rhs);
  };
  return joinComplex(e.builder,
                     {apply(a.first, b.first), apply(a.second, b.second)});
}

void lowering::addArithmeticHandlers(HandlerTable &table) {
  using namespace Intrinsic;
  table.add(emitConstant, /*needsBlock=*/false);
  table.add(emitAdd);
  table.add(emitSub);
  table.add(emitMul);
  table.add(emitDivision<DivOp, Opcode::SDiv, Opcode::UDiv, Opcode::FDiv>);
  table.add(emitDivision<RemOp, Opcode::SRem, Opcode::URem, Opcode::FRem>);
  table.add(emitBitwise<AndOp, Opcode::And>);
  table.add(emitBitwise<OrOp, Opcode::Or>);
  table.add(emitBitwise<XorOp, Opcode::Xor>);
  table.add(emitBySign<MinOp, smin, umin>);
  table.add(emitBySign<MaxOp, smax, umax>);
  table.add(emitFloat<FAddOp, Opcode::FAdd>);
  table.add(emitFloat<FSubOp, Opcode::FSub>);
  table.add(emitFloat<FMulOp, Opcode::FMul>);
  table.add(emitFloat<FDivOp, Opcode::FDiv>);
  table.add(emitFloat<FRemOp, Opcode::FRem>);
  table.add(emitFloat<FModOp, Opcode::FRem>);
  table.add(emitStep<IncOp, 1>);
  table.add(emitStep<DecOp, -1>);
  table.add(emitMinus);
  table.add(emitFNeg);
  table.add(emitNot);
  table.add(emitFreeze);
  table.add(emitShift);
  table.add(
      emitOverflow<AddOverflowOp, sadd_with_overflow, uadd_with_overflow>);
  table.add(
      emitOverflow<SubOverflowOp, ssub_with_overflow, usub_with_overflow>);
  table.add(
      emitOverflow<MulOverflowOp, smul_with_overflow, umul_with_overflow>);
  table.add(emitCmp);
  table.add(emitSelect);
  table.add(emitComplexCreate);
  table.add(emitComplexPart<ComplexRealOp, 0>);
  table.add(emitComplexPart<ComplexImagOp, 1>);
  table.add(emitComplexSum<ComplexAddOp, Opcode::Add, Opcode::FAdd>);
  table.add(emitComplexSum<ComplexSubOp, Opcode::Sub, Opcode::FSub>);
}
