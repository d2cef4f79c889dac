//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The binary form of a SPIR-V module: its sections, result ids, and the types
// and constants that must be declared only once.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_MODULEBUILDER_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_MODULEBUILDER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/ShaderInterface.h"
#include <map>
#include <set>
#include <vector>

namespace llvm::spirv {

using Id = Word;

/// Appends \p Text as a literal string operand.
void appendString(Words &Operands, StringRef Text);

class ModuleBuilder {
public:
  /// In the order of the file.
  enum Section {
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Annotations,
    Globals,
    Code,
    NumSections
  };

  explicit ModuleBuilder(unsigned MinorVersion) : MinorVersion(MinorVersion) {}

  const unsigned MinorVersion;
  /// Those that the code has lines of.
  SmallSetVector<StringRef, 4> Files;

  Id makeId() { return Bound++; }
  void add(Section Where, spv::Op Op, ArrayRef<Word> Operands);
  /// Adds an instruction that has a result.
  Id define(Section Where, spv::Op Op, Id Type, ArrayRef<Word> Operands);

  Id getTypeOf(Id Result) const { return ResultTypes.lookup(Result); }
  /// Returns zero for a type that is no vector.
  Word getLanes(Id Type) const { return Lanes.lookup(Type); }
  /// Lets `removeUnused` take the instruction of \p Result out of the code.
  void allowRemoval(Id Result) { Removable.insert(Result); }
  void removeUnused(size_t CodeStart);

  /// The size of the code so far, and a word of it, to resolve forward uses.
  size_t getCodeSize() const { return Sections[Code].size(); }
  Word &codeAt(size_t Position) { return Sections[Code][Position]; }

  Id getType(spv::Op Op, ArrayRef<Word> Operands = {}) {
    return getDistinctType(Op, Operands, {}).first;
  }
  /// Asks for a type that has no operands.
  bool hasType(spv::Op Op) const { return Declared.count({Op, 0}); }
  /// Types that will be decorated differently need different \p Keys. Also
  /// returns whether the type is new.
  std::pair<Id, bool> getDistinctType(spv::Op Op, ArrayRef<Word> Operands,
                                      ArrayRef<Word> Keys);
  Id getConstant(spv::Op Op, Id Type, ArrayRef<Word> Operands = {});
  Id getUInt(Word Value);
  Id getInstructionSet(StringRef Name);
  Id getString(StringRef Text);

  void decorate(Id Target, ArrayRef<Word> Decoration);
  /// Adds a decoration whose operand is a string.
  void annotate(Id Target, spv::Decoration Kind, StringRef Text);
  void setCounter(Id Buffer, Id Counter);
  void name(Id Target, StringRef Name);
  /// Declares a capability, with its extension.
  void require(spv::Capability Capability);
  bool has(spv::Capability Capability) const { return Needs.count(Capability); }
  void requireExtension(StringRef Name) { Extensions.emplace(Name); }
  /// Returns whether the module had the extension.
  bool dropExtension(StringRef Name) { return Extensions.erase(Name.str()); }
  const std::set<std::string> &extensions() const { return Extensions; }

  std::vector<Word> finish() const;

private:
  Id Bound = 1;
  StringMap<Id> InstructionSets, Strings;
  DenseMap<Id, Word> ResultTypes, Lanes;
  DenseSet<Id> Removable;
  std::set<Words> Decorations;
  std::vector<Word> Sections[NumSections];
  std::map<Words, Id> Declared;
  std::set<spv::Capability> Needs;
  std::set<std::string> Extensions;
};

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_MODULEBUILDER_H
