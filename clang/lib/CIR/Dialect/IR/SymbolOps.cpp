//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Functions, globals and calls: their verifiers, and their symbol and call
// interfaces.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/StringSet.h"

using namespace cir;
using llvm::LogicalResult;
using llvm::StringRef;
using mlir::OperationState;
using mlir::Type;

template <typename OpT> static bool canDiscard(OpT op) {
  return !op.getUsed() && !op.getRetain() &&
         (op.isDeclaration() ||
          llvm::is_contained({GlobalLinkageKind::InternalLinkage,
                              GlobalLinkageKind::PrivateLinkage,
                              GlobalLinkageKind::AvailableExternallyLinkage},
                             op.getLinkage()));
}

/// Checks that \p name, if there is one, is a function or a global.
static LogicalResult verifyTarget(mlir::Operation *op,
                                  mlir::FlatSymbolRefAttr name,
                                  mlir::SymbolTableCollection &symbols) {
  if (name && !mlir::isa_and_present<FuncOp, GlobalOp>(
                  symbols.lookupNearestSymbolFrom(op, name)))
    return op->emitOpError() << name << " is not a function or a global";
  return llvm::success();
}

//===----------------------------------------------------------------------===//
// cir.func
//===----------------------------------------------------------------------===//

void FuncOp::build(mlir::OpBuilder &builder, OperationState &state,
                   StringRef name, FuncType type) {
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.function_type = mlir::TypeAttr::get(type);
  state.addRegion();
}

LogicalResult FuncOp::verify() {
  if (getAliasee() && !getBody().empty())
    return emitOpError("function alias shall not have a body");
  if (!getBody().empty() + !!getAliasee() + !!getResolver() > 1)
    return emitOpError("has more than one of a body, an alias and a resolver");
  if (getLinkage() == GlobalLinkageKind::CommonLinkage ||
      getLinkage() == GlobalLinkageKind::AppendingLinkage)
    return emitOpError() << "cannot have " << stringifyEnum(getLinkage())
                         << " linkage";
  for (Type type :
       llvm::concat<const Type>(getArgumentTypes(), getResultTypes()))
    if (!isValueType(type))
      return emitOpError() << "cannot pass or return " << type;
  return llvm::success();
}

LogicalResult FuncOp::verifyRegions() {
  llvm::StringMap<LabelOp> labels;
  llvm::SmallVector<std::pair<mlir::Operation *, StringRef>> uses;
  mlir::WalkResult walk =
      getBody().walk([&](mlir::Operation *op) -> mlir::WalkResult {
        if (op->getNumRegions() && op->getDialect() != (*this)->getDialect())
          return op->emitOpError("has regions that CIR cannot jump through");
        if (auto label = mlir::dyn_cast<LabelOp>(op);
            label && !labels.try_emplace(label.getLabel(), label).second)
          return op->emitOpError()
                 << "defines " << label.getLabelAttr() << " again";
        if (auto jump = mlir::dyn_cast<GotoOp>(op))
          uses.emplace_back(op, jump.getLabel());
        if (auto call = mlir::dyn_cast<CallOp>(op); call && call.getUnwind())
          uses.emplace_back(op, *call.getUnwind());
        if (auto address = mlir::dyn_cast<BlockAddressOp>(op)) {
          if (address.getBlockAddrInfo().getFunc().getAttr() !=
              getSymNameAttr())
            return op->emitOpError("names a label of another function");
          uses.emplace_back(op, address.getBlockAddrInfo().getLabel());
        }
        return mlir::WalkResult::advance();
      });
  if (walk.wasInterrupted())
    return llvm::failure();
  for (auto [op, label] : uses) {
    if (!labels.contains(label))
      return op->emitOpError()
             << "goto/label mismatch: the function has no label \"" << label
             << '"';
    bool isLanding = mlir::isa_and_present<InflightExceptionOp>(
        labels[label]->getNextNode());
    if (isLanding != mlir::isa<CallOp>(op))
      return op->emitOpError(
          isLanding ? "cannot name a label at which exceptions arrive"
                    : "must unwind to a label in front of a "
                      "cir.eh.inflight_exception");
  }
  return llvm::success();
}

LogicalResult FuncOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  if (failed(verifyTarget(*this, getPersonalityAttr(), symbols)))
    return llvm::failure();
  if (getTerminate()) {
    auto callee =
        symbols.lookupNearestSymbolFrom<FuncOp>(*this, getTerminateAttr());
    Type none = VoidType::get(getContext());
    if (!callee || callee.getFunctionType() !=
                       FuncType::get({PointerType::get(none)}, none))
      return emitOpError("needs a function of a 'void *' as its 'terminate'");
  }
  return verifyTarget(
      *this, getAliasee() ? getAliaseeAttr() : getResolverAttr(), symbols);
}

/// The module's lists name their functions by strings, which are no uses.
template <typename EntryT>
static bool isListed(FuncOp function, StringRef attrName) {
  auto list = function->getParentOp()->getAttrOfType<mlir::ArrayAttr>(attrName);
  return list && llvm::any_of(list.getAsRange<EntryT>(), [&](EntryT entry) {
           return entry.getName() == function.getSymNameAttr();
         });
}

bool FuncOp::canDiscardOnUseEmpty() {
  return canDiscard(*this) && !getGlobalCtorPriority() &&
         !getGlobalDtorPriority() &&
         !isListed<GlobalCtorAttr>(*this, CIRDialect::ctorsAttrName) &&
         !isListed<GlobalDtorAttr>(*this, CIRDialect::dtorsAttrName);
}

//===----------------------------------------------------------------------===//
// cir.global
//===----------------------------------------------------------------------===//

void GlobalOp::build(mlir::OpBuilder &builder, OperationState &state,
                     StringRef name, Type type) {
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.sym_name = builder.getStringAttr(name);
  properties.sym_type = mlir::TypeAttr::get(type);
}

LogicalResult GlobalOp::verify() {
  mlir::TypedAttr value = getInitialValueAttr();
  if (value && (!isConstantAttr(value) || value.getType() != getSymType()))
    return emitOpError() << "needs a CIR constant of type " << getSymType();
  if (getLinkage() == GlobalLinkageKind::AppendingLinkage &&
      !mlir::isa<ArrayType>(getSymType()))
    return emitOpError("must be an array to have appending linkage");
  if (value && getAliasee())
    return emitOpError("cannot have both a value and an alias");
  if (!isValueType(getSymType()) &&
      !mlir::isa<RecordType, ArrayType>(getSymType()))
    return emitOpError() << "cannot have type " << getSymType();
  return llvm::success();
}

/// Checks the symbols whose addresses are in the constant \p value.
static LogicalResult verifyAddresses(mlir::Operation *op, mlir::Attribute value,
                                     mlir::SymbolTableCollection &symbols) {
  if (!value || mlir::isa<IntAttr, FPAttr, BoolAttr, ConstPtrAttr>(value))
    return llvm::success();
  mlir::WalkResult walk = value.walk([&](mlir::FlatSymbolRefAttr name) {
    return mlir::WalkResult(verifyTarget(op, name, symbols));
  });
  return llvm::failure(walk.wasInterrupted());
}

LogicalResult GlobalOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return getAliasee() ? verifyTarget(*this, getAliaseeAttr(), symbols)
                      : verifyAddresses(*this, getInitialValueAttr(), symbols);
}

LogicalResult
ConstantOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return verifyAddresses(*this, getValue(), symbols);
}

bool GlobalOp::canDiscardOnUseEmpty() { return canDiscard(*this); }

LogicalResult
GetGlobalOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  if (failed(verifyTarget(*this, getNameAttr(), symbols)))
    return llvm::failure();
  mlir::Operation *symbol =
      symbols.lookupNearestSymbolFrom(*this, getNameAttr());
  auto global = mlir::dyn_cast<GlobalOp>(symbol);
  Type type = global ? global.getSymType()
                     : mlir::cast<FuncOp>(symbol).getFunctionType();
  if (getType().getPointee() != type)
    return emitOpError() << "result must point to " << type << ", the type of "
                         << getNameAttr();
  if (getTls() && !(global && global.getTlsModel()))
    return emitOpError() << "access to global not marked thread local: "
                         << getNameAttr();
  return llvm::success();
}

LogicalResult ThrowOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return llvm::success(
      succeeded(verifyTarget(*this, getTypeInfoAttr(), symbols)) &&
      succeeded(verifyTarget(*this, getDtorAttr(), symbols)));
}

LogicalResult
EHTypeIdOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return verifyTarget(*this, getTypeInfoAttr(), symbols);
}

LogicalResult TryOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return verifyAddresses(*this, getClauses(), symbols);
}

LogicalResult
DynamicCastOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return verifyAddresses(*this, getInfoAttr(), symbols);
}

LogicalResult
VTableAddrPointOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  auto global = symbols.lookupNearestSymbolFrom<GlobalOp>(*this, getNameAttr());
  auto group =
      global ? mlir::dyn_cast<StructType>(global.getSymType()) : nullptr;
  auto table = group && getIndex() < group.getMembers().size()
                   ? mlir::dyn_cast<ArrayType>(group.getMembers()[getIndex()])
                   : nullptr;
  if (!table || getOffset() > table.getSize())
    return emitOpError() << getNameAttr() << " has no such place in a table";
  return llvm::success();
}

//===----------------------------------------------------------------------===//
// cir.call
//===----------------------------------------------------------------------===//

FuncType CallOp::getIndirectType() {
  return mlir::cast<FuncType>(getPointee(getOperand(0)));
}

template <typename OpT> static LogicalResult verifyCall(OpT op) {
  if (op.isIndirect()) {
    PointerType pointer =
        op.getNumOperands()
            ? mlir::dyn_cast<PointerType>(op.getOperand(0).getType())
            : PointerType();
    if (!pointer || !mlir::isa<FuncType>(pointer.getPointee()))
      return op.emitOpError("needs a callee, or a pointer to a function");
  }
  if ((op.getArgAttrs() &&
       op.getArgAttrs()->size() != op.getArgOperands().size()) ||
      (op.getResAttrs() && op.getResAttrs()->size() != op.getNumResults()))
    return op.emitOpError(
        "needs attributes for each argument or result, or none");
  return llvm::success();
}

template <typename OpT>
static LogicalResult verifyCallee(OpT op,
                                  mlir::SymbolTableCollection &symbols) {
  if (op.isIndirect())
    return llvm::success();
  FuncOp callee =
      symbols.lookupNearestSymbolFrom<FuncOp>(op, op.getCalleeAttr());
  if (!callee)
    return op.emitOpError()
           << "'" << *op.getCallee() << "' does not reference a valid function";
  FuncType type = callee.getFunctionType();
  if (op->getNumResults() != type.getResults().size())
    return op.emitOpError(type.hasVoidReturn()
                              ? "callee returns void but call has results"
                              : "incorrect number of results for callee");
  if (!llvm::equal(op.getResultTypes(), type.getResults()))
    return op.emitOpError() << "result type mismatch: the callee returns "
                            << type.getReturnType();
  if (callee.getNoProto())
    return llvm::success();

  size_t count = type.getInputs().size();
  if (op.getNumOperands() != count && !type.isVarArg())
    return op.emitOpError("incorrect number of operands for callee");
  if (op.getNumOperands() < count)
    return op.emitOpError("too few operands for callee");
  for (auto [index, expected] : llvm::enumerate(type.getInputs()))
    if (op.getOperand(index).getType() != expected)
      return op.emitOpError()
             << "operand type mismatch: expected operand type " << expected
             << ", but provided " << op.getOperand(index).getType()
             << " for operand number " << index;
  return llvm::success();
}

LogicalResult CallOp::verify() {
  if (getUnwind() && getMusttail())
    return emitOpError("is musttail, so it cannot unwind to a label");
  return verifyCall(*this);
}

LogicalResult CallOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return verifyCallee(*this, symbols);
}

mlir::CallInterfaceCallable CallOp::getCallableForCallee() {
  if (isIndirect())
    return getOperand(0);
  return getCalleeAttr();
}

void CallOp::setCalleeFromCallable(mlir::CallInterfaceCallable callee) {
  if (isIndirect())
    setOperand(0, mlir::cast<mlir::Value>(callee));
  else
    setCalleeAttr(mlir::cast<mlir::FlatSymbolRefAttr>(
        mlir::cast<mlir::SymbolRefAttr>(callee)));
}

mlir::OperandRange CallOp::getArgOperands() {
  return getArgs().drop_front(isIndirect());
}

mlir::MutableOperandRange CallOp::getArgOperandsMutable() {
  return getArgsMutable().slice(isIndirect(), getArgOperands().size());
}

//===----------------------------------------------------------------------===//
// cir.try_call
//===----------------------------------------------------------------------===//

FuncType TryCallOp::getIndirectType() {
  return mlir::cast<FuncType>(getPointee(getOperand(0)));
}

LogicalResult TryCallOp::verify() {
  if (getMusttail())
    return emitOpError("cannot be musttail");
  if (getNormalDest()->getNumArguments() || getUnwindDest()->getNumArguments())
    return emitOpError("cannot pass arguments to its destinations");
  return verifyCall(*this);
}

LogicalResult
TryCallOp::verifySymbolUses(mlir::SymbolTableCollection &symbols) {
  return verifyCallee(*this, symbols);
}

/// The two kinds of call have attributes of the same names.
static void takeOver(mlir::Operation *from, mlir::Operation *to) {
  to->setAttrs(from->getAttrDictionary());
  from->replaceAllUsesWith(to);
  from->erase();
}

TryCallOp TryCallOp::replace(CallOp call, mlir::Block *unwindDest) {
  mlir::Block *rest = call->getBlock()->splitBlock(call->getNextNode());
  mlir::OpBuilder builder(call);
  auto op = create(builder, call.getLoc(), call.getResultTypes(),
                   call.getOperands(), mlir::BlockRange{rest, unwindDest});
  call.removeUnwindAttr();
  takeOver(call, op);
  return op;
}

CallOp TryCallOp::dropUnwinding() {
  mlir::OpBuilder builder(*this);
  auto call = CallOp::create(builder, getLoc(), getCalleeAttr(),
                             getResultTypes(), getOperands());
  BrOp::create(builder, getLoc(), getNormalDest());
  takeOver(*this, call);
  return call;
}
