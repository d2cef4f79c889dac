//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins that only one target has. Most are an LLVM intrinsic under
// another name, which LLVM's own map gives.
//
//===----------------------------------------------------------------------===//

#include "BuiltinTargets.h"
#include "Arm/BuiltinArm.h"
#include "Expr/Expressions.h"
#include "Module/TargetFeatures.h"
#include "llvm/IR/Intrinsics.h"

using namespace clang;
using namespace clang::CIRGen;
using Descriptor = llvm::Intrinsic::IITDescriptor;

//===----------------------------------------------------------------------===//
// Vectors and masks
//===----------------------------------------------------------------------===//

unsigned CIRGen::getWidth(mlir::Type type) {
  if (auto vector = mlir::dyn_cast<cir::VectorType>(type))
    return vector.getSize() * getWidth(vector.getElementType());
  if (auto integer = mlir::dyn_cast<cir::IntType>(type))
    return integer.getWidth();
  if (const llvm::fltSemantics *format = cir::getFloatSemantics(type))
    return llvm::APFloat::getSizeInBits(*format);
  return mlir::isa<cir::BoolType>(type);
}

static mlir::Type getIndexType(Builder &builder) {
  return cir::IntType::get(builder.getContext(), 32, true);
}

Value CIRGen::createShuffle(Builder &builder, Value first, Value second,
                            unsigned lanes,
                            llvm::function_ref<unsigned(unsigned)> pick) {
  llvm::SmallVector<mlir::Attribute, 16> indices;
  for (unsigned lane : llvm::seq(lanes))
    indices.push_back(cir::getIntAttr(getIndexType(builder), pick(lane)));
  auto op = builder.make<cir::VecShuffleOp>(
      cir::VectorType::get(cir::getScalarType(first.getType()), lanes),
      {first, second});
  op.setIndicesAttr(builder.getArrayAttr(indices));
  return op;
}

Value CIRGen::createExtract(Builder &builder, Value vector, unsigned lane) {
  return builder.make<cir::VecExtractOp>(
      cir::getScalarType(vector.getType()),
      {vector, builder.getInt(getIndexType(builder), lane)});
}

Value CIRGen::createInsert(Builder &builder, Value vector, unsigned lane,
                           Value element) {
  return builder.make<cir::VecInsertOp>(
      vector.getType(),
      {vector,
       builder.createBitcast(element, cir::getScalarType(vector.getType())),
       builder.getInt(getIndexType(builder), lane)});
}

Value CIRGen::unpackMask(Builder &builder, Value mask, unsigned lanes) {
  unsigned width = getWidth(mask.getType());
  Value bools = builder.createBitcast(
      mask, cir::VectorType::get(builder.boolType, width));
  return width == lanes ? bools
                        : createShuffle(builder, bools, bools, lanes,
                                        [](unsigned lane) { return lane; });
}

Value CIRGen::createMaskedSelect(Builder &builder, Value mask, Value chosen,
                                 Value others) {
  Value bools = unpackMask(builder, mask, getLanes(chosen));
  return builder.createSelect(bools, chosen,
                              builder.createBitcast(others, chosen.getType()));
}

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

/// Takes one type off the front of an intrinsic's signature. Returns null for
/// an overloaded type, or one that CIR does not have.
static mlir::Type takeType(Builder &builder, llvm::ArrayRef<Descriptor> &rest) {
  mlir::MLIRContext *context = builder.getContext();
  Descriptor next = rest.consume_front();
  switch (next.Kind) {
  case Descriptor::Void:
    return builder.voidType;
  case Descriptor::Integer:
    return next.Integer_Width == 1
               ? builder.boolType
               : cir::IntType::get(context, next.Integer_Width, true);
  case Descriptor::Half:
    return cir::FP16Type::get(context);
  case Descriptor::BFloat:
    return cir::BF16Type::get(context);
  case Descriptor::Float:
    return cir::SingleType::get(context);
  case Descriptor::Double:
    return cir::DoubleType::get(context);
  case Descriptor::Quad:
    return cir::FP128Type::get(context);
  case Descriptor::PPCQuad:
    return cir::PPCFP128Type::get(context);
  case Descriptor::AMX:
    // Emission casts between this and a tile.
    return cir::VectorType::get(cir::IntType::get(context, 32, true), 256);
  case Descriptor::Pointer:
    return cir::PointerType::get(builder.voidType, next.Pointer_AddressSpace);
  case Descriptor::Vector: {
    mlir::Type element = takeType(builder, rest);
    if (!element || next.Vector_Width.isScalable())
      return {};
    return cir::VectorType::get(element, next.Vector_Width.getFixedValue());
  }
  case Descriptor::Struct: {
    llvm::SmallVector<mlir::Type> members(next.Struct_NumElements);
    for (mlir::Type &member : members) {
      member = takeType(builder, rest);
      if (!member)
        return {};
    }
    return getTupleType(builder, members);
  }
  default:
    return {};
  }
}

/// Returns \p value as a parameter of \p type, or null if it cannot be one.
static Value fit(FunctionGen &f, Value value, mlir::Type type) {
  mlir::Type from = value.getType();
  auto vector = mlir::dyn_cast<cir::VectorType>(type);
  if (mlir::isa<cir::RecordType>(from) || mlir::isa<cir::RecordType>(type))
    return {};
  if (!vector && !mlir::isa<cir::VectorType>(from))
    return convert(f, value, type);
  if (getWidth(from) == getWidth(type))
    return f.builder.createBitcast(value, type);
  if (vector && mlir::isa<cir::BoolType>(vector.getElementType()) &&
      mlir::isa<cir::IntType>(from))
    return unpackMask(f.builder, value, vector.getSize());
  return {};
}

static Value callIntrinsic(BuiltinCall &call, llvm::Intrinsic::ID id,
                           llvm::ArrayRef<Value> args) {
  if (id == llvm::Intrinsic::not_intrinsic)
    return call.unsupported();
  llvm::SmallVector<Descriptor, 16> signature;
  llvm::Intrinsic::getIntrinsicInfoTableEntries(id, signature);
  llvm::ArrayRef rest(signature);
  mlir::Type result = takeType(call.builder, rest);
  if (!result)
    return call.unsupported();

  llvm::SmallVector<Value> operands;
  for (Value arg : args) {
    mlir::Type type =
        rest.empty() ? mlir::Type() : takeType(call.builder, rest);
    operands.push_back(type ? fit(call.f, arg, type) : Value());
    if (!operands.back())
      return call.unsupported();
  }
  if (!rest.empty())
    return call.unsupported();
  llvm::StringRef name = llvm::Intrinsic::getBaseName(id);
  name.consume_front("llvm.");
  return call.builder
      .createIntrinsic(name, result == call.builder.voidType ? nullptr : result,
                       operands)
      .getResult();
}

Value CIRGen::callTargetIntrinsic(BuiltinCall &call, llvm::StringRef name,
                                  llvm::ArrayRef<Value> args) {
  return callIntrinsic(
      call, llvm::Intrinsic::lookupIntrinsicID(("llvm." + name).str()), args);
}

Value CIRGen::emitAsTargetIntrinsic(BuiltinCall &call) {
  return callTargetIntrinsic(call, call.intrinsic, call.getArgs());
}

//===----------------------------------------------------------------------===//
// Dispatch
//===----------------------------------------------------------------------===//

template <void (*...add)(BuiltinTable &)>
static BuiltinTable::Row findRowIn(llvm::StringRef name) {
  static const BuiltinTable builtins = [] {
    BuiltinTable table;
    (add(table), ...);
    return table;
  }();
  return builtins.lookup(name);
}

static BuiltinTable::Row findRow(const llvm::Triple &triple,
                                 BuiltinCall &call) {
  llvm::StringRef name = call.getName();
  // MinGW's `setjmp` on Arm needs the stack pointer at the function's entry.
  if (name == "sponentry")
    return {emitAsIntrinsic, "sponentry"};
  if (triple.isAArch64() || triple.isARM() || triple.isThumb())
    return findArmRow(call);
  if (triple.isBPF())
    return findRowIn<addBPFBuiltins>(name);
  if (triple.isRISCV())
    return findRowIn<addRISCVBuiltins>(name);
  if (triple.isWasm())
    return findRowIn<addWebAssemblyBuiltins>(name);
  if (!triple.isX86())
    return {};
  name.consume_front("ia32_");
  return findRowIn<addX86Builtins, addX86ShuffleBuiltins, addX86MaskedBuiltins,
                   addX86MicrosoftBuiltins>(name);
}

Value CIRGen::emitTargetBuiltin(BuiltinCall &call) {
  FunctionGen &f = call.f;
  const Builtin::Context &info = f.ast.BuiltinInfo;
  if (!checkBuiltinFeatures(f, call.e, call.callee, call.id))
    return {};
  if (info.isLibFunction(call.id) || info.isPredefinedLibFunction(call.id))
    return call.callLibrary();
  f.requireVectorWidth(info.getRequiredVectorWidth(call.id));
  ASTContext::GetBuiltinTypeError error;
  f.ast.GetBuiltinType(call.id, error, &call.constantArgs);

  const llvm::Triple &triple = f.module.target.getTriple();
  if (BuiltinTable::Row row = findRow(triple, call); row.emit) {
    call.intrinsic = row.intrinsic;
    return row.emit(call);
  }

  llvm::Intrinsic::ID id = llvm::Intrinsic::getIntrinsicForClangBuiltin(
      llvm::Triple::getArchTypePrefix(triple.getArch()), info.getName(call.id));
  if (id == llvm::Intrinsic::not_intrinsic)
    return call.unsupported();
  Value result = callIntrinsic(call, id, call.getArgs());
  if (!result || !call.type)
    return {};
  result = fit(f, result, call.type);
  return result ? result : call.unsupported();
}
