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

#include "RecordTypeStorage.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace cir;
using mlir::Type;

static const detail::RecordTypeStorage &getStorage(RecordType record) {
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

/// Returns whether an object with \p body has a part of type \p record.
static bool contains(const RecordBody &body, RecordType record) {
  llvm::SmallVector<Type> worklist(body.members);
  llvm::DenseSet<Type> seen;
  if (body.padding)
    worklist.push_back(body.padding);
  while (!worklist.empty()) {
    Type type = worklist.pop_back_val();
    if (type == record)
      return true;
    if (!seen.insert(type).second)
      continue;
    if (auto array = mlir::dyn_cast<ArrayType>(type)) {
      worklist.push_back(array.getElementType());
    } else if (auto inner = mlir::dyn_cast<RecordType>(type)) {
      llvm::append_range(worklist, inner.getMembers());
      if (inner.getBody().padding)
        worklist.push_back(inner.getBody().padding);
    }
  }
  return false;
}

using MemberList = llvm::SmallVector<std::pair<llvm::SMLoc, Type>>;

/// The members inside the outermost record being read. One may be a record that
/// has no body until the outermost is closed, so they are checked only then.
static thread_local MemberList *uncheckedMembers;

static mlir::ParseResult parseMember(mlir::AsmParser &parser, Type &type) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  if (parser.parseType(type))
    return mlir::failure();
  uncheckedMembers->emplace_back(loc, type);
  return mlir::success();
}

template <typename RecordT>
static Type parseUncheckedRecord(mlir::AsmParser &parser) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  if (parser.parseLess())
    return {};
  RecordType named;
  if (std::string name; succeeded(parser.parseOptionalString(&name))) {
    named = RecordT::get(parser.getBuilder().getStringAttr(name));
    if (succeeded(parser.parseOptionalKeyword("incomplete")))
      return parser.parseGreater() ? Type() : named;
    if (succeeded(parser.parseOptionalGreater()))
      return named;
  }

  RecordBody body;
  llvm::SmallVector<Type> members;
  body.packed = succeeded(parser.parseOptionalKeyword("packed"));
  body.padded = succeeded(parser.parseOptionalKeyword("padded"));
  if (parser.parseCommaSeparatedList(mlir::AsmParser::Delimiter::Braces, [&] {
        return parseMember(parser, members.emplace_back());
      }))
    return {};
  body.members = members;
  if (std::is_same_v<RecordT, UnionType> &&
      succeeded(parser.parseOptionalComma()) &&
      (parser.parseKeyword("padding") || parser.parseEqual() ||
       parser.parseLBrace() || parseMember(parser, body.padding) ||
       parser.parseRBrace()))
    return {};
  if (parser.parseGreater())
    return {};

  if (!named)
    return RecordT::get(parser.getContext(), body);
  if (!named.isComplete() && contains(body, named)) {
    parser.emitError(loc) << "record " << named.getName() << " contains itself";
    return {};
  }
  if (failed(named.complete(body))) {
    parser.emitError(loc) << "record " << named.getName()
                          << " is already defined with other members";
    return {};
  }
  return named;
}

template <typename RecordT> static Type parseRecord(mlir::AsmParser &parser) {
  MemberList members;
  llvm::SaveAndRestore restore(uncheckedMembers,
                               uncheckedMembers ? uncheckedMembers : &members);
  Type record = parseUncheckedRecord<RecordT>(parser);
  for (auto [loc, type] : members) {
    if (record && !isValueType(type)) {
      parser.emitError(loc) << type << " cannot be a member of a record";
      return {};
    }
  }
  return record;
}

/// The named records that the outermost one being printed has spelt out. To
/// stop only at cycles would take exponential time on a web of pointers.
static thread_local llvm::DenseSet<Type> *speltOut;

static void printRecord(mlir::AsmPrinter &printer, RecordType record) {
  llvm::DenseSet<Type> outermost;
  llvm::SaveAndRestore restore(speltOut, speltOut ? speltOut : &outermost);

  printer << '<';
  if (mlir::StringAttr name = record.getName()) {
    printer.printString(name);
    if (!record.isComplete() || !speltOut->insert(record).second) {
      printer << (record.isComplete() ? ">" : " incomplete>");
      return;
    }
    printer << ' ';
  }
  const RecordBody &body = record.getBody();
  printer << (body.packed ? "packed " : "") << (body.padded ? "padded {" : "{");
  llvm::interleaveComma(body.members, printer);
  printer << '}';
  if (body.padding)
    printer << ", padding = {" << body.padding << '}';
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
