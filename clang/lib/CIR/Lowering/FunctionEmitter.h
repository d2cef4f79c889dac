//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits a function's body in one walk. Each op has a small handler, found in a
// table; this class holds the state that the handlers share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_FUNCTIONEMITTER_H
#define STRUT_CLANG_LIB_CIR_LOWERING_FUNCTIONEMITTER_H

#include "Aggregates.h"
#include "ControlFlow.h"
#include "DebugLocations.h"
#include "ModuleEmitter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace cir::lowering {

class FunctionEmitter {
public:
  FunctionEmitter(ModuleEmitter &module, FuncOp source,
                  llvm::Function &function);

  void emitBody();
  void emit(mlir::Operation *op);

  /// Returns what \p value became. For an aggregate, see `Aggregates`.
  llvm::Value *get(mlir::Value value);
  void set(mlir::Value value, llvm::Value *result) { values[value] = result; }
  llvm::Type *getType(mlir::Value value) {
    return module.types.getValue(value.getType());
  }
  /// Returns \p value as an integer, or vector of them, of another width.
  llvm::Value *getInteger(mlir::Value value, llvm::Type *type) {
    return builder.CreateIntCast(get(value), type, isSigned(value.getType()));
  }
  /// Returns \p given, or else the alignment of what \p pointer points to.
  llvm::Align getAlign(std::optional<uint64_t> given, mlir::Value pointer) {
    return given ? llvm::Align(*given) : module.getAlign(getPointee(pointer));
  }

  /// Adds a slot to the frame.
  llvm::AllocaInst *createSlot(llvm::Type *type, llvm::Align align,
                               const llvm::Twine &name);
  /// Convert a scalar between its form in a register and that in memory.
  llvm::Value *toMemory(llvm::Value *value, mlir::Type type);
  llvm::Value *fromMemory(llvm::Value *value, mlir::Type type);
  llvm::Type *getAccessType(mlir::Type type);

  /// Calls an intrinsic, or its constrained twin where the floating-point
  /// environment is observed.
  llvm::Value *createMath(llvm::Intrinsic::ID id, llvm::Type *result,
                          llvm::ArrayRef<llvm::Value *> args);

  ModuleEmitter &module;
  FuncOp source;
  llvm::Function &function;
  llvm::IRBuilder<> builder;
  ControlFlow flow;
  Aggregates aggregates;
  DebugLocations debug{*this};
  /// The `__retval` slot, if it is only stored to and loaded to be returned.
  llvm::AllocaInst *returnSlot = nullptr;
  /// That of the innermost loop, if the module controls convergence.
  llvm::ConvergenceControlInst *convergence = nullptr;
  bool hasCoroutineId = false;

private:
  void emitWithAttributes(mlir::Operation *op);
  llvm::Value *runHandler(mlir::Operation *op);

  llvm::DenseMap<mlir::Value, llvm::Value *> values;
  llvm::AllocaInst *lastSlot = nullptr;
};

/// Maps each kind of op to its handler. A handler returns the value of the op's
/// first result, or else the instruction that takes its metadata, or null.
class HandlerTable {
public:
  struct Entry {
    llvm::Value *(*call)(void (*)(), FunctionEmitter &, mlir::Operation *);
    void (*handler)();
    /// The handler adds instructions, even where control cannot reach.
    bool needsBlock;
  };

  template <typename OpT>
  void add(llvm::Value *(*handler)(FunctionEmitter &, OpT),
           bool needsBlock = true) {
    auto call = [](void (*erased)(), FunctionEmitter &e, mlir::Operation *op) {
      return reinterpret_cast<decltype(handler)>(erased)(e, OpT(op));
    };
    entries[mlir::TypeID::get<OpT>()] = {
        call, reinterpret_cast<void (*)()>(handler), needsBlock};
  }

  const Entry *find(mlir::Operation *op) const {
    auto entry = entries.find(op->getName().getTypeID());
    return entry == entries.end() ? nullptr : &entry->second;
  }

private:
  llvm::DenseMap<mlir::TypeID, Entry> entries;
};

void addArithmeticHandlers(HandlerTable &table);
void addAtomicHandlers(HandlerTable &table);
void addBuiltinHandlers(HandlerTable &table);
void addCallHandlers(HandlerTable &table);
void addCastHandlers(HandlerTable &table);
void addControlFlowHandlers(HandlerTable &table);
void addMemoryHandlers(HandlerTable &table);
void addUnwindingHandlers(HandlerTable &table);
void addVectorHandlers(HandlerTable &table);

/// The two halves of a complex number.
using Parts = std::pair<llvm::Value *, llvm::Value *>;
Parts splitComplex(llvm::IRBuilderBase &builder, llvm::Value *value);
llvm::Value *joinComplex(llvm::IRBuilderBase &builder, Parts parts);

llvm::Value *createComparison(llvm::IRBuilderBase &builder, CmpOpKind kind,
                              llvm::Value *lhs, llvm::Value *rhs,
                              bool isSigned);

llvm::AtomicOrdering convertOrder(MemOrder order);
llvm::SyncScope::ID convertScope(std::optional<SyncScopeKind> scope);

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_FUNCTIONEMITTER_H
