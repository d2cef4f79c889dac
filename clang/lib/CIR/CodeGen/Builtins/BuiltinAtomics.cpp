//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `__atomic`, `__c11_atomic`, `__scoped_atomic` and `__sync` builtins.
//
// An order that is known only at run time is taken to be `seq_cst`, and every
// scope to be the system. Both are at least as strong as what was asked.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Expr/AtomicObject.h"
#include "Expr/Atomics.h"
#include "Expr/Expressions.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::CIRGen;
using Kind = cir::AtomicFetchKind;
using Order = cir::MemOrder;

static constexpr Order seqCst = AtomicObject::seqCst;

/// Returns the value of \p e if it is a constant, and otherwise emits it for
/// its effects.
static std::optional<uint64_t> emitOption(FunctionGen &f, const Expr *e) {
  if (Expr::EvalResult result; e->EvaluateAsInt(result, f.ast))
    return result.Val.getInt().getLimitedValue();
  emitIgnored(f, e);
  return std::nullopt;
}

static Order emitOrder(FunctionGen &f, const Expr *e) {
  std::optional<uint64_t> number = emitOption(f, e);
  return number && *number <= llvm::to_underlying(seqCst) ? Order(*number)
                                                          : seqCst;
}

/// These replace an order that the access cannot have, which Sema warns of.
static Order forLoad(Order order) {
  return order == Order::Release || order == Order::AcquireRelease ? seqCst
                                                                   : order;
}

static Order forStore(Order order) {
  return order == Order::Relaxed || order == Order::Release ? order : seqCst;
}

/// Reads a name such as `fetch_add`, `add_fetch` or `fetch_and_add`.
static std::optional<Kind> getFetchKind(llvm::StringRef name) {
  if (!name.consume_front("fetch_and_") && !name.consume_front("fetch_") &&
      !name.consume_back("_and_fetch") && !name.consume_back("_fetch"))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Kind>>(name)
      .Case("uinc", Kind::UIncWrap)
      .Case("udec", Kind::UDecWrap)
      .Case("umin", Kind::Min)
      .Case("umax", Kind::Max)
      .Default(cir::symbolizeAtomicFetchKind(name));
}

//===----------------------------------------------------------------------===//
// The builtins with orders
//===----------------------------------------------------------------------===//

namespace {
class AtomicExprEmitter {
public:
  AtomicExprEmitter(FunctionGen &f, const AtomicExpr *e, const Place &place);
  Value emit();

private:
  Value emitOperand(const Expr *operand);
  Value yield(Value bits, Address dest);
  Value emitCompareExchange();
  Value emitFetch(Kind kind);
  template <typename OpT> OpT emitOnFlag(mlir::Type result, Order flagOrder);

  FunctionGen &f;
  const AtomicExpr *e;
  Place place;
  AtomicObject object;
  Order order;
  /// The name without its family, such as `load_n`.
  llvm::StringRef name;
  bool isC11;
  /// GNU's forms without `_n` take and give values through pointers.
  bool isIndirect;
};
} // namespace

AtomicExprEmitter::AtomicExprEmitter(FunctionGen &f, const AtomicExpr *e,
                                     const Place &place)
    : f(f), e(e), place(place), object(f, place),
      order(emitOrder(f, e->getOrder())),
      name(e->getOpAsString().split("atomic_").second),
      isC11(e->getOpAsString().starts_with("__c11")),
      isIndirect(!name.consume_back("_n") && !isC11) {
  if (e->getScopeModel())
    emitOption(f, e->getScope());
}

Value AtomicExprEmitter::emitOperand(const Expr *operand) {
  return isIndirect ? object.readBits(emitPointer(f, operand))
                    : object.toBits(emitValue(f, operand));
}

/// Makes \p bits the result, which goes to \p dest if that is not null.
Value AtomicExprEmitter::yield(Value bits, Address dest) {
  if (!dest)
    return object.fromBits(bits);
  object.writeBits(bits, dest);
  return {};
}

Value AtomicExprEmitter::emitCompareExchange() {
  Address expected = emitPointer(f, e->getVal1());
  Value desired = emitOperand(e->getVal2());
  Order failure = forLoad(emitOrder(f, e->getOrderFail()));
  bool isWeak = isC11 ? name.ends_with("weak")
                      : emitOption(f, e->getWeak()).value_or(0) != 0;
  auto [old, succeeded] = object.compareExchange(
      object.readBits(expected), desired, order, failure, isWeak);
  f.builder.createIf(f.builder.createUnary<cir::NotOp>(succeeded),
                     [&, bits = old] { object.writeBits(bits, expected); });
  return succeeded;
}

Value AtomicExprEmitter::emitFetch(Kind kind) {
  mlir::Type type = object.getNumberType();
  if (!type)
    return f.unsupported(e, "'" + e->getOpAsString() + "' on this type");
  Value operand = convert(f, emitValue(f, e->getVal1()), type);
  // C11 steps a pointer by elements, and GNU C by bytes.
  QualType pointee = e->getValueType()->getPointeeType();
  if (isC11 && !pointee.isNull() && (kind == Kind::Add || kind == Kind::Sub))
    operand = f.builder.createBinary<cir::MulOp>(
        operand, f.builder.getInt(type, f.module.getSize(pointee)));
  return convert(f,
                 object.fetch(kind, operand, order, name.starts_with("fetch")),
                 object.getValueType());
}

template <typename OpT>
OpT AtomicExprEmitter::emitOnFlag(mlir::Type result, Order flagOrder) {
  auto op = f.builder.make<OpT>(result, place.address.pointer);
  op.setMemOrder(flagOrder);
  op.setIsVolatile(place.isVolatile());
  return op;
}

Value AtomicExprEmitter::emit() {
  if (name == "load") {
    Address dest = isIndirect ? emitPointer(f, e->getVal1()) : Address();
    return yield(object.load(forLoad(order)), dest);
  }
  if (name == "store") {
    object.store(emitOperand(e->getVal1()), forStore(order));
    return {};
  }
  if (name == "exchange") {
    Value bits = emitOperand(e->getVal1());
    Address dest = isIndirect ? emitPointer(f, e->getVal2()) : Address();
    return yield(object.exchange(bits, order), dest);
  }
  if (name == "test_and_set")
    return emitOnFlag<cir::AtomicTestAndSetOp>(f.builder.boolType, order);
  if (name == "clear") {
    emitOnFlag<cir::AtomicClearOp>({}, forStore(order));
    return {};
  }
  if (e->isCmpXChg())
    return emitCompareExchange();
  if (std::optional<Kind> kind = getFetchKind(name))
    return emitFetch(*kind);
  return f.unsupported(e, "the builtin '" + e->getOpAsString() + "'");
}

/// Warns of an access that will take a lock.
static void checkLockFree(FunctionGen &f, const AtomicExpr *e,
                          const Place &place) {
  int size = f.module.getSize(place.type);
  int align = place.address.align.value();
  int largest = f.module.target.getMaxAtomicInlineWidth() / 8;
  if (size && align % size)
    f.module.diags.Report(e->getBeginLoc(), diag::warn_atomic_op_misaligned)
        << size << align;
  if (size > largest)
    f.module.diags.Report(e->getBeginLoc(), diag::warn_atomic_op_oversized)
        << size << largest;
}

Value CIRGen::emitAtomicExpr(FunctionGen &f, const AtomicExpr *e) {
  if (e->isOpenCL() || e->isHIP())
    return f.unsupported(e, "the builtin '" + e->getOpAsString() + "'");
  At at(f, e);
  QualType type = e->getPtr()->getType()->getPointeeType();
  Place place(emitPointer(f, e->getPtr()), type);
  if (e->getOp() == AtomicExpr::AO__c11_atomic_init) {
    emitAtomicInit(f, emitValue(f, e->getVal1()), place);
    return {};
  }
  checkLockFree(f, e, place);
  return AtomicExprEmitter(f, e, place).emit();
}

/// The arguments, if there are any, are the order and the scope.
template <cir::SyncScopeKind scope> static Value emitFence(BuiltinCall &call) {
  Order order = call.size() ? emitOrder(call.f, call.e->getArg(0)) : seqCst;
  if (call.size() > 1)
    emitOption(call.f, call.e->getArg(1));
  auto op = call.builder.make<cir::AtomicFenceOp>();
  op.setOrdering(order);
  op.setSyncscope(scope);
  return {};
}

/// The AST has answered for the sizes that are always free of locks.
static Value emitIsLockFree(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Value size = call[0];
  Value object = call.size() > 1
                     ? f.builder.createBitcast(call[1], f.builder.voidPtrType)
                     : f.builder.getZero(f.builder.voidPtrType);
  return emitRuntimeCall(
      f, "__atomic_is_lock_free", f.ast.BoolTy,
      {{size, f.ast.getSizeType()}, {object, f.ast.VoidPtrTy}});
}

//===----------------------------------------------------------------------===//
// The __sync builtins
//===----------------------------------------------------------------------===//

/// These builtins take their object to be aligned to its size.
static AtomicObject getSyncObject(BuiltinCall &call) {
  Place place = call.getPointee(0);
  place.address.align = std::max(
      place.address.align, llvm::Align(call.f.module.getSize(place.type)));
  place.type.removeLocalVolatile();
  return {call.f, place};
}

static Value getSyncOperand(BuiltinCall &call, AtomicObject &object,
                            unsigned index) {
  return object.toBits(convert(call.f, call[index], object.getValueType()));
}

static Value emitSyncFetch(BuiltinCall &call) {
  llvm::StringRef name = call.getName().rtrim("_12468");
  name.consume_front("__sync_");
  AtomicObject object = getSyncObject(call);
  Value operand = convert(call.f, call[1], object.getNumberType());
  return object.fetch(*getFetchKind(name), operand, seqCst,
                      name.starts_with("fetch"));
}

template <bool returnsOld> static Value emitSyncCompare(BuiltinCall &call) {
  AtomicObject object = getSyncObject(call);
  Value expected = getSyncOperand(call, object, 1);
  auto [old, succeeded] = object.compareExchange(
      expected, getSyncOperand(call, object, 2), seqCst, seqCst);
  return returnsOld ? object.fromBits(old) : succeeded;
}

static Value emitSyncSwap(BuiltinCall &call) {
  AtomicObject object = getSyncObject(call);
  return object.fromBits(
      object.exchange(getSyncOperand(call, object, 1), seqCst));
}

static Value emitSyncRelease(BuiltinCall &call) {
  AtomicObject object = getSyncObject(call);
  object.store(object.toBits(call.builder.getZero(object.getValueType())),
               Order::Release);
  return {};
}

void CIRGen::addAtomicBuiltins(BuiltinTable &table) {
  using Scope = cir::SyncScopeKind;
  table.add("__{,c11_,scoped_}atomic_thread_fence __sync_synchronize",
            emitFence<Scope::System>);
  table.add("__{,c11_}atomic_signal_fence", emitFence<Scope::SingleThread>);
  table.add("__{,c11_}atomic_is_lock_free", emitIsLockFree);

  // Sema has added the size to the name.
  auto addSync = [&](llvm::StringRef name, BuiltinTable::Handler emit) {
    table.add("__sync_" + name + "_{1,2,4,8,16}", emit);
  };
  addSync("fetch_and_{add,sub,and,or,xor,nand}", emitSyncFetch);
  addSync("{add,sub,and,or,xor,nand}_and_fetch", emitSyncFetch);
  addSync("val_compare_and_swap", emitSyncCompare<true>);
  addSync("bool_compare_and_swap", emitSyncCompare<false>);
  addSync("{swap,lock_test_and_set}", emitSyncSwap);
  addSync("lock_release", emitSyncRelease);
  table.add("__sync_fetch_and_{,u}{min,max}", emitSyncFetch);
}
