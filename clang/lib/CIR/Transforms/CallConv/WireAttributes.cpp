//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Works out the attributes of wire arguments and results.
//
//===----------------------------------------------------------------------===//

#include "WireAttributes.h"

using namespace cir;
using namespace cir::callconv;
using mlir::DictionaryAttr;
using mlir::NamedAttrList;

void WireAttributes::addFlag(NamedAttrList &attrs, llvm::StringRef name) {
  attrs.set(name, builder.getUnitAttr());
}

void WireAttributes::addInRegister(NamedAttrList &attrs,
                                   const ArgClassification &info) {
  if (info.kind == ArgKind::Extend) {
    // LLVM allows one of these, and the classification has the last word.
    for (llvm::StringRef name : {"llvm.signext", "llvm.zeroext", "llvm.noext"})
      attrs.erase(name);
    addFlag(attrs, info.noExtend     ? "llvm.noext"
                   : info.signExtend ? "llvm.signext"
                                     : "llvm.zeroext");
  }
  if (info.inReg)
    addFlag(attrs, "llvm.inreg");
}

void WireAttributes::addIndirect(NamedAttrList &attrs, const ValuePlan &arg) {
  if (arg.info.byVal || style.describesIndirect)
    attrs.set("llvm.align", builder.getI64IntegerAttr(arg.info.indirectAlign));
  if (style.describesIndirect && addsNoUndef)
    addFlag(attrs, "llvm.noundef");
  attrs.erase("llvm.nofpclass");

  if (arg.info.byVal) {
    attrs.set(arg.isAliased() ? "llvm.byref" : "llvm.byval",
              mlir::TypeAttr::get(arg.type));
  } else if (style.describesIndirect) {
    if (uint64_t size = layout.getSize(arg.type))
      attrs.set("llvm.dereferenceable", builder.getI64IntegerAttr(size));
    addFlag(attrs, "llvm.nofreeobj");
  } else {
    addFlag(attrs, "llvm.dead_on_return");
  }
}

/// What is passed through memory is read and written, whatever was promised.
void WireAttributes::widenEffects(mlir::Operation *op, const WirePlan &plan) {
  constexpr llvm::StringLiteral name = CIRDialect::memoryEffectsAttrName;
  auto old =
      mlir::dyn_cast_or_null<MemoryEffectsAttr>(op->getDiscardableAttr(name));
  if (old && (plan.usesMemory() ||
              (style.describesScalars && plan.wireType.isVarArg())))
    op->setDiscardableAttr(
        name, builder.getAttr<MemoryEffectsAttr>(
                  old.getOther(), ModRef::ReadWrite, old.getInaccessibleMem(),
                  old.getErrnoMem(), old.getTargetMem0(), old.getTargetMem1()));
}

DictionaryAttr WireAttributes::forSRet(const ValuePlan &result,
                                       bool isDefinition) {
  NamedAttrList attrs;
  attrs.set("llvm.align", builder.getI64IntegerAttr(result.info.indirectAlign));
  attrs.set("llvm.sret", mlir::TypeAttr::get(result.type));
  addFlag(attrs, "llvm.dead_on_unwind");
  addFlag(attrs, "llvm.writable");
  if (isDefinition)
    addFlag(attrs, "llvm.noalias");
  addInRegister(attrs, result.info);
  return attrs.getDictionary(builder.getContext());
}

DictionaryAttr WireAttributes::forResult(const ValuePlan &result,
                                         DictionaryAttr source) {
  NamedAttrList attrs(source);
  addInRegister(attrs, result.info);
  return attrs.getDictionary(builder.getContext());
}

/// Returns the attributes that each wire argument of \p arg has.
DictionaryAttr WireAttributes::forArg(const ValuePlan &arg,
                                      DictionaryAttr source) {
  NamedAttrList attrs(source);
  addInRegister(attrs, arg.info);
  if (arg.info.kind == ArgKind::Extend && style.describesScalars && addsNoUndef)
    addFlag(attrs, "llvm.noundef");
  if (arg.passing == Passing::Indirect)
    addIndirect(attrs, arg);
  else if (arg.info.kind == ArgKind::Direct && arg.info.directAlign)
    attrs.set("llvm.alignstack",
              builder.getI64IntegerAttr(arg.info.directAlign));
  return attrs.getDictionary(builder.getContext());
}

static DictionaryAttr getItem(mlir::ArrayAttr list, unsigned index) {
  return list ? mlir::cast<DictionaryAttr>(list[index]) : DictionaryAttr();
}

/// Returns null if every item is empty.
static mlir::ArrayAttr getList(llvm::ArrayRef<mlir::Attribute> items) {
  if (llvm::all_of(items, [](mlir::Attribute item) {
        return mlir::cast<DictionaryAttr>(item).empty();
      }))
    return {};
  return mlir::ArrayAttr::get(items.front().getContext(), items);
}

SignatureAttrs WireAttributes::get(const WirePlan &plan, SignatureAttrs source,
                                   bool isDefinition) {
  auto [entry, isNew] = cache.try_emplace(
      {&plan, source.args, source.result, isDefinition && plan.hasSRet()});
  SignatureAttrs &wire = entry->second;
  if (!isNew)
    return wire;

  llvm::SmallVector<mlir::Attribute> args;
  if (plan.hasSRet())
    args.push_back(forSRet(plan.result, isDefinition));
  for (auto [index, arg] : llvm::enumerate(plan.args)) {
    if (arg.info.paddingType) {
      NamedAttrList padding;
      if (arg.info.paddingInReg)
        addFlag(padding, "llvm.inreg");
      args.push_back(padding.getDictionary(builder.getContext()));
    }
    args.append(arg.numWire, forArg(arg, getItem(source.args, index)));
  }
  wire.args = getList(args);
  if (!plan.wireType.hasVoidReturn())
    wire.result = getList(forResult(plan.result, getItem(source.result, 0)));
  return wire;
}
