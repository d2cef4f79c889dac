//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler's run-time library compares the versions, unless the deployment
// target already decides.
//
//===----------------------------------------------------------------------===//

#include "Availability.h"
#include "Calls.h"
#include "Expressions.h"
#include "Module/Linkage.h"
#include "llvm/BinaryFormat/MachO.h"

using namespace clang;
using namespace clang::CIRGen;
using llvm::VersionTuple;

namespace {
struct ApplePlatform {
  /// A simulator and Mac Catalyst have the number of the system they imitate.
  llvm::MachO::PlatformType number;
  /// Before this version, the library has to ask CoreFoundation.
  VersionTuple firstWithOwnCheck = {};
};
} // namespace

static ApplePlatform getPlatform(const llvm::Triple &triple) {
  using namespace llvm::MachO;
  if (triple.isMacOSX())
    return {PLATFORM_MACOS, VersionTuple(10, 15)};
  if (triple.isTvOS())
    return {PLATFORM_TVOS, VersionTuple(13)};
  if (triple.isiOS())
    return {PLATFORM_IOS, VersionTuple(13)};
  if (triple.isWatchOS())
    return {PLATFORM_WATCHOS, VersionTuple(6)};
  if (triple.isXROS())
    return {PLATFORM_XROS};
  return {triple.isDriverKit() ? PLATFORM_DRIVERKIT : PLATFORM_UNKNOWN};
}

/// The library finds CoreFoundation only if the program has loaded it, and the
/// linker drops a framework that no code refers to.
static void linkCoreFoundation(ModuleGen &module) {
  static constexpr llvm::StringLiteral name =
      "__clang_at_available_requires_core_foundation_framework";
  if (module.symbols.lookup(name).op)
    return;
  Helper user =
      declareHelper(module, name, module.getRuntimeType(module.ast.VoidTy, {}));
  LinkageInfo hidden;
  hidden.mergeVisibility(HiddenVisibility, /*newExplicit=*/true);
  setLinkage(module, user.getOp(), LinkageKind::LinkOnceAnyLinkage, hidden);
  user.getOp().setUsed(true);
  module.definitions.defer([&module, user] {
    defineHelper(module, user, [](FunctionGen &f) {
      QualType bundle = f.ast.VoidPtrTy;
      emitRuntimeCall(f, "CFBundleGetVersionNumber", f.ast.UnsignedIntTy,
                      Argument{f.builder.getZero(f.getType(bundle)), bundle},
                      /*isNothrow=*/true);
    });
  });
  module.addMetadata(module.op, "llvm.linker.options",
                     module.getNode(module.getNode(
                         {module.attrs.getStringAttr("-framework"),
                          module.attrs.getStringAttr("CoreFoundation")})));
}

Value CIRGen::emitAvailabilityCheck(FunctionGen &f, VersionTuple version) {
  const TargetInfo &target = f.module.target;
  if (version <= target.getPlatformMinVersion())
    return f.builder.getBool(true);

  llvm::SmallVector<Argument, 4> args;
  auto add = [&](unsigned number) {
    args.push_back(
        {f.builder.getInt(f.getType(f.ast.IntTy), number), f.ast.IntTy});
  };
  bool isApple = target.getTriple().isOSDarwin();
  if (isApple) {
    ApplePlatform platform = getPlatform(target.getTriple());
    add(platform.number);
    if (target.getPlatformMinVersion() < platform.firstWithOwnCheck)
      linkCoreFoundation(f.module);
  }
  add(version.getMajor());
  add(version.getMinor().value_or(0));
  add(version.getSubminor().value_or(0));
  Value answer = emitRuntimeCall(
      f, isApple ? "__isPlatformVersionAtLeast" : "__isOSVersionAtLeast",
      f.ast.IntTy, args, /*isNothrow=*/true);
  return convert(f, answer, f.builder.boolType);
}
