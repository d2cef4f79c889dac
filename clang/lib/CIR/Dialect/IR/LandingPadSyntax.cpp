//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Parses and prints the ops of a landing pad. Strut's text states their types,
// and upstream's does not.
//
//===----------------------------------------------------------------------===//

#include "UpstreamSyntax.h"

using namespace cir;
using mlir::Attribute;
using mlir::OpAsmParser;
using mlir::OpAsmPrinter;
using mlir::ParseResult;
using mlir::Type;

static Type getImpliedHeader(mlir::MLIRContext *context) {
  return PointerType::get(VoidType::get(context));
}

static Type getImpliedSelector(mlir::MLIRContext *context) {
  return IntType::get(context, 32, /*isSigned=*/false);
}

static bool impliesTypes(mlir::Operation *op, Type header, Type selector) {
  return detail::printsAsUpstream(op) &&
         header == getImpliedHeader(op->getContext()) &&
         selector == getImpliedSelector(op->getContext());
}

ParseResult detail::parseSelectorType(OpAsmParser &parser, Type &selector) {
  selector = getImpliedSelector(parser.getContext());
  return mlir::failure(succeeded(parser.parseOptionalColon()) &&
                       parser.parseType(selector));
}

void detail::printSelectorType(OpAsmPrinter &printer, mlir::Operation *op,
                               Type selector) {
  if (!printsAsUpstream(op) || selector != getImpliedSelector(op->getContext()))
    printer << " : " << selector;
}

static ParseResult parsePair(OpAsmParser &parser, Type &first, Type &second) {
  return mlir::failure(parser.parseType(first) || parser.parseComma() ||
                       parser.parseType(second));
}

ParseResult detail::parseExceptionTypes(OpAsmParser &parser, Type &header,
                                        Type &selector) {
  header = getImpliedHeader(parser.getContext());
  selector = getImpliedSelector(parser.getContext());
  return mlir::failure(succeeded(parser.parseOptionalColon()) &&
                       parsePair(parser, header, selector));
}

void detail::printExceptionTypes(OpAsmPrinter &printer, mlir::Operation *op,
                                 Type header, Type selector) {
  if (!impliesTypes(op, header, selector))
    printer << " : " << header << ", " << selector;
}

//===----------------------------------------------------------------------===//
// cir.eh.inflight_exception
//===----------------------------------------------------------------------===//

/// Upstream names a type by its symbol, and a pad that says nothing takes any
/// exception.
static mlir::ArrayAttr readClauses(llvm::ArrayRef<Attribute> list,
                                   bool isCleanup, mlir::Builder &builder) {
  if (list.empty() && !isCleanup)
    return builder.getArrayAttr(builder.getUnitAttr());
  llvm::SmallVector<Attribute> clauses(list);
  for (Attribute &clause : clauses)
    if (auto symbol = mlir::dyn_cast<mlir::FlatSymbolRefAttr>(clause))
      clause = GlobalViewAttr::get(getImpliedHeader(builder.getContext()),
                                   symbol, mlir::ArrayAttr(), 0);
  return builder.getArrayAttr(clauses);
}

ParseResult InflightExceptionOp::parse(OpAsmParser &parser,
                                       mlir::OperationState &state) {
  mlir::Builder &builder = parser.getBuilder();
  bool isCleanup = succeeded(parser.parseOptionalKeyword("cleanup"));
  mlir::ArrayAttr clauses = builder.getArrayAttr({});
  mlir::OptionalParseResult parsed = parser.parseOptionalAttribute(clauses);
  if ((parsed.has_value() && failed(*parsed)) ||
      parser.parseOptionalAttrDict(state.attributes))
    return mlir::failure();

  Type header = getImpliedHeader(parser.getContext());
  Type selector = getImpliedSelector(parser.getContext());
  if (failed(parser.parseOptionalColon()))
    clauses = readClauses(clauses.getValue(), isCleanup, builder);
  else if (parsePair(parser, header, selector))
    return mlir::failure();
  state.addTypes({header, selector});
  state.addAttribute(getClausesAttrName(state.name), clauses);
  if (isCleanup)
    state.addAttribute(getCleanupAttrName(state.name), builder.getUnitAttr());
  return state.name.verifyInherentAttrs(
      state.attributes, [&] { return parser.emitError(parser.getNameLoc()); });
}

void InflightExceptionOp::print(OpAsmPrinter &printer) {
  mlir::Builder builder(getContext());
  llvm::SmallVector<Attribute> symbols;
  for (Attribute clause : getClauses())
    if (auto view = mlir::dyn_cast<GlobalViewAttr>(clause))
      symbols.push_back(view.getSymbol());
  Type header = getHeader().getType(), selector = getSelector().getType();
  bool isShort = impliesTypes(*this, header, selector) &&
                 readClauses(symbols, getCleanup(), builder) == getClauses();

  if (getCleanup())
    printer << " cleanup";
  if (!isShort || !symbols.empty())
    printer << ' ' << (isShort ? builder.getArrayAttr(symbols) : getClauses());
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
  if (!isShort)
    printer << " : " << header << ", " << selector;
}

void InflightExceptionOp::getAsmResultNames(mlir::OpAsmSetValueNameFn setName) {
  bool isUpstream = detail::printsAsUpstream(*this);
  setName(getHeader(), isUpstream ? "exception_ptr" : "header");
  setName(getSelector(), isUpstream ? "type_id" : "selector");
}
