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
      module.target.getCXXABI().getKind() == TargetCXXABI::GenericARM &&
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

/// Returns how the complete variant of the structor \p method is defined.
static Sharing getCompleteSharing(ModuleGen &module,
                                  const CXXMethodDecl *method) {
  if (!module.opts.CXXCtorDtorAliases || method->getParent()->getNumVBases() ||
      !hasMangledName(module, method))
    return Sharing::None;
  GlobalDecl base = getBaseVariant(getGlobalDecl(method));
  GlobalDecl definition =
      module.definitions.find(module.symbols.getName(base), base);
  if (!declaresSameEntity(definition.getDecl(), method))
    return Sharing::None;
  LinkageKind linkage = getLinkage(
      module, cast<FunctionDecl>(definition.getDecl()), /*isDefined=*/true);
  if (isDiscardable(linkage))
    return Sharing::Replaced;
  // Only ELF has a comdat that is named for neither symbol.
  return !isShared(linkage) || module.target.getTriple().isOSBinFormatELF()
             ? Sharing::Alias
             : Sharing::None;
}

Sharing CIRGen::getSharing(ModuleGen &module, GlobalDecl decl) {
  if (decl == getBaseVariant(decl) || isDeletingVariant(decl))
    return Sharing::None;
  return getCompleteSharing(module, cast<CXXMethodDecl>(decl.getDecl()));
}

bool CIRGen::shareBody(ModuleGen &module, GlobalDecl decl, cir::FuncOp op) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(decl.getDecl());
  const auto *destructor = dyn_cast<CXXDestructorDecl>(decl.getDecl());
  if ((!constructor && !destructor) ||
      getCompleteSharing(module, cast<CXXMethodDecl>(decl.getDecl())) !=
          Sharing::Alias)
    return false;
  if (!isBaseVariant(decl) && !isDeletingVariant(decl)) {
    op.setAliaseeAttr(module.symbols.get(getBaseVariant(decl)).name);
    op.setComdat(false);
    return true;
  }
  if (isShared(op.getLinkage())) {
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
