//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Works out the attributes of functions and calls.
//
//===----------------------------------------------------------------------===//

#include "AttributeBag.h"
#include "Interrupts.h"
#include "Itanium/Structors.h"
#include "Linkage.h"
#include "ModuleGen.h"
#include "TargetFeatures.h"
#include "TargetRules.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DataLayout.h"

using namespace clang;
using namespace clang::CIRGen;

/// Returns where a parameter is among those that are passed.
static unsigned getPassedIndex(const FunctionDecl *decl, unsigned index) {
  return index + llvm::count_if(decl->parameters().take_front(index),
                                [](const ParmVarDecl *p) {
                                  return p->hasAttr<PassObjectSizeAttr>();
                                });
}

FunctionAttributes::FunctionAttributes(ModuleGen &module)
    : module(module),
      hasEvenFunctions(llvm::DataLayout(module.target.getDataLayoutString())
                           .getFunctionPtrAlign()
                           .valueOrOne() > 1) {}

mlir::DictionaryAttr FunctionAttributes::getDefaults() {
  if (defaults)
    return defaults;
  AttributeBag bag(module.attrs, module.attrs.getDictionaryAttr({}));
  for (llvm::Attribute attr : module.classifier.getDefaultAttributes()) {
    if (attr.isStringAttribute())
      bag.text(attr.getKindAsString(), attr.getValueAsString());
    else if (attr.isIntAttribute())
      bag.number(llvm::Attribute::getNameFromAttrKind(attr.getKindAsEnum()),
                 attr.getValueAsInt());
    else
      bag.flag(llvm::Attribute::getNameFromAttrKind(attr.getKindAsEnum()));
  }
  bag.flag("no-builtins", module.lang.NoBuiltin);
  for (const std::string &name : module.lang.NoBuiltinFuncs)
    bag.flag("no-builtin-" + name);
  bag.text("disable-tail-calls", "true", module.opts.DisableTailCalls);
  return defaults = bag.finish();
}

//===----------------------------------------------------------------------===//
// Declarations and calls
//===----------------------------------------------------------------------===//

static void addTarget(ModuleGen &module, AttributeBag &bag,
                      const FunctionDecl *decl, const TargetAttr *attr) {
  ParsedTargetAttr parsed =
      module.target.parseTargetAttr(attr->getFeaturesStr());
  if (!parsed.BranchProtection.empty())
    module.unsupported(attr->getLocation(),
                       "'branch-protection' in a target attribute");
  if (!parsed.CPU.empty() && module.target.isValidCPUName(parsed.CPU)) {
    bag.text("target-cpu", parsed.CPU);
    bag.text("tune-cpu", parsed.CPU,
             !module.target.getTargetOpts().TuneCPU.empty());
  }
  bag.text("tune-cpu", parsed.Tune, module.target.isValidCPUName(parsed.Tune));

  bag.text("target-features", getFeatureString(module, getGlobalDecl(decl)));
}

/// Adds what an attribute of a declaration says of all its calls.
static void addDeclared(ModuleGen &module, AttributeBag &bag,
                        mlir::NamedAttrList &result, const Attr *attr,
                        bool isCall) {
  mlir::Builder &builder = module.attrs;
  switch (attr->getKind()) {
  case attr::ReturnsTwice:
    return bag.flag("returns_twice");

  case attr::Cold:
    return bag.flag("cold");
  case attr::Hot:
    return bag.flag("hot");
  case attr::NoDuplicate:
    return bag.flag("noduplicate");
  case attr::Convergent:
    return bag.flag("convergent");
  case attr::Leaf:
    return bag.flag("nocallback");
  case attr::NoMerge:
    return bag.flag("nomerge", isCall);
  case attr::NotTailCalled:
    return bag.flag("cir.notail", isCall);
  case attr::AnyX86NoCallerSavedRegisters:
    return bag.flag("no_caller_saved_registers");
  case attr::NoConvergent:
    return bag.erase("convergent");
  case attr::DisableTailCalls:
    return bag.text("disable-tail-calls", "true", !isCall);
  case attr::SpeculativeLoadHardening:
    return bag.flag("speculative_load_hardening");
  case attr::NoSpeculativeLoadHardening:
    return bag.erase("speculative_load_hardening");
  case attr::ZeroCallUsedRegs:
    return bag.text(
        "zero-call-used-regs",
        ZeroCallUsedRegsAttr::ConvertZeroCallUsedRegsKindToStr(
            cast<ZeroCallUsedRegsAttr>(attr)->getZeroCallUsedRegs()));
  case attr::NoSplitStack:
    return bag.erase("split-stack");
  case attr::BPFFastCall:
    return bag.flag("bpf_fastcall");
  case attr::AllocSize: {
    // LLVM packs the two indices into one number.
    const auto *size = cast<AllocSizeAttr>(attr);
    ParamIdx count = size->getNumElemsParam();
    return bag.number(
        "allocsize", uint64_t(size->getElemSizeParam().getLLVMIndex()) << 32 |
                         (count.isValid() ? count.getLLVMIndex() : UINT32_MAX));
  }
  case attr::Error: {
    const auto *error = cast<ErrorAttr>(attr);
    return bag.text(error->isError() ? "dontcall-error" : "dontcall-warn",
                    error->getUserDiagnostic(), !isCall);
  }
  case attr::Restrict:
    if (!cast<RestrictAttr>(attr)->getDeallocator())
      result.set("llvm.noalias", builder.getUnitAttr());
    return;
  case attr::ReturnsNonNull:
    if (!module.opts.NullPointerIsValid &&
        !module.lang.Sanitize.has(SanitizerKind::ReturnsNonnullAttribute))
      result.set("llvm.nonnull", builder.getUnitAttr());
    return;
  case attr::AssumeAligned: {
    const auto *aligned = cast<AssumeAlignedAttr>(attr);
    uint64_t align = aligned->getAlignment()
                         ->EvaluateKnownConstInt(module.ast)
                         .getLimitedValue();
    if (isCall && !aligned->getOffset() && align <= 1ULL << 32 &&
        !module.lang.Sanitize.has(SanitizerKind::Alignment))
      result.set("llvm.align", builder.getI64IntegerAttr(align));
    return;
  }
  default:
    return;
  }
}

bool CIRGen::isNothrow(const FunctionType *type) {
  const auto *prototype = dyn_cast<FunctionProtoType>(type);
  return prototype &&
         !isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) &&
         prototype->isNothrow();
}

/// Returns \p args with one more attribute for the argument \p index.
static mlir::ArrayAttr addToArgument(mlir::ArrayAttr args, unsigned index,
                                     llvm::StringRef name,
                                     mlir::Attribute value = {}) {
  if (!args || index >= args.size())
    return args;
  mlir::MLIRContext *context = args.getContext();
  llvm::SmallVector<mlir::Attribute> all(args.getValue());
  mlir::NamedAttrList list(mlir::cast<mlir::DictionaryAttr>(all[index]));
  list.set(name, value ? value : mlir::UnitAttr::get(context));
  all[index] = list.getDictionary(context);
  return mlir::ArrayAttr::get(context, all);
}

/// Adds what C++ promises of `this`, which is the argument \p index.
static mlir::ArrayAttr describeThis(ModuleGen &module, mlir::ArrayAttr args,
                                    unsigned index,
                                    const CXXMethodDecl *method) {
  mlir::NamedAttrList list;
  const CXXRecordDecl *record = method->getParent();
  describeReferent(module, list, module.ast.getCanonicalTagType(record));

  for (mlir::NamedAttribute attr : list)
    args = addToArgument(args, index, attr.getName(), attr.getValue());
  return args;
}

/// Without builtins, as under `-ffreestanding`, Sema has not marked these.
static bool isNamedLikeSetjmp(const FunctionDecl *decl) {
  return decl->getIdentifier() &&
         llvm::is_contained({"setjmp", "_setjmp", "_setjmpex", "sigsetjmp",
                             "__sigsetjmp", "savectx", "vfork", "getcontext"},
                            decl->getName());
}

/// In C, a function may fall off its end if the caller ignores the result.
/// MemorySanitizer checks it all the same.
static bool promisesResult(ModuleGen &module, const Decl *decl) {
  if (module.lang.Sanitize.has(SanitizerKind::Memory))
    return true;
  const auto *function = dyn_cast_or_null<FunctionDecl>(decl);
  const auto *variable = dyn_cast_or_null<VarDecl>(decl);
  return module.lang.CPlusPlus && module.opts.StrictReturn &&
         !(function && function->isExternC()) &&
         !(variable && variable->isExternC());
}

FunctionAttributes::CallAttributes
FunctionAttributes::collect(const Signature &signature,
                            const FunctionType *type, const Decl *decl,
                            bool isCall) {
  AttributeBag bag(module.attrs,
                   isCall ? module.attrs.getDictionaryAttr({}) : getDefaults());
  CallAttributes collected = {{},
                              signature.argAttrs,
                              {},
                              {},
                              isNothrow(type) ||
                                  (decl && decl->hasAttr<NoThrowAttr>())};
  const auto *function = dyn_cast_or_null<FunctionDecl>(decl);
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(decl);
  // An overrider need not have the attribute.
  bool mayBeOverridden = isCall && method && method->isVirtual();
  bag.flag("noreturn",
           type->getNoReturnAttr() ||
               (function && function->isNoReturn() && !mayBeOverridden));
  bag.flag("nocf_check", type->getExtInfo().getNoCfCheck());
  if (const auto *prototype = dyn_cast<FunctionProtoType>(type);
      prototype && prototype->getAArch64SMEAttributes())
    module.unsupported(module.current, "a function with SME attributes");

  if (isCall) {
    bool isNoBuiltin = function && function->getIdentifier() &&
                       module.lang.isNoBuiltinFunc(function->getName());
    bag.flag("nobuiltin", !module.opts.SimplifyLibCalls || isNoBuiltin);
    bag.flag("convergent", module.lang.assumeFunctionsAreConvergent());
    bag.flag("optsize", module.opts.OptimizeSize);
    bag.flag("minsize", module.opts.OptimizeSize == 2);
  } else {
    bag.flag("nonlazybind",
             module.opts.NoPLT && function && !function->isDefined());
    bag.text("inline-max-stacksize",
             llvm::Twine(module.opts.InlineMaxStackSize),
             function && module.opts.InlineMaxStackSize != UINT_MAX);
    bag.flag("returns_twice", function && isNamedLikeSetjmp(function));
    if (function)
      addTargetDeclarationRules(module, bag, function);
    // Only the call that a `new` or `delete` makes may be optimised away.
    bag.flag("nobuiltin",
             function && function->isReplaceableGlobalAllocationFunction());
  }
  if (method && method->isImplicitObjectMemberFunction())
    collected.args =
        describeThis(module, collected.args, signature.returnsInPlace, method);
  if (!isCall && isa_and_present<CXXConstructorDecl, CXXDestructorDecl>(decl) &&
      !type->getReturnType()->isVoidType())
    collected.args = addToArgument(collected.args, 0, "llvm.returned");

  mlir::NamedAttrList result;
  if (decl && decl->hasAttrs()) {
    for (const Attr *attr : decl->attrs())
      addDeclared(module, bag, result, attr, isCall);
    if (!type->getReturnType()->isPointerType())
      result.clear();
    if ((decl->hasAttr<ConstAttr>() || decl->hasAttr<PureAttr>()) &&
        !signature.passesInPlace)
      collected.effect = cir::SideEffectAttr::get(
          module.context, decl->hasAttr<ConstAttr>() ? cir::SideEffect::Const
                                                     : cir::SideEffect::Pure);
    if (const auto *target = decl->getAttr<TargetAttr>(); target && !isCall)
      addTarget(module, bag, function, target);
  }
  // What `main` leaves in the registers reaches only the C library.
  if (function && function->isMain())
    bag.erase("zero-call-used-regs");
  if (signature.hasWholeResult && promisesResult(module, decl))
    result.set("llvm.noundef", module.attrs.getUnitAttr());
  if (const auto *reference = type->getReturnType()->getAs<ReferenceType>())
    describeReferent(module, result, reference->getPointeeType());
  if (isCall && function && module.opts.AssumeSaneOperatorNew &&
      function->isReplaceableGlobalAllocationFunction() &&
      function->getDeclName().isAnyOperatorNew())
    result.set("llvm.noalias", module.attrs.getUnitAttr());
  if (!result.empty())
    collected.result =
        module.attrs.getArrayAttr(result.getDictionary(module.context));
  collected.discardable = bag.finish();
  return collected;
}

template <typename OpT, typename CollectedT>
static void setCollected(OpT op, const Signature &signature,
                         const CollectedT &collected) {
  op.setCallingConvAttr(signature.convention);
  op.setArgAttrsAttr(collected.args);
  op.setResAttrsAttr(collected.result);
  op.setSideEffectAttr(collected.effect);
  op.setNothrow(collected.isNothrow);
  op->setDiscardableAttrs(collected.discardable);
}

void FunctionAttributes::describe(cir::FuncOp op, const FunctionType *type,
                                  const FunctionDecl *decl) {
  const Signature &signature = module.classifier.get(type);
  // Every call of a shader is inlined, which needs no promises.
  if (module.shader)
    return op.setArgAttrsAttr(signature.argAttrs);
  CallAttributes collected = collect(signature, type, decl, /*isCall=*/false);
  op.setAbiInfoAttr(signature.classification);
  setCollected(op, signature, collected);
}

void FunctionAttributes::describe(cir::CallOp op, const Signature &signature,
                                  const FunctionType *type, const Decl *decl) {
  if (module.shader)
    return op.setArgAttrsAttr(signature.argAttrs), op.setNothrow(true);
  auto [entry, isNew] = calls.try_emplace({&signature, type, decl});
  if (isNew)
    entry->second = collect(signature, type, decl, /*isCall=*/true);
  setCollected(op, signature, entry->second);
}

//===----------------------------------------------------------------------===//
// Definitions
//===----------------------------------------------------------------------===//

static void addInlining(ModuleGen &module, AttributeBag &bag, cir::FuncOp op,
                        const FunctionDecl *decl, bool isFromSource) {
  const CodeGenOptions &opts = module.opts;
  bool isForced =
      decl->hasAttr<AlwaysInlineAttr>() && !decl->hasAttr<NoInlineAttr>();
  bool isOptNone =
      decl->hasAttr<OptimizeNoneAttr>() ||
      (!module.optimizes() && !opts.DisableO0ImplyOptNone &&
       !decl->hasAttr<MinSizeAttr>() && !decl->hasAttr<AlwaysInlineAttr>());
  auto saysInline = [](const FunctionDecl *function) {
    return function &&
           llvm::any_of(function->redecls(), [](const FunctionDecl *d) {
             return d->isInlineSpecified();
           });
  };
  bool isHinted =
      saysInline(decl) || saysInline(decl->getTemplateInstantiationPattern());
  bool isNaked = isFromSource && decl->hasAttr<NakedAttr>();
  bool isBarred =
      opts.getInlining() == CodeGenOptions::OnlyAlwaysInlining ||
      (opts.getInlining() == CodeGenOptions::OnlyHintInlining && !isHinted);
  if (isOptNone || isNaked || decl->hasAttr<NoInlineAttr>() ||
      (isBarred && !isForced))
    op.setInlineKind(cir::InlineKind::NoInline);
  else if (isForced)
    op.setInlineKind(cir::InlineKind::AlwaysInline);
  else if (isHinted)
    op.setInlineKind(cir::InlineKind::InlineHint);

  bag.flag("naked", isNaked);
  bag.flag("optnone", isOptNone);
  bag.flag("optsize", decl->hasAttr<ColdAttr>());
  bag.flag("minsize", decl->hasAttr<MinSizeAttr>());
  if (isOptNone) {
    bag.erase("optsize");
    bag.erase("minsize");
  }
}

static void addHardening(ModuleGen &module, AttributeBag &bag,
                         const FunctionDecl *decl) {
  const CodeGenOptions &opts = module.opts;
  // In the order of StackProtectorMode, after SSPOff.
  static constexpr llvm::StringLiteral protectors[] = {"ssp", "sspstrong",
                                                       "sspreq"};
  if (unsigned mode = module.lang.getStackProtector();
      mode && !decl->hasAttr<NoStackProtectorAttr>())
    bag.flag(mode == LangOptions::SSPOn &&
                     decl->hasAttr<StrictGuardStackCheckAttr>()
                 ? "sspstrong"
                 : protectors[mode - 1]);
  bag.flag("cfi-canonical-jump-table",
           decl->hasAttr<CFICanonicalJumpTableAttr>());
  bag.text("probe-stack", "inline-asm", opts.StackClashProtector);
  bag.text("stack-probe-size", llvm::Twine(opts.StackProbeSize),
           opts.StackProbeSize && opts.StackProbeSize != 4096);
  bag.flag("no-stack-arg-probe", opts.NoStackArgProbe);
  bag.text("no-jump-tables", "true", opts.NoUseJumpTables);
  bag.flag("noprofile", decl->hasAttr<NoProfileFunctionAttr>());

  const auto *thunks = decl->getAttr<FunctionReturnThunksAttr>();
  bag.flag("fn_ret_thunk_extern",
           thunks ? thunks->getThunkType() ==
                        FunctionReturnThunksAttr::Kind::Extern
                  : opts.FunctionReturnThunks);
}

static void addInstrumentation(ModuleGen &module, AttributeBag &bag,
                               const FunctionDecl *decl, bool isFromSource) {
  const CodeGenOptions &opts = module.opts;
  const auto *patchable = decl->getAttr<PatchableFunctionEntryAttr>();
  unsigned count =
      patchable ? patchable->getCount() : opts.PatchableFunctionEntryCount;
  unsigned offset =
      patchable ? patchable->getOffset() : opts.PatchableFunctionEntryOffset;
  llvm::StringRef section = patchable && !patchable->getSection().empty()
                                ? patchable->getSection()
                                : opts.PatchableFunctionEntrySection;
  if (count && offset <= count) {
    bag.text("patchable-function-entry", llvm::Twine(count - offset));
    bag.text("patchable-function-prefix", llvm::Twine(offset), offset);
    bag.text("patchable-function-entry-section", section, !section.empty());
  }
  bag.text("patchable-function", "prologue-short-redirect",
           opts.HotPatch && module.target.getTriple().isX86());
  bag.flag("use-sample-profile", !opts.SampleProfileFile.empty());
  bag.flag("profile-sample-accurate", opts.ProfileSampleAccurate);

  if (decl->hasAttr<NoInstrumentFunctionAttr>())
    return;
  auto addHooks = [&](llvm::StringRef suffix) {
    bag.text(("instrument-function-entry" + suffix).str(),
             "__cyg_profile_func_enter");
    bag.text(("instrument-function-exit" + suffix).str(),
             "__cyg_profile_func_exit");
  };
  if (opts.InstrumentFunctions && isFromSource)
    addHooks("");
  if (opts.InstrumentFunctionsAfterInlining && isFromSource)
    addHooks("-inlined");
  bag.text("instrument-function-entry-inlined", "__cyg_profile_func_enter_bare",
           opts.InstrumentFunctionEntryBare && isFromSource);
  if (!opts.InstrumentForProfiling)
    return;
  bag.text("fentry-call", "true", opts.CallFEntry);
  bag.text("instrument-function-entry-inlined", module.target.getMCountName(),
           !opts.CallFEntry);
  bag.flag("mnop-mcount", opts.MNopMCount);
  bag.flag("mrecord-mcount", opts.RecordMCount);
}

/// Returns what a definition's own declarations promise of its pointers.
static mlir::ArrayAttr describeParameters(ModuleGen &module,
                                          mlir::ArrayAttr args,
                                          const FunctionDecl *decl,
                                          unsigned first) {
  auto add = [&](unsigned index, llvm::StringRef name,
                 mlir::Attribute value = {}) {
    args = addToArgument(args, index, name, value);
  };
  for (auto [number, parameter] : llvm::enumerate(decl->parameters())) {
    if (!parameter->getType()->isPointerType())
      continue;
    unsigned index = first + getPassedIndex(decl, number);
    if (parameter->getType().isRestrictQualified())
      add(index, "llvm.noalias");
    bool isNonNull = parameter->hasAttr<NonNullAttr>() ||
                     llvm::any_of(decl->specific_attrs<NonNullAttr>(),
                                  [&, n = number](const NonNullAttr *a) {
                                    return a->isNonNull(n);
                                  });
    if (isNonNull && !module.opts.NullPointerIsValid)
      add(index, "llvm.nonnull");
    // `int a[static 4]`
    const auto *array =
        module.ast.getAsConstantArrayType(parameter->getOriginalType());
    if (array && array->getSizeModifier() == ArraySizeModifier::Static &&
        array->getZExtSize())
      add(index, "llvm.dereferenceable",
          module.attrs.getI64IntegerAttr(module.getSize(QualType(array, 0))));
  }
  return args;
}

/// A back end applies these attributes to the whole function, whatever the
/// flags of each operation say.
static void withdrawFastMath(AttributeBag &bag, cir::FastMathFlags kept) {
  static constexpr std::pair<cir::FastMathFlags, llvm::StringLiteral> names[] =
      {{cir::FastMathFlags::nnan, "no-nans-fp-math"},
       {cir::FastMathFlags::ninf, "no-infs-fp-math"},
       {cir::FastMathFlags::nsz, "no-signed-zeros-fp-math"}};
  for (auto [flag, name] : names)
    bag.text(name, "false", bag.has(name) && !bitEnumContainsAll(kept, flag));
}

void FunctionAttributes::describeDefinition(cir::FuncOp op, GlobalDecl global,
                                            const BodyNeeds &needs) {
  if (module.shader)
    return op.setNothrow(true);
  const auto *decl = cast<FunctionDecl>(global.getDecl());
  const CodeGenOptions &opts = module.opts;
  AttributeBag bag(module.attrs, op->getRawDictionaryAttrs());
  addInlining(module, bag, op, decl, needs.isFromSource);
  addHardening(module, bag, decl);
  addInstrumentation(module, bag, decl, needs.isFromSource);
  addTargetDefinitionRules(module, bag, decl);
  defineHandler(module, bag, op, decl);
  withdrawFastMath(bag, needs.fastMath);
  op.setArgAttrsAttr(describeParameters(
      module, op.getArgAttrsAttr(), decl,
      module.classifier.get(getDefinedType(module, global)).returnsInPlace +
          countHiddenParameters(global)));

  // The linker may choose another body for a weak function.
  if (!module.lang.Exceptions ||
      (module.lang.CPlusPlus && !needs.mayThrow &&
       !module.lang.SemanticInterposition &&
       op.getLinkage() != LinkageKind::WeakAnyLinkage &&
       op.getLinkage() != LinkageKind::LinkOnceAnyLinkage))
    op.setNothrow(true);
  bag.flag("mustprogress",
           module.lang.CPlusPlus11 && needs.isFromSource && !needs.mayHalt &&
               opts.getFiniteLoops() != CodeGenOptions::FiniteLoopsKind::Never);
  bag.flag("norecurse", module.lang.CPlusPlus && decl->isMain());
  if (opts.UnwindTables && !decl->hasAttr<NoUwtableAttr>())
    bag.number("uwtable", opts.UnwindTables);
  bag.flag("strictfp", needs.isStrictFP);
  bag.flag("stackrealign", decl->hasAttr<X86ForceAlignArgPointerAttr>() ||
                               (decl->isMain() && opts.StackAlignment));
  bag.flag("packed-stack", opts.PackedStack);
  bag.text("warn-stack-size", llvm::Twine(opts.WarnStackSize),
           opts.WarnStackSize != UINT_MAX);
  unsigned vectorWidth = needs.vectorWidth;
  if (const auto *minimum = decl->getAttr<MinVectorWidthAttr>())
    vectorWidth = std::max(vectorWidth, minimum->getVectorWidth());
  bag.text("min-legal-vector-width", llvm::Twine(vectorWidth),
           module.target.getTriple().isX86());
  if (const auto *attr = decl->getAttr<NoBuiltinAttr>())
    for (llvm::StringRef name : attr->builtinNames())
      bag.flag(name == "*" ? "no-builtins" : "no-builtin-" + name.str());
  op->setDiscardableAttrs(bag.finish());

  if (unsigned bits = decl->getMaxAlignment())
    op.setAlignment(bits / 8);
  else if (module.lang.FunctionAlignment)
    op.setAlignment(1ULL << module.lang.FunctionAlignment);
  // An odd address would mark a pointer to the method as virtual.
  if (isa<CXXMethodDecl>(decl) && op.getAlignment().value_or(1) < 2 &&
      !hasEvenFunctions &&
      module.target.getCXXABI().areMemberFunctionsAligned())
    op.setAlignment(2);
  auto getPriority = [&](const auto *attr) -> uint32_t {
    const Expr *priority = attr->getPriority();
    return priority ? priority->EvaluateKnownConstInt(module.ast).getExtValue()
                    : cir::FuncOp::defaultPriority;
  };
  if (const auto *attr = decl->getAttr<ConstructorAttr>())
    op.setGlobalCtorPriority(getPriority(attr));
  if (const auto *attr = decl->getAttr<DestructorAttr>())
    op.setGlobalDtorPriority(getPriority(attr));
}
