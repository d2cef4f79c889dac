//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `run-shader` program: dispatches compute shaders on Vulkan, and prints
// the buffers that they can write.
//
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include <numeric>

using namespace llvm;
using namespace strut;

namespace {
enum class Notation { Int, UInt, Float, Hex };
} // namespace

static cl::OptionCategory Category("Options");
static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("<shader.spv>..."),
                                   cl::cat(Category));
static cl::opt<std::string>
    DeviceName("device", cl::desc("Use the first device with this in its name"),
               cl::cat(Category));
static cl::list<unsigned>
    GroupCounts("groups", cl::CommaSeparated, cl::value_desc("x,y,z"),
                cl::desc("Thread groups to dispatch (default 1,1,1)"),
                cl::cat(Category));
static cl::opt<unsigned>
    BufferWords("size", cl::init(1024),
                cl::desc("Words in each buffer (default 1024)"),
                cl::cat(Category));
static cl::list<std::string>
    Inputs("input", cl::value_desc("binding=v,..."),
           cl::desc("The first words of a buffer in set 0; a value with a "
                    "point is a float"),
           cl::cat(Category));
static cl::opt<unsigned>
    PrintedWords("words", cl::init(16),
                 cl::desc("Words to print of each buffer (default 16)"),
                 cl::cat(Category));
static cl::opt<Notation>
    PrintAs("as", cl::init(Notation::Int), cl::desc("How to print a word"),
            cl::values(clEnumValN(Notation::Int, "int", "Signed (default)"),
                       clEnumValN(Notation::UInt, "uint", "Unsigned"),
                       clEnumValN(Notation::Float, "float", "Single precision"),
                       clEnumValN(Notation::Hex, "hex", "Hexadecimal")),
            cl::cat(Category));

static const ExitOnError ExitOnErr("run-shader: error: ");

/// Every device has this many.
static constexpr size_t PushConstantWords = 32;

static Error applyInput(StringRef Input, Shader &S) {
  auto Malformed = [&] {
    return createStringError("-input=" + Input +
                             " does not fit a buffer of the shader");
  };
  auto [Name, List] = Input.split('=');
  auto Found = find_if(S.Bindings, [Name = Name](const Binding &B) {
    return B.Set == 0 && Name == utostr(B.Number);
  });
  if (Found == S.Bindings.end() || List.count(',') >= BufferWords)
    return Malformed();
  uint32_t *Word = Found->Buffers[0].data();
  for (StringRef Text : split(List, ',')) {
    float Real;
    int64_t Integer;
    if (to_integer(Text, Integer))
      *Word++ = Integer;
    else if (!Text.empty() && to_float(Text, Real))
      *Word++ = bit_cast<uint32_t>(Real);
    else
      return Malformed();
  }
  return Error::success();
}

static Error fillBuffers(Shader &S) {
  for (Binding &B : S.Bindings)
    for (auto [Index, Words] : enumerate(B.Buffers)) {
      Words.resize(BufferWords);
      if (B.Set != 0 || B.Number != 0)
        std::iota(Words.begin(), Words.end(), 1000 * Index);
    }
  for (StringRef Input : Inputs)
    if (Error Failure = applyInput(Input, S))
      return Failure;
  return Error::success();
}

static void printWord(uint32_t Word) {
  switch (PrintAs) {
  case Notation::Int:
    outs() << int32_t(Word);
    break;
  case Notation::UInt:
    outs() << Word;
    break;
  case Notation::Float:
    outs() << format("%.9g", bit_cast<float>(Word));
    break;
  case Notation::Hex:
    outs() << format_hex(Word, 10);
    break;
  }
}

static void printBuffers(const Binding &B) {
  for (auto [Index, Words] : enumerate(B.Buffers)) {
    if (B.Set != 0)
      outs() << "set " << B.Set << ' ';
    outs() << "binding " << B.Number;
    if (B.Buffers.size() > 1)
      outs() << '[' << Index << ']';
    outs() << ": ";
    interleave(ArrayRef(Words).take_front(PrintedWords), outs(), printWord,
               " ");
    outs() << '\n';
  }
}

static Error run(StringRef File, Device &D) {
  auto Contents = MemoryBuffer::getFileOrSTDIN(File);
  if (!Contents)
    return errorCodeToError(Contents.getError());
  std::vector<uint32_t> Code((*Contents)->getBufferSize() / sizeof(uint32_t));
  std::copy_n((*Contents)->getBufferStart(), Code.size() * sizeof(uint32_t),
              reinterpret_cast<char *>(Code.data()));
  Expected<Shader> S = Shader::reflect(Code);
  if (!S)
    return S.takeError();
  if (Error Failure = fillBuffers(*S))
    return Failure;

  std::array<uint32_t, 3> Groups = {1, 1, 1};
  copy(GroupCounts, Groups.begin());
  D.dispatch(*S, to_vector(seq<uint32_t>(PushConstantWords)), Groups);
  for (const Binding &B : S->Bindings)
    if (B.IsWritable)
      printBuffers(B);
  return Error::success();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "Runs compute shaders and prints their writable buffers.\n\n"
      "  Binding 0 of set 0 starts as zeros. In the other buffers and in the "
      "push\n"
      "  constants word i holds i, plus 1000 for each step into an array of "
      "buffers.\n");
  if (GroupCounts.size() > 3 || BufferWords == 0)
    ExitOnErr(createStringError(
        "-groups takes at most three counts, and -size at least one word"));

  Device D(DeviceName);
  for (StringRef File : Files) {
    if (Files.size() > 1)
      outs() << File << ":\n";
    if (Error Failure = run(File, D))
      ExitOnErr(createFileError(File, std::move(Failure)));
    outs().flush();
  }
  return 0;
}
