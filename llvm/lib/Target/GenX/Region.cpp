//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The index arithmetic of GenX regions.
//
//===----------------------------------------------------------------------===//

#include "llvm/Target/GenX/Region.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::genx;

static auto elements(const Region &R) { return seq(R.NumElements); }

/// Returns \p R as a single row, if it is 1D.
static Region flatten(Region R) {
  if (std::optional<int64_t> Stride = R.getLinearStride()) {
    R.Stride = *Stride;
    R.Width = R.NumElements;
    R.VStride = 0;
  }
  return R;
}

std::optional<Region> Region::fromIndices(ArrayRef<int64_t> Indices,
                                          int64_t ElementBytes) {
  assert(!Indices.empty() && "a region has at least one element");
  Region R;
  R.ElementBytes = ElementBytes;
  R.NumElements = Indices.size();
  R.Offset = Indices[0] * ElementBytes;
  R.Stride = R.NumElements > 1 ? Indices[1] - Indices[0] : 0;
  // The first row ends where the spacing changes.
  while (R.Width < R.NumElements &&
         Indices[R.Width] - Indices[R.Width - 1] == R.Stride)
    ++R.Width;
  if (R.Width < R.NumElements)
    R.VStride = Indices[R.Width] - Indices[0];
  if (R.NumElements % R.Width || any_of(elements(R), [&](int64_t K) {
        return R.getIndex(K) != Indices[K];
      }))
    return std::nullopt;
  return R;
}

std::optional<int64_t> Region::getLinearStride() const {
  if (NumElements == 1)
    return 1;
  if (Width == NumElements)
    return Stride;
  if (Addressing == MultiIndirect)
    return std::nullopt;
  if (Width == 1)
    return VStride;
  if (VStride == Width * Stride)
    return Stride;
  return std::nullopt;
}

bool Region::isWhole(int64_t VectorElements) const {
  return isDirect() && NumElements == VectorElements && Offset == 0 &&
         getLinearStride() == 1;
}

bool Region::isInBounds(int64_t VectorElements) const {
  assert(isDirect() && "the bounds depend on a run-time offset");
  int64_t Corners[] = {0, Width - 1, NumElements - Width, NumElements - 1};
  return all_of(Corners, [&](int64_t K) {
    return getIndex(K) >= 0 && getIndex(K) < VectorElements;
  });
}

bool Region::isEncodable() const {
  return isInt<16>(Offset) && isUInt<31>(VStride) && isUInt<31>(Stride);
}

bool Region::mayOverlapItself() const {
  if (std::optional<int64_t> Linear = getLinearStride())
    return *Linear == 0;
  if (Addressing == MultiIndirect)
    return true;
  SmallDenseSet<int64_t, 32> Seen;
  return any_of(elements(*this),
                [&](int64_t K) { return !Seen.insert(getIndex(K)).second; });
}

bool Region::mayOverlap(const Region &Other) const {
  if (!isDirect() || !Other.isDirect())
    return true;
  // Elements are aligned, so each small one lies in exactly one large one.
  int64_t Unit = std::max(ElementBytes, Other.ElementBytes);
  SmallDenseSet<int64_t, 32> Units;
  for (int64_t K : elements(*this))
    Units.insert(getIndex(K) * ElementBytes / Unit);
  return any_of(elements(Other), [&](int64_t K) {
    return Units.contains(Other.getIndex(K) * Other.ElementBytes / Unit);
  });
}

bool Region::namesSameBytes(const Region &Other) const {
  if (ElementBytes > Other.ElementBytes)
    return Other.namesSameBytes(*this);
  int64_t Ratio = Other.ElementBytes / ElementBytes;
  if (Addressing != Other.Addressing ||
      NumElements != Other.NumElements * Ratio || (!isDirect() && Ratio != 1) ||
      (Addressing == MultiIndirect && Width != Other.Width))
    return false;
  return all_of(elements(*this), [&](int64_t K) {
    return getIndex(K) == Other.getIndex(K / Ratio) * Ratio + K % Ratio;
  });
}

std::optional<Region> Region::changeElementSize(int64_t NewBytes) const {
  assert(NewBytes > 0 && "an element has at least one byte");
  if (NewBytes == ElementBytes)
    return *this;
  int64_t TotalBytes = NumElements * ElementBytes;
  if (!isDirect() || Masked || Offset % NewBytes || TotalBytes % NewBytes)
    return std::nullopt;

  Region R = flatten(*this);
  if (R.Stride != 1) {
    if (NewBytes > ElementBytes || R.getNumRows() > 1)
      return std::nullopt;
    // Each element of a 1D region becomes a row of its pieces.
    R.VStride = R.Stride;
    R.Width = R.Stride = 1;
  }
  if (R.Width * ElementBytes % NewBytes || R.VStride * ElementBytes % NewBytes)
    return std::nullopt;
  R.Width = R.Width * ElementBytes / NewBytes;
  R.VStride = R.VStride * ElementBytes / NewBytes;
  R.NumElements = TotalBytes / NewBytes;
  R.ElementBytes = NewBytes;
  return R;
}

/// Cuts the direct 1D region \p Inner where it leaves its first row of
/// \p OuterWidth elements. Succeeds if each piece lies in one such row and the
/// pieces are equally far apart whatever the strides of those rows.
static std::optional<Region> cutAtRows(Region Inner, int64_t OuterWidth) {
  assert(Inner.isDirect() && Inner.getNumRows() == 1 &&
         "only a known single row can be cut");
  auto RowOf = [&](int64_t K) { return Inner.getIndex(K) / OuterWidth; };
  int64_t N = Inner.NumElements, Width = 1;
  while (Width < N && RowOf(Width) == RowOf(0))
    ++Width;
  if (Width == N)
    return Inner;
  bool TwoHalves = N == 2 * Width && RowOf(Width) == RowOf(N - 1);
  bool SameColumns = N % Width == 0 && Width * Inner.Stride % OuterWidth == 0;
  if (!TwoHalves && !SameColumns)
    return std::nullopt;
  Inner.Width = Width;
  Inner.VStride = Width * Inner.Stride;
  return Inner;
}

/// Returns \p Inner with the strides that it has in the vector of the 2D region
/// \p Outer. That takes rows of \p Inner that each lie in a row of \p Outer.
static std::optional<Region> composeStrides2D(const Region &Outer,
                                              Region Inner) {
  assert(!Outer.getLinearStride() && "a 1D outer region just scales strides");
  if (Inner.isDirect() && Inner.getLinearStride()) {
    std::optional<Region> Cut = cutAtRows(flatten(Inner), Outer.Width);
    if (!Cut)
      return std::nullopt;
    Inner = *Cut;
    if (Inner.getNumRows() > 1)
      Inner.VStride = Outer.getIndex(Cut->getIndex(Cut->Width)) -
                      Outer.getIndex(Cut->getIndex(0));
  } else {
    bool RowFits =
        Inner.isDirect()
            ? Inner.getIndex(0) / Outer.Width ==
                  Inner.getIndex(Inner.Width - 1) / Outer.Width
            : Inner.NumElements == 1 ||
                  (Inner.ParentWidth && Outer.Width % Inner.ParentWidth == 0);
    if (!RowFits || Inner.VStride % Outer.Width)
      return std::nullopt;
    Inner.VStride = Inner.VStride / Outer.Width * Outer.VStride;
  }
  Inner.Stride *= Outer.Stride;
  return Inner;
}

/// Returns a parent width that still holds for \p Inner seen through \p Outer.
static int64_t composeParentWidth(const Region &Outer, const Region &Inner) {
  // Any part of one row keeps that row's promise.
  if (!Outer.isDirect())
    return Outer.getNumRows() == 1 ? Outer.ParentWidth : 0;
  int64_t P = Inner.ParentWidth;
  if (Inner.isDirect() || !P)
    return 0;
  Region Flat = flatten(Outer);
  bool KeepsBlocks = Flat.Stride == 1 && Flat.getIndex(0) % P == 0 &&
                     (Flat.getNumRows() == 1 ||
                      (Flat.Width % P == 0 && Flat.VStride % P == 0));
  return KeepsBlocks ? P : 0;
}

std::optional<Region> Region::compose(const Region &Inner) const {
  if (ElementBytes != Inner.ElementBytes || Masked ||
      Addressing == MultiIndirect || Inner.Addressing == MultiIndirect)
    return std::nullopt;

  std::optional<Region> R = Inner;
  if (R->getNumRows() == 1)
    R->VStride = 0;
  if (std::optional<int64_t> Scale = getLinearStride()) {
    R->VStride *= *Scale;
    R->Stride *= *Scale;
  } else {
    R = composeStrides2D(*this, *R);
    if (!R)
      return std::nullopt;
  }
  R->Offset =
      Inner.isDirect() ? getIndex(Inner.getIndex(0)) * ElementBytes : Offset;
  R->Addressing = isDirect() && Inner.isDirect() ? Direct : Indirect;
  R->ParentWidth = composeParentWidth(*this, Inner);
  // A parent width is a promise about the rows as they are cut.
  return R->ParentWidth ? R : flatten(*R);
}
