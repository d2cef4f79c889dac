//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cir-inline-wrappers. Most functions of a C++ file only name a member or pass
// their arguments on. LLVM would run its whole pipeline on each of them before
// it inlined it.
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/AttrTypeSubElements.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "clang/CIR/Dialect/IR/DebugInfo.h"
#include "clang/CIR/Dialect/IR/Inlining.h"
#include "clang/CIR/Transforms/Passes.h"

namespace cir {
#define GEN_PASS_DEF_INLINEWRAPPERS
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

using namespace cir;
using mlir::Operation;

/// A wrapper is no larger than its call, give or take, and adds only a few
/// bytes of records to the frame.
static constexpr unsigned maxCost = 12, callCost = 6, maxBytes = 64;
/// How many ops a wrapper may have of its own, and how many others it may hold.
/// These keep the pass linear.
static constexpr unsigned maxOps = 128, maxInlined = 12;

namespace {
struct Function {
  FuncOp op;
  llvm::SmallVector<CallOp, 0> calls;
  enum : uint8_t { Unseen, Open, Done } state = Unseen;
  bool isWrapper = false, isNamed = false, wasInlined = false;
  bool isLive = false;
  unsigned numOps = 0, numInlined = 0;
};

struct InlineWrappersPass : impl::InlineWrappersBase<InlineWrappersPass> {
  void runOnOperation() override;
};

class WrapperInliner {
public:
  explicit WrapperInliner(mlir::ModuleOp module);
  void run();

private:
  Function *find(mlir::FlatSymbolRefAttr name) {
    return name ? byName.lookup(name.getAttr()) : nullptr;
  }
  void finish(Function &function);
  void eraseUnused();

  mlir::ModuleOp module;
  Layout layout;
  std::vector<Function> functions;
  llvm::DenseMap<mlir::StringAttr, Function *> byName;
  bool definesAllocator = false;
};
} // namespace

static bool isBuiltin(CallOp call) {
  return getLLVMAttrs(call).contains("builtin");
}

/// Returns whether \p function is small, and has no branch. What is only there
/// for a debugger does not count, so that `-g` changes no choice.
static bool isTiny(FuncOp function, const Layout &layout) {
  uint64_t cost = 0, bytes = 0;
  auto count = [&](Operation *op) {
    if (isSlotAccess(op))
      return mlir::WalkResult::advance();
    if (auto slot = mlir::dyn_cast<AllocaOp>(op))
      bytes += mlir::isa<RecordType, ArrayType>(slot.getAllocaType())
                   ? layout.getSize(slot.getAllocaType())
                   : 0;
    else if (mlir::isa<CallOp>(op))
      cost += callCost;
    else if (!mlir::isa<CastOp, ConstantOp, GetGlobalOp, GetMemberOp, ScopeOp,
                        BaseClassAddrOp, YieldOp, ReturnOp>(op))
      ++cost;
    bool branches = op->getNumRegions() && !mlir::isa<ScopeOp>(op);
    return branches || cost > maxCost || bytes > maxBytes
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  return !function.getBody()
              .walk<mlir::WalkOrder::PreOrder>(count)
              .wasInterrupted();
}

/// Replaces the loads of \p slot by the one value that is stored in it.
static void forward(AllocaOp slot, FuncOp function) {
  if (!hasDebugValue(slot.getAllocaType()) && slot.getName() != "__retval")
    return;
  StoreOp store;
  llvm::SmallVector<LoadOp> loads;
  for (Operation *user : slot->getUsers()) {
    if (auto load = mlir::dyn_cast<LoadOp>(user); load && load.isSimple())
      loads.push_back(load);
    else if (store || !(store = mlir::dyn_cast<StoreOp>(user)))
      return;
  }
  if (!store || store.getIsVolatile() || store.getMemOrderAttr() ||
      store.getValue() == slot || store->getBlock() != slot->getBlock() ||
      !llvm::all_of(loads, [&](LoadOp load) {
        Operation *user = store->getBlock()->findAncestorOpInBlock(*load);
        return user && store->isBeforeInBlock(user);
      }))
    return;
  for (LoadOp load : loads) {
    load.replaceAllUsesWith(store.getValue());
    load.erase();
  }
  if (slot.getName() != "__retval" && getFusedNode(slot.getLoc()) &&
      slot.getLoc() != function.getLoc())
    return slot->setDiscardableAttr(debugOnlyAttrName,
                                    mlir::UnitAttr::get(slot.getContext()));
  store.erase();
  slot.erase();
}

/// Most parameters never change, and so need no slot in any function.
static void forwardParameters(FuncOp function) {
  if (getLLVMAttrs(function).contains("optnone"))
    return;
  for (mlir::Value parameter : function.getArguments()) {
    if (!parameter.hasOneUse())
      continue;
    if (auto store = mlir::dyn_cast<StoreOp>(*parameter.user_begin()))
      if (auto slot = store.getAddr().getDefiningOp<AllocaOp>())
        forward(slot, function);
  }
}

/// Calls that a macro makes have one location, and a debugger has to tell their
/// inlined bodies apart.
static void makeDistinct(CallOp call, unsigned number) {
  mlir::MLIRContext *context = call.getContext();
  auto fused = mlir::dyn_cast<mlir::FusedLoc>(call.getLoc());
  llvm::SmallVector<mlir::Location, 2> parts = {call.getLoc()};
  if (fused)
    parts.assign(fused.getLocations());
  parts.push_back(mlir::NameLoc::get(
      mlir::StringAttr::get(context, "call " + llvm::Twine(number))));
  call->setLoc(mlir::FusedLoc::get(context, parts,
                                   fused ? fused.getMetadata() : nullptr));
}

WrapperInliner::WrapperInliner(mlir::ModuleOp module)
    : module(module), layout(module) {
  for (FuncOp op : module.getOps<FuncOp>())
    if (!op.getBody().empty())
      functions.emplace_back().op = op;
  for (Function &function : functions)
    byName[function.op.getSymNameAttr()] = &function;

  mlir::AttrTypeWalker names;
  names.addWalk([&](mlir::FlatSymbolRefAttr name) {
    if (Function *function = find(name))
      function->isNamed = true;
  });
  names.addWalk([](mlir::Type) { return mlir::WalkResult::skip(); });
  auto walkNames = [&](mlir::Attribute attr) {
    if (attr)
      names.walk<mlir::WalkOrder::PreOrder>(attr);
  };
  for (llvm::StringRef list :
       {CIRDialect::ctorsAttrName, CIRDialect::dtorsAttrName})
    if (mlir::Attribute entries = module->getAttr(list))
      entries.walk([&](mlir::StringAttr name) {
        walkNames(mlir::FlatSymbolRefAttr::get(name));
      });
  for (Operation &symbol : *module.getBody()) {
    auto op = mlir::dyn_cast<FuncOp>(symbol);
    Function *function = op ? byName.lookup(op.getSymNameAttr()) : nullptr;
    symbol.walk([&](Operation *op) {
      if (function)
        ++function->numOps;
      if (auto call = mlir::dyn_cast<CallOp>(op); call && function) {
        // LLVM may leave out an allocation, but stock Clang's order of inlining
        // mostly keeps those that go to the file's own `operator new`.
        definesAllocator |= find(call.getCalleeAttr()) && isBuiltin(call);
        if (find(call.getCalleeAttr()))
          function->calls.push_back(call);
      } else if (auto address = mlir::dyn_cast<GetGlobalOp>(op)) {
        walkNames(address.getNameAttr());
      } else if (auto constant = mlir::dyn_cast<ConstantOp>(op)) {
        if (!mlir::isa<IntAttr>(constant.getValue()))
          walkNames(constant.getValue());
      } else if (mlir::isa<mlir::SymbolUserOpInterface, ComplexMulOp,
                           ComplexDivOp, InflightExceptionOp>(op)) {
        walkNames(op->getAttrDictionary());
      }
    });
  }
}

/// Inlines into \p function, whose callees are done unless they call it back.
void WrapperInliner::finish(Function &function) {
  FuncOp op = function.op;
  llvm::SmallDenseMap<mlir::Location, unsigned> places;
  for (CallOp call : std::exchange(function.calls, {})) {
    Function &callee = *find(call.getCalleeAttr());
    if (callee.isWrapper && fitsCall(op, call, callee.op)) {
      if (getFusedNode(op.getLoc()))
        if (unsigned earlier = places[call.getLoc()]++)
          makeDistinct(call, earlier);
      inlineCall(call, callee.op);
      function.numInlined += 1 + callee.numInlined;
      callee.wasInlined = true;
    }
  }
  function.state = Function::Done;

  // LLVM knows more of the C library's functions than their inline bodies say.
  bool isOfLibrary =
      op.getLinkage() == GlobalLinkageKind::AvailableExternallyLinkage &&
      !op.getSymName().starts_with("_Z");
  function.isWrapper = !isOfLibrary && function.numOps <= maxOps &&
                       function.numInlined <= maxInlined &&
                       isTiny(op, layout) && isInlinable(op);
  if (!function.isWrapper)
    return forwardParameters(op);
  for (AllocaOp slot : llvm::to_vector(op.getBody().getOps<AllocaOp>()))
    forward(slot, op);
}

void WrapperInliner::eraseUnused() {
  auto forEachCallee = [&](Function &function, auto visit) {
    function.op.walk([&](CallOp call) {
      if (Function *callee = find(call.getCalleeAttr()))
        visit(*callee);
    });
  };
  auto isKept = [](Function &function) {
    FuncOp op = function.op;
    bool isInline = op.getLinkage() == GlobalLinkageKind::LinkOnceODRLinkage &&
                    !op.getUsed() && !op.getRetain() &&
                    !op.getGlobalCtorPriority() && !op.getGlobalDtorPriority();
    return !function.wasInlined || function.isNamed || op.getComdatName() ||
           op.getAnnotations() || !(isInline || op.canDiscardOnUseEmpty());
  };
  llvm::SmallVector<Function *> pending;
  for (Function &function : functions)
    if ((function.isLive = isKept(function)))
      pending.push_back(&function);
  while (!pending.empty())
    forEachCallee(*pending.pop_back_val(), [&](Function &callee) {
      if (!std::exchange(callee.isLive, true))
        pending.push_back(&callee);
    });
  for (Function &function : functions)
    if (!function.isLive)
      function.op.erase();
}

void WrapperInliner::run() {
  if (definesAllocator)
    return;
  llvm::SmallVector<Function *> stack =
      llvm::to_vector(llvm::make_pointer_range(functions));
  while (!stack.empty()) {
    Function &function = *stack.back();
    if (function.state != Function::Unseen) {
      stack.pop_back();
      if (function.state == Function::Open)
        finish(function);
      continue;
    }
    function.state = Function::Open;
    for (CallOp call : function.calls)
      if (Function *callee = find(call.getCalleeAttr());
          callee->state == Function::Unseen)
        stack.push_back(callee);
  }
  if (llvm::any_of(functions, [](Function &f) { return f.wasInlined; }))
    eraseUnused();
}

void InlineWrappersPass::runOnOperation() {
  WrapperInliner(getOperation()).run();
}
