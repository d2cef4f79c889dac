//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a SPIR-V module needs to know of a shader, and the IR has no word for:
// the source's types, the variables that the host sees, the entry points, and
// the instructions that have no intrinsic. Each travels as metadata.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_IR_SHADERINTERFACE_H
#define STRUT_LLVM_IR_SHADERINTERFACE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Alignment.h"
#include <optional>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace llvm {
class GlobalObject;
class LLVMContext;
class MDNode;
} // namespace llvm

namespace llvm::spirv {

using Word = uint32_t;
using Words = SmallVector<Word, 8>;
using Capabilities = SmallVector<spv::Capability, 2>;

// The enumerators and the fields below are stored by position. New ones go at
// the end, and a field that stored IR lacks keeps its default.

enum class Packing {
  /// For memory that the host cannot see.
  None,
  /// Rows of 16 bytes. An array element or a struct starts one, and a vector
  /// does not cross into the next.
  ConstantBuffer,
  /// Vulkan's standard layouts, in which a vector may follow a scalar closely.
  Std140,
  Std430,
  /// The same as OpenGL has them, where it may not.
  StrictStd140,
  StrictStd430,
  /// Everything is aligned as its scalars are.
  Tight,
};

struct ImageType {
  spv::Dim Dim = spv::Dim2D;
  bool IsArrayed = false, IsMultisampled = false, IsStorage = false;
  spv::ImageFormat Format = spv::ImageFormatUnknown;

  template <typename IO> void fields(IO &Map) {
    Map(Dim, IsArrayed, IsMultisampled, IsStorage, Format);
  }
};

/// A type as the source has it. Its scalars are in the order of the IR's type.
struct DataType {
  enum Sort {
    Bool,
    UInt,
    Int,
    Float,
    Vector,
    Matrix,
    Array,
    Struct,
    Image,
    Sampler,
    SampledImage,
    AccelerationStructure,
    RayQuery
  };

  static DataType get(Sort Kind, Word Count = 0) { return {Kind, Count}; }
  static DataType get(Sort Kind, Word Count, DataType Part) {
    return {Kind, Count, {std::move(Part)}};
  }
  bool isScalar() const { return Kind <= Float; }
  bool isOpaque() const { return Kind >= Image; }
  /// Of anything but a struct.
  const DataType &getScalar() const {
    return Parts.empty() ? *this : Parts[0].getScalar();
  }
  /// Computes where this type and its parts lie.
  void layOut(Packing Rule);
  /// Returns true if Vulkan allows the layout in a uniform buffer with no
  /// feature enabled. HLSL also fills the last row of an array or a struct.
  bool isValidForUniformBuffer() const;

  Sort Kind = Struct;
  /// Bits, lanes, rows or elements. An array without a bound has none.
  Word Count = 0;
  /// The members, or the one lane, row, element or lane of a texel.
  std::vector<DataType> Parts = {};
  std::string Name = {};
  bool IsColumnMajor = false;
  ImageType Texture = {};
  /// What a member of a struct has.
  std::string MemberName = {};
  std::optional<Word> FixedOffset = {};

  /// The results of `layOut`. The offset is from the start of the enclosing
  /// struct. The stride is between elements, or a matrix's stored vectors.
  uint64_t Offset = 0, Size = 0, Stride = 0;
  Align Alignment = {};

  template <typename IO> void fields(IO &Map) {
    Map(Kind, Count, Parts, Name, IsColumnMajor, Texture, MemberName,
        FixedOffset);
  }
};

/// Makes a global a SPIR-V variable. An element of an array of descriptors is
/// `llvm.spv.resource.getpointer` of the global.
struct ShaderVariable {
  static constexpr StringLiteral Key = "spirv.variable";

  spv::StorageClass Class = spv::StorageClassPrivate;
  std::string Name = {};
  /// That of a buffer is a struct.
  DataType Type = {};
  Packing Rule = Packing::None;
  /// The length of an array of descriptors, or zero if it has no bound.
  std::optional<Word> Descriptors = {};
  bool IsReadOnly = false;
  std::vector<Words> Decorations = {};
  Capabilities Needs = {};
  /// Decorations whose operand is a string.
  struct Note {
    Word Decoration = 0;
    std::string Text;

    template <typename IO> void fields(IO &Map) { Map(Decoration, Text); }
  };
  std::vector<Note> Notes = {};

  template <typename IO> void fields(IO &Map) {
    Map(Class, Name, Type, Rule, Descriptors, IsReadOnly, Decorations, Needs,
        Notes);
  }
};

/// Where the host binds a global.
struct DescriptorBinding {
  static constexpr StringLiteral Key = "spirv.binding";

  Word Set = 0;
  /// Without it, `logical-assign-bindings` picks one from `Least` on.
  std::optional<Word> Number = {};
  bool OnlyIfUsed = false;
  Word Least = 0;
  /// Globals with the same group, other than zero, get the same number.
  Word Group = 0;
  /// How many numbers it keeps others from, its own included.
  Word Span = 1;
  /// If it is not zero, the number is this far into the last span before it.
  Word Within = 0;

  template <typename IO> void fields(IO &Map) {
    Map(Set, Number, OnlyIfUsed, Least, Group, Span, Within);
  }
};

/// Makes a function an entry point.
struct EntryPoint {
  static constexpr StringLiteral Key = "spirv.entry";

  spv::ExecutionModel Stage = spv::ExecutionModelGLCompute;
  std::string Name = {};
  std::vector<Words> Modes = {};
  Capabilities Needs = {};
  /// The mode that gives derivatives to a stage which has none of its own.
  std::optional<spv::ExecutionMode> Derivatives = {};
  std::vector<std::string> Extensions = {};
  /// The driver may neither fuse nor reorder any of its arithmetic.
  bool IsPrecise = false;

  template <typename IO> void fields(IO &Map) {
    Map(Stage, Name, Modes, Needs, Derivatives, Extensions, IsPrecise);
  }
};

/// Makes each call of a declared function one SPIR-V instruction. `OpNop` only
/// keeps the variables that it is given in the module. `OpDecorateId` says that
/// its second is the counter of its first.
struct Operation {
  static constexpr StringLiteral Key = "spirv.operation";

  /// Where an operand comes from. Most take the call's next argument.
  enum Source {
    Value,
    /// These three take none: `Number` itself, the constant that it is, and
    /// the mask of the image operands that follow.
    Literal,
    Constant,
    ImageOperands,
    /// An image operand that is `ConstOffset` or `Offset`, as it turns out.
    Offset,
    /// What a pointer to a descriptor leads to.
    Resource,
    /// From an image and a sampler.
    SampledImage,
    /// The rows of a matrix, `Number` of them.
    Matrix,
    Pointer,
    /// A pointer and its scope. That to a texel is made from an image, a
    /// position and a sample.
    AtomicPointer,
    AtomicTexel,
    /// A value that has the sign of the image or the atomic before it.
    Stored,
    Signed,
    /// Takes none: the extended set, or else the string, that `Text` names.
    InstructionSet,
    String,
    /// A value that was read from an input, which stands for that input.
    Interpolant,
    /// The call is the distance between the elements of this buffer.
    Stride,
    /// The 64-bit address of the result, or else of the next argument.
    DeviceAddress,
  };
  struct Operand {
    Source Kind = Value;
    Word Number = 0;
    std::string Text = {};

    template <typename IO> void fields(IO &Map) { Map(Kind, Number, Text); }
  };
  enum Outcome {
    Plain,
    /// It has the sign of the image or the atomic.
    AsStored,
    AsSigned,
    /// The instruction gives a matrix of `Rows`. The last argument picks one.
    MatrixRow,
    /// It gives a residency code and a texel, which has the type of the last
    /// argument.
    SparseCode,
    SparseTexel,
  };

  spv::Op Op = spv::OpNop;
  std::vector<Operand> Operands = {};
  Outcome Result = Plain;
  Word Rows = 0;
  Capabilities Needs = {};
  bool NeedsDerivatives = false;
  /// What the source calls it.
  std::string Name = {};
  std::vector<std::string> Extensions = {};

  template <typename IO> void fields(IO &Map) {
    Map(Op, Operands, Result, Rows, Needs, NeedsDerivatives, Name, Extensions);
  }
};

/// Returns the node that goes under `T::Key`, for each `T` that has one.
template <typename T> MDNode *encode(LLVMContext &Context, const T &Described);
/// Returns nothing if \p Object has no such node, or one that is malformed.
template <typename T> std::optional<T> decode(const GlobalObject &Object);

} // namespace llvm::spirv

#endif // STRUT_LLVM_IR_SHADERINTERFACE_H
