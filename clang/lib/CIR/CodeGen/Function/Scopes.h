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

namespace clang {
class LabelDecl;
} // namespace clang

namespace clang::CIRGen {

class Scopes {
public:
  explicit Scopes(Builder &builder) : builder(builder) {}

  /// Starts a block of C. With \p ownsRegion, it ends where the current region
  /// does, and holds the slots of its own locals.
  void enter(bool ownsRegion);
  /// Ends the block, and the cleanups and cases that were begun in it.
  void leave();

  /// Adds a slot at the start of the innermost block that owns a region. With
  /// \p isScoped, it lives only in that block, unless a jump leads into it.
  cir::AllocaOp addSlot(mlir::Type type, llvm::Align align,
                        llvm::StringRef name, bool isScoped);
  /// Adds a slot that the whole function can see.
  cir::AllocaOp addFunctionSlot(mlir::Type type, llvm::Align align,
                                llvm::StringRef name);
  /// Makes what \p emit emits run on every way out of the rest of the block.
  /// With \p onUnwinding, that includes an exception or a thread's end.
  void addCleanup(llvm::function_ref<void()> emit, bool onUnwinding = false);
  /// Goes on in a new case, until the next case or the end of the block.
  cir::CaseOp beginCase(unsigned switchDepth);
  unsigned getDepth() const { return open.size(); }

  /// These return the label's name in CIR.
  mlir::StringAttr noteLabel(const LabelDecl *label);
  mlir::StringAttr noteJump(const LabelDecl *label);
  void noteIndirectJump() { hasIndirectJump = true; }
  /// Marks the slots whose lifetime is that of their block.
  void finish();

private:
  struct Block {
    unsigned parent, begin, end = 0;
    /// The block that holds the slots: this one or one around it.
    unsigned owner;
    mlir::Block *body = nullptr;
    mlir::Operation *lastSlot = nullptr;
    unsigned openRegions = 0;
    bool isInCase = false, hasSideEntry = false;
  };
  /// Where a label stands, and the first and last moment of a jump to it.
  struct Label {
    unsigned block = 0, firstJump = ~0U, lastJump = 0;
  };

  cir::AllocaOp addSlot(Block &block, mlir::Type type, llvm::Align align,
                        llvm::StringRef name);

  Builder &builder;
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
