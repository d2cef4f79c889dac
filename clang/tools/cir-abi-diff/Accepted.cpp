//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lists each accepted difference with its reason. A row is for a difference
// that cannot change what a right program does; any other is fixed in CIRGen.
//
//===----------------------------------------------------------------------===//

#include "Accepted.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

namespace {
struct Row {
  /// Regular expressions for the whole of "<kind> <name>" and of each form.
  StringLiteral What, Classic, CIR;
  StringLiteral Reason;
};
} // namespace

static constexpr Row Rows[] = {
    {"call llvm.fake.use", ".*", ".*",
     "Keeping a variable alive helps only a debugger"},
    {"function .*[.]inline", "(define .*)?", ".+",
     "Classic CodeGen gives the inline copy of a library function no "
     "attributes, and every call of it is inlined"},
    {"function .*", "\"min-legal-vector-width\"=\"(0|32|64|128)\"",
     "\"min-legal-vector-width\"=\"(0|32|64|128)\"",
     "The back end reads this only to allow vectors of more than 256 bits"},
    {"function (_ZTW.*|__clang_call_terminate)", "",
     "\"min-legal-vector-width\"=\"0\"", "These pass no vectors"},
    {"function .*", "define external ifunc", "define internal ifunc",
     "A static ifunc is local, as in GCC"},
    {"call asm .*", "", "sideeffect",
     "An 'asm goto' is volatile even if it has outputs, as in GCC"},
    {"(read|write) ", "", "volatile .* in a call.*",
     "Every copy of a record with a volatile member is volatile"},
    {"write ", "(volatile .*, of a local)?", "(volatile .*, of a local)?",
     "A volatile local may get its first value whole or by parts"},
    {"call llvm.ubsantrap .*", "", "present",
     "Classic CodeGen leaves out a check that cannot fail"},
    {"call llvm.(experimental.constrained.*|fpto[su]i.sat)", "", "present",
     "A strict or saturating operation promises less than a plain one"},
    {"call (ldexp|frexp)[fl]?", "(present)?", "(present)?",
     "Either side may fold it, or call the intrinsic"},
    {"call .*", "", "a cleanup to unwind to",
     "Classic CodeGen has seen that the callee cannot unwind"},
    {"call _Z.*CI2.*", "(.*[(]ptr, ptr, .*)?",
     ".*[(]ptr, ptr[)]|.* on parameter .*",
     "Classic CodeGen passes arguments that only a virtual base's constructor "
     "would take"},

    {"call llvm.threadlocal.address.*", "",
     "align 1 on parameter 1, align 1 on the result",
     "Every address has that alignment"},
    {"function mem(cmp|chr)", "", "never writes .*|willreturn",
     "The header says so, but classic CodeGen has met the builtin first"},
    {"call __cxa_rethrow", "", "noreturn", "It never returns"},
    {"call __(mul|div).c3", "nobuiltin", "",
     "LLVM knows these helpers as no builtins in any case"},
    {"function .*[.]resolver", "", ".+",
     "Classic CodeGen gives a resolver none of the command line's attributes"},
    {"global _ZGR.*", "", "dso_local", "A temporary is where its reference is"},
    {"global __cpu_(model|features2)", "declare .*", "declare .*",
     "The size of a declaration reaches no object file"},
    {"module ", "!xcore.typestrings .*", "",
     "No back end reads XCore's type strings"},
};

StringRef abidiff::getAcceptance(const ClassicModule &Classic,
                                 const Difference &D) {
  StringRef CIR = D.CIR;
  if (D.Caller.empty() && Classic.Redeclared.contains(D.Name) &&
      (D.Classic.empty() || CIR.starts_with("declare extern_weak") ||
       CIR.starts_with("define weak")))
    return "A declaration after the first use counts, as in GCC";

  if (StringRef(D.Caller).starts_with("__dtor_") && D.Classic.empty() &&
      CIR.contains("on parameter 1"))
    return "Classic CodeGen gives the call in a stub for 'atexit' no "
           "attributes";
  if (auto [Before, After] = CIR.split(" hidden");
      StringRef(D.Name).starts_with("_ZGR") &&
      (Before + After).str() == D.Classic)
    return "A temporary is as visible as its reference";
  if (D.Kind == "call" && Classic.Constexpr.contains(D.Name) &&
      D.Classic + D.CIR == "present")
    return "Either side may evaluate a constexpr function";

  auto Matches = [](StringRef Pattern, StringRef Text) {
    return Pattern.empty() ? Text.empty()
                           : Regex(("^(" + Pattern + ")$").str()).match(Text);
  };
  std::string What = (D.Kind + " " + D.Name).str();
  for (const Row &R : Rows)
    if (Matches(R.What, What) && Matches(R.Classic, D.Classic) &&
        Matches(R.CIR, D.CIR))
      return R.Reason;
  return {};
}

/// Returns whether \p InCIR is \p InClassic, or that with wider floats.
static bool isWidened(Type *InClassic, Type *InCIR) {
  if (InClassic->isAggregateType() &&
      InClassic->getTypeID() == InCIR->getTypeID())
    return llvm::equal(InClassic->subtypes(), InCIR->subtypes(), isWidened);
  return InClassic == InCIR ||
         (InClassic->isFPOrFPVectorTy() && InCIR->isFPOrFPVectorTy() &&
          InClassic->getPrimitiveSizeInBits().getFixedValue() <
              InCIR->getPrimitiveSizeInBits().getFixedValue());
}

/// Returns the types of the result and the parameters of a function or call,
/// each with its attributes.
static SmallVector<std::pair<Type *, AttributeSet>> getPassed(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const auto *F = dyn_cast<Function>(&V);
  AttributeList Attrs = Call ? Call->getAttributes() : F->getAttributes();
  SmallVector<std::pair<Type *, AttributeSet>> Passed = {
      {Call ? Call->getType() : F->getReturnType(), Attrs.getRetAttrs()}};
  for (unsigned I : seq<unsigned>(Call ? Call->arg_size() : F->arg_size()))
    Passed.emplace_back(
        (Call ? Call->getArgOperand(I) : F->getArg(I))->getType(),
        Attrs.getParamAttrs(I));
  return Passed;
}

StringRef abidiff::getAcceptance(const Module &Classic, const Value &InClassic,
                                 const Value &InCIR) {
  auto MatchesDefinition = [](const Value &V) {
    const auto *Call = dyn_cast<CallBase>(&V);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return Callee && !Callee->isDeclaration();
  };
  if (MatchesDefinition(InClassic) && !MatchesDefinition(InCIR))
    return "Classic CodeGen gives a call without a prototype the type of a "
           "later definition";

  if (const auto *Call = dyn_cast<CallBase>(&InCIR);
      Call && Call->hasRetAttr(Attribute::SExt) &&
      is_contained({"__cxa_guard_acquire", "__cxa_atexit",
                    "__cxa_thread_atexit", "atexit"},
                   Call->getCalledOperand()->getName()))
    return "The library's function returns an int as any other does";

  auto IsUnion = [](const StructType *Type) {
    return Type->getName().starts_with("union.");
  };
  bool IsWider = false;
  auto Agrees = [&](auto Narrow, auto Wide) {
    if (Narrow.first == Wide.first)
      return true;
    // A whole scalar is `noundef`, and a piece of a union is not.
    IsWider = true;
    return isWidened(Narrow.first, Wide.first) &&
           !Narrow.second.hasAttribute(Attribute::NoUndef);
  };
  if (llvm::equal(getPassed(InClassic), getPassed(InCIR), Agrees) && IsWider &&
      any_of(Classic.getIdentifiedStructTypes(), IsUnion))
    return "Classic CodeGen fills less of the same register, and so loses the "
           "bytes of a union that lie in a hole of its first largest member";
  return {};
}
