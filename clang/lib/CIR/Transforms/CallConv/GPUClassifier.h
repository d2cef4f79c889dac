//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Classifies CIR's types for AMDGPU and SPIR-V, for CIR that has no
// classification from Clang.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_GPUCLASSIFIER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_GPUCLASSIFIER_H

#include "RecordFacts.h"

namespace cir::callconv {

class GPUClassifier {
public:
  GPUClassifier(mlir::ModuleOp module, Layout &layout,
                const llvm::Triple &triple);

  /// The arguments after the first \p numNamed are variadic.
  llvm::FailureOr<FunctionClassification>
  classifyForAMDGPU(FuncType type, unsigned numNamed, bool isKernel,
                    ErrorEmitter emitError);
  FunctionClassification classifyForSPIRV(FuncType type, bool isKernel) const;

private:
  /// What AMDGPU's rules ask about a type.
  struct Contents {
    bool isEmpty = false;
    /// The one scalar or vector that fills the type, if there is one.
    mlir::Type single = {};
    uint64_t registers = 0;
    /// Some bytes of the type are in no member of its LLVM type.
    bool hasHole = false;
    /// A union in the type has data in such a hole.
    bool losesData = false;
    /// Why the type cannot be classified, if it cannot.
    llvm::StringRef obstacle = {};
  };

  Contents getContents(mlir::Type type);
  Contents getMembers(RecordType record);
  mlir::Type getFlattened(mlir::Type type) const;
  mlir::Type getPacked(mlir::Type type) const;

  ArgClassification passByDefault(mlir::Type type, unsigned maxBitInt,
                                  unsigned addrSpace) const;
  ArgClassification passAliased(mlir::Type type, unsigned addrSpace) const;
  ArgClassification classifyResult(mlir::Type type);
  ArgClassification classifyArgument(mlir::Type type, uint64_t &free);
  ArgClassification classifyKernelArgument(mlir::Type type);

  Layout &layout;
  RecordFacts facts;
  bool isHIP;
  /// This is the device's side of a SYCL or CUDA program.
  bool isDevice;
  /// SPIR-V's address space for a pointer that names none.
  unsigned plainSpace;
  llvm::DenseMap<mlir::Type, Contents> known;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_GPUCLASSIFIER_H
