//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Follows `llvm.getelementptr` back for as long as it stays in arrays of the
// accessed type.
//
//===----------------------------------------------------------------------===//

#include "ArrayPath.h"
#include "Raise.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::core;

/// Returns what the arrays of \p type hold, and adds their lengths to \p shape.
static Type peelArrays(Type type, SmallVectorImpl<int64_t> &shape) {
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    shape.push_back(array.getNumElements());
    type = array.getElementType();
  }
  return type;
}

static bool isElement(Type type) {
  return isCoreScalar(type) &&
         llvm::is_contained({8U, 16U, 32U, 64U}, type.getIntOrFloatBitWidth());
}

static bool addSteps(ArrayPath &path, LLVM::GEPOp address) {
  SmallVector<int64_t> shape;
  if (peelArrays(address.getElemType(), shape) != path.element)
    return false;
  SmallVector<ArrayPath::Step> steps;
  for (auto [position, given] : llvm::enumerate(address.getIndices())) {
    auto constant = dyn_cast<IntegerAttr>(given);
    if (!constant)
      matchPattern(cast<Value>(given), m_Constant(&constant));
    OpFoldResult index = constant ? OpFoldResult(constant) : cast<Value>(given);
    if (constant && constant.getValue().isZero())
      continue;
    ArrayRef<int64_t> rest = ArrayRef(shape).drop_front(position);
    if (llvm::is_contained(rest, 0) ||
        (constant && !constant.getValue().isSignedIntN(64)))
      return false;
    steps.push_back({index, llvm::to_vector<2>(rest), position > 0});
  }
  llvm::append_range(path.steps, steps);
  return true;
}

template <typename OpT>
static std::optional<ArrayPath> getPath(OpT op, Type element,
                                        StringRef &reason) {
  if (op.getVolatile_() || op.getOrdering() != LLVM::AtomicOrdering::not_atomic)
    reason = "an access is volatile or atomic";
  else if (isa<LLVM::LLVMPointerType>(element))
    reason = "it stores a pointer, or loads one that may change";
  else if (!isElement(element))
    reason = "it accesses a value that is not a plain number";
  else if (op.getAddr().getType().getAddressSpace() || op.getNontemporal() ||
           op.getAlignment().value_or(0) <
               DataLayout::closest(op).getTypeABIAlignment(element))
    reason = "an access is unaligned, non-temporal or in an address space";
  else
    return ArrayPath{op.getAddr(), element, {}};
  return std::nullopt;
}

std::optional<ArrayPath> ArrayPath::of(Operation *op, StringRef &reason) {
  std::optional<ArrayPath> path;
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    path = getPath(load, load.getType(), reason);
  else if (auto store = dyn_cast<LLVM::StoreOp>(op))
    path = getPath(store, store.getValue().getType(), reason);
  if (!path)
    return path;
  for (auto address = path->root.getDefiningOp<LLVM::GEPOp>();
       address && addSteps(*path, address);
       address = path->root.getDefiningOp<LLVM::GEPOp>())
    path->root = address.getBase();
  return path;
}

static LLVM::GlobalOp getGlobal(Value pointer, SymbolTable &symbols) {
  auto address = pointer.getDefiningOp<LLVM::AddressOfOp>();
  return address ? symbols.lookup<LLVM::GlobalOp>(address.getGlobalName())
                 : nullptr;
}

/// Another file may give any other variable a larger size, or a second name.
static bool isDefinedForGood(LLVM::GlobalOp global) {
  return global && (global.getValueOrNull() || global.getInitializerBlock()) &&
         llvm::is_contained({LLVM::Linkage::External, LLVM::Linkage::Internal,
                             LLVM::Linkage::Private},
                            global.getLinkage());
}

MemRefType core::getArrayType(Value root, SymbolTable &symbols) {
  Type type;
  if (auto slot = root.getDefiningOp<LLVM::AllocaOp>();
      slot && matchPattern(slot.getArraySize(), m_One()))
    type = slot.getElemType();
  else if (LLVM::GlobalOp global = getGlobal(root, symbols);
           isDefinedForGood(global))
    type = global.getGlobalType();
  SmallVector<int64_t> shape;
  Type element = type ? peelArrays(type, shape) : nullptr;
  if (shape.empty() || llvm::is_contained(shape, 0) || !isElement(element))
    return nullptr;
  return MemRefType::get(shape, element);
}

namespace {
/// What is known of the object that a pointer leads into.
enum class Origin { Unknown, Parameter, Restricted, Variable, Local };
} // namespace

static Value getObject(Value pointer) {
  while (auto address = pointer.getDefiningOp<LLVM::GEPOp>())
    pointer = address.getBase();
  return pointer;
}

bool core::isParameter(Value value) {
  Block *block = value.getParentBlock();
  return isa<BlockArgument>(value) && block->isEntryBlock() &&
         isa<FunctionOpInterface>(block->getParentOp());
}

static Origin getOrigin(Value object, SymbolTable &symbols) {
  if (object.getDefiningOp<LLVM::AllocaOp>())
    return Origin::Local;
  if (LLVM::GlobalOp global = getGlobal(object, symbols))
    return isDefinedForGood(global) ? Origin::Variable : Origin::Parameter;
  if (!isParameter(object))
    return Origin::Unknown;
  auto argument = cast<BlockArgument>(object);
  auto function = cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  return function.getArgAttr(argument.getArgNumber(),
                             LLVM::LLVMDialect::getNoAliasAttrName())
             ? Origin::Restricted
             : Origin::Parameter;
}

bool core::areDistinct(Value a, Value b, SymbolTable &symbols) {
  a = getObject(a);
  b = getObject(b);
  Origin first = getOrigin(a, symbols), second = getOrigin(b, symbols);
  LLVM::GlobalOp global = getGlobal(a, symbols);
  if (a == b || (global && global == getGlobal(b, symbols)) ||
      first == Origin::Unknown || second == Origin::Unknown)
    return false;
  auto isAlone = [](Origin origin) {
    return origin == Origin::Restricted || origin == Origin::Local;
  };
  return isAlone(first) || isAlone(second) ||
         (first == Origin::Variable && second == Origin::Variable);
}
