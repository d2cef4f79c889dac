//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides how a symbol links, from its declaration, the object format and the
// relocation model.
//
//===----------------------------------------------------------------------===//

#include "Linkage.h"
#include "Function/Annotations.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;
using Kind = cir::GlobalLinkageKind;

bool CIRGen::hasMangledName(ModuleGen &module, const DeclaratorDecl *decl) {
  if (!module.lang.CPlusPlus)
    return false;
  decl = cast<DeclaratorDecl>(decl->getMostRecentDecl());
  return !decl->hasAttr<AsmLabelAttr>() && !decl->hasAttr<WeakRefAttr>() &&
         module.symbols.getMangler().shouldMangleCXXName(decl);
}

bool CIRGen::isDiscardable(Kind linkage) {
  return llvm::is_contained({Kind::InternalLinkage, Kind::PrivateLinkage,
                             Kind::LinkOnceAnyLinkage, Kind::LinkOnceODRLinkage,
                             Kind::AvailableExternallyLinkage},
                            linkage);
}

bool CIRGen::isShared(Kind linkage) {
  return llvm::is_contained({Kind::LinkOnceAnyLinkage, Kind::LinkOnceODRLinkage,
                             Kind::WeakAnyLinkage, Kind::WeakODRLinkage},
                            linkage);
}

static bool isCommon(ModuleGen &module, const VarDecl *decl) {
  return !module.lang.CPlusPlus &&
         (!module.opts.NoCommon || decl->hasAttr<CommonAttr>()) &&
         !decl->hasAttr<NoCommonAttr>() && !decl->hasInit() &&
         !decl->getTLSKind() && !decl->hasAttr<SectionAttr>() &&
         !decl->hasAttr<AliasAttr>() &&
         !decl->hasAttr<PragmaClangBSSSectionAttr>() &&
         !decl->hasAttr<PragmaClangDataSectionAttr>() &&
         !decl->hasAttr<PragmaClangRelroSectionAttr>() &&
         !decl->hasAttr<PragmaClangRodataSectionAttr>() &&
         !decl->hasAttr<WeakImportAttr>();
}

Kind CIRGen::getLinkage(ModuleGen &module, const DeclaratorDecl *decl,
                        bool isDefined) {
  const auto *latest = cast<ValueDecl>(decl->getMostRecentDecl());
  if (!isDefined)
    return latest->isWeak() ? Kind::ExternalWeakLinkage : Kind::ExternalLinkage;
  if (module.shader)
    return Kind::InternalLinkage;
  const auto *variable = dyn_cast<VarDecl>(decl);
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (variable ? variable->isStaticLocal() && !module.lang.CPlusPlus
               : function->isInlineBuiltinDeclaration())
    return Kind::InternalLinkage;

  GVALinkage linkage = variable ? module.ast.GetGVALinkageForVariable(variable)
                                : module.ast.GetGVALinkageForFunction(function);
  // `#pragma weak a = b` exports `a` even if `b` is static.
  if (linkage == GVA_Internal &&
      !(decl->hasAttr<WeakAttr>() && decl->hasAttr<AliasAttr>()))
    return Kind::InternalLinkage;
  if (decl->hasAttr<WeakAttr>())
    return Kind::WeakAnyLinkage;
  // No other file is sure to have the versions that a resolver names.
  if (linkage == GVA_AvailableExternally && function &&
      function->isMultiVersion())
    return Kind::LinkOnceAnyLinkage;
  if (linkage == GVA_AvailableExternally)
    return decl->hasDefiningAttr() ? Kind::ExternalLinkage
                                   : Kind::AvailableExternallyLinkage;
  if (linkage == GVA_DiscardableODR)
    return Kind::LinkOnceODRLinkage;
  if (linkage == GVA_StrongODR || decl->hasAttr<SelectAnyAttr>())
    return Kind::WeakODRLinkage;
  return variable && isCommon(module, variable) ? Kind::CommonLinkage
                                                : Kind::ExternalLinkage;
}

/// Returns whether the symbol is sure to resolve inside the linked object.
template <typename OpT>
static bool isDSOLocal(ModuleGen &module, OpT op, bool isDefined,
                       bool isThreadLocal) {
  constexpr bool isFunction = std::is_same_v<OpT, cir::FuncOp>;
  const llvm::Triple &triple = module.target.getTriple();
  const CodeGenOptions &opts = module.opts;
  bool mayBeNull = op.getLinkage() == Kind::ExternalWeakLinkage;
  if (op.getLinkage() == Kind::InternalLinkage ||
      (op.getGlobalVisibility() && !mayBeNull))
    return true;
  if (op.getDllStorage() == cir::DLLStorage::Import)
    return false;
  if (triple.isOSBinFormatCOFF()) {
    bool mayBeImported = triple.isOSCygMing() && opts.AutoImport &&
                         !isFunction && !isDefined &&
                         (!isThreadLocal || opts.EmulatedTLS);
    return !mayBeNull && !mayBeImported;
  }
  if (!triple.isOSBinFormatELF())
    return false;

  bool isStatic = opts.RelocationModel == llvm::Reloc::Static;
  if (!isStatic && !module.lang.PIE)
    return isFunction && isDefined &&
           op.getLinkage() == Kind::ExternalLinkage &&
           !module.lang.SemanticInterposition &&
           !module.lang.HalfNoSemanticInterposition;
  if (isDefined)
    return true;
  // An undefined symbol is local only through a copy relocation or a PLT entry.
  if ((mayBeNull && opts.RelocationModel == llvm::Reloc::PIC_) ||
      triple.isPPC64() || !opts.DirectAccessExternalData)
    return false;
  return isFunction ? isStatic && !opts.NoPLT : !isThreadLocal;
}

/// Sets all that follows from \p linkage, but for `dso_local`.
template <typename OpT>
static void applyLinkage(ModuleGen &module, OpT op, Kind linkage,
                         LinkageInfo info, bool isDefined) {
  op.setLinkage(linkage);
  bool isLocal = linkage == Kind::InternalLinkage;
  op.setSymVisibilityAttr(
      isLocal || !isDefined ? module.attrs.getStringAttr("private") : nullptr);
  if (linkage == Kind::LinkOnceODRLinkage || linkage == Kind::WeakODRLinkage)
    op.setComdat(module.target.getTriple().supportsCOMDAT());
  if (!isLocal && info.getVisibility() != DefaultVisibility &&
      ((isDefined && linkage != Kind::AvailableExternallyLinkage) ||
       info.isVisibilityExplicit() || module.lang.SetVisibilityForExternDecls))
    op.setGlobalVisibility(info.getVisibility() == HiddenVisibility
                               ? cir::VisibilityKind::Hidden
                               : cir::VisibilityKind::Protected);
}

void CIRGen::setLinkage(ModuleGen &module, cir::FuncOp op, Kind linkage,
                        LinkageInfo visibility, bool isDefined) {
  applyLinkage(module, op, linkage, visibility, isDefined);
  op.setDsoLocal(isDSOLocal(module, op, isDefined, false));
}

void CIRGen::setLinkage(ModuleGen &module, cir::GlobalOp op, Kind linkage,
                        LinkageInfo visibility, bool isDefined) {
  applyLinkage(module, op, linkage, visibility, isDefined);
  op.setDsoLocal(
      isDSOLocal(module, op, isDefined, op.getTlsModel().has_value()));
}

template <typename OpT>
static void setCommonProperties(ModuleGen &module, OpT op,
                                const DeclaratorDecl *decl, bool isDefined,
                                bool isThreadLocal) {
  module.attributes.check(decl, isDefined && !decl->hasDefiningAttr());
  Kind linkage = getLinkage(module, decl, isDefined);
  LinkageInfo info = decl->getLinkageAndVisibility();
  applyLinkage(module, op, linkage, info, isDefined);
  bool isDefinedHere = isDefined && linkage != Kind::AvailableExternallyLinkage;
  if (linkage != Kind::InternalLinkage) {
    if (decl->hasAttr<DLLImportAttr>())
      op.setDllStorage(cir::DLLStorage::Import);
    else if (isDefinedHere && decl->hasAttr<DLLExportAttr>())
      op.setDllStorage(cir::DLLStorage::Export);
    if (op.getDllStorage() && info.isVisibilityExplicit() &&
        info.getVisibility() == HiddenVisibility)
      module.error(decl->getLocation(),
                   "a hidden symbol cannot be imported or exported");
  }
  op.setDsoLocal(!decl->hasAttr<WeakRefAttr>() &&
                 isDSOLocal(module, op, isDefinedHere, isThreadLocal));

  if (!decl->hasAttrs() || module.shader)
    return;
  if (const auto *segment = decl->getAttr<CodeSegAttr>())
    op.setSection(segment->getName());
  else if (const auto *section = decl->getAttr<SectionAttr>())
    op.setSection(section->getName());
  op.setUsed(isDefined && decl->hasAttr<UsedAttr>());
  op.setRetain(isDefined && decl->hasAttr<RetainAttr>());
  op.setAnnotationsAttr(getAnnotations(module, decl));
}

void CIRGen::setLinkage(ModuleGen &module, cir::FuncOp op,
                        const FunctionDecl *decl, bool isDefined) {
  setCommonProperties(module, op, decl, isDefined, false);
  if (const auto *section = decl->getAttr<PragmaClangTextSectionAttr>();
      section && isDefined && !op.getSection())
    op.setSection(section->getName());
}

void CIRGen::setRuntimeLinkage(ModuleGen &module, cir::FuncOp op) {
  op.setSymVisibility("private");
  op.setDsoLocal(isDSOLocal(module, op, false, false));
}

cir::TLSModel CIRGen::getTLSModel(ModuleGen &module, const VarDecl *decl) {
  const auto *attr = decl->getAttr<TLSModelAttr>();
  // The command line's enumeration has the same order.
  if (!attr)
    return static_cast<cir::TLSModel>(module.opts.getDefaultTLSModel());
  return llvm::StringSwitch<cir::TLSModel>(attr->getModel())
      .Case("local-dynamic", cir::TLSModel::LocalDynamic)
      .Case("initial-exec", cir::TLSModel::InitialExec)
      .Case("local-exec", cir::TLSModel::LocalExec)
      .Default(cir::TLSModel::GeneralDynamic);
}

template <typename AttrT>
static void addPragmaSection(ModuleGen &module, cir::GlobalOp op,
                             const VarDecl *decl, llvm::StringRef key) {
  if (const auto *attr = decl->getAttr<AttrT>())
    module.addLLVMAttr(op, key, module.attrs.getStringAttr(attr->getName()));
}

void CIRGen::setLinkage(ModuleGen &module, cir::GlobalOp op,
                        const VarDecl *decl, bool isDefined) {
  bool isThreadLocal = decl->getTLSKind() != VarDecl::TLS_None;
  setCommonProperties(module, op, decl, isDefined, isThreadLocal);
  if (isThreadLocal)
    op.setTlsModel(getTLSModel(module, decl));
  // Other files reach it only through a wrapper, whose convention CIR lacks.
  if (decl->getTLSKind() == VarDecl::TLS_Dynamic && !decl->isStaticLocal() &&
      decl->isExternallyVisible() && module.target.getTriple().isOSDarwin())
    module.unsupported(
        decl->getLocation(),
        "'thread_local' with external linkage on Apple's systems");
  if (const auto *attr = decl->getAttr<CodeModelAttr>())
    module.addLLVMAttr(
        op, attr->getModel() == llvm::CodeModel::Large    ? "code_model_large"
            : attr->getModel() == llvm::CodeModel::Medium ? "code_model_medium"
                                                          : "code_model_small");
  if (!isDefined)
    return;
  if (module.opts.KeepPersistentStorageVariables ||
      (module.opts.KeepStaticConsts && decl->isFileVarDecl() &&
       decl->getType().isConstQualified()))
    op.setUsed(true);
  addPragmaSection<PragmaClangBSSSectionAttr>(module, op, decl, "bss-section");
  addPragmaSection<PragmaClangDataSectionAttr>(module, op, decl,
                                               "data-section");
  addPragmaSection<PragmaClangRodataSectionAttr>(module, op, decl,
                                                 "rodata-section");
  addPragmaSection<PragmaClangRelroSectionAttr>(module, op, decl,
                                                "relro-section");
}

void CIRGen::makeAlias(ModuleGen &module, cir::FuncOp op,
                       mlir::FlatSymbolRefAttr target) {
  op.setAliaseeAttr(target);
  op.setComdat(false);
  // In a shared library, only a real function gets a local name to be reached
  // by.
  if (module.target.getTriple().isOSBinFormatELF() &&
      module.opts.RelocationModel != llvm::Reloc::Static && !module.lang.PIE &&
      op.getLinkage() != Kind::InternalLinkage && !op.getGlobalVisibility())
    op.setDsoLocal(false);
}
