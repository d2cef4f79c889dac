//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Names the result structs and places their definitions. `emitc.class` cannot
// print a C struct, so a definition is an `emitc.verbatim`.
//
//===----------------------------------------------------------------------===//

#include "ResultStructs.h"
#include "mlir/Dialect/EmitC/StructValues.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Target/Cpp/CppEmitter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::emitc;

namespace {
struct ResultStruct {
  std::string name;
  std::string definition;
  /// The functions and calls that need the struct, in the order of the output.
  SmallVector<Operation *> users;
};
} // namespace

//===----------------------------------------------------------------------===//
// Fields
//===----------------------------------------------------------------------===//

/// Returns whether C can spell `type` in front of a name.
static bool isScalarOrPointer(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return isScalarOrPointer(pointer.getPointee());
  return isSupportedEmitCType(type) &&
         !isa<ArrayType, TensorType, TupleType>(type);
}

/// Returns whether a struct can have a field of `type` that is assigned to.
static bool isFieldType(Type type) {
  static const llvm::Regex unassignable("^void$|^const | const$|[]&]$");
  if (auto opaque = dyn_cast<emitc::OpaqueType>(type))
    return !unassignable.match(opaque.getValue().trim());
  return isScalarOrPointer(type);
}

static FailureOr<TupleType> getFields(Operation *op, TypeRange results,
                                      const TypeConverter &converter) {
  SmallVector<Type> fields;
  for (auto [index, result] : llvm::enumerate(results)) {
    Type field = converter.convertType(result);
    if (!field || !isFieldType(field))
      return emitError(op->getLoc())
             << "cannot return result #" << index << " of type " << result
             << " in a C struct";
    fields.push_back(field);
  }
  return TupleType::get(op->getContext(), fields);
}

/// Returns the words of `type`, joined by underscores.
static std::string getTypeName(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return "ptr_" + getTypeName(pointer.getPointee());
  auto opaque = dyn_cast<emitc::OpaqueType>(type);
  std::string text = opaque ? opaque.getValue().str() : llvm::to_string(type);
  std::replace_if(text.begin(), text.end(), std::not_fn(llvm::isAlnum), ' ');
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  if (!opaque && words.front() == "emitc")
    words.erase(words.begin());
  return llvm::join(words, "_");
}

/// Returns a name that is not in `taken`, and adds it. Only opaque types can
/// make two lists of fields ask for the same name.
static std::string claimName(TupleType fields, llvm::StringSet<> &taken) {
  std::string stem = resultStructPrefix.str() +
                     llvm::join(llvm::map_to_vector(fields, getTypeName), "_");
  std::string name = stem;
  for (unsigned suffix = 1; !taken.insert(name).second; ++suffix)
    name = stem + "_" + std::to_string(suffix);
  return name;
}

static FailureOr<std::string> getDefinition(StringRef name, TupleType fields,
                                            Location loc) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "struct " << name << " {";
  OpBuilder builder(loc.getContext());
  for (auto [index, type] : llvm::enumerate(fields)) {
    // A field is declared like a global, and the emitter knows C's type names.
    OwningOpRef<GlobalOp> field =
        GlobalOp::create(builder, loc, ResultStructs::getFieldName(index), type,
                         /*initial_value=*/Attribute());
    std::string declaration;
    llvm::raw_string_ostream declarationStream(declaration);
    if (failed(translateToCpp(*field, declarationStream)))
      return failure();
    os << ' ' << StringRef(declaration).rtrim(";\n") << ';';
  }
  os << " };";
  return text;
}

//===----------------------------------------------------------------------===//
// Clashes
//===----------------------------------------------------------------------===//

/// The ops that may give a meaning to a name, with their text.
using Mentions = SmallVector<std::pair<Operation *, std::string>>;

/// Finds the classes, verbatim text and opaque types that could clash.
static Mentions findMentions(Operation *root) {
  Mentions mentions;
  Operation *current = nullptr;
  auto add = [&](const Twine &text) {
    if (std::string str = text.str();
        StringRef(str).contains(resultStructPrefix))
      mentions.emplace_back(current, std::move(str));
  };
  AttrTypeWalker types;
  types.addWalk([&](emitc::OpaqueType type) { add(type.getValue()); });
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    current = op;
    if (auto classOp = dyn_cast<ClassOp>(op))
      add("class " + classOp.getSymName());
    else if (auto verbatim = dyn_cast<VerbatimOp>(op))
      add(verbatim.getValue());
    types.walk(op->getAttrDictionary());
    for (Type type : op->getResultTypes())
      types.walk(type);
  });
  return mentions;
}

static bool isDefinitionOf(Operation *op, const ResultStruct &result) {
  auto verbatim = dyn_cast<VerbatimOp>(op);
  return verbatim && verbatim.getValue() == result.definition &&
         isa<ModuleOp, FileOp>(op->getParentOp());
}

/// Reports another type with the name of `result`. The very same definition, as
/// an earlier conversion leaves it, is no clash, and nor are uses of that.
static LogicalResult checkForClash(const ResultStruct &result,
                                   const Mentions &mentions) {
  std::string name = result.name + "([^[:alnum:]_]|$)";
  std::string tag = "(struct|union|class|enum)[[:space:]]+";
  llvm::Regex namesType("(^|" + tag + "|typedef[^;]*[ *]|[}] *)" + name);
  llvm::Regex definesType(tag + result.name + "[[:space:]]*[{:]");
  bool defined = llvm::any_of(llvm::make_first_range(mentions), [&](auto *op) {
    return isDefinitionOf(op, result);
  });

  for (const auto &[op, text] : mentions) {
    if (isDefinitionOf(op, result) || !namesType.match(text) ||
        (defined && !isa<ClassOp>(op) && !definesType.match(text)))
      continue;
    InFlightDiagnostic error = emitError(result.users.front()->getLoc())
                               << "cannot define 'struct " << result.name
                               << "' for these results: the name is in use";
    error.attachNote(op->getLoc()) << "the name is used here";
    return error;
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Placement
//===----------------------------------------------------------------------===//

/// Returns the op at file scope that is or holds `op`, if there is one.
static Operation *getFileScopeOp(Operation *op) {
  while (op && !isa_and_present<ModuleOp, FileOp>(op->getParentOp()))
    op = op->getParentOp();
  return op;
}

/// Puts a definition ahead of the first user in each output file. What is
/// outside every `emitc.file` is part of all of them.
static void placeDefinition(Operation *root, const ResultStruct &result) {
  assert(!result.definition.empty() && !result.users.empty() &&
         "a struct is placed once it has a text and a user");
  DenseSet<Operation *> users(llvm::from_range, result.users);
  SmallVector<Operation *> ordered;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (users.contains(op) || isDefinitionOf(op, result))
      ordered.push_back(op);
  });
  auto getFile = [](Operation *op) { return op->getParentOfType<FileOp>(); };
  bool shared = !llvm::all_of(ordered, getFile);

  llvm::StringSet<> files;
  for (Operation *op : ordered) {
    FileOp file = getFile(op);
    if (files.insert(shared ? "" : file.getId().getValue()).second) {
      OpBuilder builder(shared && file ? file : getFileScopeOp(op));
      VerbatimOp::create(builder, op->getLoc(), result.definition);
    }
    if (!users.contains(op))
      op->erase();
  }
}

/// Declares each function that is called ahead of its place in the file.
static void declareCallees(const ResultStruct &result,
                           SymbolTableCollection &symbols) {
  DenseSet<Operation *> declared;
  for (Operation *user : result.users) {
    auto call = dyn_cast<func::CallOp>(user);
    if (!call)
      continue;
    Operation *caller = getFileScopeOp(call);
    auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
        call, call.getCalleeAttr());
    if (callee->getBlock() != caller->getBlock() ||
        !caller->isBeforeInBlock(callee) || !declared.insert(callee).second)
      continue;
    OpBuilder builder(caller);
    if (callee.isDeclaration())
      callee->moveBefore(caller);
    else
      DeclareFuncOp::create(builder, callee.getLoc(), callee.getSymName());
  }
}

FailureOr<ResultStructs> ResultStructs::define(Operation *root,
                                               const TypeConverter &converter) {
  llvm::MapVector<TupleType, ResultStruct> structs;
  WalkResult walk = root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    TypeRange results;
    if (auto function = dyn_cast<func::FuncOp>(op))
      results = function.getResultTypes();
    else if (isa<func::CallOp>(op))
      results = op->getResultTypes();
    if (results.size() < 2)
      return WalkResult::advance();

    Operation *outer = getFileScopeOp(op);
    if (!outer || !root->isProperAncestor(outer))
      return WalkResult(emitError(op->getLoc())
                        << "multiple results need the conversion to run on the "
                           "enclosing module");
    FailureOr<TupleType> fields = getFields(op, results, converter);
    if (failed(fields))
      return WalkResult::interrupt();
    structs[*fields].users.push_back(op);
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();
  if (structs.empty())
    return ResultStructs();

  Mentions mentions = findMentions(root);
  llvm::StringSet<> names;
  for (auto &[fields, result] : structs) {
    result.name = claimName(fields, names);
    FailureOr<std::string> definition =
        getDefinition(result.name, fields, result.users.front()->getLoc());
    if (failed(definition))
      return failure();
    result.definition = *definition;
    if (failed(checkForClash(result, mentions)))
      return failure();
  }

  ResultStructs defined;
  SymbolTableCollection symbols;
  for (auto &[fields, result] : structs) {
    placeDefinition(root, result);
    declareCallees(result, symbols);
    defined.types[fields] =
        emitc::OpaqueType::get(root->getContext(), "struct " + result.name);
  }
  return defined;
}
