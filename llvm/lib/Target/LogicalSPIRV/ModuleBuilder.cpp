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
#include "Capabilities.h"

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
  ResultTypes[All[1]] = Type;
  return All[1];
}

void ModuleBuilder::removeUnused(size_t CodeStart) {
  // A literal that happens to equal an id only keeps an instruction.
  std::vector<Word> &All = Sections[Code];
  SmallVector<ArrayRef<Word>> Instructions;
  DenseMap<Id, unsigned> Mentions;
  for (ArrayRef<Word> Rest = ArrayRef(All).drop_front(CodeStart); !Rest.empty();
       Rest = Rest.drop_front(Instructions.back().size())) {
    size_t Length = Rest[0] >> spv::WordCountShift;
    if (Length == 0)
      return;
    Instructions.push_back(Rest.take_front(Length));
    for (Word Operand : Rest.slice(1, Length - 1))
      if (Operand < Bound)
        ++Mentions[Operand];
  }
  for (ArrayRef<Word> &Instruction : reverse(Instructions)) {
    if (Instruction.size() < 4 || Instruction[2] >= Bound ||
        !Removable.contains(Instruction[2]) ||
        getTypeOf(Instruction[2]) != Instruction[1] ||
        Mentions[Instruction[2]] != 1)
      continue;
    for (Word Operand : std::exchange(Instruction, {}).drop_front())
      if (Operand < Bound)
        --Mentions[Operand];
  }
  auto End = All.begin() + CodeStart;
  for (ArrayRef<Word> Instruction : Instructions)
    for (Word Kept : Instruction)
      *End++ = Kept;
  All.erase(End, All.end());
  Removable.clear();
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
    if (Op == spv::OpTypeVector)
      Lanes[All[0]] = Operands[1];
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

Id ModuleBuilder::getInstructionSet(StringRef Name) {
  Id &Result = InstructionSets[Name];
  if (!Result) {
    Words Operands = {Result = makeId()};
    appendString(Operands, Name);
    add(Imports, spv::OpExtInstImport, Operands);
    if (Name.starts_with("NonSemantic.") && MinorVersion < 6)
      requireExtension("SPV_KHR_non_semantic_info");
  }
  return Result;
}

Id ModuleBuilder::getString(StringRef Text) {
  Id &Result = Strings[Text];
  if (!Result) {
    Words Operands = {Result = makeId()};
    appendString(Operands, Text);
    add(Sources, spv::OpString, Operands);
  }
  return Result;
}

void ModuleBuilder::require(spv::Capability Capability) {
  if (Needs.insert(Capability).second)
    if (StringRef Name = getExtension(Capability, MinorVersion); !Name.empty())
      requireExtension(Name);
}

void ModuleBuilder::annotate(Id Target, spv::Decoration Kind, StringRef Text) {
  if (Kind == spv::DecorationUserTypeGOOGLE)
    requireExtension("SPV_GOOGLE_user_type");
  if (MinorVersion < 4)
    requireExtension("SPV_GOOGLE_hlsl_functionality1");
  Words Operands = {Target, Kind};
  appendString(Operands, Text);
  add(Annotations, spv::OpDecorateString, Operands);
}

void ModuleBuilder::setCounter(Id Buffer, Id Counter) {
  if (MinorVersion < 4)
    requireExtension("SPV_GOOGLE_hlsl_functionality1");
  Words Operands = {Buffer, spv::DecorationCounterBuffer, Counter};
  if (!Decorations.insert(Operands).second)
    return;
  add(Annotations, spv::OpDecorateId, Operands);
  // The buffer has to be declared after its counter.
  std::vector<Word> &All = Sections[Globals];
  for (auto At = All.begin(); At != All.end(); At += *At >> spv::WordCountShift)
    if ((*At & spv::OpCodeMask) == spv::OpVariable && At[2] == Buffer) {
      std::rotate(At, At + (*At >> spv::WordCountShift), All.end());
      return;
    }
}

void ModuleBuilder::decorate(Id Target, ArrayRef<Word> Decoration) {
  assert(Target && Target < Bound && "only an id of this module is decorated");
  Words Operands = {Target};
  append_range(Operands, Decoration);
  Removable.erase(Target);
  if (Decorations.insert(Operands).second)
    add(Annotations, spv::OpDecorate, Operands);
}

void ModuleBuilder::name(Id Target, StringRef Name) {
  if (Name.empty())
    return;
  Words Operands = {Target};
  appendString(Operands, Name);
  add(Names, spv::OpName, Operands);
}

std::vector<Word> ModuleBuilder::finish() const {
  std::vector<Word> Out = {spv::MagicNumber, 1 << 16 | MinorVersion << 8,
                           /*Generator=*/0, Bound, /*Schema=*/0};
  for (Word Capability : Needs)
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
