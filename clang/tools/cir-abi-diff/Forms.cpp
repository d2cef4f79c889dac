//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The forms of types, signatures and symbols.
//
//===----------------------------------------------------------------------===//

#include "Forms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace strut;
using namespace strut::abidiff;

std::string abidiff::getTypeForm(Type *Type) {
  if (auto *Array = dyn_cast<ArrayType>(Type))
    return formatv("[{0} x {1}]", Array->getNumElements(),
                   getTypeForm(Array->getElementType()));
  auto *Struct = dyn_cast<StructType>(Type);
  if (!Struct)
    return to_string(*Type);
  std::string Body =
      "{ " + join(map_range(Struct->elements(), getTypeForm), ", ") + " }";
  return Struct->isPacked() ? "<" + Body + ">" : Body;
}

/// Returns whether the calling convention decides \p Attr.
bool abidiff::isABIAttribute(Attribute Attr, AttributeSet All) {
  if (Attr.isStringAttribute())
    return false;
  switch (Attr.getKindAsEnum()) {
  case Attribute::ByRef:
  case Attribute::ByVal:
  case Attribute::DeadOnReturn:
  case Attribute::InAlloca:
  case Attribute::InReg:
  case Attribute::Nest:
  case Attribute::NoExt:
  case Attribute::SExt:
  case Attribute::StackAlignment:
  case Attribute::StructRet:
  case Attribute::SwiftAsync:
  case Attribute::SwiftError:
  case Attribute::SwiftSelf:
  case Attribute::ZExt:
    return true;
  case Attribute::Alignment:
    return any_of(All, [](Attribute Other) { return Other.isTypeAttribute(); });
  default:
    return false;
  }
}

std::string FormWriter::getAttributes(AttributeSet Attrs,
                                      const DataLayout &Layout) const {
  std::string Text;
  for (Attribute Attr : Attrs) {
    if (!AllAttributes && !isABIAttribute(Attr, Attrs))
      continue;
    // The type of memory that is passed matters only for its size.
    if (Attr.isTypeAttribute())
      Text += formatv(" {0}({1} bytes)",
                      Attribute::getNameFromAttrKind(Attr.getKindAsEnum()),
                      Layout.getTypeAllocSize(Attr.getValueAsType()));
    else
      Text += " " + Attr.getAsString();
  }
  return Text;
}

/// \p Args may go on past the parameters of a variadic \p Type.
std::string FormWriter::getSignature(FunctionType *Type,
                                     ArrayRef<llvm::Type *> Args,
                                     AttributeList Attrs, unsigned Convention,
                                     const DataLayout &Layout) const {
  SmallVector<std::string> Items;
  for (auto [Index, Arg] : enumerate(Args))
    Items.push_back(getTypeForm(Arg) +
                    getAttributes(Attrs.getParamAttrs(Index), Layout));
  if (Type->isVarArg())
    Items.insert(Items.begin() + Type->getNumParams(), "...");
  std::string Text = getTypeForm(Type->getReturnType()) +
                     getAttributes(Attrs.getRetAttrs(), Layout) + " (" +
                     join(Items, ", ") + ")";
  return Convention == CallingConv::C ? Text
                                      : Text + " cc" + utostr(Convention);
}

std::string FormWriter::getForm(const CallBase &Call) const {
  SmallVector<Type *> Args;
  for (const Use &Arg : Call.args())
    Args.push_back(Arg->getType());
  return getSignature(Call.getFunctionType(), Args, Call.getAttributes(),
                      Call.getCallingConv(), Call.getDataLayout());
}

static std::string getLinkageForm(const GlobalValue &Symbol) {
  // These are in the order of their enumerations.
  static constexpr StringLiteral Linkages[] = {
      "external",  "available_externally",
      "linkonce",  "linkonce_odr",
      "weak",      "weak_odr",
      "appending", "internal",
      "private",   "extern_weak",
      "common"};
  static constexpr StringLiteral Visibilities[] = {"", " hidden", " protected"};
  static constexpr StringLiteral Storages[] = {"", " dllimport", " dllexport"};
  return (Linkages[Symbol.getLinkage()] + Visibilities[Symbol.getVisibility()] +
          Storages[Symbol.getDLLStorageClass()] +
          (Symbol.isThreadLocal() ? " thread_local" : ""))
      .str();
}

std::string FormWriter::getForm(const GlobalValue &Symbol, bool Brief) const {
  const DataLayout &Layout = Symbol.getDataLayout();
  std::string Text = (Symbol.isDeclaration() ? "declare " : "define ") +
                     getLinkageForm(Symbol);
  if (const auto *F = dyn_cast<Function>(&Symbol)) {
    if (Brief)
      return Text;
    Text +=
        " " + getSignature(F->getFunctionType(), F->getFunctionType()->params(),
                           F->getAttributes(), F->getCallingConv(), Layout);
    return F->getAlign() ? Text + ", align " + utostr(F->getAlign()->value())
                         : Text;
  }
  const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
  if (!Variable)
    return Text + (isa<GlobalAlias>(Symbol) ? " alias" : " ifunc");
  if (!Variable->getValueType()->isSized())
    return Text;
  Text +=
      formatv(", {0} bytes", Layout.getTypeAllocSize(Variable->getValueType()));
  if (!Brief)
    Text += ", align " + utostr(Variable->getPointerAlignment(Layout).value());
  return Text;
}
