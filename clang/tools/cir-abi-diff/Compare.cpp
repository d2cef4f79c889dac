//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matches the symbols of two modules by name, and their calls by callee.
//
//===----------------------------------------------------------------------===//

#include "Compare.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include <map>

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

namespace {
struct Call {
  const CallBase *Instruction;
  std::string Form;
};

class Comparison {
public:
  Comparison(const ClassicModule &Classic, const FormWriter &Writer)
      : Classic(Classic), Writer(Writer) {}

  /// Either symbol may be null.
  void compareSymbols(const GlobalValue *InClassic, const GlobalValue *InCIR);

  std::vector<Difference> Differences;

private:
  void compareCalls(const Function &InClassic, const Function &InCIR);
  std::map<StringRef, std::vector<Call>> getCallsByCallee(const Function &F);
  SourceLine locate(const GlobalValue &Symbol) const;

  const ClassicModule &Classic;
  const FormWriter &Writer;
};
} // namespace

SourceLine Comparison::locate(const GlobalValue &Symbol) const {
  SourceLine Where = Classic.Lines.lookup(Symbol.getName());
  if (Where.Line)
    return Where;
  SmallVector<DIGlobalVariableExpression *> Infos;
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Symbol))
    Variable->getDebugInfo(Infos);
  if (Infos.empty())
    return {Classic.Module->getSourceFileName(), 0};
  const DIGlobalVariable *Info = Infos.front()->getVariable();
  return {Info->getFilename().str(), Info->getLine()};
}

std::map<StringRef, std::vector<Call>>
Comparison::getCallsByCallee(const Function &F) {
  std::map<StringRef, std::vector<Call>> Calls;
  for (const Instruction &I : instructions(F)) {
    const auto *CB = dyn_cast<CallBase>(&I);
    if (!CB || CB->isInlineAsm() || CB->getIntrinsicID())
      continue;
    const auto *Callee = dyn_cast<GlobalValue>(CB->getCalledOperand());
    Calls[Callee ? Callee->getName() : ""].push_back({CB, Writer.getForm(*CB)});
  }
  return Calls;
}

/// Removes from \p Calls one call for each of \p Others that has its form.
static std::vector<Call> subtract(ArrayRef<Call> Calls, ArrayRef<Call> Others) {
  StringMap<int> Unmatched;
  for (const Call &Other : Others)
    ++Unmatched[Other.Form];
  std::vector<Call> Rest;
  copy_if(Calls, std::back_inserter(Rest),
          [&](const Call &C) { return Unmatched[C.Form]-- <= 0; });
  return Rest;
}

/// The two sides order their blocks differently, and either may drop a dead
/// call or expand a builtin. So calls with equal forms cancel out, and what
/// remains on both sides is paired in order.
void Comparison::compareCalls(const Function &InClassic,
                              const Function &InCIR) {
  std::map<StringRef, std::vector<Call>> CIRCalls = getCallsByCallee(InCIR);
  for (const auto &[Callee, ClassicCalls] : getCallsByCallee(InClassic)) {
    std::vector<Call> Left = subtract(ClassicCalls, CIRCalls[Callee]);
    std::vector<Call> Right = subtract(CIRCalls[Callee], ClassicCalls);
    for (const auto &[L, R] : zip(Left, Right)) {
      SourceLine Where = locate(InClassic);
      if (const DILocation *Loc = L.Instruction->getDebugLoc())
        Where = {Loc->getFilename().str(), Loc->getLine()};
      Differences.push_back({"call", Callee.str(), InClassic.getName().str(),
                             Where, L.Form, R.Form});
    }
  }
}

/// Classic CodeGen raises the alignment of a variable that it defines, if that
/// lets a call pass it byval without a copy. No other file relies on that.
static bool isRealigned(const GlobalValue &InClassic,
                        const GlobalValue &InCIR) {
  const DataLayout &Layout = InClassic.getDataLayout();
  Align Alignment = InClassic.getPointerAlignment(Layout);
  return !InClassic.isDeclaration() &&
         Alignment > InCIR.getPointerAlignment(Layout) &&
         any_of(InClassic.uses(), [&](const Use &U) {
           const auto *CB = dyn_cast<CallBase>(U.getUser());
           return CB && CB->isArgOperand(&U) &&
                  CB->isByValArgument(CB->getArgOperandNo(&U)) &&
                  CB->getParamAlign(CB->getArgOperandNo(&U)) == Alignment;
         });
}

void Comparison::compareSymbols(const GlobalValue *InClassic,
                                const GlobalValue *InCIR) {
  const GlobalValue &Symbol = InClassic ? *InClassic : *InCIR;
  // The names of these are arbitrary, or LLVM's own.
  if (Symbol.hasPrivateLinkage() || Symbol.getName().starts_with("llvm."))
    return;
  // No other file can miss one of these.
  if ((!InClassic || !InCIR) &&
      (Symbol.isDeclaration() || Symbol.isDiscardableIfUnused()))
    return;

  // Without a prototype, only the calls say how a function is passed anything.
  bool Brief = Classic.Unprototyped.contains(Symbol.getName()) ||
               (InClassic && InCIR && isRealigned(*InClassic, *InCIR));
  std::string ClassicForm = InClassic ? Writer.getForm(*InClassic, Brief) : "";
  std::string CIRForm = InCIR ? Writer.getForm(*InCIR, Brief) : "";
  if (ClassicForm != CIRForm)
    Differences.push_back(
        {Symbol.getValueType()->isFunctionTy() ? "function" : "global",
         Symbol.getName().str(), "", locate(Symbol), ClassicForm, CIRForm});

  if (isa_and_present<Function>(InClassic) && isa_and_present<Function>(InCIR))
    compareCalls(cast<Function>(*InClassic), cast<Function>(*InCIR));
}

std::vector<Difference> abidiff::compare(const ClassicModule &Classic,
                                         const Module &CIR,
                                         const FormWriter &Writer) {
  Comparison C(Classic, Writer);
  for (const GlobalValue &Symbol : Classic.Module->global_values())
    C.compareSymbols(&Symbol, CIR.getNamedValue(Symbol.getName()));
  for (const GlobalValue &Symbol : CIR.global_values())
    if (!Classic.Module->getNamedValue(Symbol.getName()))
      C.compareSymbols(nullptr, &Symbol);
  sort(C.Differences, [](const Difference &A, const Difference &B) {
    return std::tie(A.Where.File, A.Where.Line, A.Caller, A.Name, A.Classic) <
           std::tie(B.Where.File, B.Where.Line, B.Caller, B.Name, B.Classic);
  });
  return std::move(C.Differences);
}
