//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits `cir.cast` and `cir.builtin_int_cast`.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

static Value *isNonZero(llvm::IRBuilderBase &builder, Value *value) {
  return createComparison(builder, CmpOpKind::ne, value,
                          llvm::Constant::getNullValue(value->getType()),
                          false);
}

static Value *convertFloat(FunctionEmitter &e, CastOp op, Value *value,
                           llvm::Type *type) {
  unsigned from = value->getType()->getScalarSizeInBits();
  unsigned to = type->getScalarSizeInBits();
  if (value->getType() == type)
    return value;
  if (from != to)
    return from < to ? e.builder.CreateFPExt(value, type)
                     : e.builder.CreateFPTrunc(value, type);
  if (from == 16)
    return e.builder.CreateFPTrunc(
        e.builder.CreateFPExt(value,
                              type->getWithNewType(e.builder.getFloatTy())),
        type);
  e.module.error(op.getLoc())
      << "LLVM cannot convert between the 128-bit floats";
  return llvm::PoisonValue::get(type);
}

/// Converts a real number, or a vector of them.
static Value *convertNumber(FunctionEmitter &e, CastOp op, Value *value,
                            mlir::Type from, mlir::Type to) {
  llvm::IRBuilderBase &builder = e.builder;
  llvm::Type *type = e.module.types.getValue(to);
  bool fromFloat = value->getType()->isFPOrFPVectorTy();
  if (type->isIntOrIntVectorTy())
    return !fromFloat     ? builder.CreateIntCast(value, type, isSigned(from))
           : isSigned(to) ? builder.CreateFPToSI(value, type)
                          : builder.CreateFPToUI(value, type);
  return fromFloat        ? convertFloat(e, op, value, type)
         : isSigned(from) ? builder.CreateSIToFP(value, type)
                          : builder.CreateUIToFP(value, type);
}

static Value *emitComplexCast(FunctionEmitter &e, CastOp op, Value *value) {
  auto from = mlir::dyn_cast<ComplexType>(op.getSrc().getType());
  auto to = mlir::dyn_cast<ComplexType>(op.getType());
  Parts parts =
      from ? splitComplex(e.builder, value)
           : Parts(value, llvm::Constant::getNullValue(value->getType()));
  if (mlir::isa<BoolType>(op.getType())) {
    Value *real = isNonZero(e.builder, parts.first);
    return e.builder.CreateOr(real, isNonZero(e.builder, parts.second));
  }
  auto convert = [&](Value *part) {
    return convertNumber(e, op, part,
                         from ? from.getElementType() : op.getSrc().getType(),
                         to ? to.getElementType() : op.getType());
  };
  if (!to)
    return convert(parts.first);
  return joinComplex(e.builder, {convert(parts.first), convert(parts.second)});
}

static Value *emitCast(FunctionEmitter &e, CastOp op) {
  Value *value = e.get(op.getSrc());
  switch (op.getKind()) {
  case CastKind::bitcast:
    // The verifier cannot tell how wide a pointer to a member is.
    if (value->getType() != e.getType(op) &&
        !llvm::CastInst::isBitCastable(value->getType(), e.getType(op))) {
      e.module.error(op.getLoc()) << "the two types differ on this target";
      return nullptr;
    }
    return e.builder.CreateBitCast(value, e.getType(op));
  case CastKind::array_to_ptrdecay: {
    llvm::Type *array = e.module.types.getMemory(
        mlir::cast<PointerType>(getScalarType(op.getSrc().getType()))
            .getPointee());
    return array->isSized() && !llvm::isa<llvm::Constant>(value)
               ? e.builder.CreateConstInBoundsGEP2_64(array, value, 0, 0)
               : value;
  }
  case CastKind::address_space:
    return e.builder.CreatePointerBitCastOrAddrSpaceCast(value, e.getType(op));
  case CastKind::int_to_ptr:
    value = e.getInteger(op.getSrc(),
                         e.module.getDataLayout().getIntPtrType(e.getType(op)));
    return e.builder.CreateIntToPtr(value, e.getType(op));
  case CastKind::ptr_to_int:
    return e.builder.CreatePtrToInt(value, e.getType(op));
  case CastKind::int_to_bool:
    // C gives comparisons the type int, which is often only tested again.
    if (auto *widened = llvm::dyn_cast<llvm::ZExtInst>(value);
        widened && widened->getSrcTy()->isIntegerTy(1))
      return widened->getOperand(0);
    [[fallthrough]];
  case CastKind::float_to_bool:
  case CastKind::ptr_to_bool:
    return isNonZero(e.builder, value);
  case CastKind::integral:
  case CastKind::floating:
  case CastKind::int_to_float:
  case CastKind::float_to_int:
  case CastKind::bool_to_int:
  case CastKind::bool_to_float:
    return convertNumber(e, op, value, op.getSrc().getType(), op.getType());
  default:
    return emitComplexCast(e, op, value);
  }
}

/// The CIR type, on whichever side, says how a value is extended.
static Value *emitBuiltinIntCast(FunctionEmitter &e, BuiltinIntCastOp op) {
  return e.builder.CreateIntCast(e.get(op.getSrc()), e.getType(op),
                                 isSigned(op.getSrc().getType()) ||
                                     isSigned(op.getType()));
}

void lowering::addCastHandlers(HandlerTable &table) {
  table.add(emitCast);
  table.add(emitBuiltinIntCast);
}
