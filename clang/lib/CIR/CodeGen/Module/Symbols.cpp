//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Names and declares the module's symbols. The whole translation unit has been
// parsed by then, so a symbol gets its final type at once.
//
//===----------------------------------------------------------------------===//

#include "Debug/DebugInfo.h"
#include "Itanium/Structors.h"
#include "Linkage.h"
#include "ModuleGen.h"
#include "StockTables.h"
#include "TargetRules.h"
#include "clang/AST/Mangle.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::CIRGen;

cir::PointerType Symbol::getPointerType() const {
  if (auto function = mlir::dyn_cast<cir::FuncOp>(op))
    return cir::PointerType::get(function.getFunctionType());
  auto global = mlir::cast<cir::GlobalOp>(op);
  return cir::PointerType::get(global.getSymType(),
                               global.getAddrSpace().value_or(0));
}

Symbol CIRGen::getSymbol(cir::GlobalOp global) {
  return {global, mlir::FlatSymbolRefAttr::get(global.getSymNameAttr())};
}

GlobalDecl CIRGen::getGlobalDecl(const DeclaratorDecl *decl) {
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(decl))
    return {constructor, Ctor_Complete};
  if (const auto *destructor = dyn_cast<CXXDestructorDecl>(decl))
    return {destructor, Dtor_Complete};
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    return function;
  return cast<VarDecl>(decl);
}

Symbols::Symbols(ModuleGen &module)
    : module(module), mangler(module.ast.createMangleContext()) {}

Symbols::~Symbols() = default;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

/// Returns \p decl if it is one of several declarations that are versions of
/// one function. Clones have a single declaration.
static const FunctionDecl *asVersion(GlobalDecl decl) {
  const auto *function = dyn_cast<FunctionDecl>(decl.getDecl());
  return function && function->isMultiVersion() &&
                 !function->isTargetClonesMultiVersion()
             ? function
             : nullptr;
}

std::string Symbols::getName(GlobalDecl decl) {
  return asVersion(decl) ? getBaseName(decl) + getVersionSuffix(decl)
                         : getBaseName(decl);
}

std::string
Symbols::spell(llvm::function_ref<void(llvm::raw_ostream &)> write) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  write(stream);
  return name;
}

std::string Symbols::getBaseName(GlobalDecl global) {
  const auto *decl = cast<DeclaratorDecl>(global.getDecl());
  if (decl->hasAttr<WeakRefAttr>() && decl->hasAttr<AliasAttr>())
    return decl->getAttr<AliasAttr>()->getAliasee().str();
  // A later declaration may add an assembler name.
  decl = cast<DeclaratorDecl>(decl->getMostRecentDecl());
  if (mangler->shouldMangleDeclName(decl))
    return spell([&](llvm::raw_ostream &stream) {
      mangler->mangleName(global.getWithDecl(decl), stream);
    });
  const auto *function = dyn_cast<FunctionDecl>(decl);
  bool isRegCall =
      function && function->getType()->castAs<FunctionType>()->getCallConv() ==
                      CC_X86RegCall;
  return (!isRegCall             ? ""
          : module.lang.RegCall4 ? "__regcall4__"
                                 : "__regcall3__") +
         decl->getName().str();
}

std::string Symbols::mangle(QualType type) {
  return spell([&](llvm::raw_ostream &stream) {
    mangler->mangleCanonicalTypeName(type, stream);
  });
}

std::string Symbols::getFreeName(const llvm::Twine &base) {
  std::string name = base.str();
  if (Symbol old = lookup(name); old.isProvisional) {
    old.op->remove();
    replaced.emplace_back(old.op);
    byName.erase(name);
  }
  auto isTaken = [&] {
    return byName.contains(name) || module.definitions.isSpeltOut(name);
  };
  if (!isTaken())
    return name;
  unsigned &count = nameCounts[name];
  do
    name = (base + "." + llvm::Twine(++count)).str();
  while (isTaken());
  return name;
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
  std::string name = getFreeName(base);
  mlir::OpBuilder builder(module.context);
  return mlir::cast<cir::GlobalOp>(
      add(cir::GlobalOp::create(builder, loc, name, type), name).op);
}

/// A function with incomplete types in its signature can only be pointed to.
static bool isCallable(ASTContext &ast, const FunctionType *type) {
  auto isIncomplete = [](QualType t) {
    return !t->isVoidType() && t->isIncompleteType();
  };
  return !isIncomplete(type->getReturnType()) &&
         llvm::none_of(getPassedTypes(ast, type), isIncomplete);
}

static cir::FuncOp createFunction(ModuleGen &module, llvm::StringRef name,
                                  const FunctionType *type,
                                  const FunctionDecl *decl) {
  ASTContext &ast = module.ast;
  bool canCall = isCallable(ast, type);
  if (!canCall)
    type = ast.getFunctionNoProtoType(ast.VoidTy)->castAs<FunctionType>();
  mlir::OpBuilder builder(module.context);
  auto op = cir::FuncOp::create(
      builder, decl ? module.getLoc(decl->getLocation()) : module.op.getLoc(),
      name, module.classifier.getType(type));
  op.setNoProto(!canCall || (decl && decl->getType()->isFunctionNoProtoType()));
  module.functionAttributes.describe(op, type, canCall ? decl : nullptr);
  if (decl && module.lang.Sanitize.has(SanitizerKind::KCFI))
    module.addMetadata(op, "kcfi_type",
                       module.getNode(getKCFIType(module, decl->getType())));
  return op;
}

Symbol Symbols::addFunction(const llvm::Twine &base, const FunctionType *type,
                            const FunctionDecl *decl) {
  std::string name = getFreeName(base);
  return add(createFunction(module, name, type, decl), name);
}

cir::FuncOp Symbols::addDeclaration(const llvm::Twine &base,
                                    cir::FuncType type) {
  std::string name = getFreeName(base);
  mlir::OpBuilder builder(module.context);
  auto op = cir::FuncOp::create(builder, module.op.getLoc(), name, type);
  op.setSymVisibility("private");
  add(op, name);
  return op;
}

Symbol Symbols::declareFunction(llvm::StringRef name, GlobalDecl global,
                                bool isDefined) {
  const auto *decl = cast<FunctionDecl>(global.getDecl());
  cir::FuncOp op =
      createFunction(module, name,
                     isDefined && decl->doesThisDeclarationHaveABody()
                         ? getDefinedType(module, global)
                         : getCalledType(module, global),
                     decl);
  setLinkage(module, op, decl, isDefined);
  return add(op, name);
}

Symbol Symbols::declareVariable(llvm::StringRef name, const VarDecl *decl,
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
  // A definition learns later whether code initialises or destroys it.
  bool ignoresCode = isDefined || !module.lang.CPlusPlus;
  op.setConstant(type.isConstantStorage(module.ast, ignoresCode, ignoresCode) &&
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

Symbol Symbols::declare(llvm::StringRef name, GlobalDecl decl, bool isDefined) {
  llvm::SaveAndRestore current(module.current, decl.getDecl()->getLocation());
  const auto *variable = dyn_cast<VarDecl>(decl.getDecl());
  return variable ? declareVariable(name, variable, isDefined)
                  : declareFunction(name, decl, isDefined);
}

Symbol Symbols::getNamed(llvm::StringRef name, GlobalDecl global) {
  const auto *decl = cast<DeclaratorDecl>(global.getDecl());
  Definitions &definitions = module.definitions;
  GlobalDecl definition = definitions.find(name, global);
  if (Symbol existing = lookup(name); existing.op) {
    if (!decl->isWeak() && weakReferences.erase(existing.op))
      existing.op->setAttr(
          "linkage",
          cir::GlobalLinkageKindAttr::get(
              module.context, cir::GlobalLinkageKind::ExternalLinkage));
    if (!definition || !existing.isProvisional) {
      if (definition)
        definitions.enqueue(definition, existing);
      return existing;
    }
    getFreeName(name);
  }

  Symbol symbol = declare(
      name,
      definition ? definition : global.getWithDecl(decl->getMostRecentDecl()),
      !!definition);
  // The program has put a wrapper in front of the library's function.
  if (!definition && definitions.isSpeltOut((name + inlineSuffix).str()))
    module.addLLVMAttr(symbol.op, "nobuiltin");
  if (!definition && module.debug &&
      module.target.allowDebugInfoForExternalRef())
    module.debug->describeExternal(symbol.op, decl);
  if (decl->isExternallyVisible())
    noteExposedType(module, decl->getType());
  if (definition)
    definitions.enqueue(definition, symbol);
  else if (decl->hasAttr<WeakRefAttr>())
    weakReferences.insert(symbol.op);
  else if (module.lang.CPlusPlus && name.starts_with("_Z") &&
           !hasMangledName(module, decl))
    symbol.isProvisional = byName[name].isProvisional = true;
  return symbol;
}

Symbol Symbols::getStaticLocal(const VarDecl *decl) {
  const auto *owner = dyn_cast<FunctionDecl>(decl->getDeclContext());
  std::string name =
      module.lang.CPlusPlus || decl->hasAttr<AsmLabelAttr>() || !owner
          ? getName(decl)
          : (owner->getName() + "." + decl->getName()).str();
  Symbol symbol = declare(name, decl, /*isDefined=*/true);
  module.definitions.enqueue(decl, symbol);
  return symbol;
}

Symbol Symbols::get(GlobalDecl decl) {
  GlobalDecl key = decl.getCanonicalDecl();
  if (Symbol symbol = known.lookup(key); symbol.op)
    return symbol;
  const auto *variable = dyn_cast<VarDecl>(decl.getDecl());
  Symbol symbol;
  if (variable && variable->isStaticLocal())
    symbol = getStaticLocal(variable);
  else if (const FunctionDecl *version = asVersion(decl))
    symbol = getDispatcher(version);
  else if (GlobalDecl replacement = getReplacement(module, decl))
    symbol = get(replacement);
  else
    symbol = getNamed(getName(decl), decl);
  return known[key] = symbol;
}

Symbol Symbols::getInlineBuiltin(const FunctionDecl *decl) {
  std::string name = getName(decl) + inlineSuffix.str();
  return module.definitions.isSpeltOut(name) ? getNamed(name, decl) : Symbol();
}

Symbol Symbols::getRuntimeFunction(llvm::StringRef name, QualType type) {
  if (module.definitions.isSpeltOut(name))
    if (GlobalDecl definition = module.definitions.find(name))
      return getNamed(name, definition);
  if (Symbol existing = lookup(name); existing.op)
    return existing;
  cir::FuncOp op =
      createFunction(module, name, type->castAs<FunctionType>(), nullptr);
  setRuntimeLinkage(module, op);
  return add(op, name);
}

Symbol Symbols::getRuntimeVariable(llvm::StringRef name, mlir::Type type) {
  if (module.definitions.isSpeltOut(name))
    if (GlobalDecl definition = module.definitions.find(name))
      return getNamed(name, definition);
  if (Symbol existing = lookup(name); existing.op)
    return existing;
  cir::GlobalOp op = addGlobal(name, type, module.op.getLoc());
  op.setSymVisibility("private");
  // These belong to the C++ library, which may be what is being compiled.
  bool isOfCXX = name.starts_with("_Z");
  op.setDsoLocal(!isOfCXX);
  byName[name].isProvisional = isOfCXX;
  return lookup(name);
}
