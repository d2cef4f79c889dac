//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits a module: first every symbol, then the values of globals, and then the
// bodies of functions.
//
//===----------------------------------------------------------------------===//

#include "ModuleEmitter.h"
#include "ConstantEmitter.h"
#include "FunctionEmitter.h"
#include "mlir/IR/Iterators.h"
#include "clang/CIR/Dialect/IR/ModuleTriple.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace cir;
using namespace cir::lowering;
using llvm::GlobalValue;
using Role = Unit::Role;

ModuleEmitter::ModuleEmitter(mlir::ModuleOp source, llvm::Module &target,
                             EmitOptions options)
    : options(options),
      types(source, target.getContext(), /*takesNames=*/options.fromCIRGen),
      attributes(*this), source(source), target(target) {
  auto level = source->getAttrOfType<OptInfoAttr>(CIRDialect::optInfoAttrName);
  optimizes = level && level.getLevel() > 0;
  controlsConvergence = source->hasAttr(CIRDialect::convergenceAttrName);
}

llvm::BasicBlock *ModuleEmitter::getLabel(llvm::Function *function,
                                          mlir::StringAttr name) {
  llvm::BasicBlock *&block = labels[function][name];
  if (!block)
    block = llvm::BasicBlock::Create(getContext(), name.getValue(), function);
  return block;
}

llvm::Constant *ModuleEmitter::getLabelAddress(BlockAddrInfoAttr label,
                                               mlir::Location loc) {
  auto *function = llvm::dyn_cast_or_null<llvm::Function>(
      getSymbol(label.getFunc().getAttr()).address);
  if (function)
    return llvm::BlockAddress::get(getLabel(function, label.getLabel()));
  error(loc) << label.getFunc() << " is not a function";
  return llvm::PoisonValue::get(llvm::PointerType::getUnqual(getContext()));
}

llvm::GlobalVariable *ModuleEmitter::getLiteral(llvm::Constant *value,
                                                llvm::Align align) {
  auto *literal =
      new llvm::GlobalVariable(target, value->getType(), true,
                               GlobalValue::PrivateLinkage, value, ".literal");
  literal->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  literal->setAlignment(align);
  return literal;
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

static GlobalValue::LinkageTypes convertLinkage(GlobalLinkageKind linkage) {
  // In the order of GlobalLinkageKind.
  static constexpr GlobalValue::LinkageTypes linkages[] = {
      GlobalValue::ExternalLinkage,     GlobalValue::AvailableExternallyLinkage,
      GlobalValue::LinkOnceAnyLinkage,  GlobalValue::LinkOnceODRLinkage,
      GlobalValue::WeakAnyLinkage,      GlobalValue::WeakODRLinkage,
      GlobalValue::InternalLinkage,     GlobalValue::PrivateLinkage,
      GlobalValue::ExternalWeakLinkage, GlobalValue::CommonLinkage,
      GlobalValue::AppendingLinkage};
  return linkages[llvm::to_underlying(linkage)];
}

/// Turns \p value into what a unit has of another's definition.
static void makeForeign(GlobalValue &value, Role role, bool isAlias) {
  // LLVM takes any other two declarations for different addresses.
  if (isAlias || GlobalValue::isInterposableLinkage(value.getLinkage()))
    value.setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  bool wasLocal = value.hasLocalLinkage();
  value.setLinkage(role == Role::Borrowed
                       ? GlobalValue::AvailableExternallyLinkage
                       : GlobalValue::ExternalLinkage);
  if (wasLocal)
    value.setVisibility(GlobalValue::HiddenVisibility);
  // It is not the library's function of that name, and it may call back.
  if (auto *function = llvm::dyn_cast<llvm::Function>(&value)) {
    function->addFnAttr(llvm::Attribute::NoBuiltin);
    function->removeFnAttr(llvm::Attribute::NoCallback);
  }
}

template <typename OpT>
void ModuleEmitter::addSymbol(OpT op, Role role, GlobalValue *value,
                              mlir::Type type) {
  symbols[op.getSymNameAttr()] = {value, type};
  value->setLinkage(convertLinkage(op.getLinkage()));
  if (op.getDsoLocal())
    value->setDSOLocal(true);
  if (op.getGlobalVisibility() && !value->hasLocalLinkage())
    value->setVisibility(op.getGlobalVisibility() == VisibilityKind::Hidden
                             ? GlobalValue::HiddenVisibility
                             : GlobalValue::ProtectedVisibility);
  if (op.getDllStorage())
    value->setDLLStorageClass(op.getDllStorage() == DLLStorage::Import
                                  ? GlobalValue::DLLImportStorageClass
                                  : GlobalValue::DLLExportStorageClass);
  auto *object = llvm::dyn_cast<llvm::GlobalObject>(value);
  if (object && op.getSection())
    object->setSection(*op.getSection());
  if (role == Role::Named || role == Role::Borrowed) {
    // A debugger looks for a static variable in the unit that it is stopped in.
    if (std::is_same_v<OpT, FuncOp> ? role == Role::Borrowed
                                    : value->hasLocalLinkage())
      debugNodes.describe(*object, op.getLoc());
    return makeForeign(*value, role, !!op.getAliaseeAttr());
  }

  // Only ELF lets the linker drop a section that the compiler had to keep.
  bool isELF = target.getTargetTriple().isOSBinFormatELF();
  if (op.getRetain() || (op.getUsed() && !isELF))
    keptByLinker.push_back(value);
  if ((op.getUsed() && isELF) || role == Role::Shared)
    keptByCompiler.push_back(value);
  if (op.getAnnotations())
    emitAnnotations(op, value, op.getAnnotationsAttr());

  if (!object)
    return;
  if (op.getComdat())
    object->setComdat(target.getOrInsertComdat(
        op.getComdatName().value_or(value->getName())));
  attributes.forEachNode(op, [&](llvm::StringRef kind, llvm::MDNode *node) {
    if (kind != "type")
      return object->addMetadata(kind, *node);
    for (llvm::MDNode *entry : attributes.getTypeEntries(op, node))
      object->addMetadata(kind, *entry);
  });
  debugNodes.describe(*object, op.getLoc());
}

void ModuleEmitter::declare(FuncOp op, Role role) {
  llvm::FunctionType *type = types.getFunction(op.getFunctionType());
  unsigned space = getDataLayout().getProgramAddressSpace();
  auto linkage = GlobalValue::ExternalLinkage;
  llvm::StringRef name = op.getSymName();
  GlobalValue *value;
  if (op.getAliaseeAttr() && role != Role::Named) {
    value = llvm::GlobalAlias::create(type, space, linkage, name, &target);
  } else if (op.getResolverAttr()) {
    value =
        llvm::GlobalIFunc::create(type, space, linkage, name, nullptr, &target);
  } else {
    auto *function =
        llvm::Function::Create(type, linkage, space, name, &target);
    if (!function->isIntrinsic())
      function->setAttributes(attributes.getList(op));
    if (controlsConvergence && !op.getBody().empty())
      function->setConvergent();
    function->setCallingConv(
        llvm::to_underlying(op.getCallingConv().value_or(CallingConv::C)));
    function->setAlignment(llvm::MaybeAlign(op.getAlignment().value_or(0)));
    value = function;
  }
  addSymbol(op, role, value, op.getFunctionType());
}

/// Applies the attributes that LLVM keeps as fields of a variable.
static void setVariableAttributes(llvm::GlobalVariable &variable,
                                  llvm::AttributeSet attrs) {
  auto take = [&](llvm::StringRef name) {
    bool isSet = attrs.hasAttribute(name);
    attrs = attrs.removeAttribute(variable.getContext(), name);
    return isSet;
  };
  if (take("unnamed_addr"))
    variable.setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  GlobalValue::SanitizerMetadata sanitizer;
  sanitizer.NoAddress = take("no_sanitize_address");
  sanitizer.NoHWAddress = take("no_sanitize_hwaddress");
  sanitizer.IsDynInit = take("sanitize_address_dyninit");
  if (sanitizer.NoAddress || sanitizer.NoHWAddress || sanitizer.IsDynInit)
    variable.setSanitizerMetadata(sanitizer);
  if (take("code_model_small"))
    variable.setCodeModel(llvm::CodeModel::Small);
  if (take("code_model_medium"))
    variable.setCodeModel(llvm::CodeModel::Medium);
  if (take("code_model_large"))
    variable.setCodeModel(llvm::CodeModel::Large);
  variable.setAttributes(attrs);
}

void ModuleEmitter::declare(GlobalOp op, Role role) {
  llvm::Type *type = types.getMemory(op.getSymType());
  unsigned space = types.getAddressSpace(op.getAddrSpace().value_or(0));
  GlobalValue *value;
  if (op.getAliaseeAttr() && role != Role::Named) {
    value = llvm::GlobalAlias::create(type, space, GlobalValue::ExternalLinkage,
                                      op.getSymName(), &target);
  } else {
    auto *variable = new llvm::GlobalVariable(
        target, type, op.getConstant(), GlobalValue::ExternalLinkage, nullptr,
        op.getSymName(), nullptr, GlobalValue::NotThreadLocal, space);
    if (op.getAlignment())
      variable->setAlignment(llvm::Align(*op.getAlignment()));
    else if (type->isSized())
      variable->setAlignment(getAlign(op.getSymType()));
    if (op.getConstant() &&
        op.getLinkage() == GlobalLinkageKind::PrivateLinkage)
      variable->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    if (llvm::AttributeSet attrs = attributes.getSet(op); attrs.hasAttributes())
      setVariableAttributes(*variable, attrs);
    value = variable;
  }
  if (op->getDiscardableAttr(CIRDialect::unnamedAddrAttrName))
    value->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  // ThreadLocalMode has the order of TLSModel, after NotThreadLocal.
  if (std::optional<TLSModel> model = op.getTlsModel())
    value->setThreadLocalMode(static_cast<GlobalValue::ThreadLocalMode>(
        llvm::to_underlying(*model) + 1));
  addSymbol(op, role, value, op.getSymType());
}

/// Gives a variable its value, or an alias or ifunc its target.
void ModuleEmitter::define(mlir::Operation *op) {
  auto global = mlir::dyn_cast<GlobalOp>(op);
  auto function = mlir::dyn_cast<FuncOp>(op);
  GlobalValue *value =
      getSymbol(global ? global.getSymNameAttr() : function.getSymNameAttr())
          .address;
  if (auto *alias = llvm::dyn_cast<llvm::GlobalAlias>(value)) {
    auto name = global ? global.getAliaseeAttr() : function.getAliaseeAttr();
    alias->setAliasee(llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        getSymbol(name.getAttr()).address, alias->getType()));
  } else if (auto *ifunc = llvm::dyn_cast<llvm::GlobalIFunc>(value)) {
    ifunc->setResolver(getSymbol(function.getResolverAttr().getAttr()).address);
  } else if (global && global.getInitialValueAttr()) {
    llvm::cast<llvm::GlobalVariable>(value)->replaceInitializer(
        ConstantEmitter(*this, op->getLoc())
            .getMemory(global.getInitialValueAttr()));
  }
}

//===----------------------------------------------------------------------===//
// The module's lists
//===----------------------------------------------------------------------===//

void ModuleEmitter::emitAnnotations(mlir::Operation *op, GlobalValue *value,
                                    mlir::ArrayAttr list) {
  llvm::LLVMContext &context = getContext();
  auto getData = [&](llvm::Constant *data) {
    llvm::GlobalVariable *literal = getLiteral(data, llvm::Align(1));
    literal->setSection("llvm.metadata");
    return literal;
  };
  auto getString = [&](llvm::StringRef text) {
    return getData(llvm::ConstantDataArray::getString(context, text));
  };
  auto loc = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
  auto *pointer = llvm::PointerType::getUnqual(context);
  for (AnnotationAttr annotation : list.getAsRange<AnnotationAttr>()) {
    llvm::SmallVector<llvm::Constant *> args;
    for (mlir::Attribute arg : annotation.getArgs()
                                   ? annotation.getArgs().getValue()
                                   : llvm::ArrayRef<mlir::Attribute>()) {
      if (auto string = mlir::dyn_cast<mlir::StringAttr>(arg))
        args.push_back(getString(string));
      else if (auto integer = mlir::dyn_cast<mlir::IntegerAttr>(arg))
        args.push_back(llvm::ConstantInt::get(context, integer.getValue()));
      else
        error(op->getLoc()) << "an annotation cannot hold " << arg;
    }
    annotations.push_back(llvm::ConstantStruct::getAnon(
        {llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(value, pointer),
         getString(annotation.getName()),
         getString(loc ? loc.getFilename().getValue() : ""),
         llvm::ConstantInt::get(llvm::Type::getInt32Ty(context),
                                loc ? loc.getLine() : 0),
         args.empty() ? llvm::Constant::getNullValue(pointer)
                      : getData(llvm::ConstantStruct::getAnon(args))}));
  }
}

/// Returns the items of a module attribute that should be a list.
static llvm::ArrayRef<mlir::Attribute> getItems(const mlir::Attribute &attr) {
  if (auto list = mlir::dyn_cast_or_null<mlir::ArrayAttr>(attr))
    return list.getValue();
  return {&attr, attr != nullptr};
}

GlobalValue *ModuleEmitter::getKey(GlobalCtorAttr entry) {
  GlobalValue *key =
      entry.getKey() ? getSymbol(entry.getKey().getAttr()).address : nullptr;
  if (entry.getKey() && !key)
    error(source.getLoc()) << entry << " names no global as its key";
  return key;
}

template <typename AttrT>
void ModuleEmitter::emitStructors(llvm::StringRef attrName) {
  mlir::Attribute list = source->getAttr(attrName);
  for (mlir::Attribute item : getItems(list)) {
    auto entry = mlir::dyn_cast<AttrT>(item);
    auto *function = llvm::dyn_cast_or_null<llvm::Function>(
        entry ? getSymbol(entry.getName()).address : nullptr);
    if (!function)
      error(source.getLoc())
          << item << " in " << attrName << " names no function";
    else if constexpr (std::is_same_v<AttrT, GlobalCtorAttr>)
      llvm::appendToGlobalCtors(target, function, entry.getPriority(),
                                getKey(entry));
    else
      llvm::appendToGlobalDtors(target, function, entry.getPriority());
  }
}

void ModuleEmitter::emitModuleAttributes() {
  mlir::Attribute assembly = source->getAttr(CIRDialect::moduleAsmAttrName);
  for (mlir::Attribute item : getItems(assembly)) {
    if (auto text = mlir::dyn_cast<mlir::StringAttr>(item))
      target.appendModuleInlineAsm(text.getValue());
    else
      error(source.getLoc()) << "module assembly cannot be " << item;
  }
  if (auto kind = source->getAttrOfType<FramePointerKindAttr>(
          CIRDialect::framePointerAttrName))
    target.setFramePointer(
        static_cast<llvm::FramePointerKind>(kind.getValue()));
  if (!options.unit || options.unit->isFirst) {
    emitStructors<GlobalCtorAttr>(CIRDialect::ctorsAttrName);
    emitStructors<GlobalDtorAttr>(CIRDialect::dtorsAttrName);
  }
  attributes.forEachNode(source, [&](llvm::StringRef name, llvm::MDNode *list) {
    for (const llvm::MDOperand &operand : list->operands()) {
      if (auto *node = llvm::dyn_cast<llvm::MDNode>(operand))
        target.getOrInsertNamedMetadata(name)->addOperand(node);
      else
        error(source.getLoc()) << "metadata '" << name << "' must list nodes";
    }
  });

  if (!keptByLinker.empty())
    llvm::appendToUsed(target, keptByLinker);
  if (!keptByCompiler.empty())
    llvm::appendToCompilerUsed(target, keptByCompiler);
  if (annotations.empty())
    return;
  auto *type =
      llvm::ArrayType::get(annotations[0]->getType(), annotations.size());
  auto *list = new llvm::GlobalVariable(
      target, type, false, GlobalValue::AppendingLinkage,
      llvm::ConstantArray::get(type, annotations), "llvm.global.annotations");
  list->setSection("llvm.metadata");
}

/// Under `-fsanitize=kcfi`, a function needs its type only if a pointer may
/// lead to it. One that is written in assembly takes it from a symbol.
static void finishCalleeTypes(llvm::Module &module) {
  for (llvm::Function &function : module) {
    constexpr unsigned kind = llvm::LLVMContext::MD_kcfi_type;
    const llvm::MDNode *node = function.getMetadata(kind);
    auto *type =
        node && node->getNumOperands() == 1
            ? llvm::mdconst::dyn_extract<llvm::ConstantInt>(node->getOperand(0))
            : nullptr;
    if (!type)
      continue;
    llvm::StringRef name = function.getName();
    if (!function.hasAddressTaken()) {
      if (function.hasLocalLinkage())
        function.eraseMetadata(kind);
    } else if (function.isDeclaration() && llvm::all_of(name, [](char c) {
                 return llvm::isAlnum(c) || c == '_' || c == '.';
               })) {
      module.appendModuleInlineAsm(
          llvm::formatv(".weak __kcfi_typeid_{0}\n.set __kcfi_typeid_{0}, {1}",
                        name, type->getValue().getLimitedValue())
              .str());
    }
  }
}

/// Frees the ops of a body, innermost and last first. Erasing from the outside
/// would visit each op once for every region around it.
static void freeBody(FuncOp function) {
  function.getBody().dropAllReferences();
  function.getBody().walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [](mlir::Operation *op) { op->erase(); });
}

llvm::LogicalResult ModuleEmitter::run() {
  debugNodes.emit(source);
  if (failed)
    return llvm::failure();
  Unit whole;
  if (!options.unit)
    for (mlir::Operation &op : *source.getBody())
      whole.members.push_back({&op, Role::Whole});
  const Unit &unit = options.unit ? *options.unit : whole;
  for (auto [op, role] : unit.members) {
    if (auto function = mlir::dyn_cast<FuncOp>(op))
      declare(function, role);
    else if (auto global = mlir::dyn_cast<GlobalOp>(op))
      declare(global, role);
    else
      return op->emitOpError("is not a CIR function or global");
  }
  for (auto [op, role] : unit.members)
    if (role != Role::Named)
      define(op);

  for (auto [symbol, role] : unit.members) {
    auto op = mlir::dyn_cast<FuncOp>(symbol);
    if (!op || role == Role::Named)
      continue;
    auto *function =
        llvm::dyn_cast<llvm::Function>(getSymbol(op.getSymNameAttr()).address);
    if (!op.getBody().empty())
      FunctionEmitter(*this, op, *function).emitBody();
    else if (function && !function->empty())
      error(op.getLoc()) << "a function without a body has no labels";
    if (failed)
      return llvm::failure();
    if (options.fromCIRGen && !options.unit)
      freeBody(op);
  }
  debugNodes.finish();
  emitModuleAttributes();
  finishCalleeTypes(target);

  std::string faults;
  llvm::raw_string_ostream stream(faults);
  if (!failed && !options.fromCIRGen && llvm::verifyModule(target, &stream))
    error(source.getLoc()) << "this CIR gives invalid LLVM IR: "
                           << llvm::StringRef(faults).rtrim();
  return llvm::failure(failed);
}

std::unique_ptr<llvm::Module> cir::emitLLVM(mlir::ModuleOp source,
                                            llvm::LLVMContext &context,
                                            EmitOptions options) {
  llvm::Triple triple = getTriple(source);
  if (triple.getArch() == llvm::Triple::UnknownArch) {
    mlir::emitError(source.getLoc(),
                    "the module's 'cir.triple' names no target");
    return nullptr;
  }

  // A program may have built the module with the ops of an earlier release.
  if (!options.fromCIRGen && !options.unit)
    upgradeFromVersion1(source);
  auto target =
      std::make_unique<llvm::Module>(source.getName().value_or(""), context);
  target->setTargetTriple(triple);
  auto abi =
      source->getAttrOfType<mlir::StringAttr>(CIRDialect::targetABIAttrName);
  target->setDataLayout(triple.computeDataLayout(abi ? abi.getValue() : ""));
  if (failed(ModuleEmitter(source, *target, options).run()))
    return nullptr;
  return target;
}
