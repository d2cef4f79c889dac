//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Compares the bytes that hold data with those that a type on the wire carries.
//
//===----------------------------------------------------------------------===//

#include "WholeUnions.h"
#include "Module/ModuleGen.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace clang;
using namespace clang::CIRGen;

static bool containsUnion(ASTContext &ast, QualType type) {
  const RecordDecl *record = ast.getBaseElementType(type)->getAsRecordDecl();
  return record && (record->isUnion() ||
                    llvm::any_of(record->fields(), [&](const FieldDecl *field) {
                      return containsUnion(ast, field->getType());
                    }));
}

/// The members of nested unions may be one type at one offset, many times over.
using Visited = llvm::DenseSet<std::pair<const Type *, uint64_t>>;

/// Sets the bytes of an object at \p offset that are not padding.
static void markData(ModuleGen &module, QualType type, uint64_t offset,
                     llvm::BitVector &bytes, Visited &visited) {
  if (!visited.insert({type.getCanonicalType().getTypePtr(), offset}).second)
    return;
  ASTContext &ast = module.ast;
  auto markEach = [&](QualType element, uint64_t count) {
    uint64_t stride = module.getSize(element);
    for (uint64_t i = 0; stride && i < count; ++i)
      markData(module, element, offset + i * stride, bytes, visited);
  };
  if (const RecordDecl *record = type->getAsRecordDecl()) {
    for (const FieldDecl *field : record->fields()) {
      uint64_t begin = CHAR_BIT * offset + ast.getFieldOffset(field);
      if (!field->isBitField())
        markData(module, field->getType(), begin / CHAR_BIT, bytes, visited);
      else if (!field->isUnnamedBitField())
        bytes.set(
            begin / CHAR_BIT,
            llvm::divideCeil(begin + field->getBitWidthValue(), CHAR_BIT));
    }
  } else if (const auto *array = ast.getAsConstantArrayType(type)) {
    markEach(array->getElementType(), array->getZExtSize());
  } else if (const auto *complex = type->getAs<ComplexType>()) {
    markEach(complex->getElementType(), 2);
  } else if (const auto *vector = type->getAs<VectorType>();
             vector && !type->isExtVectorBoolType()) {
    markEach(vector->getElementType(), vector->getNumElements());
  } else if (type->isRealFloatingType()) {
    unsigned bits =
        llvm::APFloat::getSizeInBits(ast.getFloatTypeSemantics(type));
    bytes.set(offset, offset + bits / CHAR_BIT);
  } else if (!type->isIncompleteArrayType()) {
    bytes.set(offset, offset + module.getSize(type));
  }
}

/// Clears the bytes that a value of \p wire at \p offset carries.
static void clearCarried(const llvm::DataLayout &layout, llvm::Type *wire,
                         uint64_t offset, llvm::BitVector &bytes) {
  if (auto *record = dyn_cast<llvm::StructType>(wire)) {
    for (auto [member, start] :
         llvm::zip(record->elements(),
                   layout.getStructLayout(record)->getMemberOffsets()))
      clearCarried(layout, member, offset + start.getKnownMinValue(), bytes);
  } else if (auto *array = dyn_cast<llvm::ArrayType>(wire)) {
    llvm::Type *element = array->getElementType();
    for (uint64_t i : llvm::seq(array->getNumElements()))
      clearCarried(layout, element,
                   offset + i * layout.getTypeAllocSize(element), bytes);
  } else if (offset < bytes.size()) {
    uint64_t end = offset + layout.getTypeStoreSize(wire).getKnownMinValue();
    bytes.reset(offset, std::min<uint64_t>(end, bytes.size()));
  }
}

/// Widens the floats of \p wire, one for each eightbyte from \p offset on, over
/// the bytes that are \p lost. An SSE register takes any of them.
static llvm::Type *fillEightbytes(llvm::Type *wire, uint64_t offset,
                                  const llvm::BitVector &lost) {
  constexpr uint64_t eightbyte = 8;
  llvm::LLVMContext &context = wire->getContext();
  if (auto *pair = dyn_cast<llvm::StructType>(wire);
      pair && pair->isLiteral() && pair->getNumElements() == 2)
    return llvm::StructType::get(
        fillEightbytes(pair->getElementType(0), 0, lost),
        fillEightbytes(pair->getElementType(1), eightbyte, lost));
  int last = lost.find_last_in(
      offset, std::min<uint64_t>(offset + eightbyte, lost.size()));
  if (last < 0 || !wire->isFPOrFPVectorTy())
    return wire;
  return last - offset < sizeof(float) ? llvm::Type::getFloatTy(context)
                                       : llvm::Type::getDoubleTy(context);
}

/// A vector of three takes a register that has room for four.
static llvm::Type *fillVectors(llvm::Type *wire) {
  if (auto *array = dyn_cast<llvm::ArrayType>(wire))
    return llvm::ArrayType::get(fillVectors(array->getElementType()),
                                array->getNumElements());
  if (auto *record = dyn_cast<llvm::StructType>(wire))
    return llvm::StructType::get(
        wire->getContext(),
        llvm::map_to_vector(record->elements(), fillVectors),
        record->isPacked());
  auto *vector = dyn_cast<llvm::FixedVectorType>(wire);
  return vector && vector->getNumElements() == 3
             ? llvm::FixedVectorType::get(vector->getElementType(), 4)
             : wire;
}

llvm::Type *CIRGen::coverUnions(ModuleGen &module,
                                const llvm::DataLayout &layout, QualType type,
                                llvm::Type *wire, uint64_t offset) {
  if (!containsUnion(module.ast, type) || wire->isScalableTy())
    return wire;
  llvm::BitVector data(module.getSize(type));
  Visited visited;
  markData(module, type, 0, data, visited);
  auto getLost = [&] {
    llvm::BitVector lost = data;
    clearCarried(layout, wire, offset, lost);
    return lost;
  };
  if (getLost().any() && !module.target.getTriple().isGPU())
    wire = fillVectors(wire);
  if (getLost().any() &&
      module.target.getTriple().getArch() == llvm::Triple::x86_64)
    wire = fillEightbytes(wire, offset, getLost());
  if (getLost().any())
    module.unsupported(module.current,
                       "passing '" + type.getAsString() +
                           "', whose union has data where this convention has "
                           "a hole,");
  return wire;
}
