//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads classifications, and makes the simple ones that need no AST.
//
//===----------------------------------------------------------------------===//

#include "Classifier.h"

using namespace cir;
using namespace cir::callconv;

static CallingConv getConvention(mlir::Operation *op) {
  auto convention = op->getAttrOfType<CallingConvAttr>("calling_conv");
  return convention ? convention.getValue() : CallingConv::C;
}

static bool hasUsualConvention(mlir::Operation *op) {
  return llvm::is_contained({CallingConv::C, CallingConv::X86_64SysV},
                            getConvention(op));
}

llvm::FailureOr<ArgClassification> Classifier::classifyType(mlir::Operation *op,
                                                            mlir::Type type,
                                                            Position position) {
  if (mlir::isa<VoidType>(type))
    return ArgClassification();
  if (source == Source::TestTarget)
    return mlir::abi::classifyForTestTarget(type, dataLayout);
  if (mlir::isa<VectorType>(type) && target.isX86_64SysV() &&
      hasUsualConvention(op))
    return x86_64.classifyAlone(type, position,
                                [&] { return op->emitOpError(); });
  if (std::optional<ArgClassification> scalar = target.classifyScalar(type))
    return *scalar;
  return op->emitOpError()
         << "needs a classification ('abi_info') to pass " << type
         << "; only scalars, pointers and some vectors can go without";
}

llvm::FailureOr<FunctionClassification>
Classifier::classifyForTarget(mlir::Operation *op, FuncType type,
                              unsigned numNamed) {
  auto emitError = [&] { return op->emitOpError(); };
  CallingConv convention = getConvention(op);
  if (source == Source::AMDGPU)
    return gpu.classifyForAMDGPU(
        type, numNamed, convention == CallingConv::AMDGPUKernel, emitError);
  if (source == Source::SPIRV)
    return gpu.classifyForSPIRV(type, convention == CallingConv::SpirKernel);
  if (!hasUsualConvention(op))
    return emitError()
           << "has a calling convention that 'target=x86_64' does not cover";
  return x86_64.classify(type, numNamed, emitError);
}

/// Classifies \p type by its types alone, apart from the result and the first
/// arguments if \p prefix has them. Those after \p numNamed are variadic.
ClassificationAttr Classifier::classifyTypes(mlir::Operation *op, FuncType type,
                                             unsigned numNamed,
                                             ClassificationAttr prefix) {
  if (source == Source::Recorded) {
    op->emitOpError("needs a classification ('abi_info')");
    return {};
  }

  if (source == Source::X86_64 || isForGPU()) {
    auto whole = classifyForTarget(op, type, numNamed);
    return failed(whole) ? ClassificationAttr()
                         : ClassificationAttr::get(op->getContext(), *whole);
  }

  FunctionClassification function;
  if (prefix) {
    function = prefix.getValue();
  } else {
    auto result = classifyType(op, type.getReturnType(), Position::Result);
    if (failed(result))
      return {};
    function.result = *result;
  }
  for (mlir::Type input : type.getInputs().drop_front(function.args.size())) {
    auto arg = classifyType(
        op, input,
        function.args.size() < numNamed ? Position::Named : Position::Variadic);
    if (failed(arg))
      return {};
    function.args.push_back(*arg);
  }
  return ClassificationAttr::get(op->getContext(), function);
}

ClassificationAttr Classifier::readAttribute(FuncOp function) {
  auto emitError = [&] { return function.emitOpError(); };
  auto dictionary = mlir::dyn_cast_or_null<mlir::DictionaryAttr>(
      function->getDiscardableAttr(attrName));
  if (!dictionary) {
    emitError() << "missing classification attribute '" << attrName
                << "', which must be a dictionary";
    return {};
  }
  auto parsed = mlir::abi::parseClassification(dictionary, emitError);
  if (failed(parsed))
    return {};
  // Upstream keeps the attribute, and an argument that has no item as it is.
  if (!followsUpstream(function.getContext()))
    function->removeDiscardableAttr(attrName);
  else if (parsed->args.size() < function.getNumArguments())
    parsed->args.resize(function.getNumArguments());
  return ClassificationAttr::get(function.getContext(), *parsed);
}

ClassificationAttr Classifier::take(FuncOp function) {
  ClassificationAttr recorded = function.getAbiInfoAttr();
  function.removeAbiInfoAttr();
  function->removeDiscardableAttr(CIRDialect::needsLoweringAttrName);
  if (source == Source::NamedAttribute)
    return readAttribute(function);
  if (recorded && source != Source::TestTarget)
    return recorded;
  return classifyTypes(function, function.getFunctionType(),
                       function.getNumArguments());
}

ClassificationAttr Classifier::classify(CallOp call, FuncType type,
                                        ClassificationAttr callee) {
  if (source == Source::NamedAttribute) {
    if (callee)
      call.emitOpError("variadic arguments not yet implemented with "
                       "'classification-attr'");
    else
      call.emitOpError() << (call.isIndirect() ? "indirect" : "unprototyped")
                         << " call cannot be classified with "
                            "'classification-attr'";
    return {};
  }
  if (call.getAbiInfoAttr() && source != Source::TestTarget)
    return call.getAbiInfoAttr();
  unsigned numNamed =
      callee ? callee.getValue().args.size() : type.getInputs().size();
  if (call.isIndirect() && call.getIndirectType().isVarArg())
    numNamed = call.getIndirectType().getInputs().size();
  return classifyTypes(call, type, numNamed, callee);
}

ClassificationAttr Classifier::classify(VAArgOp op, FuncType type) {
  if (op.getAbiInfoAttr())
    return op.getAbiInfoAttr();
  if (source == Source::X86_64 && op.getMsAbi()) {
    op.emitOpError("has a list that 'target=x86_64' does not cover");
    return {};
  }
  return classifyTypes(op, type, /*numNamed=*/0);
}
