//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites parameters, returns and calls into their wire form.
//
//===----------------------------------------------------------------------===//

#include "BodyRewriter.h"
#include "Coercion.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;
using mlir::Operation;
using mlir::Value;

/// Returns \p pointer, or the one that it was cast from, if that is where \p
/// value can be passed. Otherwise returns null.
static Value getAsIndirect(Value pointer, const ValuePlan &value) {
  for (Value candidate : {pointer, skipSpaceCast(pointer)})
    if (candidate.getType() == value.getIndirectType())
      return candidate;
  return {};
}

static bool isCastTo(Operation *op, mlir::Type type) {
  auto cast = mlir::dyn_cast<CastOp>(op);
  return cast && cast.getKind() == CastKind::address_space &&
         cast.getType() == type;
}

/// Returns whether the caller's memory for \p value can stand in for \p slot.
static bool canReplaceSlot(AllocaOp slot, const ValuePlan &value) {
  PointerType type = value.getIndirectType();
  auto takesIncoming = [&](mlir::OpOperand &use) {
    Operation *user = use.getOwner();
    if (slot.getType() == type)
      return !mlir::isa<LifetimeStartOp, LifetimeEndOp>(user);
    auto store = mlir::dyn_cast<StoreOp>(user);
    return store ? &use == &store.getAddrMutable()
                 : mlir::isa<LoadOp, CopyOp>(user) || isCastTo(user, type);
  };
  return !slot.getDynAllocSize() && slot.getAllocaType() == value.type &&
         Align(slot.getAlignment()) <= value.getIndirectAlign() &&
         llvm::all_of(slot->getUses(), takesIncoming);
}

/// Adds \p slot to \p dead, with its casts to the address space of \p incoming.
static void replaceSlot(AllocaOp slot, Value incoming,
                        llvm::SmallVectorImpl<Operation *> &dead) {
  for (Operation *user : slot->getUsers())
    if (isCastTo(user, incoming.getType())) {
      user->getResult(0).replaceAllUsesWith(incoming);
      dead.push_back(user);
    }
  slot.replaceAllUsesWith(incoming);
  dead.push_back(slot);
}

/// Returns whether \p op neither touches memory nor takes part in control flow.
static bool isInert(Operation *op) {
  return mlir::isa<AllocaOp>(op) ||
         (!op->getNumRegions() && mlir::isMemoryEffectFree(op));
}

/// Returns whether \p op passes on the result of a `musttail` call.
static bool isTailReturn(ReturnOp op) {
  auto call = mlir::dyn_cast_or_null<CallOp>(op->getPrevNode());
  return call && call.getMusttail() &&
         llvm::equal(op.getOperands(), call->getResults());
}

void BodyRewriter::eraseDead() {
  for (Operation *op : dead) {
    assert(op->use_empty() && "a dead op has lost its last use");
    op->erase();
  }
  dead.clear();
}

/// Is told of each indirect value that is copied.
void BodyRewriter::noteCopy(const ValuePlan &valuePlan, mlir::Location loc) {
  if (style.refusesCopies && !valuePlan.info.byVal &&
      !std::exchange(hasRefused, true))
    mlir::emitError(loc) << "copying " << valuePlan.type
                         << " is not supported; it must be loaded from, or "
                            "stored to, a "
                         << valuePlan.getIndirectType();
}

/// Appends the wire form of \p value, which is not passed indirectly. \p
/// isFresh says that memory has not changed since the value was loaded.
void BodyRewriter::send(const ValuePlan &valuePlan, Value value, bool isFresh,
                        ValueList &wire) {
  assert(valuePlan.passing != Passing::Indirect &&
         "the caller passes the address");
  if (valuePlan.passing == Passing::AsIs)
    wire.push_back(value);
  else if (valuePlan.passing == Passing::InPieces)
    Coercion(builder, valuePlan, dead).split(value, isFresh, wire);
  else if (LoadOp load = getSoleLoad(value); load && style.worksInPlace)
    dead.push_back(load);
}

/// Replaces \p value, which is not passed indirectly, by means of \p wire.
void BodyRewriter::receive(const ValuePlan &valuePlan, mlir::ValueRange wire,
                           Value value) {
  assert((valuePlan.passing != Passing::AsIs || wire.size() == 1) &&
         "a value passed as it is takes one wire value");
  if (valuePlan.passing == Passing::AsIs)
    value.replaceAllUsesWith(wire.front());
  else if (valuePlan.passing == Passing::InPieces)
    Coercion(builder, valuePlan, dead).join(wire, value);
  else if (StoreOp store = getSoleStore(value); store && style.worksInPlace)
    dead.push_back(store);
  else if (!value.use_empty())
    value.replaceAllUsesWith(builder.getPoison(valuePlan.type));
}

//===----------------------------------------------------------------------===//
// Parameters and returns
//===----------------------------------------------------------------------===//

/// The body may change the memory by another name, so it is read before that.
void BodyRewriter::receiveAliased(Address incoming, Value value) {
  auto writesLocal = [](Operation *op) {
    if (auto copy = mlir::dyn_cast<CopyOp>(op))
      return bool(getLocal(copy.getDst()));
    auto store = mlir::dyn_cast<StoreOp>(op);
    return store && getLocal(store.getAddr());
  };
  if (value.use_empty())
    return;
  StoreOp store = getSoleStore(value);
  for (Operation &op : entry) {
    if (&op == store && builder.copies(value.getType()))
      return builder.replaceFromMemory(value, incoming, dead);
    if (!isInert(&op) && !writesLocal(&op))
      break;
  }
  value.replaceAllUsesWith(builder.load(incoming, /*statesAlignment=*/true));
}

void BodyRewriter::receiveIndirect(const ValuePlan &parameter, Value value) {
  Address incoming = getIncoming(parameter);
  if (parameter.isAliased())
    return receiveAliased(incoming, value);
  mlir::OpBuilder::InsertionGuard guard(builder);
  StoreOp store = mayShare(parameter) ? getSoleStore(value) : StoreOp();
  auto slot = store ? skipSpaceCast(store.getAddr()).getDefiningOp<AllocaOp>()
                    : AllocaOp();
  bool isOwn = slot && (slot.getInit() || (style.referenceIsObject &&
                                           store->getPrevNode() == slot));
  if (isOwn && store->getBlock() == &entry) {
    // The memory is the callee's, so it can be the parameter's own storage.
    if (canReplaceSlot(slot, parameter)) {
      // The location names the variable for the debugger.
      incoming.pointer.setLoc(slot.getLoc());
      dead.push_back(store);
      return replaceSlot(slot, incoming.pointer, dead);
    }
    builder.setInsertionPoint(store);
  }
  if (!value.use_empty())
    noteCopy(parameter, value.user_begin()->getLoc());
  if (parameter.info.byVal)
    builder.replaceFromMemory(value, incoming, dead);
  else
    value.replaceAllUsesWith(builder.load(incoming));
}

void BodyRewriter::rewriteParameters() {
  // The wire arguments go in front, so that they have their final indices.
  llvm::SmallVector<Value> sources(entry.getArguments());
  llvm::ArrayRef<mlir::Type> types = plan.wireType.getInputs();
  unsigned count = 0;
  auto addUpTo = [&](unsigned end, mlir::Location loc) {
    for (; count < end; ++count)
      entry.insertArgument(count, types[count], loc);
  };
  addUpTo(plan.hasSRet(), entry.getParentOp()->getLoc());
  for (auto [arg, source] : llvm::zip_equal(plan.args, sources))
    addUpTo(arg.firstWire + arg.numWire, source.getLoc());
  assert(count == types.size() && "each wire argument belongs to a parameter");

  builder.setInsertionPointToStart(&entry);
  for (auto [arg, source] : llvm::zip_equal(plan.args, sources)) {
    builder.setLoc(source.getLoc());
    if (arg.passing == Passing::Indirect)
      receiveIndirect(arg, source);
    else
      receive(arg, entry.getArguments().slice(arg.firstWire, arg.numWire),
              source);
  }
  eraseDead();
  entry.eraseArguments(count, sources.size());
}

void BodyRewriter::rewriteReturn(ReturnOp op) {
  builder.moveBefore(op);
  Value value = op.getOperand(0);
  llvm::SmallVector<Value, 2> wire;
  if (!plan.hasSRet()) {
    send(plan.result, value, /*isFresh=*/false, wire);
  } else if (LoadOp load = getSoleLoad(value);
             load && load->getNextNode() == op &&
             skipSpaceCast(load.getAddr()) == entry.getArgument(0)) {
    dead.push_back(load);
  } else {
    if (!value.getDefiningOp<ConstantOp>())
      noteCopy(plan.result, op.getLoc());
    builder.store(value, getIncoming(plan.result));
  }

  if (!plan.wireType.hasVoidReturn() && wire.size() != 1) {
    Value bundle = builder.getPoison(plan.wireType.getReturnType());
    for (auto [index, piece] : llvm::enumerate(wire))
      bundle = InsertMemberOp::create(builder, bundle, index, piece);
    wire = {bundle};
  }
  op->setOperands(wire);
  eraseDead();
}

/// Returns the slot that the function's result passes through, if it has one.
static AllocaOp findResultSlot(llvm::ArrayRef<ReturnOp> returns) {
  for (ReturnOp op : returns)
    if (auto load = op.getOperand(0).getDefiningOp<LoadOp>())
      if (auto slot = skipSpaceCast(load.getAddr()).getDefiningOp<AllocaOp>())
        if (slot.getName() == "__retval" ||
            slot->hasAttr(CIRDialect::returnSlotAttrName))
          return slot;
  return {};
}

void BodyRewriter::rewriteReturns(llvm::ArrayRef<ReturnOp> returns) {
  if (plan.result.passing == Passing::AsIs)
    return;
  if (AllocaOp slot = plan.hasSRet() ? findResultSlot(returns) : AllocaOp();
      slot && canReplaceSlot(slot, plan.result)) {
    replaceSlot(slot, entry.getArgument(0), dead);
    eraseDead();
  }
  for (ReturnOp op : returns)
    if (!isTailReturn(op))
      rewriteReturn(op);
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

/// Returns whether \p load reads a temporary that was filled just for it, so
/// that a callee may overwrite it.
static bool readsOwnTemporary(LoadOp load) {
  Value slot = load.getAddr();
  if (!slot.getDefiningOp<AllocaOp>() || !slot.hasNUses(2))
    return false;
  // The limit keeps the pass linear. A longer gap only costs a copy.
  constexpr unsigned maxDistance = 64;
  Operation *op = load->getPrevNode();
  for (unsigned i = 0; op && i < maxDistance; ++i, op = op->getPrevNode()) {
    if (mlir::isa<LabelOp>(op) || op->getNumRegions())
      return false;
    if (auto store = mlir::dyn_cast<StoreOp>(op);
        store && store.getAddr() == slot)
      return true;
    if (auto call = mlir::dyn_cast<CallOp>(op);
        call && llvm::is_contained(call.getArgOperands(), slot))
      return call.getArgOperands().front() == slot && call.getArgAttrs() &&
             mlir::cast<mlir::DictionaryAttr>(call.getArgAttrsAttr()[0])
                 .contains("llvm.sret");
  }
  return false;
}

/// Creates the memory for an indirect argument or result.
Address BodyRewriter::createCallSlot(const ValuePlan &value,
                                     llvm::StringRef name) {
  Align align = value.getIndirectAlign();
  if (!style.worksInPlace)
    return builder.createSlot(value.type, align, name);
  return builder.createEntrySlot(
      value.type, std::max(align, builder.layout.getAlign(value.type)), name);
}

/// Returns the address of what \p load reads, if the callee can have it.
Value BodyRewriter::findAddress(const ValuePlan &arg, LoadOp load,
                                bool isFresh) const {
  bool isAligned = builder.getAddress(load).align >= arg.getIndirectAlign();
  // With a made-up target, only a local is taken for an object.
  bool isObject =
      !arg.info.byVal &&
      (style.referenceIsObject ||
       (style.copiesRecords && isAligned && getLocal(load.getAddr())));
  // The call copies a byval argument, and the callee an aliased one.
  bool isSafe = isFresh && isAligned &&
                (arg.info.byVal ? style.worksInPlace || style.copiesRecords
                                : readsOwnTemporary(load));
  return isObject || isSafe ? getAsIndirect(load.getAddr(), arg) : Value();
}

/// Returns the pointer to pass for \p value. \p isFresh is as for `send`.
Value BodyRewriter::sendIndirect(const ValuePlan &arg, Value value,
                                 bool isFresh) {
  LoadOp load = getSoleLoad(value);
  if (Value address = load ? findAddress(arg, load, isFresh) : Value()) {
    dead.push_back(load);
    return address;
  }

  if (!value.getDefiningOp<ConstantOp>())
    noteCopy(arg, builder.getLoc());
  mlir::OpBuilder::InsertionGuard guard(builder);
  llvm::StringRef name = arg.info.byVal && !arg.isAliased() ? "byval" : "byref";
  if (load && builder.copies(arg.type)) {
    builder.setInsertionPoint(load);
    Address slot = createCallSlot(arg, name);
    builder.copy(builder.getAddress(load), slot);
    dead.push_back(load);
    return builder.castPointer(slot.pointer, arg.getIndirectType());
  }
  if (!style.worksInPlace)
    load = {};

  // A store straight after its load is one copy.
  Address slot = createCallSlot(arg, name);
  if (load && markLifetimes && load->getBlock() == builder.getBlock()) {
    builder.setInsertionPoint(load);
    LifetimeStartOp::create(builder, slot.pointer);
    liveCopies.push_back(slot.pointer);
  }
  if (load)
    builder.setInsertionPointAfter(load);
  builder.store(value, slot);
  return builder.castPointer(slot.pointer, arg.getIndirectType());
}

StoreOp callconv::findResultStore(CallOp call, const ValuePlan &result,
                                  const MemoryBuilder &builder) {
  StoreOp store = getSoleStore(call.getResult());
  if (!store || store->getBlock() != call->getBlock() ||
      !getAsIndirect(store.getAddr(), result))
    return {};
  if ((needsCheck(result, builder.style) || store.getAlignment()) &&
      builder.getAddress(store).align < result.getIndirectAlign())
    return {};
  for (Operation *op = call->getNextNode(); op != store; op = op->getNextNode())
    if (!op || !isInert(op) || op == store.getAddr().getDefiningOp())
      return {};
  return store;
}

/// Replaces the result of \p call, which comes back in registers or not at all.
void BodyRewriter::receiveResult(CallOp call, CallOp wireCall,
                                 const ValuePlan &result) {
  llvm::SmallVector<Value, 2> wire(wireCall->getResults());
  if (result.passing == Passing::InPieces && result.pieces.size() != 1) {
    wire.clear();
    for (auto [index, piece] : llvm::enumerate(result.pieces))
      wire.push_back(ExtractMemberOp::create(builder, piece.type,
                                             wireCall.getResult(), index));
  }
  receive(result, wire, call.getResult());
}

/// A tail call has no frame to keep anything in. It hands on the memory that
/// this function was given, and its result must need no conversion.
llvm::LogicalResult BodyRewriter::checkMustTail(CallOp call,
                                                const WirePlan &callee) {
  auto isSame = [](const ValuePlan &a, const ValuePlan &b) {
    return a.type == b.type && a.info == b.info;
  };
  auto next = mlir::dyn_cast_or_null<ReturnOp>(call->getNextNode());
  if (plan.result.passing != Passing::AsIs ||
      callee.result.passing != Passing::AsIs) {
    if (!next || !isTailReturn(next))
      return call.emitOpError("is musttail, so its result must be returned");
    if (!isSame(plan.result, callee.result))
      return call.emitOpError(
          "is musttail, but its result is not passed as the caller's is");
  }
  if (llvm::any_of(callee.args, std::mem_fn(&ValuePlan::isAliased)))
    return call.emitOpError("is musttail, but has an argument that is 'byref'");
  for (auto [index, arg] : llvm::enumerate(callee.args))
    if (arg.passing == Passing::Indirect &&
        (index >= plan.args.size() || !isSame(arg, plan.args[index])))
      return call.emitOpError() << "is musttail, but argument " << index
                                << " is not passed as the caller's is";
  return llvm::success();
}

CallOp BodyRewriter::rewriteCall(const PlannedCall &planned, Value target) {
  CallOp call = planned.call;
  const WirePlan &callee = *planned.plan;
  bool isTail = call.getMusttail();
  if (isTail && failed(checkMustTail(call, callee)))
    return {};

  llvm::SmallPtrSet<Operation *, 8> freshLoads;
  for (Operation *op = call->getPrevNode();
       op && (mlir::isa<LoadOp>(op) || isInert(op)); op = op->getPrevNode())
    freshLoads.insert(op);

  builder.moveBefore(call);
  llvm::SmallVector<Value> operands;
  if (target)
    operands.push_back(target);

  const ValuePlan &result = callee.result;
  Address resultSlot;
  if (callee.hasSRet() && isTail) {
    operands.push_back(entry.getArgument(0));
  } else if (StoreOp store = planned.resultStore) {
    operands.push_back(getAsIndirect(store.getAddr(), result));
    dead.push_back(store);
  } else if (callee.hasSRet()) {
    // An object that is handed on as this function's result is built there.
    bool isObject = style.copiesRecords && !result.info.byVal;
    resultSlot = createCallSlot(result, isObject ? "" : "sret");
    if (!llvm::all_of(call->getUsers(), llvm::IsaPred<ReturnOp>))
      noteCopy(result, call.getLoc());
    if (isObject)
      resultSlot.pointer.getDefiningOp()->setAttr(
          CIRDialect::returnSlotAttrName, builder.getUnitAttr());
    operands.push_back(
        builder.castPointer(resultSlot.pointer, result.getIndirectType()));
  }

  for (auto [index, arg, value] :
       llvm::enumerate(callee.args, call.getArgOperands())) {
    // A tail call overwrites this function's parameters as it goes.
    bool isFresh = !isTail && freshLoads.contains(value.getDefiningOp());
    // In `x = f(x)`, the callee writes to `x` while it still has the address.
    isFresh &= !(arg.isAliased() && planned.resultStore);
    if (arg.info.paddingType)
      operands.push_back(builder.getPoison(arg.info.paddingType));
    if (arg.passing != Passing::Indirect) {
      send(arg, value, isFresh, operands);
    } else if (isTail) {
      Address incoming = getIncoming(plan.args[index]);
      builder.store(value, incoming);
      operands.push_back(incoming.pointer);
    } else {
      operands.push_back(sendIndirect(arg, value, isFresh));
    }
  }

  assert(operands.size() == callee.wireType.getInputs().size() + !!target &&
         "the call and its plan agree on the wire arguments");
  auto wireCall = CallOp::create(builder, mlir::FlatSymbolRefAttr(),
                                 callee.wireType.getResults(), operands);
  wireCall.getProperties() = call.getProperties();
  wireCall->setDiscardableAttrs(call->getDiscardableAttrDictionary());
  if (target)
    wireCall.removeCalleeAttr();
  for (Value copy : std::exchange(liveCopies, {}))
    LifetimeEndOp::create(builder, copy);

  if (isTail && result.passing != Passing::AsIs)
    call->getNextNode()->setOperands(wireCall->getResults());
  else if (resultSlot.pointer && !call->use_empty())
    builder.replaceFromMemory(call.getResult(), resultSlot, dead);
  else if (!callee.hasSRet() && call.getResult())
    receiveResult(call, wireCall, result);

  // The call uses the dead loads, and a dead store uses the call.
  call->dropAllReferences();
  eraseDead();
  call.erase();
  return wireCall;
}
