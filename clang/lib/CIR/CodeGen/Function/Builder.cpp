//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes CIR ops.
//
//===----------------------------------------------------------------------===//

#include "Builder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang::CIRGen;

Builder::Builder(mlir::MLIRContext *context)
    : OpBuilder(context), loc(getUnknownLoc()),
      boolType(cir::BoolType::get(context)),
      voidType(cir::VoidType::get(context)),
      byteType(cir::IntType::get(context, 8, false)),
      voidPtrType(cir::PointerType::get(voidType)),
      noAttrs(getDictionaryAttr({})) {}

mlir::Operation *Builder::createDetached(mlir::TypeID kind, mlir::Type result,
                                         mlir::ValueRange operands,
                                         unsigned numRegions) {
  return mlir::Operation::create(
      loc, *mlir::RegisteredOperationName::lookup(kind, context),
      llvm::ArrayRef(&result, result != nullptr), operands, noAttrs, nullptr,
      {}, numRegions);
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

void Builder::reopen() {
  mlir::Operation *jump = &getBlock()->back();
  assert(jump->hasTrait<mlir::OpTrait::IsTerminator>() && "the block is open");
  terminated = false;
  mlir::Block &block =
      make<cir::ScopeOp>({}, {}, 1).getScopeRegion().emplaceBlock();
  jump->moveBefore(&block, block.end());
}

void Builder::openRegion(mlir::Region &region) {
  resume(region.emplaceBlock());
}

void Builder::closeRegion(mlir::ValueRange results) {
  mlir::Operation *parent = getBlock()->getParentOp();
  assert(parent && parent->getBlock() && "no region is open");
  // A return may not end an arm of a ternary.
  if (!terminated || (mlir::isa<cir::TernaryOp>(parent) &&
                      mlir::isa<cir::ReturnOp>(getBlock()->back())))
    make<cir::YieldOp>({}, results);
  resume(*parent->getBlock());
}

void Builder::dissolveRegion() {
  mlir::Operation *parent = getBlock()->getParentOp();
  mlir::Block *outer = parent->getBlock();
  assert(parent == &outer->back() && "the region is not the current one");
  outer->getOperations().splice(outer->end(), getBlock()->getOperations());
  parent->erase();
  setInsertionPointToEnd(outer);
}

void Builder::insertBefore(mlir::Operation *op,
                           llvm::function_ref<void()> emit) {
  InsertionGuard guard(*this);
  llvm::SaveAndRestore restore(terminated, false);
  setInsertionPoint(op);
  emit();
}

void Builder::createWhile(llvm::function_ref<Value()> test,
                          llvm::function_ref<void()> body) {
  auto op = make<cir::WhileOp>({}, {}, 2);
  openRegion(op.getCond());
  make<cir::ConditionOp>({}, test());
  openRegion(op.getBody());
  body();
  closeRegion();
}

void Builder::createIf(Value condition, llvm::function_ref<void()> then,
                       llvm::function_ref<void()> otherwise) {
  auto op = make<cir::IfOp>({}, condition, 2);
  openRegion(op.getThenRegion());
  then();
  closeRegion();
  if (!otherwise)
    return;
  openRegion(op.getElseRegion());
  otherwise();
  closeRegion();
}

Value Builder::createTernary(Value condition, mlir::Type type,
                             llvm::function_ref<Value()> onTrue,
                             llvm::function_ref<Value()> onFalse) {
  auto op = make<cir::TernaryOp>(type, condition, 2);
  for (auto [region, emit] :
       llvm::zip(op->getRegions(), std::array{onTrue, onFalse})) {
    openRegion(region);
    Value value = emit();
    closeRegion(llvm::ArrayRef(&value, type != nullptr));
  }
  return op.getResult();
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value Builder::getConstant(mlir::TypedAttr value) {
  auto op = make<cir::ConstantOp>(value.getType());
  op.setValueAttr(value);
  return op;
}

mlir::IntegerAttr Builder::getAlignAttr(llvm::Align align) {
  align = std::min(align, llvm::Align(1ULL << (std::size(alignAttrs) - 1)));
  mlir::IntegerAttr &attr = alignAttrs[llvm::Log2(align)];
  if (!attr)
    attr = getI64IntegerAttr(align.value());
  return attr;
}

void Builder::addFPAttrs(mlir::Operation *op) {
  auto isFloat = [](mlir::Type type) {
    auto complex = mlir::dyn_cast<cir::ComplexType>(type);
    return cir::isFloat(complex ? complex.getElementType()
                                : cir::getScalarType(type));
  };
  if (llvm::any_of(op->getResultTypes(), isFloat) ||
      llvm::any_of(op->getOperandTypes(), isFloat))
    for (mlir::NamedAttribute attr : fpAttrs)
      op->setDiscardableAttr(attr.getName(), attr.getValue());
}

Value Builder::createCast(cir::CastKind kind, Value value, mlir::Type type) {
  if (value.getType() == type)
    return value;
  cir::CastKindAttr &attr = castAttrs[llvm::to_underlying(kind)];
  if (!attr)
    attr = cir::CastKindAttr::get(context, kind);
  auto op = make<cir::CastOp>(type, value);
  op.setKindAttr(attr);
  return kind == cir::CastKind::bitcast ? op : withFP(op);
}

Value Builder::createBitcast(Value value, mlir::Type type) {
  auto from = mlir::dyn_cast<cir::PointerType>(value.getType());
  auto to = mlir::dyn_cast<cir::PointerType>(type);
  return createCast(from && to && from.getAddrSpace() != to.getAddrSpace()
                        ? cir::CastKind::address_space
                        : cir::CastKind::bitcast,
                    value, type);
}

Value Builder::createIntCast(Value value, mlir::Type type) {
  return createCast(
      mlir::isa<cir::BoolType>(cir::getScalarType(value.getType()))
          ? cir::CastKind::bool_to_int
          : cir::CastKind::integral,
      value, type);
}

Value Builder::createCompare(cir::CmpOpKind kind, Value lhs, Value rhs) {
  assert(lhs.getType() == rhs.getType() && "comparing values of two types");
  auto op = make<cir::CmpOp>(boolType, {lhs, rhs});
  op.setKind(kind);
  return withFP(op);
}

Value Builder::createSelect(Value condition, Value onTrue, Value onFalse) {
  return make<cir::SelectOp>(onTrue.getType(), {condition, onTrue, onFalse});
}

Value Builder::createShift(bool left, Value value, Value amount) {
  auto op = make<cir::ShiftOp>(value.getType(), {value, amount});
  op.setIsShiftleft(left);
  return op;
}

cir::LLVMIntrinsicCallOp Builder::createIntrinsic(llvm::StringRef name,
                                                  mlir::Type result,
                                                  mlir::ValueRange args) {
  auto op = make<cir::LLVMIntrinsicCallOp>(result, args);
  op.setIntrinsicName(name);
  return withFP(op);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

static mlir::Type getPointerLike(Value pointer, mlir::Type element) {
  return cir::PointerType::get(
      element, mlir::cast<cir::PointerType>(pointer.getType()).getAddrSpace());
}

Address Builder::retype(Address address, mlir::Type element) {
  if (address.getElementType() == element)
    return address;
  return {
      createBitcast(address.pointer, getPointerLike(address.pointer, element)),
      address.align};
}

Address Builder::createMember(Address record, unsigned index, uint64_t offset,
                              mlir::StringAttr name) {
  mlir::Type member =
      mlir::cast<cir::RecordType>(record.getElementType()).getMembers()[index];
  auto op = make<cir::GetMemberOp>(getPointerLike(record.pointer, member),
                                   record.pointer);
  op.setNameAttr(name);
  op.setIndexAttrAttr(getIndexAttr(index));
  op.setWraps(pointersWrap);
  return {op, llvm::commonAlignment(record.align, offset)};
}

cir::PtrStrideOp Builder::createStride(Value pointer, Value count) {
  auto op = make<cir::PtrStrideOp>(pointer.getType(), {pointer, count});
  op.setWraps(pointersWrap);
  return op;
}

Address Builder::createByteOffset(Address address, int64_t bytes) {
  address = retype(address, byteType);
  if (!bytes)
    return address;
  return {createStride(address.pointer,
                       getInt(cir::IntType::get(context, 64, true), bytes)),
          llvm::commonAlignment(address.align, bytes)};
}

cir::LoadOp Builder::createLoad(Address address) {
  auto op = make<cir::LoadOp>(address.getElementType(), address.pointer);
  op.setAlignmentAttr(getAlignAttr(address.align));
  return op;
}

cir::StoreOp Builder::createStore(Value value, Address address) {
  auto op =
      make<cir::StoreOp>({}, {value, retype(address, value.getType()).pointer});
  op.setAlignmentAttr(getAlignAttr(address.align));
  return op;
}

cir::MemSetOp Builder::createMemSet(Address dest, Value byte, Value size) {
  auto op =
      make<cir::MemSetOp>({}, {retype(dest, voidType).pointer, byte, size});
  op.setAlignmentAttr(getAlignAttr(dest.align));
  return op;
}

cir::MemCpyOp Builder::createMemCpy(Address dest, Address source, Value size) {
  auto op = make<cir::MemCpyOp>({}, {retype(dest, voidType).pointer,
                                     retype(source, voidType).pointer, size});
  op.setDstAlignmentAttr(getAlignAttr(dest.align));
  op.setSrcAlignmentAttr(getAlignAttr(source.align));
  return op;
}
