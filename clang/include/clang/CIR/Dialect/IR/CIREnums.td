//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The keywords that CIR's ops and attributes choose between.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRENUMS_TD
#define STRUT_CLANG_CIR_DIALECT_IR_CIRENUMS_TD

include "clang/CIR/Dialect/IR/CIRDialect.td"
include "mlir/IR/EnumAttr.td"

// Takes [C++ name, keyword] pairs, and numbers them in order.
class CIR_Enum<string name, string summary, list<list<string>> cases>
    : I32EnumAttr<name, summary,
                  !foreach(i, !range(cases),
                           I32EnumAttrCase<cases[i][0], i, cases[i][1]>)> {
  let cppNamespace = "::cir";
}

// For keywords that are also the C++ names.
class CIR_KeywordEnum<string name, string summary, list<string> keywords>
    : CIR_Enum<name, summary, !foreach(k, keywords, [k, k])>;

def CIR_SourceLanguage : CIR_Enum<"SourceLanguage", "source language", [
  ["C", "c"],["CXX", "cxx"], ["HLSL", "hlsl"]]> {
  let genSpecializedAttr = 0;
}

def CIR_GlobalLinkageKind : CIR_Enum<"GlobalLinkageKind", "linkage", [
  ["ExternalLinkage", "external"],
  ["AvailableExternallyLinkage", "available_externally"],
  ["LinkOnceAnyLinkage", "linkonce"], ["LinkOnceODRLinkage", "linkonce_odr"],
  ["WeakAnyLinkage", "weak"], ["WeakODRLinkage", "weak_odr"],
  ["InternalLinkage", "internal"], ["PrivateLinkage", "cir_private"],
  ["ExternalWeakLinkage", "extern_weak"], ["CommonLinkage", "common"],
  ["AppendingLinkage", "appending"]]>;

def CIR_VisibilityKind : CIR_Enum<"VisibilityKind", "visibility", [
  ["Hidden", "hidden"], ["Protected", "protected"]]>;

def CIR_DLLStorage : CIR_Enum<"DLLStorage", "DLL storage class", [
  ["Import", "dllimport"], ["Export", "dllexport"]]>;

def CIR_TLSModel : CIR_Enum<"TLSModel", "TLS model", [
  ["GeneralDynamic", "tls_dyn"], ["LocalDynamic", "tls_local_dyn"],
  ["InitialExec", "tls_init_exec"], ["LocalExec", "tls_local_exec"]]>;

def CIR_InlineKind : CIR_Enum<"InlineKind", "inlining", [
  ["NoInline", "no_inline"], ["AlwaysInline", "always_inline"],
  ["InlineHint", "inline_hint"]]>;

def CIR_SideEffect : CIR_Enum<"SideEffect", "side effects of a function", [
  ["All", "all"], ["Pure", "pure"], ["Const", "const"]]>;

// The values are those of llvm::CallingConv, which bitcode fixes.
def CIR_CallingConv : I32EnumAttr<"CallingConv", "calling convention", [
  I32EnumAttrCase<"C", 0, "c">,
  I32EnumAttrCase<"Fast", 8, "fast">,
  I32EnumAttrCase<"Cold", 9, "cold">,
  I32EnumAttrCase<"PreserveMost", 14, "preserve_most">,
  I32EnumAttrCase<"PreserveAll", 15, "preserve_all">,
  I32EnumAttrCase<"PreserveNone", 21, "preserve_none">,
  I32EnumAttrCase<"X86StdCall", 64, "x86_stdcall">,
  I32EnumAttrCase<"X86FastCall", 65, "x86_fastcall">,
  I32EnumAttrCase<"ARMAPCS", 66, "arm_apcs">,
  I32EnumAttrCase<"ARMAAPCS", 67, "arm_aapcs">,
  I32EnumAttrCase<"ARMAAPCSVFP", 68, "arm_aapcs_vfp">,
  I32EnumAttrCase<"X86ThisCall", 70, "x86_thiscall">,
  I32EnumAttrCase<"PTXKernel", 71, "ptx_kernel">,
  I32EnumAttrCase<"SpirFunction", 75, "spir_function">,
  I32EnumAttrCase<"SpirKernel", 76, "spir_kernel">,
  I32EnumAttrCase<"IntelOCL", 77, "intel_ocl_bicc">,
  I32EnumAttrCase<"X86_64SysV", 78, "x86_64_sysv">,
  I32EnumAttrCase<"Win64", 79, "win64">,
  I32EnumAttrCase<"X86VectorCall", 80, "x86_vectorcall">,
  I32EnumAttrCase<"X86Interrupt", 83, "x86_intr">,
  I32EnumAttrCase<"AMDGPUKernel", 91, "amdgpu_kernel">,
  I32EnumAttrCase<"X86RegCall", 92, "x86_regcall">,
  I32EnumAttrCase<"AArch64VectorCall", 97, "aarch64_vector_pcs">,
  I32EnumAttrCase<"AArch64SVEVectorCall", 98, "aarch64_sve_vector_pcs">,
  I32EnumAttrCase<"RISCVVectorCall", 110, "riscv_vector_cc">]> {
  let cppNamespace = "::cir";
}

def CIR_MemOrder : CIR_Enum<"MemOrder", "memory order", [
  ["Relaxed", "relaxed"], ["Consume", "consume"], ["Acquire", "acquire"],
  ["Release", "release"], ["AcquireRelease", "acq_rel"],
  ["SequentiallyConsistent", "seq_cst"]]>;

// Emission widens the scopes of a GPU to `system`.
def CIR_SyncScopeKind : CIR_Enum<"SyncScopeKind", "synchronisation scope", [
  ["SingleThread", "single_thread"], ["System", "system"],
  ["Device", "device"], ["Workgroup", "workgroup"], ["Wavefront", "wavefront"],
  ["Cluster", "cluster"], ["HIPSingleThread", "hip_single_thread"],
  ["HIPSystem", "hip_system"], ["HIPAgent", "hip_agent"],
  ["HIPWorkgroup", "hip_workgroup"], ["HIPWavefront", "hip_wavefront"],
  ["HIPCluster", "hip_cluster"], ["OpenCLWorkGroup", "opencl_work_group"],
  ["OpenCLDevice", "opencl_device"],
  ["OpenCLAllSVMDevices", "opencl_all_svm_devices"],
  ["OpenCLSubGroup", "opencl_sub_group"]]>;

def CIR_AtomicFetchKind : CIR_Enum<"AtomicFetchKind", "atomic operation", [
  ["Add", "add"], ["Sub", "sub"], ["And", "and"], ["Xor", "xor"], ["Or", "or"],
  ["Nand", "nand"], ["Max", "max"], ["Min", "min"], ["UIncWrap", "uinc_wrap"],
  ["UDecWrap", "udec_wrap"]]>;

def CIR_CastKind : CIR_KeywordEnum<"CastKind", "kind of cast", [
  "bitcast", "array_to_ptrdecay", "integral", "floating", "int_to_bool",
  "int_to_float", "float_to_int", "float_to_bool", "bool_to_int",
  "bool_to_float", "int_to_ptr", "ptr_to_int", "ptr_to_bool", "address_space",
  "float_to_complex", "int_to_complex", "float_complex", "int_complex",
  "float_complex_to_real", "int_complex_to_real", "float_complex_to_bool",
  "int_complex_to_bool", "float_complex_to_int_complex",
  "int_complex_to_float_complex"]>;

def CIR_CmpOpKind : CIR_KeywordEnum<"CmpOpKind", "comparison", [
  "lt", "le", "gt", "ge", "eq", "ne", "one", "uno"]>;

def CIR_ComplexRangeKind : CIR_Enum<"ComplexRangeKind", "complex range", [
  ["Full", "full"], ["Improved", "improved"], ["Promoted", "promoted"],
  ["Basic", "basic"]]>;

def CIR_CaseOpKind : CIR_Enum<"CaseOpKind", "kind of case", [
  ["Default", "default"], ["Equal", "equal"], ["Anyof", "anyof"],
  ["Range", "range"]]>;

def CIR_CleanupKind : CIR_Enum<"CleanupKind", "exits that run a cleanup", [
  ["Normal", "normal"], ["EH", "eh"], ["All", "all"]]>;

def CIR_AwaitKind : CIR_Enum<"AwaitKind", "origin of an await", [
  ["Init", "init"], ["User", "user"], ["Yield", "yield"], ["Final", "final"]]>;

def CIR_DynamicCastKind : CIR_Enum<"DynamicCastKind", "kind of dynamic cast", [
  ["Ptr", "ptr"], ["Ref", "ref"]]>;

def CIR_AsmFlavor : CIR_KeywordEnum<"AsmFlavor", "assembly syntax", [
  "x86_att", "x86_intel"]>;

def CIR_ArgPassingKind : CIR_Enum<"ArgPassingKind", "passing of a record", [
  ["CanPassInRegs", "can_pass_in_regs"],
  ["CannotPassInRegs", "cannot_pass_in_regs"],
  ["CanNeverPassInRegs", "can_never_pass_in_regs"]]> {
  let genSpecializedAttr = 0;
}

def CIR_AssumeBundleKind : CIR_Enum<"AssumeBundleKind", "kind of assumption", [
  ["Align", "align"], ["SeparateStorage", "separate_storage"],
  ["Dereferenceable", "dereferenceable"]]>;

let genSpecializedAttr = 0 in {
// In the order of llvm::ModRefInfo.
def CIR_ModRef : CIR_Enum<"ModRef", "access to memory", [
  ["None", "none"], ["Read", "read"], ["Write", "write"],
  ["ReadWrite", "readwrite"]]>;

// In the order of llvm::FramePointerKind.
def CIR_FramePointerKind : CIR_Enum<"FramePointerKind",
    "functions that keep a frame pointer", [
  ["None", "none"], ["NonLeaf", "non_leaf"], ["All", "all"],
  ["Reserved", "reserved"], ["NonLeafNoReserve", "non_leaf_no_reserve"]]>;

// In the order of llvm::UWTableKind.
def CIR_UWTableKind : CIR_Enum<"UWTableKind", "kind of unwind table", [
  ["None", "none"], ["Sync", "sync"], ["Async", "async"]]>;

def CIR_SpecialMemberKind : CIR_Enum<"SpecialMemberKind",
    "kind of constructor or assignment", [
  ["Custom", "custom"], ["Default", "default"], ["Copy", "copy"],
  ["Move", "move"]]>;
}

// The values are those of llvm::FPClassTest. Any other union is a number.
def CIR_FPClassTest : I32EnumAttr<"FPClassTest", "floating-point classes", [
  I32EnumAttrCase<"None", 0, "fcNone">,
  I32EnumAttrCase<"SignalingNaN", 1, "fcSNan">,
  I32EnumAttrCase<"QuietNaN", 2, "fcQNan">,
  I32EnumAttrCase<"NegativeInfinity", 4, "fcNegInf">,
  I32EnumAttrCase<"NegativeNormal", 8, "fcNegNormal">,
  I32EnumAttrCase<"NegativeSubnormal", 16, "fcNegSubnormal">,
  I32EnumAttrCase<"NegativeZero", 32, "fcNegZero">,
  I32EnumAttrCase<"PositiveZero", 64, "fcPosZero">,
  I32EnumAttrCase<"PositiveSubnormal", 128, "fcPosSubnormal">,
  I32EnumAttrCase<"PositiveNormal", 256, "fcPosNormal">,
  I32EnumAttrCase<"PositiveInfinity", 512, "fcPosInf">,
  I32EnumAttrCase<"Nan", 3, "fcNan">,
  I32EnumAttrCase<"Infinity", 516, "fcInf">,
  I32EnumAttrCase<"Normal", 264, "fcNormal">,
  I32EnumAttrCase<"Subnormal", 144, "fcSubnormal">,
  I32EnumAttrCase<"Zero", 96, "fcZero">,
  I32EnumAttrCase<"PositiveFinite", 448, "fcPosFinite">,
  I32EnumAttrCase<"NegativeFinite", 56, "fcNegFinite">,
  I32EnumAttrCase<"Finite", 504, "fcFinite">,
  I32EnumAttrCase<"Positive", 960, "fcPositive">,
  I32EnumAttrCase<"Negative", 60, "fcNegative">,
  I32EnumAttrCase<"All", 1023, "fcAllFlags">]> {
  let cppNamespace = "::cir";
  let genSpecializedAttr = 0;
}

def CIR_FastMathFlags : I32BitEnumAttr<"FastMathFlags", "fast-math flags", [
  I32BitEnumAttrCaseNone<"none">,
  I32BitEnumAttrCaseBit<"reassoc", 0>, I32BitEnumAttrCaseBit<"nnan", 1>,
  I32BitEnumAttrCaseBit<"ninf", 2>, I32BitEnumAttrCaseBit<"nsz", 3>,
  I32BitEnumAttrCaseBit<"arcp", 4>, I32BitEnumAttrCaseBit<"contract", 5>,
  I32BitEnumAttrCaseBit<"afn", 6>]> {
  let cppNamespace = "::cir";
  let separator = ", ";
  let genSpecializedAttr = 0;
}

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRENUMS_TD
