//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits a call that holds unwinding as an `invoke`, whose two ways out meet
// again. Two slots say which was taken, and what is in flight.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "llvm/TargetParser/Host.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

/// Returns the routine that runs C's cleanups on \p triple, if there is one.
static llvm::StringRef getPersonality(const llvm::Triple &triple) {
  switch (triple.getDefaultExceptionHandling()) {
  case llvm::ExceptionHandling::DwarfCFI:
  case llvm::ExceptionHandling::ARM:
    return "__gcc_personality_v0";
  case llvm::ExceptionHandling::WinEH:
    return triple.isOSCygMing() ? "__gcc_personality_seh0" : "";
  default:
    return "";
  }
}

/// Gives the function its personality and its slots, if it lacks them.
static void prepare(FunctionEmitter &e, mlir::Location loc) {
  if (e.exceptionSlot)
    return;
  llvm::Module &module = *e.function.getParent();
  llvm::Triple triple = module.getTargetTriple();
  if (triple.empty())
    triple = llvm::Triple(llvm::sys::getDefaultTargetTriple());
  llvm::StringRef personality = getPersonality(triple);
  if (personality.empty())
    e.module.error(loc) << "a cleanup during unwinding is not supported for '"
                        << triple.str() << "'";
  else
    e.function.setPersonalityFn(llvm::cast<llvm::Constant>(
        module
            .getOrInsertFunction(personality, llvm::FunctionType::get(
                                                  e.builder.getInt32Ty(), true))
            .getCallee()));
  e.exceptionSlot = e.createSlot(
      llvm::StructType::get(e.builder.getPtrTy(), e.builder.getInt32Ty()),
      module.getDataLayout().getPointerABIAlignment(0), "exception");
  e.unwindingSlot =
      e.createSlot(e.builder.getInt1Ty(), llvm::Align(1), "unwinding");
}

void lowering::holdUnwinding(FunctionEmitter &e, CallOp op,
                             llvm::CallInst *call) {
  prepare(e, op.getLoc());
  llvm::BasicBlock *returned = e.flow.createBlock("invoke.cont");
  llvm::BasicBlock *unwound = e.flow.createBlock("lpad");
  llvm::BasicBlock *exit = e.flow.createBlock("invoke.end");
  llvm::InvokeInst *invoke = e.builder.CreateInvoke(
      call->getFunctionType(), call->getCalledOperand(), returned, unwound,
      llvm::SmallVector<Value *, 8>(call->args()));
  invoke->setAttributes(call->getAttributes());
  invoke->setCallingConv(call->getCallingConv());
  call->eraseFromParent();
  e.module.attributes.annotate(invoke, op);
  e.flow.end(invoke);

  e.flow.join(returned);
  e.builder.CreateStore(e.builder.getFalse(), e.unwindingSlot);
  e.flow.jump(exit);

  e.flow.join(unwound);
  llvm::LandingPadInst *pad =
      e.builder.CreateLandingPad(e.exceptionSlot->getAllocatedType(), 0);
  pad->setCleanup(true);
  e.builder.CreateStore(pad, e.exceptionSlot);
  e.builder.CreateStore(e.builder.getTrue(), e.unwindingSlot);
  e.flow.jump(exit);

  e.flow.join(exit);
  if (op.getResult()) {
    llvm::PHINode *result = e.builder.CreatePHI(invoke->getType(), 2);
    result->addIncoming(invoke, returned);
    result->addIncoming(llvm::PoisonValue::get(invoke->getType()), unwound);
    e.set(op.getResult(), result);
  }
}

static Value *emitUnwinding(FunctionEmitter &e, UnwindingOp op) {
  prepare(e, op.getLoc());
  return e.builder.CreateLoad(e.builder.getInt1Ty(), e.unwindingSlot);
}

static Value *emitResume(FunctionEmitter &e, ResumeOp op) {
  prepare(e, op.getLoc());
  return e.flow.end(e.builder.CreateResume(e.builder.CreateLoad(
      e.exceptionSlot->getAllocatedType(), e.exceptionSlot)));
}

void lowering::addUnwindingHandlers(HandlerTable &table) {
  table.add(emitUnwinding);
  table.add(emitResume);
}
