//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns `llvm.func` into `func.func` where that can say all of it. A pass on
// `func` would inline a weak function, or drop the copy of a `byval` argument.
//
//===----------------------------------------------------------------------===//

#include "Raise.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

static bool isPlain(LLVM::LLVMFuncOp function) {
  for (unsigned index : llvm::seq(function.getNumArguments()))
    if (function.getArgAttr(index, LLVM::LLVMDialect::getByValAttrName()))
      return false;
  return !function.isVarArg() && !function.getComdat() &&
         !function.getPersonality() && function.getCConv() == LLVM::CConv::C &&
         llvm::is_contained({LLVM::Linkage::External, LLVM::Linkage::Internal},
                            function.getLinkage()) &&
         // The address of a label, and a tail call, need their own function.
         !function
              .walk([](Operation *op) {
                auto call = dyn_cast<LLVM::CallOp>(op);
                return isa<LLVM::BlockTagOp>(op) ||
                               (call && call.getTailCallKind() ==
                                            LLVM::TailCallKind::MustTail)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

/// Returns whether `func` has an op for \p user. The attributes of a call's
/// arguments can go, since LLVM then takes those of the callee.
static bool isPlainUse(Operation *user) {
  if (isa<LLVM::AddressOfOp>(user))
    return user->getParentOfType<FunctionOpInterface>() != nullptr;
  auto call = dyn_cast<LLVM::CallOp>(user);
  return call && call.getCConv() == LLVM::CConv::C &&
         call.getTailCallKind() == LLVM::TailCallKind::None &&
         call.getFastmathFlags() == LLVM::FastmathFlags::none &&
         call.getOpBundleOperands().empty() && !call.getNoInline() &&
         !call.getAlwaysInline() && !call.getConvergent();
}

static func::FuncOp convert(LLVM::LLVMFuncOp old) {
  OpBuilder builder(old);
  auto function = func::FuncOp::create(
      builder, old.getLoc(), old.getName(),
      builder.getFunctionType(old.getArgumentTypes(), old.getResultTypes()));
  // MLIR's lowering makes the rest properties of `llvm.func` again.
  for (NamedAttribute attr : old->getAttrs())
    if (!llvm::is_contained({old.getFunctionTypeAttrName(),
                             old.getLinkageAttrName(), old.getCConvAttrName(),
                             old.getVisibility_AttrName(),
                             old.getUnnamedAddrAttrName()},
                            attr.getName()))
      function->setAttr(attr.getName(), attr.getValue());
  if (old.getVisibility_() != LLVM::Visibility::Default)
    function->setAttr(old.getVisibility_AttrName(), old.getVisibility_Attr());
  // That lowering drops `no_inline`, without which `optimize_none` is invalid.
  if (function->removeAttr(old.getOptimizeNoneAttrName())) {
    SmallVector<Attribute> items = {builder.getStringAttr("noinline"),
                                    builder.getStringAttr("optnone")};
    if (ArrayAttr others = old.getPassthroughAttr())
      llvm::append_range(items, others);
    function->setAttr(old.getPassthroughAttrName(),
                      builder.getArrayAttr(items));
  }
  bool isInternal = old.getLinkage() == LLVM::Linkage::Internal;
  if (isInternal)
    function->setAttr("llvm.linkage", old.getLinkageAttr());
  if (isInternal || old.isExternal())
    function.setPrivate();

  function.getBody().takeBody(old.getBody());
  for (Block &block : function.getBody())
    if (auto exit = dyn_cast<LLVM::ReturnOp>(block.getTerminator())) {
      builder.setInsertionPoint(exit);
      func::ReturnOp::create(builder, exit.getLoc(), exit.getOperands());
      exit.erase();
    }
  old.erase();
  return function;
}

static void convertUse(Operation *user, func::FuncOp function) {
  OpBuilder builder(user);
  Location loc = user->getLoc();
  if (isa<LLVM::CallOp>(user))
    user->replaceAllUsesWith(
        func::CallOp::create(builder, loc, function, user->getOperands()));
  else
    user->replaceAllUsesWith(UnrealizedConversionCastOp::create(
        builder, loc, user->getResultTypes(),
        func::ConstantOp::create(builder, loc, function.getFunctionType(),
                                 function.getName())
            .getResult()));
  user->erase();
}

void core::raiseFunctions(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  SmallVector<std::pair<LLVM::LLVMFuncOp, ArrayRef<Operation *>>> plain;
  for (auto function :
       llvm::make_early_inc_range(module.getOps<LLVM::LLVMFuncOp>())) {
    ArrayRef<Operation *> uses = users.getUsers(function);
    // `llvm.call_intrinsic` needs no declaration.
    if (uses.empty() && function.getName().starts_with("llvm."))
      function.erase();
    else if (isPlain(function) && llvm::all_of(uses, isPlainUse))
      plain.emplace_back(function, uses);
  }
  for (auto [old, uses] : plain) {
    func::FuncOp function = convert(old);
    for (Operation *user : uses)
      convertUse(user, function);
  }
}
