//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tests Strut's uniquer through the interface that MLIR uses.
//
//===----------------------------------------------------------------------===//

#include "mlir/Support/StorageUniquer.h"
#include "gtest/gtest.h"
#include <thread>

using namespace mlir;
using Allocator = StorageUniquer::StorageAllocator;

static unsigned numCompared, numDestroyed;

namespace {
/// Each four keys in a row have one hash, and the first is zero.
struct Number : StorageUniquer::BaseStorage {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Number)
  using KeyTy = unsigned;

  explicit Number(unsigned key) : key(key) {}
  ~Number() { ++numDestroyed; }
  static llvm::hash_code hashKey(unsigned key) { return size_t(key / 4) << 4; }
  bool operator==(unsigned other) const { return ++numCompared, key == other; }
  static Number *construct(Allocator &allocator, unsigned key) {
    return new (allocator.allocate<Number>()) Number(key);
  }
  LogicalResult mutate(Allocator &allocator, StringRef text) {
    if (!name.empty())
      return failure();
    name = allocator.copyInto(text);
    return success();
  }

  unsigned key;
  StringRef name;
};

struct Single : StorageUniquer::BaseStorage {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Single)
  int value = 0;
};

class StorageUniquerTest : public testing::Test {
protected:
  StorageUniquerTest() {
    numCompared = numDestroyed = 0;
    uniquer->registerParametricStorageType<Number>();
  }
  Number *get(unsigned key, function_ref<void(Number *)> initialize = {}) {
    return uniquer->get<Number>(initialize, key);
  }

  std::unique_ptr<StorageUniquer> uniquer = std::make_unique<StorageUniquer>();
};

TEST_F(StorageUniquerTest, MakesAndDestroysEachOnce) {
  for (unsigned round = 0; round != 2; ++round)
    for (unsigned key = 0; key != 1000; ++key)
      ASSERT_EQ(get(key)->key, key);
  uniquer.reset();
  EXPECT_EQ(numDestroyed, 1000U);
}

TEST_F(StorageUniquerTest, ComparesNoKeyOfAnotherHash) {
  for (unsigned key = 0; key != 4000; key += 4)
    get(key);
  EXPECT_EQ(numCompared, 0U);
}

TEST_F(StorageUniquerTest, ConstructorAsksForOthers) {
  Number *outer = get(0, [&](Number *) {
    for (unsigned key = 1; key != 1000; ++key)
      get(key);
  });
  EXPECT_EQ(get(0), outer);
}

TEST_F(StorageUniquerTest, ThreadsAgree) {
  auto getAll = [&](std::vector<Number *> *numbers) {
    for (unsigned key = 0; key != 20000; ++key)
      numbers->push_back(get(key));
  };
  std::vector<Number *> own, others;
  std::thread other(getAll, &others);
  getAll(&own);
  other.join();
  EXPECT_EQ(own, others);
}

TEST_F(StorageUniquerTest, Mutates) {
  TypeID id = TypeID::get<Number>();
  EXPECT_TRUE(succeeded(uniquer->mutate(id, get(1), std::string("one"))));
  EXPECT_TRUE(failed(uniquer->mutate(id, get(1), "two")));
  EXPECT_EQ(get(1)->name, "one");
}

TEST_F(StorageUniquerTest, Registers) {
  TypeID id = TypeID::get<Single>();
  EXPECT_FALSE(uniquer->isSingletonStorageInitialized(id));
  uniquer->registerSingletonStorageType<Single>(
      [](Single *s) { s->value = 7; });
  EXPECT_TRUE(uniquer->isSingletonStorageInitialized(id));
  EXPECT_EQ(uniquer->get<Single>()->value, 7);
  EXPECT_FALSE(uniquer->isParametricStorageInitialized(id));
  EXPECT_TRUE(uniquer->isParametricStorageInitialized(TypeID::get<Number>()));
}
} // namespace
