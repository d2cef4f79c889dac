//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Divides a module into units, which can be emitted and compiled side by side.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_LOWERING_UNITS_H
#define STRUT_CLANG_CIR_LOWERING_UNITS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace cir {

struct Unit {
  enum class Role : uint8_t {
    /// As the module has it. A function that is there to be inlined may have
    /// this role in several units.
    Whole,
    /// Defined here for other units too, and local or discardable otherwise.
    Shared,
    /// Defined in another unit, and here only for the optimiser to look into.
    Borrowed,
    /// Defined in another unit, and declared here.
    Named
  };
  struct Member {
    mlir::Operation *symbol;
    Role role;
  };

  /// The functions and globals that the unit has or names, in their order.
  std::vector<Member> members;
  /// About how many instructions it has once its calls are inlined.
  uint64_t size = 0;
  /// The first unit has what a file has once, such as its list of constructors.
  bool isFirst = false;
};

/// Divides \p module, which is ready for `emitLLVM`, if it has \p minSize
/// instructions. The result depends on nothing else. The error says why there
/// cannot be two units.
llvm::Expected<std::vector<Unit>> splitIntoUnits(mlir::ModuleOp module,
                                                 uint64_t minSize);

} // namespace cir

#endif // STRUT_CLANG_CIR_LOWERING_UNITS_H
