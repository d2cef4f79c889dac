//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the guards of section 3.3.3 of the Itanium ABI, and its calls of
// `__cxa_atexit`.
//
//===----------------------------------------------------------------------===//

#include "Guards.h"
#include "CXX/Objects.h"
#include "Expr/Calls.h"
#include "Expr/Variables.h"
#include "Module/Linkage.h"
#include "Module/TargetRules.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;

static Address getGuard(FunctionGen &f, const VarDecl *decl,
                        cir::GlobalOp object, QualType type) {
  ModuleGen &module = f.module;
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    module.symbols.getMangler().mangleStaticGuardVariable(decl, stream);
  });
  llvm::Align align = module.getAlign(type);
  // The variants of a constructor share their static variables.
  if (Symbol known = module.symbols.lookup(name);
      known.op && !known.isProvisional)
    return getGlobal(f, known, align, type).address;
  cir::GlobalOp op =
      module.symbols.addGlobal(name, f.getType(type), object.getLoc());
  op.setInitialValueAttr(cir::getZeroAttr(op.getSymType()));
  op.setAlignment(align.value());
  op.setTlsModelAttr(object.getTlsModelAttr());
  op.setDllStorageAttr(object.getDllStorageAttr());
  setLinkage(module, op, object.getLinkage(), decl->getLinkageAndVisibility());
  op.setComdat(isShared(op.getLinkage()) &&
               module.target.getTriple().supportsCOMDAT());
  if (object.getComdat() && !decl->isStaticLocal() && hasComdatGroups(module))
    op.setComdatName(object.getSymName());
  return getGlobal(f, getSymbol(op), align, type).address;
}

void CIRGen::emitGuarded(FunctionGen &f, const VarDecl *decl,
                         cir::GlobalOp object,
                         llvm::function_ref<void()> initialize) {
  Builder &builder = f.builder;
  ASTContext &ast = f.ast;
  // Libraries that are loaded side by side may race for an inline variable.
  bool isInline =
      decl->isInline() &&
      !isTemplateInstantiation(decl->getTemplateSpecializationKind());
  bool isThreadSafe = f.module.lang.ThreadsafeStatics && !decl->getTLSKind() &&
                      (decl->isStaticLocal() || isInline);
  bool isPrivate =
      !isThreadSafe && object.getLinkage() == LinkageKind::InternalLinkage;
  // On Arm and WebAssembly the guard is a word, of which only the lowest bit
  // counts.
  bool isARM = llvm::is_contained(
      {TargetCXXABI::GenericARM, TargetCXXABI::GenericAArch64,
       TargetCXXABI::AppleARM64, TargetCXXABI::WebAssembly},
      f.module.target.getCXXABI().getKind());
  QualType type = isPrivate ? ast.UnsignedCharTy
                  : isARM   ? ast.getSizeType()
                            : ast.UnsignedLongLongTy;
  Address guard = getGuard(f, decl, object, type);
  Address firstByte = builder.retype(guard, builder.byteType);

  auto call = [&](llvm::StringRef name, QualType result) {
    return emitRuntimeCall(f, name, result,
                           Argument{guard.pointer, ast.getPointerType(type)},
                           /*isNothrow=*/true);
  };
  auto runLocked = [&] {
    Value isFirst = builder.createCast(cir::CastKind::int_to_bool,
                                       call("__cxa_guard_acquire", ast.IntTy),
                                       builder.boolType);
    builder.createIf(isFirst, [&] {
      f.scopes.enter(/*ownsRegion=*/true);
      f.scopes.push([&] { call("__cxa_guard_abort", ast.VoidTy); },
                    cir::CleanupKind::EH);
      initialize();
      f.scopes.leave();
      call("__cxa_guard_release", ast.VoidTy);
    });
  };
  // A local is tried again if its initialiser throws. Any other variable must
  // not start again if its initialiser names it.
  auto runAlone = [&] {
    if (!decl->isStaticLocal())
      builder.createStore(builder.getInt(builder.byteType, 1), firstByte);
    f.scopes.enter(/*ownsRegion=*/true);
    initialize();
    f.scopes.leave();
    if (decl->isStaticLocal())
      builder.createStore(builder.getInt(builder.byteType, 1), firstByte);
  };
  if (isThreadSafe && !f.module.target.getMaxAtomicInlineWidth())
    return runLocked();

  cir::LoadOp load = builder.createLoad(firstByte);
  if (isThreadSafe)
    load.setMemOrder(cir::MemOrder::Acquire);
  Value state = load;
  if (isARM && !isPrivate)
    state = builder.createBinary<cir::AndOp>(
        state, builder.getInt(builder.byteType, 1));
  builder.createIf(builder.createCompare(cir::CmpOpKind::eq, state,
                                         builder.getZero(builder.byteType)),
                   [&] { isThreadSafe ? runLocked() : runAlone(); });
  if (decl->isStaticLocal() && f.module.optimizes())
    f.module.addMetadata(
        &builder.getBlock()->back(), "prof",
        f.module.getNode({builder.getStringAttr("branch_weights"),
                          builder.getI32IntegerAttr(1),
                          builder.getI32IntegerAttr((1 << 20) - 1)}));
}

/// Returns a function with \p parameters that it ignores, which destroys \p
/// object.
static Symbol addDestroyer(ModuleGen &module, const llvm::Twine &name,
                           llvm::ArrayRef<QualType> parameters, Symbol object,
                           QualType type) {
  Helper helper = declareHelper(
      module, name, module.getRuntimeType(module.ast.VoidTy, parameters));
  if (const char *section = module.target.getStaticInitSectionSpecifier())
    helper.getOp().setSection(section);
  defineHelper(module, helper, [&](FunctionGen &f) {
    emitDestroy(f, getGlobal(f, object, module.getAlign(type), type).address,
                type);
  });
  return helper.symbol;
}

void CIRGen::registerDestructor(FunctionGen &f, const VarDecl *owner,
                                Symbol object, QualType type) {
  ModuleGen &module = f.module;
  if (owner->isNoDestroy(f.ast) || !type.isDestructedType())
    return;
  QualType pointer = f.ast.VoidPtrTy;
  auto pass = [&](Symbol symbol) {
    return Argument{
        f.builder.createBitcast(f.getAddress(symbol), f.getType(pointer)),
        pointer};
  };
  if (!module.opts.CXAAtExit && !owner->getTLSKind()) {
    Symbol destroyer = addDestroyer(module, "__dtor_" + object.name.getValue(),
                                    {}, object, type);
    emitRuntimeCall(f, "atexit", f.ast.IntTy, pass(destroyer),
                    /*isNothrow=*/true);
    return;
  }
  // WebAssembly cannot call a destructor, which returns `this`, as a function
  // that returns nothing.
  const llvm::Triple &triple = module.target.getTriple();
  const CXXRecordDecl *record =
      triple.isWasm() ? nullptr : type->getAsCXXRecordDecl();
  Symbol destroyer = record ? module.symbols.get(record->getDestructor())
                            : addDestroyer(module, "__cxx_global_array_dtor",
                                           pointer, object, type);
  Symbol handle =
      module.symbols.getRuntimeVariable("__dso_handle", f.builder.byteType);
  if (auto op = mlir::dyn_cast<cir::GlobalOp>(handle.op))
    op.setGlobalVisibility(cir::VisibilityKind::Hidden);
  emitRuntimeCall(f,
                  !owner->getTLSKind()  ? "__cxa_atexit"
                  : triple.isOSDarwin() ? "_tlv_atexit"
                                        : "__cxa_thread_atexit",
                  f.ast.IntTy, {pass(destroyer), pass(object), pass(handle)},
                  /*isNothrow=*/true);
}
