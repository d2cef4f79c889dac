//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MLIR's translation folds each `llvm.insertvalue` into a new constant of the
// whole array, which is quadratic in its length.
//
//===----------------------------------------------------------------------===//

#include "Tables.h"

using namespace mlir;

static constexpr size_t partLength = 512;

/// Returns the ops that set the elements of \p array, one each and in order, or
/// nothing if it is made in another way.
static SmallVector<LLVM::InsertValueOp> findInserts(Value array,
                                                    int64_t length) {
  SmallVector<LLVM::InsertValueOp> inserts;
  while (length--) {
    auto insert = array.getDefiningOp<LLVM::InsertValueOp>();
    if (!insert || !insert->hasOneUse() ||
        insert.getPosition() != ArrayRef(length))
      return {};
    inserts.push_back(insert);
    array = insert.getContainer();
  }
  std::reverse(inserts.begin(), inserts.end());
  return inserts;
}

static Value build(OpBuilder &builder, Location loc, Type type,
                   ArrayRef<Value> parts) {
  Value whole = LLVM::UndefOp::create(builder, loc, type);
  for (auto [index, part] : llvm::enumerate(parts))
    whole = LLVM::InsertValueOp::create(builder, loc, whole, part, index);
  return whole;
}

void core::cutTable(LLVM::GlobalOp global) {
  auto type = dyn_cast<LLVM::LLVMArrayType>(global.getType());
  Block *body = global.getInitializerBlock();
  if (!type || !body || type.getNumElements() <= 2 * partLength ||
      global.getLinkage() == LLVM::Linkage::Appending)
    return;
  Operation *exit = body->getTerminator();
  SmallVector<LLVM::InsertValueOp> inserts =
      findInserts(exit->getOperand(0), type.getNumElements());
  if (inserts.empty())
    return;

  OpBuilder builder(exit);
  Location loc = global.getLoc();
  SmallVector<Value> elements = llvm::map_to_vector(
      inserts, [](LLVM::InsertValueOp op) -> Value { return op.getValue(); });
  SmallVector<Value> parts;
  for (size_t start = 0; start < elements.size(); start += partLength) {
    ArrayRef<Value> part =
        ArrayRef(elements).drop_front(start).take_front(partLength);
    parts.push_back(build(
        builder, loc,
        LLVM::LLVMArrayType::get(type.getElementType(), part.size()), part));
  }
  auto whole = LLVM::LLVMStructType::getLiteral(
      global.getContext(), llvm::to_vector(ValueRange(parts).getTypes()));
  exit->setOperand(0, build(builder, loc, whole, parts));
  global.setGlobalType(whole);
  for (LLVM::InsertValueOp insert : llvm::reverse(inserts))
    insert.erase();
}
