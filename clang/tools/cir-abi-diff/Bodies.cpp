//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matches the facts of two bodies. The compilers do not always give an
// operation the same column, or even the same line, so the search widens step
// by step.
//
//===----------------------------------------------------------------------===//

#include "Bodies.h"
#include "Facts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

namespace {
/// What two facts of one kind and name have in common.
enum Likeness : uint8_t { Subject = 1, Line = 2, Column = 4 };

/// The facts of one body, to be looked up by likeness.
class FactIndex : public BodyFacts {
public:
  explicit FactIndex(Function &F) : BodyFacts(collectFacts(F)) {}

  ArrayRef<const Fact *> find(const Fact &Like, unsigned Likenesses);

private:
  std::map<unsigned, DenseMap<hash_code, SmallVector<const Fact *, 1>>> Tables;
};

/// What each side has that the other does not. Both are empty if they agree.
struct Mismatch {
  SmallVector<std::string, 1> Classic, CIR;

  bool empty() const { return Classic.empty() && CIR.empty(); }
};

class BodyComparison {
public:
  BodyComparison(Function &InClassic, Function &InCIR, bool BothWays)
      : Classic(InClassic), CIR(InCIR), Caller(InClassic.getName()),
        Layout(InClassic.getDataLayout()), BothWays(BothWays) {
    for (const Instruction &I : instructions(InClassic))
      if (const DebugLoc &Loc = I.getDebugLoc(); Loc && isa<VAArgInst>(I))
        VAArgs.insert({Loc.getLine(), Loc.getCol()});
  }

  void checkPromises();
  void checkCounterparts();

  std::vector<Difference> Differences;

private:
  Mismatch compare(const Fact &InClassic, const Fact &InCIR, bool SameBase);
  void compareAccesses(Mismatch &Result, const Access &InClassic,
                       const Access &InCIR, int64_t Shift);
  void checkWidth(const Fact &InCIR, MutableArrayRef<const Fact *> InClassic);
  void report(const Fact &At, const Twine &InClassic, const Twine &InCIR);

  FactIndex Classic, CIR;
  StringRef Caller;
  const DataLayout &Layout;
  bool BothWays;
  /// The lines and columns where classic CodeGen leaves `va_arg` to the back
  /// end, and so has no accesses to compare with.
  DenseSet<std::pair<unsigned, unsigned>> VAArgs;
};
} // namespace

static unsigned getLine(const Fact &F) {
  return F.Location ? F.Location->getLine() : 0;
}

static hash_code getKey(const Fact &F, unsigned Likenesses) {
  return hash_combine(
      F.Kind, F.Name, Likenesses & Subject ? F.Subject : hash_code(0),
      Likenesses & Line ? getLine(F) : 0,
      Likenesses & Column && F.Location ? F.Location->getColumn() : 0);
}

ArrayRef<const Fact *> FactIndex::find(const Fact &Like, unsigned Likenesses) {
  auto [Table, IsNew] = Tables.try_emplace(Likenesses);
  if (IsNew)
    for (const Fact &F : Facts)
      Table->second[getKey(F, Likenesses)].push_back(&F);
  auto Entry = Table->second.find(getKey(Like, Likenesses));
  if (Entry == Table->second.end())
    return {};
  return Entry->second;
}

void BodyComparison::report(const Fact &At, const Twine &InClassic,
                            const Twine &InCIR) {
  SourceLine Where;
  if (At.Location)
    Where = {At.Location->getFilename().str(), At.Location->getLine(),
             At.Location->getColumn()};
  Differences.push_back(
      {At.Kind, At.Name, Caller.str(), Where, InClassic.str(), InCIR.str()});
}

//===----------------------------------------------------------------------===//
// Alias tags
//===----------------------------------------------------------------------===//

static StringRef getTypeName(const MDOperand &Type) {
  return cast<MDString>(cast<MDNode>(Type)->getOperand(0))->getString();
}

static uint64_t getOffset(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getZExtValue();
}

static std::string getTagForm(const MDNode *Tag) {
  if (!Tag)
    return "no alias tag";
  std::string Text =
      formatv("alias tag '{0}'", getTypeName(Tag->getOperand(1)));
  if (Tag->getOperand(0) != Tag->getOperand(1))
    Text += formatv(" at {0} in '{1}'", getOffset(*Tag, 2),
                    getTypeName(Tag->getOperand(0)));
  return Text;
}

/// Returns whether \p Weak may alias all that \p Strong may. That is so if it
/// is on the way from the base of \p Strong, through its members, to the root.
static bool isImplied(const MDNode *Weak, const MDNode *Strong) {
  if (!Weak || getTypeName(Weak->getOperand(1)) == "omnipotent char")
    return true;
  if (!Strong)
    return false;
  const auto *Type = cast<MDNode>(Strong->getOperand(0));
  uint64_t Offset = getOffset(*Strong, 2);
  while (Type != Weak->getOperand(0) || Offset != getOffset(*Weak, 2)) {
    // A type is a name, and then pairs of a member or parent and its offset.
    if (Type->getNumOperands() < 3)
      return false;
    unsigned Member = 1;
    while (Member + 2 < Type->getNumOperands() &&
           getOffset(*Type, Member + 3) <= Offset)
      Member += 2;
    Offset -= getOffset(*Type, Member + 1);
    Type = cast<MDNode>(Type->getOperand(Member));
  }
  return true;
}

static const MDNode *findTag(const Access &Memory, ByteRange Bytes) {
  for (auto [Range, Tag] : Memory.Tags)
    if (Range.overlaps(Bytes))
      return Tag;
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Promises
//===----------------------------------------------------------------------===//

/// \p Shift is what to add to an offset of CIR's to get classic CodeGen's.
void BodyComparison::compareAccesses(Mismatch &Result, const Access &InClassic,
                                     const Access &InCIR, int64_t Shift) {
  Align Promised = commonAlignment(
      InClassic.Alignment, InCIR.Bytes.Begin + Shift - InClassic.Bytes.Begin);
  bool IsLibraryCall = InClassic.IsBulk && InClassic.isAtomic();
  bool IsAlike = InClassic.IsBulk == InCIR.IsBulk &&
                 InClassic.Bytes.size() == InCIR.Bytes.size();
  bool IsMore = InCIR.Alignment > Promised && !IsLibraryCall &&
                InCIR.Alignment > getKnownAlignment(InCIR.Pointer, Layout);
  if (IsMore || (BothWays && IsAlike && InCIR.Alignment < Promised)) {
    Result.Classic.push_back("align " + utostr(Promised.value()));
    Result.CIR.push_back("align " + utostr(InCIR.Alignment.value()));
  }

  // One side may fill or copy as a whole what the other writes by members.
  // Classic CodeGen tags no store of a constant into a local aggregate.
  if (InClassic.IsBulk != InCIR.IsBulk ||
      (InClassic.IsLocal && InClassic.Tags.empty()))
    return;
  auto CompareTags = [&](const MDNode *ClassicTag, const MDNode *CIRTag) {
    if (isImplied(CIRTag, ClassicTag) &&
        (!BothWays || isImplied(ClassicTag, CIRTag)))
      return;
    Result.Classic.push_back(getTagForm(ClassicTag));
    Result.CIR.push_back(getTagForm(CIRTag));
  };
  for (auto [Bytes, Tag] : InCIR.Tags)
    if (ByteRange There = {Bytes.Begin + Shift, Bytes.End + Shift};
        There.overlaps(InClassic.Bytes))
      CompareTags(findTag(InClassic, There), Tag);
  if (InCIR.Tags.empty() && IsAlike)
    CompareTags(findTag(InClassic, InClassic.Bytes), nullptr);
}

Mismatch BodyComparison::compare(const Fact &InClassic, const Fact &InCIR,
                                 bool SameBase) {
  Mismatch Result;
  for (StringRef Trait : InClassic.Has.without(InCIR.Has, BothWays))
    Result.Classic.push_back(Trait.str());
  for (StringRef Trait : InCIR.Has.without(InClassic.Has, true))
    Result.CIR.push_back(Trait.str());
  if (InCIR.Memory)
    compareAccesses(Result, *InClassic.Memory, *InCIR.Memory,
                    SameBase ? 0
                             : InClassic.Memory->Bytes.Begin -
                                   InCIR.Memory->Bytes.Begin);
  return Result;
}

/// Reports an access to bytes that classic CodeGen leaves alone. They may be
/// another thread's, or not be there at all.
void BodyComparison::checkWidth(const Fact &InCIR,
                                MutableArrayRef<const Fact *> InClassic) {
  const Access &Memory = *InCIR.Memory;
  if (Memory.IsLocal || InCIR.Counterpart != Fact::Optional)
    return;
  // CIR clears a whole object, with its padding, where classic CodeGen stores
  // each member.
  if (Memory.Clears && none_of(InClassic, [](const Fact *Other) {
        return Other->Memory->IsBulk;
      }))
    return;
  sort(InClassic, [](const Fact *A, const Fact *B) {
    return A->Memory->Bytes.Begin < B->Memory->Bytes.Begin;
  });
  int64_t Reached = Memory.Bytes.Begin;
  for (const Fact *Other : InClassic)
    if (Other->Memory->Bytes.Begin <= Reached)
      Reached = std::max(Reached, Other->Memory->Bytes.End);
  // A copy may read the padding at the end of its source, and write that of a
  // member that classic CodeGen copies along with those before it.
  if (Memory.IsBulk &&
      (InCIR.Kind == "read" ||
       InClassic.front()->Memory->Bytes.Begin < Memory.Bytes.Begin))
    Reached = Memory.Bytes.Begin +
              alignTo(Reached - Memory.Bytes.Begin, Memory.Alignment);
  if (Reached >= Memory.Bytes.End)
    return;
  auto GetForm = [](ByteRange Bytes) {
    return formatv("{0} bytes at offset {1}", Bytes.size(), Bytes.Begin).str();
  };
  report(InCIR, GetForm(InClassic.front()->Memory->Bytes),
         GetForm(Memory.Bytes));
}

/// What the source does not spell has the column of whatever came before it.
static bool mayBeImplicit(const Fact &F) {
  ItaniumPartialDemangler Callee;
  return F.Memory
             ? F.Memory->IsLocal
             : !Callee.partialDemangle(F.Name.c_str()) && Callee.isCtorOrDtor();
}

void BodyComparison::checkPromises() {
  static constexpr unsigned Steps[] = {Subject | Line | Column, Subject | Line,
                                       Line | Column, Subject};
  for (const Fact &InCIR : CIR.Facts) {
    if (InCIR.Location &&
        VAArgs.contains({getLine(InCIR), InCIR.Location->getColumn()}))
      continue;
    for (unsigned Likenesses : Steps) {
      bool SameBase = Likenesses & Subject;
      if ((Likenesses & Column) && mayBeImplicit(InCIR))
        continue;
      auto Peers = make_filter_range(
          Classic.find(InCIR, Likenesses), [&](const Fact *Peer) {
            if (!InCIR.Memory)
              return true;
            // Each side has temporaries of its own, and variables share names.
            if ((InCIR.Memory->IsLocal || Peer->Memory->IsLocal) &&
                !(SameBase && (Likenesses & Line)))
              return false;
            ByteRange Own = InCIR.Memory->Bytes, Other = Peer->Memory->Bytes;
            return SameBase ? Own.overlaps(Other) : Own.size() == Other.size();
          });
      if (Peers.empty())
        continue;
      auto Agrees = [&](const Fact *Peer) {
        return compare(*Peer, InCIR, SameBase).empty();
      };
      // Within a default argument, the line of an implicit call is stale too.
      if (none_of(Peers, Agrees) &&
          (InCIR.Memory || !mayBeImplicit(InCIR) ||
           none_of(Classic.find(InCIR, Subject), Agrees))) {
        Mismatch Found = compare(**Peers.begin(), InCIR, SameBase);
        report(InCIR, join(Found.Classic, ", "), join(Found.CIR, ", "));
      }
      if (InCIR.Memory && SameBase && none_of(Peers, [&](const Fact *Peer) {
            return Peer->Memory->Bytes.contains(InCIR.Memory->Bytes);
          })) {
        auto Nearby = to_vector(Peers);
        append_range(Nearby, Classic.find(InCIR, Subject | Line));
        checkWidth(InCIR, Nearby);
      }
      break;
    }
  }
}

//===----------------------------------------------------------------------===//
// Counterparts
//===----------------------------------------------------------------------===//

/// Less alignment than its size splits a volatile access, and sends an atomic
/// one to the library. More than that changes nothing.
static uint64_t getUsefulAlignment(const Access &Memory) {
  return std::min(Memory.Alignment.value(), PowerOf2Ceil(Memory.Bytes.size()));
}

static std::string getForm(const Fact &F) {
  if (!F.Memory)
    return "present";
  const Access &Memory = *F.Memory;
  std::string Text = Memory.IsVolatile ? "volatile " : "";
  if (Memory.isAtomic())
    Text += formatv("atomic {0} ", toIRString(Memory.Ordering));
  Text += formatv("{0} bytes", Memory.Bytes.size());
  if (Memory.IsBulk)
    Text += " in a call";
  else
    Text += formatv(", align {0}", getUsefulAlignment(Memory));
  return Text + (Memory.IsLocal ? ", of a local" : "");
}

/// Returns whether \p InCIR does all that \p InClassic does.
static bool standsFor(const Fact &InCIR, const Fact &InClassic) {
  if (!InCIR.Memory)
    return true;
  const Access &Own = *InCIR.Memory, &Other = *InClassic.Memory;
  if (Own.Bytes.size() != Other.Bytes.size() ||
      Own.isAtomic() != Other.isAtomic() ||
      !isAtLeastOrStrongerThan(Own.Ordering, Other.Ordering))
    return false;
  if (Other.IsBulk && Other.isAtomic())
    return true;
  // Classic CodeGen forgets `volatile` on some updates of an atomic object.
  return (Own.IsVolatile == Other.IsVolatile ||
          (Own.IsVolatile && Own.isAtomic())) &&
         Own.IsBulk == Other.IsBulk &&
         (Own.IsBulk || getUsefulAlignment(Own) == getUsefulAlignment(Other));
}

/// Returns whether \p F is a step of what CIR does in a compare-exchange loop.
/// Classic CodeGen may have one instruction for it, or a load and then a store.
static bool isPartOfUpdate(const Fact &F, bool IsInCIR, FactIndex &Classic,
                           FactIndex &CIR) {
  auto HasAtomic = [&](FactIndex &Index, StringRef Kind) {
    Fact Like;
    Like.Kind = Kind;
    Like.Location = F.Location;
    return any_of(Index.find(Like, Line),
                  [](const Fact *Peer) { return Peer->Memory->isAtomic(); });
  };
  if (!F.Memory || !F.Memory->isAtomic() || !HasAtomic(CIR, "update"))
    return false;
  if (F.Kind == "read")
    return IsInCIR || HasAtomic(Classic, "update");
  return F.Kind == (IsInCIR ? "update" : "write") &&
         HasAtomic(Classic, "read") && HasAtomic(Classic, "write");
}

void BodyComparison::checkCounterparts() {
  DenseSet<const Fact *> Matched;
  // One macro may put thousands of facts on a line, so each list is searched
  // from its first that is still free.
  DenseMap<const Fact *const *, ArrayRef<const Fact *>> Remainders;
  auto DropMatched = [&](ArrayRef<const Fact *> List) {
    auto &Rest = Remainders.try_emplace(List.data(), List).first->second;
    return Rest = Rest.drop_while(
               [&](const Fact *F) { return Matched.contains(F); });
  };
  for (unsigned Likenesses : {Subject | Line, +Line, +Subject}) {
    for (const Fact &InCIR : CIR.Facts) {
      if (InCIR.Counterpart == Fact::Optional || Matched.contains(&InCIR))
        continue;
      for (const Fact *Peer : DropMatched(Classic.find(InCIR, Likenesses)))
        // A second call on one line is a repetition, and takes no other line's.
        if (!Matched.contains(Peer) && standsFor(InCIR, *Peer) &&
            (Likenesses != Subject || InCIR.Kind != "call" ||
             CIR.find(*Peer, Line).empty())) {
          Matched.insert_range(std::array{Peer, &InCIR});
          break;
        }
    }
  }

  // CIR repeats a cleanup at each jump that leaves it, and classic CodeGen
  // repeats an atomic access for each order that it might have.
  auto IsRepeated = [](const Fact &F, FactIndex &Other, bool IsInCIR) {
    return F.Counterpart != Fact::Each &&
           any_of(Other.find(F, IsInCIR && F.Kind == "call" ? Subject : Line),
                  [&](const Fact *Peer) {
                    return IsInCIR ? standsFor(F, *Peer) : standsFor(*Peer, F);
                  });
  };
  for (const Fact &InClassic : Classic.Facts) {
    if (InClassic.Counterpart < Fact::Some || Matched.contains(&InClassic) ||
        IsRepeated(InClassic, CIR, false) ||
        isPartOfUpdate(InClassic, false, Classic, CIR))
      continue;
    ArrayRef<const Fact *> Peers = CIR.find(InClassic, Line);
    const auto *Peer = find_if(Peers, [&](const Fact *F) {
      return F->Counterpart != Fact::Optional && Matched.insert(F).second;
    });
    // One side may have seen that code is dead where the other has not.
    if (Peer != Peers.end() || !CIR.DeadLines.contains(getLine(InClassic)))
      report(InClassic, getForm(InClassic),
             Peer == Peers.end() ? "" : getForm(**Peer));
  }
  // If a cleanup throws after `return`, only CIR destroys the result.
  for (const Fact &InCIR : CIR.Facts)
    if (InCIR.Counterpart != Fact::Optional && !Matched.contains(&InCIR) &&
        !(InCIR.IsOnResult && mayBeImplicit(InCIR)) &&
        !IsRepeated(InCIR, Classic, true) &&
        !isPartOfUpdate(InCIR, true, Classic, CIR) &&
        !Classic.DeadLines.contains(getLine(InCIR)))
      report(InCIR, "", getForm(InCIR));
}

/// Returns the slot that \p I writes, or null.
static const Value *getWrittenSlot(const Instruction &I) {
  const Value *Address = isa<StoreInst>(I)      ? I.getOperand(1)
                         : isa<MemIntrinsic>(I) ? I.getOperand(0)
                                                : nullptr;
  return Address ? dyn_cast<AllocaInst>(getUnderlyingObject(Address)) : nullptr;
}

/// Lists the variables that `-ftrivial-auto-var-init` fills in classic CodeGen,
/// and that CIR never writes.
static std::vector<Difference> findUnfilled(Function &Classic, Function &CIR) {
  StringSet<> Unwritten;
  for (const Instruction &I : instructions(CIR)) {
    if (isa<AllocaInst>(I) && I.hasName() && !I.use_empty())
      Unwritten.insert(I.getName());
    else if (const Value *Slot = getWrittenSlot(I))
      Unwritten.erase(Slot->getName());
  }
  std::vector<Difference> Unfilled;
  for (const Instruction &I : instructions(Classic))
    if (const Value *Slot = getWrittenSlot(I);
        Slot && I.hasMetadata(LLVMContext::MD_annotation) &&
        Unwritten.erase(Slot->getName()))
      Unfilled.push_back({"write",
                          Slot->getName().str(),
                          Classic.getName().str(),
                          {},
                          "an automatic first value",
                          ""});
  return Unfilled;
}

std::vector<Difference> abidiff::compareBodies(Function &Classic, Function &CIR,
                                               bool BothWays) {
  // This has to see the variables before they are promoted.
  std::vector<Difference> Unfilled = findUnfilled(Classic, CIR);
  BodyComparison Comparison(Classic, CIR, BothWays);
  Comparison.Differences = std::move(Unfilled);
  Comparison.checkPromises();
  Comparison.checkCounterparts();
  return std::move(Comparison.Differences);
}
