//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Overrides single methods of an interface that a stock op or type implements.
//
// `attachInterface` ignores a model when one is there already. But a model is
// only a table of function pointers, which each context allocates for itself
// and hands out through `getInterface`, so an entry can be assigned. Calls
// through the interface then reach the override, whichever pass makes them,
// while a call on the concrete class still reaches the stock method.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_DIALECT_LLVMIR_INTERFACEOVERRIDE_H
#define STRUT_MLIR_LIB_DIALECT_LLVMIR_INTERFACEOVERRIDE_H

#include "mlir/IR/OperationSupport.h"
#include "mlir/IR/Types.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/TypeName.h"

namespace mlir::LLVM {

/// Returns the model through which the op or type `T` implements `Interface`.
template <typename Interface, typename T>
typename Interface::Concept &getModel(MLIRContext *context) {
  typename Interface::Concept *model;
  if constexpr (std::is_base_of_v<Type, T>)
    model = AbstractType::lookup(TypeID::get<T>(), context)
                .template getInterface<Interface>();
  else
    model = OperationName(T::getOperationName(), context)
                .template getInterface<Interface>();
  if (!model)
    llvm::report_fatal_error(llvm::getTypeName<T>() + " has no model of " +
                             llvm::getTypeName<Interface>() + " to override");
  return *model;
}

/// Points `method`, an entry of a model, at `Override`. That function takes the
/// concrete op or type, and then the arguments of the method.
template <auto Override, typename Result, typename Concept, typename Self,
          typename... Args>
void overrideMethod(Result (*&method)(const Concept *, Self, Args...)) {
  using T =
      typename llvm::function_traits<decltype(Override)>::template arg_t<0>;
  method = [](const Concept *, Self self, Args... args) -> Result {
    return Override(cast<T>(self), args...);
  };
}

} // namespace mlir::LLVM

#endif // STRUT_MLIR_LIB_DIALECT_LLVMIR_INTERFACEOVERRIDE_H
