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
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <spirv/unified1/spirv.hpp>
#include <vector>

namespace llvm::spirv {

using Word = uint32_t;
using Id = Word;
using Words = SmallVector<Word, 8>;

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
    Names,
    Annotations,
    Globals,
    Code,
    NumSections
  };

  Id makeId() { return Bound++; }
  void add(Section Where, spv::Op Op, ArrayRef<Word> Operands);
  /// Adds an instruction that has a result.
  Id define(Section Where, spv::Op Op, Id Type, ArrayRef<Word> Operands);

  /// The size of the code so far, and a word of it, to resolve forward uses.
  size_t getCodeSize() const { return Sections[Code].size(); }
  Word &codeAt(size_t Position) { return Sections[Code][Position]; }

  Id getType(spv::Op Op, ArrayRef<Word> Operands = {}) {
    return getDistinctType(Op, Operands, {}).first;
  }
  /// Types that will be decorated differently need different \p Keys. Also
  /// returns whether the type is new.
  std::pair<Id, bool> getDistinctType(spv::Op Op, ArrayRef<Word> Operands,
                                      ArrayRef<Word> Keys);
  Id getConstant(spv::Op Op, Id Type, ArrayRef<Word> Operands = {});
  Id getUInt(Word Value);
  Id getGLSLInstructions();

  void decorate(Id Target, ArrayRef<Word> Decoration);
  void name(Id Target, StringRef Name);
  void require(spv::Capability Capability) { Capabilities.insert(Capability); }
  void requireExtension(StringRef Name) { Extensions.insert(Name); }
  ArrayRef<StringRef> extensions() const { return Extensions.getArrayRef(); }

  std::vector<Word> finish(unsigned MinorVersion) const;

private:
  Id Bound = 1;
  Id GLSLInstructions = 0;
  std::vector<Word> Sections[NumSections];
  std::map<Words, Id> Declared;
  std::set<spv::Capability> Capabilities;
  SmallSetVector<StringRef, 2> Extensions;
};

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_MODULEBUILDER_H
