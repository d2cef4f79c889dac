//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tests Strut's table through FoldingSet's own interface.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/FoldingSet.h"
#include "gtest/gtest.h"
#include <deque>
#include <map>
#include <random>

using namespace llvm;

namespace {
struct Number : FoldingSetNode {
  explicit Number(unsigned Value) : Value(Value) {}
  unsigned Value;
  mutable unsigned NumProfiles = 0;
};
} // namespace

template <>
struct llvm::FoldingSetTrait<Number> : DefaultFoldingSetTrait<Number> {
  // NOLINTBEGIN(readability-identifier-naming)
  static void Profile(const Number &N, FoldingSetNodeID &ID) {
    ++N.NumProfiles;
    ID.AddInteger(N.Value);
  }
  // NOLINTEND(readability-identifier-naming)
};

namespace {
class FoldingSetTableTest : public testing::Test {
protected:
  Number *find(unsigned Value) {
    FoldingSetNodeID ID;
    ID.AddInteger(Value);
    return Set.FindNodeOrInsertPos(ID, InsertPos);
  }
  Number *add(unsigned Value) {
    return Set.GetOrInsertNode(&Nodes.emplace_back(Value));
  }
  std::map<unsigned, Number *> list() {
    std::map<unsigned, Number *> Found;
    for (Number &N : Set)
      EXPECT_TRUE(Found.emplace(N.Value, &N).second);
    return Found;
  }

  std::deque<Number> Nodes;
  FoldingSet<Number> Set;
  void *InsertPos = nullptr;
};

// In the smallest tables, most runs of buckets wrap around the end.
TEST_F(FoldingSetTableTest, AgreesWithMap) {
  std::mt19937 Random;
  for (unsigned Range : {5, 20, 45, 3000, 20}) {
    std::map<unsigned, Number *> Model;
    unsigned First = Random();
    for (unsigned Step = 0; Step != 30000; ++Step) {
      unsigned Value = First + Random() % Range;
      auto Known = Model.find(Value);
      ASSERT_EQ(find(Value), Known == Model.end() ? nullptr : Known->second);
      if (Known == Model.end()) {
        Model[Value] = &Nodes.emplace_back(Value);
        Set.InsertNode(Model[Value], InsertPos);
      } else if (Random() % 2) {
        ASSERT_EQ(add(Value), Known->second);
      } else {
        ASSERT_TRUE(Set.RemoveNode(Known->second));
        ASSERT_FALSE(Set.RemoveNode(Known->second));
        Model.erase(Known);
      }
      ASSERT_EQ(Set.size(), Model.size());
    }
    EXPECT_EQ(list(), Model);
    Set.clear();
    EXPECT_TRUE(Set.empty());
    EXPECT_TRUE(list().empty());
  }
}

TEST_F(FoldingSetTableTest, ProfilesNoNodeToGrow) {
  Number *First = add(0);
  Set.reserve(100);
  for (unsigned Value = 1; Value != 1000; ++Value)
    add(Value);
  EXPECT_EQ(First->NumProfiles, 1U);
  EXPECT_EQ(find(0), First);
}

TEST_F(FoldingSetTableTest, InsertPositionOutlivesGrowth) {
  ASSERT_EQ(find(0), nullptr);
  ASSERT_NE(InsertPos, nullptr);
  for (unsigned Value = 1; Value != 1000; ++Value)
    add(Value);
  Set.InsertNode(&Nodes.emplace_back(0), InsertPos);
  EXPECT_EQ(find(0), &Nodes.back());
}

TEST_F(FoldingSetTableTest, FindsTheLatestOfEqualNodes) {
  for (unsigned Value = 0; Value != 300; ++Value) {
    find(Value);
    for (unsigned Copy = 0; Copy != 3; ++Copy)
      Set.InsertNode(&Nodes.emplace_back(Value), InsertPos);
  }
  for (unsigned Value = 0; Value != 300; ++Value)
    EXPECT_EQ(find(Value), &Nodes[3 * Value + 2]);
}

TEST_F(FoldingSetTableTest, TellsApartNodesOfOneHash) {
  std::map<unsigned, unsigned> ByHash;
  for (unsigned Value = 0;; ++Value) {
    FoldingSetNodeID ID;
    ID.AddInteger(Value);
    auto [Earlier, IsNew] = ByHash.emplace(ID.ComputeHash(), Value);
    if (IsNew)
      continue;
    Number *A = add(Earlier->second), *B = add(Value);
    EXPECT_NE(A, B);
    EXPECT_TRUE(Set.RemoveNode(A));
    EXPECT_EQ(find(Value), B);
    return;
  }
}

TEST_F(FoldingSetTableTest, Moves) {
  Number *One = add(1);
  FoldingSet<Number> Other(std::move(Set));
  EXPECT_EQ(&*Other.begin(), One);
  Set = std::move(Other);
  EXPECT_EQ(find(1), One);
  EXPECT_TRUE(Set.RemoveNode(One));
}
} // namespace
