//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The attributes and flags of a symbol, a call or an instruction, sorted by
// whether CIR may leave them out.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_TRAITS_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_TRAITS_H

#include "llvm/IR/InstrTypes.h"
#include <map>

namespace strut::abidiff {

class Traits {
public:
  enum Role : uint8_t {
    /// It only lets LLVM assume something. CIR may lack it, but not add it.
    Promise,
    /// It changes what the code does, so both sides have to agree on it.
    Demand,
    /// A call has it from its callee, whose own traits are compared elsewhere.
    Implied
  };

  void add(Role R, const llvm::Twine &Text, bool IsSet = true);
  /// Adds the attributes that are not part of the ABI's form.
  void add(llvm::AttributeList Attrs, bool WithParameters, bool AreImplied);
  bool empty() const { return Roles.empty(); }

  /// Returns the traits that this has and \p Other lacks. Promises are among
  /// them only \p WithPromises.
  llvm::SmallVector<llvm::StringRef> without(const Traits &Other,
                                             bool WithPromises) const;

private:
  std::map<std::string, Role> Roles;
};

/// A function's parameters count only \p WithParameters.
Traits getTraits(const llvm::GlobalValue &Symbol, bool WithParameters);
Traits getTraits(const llvm::Module &M);
/// \p U is an instruction or a constant expression.
Traits getTraits(const llvm::User &U);

/// Returns whether classic CodeGen has declared \p Symbol from no declaration
/// that it could call, and so without the attributes that all others get. Only
/// the calls describe such a function.
bool isRuntimeFunction(const llvm::GlobalValue &Symbol);
/// Returns whether the name of \p Symbol depends on the order of emission.
bool isAnonymous(const llvm::GlobalValue &Symbol);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_TRAITS_H
