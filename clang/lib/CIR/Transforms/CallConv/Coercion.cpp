//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves a value into and out of its wire pieces.
//
//===----------------------------------------------------------------------===//

#include "Coercion.h"

using namespace cir;
using namespace cir::callconv;
using mlir::Type;
using mlir::Value;

LoadOp callconv::getSoleLoad(Value value) {
  auto load = value.getDefiningOp<LoadOp>();
  return load && load.isSimple() && value.hasOneUse() ? load : LoadOp();
}

StoreOp callconv::getSoleStore(Value value) {
  if (!value.hasOneUse())
    return {};
  auto store = mlir::dyn_cast<StoreOp>(*value.user_begin());
  return store && store.isSimple() && store.getValue() == value ? store
                                                                : StoreOp();
}

/// Returns whether the value is a pointer that goes in another address space.
bool Coercion::changesSpace() const {
  auto own = mlir::dyn_cast<PointerType>(plan.type);
  auto wire = mlir::dyn_cast<PointerType>(plan.carrier);
  return builder.style.hasAddressSpaces && own && wire &&
         own.getAddrSpace() != wire.getAddrSpace();
}

/// Creates a slot that holds both the value and its carrier. One of them is
/// \p from and the other \p to.
Address Coercion::createSlot(Type from, Type to, llvm::Align align) {
  Type type = layout.getSize(from) >= layout.getSize(to) ? from : to;
  uint64_t end = plan.info.directOffset + layout.getSize(plan.carrier);
  if (end > layout.getSize(type))
    type = ArrayType::get(builder.getUIntType(8), end);
  return builder.createEntrySlot(
      type, std::max({layout.getAlign(from), layout.getAlign(to), align}),
      plan.info.kind == ArgKind::Expand ? "expand" : "coerce");
}

Address Coercion::getPieceAddress(Address carrier, const Piece &piece) {
  if (piece.member)
    return builder.member(carrier, *piece.member);
  return builder.view(carrier, piece.type,
                      piece.offset - plan.info.directOffset);
}

/// Returns the type as which \p piece is accessed in the value's own memory,
/// or null if the access would run past the end.
Type Coercion::getTypeInPlace(const Piece &piece) {
  uint64_t size = layout.getSize(plan.type);
  if (piece.offset + layout.getSize(piece.type) <= size)
    return piece.type;
  // An integer that overhangs has the value's bytes in its low part.
  if (mlir::isa<IntType>(piece.type) && !layout.isBigEndian() &&
      piece.offset < size && llvm::isPowerOf2_64(size - piece.offset))
    return builder.getUIntType(8 * (size - piece.offset));
  return {};
}

bool Coercion::fitsInPlace() {
  // A store of a bool or an integer also sets the padding bits.
  return !mlir::isa<BoolType, IntType>(plan.type) &&
         llvm::all_of(plan.pieces, [&](const Piece &piece) {
           return static_cast<bool>(getTypeInPlace(piece));
         });
}

void Coercion::loadPieces(Address value, bool inPlace,
                          llvm::SmallVectorImpl<Value> &pieces,
                          bool statesAlignment) {
  Address carrier = builder.view(value, plan.carrier, plan.info.directOffset);
  for (const Piece &piece : plan.pieces) {
    Type type = inPlace ? getTypeInPlace(piece) : piece.type;
    assert(type && "a piece that overhangs is not loaded in place");
    Value loaded = builder.load(
        builder.view(getPieceAddress(carrier, piece), type), statesAlignment);
    if (type != piece.type)
      loaded = CastOp::create(builder, piece.type, CastKind::integral, loaded);
    pieces.push_back(loaded);
  }
}

void Coercion::storePieces(mlir::ValueRange pieces, Address value,
                           bool inPlace) {
  Address carrier = builder.view(value, plan.carrier, plan.info.directOffset);
  for (auto [piece, wire] : llvm::zip_equal(plan.pieces, pieces)) {
    Type type = inPlace ? getTypeInPlace(piece) : piece.type;
    assert(type && "a piece that overhangs is not stored in place");
    Value stored = wire;
    if (type != piece.type)
      stored = CastOp::create(builder, type, CastKind::integral, wire);
    builder.store(stored, builder.view(getPieceAddress(carrier, piece), type));
  }
}

/// Splits the record that \p load reads, and never has it as a value.
void Coercion::splitFromMemory(LoadOp load, bool isFresh,
                               llvm::SmallVectorImpl<Value> &pieces) {
  if (load->hasOneUse())
    dead.push_back(load);
  mlir::OpBuilder::InsertionGuard guard(builder);
  if (!isFresh)
    builder.setInsertionPoint(load);
  Address source = builder.getAddress(load);
  AllocaOp local = getLocal(source.pointer);
  if (local)
    source.align = llvm::Align(local.getAlignment());
  if (local && plan.info.directOffset + layout.getSize(plan.carrier) <=
                   layout.getSize(plan.type))
    return loadPieces(source, /*inPlace=*/true, pieces,
                      /*statesAlignment=*/plan.carrier != plan.type);
  Address slot = createSlot(plan.type, plan.carrier, source.align);
  builder.copy(source, builder.view(slot, plan.type));
  loadPieces(slot, /*inPlace=*/false, pieces,
             /*statesAlignment=*/!plan.isSplit());
}

void Coercion::split(Value value, bool isFresh,
                     llvm::SmallVectorImpl<Value> &pieces) {
  assert(plan.passing == Passing::InPieces && plan.carrier &&
         "only a value with a carrier is split");
  if (changesSpace())
    return pieces.push_back(
        builder.castPointer(value, mlir::cast<PointerType>(plan.carrier)));
  if (auto source = value.getDefiningOp<LoadOp>();
      source && source.isSimple() && !triesInPlace() &&
      builder.copies(plan.type))
    return splitFromMemory(source, isFresh, pieces);

  // Emission copies a record or an array if memory changes before its use. So
  // the pieces are loaded as late as they can be, and the value stored as
  // early.
  LoadOp load = triesInPlace() ? getSoleLoad(value) : LoadOp();
  if (load && fitsInPlace()) {
    mlir::OpBuilder::InsertionGuard guard(builder);
    if (!isFresh)
      builder.setInsertionPointAfter(load);
    loadPieces(builder.getAddress(load), /*inPlace=*/true, pieces);
    dead.push_back(load);
    return;
  }

  if (plan.carrier == plan.type && !plan.info.directOffset &&
      llvm::all_of(plan.pieces, [](const Piece &piece) {
        return piece.member.has_value();
      })) {
    for (const Piece &piece : plan.pieces)
      pieces.push_back(
          ExtractMemberOp::create(builder, piece.type, value, *piece.member));
    return;
  }

  Address slot = createSlot(plan.type, plan.carrier);
  {
    mlir::OpBuilder::InsertionGuard guard(builder);
    if (load)
      builder.setInsertionPointAfter(load);
    builder.store(value, builder.view(slot, plan.type));
  }
  loadPieces(slot, /*inPlace=*/false, pieces);
}

/// Builds the carrier in a slot of its own, and then coerces it as a whole.
Value Coercion::joinInTwoSlots(mlir::ValueRange pieces) {
  Address first = createSlot(plan.carrier, plan.carrier);
  storePieces(pieces, first, /*inPlace=*/false);
  Value whole = builder.load(first);
  if (plan.carrier == plan.type)
    return whole;
  Address second = createSlot(plan.carrier, plan.type);
  builder.store(whole, builder.view(second, plan.carrier));
  return builder.load(builder.view(second, plan.type));
}

void Coercion::join(mlir::ValueRange pieces, Value value) {
  assert(pieces.size() == plan.pieces.size() &&
         "each piece has one wire value");
  if (changesSpace())
    return value.replaceAllUsesWith(builder.castPointer(
        pieces.front(), mlir::cast<PointerType>(plan.type)));
  mlir::OpBuilder::InsertionGuard guard(builder);
  if (triesInPlace()) {
    if (value.use_empty())
      return;
    if (StoreOp store = getSoleStore(value)) {
      builder.setInsertionPoint(store);
      if (fitsInPlace()) {
        storePieces(pieces, builder.getAddress(store), /*inPlace=*/true);
        dead.push_back(store);
        return;
      }
    }
  } else if (plan.isSplit() && !plan.info.directOffset &&
             !builder.style.copiesRecords) {
    return value.replaceAllUsesWith(joinInTwoSlots(pieces));
  }

  Address slot = createSlot(plan.carrier, plan.type);
  storePieces(pieces, slot, /*inPlace=*/false);
  builder.replaceFromMemory(value, builder.view(slot, plan.type), dead);
}
