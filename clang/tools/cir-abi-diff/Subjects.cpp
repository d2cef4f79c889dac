//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Hashes the expression that gives a value.
//
//===----------------------------------------------------------------------===//

#include "Subjects.h"
#include "Traits.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace strut::abidiff;

std::pair<const Value *, int64_t> Subjects::split(const Value *Pointer) {
  APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
  const Value *Base = Pointer->stripAndAccumulateConstantOffsets(
      Layout, Offset, /*AllowNonInbounds=*/true);
  return {Base, Offset.getSExtValue()};
}

hash_code Subjects::get(const Value *V) {
  if (auto Entry = Known.find(V); Entry != Known.end())
    return Entry->second;
  hash_code Subject = compute(V);
  return Known[V] = Subject;
}

hash_code Subjects::compute(const Value *V) {
  if (const auto *Symbol = dyn_cast<GlobalValue>(V))
    return hash_value(isAnonymous(*Symbol) ? "" : Symbol->getName());
  if (const auto *Integer = dyn_cast<ConstantInt>(V))
    return hash_value(Integer->getValue().sextOrTrunc(64));
  // The two modules share a context, and so their other constants.
  if (isa<ConstantData>(V))
    return hash_value(V);
  if (const auto *Arg = dyn_cast<Argument>(V))
    return hash_combine(V->getValueID(), Arg->getArgNo());
  // A slot has its variable's name, and a number after it if that was taken.
  // The two kinds of temporary count as one.
  if (isa<AllocaInst>(V))
    return hash_value(V->getName().starts_with("agg.tmp")
                          ? "ref"
                          : V->getName().split('.').first.rtrim("0123456789"));
  if (const auto *Call = dyn_cast<CallBase>(V))
    return hash_combine(Instruction::Call, Call->isInlineAsm()
                                               ? hash_code(0)
                                               : get(Call->getCalledOperand()));
  const auto *Op = dyn_cast<Operator>(V);
  if (!Op || isa<PHINode, SelectInst>(V))
    return 0;
  if (Instruction::isCast(Op->getOpcode()))
    return get(Op->getOperand(0));

  bool IsAddress = isa<GEPOperator>(V);
  if (IsAddress)
    if (auto [Base, Offset] = split(V); Base != V)
      return Offset ? hash_combine(get(Base), Offset) : get(Base);
  hash_code Subject = hash_value(Op->getOpcode());
  for (const Use &Operand : Op->operands())
    if (!IsAddress || !isa<ConstantInt>(Operand))
      Subject = hash_combine(Subject, get(Operand));
  return Subject;
}
