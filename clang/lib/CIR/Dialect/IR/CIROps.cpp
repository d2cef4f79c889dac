//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The generated definitions of the ops, and the custom parts of their assembly
// formats.
//
//===----------------------------------------------------------------------===//

#include "UpstreamSyntax.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/DebugInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace cir;
// NOLINTBEGIN(misc-unused-using-decls): the generated code calls these.
using cir::detail::parseExceptionTypes;
using cir::detail::parseFloatAttrs;
using cir::detail::parseSelectorType;
using cir::detail::printExceptionTypes;
using cir::detail::printFloatAttrs;
using cir::detail::printSelectorType;
// NOLINTEND(misc-unused-using-decls)
using mlir::OpAsmParser;
using mlir::OpAsmPrinter;
using mlir::Operation;
using mlir::ParseResult;
using mlir::Type;
using OperandList = llvm::SmallVectorImpl<OpAsmParser::UnresolvedOperand>;

/// MLIR binds a use to a later definition even in a nested region. If the op
/// then fails to parse, the region is freed while that use remains. So such a
/// use is refused and dropped here, and not left to the verifier.
static ParseResult
parseNestedRegion(OpAsmParser &parser, mlir::Region &region,
                  llvm::ArrayRef<OpAsmParser::Argument> arguments = {}) {
  ParseResult result = parser.parseRegion(region, arguments);
  auto confine = [&](mlir::Value value) {
    if (llvm::all_of(value.getUsers(), [&](Operation *user) {
          return region.findAncestorOpInRegion(*user);
        }))
      return;
    value.dropAllUses();
    if (succeeded(result))
      result = mlir::emitError(value.getLoc(),
                               "this value is used outside its region");
  };
  for (mlir::Block &block : region) {
    llvm::for_each(block.getArguments(), confine);
    for (Operation &op : block)
      llvm::for_each(op.getResults(), confine);
  }
  return result;
}

/// Stops indenting at some depth, or a chain of `else if` would print as a
/// text of quadratic size. With debug information, every terminator is printed,
/// because its location counts.
static void printNestedRegion(OpAsmPrinter &printer, Operation *op,
                              mlir::Region &region,
                              bool printTerminators = true) {
  constexpr unsigned maxIndentedDepth = 40;
  static thread_local unsigned depth;
  static thread_local bool hasDebugInfo;
  if (!depth) {
    auto function = op->getParentOfType<FuncOp>();
    hasDebugInfo = function && getFusedNode(function.getLoc());
  }
  llvm::SaveAndRestore restore(depth, depth + 1);
  if (depth > maxIndentedDepth)
    printer.decreaseIndent();
  printer.printRegion(
      region, /*printEntryBlockArgs=*/mlir::isa<ArrayCtorOp, ArrayDtorOp>(op),
      printTerminators || hasDebugInfo);
  if (depth > maxIndentedDepth)
    printer.increaseIndent();
}

static ParseResult parseRegionWithImplicitYield(OpAsmParser &parser,
                                                mlir::Region &region) {
  mlir::Location loc = parser.getEncodedSourceLoc(parser.getCurrentLocation());
  if (parseNestedRegion(parser, region))
    return mlir::failure();
  if (region.empty())
    region.emplaceBlock();
  if (region.hasOneBlock() && !region.front().mightHaveTerminator()) {
    mlir::OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&region.front());
    YieldOp::create(builder, loc);
  }
  return mlir::success();
}

static void printRegionWithImplicitYield(OpAsmPrinter &printer, Operation *op,
                                         mlir::Region &region) {
  auto yield = region.hasOneBlock() && !region.front().empty()
                   ? mlir::dyn_cast<YieldOp>(region.front().back())
                   : YieldOp();
  printNestedRegion(printer, op, region,
                    /*printTerminators=*/!yield || yield.getNumOperands());
}

/// Reads `all`, `[type <address>]`, or after `filter` a list of addresses.
static ParseResult parseClause(OpAsmParser &parser, llvm::StringRef word,
                               mlir::Attribute &clause) {
  if (word == "filter") {
    mlir::ArrayAttr types;
    ParseResult result = parser.parseAttribute(types);
    clause = types;
    return result;
  }
  if (succeeded(parser.parseOptionalKeyword("all"))) {
    clause = parser.getBuilder().getUnitAttr();
    return mlir::success();
  }
  return mlir::failure(parser.parseLSquare() || parser.parseKeyword("type") ||
                       parser.parseAttribute(clause) || parser.parseRSquare());
}

static ParseResult
parseHandlers(OpAsmParser &parser, mlir::ArrayAttr &clauses,
              llvm::SmallVectorImpl<std::unique_ptr<mlir::Region>> &handlers) {
  llvm::SmallVector<mlir::Attribute> list;
  for (llvm::StringRef word;
       succeeded(parser.parseOptionalKeyword(&word, {"catch", "filter"}));) {
    OpAsmParser::Argument token;
    handlers.push_back(std::make_unique<mlir::Region>());
    if (parseClause(parser, word, list.emplace_back()) ||
        parser.parseLParen() ||
        parser.parseArgument(token, /*allowType=*/true) ||
        parser.parseRParen() ||
        parseNestedRegion(parser, *handlers.back(), token))
      return mlir::failure();
  }
  clauses = parser.getBuilder().getArrayAttr(list);
  return mlir::success();
}

static void printHandlers(OpAsmPrinter &printer, Operation *op,
                          mlir::ArrayAttr clauses,
                          llvm::MutableArrayRef<mlir::Region> handlers) {
  for (auto [clause, handler] : llvm::zip(clauses, handlers)) {
    if (mlir::isa<mlir::UnitAttr>(clause))
      printer << " catch all (";
    else if (mlir::isa<mlir::ArrayAttr>(clause))
      printer << " filter " << clause << " (";
    else
      printer << " catch [type " << clause << "] (";
    printer.printRegionArgument(handler.getArgument(0));
    printer << ") ";
    printNestedRegion(printer, op, handler);
  }
}

/// A cast to `void *` has none. To look for one there would take the location.
static ParseResult parseCastInfo(OpAsmParser &parser, Type result,
                                 DynamicCastInfoAttr &info) {
  auto pointer = mlir::dyn_cast<PointerType>(result);
  if (pointer && mlir::isa<VoidType>(pointer.getPointee()))
    return mlir::success();
  return parser.parseAttribute(info);
}

static void printCastInfo(OpAsmPrinter &printer, Operation *, Type,
                          DynamicCastInfoAttr info) {
  if (info)
    printer << ' ' << mlir::Attribute(info);
}

/// The result's type is inferred from this one before the verifier has run.
static ParseResult parseVectorType(OpAsmParser &parser, Type &type) {
  VectorType vector;
  if (parser.parseType(vector))
    return mlir::failure();
  type = vector;
  return mlir::success();
}

static void printVectorType(OpAsmPrinter &printer, Operation *, Type type) {
  printer << type;
}

static ParseResult parseCopyTypes(OpAsmParser &parser, Type &source,
                                  Type &dest) {
  if (parser.parseType(source))
    return mlir::failure();
  dest = source;
  return mlir::failure(succeeded(parser.parseOptionalComma()) &&
                       parser.parseType(dest));
}

static void printCopyTypes(OpAsmPrinter &printer, Operation *, Type source,
                           Type dest) {
  printer << source;
  if (dest != source)
    printer << ", " << dest;
}

/// The type of a stack level is given only when it is not `!u32i`.
static ParseResult parseLevel(OpAsmParser &parser, Type &type) {
  type = IntType::get(parser.getContext(), 32, false);
  if (failed(parser.parseOptionalLSquare()))
    return mlir::success();
  return mlir::failure(parser.parseType(type) || parser.parseRSquare());
}

static void printLevel(OpAsmPrinter &printer, Operation *, Type type) {
  if (type != IntType::get(type.getContext(), 32, false))
    printer << '[' << type << ']';
}

static ParseResult parseFPClasses(OpAsmParser &parser,
                                  mlir::IntegerAttr &mask) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  uint32_t bits;
  if (llvm::StringRef name; succeeded(parser.parseOptionalKeyword(&name))) {
    std::optional<FPClassTest> classes = symbolizeFPClassTest(name);
    if (!classes)
      return parser.emitError(loc, "unknown floating-point class");
    bits = llvm::to_underlying(*classes);
  } else if (parser.parseInteger(bits)) {
    return mlir::failure();
  }
  mask = parser.getBuilder().getI32IntegerAttr(bits);
  return mlir::success();
}

static void printFPClasses(OpAsmPrinter &printer, Operation *,
                           mlir::IntegerAttr mask) {
  if (std::optional<FPClassTest> classes = symbolizeFPClassTest(mask.getInt()))
    printer << stringifyFPClassTest(*classes);
  else
    printer << mask.getInt();
}

/// Reads nothing, or `kind(operands : types)`.
static ParseResult parseBundle(OpAsmParser &parser, AssumeBundleKindAttr &kind,
                               OperandList &operands,
                               llvm::SmallVectorImpl<Type> &types) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  llvm::StringRef word;
  if (failed(parser.parseOptionalKeyword(&word)))
    return mlir::success();
  std::optional<AssumeBundleKind> known = symbolizeAssumeBundleKind(word);
  if (!known)
    return parser.emitError(loc)
           << "unknown assume bundle kind '" << word << "'";
  kind = AssumeBundleKindAttr::get(parser.getContext(), *known);
  return mlir::failure(succeeded(parser.parseOptionalLParen()) &&
                       (parser.parseOperandList(operands) ||
                        parser.parseColonTypeList(types) ||
                        parser.parseRParen()));
}

static void printBundle(OpAsmPrinter &printer, Operation *,
                        AssumeBundleKindAttr kind, mlir::OperandRange operands,
                        mlir::TypeRange types) {
  if (kind)
    printer << ' ' << stringifyEnum(kind.getValue()) << '(' << operands << " : "
            << types << ')';
}

/// Upstream's `(maybe_memory)` says no more than the operand's constraint.
static ParseResult parseAsmOperands(OpAsmParser &parser, OperandList &operands,
                                    llvm::SmallVectorImpl<Type> &types) {
  return parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Square, [&] {
    return mlir::failure(
        parser.parseOperand(operands.emplace_back()) ||
        parser.parseColonType(types.emplace_back()) ||
        (succeeded(parser.parseOptionalLParen()) &&
         (parser.parseKeyword("maybe_memory") || parser.parseRParen())));
  });
}

/// Returns whether each operand is the address of what the assembly accesses.
static llvm::SmallVector<bool> findMemoryOperands(InlineAsmOp op) {
  llvm::SmallVector<bool> inMemory;
  for (llvm::StringRef constraint : llvm::split(op.getConstraints(), ',')) {
    bool isOutput = constraint.consume_front("=");
    if (bool isAddress = constraint.starts_with("*"); isAddress || !isOutput)
      inMemory.push_back(isAddress);
  }
  inMemory.resize(op.getNumOperands());
  return inMemory;
}

static void printAsmOperands(OpAsmPrinter &printer, InlineAsmOp op,
                             mlir::OperandRange operands, mlir::TypeRange) {
  auto isMarked = cir::detail::printsAsUpstream(op)
                      ? findMemoryOperands(op)
                      : llvm::SmallVector<bool>(op.getNumOperands());
  unsigned index = operands.empty() ? 0 : operands.getBeginOperandIndex();
  printer << '[';
  llvm::interleaveComma(operands, printer, [&](mlir::Value operand) {
    printer << operand << " : " << operand.getType();
    if (isMarked[index++])
      printer << " (maybe_memory)";
  });
  printer << ']';
}

static ParseResult parseFlatCases(
    OpAsmParser &parser, Type conditionType, mlir::ArrayAttr &values,
    llvm::SmallVectorImpl<mlir::Block *> &destinations,
    llvm::SmallVectorImpl<llvm::SmallVector<OpAsmParser::UnresolvedOperand>>
        &operands,
    llvm::SmallVectorImpl<llvm::SmallVector<Type>> &types) {
  auto intType = mlir::dyn_cast<IntType>(conditionType);
  if (!intType)
    return parser.emitError(parser.getNameLoc(), "expected an integer operand");
  llvm::SmallVector<mlir::Attribute> cases;
  auto parseCase = [&]() -> ParseResult {
    llvm::APInt value;
    if (parser.parseInteger(value) || parser.parseColon() ||
        parser.parseSuccessor(destinations.emplace_back()))
      return mlir::failure();
    cases.push_back(
        IntAttr::get(intType, value.sextOrTrunc(intType.getWidth())));
    operands.emplace_back();
    types.emplace_back();
    return mlir::failure(succeeded(parser.parseOptionalLParen()) &&
                         (parser.parseOperandList(operands.back()) ||
                          parser.parseColonTypeList(types.back()) ||
                          parser.parseRParen()));
  };
  if (parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Square, parseCase))
    return mlir::failure();
  values = parser.getBuilder().getArrayAttr(cases);
  return mlir::success();
}

static void printFlatCases(OpAsmPrinter &printer, Operation *,
                           Type conditionType, mlir::ArrayAttr values,
                           mlir::SuccessorRange destinations,
                           mlir::OperandRangeRange operands,
                           const mlir::TypeRangeRange &) {
  printer << '[';
  for (auto [index, value] : llvm::enumerate(values.getAsRange<IntAttr>())) {
    printer << (index ? "," : "");
    printer.printNewline();
    printer << "  ";
    value.getValue().print(printer.getStream(), isSigned(conditionType));
    printer << ": ";
    printer.printSuccessorAndUseList(destinations[index], operands[index]);
  }
  printer.printNewline();
  printer << ']';
}

#define GET_OP_CLASSES
#include "clang/CIR/Dialect/IR/CIROps.cpp.inc"
