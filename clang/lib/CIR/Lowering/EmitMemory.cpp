//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits locals, accesses, addresses and bit-fields.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "clang/CIR/Dialect/IR/Inlining.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Align;
using llvm::Value;

//===----------------------------------------------------------------------===//
// Locals
//===----------------------------------------------------------------------===//

static bool isReturned(LoadOp load) {
  return load->hasOneUse() && mlir::isa<ReturnOp>(*load->user_begin());
}

static bool isOnlyReturned(AllocaOp op) {
  return op.getName() == "__retval" &&
         llvm::all_of(op->getUsers(), [&](mlir::Operation *user) {
           if (auto store = mlir::dyn_cast<StoreOp>(user))
             return store.getValue() != op.getResult();
           auto load = mlir::dyn_cast<LoadOp>(user);
           return load && load.isSimple() && isReturned(load);
         });
}

static Value *emitAlloca(FunctionEmitter &e, AllocaOp op) {
  if (e.module.optimizes && isDebugOnly(op))
    return nullptr;
  llvm::Type *type = e.module.types.getMemory(op.getAllocaType());
  llvm::AllocaInst *slot;
  if (mlir::Value count = op.getDynAllocSize()) {
    e.flow.ensureBlock();
    slot = e.builder.CreateAlloca(type, e.get(count), op.getName());
    slot->setAlignment(Align(op.getAlignment()));
  } else {
    slot = e.createSlot(type, Align(op.getAlignment()), op.getName());
    // Without the store, `return 1;` would leave a debugger no code to stop at.
    const llvm::DISubprogram *described = e.function.getSubprogram();
    if (isOnlyReturned(op) && (e.module.optimizes || !described ||
                               !described->getUnit()->getEmissionKind()))
      e.returnSlot = slot;
  }
  if (slot->getType() == e.getType(op))
    return slot;
  return new llvm::AddrSpaceCastInst(slot, e.getType(op), "",
                                     std::next(slot->getIterator()));
}

template <typename OpT> static Value *emitLifetime(FunctionEmitter &e, OpT op) {
  // LLVM marks only slots, and a marker may always be left out.
  Value *slot = e.get(op.getAddr());
  if (!e.builder.GetInsertBlock() || !llvm::isa<llvm::AllocaInst>(slot))
    return nullptr;
  return std::is_same_v<OpT, LifetimeStartOp>
             ? e.builder.CreateLifetimeStart(slot)
             : e.builder.CreateLifetimeEnd(slot);
}

static Value *emitStackSave(FunctionEmitter &e, StackSaveOp op) {
  return e.builder.CreateIntrinsic(e.getType(op), llvm::Intrinsic::stacksave,
                                   {});
}

static Value *emitStackRestore(FunctionEmitter &e, StackRestoreOp op) {
  return e.builder.CreateStackRestore(e.get(op.getPtr()));
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

template <typename InstT, typename OpT>
static InstT *describe(FunctionEmitter &e, InstT *access, OpT op) {
  if (op.getMemOrderAttr())
    access->setAtomic(convertOrder(*op.getMemOrder()),
                      convertScope(op.getSyncScope()));
  if (MDNodeAttr tag = op.getTbaaAttr())
    access->setMetadata(llvm::LLVMContext::MD_tbaa,
                        e.module.attributes.getNode(tag));
  if (op.getNontemporal())
    access->setMetadata(
        llvm::LLVMContext::MD_nontemporal,
        llvm::MDNode::get(e.module.getContext(), llvm::ConstantAsMetadata::get(
                                                     e.builder.getInt32(1))));
  return access;
}

/// Removes a store to the return slot that is the last instruction so far, and
/// returns its value.
static Value *takeReturnedValue(FunctionEmitter &e, llvm::Type *type) {
  llvm::BasicBlock *block = e.builder.GetInsertBlock();
  auto *store = block->empty()
                    ? nullptr
                    : llvm::dyn_cast<llvm::StoreInst>(&block->back());
  if (!store || !store->isSimple() ||
      store->getPointerOperand() != e.returnSlot ||
      store->getValueOperand()->getType() != type)
    return nullptr;
  Value *value = store->getValueOperand();
  store->eraseFromParent();
  return value;
}

static Value *emitLoad(FunctionEmitter &e, LoadOp op) {
  mlir::Type type = op.getType();
  Value *address = e.get(op.getAddr());
  if (address == e.returnSlot && !e.builder.GetInsertBlock())
    return llvm::PoisonValue::get(e.getType(op));
  e.flow.ensureBlock();
  Align align = e.getAlign(op.getAlignment(), op.getAddr());
  if (isAggregate(type))
    return e.aggregates.load(op, {address, align});

  llvm::Type *memory = e.getAccessType(type);
  if (address == e.returnSlot)
    if (Value *value = takeReturnedValue(e, memory))
      return e.fromMemory(value, type);

  if (auto complex = mlir::dyn_cast<ComplexType>(type)) {
    auto loadPart = [&](unsigned i) {
      uint64_t offset = i * e.module.getSize(complex.getElementType());
      return e.builder.CreateAlignedLoad(
          memory->getContainedType(0),
          e.builder.CreateStructGEP(memory, address, i),
          llvm::commonAlignment(align, offset), op.getIsVolatile());
    };
    return joinComplex(e.builder, {loadPart(0), loadPart(1)});
  }

  llvm::LoadInst *load = describe(
      e,
      e.builder.CreateAlignedLoad(memory, address, align, op.getIsVolatile()),
      op);
  if (op.getInvariant())
    load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(e.module.getContext(), {}));
  // A function may end without a result, as long as no caller uses it.
  if (mlir::isa<BoolType>(type) && e.module.optimizes && !isReturned(op) &&
      !op.getMemOrderAttr() && memory->isIntegerTy(8)) {
    llvm::LLVMContext &context = e.module.getContext();
    load->setMetadata(llvm::LLVMContext::MD_range,
                      llvm::MDBuilder(context).createRange(llvm::APInt(8, 0),
                                                           llvm::APInt(8, 2)));
    load->setMetadata(llvm::LLVMContext::MD_noundef,
                      llvm::MDNode::get(context, {}));
  }
  return memory->isIntegerTy() ? e.builder.CreateTrunc(load, e.getType(op))
                               : load;
}

static Value *emitStore(FunctionEmitter &e, StoreOp op) {
  if (e.module.optimizes && isDebugOnly(op.getAddr())) {
    e.debug.assign(op.getAddr(), e.get(op.getValue()));
    return nullptr;
  }
  mlir::Type type = op.getValue().getType();
  Value *address = e.get(op.getAddr());
  Align align = e.getAlign(op.getAlignment(), op.getAddr());
  if (isAggregate(type)) {
    e.aggregates.store(op.getValue(), {address, align}, op.getIsVolatile());
    return nullptr;
  }

  Value *value = e.toMemory(e.get(op.getValue()), type);
  auto complex = mlir::dyn_cast<ComplexType>(type);
  if (!complex)
    return describe(
        e,
        e.builder.CreateAlignedStore(value, address, align, op.getIsVolatile()),
        op);
  auto [real, imag] = splitComplex(e.builder, value);
  e.builder.CreateAlignedStore(real, address, align, op.getIsVolatile());
  return e.builder.CreateAlignedStore(
      imag, e.builder.CreateStructGEP(value->getType(), address, 1),
      llvm::commonAlignment(align, e.module.getSize(complex.getElementType())),
      op.getIsVolatile());
}

/// Returns whether a member is padding, or a bit-field of no width.
static bool isFiller(const RecordBody &body, unsigned index) {
  auto unit = mlir::dyn_cast_or_null<BitFieldType>(body.getBitFields(index));
  return unit ? !unit.getStorage() : body.getRole(index) == MemberRole::Pad;
}

static Value *emitCopy(FunctionEmitter &e, CopyOp op) {
  Memory dest = {e.get(op.getDst()),
                 e.getAlign(op.getDstAlignment(), op.getDst())};
  Memory source = {e.get(op.getSrc()),
                   e.getAlign(op.getSrcAlignment(), op.getSrc())};
  mlir::Type type = getPointee(op.getDst());
  auto *record =
      llvm::dyn_cast<llvm::StructType>(e.module.types.getMemory(type));
  if (!op.getSkipTailPadding() || !record || record->elements().empty())
    return e.aggregates.copy(dest, source, type, op.getIsVolatile());

  unsigned count = record->getNumElements();
  if (auto copied = mlir::dyn_cast<StructType>(type))
    while (count && isFiller(copied.getBody(), count - 1))
      --count;
  const llvm::DataLayout &layout = e.module.getDataLayout();
  uint64_t size = 0;
  if (count)
    size = layout.getStructLayout(record)
               ->getElementOffset(count - 1)
               .getKnownMinValue() +
           layout.getTypeAllocSize(record->getElementType(count - 1))
               .getKnownMinValue();
  return e.builder.CreateMemCpy(dest.address, dest.align, source.address,
                                source.align, size, op.getIsVolatile());
}

template <typename OpT> static Value *emitTransfer(FunctionEmitter &e, OpT op) {
  return e.builder.CreateMemTransferInst(
      std::is_same_v<OpT, MemCpyOp> ? llvm::Intrinsic::memcpy
                                    : llvm::Intrinsic::memmove,
      e.get(op.getDst()), Align(op.getDstAlignment().value_or(1)),
      e.get(op.getSrc()), Align(op.getSrcAlignment().value_or(1)),
      e.get(op.getLen()), op.getIsVolatile());
}

static Value *emitMemSet(FunctionEmitter &e, MemSetOp op) {
  return e.builder.CreateMemSet(
      e.get(op.getDst()), e.getInteger(op.getVal(), e.builder.getInt8Ty()),
      e.get(op.getLen()), Align(op.getAlignment().value_or(1)),
      op.getIsVolatile());
}

//===----------------------------------------------------------------------===//
// Addresses and members
//===----------------------------------------------------------------------===//

static Value *emitGetGlobal(FunctionEmitter &e, GetGlobalOp op) {
  llvm::GlobalValue *global =
      e.module.getSymbol(op.getNameAttr().getAttr()).address;
  Value *address = global;
  if (global->isThreadLocal()) {
    e.flow.ensureBlock();
    address = e.builder.CreateThreadLocalAddress(global);
  }
  return e.builder.CreatePointerBitCastOrAddrSpaceCast(address, e.getType(op));
}

static Value *emitGetMember(FunctionEmitter &e, GetMemberOp op) {
  RecordType record = op.getRecordType();
  Value *base = e.get(op.getAddr());
  if (record.isUnion())
    return base;
  // The old way to write `offsetof` starts from a null pointer.
  bool isInBounds =
      !op.getWraps() &&
      (!llvm::isa<llvm::Constant>(base) ||
       llvm::isa<llvm::GlobalValue>(llvm::getUnderlyingObject(base)));
  return e.builder.CreateConstGEP2_32(
      e.module.types.getValue(record), base, 0, op.getIndex(), op.getName(),
      isInBounds ? llvm::GEPNoWrapFlags::inBounds() |
                       llvm::GEPNoWrapFlags::noUnsignedWrap()
                 : llvm::GEPNoWrapFlags::none());
}

template <typename OpT>
static Value *emitComplexPartAddress(FunctionEmitter &e, OpT op) {
  return e.builder.CreateStructGEP(
      e.module.types.getValue(getPointee(op.getOperand())),
      e.get(op.getOperand()), std::is_same_v<OpT, ComplexImagPtrOp>);
}

template <typename OpT> static Value *emitStep(FunctionEmitter &e, OpT op) {
  Value *base = e.get(op.getBase());
  llvm::Type *indexType =
      e.module.getDataLayout().getIndexType(base->getType());
  Value *indices[] = {llvm::ConstantInt::get(indexType, 0),
                      e.getInteger(op->getOperand(1), indexType)};
  llvm::GEPNoWrapFlags flags;
  if (!op.getWraps())
    flags |= llvm::GEPNoWrapFlags::inBounds();
  if (op.getNuw())
    flags |= llvm::GEPNoWrapFlags::noUnsignedWrap();
  return e.builder.CreateGEP(
      e.module.types.getMemory(getPointee(op.getBase())), base,
      llvm::ArrayRef(indices).drop_front(std::is_same_v<OpT, PtrStrideOp>), "",
      flags);
}

static Value *emitPtrMask(FunctionEmitter &e, PtrMaskOp op) {
  llvm::Type *type = e.getType(op);
  return e.builder.CreateIntrinsic(
      type, llvm::Intrinsic::ptrmask,
      {e.get(op.getPtr()),
       e.getInteger(op.getMask(),
                    e.module.getDataLayout().getIndexType(type))});
}

static Value *emitPtrDiff(FunctionEmitter &e, PtrDiffOp op) {
  llvm::Type *type = e.getType(op);
  Value *lhs = e.builder.CreatePtrToInt(e.get(op.getLhs()), type);
  Value *rhs = e.builder.CreatePtrToInt(e.get(op.getRhs()), type);
  Value *bytes = e.builder.CreateSub(lhs, rhs);
  uint64_t size = e.module.getSize(getPointee(op.getLhs()));
  if (size == 1)
    return bytes;
  return e.builder.CreateExactSDiv(
      bytes, llvm::ConstantInt::get(type, size, false, true));
}

static Memory getMember(FunctionEmitter &e, Memory record, mlir::Type type,
                        unsigned index) {
  auto *layout = llvm::cast<llvm::StructType>(e.module.types.getValue(type));
  uint64_t offset = e.module.getDataLayout()
                        .getStructLayout(layout)
                        ->getElementOffset(index)
                        .getKnownMinValue();
  return {e.builder.CreateStructGEP(layout, record.address, index),
          llvm::commonAlignment(record.align, offset)};
}

static Value *emitExtractMember(FunctionEmitter &e, ExtractMemberOp op) {
  mlir::Value record = op.getRecord();
  mlir::Type type = op.getType();
  if (e.get(record)->getType() == e.getType(record) &&
      e.getAccessType(type) == e.module.types.getMemory(type))
    return e.fromMemory(
        e.builder.CreateExtractValue(e.get(record), op.getIndex()), type);

  Memory member = getMember(e, e.aggregates.getMemory(record), record.getType(),
                            op.getIndex());
  if (!isAggregate(type))
    return e.fromMemory(e.builder.CreateAlignedLoad(e.getAccessType(type),
                                                    member.address,
                                                    member.align),
                        type);
  e.aggregates.copy(e.aggregates.define(op), member, type);
  return nullptr;
}

static Value *emitInsertMember(FunctionEmitter &e, InsertMemberOp op) {
  mlir::Value value = op.getValue();
  Memory result = e.aggregates.define(op);
  e.aggregates.store(op.getRecord(), result);
  Memory member = getMember(e, result, op.getType(), op.getIndex());
  if (isAggregate(value.getType()))
    e.aggregates.store(value, member);
  else
    e.builder.CreateAlignedStore(e.toMemory(e.get(value), value.getType()),
                                 member.address, member.align);
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Bit-fields
//===----------------------------------------------------------------------===//

/// Returns the field that lies \p offset bits up in \p unit.
static Value *extractField(llvm::IRBuilderBase &builder, Value *unit,
                           BitfieldInfoAttr info, unsigned offset,
                           llvm::Type *type) {
  unsigned width = info.getStorageWidth(), size = info.getSize();
  unsigned above = width - offset - size;
  if (info.getIsSigned()) {
    if (above)
      unit = builder.CreateShl(unit, above);
    if (size < width)
      unit = builder.CreateAShr(unit, width - size);
  } else {
    if (offset)
      unit = builder.CreateLShr(unit, offset);
    if (above)
      unit = builder.CreateAnd(unit, llvm::APInt::getLowBitsSet(width, size));
  }
  return builder.CreateIntCast(unit, type, info.getIsSigned());
}

template <typename OpT> static Align getUnitAlign(FunctionEmitter &e, OpT op) {
  return op.getAlignment()
             ? Align(*op.getAlignment())
             : e.module.getAlign(op.getBitfieldInfo().getStorageType());
}

template <typename OpT> static Value *loadUnit(FunctionEmitter &e, OpT op) {
  return e.builder.CreateAlignedLoad(
      e.builder.getIntNTy(op.getBitfieldInfo().getStorageWidth()),
      e.get(op.getAddr()), getUnitAlign(e, op), op.getIsVolatile());
}

static Value *emitGetBitfield(FunctionEmitter &e, GetBitfieldOp op) {
  BitfieldInfoAttr info = op.getBitfieldInfo();
  return extractField(e.builder, loadUnit(e, op), info, info.getOffset(),
                      e.getType(op));
}

static Value *emitSetBitfield(FunctionEmitter &e, SetBitfieldOp op) {
  llvm::IRBuilderBase &builder = e.builder;
  BitfieldInfoAttr info = op.getBitfieldInfo();
  unsigned width = info.getStorageWidth(), offset = info.getOffset();
  Value *field =
      builder.CreateZExtOrTrunc(e.get(op.getSrc()), builder.getIntNTy(width));
  Value *unit = field;
  if (info.getSize() < width) {
    auto mask = llvm::APInt::getLowBitsSet(width, info.getSize());
    Value *old = loadUnit(e, op);
    unit = builder.CreateAnd(field, mask);
    if (offset)
      unit = builder.CreateShl(unit, offset);
    unit = builder.CreateOr(builder.CreateAnd(old, ~(mask << offset)), unit);
  }
  builder.CreateAlignedStore(unit, e.get(op.getAddr()), getUnitAlign(e, op),
                             op.getIsVolatile());
  return op->use_empty() ? nullptr
                         : extractField(builder, field, info, 0, e.getType(op));
}

void lowering::addMemoryHandlers(HandlerTable &table) {
  constexpr bool anywhere = false;
  table.add(emitAlloca, anywhere);
  table.add(emitLifetime<LifetimeStartOp>, anywhere);
  table.add(emitLifetime<LifetimeEndOp>, anywhere);
  table.add(emitLoad, anywhere);
  table.add(emitGetGlobal);
  table.add(emitStackSave);
  table.add(emitStackRestore);
  table.add(emitStore);
  table.add(emitCopy);
  table.add(emitTransfer<MemCpyOp>);
  table.add(emitTransfer<MemMoveOp>);
  table.add(emitMemSet);
  table.add(emitGetMember);
  table.add(emitComplexPartAddress<ComplexRealPtrOp>);
  table.add(emitComplexPartAddress<ComplexImagPtrOp>);
  table.add(emitStep<GetElementOp>);
  table.add(emitStep<PtrStrideOp>);
  table.add(emitPtrMask);
  table.add(emitPtrDiff);
  table.add(emitExtractMember);
  table.add(emitInsertMember);
  table.add(emitGetBitfield);
  table.add(emitSetBitfield);
}
