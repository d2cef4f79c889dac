//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Works out the layout of CIR types, by the rules of the LLVM types that they
// become.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "mlir/ABI/StructLayoutBuilder.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/IR/Builders.h"
#include "clang/CIR/Dialect/IR/ModuleTriple.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/LLVMContext.h"

using namespace cir;
using llvm::Align;
using mlir::DataLayout;
using mlir::DataLayoutEntryListRef;
using mlir::Type;

/// Keys the entry that limits the alignment of every `_BitInt`.
static IntType getBitIntKey(mlir::MLIRContext *context) {
  return IntType::get(context, 128, true, true);
}

/// Keys the entry for the vectors of a given size.
static VectorType getVectorKey(mlir::MLIRContext *context, uint64_t bytes) {
  return VectorType::get(IntType::get(context, 8, false), bytes);
}

static PointerType getPointerKey(mlir::MLIRContext *context, unsigned space) {
  return PointerType::get(VoidType::get(context), space);
}

/// Returns a figure of the entry for \p key, in bytes. A pointer's entry has
/// its size and then its alignment; any other starts with its alignment.
static uint64_t lookup(DataLayoutEntryListRef entries, Type key,
                       uint64_t otherwise, unsigned index = 0) {
  for (mlir::DataLayoutEntryInterface entry : entries)
    if (llvm::dyn_cast<Type>(entry.getKey()) == key)
      return mlir::cast<mlir::DenseIntElementsAttr>(entry.getValue())
                 .getValues<uint64_t>()[index] /
             8;
  return otherwise;
}

static uint64_t getMaxBitIntAlign(DataLayoutEntryListRef entries,
                                  mlir::MLIRContext *context) {
  for (mlir::DataLayoutEntryInterface entry : entries)
    if (auto spec = mlir::dyn_cast<BitIntSpecAttr>(entry.getValue()))
      return spec.getMaxAlign() / 8;
  return lookup(entries, getBitIntKey(context), 8);
}

static bool isValidFigure(uint64_t bits) {
  return bits >= 8 && bits <= 1 << 16 && llvm::isPowerOf2_64(bits);
}

llvm::LogicalResult
BitIntSpecAttr::verify(llvm::function_ref<mlir::InFlightDiagnostic()> emitError,
                       unsigned maxAlign) {
  if (!isValidFigure(maxAlign))
    return emitError() << "max_align must be a power of two of at least 8 and "
                          "at most 65536";
  return llvm::success();
}

llvm::LogicalResult
cir::detail::verifyLayoutEntries(DataLayoutEntryListRef entries,
                                 mlir::Location loc) {
  Type specKey = IntType::get(loc.getContext(), 1, false, /*isBitInt=*/true);
  for (mlir::DataLayoutEntryInterface entry : entries) {
    auto key = llvm::cast<Type>(entry.getKey());
    bool isSpec = mlir::isa<BitIntSpecAttr>(entry.getValue());
    if (isSpec && key != specKey)
      return mlir::emitError(loc)
             << "expected _BitInt data layout entry to be keyed on " << specKey
             << ", got " << key;
    if (isSpec)
      continue;
    if (key == specKey)
      return mlir::emitError(loc) << "expected layout attribute for " << key
                                  << " to be a #cir.bitint_spec attribute";
    auto values = mlir::dyn_cast<mlir::DenseIntElementsAttr>(entry.getValue());
    if (!values || !values.getElementType().isSignlessInteger(64) ||
        values.size() != 2 ||
        !llvm::all_of(values.getValues<uint64_t>(), isValidFigure))
      return mlir::emitError(loc)
             << "the layout of " << key
             << " must be two i64 counts of bits, each a power of 2 from 8";
  }
  return llvm::success();
}

static Align getAlign(const DataLayout &layout, Type type) {
  return Align(llvm::PowerOf2Ceil(
      std::max<uint64_t>(layout.getTypeABIAlignment(type), 1)));
}

static uint64_t getSize(const DataLayout &layout, Type type) {
  return llvm::alignTo(layout.getTypeSize(type).getKnownMinValue(),
                       getAlign(layout, type));
}

static Type getUnionStorage(const DataLayout &layout, RecordType record) {
  auto rank = [&](Type type) {
    return std::pair(getAlign(layout, type), getSize(layout, type));
  };
  Type best;
  for (Type variant : record.getMembers())
    if (!best || rank(best) < rank(variant))
      best = variant;
  return best;
}

static mlir::abi::StructLayoutBuilder
placeMembers(const DataLayout &layout, RecordType record,
             llvm::SmallVectorImpl<uint64_t> *offsets = nullptr) {
  mlir::abi::StructLayoutBuilder builder(record.getBody().packed);
  auto add = [&](Type member) {
    uint64_t offset =
        builder.addElement(getSize(layout, member), getAlign(layout, member));
    if (offsets)
      offsets->push_back(offset);
  };
  if (!record.isUnion()) {
    llvm::for_each(record.getMembers(), add);
    return builder;
  }
  for (Type part : {getUnionStorage(layout, record), record.getBody().padding})
    if (part)
      add(part);
  return builder;
}

uint64_t cir::detail::getBits(Type type, const DataLayout &layout,
                              DataLayoutEntryListRef entries) {
  if (auto integer = mlir::dyn_cast<IntType>(type))
    return integer.getWidth();
  if (auto pointer = mlir::dyn_cast<PointerType>(type)) {
    uint64_t usual = lookup(entries, getPointerKey(type.getContext(), 0), 8);
    return 8 * lookup(entries,
                      getPointerKey(type.getContext(), pointer.getAddrSpace()),
                      usual);
  }
  if (mlir::isa<VPtrType, DataMemberType, MethodType>(type))
    return (mlir::isa<MethodType>(type) ? 2 : 1) *
           layout.getTypeSizeInBits(getPointerKey(type.getContext(), 0));
  if (auto record = mlir::dyn_cast<RecordType>(type))
    return 8 * placeMembers(layout, record).getSize();
  if (auto array = mlir::dyn_cast<ArrayType>(type))
    return 8 * array.getSize() * getSize(layout, array.getElementType());
  if (auto complex = mlir::dyn_cast<ComplexType>(type))
    return 8 * 2 * getSize(layout, complex.getElementType());
  if (auto vector = mlir::dyn_cast<VectorType>(type)) {
    Type element = vector.getElementType();
    return vector.getSize() * (mlir::isa<BoolType>(element)
                                   ? 1
                                   : layout.getTypeSizeInBits(element));
  }
  if (const llvm::fltSemantics *format = getFloatSemantics(type))
    return llvm::APFloat::getSizeInBits(*format);
  return 8;
}

uint64_t cir::detail::getAlignment(Type type, const DataLayout &layout,
                                   DataLayoutEntryListRef entries) {
  mlir::MLIRContext *context = type.getContext();
  if (auto record = mlir::dyn_cast<RecordType>(type))
    return placeMembers(layout, record).getAlignment().value();
  if (auto array = mlir::dyn_cast<ArrayType>(type))
    return layout.getTypeABIAlignment(array.getElementType());
  if (auto complex = mlir::dyn_cast<ComplexType>(type))
    return layout.getTypeABIAlignment(complex.getElementType());
  if (mlir::isa<VPtrType, DataMemberType, MethodType>(type))
    return layout.getTypeABIAlignment(getPointerKey(context, 0));
  if (auto longDouble = mlir::dyn_cast<LongDoubleType>(type))
    return layout.getTypeABIAlignment(longDouble.getUnderlying());

  uint64_t natural =
      llvm::PowerOf2Ceil(llvm::divideCeil(getBits(type, layout, entries), 8));
  if (auto integer = mlir::dyn_cast<IntType>(type)) {
    if (integer.isBitInt())
      return std::min(natural, getMaxBitIntAlign(entries, context));
    // An integer is aligned as the next wider of the usual ones, or the widest.
    natural = std::min<uint64_t>(natural, 16);
    return lookup(entries, IntType::get(context, 8 * natural, true), natural);
  }
  if (auto pointer = mlir::dyn_cast<PointerType>(type))
    return lookup(entries, getPointerKey(context, pointer.getAddrSpace()),
                  natural, 1);
  // LLVM applies a vector's entry only to vectors of exactly that size.
  if (mlir::isa<VectorType>(type))
    return getBits(type, layout, entries) == 8 * natural
               ? lookup(entries, getVectorKey(context, natural), natural)
               : natural;
  return lookup(entries, type, natural);
}

Layout::Layout(mlir::ModuleOp module)
    : layout(module), context(module.getContext()) {
  auto order = mlir::dyn_cast_or_null<mlir::StringAttr>(layout.getEndianness());
  bigEndian = order && order == mlir::DLTIDialect::kDataLayoutEndiannessBig;
}

uint64_t Layout::getSize(Type type) const {
  return mlir::isa<VoidType, FuncType>(type) ? 1 : ::getSize(layout, type);
}

Align Layout::getAlign(Type type) const {
  return mlir::isa<VoidType, FuncType>(type) ? Align(1)
                                             : ::getAlign(layout, type);
}

uint64_t Layout::getMemberOffset(RecordType record, unsigned index) {
  if (record.isUnion())
    return 0;
  auto [entry, isNew] = offsets.try_emplace(record);
  if (isNew)
    placeMembers(layout, record, &entry->second);
  assert(entry->second.size() == record.getMembers().size() &&
         "the record was complete when its offsets were cached");
  return entry->second[index];
}

Type Layout::getUnionStorage(RecordType record) const {
  assert(record.isUnion() && "a struct stores all its members");
  return ::getUnionStorage(layout, record);
}

unsigned Layout::getPointerWidth() const {
  return 8 * getSize(getPointerKey(context, 0));
}

void cir::setDataLayout(mlir::ModuleOp module, const llvm::DataLayout &target,
                        Align maxBitIntAlign) {
  mlir::MLIRContext *context = module.getContext();
  mlir::Builder builder(context);
  llvm::LLVMContext llvmContext;
  llvm::SmallVector<mlir::DataLayoutEntryInterface> entries;
  auto add = [&](Type key, int64_t firstBytes, int64_t secondBytes) {
    entries.push_back(mlir::DataLayoutEntryAttr::get(
        key, builder.getI64VectorAttr({8 * firstBytes, 8 * secondBytes})));
  };
  // MLIR's tools read the builtin keys. A CIR key is given only where the
  // alignment is not the natural one.
  auto addScalar = [&](Type builtinKey, Type key, llvm::Type *type) {
    uint64_t align = target.getABITypeAlign(type).value();
    uint64_t preferred = target.getPrefTypeAlign(type).value();
    if (builtinKey)
      add(builtinKey, align, preferred);
    if (align != llvm::PowerOf2Ceil(target.getTypeStoreSize(type)))
      add(key, align, preferred);
  };

  for (unsigned width = 8; width <= 128; width *= 2)
    addScalar(builder.getIntegerType(width), IntType::get(context, width, true),
              llvm::IntegerType::get(llvmContext, width));
  for (auto [builtinKey, key] : std::initializer_list<std::pair<Type, Type>>{
           {builder.getF16Type(), FP16Type::get(context)},
           {builder.getF32Type(), SingleType::get(context)},
           {builder.getF64Type(), DoubleType::get(context)},
           {builder.getF80Type(), FP80Type::get(context)},
           {builder.getF128Type(), FP128Type::get(context)},
           {Type(), PPCFP128Type::get(context)}})
    addScalar(
        builtinKey, key,
        llvm::Type::getFloatingPointTy(llvmContext, *getFloatSemantics(key)));
  for (unsigned bytes = 1; bytes <= 256; bytes *= 2)
    addScalar(
        Type(), getVectorKey(context, bytes),
        llvm::FixedVectorType::get(llvm::Type::getInt8Ty(llvmContext), bytes));
  if (maxBitIntAlign != 8)
    add(getBitIntKey(context), maxBitIntAlign.value(), maxBitIntAlign.value());
  if (target.getPointerSize() != 8 || target.getPointerABIAlignment(0) != 8)
    add(getPointerKey(context, 0), target.getPointerSize(),
        target.getPointerABIAlignment(0).value());
  // A GPU has narrower pointers into some of its first few address spaces.
  constexpr unsigned lastSpace = 6;
  llvm::Triple triple = getTriple(module);
  for (unsigned space = 1; isAddressSpace(space);
       space = space == lastSpace ? firstLanguageSpace : space + 1)
    if (unsigned own = getTargetAddressSpace(space, triple);
        target.getPointerSize(own) != target.getPointerSize())
      add(getPointerKey(context, space), target.getPointerSize(own),
          target.getPointerABIAlignment(own).value());

  entries.push_back(mlir::DataLayoutEntryAttr::get(
      builder.getStringAttr(mlir::DLTIDialect::kDataLayoutEndiannessKey),
      builder.getStringAttr(
          target.isBigEndian()
              ? mlir::DLTIDialect::kDataLayoutEndiannessBig
              : mlir::DLTIDialect::kDataLayoutEndiannessLittle)));
  module->setAttr(mlir::DLTIDialect::kDataLayoutAttrName,
                  mlir::DataLayoutSpecAttr::get(context, entries));
}

bool cir::marksVirtualInAdjustment(const llvm::Triple &triple) {
  return triple.isARM() || triple.isThumb() || triple.isAArch64() ||
         triple.isMIPS() || triple.isWasm();
}
