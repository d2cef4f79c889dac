//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The features of the processor that a function may use, and that its callees
// need.
//
//===----------------------------------------------------------------------===//

#include "TargetFeatures.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::CIRGen;

static llvm::StringMap<bool> getFeatures(ASTContext &ast, GlobalDecl decl) {
  llvm::StringMap<bool> features;
  ast.getFunctionFeatureMap(features, decl);
  return features;
}

std::string CIRGen::getFeatureString(ModuleGen &module, GlobalDecl decl) {
  std::vector<std::string> features;
  for (const auto &entry : getFeatures(module.ast, decl))
    if (!module.target.isReadOnlyFeature(entry.first()))
      features.push_back((entry.second ? "+" : "-") + entry.first().str());
  llvm::sort(features);
  return llvm::join(features, ",");
}

bool CIRGen::checkBuiltinFeatures(FunctionGen &f, const CallExpr *e,
                                  const FunctionDecl *callee, unsigned id) {
  llvm::StringRef required = f.ast.BuiltinInfo.getRequiredFeatures(id);
  if (required.empty() || Builtin::evaluateRequiredTargetFeatures(
                              required, getFeatures(f.ast, f.global)))
    return true;
  f.module.diags.Report(e->getBeginLoc(), diag::err_builtin_needs_feature)
      << callee->getDeclName() << required;
  return false;
}

void CIRGen::checkVectorFeatures(FunctionGen &f, const CallExpr *e,
                                 const FunctionDecl *callee) {
  const llvm::Triple &triple = f.module.target.getTriple();
  if (triple.getArch() != llvm::Triple::x86_64 || triple.isOSWindows() ||
      f.module.hasFailed())
    return;
  auto reports = [&](QualType type, bool isArgument) {
    if (!type->isVectorType() || f.module.getSize(type) <= 16)
      return false;
    llvm::StringRef feature = f.module.getSize(type) > 32 ? "avx512f" : "avx";
    bool inCaller = getFeatures(f.ast, f.global).lookup(feature);
    bool inCallee = getFeatures(f.ast, getGlobalDecl(callee)).lookup(feature);
    if (inCaller && inCallee)
      return false;
    f.module.diags.Report(e->getExprLoc(),
                          inCaller == inCallee
                              ? diag::warn_avx_calling_convention
                              : diag::err_avx_calling_convention)
        << isArgument << type << feature;
    return true;
  };
  for (const Expr *arg : e->arguments())
    if (reports(arg->getType(), /*isArgument=*/true))
      return;
  reports(callee->getReturnType(), /*isArgument=*/false);
}

void CIRGen::checkInlineFeatures(FunctionGen &f, const CallExpr *e,
                                 const FunctionDecl *callee) {
  const auto *attr = callee->getAttr<TargetAttr>();
  if (!callee->hasAttr<AlwaysInlineAttr>() || callee->isMultiVersion() ||
      (!attr && !f.decl->hasAttr<TargetAttr>()))
    return;

  // The error names a feature that the callee spells out, if one is missing.
  llvm::SmallVector<llvm::StringRef> candidates;
  if (attr)
    attr->getFeaturesStr().split(candidates, ',');
  llvm::StringMap<bool> needed = getFeatures(f.ast, getGlobalDecl(callee));
  llvm::append_range(candidates, needed.keys());
  llvm::StringMap<bool> available = getFeatures(f.ast, f.global);
  const auto *missing = llvm::find_if(candidates, [&](llvm::StringRef name) {
    return needed.lookup(name) && !available.lookup(name);
  });
  if (missing != candidates.end())
    f.module.diags.Report(e->getBeginLoc(), diag::err_function_needs_feature)
        << f.decl->getDeclName() << callee->getDeclName() << *missing;
}
