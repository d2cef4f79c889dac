//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A relocatable ELF object in the making, whose parts name each other by
// pointer.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_OBJECT_MERGEDOBJECT_H
#define STRUT_LLVM_LIB_OBJECT_MERGEDOBJECT_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Object/ELFTypes.h"
#include <deque>

namespace llvm::object {

struct MergedObject {
  struct Section;

  struct Symbol {
    StringRef Name;
    ELF64LE::Sym Entry = {};
    Section *Home = nullptr;
    uint32_t Index = 0;

    bool isLocal() const { return Entry.getBinding() == ELF::STB_LOCAL; }
  };

  struct Relocation {
    uint64_t Offset;
    uint32_t Type;
    Symbol *Target;
    int64_t Addend;
  };

  struct Section {
    StringRef Name;
    ELF64LE::Shdr Header = {};
    /// The contents, each with its offset.
    SmallVector<std::pair<uint64_t, StringRef>, 1> Pieces;
    std::vector<Relocation> Relocations;
    /// The symbol for its start, or the signature of a group.
    Symbol *Label = nullptr;
    /// The section that this one is ordered by.
    Section *Link = nullptr;
    SmallVector<Section *, 0> Members;
    uint32_t Index = 0;
  };

  void write(raw_ostream &OS);

  ELF64LE::Ehdr Header;
  std::deque<Section> Sections;
  std::deque<Symbol> Symbols;
  /// The symbols whose address is significant, if the object lists them.
  std::optional<SetVector<Symbol *>> Significant;
};

} // namespace llvm::object

#endif // STRUT_LLVM_LIB_OBJECT_MERGEDOBJECT_H
