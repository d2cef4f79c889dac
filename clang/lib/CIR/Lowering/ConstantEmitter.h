//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The LLVM constants that CIR's constant attributes become.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_CONSTANTEMITTER_H
#define STRUT_CLANG_LIB_CIR_LOWERING_CONSTANTEMITTER_H

#include "clang/CIR/Dialect/IR/CIRAttrs.h"
#include "llvm/IR/Constants.h"

namespace cir::lowering {

class ModuleEmitter;

/// Emits one constant, whose faults are reported at \p loc.
class ConstantEmitter {
public:
  ConstantEmitter(ModuleEmitter &module, mlir::Location loc)
      : module(module), loc(loc) {}

  llvm::Constant *getValue(mlir::Attribute value);

  /// Returns the bytes of an object. They have the layout of the constant's
  /// type, but not always its LLVM type: a union holds any of its variants, and
  /// a long run of zeros is not spelt out.
  llvm::Constant *getMemory(mlir::Attribute value);

private:
  llvm::Constant *emitArray(ConstArrayAttr array);
  llvm::Constant *emitRecord(ConstRecordAttr record);
  llvm::Constant *emitAddress(GlobalViewAttr view);
  llvm::Constant *emitAddress(BlockAddrAttr address);
  llvm::Constant *emitMethod(MethodAttr method);
  llvm::Constant *castAddress(llvm::Constant *address, mlir::Type type);

  ModuleEmitter &module;
  mlir::Location loc;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_CONSTANTEMITTER_H
