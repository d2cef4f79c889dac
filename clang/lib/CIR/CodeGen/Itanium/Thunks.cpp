//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits thunks.
//
//===----------------------------------------------------------------------===//

#include "Thunks.h"
#include "CXX/Classes.h"
#include "Expr/Calls.h"
#include "Function/Bodies.h"
#include "Module/Linkage.h"
#include "Structors.h"
#include "VTables.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;

/// Adds the offset that lies \p where bytes into the object's virtual table.
static Value addVirtualOffset(FunctionGen &f, Value object, int64_t where) {
  if (!where)
    return object;
  Address address = {object, f.module.getAlign(f.ast.VoidPtrTy)};
  return moveByTable(f, address,
                     where / int64_t(f.module.getSize(f.ast.VoidPtrTy)));
}

static Value addBytes(FunctionGen &f, Value object, int64_t bytes) {
  return f.builder.createByteOffset({object, llvm::Align(1)}, bytes).pointer;
}

static Value adjustThis(FunctionGen &f, const ThisAdjustment &adjustment) {
  Value object = addBytes(f, f.thisValue, adjustment.NonVirtual);
  return f.builder.createBitcast(
      addVirtualOffset(f, object, adjustment.Virtual.Itanium.VCallOffsetOffset),
      f.thisValue.getType());
}

static Value adjustResult(FunctionGen &f, Value result,
                          const ReturnAdjustment &adjustment) {
  Builder &builder = f.builder;
  auto move = [&] {
    Value object = addVirtualOffset(
        f, result, adjustment.Virtual.Itanium.VBaseOffsetOffset);
    return builder.createBitcast(addBytes(f, object, adjustment.NonVirtual),
                                 result.getType());
  };
  if (f.decl->getReturnType()->isReferenceType())
    return move();
  return builder.createTernary(
      builder.createCast(cir::CastKind::ptr_to_bool, result, builder.boolType),
      result.getType(), move, [&] { return result; });
}

static void defineThunk(ModuleGen &module, GlobalDecl function,
                        const ThunkInfo &thunk, cir::FuncOp op) {
  FunctionGen f(module, function, op);
  mlir::ValueRange arguments = f.takeHiddenArguments();
  QualType objectType =
      getPassedTypes(f.ast, getCalledType(module, function)).front();
  f.thisValue = adjustThis(f, thunk.This);
  if (!thunk.Return.isEmpty())
    f.adjustResult = [&](Value result) {
      return adjustResult(f, result, thunk.Return);
    };
  // Only a tail call hands variadic arguments on. Where something has to follow
  // the call, or LLVM cannot make one, the thunk is a copy of the function.
  const llvm::Triple &triple = module.target.getTriple();
  if (f.decl->isVariadic() &&
      (f.adjustResult || !(triple.isX86() || triple.isAArch64()))) {
    emitBody(f, arguments);
    return f.finish();
  }
  ArgumentList args = ArgumentList::forward(f, arguments);
  args.prepend(f.thisValue, objectType);
  emitForwardingCall(f, getCallee(f, function), std::move(args));
  f.lastCall.setMusttail(f.decl->isVariadic());
  f.scopes.leave();
  f.finish();
}

/// `this` points to a base, of which the method's class promises nothing.
static void forgetThis(cir::FuncOp op, unsigned index) {
  if (index < op.getNumArguments())
    for (llvm::StringRef name :
         {"llvm.nonnull", "llvm.align", "llvm.dereferenceable",
          "llvm.dereferenceable_or_null", "llvm.returned"})
      op.removeArgAttr(index, name);
}

Symbol CIRGen::getThunk(ModuleGen &module, GlobalDecl function,
                        const ThunkInfo &thunk) {
  const auto *method = cast<CXXMethodDecl>(function.getDecl());
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    MangleContext &mangler = module.symbols.getMangler();
    if (const auto *destructor = dyn_cast<CXXDestructorDecl>(method))
      mangler.mangleCXXDtorThunk(destructor, function.getDtorType(), thunk,
                                 /*ElideOverrideInfo=*/true, stream);
    else
      mangler.mangleThunk(method, thunk, /*ElideOverrideInfo=*/true, stream);
  });
  if (Symbol known = module.symbols.lookup(name);
      known.op && !known.isProvisional)
    return known;

  const FunctionDecl *definition = method->getDefinition();
  bool isDefined = definition && definition->doesThisDeclarationHaveABody() &&
                   getLinkage(module, definition, /*isDefined=*/true) !=
                       LinkageKind::AvailableExternallyLinkage;
  if (isDefined)
    function = function.getWithDecl(definition);
  const FunctionType *type = getCalledType(module, function);
  Symbol symbol = module.symbols.addFunction(name, type, method);
  auto op = mlir::cast<cir::FuncOp>(symbol.op);
  setLinkage(module, op, cast<FunctionDecl>(function.getDecl()), isDefined);
  op.setComdat(isShared(op.getLinkage()) &&
               module.target.getTriple().supportsCOMDAT());
  op.setUsed(false);
  forgetThis(op,
             !op.getNoProto() && module.classifier.get(type).returnsInPlace);
  // What the function promises of its result is of another class.
  if (!thunk.Return.isEmpty())
    op.removeResAttrsAttr();
  if (isDefined)
    module.definitions.defer([&module, function, thunk, op] {
      defineThunk(module, function, thunk, op);
    });
  return symbol;
}

void CIRGen::emitThunks(ModuleGen &module, GlobalDecl function) {
  const auto *method = dyn_cast<CXXMethodDecl>(function.getDecl());
  if (!method || !method->isVirtual() ||
      (isa<CXXDestructorDecl>(method) && function.getDtorType() == Dtor_Base))
    return;
  if (const auto *thunks =
          module.vtables->context.getThunkInfo(function.getCanonicalDecl()))
    for (const ThunkInfo &thunk : llvm::to_vector(*thunks))
      getThunk(module, function, thunk);
}
