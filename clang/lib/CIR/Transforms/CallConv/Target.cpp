//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chooses a target's `va_arg` and its rule for scalars.
//
//===----------------------------------------------------------------------===//

#include "Target.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Triple;

Target::Target(mlir::ModuleOp module) {
  auto name =
      module->getAttrOfType<mlir::StringAttr>(CIRDialect::tripleAttrName);
  triple = Triple(Triple::normalize(name ? name.strref() : "x86_64-linux-gnu"));
  if (auto abi = module->getAttrOfType<mlir::StringAttr>(
          CIRDialect::targetABIAttrName))
    abiName = abi.strref();
}

static FetchVAArg *getAArch64Fetcher(const Triple &triple,
                                     llvm::StringRef abiName, bool isMSList) {
  if (triple.isWindowsArm64EC())
    return nullptr;
  if (triple.isOSDarwin())
    return !isMSList && (abiName.empty() || abiName == "darwinpcs")
               ? fetchAppleARM64VAArg
               : nullptr;
  if (!abiName.empty() && abiName != "aapcs")
    return nullptr;
  if (isMSList || triple.isOSWindows())
    return fetchWinARM64VAArg;
  return triple.isOSBinFormatELF() ? fetchAArch64VAArg : nullptr;
}

FetchVAArg *Target::getVAArgFetcher(bool isMSList) const {
  if (triple.isX86_64() && !triple.isX32())
    return isMSList || isWin64() ? fetchWin64VAArg : fetchX86_64VAArg;
  if (triple.getArch() == Triple::aarch64)
    return getAArch64Fetcher(triple, abiName, isMSList);
  if (triple.getArch() == Triple::wasm32)
    return abiName == "experimental-mv" ? nullptr : fetchWebAssemblyVAArg;
  // Darwin and Windows have lists of their own on the other processors.
  if (isMSList || !triple.isOSBinFormatELF())
    return nullptr;

  switch (triple.getArch()) {
  case Triple::arm:
  case Triple::thumb:
    return abiName == "apcs-gnu" || abiName == "aapcs16" ? nullptr
                                                         : fetchARMVAArg;
  case Triple::loongarch32:
  case Triple::loongarch64:
    return fetchRISCVVAArg;
  case Triple::mips:
  case Triple::mipsel:
  case Triple::mips64:
  case Triple::mips64el:
    return abiName == "o32" || (abiName.empty() && triple.isMIPS32())
               ? fetchMIPSO32VAArg
               : fetchMIPSN64VAArg;
  case Triple::ppc64le:
    return fetchPPC64VAArg;
  case Triple::riscv32:
  case Triple::riscv64:
    return abiName.ends_with("e") ? fetchRISCVEVAArg : fetchRISCVVAArg;
  case Triple::systemz:
    return fetchSystemZVAArg;
  case Triple::x86:
    return triple.isOSLinux() ? fetchI386VAArg : nullptr;
  default:
    return nullptr;
  }
}

/// Returns the width to which the sender extends a narrower integer.
unsigned Target::getExtensionWidth() const {
  if (triple.isAArch64() && !triple.isOSDarwin())
    return 0;
  // Only bool is extended.
  if (isWin64())
    return 8;
  bool extendsInt = triple.isPPC64() || triple.isSystemZ() ||
                    triple.isRISCV64() || triple.isLoongArch64() ||
                    triple.isMIPS64() || triple.isSPARC64();
  return extendsInt ? 64 : 32;
}

/// Returns 0 for any type but CIR's bool, integers and floats.
static unsigned getWidth(mlir::Type type) {
  const llvm::fltSemantics *format = getFloatSemantics(type);
  return format ? llvm::APFloat::getSizeInBits(*format) : getIntegerWidth(type);
}

/// Returns whether \p vector fills one of the vector registers that every
/// processor of the target has.
static bool fillsRegister(VectorType vector, const Triple &triple) {
  unsigned lane = getWidth(vector.getElementType());
  uint64_t bits = lane * vector.getSize();
  if (vector.getIsScalable() || lane < 8 || lane > 64)
    return false;
  if (triple.isAArch64())
    return bits == 64 || bits == 128;
  return bits == 128 &&
         (triple.getArch() == Triple::ppc64le || triple.isWasm() ||
          (triple.isX86_64() && triple.isOSDarwin()));
}

std::optional<ArgClassification> Target::classifyScalar(mlir::Type type) const {
  auto vector = mlir::dyn_cast<VectorType>(type);
  if (mlir::isa<PointerType>(type) || (vector && fillsRegister(vector, triple)))
    return ArgClassification();
  // MLIR's own types are no part of C, and so of no convention but LLVM's.
  if (type.isIntOrIndexOrFloat())
    return ArgClassification();

  unsigned width = getWidth(type);
  // The other targets pass some or all of the wide scalars in memory.
  bool takesWide = (triple.isX86_64() && !isWin64()) || triple.isAArch64() ||
                   triple.isRISCV64() || triple.isPPC64() ||
                   (triple.isX86_32() && width == 80);
  if (width == 0 || width > (takesWide ? 128 : 64))
    return std::nullopt;

  ArgClassification info;
  if (!isFloat(type) && width < getExtensionWidth()) {
    info.kind = ArgKind::Extend;
    info.coercedType = type;
    // These keep every 32-bit value sign-extended in its register.
    info.signExtend =
        isSigned(type) ||
        (width == 32 &&
         (triple.isRISCV64() || triple.isMIPS64() || triple.isLoongArch64()));
  }
  return info;
}
