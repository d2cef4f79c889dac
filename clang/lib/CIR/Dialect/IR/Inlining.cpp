//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An inlined op's location is a call site: where it was in the callee, with its
// scope there, and the location of the call.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/Inlining.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/InliningUtils.h"
#include "clang/CIR/Dialect/IR/DebugInfo.h"

using namespace cir;
using llvm::StringRef;
using mlir::DictionaryAttr;
using mlir::NamedAttribute;
using mlir::Operation;

//===----------------------------------------------------------------------===//
// What can be inlined
//===----------------------------------------------------------------------===//

bool cir::hasDebugValue(mlir::Type type) {
  auto integer = mlir::dyn_cast<IntType>(type);
  return integer ? !integer.isBitInt()
                 : mlir::isa<PointerType>(type) || isFloat(type);
}

bool cir::isDebugOnly(mlir::Value address) {
  auto slot = address.getDefiningOp<AllocaOp>();
  if (!slot || !slot->getDiscardableAttr(debugOnlyAttrName) ||
      !slot->hasOneUse())
    return false;
  auto store = mlir::dyn_cast<StoreOp>(*slot->user_begin());
  return store && store.getValue() != address &&
         hasDebugValue(slot.getAllocaType());
}

bool cir::isSlotAccess(Operation *op) {
  if (auto load = mlir::dyn_cast<LoadOp>(op))
    return !!load.getAddr().getDefiningOp<AllocaOp>();
  if (auto store = mlir::dyn_cast<StoreOp>(op))
    return !!store.getAddr().getDefiningOp<AllocaOp>();
  return mlir::isa<LifetimeStartOp, LifetimeEndOp>(op);
}

/// Returns whether \p op means something else in another function.
static bool needsOwnFunction(Operation *op) {
  if (auto slot = mlir::dyn_cast<AllocaOp>(op))
    return !!slot.getDynAllocSize();
  if (auto call = mlir::dyn_cast<CallOp>(op))
    return call.getMusttail() || call.getUnwindAttr() ||
           op->getDiscardableAttr("returns_twice") ||
           getLLVMAttrs(op).contains("returns_twice") ||
           getLLVMAttrs(op).contains("noduplicate");
  if (auto call = mlir::dyn_cast<LLVMIntrinsicCallOp>(op))
    return llvm::any_of(
        std::array{"address", "sponentry", "eh.", "coro.", "local",
                   "instrprof"},
        [&](StringRef part) { return call.getIntrinsicName().contains(part); });
  return mlir::isa<LabelOp, ReturnOp, VAStartOp, ReturnAddrOp, FrameAddrOp,
                   EhSetjmpOp, StackSaveOp, InlineAsmOp, CoroutineOp, TryOp,
                   TryCallOp, ResumeFlatOp, UnwindingOp, ResumeOp>(op);
}

/// An attribute that only promises something of the value can be forgotten.
static bool onlyPromises(mlir::Attribute attrs) {
  static constexpr llvm::StringLiteral promises[] = {
      "llvm.noundef",         "llvm.nonnull",
      "llvm.align",           "llvm.returned",
      "llvm.signext",         "llvm.zeroext",
      "llvm.nofpclass",       "llvm.dereferenceable_or_null",
      "llvm.dereferenceable", "llvm.dead_on_return"};
  return llvm::all_of(mlir::cast<DictionaryAttr>(attrs), [](NamedAttribute a) {
    return llvm::is_contained(promises, a.getName().getValue());
  });
}

/// Returns whether \p attr matters even to a caller that has it too.
static bool isAboutEntry(NamedAttribute attr) {
  StringRef name = attr.getName();
  return name == "naked" || name == "optnone" || name == "returns_twice" ||
         name == "noduplicate" || name == "inline-max-stacksize" ||
         name.starts_with("dontcall") ||
         name.starts_with("instrument-function");
}

bool cir::isInlinable(FuncOp callee) {
  using Linkage = GlobalLinkageKind;
  bool isExact =
      callee.getLinkage() == Linkage::ExternalLinkage
          ? callee.getDsoLocal()
          : llvm::is_contained(
                {Linkage::InternalLinkage, Linkage::PrivateLinkage,
                 Linkage::LinkOnceODRLinkage, Linkage::WeakODRLinkage,
                 Linkage::AvailableExternallyLinkage},
                callee.getLinkage());
  if (!isExact || !callee.getBody().hasOneBlock() || callee.getPersonality() ||
      callee.getTerminate() || callee.getInlineKind() == InlineKind::NoInline ||
      callee.getFunctionType().isVarArg() ||
      (callee.getArgAttrs() &&
       !llvm::all_of(*callee.getArgAttrs(), onlyPromises)) ||
      llvm::any_of(getLLVMAttrs(callee), isAboutEntry) ||
      llvm::any_of(callee->getDiscardableAttrs(), isAboutEntry))
    return false;
  Operation *end = callee.getBody().front().getTerminator();
  return mlir::isa<ReturnOp>(end) &&
         !callee.getBody()
              .walk([&](Operation *op) {
                return op != end && needsOwnFunction(op)
                           ? mlir::WalkResult::interrupt()
                           : mlir::WalkResult::advance();
              })
              .wasInterrupted();
}

/// Returns whether \p other has all of \p attrs, but for the \p free ones.
static bool isCovered(DictionaryAttr attrs, DictionaryAttr other,
                      llvm::ArrayRef<StringRef> free) {
  return attrs == other || llvm::all_of(attrs, [&](NamedAttribute attr) {
           return other.get(attr.getName()) == attr.getValue() ||
                  llvm::is_contained(free, attr.getName().getValue());
         });
}

bool cir::fitsCall(FuncOp caller, CallOp call, FuncOp callee) {
  if (caller == callee || needsOwnFunction(call) ||
      !llvm::equal(call.getOperandTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(call->getResultTypes(), callee.getResultTypes()))
    return false;
  DictionaryAttr outer = getLLVMAttrs(caller), inner = getLLVMAttrs(callee);
  constexpr llvm::StringLiteral width = "min-legal-vector-width";
  auto needed = inner.getAs<mlir::StringAttr>(width);
  bool hasVectors = !needed || needed != "0";
  return isCovered(inner, outer, {"mustprogress", "norecurse", width}) &&
         isCovered(outer, inner, {"norecurse", width}) &&
         (!hasVectors || needed == outer.get(width)) &&
         isCovered(getLLVMAttrs(call), inner, {"alwaysinline", "nobuiltin"}) &&
         isCovered(
             callee->getRawDictionaryAttrs(), caller->getRawDictionaryAttrs(),
             {CIRDialect::llvmAttrsAttrName, "nounwind", "willreturn", "hot"});
}

//===----------------------------------------------------------------------===//
// Inlining
//===----------------------------------------------------------------------===//

/// Returns the location of an inlined op, given that which it had in the
/// callee. One that names no scope was in that of the callee, \p function.
static mlir::Location getInlinedLoc(mlir::Location loc, DebugID function,
                                    mlir::Location call) {
  if (auto site = mlir::dyn_cast<mlir::CallSiteLoc>(loc))
    return mlir::CallSiteLoc::get(
        site.getCallee(), getInlinedLoc(site.getCaller(), function, call));
  if (!function)
    return call;
  return mlir::CallSiteLoc::get(
      getFusedNode(loc) ? loc : fuseWithNode(function, loc), call);
}

/// Undoes what MLIR's inliner makes of a location, which lacks the scope.
static mlir::Location removeCallSite(mlir::Location loc, mlir::Location call) {
  auto site = mlir::dyn_cast<mlir::CallSiteLoc>(loc);
  if (!site)
    return loc;
  if (site.getCaller() == call)
    return site.getCallee();
  return mlir::CallSiteLoc::get(site.getCallee(),
                                removeCallSite(site.getCaller(), call));
}

/// Makes \p op, from the top level of \p callee, a part of the caller. \p end
/// is at the end of the inlined body.
static void adopt(Operation *op, CallOp call, FuncOp callee,
                  mlir::OpBuilder &end) {
  DebugID scope = getFusedNode(callee.getLoc());
  bool cannotThrow =
      call.getNothrow() ||
      call.getSideEffect().value_or(SideEffect::All) != SideEffect::All;
  op->walk([&](Operation *part) {
    part->setLoc(getInlinedLoc(part->getLoc(), scope, call.getLoc()));
    if (auto inner = mlir::dyn_cast<CallOp>(part); inner && cannotThrow)
      inner.setNothrow(true);
  });

  auto slot = mlir::dyn_cast<AllocaOp>(op);
  if (!slot)
    return;
  // The lowering of calls knows the caller's own result by that name.
  if (slot.getName() == "__retval")
    slot.setName("retval");
  if (llvm::any_of(slot->getUsers(), llvm::IsaPred<LifetimeStartOp>) ||
      isDebugOnly(slot))
    return;
  slot.setScoped(false);
  mlir::OpBuilder start(op->getBlock(), std::next(op->getIterator()));
  LifetimeStartOp::create(start, call.getLoc(), slot);
  LifetimeEndOp::create(end, call.getLoc(), slot);
}

void cir::inlineCall(CallOp call, FuncOp callee) {
  mlir::Block &body = callee.getBody().front();
  mlir::IRMapping values;
  values.map(body.getArguments(), call.getOperands());
  mlir::OpBuilder builder(call);
  llvm::SmallVector<Operation *, 16> copies;
  for (Operation &op : body.without_terminator())
    copies.push_back(builder.clone(op, values));
  for (Operation *copy : copies)
    adopt(copy, call, callee, builder);
  if (mlir::Value result = call.getResult())
    result.replaceAllUsesWith(values.lookup(body.back().getOperand(0)));
  call.erase();
}

namespace {
struct InlinerInterface : mlir::DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *op, Operation *callable,
                       bool wouldBeCloned) const override {
    auto call = mlir::dyn_cast<CallOp>(op);
    auto callee = mlir::dyn_cast<FuncOp>(callable);
    auto caller = op->getParentOfType<FuncOp>();
    return call && callee && caller && isInlinable(callee) &&
           fitsCall(caller, call, callee);
  }
  bool isLegalToInline(mlir::Region *, mlir::Region *, bool,
                       mlir::IRMapping &) const override {
    return true;
  }
  bool isLegalToInline(Operation *, mlir::Region *, bool,
                       mlir::IRMapping &) const override {
    return true;
  }

  void processInlinedCallBlocks(
      Operation *op,
      llvm::iterator_range<mlir::Region::iterator> blocks) const override {
    auto call = mlir::cast<CallOp>(op);
    mlir::Block &block = *blocks.begin();
    auto callee = mlir::cast<FuncOp>(
        mlir::cast<mlir::CallOpInterface>(op).resolveCallable());
    block.walk([&](Operation *part) {
      part->setLoc(removeCallSite(part->getLoc(), call.getLoc()));
    });
    auto end = mlir::OpBuilder::atBlockTerminator(&block);
    for (Operation *copy :
         llvm::to_vector(llvm::make_pointer_range(block.without_terminator())))
      adopt(copy, call, callee, end);
  }
  void handleTerminator(Operation *op,
                        mlir::ValueRange results) const override {
    for (auto [result, value] : llvm::zip(results, op->getOperands()))
      result.replaceAllUsesWith(value);
  }
};
} // namespace

void cir::addInlinerInterface(CIRDialect &dialect) {
  dialect.addInterface<InlinerInterface>();
}
