//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text and the verifiers of a unit of bit-fields and its declarations.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::Type;
using ErrorEmitter = llvm::function_ref<mlir::InFlightDiagnostic()>;

mlir::Attribute BitFieldDeclAttr::parse(mlir::AsmParser &parser, Type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  Type declared;
  unsigned width;
  if (parser.parseLess() || parser.parseType(declared) || parser.parseComma() ||
      parser.parseInteger(width))
    return {};
  bool isUnnamed = succeeded(parser.parseOptionalComma());
  if ((isUnnamed && parser.parseKeyword("unnamed")) || parser.parseGreater())
    return {};
  return parser.getChecked<BitFieldDeclAttr>(loc, parser.getContext(), declared,
                                             width, isUnnamed);
}

void BitFieldDeclAttr::print(mlir::AsmPrinter &printer) const {
  printer << '<' << getDeclaredType() << ", " << getWidth()
          << (getUnnamed() ? ", unnamed>" : ">");
}

LogicalResult BitFieldDeclAttr::verify(ErrorEmitter emitError, Type declared,
                                       unsigned width, bool isUnnamed) {
  if (!mlir::isa<IntType, BoolType>(declared))
    return emitError() << "a bit-field cannot be declared as " << declared;
  if (!width && !isUnnamed)
    return emitError() << "a bit-field of no width must be 'unnamed'";
  return llvm::success();
}

Type BitFieldType::parse(mlir::AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  Type storage;
  mlir::ArrayAttr fields;
  if (parser.parseLess())
    return {};
  mlir::OptionalParseResult hasStorage = parser.parseOptionalType(storage);
  if ((hasStorage.has_value() && (*hasStorage || parser.parseComma())) ||
      parser.parseAttribute(fields) || parser.parseGreater())
    return {};
  return parser.getChecked<BitFieldType>(loc, parser.getContext(), storage,
                                         fields);
}

void BitFieldType::print(mlir::AsmPrinter &printer) const {
  printer << '<';
  if (getStorage())
    printer << getStorage() << ", ";
  printer << getFields() << '>';
}

LogicalResult BitFieldType::verify(ErrorEmitter emitError, Type storage,
                                   mlir::ArrayAttr fields) {
  if (fields.empty() || !llvm::all_of(fields, llvm::IsaPred<BitFieldDeclAttr>))
    return emitError() << "expected a list of #cir.bitfield_decl";
  uint64_t width = 0;
  for (BitFieldDeclAttr field : fields.getAsRange<BitFieldDeclAttr>())
    width += field.getWidth();
  if (!storage && width)
    return emitError() << "bit-fields that have a width need a storage type";
  // A field is accessed by its #cir.bitfield_info, so that has the rule.
  if (storage)
    return BitfieldInfoAttr::verify(emitError, {}, storage, width, 0, false);
  return llvm::success();
}
