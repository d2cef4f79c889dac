//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads and prints the attributes and types that upstream ClangIR names or
// shapes in another way. In memory they have Strut's form.
//
//===----------------------------------------------------------------------===//

#include "UpstreamSyntax.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

using namespace cir;
using llvm::StringLiteral;
using llvm::StringRef;
using mlir::AsmParser;
using mlir::Attribute;
using mlir::ParseResult;

//===----------------------------------------------------------------------===//
// Enumerations
//===----------------------------------------------------------------------===//

using KeywordTest = bool (*)(StringRef);

template <typename Enum> static bool isKeywordOf(StringRef word) {
  return symbolizeEnum<Enum>(word).has_value();
}

/// How a handler's parameter gets its value. CIRGen spells that out instead.
static bool isCatchKind(StringRef word) {
  return llvm::is_contained<StringRef>({"reference", "pointer", "scalar",
                                        "objc", "trivial_copy",
                                        "non_trivial_copy"},
                                       word);
}

/// Returns null if upstream has no enumeration of this name.
static KeywordTest findEnumeration(StringRef name) {
  return llvm::StringSwitch<KeywordTest>(name)
      .Case("asm_flavor", isKeywordOf<AsmFlavor>)
      .Case("assume_bundle", isKeywordOf<AssumeBundleKind>)
      .Case("atomic_fetch", isKeywordOf<AtomicFetchKind>)
      .Case("await", isKeywordOf<AwaitKind>)
      .Case("calling_conv", isKeywordOf<CallingConv>)
      .Case("case", isKeywordOf<CaseOpKind>)
      .Case("cast", isKeywordOf<CastKind>)
      .Case("cleanup", isKeywordOf<CleanupKind>)
      .Case("cmp", isKeywordOf<CmpOpKind>)
      .Case("complex_range", isKeywordOf<ComplexRangeKind>)
      .Case("dynamic_cast", isKeywordOf<DynamicCastKind>)
      .Case("init_catch", isCatchKind)
      .Case("linkage", isKeywordOf<GlobalLinkageKind>)
      .Case("mem_order", isKeywordOf<MemOrder>)
      .Case("side_effect", isKeywordOf<SideEffect>)
      .Case("sync_scope", isKeywordOf<SyncScopeKind>)
      .Case("tls_model", isKeywordOf<TLSModel>)
      .Default(nullptr);
}

llvm::LogicalResult
KeywordAttr::verify(llvm::function_ref<mlir::InFlightDiagnostic()> emitError,
                    StringRef enumeration, StringRef keyword) {
  KeywordTest isKeyword = findEnumeration(enumeration);
  if (!isKeyword)
    return emitError() << "unknown enumeration '" << enumeration << "'";
  if (!isKeyword(keyword))
    return emitError() << "unknown value '" << keyword << "' for "
                       << enumeration;
  return llvm::success();
}

static Attribute parseEnumerator(AsmParser &parser, StringRef enumeration) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  StringRef keyword;
  if (parser.parseLess() || parser.parseKeyword(&keyword) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<KeywordAttr>(loc, parser.getContext(), enumeration,
                                        keyword);
}

//===----------------------------------------------------------------------===//
// Attributes with other names
//===----------------------------------------------------------------------===//

Attribute detail::parseUpstreamAttribute(AsmParser &parser, StringRef mnemonic,
                                         mlir::Type type) {
  llvm::SMLoc loc = parser.getNameLoc();
  if (findEnumeration(mnemonic))
    return parseEnumerator(parser, mnemonic);
  if (mnemonic == "vtable" || mnemonic == "typeinfo")
    return ConstRecordAttr::parse(parser, type);
  if (mnemonic != "global_offset") {
    parser.emitError(loc) << "unknown attribute `" << mnemonic
                          << "` in dialect `cir`";
    return {};
  }
  mlir::FlatSymbolRefAttr symbol;
  int64_t offset;
  if (parser.parseLess() || parser.parseAttribute(symbol) ||
      parser.parseComma() || parser.parseInteger(offset) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<GlobalViewAttr>(loc, parser.getContext(), type,
                                           symbol, mlir::ArrayAttr(), offset);
}

bool detail::printUpstreamAttribute(mlir::AsmPrinter &printer, Attribute attr) {
  if (auto word = mlir::dyn_cast<KeywordAttr>(attr)) {
    printer << word.getEnumeration() << '<' << word.getKeyword() << '>';
    return true;
  }
  auto view = mlir::dyn_cast<GlobalViewAttr>(attr);
  if (!view || view.getIndices() || !view.getOffset())
    return false;
  printer << "global_offset<" << view.getSymbol() << ", " << view.getOffset()
          << '>';
  return true;
}

//===----------------------------------------------------------------------===//
// #cir.lowering_options
//===----------------------------------------------------------------------===//

Attribute LoweringOptionsAttr::parse(AsmParser &parser, mlir::Type) {
  mlir::NamedAttrList options;
  auto parseOption = [&]() -> ParseResult {
    llvm::SMLoc loc = parser.getCurrentLocation();
    StringRef key;
    mlir::IntegerAttr value;
    if (parser.parseKeyword(&key) || parser.parseEqual() ||
        parser.parseAttribute(value))
      return mlir::failure();
    if (!mlir::isa<mlir::BoolAttr>(value) &&
        llvm::is_contained<StringRef>(
            {"hip", "cuda_is_device", "sycl_is_device", "enable_noundef_attrs"},
            key))
      return parser.emitError(loc) << "'" << key << "' must be true or false";
    if (options.get(key))
      return parser.emitError(loc) << "'" << key << "' is given twice";
    options.append(key, value);
    return mlir::success();
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseOption))
    return {};
  return get(parser.getContext(), options.getAttrs());
}

void LoweringOptionsAttr::print(mlir::AsmPrinter &printer) const {
  printer << '<';
  llvm::interleaveComma(getOptions(), printer, [&](mlir::NamedAttribute entry) {
    printer << entry.getName().strref() << " = ";
    printer.printAttributeWithoutType(entry.getValue());
  });
  printer << '>';
}

std::optional<bool> cir::getLoweringOption(mlir::Operation *module,
                                           StringRef name) {
  auto options = module->getAttrOfType<LoweringOptionsAttr>(
      CIRDialect::loweringOptionsAttrName);
  if (auto flag = mlir::dyn_cast_or_null<mlir::BoolAttr>(
          options ? mlir::NamedAttrList(options.getOptions()).get(name)
                  : Attribute()))
    return flag.getValue();
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// #cir.fenv
//===----------------------------------------------------------------------===//

/// Upstream's name for each rounding mode, and LLVM's.
static constexpr StringLiteral roundingModes[][2] = {
    {"tonearest", "round.tonearest"},
    {"downward", "round.downward"},
    {"upward", "round.upward"},
    {"upwardzero", "round.towardzero"},
    {"tonearestaway", "round.tonearestaway"},
    {"unknown", "round.dynamic"}};

namespace {
/// The fields of either spelling. Upstream's all have defaults.
struct FEnvFields {
  ParseResult parseField(AsmParser &parser);

  llvm::StringSet<> seen;
  std::string rounding = "round.dynamic", exceptions;
  bool isMasked = true, isStrict = false;
};
} // namespace

ParseResult FEnvFields::parseField(AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  StringRef key, value;
  if (parser.parseKeyword(&key) || parser.parseEqual())
    return mlir::failure();
  if (!seen.insert(key).second)
    return parser.emitError(loc) << "'" << key << "' is given twice";
  if (key == "rounding" || key == "exceptions")
    return parser.parseString(key == "rounding" ? &rounding : &exceptions);
  if (parser.parseKeyword(&value))
    return mlir::failure();

  const auto *mode = llvm::find_if(
      roundingModes, [&](const auto &names) { return names[0] == value; });
  if (key == "dynamic_rounding_mode" && mode != std::end(roundingModes))
    rounding = (*mode)[1].str();
  else if (key == "except_mode" &&
           (value == "masked" || value == "unmasked" || value == "unknown"))
    isMasked = value == "masked";
  else if (key == "strict_except" && (value == "true" || value == "false"))
    isStrict = value == "true";
  else
    return parser.emitError(loc)
           << "#cir.fenv cannot have '" << key << " = " << value << "'";
  return mlir::success();
}

Attribute FEnvAttr::parse(AsmParser &parser, mlir::Type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  FEnvFields fields;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     [&] { return fields.parseField(parser); }))
    return {};
  unsigned numOwn =
      fields.seen.count("rounding") + fields.seen.count("exceptions");
  if (!numOwn) {
    fields.exceptions = fields.isStrict   ? "fpexcept.strict"
                        : fields.isMasked ? "fpexcept.ignore"
                                          : "fpexcept.maytrap";
  } else if (numOwn != 2 || fields.seen.size() != 2) {
    parser.emitError(loc, "'rounding' and 'exceptions' go together, and with "
                          "no other field");
    return {};
  }
  return parser.getChecked<FEnvAttr>(loc, parser.getContext(),
                                     StringRef(fields.rounding),
                                     StringRef(fields.exceptions));
}

void FEnvAttr::print(mlir::AsmPrinter &printer) const {
  if (!detail::printsAsUpstream(getDialect())) {
    printer << "<rounding = \"" << getRounding() << "\", exceptions = \""
            << getExceptions() << "\">";
    return;
  }
  const auto *mode = llvm::find_if(roundingModes, [&](const auto &names) {
    return names[1] == getRounding();
  });
  assert(mode != std::end(roundingModes) && "the verifier knows no other mode");
  printer << "<dynamic_rounding_mode = " << (*mode)[0] << ", except_mode = "
          << (getExceptions() == "fpexcept.ignore" ? "masked" : "unknown")
          << ", strict_except = "
          << (getExceptions() == "fpexcept.strict" ? "true>" : "false>");
}

//===----------------------------------------------------------------------===//
// #cir.fastmath
//===----------------------------------------------------------------------===//

static constexpr FastMathFlags allFlags = ~FastMathFlags::none;

Attribute FastMathFlagsAttr::parse(AsmParser &parser, mlir::Type) {
  FastMathFlags flags = FastMathFlags::none;
  auto parseFlag = [&]() -> ParseResult {
    llvm::SMLoc loc = parser.getCurrentLocation();
    StringRef word;
    if (parser.parseKeyword(&word))
      return mlir::failure();
    std::optional<FastMathFlags> flag =
        word == "fast" ? allFlags : symbolizeFastMathFlags(word);
    if (!flag)
      return parser.emitError(loc) << "unknown fast-math flag '" << word << "'";
    flags = flags | *flag;
    return mlir::success();
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseFlag))
    return {};
  return get(parser.getContext(), flags);
}

void FastMathFlagsAttr::print(mlir::AsmPrinter &printer) const {
  if (getValue() == allFlags && detail::printsAsUpstream(getDialect()))
    printer << "<fast>";
  else
    printer << '<' << stringifyEnum(getValue()) << '>';
}

//===----------------------------------------------------------------------===//
// The attributes of floating-point ops
//===----------------------------------------------------------------------===//

/// Reads `word<...>`.
template <typename AttrT>
static ParseResult parseSuffix(AsmParser &parser, mlir::NamedAttrList &attrs,
                               StringRef name) {
  if (failed(parser.parseOptionalKeyword(AttrT::getMnemonic())))
    return mlir::success();
  Attribute value = AttrT::parse(parser, mlir::Type());
  if (value)
    attrs.append(name, value);
  return mlir::success(bool(value));
}

template <typename AttrT>
static void printSuffix(mlir::AsmPrinter &printer, mlir::NamedAttrList &attrs,
                        StringRef name) {
  if (auto value = mlir::dyn_cast_or_null<AttrT>(attrs.get(name))) {
    printer << ' ' << AttrT::getMnemonic();
    value.print(printer);
    attrs.erase(name);
  }
}

template <typename AttrT>
static void rename(mlir::NamedAttrList &attrs, StringRef from, StringRef to) {
  if (mlir::isa_and_present<AttrT>(attrs.get(from)))
    attrs.append(to, attrs.erase(from));
}

ParseResult detail::parseFloatAttrs(mlir::OpAsmParser &parser,
                                    mlir::NamedAttrList &attrs) {
  constexpr StringLiteral fenv = CIRDialect::fenvAttrName,
                          fastMath = CIRDialect::fastMathAttrName;
  if (parseSuffix<FEnvAttr>(parser, attrs, fenv) ||
      parseSuffix<FastMathFlagsAttr>(parser, attrs, fastMath) ||
      parser.parseOptionalAttrDict(attrs))
    return mlir::failure();
  if (attrs.findDuplicate())
    return parser.emitError(parser.getNameLoc(), "has an attribute twice");
  rename<FEnvAttr>(attrs, "fenv", fenv);
  for (StringRef name : {"fastmath", "fastmath_flags"})
    rename<FastMathFlagsAttr>(attrs, name, fastMath);
  return mlir::success();
}

void detail::printFloatAttrs(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                             mlir::DictionaryAttr) {
  mlir::NamedAttrList attrs(op->getDiscardableAttrDictionary());
  if (printsAsUpstream(op)) {
    constexpr StringLiteral fastMath = CIRDialect::fastMathAttrName;
    printSuffix<FEnvAttr>(printer, attrs, CIRDialect::fenvAttrName);
    if (mlir::isa<LLVMIntrinsicCallOp>(op))
      printSuffix<FastMathFlagsAttr>(printer, attrs, fastMath);
    else
      rename<FastMathFlagsAttr>(attrs, fastMath, "fastmath");
  }
  printer.printOptionalAttrDict(attrs);
}

//===----------------------------------------------------------------------===//
// The intrinsics of coroutines
//===----------------------------------------------------------------------===//

/// Upstream's MLIR has `token` as a builtin type, and MLIR 22 does not.
static ParseResult parseTypeOrToken(AsmParser &parser, mlir::Type &type) {
  if (failed(parser.parseOptionalKeyword("token")))
    return parser.parseType(type);
  type = TokenType::get(parser.getContext());
  return mlir::success();
}

ParseResult detail::parseCoroIntrinsic(mlir::OpAsmParser &parser,
                                       mlir::OperationState &state) {
  llvm::SmallVector<mlir::OpAsmParser::UnresolvedOperand> operands;
  llvm::SmallVector<mlir::Type> types;
  if (parser.parseOperandList(operands, AsmParser::Delimiter::Paren) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColon() ||
      parser.parseCommaSeparatedList(
          AsmParser::Delimiter::Paren,
          [&] { return parseTypeOrToken(parser, types.emplace_back()); }) ||
      parser.resolveOperands(operands, types, parser.getNameLoc(),
                             state.operands) ||
      parser.parseArrow())
    return mlir::failure();
  if (succeeded(parser.parseOptionalLParen()))
    return parser.parseRParen();
  mlir::Type result;
  if (parseTypeOrToken(parser, result))
    return mlir::failure();
  if (!mlir::isa<VoidType>(result))
    state.addTypes(result);
  return mlir::success();
}

void detail::printCoroIntrinsic(mlir::OpAsmPrinter &printer,
                                mlir::Operation *op) {
  auto printType = [&](mlir::Type type) {
    if (mlir::isa<TokenType>(type) && printsAsUpstream(op))
      printer << "token";
    else
      printer << type;
  };
  printer << '(' << op->getOperands() << ')';
  printer.printOptionalAttrDict(op->getAttrs());
  printer << " : (";
  llvm::interleaveComma(op->getOperandTypes(), printer, printType);
  printer << ") -> ";
  if (op->getNumResults())
    printType(op->getResult(0).getType());
  else
    printer << "()";
}
