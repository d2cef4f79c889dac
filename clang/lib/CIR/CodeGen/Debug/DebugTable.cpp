//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes debug nodes, and decides what a source file is called in them.
//
//===----------------------------------------------------------------------===//

#include "DebugTable.h"
#include "Module/ModuleGen.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"

using namespace clang;
using namespace clang::CIRGen;
using Node = DebugTable::Node;
namespace path = llvm::sys::path;

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

Node &Node::set(llvm::StringLiteral name, mlir::Attribute value) {
  if (value)
    fields.emplace_back(table.getWord(name), value);
  return *this;
}

Node &Node::number(llvm::StringLiteral name, uint64_t value) {
  return value ? set(name, table.getNumber(value)) : *this;
}

Node &Node::text(llvm::StringLiteral name, StringRef value) {
  return value.empty() ? *this
                       : set(name, table.module.attrs.getStringAttr(value));
}

Node &Node::flag(llvm::StringLiteral name, bool isSet) {
  return isSet ? set(name, table.module.attrs.getUnitAttr()) : *this;
}

Node &Node::list(llvm::StringLiteral name, ArrayRef<mlir::Attribute> items) {
  return items.empty() ? *this
                       : set(name, table.module.attrs.getArrayAttr(items));
}

Node &Node::tag(unsigned tag) {
  return set("tag", table.getWord(llvm::dwarf::TagString(tag)));
}

Node &Node::at(SourceLocation loc, bool hasColumn) {
  PresumedLoc position = table.getPosition(loc);
  set("file", table.getFile(position).id);
  if (position.isInvalid())
    return *this;
  if (hasColumn && table.module.opts.DebugColumnInfo)
    number("column", position.getColumn());
  return number("line", position.getLine());
}

Node &Node::attributesOf(const Decl *decl, bool hasAlign) {
  if (!decl->hasAttrs())
    return *this;
  SmallVector<StringRef> tags;
  for (const auto *attr : decl->specific_attrs<BTFDeclTagAttr>())
    tags.push_back(attr->getBTFDeclTag());
  return number("align", hasAlign ? decl->getMaxAlignment() : 0)
      .annotations("btf_decl_tag", tags);
}

Node &Node::annotations(StringRef kind, ArrayRef<StringRef> tags) {
  if (tags.empty())
    return *this;
  ModuleGen &module = table.module;
  SmallVector<mlir::Attribute> pairs;
  for (StringRef tag : tags)
    pairs.push_back(module.getNode(
        {module.attrs.getStringAttr(kind), module.attrs.getStringAttr(tag)}));
  return set("annotations", module.getNode(pairs));
}

DebugID Node::add() {
  mlir::Builder &attrs = table.module.attrs;
  DebugID id = table.getNumber(table.nodes.size());
  set("id", id);
  table.nodes.push_back(
      cir::DebugNodeAttr::get(attrs.getContext(), table.getWord(kind),
                              attrs.getDictionaryAttr(fields)));
  return id;
}

mlir::IntegerAttr DebugTable::getNumber(uint64_t value) {
  constexpr uint64_t maxCached = 1 << 18;
  if (value >= maxCached)
    return module.attrs.getI64IntegerAttr(value);
  if (value >= numbers.size())
    numbers.resize(value + 1);
  if (!numbers[value])
    numbers[value] = module.attrs.getI64IntegerAttr(value);
  return numbers[value];
}

mlir::StringAttr DebugTable::getWord(StringRef word) {
  mlir::StringAttr &known = words[word.data()];
  if (!known)
    known = module.attrs.getStringAttr(word);
  return known;
}

void DebugTable::setList(DebugID id, StringRef name,
                         ArrayRef<mlir::Attribute> items) {
  if (!items.empty())
    setField(id, name, module.attrs.getArrayAttr(items));
}

void DebugTable::setField(DebugID id, StringRef name, mlir::Attribute value) {
  auto node = cast<cir::DebugNodeAttr>(nodes[id.getInt()]);
  mlir::NamedAttrList fields(node.getFields());
  fields.set(name, value);
  nodes[id.getInt()] = cir::DebugNodeAttr::get(
      module.context, node.getKind(), fields.getDictionary(module.context));
}

mlir::ArrayAttr DebugTable::getNodes() const {
  return module.attrs.getArrayAttr(nodes);
}

//===----------------------------------------------------------------------===//
// Files and positions
//===----------------------------------------------------------------------===//

/// The last map that matches wins.
std::string DebugTable::remap(StringRef name) const {
  SmallString<256> result(name);
  for (const auto &[from, to] : llvm::reverse(module.opts.DebugPrefixMap))
    if (path::replace_path_prefix(result, from, to))
      break;
  return std::string(result);
}

std::string DebugTable::getCompilationDir() const {
  return remap(module.opts.DebugCompilationDir);
}

void DebugTable::describeContents(Node &node, FileID file) {
  std::optional<StringRef> text =
      file.isValid() ? module.ast.getSourceManager().getBufferDataOrNone(file)
                     : std::nullopt;
  if (text && module.opts.EmbedSource)
    node.set("source", module.attrs.getStringAttr(*text));
  if (!text || module.opts.DwarfVersion < 5)
    return;
  ArrayRef<uint8_t> bytes = llvm::arrayRefFromStringRef(*text);
  auto setChecksum = [&](StringRef kind, ArrayRef<uint8_t> digest) {
    node.text("checksumkind", kind)
        .text("checksum", llvm::toHex(digest, /*LowerCase=*/true));
  };
  switch (module.opts.getDebugSrcHash()) {
  case CodeGenOptions::DSH_MD5:
    return setChecksum("CSK_MD5", llvm::MD5::hash(bytes));
  case CodeGenOptions::DSH_SHA1:
    return setChecksum("CSK_SHA1", llvm::SHA1::hash(bytes));
  case CodeGenOptions::DSH_SHA256:
    return setChecksum("CSK_SHA256", llvm::SHA256::hash(bytes));
  case CodeGenOptions::DSH_NONE:
    return;
  }
}

DebugID DebugTable::addMainFile() {
  const SourceManager &sources = module.ast.getSourceManager();
  FileID main = sources.getMainFileID();
  SmallString<256> name(module.opts.MainFileName);
  if (name.empty())
    name = "<stdin>";
  if (OptionalFileEntryRef entry = sources.getFileEntryRefForID(main);
      entry && !path::is_absolute(name)) {
    SmallString<256> full(entry->getDir().getName());
    path::append(full, name);
    name = path::remove_leading_dotslash(full);
  }
  // A preprocessed file stands for the one that its first line marker names.
  if (name.ends_with(".i") || name.ends_with(".ii")) {
    name = sources.getPresumedLoc(sources.translateLineCol(main, 2, 1))
               .getFilename();
    main = {};
  }
  Node node = make("DIFile");
  describeContents(node, main);
  return node.text("filename", remap(name))
      .text("directory", getCompilationDir())
      .add();
}

/// Splits an absolute \p name after what it has in common with \p directory,
/// unless that is only the root.
static std::pair<StringRef, StringRef> splitPath(StringRef name,
                                                 StringRef directory) {
  if (!path::is_absolute(name))
    return {directory, name};
  auto first = path::begin(name), last = path::end(name);
  auto rest =
      std::mismatch(first, last, path::begin(directory), path::end(directory))
          .first;
  if (std::distance(first, rest) <= 1 || rest == last)
    return {"", name};
  size_t length = rest->data() - name.data();
  return {name.take_front(length).rtrim('/'), name.drop_front(length)};
}

DebugTable::File DebugTable::getFile(PresumedLoc position) {
  // What the compiler declares is put in the main file, the first node.
  if (position.isInvalid() || !*position.getFilename())
    return {getNumber(0), module.attrs.getStringAttr("")};
  File &file = files[position.getFilename()];
  if (file.id)
    return file;
  file.spelling = module.attrs.getStringAttr(position.getFilename());
  std::string name = remap(file.spelling), base = getCompilationDir();
  auto [directory, rest] = splitPath(name, base);
  Node node = make("DIFile");
  describeContents(node, position.getFileID());
  file.id = node.text("filename", rest)
                .text("directory", directory)
                .set("spelling", file.spelling)
                .add();
  return file;
}

/// The code of a macro's argument is where the argument was written, and the
/// rest is where the macro was used.
SourceLocation DebugTable::getPlace(SourceLocation loc) const {
  const SourceManager &sources = module.ast.getSourceManager();
  return module.opts.DebugInfoMacroExpansionLoc ? sources.getExpansionLoc(loc)
                                                : sources.getFileLoc(loc);
}

PresumedLoc DebugTable::getPosition(SourceLocation loc) const {
  return module.ast.getSourceManager().getPresumedLoc(getPlace(loc));
}

mlir::Location DebugTable::getLoc(SourceLocation loc, DebugID scope) {
  SourceLocation place = getPlace(loc);
  RecentLoc &recent = recentLocs[place.getRawEncoding() % recentLocs.size()];
  if (!recent.loc || recent.place != place || recent.scope != scope) {
    mlir::Location position = makeLoc(place);
    recent = {place, scope,
              scope ? cir::fuseWithNode(scope, position) : position};
  }
  return recent.loc;
}

mlir::Location DebugTable::makeLoc(SourceLocation loc) {
  PresumedLoc position = getPosition(loc);
  if (position.isInvalid())
    return module.attrs.getUnknownLoc();
  return mlir::FileLineColLoc::get(
      getFile(position).spelling, position.getLine(),
      module.opts.DebugColumnInfo ? position.getColumn() : 0);
}
