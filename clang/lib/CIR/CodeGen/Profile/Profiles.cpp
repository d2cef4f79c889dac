//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gets each function's counters from Clang's generator, and copies its tables
// into CIR, so that a `.cir` file holds them too.
//
//===----------------------------------------------------------------------===//

#include "Profiles.h"
#include "Itanium/Structors.h"
#include "Module/Linkage.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/ProfileData/InstrProf.h"

using namespace clang;
using namespace clang::CIRGen;
using llvm::GlobalValue;

static constexpr std::pair<LinkageKind, GlobalValue::LinkageTypes> linkages[] =
    {{LinkageKind::ExternalLinkage, GlobalValue::ExternalLinkage},
     {LinkageKind::AvailableExternallyLinkage,
      GlobalValue::AvailableExternallyLinkage},
     {LinkageKind::LinkOnceAnyLinkage, GlobalValue::LinkOnceAnyLinkage},
     {LinkageKind::LinkOnceODRLinkage, GlobalValue::LinkOnceODRLinkage},
     {LinkageKind::WeakAnyLinkage, GlobalValue::WeakAnyLinkage},
     {LinkageKind::WeakODRLinkage, GlobalValue::WeakODRLinkage},
     {LinkageKind::InternalLinkage, GlobalValue::InternalLinkage},
     {LinkageKind::PrivateLinkage, GlobalValue::PrivateLinkage}};

/// Returns the row of `linkages` that has \p linkage, which a definition has.
template <typename LinkageT> static auto findRow(LinkageT linkage) {
  const auto *row = llvm::find_if(
      linkages, [&](auto pair) { return std::get<LinkageT>(pair) == linkage; });
  assert(row != std::end(linkages) && "not the linkage of a definition");
  return *row;
}

//===----------------------------------------------------------------------===//
// Counters
//===----------------------------------------------------------------------===//

const Counters &Profiles::assign(GlobalDecl decl, llvm::StringRef name,
                                 cir::FuncOp op) {
  auto [entry, isNew] = byName.try_emplace(name);
  if (!isNew)
    return entry->second;
  llvm::Module &stock = *module.classifier.getGenerator().GetModule();
  llvm::Function *stub = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(stock.getContext()), false),
      findRow(op.getLinkage()).second, name, stock);
  if (decl.getDecl()->hasAttr<NoProfileFunctionAttr>())
    stub->addFnAttr(llvm::Attribute::NoProfile);
  entry->second = assignCounters(module, decl, *stub);
  for (llvm::StringRef kind :
       {llvm::StringRef("prof"), llvm::getPGOFuncNameMetadataName()})
    if (const llvm::MDNode *node = stub->getMetadata(kind))
      module.addMetadata(
          op, kind, mlir::cast<cir::MDNodeAttr>(module.convertMetadata(node)));
  stub->eraseFromParent();
  return entry->second;
}

const Counters *Profiles::assign(GlobalDecl decl, cir::FuncOp op) {
  const Counters *counters = &assign(decl, op.getSymName(), op);
  // In stock Clang this variant only calls the other. Here it has the body too.
  if (!counters->size && isa<CXXConstructorDecl>(decl.getDecl())) {
    GlobalDecl base = getBaseVariant(decl);
    counters = &assign(base, module.symbols.getName(base), op);
  }
  return counters->size ? counters : nullptr;
}

//===----------------------------------------------------------------------===//
// Coverage
//===----------------------------------------------------------------------===//

void Profiles::noteUnused(const Decl *decl) {
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(decl)) {
    for (const Decl *member : cast<DeclContext>(decl)->decls())
      noteUnused(member);
    return;
  }
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (!function || function->isFromASTFile() ||
      function->getLexicalDeclContext()->isDependentContext())
    return;
  // Stock Clang reports these only if their class holds their definition.
  bool isInClass = function->getLexicalDeclContext()->isRecord() &&
                   !function->isTemplateInstantiation();
  if (isInClass ||
      !(isa<CXXConstructorDecl, CXXDestructorDecl>(function) ||
        function->isImmediateFunction() || function->isTemplated()))
    noteForCoverage(module, function);
}

void Profiles::noteUnused(const ParsedDecls &parsed) {
  if (module.opts.CoverageMapping)
    for (size_t i = 0; i < parsed.decls.size(); ++i)
      noteUnused(parsed.decls[i]);
}

mlir::TypedAttr Profiles::convert(const llvm::Constant *value) {
  mlir::Type byte = module.types.getInt(8, false);
  if (const auto *number = dyn_cast<llvm::ConstantInt>(value))
    return cir::IntAttr::get(module.types.getInt(number->getBitWidth(), false),
                             number->getValue());
  if (const auto *table = dyn_cast<llvm::GlobalVariable>(value))
    return cir::GlobalViewAttr::get(cir::PointerType::get(byte),
                                    import(*table).name, mlir::ArrayAttr(), 0);
  if (const auto *text = dyn_cast<llvm::ConstantDataArray>(value))
    return cir::ConstArrayAttr::get(
        cir::ArrayType::get(byte, text->getNumElements()),
        module.attrs.getStringAttr(text->getAsString()));

  llvm::SmallVector<mlir::Attribute> parts;
  llvm::SmallVector<mlir::Type> types;
  while (const llvm::Constant *part =
             value->getAggregateElement(parts.size())) {
    mlir::TypedAttr converted = convert(part);
    parts.push_back(converted);
    types.push_back(converted.getType());
  }
  if (const auto *record = dyn_cast<llvm::StructType>(value->getType()))
    return cir::ConstRecordAttr::get(
        cir::StructType::get(module.context, {types, {}, record->isPacked()}),
        module.attrs.getArrayAttr(parts));
  return cir::ConstArrayAttr::get(
      cir::ArrayType::get(types.empty() ? byte : types.front(), types.size()),
      module.attrs.getArrayAttr(parts));
}

Symbol Profiles::import(const llvm::GlobalVariable &table) {
  if (Symbol known = imported.lookup(&table); known.op)
    return known;
  mlir::TypedAttr value = convert(table.getInitializer());
  cir::GlobalOp op = module.symbols.addGlobal(table.getName(), value.getType(),
                                              module.op.getLoc());
  op.setInitialValueAttr(value);
  op.setConstant(true);
  op.setAlignment(table.getAlign().valueOrOne().value());
  LinkageInfo visibility;
  if (table.hasHiddenVisibility())
    visibility.mergeVisibility(HiddenVisibility, /*newExplicit=*/true);
  setLinkage(module, op, findRow(table.getLinkage()).first, visibility);
  op.setComdat(table.hasComdat());
  if (table.hasSection()) {
    op.setSection(table.getSection());
    op.setRetain(true);
  }
  return imported[&table] = getSymbol(op);
}

void Profiles::importCoverage(const llvm::Module &source) {
  for (const llvm::GlobalVariable &table : source.globals())
    if (llvm::StringRef name = table.getName();
        name.starts_with("__covrec_") ||
        name == llvm::getCoverageMappingVarName() ||
        name == llvm::getCoverageUnusedNamesVarName())
      import(table);
}
