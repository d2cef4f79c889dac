//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The attributes of wire arguments and results.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_WIREATTRIBUTES_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_WIREATTRIBUTES_H

#include "WirePlan.h"

namespace cir::callconv {

/// The `arg_attrs` and `res_attrs` of a function or call. Either may be null.
struct SignatureAttrs {
  mlir::ArrayAttr args, result;
};

/// Moves source attributes to their wire arguments and adds the ABI's own.
/// Each answer is worked out once.
class WireAttributes {
public:
  WireAttributes(mlir::ModuleOp module, const Layout &layout, Style style)
      : builder(module), layout(layout), style(style),
        addsNoUndef(
            getLoweringOption(module, "enable_noundef_attrs").value_or(true)) {}

  /// Gives \p op, a function or a call, the attributes of its wire form.
  template <typename OpT>
  void apply(OpT op, const WirePlan &plan, bool isDefinition = false) {
    SignatureAttrs wire =
        get(plan, {op.getArgAttrsAttr(), op.getResAttrsAttr()}, isDefinition);
    op.setArgAttrsAttr(wire.args);
    op.setResAttrsAttr(wire.result);
    widenEffects(op, plan);
  }

private:
  void widenEffects(mlir::Operation *op, const WirePlan &plan);
  SignatureAttrs get(const WirePlan &plan, SignatureAttrs source,
                     bool isDefinition);
  mlir::DictionaryAttr forSRet(const ValuePlan &result, bool isDefinition);
  mlir::DictionaryAttr forResult(const ValuePlan &result,
                                 mlir::DictionaryAttr source);
  mlir::DictionaryAttr forArg(const ValuePlan &arg,
                              mlir::DictionaryAttr source);
  void addIndirect(mlir::NamedAttrList &attrs, const ValuePlan &arg);
  void addInRegister(mlir::NamedAttrList &attrs, const ArgClassification &info);
  void addFlag(mlir::NamedAttrList &attrs, llvm::StringRef name);

  mlir::Builder builder;
  const Layout &layout;
  Style style;
  bool addsNoUndef;
  using Key =
      std::tuple<const WirePlan *, mlir::Attribute, mlir::Attribute, unsigned>;
  llvm::DenseMap<Key, SignatureAttrs> cache;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_WIREATTRIBUTES_H
