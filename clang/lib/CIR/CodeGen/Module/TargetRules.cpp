//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rules of single targets. `cir-abi-diff --promises` shows one that is
// missing.
//
//===----------------------------------------------------------------------===//

#include "TargetRules.h"
#include "AttributeBag.h"
#include "Interrupts.h"

using namespace clang;
using namespace clang::CIRGen;

static void addWebAssemblyRules(AttributeBag &bag, const FunctionDecl *decl) {
  if (const auto *attr = decl->getAttr<WebAssemblyImportModuleAttr>())
    bag.text("wasm-import-module", attr->getImportModule());
  if (const auto *attr = decl->getAttr<WebAssemblyImportNameAttr>())
    bag.text("wasm-import-name", attr->getImportName());
  if (const auto *attr = decl->getAttr<WebAssemblyExportNameAttr>())
    bag.text("wasm-export-name", attr->getExportName());
  // An import has one signature, which the back end then takes from the calls.
  bag.flag("no-prototype",
           !decl->doesThisDeclarationHaveABody() && !decl->hasPrototype());
}

void CIRGen::addTargetDeclarationRules(ModuleGen &module, AttributeBag &bag,
                                       const FunctionDecl *decl) {
  const llvm::Triple &triple = module.target.getTriple();
  if (decl->hasAttrs())
    describeHandler(module, bag, decl);
  if (triple.isRISCV())
    bag.flag("hw-shadow-stack", module.opts.CFProtectionReturn);
  if (triple.isWasm())
    addWebAssemblyRules(bag, decl);
  if (triple.isMIPS()) {
    bag.flag("long-call", decl->hasAttr<MipsLongCallAttr>());
    bag.flag("short-call", decl->hasAttr<MipsShortCallAttr>());
  }
}

/// Tells LLVM how long a scalable vector is, which the vectoriser also uses.
static void addVectorScale(ModuleGen &module, AttributeBag &bag,
                           const FunctionDecl *decl) {
  llvm::StringMap<bool> features;
  module.ast.getFunctionFeatureMap(features, decl);
  // LLVM packs the two bounds into one number.
  if (auto range = module.target.getVScaleRange(
          module.lang, TargetInfo::ArmStreamingKind::NotStreaming, &features))
    bag.number("vscale_range", uint64_t(range->first) << 32 | range->second);
}

void CIRGen::addTargetDefinitionRules(ModuleGen &module, AttributeBag &bag,
                                      const FunctionDecl *decl) {
  const llvm::Triple &triple = module.target.getTriple();
  if (triple.isAArch64() || triple.isRISCV())
    addVectorScale(module, bag, decl);
  if (triple.isMIPS()) {
    bag.flag("mips16", decl->hasAttr<Mips16Attr>());
    bag.flag("nomips16", decl->hasAttr<NoMips16Attr>());
    bag.flag("micromips", decl->hasAttr<MicroMipsAttr>());
    bag.flag("nomicromips", decl->hasAttr<NoMicroMipsAttr>());
  }
}

void CIRGen::placeGlobal(ModuleGen &module, cir::GlobalOp op,
                         const VarDecl *decl) {
  const llvm::Triple &triple = module.target.getTriple();
  LangAS space = decl ? decl->getType().getAddressSpace() : LangAS::Default;
  bool isKnown = !decl || (op.getConstant() && decl->hasInit());
  if (space == LangAS::Default && triple.isAMDGPU() &&
      !(decl && decl->hasAttr<AliasAttr>()))
    space = isKnown ? LangAS::opencl_constant : LangAS::opencl_global;
  else if (!decl && triple.isSPIROrSPIRV())
    space = LangAS::opencl_global;
  if (unsigned number = module.ast.getTargetAddressSpace(space))
    op.setAddrSpace(number);

  // AVR's flash memories are its address spaces 1 to 6.
  if (triple.getArch() == llvm::Triple::avr && decl &&
      op.getAddrSpace().value_or(0) - 1U < 6 &&
      !decl->getType().isConstant(module.ast))
    module.error(decl->getLocation(),
                 "a variable in flash memory must be 'const'");
  // XCore reaches constants and data from different base registers.
  if (triple.getArch() == llvm::Triple::xcore && decl && op.getConstant() &&
      decl->isExternallyVisible() && !op.getSection())
    op.setSection(".cp.rodata");
}

/// Returns whether \p type leads to one that satisfies \p matches, through
/// members and elements, and with \p isDeep through pointers and signatures.
static bool leadsTo(QualType type, bool isDeep,
                    llvm::function_ref<bool(QualType)> matches) {
  llvm::SmallPtrSet<const Type *, 16> seen;
  for (llvm::SmallVector<QualType> work = {type}; !work.empty();) {
    const Type *next = work.pop_back_val()
                           .getAtomicUnqualifiedType()
                           .getCanonicalType()
                           ->getBaseElementTypeUnsafe();
    if (!seen.insert(next).second)
      continue;
    if (matches(QualType(next, 0)))
      return true;
    if (const RecordDecl *record = next->getAsRecordDecl())
      for (const FieldDecl *field : record->fields())
        work.push_back(field->getType());
    if (isDeep && next->isPointerType())
      work.push_back(next->getPointeeType());
    if (const auto *function = dyn_cast<FunctionType>(next))
      work.push_back(function->getReturnType());
    if (const auto *prototype = dyn_cast<FunctionProtoType>(next))
      llvm::append_range(work, prototype->param_types());
  }
  return false;
}

void CIRGen::noteExposedType(ModuleGen &module, QualType type) {
  // SystemZ has two ABIs for vectors, which the linker must not mix.
  if (module.target.getTriple().isSystemZ() &&
      leadsTo(type, /*isDeep=*/true,
              [](QualType part) { return part->isVectorType(); }))
    module.classifier.addModuleFlag("s390x-visible-vector-ABI");
}

void CIRGen::checkNullIsZero(ModuleGen &module, QualType type,
                             SourceLocation loc) {
  const llvm::Triple &triple = module.target.getTriple();
  if (!triple.isGPU() && !triple.isSPIR())
    return;
  // In their small memories, zero is the address of an object.
  auto isInSmallMemory = [&](QualType part) {
    if (!part->isPointerType())
      return false;
    LangAS space = part->getPointeeType().getAddressSpace();
    unsigned number = module.ast.getTargetAddressSpace(space);
    return space != LangAS::Default && llvm::is_contained({2U, 3U, 5U}, number);
  };
  if (leadsTo(type, /*isDeep=*/false, isInSmallMemory))
    module.unsupported(loc,
                       "a null pointer to a GPU's local or private memory");
}

void CIRGen::checkFloatRegisters(ModuleGen &module,
                                 const FunctionDecl *function,
                                 const Signature &signature) {
  const TargetInfo &target = module.target;
  if (!signature.usesFloats || !target.getTriple().isAArch64() ||
      target.getABI() == "aapcs-soft")
    return;
  bool hasRegisters = target.hasFeature("fp");
  if (function->hasAttr<TargetAttr>()) {
    llvm::StringMap<bool> features;
    module.ast.getFunctionFeatureMap(features, function);
    hasRegisters = features.lookup("fp-armv8");
  }
  if (!hasRegisters)
    module.error(module.current,
                 "ABI '" + target.getABI() +
                     "' cannot pass a floating-point or vector "
                     "type without the floating-point registers");
}

bool CIRGen::hasComdatGroups(ModuleGen &module) {
  const llvm::Triple &triple = module.target.getTriple();
  return triple.isOSBinFormatELF() || triple.isOSBinFormatWasm();
}

bool CIRGen::isLibraryCall(ModuleGen &module, unsigned id) {
  // On a GPU the arguments of `printf` go into a buffer.
  const llvm::Triple &triple = module.target.getTriple();
  if (id == Builtin::BIprintf || id == Builtin::BI__builtin_printf)
    return !triple.isNVPTX() && !triple.isAMDGCN();
  const Builtin::Context &info = module.ast.BuiltinInfo;
  return info.isPredefinedLibFunction(id) || info.isLibFunction(id);
}
