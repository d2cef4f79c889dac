//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A made-up calling convention, so that a rewrite can be tested without a
// real target's classifier.
//
//===----------------------------------------------------------------------===//

#include "mlir/ABI/Classification.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;
using namespace mlir::abi;

ArgClassification abi::classifyForTestTarget(Type type,
                                             const DataLayout &layout) {
  constexpr unsigned registerBits = 32, maxDirectBytes = 16;
  bool hasLayout = type.isIntOrIndexOrFloat() ||
                   isa<VectorType, DataLayoutTypeInterface>(type);
  uint64_t size = hasLayout ? layout.getTypeSize(type).getKnownMinValue() : 0;

  ArgClassification arg;
  if (size == 0) {
    arg.kind = ArgKind::Ignore;
  } else if (size > maxDirectBytes) {
    arg.kind = ArgKind::Indirect;
    arg.indirectAlign = layout.getTypeABIAlignment(type);
  } else if (type.isInteger() && type.getIntOrFloatBitWidth() < registerBits) {
    arg.kind = ArgKind::Extend;
    arg.coercedType = IntegerType::get(type.getContext(), registerBits);
    arg.signExtend = !type.isUnsignedInteger();
  }
  return arg;
}
