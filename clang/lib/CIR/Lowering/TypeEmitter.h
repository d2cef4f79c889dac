//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The LLVM types that CIR types become.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_TYPEEMITTER_H
#define STRUT_CLANG_LIB_CIR_LOWERING_TYPEEMITTER_H

#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/TargetParser/Triple.h"

namespace cir::lowering {

/// Returns whether values of \p type are kept in memory.
inline bool isAggregate(mlir::Type type) {
  return mlir::isa<RecordType, ArrayType>(type);
}

class TypeEmitter {
public:
  /// With \p takesNames, a record gets its name even if a type in \p context
  /// has it already, as those that Clang's classifier made do.
  TypeEmitter(mlir::ModuleOp source, llvm::LLVMContext &context,
              bool takesNames);

  /// Returns the type of a value in a register.
  llvm::Type *getValue(mlir::Type type);
  /// Returns the type of an object. That of a bool or a `_BitInt` is wider than
  /// its value's, and void and functions are one byte.
  llvm::Type *getMemory(mlir::Type type);
  llvm::FunctionType *getFunction(FuncType type);
  unsigned getAddressSpace(unsigned space) const {
    return getTargetAddressSpace(space, triple);
  }

private:
  llvm::Type *convert(mlir::Type type);
  llvm::StructType *convertRecord(RecordType record);

  Layout layout;
  llvm::Triple triple;
  llvm::LLVMContext &context;
  bool takesNames;
  /// A shader's memory has no bytes, and so no reason to widen a bool.
  bool isShader;
  llvm::DenseMap<mlir::Type, llvm::Type *> cache;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_TYPEEMITTER_H
