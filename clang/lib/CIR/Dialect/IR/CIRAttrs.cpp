//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text and the verifiers of CIR's attributes.
//
//===----------------------------------------------------------------------===//

#include "UpstreamSyntax.h"
#include "mlir/IR/DialectImplementation.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/FPEnv.h"
#include "llvm/Support/Error.h"

using namespace cir;
using llvm::APFloat;
using llvm::APInt;
using llvm::LogicalResult;
using mlir::ArrayAttr;
using mlir::AsmParser;
using mlir::AsmPrinter;
using mlir::Attribute;
using mlir::Type;
using ErrorEmitter = llvm::function_ref<mlir::InFlightDiagnostic()>;

#include "clang/CIR/Dialect/IR/CIREnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "clang/CIR/Dialect/IR/CIRAttrs.cpp.inc"

void CIRDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "clang/CIR/Dialect/IR/CIRAttrs.cpp.inc"
      >();
}

Attribute CIRDialect::parseAttribute(mlir::DialectAsmParser &parser,
                                     Type type) const {
  llvm::StringRef mnemonic;
  Attribute attr;
  if (generatedAttributeParser(parser, &mnemonic, type, attr).has_value())
    return attr;
  return detail::parseUpstreamAttribute(parser, mnemonic, type);
}

void CIRDialect::printAttribute(Attribute attr,
                                mlir::DialectAsmPrinter &printer) const {
  if (!printsAsUpstream || !detail::printUpstreamAttribute(printer, attr))
    (void)generatedAttributePrinter(attr, printer);
}

IntAttr cir::getIntAttr(Type type, int64_t value) {
  return IntAttr::get(type, APInt(mlir::cast<IntType>(type).getWidth(), value,
                                  /*isSigned=*/true, /*implicitTrunc=*/true));
}

mlir::TypedAttr cir::getZeroAttr(Type type) {
  if (mlir::isa<IntType>(type))
    return getIntAttr(type, 0);
  if (mlir::isa<PointerType>(type))
    return ConstPtrAttr::get(type, 0);
  if (mlir::isa<BoolType>(type))
    return BoolAttr::get(type, false);
  if (const llvm::fltSemantics *format = getFloatSemantics(type))
    return FPAttr::get(type, APFloat::getZero(*format));
  return ZeroAttr::get(type);
}

bool cir::isZeroAttr(Attribute value) {
  return llvm::TypeSwitch<Attribute, bool>(value)
      .Case([](IntAttr a) { return a.getValue().isZero(); })
      .Case([](FPAttr a) { return a.getValue().isPosZero(); })
      .Case<BoolAttr, ConstPtrAttr>([](auto a) { return !a.getValue(); })
      .Default(llvm::IsaPred<ZeroAttr>);
}

bool cir::isConstantAttr(Attribute value) {
  return mlir::isa<mlir::TypedAttr>(value) &&
         mlir::isa<CIRDialect>(value.getDialect());
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

/// Checks that a constant has a type, and that it is one of \p Types.
template <typename... Types>
static LogicalResult expectType(ErrorEmitter emitError, Type type,
                                llvm::StringRef what) {
  if (!mlir::isa_and_present<Types...>(type))
    return emitError() << "this constant needs " << what << " type";
  return llvm::success();
}

static auto getEmitter(AsmParser &parser) {
  return [&parser, loc = parser.getCurrentLocation()] {
    return parser.emitError(loc);
  };
}

Attribute IntAttr::parse(AsmParser &parser, Type type) {
  auto emitError = getEmitter(parser);
  APInt value;
  if (failed(expectType<IntType>(emitError, type, "an integer")) ||
      parser.parseLess() || parser.parseInteger(value) || parser.parseGreater())
    return {};
  auto intType = mlir::cast<IntType>(type);
  unsigned width = intType.getWidth();
  if (intType.isSigned() ? !value.isSignedIntN(width)
                         : value.isNegative() || !value.isIntN(width)) {
    emitError() << "integer value too large for the given type";
    return {};
  }
  return get(type, value.sextOrTrunc(width));
}

void IntAttr::print(AsmPrinter &printer) const {
  printer << '<';
  getValue().print(printer.getStream(), isSigned(getType()));
  printer << '>';
}

LogicalResult IntAttr::verify(ErrorEmitter emitError, Type type, APInt value) {
  auto intType = mlir::dyn_cast<IntType>(type);
  if (!intType || intType.getWidth() != value.getBitWidth())
    return emitError() << "the value's width is not that of " << type;
  return llvm::success();
}

Attribute FPAttr::parse(AsmParser &parser, Type type) {
  const llvm::fltSemantics *format = type ? getFloatSemantics(type) : nullptr;
  if (!format) {
    getEmitter(parser)() << "this constant needs a floating-point type";
    return {};
  }
  APFloat value(*format);
  if (parser.parseLess())
    return {};
  const char *begin = parser.getCurrentLocation().getPointer();
  if (parser.parseFloat(*format, value))
    return {};
  // MLIR reads decimals as doubles, which is too coarse for the wide types.
  llvm::StringRef text(begin, parser.getCurrentLocation().getPointer() - begin);
  if (text.contains('.')) {
    llvm::Expected<APFloat::opStatus> status =
        (value = APFloat(*format))
            .convertFromString(text.trim(), APFloat::rmNearestTiesToEven);
    if (!status) {
      getEmitter(parser)() << llvm::toString(status.takeError());
      return {};
    }
  }
  return parser.parseGreater() ? Attribute() : get(type, value);
}

void FPAttr::print(AsmPrinter &printer) const {
  // MLIR refuses a decimal outside the range of a double, and a pair of doubles
  // has values that no short decimal names.
  APFloat narrow = getValue();
  bool losesInfo;
  APFloat::opStatus status = narrow.convert(
      APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesInfo);
  bool isPair = &getValue().getSemantics() == &APFloat::PPCDoubleDouble();
  printer << '<';
  if ((status & (APFloat::opOverflow | APFloat::opUnderflow)) ||
      (isPair && losesInfo) ||
      (narrow.isDenormal() && !mlir::isa<DoubleType>(getType())))
    printer << "0x" << llvm::toString(getValue().bitcastToAPInt(), 16, false);
  else
    printer.printFloat(getValue());
  printer << '>';
}

LogicalResult FPAttr::verify(ErrorEmitter emitError, Type type, APFloat value) {
  if (getFloatSemantics(type) != &value.getSemantics())
    return emitError() << "the value's format is not that of " << type;
  return llvm::success();
}

LogicalResult BoolAttr::verify(ErrorEmitter emitError, Type type, bool) {
  return expectType<BoolType>(emitError, type, "the bool");
}

Attribute ConstPtrAttr::parse(AsmParser &parser, Type type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  int64_t value = 0;
  Type valueType;
  if (parser.parseLess() ||
      (failed(parser.parseOptionalKeyword("null")) &&
       (parser.parseInteger(value) || (succeeded(parser.parseOptionalColon()) &&
                                       parser.parseType(valueType)))) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<ConstPtrAttr>(loc, parser.getContext(), type, value);
}

void ConstPtrAttr::print(AsmPrinter &printer) const {
  if (getValue())
    printer << '<' << getValue() << " : i64>";
  else
    printer << "<null>";
}

LogicalResult ConstPtrAttr::verify(ErrorEmitter emitError, Type type, int64_t) {
  return expectType<PointerType>(emitError, type, "a pointer");
}

static LogicalResult expectValueType(ErrorEmitter emitError, Type type) {
  if (!type || !isValueType(type))
    return emitError() << "this constant needs a type that has values";
  return llvm::success();
}

LogicalResult ZeroAttr::verify(ErrorEmitter emitError, Type type) {
  return expectValueType(emitError, type);
}
LogicalResult UndefAttr::verify(ErrorEmitter emitError, Type type) {
  return expectValueType(emitError, type);
}
LogicalResult PoisonAttr::verify(ErrorEmitter emitError, Type type) {
  return expectValueType(emitError, type);
}

//===----------------------------------------------------------------------===//
// Aggregates
//===----------------------------------------------------------------------===//

static Type getConstantType(Attribute value) {
  return isConstantAttr(value) ? mlir::cast<mlir::TypedAttr>(value).getType()
                               : Type();
}

static LogicalResult expectElements(ErrorEmitter emitError,
                                    llvm::ArrayRef<Attribute> elements,
                                    Type type) {
  for (auto [index, element] : llvm::enumerate(elements))
    if (getConstantType(element) != type)
      return emitError() << "element " << index << " is not a constant of type "
                         << type;
  return llvm::success();
}

static uint64_t countElements(Attribute elements) {
  auto string = mlir::dyn_cast<mlir::StringAttr>(elements);
  return string ? string.size() : mlir::cast<ArrayAttr>(elements).size();
}

Attribute ConstArrayAttr::parse(AsmParser &parser, Type type) {
  auto emitError = getEmitter(parser);
  Attribute elements;
  if (parser.parseLess() || parser.parseAttribute(elements))
    return {};
  bool trailingZeros = succeeded(parser.parseOptionalComma());
  if ((trailingZeros && parser.parseKeyword("trailing_zeros")) ||
      parser.parseGreater())
    return {};
  if (auto string = mlir::dyn_cast<mlir::StringAttr>(elements))
    elements = parser.getBuilder().getStringAttr(string.getValue());
  if (failed(verify(emitError, type, elements)))
    return {};
  if (!trailingZeros &&
      countElements(elements) != mlir::cast<ArrayType>(type).getSize()) {
    emitError() << "too few elements for " << type
                << ", and no 'trailing_zeros'";
    return {};
  }
  return get(type, elements);
}

void ConstArrayAttr::print(AsmPrinter &printer) const {
  auto type = mlir::cast<ArrayType>(getType());
  uint64_t count = countElements(getElts());
  printer << '<' << getElts();
  if (mlir::isa<mlir::StringAttr>(getElts()))
    printer << " : " << ArrayType::get(type.getElementType(), count);
  printer << (count < type.getSize() ? ", trailing_zeros>" : ">");
}

LogicalResult ConstArrayAttr::verify(ErrorEmitter emitError, Type type,
                                     Attribute elements) {
  if (failed(expectType<ArrayType>(emitError, type, "an array")) ||
      failed(expectValueType(emitError, type)))
    return llvm::failure();
  auto array = mlir::cast<ArrayType>(type);
  if (!mlir::isa<ArrayAttr, mlir::StringAttr>(elements))
    return emitError() << "expected a list of elements or a string";
  if (countElements(elements) > array.getSize())
    return emitError() << "too many elements for " << type;
  if (auto list = mlir::dyn_cast<ArrayAttr>(elements))
    return expectElements(emitError, list.getValue(), array.getElementType());
  auto element = mlir::dyn_cast<IntType>(array.getElementType());
  if (!element || element.getWidth() != 8)
    return emitError() << "a string needs an array of 8-bit integers";
  return llvm::success();
}

Attribute ConstRecordAttr::parse(AsmParser &parser, Type type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  llvm::SmallVector<Attribute> members;
  if (parser.parseLess() ||
      parser.parseCommaSeparatedList(
          AsmParser::Delimiter::Braces,
          [&] { return parser.parseAttribute(members.emplace_back()); }) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<ConstRecordAttr>(
      loc, parser.getContext(), type,
      parser.getBuilder().getArrayAttr(members));
}

void ConstRecordAttr::print(AsmPrinter &printer) const {
  printer << "<{";
  llvm::interleaveComma(getMembers(), printer);
  printer << "}>";
}

/// Returns whether \p value can initialise a member of type \p member.
static bool fitsMember(Attribute value, Type member) {
  Type type = getConstantType(value);
  auto flexible = mlir::dyn_cast<ArrayType>(member);
  auto array = mlir::dyn_cast_or_null<ArrayType>(type);
  return type == member ||
         (flexible && array && flexible.getSize() == 0 &&
          flexible.getElementType() == array.getElementType());
}

LogicalResult ConstRecordAttr::verify(ErrorEmitter emitError, Type type,
                                      ArrayAttr values) {
  if (!mlir::isa_and_present<RecordType>(type))
    return emitError() << "expected !cir.struct or !cir.union type";
  if (failed(expectValueType(emitError, type)))
    return llvm::failure();
  for (auto [index, value] : llvm::enumerate(values))
    if (!isConstantAttr(value))
      return emitError() << "member " << index << " is not a constant";
  auto record = mlir::cast<RecordType>(type);
  llvm::ArrayRef<Type> members = record.getMembers();
  if (record.isUnion()) {
    if (values.size() != 1)
      return emitError() << "union constant must have exactly one element, got "
                         << values.size();
    if (llvm::none_of(members, [&](Type variant) {
          return fitsMember(values[0], variant);
        }))
      return emitError() << "union element type " << getConstantType(values[0])
                         << " is not a member of " << type;
    return llvm::success();
  }
  if (values.size() != members.size())
    return emitError() << "number of elements must match: expected "
                       << members.size() << ", but got " << values.size();
  for (auto [index, value, member] : llvm::enumerate(values, members))
    if (!fitsMember(value, member))
      return emitError() << "element at index " << index << " has type "
                         << getConstantType(value)
                         << " but the expected type for this element is "
                         << member;
  return llvm::success();
}

LogicalResult ConstVectorAttr::verify(ErrorEmitter emitError, Type type,
                                      ArrayAttr elements) {
  auto vector = mlir::dyn_cast_or_null<VectorType>(type);
  if (!vector || vector.getIsScalable() || vector.getSize() != elements.size())
    return emitError() << "this constant needs a vector type with "
                       << elements.size() << " elements";
  return expectElements(emitError, elements.getValue(),
                        vector.getElementType());
}

LogicalResult ConstComplexAttr::verify(ErrorEmitter emitError, Type type,
                                       mlir::TypedAttr real,
                                       mlir::TypedAttr imag) {
  if (failed(expectType<ComplexType>(emitError, type, "a complex")))
    return llvm::failure();
  return expectElements(emitError, {real, imag},
                        mlir::cast<ComplexType>(type).getElementType());
}

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

Attribute GlobalViewAttr::parse(AsmParser &parser, Type type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  mlir::FlatSymbolRefAttr symbol;
  ArrayAttr indices;
  int64_t offset = 0;
  if (parser.parseLess() || parser.parseAttribute(symbol))
    return {};
  while (succeeded(parser.parseOptionalComma())) {
    // This mark of upstream's only narrows what the address may be used for.
    if (succeeded(parser.parseOptionalKeyword("address_point")))
      continue;
    if (succeeded(parser.parseOptionalKeyword("offset"))
            ? parser.parseEqual() || parser.parseInteger(offset)
            : failed(parser.parseAttribute(indices)))
      return {};
  }
  if (parser.parseGreater())
    return {};
  return parser.getChecked<GlobalViewAttr>(loc, parser.getContext(), type,
                                           symbol, indices, offset);
}

void GlobalViewAttr::print(AsmPrinter &printer) const {
  printer << '<' << getSymbol();
  if (getIndices())
    printer << ", " << getIndices();
  if (getOffset())
    printer << ", offset = " << getOffset();
  printer << '>';
}

LogicalResult GlobalViewAttr::verify(ErrorEmitter emitError, Type type,
                                     mlir::FlatSymbolRefAttr, ArrayAttr indices,
                                     int64_t) {
  if (indices && !llvm::all_of(indices, [](Attribute index) {
        auto integer = mlir::dyn_cast<mlir::IntegerAttr>(index);
        return integer && integer.getValue().isSignedIntN(64);
      }))
    return emitError() << "the indices must be builtin integers";
  return expectType<PointerType, IntType, VPtrType>(emitError, type,
                                                    "a pointer or integer");
}

LogicalResult BlockAddrAttr::verify(ErrorEmitter emitError, Type type,
                                    BlockAddrInfoAttr, BlockAddrInfoAttr base) {
  return base ? expectType<IntType>(emitError, type, "an integer")
              : expectType<PointerType, IntType>(emitError, type,
                                                 "a pointer or integer");
}

LogicalResult DataMemberAttr::verify(ErrorEmitter emitError, Type type) {
  return expectType<DataMemberType>(emitError, type, "a !cir.data_member");
}

LogicalResult DataMemberOffsetAttr::verify(ErrorEmitter emitError, Type type,
                                           int64_t) {
  return DataMemberAttr::verify(emitError, type);
}

LogicalResult MethodAttr::verify(ErrorEmitter emitError, Type type,
                                 mlir::FlatSymbolRefAttr symbol, int64_t index,
                                 int64_t) {
  if (index < 0 || (symbol && index))
    return emitError() << "a method is a function or an entry of a table";
  return expectType<MethodType>(emitError, type, "a !cir.method");
}

Attribute MethodAttr::parse(AsmParser &parser, Type type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  auto parseNumber = [&](llvm::StringRef name, int64_t &number) {
    return parser.parseKeyword(name) || parser.parseEqual() ||
           parser.parseInteger(number);
  };
  mlir::StringAttr name;
  int64_t index = 0, adjustment = 0;
  if (parser.parseLess() ||
      (failed(parser.parseOptionalSymbolName(name)) &&
       parseNumber("vtable_index", index)) ||
      (succeeded(parser.parseOptionalComma()) &&
       parseNumber("adjustment", adjustment)) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<MethodAttr>(
      loc, parser.getContext(), type,
      name ? mlir::FlatSymbolRefAttr::get(name) : nullptr, index, adjustment);
}

void MethodAttr::print(mlir::AsmPrinter &printer) const {
  if (getSymbol())
    printer << '<' << getSymbol();
  else
    printer << "<vtable_index = " << getVtableIndex();
  if (getAdjustment())
    printer << ", adjustment = " << getAdjustment();
  printer << '>';
}

//===----------------------------------------------------------------------===//
// Facts
//===----------------------------------------------------------------------===//

/// Returns 0 for a type that cannot hold bit-fields.
static uint64_t getStorageWidth(Type storage) {
  uint64_t count = 1;
  if (auto array = mlir::dyn_cast<ArrayType>(storage)) {
    count = std::min<uint64_t>(array.getSize(), IntType::maxWidth + 1);
    storage = array.getElementType();
  }
  auto integer = mlir::dyn_cast<IntType>(storage);
  return integer ? count * integer.getWidth() : 0;
}

unsigned BitfieldInfoAttr::getStorageWidth() const {
  return ::getStorageWidth(getStorageType());
}

LogicalResult BitfieldInfoAttr::verify(ErrorEmitter emitError, mlir::StringAttr,
                                       Type storage, uint64_t size,
                                       uint64_t offset, bool) {
  uint64_t width = ::getStorageWidth(storage);
  if (width > IntType::maxWidth || size == 0 || size > width ||
      offset > width - size)
    return emitError() << "the bit-field does not lie in " << storage;
  return llvm::success();
}

Attribute ClassificationAttr::parse(AsmParser &parser, Type) {
  auto emitError = getEmitter(parser);
  mlir::DictionaryAttr dictionary;
  if (parser.parseLess() || parser.parseAttribute(dictionary) ||
      parser.parseGreater())
    return {};
  auto value = mlir::abi::parseClassification(dictionary, emitError);
  return failed(value) ? Attribute() : get(parser.getContext(), *value);
}

void ClassificationAttr::print(AsmPrinter &printer) const {
  printer << '<' << mlir::abi::getDictionary(getContext(), getValue()) << '>';
}

LogicalResult MDNodeAttr::verify(ErrorEmitter emitError, ArrayAttr operands) {
  for (Attribute operand : operands) {
    // The summary of a profile has a ratio.
    if (auto real = mlir::dyn_cast<mlir::FloatAttr>(operand);
        real && real.getType().isF64())
      continue;
    // The version of Apple's SDK is an array.
    if (mlir::isa<mlir::DenseI32ArrayAttr>(operand))
      continue;
    auto integer = mlir::dyn_cast<mlir::IntegerAttr>(operand);
    if (integer
            ? !integer.getType().isInteger() || !isValueType(integer.getType())
            : !mlir::isa<mlir::StringAttr, MDNodeAttr>(operand))
      return emitError()
             << "expected a string, an integer, an f64 or a node, but got "
             << operand;
  }
  return llvm::success();
}

LogicalResult FEnvAttr::verify(ErrorEmitter emitError, llvm::StringRef rounding,
                               llvm::StringRef exceptions) {
  if (!llvm::convertStrToRoundingMode(rounding))
    return emitError() << "unknown rounding mode '" << rounding << "'";
  if (!llvm::convertStrToExceptionBehavior(exceptions))
    return emitError() << "unknown exception behaviour '" << exceptions << "'";
  return llvm::success();
}

LogicalResult DebugNodeAttr::verify(ErrorEmitter emitError, mlir::StringAttr,
                                    mlir::DictionaryAttr fields) {
  for (mlir::NamedAttribute field : fields)
    if (!mlir::isa<mlir::IntegerAttr, mlir::StringAttr, mlir::UnitAttr,
                   ArrayAttr, MDNodeAttr>(field.getValue()))
      return emitError()
             << "the field " << field.getName()
             << " must be a number, a string, a flag, a list or a #cir.md";
  return llvm::success();
}
