//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts CIR types to LLVM types.
//
//===----------------------------------------------------------------------===//

#include "TypeEmitter.h"
#include "clang/CIR/Dialect/IR/ModuleTriple.h"

using namespace cir;
using namespace cir::lowering;

TypeEmitter::TypeEmitter(mlir::ModuleOp source, llvm::LLVMContext &context,
                         bool takesNames)
    : layout(source), context(context), takesNames(takesNames) {
  triple = getTriple(source);
  auto language =
      source->getAttrOfType<SourceLanguageAttr>(CIRDialect::langAttrName);
  isShader = language && language.getValue() == SourceLanguage::HLSL;
}

llvm::Type *TypeEmitter::getValue(mlir::Type type) {
  if (llvm::Type *known = cache.lookup(type))
    return known;
  llvm::Type *result = convert(type);
  cache[type] = result;
  return result;
}

llvm::Type *TypeEmitter::getMemory(mlir::Type type) {
  if (mlir::isa<VoidType, FuncType>(type) ||
      (mlir::isa<BoolType>(type) && !isShader))
    return llvm::Type::getInt8Ty(context);
  auto integer = mlir::dyn_cast<IntType>(type);
  if (!integer || !integer.isBitInt())
    return getValue(type);

  // LLVM aligns a wide integer more strictly than C does a _BitInt, and so may
  // give it another size. An array of limbs has C's layout.
  uint64_t size = layout.getSize(type), align = layout.getAlign(type).value();
  assert(size % align == 0 && "a _BitInt is a whole number of limbs");
  llvm::Type *limb = llvm::IntegerType::get(context, 8 * align);
  return size == align ? limb : llvm::ArrayType::get(limb, size / align);
}

llvm::FunctionType *TypeEmitter::getFunction(FuncType type) {
  return llvm::cast<llvm::FunctionType>(getValue(type));
}

llvm::Type *TypeEmitter::convert(mlir::Type type) {
  return llvm::TypeSwitch<mlir::Type, llvm::Type *>(type)
      .Case<IntType, mlir::IntegerType>(
          [&](auto t) { return llvm::IntegerType::get(context, t.getWidth()); })
      .Case([&](mlir::IndexType t) {
        return llvm::IntegerType::get(context, 8 * layout.getSize(t));
      })
      .Case([&](BoolType) { return llvm::Type::getInt1Ty(context); })
      .Case([&](VoidType) { return llvm::Type::getVoidTy(context); })
      .Case([&](TokenType) { return llvm::Type::getTokenTy(context); })
      .Case([&](PointerType t) {
        return llvm::PointerType::get(context,
                                      getAddressSpace(t.getAddrSpace()));
      })
      .Case([&](VPtrType) { return llvm::PointerType::getUnqual(context); })
      .Case([&](DataMemberType) {
        return llvm::IntegerType::get(context, layout.getPointerWidth());
      })
      .Case([&](MethodType) {
        auto *word = llvm::IntegerType::get(context, layout.getPointerWidth());
        return llvm::StructType::get(word, word);
      })
      .Case([&](RecordType t) { return convertRecord(t); })
      .Case([&](ArrayType t) {
        return llvm::ArrayType::get(getMemory(t.getElementType()), t.getSize());
      })
      .Case([&](VectorType t) {
        return llvm::VectorType::get(getValue(t.getElementType()), t.getSize(),
                                     t.getIsScalable());
      })
      .Case([&](ComplexType t) {
        llvm::Type *part = getValue(t.getElementType());
        return llvm::StructType::get(part, part);
      })
      .Case([&](FuncType t) {
        auto inputs = llvm::map_to_vector<8>(
            t.getInputs(), [&](mlir::Type input) { return getValue(input); });
        return llvm::FunctionType::get(getValue(t.getReturnType()), inputs,
                                       t.isVarArg());
      })
      .Case<mlir::Float16Type, mlir::BFloat16Type, mlir::Float32Type,
            mlir::Float64Type, mlir::Float80Type, mlir::Float128Type>(
          [&](mlir::FloatType t) {
            return llvm::Type::getFloatingPointTy(context,
                                                  t.getFloatSemantics());
          })
      // LLVM has no small floats; it passes them on as their bits.
      .Case([&](mlir::FloatType t) {
        return llvm::IntegerType::get(context, t.getWidth());
      })
      .Default([&](mlir::Type t) -> llvm::Type * {
        if (const llvm::fltSemantics *format = getFloatSemantics(t))
          return llvm::Type::getFloatingPointTy(context, *format);
        // No value has any other type, but an attribute can name one.
        return llvm::StructType::create(context, "opaque");
      });
}

llvm::StructType *TypeEmitter::convertRecord(RecordType record) {
  const RecordBody &body = record.getBody();
  llvm::SmallVector<llvm::Type *> elements;
  if (record.isUnion()) {
    for (mlir::Type part : {layout.getUnionStorage(record), body.padding})
      if (part)
        elements.push_back(getMemory(part));
  } else {
    for (mlir::Type member : body.members)
      elements.push_back(getMemory(member));
  }
  if (!record.getName())
    return llvm::StructType::get(context, elements, body.packed);

  std::string name = (record.isUnion() ? "union."
                      : body.isClass   ? "class."
                                       : "struct.") +
                     record.getName().str();
  if (auto *other = llvm::StructType::getTypeByName(context, name);
      other && takesNames)
    other->setName("");
  auto *result = llvm::StructType::create(context, name);
  if (record.isComplete())
    result->setBody(elements, body.packed);
  return result;
}
