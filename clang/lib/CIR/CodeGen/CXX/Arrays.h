//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arrays whose elements take a loop to construct or destroy.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_ARRAYS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_ARRAYS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

struct Elements {
  Address first;
  QualType type;
  Value count;
};

/// Returns the elements of an array, as one run of what is no array itself.
Elements getElements(FunctionGen &f, const Place &array);
Elements flatten(FunctionGen &f, const Elements &elements);

/// These destroy what they have made if an element throws. Each call of
/// \p initialize is a full expression.
void fillElements(FunctionGen &f, const Elements &elements,
                  llvm::function_ref<void(const Place &)> initialize);
/// \p list may be shorter than the array. \p isAllocated says that `new` makes
/// it.
void emitElementList(FunctionGen &f, const InitListExpr *list,
                     const Elements &elements, bool isAllocated = false);
void emitArrayCopy(FunctionGen &f, const ArrayInitLoopExpr *e,
                   const Place &dest);

/// Destroys from the last to the first. One that throws does not spare the
/// rest.
void destroyElements(FunctionGen &f, const Elements &elements);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_ARRAYS_H
