//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Applies `no_sanitize` attributes and ignore lists.
//
//===----------------------------------------------------------------------===//

#include "Sanitizers.h"
#include "CheckReport.h"
#include "clang/Basic/NoSanitizeList.h"

using namespace clang;
using namespace clang::CIRGen;

static constexpr SanitizerMask anyAddress =
    SanitizerKind::Address | SanitizerKind::KernelAddress;
static constexpr SanitizerMask anyHWAddress =
    SanitizerKind::HWAddress | SanitizerKind::KernelHWAddress;
static constexpr SanitizerMask anyMemory =
    SanitizerKind::Memory | SanitizerKind::KernelMemory;

/// Returns the sanitizers that the attributes of \p decl turn off.
static SanitizerMask getExempted(const Decl *decl) {
  if (decl->hasAttr<DisableSanitizerInstrumentationAttr>())
    return anyAddress | anyHWAddress | anyMemory | SanitizerKind::Thread;
  SanitizerMask mask;
  for (const auto *attr : decl->specific_attrs<NoSanitizeAttr>())
    mask |= attr->getMask();
  for (SanitizerMask family : {anyAddress, anyHWAddress})
    if (mask & family)
      mask |= family;
  return mask;
}

/// Returns whether an ignore list names the source of \p decl for \p kind.
static bool isInIgnoredFile(ModuleGen &module, SanitizerMask kind,
                            const Decl *decl) {
  const NoSanitizeList &list = module.ast.getNoSanitizeList();
  const SourceManager &sources = module.ast.getSourceManager();
  OptionalFileEntryRef main =
      sources.getFileEntryRefForID(sources.getMainFileID());
  return (main && list.containsMainFile(kind, main->getName())) ||
         list.containsLocation(kind, decl->getLocation());
}

SanitizerSet CIRGen::applySanitizers(ModuleGen &module, cir::FuncOp op,
                                     const FunctionDecl *decl) {
  if (decl->hasAttr<DisableSanitizerInstrumentationAttr>())
    module.addLLVMAttr(op, "disable_sanitizer_instrumentation");
  SanitizerSet enabled = module.lang.Sanitize;
  if (enabled.empty() && !module.opts.hasSanitizeCoverage())
    return enabled;
  enabled.clear(getExempted(decl));
  for (unsigned bit : llvm::seq<unsigned>(SanitizerKind::SO_Count)) {
    SanitizerMask kind = SanitizerMask::bitPosToMask(bit);
    if (enabled.hasOneOf(kind) &&
        (module.ast.getNoSanitizeList().containsFunction(kind, op.getName()) ||
         isInIgnoredFile(module, kind, decl)))
      enabled.clear(kind);
  }

  static constexpr std::pair<SanitizerMask, llvm::StringLiteral> marks[] = {
      {anyAddress, "sanitize_address"},
      {SanitizerKind::Thread, "sanitize_thread"},
      {anyHWAddress, "sanitize_hwaddress"},
      {anyMemory, "sanitize_memory"},
      {SanitizerKind::SafeStack, "safestack"},
      {SanitizerKind::ShadowCallStack, "shadowcallstack"},
      {SanitizerKind::Fuzzer | SanitizerKind::FuzzerNoLink, "optforfuzzing"}};
  for (auto [kinds, name] : marks)
    if (enabled.hasOneOf(kinds))
      module.addLLVMAttr(op, name);
  if (module.lang.Sanitize.has(SanitizerKind::LocalBounds) &&
      !enabled.has(SanitizerKind::LocalBounds))
    module.addLLVMAttr(op, "nosanitize_bounds");
  if (llvm::any_of(decl->specific_attrs<NoSanitizeAttr>(),
                   std::mem_fn(&NoSanitizeAttr::hasCoverage)))
    module.addLLVMAttr(op, "nosanitize_coverage");

  const auto *method = dyn_cast<CXXMethodDecl>(decl);
  if (enabled.has(SanitizerKind::Function) &&
      !(method && method->isImplicitObjectMemberFunction()))
    module.addMetadata(
        op, "func_sanitize",
        module.getNode({module.attrs.getI32IntegerAttr(functionMarker),
                        module.attrs.getI32IntegerAttr(
                            module.getCheckData().getHash(decl->getType()))}));
  return enabled;
}

void CIRGen::applySanitizers(ModuleGen &module, cir::GlobalOp op,
                             const VarDecl *decl, bool isDynamic) {
  SanitizerMask kinds = module.lang.Sanitize.Mask & (anyAddress | anyHWAddress);
  if (!kinds)
    return;
  const NoSanitizeList &list = module.ast.getNoSanitizeList();
  QualType element = module.ast.getBaseElementType(decl->getType())
                         .getCanonicalType()
                         .getUnqualifiedType();
  if (getExempted(decl) & kinds || list.containsGlobal(kinds, op.getName()) ||
      isInIgnoredFile(module, kinds, decl) ||
      (element->isRecordType() &&
       list.containsType(kinds,
                         element.getAsString(module.ast.getPrintingPolicy()))))
    module.addLLVMAttr(op, kinds & anyAddress ? "no_sanitize_address"
                                              : "no_sanitize_hwaddress");
  // Another file's initialiser must not use it before this file's has run.
  else if (kinds & anyAddress && module.lang.CPlusPlus &&
           !decl->isStaticLocal() && !decl->getTLSKind() && isDynamic &&
           !list.containsGlobal(kinds, op.getName(), "init") &&
           !list.containsLocation(kinds, decl->getLocation(), "init"))
    module.addLLVMAttr(op, "sanitize_address_dyninit");
}
