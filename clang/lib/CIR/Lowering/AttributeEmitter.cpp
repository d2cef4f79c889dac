//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts attributes and metadata. Most of them pass through under their LLVM
// names, and equal ones are converted once.
//
//===----------------------------------------------------------------------===//

#include "AttributeEmitter.h"
#include "ModuleEmitter.h"
#include "llvm/Support/ModRef.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Attribute;
using llvm::StringRef;

/// The discardable attributes that stand outside `cir.llvm_attrs`, and the
/// LLVM attributes that they mean.
static constexpr llvm::StringLiteral spelledOut[][2] = {
    {"noreturn", "noreturn"},
    {"returns_twice", "returns_twice"},
    {"nounwind", "nounwind"},
    {"willreturn", "willreturn"},
    {"cold", "cold"},
    {"hot", "hot"},
    {"mustprogress", "mustprogress"},
    {"naked", "naked"},
    {"optnone", "optnone"},
    {"optimize_none", "optnone"},
    {"optsize", "optsize"},
    {"minsize", "minsize"},
    {"noduplicate", "noduplicate"},
    {"convergent", "convergent"},
    {"nocallback", "nocallback"},
    {"cir.fmv-features", "fmv-features"},
    {"cir.target-cpu", "target-cpu"},
    {"cir.target-features", "target-features"},
    {"cir.tune-cpu", "tune-cpu"}};

/// Upstream's mark on an argument that is passed by reference. LLVM 22 has no
/// such promise, so it is left out.
static constexpr llvm::StringLiteral byReferenceName = "llvm.nofreeobj";

void AttributeEmitter::add(llvm::AttrBuilder &builder, mlir::Operation *op,
                           StringRef name, mlir::Attribute value) {
  Attribute::AttrKind kind = Attribute::getAttrKindFromName(name);
  auto string = mlir::dyn_cast<mlir::StringAttr>(value);
  auto number = mlir::dyn_cast<mlir::IntegerAttr>(value);
  auto type = mlir::dyn_cast<mlir::TypeAttr>(value);
  bool isUnit = mlir::isa<mlir::UnitAttr>(value);
  uint64_t bits = number ? number.getValue().getLimitedValue() : 0;
  bool isAlignment =
      kind == Attribute::Alignment || kind == Attribute::StackAlignment;

  if (string || (isUnit && kind == Attribute::None))
    builder.addAttribute(name, string ? string.getValue() : "");
  else if (isUnit && Attribute::isEnumAttrKind(kind))
    builder.addAttribute(kind);
  else if (number && Attribute::isIntAttrKind(kind) &&
           (!isAlignment || llvm::isPowerOf2_64(bits)))
    builder.addRawIntAttr(kind, bits);
  else if (type && Attribute::isTypeAttrKind(kind))
    builder.addTypeAttr(kind, module.types.getMemory(type.getValue()));
  else
    module.error(op->getLoc())
        << "LLVM has no attribute '" << name << "' with the value " << value;
}

llvm::AttributeSet AttributeEmitter::getSet(mlir::Operation *op) {
  auto attrs = mlir::dyn_cast_or_null<LLVMAttrsAttr>(
      op->getDiscardableAttr(CIRDialect::llvmAttrsAttrName));
  if (!attrs)
    return {};
  auto [entry, isNew] = sets.try_emplace(attrs);
  if (isNew) {
    llvm::AttrBuilder builder(module.getContext());
    for (mlir::NamedAttribute attr : attrs.getEntries())
      add(builder, op, attr.getName(), attr.getValue());
    entry->second = llvm::AttributeSet::get(module.getContext(), builder);
  }
  return entry->second;
}

llvm::AttributeSet AttributeEmitter::getValueSet(mlir::Operation *op,
                                                 mlir::Attribute attrs) {
  auto [entry, isNew] = sets.try_emplace(attrs);
  if (isNew) {
    llvm::AttrBuilder builder(module.getContext());
    for (mlir::NamedAttribute attr : mlir::cast<mlir::DictionaryAttr>(attrs))
      if (StringRef name = attr.getName();
          name != byReferenceName && name.consume_front("llvm."))
        add(builder, op, name, attr.getValue());
    entry->second = llvm::AttributeSet::get(module.getContext(), builder);
  }
  return entry->second;
}

/// Even a `const` function reads and writes what is passed through memory.
static bool isPassedInMemory(mlir::Attribute attrs) {
  static constexpr llvm::StringLiteral marks[] = {
      "llvm.sret", "llvm.byval", "llvm.byref", "llvm.dead_on_return",
      byReferenceName};
  return llvm::any_of(marks, [&](StringRef name) {
    return mlir::cast<mlir::DictionaryAttr>(attrs).contains(name);
  });
}

static llvm::MemoryEffects convertEffects(MemoryEffectsAttr attr) {
  using Location = llvm::IRMemLocation;
  auto only = [](Location location, ModRef access) {
    return llvm::MemoryEffects(location, static_cast<llvm::ModRefInfo>(access));
  };
  return only(Location::Other, attr.getOther()) |
         only(Location::ArgMem, attr.getArgMem()) |
         only(Location::InaccessibleMem, attr.getInaccessibleMem()) |
         only(Location::ErrnoMem, attr.getErrnoMem()) |
         only(Location::TargetMem0, attr.getTargetMem0()) |
         only(Location::TargetMem1, attr.getTargetMem1());
}

/// Returns the discardable attribute \p name of \p op, or null.
template <typename AttrT>
static AttrT getChecked(ModuleEmitter &module, mlir::Operation *op,
                        StringRef name) {
  mlir::Attribute value = op->getDiscardableAttr(name);
  if (value && !mlir::isa<AttrT>(value))
    module.error(op->getLoc())
        << "'" << name << "' must be a #cir." << AttrT::getMnemonic();
  return mlir::dyn_cast_or_null<AttrT>(value);
}

llvm::AttributeList
AttributeEmitter::getList(mlir::Operation *op, mlir::ArrayAttr argAttrs,
                          mlir::ArrayAttr resultAttrs,
                          Attribute::AttrKind inlining, bool nothrow,
                          std::optional<SideEffect> optional) {
  SideEffect effect = optional.value_or(SideEffect::All);
  // Any variadic argument may be passed through memory.
  auto function = mlir::dyn_cast<FuncOp>(op);
  bool isVariadic = function && function.getFunctionType().isVarArg();
  auto [entry, isNew] =
      lists.try_emplace(Key(op->getRawDictionaryAttrs(), argAttrs, resultAttrs,
                            inlining << 4 | nothrow << 3 | isVariadic << 2 |
                                llvm::to_underlying(effect)));
  if (!isNew)
    return entry->second;

  llvm::SmallVector<llvm::AttributeSet> arguments;
  if (argAttrs)
    for (mlir::Attribute attrs : argAttrs)
      arguments.push_back(getValueSet(op, attrs));
  llvm::AttributeSet result;
  if (resultAttrs && !resultAttrs.empty())
    result = getValueSet(op, resultAttrs[0]);

  llvm::LLVMContext &context = module.getContext();
  llvm::AttrBuilder builder(context, getSet(op));
  for (auto [name, llvmName] : spelledOut)
    if (mlir::Attribute value = op->getDiscardableAttr(name))
      add(builder, op, llvmName, value);
  // As in Clang, this overrules the others.
  if (op->getDiscardableAttr("optimize_none")) {
    inlining = Attribute::NoInline;
    builder.removeAttribute(Attribute::OptimizeForSize)
        .removeAttribute(Attribute::MinSize);
  }
  if (inlining != Attribute::None)
    builder.addAttribute(inlining);
  if (nothrow)
    builder.addAttribute(Attribute::NoUnwind);
  if (auto kind =
          getChecked<FramePointerKindAttr>(module, op, "frame_pointer")) {
    std::string name = stringifyEnum(kind.getValue()).str();
    llvm::replace(name, '_', '-');
    builder.addAttribute("frame-pointer", name);
  }
  if (auto kind = getChecked<UWTableKindAttr>(module, op, "uwtable"))
    builder.addUWTableAttr(static_cast<llvm::UWTableKind>(kind.getValue()));

  std::optional<llvm::MemoryEffects> memory;
  if (effect != SideEffect::All) {
    memory = effect == SideEffect::Pure ? llvm::MemoryEffects::readOnly()
                                        : llvm::MemoryEffects::none();
    builder.addAttribute(Attribute::NoUnwind)
        .addAttribute(Attribute::WillReturn);
  }
  if (auto stated = getChecked<MemoryEffectsAttr>(
          module, op, CIRDialect::memoryEffectsAttrName))
    memory = convertEffects(stated);
  if (memory) {
    if (isVariadic || (argAttrs && llvm::any_of(argAttrs, isPassedInMemory)))
      *memory |= llvm::MemoryEffects::argMemOnly();
    builder.addMemoryAttr(*memory);
  }
  return entry->second = llvm::AttributeList::get(
             context, llvm::AttributeSet::get(context, builder), result,
             arguments);
}

llvm::AttributeList AttributeEmitter::getList(FuncOp function) {
  // In the order of InlineKind.
  static constexpr Attribute::AttrKind inlining[] = {
      Attribute::NoInline, Attribute::AlwaysInline, Attribute::InlineHint};
  std::optional<InlineKind> kind = function.getInlineKind();
  return getList(function, function.getArgAttrsAttr(),
                 function.getResAttrsAttr(),
                 kind ? inlining[llvm::to_underlying(*kind)] : Attribute::None,
                 function.getNothrow(), function.getSideEffect());
}

llvm::MDNode *AttributeEmitter::getNode(MDNodeAttr node) {
  if (llvm::MDNode *known = nodes.lookup(node))
    return known;
  llvm::LLVMContext &context = module.getContext();
  llvm::SmallVector<llvm::Metadata *> operands;
  for (mlir::Attribute operand : node.getOperands()) {
    if (auto string = mlir::dyn_cast<mlir::StringAttr>(operand))
      operands.push_back(llvm::MDString::get(context, string.getValue()));
    else if (auto integer = mlir::dyn_cast<mlir::IntegerAttr>(operand))
      operands.push_back(llvm::ConstantAsMetadata::get(
          llvm::ConstantInt::get(context, integer.getValue())));
    else if (auto real = mlir::dyn_cast<mlir::FloatAttr>(operand))
      operands.push_back(llvm::ConstantAsMetadata::get(
          llvm::ConstantFP::get(context, real.getValue())));
    else if (auto array = mlir::dyn_cast<mlir::DenseI32ArrayAttr>(operand))
      operands.push_back(llvm::ConstantAsMetadata::get(
          llvm::ConstantDataArray::get(context, array.asArrayRef())));
    else
      operands.push_back(getNode(mlir::cast<MDNodeAttr>(operand)));
  }
  return nodes[node] = llvm::MDNode::get(context, operands);
}

llvm::Metadata *AttributeEmitter::getTypeId(llvm::Metadata *id) {
  if (llvm::isa<llvm::MDString>(id))
    return id;
  llvm::MDNode *&local = localTypes[id];
  if (!local)
    local = llvm::MDNode::getDistinct(module.getContext(), {});
  return local;
}

llvm::SmallVector<llvm::MDNode *>
AttributeEmitter::getTypeEntries(mlir::Operation *op, llvm::MDNode *list) {
  llvm::SmallVector<llvm::MDNode *> entries;
  for (const llvm::MDOperand &operand : list->operands()) {
    auto *pair = llvm::dyn_cast<llvm::MDNode>(operand);
    if (!pair || pair->getNumOperands() != 2 ||
        !llvm::mdconst::hasa<llvm::ConstantInt>(pair->getOperand(0))) {
      module.error(op->getLoc())
          << "metadata \"type\" must list pairs of an offset and an id";
      return {};
    }
    entries.push_back(llvm::MDNode::get(
        module.getContext(),
        {pair->getOperand(0), getTypeId(pair->getOperand(1))}));
  }
  return entries;
}

void AttributeEmitter::forEachNode(
    mlir::Operation *op,
    llvm::function_ref<void(StringRef, llvm::MDNode *)> attach) {
  auto entries = mlir::dyn_cast_or_null<mlir::DictionaryAttr>(
      op->getDiscardableAttr(CIRDialect::metadataAttrName));
  if (!entries)
    return;
  for (mlir::NamedAttribute entry : entries) {
    auto node = mlir::dyn_cast<MDNodeAttr>(entry.getValue());
    // Debug information has its own node types, which a tuple cannot stand for.
    if (!node || entry.getName() == "dbg" || entry.getName() == "DIAssignID")
      module.error(op->getLoc()) << "metadata " << entry.getName()
                                 << " cannot be " << entry.getValue();
    // A srcloc means something only to the source manager that made it.
    else if (module.options.fromCIRGen || entry.getName() != "srcloc")
      attach(entry.getName(), getNode(node));
  }
}

void AttributeEmitter::annotate(llvm::Instruction *instruction,
                                mlir::Operation *op) {
  forEachNode(op, [&](StringRef kind, llvm::MDNode *node) {
    instruction->setMetadata(kind, node);
  });
}
