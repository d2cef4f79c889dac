//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each object outside a function gets a function that initialises it. One more
// calls those in the order of the file. An object that several files may define
// has a guard, and its own entry among the module's constructors.
//
// A use of a thread-local object goes through a wrapper, `_ZTW`, which first
// calls the initialiser `_ZTH` of the file that defines it.
//
//===----------------------------------------------------------------------===//

#include "StaticObjects.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Expr/Variables.h"
#include "Guards.h"
#include "Module/Linkage.h"
#include "Module/TargetRules.h"
#include "clang/AST/Mangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::CIRGen;

static cir::GlobalOp getOp(ModuleGen &module, const VarDecl *decl) {
  return mlir::cast<cir::GlobalOp>(module.symbols.get(decl).op);
}

static bool isInstantiated(const VarDecl *decl) {
  return isTemplateInstantiation(decl->getTemplateSpecializationKind());
}

void StaticObjects::emitInitialization(FunctionGen &f, const VarDecl *decl,
                                       bool isInitialized) {
  Symbol symbol = module.symbols.get(decl);
  if (!isInitialized) {
    FullExpression scope(f);
    emitInit(f, decl->getAnyInitializer(),
             getGlobal(f, symbol, f.ast.getDeclAlign(decl).getAsAlign(),
                       decl->getType()));
  }
  if (decl->needsDestruction(f.ast))
    registerDestructor(f, decl, symbol, decl->getType());
}

void StaticObjects::emitLocal(FunctionGen &f, const VarDecl *decl) {
  cir::GlobalOp op = getOp(module, decl);
  module.definitions.define(decl);
  auto entry = locals.find(decl);
  if (entry != locals.end())
    emitGuarded(f, decl, op, [&, isInitialized = entry->second] {
      emitInitialization(f, decl, isInitialized);
    });
}

Helper StaticObjects::declareStartUp(const llvm::Twine &name) {
  Helper helper =
      declareHelper(module, name, module.getRuntimeType(module.ast.VoidTy, {}));
  if (const char *section = module.target.getStaticInitSectionSpecifier())
    helper.getOp().setSection(section);
  return helper;
}

void StaticObjects::add(const VarDecl *decl, bool isInitialized) {
  if (decl->isStaticLocal()) {
    locals[decl] = isInitialized;
    return;
  }
  Helper function = declareStartUp("__cxx_global_var_init");
  cir::GlobalOp op = getOp(module, decl);
  defineHelper(module, function, [&](FunctionGen &f) {
    auto initialize = [&] { emitInitialization(f, decl, isInitialized); };
    if (isShared(op.getLinkage()) ||
        (decl->getTLSKind() && isInstantiated(decl)))
      emitGuarded(f, decl, op, initialize);
    else
      initialize();
  });
  initializers.insert({module.definitions.getPosition(decl), {decl, function}});
}

void StaticObjects::callAll(FunctionGen &f, llvm::ArrayRef<Initializer> list) {
  for (const Helper &function :
       llvm::map_range(list, std::mem_fn(&Initializer::function)))
    emitCallOf(f, function.symbol, function.getType(), nullptr, {});
}

std::string StaticObjects::getInitName(const Module *named) {
  return Symbols::spell([&](llvm::raw_ostream &stream) {
    cast<ItaniumMangleContext>(module.symbols.getMangler())
        .mangleModuleInitializer(named, stream);
  });
}

void StaticObjects::callInitializers(FunctionGen &f, const Modules &modules) {
  for (const Module *imported : modules.getDependencies())
    emitRuntimeCall(f, getInitName(imported), f.ast.VoidTy, {});
}

/// Runs \p emit only the first time, as a new byte with this \p name says.
static void emitOnce(FunctionGen &f, const llvm::Twine &name, bool isPerThread,
                     llvm::function_ref<void()> emit) {
  Builder &builder = f.builder;
  cir::GlobalOp guard =
      f.module.symbols.addGlobal(name, builder.byteType, f.module.op.getLoc());
  guard.setInitialValueAttr(cir::getZeroAttr(builder.byteType));
  if (isPerThread)
    guard.setTlsModel(
        static_cast<cir::TLSModel>(f.module.opts.getDefaultTLSModel()));
  setLinkage(f.module, guard, LinkageKind::InternalLinkage);
  Address isDone = {f.getAddress(getSymbol(guard)), llvm::Align(1)};
  Value state = builder.createLoad(isDone);
  builder.createIf(builder.createCompare(cir::CmpOpKind::eq, state,
                                         builder.getZero(builder.byteType)),
                   [&] {
                     builder.createStore(builder.getInt(builder.byteType, 1),
                                         isDone);
                     emit();
                   });
}

/// Every importer of a module calls its initialiser, and so does the program's
/// start.
void StaticObjects::defineInitializer(const Modules &modules,
                                      llvm::ArrayRef<Initializer> list) {
  std::string name = getInitName(modules.getInterface());
  Helper all = declareStartUp(name);
  setLinkage(module, all.getOp(), LinkageKind::ExternalLinkage);
  defineHelper(module, all, [&](FunctionGen &f) {
    if (!list.empty() || !modules.getDependencies().empty())
      emitOnce(f, name + "__in_chrg", /*isPerThread=*/false, [&] {
        callInitializers(f, modules);
        callAll(f, list);
      });
  });
  all.getOp().setGlobalCtorPriority(cir::FuncOp::defaultPriority);
}

void StaticObjects::finishStatics(llvm::ArrayRef<Initializer> list,
                                  const Modules &modules) {
  llvm::SmallVector<mlir::Attribute> unordered;
  std::map<unsigned, llvm::SmallVector<Initializer, 0>> byPriority;
  for (const Initializer &initializer : list) {
    const VarDecl *decl = initializer.decl;
    if (const auto *priority = decl->getAttr<InitPriorityAttr>()) {
      byPriority[priority->getPriority()].push_back(initializer);
      continue;
    }
    if (!isInstantiated(decl) && !decl->hasAttr<SelectAnyAttr>() &&
        module.ast.GetGVALinkageForVariable(decl) != GVA_DiscardableODR) {
      byPriority[cir::FuncOp::defaultPriority].push_back(initializer);
      continue;
    }
    // The linker keeps one file's object, and with it that file's initialiser.
    cir::GlobalOp object = getOp(module, decl);
    cir::FuncOp function = initializer.function.getOp();
    bool isKeyed = object.getComdat() && hasComdatGroups(module);
    if (isKeyed) {
      object.setRetain(module.target.getTriple().isOSBinFormatELF());
      function.setComdat(true);
      function.setComdatName(object.getSymName());
    }
    unordered.push_back(cir::GlobalCtorAttr::get(
        module.context, function.getSymNameAttr(), cir::FuncOp::defaultPriority,
        object.getComdat() ? getSymbol(object).name : nullptr));
  }
  if (!unordered.empty())
    module.op->setAttr(cir::CIRDialect::ctorsAttrName,
                       module.attrs.getArrayAttr(unordered));

  if (modules.getInterface()) {
    llvm::SmallVector<Initializer, 0> ordered;
    for (const auto &group : llvm::make_second_range(byPriority))
      ordered.append(group);
    return defineInitializer(modules, ordered);
  }
  if (!modules.getDependencies().empty())
    byPriority.try_emplace(cir::FuncOp::defaultPriority);

  std::string file =
      llvm::sys::path::filename(module.op.getName().value_or("")).str();
  std::replace_if(
      file.begin(), file.end(),
      [](char c) { return !llvm::isAlnum(c) && c != '.'; }, '_');
  for (const auto &[priority, group] : byPriority) {
    Helper all = declareStartUp(
        priority == cir::FuncOp::defaultPriority
            ? "_GLOBAL__sub_I_" + file
            : llvm::formatv("_GLOBAL__I_{0:d6}", priority).str());
    defineHelper(
        module, all,
        [&, &group = group,
         isFirst = priority == byPriority.begin()->first](FunctionGen &f) {
          if (isFirst)
            callInitializers(f, modules);
          callAll(f, group);
        });
    all.getOp().setGlobalCtorPriority(priority);
  }
}

void StaticObjects::finish(const Modules &modules) {
  llvm::SmallVector<Initializer, 0> threadLocals, statics;
  for (const Initializer &initializer : llvm::make_second_range(initializers))
    (initializer.decl->getTLSKind() ? threadLocals : statics)
        .push_back(initializer);
  finishThreadLocals(threadLocals);
  finishStatics(statics, modules);
}

//===----------------------------------------------------------------------===//
// Thread-local objects
//===----------------------------------------------------------------------===//

/// Returns whether every file can tell that \p decl needs no code.
static bool isKnownToNeedNoCode(ASTContext &ast, const VarDecl *decl) {
  decl = decl->getMostRecentDecl();
  if (decl->needsDestruction(ast) ||
      ast.getBaseElementType(decl->getType())->isIncompleteType())
    return false;
  if (decl->hasAttr<ConstInitAttr>())
    return true;
  if (decl->isWeak() || decl->hasAttr<SelectAnyAttr>())
    return false;
  const VarDecl *initialized = decl->getInitializingDeclaration();
  return initialized &&
         (!initialized->hasInit() || initialized->hasConstantInitialization());
}

std::string StaticObjects::getThreadInitName(const VarDecl *decl) {
  return Symbols::spell([&](llvm::raw_ostream &stream) {
    cast<ItaniumMangleContext>(module.symbols.getMangler())
        .mangleItaniumThreadLocalInit(decl, stream);
  });
}

Helper StaticObjects::getThreadWrapper(const VarDecl *decl) {
  decl = decl->getCanonicalDecl();
  if (auto *known = wrappers.find(decl); known != wrappers.end())
    return known->second;
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    cast<ItaniumMangleContext>(module.symbols.getMangler())
        .mangleItaniumThreadLocalWrapper(decl, stream);
  });
  Helper wrapper = declareHelper(
      module, name, module.getRuntimeType(module.ast.VoidPtrTy, {}));
  if (getOp(module, decl).getLinkage() != LinkageKind::InternalLinkage) {
    LinkageInfo hidden;
    hidden.mergeVisibility(HiddenVisibility, /*newExplicit=*/true);
    setLinkage(module, wrapper.getOp(),
               decl->getDefinition() ? LinkageKind::WeakODRLinkage
                                     : LinkageKind::LinkOnceODRLinkage,
               hidden);
  }
  return wrappers[decl] = wrapper;
}

Value StaticObjects::callThreadWrapper(FunctionGen &f, const VarDecl *decl) {
  if (decl->getTLSKind() != VarDecl::TLS_Dynamic || decl->isStaticLocal() ||
      isKnownToNeedNoCode(f.ast, decl))
    return {};
  Helper wrapper = getThreadWrapper(decl);
  return emitCallOf(f, wrapper.symbol, wrapper.getType(), nullptr, {});
}

void StaticObjects::defineThreadWrapper(const VarDecl *decl,
                                        const Helper &wrapper) {
  QualType type = module.getRuntimeType(module.ast.VoidTy, {});
  cir::GlobalOp object = getOp(module, decl);
  Symbol init = module.symbols.lookup(getThreadInitName(decl));
  // The file that defines the object has an initialiser only if it needs one.
  bool mayLack = !init.op && object.isDeclaration();
  if (mayLack) {
    init = module.symbols.getRuntimeFunction(getThreadInitName(decl), type);
    setLinkage(module, mlir::cast<cir::FuncOp>(init.op),
               LinkageKind::ExternalWeakLinkage,
               decl->getLinkageAndVisibility(), /*isDefined=*/false);
  }
  defineHelper(module, wrapper, [&](FunctionGen &f) {
    auto call = [&] {
      emitCallOf(f, init, type->castAs<FunctionType>(), nullptr, {});
    };
    if (mayLack)
      f.builder.createIf(convert(f, f.getAddress(init), f.builder.boolType),
                         call);
    else if (init.op)
      call();
    Place place = followReference(
        f, getGlobal(f, getSymbol(object),
                     f.ast.getDeclAlign(decl).getAsAlign(), decl->getType()));
    f.builder.make<cir::ReturnOp>(
        {},
        f.builder.createBitcast(place.address.pointer, f.builder.voidPtrType));
  });
}

void StaticObjects::finishThreadLocals(llvm::ArrayRef<Initializer> list) {
  // The first use of any of the file's own objects initialises them all.
  auto ordered = llvm::filter_to_vector(
      list, [](const Initializer &i) { return !isInstantiated(i.decl); });
  Helper all = {};
  if (!ordered.empty()) {
    all = declareHelper(module, "__tls_init",
                        module.getRuntimeType(module.ast.VoidTy, {}));
    defineHelper(module, all, [&](FunctionGen &f) {
      emitOnce(f, "__tls_guard", /*isPerThread=*/true,
               [&] { callAll(f, ordered); });
    });
  }
  for (const auto &[decl, function] : list) {
    auto alias = mlir::cast<cir::FuncOp>(
        module.symbols
            .addFunction(getThreadInitName(decl), function.getType(), nullptr)
            .op);

    setLinkage(module, alias, getOp(module, decl).getLinkage(),
               decl->getLinkageAndVisibility());
    makeAlias(module, alias,
              isInstantiated(decl) ? function.symbol.name : all.symbol.name);
  }
  for (const auto &[decl, wrapper] : wrappers)
    defineThreadWrapper(decl, wrapper);
}
