//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// While a unit is optimised, `llvm.compiler.used` holds what it shares. So a
// static symbol is local all along, and sanitizers treat it as they always do.
// Only now is it known which symbols the other units have not inlined.
//
//===----------------------------------------------------------------------===//

#include "SharedSymbols.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace cir;
using llvm::GlobalValue;
using Modules = llvm::ArrayRef<llvm::Module *>;

static llvm::StringRef getName(mlir::Operation *symbol) {
  return mlir::SymbolTable::getSymbolName(symbol);
}

/// Returns the names of the symbols that a module uses and does not define.
static llvm::StringSet<> findWanted(Modules modules) {
  llvm::StringSet<> wanted;
  for (llvm::Module *module : modules)
    for (GlobalValue &value : module->global_values())
      if (value.isDeclarationForLinker() && value.isConstantUsed())
        wanted.insert(value.getName());
  return wanted;
}

/// Lets go of those in \p held that are not \p wanted. Returns whether anything
/// was removed as a result.
static bool release(llvm::Module &module, llvm::DenseSet<llvm::Value *> &held,
                    const llvm::StringSet<> &wanted) {
  bool releases = false;
  llvm::removeFromUsedLists(module, [&](llvm::Constant *value) {
    bool isReleased = !wanted.contains(value->getName()) && held.erase(value);
    releases |= isReleased;
    return isReleased;
  });
  llvm::ModuleAnalysisManager analyses;
  return releases &&
         !llvm::GlobalDCEPass().run(module, analyses).areAllPreserved();
}

/// Any copy of an inline function will do, as between files.
static void dropLaterCopies(llvm::Module &module, llvm::StringSet<> &defined) {
  for (llvm::Function &function : module) {
    if (!function.hasLinkOnceODRLinkage() ||
        defined.insert(function.getName()).second)
      continue;
    function.deleteBody();
    function.setComdat(nullptr);
  }
}

void cir::tieUnits(llvm::ArrayRef<Unit> units, Modules modules) {
  std::vector<llvm::DenseSet<llvm::Value *>> held(units.size());
  for (auto [unit, module, values] : llvm::zip(units, modules, held))
    for (auto [symbol, role] : unit.members)
      if (role == Unit::Role::Shared && !symbol->hasAttr("used") &&
          !symbol->hasAttr("retain"))
        values.insert(module->getNamedValue(getName(symbol)));

  llvm::StringSet<> wanted;
  for (bool hasShrunk = true; std::exchange(hasShrunk, false);) {
    wanted = findWanted(modules);
    for (auto [module, values] : llvm::zip(modules, held))
      hasShrunk |= release(*module, values, wanted);
  }

  llvm::StringSet<> renamed, defined;
  for (auto [unit, module] : llvm::zip(units, modules)) {
    for (auto [symbol, role] : unit.members) {
      llvm::StringRef name = getName(symbol);
      if (role != Unit::Role::Shared || !wanted.contains(name))
        continue;
      GlobalValue *value = module->getNamedValue(name);
      if (!value->hasLocalLinkage())
        continue;
      auto *alias = llvm::GlobalAlias::create(GlobalValue::ExternalLinkage,
                                              name + sharedSuffix, value);
      alias->setVisibility(GlobalValue::HiddenVisibility);
      alias->setThreadLocalMode(value->getThreadLocalMode());
      renamed.insert(name);
    }
  }
  for (llvm::Module *module : modules) {
    for (GlobalValue &value : module->global_values()) {
      if (!value.isDeclarationForLinker())
        continue;
      if (renamed.contains(value.getName()))
        value.setName(value.getName() + sharedSuffix);
      // The object would list a hidden symbol even if nothing uses it.
      else if (!wanted.contains(value.getName()))
        value.setVisibility(GlobalValue::DefaultVisibility);
    }
    dropLaterCopies(*module, defined);
  }
}
