//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the classification of each function, call and `va_arg`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_CLASSIFIER_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_CLASSIFIER_H

#include "GPUClassifier.h"
#include "Target.h"
#include "X86_64Classifier.h"

namespace cir::callconv {

/// Each method returns null after reporting an error.
class Classifier {
public:
  enum class Source : uint8_t {
    /// The `abi_info` that CIRGen recorded.
    Recorded,
    /// The same, or else the target's rule for scalars and vectors.
    RecordedOrScalars,
    /// A dictionary on each function.
    NamedAttribute,
    TestTarget,
    /// The rules of these targets, applied to CIR's types.
    X86_64,
    AMDGPU,
    SPIRV,
  };

  Classifier(mlir::ModuleOp module, Layout &layout, const Target &target,
             Source source, llvm::StringRef attrName, AVXLevel avxLevel)
      : dataLayout(module), x86_64(module, layout, avxLevel),
        gpu(module, layout, target.getTriple()), target(target), source(source),
        attrName(attrName) {}

  bool isMadeUp() const {
    return source == Source::NamedAttribute || source == Source::TestTarget;
  }
  bool isForGPU() const {
    return source == Source::AMDGPU || source == Source::SPIRV;
  }
  Style getStyle(bool followsUpstream) const {
    if (source == Source::Recorded || source == Source::RecordedOrScalars)
      return Style::classic();
    return isForGPU() ? Style::gpu()
                      : Style::upstream(!isMadeUp(), followsUpstream);
  }

  /// Also removes the classification from \p function.
  ClassificationAttr take(FuncOp function);

  /// Classifies a call that does not simply follow its callee. \p type has all
  /// of its arguments. \p callee is what the callee has, if the call passes
  /// variadic arguments after those.
  ClassificationAttr classify(CallOp call, FuncType type,
                              ClassificationAttr callee);

  /// \p type has the value that \p op fetches as its one argument.
  ClassificationAttr classify(VAArgOp op, FuncType type);

private:
  ClassificationAttr readAttribute(FuncOp function);
  llvm::FailureOr<FunctionClassification>
  classifyForTarget(mlir::Operation *op, FuncType type, unsigned numNamed);
  ClassificationAttr classifyTypes(mlir::Operation *op, FuncType type,
                                   unsigned numNamed,
                                   ClassificationAttr prefix = {});
  llvm::FailureOr<ArgClassification>
  classifyType(mlir::Operation *op, mlir::Type type, Position position);

  mlir::DataLayout dataLayout;
  X86_64Classifier x86_64;
  GPUClassifier gpu;
  const Target &target;
  Source source;
  llvm::StringRef attrName;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_CLASSIFIER_H
