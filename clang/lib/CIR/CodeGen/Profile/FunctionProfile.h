//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Advances the counters of one function, and weighs its branches by a profile.
//
// A statement that parts control has one counter. `llvm-cov` works the other
// counts out from those, so each has to count just what stock Clang's does:
//
//   a body, a label, a handler   each time that control gets there
//   `if`, `?:`                   the first arm
//   `while`, `for`               the body
//   `do`                         the jump back
//   `case`, `default`            the jump from the switch
//   `switch`, `try`              the way out at the end
//   `&&`, `||`                   the right operand
//   that operand                 each time that it does not decide the result
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_PROFILE_FUNCTIONPROFILE_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_PROFILE_FUNCTIONPROFILE_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

struct Counters;

/// During its life, it is the `profile` of its function.
class FunctionProfile {
public:
  FunctionProfile(FunctionGen &f, const Counters &counters);
  ~FunctionProfile() { f.profile = nullptr; }

  /// Returns whether \p s has a counter that the program is to advance.
  bool counts(const Stmt *s) const;
  /// Returns whether \p s or a part of it has one.
  bool countsWithin(const Stmt *s) const;
  void count(const Stmt *s);
  void countIf(const Stmt *s, Value condition, bool truth = true);
  /// \p value is what the right operand of \p e gave.
  void countOperand(const BinaryOperator *e, Value value);
  /// Lets control that falls into \p s pass its counter by. Returns the label
  /// that has to follow the counter, or null.
  mlir::StringAttr bypass(const SwitchCase *s);

  /// Weighs \p op, which tests a value that is \p truth if \p s is counted.
  void weigh(mlir::Operation *op, const Stmt *s, bool truth = true);
  void weigh(cir::TernaryOp op, const BinaryOperator *e);
  void weigh(cir::SwitchOp op, const SwitchStmt *s);

private:
  void findIdle();
  void noteBranch(const Expr *e, llvm::DenseSet<const Stmt *> &branches);
  void noteIdle(const Stmt *s);
  void findArrivals(const Stmt *s, uint64_t &current);
  std::optional<uint64_t> getValue(const Stmt *s) const;
  void setWeights(mlir::Operation *op, llvm::ArrayRef<uint64_t> counts);
  void weigh(mlir::Operation *op, std::optional<uint64_t> part, uint64_t total,
             bool truth);

  FunctionGen &f;
  const Counters &counters;
  /// The statements whose counters stay at zero.
  llvm::DenseSet<const Stmt *> idle;
  /// By the profile, how often each statement with a counter made its choice.
  llvm::DenseMap<const Stmt *, uint64_t> arrivals;
};

inline void countRegion(FunctionGen &f, const Stmt *s) {
  if (f.profile)
    f.profile->count(s);
}

/// Weighs the op that was completed last, which is the choice that \p s makes.
inline void weighChoice(FunctionGen &f, const Stmt *s, bool truth = true) {
  if (f.profile)
    f.profile->weigh(&f.builder.getBlock()->back(), s, truth);
}

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_PROFILE_FUNCTIONPROFILE_H
