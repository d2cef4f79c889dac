//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds what modules need at start-up. A named module has an object file, with
// a function that its importers call. A header that is imported has none, so
// each importer initialises its variables.
//
//===----------------------------------------------------------------------===//

#include "Modules.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::CIRGen;

void Modules::addInitializers(Module *part,
                              llvm::SmallVectorImpl<const Decl *> &decls) {
  if (!part || !seen.insert(part).second)
    return;
  llvm::append_range(decls, ast.getModuleInitializers(part));
  for (Module *child : part->submodules())
    if (!child->IsExplicit || !part->isHeaderLikeModule())
      addInitializers(child, decls);
}

llvm::SmallVector<const Decl *> Modules::import(Module *imported) {
  llvm::SmallVector<const Decl *> decls;
  if (imported->isHeaderLikeModule())
    addInitializers(imported, decls);
  else
    named.insert(imported);
  return decls;
}

llvm::SmallVector<const Decl *> Modules::enterOwn() {
  llvm::SmallVector<const Decl *> decls;
  Module *own = ast.getCurrentNamedModule();
  if (!own || own->isHeaderLikeModule())
    return decls;
  // A unit that is compiled from its `.pcm` has no parser to report them.
  addInitializers(own->getGlobalModuleFragment(), decls);
  addInitializers(own, decls);
  // Each part of the module has its own list.
  llvm::sort(decls, [&](const Decl *a, const Decl *b) {
    return b->getLocation().isValid() &&
           (a->getLocation().isInvalid() ||
            ast.getSourceManager().isBeforeInTranslationUnit(a->getLocation(),
                                                             b->getLocation()));
  });
  for (Module::ExportDecl exported : own->Exports)
    if (exported.getPointer())
      decls.append(import(exported.getPointer()));
  for (Module *part :
       {own->getGlobalModuleFragment(), own, own->getPrivateModuleFragment()})
    if (part)
      for (Module *imported : part->Imports)
        decls.append(import(imported));
  return decls;
}

Module *Modules::getInterface() const {
  Module *own = ast.getCurrentNamedModule();
  return own && own->isInterfaceOrPartition() ? own : nullptr;
}

llvm::SmallVector<Module *> Modules::getDependencies() const {
  return llvm::filter_to_vector(named, [&](Module *imported) {
    return imported != getInterface() && imported->isInterfaceOrPartition() &&
           imported->isNamedModuleInterfaceHasInit();
  });
}
