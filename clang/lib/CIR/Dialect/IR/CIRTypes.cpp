//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text and the verifiers of CIR's types, other than records.
//
//===----------------------------------------------------------------------===//

#include "RecordTypeStorage.h"
#include "mlir/IR/DialectImplementation.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::Type;
using ErrorEmitter = llvm::function_ref<mlir::InFlightDiagnostic()>;

#define GET_TYPEDEF_CLASSES
#include "clang/CIR/Dialect/IR/CIRTypes.cpp.inc"

void CIRDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "clang/CIR/Dialect/IR/CIRTypes.cpp.inc"
      >();
}

bool cir::isValueType(Type type) {
  while (auto array = mlir::dyn_cast<ArrayType>(type))
    type = array.getElementType();
  if (auto record = mlir::dyn_cast<RecordType>(type))
    return record.isComplete();
  if (mlir::isa<CIRDialect>(type.getDialect()))
    return !mlir::isa<VoidType, FuncType, EHTokenType, TokenType, BitFieldType>(
        type);
  // Signatures that test the calling conventions also use builtin types.
  return type.isIndex() ||
         (type.isIntOrFloat() && type.getIntOrFloatBitWidth() > 0);
}

const llvm::fltSemantics *cir::getFloatSemantics(Type type) {
  using llvm::APFloat;
  return llvm::TypeSwitch<Type, const llvm::fltSemantics *>(type)
      .Case([](DoubleType) { return &APFloat::IEEEdouble(); })
      .Case([](SingleType) { return &APFloat::IEEEsingle(); })
      .Case([](FP16Type) { return &APFloat::IEEEhalf(); })
      .Case([](BF16Type) { return &APFloat::BFloat(); })
      .Case([](FP80Type) { return &APFloat::x87DoubleExtended(); })
      .Case([](FP128Type) { return &APFloat::IEEEquad(); })
      .Case([](PPCFP128Type) { return &APFloat::PPCDoubleDouble(); })
      .Case(
          [](LongDoubleType t) { return getFloatSemantics(t.getUnderlying()); })
      .Default([](Type) { return nullptr; });
}

Type IntType::parse(mlir::AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  llvm::StringRef sign;
  unsigned width;
  if (parser.parseLess() || parser.parseKeyword(&sign))
    return {};
  if (sign != "s" && sign != "u") {
    parser.emitError(loc, "expected 's' or 'u'");
    return {};
  }
  if (parser.parseComma() || parser.parseInteger(width))
    return {};
  bool isBitInt = succeeded(parser.parseOptionalComma());
  if ((isBitInt && parser.parseKeyword("bitint")) || parser.parseGreater())
    return {};
  return parser.getChecked<IntType>(loc, parser.getContext(), width,
                                    sign == "s", isBitInt);
}

void IntType::print(mlir::AsmPrinter &printer) const {
  printer << (isSigned() ? "<s, " : "<u, ") << getWidth()
          << (isBitInt() ? ", bitint>" : ">");
}

LogicalResult IntType::verify(ErrorEmitter emitError, unsigned width, bool,
                              bool) {
  if (width < 1 || width > maxWidth)
    return emitError() << "an integer's width must be from 1 to " << maxWidth;
  return llvm::success();
}

LogicalResult LongDoubleType::verify(ErrorEmitter emitError, Type underlying) {
  if (!mlir::isa<DoubleType, FP80Type, FP128Type, PPCFP128Type>(underlying))
    return emitError() << "long double cannot be " << underlying;
  return llvm::success();
}

Type PointerType::parse(mlir::AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  Type pointee;
  unsigned space = 0;
  if (parser.parseLess() || parser.parseType(pointee))
    return {};
  if (succeeded(parser.parseOptionalComma())) {
    mlir::OptionalParseResult known = parseOptionalAddressSpace(parser, space);
    llvm::StringRef word;
    if (!known.has_value() && !parser.parseKeyword(&word))
      parser.emitError(loc)
          << "unknown address space specifier '" << word
          << "'; expected 'target_address_space' or 'lang_address_space'";
    if (!known.has_value() || *known)
      return {};
  }
  if (parser.parseGreater())
    return {};
  return parser.getChecked<PointerType>(loc, parser.getContext(), pointee,
                                        space);
}

void PointerType::print(mlir::AsmPrinter &printer) const {
  printer << '<' << getPointee();
  if (getAddrSpace())
    printAddressSpace(printer << ", ", getAddrSpace());
  printer << '>';
}

LogicalResult PointerType::verify(ErrorEmitter emitError, Type pointee,
                                  unsigned addrSpace) {
  if (!mlir::isa<CIRDialect>(pointee.getDialect()) && !isValueType(pointee))
    return emitError() << "cannot point to " << pointee;
  if (!isAddressSpace(addrSpace))
    return emitError() << "an address space must fit in 24 bits";
  return llvm::success();
}

LogicalResult ArrayType::verify(ErrorEmitter emitError, Type element,
                                uint64_t) {
  if (!isValueType(element) && !mlir::isa<RecordType, ArrayType>(element))
    return emitError() << element << " cannot be the element of an array";
  return llvm::success();
}

Type VectorType::parse(mlir::AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  uint64_t size;
  Type element;
  if (parser.parseLess())
    return {};
  bool isScalable = succeeded(parser.parseOptionalLSquare());
  if (parser.parseInteger(size) || (isScalable && parser.parseRSquare()) ||
      parser.parseKeyword("x") || parser.parseType(element) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<VectorType>(loc, parser.getContext(), element, size,
                                       isScalable);
}

void VectorType::print(mlir::AsmPrinter &printer) const {
  printer << (getIsScalable() ? "<[" : "<") << getSize()
          << (getIsScalable() ? "] x " : " x ") << getElementType() << '>';
}

LogicalResult VectorType::verify(ErrorEmitter emitError, Type element,
                                 uint64_t size, bool) {
  constexpr uint64_t maxLanes = 1 << 24;
  if (size == 0)
    return emitError() << "the number of vector elements must be non-zero";
  if (size > maxLanes)
    return emitError() << "a vector must have from 1 to " << maxLanes
                       << " elements";
  if (!mlir::isa<IntType, BoolType, PointerType>(element) &&
      !cir::isFloat(element))
    return emitError() << "unsupported element type for CIR vector: "
                       << element;
  return llvm::success();
}

LogicalResult ComplexType::verify(ErrorEmitter emitError, Type element) {
  if (!mlir::isa<IntType>(element) && !cir::isFloat(element))
    return emitError() << element << " cannot be the element of a complex";
  return llvm::success();
}

Type FuncType::getReturnType() const {
  return hasVoidReturn() ? VoidType::get(getContext()) : getResults().front();
}

FuncType FuncType::clone(mlir::TypeRange inputs,
                         mlir::TypeRange results) const {
  return get(getContext(), llvm::to_vector(inputs), llvm::to_vector(results),
             isVarArg());
}

Type FuncType::parse(mlir::AsmParser &parser) {
  llvm::SmallVector<Type> inputs;
  bool isVarArg = false;
  auto parseInput = [&]() -> mlir::ParseResult {
    if (isVarArg)
      return parser.emitError(parser.getCurrentLocation(),
                              "'...' must be the last parameter");
    isVarArg = succeeded(parser.parseOptionalEllipsis());
    return isVarArg ? mlir::success() : parser.parseType(inputs.emplace_back());
  };
  Type result = VoidType::get(parser.getContext());
  if (parser.parseLess() ||
      parser.parseCommaSeparatedList(mlir::AsmParser::Delimiter::Paren,
                                     parseInput) ||
      (succeeded(parser.parseOptionalArrow()) && parser.parseType(result)) ||
      parser.parseGreater())
    return {};
  return get(inputs, result, isVarArg);
}

void FuncType::print(mlir::AsmPrinter &printer) const {
  printer << "<(";
  llvm::interleaveComma(getInputs(), printer);
  if (isVarArg())
    printer << (getInputs().empty() ? "..." : ", ...");
  printer << ')';
  if (!hasVoidReturn())
    printer << " -> " << getReturnType();
  printer << '>';
}
