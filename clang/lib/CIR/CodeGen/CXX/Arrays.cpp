//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the loops over arrays of objects.
//
//===----------------------------------------------------------------------===//

#include "Arrays.h"
#include "Expr/Expressions.h"
#include "Function/VariableLengths.h"
#include "Module/Constants.h"
#include "Objects.h"

using namespace clang;
using namespace clang::CIRGen;

Elements CIRGen::flatten(FunctionGen &f, const Elements &elements) {
  const ConstantArrayType *array = f.ast.getAsConstantArrayType(elements.type);
  if (!array)
    return elements;
  QualType type = f.ast.getBaseElementType(array);
  return {f.builder.retype(elements.first, f.getType(type)), type,
          f.builder.createBinary<cir::MulOp>(
              elements.count,
              f.getSize(f.ast.getConstantArrayElementCount(array)))};
}

Elements CIRGen::getElements(FunctionGen &f, const Place &array) {
  QualType type = array.type;
  if (const ConstantArrayType *fixed = f.ast.getAsConstantArrayType(type)) {
    type = f.ast.getBaseElementType(type);
    return {f.builder.retype(array.address, f.getType(type)), type,
            f.getSize(f.ast.getConstantArrayElementCount(fixed))};
  }
  // A flexible array member has no elements of its own.
  if (type->isIncompleteArrayType()) {
    type = f.ast.getBaseElementType(type);
    return {f.builder.retype(array.address, f.getType(type)), type,
            f.getSize(0)};
  }
  while (const VariableArrayType *variable = f.ast.getAsVariableArrayType(type))
    type = variable->getElementType();
  return flatten(f, {array.address, type, getElementCount(f, array.type)});
}

static Place getElement(FunctionGen &f, const Elements &elements, Value index) {
  return {{f.builder.createStride(elements.first.pointer, index),
           llvm::commonAlignment(elements.first.align,
                                 f.module.getSize(elements.type))},
          elements.type};
}

static Address createCounter(FunctionGen &f, Value start) {
  Address counter = f.createTemporary(f.ast.getSizeType(), "index");
  f.builder.createStore(start, counter);
  return counter;
}

//===----------------------------------------------------------------------===//
// Destruction
//===----------------------------------------------------------------------===//

/// Destroys as many elements as \p remaining counts, and counts it down.
static void destroyRemaining(FunctionGen &f, const Elements &elements,
                             Address remaining) {
  Builder &builder = f.builder;
  builder.createWhile(
      [&] {
        return convert(f, builder.createLoad(remaining), builder.boolType);
      },
      [&] {
        Value index =
            builder.createUnary<cir::DecOp>(builder.createLoad(remaining));
        builder.createStore(index, remaining);
        emitDestroy(f, getElement(f, elements, index).address, elements.type);
      });
}

void CIRGen::destroyElements(FunctionGen &f, const Elements &nested) {
  Elements elements = flatten(f, nested);
  FullExpression scope(f);
  Address remaining = createCounter(f, elements.count);
  f.scopes.push([&] { destroyRemaining(f, elements, remaining); },
                cir::CleanupKind::EH);
  destroyRemaining(f, elements, remaining);
}

//===----------------------------------------------------------------------===//
// Construction
//===----------------------------------------------------------------------===//

namespace {

/// Constructs the elements in order, and counts those that exist.
class ArrayWriter {
public:
  ArrayWriter(FunctionGen &f, const Elements &elements);
  ArrayWriter(const ArrayWriter &) = delete;
  ~ArrayWriter() {
    if (cleanup)
      f.scopes.deactivate(*cleanup);
  }

  void add(const Expr *init);
  void
  fillRest(llvm::function_ref<void(const Place &, Value index)> initialize);
  Elements getRest();

private:
  FunctionGen &f;
  const Elements elements;
  uint64_t numAdded = 0;
  const Address built;
  std::optional<CleanupHandle> cleanup;
};

} // namespace

ArrayWriter::ArrayWriter(FunctionGen &f, const Elements &elements)
    : f(f), elements(elements), built(createCounter(f, f.getSize(0))) {
  if (elements.type.isDestructedType())
    cleanup = f.scopes.push([&f, elements, built = built] {
      destroyElements(
          f, {elements.first, elements.type, f.builder.createLoad(built)});
    });
}

void ArrayWriter::add(const Expr *init) {
  Place element = getElement(f, elements, f.getSize(numAdded));
  element.address.align = llvm::commonAlignment(
      elements.first.align, numAdded * f.module.getSize(elements.type));
  emitInit(f, init, element);
  ++numAdded;
  if (cleanup)
    f.builder.createStore(f.getSize(numAdded), built);
}

void ArrayWriter::fillRest(
    llvm::function_ref<void(const Place &, Value)> initialize) {
  Builder &builder = f.builder;
  if (numAdded && !cleanup)
    builder.createStore(f.getSize(numAdded), built);
  builder.createWhile(
      [&] {
        return builder.createCompare(cir::CmpOpKind::ne,
                                     builder.createLoad(built), elements.count);
      },
      [&] {
        Value index = builder.createLoad(built);
        f.scopes.enter(/*ownsRegion=*/true);
        initialize(getElement(f, elements, index), index);
        // The element exists by the time that its temporaries are destroyed.
        builder.createStore(builder.createUnary<cir::IncOp>(index), built);
        f.scopes.leave();
      });
}

Elements ArrayWriter::getRest() {
  Value skipped = f.getSize(numAdded);
  return {getElement(f, elements, skipped).address, elements.type,
          f.builder.createBinary<cir::SubOp>(elements.count, skipped)};
}

void CIRGen::fillElements(FunctionGen &f, const Elements &elements,
                          llvm::function_ref<void(const Place &)> initialize) {
  ArrayWriter(f, elements).fillRest([&](const Place &element, Value) {
    initialize(element);
  });
}

/// Returns the constructor call that \p filler comes down to, or null.
static const CXXConstructExpr *asConstruction(const Expr *filler) {
  const auto *list = dyn_cast<InitListExpr>(filler);
  return list && !list->getNumInits() && list->hasArrayFiller()
             ? asConstruction(list->getArrayFiller())
             : dyn_cast<CXXConstructExpr>(filler);
}

void CIRGen::emitElementList(FunctionGen &f, const InitListExpr *list,
                             const Elements &elements, bool isAllocated) {
  ArrayWriter writer(f, elements);
  forEachElement(list,
                 [&](const Expr *init) { return writer.add(init), true; });
  const Expr *filler = list->getArrayFiller();
  if (!filler || keepsRest(list))
    return;
  if (isZeroInit(f, filler)) {
    Elements rest = writer.getRest();
    f.builder.createMemSet(
        rest.first, f.builder.getZero(f.builder.byteType),
        f.builder.createBinary<cir::MulOp>(
            rest.count, f.getSize(f.module.getSize(rest.type))));
  } else if (const CXXConstructExpr *construction =
                 isAllocated ? asConstruction(filler) : nullptr) {
    // As in stock Clang, a throw destroys these before the list's temporaries.
    fillElements(f, flatten(f, writer.getRest()), [&](const Place &element) {
      emitConstruction(f, construction, element);
    });
  } else {
    writer.fillRest(
        [&](const Place &element, Value) { emitInit(f, filler, element); });
  }
}

/// Returns whether \p e copies an element byte for byte.
static bool isPlainCopy(const Expr *e) {
  if (const auto *loop = dyn_cast<ArrayInitLoopExpr>(e))
    return isPlainCopy(loop->getSubExpr());
  const auto *construction = dyn_cast<CXXConstructExpr>(e);
  return construction ? construction->getConstructor()->isTrivial()
                      : e->getType()->isScalarType();
}

void CIRGen::emitArrayCopy(FunctionGen &f, const ArrayInitLoopExpr *e,
                           const Place &dest) {
  const OpaqueValueExpr *source = e->getCommonExpr();
  bindOpaqueValue(f, source);
  if (isPlainCopy(e))
    return copy(f, dest, emitPlace(f, source));
  QualType type = f.ast.getAsArrayType(dest.type)->getElementType();
  ArrayWriter(f, {f.builder.retype(dest.address, f.getType(type)), type,
                  f.getSize(e->getArraySize().getZExtValue())})
      .fillRest([&](const Place &element, Value index) {
        llvm::SaveAndRestore restore(f.arrayIndex, index);
        emitInit(f, e->getSubExpr(), element);
      });
}
