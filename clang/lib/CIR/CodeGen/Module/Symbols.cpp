//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares and defines the module's symbols. The whole translation unit has
// been parsed by then, so a symbol gets its final type at once.
//
//===----------------------------------------------------------------------===//

#include "Checks/Sanitizers.h"
#include "Constants.h"
#include "Debug/DebugInfo.h"
#include "Function/FunctionGen.h"
#include "Linkage.h"
#include "TargetRules.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticFrontend.h"

using namespace clang;
using namespace clang::CIRGen;

static constexpr llvm::StringLiteral inlineSuffix = ".inline";

cir::PointerType Symbol::getPointerType() const {
  if (auto function = mlir::dyn_cast<cir::FuncOp>(op))
    return cir::PointerType::get(function.getFunctionType());
  auto global = mlir::cast<cir::GlobalOp>(op);
  return cir::PointerType::get(global.getSymType(),
                               global.getAddrSpace().value_or(0));
}

Symbols::Symbols(ModuleGen &module)
    : module(module), mangler(module.ast.createMangleContext()) {}

Symbols::~Symbols() = default;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

/// Returns \p decl if it is one of several declarations that are versions of
/// one function. Clones have a single declaration.
static const FunctionDecl *asVersion(const DeclaratorDecl *decl) {
  const auto *function = dyn_cast<FunctionDecl>(decl);
  return function && function->isMultiVersion() &&
                 !function->isTargetClonesMultiVersion()
             ? function
             : nullptr;
}

std::string Symbols::getName(const DeclaratorDecl *decl) {
  const FunctionDecl *version = asVersion(decl);
  return version ? getBaseName(decl) + getVersionSuffix(version)
                 : getBaseName(decl);
}

std::string Symbols::getBaseName(const DeclaratorDecl *decl) {
  if (decl->hasAttr<WeakRefAttr>() && decl->hasAttr<AliasAttr>())
    return decl->getAttr<AliasAttr>()->getAliasee().str();
  // A later declaration may add an assembler name.
  decl = cast<DeclaratorDecl>(decl->getMostRecentDecl());
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (!mangler->shouldMangleDeclName(decl)) {
    bool isRegCall =
        function &&
        function->getType()->castAs<FunctionType>()->getCallConv() ==
            CC_X86RegCall;
    return (!isRegCall             ? ""
            : module.lang.RegCall4 ? "__regcall4__"
                                   : "__regcall3__") +
           decl->getName().str();
  }
  std::string name;
  llvm::raw_string_ostream stream(name);
  mangler->mangleName(function ? GlobalDecl(function)
                               : GlobalDecl(cast<VarDecl>(decl)),
                      stream);
  return name;
}

std::string Symbols::mangle(QualType type) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  mangler->mangleCanonicalTypeName(type, stream);
  return name;
}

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

/// Returns whether the module should have the body of \p decl, if it is used.
static bool isWorthEmitting(ModuleGen &module, const FunctionDecl *decl,
                            llvm::StringRef name) {
  if (!decl->isInlined() || decl->isMultiVersion() ||
      module.ast.GetGVALinkageForFunction(decl) != GVA_AvailableExternally)
    return true;
  return (decl->hasAttr<AlwaysInlineAttr>() ||
          (module.optimizes() && !decl->hasAttr<NoInlineAttr>())) &&
         !callsSymbol(decl->getBody(), name);
}

static bool isDefinition(const DeclaratorDecl *decl) {
  if (decl->hasAttr<WeakRefAttr>())
    return false;
  if (const Attr *attr = decl->getDefiningAttr(); attr && !attr->isInherited())
    return true;
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    return function->doesThisDeclarationHaveABody();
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

void Symbols::noteDefinition(const DeclaratorDecl *decl) {
  std::string name = getName(decl);
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (function && function->isInlineBuiltinDeclaration())
    name += inlineSuffix;
  const DeclaratorDecl *&definition = definitions[name];
  // As in stock Clang, an alias gives way to an earlier function or alias.
  if (definition &&
      (isRedundant(decl, definition) ||
       (decl->hasAttr<AliasAttr>() &&
        (definition->hasBody() || definition->hasAttr<AliasAttr>()))))
    return;
  // GNU C lets a real definition follow an inline one.
  const auto *earlier = dyn_cast_or_null<FunctionDecl>(definition);
  if (definition && !declaresSameEntity(definition, decl) &&
      !isRedundant(definition, decl) && !(earlier && earlier->isInlined())) {
    if (!function || !function->isInlined())
      module.error(decl->getLocation(), "definition with same mangled name '" +
                                            name + "' as another definition");
    return;
  }
  definition = decl;
}

SourceLocation Symbols::locate(llvm::StringRef name) const {
  const DeclaratorDecl *decl = definitions.lookup(name);
  return decl ? decl->getLocation() : SourceLocation();
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

Symbol Symbols::add(mlir::Operation *op, llvm::StringRef name) {
  module.op.getBody()->push_back(op);
  return byName[name] = {op,
                         mlir::FlatSymbolRefAttr::get(module.context, name)};
}

cir::GlobalOp Symbols::addGlobal(const llvm::Twine &base, mlir::Type type,
                                 mlir::Location loc) {
  std::string name = base.str();
  if (byName.contains(name) || definitions.contains(name)) {
    unsigned &count = nameCounts[name];
    do
      name = (base + "." + llvm::Twine(++count)).str();
    while (byName.contains(name) || definitions.contains(name));
  }
  mlir::OpBuilder builder(module.context);
  return mlir::cast<cir::GlobalOp>(
      add(cir::GlobalOp::create(builder, loc, name, type), name).op);
}

static Symbol getSymbol(cir::GlobalOp global) {
  return {global, mlir::FlatSymbolRefAttr::get(global.getSymNameAttr())};
}

const FunctionType *Symbols::getDefinedType(const FunctionDecl *decl) {
  const auto *type = decl->getType()->castAs<FunctionType>();
  if (isa<FunctionProtoType>(type))
    return type;
  FunctionProtoType::ExtProtoInfo info;
  info.ExtInfo = type->getExtInfo();
  return module.ast.getFunctionType(type->getReturnType(), {}, info)
      ->castAs<FunctionType>();
}

Symbol Symbols::declare(llvm::StringRef name, const FunctionDecl *decl,
                        bool isDefined) {
  ASTContext &ast = module.ast;
  const FunctionType *type = isDefined && decl->doesThisDeclarationHaveABody()
                                 ? getDefinedType(decl)
                                 : decl->getType()->castAs<FunctionType>();
  // A function with incomplete types in its signature can only be pointed to.
  auto isIncomplete = [](QualType t) {
    return !t->isVoidType() && t->isIncompleteType();
  };
  bool isCallable = !isIncomplete(type->getReturnType()) &&
                    llvm::none_of(getPassedTypes(ast, type), isIncomplete);
  if (!isCallable)
    type = ast.getFunctionNoProtoType(ast.VoidTy)->castAs<FunctionType>();

  mlir::OpBuilder builder(module.context);
  auto op = cir::FuncOp::create(
      builder, module.getLoc(decl->getLocation()), name,
      mlir::cast<cir::FuncType>(module.types.get(QualType(type, 0))));
  op.setNoProto(!isCallable || decl->getType()->isFunctionNoProtoType());
  setLinkage(module, op, decl, isDefined);
  module.functionAttributes.describe(op, type, isCallable ? decl : nullptr);
  return add(op, name);
}

Symbol Symbols::declare(llvm::StringRef name, const VarDecl *decl,
                        bool isDefined) {
  QualType type = decl->getType();
  mlir::Type converted =
      module.types.get(type->isVoidType() ? module.ast.CharTy : type);
  mlir::Location loc = module.getLoc(decl->getLocation());
  mlir::OpBuilder builder(module.context);
  auto op =
      decl->isStaticLocal()
          ? addGlobal(name, converted, loc)
          : mlir::cast<cir::GlobalOp>(
                add(cir::GlobalOp::create(builder, loc, name, converted), name)
                    .op);
  op.setAlignment(module.ast.getDeclAlign(decl).getQuantity());
  setLinkage(module, op, decl, isDefined);
  op.setConstant(type.isConstantStorage(module.ast, true, true) &&
                 op.getLinkage() != cir::GlobalLinkageKind::CommonLinkage);
  // `#pragma section` says whether its section may be written.
  if (const auto *section = isDefined ? decl->getAttr<SectionAttr>() : nullptr)
    if (auto info = module.ast.SectionInfos.find(section->getName());
        info != module.ast.SectionInfos.end() &&
        !(info->second.SectionFlags & ASTContext::PSF_Write))
      op.setConstant(true);
  placeGlobal(module, op, decl);
  return getSymbol(op);
}

Symbol Symbols::getNamed(llvm::StringRef name, const DeclaratorDecl *decl) {
  bool isWeakReference = decl->hasAttr<WeakRefAttr>();
  if (Symbol existing = byName.lookup(name); existing.op) {
    if (!decl->isWeak() && weakReferences.erase(existing.op))
      existing.op->setAttr(
          "linkage",
          cir::GlobalLinkageKindAttr::get(
              module.context, cir::GlobalLinkageKind::ExternalLinkage));
    return existing;
  }

  const DeclaratorDecl *definition = definitions.lookup(name);
  if (const auto *function = dyn_cast_or_null<FunctionDecl>(definition);
      function && !function->hasDefiningAttr() &&
      !name.ends_with(inlineSuffix) && !isWorthEmitting(module, function, name))
    definition = nullptr;
  decl =
      definition ? definition : cast<DeclaratorDecl>(decl->getMostRecentDecl());
  llvm::SaveAndRestore current(module.current, decl->getLocation());
  Symbol symbol = isa<VarDecl>(decl)
                      ? declare(name, cast<VarDecl>(decl), definition)
                      : declare(name, cast<FunctionDecl>(decl), definition);
  // The program has put a wrapper in front of the library's function.
  if (!definition && definitions.contains((name + inlineSuffix).str()))
    module.addLLVMAttr(symbol.op, "nobuiltin");
  if (decl->isExternallyVisible())
    noteExposedType(module, decl->getType());
  if (definition)
    queue.insert({definition, symbol});
  else if (isWeakReference)
    weakReferences.insert(symbol.op);
  return symbol;
}

Symbol Symbols::get(const DeclaratorDecl *decl) {
  const Decl *key = decl->getCanonicalDecl();
  if (Symbol symbol = known.lookup(key); symbol.op)
    return symbol;
  const auto *variable = dyn_cast<VarDecl>(decl);
  if (!variable || !variable->isStaticLocal()) {
    const FunctionDecl *version = asVersion(decl);
    Symbol symbol =
        version ? getDispatcher(version) : getNamed(getName(decl), decl);
    return known[key] = symbol;
  }

  const auto *owner = dyn_cast<FunctionDecl>(decl->getDeclContext());
  std::string name = decl->hasAttr<AsmLabelAttr>() || !owner
                         ? getName(decl)
                         : (owner->getName() + "." + decl->getName()).str();
  Symbol symbol = declare(name, variable, /*isDefined=*/true);
  queue.insert({decl, symbol});
  return known[key] = symbol;
}

Symbol Symbols::getLibraryFunction(llvm::StringRef name,
                                   const FunctionDecl *decl) {
  return getNamed(name, decl);
}

Symbol Symbols::getInlineBuiltin(const FunctionDecl *decl) {
  std::string name = getName(decl) + inlineSuffix.str();
  return definitions.contains(name) ? getNamed(name, decl) : Symbol();
}

Symbol Symbols::getRuntimeFunction(llvm::StringRef name, QualType type) {
  if (const DeclaratorDecl *definition = definitions.lookup(name))
    return getNamed(name, definition);
  if (Symbol existing = byName.lookup(name); existing.op)
    return existing;
  mlir::OpBuilder builder(module.context);
  auto op =
      cir::FuncOp::create(builder, module.op.getLoc(), name,
                          mlir::cast<cir::FuncType>(module.types.get(type)));
  setRuntimeLinkage(module, op);
  module.functionAttributes.describe(op, type->castAs<FunctionType>(), nullptr);
  return add(op, name);
}

Symbol Symbols::getRuntimeVariable(llvm::StringRef name, mlir::Type type) {
  if (const DeclaratorDecl *definition = definitions.lookup(name))
    return getNamed(name, definition);
  if (Symbol existing = byName.lookup(name); existing.op)
    return existing;
  cir::GlobalOp op = addGlobal(name, type, module.op.getLoc());
  op.setSymVisibility("private");
  op.setDsoLocal(true);
  return getSymbol(op);
}

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

Symbol Symbols::addConstant(mlir::TypedAttr value, llvm::Align align,
                            const llvm::Twine &name) {
  cir::GlobalOp op = addGlobal(name, value.getType(), module.op.getLoc());
  op.setSymVisibility("private");
  op.setLinkage(cir::GlobalLinkageKind::PrivateLinkage);
  op.setConstant(true);
  op.setDsoLocal(true);
  op.setAlignment(align.value());
  op.setInitialValueAttr(value);
  placeGlobal(module, op, nullptr);
  return getSymbol(op);
}

Symbol Symbols::getString(const StringLiteral *literal, llvm::StringRef name) {
  QualType type = literal->getType();
  mlir::TypedAttr value = getStringConstant(
      literal, mlir::cast<cir::ArrayType>(module.types.get(type)));
  bool isWritable = module.lang.WritableStrings;
  const void *key = isWritable ? literal : value.getAsOpaquePointer();
  if (Symbol symbol = known.lookup(key); symbol.op)
    return symbol;
  Symbol symbol = addConstant(
      value, module.ast.getAlignOfGlobalVarInChars(type, nullptr).getAsAlign(),
      name);
  mlir::cast<cir::GlobalOp>(symbol.op).setConstant(!isWritable);
  if (module.tracksLocations)
    symbol.op->setLoc(module.getLoc(literal->getBeginLoc()));
  if (module.debug)
    module.debug->describe(symbol.op, literal);
  return known[key] = symbol;
}

Symbol Symbols::getCompoundLiteral(const CompoundLiteralExpr *literal) {
  if (Symbol symbol = known.lookup(literal); symbol.op)
    return symbol;
  QualType type = literal->getType();
  mlir::TypedAttr value =
      tryEmitConstant(module, literal->getInitializer(), type, true);
  if (!value) {
    module.unsupported(literal->getExprLoc(), "this static compound literal");
    value = cir::ZeroAttr::get(module.types.get(type));
  }
  Symbol symbol = addConstant(value, module.getAlign(type), ".compoundliteral");
  auto op = mlir::cast<cir::GlobalOp>(symbol.op);
  op.setLinkage(cir::GlobalLinkageKind::InternalLinkage);
  op.setConstant(type.isConstantStorage(module.ast, true, true));
  if (!op.getConstant() && op.getAddrSpace())
    op.setAddrSpace(module.ast.getTargetAddressSpace(LangAS::opencl_global));
  return known[literal] = symbol;
}

//===----------------------------------------------------------------------===//
// Definitions
//===----------------------------------------------------------------------===//

void Symbols::defineVariable(const VarDecl *decl, cir::GlobalOp global) {
  mlir::TypedAttr value = cir::getZeroAttr(global.getSymType());
  if (!decl->hasInit() || isAggregate(decl->getType()))
    checkNullIsZero(module, decl->getType(), decl->getLocation());
  if (decl->hasAttr<LoaderUninitializedAttr>())
    value = cir::UndefAttr::get(global.getSymType());
  if (const Expr *init = decl->getInit()) {
    value = tryEmitConstant(module, init, decl->getType(), /*isStatic=*/true);
    if (!value)
      return module.unsupported(init->getExprLoc(), "this static initializer");
  }
  global.setInitialValueAttr(value);
  applySanitizers(module, global, decl);
  if (module.debug)
    module.debug->describe(global, decl);
}

void Symbols::defineAlias(const DeclaratorDecl *decl, Symbol symbol) {
  const auto *ifunc = decl->getAttr<IFuncAttr>();
  llvm::StringRef name =
      ifunc ? ifunc->getResolver() : decl->getAttr<AliasAttr>()->getAliasee();
  const DeclaratorDecl *definition = definitions.lookup(name);
  if (!definition || (ifunc && !isa<FunctionDecl>(definition)))
    return module.error(
        decl->getDefiningAttr()->getLocation(),
        ifunc ? "ifunc must point to a defined function"
              : "alias must point to a defined variable or function");
  Symbol target = getNamed(name, definition);
  symbol.op->setAttr(ifunc ? "resolver" : "aliasee", target.name);
  // A resolver runs before a sanitizer's library is ready.
  if (ifunc)
    module.addLLVMAttr(target.op, "disable_sanitizer_instrumentation");
  aliases.emplace_back(decl, symbol);
}

void Symbols::checkAliases() {
  for (auto [decl, symbol] : aliases) {
    mlir::Operation *op = symbol.op;
    for (size_t steps = 0; steps <= aliases.size() && op; ++steps) {
      auto target = op->getAttrOfType<mlir::FlatSymbolRefAttr>(
          op->getAttr("aliasee") ? "aliasee" : "resolver");
      op = target ? byName.lookup(target.getValue()).op : nullptr;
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
      mlir::Operation *target = byName.lookup(name.getValue()).op;
      auto next = target->getAttrOfType<mlir::FlatSymbolRefAttr>("aliasee");
      if (!next || !definitions.lookup(name.getValue())->isWeak())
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
void Symbols::addMainAlias() {
  const auto *main = dyn_cast_or_null<FunctionDecl>(definitions.lookup("main"));
  if (!module.target.getTriple().isWasm() || !main || !main->hasBody() ||
      !main->param_empty() || main->isVariadic() ||
      !module.ast.hasSameType(main->getReturnType(), module.ast.IntTy))
    return;
  auto alias = mlir::dyn_cast<cir::FuncOp>(
      getRuntimeFunction("__main_void", QualType(getDefinedType(main), 0)).op);
  if (!alias || definitions.contains("__main_void"))
    return;
  alias.setAliaseeAttr(get(main).name);
  alias.setGlobalVisibility(cir::VisibilityKind::Hidden);
  alias.setDsoLocal(true);
}

void Symbols::define(const DeclaratorDecl *decl) {
  Symbol symbol = std::exchange(queue[decl], {});
  if (!symbol.op || module.hasFailed())
    return;
  module.current = decl->getLocation();
  if (decl->hasAttr<AliasAttr>() || decl->hasAttr<IFuncAttr>())
    defineAlias(decl, symbol);
  else if (decl->hasAttr<TargetClonesAttr>())
    defineClones(cast<FunctionDecl>(decl), symbol);
  else if (const auto *function = dyn_cast<FunctionDecl>(decl))
    emitFunction(module, function, mlir::cast<cir::FuncOp>(symbol.op));
  else
    defineVariable(cast<VarDecl>(decl), mlir::cast<cir::GlobalOp>(symbol.op));
  // These run in the module's order, which has to be that of the definitions.
  if (decl->hasAttr<ConstructorAttr>() || decl->hasAttr<DestructorAttr>())
    symbol.op->moveBefore(module.op.getBody(), module.op.getBody()->end());
}

void Symbols::emitTopLevel(const Decl *decl,
                           llvm::SmallVectorImpl<mlir::Attribute> &assembly) {
  if (const auto *text = dyn_cast<FileScopeAsmDecl>(decl))
    return assembly.push_back(module.attrs.getStringAttr(text->getAsmString()));
  if (isa<PragmaCommentDecl, PragmaDetectMismatchDecl>(decl))
    return module.classifier.addLinkerPragma(const_cast<Decl *>(decl));
  if (!isa<FunctionDecl, VarDecl>(decl)) {
    if (!isa<TypeDecl, EnumConstantDecl, EmptyDecl, StaticAssertDecl,
             ImportDecl>(decl))
      module.unsupported(decl->getLocation(), llvm::Twine("the declaration '") +
                                                  decl->getDeclKindName() +
                                                  "'");
    return;
  }

  // Only direct calls use a fortified inline definition.
  if (const auto *function = dyn_cast<FunctionDecl>(decl);
      function && function->doesThisDeclarationHaveABody() &&
      function->isInlineBuiltinDeclaration())
    return;
  const auto *named = cast<DeclaratorDecl>(decl);
  bool isKept =
      module.lang.EmitAllDecls || decl->hasAttr<IFuncAttr>() ||
      (isa<VarDecl>(decl) &&
       (module.opts.KeepPersistentStorageVariables ||
        (module.opts.KeepStaticConsts && named->getType().isConstQualified())));
  if (isDefinition(named) && (isKept || module.ast.DeclMustBeEmitted(decl))) {
    getNamed(getName(named), named);
    define(named);
  }
}

void Symbols::emitAll() {
  DeclContext::decl_range decls = module.ast.getTranslationUnitDecl()->decls();
  for (const Decl *decl : decls)
    if (isa<FunctionDecl, VarDecl>(decl) &&
        isDefinition(cast<DeclaratorDecl>(decl)))
      noteDefinition(cast<DeclaratorDecl>(decl));

  llvm::SmallVector<mlir::Attribute> assembly;
  for (const Decl *decl : decls)
    emitTopLevel(decl, assembly);
  addMainAlias();
  for (size_t i = 0; i < queue.size(); ++i)
    define(queue.begin()[i].first);
  checkAliases();
  if (!assembly.empty())
    module.op->setAttr(cir::CIRDialect::moduleAsmAttrName,
                       module.attrs.getArrayAttr(assembly));
}
