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
  // An instantiation forgets which labels are local.
  const auto *function = dyn_cast<FunctionDecl>(label->getDeclContext());
  if (!label->isGnuLocal() &&
      !(function && function->isTemplateInstantiation()))
    return mlir::StringAttr::get(context, label->getName());
  return mlir::StringAttr::get(context, label->getName() + "." +
                                            llvm::Twine(label->getID()));
}

void Scopes::enter(bool ownsRegion) {
  unsigned index = blocks.size(), parent = open.empty() ? 0 : open.back();
  blocks.push_back({parent, ++clock, 0,
                    ownsRegion ? index : blocks[parent].owner,
                    builder.getBlock()});
  blocks.back().firstRegion = regions.size();
  open.push_back(index);
}

void Scopes::enterFullExpression(bool hasOwnSlots) {
  if (hasOwnSlots)
    builder.openRegion(builder.make<cir::ScopeOp>({}, {}, 1).getScopeRegion());
  enter(hasOwnSlots);
  blocks.back().isFullExpression = true;
}

void Scopes::leave() {
  // To emit a cleanup adds blocks, and so moves them.
  unsigned index = open.back();
  auto extended = std::move(blocks[index].extended);
  for (CleanupHandle meanwhile :
       llvm::reverse(llvm::make_first_range(extended)))
    deactivate(meanwhile);
  while (regions.size() > blocks[index].firstRegion)
    closeRegion();
  open.pop_back();
  Block &block = blocks[index];
  block.end = ++clock;
  if (block.isFullExpression && block.owner == index) {
    leaky.insert(block.body);
    builder.closeRegion();
  }
  for (Action &action : llvm::make_second_range(extended))
    extend(std::move(action));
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

cir::AllocaOp Scopes::addExtendedSlot(mlir::Type type, llvm::Align align,
                                      llvm::StringRef name, bool isScoped) {
  unsigned index = open.back();
  while (blocks[index].isFullExpression)
    index = blocks[index].parent;
  cir::AllocaOp slot = addSlot(blocks[blocks[index].owner], type, align, name);
  if (isScoped)
    scopedSlots.emplace_back(slot, blocks[index].owner);
  return slot;
}

cir::AllocaOp Scopes::addFunctionSlot(mlir::Type type, llvm::Align align,
                                      llvm::StringRef name) {
  return addSlot(blocks.front(), type, align, name);
}

cir::CaseOp Scopes::beginCase(unsigned switchDepth) {
  for (unsigned index : llvm::drop_begin(open, switchDepth))
    blocks[index].hasSideEntry = true;
  if (regions.size() > blocks[open.back()].firstRegion && !regions.back().op)
    closeRegion();
  auto op = builder.make<cir::CaseOp>({}, {}, 1);
  builder.openRegion(op.getCaseRegion());
  regions.push_back({builder.getBlock(), {}});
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
  for (mlir::Block *block : leaky)
    spillEscapingValues(*block);
  for (mlir::Operation *slot : unusedSlots)
    slot->erase();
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
