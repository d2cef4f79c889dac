//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Classifies CIR's types as the System V ABI of x86-64 does, for CIR that has
// no classification from Clang.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_X86_64CLASSIFIER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_X86_64CLASSIFIER_H

#include "RecordFacts.h"

namespace cir::callconv {

/// The value is the size in bytes of the widest vector register.
enum class AVXLevel : uint8_t { None = 16, AVX = 32, AVX512 = 64 };

class X86_64Classifier {
public:
  X86_64Classifier(mlir::ModuleOp module, Layout &layout, AVXLevel level)
      : layout(layout), facts(module, layout),
        vectorSize(llvm::to_underlying(level)) {}

  /// The arguments after the first \p numNamed are variadic.
  llvm::FailureOr<FunctionClassification>
  classify(FuncType type, unsigned numNamed, ErrorEmitter emitError);

  /// Classifies one value, for which every register is still free.
  llvm::FailureOr<ArgClassification>
  classifyAlone(mlir::Type type, Position position, ErrorEmitter emitError);

private:
  /// The classes of the ABI document.
  enum class Class : uint8_t { None, Integer, SSE, SSEUp, X87, X87Up, Memory };

  /// What a part of a value makes of the value's first two eightbytes.
  struct Eightbytes {
    Class low = Class::None, high = Class::None;
    /// A bit for each byte that is not padding.
    uint32_t data = 0;
    /// A type in the part for which there is no rule.
    mlir::Type unknown = {};

    void merge(const Eightbytes &other);
    void cleanUp(uint64_t size);
    /// Returns whether the eightbyte at \p offset has data after \p count
    /// bytes.
    bool hasDataAfter(unsigned offset, unsigned count) const {
      return (data >> offset & 0xff) >> count;
    }
  };

  struct Registers {
    unsigned integer = 6, sse = 8;
  };

  Eightbytes getClasses(mlir::Type type, uint64_t offset, bool isNamed);
  Eightbytes classifyScalar(mlir::Type type, uint64_t offset,
                            bool isNamed) const;
  Eightbytes classifyElements(mlir::Type whole, mlir::Type element,
                              uint64_t offset, bool isNamed);
  Eightbytes classifyBitFields(BitFieldType unit, uint64_t offset,
                               uint64_t end) const;
  Eightbytes classifyMembers(RecordType record, uint64_t offset, bool isNamed);

  mlir::Type findScalar(mlir::Type type, uint64_t offset);
  mlir::Type getIntegerType(mlir::Type type, unsigned offset,
                            const Eightbytes &classes);
  mlir::Type getSSEType(mlir::Type type, unsigned offset,
                        const Eightbytes &classes);
  mlir::Type getWideType(mlir::Type type);
  ArgClassification passInRegisters(mlir::Type type, const Eightbytes &classes);
  ArgClassification passInMemory(mlir::Type type, Position position,
                                 Registers free) const;
  llvm::FailureOr<ArgClassification> classifyValue(mlir::Type type,
                                                   Position position,
                                                   Registers &free,
                                                   ErrorEmitter emitError);

  Layout &layout;
  RecordFacts facts;
  unsigned vectorSize;
  llvm::DenseMap<std::tuple<mlir::Type, uint64_t, unsigned>, Eightbytes> known;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_X86_64CLASSIFIER_H
