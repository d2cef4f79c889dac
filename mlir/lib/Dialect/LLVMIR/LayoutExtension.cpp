//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Routes the size queries on structs and arrays to TypeLayout.h, and installs
// the memory slot overrides. InterfaceOverride.h explains the mechanism.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/LayoutExtension.h"
#include "InterfaceOverride.h"
#include "SlotOverrides.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/TypeLayout.h"

using namespace mlir;
using namespace mlir::LLVM;

template <typename T>
static llvm::TypeSize getSize(T type, const DataLayout &dataLayout,
                              DataLayoutEntryListRef) {
  return getTypeStoreSize(type, dataLayout);
}

template <typename T>
static llvm::TypeSize getSizeInBits(T type, const DataLayout &dataLayout,
                                    DataLayoutEntryListRef) {
  return getTypeSizeInBits(type, dataLayout);
}

template <typename T>
static uint64_t getAlignment(T type, const DataLayout &dataLayout,
                             DataLayoutEntryListRef entries) {
  // TypeLayout asks for this one, to learn the minimum alignment of structs.
  if (type == LLVMStructType::getLiteral(type.getContext(), {}))
    return type.getABIAlignment(dataLayout, entries);
  return getABITypeAlign(type, dataLayout).value();
}

template <typename T> static void overrideSizeQueries(MLIRContext *context) {
  auto &model = getModel<DataLayoutTypeInterface, T>(context);
  overrideMethod<getSize<T>>(model.getTypeSize);
  overrideMethod<getSizeInBits<T>>(model.getTypeSizeInBits);
  overrideMethod<getAlignment<T>>(model.getABIAlignment);
}

/// Stops the program if overriding a method has no effect with this MLIR.
static void checkOverridesTakeEffect(MLIRContext *context) {
  // Each i24 takes four bytes, where the stock method counts three.
  Type i24 = IntegerType::get(context, 24);
  Type probe = LLVMStructType::getLiteral(context, {i24, i24}, true);
  if (DataLayout().getTypeSize(probe) != 8)
    llvm::report_fatal_error("the LLVM dialect ignores its layout overrides");
}

void LLVM::registerLayoutExtension(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, LLVMDialect *) {
    overrideSizeQueries<LLVMStructType>(context);
    overrideSizeQueries<LLVMArrayType>(context);
    overrideSlotSplitting(context);
    overrideSlotPromotion(context);
    checkOverridesTakeEffect(context);
  });
}
