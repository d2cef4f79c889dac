//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Structs and unions: their accessors and their text.
//
//===----------------------------------------------------------------------===//

#include "RecordAliases.h"
#include "RecordTypeStorage.h"
#include "UpstreamSyntax.h"
#include "mlir/IR/DialectImplementation.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace cir;
using mlir::Type;

static detail::RecordTypeStorage &getStorage(RecordType record) {
  return *static_cast<detail::RecordTypeStorage *>(record.getImpl());
}

bool RecordType::classof(Type type) {
  return mlir::isa<StructType, UnionType>(type);
}
mlir::StringAttr RecordType::getName() const { return getStorage(*this).name; }
bool RecordType::isUnion() const { return mlir::isa<UnionType>(Type(*this)); }
bool RecordType::isComplete() const { return getStorage(*this).complete; }
const RecordBody &RecordType::getBody() const { return getStorage(*this).body; }

llvm::LogicalResult RecordType::complete(const RecordBody &body) {
  return isUnion() ? mlir::cast<UnionType>(Type(*this)).mutate(body)
                   : mlir::cast<StructType>(Type(*this)).mutate(body);
}

namespace {
/// What is inside the outermost record being read. A member may be a record
/// that has no body until the outermost is closed, so they are checked only
/// then.
class DeferredChecks {
public:
  explicit DeferredChecks(mlir::AsmParser &parser) : parser(parser) {}

  llvm::LogicalResult run();

  llvm::SmallVector<std::pair<llvm::SMLoc, Type>> members, records;

private:
  llvm::FailureOr<unsigned> measure(Type type, unsigned above);

  mlir::AsmParser &parser;
  llvm::SMLoc recordLoc;
  /// The records whose measuring has begun.
  llvm::DenseSet<Type> entered;
};
} // namespace

static thread_local DeferredChecks *deferred;

/// Returns how deep records and arrays nest in \p type, which is itself inside
/// \p above of them. Layout recurses that far, and the brackets of the text do
/// not bound it, since a member may be just a name.
llvm::FailureOr<unsigned> DeferredChecks::measure(Type type, unsigned above) {
  auto record = mlir::dyn_cast<RecordType>(type);
  unsigned depth = record ? getStorage(record).checkedDepth.load() : 0;
  if (above + depth > maxNestingDepth)
    return parser.emitError(recordLoc)
           << "CIR text may nest at most " << maxNestingDepth << " levels deep";
  if (auto array = mlir::dyn_cast<ArrayType>(type)) {
    llvm::FailureOr<unsigned> inner =
        measure(array.getElementType(), above + 1);
    return failed(inner) ? inner : *inner + 1;
  }
  if (!record || depth)
    return depth;

  // A cycle can only be written with a name.
  if (record.getName() && !entered.insert(record).second)
    return parser.emitError(recordLoc)
           << "record " << record.getName() << " contains itself";
  for (Type part : detail::getParts(record.getBody())) {
    llvm::FailureOr<unsigned> inner = measure(part, above + 1);
    if (failed(inner))
      return inner;
    depth = std::max(depth, *inner);
  }
  return getStorage(record).checkedDepth = depth + 1;
}

llvm::LogicalResult DeferredChecks::run() {
  for (auto [loc, type] : members)
    if (!isValueType(type))
      return parser.emitError(loc) << type << " cannot be a member of a record";
  for (auto [loc, record] : records) {
    recordLoc = loc;
    if (failed(measure(record, 0)))
      return llvm::failure();
  }
  return llvm::success();
}

/// With \p bitFields, the member may be a unit of them. That is put there, and
/// \p type is its storage.
static mlir::ParseResult parseMember(mlir::AsmParser &parser, Type &type,
                                     Type *bitFields = nullptr) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  if (parser.parseType(type))
    return mlir::failure();
  if (auto unit = mlir::dyn_cast<BitFieldType>(type); unit && bitFields) {
    *bitFields = unit;
    type = unit.getStorage();
    if (!type)
      type = ArrayType::get(IntType::get(parser.getContext(), 8, false), 0);
  }
  deferred->members.emplace_back(loc, type);
  return mlir::success();
}

/// In the order of `MemberRole`.
static constexpr llvm::StringRef roleNames[] = {"data", "pad", "empty",
                                                "bitfield"};

static MemberRole parseOptionalRole(mlir::AsmParser &parser) {
  llvm::StringRef word;
  if (failed(parser.parseOptionalKeyword(&word, roleNames)))
    return MemberRole::Data;
  return static_cast<MemberRole>(llvm::find(roleNames, word) - roleNames);
}

template <typename RecordT>
static Type parseUncheckedRecord(mlir::AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  if (parser.parseLess())
    return {};
  RecordBody body;
  body.isClass = std::is_same_v<RecordT, StructType> &&
                 succeeded(parser.parseOptionalKeyword("class"));
  RecordType named;
  if (std::string name; succeeded(parser.parseOptionalString(&name))) {
    named = RecordT::get(parser.getBuilder().getStringAttr(name));
    if (succeeded(parser.parseOptionalKeyword("incomplete")))
      return parser.parseGreater() ? Type() : named;
    if (succeeded(parser.parseOptionalGreater()))
      return named;
  }

  llvm::SmallVector<Type> members, bitFields;
  llvm::SmallVector<MemberRole> roles;
  body.packed = succeeded(parser.parseOptionalKeyword("packed"));
  body.padded = succeeded(parser.parseOptionalKeyword("padded"));
  if (parser.parseCommaSeparatedList(mlir::AsmParser::Delimiter::Braces, [&] {
        MemberRole role = roles.emplace_back(parseOptionalRole(parser));
        Type *unit = &bitFields.emplace_back();
        bool mayBeUnit =
            role == MemberRole::BitField || role == MemberRole::Empty;
        return parseMember(parser, members.emplace_back(),
                           mayBeUnit ? unit : nullptr);
      }))
    return {};
  body.members = members;
  if (llvm::any_of(roles, [](MemberRole r) { return r != MemberRole::Data; }))
    body.roles = roles;
  if (llvm::any_of(bitFields, [](Type unit) { return bool(unit); }))
    body.bitFields = bitFields;
  body.padded |= llvm::is_contained(roles, MemberRole::Pad);
  if (std::is_same_v<RecordT, UnionType> &&
      succeeded(parser.parseOptionalComma()) &&
      (parser.parseKeyword("padding") || parser.parseEqual() ||
       parser.parseLBrace() || parseMember(parser, body.padding) ||
       parser.parseRBrace()))
    return {};
  if (parser.parseGreater())
    return {};

  if (named && failed(named.complete(body))) {
    parser.emitError(loc) << "record " << named.getName()
                          << " is already defined with other members";
    return {};
  }
  Type record = named ? Type(named) : RecordT::get(parser.getContext(), body);
  deferred->records.emplace_back(loc, record);
  return record;
}

template <typename RecordT> static Type parseRecord(mlir::AsmParser &parser) {
  DeferredChecks checks(parser);
  llvm::SaveAndRestore restore(deferred, deferred ? deferred : &checks);
  Type record = parseUncheckedRecord<RecordT>(parser);
  return record && succeeded(checks.run()) ? record : Type();
}

/// The named records that the outermost one being printed has spelt out. To
/// stop only at cycles would take exponential time on a web of pointers.
static thread_local llvm::DenseSet<Type> *speltOut;
/// The record that the member being printed holds, rather than points to.
static thread_local RecordType heldRecord;

/// Returns whether this mention of a named record is the one with its body.
static bool takesBody(RecordType record, bool isOutermost) {
  if (!detail::awaitsAlias(record))
    return speltOut->insert(record).second;
  // A pointer can wait for the alias, but a member needs a body by now.
  return (isOutermost || record == heldRecord) && detail::claimSpelling(record);
}

static void printPart(mlir::AsmPrinter &printer, Type part) {
  llvm::SaveAndRestore restore(heldRecord, detail::getHeldRecord(part));
  printer << part;
}

static void printRecord(mlir::AsmPrinter &printer, RecordType record) {
  if (detail::answerAliasVisit(printer, record))
    return;
  bool isOutermost = !speltOut;
  llvm::DenseSet<Type> outermost;
  llvm::SaveAndRestore restore(speltOut, isOutermost ? &outermost : speltOut);
  llvm::scope_exit finish([&] {
    if (isOutermost)
      detail::noteAliasDefinition(record);
  });

  const RecordBody &body = record.getBody();
  printer << (body.isClass ? "<class " : "<");
  if (mlir::StringAttr name = record.getName()) {
    printer.printString(name);
    if (!record.isComplete() || !takesBody(record, isOutermost)) {
      printer << (record.isComplete() ? ">" : " incomplete>");
      return;
    }
    printer << ' ';
  }
  bool saysPadded =
      body.padded && !llvm::is_contained(body.roles, MemberRole::Pad);
  bool saysRoles =
      !body.roles.empty() || detail::printsAsUpstream(record.getDialect());
  printer << (body.packed ? "packed " : "") << (saysPadded ? "padded {" : "{");
  for (auto [index, member] : llvm::enumerate(body.members)) {
    printer << (index ? ", " : "");
    if (saysRoles)
      printer << roleNames[llvm::to_underlying(body.getRole(index))] << ' ';
    Type unit = body.getBitFields(index);
    printPart(printer, unit ? unit : member);
  }
  printer << '}';
  if (body.padding) {
    printer << ", padding = {";
    printPart(printer, body.padding);
    printer << '}';
  }
  printer << '>';
}

Type StructType::parse(mlir::AsmParser &parser) {
  return parseRecord<StructType>(parser);
}
Type UnionType::parse(mlir::AsmParser &parser) {
  return parseRecord<UnionType>(parser);
}
void StructType::print(mlir::AsmPrinter &printer) const {
  printRecord(printer, *this);
}
void UnionType::print(mlir::AsmPrinter &printer) const {
  printRecord(printer, *this);
}
