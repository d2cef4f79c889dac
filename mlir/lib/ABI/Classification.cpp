//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The dictionary form of a classification.
//
//===----------------------------------------------------------------------===//

#include "mlir/ABI/Classification.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::abi;

using ErrorEmitter = function_ref<InFlightDiagnostic()>;

namespace {
/// A key of the dictionary, and the field that holds its value.
template <typename T> struct Key {
  StringLiteral name;
  T ArgClassification::*field;
};
} // namespace

/// In the order of `ArgKind`.
static constexpr StringLiteral kindNames[] = {
    "direct",          "extend", "ignore",
    "indirect",        "expand", "coerce_and_expand",
    "indirect_aliased"};

static constexpr Key<Type> typeKeys[] = {
    {"coerced_type", &ArgClassification::coercedType},
    {"padding_type", &ArgClassification::paddingType}};

static constexpr Key<unsigned> numberKeys[] = {
    {"direct_offset", &ArgClassification::directOffset},
    {"direct_align", &ArgClassification::directAlign},
    {"indirect_align", &ArgClassification::indirectAlign},
    {"indirect_addr_space", &ArgClassification::indirectAddrSpace}};

static constexpr Key<bool> flagKeys[] = {
    {"can_flatten", &ArgClassification::canFlatten},
    {"sign_extend", &ArgClassification::signExtend},
    {"no_extend", &ArgClassification::noExtend},
    {"byval", &ArgClassification::byVal},
    {"realign", &ArgClassification::realign},
    {"in_reg", &ArgClassification::inReg},
    {"padding_in_reg", &ArgClassification::paddingInReg}};

/// Sets the field that \p entry names. A value of the wrong attribute type
/// leaves the default. Returns false if no field has that name.
static bool readEntry(NamedAttribute entry, ArgClassification &arg) {
  auto isNamed = [&](auto key) { return key.name == entry.getName().strref(); };
  if (const auto *key = llvm::find_if(typeKeys, isNamed);
      key != std::end(typeKeys)) {
    if (auto type = dyn_cast<TypeAttr>(entry.getValue()))
      arg.*key->field = type.getValue();
    return true;
  }
  if (const auto *key = llvm::find_if(numberKeys, isNamed);
      key != std::end(numberKeys)) {
    if (auto number = dyn_cast<IntegerAttr>(entry.getValue()))
      arg.*key->field = number.getValue().getLimitedValue(UINT32_MAX);
    return true;
  }
  if (const auto *key = llvm::find_if(flagKeys, isNamed);
      key != std::end(flagKeys)) {
    if (auto flag = dyn_cast<BoolAttr>(entry.getValue()))
      arg.*key->field = flag.getValue();
    return true;
  }
  return entry.getName() == "kind";
}

static FailureOr<ArgClassification> parseArg(DictionaryAttr dictionary,
                                             ErrorEmitter emitError) {
  auto kind = dictionary.getAs<StringAttr>("kind");
  if (!kind)
    return emitError() << "missing required 'kind' string";
  ArgClassification arg;
  for (NamedAttribute entry : dictionary)
    if (!readEntry(entry, arg))
      return emitError() << "unknown key '" << entry.getName().strref()
                         << "' in classification dictionary";

  const StringLiteral *name = llvm::find(kindNames, kind.strref());
  if (name == std::end(kindNames))
    return emitError() << "unknown kind='" << kind.strref()
                       << "'; expected one of "
                       << llvm::join(ArrayRef(kindNames), ", ");
  arg.kind = static_cast<ArgKind>(name - kindNames);

  if (!arg.coercedType &&
      (arg.kind == ArgKind::Extend || arg.kind == ArgKind::CoerceAndExpand))
    return emitError() << "kind='" << *name << "' requires 'coerced_type'";
  if (arg.kind == ArgKind::Indirect || arg.kind == ArgKind::IndirectAliased) {
    if (!dictionary.getAs<IntegerAttr>("indirect_align"))
      return emitError() << "kind='" << *name << "' requires 'indirect_align'";
    if (!llvm::isPowerOf2_32(arg.indirectAlign))
      return emitError() << "'indirect_align' must be a positive power of 2";
  }
  if (arg.directAlign && !llvm::isPowerOf2_32(arg.directAlign))
    return emitError() << "'direct_align' must be a positive power of 2";
  return arg;
}

FailureOr<FunctionClassification>
abi::parseClassification(DictionaryAttr dictionary, ErrorEmitter emitError) {
  auto result = dictionary.getAs<DictionaryAttr>("return");
  if (!result)
    return emitError() << "missing required 'return' dictionary";
  auto args = dictionary.getAs<ArrayAttr>("args");
  if (!args)
    return emitError() << "missing required 'args' array";
  for (NamedAttribute entry : dictionary)
    if (entry.getName() != "return" && entry.getName() != "args")
      return emitError() << "unknown top-level key '"
                         << entry.getName().strref()
                         << "'; only 'return' and 'args' are allowed";

  FailureOr<ArgClassification> parsed = parseArg(result, emitError);
  if (failed(parsed))
    return failure();
  if (parsed->kind == ArgKind::Expand)
    return emitError() << "Expand return is not allowed";
  if (parsed->kind == ArgKind::IndirectAliased)
    return emitError() << "IndirectAliased return is not allowed";
  FunctionClassification function{*parsed, {}};

  for (auto [index, item] : llvm::enumerate(args)) {
    auto arg = dyn_cast<DictionaryAttr>(item);
    if (!arg)
      return emitError() << "'args' item " << index << " must be a dictionary";
    if (failed(parsed = parseArg(arg, emitError)))
      return failure();
    function.args.push_back(*parsed);
  }
  return function;
}

static DictionaryAttr getArgDictionary(Builder &builder,
                                       const ArgClassification &arg) {
  NamedAttrList entries;
  entries.append(
      "kind", builder.getStringAttr(kindNames[llvm::to_underlying(arg.kind)]));
  const ArgClassification defaults;
  auto append = [&](const auto &keys, auto getAttr) {
    for (auto [name, field] : keys)
      if (arg.*field != defaults.*field)
        entries.append(name, getAttr(arg.*field));
  };
  append(typeKeys, [](Type type) { return TypeAttr::get(type); });
  append(numberKeys, [&](unsigned n) { return builder.getI64IntegerAttr(n); });
  append(flagKeys, [&](bool flag) { return builder.getBoolAttr(flag); });
  return entries.getDictionary(builder.getContext());
}

DictionaryAttr abi::getDictionary(MLIRContext *context,
                                  const FunctionClassification &function) {
  Builder builder(context);
  SmallVector<Attribute> args;
  for (const ArgClassification &arg : function.args)
    args.push_back(getArgDictionary(builder, arg));
  return builder.getDictionaryAttr(
      {NamedAttribute("args", builder.getArrayAttr(args)),
       NamedAttribute("return", getArgDictionary(builder, function.result))});
}
