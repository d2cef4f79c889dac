//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns cleanups during unwinding, and handlers, into landing pads.
//
//===----------------------------------------------------------------------===//

#include "Unwinding.h"
#include "Coroutines.h"
#include "mlir/IR/IRMapping.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace cir;
using mlir::ImplicitLocOpBuilder;
using mlir::Operation;
using mlir::Region;
using mlir::Value;

UnwindLowering::Stop::Stop(Stop *outer, mlir::ArrayAttr clauses)
    : outer(outer), clauses(clauses),
      withClauses(clauses ? this : (outer ? outer->withClauses : nullptr)),
      hasCleanup(!clauses || (outer && outer->hasCleanup)) {}

bool UnwindLowering::takesExceptions(Operation *op) {
  auto scope = mlir::dyn_cast<CleanupScopeOp>(op);
  return scope ? scope.getKind() != CleanupKind::Normal : mlir::isa<TryOp>(op);
}

static bool mayUnwind(CallOp call) {
  return !call.getNothrow() && !call.getMusttail() && !call.getUnwindAttr() &&
         call.getSideEffect().value_or(SideEffect::All) == SideEffect::All;
}

/// Puts a plain scope with \p body in front of \p op.
static void keepBody(Operation *op, Region &body) {
  mlir::OpBuilder builder(op);
  ScopeOp::create(builder, op->getLoc()).getScopeRegion().takeBody(body);
}

mlir::StringAttr UnwindLowering::createLabel(llvm::StringRef kind) {
  return mlir::StringAttr::get(function.getContext(),
                               "." + kind + "." + llvm::Twine(numLabels++));
}

//===----------------------------------------------------------------------===//
// Pads
//===----------------------------------------------------------------------===//

/// The unwinder enters a frame once, so a pad lists what any handler around it
/// can take.
mlir::ArrayAttr UnwindLowering::collectClauses(const Stop &stop) {
  llvm::SmallSetVector<mlir::Attribute, 4> clauses;
  for (const Stop *next = stop.withClauses; next;
       next = next->outer ? next->outer->withClauses : nullptr) {
    clauses.insert_range(next->clauses);
    if (mlir::isa<mlir::UnitAttr>(clauses.back()))
      break;
  }
  return mlir::ArrayAttr::get(function.getContext(), clauses.getArrayRef());
}

/// Starts a pad at the insertion point, and goes on where its ways in meet.
void UnwindLowering::beginPad(ImplicitLocOpBuilder &builder, const Stop &stop) {
  if (!header) {
    mlir::MLIRContext *context = function.getContext();
    Layout layout(function->getParentOfType<mlir::ModuleOp>());
    auto atEntry = mlir::OpBuilder::atBlockBegin(&function.front());
    auto addSlot = [&](mlir::Type type, llvm::StringRef name) {
      return AllocaOp::create(atEntry, function.getLoc(),
                              PointerType::get(type), /*dynAllocSize=*/Value(),
                              name, layout.getAlign(type).value());
    };
    header = addSlot(PointerType::get(VoidType::get(context)), "exception");
    selector = addSlot(IntType::get(context, 32, true), "selector");
  }
  builder.createBlock(&PadOp::create(builder).getBody());
  if (stop.landing) {
    LabelOp::create(builder, stop.landing);
    mlir::ArrayAttr clauses = collectClauses(stop);
    bool catchesAll = !clauses.empty() &&
                      mlir::isa<mlir::UnitAttr>(clauses.getValue().back());
    auto arrival = InflightExceptionOp::create(
        builder, getPointee(header), getPointee(selector),
        stop.hasCleanup && !catchesAll, clauses);
    StoreOp::create(builder, arrival.getHeader(), header);
    StoreOp::create(builder, arrival.getSelector(), selector);
  }
  if (stop.action)
    LabelOp::create(builder, stop.action);
}

void UnwindLowering::goOn(ImplicitLocOpBuilder &builder, Stop *outer) {
  if (!outer) {
    Value exception = LoadOp::create(builder, header);
    ResumeFlatOp::create(builder, exception, LoadOp::create(builder, selector));
    return;
  }
  if (!outer->action)
    actions.insert(outer->action = createLabel("unwind"));
  GotoOp::create(builder, outer->action);
}

void UnwindLowering::finish() {
  if (!terminate || (!terminate->landing && !terminate->action))
    return;
  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  // The slots have to come first.
  builder.setInsertionPointAfterValue(selector);
  beginPad(builder, *terminate);
  CallOp::create(builder, function.getTerminateAttr(), mlir::TypeRange(),
                 Value(LoadOp::create(builder, header)))
      .setNothrow(true);
  UnreachableOp::create(builder);
}

//===----------------------------------------------------------------------===//
// Cleanups and handlers
//===----------------------------------------------------------------------===//

static bool hasTry(Region &region) {
  return region.walk([](TryOp) { return mlir::WalkResult::interrupt(); })
      .wasInterrupted();
}

void UnwindLowering::lowerCleanup(CleanupScopeOp op, Stop *outer) {
  Stop stop(outer, nullptr);
  // An exception that leaves a cleanup during unwinding runs none of the
  // cleanups
  // in that. Otherwise the copies would double at each level.
  walk(op.getBodyRegion(), outsideCopy == outer ? outer : &stop);
  bool runsNormally = op.getKind() == CleanupKind::All;
  if (stop.landing || stop.action) {
    ImplicitLocOpBuilder builder(op.getLoc(), op->getNextNode());
    beginPad(builder, stop);
    // An exception that the cleanup catches would take the place of this one.
    llvm::SmallVector<std::pair<Value, Value>, 2> saved;
    if (hasTry(op.getCleanupRegion()))
      for (Value slot : {header, selector})
        saved.emplace_back(LoadOp::create(builder, slot), slot);
    Region &copy = ScopeOp::create(builder).getScopeRegion();
    if (mlir::IRMapping values; runsNormally)
      op.getCleanupRegion().cloneInto(&copy, values);
    else
      copy.takeBody(op.getCleanupRegion());
    llvm::SaveAndRestore restore(
        outsideCopy, std::optional(terminate ? &*terminate : outer));
    walk(copy, *outsideCopy);
    for (auto [value, slot] : saved)
      StoreOp::create(builder, value, slot);
    goOn(builder, outer);
  }
  if (runsNormally) {
    walk(op.getCleanupRegion(), outer);
    op.setKind(CleanupKind::Normal);
  } else {
    keepBody(op, op.getBodyRegion());
    op.erase();
  }
}

Value UnwindLowering::matches(ImplicitLocOpBuilder &builder,
                              mlir::Attribute clause) {
  Value found = LoadOp::create(builder, selector);
  mlir::Type type = found.getType();
  if (auto view = mlir::dyn_cast<GlobalViewAttr>(clause))
    return CmpOp::create(builder, CmpOpKind::eq, found,
                         EHTypeIdOp::create(builder, type, view.getSymbol()));
  return CmpOp::create(builder, CmpOpKind::lt, found,
                       ConstantOp::create(builder, getIntAttr(type, 0)));
}

/// Moves \p handler to the insertion point, and ends the block after it.
void UnwindLowering::lowerHandler(ImplicitLocOpBuilder &builder,
                                  Region &handler, Stop *outer) {
  Value exception = LoadOp::create(builder, header);
  for (Operation *user :
       llvm::make_early_inc_range(handler.getArgument(0).getUsers())) {
    auto address = mlir::dyn_cast<EHHeaderOp>(user);
    if (!address) {
      user->emitOpError("needs cir-cxxabi-lowering first");
      failed = true;
      continue;
    }
    Value cast = exception;
    if (address.getType() != exception.getType())
      cast =
          CastOp::create(builder, address.getType(), CastKind::bitcast, cast);
    address.replaceAllUsesWith(cast);
    address.erase();
  }
  Region &body = ScopeOp::create(builder).getScopeRegion();
  YieldOp::create(builder);
  body.takeBody(handler);
  if (failed)
    return;
  body.eraseArgument(0);
  walk(body, outer);
}

void UnwindLowering::lowerTry(TryOp op, Stop *outer) {
  Stop stop(outer, op.getClauses());
  if (llvm::count_if(collectClauses(stop), llvm::IsaPred<mlir::ArrayAttr>) >
      1) {
    op.emitOpError("with a filter cannot be inside another");
    failed = true;
  }
  walk(op.getBody(), &stop);
  keepBody(op, op.getBody());
  if (stop.landing || stop.action ||
      llvm::any_of(op.getHandlers(), hasSideEntry)) {
    ImplicitLocOpBuilder builder(op.getLoc(), op);
    beginPad(builder, stop);
    bool catchesAll = false;
    for (auto [clause, handler] :
         llvm::zip(op.getClauses(), op.getHandlers())) {
      catchesAll = mlir::isa<mlir::UnitAttr>(clause);
      if (catchesAll) {
        lowerHandler(builder, handler, outer);
        break;
      }
      auto test = IfOp::create(builder, matches(builder, clause));
      YieldOp::create(builder);
      builder.createBlock(&test.getThenRegion());
      lowerHandler(builder, handler, outer);
      builder.createBlock(&test.getElseRegion());
    }
    if (!catchesAll)
      goOn(builder, outer);
  }
  op.erase();
}

void UnwindLowering::visit(Operation *op, Stop *stop) {
  if (auto call = mlir::dyn_cast<CallOp>(op)) {
    if (!stop || !mayUnwind(call))
      return;
    if (!stop->landing)
      stop->landing = createLabel("landing");
    call.setUnwindAttr(stop->landing);
  } else if (mlir::isa<ThrowOp, EndCatchOp, DynamicCastOp>(op)) {
    if (!std::exchange(failed, true))
      op->emitOpError("needs cir-cxxabi-lowering first");
  } else if (mlir::isa<CoroUnwindOp>(op)) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    builder.createBlock(
        &IfOp::create(builder, endByUnwinding(builder)).getThenRegion());
    goOn(builder, nullptr);
    op->erase();
  } else if (!takesExceptions(op)) {
    for (Region &region : op->getRegions())
      walk(region, stop);
  } else if (auto scope = mlir::dyn_cast<CleanupScopeOp>(op)) {
    lowerCleanup(scope, stop);
  } else {
    lowerTry(mlir::cast<TryOp>(op), stop);
  }
}

void UnwindLowering::walk(Region &region, Stop *stop) {
  for (mlir::Block &block : region)
    for (Operation &op : llvm::make_early_inc_range(block))
      visit(&op, stop);
}

ScopeOp UnwindLowering::lower(Operation *op) {
  assert(takesExceptions(op) && "the op has nothing to lower");
  mlir::OpBuilder builder(op);
  if (function.getTerminateAttr() && !terminate)
    terminate.emplace(nullptr, builder.getArrayAttr(builder.getUnitAttr()));
  auto scope = ScopeOp::create(builder, op->getLoc());
  builder.createBlock(&scope.getScopeRegion());
  op->moveBefore(YieldOp::create(builder, op->getLoc()));
  visit(op, nullptr);
  return scope;
}
