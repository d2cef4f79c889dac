//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Walks a run once for its loops, branches and accesses, and then gives each
// array one shape that suits all its accesses.
//
//===----------------------------------------------------------------------===//

#include "AffinePlan.h"
#include "Raise.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace mlir;
using namespace mlir::core;
using arith::CmpIPredicate;

bool AffinePlan::fail(Operation *op, const Twine &why) {
  culprit = op;
  reason = why.str();
  return false;
}

//===----------------------------------------------------------------------===//
// Loops and branches
//===----------------------------------------------------------------------===//

static bool isUnsigned(CmpIPredicate predicate) {
  return llvm::is_contained({CmpIPredicate::ult, CmpIPredicate::ule,
                             CmpIPredicate::ugt, CmpIPredicate::uge},
                            predicate);
}

static bool isInclusive(CmpIPredicate predicate) {
  return llvm::is_contained({CmpIPredicate::sle, CmpIPredicate::ule,
                             CmpIPredicate::sge, CmpIPredicate::uge},
                            predicate);
}

bool AffinePlan::planLoop(scf::WhileOp op, Context context) {
  StringRef why;
  std::optional<CountedLoop> loop = CountedLoop::match(op, why);
  if (!loop)
    return fail(op, why);
  bool comparesSigned = !isUnsigned(loop->predicate);
  Operation *extension = loop->lead ? nullptr : loop->tested.getDefiningOp();
  bool isSigned = extension ? isa<arith::ExtSIOp>(extension)
                            : comparesSigned || loop->hasNoSignedWrap;
  Linear start = subscripts.read(loop->getStart(), isSigned, context);
  Linear bound =
      subscripts.read(loop->bound, comparesSigned, context) - loop->lead;
  // The counter takes the values of `start + sign * k`, for k below `distance`.
  int64_t sign = loop->step > 0 ? 1 : -1, stride = loop->step * sign;
  Linear distance = (bound - start) * sign + isInclusive(loop->predicate);
  if (!distance.isKnown())
    return fail(op, "a bound changes, or is not affine in the outer counters");

  Linear reach = distance - 1;
  if (reach.isConstant() && reach.constant > 0)
    reach = reach.constant - reach.constant % stride;
  // No value that the test sees may wrap, nor be taken for another.
  Linear beyond = start + (reach + stride) * sign;
  Type type = loop->getCounter().getType();
  Context entered = context;
  entered.facts.push_back(distance - 1);
  if (!(isSigned && loop->hasNoSignedWrap) &&
      !subscripts.fit(beyond, type, isSigned, entered).isKnown())
    return fail(op, "its counter may wrap around");
  if ((isSigned && !comparesSigned &&
       !(subscripts.require(start, context) &&
         subscripts.require(beyond, entered))) ||
      (loop->predicate == CmpIPredicate::ne &&
       !subscripts.require(distance, context)) ||
      (sign < 0 && !subscripts
                        .fit(distance, IntegerType::get(op.getContext(), 64),
                             /*isSigned=*/true, context)
                        .isKnown()))
    return fail(op, "its counter may wrap around");

  Linear own({/*isSymbol=*/false, unsigned(context.loops.size())});
  Linear lower = sign > 0 ? start : 0;
  Loop planned = {*loop, lower, lower + distance, sign > 0 ? own : start - own};
  if (!planned.upper.isKnown() || !planned.counter.isKnown())
    return fail(op, "a bound is too large");
  subscripts.bind(loop->getCounter(), planned.counter, isSigned);
  entered.loops.push_back({lower, lower + reach});
  loops.try_emplace(op, planned);
  return planOps(op.getAfterBody()->without_terminator(), entered);
}

/// Adds to \p facts the sums that are not negative just if \p condition holds.
bool AffinePlan::readCondition(Value condition, const Context &context,
                               SmallVectorImpl<Linear> &facts) {
  if (auto both = condition.getDefiningOp<arith::SelectOp>())
    return matchPattern(both.getFalseValue(), m_Zero()) &&
           readCondition(both.getCondition(), context, facts) &&
           readCondition(both.getTrueValue(), context, facts);
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (!compare || compare.getPredicate() == CmpIPredicate::ne)
    return false;
  CmpIPredicate predicate = compare.getPredicate();
  Linear lhs =
      subscripts.read(compare.getLhs(), !isUnsigned(predicate), context);
  Linear rhs =
      subscripts.read(compare.getRhs(), !isUnsigned(predicate), context);
  Linear excess =
      subscripts.fit(lhs - rhs, IntegerType::get(condition.getContext(), 64),
                     /*isSigned=*/true, context);
  if (predicate == CmpIPredicate::eq)
    facts.append({excess, excess * -1});
  else if (llvm::is_contained({CmpIPredicate::sgt, CmpIPredicate::sge,
                               CmpIPredicate::ugt, CmpIPredicate::uge},
                              predicate))
    facts.push_back(excess - !isInclusive(predicate));
  else
    facts.push_back(excess * -1 - !isInclusive(predicate));
  return facts.back().isKnown();
}

bool AffinePlan::planIf(scf::IfOp op, const Context &context) {
  Context taken = context, passed = context;
  SmallVector<Linear, 0> facts, conditions = subscripts.conditions;
  if (readCondition(op.getCondition(), context, facts)) {
    llvm::append_range(taken.facts, facts);
    if (facts.size() == 1)
      passed.facts.push_back(facts[0] * -1 - 1);
    branches[op] = facts;
  } else {
    subscripts.conditions = conditions;
  }
  return planOps(op.thenBlock()->without_terminator(), taken) &&
         (!op.elseBlock() ||
          planOps(op.elseBlock()->without_terminator(), passed));
}

/// Returns whether a call of \p callee touches no memory but `errno`.
static bool isArithmetic(func::FuncOp callee, FunctionOpInterface caller) {
  auto effects =
      callee->getAttrOfType<LLVM::MemoryEffectsAttr>("memory_effects");
  if (effects && callee->hasAttr("will_return") &&
      callee->hasAttr("no_unwind") &&
      effects.getOther() == LLVM::ModRefInfo::NoModRef &&
      effects.getArgMem() == LLVM::ModRefInfo::NoModRef &&
      effects.getInaccessibleMem() == LLVM::ModRefInfo::NoModRef)
    return true;
  static const llvm::StringSet<> library = {
      "acos", "acosh", "asin",  "asinh", "atan",  "atan2", "atanh", "cbrt",
      "cos",  "cosh",  "erf",   "erfc",  "exp",   "exp2",  "expm1", "fdim",
      "fma",  "fmod",  "hypot", "log",   "log10", "log1p", "log2",  "pow",
      "sin",  "sinh",  "sqrt",  "tan",   "tanh",  "tgamma"};
  StringRef name = callee.getName();
  return callee.isExternal() && !hasPassthrough(caller, "no-builtin") &&
         callee.getNumResults() == 1 &&
         llvm::all_of(callee.getArgumentTypes(), llvm::IsaPred<FloatType>) &&
         (library.contains(name) ||
          (name.consume_back("f") && library.contains(name)));
}

bool AffinePlan::planOps(iterator_range<Block::iterator> ops,
                         const Context &context) {
  return llvm::all_of(ops, [&](Operation &op) {
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      return planLoop(loop, context);
    if (auto branch = dyn_cast<scf::IfOp>(op))
      return planIf(branch, context);
    if (isa<LLVM::LoadOp, LLVM::StoreOp>(op))
      return planAccess(&op, context);
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
      if (!name)
        return fail(&op, "it calls through a pointer");
      auto callee = symbols.lookup<func::FuncOp>(name.getLeafReference());
      return (callee &&
              isArithmetic(callee,
                           op.getParentOfType<FunctionOpInterface>())) ||
             fail(&op, "it calls '" + name.getLeafReference().getValue() + "'");
    }
    if (isa<scf::IndexSwitchOp>(op))
      return fail(&op, "it holds a switch or a jump");
    if (isa<LLVM::AllocaOp, LLVM::LifetimeStartOp>(op))
      return fail(&op, "it declares a variable that has to be in memory");
    return (op.getNumRegions() == 0 && isMemoryEffectFree(&op)) ||
           fail(&op, "it holds '" + op.getName().getStringRef() + "'");
  });
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

bool AffinePlan::planAccess(Operation *op, const Context &context) {
  StringRef why;
  std::optional<ArrayPath> path = ArrayPath::of(op, why);
  if (!path)
    return fail(op, why);
  if (!subscripts.isFixed(path->root))
    return fail(op, "an address is not an element of one array of numbers");

  Access access = {op, *path, context};
  subscripts.hasWrapped = false;
  for (const ArrayPath::Step &step : path->steps) {
    Subscripts::Strided &index = access.indices.emplace_back();
    if (auto value = dyn_cast<Value>(step.index))
      subscripts.readStrided(value, {}, context, index);
    else
      index[{}] = cast<IntegerAttr>(cast<Attribute>(step.index)).getInt();
    if (!llvm::all_of(llvm::make_second_range(index),
                      [](const Linear &part) { return part.isKnown(); }))
      return fail(op, subscripts.hasWrapped ? "a subscript may wrap around"
                                            : "a subscript is not affine");
  }
  Array &array = arrays[path->root];
  if (!array.accesses.empty() &&
      array.accesses[0].path.element != path->element)
    return fail(op, "one array is accessed with two types");
  array.isWritten |= isa<LLVM::StoreOp>(op);
  array.accesses.push_back(std::move(access));
  return true;
}

static bool endsWith(ArrayRef<int64_t> shape, ArrayRef<int64_t> end) {
  return end.size() <= shape.size() && shape.take_back(end.size()) == end;
}

/// Takes the dimensions from the types of C's arrays, within which a subscript
/// has to stay. Returns false if the accesses do not agree with them.
bool AffinePlan::shapeByTypes(Array &array, MemRefType whole) {
  ArrayRef<int64_t> inner;
  if (whole)
    inner = whole.getShape().drop_front();
  for (Access &access : array.accesses)
    for (auto [step, index] : llvm::zip(access.path.steps, access.indices)) {
      if (index.size() != 1 || !index.count({}))
        return false;
      if (step.shape.size() > inner.size())
        inner = step.shape;
    }
  array.lengths.assign(inner.begin(), inner.end());

  for (Access &access : array.accesses) {
    access.subscripts.assign(inner.size() + 1, 0);
    // A pointer that is added to may walk from one row into the next.
    SmallVector<bool> mayLeave(inner.size() + 1);
    for (auto [step, index] : llvm::zip(access.path.steps, access.indices)) {
      if (!endsWith(inner, step.shape))
        return false;
      size_t dimension = inner.size() - step.shape.size();
      access.subscripts[dimension] = access.subscripts[dimension] + index[{}];
      mayLeave[dimension] |= !step.isSubscript;
    }
    for (auto [row, length] : llvm::enumerate(array.lengths)) {
      const Linear &subscript = access.subscripts[row + 1];
      for (const Linear &room : {subscript, length - 1 - subscript})
        if (mayLeave[row + 1] ? !subscripts.require(room, access.context)
                              : !subscripts.mayHold(room, access.context))
          return false;
    }
  }
  return true;
}

/// Makes a dimension of each symbol that a subscript is multiplied by, as in
/// `a[i * n + j]`. A variable-length array is indexed like that too.
bool AffinePlan::shapeByStrides(Array &array) {
  using Stride = SmallVector<unsigned, 2>;
  auto isLonger = [](const Stride &a, const Stride &b) {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  };
  std::set<Stride, decltype(isLonger)> strides({Stride()}, isLonger);
  for (Access &access : array.accesses)
    for (Subscripts::Strided &index : access.indices)
      for (const Stride &stride : llvm::make_first_range(index))
        strides.insert(stride);

  array.lengths.clear();
  for (auto [outer, inner] : llvm::zip(strides, llvm::drop_begin(strides))) {
    Stride extra;
    std::set_difference(outer.begin(), outer.end(), inner.begin(), inner.end(),
                        std::back_inserter(extra));
    if (extra.size() != 1 || outer.size() != inner.size() + 1)
      return fail(array.accesses[0].op, "an array's strides are not nested");
    array.lengths.emplace_back(Linear::Variable{/*isSymbol=*/true, extra[0]});
  }

  for (Access &access : array.accesses) {
    access.subscripts.assign(strides.size(), 0);
    for (auto [step, index] : llvm::zip(access.path.steps, access.indices))
      for (const auto &[stride, part] : index) {
        Linear &subscript = access.subscripts[std::distance(
            strides.begin(), strides.find(stride))];
        subscript = subscript + part * ShapedType::getNumElements(step.shape);
      }
    for (auto [subscript, length] :
         llvm::zip(llvm::drop_begin(access.subscripts), array.lengths))
      if (!subscripts.require(subscript, access.context) ||
          !subscripts.require(length - 1 - subscript, access.context))
        return fail(access.op, "a subscript leaves its row");
  }
  return true;
}

bool AffinePlan::planArray(Value root, Array &array) {
  Type element = array.accesses[0].path.element;
  MemRefType whole = getArrayType(root, symbols);
  if (whole && whole.getElementType() != element)
    whole = nullptr;
  if (!shapeByTypes(array, whole) && !shapeByStrides(array))
    return false;
  SmallVector<int64_t> shape = {1};
  for (const Linear &length : array.lengths)
    shape.push_back(length.isConstant() ? length.constant
                                        : ShapedType::kDynamic);
  if (whole && whole.getShape().drop_front() != ArrayRef(shape).drop_front())
    whole = nullptr;

  // A pointer's array is as long as the run can tell.
  for (Access &access : array.accesses) {
    const Linear &first = access.subscripts[0];
    Linear extent = access.context.maximize(first) + 1;
    if (!extent.isKnown() || !access.context.minimize(first).isKnown())
      return fail(access.op, "a subscript is too large");
    if (!whole && !subscripts.require(first, access.context))
      return fail(access.op, "a subscript is negative");
    shape[0] = extent.isConstant() && ShapedType::isStatic(shape[0])
                   ? std::max(shape[0], extent.constant)
                   : ShapedType::kDynamic;
  }
  array.type = whole ? whole : MemRefType::get(shape, element);
  return true;
}

AffinePlan::AffinePlan(Run run, SymbolTable &symbols)
    : subscripts(run), symbols(symbols) {
  if (!planOps(run.getOps(), {}))
    return;
  for (auto &[root, array] : arrays)
    if (!planArray(root, array))
      return;
  for (auto *a = arrays.begin(); a != arrays.end(); ++a)
    for (auto *b = arrays.begin(); b != a; ++b)
      if ((a->second.isWritten || b->second.isWritten) &&
          !areDistinct(a->first, b->first, symbols))
        overlaps.emplace_back(b->first, a->first);
  constexpr size_t maxTests = 256;
  if (overlaps.size() + subscripts.conditions.size() > maxTests)
    fail(run.first, "it would need too many tests at run time");
}
