//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Prints the pixels, buffers and images that a job wrote, or saves them as PNG
// files.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "Picture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace strut;

namespace {
enum class Notation { Int, UInt, Float, Hex };
} // namespace

static cl::opt<unsigned> PrintedWords(
    "words", cl::init(16),
    cl::desc("Words to print of each buffer or image (default 16)"),
    cl::cat(getCategory()));
static cl::opt<Notation>
    PrintAs("as", cl::init(Notation::Int), cl::desc("How to print a word"),
            cl::values(clEnumValN(Notation::Int, "int",
                                  "Signed (default, but for pixels)"),
                       clEnumValN(Notation::UInt, "uint", "Unsigned"),
                       clEnumValN(Notation::Float, "float", "Single precision"),
                       clEnumValN(Notation::Hex, "hex", "Hexadecimal")),
            cl::cat(getCategory()));
static cl::list<std::string>
    Pixels("pixel", cl::value_desc("x,y|all"),
           cl::desc("A pixel to print (default the middle one)"),
           cl::cat(getCategory()));
static cl::opt<bool> PrintDepth(
    "depth",
    cl::desc(
        "Print a pixel's depth even if the pixel shader does not write it"),
    cl::cat(getCategory()));
static cl::list<std::string>
    Outputs("o", cl::value_desc("[n=]file.png"),
            cl::desc("Save target n of a draw, or the image at binding n of a "
                     "dispatch or a trace (default the first)"),
            cl::cat(getCategory()));

static void printWords(ArrayRef<uint32_t> Words, Notation Style) {
  for (uint32_t Word : Words) {
    outs() << ' ';
    switch (Style) {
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
  outs() << (Words.empty() ? " \n" : "\n");
}

static void printBinding(const Binding &B) {
  for (auto [Index, Words] : enumerate(B.Contents)) {
    outs() << B.getName();
    if (B.Count > 1)
      outs() << '[' << B.First + Index << ']';
    outs() << ':';
    printWords(ArrayRef(Words).take_front(PrintedWords), PrintAs);
  }
}

static void printPixel(const Job &J, uint32_t X, uint32_t Y) {
  auto Print = [&](const Twine &Name, const Channel &Target, size_t Lanes) {
    Number Kind = Target.Element.Kind;
    Notation Own = Kind == Number::Float  ? Notation::Float
                   : Kind == Number::SInt ? Notation::Int
                                          : Notation::UInt;
    size_t Index = size_t(Y) * J.TargetSize.width + X;
    outs() << Name << " (" << X << ',' << Y << "):";
    printWords(
        ArrayRef(Target.Words).slice(Index * Target.Element.getWords(), Lanes),
        PrintAs.getNumOccurrences() ? PrintAs : Own);
  };
  const Shader &Pixel = J.Shaders.back();
  for (auto [Location, At] : Pixel.Outputs)
    Print("target " + Twine(Location), J.Targets.at(Location), At.Lanes);
  if (PrintDepth || Pixel.getMode(spv::ExecutionModeDepthReplacing) ||
      J.Targets.empty())
    Print("depth", J.Depth, 1);
}

static void printPixels(const Job &J) {
  auto [Width, Height] = J.TargetSize;
  if (Pixels.empty() && (Outputs.empty() || PrintDepth))
    printPixel(J, Width / 2, Height / 2);
  for (StringRef Text : Pixels) {
    if (auto At = parseCounts(Text); !At.empty()) {
      printPixel(J, At[0], At[1]);
      continue;
    }
    for (uint32_t Y = 0; Y < Height; ++Y)
      for (uint32_t X = 0; X < Width; ++X)
        printPixel(J, X, Y);
  }
}

namespace {

/// What one `-o` saves.
struct Output {
  StringRef File;
  ImageShape Shape;
  ArrayRef<uint32_t> Words;
  /// The shader leaves the other channels undefined.
  unsigned Lanes = 4;
};

} // namespace

static Expected<Output> findOutput(StringRef Text, const Job &J) {
  auto [Name, File] = Text.split('=');
  if (File.empty() || Name.find_first_not_of("0123456789:") != StringRef::npos)
    Name = "", File = Text;

  for (const auto &[Location, Target] : J.Targets)
    if (Name.empty() || Name == utostr(Location))
      return Output{File, J.getShape(Target), Target.Words,
                    J.Shaders.back().Outputs.at(Location).Lanes};
  if (J.isDraw())
    return reject(Outputs, Text, "names no target of the pixel shader");

  for (const Binding &B : J.Bindings)
    if (B.hasImage() && B.Writers && B.Shape.Texel.Bits[0] <= 32 &&
        (Name.empty() || isNameOf(Name, B)))
      return Output{File, B.Shape,
                    B.Contents.empty() ? ArrayRef<uint32_t>()
                                       : ArrayRef(B.Contents[0])};
  return reject(Outputs, Text, "names no writable image of the shader");
}

Error strut::checkOutputOptions(const Job &J) {
  for (StringRef Text : Outputs)
    if (Error Failure = findOutput(Text, J).takeError())
      return Failure;
  if (!J.isDraw())
    return rejectAll({Pixels, PrintDepth}, J);
  for (StringRef Text : Pixels) {
    auto At = parseCounts(Text);
    if (Text != "all" && (At.size() != 2 || At[0] >= J.TargetSize.width ||
                          At[1] >= J.TargetSize.height))
      return reject(Pixels, Text, "is not a pixel of the target");
  }
  return Error::success();
}

Error strut::report(const Job &J) {
  if (J.isDraw())
    printPixels(J);
  for (const Binding &B : J.Bindings)
    if (B.Writers)
      printBinding(B);
  if (!J.Memory.empty()) {
    outs() << "memory:";
    printWords(ArrayRef(J.Memory).take_front(PrintedWords), PrintAs);
  }

  for (StringRef Text : Outputs) {
    Output O = cantFail(findOutput(Text, J));
    Picture P = Picture::fromTexels(O.Shape, O.Words);
    for (auto &Pixel : P.Pixels)
      for (unsigned C = O.Lanes; C < Pixel.size(); ++C)
        Pixel[C] = C == 3 ? 255 : 0;
    if (Error Failure = P.write(O.File))
      return Failure;
  }
  return Error::success();
}
