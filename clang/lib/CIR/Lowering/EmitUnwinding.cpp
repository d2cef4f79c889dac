//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits landing pads, and the way on from them.
//
//===----------------------------------------------------------------------===//

#include "ConstantEmitter.h"
#include "FunctionEmitter.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

/// Returns the routine that runs C's cleanups on \p triple, if there is one.
static llvm::StringRef getPersonalityOfC(const llvm::Triple &triple) {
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

/// Gives the function its personality, if it lacks one.
static void addPersonality(FunctionEmitter &e, mlir::Operation *op) {
  if (e.function.hasPersonalityFn())
    return;
  if (auto name = e.source.getPersonalityAttr())
    return e.function.setPersonalityFn(
        e.module.getSymbol(name.getAttr()).address);
  llvm::Module &module = *e.function.getParent();
  llvm::StringRef personality = getPersonalityOfC(module.getTargetTriple());
  if (personality.empty())
    e.module.error(op->getLoc())
        << "a cleanup during unwinding is not supported for '"
        << module.getTargetTriple().str() << "'";
  else
    e.function.setPersonalityFn(llvm::cast<llvm::Constant>(
        module
            .getOrInsertFunction(personality, llvm::FunctionType::get(
                                                  e.builder.getInt32Ty(), true))
            .getCallee()));
}

static llvm::Constant *getClause(FunctionEmitter &e, mlir::Location loc,
                                 mlir::Attribute clause) {
  llvm::PointerType *pointer = e.builder.getPtrTy();
  if (mlir::isa<mlir::UnitAttr>(clause))
    return llvm::ConstantPointerNull::get(pointer);
  auto filter = mlir::dyn_cast<mlir::ArrayAttr>(clause);
  if (!filter)
    return llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        ConstantEmitter(e.module, loc).getValue(clause), pointer);
  return llvm::ConstantArray::get(
      llvm::ArrayType::get(pointer, filter.size()),
      llvm::map_to_vector(filter, [&](mlir::Attribute type) {
        return getClause(e, loc, type);
      }));
}

static Value *emitInflight(FunctionEmitter &e, InflightExceptionOp op) {
  if (!op.getClauses().empty() && !e.source.getPersonality())
    e.module.error(op.getLoc())
        << "a function with handlers needs a personality";
  addPersonality(e, op);
  llvm::LandingPadInst *pad = e.builder.CreateLandingPad(
      llvm::StructType::get(e.getType(op.getHeader()), e.builder.getInt32Ty()),
      op.getClauses().size());
  pad->setCleanup(op.getCleanup());
  for (mlir::Attribute clause : op.getClauses())
    pad->addClause(getClause(e, op.getLoc(), clause));
  e.set(op.getHeader(), e.builder.CreateExtractValue(pad, 0));
  e.set(op.getSelector(), e.builder.CreateExtractValue(pad, 1));
  return nullptr;
}

static Value *emitTypeId(FunctionEmitter &e, EHTypeIdOp op) {
  return e.builder.CreateIntrinsic(
      e.builder.getInt32Ty(), llvm::Intrinsic::eh_typeid_for,
      e.module.getSymbol(op.getTypeInfoAttr().getAttr()).address);
}

static Value *emitResume(FunctionEmitter &e, ResumeFlatOp op) {
  addPersonality(e, op);
  Value *header = e.get(op.getHeader());
  Value *pair = llvm::PoisonValue::get(
      llvm::StructType::get(header->getType(), e.builder.getInt32Ty()));
  pair = e.builder.CreateInsertValue(pair, header, 0);
  pair = e.builder.CreateInsertValue(pair, e.get(op.getSelector()), 1);
  return e.flow.end(e.builder.CreateResume(pair));
}

void lowering::addUnwindingHandlers(HandlerTable &table) {
  table.add(emitInflight);
  table.add(emitTypeId);
  table.add(emitResume);
}
