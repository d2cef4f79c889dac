//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Works out the signatures of methods, and which variants share a body.
//
//===----------------------------------------------------------------------===//

#include "Structors.h"
#include "Module/Linkage.h"
#include "Module/TargetRules.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Signatures
//===----------------------------------------------------------------------===//

static bool isBaseVariant(GlobalDecl decl) {
  return isa<CXXConstructorDecl, CXXDestructorDecl>(decl.getDecl()) &&
         decl == getBaseVariant(decl);
}

static bool isDeletingVariant(GlobalDecl decl) {
  return isa<CXXDestructorDecl>(decl.getDecl()) &&
         decl.getDtorType() == Dtor_Deleting;
}

bool CIRGen::needsVTT(GlobalDecl decl) {
  return isBaseVariant(decl) &&
         cast<CXXMethodDecl>(decl.getDecl())->getParent()->getNumVBases();
}

unsigned CIRGen::countHiddenParameters(GlobalDecl decl) {
  const auto *method = dyn_cast<CXXMethodDecl>(decl.getDecl());
  return method && method->isImplicitObjectMemberFunction() ? 1 + needsVTT(decl)
                                                            : 0;
}

bool CIRGen::takesArguments(GlobalDecl decl) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(decl.getDecl());
  return !constructor || !constructor->isInheritingConstructor() ||
         !isBaseVariant(decl) ||
         !constructor->getInheritedConstructor()
              .getShadowDecl()
              ->constructsVirtualBase();
}

/// Returns \p type with other parameters in front, and no qualifiers.
static const FunctionType *addParameters(ASTContext &ast,
                                         const FunctionProtoType *type,
                                         llvm::ArrayRef<QualType> hidden,
                                         QualType result, bool keepsOwn) {
  llvm::SmallVector<QualType, 8> parameters(hidden);
  llvm::SmallVector<FunctionType::ExtParameterInfo> details(hidden.size());
  FunctionProtoType::ExtProtoInfo info;
  info.ExtInfo = type->getExtInfo();
  info.AArch64SMEAttributes = type->getAArch64SMEAttributes();
  if (isNothrow(type))
    info.ExceptionSpec.Type = EST_BasicNoexcept;
  if (keepsOwn) {
    llvm::append_range(parameters, type->param_types());
    info.Variadic = type->isVariadic();
    if (type->hasExtParameterInfos()) {
      llvm::append_range(details, type->getExtParameterInfos());
      info.ExtParameterInfos = details.data();
    }
  }
  return ast.getFunctionType(result, parameters, info)->castAs<FunctionType>();
}

const FunctionType *CIRGen::getMethodType(ModuleGen &module,
                                          const CXXRecordDecl *record,
                                          const FunctionProtoType *type) {
  ASTContext &ast = module.ast;
  return addParameters(ast, type,
                       {ast.getPointerType(ast.getCanonicalTagType(record))},
                       type->getReturnType(), /*keepsOwn=*/true);
}

const FunctionType *CIRGen::getCalledType(ModuleGen &module, GlobalDecl decl) {
  const auto *function = cast<FunctionDecl>(decl.getDecl());
  const auto *type = function->getType()->castAs<FunctionType>();
  if (!countHiddenParameters(decl))
    return type;
  ASTContext &ast = module.ast;
  QualType object = ast.getPointerType(
      ast.getCanonicalTagType(cast<CXXMethodDecl>(function)->getParent()));
  llvm::SmallVector<QualType, 2> hidden = {object};
  if (needsVTT(decl))
    hidden.push_back(ast.getPointerType(ast.VoidPtrTy));
  bool returnsThis =
      llvm::is_contained({TargetCXXABI::GenericARM, TargetCXXABI::AppleARM64,
                          TargetCXXABI::WebAssembly},
                         module.target.getCXXABI().getKind()) &&
      isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
      !isDeletingVariant(decl);
  return addParameters(ast, cast<FunctionProtoType>(type), hidden,
                       returnsThis ? object : type->getReturnType(),
                       takesArguments(decl));
}

const FunctionType *CIRGen::getDefinedType(ModuleGen &module, GlobalDecl decl) {
  const FunctionType *type = getCalledType(module, decl);
  if (isa<FunctionProtoType>(type))
    return type;
  FunctionProtoType::ExtProtoInfo info;
  info.ExtInfo = type->getExtInfo();
  return module.ast.getFunctionType(type->getReturnType(), {}, info)
      ->castAs<FunctionType>();
}

//===----------------------------------------------------------------------===//
// Variants
//===----------------------------------------------------------------------===//

llvm::SmallVector<GlobalDecl, 3>
CIRGen::getVariants(const DeclaratorDecl *decl) {
  GlobalDecl complete = getGlobalDecl(decl);
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(decl))
    return {complete};
  llvm::SmallVector<GlobalDecl, 3> variants = {getBaseVariant(complete)};
  const auto *method = cast<CXXMethodDecl>(decl);
  if (isa<CXXDestructorDecl>(decl) || !method->getParent()->isAbstract())
    variants.push_back(complete);
  if (method->isVirtual())
    variants.push_back(complete.getWithDtorType(Dtor_Deleting));
  return variants;
}

GlobalDecl CIRGen::getBaseVariant(GlobalDecl decl) {
  if (isa<CXXConstructorDecl>(decl.getDecl()))
    return decl.getWithCtorType(Ctor_Base);
  return isa<CXXDestructorDecl>(decl.getDecl())
             ? decl.getWithDtorType(Dtor_Base)
             : decl;
}

/// Returns the definition of the structor \p decl, if the module is to have it
/// and may give it several names.
static const FunctionDecl *findShareable(ModuleGen &module,
                                         const CXXMethodDecl *decl) {
  if (!module.opts.CXXCtorDtorAliases || decl->getParent()->getNumVBases() ||
      !hasMangledName(module, decl))
    return nullptr;
  GlobalDecl base = getBaseVariant(getGlobalDecl(decl));
  const Decl *definition =
      module.definitions.find(module.symbols.getName(base), base).getDecl();
  return declaresSameEntity(definition, decl) ? cast<FunctionDecl>(definition)
                                              : nullptr;
}

bool CIRGen::hasOneBody(ModuleGen &module, const CXXMethodDecl *decl) {
  const FunctionDecl *definition = findShareable(module, decl);
  if (!definition)
    return false;
  LinkageKind linkage = getLinkage(module, definition, /*isDefined=*/true);
  return isDiscardable(linkage) || !isShared(linkage) ||
         hasComdatGroups(module);
}

/// Returns the destructor of a base, if to call that is all that \p decl does.
static GlobalDecl findSoleCallee(ModuleGen &module,
                                 const CXXDestructorDecl *decl) {
  const CXXRecordDecl *record = decl->getParent(), *sole = nullptr;
  // Without optimisation, a debugger is to see both.
  if (!module.optimizes() || !decl->hasTrivialBody() ||
      llvm::any_of(record->fields(), [](const FieldDecl *field) {
        return field->getType().isDestructedType();
      }))
    return {};
  for (const CXXBaseSpecifier &base : record->bases())
    if (base.getType().isDestructedType() &&
        std::exchange(sole, base.getType()->getAsCXXRecordDecl()))
      return {};
  auto getConvention = [](const FunctionDecl *function) {
    return function->getType()->castAs<FunctionType>()->getCallConv();
  };
  // A destructor that may not throw has to stop what the base's throws.
  auto mayThrow = [](const FunctionDecl *function) {
    return !isNothrow(function->getType()->castAs<FunctionType>());
  };
  if (!sole ||
      !module.ast.getASTRecordLayout(record)
           .getBaseClassOffset(sole)
           .isZero() ||
      getConvention(decl) != getConvention(sole->getDestructor()) ||
      (mayThrow(sole->getDestructor()) &&
       decl->getType()->castAs<FunctionProtoType>()->hasExceptionSpec() &&
       decl->getExceptionSpecType() != EST_NoexceptFalse))
    return {};
  return {sole->getDestructor(), Dtor_Base};
}

/// Returns another function that does just what the variant \p decl does.
static GlobalDecl findTwin(ModuleGen &module, GlobalDecl decl) {
  const auto *method = cast<CXXMethodDecl>(decl.getDecl());
  if (!isBaseVariant(decl))
    return !isDeletingVariant(decl) && hasOneBody(module, method)
               ? getBaseVariant(decl)
               : GlobalDecl();
  const auto *destructor = dyn_cast<CXXDestructorDecl>(method);
  GlobalDecl callee = destructor && !method->getParent()->getNumVBases()
                          ? findSoleCallee(module, destructor)
                          : GlobalDecl();
  return callee && findShareable(module, method) ? callee : GlobalDecl();
}

GlobalDecl CIRGen::getReplacement(ModuleGen &module, GlobalDecl decl) {
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(decl.getDecl()))
    return {};
  GlobalDecl twin = findTwin(module, decl);
  return twin && isDiscardable(getLinkage(
                     module,
                     cast<FunctionDecl>(decl.getDecl())->getDefinition(),
                     /*isDefined=*/true))
             ? twin
             : GlobalDecl();
}

bool CIRGen::shareBody(ModuleGen &module, GlobalDecl decl, cir::FuncOp op) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(decl.getDecl());
  const auto *destructor = dyn_cast<CXXDestructorDecl>(decl.getDecl());
  if (!constructor && !destructor)
    return false;
  if (GlobalDecl twin = findTwin(module, decl)) {
    Symbol target = module.symbols.get(twin);
    auto function = mlir::dyn_cast<cir::FuncOp>(target.op);
    // An alias needs a definition that the linker is sure to keep with it.
    if (!isBaseVariant(decl) ||
        (function && !function.isDeclaration() && !isShared(op.getLinkage()) &&
         function.getLinkage() == LinkageKind::ExternalLinkage)) {
      makeAlias(module, op, target.name);
      return true;
    }
  }
  if (isShared(op.getLinkage()) && !isDiscardable(op.getLinkage()) &&
      hasOneBody(module, cast<CXXMethodDecl>(decl.getDecl()))) {
    auto &mangler = cast<ItaniumMangleContext>(module.symbols.getMangler());
    op.setComdat(true);
    op.setComdatName(Symbols::spell([&](llvm::raw_ostream &stream) {
      if (constructor)
        mangler.mangleCXXCtorComdat(constructor, stream);
      else
        mangler.mangleCXXDtorComdat(destructor, stream);
    }));
  }
  return false;
}
