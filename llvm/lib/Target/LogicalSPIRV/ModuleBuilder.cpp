//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Encodes SPIR-V instructions, and joins the sections of a module.
//
//===----------------------------------------------------------------------===//

#include "ModuleBuilder.h"

using namespace llvm;
using namespace llvm::spirv;

void spirv::appendString(Words &Operands, StringRef Text) {
  size_t First = Operands.size();
  Operands.append(Text.size() / 4 + 1, 0);
  for (auto [Index, Byte] : enumerate(Text.bytes()))
    Operands[First + Index / 4] |= Word(Byte) << (Index % 4 * 8);
}

static void appendInstruction(std::vector<Word> &Out, spv::Op Op,
                              ArrayRef<Word> Operands) {
  // A length of zero, for one that does not fit, fails validation.
  size_t Length = Operands.size() + 1;
  Out.push_back((isUInt<16>(Length) ? Length : 0) << spv::WordCountShift | Op);
  append_range(Out, Operands);
}

void ModuleBuilder::add(Section Where, spv::Op Op, ArrayRef<Word> Operands) {
  appendInstruction(Sections[Where], Op, Operands);
}

Id ModuleBuilder::define(Section Where, spv::Op Op, Id Type,
                         ArrayRef<Word> Operands) {
  assert(Type && Type < Bound && "a result has a type that is declared");
  Words All = {Type, makeId()};
  append_range(All, Operands);
  add(Where, Op, All);
  return All[1];
}

std::pair<Id, bool> ModuleBuilder::getDistinctType(spv::Op Op,
                                                   ArrayRef<Word> Operands,
                                                   ArrayRef<Word> Keys) {
  Words Key = {Op, Word(Operands.size())};
  append_range(Key, Operands);
  append_range(Key, Keys);
  auto [Entry, IsNew] = Declared.try_emplace(std::move(Key), Bound);
  if (IsNew) {
    Words All = {makeId()};
    append_range(All, Operands);
    add(Globals, Op, All);
  }
  return {Entry->second, IsNew};
}

Id ModuleBuilder::getConstant(spv::Op Op, Id Type, ArrayRef<Word> Operands) {
  Words Key = {Op, Type};
  append_range(Key, Operands);
  Id &Result = Declared[std::move(Key)];
  if (!Result)
    Result = define(Globals, Op, Type, Operands);
  return Result;
}

Id ModuleBuilder::getUInt(Word Value) {
  return getConstant(spv::OpConstant, getType(spv::OpTypeInt, {32, 0}), Value);
}

Id ModuleBuilder::getGLSLInstructions() {
  if (!GLSLInstructions) {
    Words Operands = {GLSLInstructions = makeId()};
    appendString(Operands, "GLSL.std.450");
    add(Imports, spv::OpExtInstImport, Operands);
  }
  return GLSLInstructions;
}

void ModuleBuilder::decorate(Id Target, ArrayRef<Word> Decoration) {
  assert(Target && Target < Bound && "only an id of this module is decorated");
  Words Operands = {Target};
  append_range(Operands, Decoration);
  add(Annotations, spv::OpDecorate, Operands);
}

void ModuleBuilder::name(Id Target, StringRef Name) {
  if (Name.empty())
    return;
  Words Operands = {Target};
  appendString(Operands, Name);
  add(Names, spv::OpName, Operands);
}

std::vector<Word> ModuleBuilder::finish(unsigned MinorVersion) const {
  std::vector<Word> Out = {spv::MagicNumber, 1 << 16 | MinorVersion << 8,
                           /*Generator=*/0, Bound, /*Schema=*/0};
  for (Word Capability : Capabilities)
    appendInstruction(Out, spv::OpCapability, Capability);
  for (StringRef Extension : Extensions) {
    Words Name;
    appendString(Name, Extension);
    appendInstruction(Out, spv::OpExtension, Name);
  }
  for (const std::vector<Word> &Part : Sections)
    append_range(Out, Part);
  return Out;
}
