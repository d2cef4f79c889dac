//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The blocks of a function, with the lifetimes and cleanups that end with them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_SCOPES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_SCOPES_H

#include "Builder.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/ADT/SetVector.h"
#include <functional>

namespace clang {
class LabelDecl;
} // namespace clang

namespace clang::CIRGen {

/// Names a cleanup until it is switched off, or its block ends.
using CleanupHandle = unsigned;

class Scopes {
public:
  /// Emits a cleanup. It is called when the cleanup's block ends, and only if
  /// control can get to it, so it must own what it uses.
  using Action = std::function<void()>;

  Scopes(Builder &builder, cir::Layout &layout, bool hasExceptions)
      : builder(builder), layout(layout), hasExceptions(hasExceptions) {}

  /// Starts a block of statements. With \p ownsRegion, it ends where the
  /// current region does, and holds the slots of its own locals.
  void enter(bool ownsRegion);
  /// Starts the block in which the temporaries of a full expression live. With
  /// \p hasOwnSlots it is a `cir.scope`, so that their memory can be reused.
  void enterFullExpression(bool hasOwnSlots);
  /// Ends the block, and the cleanups and cases that were begun in it.
  void leave();

  /// Adds a slot at the start of the innermost block that owns a region. With
  /// \p isScoped, it lives only in that block, unless a jump leads into it.
  cir::AllocaOp addSlot(mlir::Type type, llvm::Align align,
                        llvm::StringRef name, bool isScoped);
  /// The same for a temporary that lives to the end of a block of statements.
  cir::AllocaOp addExtendedSlot(mlir::Type type, llvm::Align align,
                                llvm::StringRef name, bool isScoped);
  /// Adds a slot that the whole function can see.
  cir::AllocaOp addFunctionSlot(mlir::Type type, llvm::Align align,
                                llvm::StringRef name);
  /// Says that \p slot lives from here to the end of the block, even if an
  /// exception ends that. No jump may pass here.
  void beginLifetime(cir::AllocaOp slot);
  bool isInConditional() const {
    return builder.getBlock() != getUnconditionalBlock();
  }

  /// Makes what \p emit emits run on every way out of the rest of the block.
  /// With \p onUnwinding, that includes an exception or a thread's end.
  void addCleanup(llvm::function_ref<void()> emit, bool onUnwinding = false);
  /// The same for an \p action, which may begin in an arm of a conditional. It
  /// then runs only if control has come this way.
  CleanupHandle push(Action action,
                     cir::CleanupKind kind = cir::CleanupKind::All);
  /// Like `push`, but to the end of the block of statements around the current
  /// full expression.
  void extend(Action action);
  /// Keeps a cleanup from running once control has come this way.
  void deactivate(CleanupHandle handle);
  bool hasCleanups() const { return !regions.empty(); }

  /// Notes an op that may throw.
  void noteThrow() { ++numThrows; }
  unsigned getNumThrows() const { return numThrows; }
  /// Notes that the function's result may exist from here on.
  void noteResult() { numResults += !!destroyResult; }
  /// What to do about such a result if a cleanup then throws, or null.
  Action destroyResult;
  /// Some cleanup runs during unwinding, or there is a handler.
  bool stopsExceptions = false;
  /// A cleanup may throw during unwinding, or a handler ends the program.
  bool mayTerminate = false;

  Address addFlag(llvm::StringRef name);
  void setFlag(Address flag, bool value);
  void eraseUnreadFlag(Address flag);

  /// Goes on in a new case, until the next case or the end of the block.
  cir::CaseOp beginCase(unsigned switchDepth);
  unsigned getDepth() const { return open.size(); }

  /// These return the label's name in CIR.
  mlir::StringAttr noteLabel(const LabelDecl *label);
  mlir::StringAttr noteJump(const LabelDecl *label);
  void noteIndirectJump() { hasIndirectJump = true; }
  /// Marks the slots whose lifetime is that of their block, and makes each
  /// value
  /// visible to its users.
  void finish();

private:
  struct Block {
    unsigned parent, begin, end = 0;
    /// The block that holds the slots: this one or one around it.
    unsigned owner;
    mlir::Block *body = nullptr;
    mlir::Operation *lastSlot = nullptr;
    /// The regions from this one on end with the block.
    unsigned firstRegion = 0;
    bool hasSideEntry = false, isFullExpression = false;
    /// Each cleanup that `extend` has begun, and what is to take its place.
    llvm::SmallVector<std::pair<CleanupHandle, Action>, 0> extended = {};
  };
  struct Counts {
    unsigned throws = 0, jumps = 0, results = 0;
  };
  /// A case, or the body of a cleanup.
  struct Region {
    mlir::Block *body;
    /// Null for a case.
    cir::CleanupScopeOp op;
    /// Null unless the cleanup is still to be emitted.
    Action action = {};
    /// Nothing once the cleanup is known never to run.
    std::optional<cir::CleanupKind> kind = {};
    Counts start = {};
    /// Says whether the cleanup is to run, if that can vary.
    Address flag = {};
  };
  /// Where a label stands, and the first and last moment of a jump to it.
  struct Label {
    unsigned block = 0, firstJump = ~0U, lastJump = 0;
  };

  cir::AllocaOp addSlot(Block &block, mlir::Type type, llvm::Align align,
                        llvm::StringRef name);

  // In Cleanups.cpp.
  Counts getCounts() const { return {numThrows, builder.numJumps, numResults}; }
  /// Returns where the current block's code goes outside any conditional.
  mlir::Block *getUnconditionalBlock() const;
  Address addPresenceFlag(mlir::Operation *conditional);
  std::optional<cir::CleanupKind> getNeededKind(const Region &region,
                                                bool reachesEnd) const;
  void emitCleanup(cir::CleanupScopeOp op, llvm::function_ref<void()> emit);
  void closeRegion();
  void spillEscapingValues(mlir::Block &block);

  Builder &builder;
  cir::Layout &layout;
  const bool hasExceptions;
  llvm::SmallVector<Region, 0> regions;
  /// The blocks whose values may have users outside them, inner ones first.
  llvm::SetVector<mlir::Block *> leaky;
  llvm::SmallVector<mlir::Operation *, 0> unusedSlots;
  unsigned numThrows = 0, numResults = 0;
  llvm::SmallVector<Block, 8> blocks;
  llvm::SmallVector<unsigned> open;
  llvm::SmallVector<std::pair<cir::AllocaOp, unsigned>> scopedSlots;
  llvm::DenseMap<const LabelDecl *, Label> labels;
  unsigned clock = 0;
  bool hasIndirectJump = false;
};

/// Returns the name of \p label in CIR. Local labels may share one in C.
mlir::StringAttr getLabelName(mlir::MLIRContext *context,
                              const LabelDecl *label);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_SCOPES_H
