//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Numbers an object's sections and symbols, makes its tables, and writes it.
//
//===----------------------------------------------------------------------===//

#include "MergedObject.h"
#include "llvm/MC/StringTableBuilder.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::object;

template <typename T> static void append(std::string &Bytes, const T &Value) {
  Bytes.append(reinterpret_cast<const char *>(&Value), sizeof(T));
}

namespace {
class Writer {
  using Section = MergedObject::Section;
  using Symbol = MergedObject::Symbol;

public:
  explicit Writer(MergedObject &Object) : Object(Object) {}
  void write(raw_ostream &OS);

private:
  /// Adds a section that follows from the rest, and refers to the symbols.
  Section &addTable(StringRef Name, unsigned Type, unsigned EntrySize);
  void fill(Section &Table, StringRef Bytes);
  void number(Section &S) {
    S.Index = Order.size();
    Order.push_back(&S);
  }
  void addSymbols();
  void addRelocations(const Section &S);
  void addMembers(Section &Group);
  void addSignificant();
  void addNames();

  MergedObject &Object;
  BumpPtrAllocator Allocator;
  StringSaver Saver{Allocator};
  StringTableBuilder Names{StringTableBuilder::ELF};
  std::deque<Section> Tables;
  std::vector<Section *> Order;
  Section *StringTable = nullptr, *SymbolTable = nullptr;
};
} // namespace

MergedObject::Section &Writer::addTable(StringRef Name, unsigned Type,
                                        unsigned EntrySize) {
  Section &Table = Tables.emplace_back();
  Table.Name = Name;
  Table.Header.sh_type = Type;
  Table.Header.sh_entsize = EntrySize;
  Table.Header.sh_addralign = std::clamp(EntrySize, 1U, 8U);
  Table.Link = SymbolTable;
  number(Table);
  return Table;
}

void Writer::fill(Section &Table, StringRef Bytes) {
  Table.Pieces.emplace_back(Table.Header.sh_size, Saver.save(Bytes));
  Table.Header.sh_size += Bytes.size();
}

void Writer::addSymbols() {
  std::string Entries(sizeof(ELF64LE::Sym), 0), Homes(sizeof(uint32_t), 0);
  uint32_t Count = 1;
  for (bool Locals : {true, false}) {
    SymbolTable->Header.sh_info = Count;
    for (Symbol &S : Object.Symbols) {
      if (S.isLocal() != Locals)
        continue;
      S.Index = Count++;
      S.Entry.st_name = S.Name.empty() ? 0 : Names.add(S.Name);
      bool IsFar = S.Home && S.Home->Index >= SHN_LORESERVE;
      if (S.Home)
        S.Entry.st_shndx = IsFar ? SHN_XINDEX : S.Home->Index;
      append(Entries, S.Entry);
      append(Homes, ELF64LE::Word(IsFar ? S.Home->Index : 0));
    }
  }
  fill(*SymbolTable, Entries);
  if (Order.size() > SHN_LORESERVE)
    fill(addTable(".symtab_shndx", SHT_SYMTAB_SHNDX, sizeof(uint32_t)), Homes);
}

void Writer::addRelocations(const Section &S) {
  std::string Entries;
  for (const MergedObject::Relocation &R : S.Relocations) {
    ELF64LE::Rela Entry;
    Entry.r_offset = R.Offset;
    Entry.r_addend = R.Addend;
    Entry.setSymbolAndType(R.Target ? R.Target->Index : 0, R.Type,
                           /*IsMips64EL=*/false);
    append(Entries, Entry);
  }
  fill(*Order[S.Index + 1], Entries);
}

void Writer::addMembers(Section &Group) {
  std::string Entries;
  for (const Section *Member : Group.Members) {
    append(Entries, ELF64LE::Word(Member->Index));
    if (!Member->Relocations.empty())
      append(Entries, ELF64LE::Word(Member->Index + 1));
  }
  fill(Group, Entries);
  Group.Link = SymbolTable;
  Group.Header.sh_info = Group.Label->Index;
}

void Writer::addSignificant() {
  std::string Entries;
  raw_string_ostream OS(Entries);
  for (const Symbol *S : *Object.Significant)
    encodeULEB128(S->Index, OS);
  Section &Table = addTable(".llvm_addrsig", SHT_LLVM_ADDRSIG, 0);
  Table.Header.sh_flags = SHF_EXCLUDE;
  fill(Table, Entries);
}

void Writer::addNames() {
  for (Section *S : drop_begin(Order))
    S->Header.sh_name = Names.add(S->Name);
  Names.finalizeInOrder();
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  Names.write(OS);
  fill(*StringTable, Bytes);
}

void Writer::write(raw_ostream &OS) {
  Section &Null = addTable("", SHT_NULL, 0);
  Null.Header.sh_addralign = 0;
  StringTable = &addTable(".strtab", SHT_STRTAB, 0);
  SymbolTable = &addTable(".symtab", SHT_SYMTAB, sizeof(ELF64LE::Sym));
  SymbolTable->Link = StringTable;
  // A section's relocations come right after it.
  for (Section &S : Object.Sections) {
    number(S);
    if (S.Relocations.empty())
      continue;
    Section &Table =
        addTable(Saver.save(".rela" + S.Name), SHT_RELA, sizeof(ELF64LE::Rela));
    Table.Header.sh_flags = SHF_INFO_LINK | (S.Header.sh_flags & SHF_GROUP);
    Table.Header.sh_info = S.Index;
  }

  addSymbols();
  for (Section &S : Object.Sections) {
    if (S.Header.sh_type == SHT_GROUP)
      addMembers(S);
    else if (!S.Relocations.empty())
      addRelocations(S);
  }
  if (Object.Significant)
    addSignificant();
  addNames();

  uint64_t End = sizeof(ELF64LE::Ehdr);
  for (Section *S : drop_begin(Order)) {
    S->Header.sh_link = S->Link ? S->Link->Index : 0;
    S->Header.sh_offset = End =
        alignTo(End, std::max<uint64_t>(S->Header.sh_addralign, 1));
    if (S->Header.sh_type != SHT_NOBITS)
      End += S->Header.sh_size;
  }
  ELF64LE::Ehdr Header = Object.Header;
  Header.e_shoff = alignTo(End, 8);
  Header.e_shstrndx = StringTable->Index;
  bool HasMany = Order.size() >= SHN_LORESERVE;
  Header.e_shnum = HasMany ? 0 : Order.size();
  Null.Header.sh_size = HasMany ? Order.size() : 0;

  uint64_t Written = 0;
  auto WriteAt = [&](uint64_t Offset, const void *Bytes, size_t Size) {
    OS.write_zeros(Offset - Written);
    OS.write(static_cast<const char *>(Bytes), Size);
    Written = Offset + Size;
  };
  WriteAt(0, &Header, sizeof(Header));
  for (const Section *S : Order)
    for (auto [Offset, Bytes] : S->Pieces)
      WriteAt(S->Header.sh_offset + Offset, Bytes.data(), Bytes.size());
  for (const Section *S : Order)
    WriteAt(Header.e_shoff + S->Index * sizeof(S->Header), &S->Header,
            sizeof(S->Header));
}

void MergedObject::write(raw_ostream &OS) { Writer(*this).write(OS); }
