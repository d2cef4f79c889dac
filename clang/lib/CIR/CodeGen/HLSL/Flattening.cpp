//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Casts, constructors and lists, which all take values apart into scalars and
// put those together as another type.
//
//===----------------------------------------------------------------------===//

#include "Expr/Expressions.h"
#include "Lvalues.h"
#include "Module/Constants.h"
#include "Shader.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using shader::Shape;

/// Visits the numbers and the resources in \p place, in order.
static void forEachLeaf(FunctionGen &f, const Place &place,
                        llvm::function_ref<void(const Place &)> visit) {
  if (Shape::of(place.type) || shader::Resource::of(place.type))
    return visit(place);
  if (shader::countLeaves(place.type) == 0)
    return;
  if (const ConstantArrayType *array =
          f.ast.getAsConstantArrayType(place.type)) {
    for (uint64_t index : llvm::seq(array->getZExtSize()))
      forEachLeaf(f, getElement(f, place, Number::getUInt(f, index)), visit);
    return;
  }
  forEachPart(f, place,
              [&](const Place &part) { forEachLeaf(f, part, visit); });
}

namespace {

/// Scalars on their way from one value to another. A vector that goes into one
/// of its size stays whole.
class Stream {
public:
  explicit Stream(FunctionGen &f) : f(f) {}

  void add(const Rows &rows) { llvm::append_range(pieces, rows); }
  void add(const Place &source);
  /// Makes the one scalar last for ever.
  void repeat() { repeats = true; }
  Rows take(QualType type, const Place &dest);
  Number takeScalar();
  bool isEmpty() const { return next == pieces.size(); }

private:
  Number takeRow(const Shape &shape);

  FunctionGen &f;
  /// A resource is its pointers.
  Rows pieces;
  size_t next = 0;
  unsigned lane = 0;
  bool repeats = false;
};

} // namespace

void Stream::add(const Place &source) {
  forEachLeaf(f, source, [&](const Place &leaf) {
    if (Shape::of(leaf.type))
      return add(loadRows(f, leaf));
    forEachRow(f, leaf.address, [&](Address pointer) {
      pieces.emplace_back(f, f.builder.createLoad(pointer));
    });
  });
}

Number Stream::takeScalar() {
  Number scalar = pieces[next][lane];
  if (!repeats && ++lane == pieces[next].size())
    ++next, lane = 0;
  return scalar;
}

Number Stream::takeRow(const Shape &shape) {
  if (repeats)
    return pieces[0].to(shape.Element).resize(shape.Columns);
  if (unsigned end = lane + shape.Columns; end <= pieces[next].size()) {
    Number row = pieces[next].pick(llvm::to_vector(llvm::seq(lane, end)));
    lane = end % pieces[next].size();
    next += lane == 0;
    return row.to(shape.Element);
  }
  Rows lanes;
  while (lanes.size() != shape.Columns)
    lanes.push_back(takeScalar().to(shape.Element));
  return Number::join(lanes);
}

Rows Stream::take(QualType type, const Place &dest) {
  Rows rows;
  if (Shape shape = Shape::of(type)) {
    while (rows.size() != shape.Rows)
      rows.push_back(takeRow(shape));
    return rows;
  }
  forEachLeaf(f, dest, [&](const Place &leaf) {
    if (Shape::of(leaf.type))
      return storeRows(f, take(leaf.type, leaf), leaf);
    forEachRow(f, leaf.address, [&](Address pointer) {
      f.builder.createStore(takeScalar(), pointer);
    });
  });
  return rows;
}

Rows CIRGen::hlsl::convertRows(FunctionGen &f, const Rows &rows, QualType from,
                               QualType to) {
  Shape source = Shape::of(from), target = Shape::of(to);
  Stream stream(f);
  // A smaller matrix is the upper left corner.
  bool isCorner = source.Form == Shape::Matrix &&
                  target.Form == Shape::Matrix && source.size() > 1;
  for (Number row : rows)
    stream.add({isCorner ? row.resize(target.Columns) : row});
  if (source.size() == 1)
    stream.repeat();
  return stream.take(to, {});
}

void CIRGen::hlsl::convertObject(FunctionGen &f, const Place &source,
                                 const Place &dest) {
  if (source.address.getElementType() == dest.address.getElementType())
    return copy(f, dest, source);
  Stream stream(f);
  stream.add(source);
  if (Rows rows = stream.take(dest.type, dest); !rows.empty())
    storeRows(f, rows, dest);
}

Rows CIRGen::hlsl::flatten(FunctionGen &f, llvm::ArrayRef<const Expr *> items,
                           QualType type, const Place &dest) {
  Stream stream(f);
  for (const Expr *item : items) {
    if (Shape::of(item->getType()))
      stream.add(emitRows(f, item));
    else
      stream.add({emitStableAggregate(f, item), item->getType()});
  }
  if (items.size() == 1 && Shape::of(items[0]->getType()) &&
      Shape::of(items[0]->getType()).size() == 1)
    stream.repeat();
  return stream.take(type, dest);
}

Rows CIRGen::hlsl::flatten(FunctionGen &f, const Rows &scalars, QualType type,
                           const Place &dest) {
  Stream stream(f);
  stream.add(scalars);
  return stream.take(type, dest);
}

Rows CIRGen::hlsl::getScalars(FunctionGen &f, const Place &source) {
  Stream stream(f);
  stream.add(source);
  Rows scalars;
  while (!stream.isEmpty())
    scalars.push_back(stream.takeScalar());
  return scalars;
}

static mlir::TypedAttr buildConstant(ModuleGen &module, mlir::Type type,
                                     llvm::ArrayRef<APValue> &scalars) {
  llvm::SmallVector<mlir::Attribute> parts;
  auto take = [&](mlir::Type part, uint64_t count) {
    while (count--)
      parts.push_back(buildConstant(module, part, scalars));
    return module.attrs.getArrayAttr(parts);
  };
  if (auto vector = mlir::dyn_cast<cir::VectorType>(type))
    return cir::ConstVectorAttr::get(
        vector, take(vector.getElementType(), vector.getSize()));
  if (auto array = mlir::dyn_cast<cir::ArrayType>(type))
    return cir::ConstArrayAttr::get(
        array, take(array.getElementType(), array.getSize()));
  if (auto record = mlir::dyn_cast<cir::RecordType>(type)) {
    for (mlir::Type member : record.getMembers())
      parts.push_back(buildConstant(module, member, scalars));
    return cir::ConstRecordAttr::get(record, module.attrs.getArrayAttr(parts));
  }
  const APValue &scalar = scalars.consume_front();
  if (scalar.isFloat())
    return cir::FPAttr::get(type, scalar.getFloat());
  if (auto boolean = mlir::dyn_cast<cir::BoolType>(type))
    return cir::BoolAttr::get(boolean, !scalar.getInt().isZero());
  return cir::IntAttr::get(type, scalar.getInt());
}

static bool hasBitField(QualType type) {
  const CXXRecordDecl *record =
      type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record &&
         (llvm::any_of(
              record->bases(),
              [](auto &base) { return hasBitField(base.getType()); }) ||
          llvm::any_of(record->fields(), [](const FieldDecl *field) {
            return field->isBitField() || hasBitField(field->getType());
          }));
}

mlir::TypedAttr CIRGen::hlsl::getConstant(ModuleGen &module,
                                          llvm::ArrayRef<APValue> scalars,
                                          QualType type) {
  if (hasBitField(type))
    return {};
  return buildConstant(module, module.types.get(type), scalars);
}
