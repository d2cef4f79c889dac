//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Describes the names that `using` and namespace aliases bring into a scope.
//
//===----------------------------------------------------------------------===//

#include "DebugInfo.h"
#include "Module/ModuleGen.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace llvm::dwarf;

/// Returns null for what a debugger has no node for, such as a template.
DebugID DebugInfo::getImported(const NamedDecl *decl) {
  if (const auto *space = dyn_cast<NamespaceDecl>(decl))
    return types.getContext(space);
  // The standard headers bring in hundreds of names that a file never uses.
  if (!decl->isReferenced() || decl->hasAttr<NoDebugAttr>())
    return {};
  if (const auto *type = dyn_cast<TypeDecl>(decl))
    return types.get(module.ast.getTypeDeclType(type));
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    return makeSubprogram(module.symbols.getName(function), function,
                          types.getSignature(function), 0)
        .add();
  if (const auto *variable = dyn_cast<VarDecl>(decl))
    return makeGlobal(variable, getGlobalScope(variable))
        .text("linkageName", module.symbols.getName(variable))
        .flag("isDeclaration", true)
        .add();
  return {};
}

void DebugInfo::describeImport(const NamedDecl *decl) {
  bool isLocal = decl->getDeclContext()->isFunctionOrMethod();
  if (!hasVariables || (isLocal && !current.function))
    return;
  auto add = [&](Tag tag, const NamedDecl *target, StringRef name = "") {
    DebugID entity = getImported(target);
    if (!entity)
      return;
    DebugID scope = isLocal ? getScope() : types.getScope(decl);
    DebugID id = table.make("DIImportedEntity")
                     .tag(tag)
                     .set("scope", scope ? scope : unit)
                     .set("entity", entity)
                     .text("name", name)
                     .at(decl->getLocation())
                     .add();
    if (isLocal)
      current.imports.push_back(id);
    else
      imports.push_back(id);
  };
  if (const auto *directive = dyn_cast<UsingDirectiveDecl>(decl)) {
    if (!directive->isImplicit() || module.opts.DebugExplicitImport)
      add(DW_TAG_imported_module, directive->getNominatedNamespace());
  } else if (const auto *alias = dyn_cast<NamespaceAliasDecl>(decl)) {
    add(DW_TAG_imported_declaration, alias->getNamespace(), alias->getName());
  } else {
    for (const UsingShadowDecl *shadow : cast<UsingDecl>(decl)->shadows())
      add(DW_TAG_imported_declaration, shadow->getTargetDecl());
  }
}
