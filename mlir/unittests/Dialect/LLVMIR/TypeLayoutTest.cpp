//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checks TypeLayout.h against known values and against `llvm::StructLayout`.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/TypeLayout.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/LayoutExtension.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/ScopedPrinter.h"
#include "gtest/gtest.h"
#include <random>

using namespace mlir;
using namespace mlir::LLVM;

namespace {

/// A context with the stock LLVM dialect, and a default data layout.
class TypeLayoutTest : public testing::Test {
protected:
  TypeLayoutTest() { context.loadDialect<LLVMDialect, DLTIDialect>(); }

  void registerExtension() {
    DialectRegistry registry;
    registerLayoutExtension(registry);
    context.appendDialectRegistry(registry);
  }

  LLVMStructType getStruct(ArrayRef<Type> body, bool packed = false) {
    return LLVMStructType::getLiteral(&context, body, packed);
  }

  using Figures = std::vector<uint64_t>;

  /// Returns the offset of each element, and then the size.
  Figures describe(LLVMStructType type) {
    Figures figures;
    for (unsigned index : llvm::seq(type.getBody().size()))
      figures.push_back(getElementOffset(type, layout, index));
    figures.push_back(getStructSize(type, layout));
    return figures;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  DataLayout layout;
  Builder builder{&context};
  Type i8 = builder.getI8Type(), i24 = builder.getIntegerType(24),
       i32 = builder.getI32Type(), f32 = builder.getF32Type(),
       f64 = builder.getF64Type(), f80 = builder.getF80Type();
};

TEST_F(TypeLayoutTest, PadsElementsToTheirAlignment) {
  EXPECT_EQ(describe(getStruct({i8, f64, i32})), Figures({0, 8, 16, 24}));
  EXPECT_EQ(describe(getStruct({i8, f64, i32}, true)), Figures({0, 1, 9, 13}));
  EXPECT_EQ(describe(getStruct({})), Figures({0}));
}

TEST_F(TypeLayoutTest, SpacesElementsByAllocationSize) {
  EXPECT_EQ(describe(getStruct({f80, i8})), Figures({0, 16, 32}));
  EXPECT_EQ(describe(getStruct({f80, i8}, true)), Figures({0, 16, 17}));
  EXPECT_EQ(describe(getStruct({i24, i8})), Figures({0, 4, 8}));
  EXPECT_EQ(describe(getStruct({i24, i8}, true)), Figures({0, 4, 5}));
}

TEST_F(TypeLayoutTest, LaysOutNestedAggregates) {
  Type pairs = LLVMArrayType::get(getStruct({f80, i8}), 2);
  EXPECT_EQ(describe(getStruct({i8, pairs, i8})), Figures({0, 16, 80, 96}));
  EXPECT_EQ(describe(getStruct({i8, getStruct({i8, i32}), i8}, true)),
            Figures({0, 1, 9, 10}));
}

TEST_F(TypeLayoutTest, TellsStoreSizeFromAllocationSize) {
  Type float3 = VectorType::get(3, f32);
  EXPECT_EQ(getTypeStoreSize(float3, layout), 12u);
  EXPECT_EQ(getTypeAllocSize(float3, layout), 16u);
  EXPECT_EQ(getTypeStoreSize(f80, layout), 10u);
  EXPECT_EQ(getTypeAllocSize(f80, layout), 16u);
  EXPECT_EQ(getTypeAllocSize(VectorType::get(8, builder.getI1Type()), layout),
            1u);
}

TEST_F(TypeLayoutTest, ScalesWithScalableVectors) {
  Type vector = VectorType::get(4, i32, /*scalableDims=*/true);
  LLVMStructType pair = getStruct({vector, vector});
  EXPECT_EQ(getElementOffset(pair, layout, 1), llvm::TypeSize::getScalable(16));
  EXPECT_EQ(getStructSize(pair, layout), llvm::TypeSize::getScalable(32));
}

TEST_F(TypeLayoutTest, KnowsUnsizedTypes) {
  Type opaque = LLVMStructType::getOpaque("opaque", &context);
  auto recursive = LLVMStructType::getIdentified(&context, "recursive");
  ASSERT_TRUE(succeeded(recursive.setBody({i8, recursive}, false)));
  Type inner = getStruct({i8});
  EXPECT_TRUE(isSized(getStruct({inner, inner})));
  EXPECT_FALSE(isSized(getStruct({i8, LLVMArrayType::get(opaque, 2)})));
  EXPECT_FALSE(isSized(recursive));
}

TEST_F(TypeLayoutTest, ExtensionCorrectsDataLayout) {
  Type type = getStruct({f80, i8});
  EXPECT_EQ(DataLayout().getTypeSize(type), 16u);
  registerExtension();
  EXPECT_EQ(DataLayout().getTypeSize(type), 32u);
}

struct Target {
  const char *name;
  const char *dataLayout;
};

/// Makes random types, and compares their layout on a target with LLVM's.
class RandomTypeTest : public TypeLayoutTest,
                       public testing::WithParamInterface<Target> {
protected:
  unsigned below(unsigned limit) { return random() % limit; }

  Type makeScalar() {
    static constexpr unsigned widths[] = {1, 7, 8, 16, 24, 32, 48, 64, 128};
    Type others[] = {builder.getF16Type(),
                     f32,
                     f64,
                     f80,
                     builder.getF128Type(),
                     LLVMPointerType::get(&context),
                     LLVMPointerType::get(&context, 270),
                     builder.getIntegerType(1 + below(200))};
    return below(2) ? builder.getIntegerType(widths[below(std::size(widths))])
                    : others[below(std::size(others))];
  }

  Type makeType(unsigned depth) {
    switch (below(depth < 3 ? 8 : 5)) {
    case 0:
      return VectorType::get(1 + below(9), makeScalar());
    case 5: {
      Type element = makeType(depth + 1);
      return LLVMArrayType::get(element, below(5));
    }
    case 6:
    case 7:
      return makeStruct(depth + 1);
    default:
      return makeScalar();
    }
  }

  LLVMStructType makeStruct(unsigned depth) {
    SmallVector<Type> body(below(7));
    for (Type &element : body)
      element = makeType(depth);
    return getStruct(body, /*packed=*/below(3) == 0);
  }

  void compareWithLLVM(bool extended) {
    llvm::DataLayout want(GetParam().dataLayout);
    OwningOpRef<ModuleOp> module = ModuleOp::create(builder.getUnknownLoc());
    (*module)->setAttr(DLTIDialect::kDataLayoutAttrName,
                       translateDataLayout(want, &context));
    DataLayout got(*module);
    llvm::LLVMContext llvmContext;
    TypeToLLVMIRTranslator translator(llvmContext);

    for (int count = 0; count < 10000; ++count) {
      LLVMStructType type = makeStruct(0);
      SCOPED_TRACE(llvm::to_string(type));
      auto *llvmType = cast<llvm::StructType>(translator.translateType(type));
      const llvm::StructLayout *offsets = want.getStructLayout(llvmType);
      ASSERT_EQ(getStructSize(type, got), offsets->getSizeInBytes());
      ASSERT_EQ(getTypeAllocSize(type, got), want.getTypeAllocSize(llvmType));
      ASSERT_EQ(getABITypeAlign(type, got), want.getABITypeAlign(llvmType));
      for (auto [index, element] : llvm::enumerate(type.getBody())) {
        llvm::Type *llvmElement = llvmType->getElementType(index);
        ASSERT_EQ(getElementOffset(type, got, index),
                  offsets->getElementOffset(index));
        ASSERT_EQ(getTypeStoreSize(element, got),
                  want.getTypeStoreSize(llvmElement));
        ASSERT_EQ(getTypeAllocSize(element, got),
                  want.getTypeAllocSize(llvmElement));
      }
      if (extended) {
        ASSERT_EQ(got.getTypeSize(type), offsets->getSizeInBytes());
        ASSERT_EQ(got.getTypeABIAlignment(type),
                  want.getABITypeAlign(llvmType).value());
      }
    }
  }

  std::mt19937 random{22};
};

TEST_P(RandomTypeTest, MatchesLLVM) { compareWithLLVM(/*extended=*/false); }

TEST_P(RandomTypeTest, MatchesLLVMWithExtension) {
  registerExtension();
  compareWithLLVM(/*extended=*/true);
}

const Target targets[] = {
    {"X86_64", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-"
               "n8:16:32:64-S128"},
    {"I386", "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:"
             "64-f80:32-n8:16:32-S128"},
    {"AArch64", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:"
                "64-i128:128-n32:64-S128-Fn32"},
    {"PowerPC64BigEndian", "E-m:e-Fi64-i64:64-i128:128-n32:64"}};

INSTANTIATE_TEST_SUITE_P(Targets, RandomTypeTest, testing::ValuesIn(targets),
                         [](const auto &info) { return info.param.name; });

} // namespace
