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
#include "llvm/IR/Instruction.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace cir;
using llvm::GlobalValue;
using Modules = llvm::ArrayRef<llvm::Module *>;

namespace {
/// Finds what the file as a whole still needs.
class Liveness {
public:
  explicit Liveness(Modules modules);

  /// Returns whether some unit needs another's symbol of this name.
  bool isWanted(llvm::StringRef name) const { return wanted.contains(name); }
  void run(const llvm::DenseSet<GlobalValue *> &held);

private:
  void addUsers(GlobalValue &value, llvm::Value &part);
  void mark(GlobalValue *value) {
    if (live.insert(value).second)
      pending.push_back(value);
  }

  Modules modules;
  llvm::DenseMap<GlobalValue *, llvm::SmallVector<GlobalValue *, 0>> needs;
  llvm::DenseSet<GlobalValue *> live;
  llvm::SmallVector<GlobalValue *, 0> pending;
  llvm::StringSet<> wanted;
};
} // namespace

void Liveness::addUsers(GlobalValue &value, llvm::Value &part) {
  for (llvm::User *user : part.users()) {
    if (auto *instruction = llvm::dyn_cast<llvm::Instruction>(user))
      needs[instruction->getFunction()].push_back(&value);
    else if (auto *global = llvm::dyn_cast<GlobalValue>(user))
      needs[global].push_back(&value);
    else
      addUsers(value, *user);
  }
}

Liveness::Liveness(Modules modules) : modules(modules) {
  for (llvm::Module *module : modules)
    for (GlobalValue &value : module->global_values())
      addUsers(value, value);
}

void Liveness::run(const llvm::DenseSet<GlobalValue *> &held) {
  for (llvm::Module *module : modules)
    for (GlobalValue &value : module->global_values())
      if (!value.isDeclaration() && !value.isDiscardableIfUnused())
        mark(&value);
  while (!pending.empty()) {
    GlobalValue *value = pending.pop_back_val();
    bool isHolder = value->getName() == "llvm.compiler.used";
    for (GlobalValue *needed : needs.lookup(value))
      if (!isHolder || !held.contains(needed))
        mark(needed);
    if (const llvm::Comdat *comdat = value->getComdat())
      for (llvm::GlobalObject *member : comdat->getUsers())
        mark(member);
    if (value->isDeclarationForLinker() &&
        wanted.insert(value->getName()).second)
      for (llvm::Module *module : modules)
        if (GlobalValue *other = module->getNamedValue(value->getName());
            other && !other->isDeclarationForLinker())
          mark(other);
  }
}

/// Removes what the units have kept only for each other, and no longer use.
static void removeUnwanted(llvm::ArrayRef<Unit> units, Modules modules) {
  llvm::DenseSet<GlobalValue *> held;
  for (auto [unit, module] : llvm::zip(units, modules))
    for (auto [symbol, role] : unit.members)
      if (role == Unit::Role::Shared)
        held.insert(
            module->getNamedValue(mlir::SymbolTable::getSymbolName(symbol)));
  Liveness liveness(modules);
  liveness.run(held);
  for (llvm::Module *module : modules) {
    llvm::removeFromUsedLists(*module, [&](llvm::Constant *value) {
      return held.contains(llvm::dyn_cast<GlobalValue>(value)) &&
             !liveness.isWanted(value->getName());
    });
    llvm::ModuleAnalysisManager analyses;
    llvm::GlobalDCEPass().run(*module, analyses);
  }
}

/// Returns whether the own name of \p value would not lead another object to
/// it.
static bool needsSecondName(const GlobalValue &value) {
  const llvm::Module &module = *value.getParent();
  bool isLibrary = module.getPICLevel() != llvm::PICLevel::NotPIC &&
                   module.getPIELevel() == llvm::PIELevel::Default;
  return !value.isDeclarationForLinker() &&
         (value.hasLocalLinkage() ||
          (isLibrary && value.isDSOLocal() && value.hasDefaultVisibility()));
}

static void addSecondNames(Modules modules) {
  llvm::StringMap<llvm::SmallVector<GlobalValue *, 1>> declarations;
  for (llvm::Module *module : modules)
    for (GlobalValue &value : module->global_values())
      if (value.isDeclarationForLinker()) {
        declarations[value.getName()].push_back(&value);
        // That has only kept the optimiser from comparing addresses.
        value.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
      }

  for (llvm::Module *module : modules) {
    for (GlobalValue *value : llvm::to_vector<0>(
             llvm::make_pointer_range(module->global_values()))) {
      auto found = declarations.find(value->getName());
      if (found == declarations.end() || !needsSecondName(*value))
        continue;
      GlobalValue *alias = llvm::GlobalAlias::create(
          GlobalValue::ExternalLinkage, value->getName() + sharedSuffix, value);
      alias->setThreadLocalMode(value->getThreadLocalMode());
      found->second.push_back(alias);
      for (GlobalValue *name : found->second) {
        name->setName(alias->getName());
        name->setVisibility(GlobalValue::HiddenVisibility);
      }
      declarations.erase(found);
    }
  }
}

/// Any copy of an inline function will do, as between files.
static void removeLaterCopies(Modules modules) {
  llvm::StringSet<> defined;
  for (llvm::Module *module : modules) {
    for (llvm::Function &function : *module) {
      if (!function.hasLinkOnceODRLinkage() ||
          defined.insert(function.getName()).second)
        continue;
      function.deleteBody();
      function.setComdat(nullptr);
    }
  }
}

void cir::tieUnits(llvm::ArrayRef<Unit> units, Modules modules,
                   bool optimizes) {
  if (optimizes)
    removeUnwanted(units, modules);
  addSecondNames(modules);
  removeLaterCopies(modules);
}
