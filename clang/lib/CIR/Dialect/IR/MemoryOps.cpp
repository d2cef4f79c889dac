//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Locals, accesses and addresses: their verifiers, their effects and their part
// in mem2reg.
//
//===----------------------------------------------------------------------===//

#include "UpstreamSyntax.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::MemorySlot;
using mlir::OpAsmParser;
using mlir::Type;
using mlir::Value;
using BlockingUses = llvm::SmallPtrSetImpl<mlir::OpOperand *>;
using UseList = llvm::SmallVectorImpl<mlir::OpOperand *>;
namespace Effects = mlir::MemoryEffects;

//===----------------------------------------------------------------------===//
// cir.alloca
//===----------------------------------------------------------------------===//

static constexpr llvm::StringLiteral allocaFlags[][2] = {
    {"init", "init"},
    {"const", "constant"},
    {"scoped", "scoped"},
    {"cleanup_dest_slot", "cleanup_dest_slot"},
    {"return_slot", CIRDialect::returnSlotAttrName}};

static bool parseAllocaFlag(OpAsmParser &parser, mlir::OperationState &state) {
  for (auto [word, name] : allocaFlags) {
    if (succeeded(parser.parseOptionalKeyword(word))) {
      state.attributes.set(name, parser.getBuilder().getUnitAttr());
      return true;
    }
  }
  return false;
}

/// Reads what follows the name in `"len" align(2) init size(%n) : type`.
static mlir::ParseResult parseNameFirstAlloca(OpAsmParser &parser,
                                              mlir::OperationState &state) {
  int64_t alignment;
  if (parser.parseKeyword("align") || parser.parseLParen() ||
      parser.parseInteger(alignment) || parser.parseRParen())
    return mlir::failure();
  state.addAttribute("alignment",
                     parser.getBuilder().getI64IntegerAttr(alignment));
  while (parseAllocaFlag(parser, state))
    ;
  if (succeeded(parser.parseOptionalKeyword("size"))) {
    OpAsmParser::UnresolvedOperand size;
    Type type = IntType::get(parser.getContext(), 64, false);
    if (parser.parseLParen() || parser.parseOperand(size) ||
        (succeeded(parser.parseOptionalColon()) && parser.parseType(type)) ||
        parser.parseRParen() ||
        parser.resolveOperand(size, type, state.operands))
      return mlir::failure();
  }
  return mlir::failure(parser.parseOptionalAttrDict(state.attributes) ||
                       parser.parseColonType(state.types.emplace_back()));
}

/// Reads `type, pointer, %n : type, ["len", init]`.
static mlir::ParseResult parseTypeFirstAlloca(OpAsmParser &parser,
                                              mlir::OperationState &state,
                                              std::string &name) {
  Type type;
  PointerType pointer;
  if (parser.parseType(type) || parser.parseComma() ||
      parser.parseType(pointer) || parser.parseComma())
    return mlir::failure();
  if (pointer.getPointee() != type)
    return parser.emitError(parser.getNameLoc())
           << "the result must point to " << type;
  state.addTypes(pointer);

  OpAsmParser::UnresolvedOperand size;
  mlir::OptionalParseResult hasSize = parser.parseOptionalOperand(size);
  if (hasSize.has_value() &&
      (*hasSize || parser.parseColonType(type) ||
       parser.resolveOperand(size, type, state.operands) ||
       parser.parseComma()))
    return mlir::failure();
  if (parser.parseLSquare() || parser.parseString(&name))
    return mlir::failure();
  while (succeeded(parser.parseOptionalComma()))
    if (!parseAllocaFlag(parser, state))
      return parser.emitError(parser.getCurrentLocation(),
                              "expected 'init', 'const' or 'scoped'");
  return parser.parseRSquare();
}

mlir::ParseResult AllocaOp::parse(OpAsmParser &parser,
                                  mlir::OperationState &state) {
  std::string name;
  if ((succeeded(parser.parseOptionalString(&name))
           ? parseNameFirstAlloca(parser, state)
           : parseTypeFirstAlloca(parser, state, name)) ||
      parser.parseOptionalAttrDict(state.attributes))
    return mlir::failure();
  state.addAttribute("name", parser.getBuilder().getStringAttr(name));
  return state.name.verifyInherentAttrs(
      state.attributes, [&] { return parser.emitError(parser.getNameLoc()); });
}

static void printNameFirstAlloca(mlir::OpAsmPrinter &printer, AllocaOp op) {
  printer << ' ' << op.getNameAttr() << " align(" << op.getAlignment() << ')';
  for (auto [word, name] : allocaFlags)
    if (op->getAttr(name))
      printer << ' ' << word;
  if (Value size = op.getDynAllocSize()) {
    printer << " size(" << size;
    if (size.getType() != IntType::get(op.getContext(), 64, false))
      printer << " : " << size.getType();
    printer << ')';
  }
  printer << " : " << Type(op.getType());
  printer.printOptionalAttrDict(op->getDiscardableAttrDictionary().getValue(),
                                {"cleanup_dest_slot", "return_slot"});
}

void AllocaOp::print(mlir::OpAsmPrinter &printer) {
  if (detail::printsAsUpstream(*this))
    return printNameFirstAlloca(printer, *this);
  printer << ' ' << getAllocaType() << ", " << Type(getType()) << ", ";
  if (Value size = getDynAllocSize())
    printer << size << " : " << size.getType() << ", ";
  printer << '[' << getNameAttr();
  for (auto [word, name] : allocaFlags)
    if ((*this)->getAttr(name))
      printer << ", " << word;
  printer << ']';
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {"cleanup_dest_slot", "constant", "init",
                                 "name", "return_slot", "scoped"});
}

LogicalResult AllocaOp::verify() {
  if (!isValueType(getAllocaType()))
    return emitOpError() << "cannot allocate " << getAllocaType();
  return llvm::success();
}

llvm::SmallVector<MemorySlot> AllocaOp::getPromotableSlots() {
  // mem2reg knows nothing of the jumps to labels and cases.
  if (getDynAllocSize() || hasSideEntry(*(*this)->getParentRegion()))
    return {};
  return {{getResult(), getAllocaType()}};
}

Value AllocaOp::getDefaultValue(const MemorySlot &slot,
                                mlir::OpBuilder &builder) {
  return ConstantOp::create(builder, getLoc(), slot.elemType,
                            UndefAttr::get(slot.elemType));
}

void AllocaOp::handleBlockArgument(const MemorySlot &, mlir::BlockArgument,
                                   mlir::OpBuilder &) {}

std::optional<mlir::PromotableAllocationOpInterface>
AllocaOp::handlePromotionComplete(const MemorySlot &, Value defaultValue,
                                  mlir::OpBuilder &) {
  if (defaultValue && defaultValue.use_empty())
    defaultValue.getDefiningOp()->erase();
  erase();
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

/// A volatile or atomic access keeps its place among all other accesses.
static void addBarrier(MemoryEffectList &effects, bool isBarrier) {
  if (!isBarrier)
    return;
  effects.emplace_back(Effects::Read::get());
  effects.emplace_back(Effects::Write::get());
}

void cir::getFEnvEffects(mlir::Operation *op, MemoryEffectList &effects) {
  addBarrier(effects, !!op->getDiscardableAttr(CIRDialect::fenvAttrName));
}

void LoadOp::getEffects(MemoryEffectList &effects) {
  effects.emplace_back(Effects::Read::get(), &getAddrMutable());
  addBarrier(effects, !isSimple());
}

void StoreOp::getEffects(MemoryEffectList &effects) {
  effects.emplace_back(Effects::Write::get(), &getAddrMutable());
  addBarrier(effects, !isSimple());
}

void CopyOp::getEffects(MemoryEffectList &effects) {
  effects.emplace_back(Effects::Read::get(), &getSrcMutable());
  effects.emplace_back(Effects::Write::get(), &getDstMutable());
  addBarrier(effects, getIsVolatile());
}

void GetBitfieldOp::getEffects(MemoryEffectList &effects) {
  effects.emplace_back(Effects::Read::get(), &getAddrMutable());
  addBarrier(effects, getIsVolatile());
}

/// Checks an access that may be atomic, but not in the \p wrong direction.
template <typename OpT>
static LogicalResult verifyAccess(OpT op, MemOrder wrong) {
  std::optional<MemOrder> order = op.getMemOrder();
  if (!order)
    return llvm::success();
  if (order == wrong || order == MemOrder::AcquireRelease ||
      (order == MemOrder::Consume && wrong == MemOrder::Acquire))
    return op.emitOpError()
           << "cannot have the order " << stringifyEnum(*order);
  Type type = getPointee(op.getAddr());
  if (!mlir::isa<IntType, BoolType, PointerType>(type) && !isFloat(type))
    return op.emitOpError() << "cannot be atomic for " << type;
  return llvm::success();
}

LogicalResult LoadOp::verify() {
  return verifyAccess(*this, MemOrder::Release);
}
LogicalResult StoreOp::verify() {
  return verifyAccess(*this, MemOrder::Acquire);
}

LogicalResult CopyOp::verify() {
  Type type = getPointee(getDst());
  if (getPointee(getSrc()) != type)
    return emitOpError() << "cannot copy " << getPointee(getSrc()) << " to "
                         << type;
  if (!isValueType(type))
    return emitOpError() << "missing data layout for pointee type " << type;
  return llvm::success();
}

LogicalResult AtomicFetchOp::verify() {
  using Kind = AtomicFetchKind;
  if (isFloat(getVal().getType()) &&
      !llvm::is_contained({Kind::Add, Kind::Sub, Kind::Min, Kind::Max},
                          getBinop()))
    return emitOpError() << "only atomic add, sub, max, and min operation "
                            "could operate on floating-point values, not "
                         << stringifyEnum(getBinop());
  return llvm::success();
}

LogicalResult AtomicCmpXchgOp::verify() {
  if (getFailOrder() == MemOrder::Release ||
      getFailOrder() == MemOrder::AcquireRelease)
    return emitOpError("stores nothing on failure, so it cannot release");
  return llvm::success();
}

bool LoadOp::loadsFrom(const MemorySlot &slot) { return getAddr() == slot.ptr; }
bool LoadOp::storesTo(const MemorySlot &) { return false; }
Value LoadOp::getStored(const MemorySlot &, mlir::OpBuilder &, Value,
                        const mlir::DataLayout &) {
  llvm_unreachable("a load stores nothing");
}
bool LoadOp::canUsesBeRemoved(const MemorySlot &slot, const BlockingUses &,
                              UseList &, const mlir::DataLayout &) {
  return isSimple() && loadsFrom(slot);
}
mlir::DeletionKind LoadOp::removeBlockingUses(const MemorySlot &,
                                              const BlockingUses &,
                                              mlir::OpBuilder &, Value reaching,
                                              const mlir::DataLayout &) {
  getResult().replaceAllUsesWith(reaching);
  return mlir::DeletionKind::Delete;
}

bool StoreOp::loadsFrom(const MemorySlot &) { return false; }
bool StoreOp::storesTo(const MemorySlot &slot) { return getAddr() == slot.ptr; }
Value StoreOp::getStored(const MemorySlot &, mlir::OpBuilder &, Value,
                         const mlir::DataLayout &) {
  return getValue();
}
bool StoreOp::canUsesBeRemoved(const MemorySlot &slot, const BlockingUses &,
                               UseList &, const mlir::DataLayout &) {
  return isSimple() && storesTo(slot) && getValue() != slot.ptr;
}
mlir::DeletionKind StoreOp::removeBlockingUses(const MemorySlot &,
                                               const BlockingUses &,
                                               mlir::OpBuilder &, Value,
                                               const mlir::DataLayout &) {
  return mlir::DeletionKind::Delete;
}

//===----------------------------------------------------------------------===//
// Addresses and members
//===----------------------------------------------------------------------===//

static LogicalResult verifyMember(mlir::Operation *op, RecordType record,
                                  uint64_t index, Type type) {
  if (index >= record.getMembers().size())
    return op->emitOpError("member index out of bounds");
  if (record.getMembers()[index] != type)
    return op->emitOpError() << "member type mismatch: member " << index
                             << " has type " << record.getMembers()[index];
  return llvm::success();
}

static LogicalResult verifyValueMember(mlir::Operation *op, RecordType record,
                                       uint64_t index, Type type) {
  if (record.isUnion())
    return op->emitError() << op->getName().getStringRef()
                           << " currently does not support unions";
  return verifyMember(op, record, index, type);
}

/// Checks that the result points to \p part, in the operand's address space.
static LogicalResult verifyPart(mlir::Operation *op, Type part) {
  auto whole = mlir::cast<PointerType>(op->getOperand(0).getType());
  Type expected = PointerType::get(part, whole.getAddrSpace());
  if (op->getResult(0).getType() != expected)
    return op->emitOpError()
           << (getPointee(op->getResult(0)) == part ? "address space mismatch: "
                                                    : "")
           << "result must have type " << expected;
  return llvm::success();
}

static LogicalResult verifyStep(mlir::Operation *op, Type element) {
  if (!isValueType(element) && !mlir::isa<VoidType, FuncType>(element))
    return op->emitOpError() << "cannot step over " << element;
  return llvm::success();
}

LogicalResult GetMemberOp::verify() {
  Type member = getType().getPointee();
  return llvm::success(
      succeeded(verifyMember(*this, getRecordType(), getIndex(), member)) &&
      succeeded(verifyPart(*this, member)));
}

LogicalResult ExtractMemberOp::verify() {
  return verifyValueMember(*this, getRecord().getType(), getIndex(), getType());
}

LogicalResult InsertMemberOp::verify() {
  return verifyValueMember(*this, getType(), getIndex(), getValue().getType());
}

LogicalResult GetElementOp::verify() {
  Type element = mlir::cast<ArrayType>(getPointee(getBase())).getElementType();
  return llvm::success(succeeded(verifyPart(*this, element)) &&
                       succeeded(verifyStep(*this, element)));
}

LogicalResult PtrStrideOp::verify() {
  return verifyStep(*this, getPointee(getBase()));
}

LogicalResult PtrDiffOp::verify() {
  return verifyStep(*this, getPointee(getLhs()));
}

LogicalResult ComplexRealPtrOp::verify() {
  return verifyPart(
      *this,
      mlir::cast<ComplexType>(getPointee(getOperand())).getElementType());
}

LogicalResult ComplexImagPtrOp::verify() {
  return verifyPart(
      *this,
      mlir::cast<ComplexType>(getPointee(getOperand())).getElementType());
}
