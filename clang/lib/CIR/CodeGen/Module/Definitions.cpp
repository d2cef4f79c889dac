//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides which definitions the module has, and emits each once.
//
//===----------------------------------------------------------------------===//

#include "Checks/Sanitizers.h"
#include "Constants.h"
#include "Debug/DebugInfo.h"
#include "Function/FunctionGen.h"
#include "Function/OpenMP.h"
#include "HLSL/ShaderGen.h"
#include "Itanium/StaticObjects.h"
#include "Itanium/Structors.h"
#include "Itanium/Thunks.h"
#include "Itanium/VTables.h"
#include "Linkage.h"
#include "TargetRules.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/Module.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Finding definitions
//===----------------------------------------------------------------------===//

/// Returns whether \p s calls the function whose symbol is \p name. An inline
/// definition that does is a wrapper, not a copy of the real one.
static bool callsSymbol(const Stmt *s, llvm::StringRef name) {
  const auto *call = dyn_cast<CallExpr>(s);
  if (const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr) {
    const auto *label = callee->getAttr<AsmLabelAttr>();
    unsigned id = callee->getBuiltinID();
    llvm::StringRef builtin =
        id && callee->getASTContext().BuiltinInfo.isLibFunction(id)
            ? callee->getName()
            : "";
    if ((label && label->getLabel() == name) ||
        (builtin.consume_front("__builtin_") && builtin == name))
      return true;
  }
  return llvm::any_of(s->children(), [&](const Stmt *child) {
    return child && callsSymbol(child, name);
  });
}

/// Returns whether the module should have a definition, if it is used. Another
/// file may be sure to have it too.
static bool isWorthEmitting(ModuleGen &module, const Decl *definition,
                            llvm::StringRef name) {
  if (const auto *variable = dyn_cast<VarDecl>(definition))
    return !module.lang.CPlusPlus || variable->hasDefiningAttr() ||
           module.ast.GetGVALinkageForVariable(variable) !=
               GVA_AvailableExternally;
  const auto *decl = cast<FunctionDecl>(definition);
  if (decl->hasDefiningAttr() || name.ends_with(Symbols::inlineSuffix) ||
      decl->isMultiVersion() ||
      module.ast.GetGVALinkageForFunction(decl) != GVA_AvailableExternally)
    return true;
  // A module may change such a body without its importers being compiled again.
  if (decl->isInAnotherModuleUnit() && !decl->isTemplateInstantiation() &&
      !decl->hasAttr<AlwaysInlineAttr>())
    return false;
  return (decl->hasAttr<AlwaysInlineAttr>() ||
          (module.optimizes() && !decl->hasAttr<NoInlineAttr>())) &&
         (hasMangledName(module, decl) || !callsSymbol(decl->getBody(), name));
}

static bool isDefinition(const DeclaratorDecl *decl) {
  if (decl->hasAttr<WeakRefAttr>() || decl->isLocalExternDecl())
    return false;
  if (const Attr *attr = decl->getDefiningAttr(); attr && !attr->isInherited())
    return !decl->isInAnotherModuleUnit();
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    return function->doesThisDeclarationHaveABody() && !function->isDeleted() &&
           !function->isImmediateFunction();
  const auto *variable = cast<VarDecl>(decl);
  // A global register variable has no storage.
  return variable->getStorageClass() != SC_Register &&
         (variable == variable->getDefinition() ||
          variable == variable->getActingDefinition());
}

/// Returns whether \p decl adds nothing to \p other, which has the same symbol.
static bool isRedundant(const DeclaratorDecl *decl,
                        const DeclaratorDecl *other) {
  return isa<VarDecl>(decl) && !decl->hasAttr<AliasAttr>() &&
         !cast<VarDecl>(decl)->hasInit() && isa<VarDecl>(other);
}

Definitions::Definitions(ModuleGen &module)
    : module(module), modules(module.ast) {}

void Definitions::note(GlobalDecl global) {
  const auto *decl = cast<DeclaratorDecl>(global.getDecl());
  std::string name = module.symbols.getName(global);
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (function && function->isInlineBuiltinDeclaration())
    name += Symbols::inlineSuffix;
  GlobalDecl &entry = byName[name];
  const auto *definition = cast_or_null<DeclaratorDecl>(entry.getDecl());
  if (definition && isRedundant(decl, definition))
    return;
  // As in stock Clang, an alias gives way to an earlier alias or function, but
  // replaces a body that is emitted only on demand.
  if (definition && decl->hasAttr<AliasAttr>() &&
      (definition->hasBody() || definition->hasAttr<AliasAttr>())) {
    if (!definition->hasAttr<AliasAttr>() &&
        !module.ast.DeclMustBeEmitted(definition))
      entry = global;
    return;
  }
  // An asm label gives all variants one name, which the first one serves.
  if (definition == decl && isa<CXXConstructorDecl, CXXDestructorDecl>(decl)) {
    const auto *method = cast<CXXMethodDecl>(decl);
    if (entry != global &&
        (method->isVirtual() || method->getParent()->getNumVBases()))
      module.unsupported(decl->getLocation(),
                         "one asm label for variants that differ");
    return;
  }

  // GNU C lets a real definition follow an inline one.
  const auto *earlier = dyn_cast_or_null<FunctionDecl>(definition);
  if (definition && !declaresSameEntity(definition, decl) &&
      !isRedundant(definition, decl) && !(earlier && earlier->isInlined())) {
    if (!function || !function->isInlined())
      module.error(decl->getLocation(), "definition with same mangled name '" +
                                            name + "' as another definition");
    return;
  }
  entry = global;
}

GlobalDecl Definitions::find(llvm::StringRef name) {
  if (module.lang.CPlusPlus && name.starts_with("_Z") &&
      !std::exchange(hasMangledNames, true))
    for (const DeclaratorDecl *decl : all)
      for (GlobalDecl variant : getVariants(decl))
        if (hasMangledName(module, decl) &&
            !byName.contains(module.symbols.getName(variant)))
          note(variant);
  GlobalDecl definition = byName.lookup(name);
  return definition && isWorthEmitting(module, definition.getDecl(), name)
             ? definition
             : GlobalDecl();
}

GlobalDecl Definitions::find(llvm::StringRef name, GlobalDecl global) {
  const auto *decl = cast<DeclaratorDecl>(global.getDecl());
  if (isSpeltOut(name) || !hasMangledName(module, decl))
    return find(name);
  const DeclaratorDecl *definition;
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    definition = function->getDefinition();
  else
    definition = cast<VarDecl>(decl)->getDefinition();
  return definition && isDefinition(definition) &&
                 isWorthEmitting(module, definition, name)
             ? global.getWithDecl(definition)
             : GlobalDecl();
}

llvm::StringMap<SourceLocation> Definitions::locateAll() const {
  llvm::StringMap<SourceLocation> places(definers.size());
  for (auto [name, decl] : definers)
    if (decl)
      places[cast<mlir::FlatSymbolRefAttr>(name).getValue()] =
          decl->getLocation();
  return places;
}

unsigned Definitions::getPosition(const VarDecl *decl) const {
  return positions.lookup_or(decl->getCanonicalDecl(), positions.size());
}

//===----------------------------------------------------------------------===//
// Emitting definitions
//===----------------------------------------------------------------------===//

void Definitions::defineVariable(const VarDecl *decl, cir::GlobalOp global) {
  QualType type = decl->getType();
  if (!decl->hasInit() || isAggregate(type))
    checkNullIsZero(module, type, decl->getLocation());
  mlir::TypedAttr value = decl->hasAttr<LoaderUninitializedAttr>()
                              ? cir::UndefAttr::get(global.getSymType())
                              : tryEmitInitialValue(module, decl);
  if (!value &&
      (!module.lang.CPlusPlus || decl->hasFlexibleArrayInit(module.ast)))
    return module.unsupported(decl->getInit()->getExprLoc(),
                              "this static initializer");
  global.setInitialValueAttr(value ? value : getNullConstant(module, type));
  if (!value || decl->needsDestruction(module.ast)) {
    global.setConstant(false);
    module.staticObjects->add(decl, /*isInitialized=*/!!value);
  }
  if (module.lang.CPlusPlus && decl->getTLSKind() == VarDecl::TLS_Dynamic &&
      !decl->isStaticLocal() && !isDiscardable(global.getLinkage()))
    module.staticObjects->getThreadWrapper(decl);
  applySanitizers(module, global, decl, /*isDynamic=*/!value);
  if (module.debug)
    module.debug->describe(global, decl);
}

void Definitions::defineAlias(const DeclaratorDecl *decl, Symbol symbol) {
  const auto *ifunc = decl->getAttr<IFuncAttr>();
  llvm::StringRef name =
      ifunc ? ifunc->getResolver() : decl->getAttr<AliasAttr>()->getAliasee();
  GlobalDecl definition = find(name);
  if (!definition || (ifunc && !isa<FunctionDecl>(definition.getDecl())))
    return module.error(
        decl->getDefiningAttr()->getLocation(),
        ifunc ? "ifunc must point to a defined function"
              : "alias must point to a defined variable or function");
  Symbol target = module.symbols.getNamed(name, definition);
  if (auto function = mlir::dyn_cast<cir::FuncOp>(symbol.op);
      function && !ifunc)
    makeAlias(module, function, target.name);
  else
    symbol.op->setAttr(ifunc ? "resolver" : "aliasee", target.name);
  // A resolver runs before a sanitizer's library is ready.
  if (ifunc)
    module.addLLVMAttr(target.op, "disable_sanitizer_instrumentation");
  aliases.emplace_back(decl, symbol);
}

void Definitions::checkAliases() {
  for (auto [decl, symbol] : aliases) {
    mlir::Operation *op = symbol.op;
    for (size_t steps = 0; steps <= aliases.size() && op; ++steps) {
      auto target = op->getAttrOfType<mlir::FlatSymbolRefAttr>(
          op->getAttr("aliasee") ? "aliasee" : "resolver");
      op = target ? module.symbols.lookup(target.getValue()).op : nullptr;
    }
    if (op)
      return module.error(decl->getLocation(),
                          "alias definition is part of a cycle");
  }
  // An object file cannot say that an alias follows whatever replaces a weak
  // one.
  for (auto [decl, symbol] : aliases) {
    while (auto name =
               symbol.op->getAttrOfType<mlir::FlatSymbolRefAttr>("aliasee")) {
      mlir::Operation *target = module.symbols.lookup(name.getValue()).op;
      auto next = target->getAttrOfType<mlir::FlatSymbolRefAttr>("aliasee");
      if (!next || !cast<ValueDecl>(definers.lookup(name))->isWeak())
        break;
      module.diags.Report(decl->getDefiningAttr()->getLocation(),
                          diag::warn_alias_to_weak_alias)
          << next.getValue() << name.getValue() << /*IsIFunc=*/false;
      symbol.op->setAttr("aliasee", next);
    }
  }
}

/// A call in WebAssembly has to match its callee, so the start-up code calls a
/// `main` without parameters by another name.
void Definitions::addMainAlias() {
  const auto *main =
      dyn_cast_or_null<FunctionDecl>(byName.lookup("main").getDecl());
  if (!module.target.getTriple().isWasm() || !main || !main->hasBody() ||
      !main->param_empty() || main->isVariadic() ||
      !module.ast.hasSameType(main->getReturnType(), module.ast.IntTy))
    return;
  auto alias = mlir::dyn_cast<cir::FuncOp>(
      module.symbols
          .getRuntimeFunction("__main_void",
                              QualType(getDefinedType(module, main), 0))
          .op);
  if (!alias || isSpeltOut("__main_void"))
    return;
  alias.setAliaseeAttr(module.symbols.get(main).name);
  alias.setGlobalVisibility(cir::VisibilityKind::Hidden);
  alias.setDsoLocal(true);
}

/// Assembly may use the C name of a static symbol in `extern "C"`, which C++
/// mangles. That name is made only if it is free and stands for one symbol.
void Definitions::addPlainNames() {
  llvm::MapVector<llvm::StringRef, const DeclaratorDecl *> named;
  for (const DeclaratorDecl *decl : all)
    if (decl->hasAttr<UsedAttr>() && decl->getIdentifier() &&
        decl->getFormalLinkage() == Linkage::Internal &&
        decl->getCanonicalDecl()->getLexicalDeclContext()->isExternCContext() &&
        hasMangledName(module, decl))
      if (auto [entry, isNew] = named.insert({decl->getName(), decl}); !isNew)
        entry->second = nullptr;
  for (auto [name, decl] : named) {
    if (!decl || module.symbols.lookup(name).op)
      continue;
    mlir::Operation *alias =
        module.symbols.declare(name, getGlobalDecl(decl), /*isDefined=*/true)
            .op;
    alias->setAttr("aliasee", module.symbols.get(decl).name);
  }
}

void Definitions::defineFunction(GlobalDecl definition, Symbol symbol) {
  auto op = mlir::cast<cir::FuncOp>(symbol.op);
  if (!shareBody(module, definition, op))
    emitFunction(module, definition, op);
  // GCC has the thunks in their function's group, so the linker drops them if
  // it takes the function from here.
  if (!isDiscardable(op.getLinkage()) || isShared(op.getLinkage()))
    emitThunks(module, definition);
}

void Definitions::enqueue(GlobalDecl definition, Symbol symbol) {
  auto [definer, isNew] =
      definers.try_emplace(symbol.name, definition.getDecl());
  if (!isNew) {
    if (!declaresSameEntity(definer->second, definition.getDecl()))
      module.error(definition.getDecl()->getLocation(),
                   "definition with same mangled name '" +
                       symbol.name.getValue() + "' as another definition");
    return;
  }
  queue.insert({definition.getCanonicalDecl(), symbol});
  defer([this, definition] { define(definition); });
}

void Definitions::define(GlobalDecl definition) {
  Symbol symbol = std::exchange(queue[definition.getCanonicalDecl()], {});
  if (!symbol.op || module.hasFailed())
    return;
  const auto *decl = cast<DeclaratorDecl>(definers.lookup(symbol.name));
  llvm::SaveAndRestore current(module.current, decl->getLocation());
  if (decl->hasAttr<AliasAttr>() || decl->hasAttr<IFuncAttr>())
    defineAlias(decl, symbol);
  else if (decl->hasAttr<TargetClonesAttr>())
    module.symbols.defineClones(cast<FunctionDecl>(decl), symbol);
  else if (isa<FunctionDecl>(decl))
    defineFunction(definition.getWithDecl(decl), symbol);
  else
    defineVariable(cast<VarDecl>(decl), mlir::cast<cir::GlobalOp>(symbol.op));
  // These run in the module's order, which has to be that of the definitions.
  if (decl->hasAttr<ConstructorAttr>() || decl->hasAttr<DestructorAttr>())
    symbol.op->moveBefore(module.op.getBody(), module.op.getBody()->end());
}

//===----------------------------------------------------------------------===//
// The translation unit
//===----------------------------------------------------------------------===//

/// Notes the definitions in \p decl, and what else it adds to the module.
void Definitions::collect(const Decl *decl) {
  if (const auto *text = dyn_cast<FileScopeAsmDecl>(decl))
    return assembly.push_back(module.attrs.getStringAttr(text->getAsmString()));
  if (isa<PragmaCommentDecl, PragmaDetectMismatchDecl>(decl))
    return module.classifier.addLinkerPragma(const_cast<Decl *>(decl));
  if (const auto *import = dyn_cast<ImportDecl>(decl);
      import && module.lang.CPlusPlus) {
    for (const Decl *needed : modules.import(import->getImportedModule()))
      collect(needed);
    return;
  }
  if (isa<CXXDeductionGuideDecl>(decl) ||
      (module.lang.CPlusPlus && decl->isTemplated()))
    return;

  if (module.debug && module.lang.CPlusPlus)
    module.debug->noteDeclaration(decl);
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(decl)) {
    for (const Decl *member : cast<DeclContext>(decl)->decls())
      collect(member);
  } else if (const auto *record = dyn_cast<CXXRecordDecl>(decl)) {
    // The parser reports the methods, but not the inline variables.
    for (const Decl *member : record->decls())
      if (isa<VarDecl, CXXRecordDecl>(member))
        collect(member);
  } else if (isa<FunctionDecl, VarDecl>(decl)) {
    if (!isDefinition(cast<DeclaratorDecl>(decl)))
      return;
    all.insert(cast<DeclaratorDecl>(decl));
    if (isa<VarDecl>(decl))
      positions.try_emplace(decl->getCanonicalDecl(), positions.size());
    if (const auto *parts = dyn_cast<DecompositionDecl>(decl))
      for (const BindingDecl *binding : parts->flat_bindings())
        if (const VarDecl *holder = binding->getHoldingVar())
          collect(holder);
  } else if (!isa<TypeDecl, EnumConstantDecl, EmptyDecl, StaticAssertDecl,
                  ImportDecl, TemplateDecl, BaseUsingDecl, UsingShadowDecl,
                  UsingPackDecl, UsingDirectiveDecl, NamespaceAliasDecl,
                  BindingDecl, IndirectFieldDecl>(decl) &&
             !isIdleDirective(module, decl)) {
    module.unsupported(decl->getLocation(), llvm::Twine("the declaration '") +
                                                decl->getDeclKindName() + "'");
  }
}

void Definitions::emitRequired(const DeclaratorDecl *decl) {
  // Only direct calls use a fortified inline definition.
  if (const auto *function = dyn_cast<FunctionDecl>(decl);
      function && function->doesThisDeclarationHaveABody() &&
      function->isInlineBuiltinDeclaration())
    return;
  bool isKept =
      module.lang.EmitAllDecls || decl->hasAttr<IFuncAttr>() ||
      (isa<VarDecl>(decl) &&
       (module.opts.KeepPersistentStorageVariables ||
        (module.opts.KeepStaticConsts && decl->getType().isConstQualified())));
  if (!isKept && !module.ast.DeclMustBeEmitted(decl)) {
    // An unnamed type gets its number when it is first mangled. In this order,
    // it gets stock Clang's.
    if (module.lang.CPlusPlus && !decl->isExternallyVisible())
      module.symbols.getName(getGlobalDecl(decl));
    return;
  }
  for (GlobalDecl variant : getVariants(decl)) {
    if (getReplacement(module, variant)) {
      module.symbols.get(variant);
      emitThunks(module, variant);
      continue;
    }
    module.symbols.getNamed(module.symbols.getName(variant), variant);
    define(variant);
  }
}

void Definitions::emitNew(const ParsedDecls &parsed) {
  // To read from a module or a precompiled header adds to the lists.
  while (!module.hasFailed()) {
    if (numDecls < parsed.decls.size()) {
      collect(parsed.decls[numDecls++]);
    } else if (numNoted < all.size()) {
      if (const DeclaratorDecl *decl = all[numNoted++];
          !hasMangledName(module, decl))
        for (GlobalDecl variant : getVariants(decl))
          note(variant);
    } else if (numVTables < parsed.vtables.size()) {
      module.vtables->getVTable(parsed.vtables[numVTables++]);
    } else if (numRequired < all.size() && !module.shader) {
      emitRequired(all[numRequired++]);
    } else if (!deferred.empty()) {
      deferred.front()();
      deferred.pop_front();
    } else {
      return;
    }
  }
}

void Definitions::emitAll(const ParsedDecls &parsed) {
  for (const Decl *decl : modules.enterOwn())
    collect(decl);
  emitNew(parsed);
  // A shader has only what its entry points use.
  if (module.shader) {
    module.shader->begin(all.getArrayRef());
    emitNew(parsed);
    return module.shader->finish();
  }
  addMainAlias();
  addPlainNames();
  if (module.vtables && !module.hasFailed())
    module.vtables->addCopies();
  emitNew(parsed);
  if (module.staticObjects && !module.hasFailed())
    module.staticObjects->finish(modules);
  checkAliases();
  if (!assembly.empty())
    module.op->setAttr(cir::CIRDialect::moduleAsmAttrName,
                       module.attrs.getArrayAttr(assembly));
}
