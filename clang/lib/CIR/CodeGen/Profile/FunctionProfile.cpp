//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits `llvm.instrprof.increment`, and turns counts into branch weights.
//
//===----------------------------------------------------------------------===//

#include "FunctionProfile.h"
#include "Function/Statements.h"
#include "Profiles.h"

using namespace clang;
using namespace clang::CIRGen;

FunctionProfile::FunctionProfile(FunctionGen &f, const Counters &counters)
    : f(f), counters(counters) {
  f.profile = this;
  findIdle();
  if (uint64_t current = 0; !counters.values.empty())
    findArrivals(f.decl->getBody(), current);
}

static const BinaryOperator *asLogical(const Stmt *s) {
  const auto *binary = dyn_cast<BinaryOperator>(s);
  return binary && binary->isLogicalOp() ? binary : nullptr;
}

//===----------------------------------------------------------------------===//
// Idle counters
//===----------------------------------------------------------------------===//

static std::optional<bool> fold(FunctionGen &f, const Expr *e) {
  Expr::EvalResult result;
  if (!e || !e->EvaluateAsInt(result, f.ast) || containsLabel(e))
    return std::nullopt;
  return result.Val.getInt().getBoolValue();
}

/// Returns the operand that \p s chooses by.
static const Expr *getChooser(const Stmt *s) {
  if (const auto *choice = dyn_cast<IfStmt>(s))
    return choice->getCond();
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(s))
    return choice->getCond();
  const BinaryOperator *logical = asLogical(s);
  return logical ? logical->getLHS() : nullptr;
}

/// Returns whether a logical operator gives \p e its value.
static bool isCompound(const Expr *e) {
  for (;;) {
    e = e->IgnoreParens();
    const auto *unary = dyn_cast<UnaryOperator>(e);
    if (!unary || unary->getOpcode() != UO_LNot)
      return asLogical(e);
    e = unary->getSubExpr();
  }
}

void FunctionProfile::noteIdle(const Stmt *s) {
  if (s && idle.insert(s).second)
    for (const Stmt *child : s->children())
      noteIdle(child);
}

/// Notes the operators that stock Clang makes into jumps, and not into values.
void FunctionProfile::noteBranch(const Expr *e,
                                 llvm::DenseSet<const Stmt *> &branches) {
  e = e->IgnoreParens();
  branches.insert(e);
  if (const BinaryOperator *logical = asLogical(e)) {
    noteBranch(logical->getRHS(), branches);
  } else if (const auto *unary = dyn_cast<UnaryOperator>(e)) {
    if (unary->getOpcode() == UO_LNot)
      noteBranch(unary->getSubExpr(), branches);
  } else if (const auto *choice = dyn_cast<ConditionalOperator>(e)) {
    noteBranch(choice->getTrueExpr(), branches);
    noteBranch(choice->getFalseExpr(), branches);
  }
}

/// Stock Clang does not count inside a condition that it folds. A report, and a
/// sum of profiles, is the same with both compilers only if Strut follows that.
void FunctionProfile::findIdle() {
  llvm::DenseSet<const Stmt *> branches;
  for (const Stmt *s : counters.indices.keys())
    if (const Expr *chooser = getChooser(s))
      noteBranch(chooser, branches);

  llvm::SmallVector<const Stmt *> alone;
  for (const Stmt *s : counters.indices.keys()) {
    const BinaryOperator *logical = asLogical(s);
    const auto *choice = dyn_cast<SwitchStmt>(s);
    const Expr *chooser = choice ? choice->getCond() : getChooser(s);
    std::optional<bool> known = fold(f, chooser);
    bool isBranch = branches.contains(s);
    // The value of an operand that leaves the result to the other.
    bool neutral = logical && logical->getOpcode() == BO_LAnd;
    if (known && (!isBranch || (logical && known == neutral))) {
      noteIdle(chooser);
    } else if (isBranch && logical && fold(f, logical->getRHS()) == neutral) {
      noteIdle(logical->getRHS());
      if (isCompound(chooser))
        alone.push_back(s);
    }
  }
  idle.insert_range(alone);
}

//===----------------------------------------------------------------------===//
// Counting
//===----------------------------------------------------------------------===//

bool FunctionProfile::counts(const Stmt *s) const {
  return counters.name && counters.indices.contains(s) && !idle.contains(s);
}

bool FunctionProfile::countsWithin(const Stmt *s) const {
  return s && ((getChooser(s) && counts(s)) ||
               llvm::any_of(s->children(), [&](const Stmt *child) {
                 return countsWithin(child);
               }));
}

void FunctionProfile::count(const Stmt *s) {
  Builder &builder = f.builder;
  if (!counts(s) || !builder.isReachable())
    return;
  TypeGen &types = f.module.types;
  builder.createIntrinsic(
      "instrprof.increment", {},
      {f.getAddress(f.module.profiles->import(*counters.name)),
       builder.getInt(types.getInt(64, true), counters.hash),
       builder.getInt(types.getInt(32, true), counters.size),
       builder.getInt(types.getInt(32, true), counters.indices.at(s))});
}

void FunctionProfile::countIf(const Stmt *s, Value condition, bool truth) {
  if (!counts(s))
    return;
  // A constant has to stay without users, so that it can be folded away.
  auto constant = condition.getDefiningOp<cir::ConstantOp>();
  if (auto known = constant ? mlir::dyn_cast<cir::BoolAttr>(constant.getValue())
                            : nullptr) {
    if (known.getValue() == truth)
      f.builder.insertBefore(constant, [&] { count(s); });
    return;
  }
  f.builder.createIf(truth ? condition
                           : f.builder.createUnary<cir::NotOp>(condition),
                     [&] { count(s); });
}

void FunctionProfile::countOperand(const BinaryOperator *e, Value value) {
  // The counter of a logical operator is its own.
  if (!asLogical(e->getRHS()))
    countIf(e->getRHS(), value, e->getOpcode() == BO_LAnd);
}

mlir::StringAttr FunctionProfile::bypass(const SwitchCase *s) {
  Builder &builder = f.builder;
  mlir::Block *block = builder.getBlock();
  if (!counts(s) || !builder.isReachable() ||
      (mlir::isa<cir::SwitchOp>(block->getParentOp()) && block->empty()))
    return {};
  mlir::StringAttr label =
      builder.getStringAttr("counted." + llvm::Twine(counters.indices.at(s)));
  builder.make<cir::GotoOp>().setLabelAttr(label);
  return label;
}

//===----------------------------------------------------------------------===//
// Weighing
//===----------------------------------------------------------------------===//

static const Expr *getLoopCondition(const Stmt *s) {
  if (const auto *loop = dyn_cast<WhileStmt>(s))
    return loop->getCond();
  if (const auto *loop = dyn_cast<DoStmt>(s))
    return loop->getCond();
  if (const auto *loop = dyn_cast<ForStmt>(s))
    return loop->getCond();
  const auto *loop = dyn_cast<CXXForRangeStmt>(s);
  return loop ? loop->getCond() : nullptr;
}

/// \p current is how often control got to the statement before \p s.
void FunctionProfile::findArrivals(const Stmt *s, uint64_t &current) {
  uint64_t before = current = counters.executions.lookup_or(s, current);
  if (counters.indices.contains(s)) {
    const Expr *condition = getLoopCondition(s);
    arrivals[s] = condition ? counters.executions.lookup(condition) : current;
  }
  for (const Stmt *child : s->children())
    if (child)
      findArrivals(child, current);
  if (isa<Expr>(s))
    current = before;
}

std::optional<uint64_t> FunctionProfile::getValue(const Stmt *s) const {
  if (!arrivals.contains(s) || idle.contains(s))
    return std::nullopt;
  return counters.values[counters.indices.at(s)];
}

void FunctionProfile::setWeights(mlir::Operation *op,
                                 llvm::ArrayRef<uint64_t> counts) {
  uint64_t most = *llvm::max_element(counts);
  if (!most)
    return;
  // A weight has 32 bits. One more keeps a way that was not taken possible.
  uint64_t scale = most / UINT32_MAX + 1;
  llvm::SmallVector<mlir::Attribute> operands = {
      f.builder.getStringAttr("branch_weights")};
  for (uint64_t count : counts)
    operands.push_back(f.builder.getI32IntegerAttr(count / scale + 1));
  f.module.addMetadata(op, "prof", f.module.getNode(operands));
}

void FunctionProfile::weigh(mlir::Operation *op, std::optional<uint64_t> part,
                            uint64_t total, bool truth) {
  if (!part)
    return;
  // Threads and exceptions leave counts that do not add up.
  uint64_t rest = total - std::min(total, *part);
  setWeights(op, {truth ? *part : rest, truth ? rest : *part});
}

void FunctionProfile::weigh(mlir::Operation *op, const Stmt *s, bool truth) {
  weigh(op, getValue(s), arrivals.lookup(s), truth);
}

void FunctionProfile::weigh(cir::TernaryOp op, const BinaryOperator *e) {
  bool isAnd = e->getOpcode() == BO_LAnd;
  weigh(op.getOperation(), e, isAnd);
  // If the result is only tested, the yield of the operand becomes a branch.
  mlir::Operation &yield = op->getRegion(!isAnd).front().back();
  if (!asLogical(e->getRHS()) && mlir::isa<cir::YieldOp>(yield))
    weigh(&yield, getValue(e->getRHS()), getValue(e).value_or(0), isAnd);
}

void FunctionProfile::weigh(cir::SwitchOp op, const SwitchStmt *s) {
  if (!arrivals.contains(s))
    return;
  llvm::SmallVector<const SwitchCase *> cases;
  for (const SwitchCase *next = s->getSwitchCaseList(); next;
       next = next->getNextSwitchCase())
    cases.push_back(next);
  // The first is for the default, and then comes one for each value.
  llvm::SmallVector<uint64_t> counts = {0};
  uint64_t unmatched = arrivals.at(s);
  bool hasDefault = false;
  for (const SwitchCase *each : llvm::reverse(cases)) {
    uint64_t count = getValue(each).value_or(0), size = 1;
    const auto *valued = dyn_cast<CaseStmt>(each);
    hasDefault |= !valued;
    unmatched -= std::min(unmatched, count);
    if (valued && valued->caseStmtIsGNURange()) {
      llvm::APSInt low = valued->getLHS()->EvaluateKnownConstInt(f.ast),
                   high = valued->getRHS()->EvaluateKnownConstInt(f.ast);
      // Emission tests a longer range on the way to the default.
      constexpr unsigned maxListed = 64;
      size = low > high || (high - low).uge(maxListed)
                 ? 0
                 : (high - low).getZExtValue() + 1;
    }
    if (!valued || !size)
      counts.front() += count;
    for (uint64_t i = 0; valued && i < size; ++i)
      counts.push_back(count / size + (i < count % size));
  }
  if (!hasDefault)
    counts.front() += unmatched;
  if (counts.size() > 1)
    setWeights(op, counts);
}
