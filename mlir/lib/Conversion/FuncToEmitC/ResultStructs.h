//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The structs that stand for the results of functions with more than one.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_FUNCTOEMITC_RESULTSTRUCTS_H
#define STRUT_MLIR_LIB_CONVERSION_FUNCTOEMITC_RESULTSTRUCTS_H

#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::emitc {

class ResultStructs {
public:
  /// Defines a struct for each list of results that a function or call under
  /// `root` has. On failure, reports one error and changes nothing.
  static FailureOr<ResultStructs> define(Operation *root,
                                         const TypeConverter &converter);

  /// Returns the struct with fields of the converted types `fields`, or null.
  Type lookup(TypeRange fields) const {
    return types.lookup(TupleType::get(fields.front().getContext(), fields));
  }

  static std::string getFieldName(unsigned index) {
    return "field" + std::to_string(index);
  }

private:
  DenseMap<TupleType, Type> types;
};

} // namespace mlir::emitc

#endif // STRUT_MLIR_LIB_CONVERSION_FUNCTOEMITC_RESULTSTRUCTS_H
