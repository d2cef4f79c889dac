//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checks the arithmetic of Region against the index formula, on every small
// region.
//
//===----------------------------------------------------------------------===//

#include "llvm/Target/GenX/Region.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace llvm::genx;

namespace llvm::genx {
static void PrintTo(const Region &R, std::ostream *OS) {
  *OS << R.NumElements << " x " << R.ElementBytes << " bytes <" << R.VStride
      << ';' << R.Width << ',' << R.Stride << "> at " << R.Offset;
}
} // namespace llvm::genx

namespace {

using List = std::vector<int64_t>;

/// The arguments after \p Count are in the order of the intrinsics.
Region makeRegion(int64_t Count, int64_t VStride, int64_t Width, int64_t Stride,
                  int64_t Offset, int64_t Bytes = 4) {
  return {Bytes, Count, VStride, Width, Stride, Offset};
}

Region indirect(Region R, int64_t ParentWidth = 0) {
  R.Addressing = Region::Indirect;
  R.ParentWidth = ParentWidth;
  return R;
}

List indices(const Region &R) {
  List Result;
  for (int64_t Row : seq(R.NumElements / R.Width))
    for (int64_t Column : seq(R.Width))
      Result.push_back(R.Offset / R.ElementBytes + Row * R.VStride +
                       Column * R.Stride);
  return Result;
}

List bytes(const Region &R) {
  List Result;
  for (int64_t Index : indices(R))
    append_range(Result,
                 seq(Index * R.ElementBytes, (Index + 1) * R.ElementBytes));
  return Result;
}

std::vector<Region> smallRegions(int64_t Bytes = 4) {
  std::vector<Region> Regions;
  for (int64_t Rows : {1, 2, 3})
    for (int64_t Width : {1, 2, 3, 4})
      for (int64_t VStride : {0, 1, 2, 4, 6})
        for (int64_t Stride : {0, 1, 2})
          for (int64_t First : {0, 1, 2})
            Regions.push_back(makeRegion(Rows * Width, VStride, Width, Stride,
                                         First * Bytes, Bytes));
  return Regions;
}

TEST(RegionTest, FollowsTheIndexFormula) {
  Region R = makeRegion(6, 8, 3, 2, 4);
  List Got;
  for (int64_t K : seq(6))
    Got.push_back(R.getIndex(K));
  EXPECT_EQ(Got, List({1, 3, 5, 9, 11, 13}));
  EXPECT_TRUE(R.isInBounds(14));
  EXPECT_FALSE(R.isInBounds(13));
  EXPECT_FALSE(makeRegion(2, 0, 2, -1, 0).isInBounds(8));
}

TEST(RegionTest, IsWhole) {
  for (const Region &R : smallRegions()) {
    SCOPED_TRACE(testing::PrintToString(R));
    EXPECT_EQ(R.isWhole(R.NumElements), equal(indices(R), seq(R.NumElements)));
    EXPECT_FALSE(R.isWhole(R.NumElements + 1));
    EXPECT_FALSE(indirect(R).isWhole(R.NumElements));
  }
}

TEST(RegionTest, FromIndices) {
  for (const Region &R : smallRegions()) {
    std::optional<Region> Found = Region::fromIndices(indices(R), 4);
    ASSERT_TRUE(Found) << testing::PrintToString(R);
    EXPECT_EQ(indices(*Found), indices(R));
  }
  EXPECT_FALSE(Region::fromIndices({0, 1, 3}, 4));
  EXPECT_FALSE(Region::fromIndices({0, 1, 4, 6}, 4));
}

TEST(RegionTest, Overlap) {
  std::vector<Region> Words = smallRegions(2);
  for (const Region &A : smallRegions()) {
    SCOPED_TRACE(testing::PrintToString(A));
    List Named = bytes(A);
    std::set<int64_t> Set(Named.begin(), Named.end());
    ASSERT_EQ(A.mayOverlapItself(), Set.size() != Named.size());
    for (const Region &B : Words) {
      List Other = bytes(B);
      bool Shared =
          any_of(Other, [&](int64_t Byte) { return Set.count(Byte); });
      ASSERT_EQ(A.mayOverlap(B), Shared) << testing::PrintToString(B);
      ASSERT_EQ(A.namesSameBytes(B), Named == Other)
          << testing::PrintToString(B);
    }
  }
  Region First = makeRegion(1, 0, 1, 1, 0);
  EXPECT_TRUE(First.mayOverlap(indirect(makeRegion(1, 0, 1, 1, 64))));
}

TEST(RegionTest, ChangeElementSizeKeepsTheBytes) {
  for (const Region &R : smallRegions())
    for (int64_t Bytes : {1, 2, 4, 8})
      if (std::optional<Region> New = R.changeElementSize(Bytes)) {
        ASSERT_EQ(New->ElementBytes, Bytes);
        ASSERT_EQ(bytes(*New), bytes(R)) << testing::PrintToString(R);
      }
}

TEST(RegionTest, ChangeElementSizeConditions) {
  EXPECT_TRUE(makeRegion(4, 4, 2, 1, 8).changeElementSize(8));
  EXPECT_FALSE(makeRegion(4, 4, 2, 1, 4).changeElementSize(8));
  EXPECT_FALSE(makeRegion(4, 3, 2, 1, 8).changeElementSize(8));
  EXPECT_FALSE(makeRegion(4, 0, 4, 2, 8).changeElementSize(8));
  EXPECT_TRUE(makeRegion(4, 0, 4, 2, 0).changeElementSize(2));
  EXPECT_FALSE(makeRegion(4, 8, 2, 2, 0).changeElementSize(2));
  EXPECT_FALSE(indirect(makeRegion(4, 0, 4, 1, 0)).changeElementSize(2));
}

TEST(RegionTest, ComposePicksFromTheOuterRegion) {
  std::vector<Region> Regions = smallRegions();
  for (const Region &Outer : Regions) {
    List Picked = indices(Outer);
    for (const Region &Inner : Regions) {
      if (!Inner.isInBounds(Outer.NumElements))
        continue;
      std::optional<Region> Composed = Outer.compose(Inner);
      if (!Composed) {
        ASSERT_TRUE(Outer.getNumRows() > 1 && Inner.NumElements > 1);
        continue;
      }
      List Want = indices(Inner);
      for (int64_t &Index : Want)
        Index = Picked[Index];
      ASSERT_EQ(indices(*Composed), Want)
          << testing::PrintToString(std::pair(Outer, Inner));
    }
  }
}

TEST(RegionTest, ComposeConditions) {
  Region Outer = makeRegion(16, 8, 4, 1, 0);
  // A 1D region in one row, over two rows evenly and unevenly, and a column.
  EXPECT_TRUE(Outer.compose(makeRegion(3, 0, 3, 1, 4)));
  EXPECT_TRUE(Outer.compose(makeRegion(4, 0, 4, 1, 8)));
  EXPECT_FALSE(Outer.compose(makeRegion(4, 0, 4, 1, 4)));
  EXPECT_TRUE(Outer.compose(makeRegion(4, 0, 4, 4, 4)));
  // A 2D region that steps by whole rows, and one that does not.
  EXPECT_TRUE(Outer.compose(makeRegion(4, 8, 2, 1, 4)));
  EXPECT_FALSE(Outer.compose(makeRegion(4, 3, 2, 1, 0)));
  // An indirect region needs a parent width that divides the outer width.
  Region Block = makeRegion(4, 4, 2, 1, 0);
  EXPECT_TRUE(Outer.compose(indirect(Block, 2)));
  EXPECT_FALSE(Outer.compose(indirect(Block, 3)));
  EXPECT_FALSE(Outer.compose(indirect(Block)));

  EXPECT_FALSE(Outer.compose(makeRegion(2, 0, 2, 1, 0, /*Bytes=*/2)));
  Outer.Masked = true;
  EXPECT_FALSE(Outer.compose(Block));
}

} // namespace
