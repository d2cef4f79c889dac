//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads, writes and copies places.
//
//===----------------------------------------------------------------------===//

#include "Atomics.h"
#include "Types/BitFields.h"

using namespace clang;
using namespace clang::CIRGen;

/// With `-fms-volatile`, the default for MSVC on x86, a volatile access that
/// one instruction can make is also an acquire or a release.
static bool isOrderedVolatile(FunctionGen &f, const Place &place) {
  if (!f.ast.getLangOpts().MSVolatile || !place.isVolatile() ||
      place.kind != Place::Object)
    return false;
  uint64_t size = f.module.getSize(place.type);
  if (!llvm::isPowerOf2_64(size) || size > place.address.align.value() ||
      size > f.module.getSize(f.ast.VoidPtrTy))
    return false;
  if (!place.type->isScalarType() || place.type->isAnyComplexType()) {
    f.module.unsupported(f.module.current,
                         "with '-fms-volatile', an access to '" +
                             place.type.getAsString() + "'");
    return false;
  }
  return true;
}

template <typename OpT>
static OpT describe(FunctionGen &f, OpT op, const Place &place) {
  if (place.isVolatile())
    op.setIsVolatile(true);
  if (isOrderedVolatile(f, place))
    op.setMemOrder(std::is_same_v<OpT, cir::LoadOp> ? cir::MemOrder::Acquire
                                                    : cir::MemOrder::Release);
  if (f.module.aliasing.isEnabled() && place.kind == Place::Object &&
      !isAggregate(place.type))
    op.setTbaaAttr(f.copiesMembers
                       ? nullptr
                       : f.module.aliasing.getTag(place.type, place.path));
  return op;
}

template <typename OpT>
static Value accessBitField(FunctionGen &f, const Place &place,
                            mlir::ValueRange operands) {
  auto op = f.builder.make<OpT>(f.getType(place.type), operands);
  op.setBitfieldInfoAttr(mlir::cast<cir::BitfieldInfoAttr>(place.detail));
  op.setAlignmentAttr(f.builder.getAlignAttr(place.address.align));
  op.setIsVolatile(place.isVolatile());
  return op;
}

static Value storeBitField(FunctionGen &f, Value value, const Place &place) {
  // A store of a part of the unit reads it in any case.
  auto info = mlir::cast<cir::BitfieldInfoAttr>(place.detail);
  if (f.module.opts.ForceAAPCSBitfieldLoad && place.isVolatile() &&
      info.getSize() == info.getStorageWidth() && followsAAPCS(f.module))
    load(f, place);
  return accessBitField<cir::SetBitfieldOp>(f, place,
                                            {place.address.pointer, value});
}

/// Reads a register if \p value is null, and else writes it.
static Value accessRegister(FunctionGen &f, const Place &place, Value value) {
  Builder &builder = f.builder;
  mlir::Type type = f.getType(place.type);
  mlir::Type bits =
      place.type->isPointerType() ? f.getType(f.ast.getUIntPtrType()) : type;
  auto op =
      value ? builder.createIntrinsic(
                  "write_register", {},
                  builder.createCast(cir::CastKind::ptr_to_int, value, bits))
            : builder.createIntrinsic("read_register", bits, {});
  op->setDiscardableAttr("cir.metadata_operand",
                         f.module.getNode(place.detail));
  return value ? value
               : builder.createCast(cir::CastKind::int_to_ptr, op.getResult(),
                                    type);
}

/// Returns the lanes of a place. That of `.hi` in a vector of three lacks one.
static llvm::SmallVector<Value> getLanes(FunctionGen &f, const Place &place) {
  if (place.kind == Place::VectorElement)
    return {place.index};
  auto type = mlir::cast<cir::VectorType>(place.address.getElementType());
  llvm::SmallVector<Value> lanes;
  for (uint64_t lane :
       mlir::cast<mlir::DenseI32ArrayAttr>(place.detail).asArrayRef())
    lanes.push_back(lane < type.getSize()
                        ? f.builder.getInt(f.module.types.intType, lane)
                        : Value());
  return lanes;
}

static Value loadLanes(FunctionGen &f, const Place &place) {
  Builder &builder = f.builder;
  Value vector = describe(f, builder.createLoad(place.address), place);
  mlir::Type element = cir::getScalarType(vector.getType());
  llvm::SmallVector<Value> values = getLanes(f, place);
  for (Value &value : values)
    value = value ? builder.make<cir::VecExtractOp>(element, {vector, value})
                  : builder.getZero(element);
  // Outside a vector, an `__mfp8` is a vector of one lane.
  if (!place.type->isVectorType() && !place.type->isMFloat8Type())
    return values.front();
  return builder.make<cir::VecCreateOp>(f.getType(place.type), values);
}

static void storeLanes(FunctionGen &f, Value value, const Place &place) {
  Builder &builder = f.builder;
  Value vector = describe(f, builder.createLoad(place.address), place);
  for (auto [index, lane] : llvm::enumerate(getLanes(f, place))) {
    Value element = value;
    if (place.type->isVectorType() || place.type->isMFloat8Type())
      element = builder.make<cir::VecExtractOp>(
          cir::getScalarType(value.getType()),
          {value, builder.getInt(f.module.types.intType, index)});
    if (lane)
      vector = builder.make<cir::VecInsertOp>(vector.getType(),
                                              {vector, element, lane});
  }
  describe(f, builder.createStore(vector, place.address), place);
}

Value CIRGen::load(FunctionGen &f, const Place &place) {
  switch (place.kind) {
  case Place::Object:
    if (place.type->isAtomicType())
      return emitAtomicLoad(f, place);
    return describe(f, f.builder.createLoad(place.address), place);
  case Place::BitField:
    return accessBitField<cir::GetBitfieldOp>(f, place, place.address.pointer);
  case Place::VectorElement:
  case Place::VectorLanes:
    return loadLanes(f, place);
  case Place::Register:
    return accessRegister(f, place, {});
  }
  llvm_unreachable("unknown kind of place");
}

Value CIRGen::store(FunctionGen &f, Value value, const Place &place,
                    bool isInit) {
  switch (place.kind) {
  case Place::Object:
    if (place.type->isAtomicType() && !isInit)
      emitAtomicStore(f, value, place);
    else
      describe(f, f.builder.createStore(value, place.address), place);
    return value;
  case Place::BitField:
    return storeBitField(f, value, place);
  case Place::VectorElement:
  case Place::VectorLanes:
    storeLanes(f, value, place);
    return value;
  case Place::Register:
    return accessRegister(f, place, value);
  }
  llvm_unreachable("unknown kind of place");
}

Address CIRGen::getOwnBytes(FunctionGen &f, const Place &place) {
  const CXXRecordDecl *record = place.type->getAsCXXRecordDecl();
  if (record && record->isEmpty())
    return {};
  if (!record || place.extent == Place::Whole)
    return place.address;
  TypeGen &types = f.module.types;
  return f.builder.retype(place.address,
                          place.extent == Place::Base
                              ? types.getBaseType(record)
                              : types.getOverlappingType(record));
}

void CIRGen::copy(FunctionGen &f, const Place &whole, const Place &source) {
  Place dest = whole;
  dest.address = getOwnBytes(f, whole);
  if (!dest.address)
    return;
  assert(dest.kind == Place::Object && source.kind == Place::Object &&
         "an aggregate is always a whole object");
  Builder &builder = f.builder;
  mlir::Type type = dest.address.getElementType();
  bool isVolatile = dest.isVolatile() || source.isVolatile();
  // This reports the copies that would have to be atomic.
  (void)(isOrderedVolatile(f, dest) || isOrderedVolatile(f, source));
  if (const RecordDecl *record = dest.type->getAsRecordDecl())
    isVolatile |= record->hasVolatileMember();
  Value from = builder.retype(source.address, type).pointer;
  if (from.getType() != dest.address.pointer.getType()) {
    builder
        .createMemCpy(dest.address, source.address,
                      f.getSize(f.module.types.layout.getSize(type)))
        .setIsVolatile(isVolatile);
    return;
  }

  auto op = builder.make<cir::CopyOp>({}, {dest.address.pointer, from});
  llvm::Align usual = f.module.types.layout.getAlign(type);
  if (dest.address.align != usual)
    op.setDstAlignmentAttr(builder.getAlignAttr(dest.address.align));
  if (source.address.align != usual)
    op.setSrcAlignmentAttr(builder.getAlignAttr(source.address.align));
  op.setIsVolatile(isVolatile);
  if (dest.path.mayAlias || source.path.mayAlias ||
      Aliasing::hasMayAlias(source.type) ||
      dest.address.pointer != whole.address.pointer)
    return;
  if (cir::MDNodeAttr tag =
          f.copiesMembers ? nullptr : f.module.aliasing.getCopyTag(dest.type))
    f.module.addMetadata(op, "tbaa.struct", tag);
}
