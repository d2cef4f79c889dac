//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A `simd` loop is emitted as it is written, which is one of the orders that
// OpenMP allows, with hints for the vectoriser. Each variable that its clauses
// name gets a slot for the time of the loop. The optimiser keeps that in a
// register, so the accesses that remain can be called independent.
//
//===----------------------------------------------------------------------===//

#include "OpenMP.h"
#include "Declarations.h"
#include "Expr/Expressions.h"
#include "Statements.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using namespace clang::CIRGen;

bool CIRGen::isIdleDirective(const ModuleGen &module, const Decl *decl) {
  return module.lang.OpenMPSimd &&
         isa<OMPThreadPrivateDecl, OMPDeclareReductionDecl,
             OMPDeclareMapperDecl, OMPRequiresDecl>(decl);
}

namespace {
class Directive {
public:
  Directive(FunctionGen &f, const OMPExecutableDirective *s) : f(f), s(s) {}
  void emit();

private:
  /// A variable whose name leads elsewhere during the directive.
  struct Replaced {
    Address local;
    FieldDecl *capture;
    /// The second gets the value of the first after the loop, if there is one.
    Place last = {}, original = {};
  };
  /// A variable of a `linear` clause, and its value in the next iteration.
  struct Linear {
    Place variable, next;
    Value step;
  };

  llvm::ArrayRef<Expr *> getCounters() const;
  void bindMember(const Stmt *name);
  Replaced &replace(const VarDecl *decl, Address copy);
  void addPrivate(const Expr *name, const Expr *copy);
  /// Gives the scalar \p name a copy, and returns that. Returns no address if
  /// it has to stay where it is.
  Place addCarried(const Expr *name);
  void addLastprivate(const OMPLastprivateClause *clause);
  void addUserReduction(const Expr *name, const Expr *copy,
                        const OMPDeclareReductionDecl *reduction);
  void addReduction(const OMPReductionClause *clause);
  void addLinear(const Expr *name, Value step);
  void addSimdClause(const OMPClause *clause);
  llvm::SmallVector<const Attr *> getHints();
  void emitIteration(const Stmt *body);
  void emitNest(const Stmt *loop, unsigned depth);
  void emitSimd();

  FunctionGen &f;
  const OMPExecutableDirective *s;
  llvm::SmallMapVector<const VarDecl *, Replaced, 4> replaced;
  llvm::SmallVector<Linear, 0> linears;
  /// What updates the originals if there was an iteration, and the flag for
  /// that.
  llvm::SmallVector<std::function<void()>, 0> updates;
  Address hasRun;
  Expr *width = nullptr;
  /// No iteration uses memory that another writes.
  bool isParallel = true;
  bool isVectorized = true;
};
} // namespace

//===----------------------------------------------------------------------===//
// Clauses
//===----------------------------------------------------------------------===//

/// Returns null for a part of an array.
static const VarDecl *getVariable(const Expr *name) {
  const auto *reference = dyn_cast<DeclRefExpr>(name->IgnoreParenImpCasts());
  return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

static bool isAmong(const Expr *name, llvm::ArrayRef<Expr *> counters) {
  return llvm::any_of(counters, [&](const Expr *counter) {
    return declaresSameEntity(getVariable(counter), getVariable(name));
  });
}

llvm::ArrayRef<Expr *> Directive::getCounters() const {
  const auto *loop = dyn_cast<OMPLoopDirective>(s);
  return loop ? loop->counters() : llvm::ArrayRef<Expr *>();
}

/// Sema gives a member that a directive names a variable, which stands for it.
void Directive::bindMember(const Stmt *name) {
  const auto *reference = dyn_cast_or_null<DeclRefExpr>(name);
  const auto *decl =
      reference ? dyn_cast<OMPCapturedExprDecl>(reference->getDecl()) : nullptr;
  const auto *member =
      decl ? dyn_cast<MemberExpr>(decl->getInit()->IgnoreImpCasts()) : nullptr;
  if (!member)
    return;
  if (member->refersToBitField())
    return f.module.unsupported(name->getBeginLoc(),
                                "a bit-field in an OpenMP directive");
  if (!decl->getType()->isReferenceType())
    return;
  Address slot = f.createTemporary(decl->getType());
  f.builder.createStore(emitPlace(f, member).address.pointer, slot);
  f.locals[decl] = slot;
}

Directive::Replaced &Directive::replace(const VarDecl *decl, Address copy) {
  Replaced &entry =
      replaced.insert({decl, {f.locals.lookup(decl), f.captures.lookup(decl)}})
          .first->second;
  if (decl->getType()->isReferenceType()) {
    Value pointer = copy.pointer;
    copy = f.createTemporary(decl->getType());
    f.builder.createStore(pointer, copy);
  }
  f.captures.erase(decl);
  f.locals[decl] = copy;
  return entry;
}

void Directive::addPrivate(const Expr *name, const Expr *copy) {
  isParallel &= name->getType()->isScalarType();
  emitVariable(f, getVariable(copy));
  replace(getVariable(name), f.locals.lookup(getVariable(copy)));
}

Place Directive::addCarried(const Expr *name) {
  const VarDecl *decl = getVariable(name);
  if (!decl || !name->getType()->isScalarType() ||
      name->getType().isVolatileQualified()) {
    isParallel = false;
    return {};
  }
  if (auto *known = replaced.find(decl); known != replaced.end())
    return known->second.last;
  Place original = emitPlace(f, name);
  Place copy = {f.createTemporary(name->getType(), decl->getName()),
                name->getType()};
  store(f, load(f, original), copy);
  Replaced &entry = replace(decl, copy.address);
  entry.original = original;
  return entry.last = copy;
}

void Directive::addLastprivate(const OMPLastprivateClause *clause) {
  for (auto [name, copy, source, dest, assignment] : llvm::zip(
           clause->varlist(), clause->private_copies(), clause->source_exprs(),
           clause->destination_exprs(), clause->assignment_ops())) {
    QualType type = name->getType();
    // The program can tell whether an object of a class was copied.
    if (!f.ast.getBaseElementType(type)->isRecordType() ||
        type.isTrivialType(f.ast) || !copy) {
      addCarried(name);
      continue;
    }
    if (type->isArrayType())
      return f.module.unsupported(name->getExprLoc(),
                                  "an array of objects in 'lastprivate'");
    Address original = emitPlace(f, name).address;
    f.locals[getVariable(dest)] = original;
    addPrivate(name, copy);
    Address own = f.locals.lookup(getVariable(copy));
    f.locals[getVariable(source)] = own;
    updates.push_back([this, e = assignment] { emitStatement(f, e); });
  }
}

void Directive::addUserReduction(const Expr *name, const Expr *copy,
                                 const OMPDeclareReductionDecl *reduction) {
  QualType type = name->getType();
  if (!getVariable(name) ||
      !f.ast.hasSameUnqualifiedType(type, reduction->getType()))
    return f.module.unsupported(
        name->getExprLoc(),
        "a declared reduction of an array or of a derived class");
  isParallel &= type->isScalarType();
  Address original = emitPlace(f, name).address;
  const Expr *initializer = reduction->getInitializer();
  const VarDecl *own =
      getVariable(initializer ? reduction->getInitPriv() : copy);
  if (initializer)
    f.locals[getVariable(reduction->getInitOrig())] = original;
  // Another variable, or another loop, may have used this declaration.
  f.locals.erase(own);
  emitVariable(f, own);
  Address partial = f.locals.lookup(own);
  if (!initializer && !own->hasInit())
    emitZeroFill(f, partial, type);
  if (initializer &&
      reduction->getInitializerKind() == OMPDeclareReductionInitKind::Call)
    emitStatement(f, initializer);
  replace(getVariable(name), partial);
  updates.push_back([this, reduction, original, partial] {
    f.locals[getVariable(reduction->getCombinerOut())] = original;
    f.locals[getVariable(reduction->getCombinerIn())] = partial;
    emitStatement(f, reduction->getCombiner());
  });
}

/// Returns the declaration that \p combiner calls, or null for an operator.
static const OMPDeclareReductionDecl *getUserReduction(const Expr *combiner) {
  const auto *call = dyn_cast<CallExpr>(combiner->IgnoreImplicit());
  const auto *callee =
      call ? dyn_cast<OpaqueValueExpr>(call->getCallee()) : nullptr;
  return callee ? dyn_cast_or_null<OMPDeclareReductionDecl>(
                      callee->getSourceExpr()->getReferencedDeclOfCallee())
                : nullptr;
}

void Directive::addReduction(const OMPReductionClause *clause) {
  for (auto [name, copy, combiner] : llvm::zip(
           clause->varlist(), clause->privates(), clause->reduction_ops())) {
    if (const OMPDeclareReductionDecl *user = getUserReduction(combiner))
      addUserReduction(name, copy, user);
    else
      addCarried(name);
  }
}

void Directive::addLinear(const Expr *name, Value step) {
  // The loop itself steps its own variable.
  if (isAmong(name, getCounters()))
    return;
  Place variable = addCarried(name);
  if (!variable.address)
    return f.module.unsupported(name->getExprLoc(),
                                "this variable in 'linear'");
  Place next = {f.createTemporary(variable.type, "linear"), variable.type};
  store(f, load(f, variable), next);
  linears.push_back({variable, next, step});
}

/// Returns whether \p clause adds nothing to what a `simd` loop does here.
static bool isIdle(const OMPClause *clause) {
  // These are applied elsewhere, or are hints.
  return isa<OMPPrivateClause, OMPCollapseClause, OMPAlignedClause,
             OMPNontemporalClause, OMPOrderClause>(clause) ||
         // These are for the threads, tasks or device of a combined directive.
         isa<OMPCopyinClause, OMPDefaultClause, OMPDefaultmapClause,
             OMPDependClause, OMPDeviceClause, OMPDistScheduleClause,
             OMPFilterClause, OMPFinalClause, OMPFirstprivateClause,
             OMPGrainsizeClause, OMPHasDeviceAddrClause, OMPIsDevicePtrClause,
             OMPMapClause, OMPMergeableClause, OMPNogroupClause,
             OMPNowaitClause, OMPNumTasksClause, OMPNumTeamsClause,
             OMPNumThreadsClause, OMPOrderedClause, OMPPriorityClause,
             OMPProcBindClause, OMPScheduleClause, OMPSharedClause,
             OMPThreadLimitClause, OMPUntiedClause>(clause);
}

void Directive::addSimdClause(const OMPClause *clause) {
  if (const auto *last = dyn_cast<OMPLastprivateClause>(clause)) {
    addLastprivate(last);
  } else if (const auto *reduction = dyn_cast<OMPReductionClause>(clause)) {
    addReduction(reduction);
  } else if (const auto *linear = dyn_cast<OMPLinearClause>(clause)) {
    FullExpression scope(f);
    Value step = linear->getStep()
                     ? emitValue(f, linear->getStep())
                     : f.builder.getInt(f.module.types.intType, 1);
    for (const Expr *name : linear->varlist())
      addLinear(name, step);
  } else if (const auto *simdlen = dyn_cast<OMPSimdlenClause>(clause)) {
    width = simdlen->getSimdlen();
  } else if (const auto *safelen = dyn_cast<OMPSafelenClause>(clause)) {
    width = width ? width : safelen->getSafelen();
    isParallel = false;
  } else if (const auto *condition = dyn_cast<OMPIfClause>(clause)) {
    // The promise may hold only if the condition does.
    if (llvm::is_contained({llvm::omp::OMPD_unknown, llvm::omp::OMPD_simd},
                           condition->getNameModifier()))
      isVectorized = foldCondition(f, condition->getCondition()) == true;
  } else if (isa<OMPInReductionClause>(clause)) {
    isParallel = false;
  } else if (!isIdle(clause)) {
    f.module.unsupported(
        clause->getBeginLoc(),
        "the clause '" +
            llvm::omp::getOpenMPClauseName(clause->getClauseKind()) +
            "' on a 'simd' loop");
  }
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

static bool holdsArray(QualType type) {
  const RecordDecl *record = type->getAsRecordDecl();
  if (!record)
    return type->isArrayType();
  if (const auto *derived = dyn_cast<CXXRecordDecl>(record))
    for (const CXXBaseSpecifier &base : derived->bases())
      if (holdsArray(base.getType()))
        return true;
  return llvm::any_of(record->fields(), [](const FieldDecl *field) {
    return holdsArray(field->getType());
  });
}

/// Returns whether the iterations of \p s share the memory of a local, or have
/// a part that must run in order.
static bool sharesState(const Stmt *s) {
  if (!s)
    return false;
  if (const auto *list = dyn_cast<DeclStmt>(s))
    for (const Decl *decl : list->decls())
      if (const auto *variable = dyn_cast<VarDecl>(decl);
          variable && holdsArray(variable->getType()))
        return true;
  if (isa<CompoundLiteralExpr, MaterializeTemporaryExpr>(s) &&
      holdsArray(cast<Expr>(s)->getType()))
    return true;
  // Through its address, any local can be indexed as an array is.
  if (const auto *unary = dyn_cast<UnaryOperator>(s);
      unary && unary->getOpcode() == UO_AddrOf &&
      isa<DeclRefExpr, MemberExpr>(unary->getSubExpr()->IgnoreParens()))
    return true;
  return isa<OMPExecutableDirective>(s) ||
         llvm::any_of(s->children(), sharesState);
}

llvm::SmallVector<const Attr *> Directive::getHints() {
  llvm::SmallVector<const Attr *> hints;
  // LLVM warns of a loop that it is told to vectorise, and cannot.
  if (!isVectorized || (!isParallel && !width))
    return hints;
  hints.push_back(LoopHintAttr::CreateImplicit(
      f.ast, LoopHintAttr::Vectorize,
      isParallel ? LoopHintAttr::AssumeSafety : LoopHintAttr::Enable, nullptr));
  if (width)
    hints.push_back(LoopHintAttr::CreateImplicit(
        f.ast, LoopHintAttr::VectorizeWidth, LoopHintAttr::FixedWidth, width));
  return hints;
}

/// Returns null if \p s is no `for` statement.
static const Stmt *getLoopBody(const Stmt *s) {
  if (const auto *loop = dyn_cast<ForStmt>(s))
    return loop->getBody();
  const auto *loop = dyn_cast<CXXForRangeStmt>(s);
  return loop ? loop->getBody() : nullptr;
}

void Directive::emitIteration(const Stmt *body) {
  for (const Linear &linear : linears) {
    Value value = load(f, linear.next);
    store(f, value, linear.variable);
    QualType pointee = linear.variable.type->getPointeeType();
    store(f,
          pointee.isNull()
              ? f.builder.createBinary<cir::AddOp>(
                    value, convert(f, linear.step, value.getType()))
              : emitPointerStep(f, value, pointee, linear.step),
          linear.next);
  }
  if (hasRun)
    f.builder.createStore(f.builder.getBool(true), hasRun);
  emitStatement(f, body);
}

void Directive::emitNest(const Stmt *loop, unsigned depth) {
  const Stmt *body = getLoopBody(loop);
  if (!body) {
    // Other statements, or a directive, stand between the loops. They run as
    // they are written.
    if (!linears.empty() || hasRun)
      f.module.unsupported(
          loop->getBeginLoc(),
          llvm::Twine(hasRun ? "'lastprivate' or a declared reduction"
                             : "'linear'") +
              " on loops that are not perfectly nested");
    return emitStatement(f, loop);
  }
  f.scopes.enter(/*ownsRegion=*/false);
  loop = fixIterations(f, loop, getCounters().take_back(depth).front());
  if (depth > 1) {
    emitLoopAround(f, loop, {},
                   [&] { emitNest(body->IgnoreContainers(), depth - 1); });
  } else {
    isParallel &= !sharesState(body);
    emitLoopAround(f, loop, getHints(), [&] { emitIteration(body); });
  }
  f.scopes.leave();
}

void Directive::emitSimd() {
  for (const OMPClause *clause : s->clauses())
    addSimdClause(clause);
  for (const Expr *counter : getCounters()) {
    const VarDecl *decl = getVariable(counter);
    // The head of the loop names a member itself, so the body must too.
    if (isa_and_present<OMPCapturedExprDecl>(decl))
      isParallel = false;
    // One that the loop declares has no slot yet.
    else if (!decl || !decl->hasLocalStorage() || f.locals.contains(decl) ||
             f.captures.contains(decl))
      addCarried(counter);
  }
  if (!updates.empty()) {
    hasRun = f.createTemporary(f.ast.BoolTy, "has.run");
    f.builder.createStore(f.builder.getBool(false), hasRun);
  }
  emitNest(s->getRawStmt()->IgnoreContainers(),
           cast<OMPLoopDirective>(s)->getLoopsNumber());
  if (hasRun)
    f.builder.createIf(f.builder.createLoad(hasRun), [&] {
      for (const auto &update : updates)
        update();
    });
}

void Directive::emit() {
  for (const OMPClause *clause : s->clauses())
    for (const Stmt *child : clause->children())
      bindMember(child);
  for (const Expr *counter : getCounters())
    bindMember(counter);
  if (f.module.hasFailed())
    return;
  // As in stock Clang, this is the one clause that every directive honours.
  for (const auto *list : s->getClausesOfKind<OMPPrivateClause>())
    for (auto [name, copy] : llvm::zip(list->varlist(), list->private_copies()))
      addPrivate(name, copy);

  if (isOpenMPSimdDirective(s->getDirectiveKind()))
    emitSimd();
  else if (s->hasAssociatedStmt())
    emitStatement(f, s->getRawStmt());

  for (auto &[decl, entry] : replaced) {
    if (entry.original.address)
      store(f, load(f, entry.last), entry.original);
    if (entry.local)
      f.locals[decl] = entry.local;
    else
      f.locals.erase(decl);
    if (entry.capture)
      f.captures[decl] = entry.capture;
  }
}

void CIRGen::emitSerialDirective(FunctionGen &f,
                                 const OMPExecutableDirective *s) {
  OpenMPDirectiveKind kind = s->getDirectiveKind();
  // These change the order in which one thread does things.
  if (isa<OMPScanDirective>(s) || (isOpenMPLoopTransformationDirective(kind) &&
                                   !isa<OMPUnrollDirective>(s)))
    return f.module.unsupported(
        s->getBeginLoc(),
        "'#pragma omp " + llvm::omp::getOpenMPDirectiveName(kind) + "'");
  Directive(f, s).emit();
}
