//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Statements and jumps: their verifiers, and the control flow that they show to
// MLIR's analyses.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::Operation;
using mlir::Region;
using mlir::RegionBranchPoint;
using mlir::SuccessorOperands;

Operation *cir::getJumpTarget(Operation *jump) {
  bool isBreak = mlir::isa<BreakOp>(jump);
  for (Region *region = jump->getParentRegion(); region;
       region = region->getParentRegion()) {
    Operation *op = region->getParentOp();
    // A statement expression in a loop's head jumps out of that loop too.
    if (Loop::isLoop(op) || (isBreak && mlir::isa<SwitchOp>(op)))
      return op;
  }
  return nullptr;
}

bool cir::hasSideEntry(Region &region) {
  return region
      .walk([&](Operation *op) {
        bool isEntry =
            mlir::isa<LabelOp>(op) ||
            (mlir::isa<CaseOp>(op) &&
             !region.findAncestorOpInRegion(*op->getParentOfType<SwitchOp>()));
        return isEntry ? mlir::WalkResult::interrupt()
                       : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

/// The flow of an op that runs one of its regions, or \p mayRunNone.
static void chooseRegion(Operation *op, RegionBranchPoint point,
                         RegionSuccessorList &successors, bool mayRunNone) {
  if (point.isParent())
    for (Region &region : op->getRegions())
      if (!region.empty())
        successors.emplace_back(&region);
  if (!point.isParent() || mayRunNone)
    successors.emplace_back(op, op->getResults());
}

void ScopeOp::getSuccessorRegions(RegionBranchPoint point,
                                  RegionSuccessorList &successors) {
  chooseRegion(*this, point, successors, false);
}

void TernaryOp::getSuccessorRegions(RegionBranchPoint point,
                                    RegionSuccessorList &successors) {
  chooseRegion(*this, point, successors, false);
}

void IfOp::getSuccessorRegions(RegionBranchPoint point,
                               RegionSuccessorList &successors) {
  chooseRegion(*this, point, successors, true);
}

void SwitchOp::getSuccessorRegions(RegionBranchPoint point,
                                   RegionSuccessorList &successors) {
  chooseRegion(*this, point, successors, true);
}

void CaseOp::getSuccessorRegions(RegionBranchPoint point,
                                 RegionSuccessorList &successors) {
  chooseRegion(*this, point, successors, true);
}

void PadOp::getSuccessorRegions(RegionBranchPoint point,
                                RegionSuccessorList &successors) {
  chooseRegion(*this, point, successors, true);
}

/// Returns whether control may enter or leave a region of \p op by a jump,
/// which MLIR's analyses do not follow.
static bool mayBeJumpedThrough(Operation *op) {
  // Each level of a nest asks, so a long search would not be linear.
  int budget = 1024;
  auto isJump = [&](Operation *inner) {
    if (mlir::isa<BreakOp, ContinueOp>(inner)) {
      Operation *target = getJumpTarget(inner);
      return !target || !op->isProperAncestor(target);
    }
    if (mlir::isa<CaseOp>(inner)) {
      auto parent = inner->getParentOfType<SwitchOp>();
      return !parent || !op->isProperAncestor(parent);
    }
    return mlir::isa<LabelOp, GotoOp, IndirectGotoOp, ReturnOp, AwaitOp>(inner);
  };
  return op
      ->walk<mlir::WalkOrder::PreOrder>([&](Operation *inner) {
        return --budget < 0 || isJump(inner) ? mlir::WalkResult::interrupt()
                                             : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

static Region *getRegionOf(RegionBranchPoint point) {
  return point.isParent()
             ? nullptr
             : point.getTerminatorPredecessorOrNull()->getParentRegion();
}

void CleanupScopeOp::getSuccessorRegions(RegionBranchPoint point,
                                         RegionSuccessorList &successors) {
  if (mayBeJumpedThrough(*this))
    return chooseRegion(*this, RegionBranchPoint::parent(), successors, true);
  Region *from = getRegionOf(point);
  if (!from)
    successors.emplace_back(&getBodyRegion());
  // An exception may come before any of the body has run, or after all of it.
  if (from ? from == &getBodyRegion() : getKind() != CleanupKind::Normal)
    successors.emplace_back(&getCleanupRegion());
  if (from ==
      (getKind() == CleanupKind::EH ? &getBodyRegion() : &getCleanupRegion()))
    successors.emplace_back(*this, (*this)->getResults());
}

void Loop::getSuccessorRegions(RegionSuccessorList &successors) const {
  chooseRegion(op, RegionBranchPoint::parent(), successors, true);
}

void Loop::getSuccessorRegions(RegionBranchPoint point,
                               RegionSuccessorList &successors) const {
  if (mayBeJumpedThrough(op))
    return getSuccessorRegions(successors);
  Region *from = getRegionOf(point);
  successors.emplace_back(!from ? &getEntry()
                                : &op->getRegion((from->getRegionNumber() + 1) %
                                                 op->getNumRegions()));
  if (from == &getCond())
    successors.emplace_back(op, op->getResults());
}

LogicalResult Loop::verify() const {
  for (Region &region : op->getRegions()) {
    bool isCond = &region == &getCond();
    for (mlir::Block &block : region) {
      Operation *end = block.getTerminator();
      if (isCond && mlir::isa<YieldOp>(end))
        return end->emitOpError("cannot end a loop's test; use cir.condition");
      if (!isCond && mlir::isa<ConditionOp>(end))
        return end->emitOpError("must be within a conditional region");
    }
  }
  return llvm::success();
}

mlir::MutableOperandRange
ConditionOp::getMutableSuccessorOperands(mlir::RegionSuccessor) {
  return mlir::MutableOperandRange(*this, 0, 0);
}

/// Checks that no jump enters or leaves \p region, which is its op's \p part.
static LogicalResult verifyClosed(Region &region, llvm::StringRef part) {
  mlir::WalkResult walk = region.walk([&](Operation *op) -> mlir::WalkResult {
    if (mlir::isa<ReturnOp, GotoOp, IndirectGotoOp>(op) ||
        (mlir::isa<BreakOp, ContinueOp>(op) &&
         !region.findAncestorOpInRegion(*getJumpTarget(op))))
      return op->emitOpError() << "cannot leave a " << part;
    return mlir::WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return llvm::failure();
  if (hasSideEntry(region))
    return region.getParentOp()->emitOpError()
           << "cannot have a label or a case in its " << part;
  return llvm::success();
}

LogicalResult CleanupScopeOp::verifyRegions() {
  return verifyClosed(getCleanupRegion(), "cleanup");
}

template <typename OpT> static LogicalResult verifyArrayLoop(OpT op) {
  mlir::Block &body = op.getBody().front();
  if (body.getNumArguments() != 1)
    return op.emitOpError("body must take the address of an element");
  if (auto yield = mlir::dyn_cast<YieldOp>(body.back());
      yield && yield.getNumOperands())
    return yield.emitOpError("cannot give a loop over an array a value");
  PointerType address = op.getAddr().getType();
  mlir::Type element = address.getPointee();
  if (op.getNumElements()) {
    if (body.getArgument(0).getType() != address)
      return op.emitOpError("when 'num_elements' is present, 'addr' type must "
                            "match the block argument type");
  } else {
    if (!mlir::isa<ArrayType>(element))
      return op.emitOpError("when 'num_elements' is absent, 'addr' must be a "
                            "pointer to a !cir.array type");
    while (auto array = mlir::dyn_cast<ArrayType>(element))
      element = array.getElementType();
    if (body.getArgument(0).getType() !=
        PointerType::get(element, address.getAddrSpace()))
      return op.emitOpError("block argument pointee type must match the "
                            "innermost array element type");
  }
  if (!isValueType(element))
    return op.emitOpError() << "cannot step over " << element;
  return verifyClosed(op.getBody(), "loop over an array");
}

LogicalResult ArrayCtorOp::verifyRegions() { return verifyArrayLoop(*this); }
LogicalResult ArrayDtorOp::verifyRegions() { return verifyArrayLoop(*this); }

LogicalResult CaseOp::verify() {
  auto parent = (*this)->getParentOfType<SwitchOp>();
  if (!parent)
    return emitOpError("must be within a switch");
  mlir::Type type = parent->getOperand(0).getType();
  for (IntAttr value : getValue().getAsRange<IntAttr>())
    if (value.getType() != type)
      return emitOpError() << "values must have the switch's type, " << type;

  size_t count = getValue().size();
  bool fits = getKind() == CaseOpKind::Default ? count == 0
              : getKind() == CaseOpKind::Equal ? count == 1
              : getKind() == CaseOpKind::Range ? count == 2
                                               : count > 0;
  if (!fits)
    return emitOpError() << "of kind " << stringifyEnum(getKind())
                         << " cannot have " << count << " values";
  return llvm::success();
}

LogicalResult SwitchOp::verifyRegions() {
  bool hasDefault = false;
  llvm::DenseSet<mlir::Attribute> seen;
  mlir::WalkResult walk = getBody().walk<mlir::WalkOrder::PreOrder>(
      [&](Operation *op) -> mlir::WalkResult {
        if (mlir::isa<SwitchOp>(op))
          return mlir::WalkResult::skip();
        auto label = mlir::dyn_cast<CaseOp>(op);
        if (!label || label.getKind() == CaseOpKind::Range)
          return mlir::WalkResult::advance();
        if (label.getKind() == CaseOpKind::Default &&
            std::exchange(hasDefault, true))
          return op->emitOpError("is the switch's second default");
        for (mlir::Attribute value : label.getValue())
          if (!seen.insert(value).second)
            return op->emitOpError() << "repeats the value " << value;
        return mlir::WalkResult::advance();
      });
  return llvm::failure(walk.wasInterrupted());
}

//===----------------------------------------------------------------------===//
// Jumps
//===----------------------------------------------------------------------===//

LogicalResult ReturnOp::verify() {
  auto function = (*this)->getParentOfType<FuncOp>();
  if (!function)
    return emitOpError("must be within a function");
  if (mlir::isa<TernaryOp>((*this)->getParentOp()))
    return emitOpError("cannot stand directly in a ternary");
  if (!llvm::equal(getOperandTypes(), function.getResultTypes()))
    return emitOpError() << "does not match the function, which returns "
                         << function.getFunctionType().getReturnType();
  return llvm::success();
}

LogicalResult BreakOp::verify() {
  if (!getJumpTarget(*this))
    return emitOpError("must be within a loop or switch");
  return llvm::success();
}

LogicalResult ContinueOp::verify() {
  if (!getJumpTarget(*this))
    return emitOpError("must be within a loop");
  return llvm::success();
}

SuccessorOperands BrOp::getSuccessorOperands(unsigned) {
  return SuccessorOperands(getDestOperandsMutable());
}

SuccessorOperands BrCondOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getDestOperandsTrueMutable()
                                      : getDestOperandsFalseMutable());
}

SuccessorOperands SwitchFlatOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getDefaultOperandsMutable()
                                      : getCaseOperandsMutable()[index - 1]);
}

SuccessorOperands IndirectBrOp::getSuccessorOperands(unsigned) {
  return SuccessorOperands(mlir::MutableOperandRange(*this, 0, 0));
}

LogicalResult SwitchFlatOp::verify() {
  if (getCaseValues().size() != getCaseDestinations().size())
    return emitOpError("needs one value for each destination");
  llvm::DenseSet<mlir::Attribute> seen;
  for (IntAttr value : getCaseValues().getAsRange<IntAttr>())
    if (value.getType() != getCondition().getType() ||
        !seen.insert(value).second)
      return emitOpError("values must be distinct and of the operand's type");
  return llvm::success();
}
