//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts CIR's constant attributes to LLVM constants.
//
//===----------------------------------------------------------------------===//

#include "ConstantEmitter.h"
#include "ModuleEmitter.h"
#include "llvm/ADT/APSInt.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Constant;
using llvm::ConstantExpr;

Constant *ConstantEmitter::getValue(mlir::Attribute value) {
  llvm::LLVMContext &context = module.getContext();
  if (auto integer = mlir::dyn_cast<IntAttr>(value))
    return llvm::ConstantInt::get(context, integer.getValue());

  llvm::Type *type =
      module.types.getValue(mlir::cast<mlir::TypedAttr>(value).getType());
  return llvm::TypeSwitch<mlir::Attribute, Constant *>(value)
      .Case([&](BoolAttr a) {
        return llvm::ConstantInt::get(type, a.getValue());
      })
      .Case([&](FPAttr a) {
        return llvm::ConstantFP::get(context, a.getValue());
      })
      .Case([&](ConstPtrAttr a) {
        return ConstantExpr::getIntToPtr(
            llvm::ConstantInt::getSigned(
                module.getDataLayout().getIntPtrType(type), a.getValue(),
                /*ImplicitTrunc=*/true),
            type);
      })
      .Case([&](ZeroAttr) { return Constant::getNullValue(type); })
      .Case([&](UndefAttr) { return llvm::UndefValue::get(type); })
      .Case([&](ConstArrayAttr a) { return emitArray(a); })
      .Case([&](ConstRecordAttr a) { return emitRecord(a); })
      .Case([&](ConstVectorAttr a) {
        return llvm::ConstantVector::get(llvm::map_to_vector(
            a.getElts(), [&](mlir::Attribute e) { return getValue(e); }));
      })
      .Case([&](ConstComplexAttr a) {
        return llvm::ConstantStruct::getAnon(
            {getValue(a.getReal()), getValue(a.getImag())});
      })
      .Case([&](DataMemberAttr) { return Constant::getAllOnesValue(type); })
      .Case([&](DataMemberOffsetAttr a) {
        return llvm::ConstantInt::getSigned(type, a.getOffset(),
                                            /*ImplicitTrunc=*/true);
      })
      .Case([&](MethodAttr a) { return emitMethod(a); })
      .Case<GlobalViewAttr, BlockAddrAttr>(
          [&](auto a) { return emitAddress(a); })
      .Default([&](mlir::Attribute) { return llvm::PoisonValue::get(type); });
}

Constant *ConstantEmitter::getMemory(mlir::Attribute value) {
  Constant *result = getValue(value);
  if (!result->getType()->isIntegerTy())
    return result;
  mlir::Type type = mlir::cast<mlir::TypedAttr>(value).getType();
  llvm::Type *memory = module.types.getMemory(type);
  if (memory == result->getType())
    return result;
  auto *integer = llvm::dyn_cast<llvm::ConstantInt>(result);
  if (!integer) {
    if (!llvm::isa<llvm::UndefValue>(result))
      module.error(loc) << "an address cannot initialise " << type;
    return llvm::UndefValue::get(memory);
  }

  const llvm::DataLayout &layout = module.getDataLayout();
  llvm::APInt bits = llvm::APSInt(integer->getValue(), !isSigned(type))
                         .extOrTrunc(layout.getTypeSizeInBits(memory));
  auto *array = llvm::dyn_cast<llvm::ArrayType>(memory);
  if (!array)
    return llvm::ConstantInt::get(memory, bits);
  llvm::SmallVector<Constant *> limbs;
  unsigned width = array->getElementType()->getIntegerBitWidth();
  for (unsigned i = 0; i < array->getNumElements(); ++i)
    limbs.push_back(llvm::ConstantInt::get(module.getContext(),
                                           bits.extractBits(width, i * width)));
  if (layout.isBigEndian())
    std::reverse(limbs.begin(), limbs.end());
  return llvm::ConstantArray::get(array, limbs);
}

static Constant *getZeros(llvm::Type *element, uint64_t count) {
  return Constant::getNullValue(llvm::ArrayType::get(element, count));
}

Constant *ConstantEmitter::emitArray(ConstArrayAttr array) {
  auto *type =
      llvm::cast<llvm::ArrayType>(module.types.getMemory(array.getType()));
  llvm::Type *element = type->getElementType();
  // Spelling zeros out keeps the array's own type, which is worth it for a few.
  auto getSpeltSize = [&](uint64_t given) {
    constexpr uint64_t fewZeros = 256;
    return type->getNumElements() - given <= fewZeros ? type->getNumElements()
                                                      : given;
  };

  Constant *head;
  uint64_t size;
  if (auto string = mlir::dyn_cast<mlir::StringAttr>(array.getElts())) {
    std::string bytes = string.str();
    bytes.resize(size = getSpeltSize(bytes.size()));
    head = llvm::ConstantDataArray::getString(module.getContext(), bytes,
                                              /*AddNull=*/false);
  } else {
    auto values = llvm::map_to_vector(
        mlir::cast<mlir::ArrayAttr>(array.getElts()),
        [&](mlir::Attribute value) { return getMemory(value); });
    values.resize(size = getSpeltSize(values.size()),
                  Constant::getNullValue(element));
    llvm::Type *first = values.empty() ? element : values.front()->getType();
    head =
        llvm::all_of(values, [&](Constant *v) { return v->getType() == first; })
            ? llvm::ConstantArray::get(llvm::ArrayType::get(first, size),
                                       values)
            : llvm::ConstantStruct::getAnon(values, /*Packed=*/true);
  }
  if (size == type->getNumElements())
    return head;
  return llvm::ConstantStruct::getAnon(
      {head, getZeros(element, type->getNumElements() - size)},
      /*Packed=*/true);
}

Constant *ConstantEmitter::emitRecord(ConstRecordAttr record) {
  auto *type =
      llvm::cast<llvm::StructType>(module.types.getMemory(record.getType()));
  auto values =
      llvm::map_to_vector(record.getMembers(), [&](mlir::Attribute value) {
        return getMemory(value);
      });
  if (llvm::equal(type->elements(),
                  llvm::map_range(values, [](Constant *value) {
                    return value->getType();
                  })))
    return llvm::ConstantStruct::get(type, values);

  const llvm::DataLayout &layout = module.getDataLayout();
  const llvm::StructLayout *offsets = layout.getStructLayout(type);
  llvm::SmallVector<Constant *> pieces;
  uint64_t end = 0;
  auto padTo = [&](uint64_t offset) {
    if (end < offset)
      pieces.push_back(
          getZeros(llvm::Type::getInt8Ty(module.getContext()), offset - end));
    end = std::max(end, offset);
  };
  for (auto [index, value] : llvm::enumerate(values)) {
    padTo(offsets->getElementOffset(index).getKnownMinValue());
    pieces.push_back(value);
    end += layout.getTypeAllocSize(value->getType()).getKnownMinValue();
  }
  padTo(offsets->getSizeInBytes().getKnownMinValue());
  return llvm::ConstantStruct::getAnon(module.getContext(), pieces,
                                       /*Packed=*/true);
}

Constant *ConstantEmitter::castAddress(Constant *address, mlir::Type type) {
  llvm::Type *target = module.types.getValue(type);
  return target->isPointerTy()
             ? ConstantExpr::getPointerBitCastOrAddrSpaceCast(address, target)
             : ConstantExpr::getPtrToInt(address, target);
}

Constant *ConstantEmitter::emitAddress(GlobalViewAttr view) {
  auto [address, type] = module.getSymbol(view.getSymbol().getAttr());
  auto fail = [&](llvm::StringRef why) {
    module.error(loc) << view << why;
    return llvm::PoisonValue::get(module.types.getValue(view.getType()));
  };
  if (!address)
    return fail(" names no function or global");

  const llvm::DataLayout &layout = module.getDataLayout();
  uint64_t offset = view.getOffset();
  if (view.getIndices()) {
    for (auto step : view.getIndices().getAsRange<mlir::IntegerAttr>()) {
      uint64_t index = step.getValue().getSExtValue();
      auto record = mlir::dyn_cast<RecordType>(type);
      if (!isValueType(type) || !isAggregate(type) ||
          (record && index >= record.getMembers().size()))
        return fail(" steps to a part that does not exist");
      if (!record) {
        type = mlir::cast<ArrayType>(type).getElementType();
        offset += index * module.getSize(type);
        continue;
      }
      if (!record.isUnion())
        offset += layout
                      .getStructLayout(llvm::cast<llvm::StructType>(
                          module.types.getMemory(record)))
                      ->getElementOffset(index)
                      .getKnownMinValue();
      type = record.getMembers()[index];
    }
  }
  return castAddress(
      ConstantExpr::getGetElementPtr(
          llvm::Type::getInt8Ty(module.getContext()), address,
          llvm::ConstantInt::getSigned(layout.getIndexType(address->getType()),
                                       offset, /*ImplicitTrunc=*/true)),
      view.getType());
}

Constant *ConstantEmitter::emitAddress(BlockAddrAttr address) {
  Constant *target = module.getLabelAddress(address.getTarget(), loc);
  if (!address.getBase())
    return castAddress(target, address.getType());

  // The back end knows a difference of labels only in this shape.
  Constant *base = module.getLabelAddress(address.getBase(), loc);
  llvm::Type *type = module.types.getValue(address.getType());
  llvm::Type *wide = module.getDataLayout().getIntPtrType(target->getType());
  if (type->getIntegerBitWidth() > wide->getIntegerBitWidth())
    wide = type;
  return ConstantExpr::getTruncOrBitCast(
      ConstantExpr::getSub(ConstantExpr::getPtrToInt(target, wide),
                           ConstantExpr::getPtrToInt(base, wide)),
      type);
}

Constant *ConstantEmitter::emitMethod(MethodAttr method) {
  llvm::IntegerType *word =
      module.getDataLayout().getIntPtrType(module.getContext());
  auto getWord = [&](uint64_t value) {
    return llvm::ConstantInt::getSigned(word, value, /*ImplicitTrunc=*/true);
  };
  bool isVirtual = !method.getSymbol();
  bool isInAdjustment =
      marksVirtualInAdjustment(module.getTarget().getTargetTriple());
  uint64_t offset = uint64_t(method.getVtableIndex()) * word->getBitWidth() / 8;
  uint64_t adjustment = method.getAdjustment();
  Constant *function =
      isVirtual ? getWord(offset + !isInAdjustment)
                : emitAddress(GlobalViewAttr::get(
                      IntType::get(loc.getContext(), word->getBitWidth(), true),
                      method.getSymbol(), mlir::ArrayAttr(), 0));
  return llvm::ConstantStruct::getAnon(
      {function,
       getWord(isInAdjustment ? 2 * adjustment + isVirtual : adjustment)});
}
