//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits statements as CIR's structured control flow.
//
//===----------------------------------------------------------------------===//

#include "Statements.h"
#include "Bodies.h"
#include "CXX/Coroutines.h"
#include "CXX/Exceptions.h"
#include "Debug/DebugInfo.h"
#include "Declarations.h"
#include "Expr/Expressions.h"
#include "InlineAsm.h"
#include "LoopHints.h"
#include "OpenMP.h"
#include "Profile/FunctionProfile.h"
#include "clang/AST/StmtVisitor.h"

using namespace clang;
using namespace clang::CIRGen;

bool CIRGen::containsLabel(const Stmt *s, bool countCases) {
  if (!s)
    return false;
  if (isa<LabelStmt>(s) || (countCases && isa<SwitchCase>(s)))
    return true;
  countCases &= !isa<SwitchStmt>(s);
  return llvm::any_of(s->children(), [&](const Stmt *child) {
    return containsLabel(child, countCases);
  });
}

template <typename OpT>
static void createNamed(FunctionGen &f, mlir::StringAttr label) {
  f.builder.make<OpT>().setLabelAttr(label);
}

void CIRGen::emitGoto(FunctionGen &f, const LabelDecl *label) {
  createNamed<cir::GotoOp>(f, f.scopes.noteJump(label));
}

/// Runs \p emit in a block of C. One that declares nothing needs no op.
static void inBlock(FunctionGen &f, bool needsScope,
                    llvm::function_ref<void()> emit) {
  if (needsScope)
    f.builder.openRegion(
        f.builder.make<cir::ScopeOp>({}, {}, 1).getScopeRegion());
  f.scopes.enter(needsScope);
  emit();
  f.scopes.leave();
  if (needsScope)
    f.builder.closeRegion();
}

static bool declaresAnything(const CompoundStmt *s) {
  return llvm::any_of(s->body(), [](const Stmt *child) {
    return isa<DeclStmt>(child->stripLabelLikeStatements());
  });
}

/// Emits the statements of \p s, and stays at its closing brace.
static void emitChildren(FunctionGen &f, const CompoundStmt *s) {
  DebugBlock block(f.module.debug.get(), s);
  f.notePragmas(s);
  for (const Stmt *child : s->body())
    emitStatement(f, child);
  f.moveTo(s->getRBracLoc());
}

static void emitLabel(FunctionGen &f, const LabelDecl *label) {
  f.module.attributes.check(label);
  createNamed<cir::LabelOp>(f, f.scopes.noteLabel(label));
  if (f.module.debug)
    f.module.debug->describeLabel(&f.builder.getBlock()->back(), label);
  countRegion(f, label->getStmt());
}

void CIRGen::emitRegionBody(FunctionGen &f, const Stmt *s) {
  f.scopes.enter(/*ownsRegion=*/true);
  if (const auto *block = dyn_cast<CompoundStmt>(s))
    emitChildren(f, block);
  else
    emitStatement(f, s);
  f.scopes.leave();
}

void CIRGen::emitStatementExpr(FunctionGen &f, const StmtExpr *e,
                               const Place &dest) {
  const CompoundStmt *block = e->getSubStmt();
  DebugBlock scope(f.module.debug.get(), block);
  inBlock(f, declaresAnything(block), [&] {
    for (const Stmt *s : block->body()) {
      if (s != block->body_back() || !dest.address) {
        emitStatement(f, s);
        continue;
      }
      for (; !isa<Expr>(s); s = *s->child_begin())
        if (const auto *label = dyn_cast<LabelStmt>(s))
          emitLabel(f, label->getDecl());
      FullExpression full(f);
      emitInit(f, cast<Expr>(s), dest);
    }
  });
}

namespace {
class StatementGen : public ConstStmtVisitor<StatementGen> {
public:
  /// \p attrs are those that stand in front of the statement.
  explicit StatementGen(FunctionGen &f, llvm::ArrayRef<const Attr *> attrs = {},
                        llvm::function_ref<void()> loopBody = {})
      : f(f), builder(f.builder), attrs(attrs), loopBody(loopBody) {}

  void VisitStmt(const Stmt *s) {
    f.module.unsupported(s->getBeginLoc(), llvm::Twine("the statement '") +
                                               s->getStmtClassName() + "'");
  }
  void VisitOMPExecutableDirective(const OMPExecutableDirective *s) {
    if (!f.module.lang.OpenMPSimd)
      return VisitStmt(s);
    inBlock(f, /*needsScope=*/true, [&] { emitSerialDirective(f, s); });
  }
  void VisitNullStmt(const Stmt *) {}
  void VisitGCCAsmStmt(const GCCAsmStmt *s) {
    FullExpression scope(f);
    emitAsm(f, s);
  }
  void VisitReturnStmt(const ReturnStmt *s) {
    emitReturnStatement(f, s, hasSpecificAttr<MustTailAttr>(attrs));
  }
  void VisitCoreturnStmt(const CoreturnStmt *s) { emitCoreturn(f, s); }
  void VisitCXXTryStmt(const CXXTryStmt *s) {
    emitTry(f, s, [&] { emitRegionBody(f, s->getTryBlock()); });
  }
  void VisitGotoStmt(const GotoStmt *s) { emitGoto(f, s->getLabel()); }
  void VisitBreakStmt(const BreakStmt *s) { emitJump<cir::BreakOp>(s); }
  void VisitContinueStmt(const ContinueStmt *s) {
    emitJump<cir::ContinueOp>(s);
  }
  void VisitExpr(const Expr *e) {
    FullExpression scope(f);
    emitIgnored(f, e);
  }

  void VisitDeclStmt(const DeclStmt *s) {
    for (const Decl *decl : s->decls())
      emitDeclaration(f, decl);
  }
  void VisitCompoundStmt(const CompoundStmt *s) {
    // The end of a scope is what holds the location of the closing brace.
    inBlock(f, f.module.debug || declaresAnything(s),
            [&] { emitChildren(f, s); });
  }
  void VisitLabelStmt(const LabelStmt *s) {
    emitLabel(f, s->getDecl());
    emitStatement(f, s->getSubStmt());
  }
  void VisitIndirectGotoStmt(const IndirectGotoStmt *s) {
    if (const LabelDecl *label = s->getConstantTarget())
      return emitGoto(f, label);
    f.scopes.noteIndirectJump();
    builder.make<cir::IndirectGotoOp>({}, emitFull(emitValue, s->getTarget()));
  }
  void VisitDeferStmt(const DeferStmt *s) {
    if (containsLabel(s->getBody()))
      return f.module.unsupported(s->getBeginLoc(), "'defer' with a label");
    f.scopes.addCleanup([&] { emitStatement(f, s->getBody()); },
                        f.module.unwindsThrough(s->getBeginLoc()));
  }
  void VisitWhileStmt(const WhileStmt *s) {
    DebugBlock block(f.module.debug.get(), s);
    emitLoop<cir::WhileOp>(
        s, {s->getCond(), s->getBody(), nullptr, s->getConditionVariable()});
  }
  void VisitDoStmt(const DoStmt *s) {
    emitLoop<cir::DoWhileOp>(s, {s->getCond(), s->getBody()});
  }
  void VisitForStmt(const ForStmt *s) {
    DebugBlock block(f.module.debug.get(), s);
    At at(f, s->getBeginLoc());
    // Before HLSL 2021, what the loop declares outlives it.
    bool leaks = f.module.shader &&
                 f.module.lang.getHLSLVersion() < LangOptions::HLSL_2021;
    inBlock(f, isa_and_present<DeclStmt>(s->getInit()) && !leaks, [&] {
      if (s->getInit())
        emitStatement(f, s->getInit());
      emitLoop<cir::ForOp>(s, {s->getCond(), s->getBody(), s->getInc(),
                               s->getConditionVariable()});
    });
  }
  void VisitCXXForRangeStmt(const CXXForRangeStmt *s) {
    DebugBlock block(f.module.debug.get(), s);
    At at(f, s->getBeginLoc());
    inBlock(f, /*needsScope=*/true, [&] {
      for (const Stmt *part : std::initializer_list<const Stmt *>{
               s->getInit(), s->getRangeStmt(), s->getBeginStmt(),
               s->getEndStmt()})
        if (part)
          emitStatement(f, part);
      emitLoop<cir::ForOp>(s, {s->getCond(), s->getBody(), s->getInc(), nullptr,
                               s->getLoopVarStmt()});
    });
  }

  void VisitAttributedStmt(const AttributedStmt *s);

  void VisitIfStmt(const IfStmt *s) {
    withHead(s, [&] { emitIf(s); });
  }
  void VisitSwitchStmt(const SwitchStmt *s) {
    withHead(s, [&] { emitSwitch(s); });
  }
  void VisitSwitchCase(const SwitchCase *s);

private:
  struct LoopParts {
    const Expr *condition;
    const Stmt *body;
    const Expr *step = nullptr;
    /// What the condition declares.
    const VarDecl *variable = nullptr;
    /// What a range-based loop declares in front of its body.
    const Stmt *element = nullptr;
  };

  Value emitFull(Value (&emit)(FunctionGen &, const Expr *), const Expr *e) {
    FullExpression scope(f);
    return emit(f, e);
  }
  /// Evaluates \p condition, after the \p variable that it declares, if any.
  Value emitTest(Value (&emit)(FunctionGen &, const Expr *),
                 const Expr *condition, const VarDecl *variable);
  template <typename StmtT>
  void withHead(const StmtT *s, llvm::function_ref<void()> emit);
  void emitIf(const IfStmt *s);
  void emitSwitch(const SwitchStmt *s);
  template <typename OpT> void emitJump(const LoopControlStmt *s);
  template <typename OpT> void emitLoop(const Stmt *s, const LoopParts &parts);
  void emitLoopBody(const Stmt *s, const LoopParts &parts);
  mlir::StringAttr getJumpLabel(const Stmt *target, bool isBreak);
  void leaveTarget();
  void addBranchHints(mlir::Operation *op, const Expr *condition,
                      Stmt::Likelihood likelihood);

  FunctionGen &f;
  Builder &builder;
  llvm::ArrayRef<const Attr *> attrs;
  /// Emits what stands in for the body of the loop, or is null.
  llvm::function_ref<void()> loopBody;
};
} // namespace

void StatementGen::VisitAttributedStmt(const AttributedStmt *s) {
  llvm::SmallVector<const Attr *> all(f.statementAttrs);
  llvm::append_range(all, s->getAttrs());
  llvm::SaveAndRestore restore(f.statementAttrs, llvm::ArrayRef(all));
  f.module.attributes.check(s);
  StatementGen(f, s->getAttrs()).Visit(s->getSubStmt());
}

void StatementGen::addBranchHints(mlir::Operation *op, const Expr *condition,
                                  Stmt::Likelihood likelihood) {
  // Upstream's IR has 1 for `[branch]`, and 2 for `[flatten]`.
  if (const auto *hint = getSpecificAttr<HLSLControlFlowHintAttr>(attrs)) {
    bool staysBranch = hint->getSemanticSpelling() == hint->Microsoft_branch;
    f.module.addMetadata(
        op, "hlsl.controlflow.hint",
        f.module.getNode({builder.getStringAttr("hlsl.controlflow.hint"),
                          builder.getI32IntegerAttr(staysBranch ? 1 : 2)}));
    // LLVM makes no `select` of a branch that it can predict.
    if (staysBranch && mlir::isa<cir::IfOp>(op))
      likelihood = Stmt::LH_Unlikely;
  }
  if (!f.module.optimizes())
    return;
  const auto *call = dyn_cast<CallExpr>(condition->IgnoreParenImpCasts());
  if (call && call->getBuiltinCallee() == Builtin::BI__builtin_unpredictable)
    f.module.addMetadata(op, "unpredictable", f.module.getNode({}));
  if (likelihood == Stmt::LH_None)
    return;
  // These are the weights that `__builtin_expect` gives.
  mlir::Attribute likely = builder.getI32IntegerAttr(2000),
                  unlikely = builder.getI32IntegerAttr(1);
  if (likelihood == Stmt::LH_Unlikely)
    std::swap(likely, unlikely);
  f.module.addMetadata(
      op, "prof",
      f.module.getNode({builder.getStringAttr("branch_weights"),
                        builder.getStringAttr("expected"), likely, unlikely}));
}

Value StatementGen::emitTest(Value (&emit)(FunctionGen &, const Expr *),
                             const Expr *condition, const VarDecl *variable) {
  if (!variable)
    return emitFull(emit, condition);
  emitVariable(f, variable);
  Value value = emitFull(emit, condition);
  emitBindings(f, variable);
  return value;
}

/// Emits an `if` or a `switch` in the scope of what its head declares.
template <typename StmtT>
void StatementGen::withHead(const StmtT *s, llvm::function_ref<void()> emit) {
  if (!s->getInit() && !s->getConditionVariable())
    return emit();
  DebugBlock block(f.module.debug.get(), s);
  At at(f, s->getBeginLoc());
  inBlock(f, /*needsScope=*/true, [&] {
    if (s->getInit())
      emitStatement(f, s->getInit());
    emit();
  });
}

void StatementGen::emitIf(const IfStmt *s) {
  auto emitOnly = [&](const Stmt *taken) {
    if (taken == s->getThen() && !s->isConsteval())
      countRegion(f, s);
    inBlock(f, false, [&] { emitStatement(f, taken); });
  };
  if (s->isConsteval() || s->isConstexpr()) {
    if (s->getConditionVariable())
      emitDeclaration(f, s->getConditionVariable());
    if (const Stmt *taken = s->isConstexpr() ? *s->getNondiscardedCase(f.ast)
                            : s->isNegatedConsteval() ? s->getThen()
                                                      : s->getElse())
      emitOnly(taken);
    return;
  }
  Value condition =
      emitTest(emitCondition, s->getCond(), s->getConditionVariable());
  if (std::optional<bool> known = takeConstant(condition)) {
    const Stmt *taken = *known ? s->getThen() : s->getElse();
    if (!containsLabel(*known ? s->getElse() : s->getThen())) {
      if (taken)
        emitOnly(taken);
      return;
    }
    condition = builder.getBool(*known);
  }
  At at(f, s->getCond());
  auto then = [&] {
    countRegion(f, s);
    emitRegionBody(f, s->getThen());
  };
  if (s->getElse())
    builder.createIf(condition, then, [&] { emitRegionBody(f, s->getElse()); });
  else
    builder.createIf(condition, then);
  addBranchHints(&builder.getBlock()->back(), s->getCond(),
                 Stmt::getLikelihood(s->getThen(), s->getElse()));
  weighChoice(f, s);
}

//===----------------------------------------------------------------------===//
// Loops and switches
//===----------------------------------------------------------------------===//

mlir::StringAttr StatementGen::getJumpLabel(const Stmt *target, bool isBreak) {
  return builder.getStringAttr((isBreak ? "break." : "continue.") +
                               llvm::Twine(target->getID(f.ast)));
}

template <typename OpT> void StatementGen::emitJump(const LoopControlStmt *s) {
  constexpr bool isBreak = std::is_same_v<OpT, cir::BreakOp>;
  bool isInnermost = true;
  for (JumpTarget &target : llvm::reverse(f.jumpTargets)) {
    if (!isBreak && isa<SwitchStmt>(target.statement))
      continue;
    if (s->hasLabelTarget() && target.statement != s->getNamedLoopOrSwitch()) {
      isInnermost = false;
      continue;
    }
    if (isInnermost && (isBreak || !target.hasStepInBody))
      return void(builder.make<OpT>());
    mlir::StringAttr &label = isBreak ? target.onBreak : target.onContinue;
    label = getJumpLabel(target.statement, isBreak);
    return createNamed<cir::GotoOp>(f, label);
  }
  f.module.unsupported(
      s->getBeginLoc(),
      "a jump out of the head of a statement that is in no loop");
}

void StatementGen::leaveTarget() {
  if (mlir::StringAttr label = f.jumpTargets.pop_back_val().onBreak)
    createNamed<cir::LabelOp>(f, label);
}

void StatementGen::emitLoopBody(const Stmt *s, const LoopParts &parts) {
  auto noteContinue = [&] {
    if (mlir::StringAttr label = f.jumpTargets.back().onContinue)
      createNamed<cir::LabelOp>(f, label);
  };
  if (!parts.variable && !isa<DoStmt>(s))
    countRegion(f, s);
  if (!parts.variable && !parts.element && !loopBody) {
    emitRegionBody(f, parts.body);
    return noteContinue();
  }
  f.scopes.enter(/*ownsRegion=*/true);
  // What the condition declares lives through the body and the step, so all
  // three are in one region.
  if (parts.variable) {
    Value holds = emitTest(emitCondition, parts.condition, parts.variable);
    builder.createIf(builder.createUnary<cir::NotOp>(holds),
                     [&] { builder.make<cir::BreakOp>(); });
    weighChoice(f, s, /*truth=*/false);
    countRegion(f, s);
  } else if (parts.element) {
    emitStatement(f, parts.element);
  }
  inBlock(f, /*needsScope=*/true,
          [&] { loopBody ? loopBody() : emitStatement(f, parts.body); });
  noteContinue();
  if (parts.variable && parts.step)
    emitStatement(f, parts.step);
  f.scopes.leave();
}

template <typename OpT>
void StatementGen::emitLoop(const Stmt *s, const LoopParts &parts) {
  const Expr *condition = parts.variable ? nullptr : parts.condition;
  const Stmt *body = parts.body;
  constexpr bool testsLast = std::is_same_v<OpT, cir::DoWhileOp>;
  auto op = builder.make<OpT>({}, {}, std::is_same_v<OpT, cir::ForOp> ? 3 : 2);
  cir::Loop loop(op);
  f.jumpTargets.push_back({s});
  if (parts.variable && parts.step) {
    f.jumpTargets.back().hasStepInBody = true;
    f.jumpTargets.back().onContinue = getJumpLabel(s, /*isBreak=*/false);
  }
  bool runsOnce = false;
  auto emitCond = [&] {
    builder.openRegion(loop.getCond());
    Value truth =
        condition ? emitFull(emitCondition, condition) : builder.getBool(true);
    runsOnce = testsLast && truth.getDefiningOp<cir::ConstantOp>() &&
               isa<IntegerLiteral>(condition) &&
               cast<IntegerLiteral>(condition)->getValue().isZero();
    At at(f, testsLast ? body->getEndLoc() : s->getBeginLoc());
    if (testsLast && f.profile)
      f.profile->countIf(s, truth);
    auto test = builder.make<cir::ConditionOp>({}, truth);
    if (condition) {
      addBranchHints(test, condition, Stmt::getLikelihood(body));
      weighChoice(f, s);
    }
    builder.closeRegion();
  };

  if (!testsLast)
    emitCond();
  builder.openRegion(loop.getBody());
  emitLoopBody(s, parts);
  builder.closeRegion();
  if (testsLast)
    emitCond();
  if (mlir::Region *region = loop.getStep()) {
    builder.openRegion(*region);
    if (parts.step && !parts.variable)
      VisitExpr(parts.step);
    builder.closeRegion();
  }
  if (!runsOnce)
    addLoopHints(f, op, s, parts.condition, body, attrs);
  leaveTarget();
}

void StatementGen::emitSwitch(const SwitchStmt *s) {
  Value value = emitTest(emitValue, s->getCond(), s->getConditionVariable());
  // A scoped enumeration is not promoted, and may be a bool.
  if (value.getType() == builder.boolType)
    value = builder.createIntCast(value, builder.byteType);
  auto op = builder.make<cir::SwitchOp>({}, value, 1);
  op.setAllEnumCasesCovered(s->isAllEnumCasesCovered());
  addBranchHints(op, s->getCond(), Stmt::LH_None);
  llvm::SaveAndRestore restore(f.currentSwitch,
                               {f.scopes.getDepth(), value.getType()});
  f.jumpTargets.push_back({s});
  builder.openRegion(op.getBody());
  emitRegionBody(f, s->getBody());
  builder.closeRegion();
  leaveTarget();
  countRegion(f, s);
  if (f.profile)
    f.profile->weigh(op, s);
}

void StatementGen::VisitSwitchCase(const SwitchCase *s) {
  auto type = mlir::cast<cir::IntType>(f.currentSwitch.second);
  llvm::SmallVector<mlir::Attribute> values;
  auto add = [&](const Expr *e) {
    values.push_back(cir::IntAttr::get(
        type, e->EvaluateKnownConstInt(f.ast).extOrTrunc(type.getWidth())));
  };
  const Stmt *body = s->getSubStmt();
  auto kind = cir::CaseOpKind::Default;
  if (const auto *first = dyn_cast<CaseStmt>(s);
      first && first->caseStmtIsGNURange()) {
    kind = cir::CaseOpKind::Range;
    add(first->getLHS());
    add(first->getRHS());
  } else if (first) {
    for (const CaseStmt *next = first; next && !next->caseStmtIsGNURange();
         next = dyn_cast<CaseStmt>(body)) {
      add(next->getLHS());
      body = next->getSubStmt();
      if (f.profile && f.profile->counts(next))
        break;
    }
    kind = values.size() == 1 ? cir::CaseOpKind::Equal : cir::CaseOpKind::Anyof;
  }
  mlir::StringAttr counted = f.profile ? f.profile->bypass(s) : nullptr;
  cir::CaseOp op = f.scopes.beginCase(f.currentSwitch.first);
  op.setKind(kind);
  op.setValueAttr(builder.getArrayAttr(values));
  countRegion(f, s);
  if (counted)
    createNamed<cir::LabelOp>(f, counted);
  emitStatement(f, body);
}

void CIRGen::emitLoopAround(FunctionGen &f, const Stmt *loop,
                            llvm::ArrayRef<const Attr *> hints,
                            llvm::function_ref<void()> emitBody) {
  At at(f, loop->getBeginLoc());
  StatementGen(f, hints, emitBody).Visit(loop);
}

/// Emits the static variables of \p s that are wanted even if it never runs.
static void keepUsedStatics(FunctionGen &f, const Stmt *s) {
  if (isa<CompoundStmt>(s))
    for (const Stmt *child : s->children())
      keepUsedStatics(f, child);
  if (const auto *list = dyn_cast<DeclStmt>(s))
    for (const Decl *decl : list->decls())
      if (const auto *variable = dyn_cast<VarDecl>(decl);
          variable && variable->isStaticLocal() && decl->hasAttr<UsedAttr>())
        f.module.symbols.get(variable);
}

void CIRGen::emitStatement(FunctionGen &f, const Stmt *s) {
  if (f.module.hasFailed())
    return;
  if (!f.builder.isReachable() && !isa<DeclStmt>(s) && !containsLabel(s))
    return keepUsedStatics(f, s);
  // Remarks name a loop, and not its pragma.
  const auto *attributed = dyn_cast<AttributedStmt>(s);
  At at(f, f.module.tracksLocations
               ? (attributed ? attributed->getSubStmt() : s)->getBeginLoc()
               : SourceLocation());
  StatementGen(f).Visit(s);
}
