//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits LLVM's type metadata. Under `-flto` every table needs it, since another
// file may be compiled with `-fwhole-program-vtables`, and would then take a
// table without it for none of its class.
//
//===----------------------------------------------------------------------===//

#include "TypeMetadata.h"
#include "Module/Linkage.h"
#include "llvm/IR/GlobalObject.h"

using namespace clang;
using namespace clang::CIRGen;
using llvm::GlobalObject;

/// A type that no other file can name has a node for its id, and not a string.
static mlir::Attribute getTypeId(ModuleGen &module, QualType type,
                                 llvm::StringRef suffix = "") {
  mlir::Attribute name =
      module.attrs.getStringAttr(module.symbols.mangle(type) + suffix);
  return isExternallyVisible(type->getLinkage()) ? name : module.getNode(name);
}

static bool isAlwaysPublic(ModuleGen &module, const CXXRecordDecl *record) {
  if (record->hasAttr<LTOVisibilityPublicAttr>() ||
      record->hasAttr<UuidAttr>() || record->hasAttr<DLLExportAttr>() ||
      record->hasAttr<DLLImportAttr>())
    return true;
  for (const DeclContext *context = record;
       context && module.opts.LTOVisibilityPublicStd;
       context = context->getParent())
    if (context->isStdNamespace())
      return true;
  return false;
}

/// Returns whether the link sees every class that is derived from \p record.
static bool isHidden(ModuleGen &module, const CXXRecordDecl *record) {
  return !record->isExternallyVisible() ||
         (!isAlwaysPublic(module, record) &&
          (module.target.getTriple().isOSBinFormatCOFF() ||
           record->getVisibility() == HiddenVisibility));
}

/// Returns from how far away a call may come, through any base of \p record.
static GlobalObject::VCallVisibility
getCallVisibility(ModuleGen &module, const CXXRecordDecl *record) {
  GlobalObject::VCallVisibility widest =
      GlobalObject::VCallVisibilityTranslationUnit;
  auto include = [&](const CXXRecordDecl *part) {
    if (part->isDynamicClass() && part->isExternallyVisible())
      widest = std::min(widest, isHidden(module, part)
                                    ? GlobalObject::VCallVisibilityLinkageUnit
                                    : GlobalObject::VCallVisibilityPublic);
    return true;
  };
  include(record);
  record->forallBases(include);
  return widest;
}

void CIRGen::addTypeMetadata(ModuleGen &module, cir::GlobalOp group,
                             const CXXRecordDecl *owner,
                             const VTableLayout &layout) {
  bool speculates = module.opts.DevirtualizeSpeculatively;
  if (!module.opts.LTOUnit && !module.opts.WholeProgramVTables && !speculates)
    return;
  // The file that defines the table describes it, unless that is outside the
  // link.
  if (group.getLinkage() == LinkageKind::AvailableExternallyLinkage) {
    if (!speculates &&
        (!module.opts.WholeProgramVTables || isHidden(module, owner)))
      return;
    group.setUsed(true);
  }

  // The layout has its points in no fixed order.
  ASTContext &ast = module.ast;
  std::map<std::pair<std::string, uint64_t>, const CXXRecordDecl *> points;
  for (auto [base, point] : layout.getAddressPoints())
    points[{module.symbols.mangle(ast.getCanonicalTagType(base.getBase())),
            layout.getVTableOffset(point.VTableIndex) +
                point.AddressPointIndex}] = base.getBase();

  llvm::SmallVector<mlir::Attribute> entries;
  auto add = [&](uint64_t index, mlir::Attribute id) {
    entries.push_back(module.getNode(
        {module.attrs.getI64IntegerAttr(index * module.getSize(ast.VoidPtrTy)),
         id}));
  };
  for (const auto &[point, record] : points) {
    add(point.second, getTypeId(module, ast.getCanonicalTagType(record)));
    for (auto [index, entry] : llvm::enumerate(layout.vtable_components()))
      if (entry.getKind() == VTableComponent::CK_FunctionPointer)
        add(index, getTypeId(module,
                             ast.getMemberPointerType(
                                 entry.getFunctionDecl()->getType(),
                                 std::nullopt, record),
                             ".virtual"));
  }
  module.addMetadata(group, "type", module.getNode(entries));
  if (GlobalObject::VCallVisibility visibility =
          getCallVisibility(module, owner);
      visibility && module.opts.WholeProgramVTables)
    module.addMetadata(
        group, "vcall_visibility",
        module.getNode(module.attrs.getI64IntegerAttr(visibility)));
}

void CIRGen::assumeTableOf(FunctionGen &f, Value vptr,
                           const CXXRecordDecl *record) {
  ModuleGen &module = f.module;
  if (!module.opts.DevirtualizeSpeculatively &&
      (!module.opts.WholeProgramVTables ||
       (record->isExternallyVisible() && isAlwaysPublic(module, record))))
    return;
  auto test = f.builder.createIntrinsic(
      isHidden(module, record) ? "type.test" : "public.type.test",
      f.builder.boolType, vptr);
  test->setDiscardableAttr(
      "cir.type_id",
      module.getNode(getTypeId(module, f.ast.getCanonicalTagType(record))));
  f.builder.make<cir::AssumeOp>({}, test.getResult());
}
