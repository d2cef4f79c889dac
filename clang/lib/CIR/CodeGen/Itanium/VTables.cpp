//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides which file has a class's tables, and fills them from Clang's layouts.
//
//===----------------------------------------------------------------------===//

#include "VTables.h"
#include "Debug/DebugInfo.h"
#include "Module/Linkage.h"
#include "Thunks.h"
#include "TypeInfos.h"
#include "TypeMetadata.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;

using mlir::TypedAttr;

VTables::VTables(ModuleGen &module)
    : context(*cast<ItaniumVTableContext>(module.ast.getVTableContext())),
      module(module),
      entryType(cir::PointerType::get(module.types.getInt(8, false))) {}

bool VTables::isDefinedElsewhere(const CXXRecordDecl *decl) const {
  TemplateSpecializationKind kind = decl->getTemplateSpecializationKind();
  bool isImported = decl->hasAttr<DLLImportAttr>();
  if (isTemplateInstantiation(kind))
    return isImported || kind == TSK_ExplicitInstantiationDeclaration;
  if (decl->isInNamedModule())
    return decl->shouldEmitInExternalSource();
  // The file that defines the first virtual function that is not inline.
  const CXXMethodDecl *key = module.ast.getCurrentKeyFunction(decl);
  return key ? !key->hasBody() : isImported;
}

LinkageKind VTables::getLinkage(const CXXRecordDecl *decl) const {
  if (!decl->isExternallyVisible())
    return LinkageKind::InternalLinkage;
  if (isDefinedElsewhere(decl))
    return LinkageKind::ExternalLinkage;
  if (decl->getTemplateSpecializationKind() ==
      TSK_ExplicitInstantiationDefinition)
    return LinkageKind::WeakODRLinkage;
  if (decl->isInNamedModule() &&
      !isTemplateInstantiation(decl->getTemplateSpecializationKind()))
    return LinkageKind::ExternalLinkage;
  const FunctionDecl *key = module.ast.getCurrentKeyFunction(decl);
  if (!key || !key->hasBody(key) || key->isInlined() ||
      key->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
    return decl->hasAttr<DLLExportAttr>() ? LinkageKind::WeakODRLinkage
                                          : LinkageKind::LinkOnceODRLinkage;
  return key->getTemplateSpecializationKind() ==
                 TSK_ExplicitInstantiationDefinition
             ? LinkageKind::WeakODRLinkage
             : LinkageKind::ExternalLinkage;
}

cir::GlobalOp VTables::declare(llvm::StringRef name, mlir::Type type,
                               const CXXRecordDecl *decl) {

  cir::GlobalOp op =
      module.symbols.addGlobal(name, type, module.getLoc(decl->getLocation()));
  op.setConstant(true);
  op.setAlignment(module.types.layout.getAlign(entryType).value());
  module.addLLVMAttr(op, "unnamed_addr");
  bool isDefined = !isDefinedElsewhere(decl);
  if (isDefined && decl->hasAttr<DLLExportAttr>() &&
      decl->isExternallyVisible())
    op.setDllStorage(cir::DLLStorage::Export);
  else if (!isDefined && decl->hasAttr<DLLImportAttr>())
    op.setDllStorage(cir::DLLStorage::Import);
  setLinkage(module, op, getLinkage(decl), decl->getLinkageAndVisibility(),
             isDefined);
  return op;
}

//===----------------------------------------------------------------------===//
// Virtual tables
//===----------------------------------------------------------------------===//

mlir::Type VTables::getType(const VTableLayout &layout) {
  llvm::SmallVector<mlir::Type> tables;
  for (size_t i = 0; i < layout.getNumVTables(); ++i)
    tables.push_back(cir::ArrayType::get(entryType, layout.getVTableSize(i)));
  return cir::StructType::get(module.context, {tables, {}});
}

TypedAttr VTables::emitEntry(const VTableComponent &entry,
                             const ThunkInfo *thunk,
                             const CXXRecordDecl *owner) {
  auto getNumber = [&](CharUnits offset) {
    return cir::ConstPtrAttr::get(entryType, offset.getQuantity());
  };
  auto getAddress = [&](Symbol symbol) {
    return cir::GlobalViewAttr::get(entryType, symbol.name, mlir::ArrayAttr(),
                                    0);
  };
  switch (entry.getKind()) {
  case VTableComponent::CK_VCallOffset:
    return getNumber(entry.getVCallOffset());
  case VTableComponent::CK_VBaseOffset:
    return getNumber(entry.getVBaseOffset());
  case VTableComponent::CK_OffsetToTop:
    return getNumber(entry.getOffsetToTop());
  case VTableComponent::CK_RTTI:
    if (!module.lang.RTTI)
      return cir::getZeroAttr(entryType);
    return getAddress(
        module.typeInfos->get(module.ast.getCanonicalTagType(owner)));
  case VTableComponent::CK_UnusedFunctionPointer:
    return cir::getZeroAttr(entryType);
  case VTableComponent::CK_FunctionPointer:
  case VTableComponent::CK_CompleteDtorPointer:
  case VTableComponent::CK_DeletingDtorPointer:
    break;
  }
  GlobalDecl function = entry.getGlobalDecl(/*HasVectorDeletingDtors=*/false);
  const auto *method = cast<CXXMethodDecl>(function.getDecl());

  if (method->isPureVirtual() || method->isDeleted())
    return getAddress(module.symbols.getRuntimeFunction(
        method->isPureVirtual() ? "__cxa_pure_virtual"
                                : "__cxa_deleted_virtual",
        module.getRuntimeType(module.ast.VoidTy, {})));
  return getAddress(thunk ? getThunk(module, function, *thunk)
                          : module.symbols.get(function));
}

TypedAttr VTables::emitGroup(const VTableLayout &layout,
                             const CXXRecordDecl *owner) {
  auto type = mlir::cast<cir::RecordType>(getType(layout));
  llvm::ArrayRef<VTableLayout::VTableThunkTy> thunks = layout.vtable_thunks();
  llvm::SmallVector<mlir::Attribute> tables;
  uint64_t index = 0;
  for (mlir::Type table : type.getMembers()) {
    llvm::SmallVector<mlir::Attribute> entries(
        mlir::cast<cir::ArrayType>(table).getSize());
    for (mlir::Attribute &entry : entries) {
      bool isThunk = !thunks.empty() && thunks.front().first == index;
      entry =
          emitEntry(layout.vtable_components()[index++],
                    isThunk ? &thunks.consume_front().second : nullptr, owner);
    }
    tables.push_back(
        cir::ConstArrayAttr::get(table, module.attrs.getArrayAttr(entries)));
  }
  return cir::ConstRecordAttr::get(type, module.attrs.getArrayAttr(tables));
}

void VTables::define(cir::GlobalOp op, const VTableLayout &layout,
                     const CXXRecordDecl *owner) {
  op.setInitialValueAttr(emitGroup(layout, owner));
  addTypeMetadata(module, op, owner, layout);
}

/// A copy must name only what this file has, or is sure to be able to link to.
bool VTables::canCopy(const CXXRecordDecl *decl) {
  if (decl->hasAttr<DLLImportAttr>() || decl->isInNamedModule() ||
      decl->getVisibility() == HiddenVisibility)
    return false;
  return llvm::all_of(
      context.getVTableLayout(decl).vtable_components(),
      [&](const VTableComponent &entry) {
        if (!entry.isUsedFunctionPointerKind())
          return true;
        const CXXMethodDecl *method = entry.getFunctionDecl();
        const FunctionDecl *definition = method->getDefinition();
        if (!definition && !method->isInlined() &&
            !method->isTemplateInstantiation())
          return method->getVisibility() != HiddenVisibility;
        auto emitted = mlir::dyn_cast_or_null<cir::FuncOp>(
            module.symbols
                .lookup(module.symbols.getName(
                    entry.getGlobalDecl(/*HasVectorDeletingDtors=*/false)))
                .op);
        return emitted && !emitted.empty();
      });
}

void VTables::addCopies() {
  for (const CXXRecordDecl *decl : std::exchange(declared, {})) {
    if (!module.optimizes() || !canCopy(decl))
      continue;
    auto op = mlir::cast<cir::GlobalOp>(vtables.lookup(decl).op);
    setLinkage(module, op, LinkageKind::AvailableExternallyLinkage,
               decl->getLinkageAndVisibility(), /*isDefined=*/false);
    define(op, context.getVTableLayout(decl), decl);
  }
}

Symbol VTables::getVTable(const CXXRecordDecl *decl) {
  decl = decl->getDefinition();
  if (Symbol known = vtables.lookup(decl); known.op)
    return known;
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    module.symbols.getMangler().mangleCXXVTable(decl, stream);
  });
  const VTableLayout &layout = context.getVTableLayout(decl);
  cir::GlobalOp op = declare(name, getType(layout), decl);
  if (!isDefinedElsewhere(decl))
    module.definitions.defer([this, decl, op, &layout]() mutable {
      module.current = decl->getLocation();
      define(op, layout, decl);
      if (module.debug)
        module.debug->noteVTable(decl);
      if (decl->getNumVBases())
        getVTT(decl);
    });
  vtables[decl] = getSymbol(op);
  if (!isDefinedElsewhere(decl))
    module.typeInfos->noteVTable(decl);
  else
    declared.push_back(decl);
  return getSymbol(op);
}

static TypedAttr getView(ModuleGen &module, mlir::Type type, Symbol group,
                         VTableLayout::AddressPointLocation point) {
  return cir::GlobalViewAttr::get(
      type, group.name,
      module.attrs.getI32ArrayAttr(
          {int32_t(point.VTableIndex), int32_t(point.AddressPointIndex)}),
      0);
}

TypedAttr VTables::getAddressPoint(const CXXRecordDecl *decl,
                                   BaseSubobject base) {
  return getView(module, cir::VPtrType::get(module.context), getVTable(decl),
                 context.getVTableLayout(decl).getAddressPoint(base));
}

int64_t VTables::getIndex(const CXXRecordDecl *decl,
                          const CXXRecordDecl *base) {
  return context.getVirtualBaseOffsetOffset(decl, base).getQuantity() /
         int64_t(module.types.layout.getSize(entryType));
}

//===----------------------------------------------------------------------===//
// Tables of virtual tables
//===----------------------------------------------------------------------===//

const VTTBuilder &VTables::getVTTLayout(const CXXRecordDecl *decl) {
  std::unique_ptr<VTTBuilder> &layout = vttLayouts[decl];
  if (!layout)
    layout = std::make_unique<VTTBuilder>(module.ast, decl,
                                          /*GenerateDefinition=*/true);
  return *layout;
}

/// While a base is being constructed, it has tables of its own functions with
/// the offsets of the complete object.
void VTables::defineVTT(const CXXRecordDecl *decl, cir::GlobalOp op) {
  const VTTBuilder &vtt = getVTTLayout(decl);
  auto &mangler = cast<ItaniumMangleContext>(module.symbols.getMangler());
  llvm::SmallVector<std::pair<Symbol, std::unique_ptr<VTableLayout>>> groups;
  for (const VTTVTable &table : vtt.getVTTVTables()) {
    if (table.getBase() == decl) {
      groups.emplace_back(getVTable(decl), nullptr);
      continue;
    }
    std::unique_ptr<VTableLayout> layout =
        context.createConstructionVTableLayout(
            table.getBase(), table.getBaseOffset(), table.isVirtual(), decl);
    cir::GlobalOp group = declare(
        Symbols::spell([&](llvm::raw_ostream &stream) {
          mangler.mangleCXXCtorVTable(decl, table.getBaseOffset().getQuantity(),
                                      table.getBase(), stream);
        }),
        getType(*layout), decl);
    define(group, *layout, table.getBase());
    groups.emplace_back(getSymbol(group), std::move(layout));
  }
  llvm::SmallVector<mlir::Attribute> entries;
  for (const VTTComponent &entry : vtt.getVTTComponents()) {
    auto &[group, own] = groups[entry.VTableIndex];
    const VTableLayout &layout = own ? *own : context.getVTableLayout(decl);
    entries.push_back(getView(module, entryType, group,
                              layout.getAddressPoint(entry.VTableBase)));
  }
  op.setInitialValueAttr(cir::ConstArrayAttr::get(
      op.getSymType(), module.attrs.getArrayAttr(entries)));
}

Symbol VTables::getVTT(const CXXRecordDecl *decl) {
  decl = decl->getDefinition();
  if (Symbol known = vtts.lookup(decl); known.op)
    return known;
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    cast<ItaniumMangleContext>(module.symbols.getMangler())
        .mangleCXXVTT(decl, stream);
  });
  cir::GlobalOp op =
      declare(name,
              cir::ArrayType::get(entryType,
                                  getVTTLayout(decl).getVTTComponents().size()),
              decl);
  if (!isDefinedElsewhere(decl))
    module.definitions.defer([this, decl, op] { defineVTT(decl, op); });
  return vtts[decl] = getSymbol(op);
}
