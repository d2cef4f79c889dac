//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Keeps track of open blocks, and works out which ones a jump can enter.
//
//===----------------------------------------------------------------------===//

#include "Scopes.h"
#include "clang/AST/Decl.h"

using namespace clang;
using namespace clang::CIRGen;

mlir::StringAttr CIRGen::getLabelName(mlir::MLIRContext *context,
                                      const LabelDecl *label) {
  if (!label->isGnuLocal())
    return mlir::StringAttr::get(context, label->getName());
  return mlir::StringAttr::get(
      context, label->getName() + "." +
                   llvm::Twine(label->getLocation().getRawEncoding()));
}

void Scopes::enter(bool ownsRegion) {
  unsigned index = blocks.size(), parent = open.empty() ? 0 : open.back();
  blocks.push_back({parent, ++clock, 0,
                    ownsRegion ? index : blocks[parent].owner,
                    builder.getBlock()});
  open.push_back(index);
}

void Scopes::leave() {
  Block &block = blocks[open.pop_back_val()];
  block.end = ++clock;
  for (; block.openRegions; --block.openRegions)
    builder.closeRegion();
}

cir::AllocaOp Scopes::addSlot(Block &block, mlir::Type type, llvm::Align align,
                              llvm::StringRef name) {
  cir::AllocaOp slot(builder.createDetached(mlir::TypeID::get<cir::AllocaOp>(),
                                            cir::PointerType::get(type), {}));
  slot.setName(name);
  slot.setAlignmentAttr(builder.getAlignAttr(align));
  block.body->getOperations().insert(
      block.lastSlot ? std::next(block.lastSlot->getIterator())
                     : block.body->begin(),
      slot);
  block.lastSlot = slot;
  return slot;
}

cir::AllocaOp Scopes::addSlot(mlir::Type type, llvm::Align align,
                              llvm::StringRef name, bool isScoped) {
  unsigned owner = blocks[open.back()].owner;
  cir::AllocaOp slot = addSlot(blocks[owner], type, align, name);
  if (isScoped)
    scopedSlots.emplace_back(slot, owner);
  return slot;
}

cir::AllocaOp Scopes::addFunctionSlot(mlir::Type type, llvm::Align align,
                                      llvm::StringRef name) {
  return addSlot(blocks.front(), type, align, name);
}

void Scopes::addCleanup(llvm::function_ref<void()> emit, bool onUnwinding) {
  auto op = builder.make<cir::CleanupScopeOp>({}, {}, 2);
  op.setKind(onUnwinding ? cir::CleanupKind::All : cir::CleanupKind::Normal);
  builder.openRegion(op.getCleanupRegion());
  enter(/*ownsRegion=*/true);
  emit();
  leave();
  builder.closeRegion();
  builder.openRegion(op.getBodyRegion());
  Block &block = blocks[open.back()];
  ++block.openRegions;
  block.isInCase = false;
}

cir::CaseOp Scopes::beginCase(unsigned switchDepth) {
  for (unsigned index : llvm::drop_begin(open, switchDepth))
    blocks[index].hasSideEntry = true;
  Block &block = blocks[open.back()];
  if (std::exchange(block.isInCase, true))
    builder.closeRegion();
  else
    ++block.openRegions;
  auto op = builder.make<cir::CaseOp>({}, {}, 1);
  builder.openRegion(op.getCaseRegion());
  return op;
}

mlir::StringAttr Scopes::noteLabel(const LabelDecl *label) {
  labels[label].block = open.back();
  return getLabelName(builder.getContext(), label);
}

mlir::StringAttr Scopes::noteJump(const LabelDecl *label) {
  Label &jumps = labels[label];
  jumps.lastJump = ++clock;
  jumps.firstJump = std::min(jumps.firstJump, jumps.lastJump);
  return getLabelName(builder.getContext(), label);
}

void Scopes::finish() {
  if (scopedSlots.empty())
    return;
  for (auto &[decl, label] : labels)
    for (unsigned index = label.block; index; index = blocks[index].parent)
      blocks[index].hasSideEntry |= hasIndirectJump ||
                                    label.firstJump < blocks[index].begin ||
                                    label.lastJump > blocks[index].end;
  for (auto [slot, owner] : scopedSlots)
    slot.setScoped(!blocks[owner].hasSideEntry);
}
