//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lists the traits of each kind of thing. An attribute is a demand unless it is
// listed here as a promise, so one that is new to this file has to agree.
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "Forms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

void Traits::add(Role R, const Twine &Text, bool IsSet) {
  if (IsSet)
    Roles.try_emplace(Text.str(), R);
}

SmallVector<StringRef> Traits::without(const Traits &Other,
                                       bool WithPromises) const {
  SmallVector<StringRef> Rest;
  for (const auto &[Text, R] : Roles)
    if ((R == Demand || (R == Promise && WithPromises)) &&
        !Other.Roles.count(Text))
      Rest.push_back(Text);
  return Rest;
}

static bool isPromise(Attribute Attr) {
  if (Attr.isStringAttribute())
    return is_contained({"alloc-family", "modular-format", "no-infs-fp-math",
                         "no-nans-fp-math", "no-signed-zeros-fp-math",
                         "no-trapping-math"},
                        Attr.getKindAsString());
  return is_contained({Attribute::AllocKind, Attribute::AllocSize,
                       Attribute::MustProgress, Attribute::NoCallback,
                       Attribute::NoFree, Attribute::NoRecurse,
                       Attribute::NoReturn, Attribute::NoSync,
                       Attribute::NoUnwind, Attribute::WillReturn},
                      Attr.getKindAsEnum());
}

void Traits::add(AttributeList Attrs, bool WithParameters, bool AreImplied) {
  for (Attribute Attr : Attrs.getFnAttrs()) {
    // One side may promise a part of what the other does.
    if (Attr.hasAttribute(Attribute::Memory)) {
      Role R = AreImplied ? Implied : Promise;
      MemoryEffects All = Attr.getMemoryEffects();
      for (auto [Name, Effects] :
           {std::pair("its arguments' memory",
                      All.getModRef(IRMemLocation::ArgMem)),
            {"other memory",
             All.getWithoutLoc(IRMemLocation::ArgMem).getModRef()}}) {
        add(R, Twine("never reads ") + Name, !isRefSet(Effects));
        add(R, Twine("never writes ") + Name, !isModSet(Effects));
      }
      continue;
    }
    bool IsWithdrawn = isPromise(Attr) && Attr.isStringAttribute() &&
                       Attr.getValueAsString() == "false";
    add(AreImplied        ? Implied
        : isPromise(Attr) ? Promise
                          : Demand,
        Attr.getAsString(), !IsWithdrawn);
  }
  auto AddValue = [&](AttributeSet Set, const Twine &Name) {
    for (Attribute Attr : Set)
      if (!Attr.isTypeAttribute() && !isABIAttribute(Attr, Set))
        add(AreImplied ? Implied : Promise, Attr.getAsString() + " on " + Name);
  };
  AddValue(Attrs.getRetAttrs(), "the result");
  for (unsigned I = 0; WithParameters && I < Attrs.getNumAttrSets(); ++I)
    AddValue(Attrs.getParamAttrs(I), "parameter " + Twine(I + 1));
}

/// Spells \p MD out, with no numbers for its nodes. Those that may be part of a
/// cycle are left out.
static std::string getMetadataForm(const Metadata *MD) {
  if (const auto *String = dyn_cast_or_null<MDString>(MD))
    return ("\"" + String->getString() + "\"").str();
  if (const auto *Value = dyn_cast_or_null<ConstantAsMetadata>(MD))
    return isa<GlobalValue>(Value->getValue())
               ? ("@" + Value->getValue()->getName()).str()
               : to_string(*Value->getValue());
  const auto *Tuple = dyn_cast_or_null<MDTuple>(MD);
  if (!Tuple || Tuple->isDistinct())
    return "...";
  return "{" + join(map_range(Tuple->operands(), getMetadataForm), ", ") + "}";
}

template <typename T> static void addMetadata(Traits &Result, const T &Owner) {
  SmallVector<std::pair<unsigned, MDNode *>> Nodes;
  Owner.getAllMetadata(Nodes);
  SmallVector<StringRef, 0> Names;
  for (auto [Kind, Node] : Nodes) {
    // Alias tags and loops are facts of their own. The rest of these place or
    // weigh the code.
    if (is_contained({LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct,
                      LLVMContext::MD_loop, LLVMContext::MD_access_group,
                      LLVMContext::MD_dbg, LLVMContext::MD_DIAssignID,
                      LLVMContext::MD_annotation, LLVMContext::MD_prof,
                      LLVMContext::MD_nosanitize},
                     Kind))
      continue;
    if (Names.empty())
      Owner.getContext().getMDKindNames(Names);
    bool IsPromise =
        is_contained({LLVMContext::MD_range, LLVMContext::MD_noundef,
                      LLVMContext::MD_nonnull, LLVMContext::MD_align,
                      LLVMContext::MD_invariant_load, LLVMContext::MD_callback,
                      LLVMContext::MD_fpmath, LLVMContext::MD_alias_scope,
                      LLVMContext::MD_noalias,
                      LLVMContext::MD_noalias_addrspace},
                     Kind) ||
        Names[Kind].starts_with("amdgpu.");
    Result.add(
        IsPromise ? Traits::Promise : Traits::Demand,
        "!" + Names[Kind] +
            (Names[Kind] == "srcloc" ? "" : " " + getMetadataForm(Node)));
  }
}

//===----------------------------------------------------------------------===//
// Symbols and modules
//===----------------------------------------------------------------------===//

bool abidiff::isAnonymous(const GlobalValue &Symbol) {
  StringRef Name = Symbol.getName();
  // Microsoft's ABI names a string by its contents, so that copies merge.
  return Symbol.hasPrivateLinkage() || Name.starts_with("??_C@") ||
         (Symbol.hasLocalLinkage() &&
          (Name.starts_with(".") || Name.rtrim("0123456789").ends_with(".")));
}

static void addVariable(Traits &Result, const GlobalVariable &Variable) {
  // A definition that is not constant takes room in writable memory.
  Result.add(Variable.isDeclaration() ? Traits::Promise : Traits::Demand,
             "constant", Variable.isConstant());
  Result.add(Traits::Demand, "externally_initialized",
             Variable.isExternallyInitialized());
  if (std::optional<CodeModel::Model> Model = Variable.getCodeModel())
    Result.add(Traits::Demand, "code model " + Twine(*Model));
  for (Attribute Attr : Variable.getAttributes())
    Result.add(Traits::Demand, Attr.getAsString());
  if (Variable.hasSanitizerMetadata() && !Variable.isDeclaration())
    Result.add(Traits::Demand, "no_sanitize_address",
               Variable.getSanitizerMetadata().NoAddress);
}

/// Leaves out what gives only a hint or a warning, and what is never read.
static AttributeList getMeaningfulAttributes(const Function &F) {
  AttributeMask Idle;
  Idle.addAttribute(Attribute::InlineHint).addAttribute("warn-stack-size");
  if (F.isDeclaration())
    Idle.addAttribute(Attribute::AlwaysInline)
        .addAttribute(Attribute::NoBuiltin)
        .addAttribute(Attribute::UWTable)
        .addAttribute(Attribute::StackProtect)
        .addAttribute(Attribute::StackProtectStrong)
        .addAttribute(Attribute::StackProtectReq);
  else
    Idle.addAttribute(Attribute::NonLazyBind);
  return F.getAttributes().removeFnAttributes(F.getContext(), Idle);
}

bool abidiff::isRuntimeFunction(const GlobalValue &Symbol) {
  const auto *F = dyn_cast<Function>(&Symbol);
  return F && F->isDeclaration() &&
         !F->hasFnAttribute("stack-protector-buffer-size");
}

Traits abidiff::getTraits(const GlobalValue &Symbol, bool WithParameters) {
  Traits Result;
  Result.add(Traits::Promise, "dso_local", Symbol.isDSOLocal());
  Result.add(Traits::Promise, "unnamed_addr", Symbol.hasGlobalUnnamedAddr());
  Result.add(Traits::Demand,
             "addrspace(" + Twine(Symbol.getAddressSpace()) + ")",
             Symbol.getAddressSpace());
  Result.add(Traits::Demand, "TLS model " + Twine(Symbol.getThreadLocalMode()),
             Symbol.isThreadLocal());
  Result.add(Traits::Demand, "partition " + Symbol.getPartition(),
             Symbol.hasPartition());
  const auto *Object = dyn_cast<GlobalObject>(&Symbol);
  if (!Object)
    return Result;
  Result.add(Traits::Demand, "section " + Object->getSection(),
             Object->hasSection());
  Result.add(Traits::Demand, "comdat", Object->hasComdat());
  addMetadata(Result, *Object);
  if (const auto *F = dyn_cast<Function>(Object))
    Result.add(getMeaningfulAttributes(*F), WithParameters,
               /*AreImplied=*/false);
  else if (const auto *Variable = dyn_cast<GlobalVariable>(Object))
    addVariable(Result, *Variable);
  return Result;
}

/// Returns the entries of one of LLVM's own arrays, such as `llvm.used`.
static SmallVector<const Constant *> getEntries(const Module &M,
                                                StringRef Name) {
  SmallVector<const Constant *> Entries;
  if (const GlobalVariable *List = M.getNamedGlobal(Name))
    for (const Use &Entry : List->getInitializer()->operands())
      Entries.push_back(cast<Constant>(Entry));
  return Entries;
}

static StringRef getSymbolName(const Value *Address) {
  const auto *Symbol = dyn_cast<GlobalValue>(Address->stripPointerCasts());
  return Symbol && !isAnonymous(*Symbol) ? Symbol->getName() : "?";
}

Traits abidiff::getTraits(const Module &M) {
  Traits Result;
  Result.add(Traits::Demand, "target triple " + M.getTargetTriple().str());
  Result.add(Traits::Demand, "data layout " + M.getDataLayoutStr());
  Result.add(Traits::Demand, "module asm " + M.getModuleInlineAsm(),
             !M.getModuleInlineAsm().empty());
  for (const NamedMDNode &Named : M.named_metadata())
    if (!is_contained({"llvm.dbg.cu", "llvm.gcov", "llvm.commandline"},
                      Named.getName()) &&
        !Named.getName().starts_with("llvm.named.register."))
      for (const MDNode *Node : Named.operands())
        Result.add(Named.getName() == "llvm.errno.tbaa" ? Traits::Promise
                                                        : Traits::Demand,
                   "!" + Named.getName() + " " + getMetadataForm(Node));

  for (const Constant *Entry : getEntries(M, "llvm.used"))
    Result.add(Traits::Demand, "the linker keeps " + getSymbolName(Entry));
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
    for (const Constant *Entry : getEntries(M, Name))
      Result.add(Traits::Demand, "the compiler keeps " + getSymbolName(Entry));
  for (const Constant *Entry : getEntries(M, "llvm.global.annotations"))
    Result.add(Traits::Demand,
               "an annotation on " + getSymbolName(Entry->getOperand(0)));
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"}) {
    // On Darwin a destructor becomes a constructor that calls `atexit`, in
    // classic CodeGen or else in the back end.
    if (M.getTargetTriple().isOSDarwin() && Name.ends_with("dtors"))
      continue;
    std::string Order;
    for (const Constant *Entry : getEntries(M, Name))
      if (!Entry->getOperand(1)->getName().starts_with("__GLOBAL_init_"))
        Order +=
            (" " + getSymbolName(Entry->getOperand(1)) + "(" +
             Twine(cast<ConstantInt>(Entry->getOperand(0))->getZExtValue()) +
             ")")
                .str();
    Result.add(Traits::Demand, Name + Order, !Order.empty());
  }
  return Result;
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

static void addFlags(Traits &Result, const User &U) {
  auto Add = [&](StringRef Name, bool IsSet) {
    Result.add(Traits::Promise, Name, IsSet);
  };
  if (const auto *Op = dyn_cast<OverflowingBinaryOperator>(&U)) {
    Add("nsw", Op->hasNoSignedWrap());
    Add("nuw", Op->hasNoUnsignedWrap());
  } else if (const auto *Trunc = dyn_cast<TruncInst>(&U)) {
    Add("nsw", Trunc->hasNoSignedWrap());
    Add("nuw", Trunc->hasNoUnsignedWrap());
  } else if (const auto *Op = dyn_cast<PossiblyExactOperator>(&U)) {
    Add("exact", Op->isExact());
  } else if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&U)) {
    Add("disjoint", Or->isDisjoint());
  } else if (isa<PossiblyNonNegInst>(U)) {
    Add("nneg", cast<Instruction>(U).hasNonNeg());
  } else if (const auto *GEP = dyn_cast<GEPOperator>(&U)) {
    Add("inbounds", GEP->isInBounds());
    Add("nuw", GEP->hasNoUnsignedWrap());
  }
  if (const auto *Op = dyn_cast<FPMathOperator>(&U)) {
    FastMathFlags Flags = Op->getFastMathFlags();
    Add("reassoc", Flags.allowReassoc());
    Add("nnan", Flags.noNaNs());
    Add("ninf", Flags.noInfs());
    Add("nsz", Flags.noSignedZeros());
    Add("arcp", Flags.allowReciprocal());
    Add("contract", Flags.allowContract());
    Add("afn", Flags.approxFunc());
  }
}

/// Classic CodeGen gives calls some attributes that LLVM reads only on
/// functions.
static AttributeList getMeaningfulAttributes(const CallBase &Call) {
  static constexpr StringLiteral Prefixes[] = {
      "no-builtin", "branch-", "guarded-control-stack", "sign-return-address"};
  AttributeMask Idle;
  Idle.addAttribute(Attribute::NoRedZone)
      .addAttribute(Attribute::NoImplicitFloat)
      .addAttribute("indirect-tls-seg-refs");
  if (!Call.getIntrinsicID())
    Idle.addAttribute("trap-func-name");
  for (Attribute Attr : Call.getAttributes().getFnAttrs())
    if (Attr.isStringAttribute() && any_of(Prefixes, [&](StringRef Prefix) {
          return Attr.getKindAsString().starts_with(Prefix);
        }))
      Idle.addAttribute(Attr);
  return Call.getAttributes().removeFnAttributes(Call.getContext(), Idle);
}

/// Returns whether an exception from \p Call meets more than cleanups that are
/// switched off.
static bool unwindsToCleanup(const CallBase &Call) {
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke || Call.doesNotThrow())
    return false;
  DenseMap<const Value *, const Value *> Known;
  auto Resolve = [&](const Value *V) { return Known.lookup_or(V, V); };
  SmallPtrSet<const BasicBlock *, 8> Seen;
  const BasicBlock *From = Call.getParent(), *Block = Invoke->getUnwindDest();
  while (Seen.insert(Block).second) {
    for (const Instruction &I : *Block) {
      if (const auto *Phi = dyn_cast<PHINode>(&I))
        Known[Phi] = Resolve(Phi->getIncomingValueForBlock(From));
      else if (isa<ResumeInst>(I))
        return false;
      else if (I.mayHaveSideEffects() && !I.isLifetimeStartOrEnd())
        return true;
    }
    const auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    const auto *Flag =
        Branch && Branch->isConditional()
            ? dyn_cast<ConstantInt>(Resolve(Branch->getCondition()))
            : nullptr;
    if (!Branch || (Branch->isConditional() && !Flag))
      return true;
    From = std::exchange(Block, Branch->getSuccessor(Flag && Flag->isZero()));
  }
  return true;
}

static void addCall(Traits &Result, const CallBase &Call) {
  // The alignments of a memory intrinsic are those of its accesses.
  // Arguments that a definition does not take mean nothing.
  const auto *Named = dyn_cast<Function>(Call.getCalledOperand());
  bool IsExcessive = Named && !Named->isDeclaration() && !Named->isVarArg() &&
                     Call.arg_size() > Named->arg_size();
  Result.add(getMeaningfulAttributes(Call),
             !isa<MemIntrinsic>(Call) && !IsExcessive,
             /*AreImplied=*/false);
  if (const Function *Callee = Call.getCalledFunction())
    Result.add(Callee->getAttributes(), true, /*AreImplied=*/true);
  Result.add(Traits::Demand, "musttail", Call.isMustTailCall());
  if (const auto *Plain = dyn_cast<CallInst>(&Call))
    Result.add(Traits::Demand, "notail", Plain->isNoTailCall());
  Result.add(Traits::Demand, "a cleanup to unwind to", unwindsToCleanup(Call));
  for (unsigned I : seq(Call.getNumOperandBundles()))
    Result.add(isa<AssumeInst>(Call) ? Traits::Promise : Traits::Demand,
               "bundle " + Call.getOperandBundleAt(I).getTagName());

  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    Result.add(Traits::Demand, "constraints " + Asm->getConstraintString());
    Result.add(Traits::Demand, "sideeffect", Asm->hasSideEffects());
    Result.add(Traits::Demand, "inteldialect",
               Asm->getDialect() == InlineAsm::AD_Intel);
  }
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::ctlz || ID == Intrinsic::cttz || ID == Intrinsic::abs)
    return Result.add(Traits::Promise, "poison at the edge",
                      cast<Constant>(Call.getArgOperand(1))->isOneValue());
  // The two sides test for a class of numbers in different steps.
  if (ID == Intrinsic::is_fpclass)
    return;
  for (const Use &Arg : Call.args()) {
    // The predicate is no promise.
    if (isa<ConstrainedFPCmpIntrinsic>(Call) && Arg.getOperandNo() == 2)
      continue;
    if (const auto *MD = dyn_cast<MetadataAsValue>(Arg))
      Result.add(Traits::Demand, getMetadataForm(MD->getMetadata()));
    else if (Call.paramHasAttr(Arg.getOperandNo(), Attribute::ImmArg))
      Result.add(Traits::Demand, to_string(*Arg) + " as parameter " +
                                     Twine(Arg.getOperandNo() + 1));
  }
}

Traits abidiff::getTraits(const User &U) {
  Traits Result;
  addFlags(Result, U);
  if (const auto *I = dyn_cast<Instruction>(&U))
    addMetadata(Result, *I);
  if (const auto *Call = dyn_cast<CallBase>(&U))
    addCall(Result, *Call);
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&U))
    Result.add(Traits::Promise, "weak", Exchange->isWeak());
  return Result;
}
