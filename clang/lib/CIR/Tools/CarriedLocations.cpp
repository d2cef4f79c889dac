//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The importer keeps only debug locations. So each instruction gets one, whose
// line counts the entries of a table from 1.
//
//===----------------------------------------------------------------------===//

#include "CarriedLocations.h"
#include "mlir/IR/Operation.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Leaves out the scopes of debug information.
static mlir::Location getPlace(mlir::Location loc) {
  auto place = loc->findInstanceOf<mlir::FileLineColLoc>();
  return place ? mlir::Location(place)
               : mlir::UnknownLoc::get(loc.getContext());
}

void cir::CarriedLocations::attach(
    Module &module, function_ref<mlir::Location(const Instruction &)> find) {
  DIBuilder builder(module);
  DIFile *file = builder.createFile("table", "");
  builder.createCompileUnit(dwarf::DW_LANG_C, file, "", /*isOptimized=*/false,
                            "", /*RV=*/0);
  DISubroutineType *type =
      builder.createSubroutineType(builder.getOrCreateTypeArray({}));
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    DISubprogram *scope = builder.createFunction(
        file, function.getName(), "", file, /*LineNo=*/0, type, /*ScopeLine=*/0,
        DINode::FlagZero, DISubprogram::SPFlagDefinition);
    function.setSubprogram(scope);
    for (Instruction &instruction : instructions(function)) {
      table.push_back(getPlace(find(instruction)));
      instruction.setDebugLoc(
          DILocation::get(module.getContext(), table.size(), 0, scope));
    }
  }
  builder.finalize();
}

void cir::CarriedLocations::restore(mlir::Operation *symbol,
                                    mlir::Location own) const {
  own = getPlace(own);
  symbol->walk([&](mlir::Operation *op) {
    auto entry = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
    op->setLoc(entry && entry.getLine() ? table[entry.getLine() - 1] : own);
  });
  symbol->walk([&](mlir::Block *block) {
    for (mlir::BlockArgument argument : block->getArguments())
      argument.setLoc(own);
  });
}
