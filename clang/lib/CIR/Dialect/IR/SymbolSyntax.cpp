//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Parses and prints functions, globals and calls, whose heads share many words.
//
//===----------------------------------------------------------------------===//

#include "UpstreamSyntax.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"

using namespace cir;
using llvm::StringRef;
using mlir::OpAsmParser;
using mlir::OpAsmPrinter;
using mlir::OperationState;
using mlir::ParseResult;
using mlir::Type;

namespace {
/// Reads the optional words of an op's head into its attributes.
class HeadParser {
public:
  HeadParser(OpAsmParser &parser, OperationState &state)
      : parser(parser), state(state) {}

  bool flag(StringRef name) {
    if (failed(parser.parseOptionalKeyword(name)))
      return false;
    state.addAttribute(name, parser.getBuilder().getUnitAttr());
    return true;
  }

  /// Reads any keyword of an enumeration whose values go from 0 to \p max.
  template <typename AttrT> bool keyword(StringRef name, unsigned max) {
    for (unsigned i = 0; i <= max; ++i) {
      auto value = static_cast<typename AttrT::ValueType>(i);
      if (succeeded(parser.parseOptionalKeyword(stringifyEnum(value)))) {
        state.addAttribute(name, AttrT::get(parser.getContext(), value));
        return true;
      }
    }
    return false;
  }

  /// Reads `word(keyword)`.
  template <typename AttrT> ParseResult choice(StringRef word, StringRef name) {
    if (failed(parser.parseOptionalKeyword(word)))
      return mlir::success();
    StringRef text;
    if (parser.parseLParen() || parser.parseKeyword(&text))
      return mlir::failure();
    auto value = symbolizeEnum<typename AttrT::ValueType>(text);
    if (!value)
      return parser.emitError(parser.getCurrentLocation())
             << "unknown value '" << text << "' for " << word;
    state.addAttribute(name, AttrT::get(parser.getContext(), *value));
    return parser.parseRParen();
  }

  ParseResult alias() { return symbol("alias", "aliasee"); }

  /// Reads `word(@symbol)`.
  ParseResult symbol(StringRef word, StringRef name) {
    return argument<mlir::FlatSymbolRefAttr>(word, name);
  }

  /// Reads `word(number)`.
  ParseResult number(StringRef word, StringRef name, unsigned width) {
    return argument<mlir::IntegerAttr>(
        word, name, parser.getBuilder().getIntegerType(width));
  }

  ParseResult addressSpace() {
    unsigned space;
    mlir::OptionalParseResult given = parseOptionalAddressSpace(parser, space);
    if (given.has_value() && !*given)
      state.addAttribute("addr_space",
                         parser.getBuilder().getI32IntegerAttr(space));
    return mlir::failure(given.has_value() && *given);
  }

  /// Reads `("text")`, if it comes next.
  ParseResult quoted(StringRef name) {
    std::string text;
    if (failed(parser.parseOptionalLParen()))
      return mlir::success();
    if (parser.parseString(&text))
      return mlir::failure();
    state.addAttribute(name, parser.getBuilder().getStringAttr(text));
    return parser.parseRParen();
  }

  /// Reads `comdat` or `comdat("name")`.
  ParseResult comdat() {
    return flag("comdat") ? quoted("comdat_name") : mlir::success();
  }

  ParseResult section() {
    if (failed(parser.parseOptionalKeyword("section")))
      return mlir::success();
    if (quoted("section"))
      return mlir::failure();
    if (!state.attributes.get("section"))
      return parser.emitError(parser.getCurrentLocation(), "expected '('");
    return mlir::success();
  }

  /// Reads `func_info<attribute>`.
  ParseResult funcInfo() {
    mlir::Attribute info;
    return mlir::failure(
        succeeded(parser.parseOptionalKeyword("func_info")) &&
        (parser.parseLess() ||
         parser.parseAttribute(info, CIRDialect::funcInfoAttrName,
                               state.attributes) ||
         parser.parseGreater()));
  }

  ParseResult annotations() {
    mlir::ArrayAttr list;
    mlir::OptionalParseResult parsed =
        parser.parseOptionalAttribute(list, "annotations", state.attributes);
    return parsed.has_value() ? *parsed : mlir::success();
  }

  /// Reads `word` or `word(priority)`.
  ParseResult structor(StringRef word) {
    if (failed(parser.parseOptionalKeyword(word)))
      return mlir::success();
    int32_t priority = FuncOp::defaultPriority;
    if (succeeded(parser.parseOptionalLParen()) &&
        (parser.parseInteger(priority) || parser.parseRParen()))
      return mlir::failure();
    state.addAttribute((word + "_priority").str(),
                       parser.getBuilder().getI32IntegerAttr(priority));
    return mlir::success();
  }

  ParseResult name() {
    mlir::StringAttr name;
    return parser.parseSymbolName(name, "sym_name", state.attributes);
  }

  /// Checks the types of the attributes that came from a dictionary.
  ParseResult finish() {
    return state.name.verifyInherentAttrs(state.attributes, [&] {
      return parser.emitError(parser.getNameLoc());
    });
  }

private:
  /// Reads `word(attribute)`.
  template <typename AttrT>
  ParseResult argument(StringRef word, StringRef name, Type type = {}) {
    AttrT value;
    return mlir::failure(
        succeeded(parser.parseOptionalKeyword(word)) &&
        (parser.parseLParen() ||
         parser.parseAttribute(value, type, name, state.attributes) ||
         parser.parseRParen()));
  }

  OpAsmParser &parser;
  OperationState &state;
};

/// Prints the attributes that are words of the head in upstream's text. In
/// Strut's they stay in the dictionary, and this prints nothing.
class UpstreamWords {
public:
  /// \p others are the attributes that the head has in either text.
  UpstreamWords(OpAsmPrinter &printer, mlir::Operation *op,
                std::initializer_list<StringRef> others)
      : printer(printer), op(op), elided(others) {}

  void flag(StringRef name) {
    if (take<mlir::UnitAttr>(name))
      printer << ' ' << name;
  }

  void number(StringRef word, StringRef name) {
    if (auto value = take<mlir::IntegerAttr>(name))
      printer << ' ' << word << '(' << value.getInt() << ')';
  }

  void addressSpace(StringRef name) {
    if (auto value = take<mlir::IntegerAttr>(name))
      printAddressSpace(printer << ' ', value.getInt());
  }

  void value(StringRef before, StringRef name, StringRef after = "") {
    if (auto value = take<mlir::Attribute>(name))
      printer << before << value << after;
  }

  /// Notes one more attribute that the head has in either text.
  void elide(StringRef name) { elided.push_back(name); }

  /// Returns what the dictionary must leave out.
  llvm::ArrayRef<StringRef> getElided() const { return elided; }

private:
  template <typename AttrT> AttrT take(StringRef name) {
    if (!detail::printsAsUpstream(op))
      return {};
    auto value = op->getAttrOfType<AttrT>(name);
    if (value)
      elided.push_back(name);
    return value;
  }

  OpAsmPrinter &printer;
  mlir::Operation *op;
  llvm::SmallVector<StringRef, 24> elided;
};
} // namespace

static void printFlag(OpAsmPrinter &printer, bool isSet, StringRef word) {
  if (isSet)
    printer << ' ' << word;
}

template <typename Enum>
static void printKeyword(OpAsmPrinter &printer, std::optional<Enum> value) {
  if (value)
    printer << ' ' << stringifyEnum(*value);
}

template <typename Enum>
static void printChoice(OpAsmPrinter &printer, StringRef word,
                        std::optional<Enum> value) {
  if (value && *value != Enum())
    printer << ' ' << word << '(' << stringifyEnum(*value) << ')';
}

static void printStructor(OpAsmPrinter &printer, StringRef word,
                          std::optional<uint32_t> priority) {
  printFlag(printer, priority.has_value(), word);
  if (priority && *priority != FuncOp::defaultPriority)
    printer << '(' << static_cast<int32_t>(*priority) << ')';
}

//===----------------------------------------------------------------------===//
// cir.func
//===----------------------------------------------------------------------===//

/// MLIR has no hook that runs after parsing, so the function is made for a
/// moment from what has been read.
static void upgrade(OperationState &state) {
  mlir::Operation *function = mlir::Operation::create(state);
  upgradeFromVersion1(function);
  state.attributes = function->getAttrDictionary();
  state.regions.front()->takeBody(function->getRegion(0));
  function->destroy();
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &state) {
  HeadParser head(parser, state);
  head.flag("builtin");
  head.flag(CIRDialect::coroutineAttrName);
  head.keyword<InlineKindAttr>("inline_kind", getMaxEnumValForInlineKind());
  head.flag(CIRDialect::lambdaAttrName);
  head.flag("no_proto");
  if (head.comdat() || head.number("alignment", "alignment", 64))
    return mlir::failure();
  head.keyword<GlobalLinkageKindAttr>("linkage",
                                      getMaxEnumValForGlobalLinkageKind());
  (void)mlir::impl::parseOptionalVisibilityKeyword(parser, state.attributes);
  head.keyword<VisibilityKindAttr>("global_visibility",
                                   getMaxEnumValForVisibilityKind());
  head.flag("dso_local");

  llvm::SmallVector<OpAsmParser::Argument> arguments;
  llvm::SmallVector<Type> results;
  llvm::SmallVector<mlir::DictionaryAttr> resultAttrs;
  bool isVarArg = false;
  if (head.name() ||
      mlir::function_interface_impl::parseFunctionSignatureWithArguments(
          parser, /*allowVariadic=*/true, arguments, isVarArg, results,
          resultAttrs))
    return mlir::failure();
  if (results.size() > 1)
    return parser.emitError(parser.getNameLoc(),
                            "a function has at most one result");
  if (!results.empty() && mlir::isa<VoidType>(results[0])) {
    results.clear();
    resultAttrs.clear();
  }
  auto inputs = llvm::map_to_vector(arguments, [](auto &a) { return a.type; });
  state.addAttribute("function_type",
                     mlir::TypeAttr::get(FuncType::get(
                         parser.getContext(), inputs, results, isVarArg)));
  mlir::call_interface_impl::addArgAndResultAttrs(
      parser.getBuilder(), state, arguments, resultAttrs,
      getArgAttrsAttrName(state.name), getResAttrsAttrName(state.name));

  if (head.alias() || head.symbol("personality", "personality") ||
      head.choice<CallingConvAttr>("cc", "calling_conv") || head.funcInfo() ||
      head.structor("global_ctor") || head.structor("global_dtor") ||
      head.choice<SideEffectAttr>("side_effect", "side_effect") ||
      head.annotations())
    return mlir::failure();
  head.flag(CIRDialect::needsLoweringAttrName);
  if (parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      head.finish())
    return mlir::failure();

  mlir::Region *body = state.addRegion();
  llvm::SMLoc loc = parser.getCurrentLocation();
  mlir::OptionalParseResult parsed =
      parser.parseOptionalRegion(*body, arguments);
  if (parsed.has_value() && succeeded(*parsed) && body->empty())
    return parser.emitError(loc, "expected non-empty function body");
  if (parsed.has_value() && failed(*parsed))
    return mlir::failure();
  upgrade(state);
  return mlir::success();
}

void FuncOp::print(OpAsmPrinter &printer) {
  UpstreamWords upstream(
      printer, *this,
      {getAliaseeAttrName(), getArgAttrsAttrName(), getBuiltinAttrName(),
       getCallingConvAttrName(), getComdatAttrName(), getDsoLocalAttrName(),
       getFunctionTypeAttrName(), getGlobalCtorPriorityAttrName(),
       getGlobalDtorPriorityAttrName(), getGlobalVisibilityAttrName(),
       getInlineKindAttrName(), getLinkageAttrName(), getNoProtoAttrName(),
       getPersonalityAttrName(), getResAttrsAttrName(), getSideEffectAttrName(),
       getSymNameAttrName(), getSymVisibilityAttrName()});
  printFlag(printer, getBuiltin(), "builtin");
  upstream.flag(CIRDialect::coroutineAttrName);
  printKeyword(printer, getInlineKind());
  upstream.flag(CIRDialect::lambdaAttrName);
  printFlag(printer, getNoProto(), "no_proto");
  printFlag(printer, getComdat(), "comdat");
  if (getComdat())
    upstream.value("(", getComdatNameAttrName(), ")");
  upstream.number("alignment", getAlignmentAttrName());
  printFlag(printer, getLinkage() != GlobalLinkageKind::ExternalLinkage,
            stringifyEnum(getLinkage()));
  if (!isPublic())
    printer << ' ' << *getSymVisibility();
  printKeyword(printer, getGlobalVisibility());
  printFlag(printer, getDsoLocal(), "dso_local");
  printer << ' ';
  printer.printSymbolName(getSymName());
  mlir::function_interface_impl::printFunctionSignature(
      printer, *this, getArgumentTypes(), getFunctionType().isVarArg(),
      getResultTypes());
  if (getAliasee())
    printer << " alias(" << getAliaseeAttr() << ')';
  if (getPersonality())
    printer << " personality(" << getPersonalityAttr() << ')';
  printChoice(printer, "cc", getCallingConv());
  upstream.value(" func_info<", CIRDialect::funcInfoAttrName, ">");
  printStructor(printer, "global_ctor", getGlobalCtorPriority());
  printStructor(printer, "global_dtor", getGlobalDtorPriority());
  printChoice(printer, "side_effect", getSideEffect());
  upstream.value(" ", getAnnotationsAttrName());
  upstream.flag(CIRDialect::needsLoweringAttrName);
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(),
                                           upstream.getElided());
  if (getBody().empty())
    return;
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

//===----------------------------------------------------------------------===//
// cir.global
//===----------------------------------------------------------------------===//

ParseResult GlobalOp::parse(OpAsmParser &parser, OperationState &state) {
  HeadParser head(parser, state);
  if (std::string text; succeeded(parser.parseOptionalString(&text)))
    state.addAttribute("sym_visibility",
                       parser.getBuilder().getStringAttr(text));
  head.keyword<VisibilityKindAttr>("global_visibility",
                                   getMaxEnumValForVisibilityKind());
  head.flag("constant");
  if (!head.keyword<GlobalLinkageKindAttr>("linkage",
                                           getMaxEnumValForGlobalLinkageKind()))
    return parser.emitError(parser.getCurrentLocation(), "expected a linkage");
  head.flag("comdat");
  bool needsModel = succeeded(parser.parseOptionalKeyword("tls_model"));
  if (needsModel && parser.parseEqual())
    return mlir::failure();
  if (!head.keyword<TLSModelAttr>("tls_model", getMaxEnumValForTLSModel()) &&
      needsModel)
    return parser.emitError(parser.getCurrentLocation(),
                            "expected a TLS model");
  head.flag("dso_local");
  head.flag(CIRDialect::unnamedAddrAttrName);
  if (head.addressSpace() || head.name() || head.alias())
    return mlir::failure();

  Type type;
  if (succeeded(parser.parseOptionalEqual())) {
    mlir::TypedAttr value;
    if (parser.parseAttribute(value, "initial_value", state.attributes))
      return mlir::failure();
    type = value.getType();
  } else if (parser.parseColonType(type)) {
    return mlir::failure();
  }
  state.addAttribute("sym_type", mlir::TypeAttr::get(type));
  return mlir::failure(
      head.annotations() || head.number("align", "alignment", 64) ||
      head.section() || parser.parseOptionalAttrDict(state.attributes) ||
      head.finish());
}

void GlobalOp::print(OpAsmPrinter &printer) {
  UpstreamWords upstream(printer, *this,
                         {getAliaseeAttrName(), getComdatAttrName(),
                          getConstantAttrName(), getDsoLocalAttrName(),
                          getGlobalVisibilityAttrName(),
                          getInitialValueAttrName(), getLinkageAttrName(),
                          getSymNameAttrName(), getSymTypeAttrName(),
                          getSymVisibilityAttrName(), getTlsModelAttrName()});
  if (getSymVisibility())
    printer << ' ' << getSymVisibilityAttr();
  printKeyword(printer, getGlobalVisibility());
  printFlag(printer, getConstant(), "constant");
  printer << ' ' << stringifyEnum(getLinkage());
  printFlag(printer, getComdat(), "comdat");
  printFlag(printer, getTlsModel() && detail::printsAsUpstream(*this),
            "tls_model =");
  printKeyword(printer, getTlsModel());
  printFlag(printer, getDsoLocal(), "dso_local");
  upstream.flag(CIRDialect::unnamedAddrAttrName);
  upstream.addressSpace(getAddrSpaceAttrName());
  printer << ' ';
  printer.printSymbolName(getSymName());
  if (getAliasee())
    printer << " alias(" << getAliaseeAttr() << ')';
  if (getInitialValue())
    printer << " = " << getInitialValueAttr();
  else
    printer << " : " << getSymType();
  upstream.value(" ", getAnnotationsAttrName());
  upstream.number("align", getAlignmentAttrName());
  upstream.value(" section(", getSectionAttrName(), ")");
  printer.printOptionalAttrDict((*this)->getAttrs(), upstream.getElided());
}

//===----------------------------------------------------------------------===//
// cir.call and cir.try_call
//===----------------------------------------------------------------------===//

/// Reads where a call goes on: after an exception, or for a `cir.try_call` in
/// either case.
static ParseResult parseDestinations(OpAsmParser &parser,
                                     OperationState &state) {
  if (state.name.getTypeID() == mlir::TypeID::get<CallOp>()) {
    mlir::StringAttr label;
    return mlir::failure(
        succeeded(parser.parseOptionalKeyword("unwind")) &&
        parser.parseAttribute(label, parser.getBuilder().getNoneType(),
                              "unwind", state.attributes));
  }
  mlir::Block *normal, *unwind;
  if (parser.parseSuccessor(normal) || parser.parseComma() ||
      parser.parseSuccessor(unwind))
    return mlir::failure();
  state.addSuccessors({normal, unwind});
  return mlir::success();
}

static void printDestinations(OpAsmPrinter &printer, CallOp op) {
  if (op.getUnwind())
    printer << " unwind " << op.getUnwindAttr();
}

static void printDestinations(OpAsmPrinter &printer, TryCallOp op) {
  printer << ' ' << op.getNormalDest() << ", " << op.getUnwindDest();
}

static ParseResult parseCall(OpAsmParser &parser, OperationState &state) {
  llvm::SmallVector<OpAsmParser::UnresolvedOperand> operands;
  mlir::StringAttr callee;
  bool isDirect = succeeded(parser.parseOptionalSymbolName(callee));
  if (isDirect)
    state.addAttribute("callee", mlir::FlatSymbolRefAttr::get(callee));
  else if (parser.parseOperand(operands.emplace_back()))
    return mlir::failure();
  if (parser.parseOperandList(operands, OpAsmParser::Delimiter::Paren) ||
      parseDestinations(parser, state))
    return mlir::failure();

  // Upstream has the convention before the flags, and Strut after them.
  HeadParser head(parser, state);
  if (head.choice<CallingConvAttr>("cc", "calling_conv"))
    return mlir::failure();
  head.flag("musttail");
  head.flag("nothrow");
  head.flag(CIRDialect::noUnwindAttrName);
  head.flag(CIRDialect::willReturnAttrName);
  llvm::SmallVector<Type> types;
  llvm::SmallVector<mlir::DictionaryAttr> argAttrs, resultAttrs;
  if (head.choice<CallingConvAttr>("cc", "calling_conv") ||
      head.choice<SideEffectAttr>("side_effect", "side_effect") ||
      parser.parseOptionalAttrDict(state.attributes) || head.finish() ||
      parser.parseColon() ||
      mlir::call_interface_impl::parseFunctionSignature(
          parser, types, argAttrs, state.types, resultAttrs) ||
      parser.resolveOperands(operands, types, parser.getNameLoc(),
                             state.operands))
    return mlir::failure();
  mlir::call_interface_impl::addArgAndResultAttrs(
      parser.getBuilder(), state,
      llvm::ArrayRef(argAttrs).drop_front(!isDirect), resultAttrs,
      parser.getBuilder().getStringAttr("arg_attrs"),
      parser.getBuilder().getStringAttr("res_attrs"));
  return mlir::success();
}

template <typename OpT> static void printCall(OpAsmPrinter &printer, OpT op) {
  UpstreamWords upstream(printer, op,
                         {op.getArgAttrsAttrName(), op.getCalleeAttrName(),
                          op.getCallingConvAttrName(), op.getMusttailAttrName(),
                          op.getNothrowAttrName(), op.getResAttrsAttrName(),
                          op.getSideEffectAttrName()});
  printer << ' ';
  if (op.isIndirect())
    printer << op.getOperand(0);
  else
    printer << op.getCalleeAttr();
  printer << '(' << op.getArgOperands() << ')';
  printDestinations(printer, op);
  if constexpr (std::is_same_v<OpT, CallOp>)
    upstream.elide(op.getUnwindAttrName());
  bool isUpstream = detail::printsAsUpstream(op);
  if (isUpstream)
    printChoice(printer, "cc", op.getCallingConv());
  printFlag(printer, op.getMusttail(), "musttail");
  printFlag(printer, op.getNothrow(), "nothrow");
  upstream.flag(CIRDialect::noUnwindAttrName);
  upstream.flag(CIRDialect::willReturnAttrName);
  if (!isUpstream)
    printChoice(printer, "cc", op.getCallingConv());
  printChoice(printer, "side_effect", op.getSideEffect());
  printer.printOptionalAttrDict(op->getAttrs(), upstream.getElided());

  // The callee's type comes first in the text, and has no attributes.
  mlir::ArrayAttr argAttrs = op.getArgAttrsAttr();
  if (argAttrs && op.isIndirect()) {
    llvm::SmallVector<mlir::Attribute> all = {
        mlir::DictionaryAttr::get(op.getContext())};
    llvm::append_range(all, argAttrs);
    argAttrs = mlir::ArrayAttr::get(op.getContext(), all);
  }
  printer << " : ";
  mlir::call_interface_impl::printFunctionSignature(
      printer, op.getOperandTypes(), argAttrs, /*isVariadic=*/false,
      op.getResultTypes(), op.getResAttrsAttr());
}

ParseResult CallOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseCall(parser, state);
}

void CallOp::print(OpAsmPrinter &printer) { printCall(printer, *this); }

ParseResult TryCallOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseCall(parser, state);
}

void TryCallOp::print(OpAsmPrinter &printer) { printCall(printer, *this); }
