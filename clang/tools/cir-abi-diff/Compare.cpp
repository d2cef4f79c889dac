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
#include "Accepted.h"
#include "Bodies.h"
#include "Contents.h"
#include "Facts.h"
#include "Normalize.h"
#include "Traits.h"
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
  Comparison(const ClassicModule &Classic, CompareOptions Options)
      : Classic(Classic), Options(Options),
        Writer(Options.AllAttributes && !Options.Promises) {}

  /// Either symbol may be null.
  void compareSymbols(const GlobalValue *InClassic, const GlobalValue *InCIR);
  void comparePromises(GlobalValue &InClassic, GlobalValue &InCIR);
  /// Adds a difference like \p Blank for each trait that counts.
  void compareTraits(const Difference &Blank, const Traits &InClassic,
                     const Traits &InCIR);

  std::vector<Difference> Differences;

private:
  void compareCalls(const Function &InClassic, const Function &InCIR);
  void compareContents(const GlobalValue &InClassic, const GlobalValue &InCIR);
  std::map<StringRef, std::vector<Call>> getCallsByCallee(const Function &F);
  SourceLine locate(const GlobalValue &Symbol) const;

  const ClassicModule &Classic;
  const CompareOptions Options;
  const FormWriter Writer;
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
      Differences.push_back(
          {"call", Callee.str(), InClassic.getName().str(), Where, L.Form,
           R.Form,
           getAcceptance(*Classic.Module, *L.Instruction, *R.Instruction)});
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

static StringRef getKind(const GlobalValue &Symbol) {
  return Symbol.getValueType()->isFunctionTy() ? "function" : "global";
}

/// The names of the others are arbitrary, or LLVM's own.
static bool isMatchedByName(const GlobalValue &Symbol) {
  return !isAnonymous(Symbol) && !Symbol.getName().starts_with("llvm.");
}

void Comparison::compareContents(const GlobalValue &InClassic,
                                 const GlobalValue &InCIR) {
  const auto *A = dyn_cast<GlobalVariable>(&InClassic),
             *B = dyn_cast<GlobalVariable>(&InCIR);
  if (!A || !B || A->isDeclaration() || B->isDeclaration())
    return;
  if (auto Forms = findDifferentContents(*A, *B))
    Differences.push_back({"global", B->getName().str(), "", locate(*A),
                           Forms->first, Forms->second});
}

void Comparison::compareSymbols(const GlobalValue *InClassic,
                                const GlobalValue *InCIR) {
  const GlobalValue &Symbol = InClassic ? *InClassic : *InCIR;
  if (!isMatchedByName(Symbol))
    return;
  // No other file can miss one of these.
  if ((!InClassic || !InCIR) &&
      (Symbol.isDeclaration() || Symbol.isDiscardableIfUnused()))
    return;

  // Without a prototype, only the calls say how a function is passed anything.
  bool Brief = Classic.Unprototyped.contains(Symbol.getName()) ||
               (InClassic && isRuntimeFunction(*InClassic)) ||
               (InClassic && InCIR && isRealigned(*InClassic, *InCIR));
  std::string ClassicForm = InClassic ? Writer.getForm(*InClassic, Brief) : "";
  std::string CIRForm = InCIR ? Writer.getForm(*InCIR, Brief) : "";
  bool AreFunctions =
      isa_and_present<Function>(InClassic) && isa_and_present<Function>(InCIR);
  if (ClassicForm != CIRForm)
    Differences.push_back(
        {getKind(Symbol), Symbol.getName().str(), "", locate(Symbol),
         ClassicForm, CIRForm,
         AreFunctions ? getAcceptance(*Classic.Module, *InClassic, *InCIR)
                      : ""});
  if (AreFunctions)
    compareCalls(cast<Function>(*InClassic), cast<Function>(*InCIR));
  // What virtual tables and type information hold is a part of the ABI.
  else if (InClassic && InCIR && !Options.Promises &&
           Symbol.getName().starts_with("_ZT"))
    compareContents(*InClassic, *InCIR);
}

void Comparison::compareTraits(const Difference &Blank, const Traits &InClassic,
                               const Traits &InCIR) {
  SmallVector<StringRef> Added = InCIR.without(InClassic, true);
  // Two values of one attribute make one difference.
  auto GetName = [](StringRef Trait) {
    return Trait.take_until(
        [](char C) { return StringRef("=( ").contains(C); });
  };
  for (StringRef Lacking : InClassic.without(InCIR, Options.AllAttributes)) {
    Difference &D = Differences.emplace_back(Blank);
    D.Classic = Lacking;
    auto *Other = find_if(Added, [&](StringRef Trait) {
      return GetName(Trait) == GetName(Lacking);
    });
    if (Other != Added.end()) {
      D.CIR = *Other;
      Added.erase(Other);
    }
  }
  for (StringRef Trait : Added)
    Differences.emplace_back(Blank).CIR = Trait;
}

void Comparison::comparePromises(GlobalValue &InClassic, GlobalValue &InCIR) {
  // The forms have shown these differences.
  if (InClassic.getValueID() != InCIR.getValueID() ||
      InClassic.isDeclaration() != InCIR.isDeclaration() ||
      isRuntimeFunction(InClassic))
    return;
  Difference Blank = {
      getKind(InCIR), InCIR.getName().str(), "", locate(InClassic), "", ""};
  bool WithParameters = !Classic.Unprototyped.contains(InCIR.getName());
  compareTraits(Blank, getTraits(InClassic, WithParameters),
                getTraits(InCIR, WithParameters));
  if (InCIR.isDeclaration())
    return;

  compareContents(InClassic, InCIR);
  if (auto *F = dyn_cast<Function>(&InClassic)) {
    for (Difference &D :
         compareBodies(*F, cast<Function>(InCIR), Options.AllAttributes)) {
      if (!D.Where.Line)
        D.Where = Blank.Where;
      Differences.push_back(std::move(D));
    }
  }
}

std::vector<Difference> abidiff::compare(const ClassicModule &Classic,
                                         Module &CIR, CompareOptions Options) {
  if (Classic.IsCXX)
    makeComparable(*Classic.Module, CIR, Options.Promises);
  Comparison C(Classic, Options);
  for (const GlobalValue &Symbol : Classic.Module->global_values())
    C.compareSymbols(&Symbol, CIR.getNamedValue(Symbol.getName()));
  for (const GlobalValue &Symbol : CIR.global_values())
    if (!Classic.Module->getNamedValue(Symbol.getName()))
      C.compareSymbols(nullptr, &Symbol);

  if (Options.Promises) {
    C.compareTraits(
        {"module", "", "", {Classic.Module->getSourceFileName()}, "", ""},
        getTraits(*Classic.Module), getTraits(CIR));
    for (GlobalValue &Symbol : Classic.Module->global_values())
      if (GlobalValue *InCIR = CIR.getNamedValue(Symbol.getName());
          InCIR && isMatchedByName(Symbol))
        C.comparePromises(Symbol, *InCIR);
    for (Difference &D : C.Differences)
      if (D.Acceptance.empty())
        D.Acceptance = getAcceptance(Classic, D);
  }

  auto GetKey = [](const Difference &D) {
    return std::tie(D.Where.File, D.Where.Line, D.Where.Column, D.Caller,
                    D.Name, D.Classic, D.CIR, D.Kind);
  };
  sort(C.Differences, [&](const Difference &A, const Difference &B) {
    return GetKey(A) < GetKey(B);
  });
  // A macro gives many facts one position.
  if (Options.Promises)
    C.Differences.erase(unique(C.Differences,
                               [&](const Difference &A, const Difference &B) {
                                 return GetKey(A) == GetKey(B);
                               }),
                        C.Differences.end());
  return std::move(C.Differences);
}
