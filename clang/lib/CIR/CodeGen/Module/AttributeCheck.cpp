//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lists the attributes that are allowed, by what becomes of them. Any other is
// an error, so one that a later Clang adds cannot vanish.
//
//===----------------------------------------------------------------------===//

#include "AttributeCheck.h"
#include "ModuleGen.h"

using namespace clang;
using namespace clang::CIRGen;

namespace {
enum class Support : uint8_t { Allowed, OnDeclarations, Refused };
} // namespace

static llvm::ArrayRef<Support> getSupportTable() {
  using namespace attr;
  // clang-format off
  // CIRGen acts on these, or refuses them where it would have to.
  static constexpr Kind honoured[] = {
      Alias, Aligned, AllocSize, AlwaysInline, Annotate,
      AnyX86NoCallerSavedRegisters, AnyX86NoCfCheck, Artificial, AsmLabel,
      AssumeAligned, Availability, BPFFastCall, BPFPreserveAccessIndex,
      BPFPreserveStaticOffset, BTFDeclTag, BTFTypeTag, C11NoReturn,
      CFICanonicalJumpTable, CFISalt, CPUDispatch, CPUSpecific, CXX11NoReturn,
      Cleanup, CodeAlign, CodeModel, CodeSeg, Cold, Common, Const, Constructor,
      Convergent, CountedBy, CountedByOrNull, DLLExport, DLLImport, Destructor,
      DisableSanitizerInstrumentation, DisableTailCalls, Error, Flatten,
FunctionReturnThunks, HLSLControlFlowHint, HLSLLoopHint,
      HLSLParamModifier, Hot, IFunc, InitPriority, Leaf, Likely, LoaderUninitialized,
      LoopHint, MayAlias, MaybeUndef, MicroMips, MinSize, MinVectorWidth,
      Mips16, MipsLongCall, MipsShortCall, MustTail, Naked, NoBuiltin, NoCommon,
      NoConvergent, NoDebug, NoDuplicate, NoInline, NoInstrumentFunction,
      NoMerge, NoMicroMips, NoMips16, NoProfileFunction, NoReturn, NoSanitize,
      NoSpeculativeLoadHardening, NoSplitStack, NoStackProtector, NoThrow,
      NoTrivialAutoVarInit, NoUwtable, NonNull, NotTailCalled, OptimizeNone,
      PassObjectSize, PatchableFunctionEntry, PragmaClangBSSSection,
      PragmaClangDataSection, PragmaClangRelroSection, PragmaClangRodataSection,
      PragmaClangTextSection, Pure, Restrict, Retain, ReturnsNonNull,
      ReturnsTwice, Section, SelectAny, SizedBy, SizedByOrNull,
      SpeculativeLoadHardening, StrictFP, StrictGuardStackCheck, TLSModel,
      Target, TargetClones, TargetVersion, Uninitialized, Unlikely, Used,
      attr::Visibility, Weak, WeakImport, WeakRef, WebAssemblyExportName,
      WebAssemblyImportModule, WebAssemblyImportName, X86ForceAlignArgPointer,
      ZeroCallUsedRegs,
      AnyX86Interrupt, ARMInterrupt, ARMInterruptSaveFP, ARMSaveFP,
      AVRInterrupt, AVRSignal, MipsInterrupt, RISCVInterrupt};
  // Sema has made these part of a type, a layout, a name or a linkage.
  static constexpr Kind appliedBySema[] = {
      AArch64SVEPcs, AArch64VectorPcs, AddressSpace, AlignMac68k, AlignNatural,
      ArmBuiltinAlias, ArmMveStrictPolymorphism,
      AvailableOnlyInDefaultEvalMethod, attr::Builtin, BuiltinAlias, CDecl,
      EnableIf, attr::ExtVectorType, FastCall, GCCStruct, GNUInline,
      IntelOclBicc, InternalLinkage, M68kRTD, MSABI, MSStruct,
      MaxFieldAlignment, Mode, NoRandomizeLayout, OMPDeclareVariant,
      OpenCLConstantAddressSpace, OpenCLGenericAddressSpace,
      OpenCLGlobalAddressSpace, OpenCLGlobalDeviceAddressSpace,
      OpenCLGlobalHostAddressSpace, OpenCLLocalAddressSpace,
      OpenCLPrivateAddressSpace, Overloadable, Packed, Pascal, Pcs, PreserveAll,
      PreserveMost, PreserveNone, Ptr32, Ptr64, RISCVVLSCC, RISCVVectorCC,
      RandomizeLayout, RegCall, SPtr, StdCall, SwiftAsyncCall, SwiftCall,
      SysVABI, ThisCall, Thread, TransparentUnion, TrivialABI, UPtr, VectorCall,
      Final, NoUniqueAddress, EmptyBases, LayoutVersion};
  // These only allow an optimisation, or tell a debugger more.
  static constexpr Kind hints[] = {
      AlignValue, AllocAlign, CXXAssume, Callback, InferredNoReturn, MallocSpan,
      ModularFormat, NoAlias, NoEscape, OMPAssume, OMPDeclareSimdDecl,
      OpenCLUnrollHint, PreferredType};
  // These serve diagnostics and tools, or count only under a refused flag.
  static constexpr Kind needNoCode[] = {
      AbiTag, AcquireCapability, AcquireHandle, AcquiredAfter, AcquiredBefore,
      Allocating, AlwaysDestroy, AnalyzerNoReturn, AnnotateType,
      ArcWeakrefUnavailable, ArgumentWithTypeTag, AssertCapability, Blocking,
      CFAuditedTransfer, CFConsumed, CFIUncheckedCallee,
      CFReturnsNotRetained, CFReturnsRetained, CFUnknownTransfer, CalledOnce,
      Capability, CarriesDependency, ClspvLibclcBuiltin, ConstInit,
      CoroAwaitElidableArgument, CoroDisableLifetimeBound, CoroWrapper,
      Deprecated, DiagnoseAsBuiltin, DiagnoseIf, EnforceTCB, EnforceTCBLeaf,
      EnumExtensibility, ExcludeFromExplicitInstantiation, ExplicitInit,
      ExternalSourceSymbol, FallThrough, FlagEnum, Format, FormatArg,
      FormatMatches, GuardedBy, GuardedVar, LTOVisibilityPublic, LifetimeBound,
      LifetimeCaptureBy, LockReturned, LocksExcluded, MIGServerRoutine,
      MSAllocator, NSConsumed, NSErrorDomain, NSReturnsAutoreleased,
      NSReturnsNotRetained, NSReturnsRetained, NoDeref, NoDestroy,
      NoSpecializations, NoThreadSafetyAnalysis, NonAllocating, NonBlocking,
      NonString, OMPDeclareTargetDecl, OSConsumed, OSReturnsNotRetained,
      OSReturnsRetained, OSReturnsRetainedOnNonZero, OSReturnsRetainedOnZero,
      ObjCBoxable, ObjCBridge, ObjCBridgeMutable, ObjCBridgeRelated,
      ObjCExternallyRetained, ObjCGC, ObjCIndependentClass,
      ObjCInertUnsafeUnretained, ObjCNSObject, ObjCOwnership,
      ObjCPreciseLifetime, OpenCLAccess, Owner, Ownership, ParamTypestate,
      Pointer, PtGuardedBy, PtGuardedVar, ReadOnlyPlacement,
      ReentrantCapability, ReleaseCapability, ReleaseHandle, RequiresCapability,
      ReturnTypestate, ScopedLockable, Sentinel, Suppress, SwiftAsync,
      SwiftAsyncError, SwiftAsyncName, SwiftAttr, SwiftBridge,
      SwiftBridgedTypedef, SwiftError, SwiftName, SwiftNewType,
      SwiftNullability, SwiftPrivate, SwiftType, SwiftVersionedAddition,
      SwiftVersionedRemoval, TryAcquireCapability, TypeNonNull,
      TypeNullUnspecified, TypeNullable, TypeNullableResult, TypeTagForDatatype,
      TypeVisibility, Unavailable, UnsafeBufferUsage, Unused, UseHandle, Uuid,
      WarnUnused, WarnUnusedResult, XRayLogArgs,
      CallableWhen, Consumable, ConsumableAutoCast, ConsumableSetOnRead,
      CoroAwaitElidable, CoroLifetimeBound, CoroOnlyDestroyWhenComplete,
      CoroReturnType, MSConstexpr, MSNoVTable, Override, PreferredName,
      Reinitializes, SetTypestate, StandaloneDebug, TestTypestate,
      UsingIfExists, VTablePointerAuthentication,
      OMPReferencedVar, attr::OMPThreadPrivateDecl};
  // These change a function's own code, and nothing that its users do.
  static constexpr Kind onlyInBodies[] = {
      AMDGPUFlatWorkGroupSize, AMDGPUMaxNumWorkGroups, AMDGPUNumSGPR,
      AMDGPUNumVGPR, AMDGPUWavesPerEU, ArmLocallyStreaming,
      ArmNew, CmseNSEntry, DeviceKernel, HybridPatchable, M68kInterrupt,
      MSP430Interrupt, XRayInstrument};
  // clang-format on

  static const auto table = [] {
    std::array<Support, LastAttr + 1> rows;
    rows.fill(Support::Refused);
    for (Kind kind :
         llvm::concat<const Kind>(honoured, appliedBySema, hints, needNoCode))
      rows[kind] = Support::Allowed;
    for (Kind kind : onlyInBodies)
      rows[kind] = Support::OnDeclarations;
    return rows;
  }();
  return table;
}

void AttributeCheck::check(const Attr *attr, bool isDefinition) {
  // This one has no spelling.
  if (isa<OMPAllocateDeclAttr>(attr))
    return module.unsupported(attr->getLocation(), "OpenMP's 'allocate'");
  Support support = getSupportTable()[attr->getKind()];
  if (support == Support::Refused ||
      (support == Support::OnDeclarations && isDefinition))
    module.unsupported(attr->getLocation(), llvm::Twine("the attribute '") +
                                                attr->getSpelling() + "'");
}

void AttributeCheck::check(const AttributedStmt *s) {
  for (const Attr *attr : s->getAttrs())
    check(attr, /*isDefinition=*/true);
}

void AttributeCheck::check(const Decl *decl, bool isDefinition) {
  for (const Attr *attr : decl->attrs())
    check(attr, isDefinition);
  // Without thread-local storage, the run-time library keeps the copies.
  if (decl->hasAttr<OMPThreadPrivateDeclAttr>() && !module.lang.OpenMPSimd &&
      cast<VarDecl>(decl)->getTLSKind() == VarDecl::TLS_None)
    module.unsupported(decl->getLocation(), "OpenMP's 'threadprivate'");
  if (const auto *function = dyn_cast<FunctionDecl>(decl))
    for (const ParmVarDecl *parameter : function->parameters())
      check(parameter, isDefinition);
  if (const auto *value = dyn_cast<ValueDecl>(decl))
    check(value->getType());
}

/// A record is checked when it is laid out.
void AttributeCheck::check(QualType type) {
  while (!type.isNull() && !isa<BuiltinType, RecordType>(type) &&
         checkedTypes.insert(type.getTypePtr()).second) {
    const Type *bare = type.getTypePtr();
    if (const auto *attributed = dyn_cast<AttributedType>(bare);
        attributed && attributed->getAttr())
      check(attributed->getAttr(), /*isDefinition=*/false);
    else if (const auto *named = dyn_cast<TypedefType>(bare))
      check(named->getDecl());
    else if (const auto *enumeration = dyn_cast<EnumType>(bare))
      check(enumeration->getDecl());
    else if (const auto *prototype = dyn_cast<FunctionProtoType>(bare))
      for (QualType parameter : prototype->param_types())
        check(parameter);

    if (const auto *function = dyn_cast<FunctionType>(bare))
      type = function->getReturnType();
    else if (const auto *array = dyn_cast<ArrayType>(bare))
      type = array->getElementType();
    else if (const auto *pointer = dyn_cast<PointerType>(bare))
      type = pointer->getPointeeType();
    else
      type = bare->getLocallyUnqualifiedSingleStepDesugaredType();
  }
}
