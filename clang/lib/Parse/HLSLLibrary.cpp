//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares HLSL's types. To parse them all would take longer than to compile a
// shader, so only those that it names are written out.
//
//===----------------------------------------------------------------------===//

#include "HLSLTokens.h"
#include "clang/AST/HLSLTypes.h"
#include "clang/Sema/HLSLTyping.h"

using namespace clang;
using namespace clang::shader;

/// Returns the type that a name such as `uint`, `half3` or `min16int2x4` has.
static std::string getNumericType(StringRef Name, const LangOptions &Opts) {
  StringRef Short = Opts.NativeInt16Type ? "short" : "int";
  StringRef UShort = Opts.NativeInt16Type ? "unsigned short" : "unsigned";
  const std::pair<StringRef, StringRef> Scalars[] = {
      {"float", "float"},
      {"int", "int"},
      {"uint", "unsigned"},
      {"bool", "bool"},
      {"half", "half"},
      {"double", "double"},
      {"dword", "unsigned"},
      {"int32_t", "int"},
      {"uint32_t", "unsigned"},
      {"int64_t", "long"},
      {"uint64_t", "unsigned long"},
      {"float32_t", "float"},
      {"float64_t", "double"},
      {"float16_t", Opts.NativeHalfType ? "half" : ""},
      {"int16_t", Opts.NativeInt16Type ? Short : ""},
      {"uint16_t", Opts.NativeInt16Type ? UShort : ""},
      {"min16float", "half"},
      {"min10float", "half"},
      {"min16int", Short},
      {"min12int", Short},
      {"min16uint", UShort},
      {"int8_t4_packed", "unsigned"},
      {"uint8_t4_packed", "unsigned"}};
  auto IsCount = [](char C) { return C >= '1' && C <= '4'; };
  for (auto [Stem, Ty] : Scalars) {
    StringRef Size = Name;
    if (Ty.empty() || !Size.consume_front(Stem))
      continue;
    if (Size.empty())
      return Ty.str();
    if (Size.size() == 1 && IsCount(Size[0]))
      return (Ty + " __attribute__((ext_vector_type(" + Size + ")))").str();
    if (Size.size() == 3 && IsCount(Size[0]) && Size[1] == 'x' &&
        IsCount(Size[2]))
      return (Ty + " __attribute__((matrix_type(" + Size.take_front() + "," +
              Size.take_back() + ")))")
          .str();
  }
  return {};
}

#define FLOAT(N) "float __attribute__((ext_vector_type(" #N ")))"

/// A declaration, and the start of the names that need it.
static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Others[] =
    {{"vector", "template <class T = float, int N = 4> using vector = "
                "T __attribute__((ext_vector_type(N)));"},
     {"matrix", "template <class T = float, int R = 4, int C = 4> using matrix "
                "= T __attribute__((matrix_type(R, C)));"},
     {"ConstantBuffer", "template <class T> using ConstantBuffer = T;"},
     {"TextureBuffer", "template <class T> using TextureBuffer = T;"},
     {"InputPatch", "template <class T, int N> using InputPatch = T[N];"},
     {"OutputPatch", "template <class T, int N> using OutputPatch = T[N];"},
     {"sampler", "struct SamplerState; typedef SamplerState sampler;"},
     {"ResourceDescriptorHeap",
      "static __DescriptorHeap ResourceDescriptorHeap;"},
     {"SamplerDescriptorHeap",
      "static __DescriptorHeap SamplerDescriptorHeap;"},
     {"RayDesc", "struct RayDesc {" FLOAT(3) "Origin; float TMin;" FLOAT(
                     3) "Direction; float TMax; };"},
     {"BuiltInTriangleIntersectionAttributes",
      "struct BuiltInTriangleIntersectionAttributes {" FLOAT(
          2) "barycentrics; };"},
     {"RAY_FLAG",
      "typedef unsigned RAY_FLAG; static const unsigned RAY_FLAG_NONE = 0, "
      "RAY_FLAG_FORCE_OPAQUE = 1, RAY_FLAG_FORCE_NON_OPAQUE = 2, "
      "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 4, "
      "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 8, "
      "RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 16, "
      "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 32, RAY_FLAG_CULL_OPAQUE = 64, "
      "RAY_FLAG_CULL_NON_OPAQUE = 128, RAY_FLAG_SKIP_TRIANGLES = 256, "
      "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 512;"},
     {"COMMITTED_", "typedef unsigned COMMITTED_STATUS; static const unsigned "
                    "COMMITTED_NOTHING = 0, COMMITTED_TRIANGLE_HIT = 1, "
                    "COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;"},
     {"CANDIDATE_", "typedef unsigned CANDIDATE_TYPE; static const unsigned "
                    "CANDIDATE_NON_OPAQUE_TRIANGLE = 0, "
                    "CANDIDATE_PROCEDURAL_PRIMITIVE = 1;"},
     {"HIT_KIND_", "static const unsigned HIT_KIND_TRIANGLE_FRONT_FACE = 254, "
                   "HIT_KIND_TRIANGLE_BACK_FACE = 255;"}};

bool shader::hasDefaultArguments(StringRef Name) {
  std::optional<Resource> Found = Resource::named(Name);
  return Found ? Found->Kind == Resource::Texture
               : Name == "vector" || Name == "matrix";
}

static std::string declare(const Resource &Found) {
  StringRef Parameters;
  if (Found.Kind == Resource::Texture)
    Parameters = "template <class T = " FLOAT(4) ", int Samples = 0>";
  else if (Found.Kind == Resource::Structured || Found.Kind == Resource::Stream)
    Parameters = "template <class T>";
  else if (Found.Kind == Resource::RayQuery)
    Parameters = "template <unsigned Flags, unsigned MoreFlags = 0>";
  return (Parameters + "struct " + Found.Name +
          " : hlsl::__Methods { int __handle; };")
      .str();
}

/// The typing rules resolve intrinsics and methods. A declaration only tells
/// the parser that the name exists, and that a `<` after it opens arguments.
static std::string declareFunction(StringRef Name) {
  return ("template <class... T> void " + Name + "();").str();
}

static std::string writeLibrary(ArrayRef<Token> Shader,
                                const LangOptions &Opts) {
  llvm::SmallSetVector<StringRef, 8> Methods, InVulkan;
  llvm::SetVector<const IdentifierInfo *> Names;
  for (auto [Index, Next] : llvm::enumerate(Shader)) {
    if (Next.isNot(tok::identifier))
      continue;
    StringRef Name = Next.getIdentifierInfo()->getName();
    if (Index > 0 && Shader[Index - 1].is(tok::period)) {
      if (isResourceMethod(Name))
        Methods.insert(Name);
    } else if (Index > 1 && Shader[Index - 1].is(tok::coloncolon) &&
               isIntrinsic(("vk::" + Name).str())) {
      InVulkan.insert(Name);
    } else {
      Names.insert(Next.getIdentifierInfo());
    }
  }

  std::string Text = "namespace hlsl { struct __Methods {", Vulkan;
  for (StringRef Name : Methods)
    Text += declareFunction(Name);
  Text += "};" + declare(*Resource::named("__DescriptorHeap"));
  llvm::SmallSetVector<StringRef, 8> Declarations;
  for (const IdentifierInfo *Identifier : Names) {
    StringRef Name = Identifier->getName();
    if (std::string Ty = getNumericType(Name, Opts); !Ty.empty())
      Text += "typedef " + Ty + " " + Name.str() + ";";
    else if (std::optional<Resource> Found = Resource::named(Name);
             Found && Found->Kind != Resource::Heap)
      (Found->IsCombined ? Vulkan : Text) += declare(*Found);
    for (auto [Start, Declaration] : Others)
      if (Name == Start || ((Start.ends_with("_") || Start == "RAY_FLAG") &&
                            Name.starts_with(Start)))
        Declarations.insert(Declaration);
    if (Name == "sampler" && llvm::none_of(Names, [](auto *Other) {
          return Other->getName() == "SamplerState";
        }))
      Text += declare(*Resource::named("SamplerState"));
    if (Name.ends_with("Scope") && !StringRef(Vulkan).contains("Scope"))
      Vulkan += "static const unsigned CrossDeviceScope = 0, DeviceScope = 1, "
                "WorkgroupScope = 2, SubgroupScope = 3, InvocationScope = 4, "
                "QueueFamilyScope = 5;";
  }
  for (StringRef Name : InVulkan)
    Vulkan += declareFunction(Name);
  return Text + llvm::join(Declarations, "") +
         "} using namespace hlsl; namespace vk {" + Vulkan + "}";
}

std::vector<Token> shader::lexLibrary(Preprocessor &PP,
                                      ArrayRef<Token> Shader) {
  SourceManager &Sources = PP.getSourceManager();
  FileID File = Sources.createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(
          writeLibrary(Shader, PP.getLangOpts()), "<built-in>"),
      SrcMgr::C_System, 0, 0,
      Sources.getLocForStartOfFile(Sources.getMainFileID()));
  // A raw lexer keeps the shader's macros out.
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, PP.getLangOpts());
  std::vector<Token> Tokens;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
    Tokens.push_back(Next);
  }
  return Tokens;
}
