//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lays the objects' sections of one name end to end, and resolves their symbols
// among themselves. Relocations are moved, and never applied.
//
//===----------------------------------------------------------------------===//

#include "llvm/Object/MergeObjects.h"
#include "MergedObject.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::object;

namespace {
using Section = MergedObject::Section;
using Symbol = MergedObject::Symbol;

/// One of the objects. LLVM has just written it, so reading cannot fail.
struct Input {
  explicit Input(StringRef Bytes)
      : File(cantFail(ELF64LEFile::create(Bytes))),
        Headers(cantFail(File.sections())),
        SectionNames(cantFail(File.getSectionStringTable(Headers))),
        Places(Headers.size()) {}

  template <typename T> ArrayRef<T> getEntries(const ELF64LE::Shdr &H) const {
    return cantFail(File.getSectionContentsAsArray<T>(H));
  }
  const ELF64LE::Shdr *find(unsigned Type) const {
    const auto *Found =
        find_if(Headers, [&](const auto &H) { return H.sh_type == Type; });
    return Found == Headers.end() ? nullptr : Found;
  }

  ELF64LEFile File;
  ArrayRef<ELF64LE::Shdr> Headers;
  StringRef SectionNames;
  /// Where each section and symbol went. A section's symbol has an offset too.
  std::vector<std::pair<Section *, uint64_t>> Places;
  std::vector<std::pair<Symbol *, uint64_t>> Symbols;
  /// The global symbols, which are resolved after all local ones are known.
  std::vector<Symbol> Globals;
};

class Merger {
public:
  Merger(StringRef LocalSuffix, bool KeepsApart)
      : LocalSuffix(LocalSuffix), KeepsApart(KeepsApart) {}
  Error run(ArrayRef<StringRef> Objects, raw_ostream &OS);

private:
  Error addSections(Input &In);
  void addLocals(Input &In);
  Error addGlobals(Input &In);
  void addReferences(Input &In);

  StringRef LocalSuffix;
  bool KeepsApart;
  MergedObject Out;
  /// The sections that others may join, by name, type, flags and entry size.
  DenseMap<std::tuple<StringRef, uint32_t, uint64_t, uint64_t>, Section *> Open;
  DenseMap<StringRef, Symbol *> Globals;
  DenseSet<StringRef> LocalNames;
  BumpPtrAllocator Allocator;
};
} // namespace

static Error refuse(const Twine &What) {
  return createStringError(What + " cannot be merged");
}

Error Merger::addSections(Input &In) {
  DenseSet<Section *> Joined;
  for (auto [Header, Place] : zip(In.Headers, In.Places)) {
    StringRef Name = cantFail(In.File.getSectionName(Header, In.SectionNames));
    // Such a section describes the whole file, so every part has the same.
    bool IsCommon = false;
    switch (Header.sh_type) {
    case SHT_NULL:
    case SHT_STRTAB:
    case SHT_SYMTAB:
    case SHT_SYMTAB_SHNDX:
    case SHT_RELA:
    case SHT_LLVM_ADDRSIG:
      continue;
    case SHT_NOTE:
    case SHT_AARCH64_ATTRIBUTES:
    case SHT_LLVM_DEPENDENT_LIBRARIES:
    case SHT_LLVM_LINKER_OPTIONS:
      IsCommon = true;
      break;
    case SHT_GROUP:
    case SHT_PROGBITS:
    case SHT_NOBITS:
    case SHT_INIT_ARRAY:
    case SHT_FINI_ARRAY:
    case SHT_PREINIT_ARRAY:
    case SHT_X86_64_UNWIND:
      if (!(Header.sh_flags & SHF_COMPRESSED))
        break;
      [[fallthrough]];
    default:
      return refuse("the section '" + Name + "'");
    }

    bool IsGroup = Header.sh_type == SHT_GROUP;
    bool IsCodeOrData =
        (Header.sh_flags & (SHF_ALLOC | SHF_MERGE)) == SHF_ALLOC && !IsCommon &&
        Name != ".eh_frame" && Name != ".sframe";
    Section *Alone = nullptr;
    Section *&Known =
        IsGroup || (Header.sh_flags & (SHF_GROUP | SHF_LINK_ORDER)) ||
                (KeepsApart && IsCodeOrData)
            ? Alone
            : Open[{Name, Header.sh_type, Header.sh_flags, Header.sh_entsize}];
    // Two sections of one name in one object were kept apart on purpose.
    if (!Known || Joined.contains(Known)) {
      Known = &Out.Sections.emplace_back();
      Known->Name = Name;
      Known->Header = Header;
      Known->Header.sh_size = 0;
    }
    Section &S = *Known;
    Joined.insert(&S);
    Place = {&S, 0};

    StringRef Bytes;
    if (Header.sh_type != SHT_NOBITS)
      Bytes = toStringRef(cantFail(In.File.getSectionContents(Header)));
    if (!S.Pieces.empty() && (IsCommon || (Header.sh_flags & SHF_MERGE)) &&
        S.Pieces.front().second == Bytes)
      continue;
    uint64_t Offset =
        alignTo(S.Header.sh_size, std::max<uint64_t>(Header.sh_addralign, 1));
    // A gap among the unwinding tables would read as their end.
    if ((IsCommon && !S.Pieces.empty()) ||
        (Name == ".eh_frame" && Offset != S.Header.sh_size))
      return refuse("the section '" + Name + "'");
    // A tool that decodes straight through would lose step in a gap of zeros.
    if ((Header.sh_flags & SHF_EXECINSTR) && Header.sh_type != SHT_NOBITS &&
        Offset != S.Header.sh_size && Out.Header.e_machine == EM_X86_64) {
      std::string Nops(Offset - S.Header.sh_size, '\x90');
      S.Pieces.emplace_back(S.Header.sh_size,
                            StringSaver(Allocator).save(Nops));
    }
    // Of a group only its flags are copied.
    uint64_t Size = IsGroup ? sizeof(uint32_t) : uint64_t(Header.sh_size);
    if (!Bytes.empty())
      S.Pieces.emplace_back(Offset, Bytes.take_front(Size));
    S.Header.sh_size = Offset + Size;
    S.Header.sh_addralign =
        std::max(S.Header.sh_addralign, Header.sh_addralign);
    Place.second = Offset;
  }
  return Error::success();
}

void Merger::addLocals(Input &In) {
  const ELF64LE::Shdr &Table = *In.find(SHT_SYMTAB);
  StringRef Names = cantFail(In.File.getStringTableForSymtab(Table));
  ArrayRef<ELF64LE::Word> FarHomes;
  if (const ELF64LE::Shdr *Extension = In.find(SHT_SYMTAB_SHNDX))
    FarHomes = In.getEntries<ELF64LE::Word>(*Extension);
  ArrayRef<ELF64LE::Sym> Entries = In.getEntries<ELF64LE::Sym>(Table);

  DenseMap<StringRef, Symbol *> Locals;
  In.Symbols.emplace_back();
  for (const ELF64LE::Sym &Entry : drop_begin(Entries)) {
    Symbol S = {cantFail(Entry.getName(Names)), Entry};
    uint64_t Offset;
    std::tie(S.Home, Offset) =
        In.Places[cantFail(In.File.getSectionIndex(Entry, Entries, FarHomes))];
    if (Entry.getType() == STT_SECTION) {
      if (!S.Home->Label)
        S.Home->Label = &Out.Symbols.emplace_back(S);
      In.Symbols.emplace_back(S.Home->Label, Offset);
      continue;
    }
    S.Entry.st_value += Offset;
    if (Entry.getType() == STT_FILE && !LocalNames.insert(S.Name).second)
      In.Symbols.emplace_back();
    else if (S.isLocal())
      In.Symbols.emplace_back(Locals[S.Name] = &Out.Symbols.emplace_back(S), 0);
    else
      In.Globals.push_back(S);
  }
  LocalNames.insert_range(Locals.keys());

  for (Symbol S : In.Globals) {
    StringRef Name = S.Name;
    if (S.Entry.isUndefined() || !Name.consume_back(LocalSuffix))
      continue;
    Symbol *&Local = Globals[S.Name] = Locals.lookup(Name);
    if (Local && Local->Home == S.Home &&
        Local->Entry.st_value == S.Entry.st_value)
      continue;
    // What it stands for is private, and had needed no symbol.
    S.Name = StringSaver(Allocator).save(".L" + Name);
    S.Entry.setBinding(STB_LOCAL);
    S.Entry.setVisibility(STV_DEFAULT);
    Local = &Out.Symbols.emplace_back(S);
  }
}

Error Merger::addGlobals(Input &In) {
  for (const Symbol &S : In.Globals) {
    Symbol *&Known = Globals[S.Name];
    bool IsWeak = S.Entry.getBinding() == STB_WEAK;
    if (!Known) {
      // Assembly, or a call that the back end made, may name a local symbol.
      if (LocalNames.contains(S.Name) || S.Name.ends_with(LocalSuffix))
        return refuse("the symbol '" + S.Name + "'");
      Known = &Out.Symbols.emplace_back(S);
    } else if (Known->Entry.isUndefined()) {
      if (!S.Entry.isUndefined() || !IsWeak)
        *Known = S;
    } else if (!Known->isLocal() && !S.Entry.isUndefined() && !IsWeak &&
               !S.Entry.isCommon()) {
      return refuse("the symbol '" + S.Name + "'");
    }
    In.Symbols.emplace_back(Known, 0);
  }
  return Error::success();
}

void Merger::addReferences(Input &In) {
  for (auto [Header, Place] : zip(In.Headers, In.Places)) {
    if (Header.sh_flags & SHF_LINK_ORDER)
      Place.first->Link = In.Places[Header.sh_link].first;
    if (Header.sh_type == SHT_RELA) {
      auto [Home, Start] = In.Places[Header.sh_info];
      for (const ELF64LE::Rela &R : In.getEntries<ELF64LE::Rela>(Header)) {
        auto [Target, Offset] = In.Symbols[R.getSymbol(/*isMips64EL=*/false)];
        Home->Relocations.push_back({Start + R.r_offset,
                                     R.getType(/*isMips64EL=*/false), Target,
                                     R.r_addend + int64_t(Offset)});
      }
    } else if (Header.sh_type == SHT_GROUP) {
      // A group that several parts have stays so: the linker keeps one.
      Place.first->Label = In.Symbols[Header.sh_info].first;
      for (uint32_t Member : drop_begin(In.getEntries<ELF64LE::Word>(Header)))
        if (Section *S = In.Places[Member].first)
          Place.first->Members.push_back(S);
    } else if (Header.sh_type == SHT_LLVM_ADDRSIG) {
      if (!Out.Significant)
        Out.Significant.emplace();
      ArrayRef<uint8_t> Bytes = cantFail(In.File.getSectionContents(Header));
      for (const uint8_t *Next = Bytes.begin(); Next != Bytes.end();)
        if (Symbol *S = In.Symbols[decodeULEB128AndIncUnsafe(Next)].first)
          Out.Significant->insert(S);
    }
  }
}

Error Merger::run(ArrayRef<StringRef> Objects, raw_ostream &OS) {
  std::vector<Input> Inputs(Objects.begin(), Objects.end());
  Out.Header = Inputs.front().File.getHeader();
  for (Input &In : Inputs) {
    if (Error E = addSections(In))
      return E;
    addLocals(In);
    // A part that uses an extension of GNU's, such as `retain`, says so.
    Out.Header.e_ident[EI_OSABI] |= In.File.getHeader().e_ident[EI_OSABI];
  }
  for (Input &In : Inputs) {
    if (Error E = addGlobals(In))
      return E;
    addReferences(In);
  }
  Out.write(OS);
  return Error::success();
}

Error object::mergeELFObjects(ArrayRef<StringRef> Objects,
                              StringRef LocalSuffix, raw_ostream &OS,
                              bool KeepsApart) {
  return Merger(LocalSuffix, KeepsApart).run(Objects, OS);
}
