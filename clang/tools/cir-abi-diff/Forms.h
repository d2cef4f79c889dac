//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Writes what another object file can observe of a function, a call or a
// global. Two things agree if their forms are the same text.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_FORMS_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_FORMS_H

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace strut::abidiff {

/// Spells \p Type with its structs written out, since their names mean nothing.
std::string getTypeForm(llvm::Type *Type);
/// Returns whether \p Attr, one of \p All, says how its value is passed.
bool isABIAttribute(llvm::Attribute Attr, llvm::AttributeSet All);

class FormWriter {
public:
  /// With \p AllAttributes, hints for the optimiser count as well.
  explicit FormWriter(bool AllAttributes) : AllAttributes(AllAttributes) {}

  /// A \p Brief form lacks a function's signature, and a variable's alignment.
  std::string getForm(const llvm::GlobalValue &Symbol, bool Brief) const;
  std::string getForm(const llvm::CallBase &Call) const;

private:
  std::string getAttributes(llvm::AttributeSet Attrs,
                            const llvm::DataLayout &Layout) const;
  std::string getSignature(llvm::FunctionType *Type,
                           llvm::ArrayRef<llvm::Type *> Args,
                           llvm::AttributeList Attrs, unsigned Convention,
                           const llvm::DataLayout &Layout) const;

  bool AllAttributes;
};

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_FORMS_H
