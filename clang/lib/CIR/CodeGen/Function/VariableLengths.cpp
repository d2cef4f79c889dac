//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Evaluates the lengths in variably modified types, and the sizes that depend
// on them.
//
//===----------------------------------------------------------------------===//

#include "VariableLengths.h"
#include "Checks/Checks.h"
#include "Debug/DebugInfo.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

static void emitLength(FunctionGen &f, const Expr *e) {
  if (!e || f.lengths.contains(e))
    return;
  // A slot can be seen from anywhere, which a value made in a region cannot.
  mlir::Type type = f.module.types.sizeType;
  llvm::Align align = f.module.types.layout.getAlign(type);
  Address slot = {f.scopes.addFunctionSlot(type, align, "__vla_expr"), align};
  Value length = emitValue(f, e);
  checkLength(f, e, length);
  f.builder.createStore(f.builder.createIntCast(length, type), slot);
  f.lengths[e] = slot;
}

void CIRGen::emitLengths(FunctionGen &f, QualType type) {
  while (type->isVariablyModifiedType()) {
    const Type *t = type.getTypePtr();
    // The lengths behind a name were evaluated where it was declared.
    if (isa<TypedefType, DeducedType>(t))
      return;
    if (const auto *typeOf = dyn_cast<TypeOfExprType>(t))
      return emitIgnored(f, typeOf->getUnderlyingExpr());
    if (const auto *array = dyn_cast<VariableArrayType>(t))
      emitLength(f, array->getSizeExpr());

    if (const auto *array = dyn_cast<ArrayType>(t))
      type = array->getElementType();
    else if (const auto *function = dyn_cast<FunctionType>(t))
      type = function->getReturnType();
    else if (const auto *atomic = dyn_cast<AtomicType>(t))
      type = atomic->getValueType();
    else if (isa<PointerType>(t))
      type = t->getPointeeType();
    else if (QualType plainer = type.getSingleStepDesugaredType(f.ast);
             plainer != type)
      type = plainer;
    else
      return;
  }
}

void CIRGen::emitCastType(FunctionGen &f, QualType type) {
  f.module.attributes.check(type);
  emitLengths(f, type);
  if (f.module.debug)
    f.module.debug->noteType(type);
}

Value CIRGen::getLength(FunctionGen &f, const VariableArrayType *array) {
  if (Address slot = f.lengths.lookup(array->getSizeExpr()))
    return f.builder.createLoad(slot);
  f.module.unsupported(f.module.current,
                       "an array length that was never evaluated");
  return f.getSize(1);
}

static Value multiplySizes(FunctionGen &f, Value lhs, Value rhs) {
  auto product = f.builder.createBinary<cir::MulOp>(lhs, rhs);
  product.setNoUnsignedWrap(true);
  return product;
}

Value CIRGen::getElementCount(FunctionGen &f, QualType type) {
  Value count;
  for (; const VariableArrayType *array = f.ast.getAsVariableArrayType(type);
       type = array->getElementType()) {
    Value length = getLength(f, array);
    count = count ? multiplySizes(f, count, length) : length;
  }
  return count;
}

Value CIRGen::getByteSize(FunctionGen &f, QualType type) {
  if (!type->isVariableArrayType())
    return f.getSize(f.module.getSize(type));
  Value count = getElementCount(f, type);
  return multiplySizes(
      f, count, f.getSize(f.module.types.layout.getSize(f.getType(type))));
}
