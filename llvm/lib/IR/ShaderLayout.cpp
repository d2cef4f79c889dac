//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where the parts of a type lie in a buffer. The module's data layout has no
// say in that: it gives a 3-vector 16 bytes, and knows nothing of matrices.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/ShaderInterface.h"

using namespace llvm;
using namespace llvm::spirv;

static constexpr Align Row = Align::Constant<16>();

static bool isAggregate(const DataType &Ty) {
  return Ty.Kind > DataType::Vector;
}

/// Vulkan forbids a short vector to cross into the next row, and a long one to
/// start inside a row.
static bool straddles(uint64_t Offset, uint64_t Size) {
  return !isAligned(Row, Offset) && Offset % Row.value() + Size > Row.value();
}

namespace {

struct Packer {
  void pack(DataType &Ty) const;
  void packArray(DataType &Ty, const DataType &Element, uint64_t Count) const;
  void packMembers(DataType &Ty) const;

  bool roundsToRows() const {
    return Rule == Packing::Std140 || Rule == Packing::StrictStd140;
  }
  /// Returns true if the vector is aligned only as its lanes are.
  bool relaxes(const DataType &Vector) const {
    return Rule == Packing::ConstantBuffer ||
           (is_contained({Packing::Std140, Packing::Std430}, Rule) &&
            Vector.Parts[0].Size <= 4);
  }

  Packing Rule;
  /// A struct starts a row if one of its vectors would otherwise straddle.
  bool IsCautious;
};

} // namespace

void Packer::packArray(DataType &Ty, const DataType &Element,
                       uint64_t Count) const {
  bool IsHLSL = Rule == Packing::ConstantBuffer;
  Ty.Alignment = std::max(Element.Alignment, roundsToRows() ? Row : Align());
  Ty.Stride = alignTo(Element.Size, IsHLSL ? Row : Ty.Alignment);
  Ty.Size = Ty.Stride * Count;
  if (IsHLSL && Count != 0)
    Ty.Size -= Ty.Stride - Element.Size;
}

void Packer::packMembers(DataType &Ty) const {
  Ty.Alignment = roundsToRows() ? Row : Align();
  uint64_t Next = Ty.Size = 0;
  for (DataType &Part : Ty.Parts) {
    Ty.Alignment = std::max(Ty.Alignment, Part.Alignment);
    if (Part.FixedOffset) {
      Part.Offset = *Part.FixedOffset;
    } else if (Part.Kind == DataType::Vector && relaxes(Part)) {
      Part.Offset = alignTo(Next, Part.Parts[0].Alignment);
      if (straddles(Part.Offset, Part.Size))
        Part.Offset = alignTo(Next, Row);
      if (IsCautious && !isAligned(Part.Alignment, Part.Offset))
        Ty.Alignment = std::max(Ty.Alignment, Row);
    } else {
      bool StartsRow = Rule == Packing::ConstantBuffer && isAggregate(Part);
      Part.Offset = alignTo(Next, StartsRow ? Row : Part.Alignment);
    }
    Next = Part.Offset + Part.Size;
    Ty.Size = std::max(Ty.Size, Next);
  }
  if (Rule != Packing::ConstantBuffer)
    Ty.Size = alignTo(Ty.Size, Ty.Alignment);
}

void Packer::pack(DataType &Ty) const {
  for (DataType &Part : Ty.Parts)
    pack(Part);
  if (Ty.isScalar()) {
    Ty.Size = Ty.Count / 8;
    Ty.Alignment = Align(Ty.Size);
  } else if (Ty.Kind == DataType::Vector) {
    Ty.Size = Ty.Count * Ty.Parts[0].Size;
    Ty.Alignment = Rule == Packing::Tight ? Ty.Parts[0].Alignment
                                          : Align(PowerOf2Ceil(Ty.Size));
  } else if (Ty.Kind == DataType::Matrix && Ty.IsColumnMajor) {
    DataType Column = DataType::get(DataType::Vector, Ty.Count, Ty.getScalar());
    pack(Column);
    packArray(Ty, Column, Ty.Parts[0].Count);
  } else if (Ty.Kind == DataType::Struct) {
    packMembers(Ty);
  } else if (!Ty.isOpaque()) {
    packArray(Ty, Ty.Parts[0], Ty.Count);
  }
}

/// Of an array without a bound, validators look only at the first element.
static bool hasStraddle(const DataType &Ty, uint64_t Start) {
  if (Ty.Kind == DataType::Vector)
    return straddles(Start, Ty.Size);
  if (Ty.Kind == DataType::Array)
    return hasStraddle(Ty.Parts[0], Start) ||
           (Ty.Count > 1 && !isAligned(Row, Ty.Stride) &&
            hasStraddle(Ty.Parts[0], Start + Ty.Stride));
  return Ty.Kind == DataType::Struct && any_of(Ty.Parts, [&](auto &Part) {
           return hasStraddle(Part, Start + Part.Offset);
         });
}

void DataType::layOut(Packing Rule) {
  if (Rule == Packing::None)
    return;
  Packer{Rule, /*IsCautious=*/false}.pack(*this);
  if (Rule == Packing::Std430 && hasStraddle(*this, 0))
    Packer{Rule, /*IsCautious=*/true}.pack(*this);
}

bool DataType::isValidForUniformBuffer() const {
  uint64_t Free = 0;
  for (const DataType &Part : Parts) {
    if (Part.Offset < Free || !Part.isValidForUniformBuffer())
      return false;
    if (!isAggregate(Part))
      continue;
    Align Extended = std::max(Part.Alignment, Row);
    if (!isAligned(Extended, Part.Offset) || !isAligned(Extended, Part.Stride))
      return false;
    Free = alignTo(Part.Offset + Part.Size, Extended);
  }
  return true;
}
