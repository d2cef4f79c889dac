//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The steps that the targets' `va_arg` sequences share.
//
//===----------------------------------------------------------------------===//

#include "VAArgBuilder.h"
#include "llvm/ADT/StringExtras.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;
using mlir::Type;
using mlir::Value;

void VAArgBuilder::lower(FetchVAArg *fetch) {
  ir.moveBefore(op);
  Address address = fetch(*this);
  // A list that a program builds by hand may have less than the ABI's
  // alignment.
  address.align = std::min(address.align, getTypeAlign());
  op.replaceAllUsesWith(ir.load(ir.view(address, arg.type)));
  op.erase();
}

PointerType VAArgBuilder::getBytePointerType() const {
  return PointerType::get(ir.getUIntType(8));
}

Align VAArgBuilder::getPointerAlign() const {
  return ir.layout.getAlign(getBytePointerType());
}

Type VAArgBuilder::getWireType() const {
  if (isByReference())
    return getBytePointerType();
  return arg.carrier ? arg.carrier : arg.type;
}

uint64_t VAArgBuilder::getPassedSize() const {
  return ir.layout.getSize(isByReference() ? getWireType() : arg.type);
}

Align VAArgBuilder::getWireAlign() const {
  return isByVal() ? arg.getIndirectAlign() : ir.layout.getAlign(getWireType());
}

Align VAArgBuilder::getTypeAlign() const {
  std::optional<uint64_t> align = VAArgOp(op).getTypeAlign();
  return align ? Align(*align) : ir.layout.getAlign(arg.type);
}

bool VAArgBuilder::hasFeature(llvm::StringRef feature) const {
  auto features =
      op->getParentOfType<FuncOp>()->getAttrOfType<mlir::StringAttr>(
          "cir.target-features");
  return features &&
         llvm::is_contained(llvm::split(features.strref(), ','), feature);
}

Address VAArgBuilder::getField(uint64_t offset, Type type) {
  return ir.view({op.getArgList(), getPointerAlign()}, type, offset);
}

Address VAArgBuilder::getPointerField(uint64_t offset) {
  return getField(offset, getBytePointerType());
}

/// A list's pointers may be biased, or run on beyond the last argument.
static Value step(MemoryBuilder &ir, Value pointer, Value bytes) {
  Value moved = ir.addBytes(pointer, bytes);
  moved.getDefiningOp<PtrStrideOp>().setWraps(true);
  return moved;
}

Address VAArgBuilder::getSaved(uint64_t offset, Value bytes, Align align) {
  return {step(ir, ir.load(getPointerField(offset)), bytes), align};
}

Address VAArgBuilder::takeSlots(Address cursor, uint64_t slotSize,
                                uint64_t size, Align align) {
  Address start = {ir.load(cursor), Align(slotSize)};
  unsigned width = ir.layout.getPointerWidth();
  if (align > start.align) {
    // Stepping over the gap keeps the pointer's provenance.
    IntType integer = ir.getUIntType(width);
    Value bits =
        CastOp::create(ir, integer, CastKind::ptr_to_int, start.pointer);
    Value gap = SubOp::create(ir, alignUp(bits, align), bits);
    start = {step(ir, start.pointer, gap), align};
  }
  Value taken =
      ir.getInt(IntType::get(ir.getContext(), width, /*isSigned=*/true),
                llvm::alignTo(size, slotSize));
  ir.store(step(ir, start.pointer, taken), cursor);
  return start;
}

Address VAArgBuilder::takeFromSimpleList(uint64_t slotSize, Align align) {
  if (isIgnored())
    return createTemporary();
  return resolve(
      takeSlots(getPointerField(0), slotSize, getPassedSize(), align));
}

Address VAArgBuilder::takeReference(uint64_t slotSize) {
  return dereference(
      takeSlots(getPointerField(0), slotSize, slotSize, Align(slotSize)));
}

Address VAArgBuilder::dereference(Address slot) {
  return {ir.load(ir.view(slot, getBytePointerType())),
          isByReference() ? arg.getIndirectAlign() : getTypeAlign()};
}

Address VAArgBuilder::resolve(Address passed) {
  return isByReference() ? dereference(passed) : passed;
}

Address VAArgBuilder::createTemporary() {
  Type wire = getWireType();
  uint64_t size = std::max(ir.layout.getSize(arg.type),
                           arg.info.directOffset + ir.layout.getSize(wire));
  return ir.createEntrySlot(ArrayType::get(ir.getUIntType(8), size),
                            std::max(getTypeAlign(), ir.layout.getAlign(wire)),
                            "vaarg.tmp");
}

void VAArgBuilder::copy(Type type, Address from, Address to, uint64_t offset) {
  from.align = std::min(from.align, ir.layout.getAlign(type));
  Value value = ir.load(ir.view(from, type));
  ir.store(value, ir.view(to, type, offset));
}

Value VAArgBuilder::add(Value value, int64_t amount) {
  return AddOp::create(ir, value, ir.getInt(value.getType(), amount));
}

Value VAArgBuilder::alignUp(Value value, Align align) {
  Value raised = add(value, align.value() - 1);
  return AndOp::create(ir, raised, ir.getInt(value.getType(), -align.value()));
}

Value VAArgBuilder::compare(CmpOpKind kind, Value value, int64_t bound) {
  return CmpOp::create(ir, BoolType::get(ir.getContext()), kind, value,
                       ir.getInt(value.getType(), bound));
}

Address VAArgBuilder::choose(Value condition,
                             llvm::function_ref<Address()> ifTrue,
                             llvm::function_ref<Address()> ifFalse) {
  auto choice = TernaryOp::create(ir, getBytePointerType(), condition);
  auto build = [&](mlir::Region &region, llvm::function_ref<Address()> arm) {
    mlir::OpBuilder::InsertionGuard guard(ir);
    ir.createBlock(&region);
    Address address = arm();
    YieldOp::create(ir, ir.castPointer(address.pointer, getBytePointerType()));
    return address.align;
  };
  Align trueAlign = build(choice.getTrueRegion(), ifTrue);
  Align falseAlign = build(choice.getFalseRegion(), ifFalse);
  return {choice.getResult(), std::min(trueAlign, falseAlign)};
}
