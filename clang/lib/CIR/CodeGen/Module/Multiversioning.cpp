//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Functions with a version for each kind of x86 processor, by the attributes
// `target` and `target_clones`. Callers go through an ifunc, whose resolver
// picks a version when the program is loaded.
//
//===----------------------------------------------------------------------===//

#include "Builtins/X86/CPUFeatures.h"
#include "TargetFeatures.h"

using namespace clang;
using namespace clang::CIRGen;

namespace {
/// What a version needs of the processor. The default needs nothing.
struct Requirement {
  llvm::StringRef cpu;
  llvm::SmallVector<llvm::StringRef, 4> features;

  bool isDefault() const { return cpu.empty() && features.empty(); }
};
} // namespace

static Requirement getRequirement(GlobalDecl version) {
  const Decl *decl = version.getDecl();
  const auto *clones = decl->getAttr<TargetClonesAttr>();
  llvm::StringRef text =
      clones ? clones->getFeatureStr(version.getMultiVersionIndex())
             : decl->getAttr<TargetAttr>()->getFeaturesStr();
  Requirement requirement;
  for (llvm::StringRef item : llvm::split(text, ',')) {
    item = item.trim();
    if (item.consume_front("arch="))
      requirement.cpu = item;
    else if (item != "default")
      requirement.features.push_back(item);
  }
  return requirement;
}

static llvm::APInt getPriority(const TargetInfo &target, GlobalDecl version) {
  Requirement requirement = getRequirement(version);
  if (!requirement.cpu.empty())
    requirement.features.push_back(requirement.cpu);
  return target.getFMVPriority(requirement.features);
}

/// Returns whether the target can have \p decl, and reports it if not.
static bool canDispatch(ModuleGen &module, const FunctionDecl *decl) {
  if (decl->isCPUDispatchMultiVersion() || decl->isCPUSpecificMultiVersion())
    module.unsupported(decl->getLocation(), "'cpu_dispatch' or 'cpu_specific'");
  else if (isa<CXXConstructorDecl, CXXDestructorDecl>(decl))
    module.unsupported(decl->getLocation(),
                       "a constructor or destructor with several versions");
  else if (!module.target.getTriple().isX86() || !module.target.supportsIFunc())
    module.unsupported(decl->getLocation(),
                       "a function with several versions, on this target,");
  return !module.hasFailed();
}

std::string Symbols::getVersionSuffix(GlobalDecl version) {
  if (!canDispatch(module, cast<FunctionDecl>(version.getDecl())))
    return "";
  auto [cpu, features] = getRequirement(version);
  llvm::sort(features, [&](llvm::StringRef a, llvm::StringRef b) {
    return module.target.getFMVPriority(a).ugt(module.target.getFMVPriority(b));
  });
  std::string arch = ("arch_" + cpu).str();
  if (!cpu.empty())
    features.insert(features.begin(), arch);
  std::string name = llvm::join(features, "_");
  if (version.getDecl()->hasAttr<TargetClonesAttr>())
    return "." + (name.empty() ? "default" : name) + "." +
           llvm::utostr(version.getMultiVersionIndex());
  return name.empty() ? "" : "." + name;
}

static Value emitTest(ModuleGen &module, Builder &builder,
                      Requirement requirement) {
  // A level such as x86-64-v3 is a set of features, and not a model.
  if (requirement.cpu.starts_with("x86-64"))
    requirement.features.push_back(std::exchange(requirement.cpu, {}));
  Value test = emitCPUSupports(module, builder, requirement.features);
  if (requirement.cpu.empty())
    return test;
  return builder.createBinary<cir::AndOp>(
      test, emitCPUIs(module, builder, requirement.cpu));
}

void Symbols::addResolver(Symbol dispatcher,
                          llvm::MutableArrayRef<Version> versions) {
  const auto *decl = cast<FunctionDecl>(versions.front().first.getDecl());
  auto ifunc = mlir::cast<cir::FuncOp>(dispatcher.op);
  Builder builder(module.context);
  builder.loc = ifunc.getLoc();
  llvm::StringRef base = dispatcher.name.getValue();
  base.consume_back(".ifunc");
  Symbol symbol = getRuntimeFunction(
      (base + ".resolver").str(),
      module.ast.getFunctionType(module.ast.VoidPtrTy, {}, {}));
  auto resolver = mlir::cast<cir::FuncOp>(symbol.op);
  ifunc.setResolverAttr(symbol.name);

  // Every file that calls the function has a copy of both.
  bool isLocal = !decl->isExternallyVisible();
  for (cir::FuncOp op : {ifunc, resolver}) {
    op.setLinkage(isLocal ? cir::GlobalLinkageKind::InternalLinkage
                          : cir::GlobalLinkageKind::WeakODRLinkage);
    op.setSymVisibilityAttr(isLocal ? builder.getStringAttr("private")
                                    : nullptr);
    op.setDsoLocal(ifunc.getDsoLocal());
    op.setGlobalVisibilityAttr(ifunc.getGlobalVisibilityAttr());
  }
  resolver.setComdat(!isLocal && module.target.getTriple().supportsCOMDAT());
  // It runs before any sanitizer has started.
  module.addLLVMAttr(resolver, "disable_sanitizer_instrumentation");

  llvm::sort(versions, [&](const Version &a, const Version &b) {
    if (getRequirement(a.first).isDefault() ||
        getRequirement(b.first).isDefault())
      return !getRequirement(a.first).isDefault();
    return getPriority(module.target, a.first)
        .ugt(getPriority(module.target, b.first));
  });
  builder.openRegion(resolver.getBody());
  emitCPUInit(module, builder);
  for (const Version &version : versions) {
    auto choose = [&] {
      auto address =
          builder.make<cir::GetGlobalOp>(version.second.getPointerType());
      address.setNameAttr(version.second.name);
      builder.make<cir::ReturnOp>(
          {}, builder.createBitcast(address, builder.voidPtrType));
    };
    Requirement requirement = getRequirement(version.first);
    if (requirement.isDefault())
      return choose();
    builder.createIf(emitTest(module, builder, requirement), choose);
  }
  builder.make<cir::TrapOp>();
}

Symbol Symbols::getDispatcher(const FunctionDecl *decl) {
  std::string name = getBaseName(decl) + ".ifunc";
  if (Symbol existing = byName.lookup(name); existing.op)
    return existing;
  Symbol dispatcher = declare(name, decl, /*isDefined=*/true);
  if (!canDispatch(module, decl))
    return dispatcher;
  llvm::SmallVector<Version> versions;
  module.ast.forEachMultiversionedFunctionVersion(
      decl, [&](const FunctionDecl *version) {
        versions.emplace_back(version, getNamed(getName(version), version));
      });
  addResolver(dispatcher, versions);
  return dispatcher;
}

void Symbols::defineClones(const FunctionDecl *decl, Symbol dispatcher) {
  if (!canDispatch(module, decl))
    return;
  const auto *attr = decl->getAttr<TargetClonesAttr>();
  llvm::SmallVector<Version> versions;
  for (unsigned index : llvm::seq(attr->featuresStrs_size())) {
    if (!attr->isFirstOfVersion(index))
      continue;
    GlobalDecl version(decl, index);
    Symbol clone = declare(getBaseName(decl) + getVersionSuffix(version), decl,
                           /*isDefined=*/true);
    emitFunction(module, version, mlir::cast<cir::FuncOp>(clone.op));
    clone.op->setDiscardableAttr(
        "cir.target-features",
        module.attrs.getStringAttr(getFeatureString(module, version)));
    if (llvm::StringRef cpu = getRequirement(version).cpu; !cpu.empty())
      for (llvm::StringRef name : {"cir.target-cpu", "cir.tune-cpu"})
        clone.op->setDiscardableAttr(name, module.attrs.getStringAttr(cpu));
    versions.emplace_back(version, clone);
  }
  addResolver(dispatcher, versions);
}
