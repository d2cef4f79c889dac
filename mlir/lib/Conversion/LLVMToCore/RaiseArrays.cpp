//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives the type `memref` to array variables, and to the parameters that a nest
// uses as arrays. What still needs the pointer takes it from the memref.
//
//===----------------------------------------------------------------------===//

#include "ArrayPath.h"
#include "Raise.h"
#include "Views.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::core;

/// Returns whether each subscript of \p path has to be within its dimension of
/// \p type. A pointer that walks from row to row is not taken to be.
static bool staysInDimensions(const ArrayPath &path, MemRefType type) {
  SmallVector<bool> isTaken(type.getRank());
  return type.getElementType() == path.element &&
         llvm::all_of(path.steps, [&](const ArrayPath::Step &step) {
           size_t inner = step.shape.size();
           return inner < isTaken.size() &&
                  type.getShape().take_back(inner) == ArrayRef(step.shape) &&
                  (type.getRank() == 1 ||
                   (step.isSubscript && !std::exchange(isTaken[inner], true)));
         });
}

/// Raises \p op if it accesses an element of an array variable.
static void raiseAccess(Operation *op, SymbolTable &symbols) {
  StringRef reason;
  std::optional<ArrayPath> path = ArrayPath::of(op, reason);
  MemRefType type = path ? getArrayType(path->root, symbols) : nullptr;
  if (!type || !staysInDimensions(*path, type))
    return;

  OpBuilder builder(op);
  Location loc = op->getLoc();
  SmallVector<Value> subscripts(
      type.getRank(), arith::ConstantIndexOp::create(builder, loc, 0));
  for (const ArrayPath::Step &step : path->steps) {
    Value index;
    if (auto value = dyn_cast<Value>(step.index))
      index = builder.createOrFold<arith::IndexCastOp>(
          loc, builder.getIndexType(), value);
    else
      index = arith::ConstantIndexOp::create(
          builder, loc,
          cast<IntegerAttr>(cast<Attribute>(step.index)).getInt());
    Value &subscript = subscripts[type.getRank() - 1 - step.shape.size()];
    subscript = builder.createOrFold<arith::AddIOp>(loc, index, subscript);
  }
  Value view = createView(builder, loc, path->root, type);
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    memref::StoreOp::create(builder, loc, store.getValue(), view, subscripts);
  else
    op->replaceAllUsesWith(
        memref::LoadOp::create(builder, loc, view, subscripts));
  op->erase();
}

/// Returns the type that all the views of \p pointer have, or null.
static MemRefType getCommonView(Value pointer) {
  MemRefType common;
  for (Operation *user : pointer.getUsers())
    if (MemRefType type = getViewType(user)) {
      if (common && common != type)
        return nullptr;
      common = type;
    }
  return common;
}

static void raiseLocal(LLVM::AllocaOp slot, SymbolTable &symbols) {
  MemRefType type = getArrayType(slot, symbols);
  if (!type || getCommonView(slot) != type)
    return;
  for (Operation *user : llvm::make_early_inc_range(slot->getUsers()))
    if (isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp>(user))
      user->erase();
  OpBuilder builder(slot);
  Location loc = slot.getLoc();
  slot.replaceAllUsesWith(createPointer(
      builder, loc,
      memref::AllocaOp::create(builder, loc, type, slot.getAlignmentAttr())));
  slot.erase();
}

/// Returns null unless the initialiser of \p global is just numbers.
static Attribute getElements(LLVM::GlobalOp global, MemRefType type) {
  auto tensor = RankedTensorType::get(type.getShape(), type.getElementType());
  Attribute value = global.getValueOrNull();
  if (auto text = dyn_cast_if_present<StringAttr>(value))
    return DenseElementsAttr::getFromRawBuffer(tensor,
                                               {text.data(), text.size()});
  if (Block *block = global.getInitializerBlock())
    return block->getTerminator()->getOperand(0).getDefiningOp<LLVM::ZeroOp>()
               ? Builder(global).getZeroAttr(tensor)
               : Attribute();
  auto elements = dyn_cast<DenseElementsAttr>(value);
  return elements && elements.getType() == tensor ? elements : Attribute();
}

/// Returns whether \p user needs the address of a variable to be a constant.
static bool needsConstant(Operation *user) {
  return isa<LLVM::InlineAsmOp>(user) ||
         (isa<LLVM::GEPOp, LLVM::PtrToIntOp>(user) &&
          llvm::any_of(user->getUsers(), needsConstant));
}

static void raiseGlobal(LLVM::GlobalOp global, ArrayRef<Operation *> users,
                        SymbolTable &symbols) {
  if (global.getThreadLocal_() || global.getSection() || global.getComdat() ||
      global.getAddrSpace() || global.getExternallyInitialized() ||
      global.getTargetSpecificAttrs() ||
      global.getVisibility_() != LLVM::Visibility::Default)
    return;
  MemRefType type;
  for (Operation *user : users) {
    if (!isa<LLVM::AddressOfOp>(user) ||
        !user->getParentOfType<FunctionOpInterface>() ||
        llvm::any_of(user->getUsers(), needsConstant))
      return;
    if (MemRefType view = getCommonView(user->getResult(0));
        view && view == getArrayType(user->getResult(0), symbols))
      type = view;
  }
  Attribute elements = type ? getElements(global, type) : nullptr;
  if (!elements)
    return;

  OpBuilder builder(global);
  bool isPublic = global.getLinkage() == LLVM::Linkage::External;
  auto made = memref::GlobalOp::create(
      builder, global.getLoc(), global.getName(),
      isPublic ? nullptr : builder.getStringAttr("private"), type, elements,
      global.getConstant(), global.getAlignmentAttr());
  if (isPublic && global.getDsoLocal())
    made->setAttr(global.getDsoLocalAttrName(), builder.getUnitAttr());
  symbols.erase(global);
  symbols.insert(made);
  for (Operation *user : users) {
    builder.setInsertionPoint(user);
    user->getResult(0).replaceAllUsesWith(
        createPointer(builder, user->getLoc(),
                      memref::GetGlobalOp::create(builder, user->getLoc(), type,
                                                  made.getName())));
    user->erase();
  }
}

/// An internal function passes memrefs in MLIR's own way. MLIR cannot lower a
/// call that passes one of unknown length in C's.
static void raiseParameters(func::FuncOp function,
                            ArrayRef<Operation *> users) {
  // That attribute counts parameters, and a memref is lowered to several.
  if (function.isExternal() || hasPassthrough(function, "allocsize") ||
      !llvm::all_of(users, llvm::IsaPred<func::CallOp>))
    return;
  Block &entry = function.front();
  OpBuilder builder(function);
  for (BlockArgument parameter : entry.getArguments()) {
    MemRefType type = getCommonView(parameter);
    unsigned index = parameter.getArgNumber();
    if (!type ||
        (function.isPublic() && !users.empty() && !type.hasStaticShape()) ||
        function.getArgAttr(index, LLVM::LLVMDialect::getStructRetAttrName()))
      continue;
    SmallVector<OpOperand *> uses(
        llvm::make_pointer_range(parameter.getUses()));
    parameter.setType(type);
    builder.setInsertionPointToStart(&entry);
    Value pointer = createPointer(builder, function.getLoc(), parameter);
    for (OpOperand *use : uses)
      use->set(pointer);
    for (Operation *call : users) {
      builder.setInsertionPoint(call);
      call->setOperand(index, createView(builder, call->getLoc(),
                                         call->getOperand(index), type));
    }
    if (function.isPublic())
      function->setAttr(barePointersAttrName, builder.getUnitAttr());
  }
  function.setType(builder.getFunctionType(entry.getArgumentTypes(),
                                           function.getResultTypes()));
}

void core::raiseArrays(ModuleOp module, SymbolTable &symbols) {
  module.walk([&](Operation *op) { raiseAccess(op, symbols); });
  SmallVector<LLVM::AllocaOp> slots;
  module.walk([&](LLVM::AllocaOp slot) { slots.push_back(slot); });
  for (LLVM::AllocaOp slot : slots)
    raiseLocal(slot, symbols);
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (auto global : llvm::to_vector(module.getOps<LLVM::GlobalOp>()))
    raiseGlobal(global, users.getUsers(global), symbols);
  for (auto function : module.getOps<func::FuncOp>())
    raiseParameters(function, users.getUsers(function));
}
