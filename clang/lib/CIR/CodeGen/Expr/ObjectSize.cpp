//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How many bytes lie behind a pointer: from the AST, from `pass_object_size`
// and `counted_by`, or else as far as the optimiser can tell.
//
//===----------------------------------------------------------------------===//

#include "Builtins/Builtins.h"
#include "CountedBy.h"
#include "Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

/// The bits of the second argument of `__builtin_object_size`.
enum : uint8_t { OfSubobject = 1, AtLeast = 2 };

/// Returns what the caller passed for the parameter \p e, if that answers a
/// question of \p kind.
static Value findPassedSize(FunctionGen &f, const Expr *e, unsigned kind) {
  const auto *ref = dyn_cast<DeclRefExpr>(e->IgnoreParenImpCasts());
  const auto *param = ref ? dyn_cast<ParmVarDecl>(ref->getDecl()) : nullptr;
  const auto *attr = param ? param->getAttr<PassObjectSizeAttr>() : nullptr;
  if (!attr)
    return {};
  // The whole object is no smaller than a subobject.
  unsigned passed = attr->getType();
  bool answers = passed == kind || (passed == 0 && kind == OfSubobject) ||
                 (passed == (AtLeast | OfSubobject) && kind == AtLeast);
  return answers ? f.objectSizes.lookup(param) : Value();
}

Value CIRGen::emitObjectSize(FunctionGen &f, const Expr *e, unsigned kind,
                             bool isDynamic, Value pointer) {
  if (uint64_t size; e->tryEvaluateObjectSize(size, f.ast, kind))
    return f.getSize(size);
  if (Value passed = findPassedSize(f, e, kind))
    return passed;
  // LLVM knows no subobjects, and the operand must not be evaluated.
  if (kind == (AtLeast | OfSubobject) || (!pointer && e->HasSideEffects(f.ast)))
    return f.builder.getInt(f.module.types.sizeType, kind & AtLeast ? 0 : -1);
  if (Value counted = isDynamic ? tryCountedSize(f, e) : Value())
    return counted;

  auto op = f.builder.make<cir::ObjSizeOp>(f.module.types.sizeType,
                                           pointer ? pointer : emitValue(f, e));
  op.setMin(kind & AtLeast);
  op.setNullunknown(true);
  op.setDynamic(isDynamic);
  return op;
}
