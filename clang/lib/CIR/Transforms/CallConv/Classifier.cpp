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

llvm::FailureOr<ArgClassification> Classifier::classifyType(mlir::Operation *op,
                                                            mlir::Type type) {
  if (mlir::isa<VoidType>(type))
    return ArgClassification();
  if (source == Source::TestTarget)
    return mlir::abi::classifyForTestTarget(type, dataLayout);
  if (std::optional<ArgClassification> scalar = target.classifyScalar(type))
    return *scalar;
  return op->emitOpError() << "needs a classification ('abi_info') to pass "
                           << type
                           << "; only scalars and pointers can go without";
}

/// Classifies \p type by its types alone, apart from the result and the first
/// arguments if \p prefix has them.
ClassificationAttr Classifier::classifyTypes(mlir::Operation *op, FuncType type,
                                             ClassificationAttr prefix) {
  if (source == Source::Recorded) {
    op->emitOpError("needs a classification ('abi_info')");
    return {};
  }

  FunctionClassification function;
  if (prefix) {
    function = prefix.getValue();
  } else {
    auto result = classifyType(op, type.getReturnType());
    if (failed(result))
      return {};
    function.result = *result;
  }
  for (mlir::Type input : type.getInputs().drop_front(function.args.size())) {
    auto arg = classifyType(op, input);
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
  function->removeDiscardableAttr(attrName);
  return ClassificationAttr::get(function.getContext(), *parsed);
}

ClassificationAttr Classifier::take(FuncOp function) {
  ClassificationAttr recorded = function.getAbiInfoAttr();
  function.removeAbiInfoAttr();
  if (source == Source::NamedAttribute)
    return readAttribute(function);
  if (recorded && source != Source::TestTarget)
    return recorded;
  return classifyTypes(function, function.getFunctionType());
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
  return classifyTypes(call, type, callee);
}

ClassificationAttr Classifier::classify(VAArgOp op, FuncType type) {
  return op.getAbiInfoAttr() ? op.getAbiInfoAttr() : classifyTypes(op, type);
}
