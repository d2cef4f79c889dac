//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds what swizzles, subscripts and names stand for, and reads and writes it.
//
//===----------------------------------------------------------------------===//

#include "Expr/Expressions.h"
#include "Shader.h"
#include "ShaderGen.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using shader::Annotation;
using shader::getBuiltinName;
using shader::Shape;

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

Address CIRGen::hlsl::getElement(FunctionGen &f, Address array, Value index) {
  // A vector's lanes are addressed as those of an array.
  if (auto vector = mlir::dyn_cast<cir::VectorType>(array.getElementType()))
    array = f.builder.retype(
        array, cir::ArrayType::get(vector.getElementType(), vector.getSize()));
  mlir::Type element =
      mlir::cast<cir::ArrayType>(array.getElementType()).getElementType();
  return {f.builder.make<cir::GetElementOp>(cir::PointerType::get(element),
                                            {array.pointer, index}),
          llvm::Align(1)};
}

Place CIRGen::hlsl::getElement(FunctionGen &f, const Place &array,
                               Value index) {
  return {getElement(f, array.address, index),
          f.ast.getAsArrayType(array.type)->getElementType()};
}

static Address getRow(FunctionGen &f, const Place &place, unsigned row) {
  return place.type->isMatrixType()
             ? getElement(f, place.address, Number::getUInt(f, row))
             : place.address;
}

Rows CIRGen::hlsl::loadRows(FunctionGen &f, const Place &place) {
  if (!place.type->isMatrixType())
    return {{f, load(f, place)}};
  Rows rows;
  for (unsigned row : llvm::seq(Shape::of(place.type).Rows))
    rows.emplace_back(f, f.builder.createLoad(getRow(f, place, row)));
  return rows;
}

void CIRGen::hlsl::storeRows(FunctionGen &f, const Rows &rows,
                             const Place &place) {
  if (!place.type->isMatrixType())
    return void(store(f, rows[0], place));
  for (auto [index, row] : llvm::enumerate(rows))
    f.builder.createStore(row, getRow(f, place, index));
}

void CIRGen::hlsl::forEachRow(FunctionGen &f, Address object,
                              llvm::function_ref<void(Address)> visit) {
  mlir::Type type = object.getElementType();
  if (auto array = mlir::dyn_cast<cir::ArrayType>(type)) {
    for (uint64_t index : llvm::seq(array.getSize()))
      forEachRow(f, getElement(f, object, Number::getUInt(f, index)), visit);
  } else if (auto record = mlir::dyn_cast<cir::RecordType>(type)) {
    for (unsigned index : llvm::seq(record.getMembers().size()))
      forEachRow(
          f,
          f.builder.createMember(object, index, 0, f.builder.getStringAttr("")),
          visit);
  } else {
    visit(object);
  }
}

void CIRGen::hlsl::forEachPart(FunctionGen &f, const Place &record,
                               llvm::function_ref<void(const Place &)> visit) {
  shader::forEachMember(
      *record.type->getAsCXXRecordDecl(),
      [&](QualType type, const FieldDecl *field) {
        visit(field ? getField(f, record, field)
                    : getBase(f, record, type->getAsCXXRecordDecl()));
      });
}

QualType CIRGen::hlsl::getArrayOf(const ASTContext &ast, QualType element,
                                  uint64_t count) {
  return ast.getConstantArrayType(element, llvm::APInt(64, count), nullptr,
                                  ArraySizeModifier::Normal, 0);
}

static Number fence(Number value) {
  return value.isFloat() ? value.call("arithmetic.fence") : value;
}

static void fence(FunctionGen &f, const Place &place) {
  forEachRow(f, place.address, [&](Address row) {
    if (cir::isFloat(cir::getScalarType(row.getElementType())))
      f.builder.createStore(fence({f, f.builder.createLoad(row)}), row);
  });
}

/// Applies the `precise` of the fields in \p place.
static void fenceFields(FunctionGen &f, const Place &place) {
  const CXXRecordDecl *record = place.type->getAsCXXRecordDecl();
  if (!record || shader::Resource::of(place.type))
    return;
  for (const FieldDecl *field : record->fields())
    if (field->hasAttrs() || field->getType()->isRecordType())
      applyPrecise(f, field, getField(f, place, field));
}

void CIRGen::hlsl::applyPrecise(FunctionGen &f, const Decl *decl,
                                const Place &place) {
  if (Annotation::of(*decl, "precise"))
    fence(f, place);
  else if (f.module.shader->hasPrecise)
    fenceFields(f, place);
}

//===----------------------------------------------------------------------===//
// Finding lvalues
//===----------------------------------------------------------------------===//

static Lvalue emitSwizzle(FunctionGen &f, const CallExpr *e) {
  Lvalue part = emitLvalue(f, e->getArg(0));
  if (part.index && e->getNumArgs() == 2)
    return part;
  // It repeats a lane that is chosen at run time, so it is only read.
  if (part.index)
    part = {part.type, part.type, {}, {}, read(f, part)};
  llvm::SmallVector<unsigned, 4> picks;
  for (const Expr *arg : llvm::drop_begin(e->arguments())) {
    unsigned pick = arg->EvaluateKnownConstInt(f.ast).getZExtValue();
    picks.push_back(part.picks.empty() ? pick : part.picks[pick]);
  }
  part.picks = picks;
  part.type = e->getType();
  return part;
}

static Lvalue emitSubscript(FunctionGen &f, const CallExpr *e) {
  if (std::optional<Place> bound = f.module.shader->uniforms.tryEmitBound(f, e))
    return Lvalue::of(*bound);
  Lvalue part = emitLvalue(f, e->getArg(0));
  if (!part.type->isVectorType()) {
    Address array = toPlace(f, part).address;
    Lvalue element = Lvalue::of(
        {getElement(f, array, emitValue(f, e->getArg(1))), e->getType()});
    element.isPrivate = part.isPrivate;
    element.isPrecise = part.isPrecise;
    return element;
  }
  unsigned lanes = Shape::of(part.type).size();
  part.type = e->getType();
  llvm::SmallVector<APValue, 1> known;
  // An instantiation may have an index that is out of range.
  if (!f.module.shader->folder.fold(e->getArg(1), known) ||
      known[0].getInt().uge(lanes)) {
    part.index = {f, emitValue(f, e->getArg(1))};
    return part;
  }
  unsigned lane = known[0].getInt().getZExtValue();
  part.picks = {part.picks.empty() ? lane : part.picks[lane]};
  return part;
}

/// Returns the object that \p e is a member or a base of, or null.
static const Expr *getEnclosing(const Expr *e) {
  if (const auto *member = dyn_cast<MemberExpr>(e))
    return isa<FieldDecl>(member->getMemberDecl()) ? member->getBase()
                                                   : nullptr;
  if (const auto *cast = dyn_cast<CastExpr>(e))
    return cast->getSubExpr();
  return llvm::is_contained({"[]", "swizzle"}, getBuiltinName(e))
             ? cast<CallExpr>(e)->getArg(0)
             : nullptr;
}

static std::optional<Lvalue> tryEmitOutput(FunctionGen &f, const Expr *e,
                                           bool isWritten) {
  for (EntryPoint &entry : f.module.shader->entries)
    if (std::optional<Lvalue> output = entry.tryEmitOutput(f, e, isWritten))
      return output;
  return std::nullopt;
}

Lvalue CIRGen::hlsl::emitLvalue(FunctionGen &f, const Expr *e) {
  if (std::optional<Lvalue> output = tryEmitOutput(f, e, /*isWritten=*/false))
    return *output;
  e = e->IgnoreParens();
  llvm::StringRef name = getBuiltinName(e);
  const auto *call = dyn_cast<CallExpr>(e);
  QualType type = e->getType();
  if (name == "swizzle")
    return emitSwizzle(f, call);
  if (name == "[]")
    return emitSubscript(f, call);
  if (name == "element" || name == "texel") {
    Value descriptor =
        f.module.shader->uniforms.emitHandle(f, call->getArg(0)).descriptor;
    Number position(f, emitValue(f, call->getArg(1)));
    if (name == "element")
      return Lvalue::of(getBufferElement(f, descriptor, type, position));
    return {type,
            type,
            {},
            Texel{*shader::Resource::of(call->getArg(0)->getType()),
                  descriptor,
                  position,
                  {f, emitValue(f, call->getArg(2))}}};
  }
  if (Value known = isa<DeclRefExpr>(e) ? tryEmitValue(f, e) : Value())
    return {type, type, {}, {}, {{f, known}}};
  if (!e->isGLValue() && Shape::of(type))
    return {type, type, {}, {}, emitRows(f, e)};

  Lvalue object = Lvalue::of(emitPlace(f, e));
  for (; e; e = getEnclosing(e)) {
    e = e->IgnoreParens();
    const auto *member = dyn_cast<MemberExpr>(e);
    const auto *named = dyn_cast<DeclRefExpr>(e);
    const ValueDecl *decl = member  ? member->getMemberDecl()
                            : named ? named->getDecl()
                                    : nullptr;
    object.isPrecise |= decl && Annotation::of(*decl, "precise");
    if (const auto *variable = dyn_cast_or_null<VarDecl>(decl))
      object.isPrivate =
          shader::getStorage(*variable) <= shader::Storage::Static &&
          !Annotation::of(*variable, "groupshared") &&
          !(f.module.shader->options.IsDXC &&
            variable->getType()->isReferenceType());
  }
  return object;
}

Lvalue CIRGen::hlsl::emitTarget(FunctionGen &f, const Expr *e) {
  if (shader::givesItsTarget(e))
    return emitAssigned(f, cast<CallExpr>(e->IgnoreParens()));
  if (std::optional<Lvalue> output = tryEmitOutput(f, e, /*isWritten=*/true))
    return *output;
  Lvalue target = emitLvalue(f, e);
  for (const Expr *part = e; part && !target.texel; part = getEnclosing(part))
    if (getBuiltinName(part = part->IgnoreParens()) == "texel")
      f.module.error(e->getExprLoc(),
                     "a texel that is a struct, an array or a matrix can only "
                     "be written whole");
  return target;
}

//===----------------------------------------------------------------------===//
// Reading and writing
//===----------------------------------------------------------------------===//

static Rows readWhole(FunctionGen &f, const Lvalue &source) {
  if (source.texel)
    return flatten(f, {readTexel(f, *source.texel)}, source.whole, {});
  return source.value.empty() ? loadRows(f, source.object) : source.value;
}

static Number pick(const Rows &whole, llvm::ArrayRef<unsigned> picks) {
  if (whole.size() == 1)
    return whole[0].pick(picks);
  unsigned columns = whole[0].size();
  return Number::join(llvm::map_to_vector(
      picks, [&](unsigned at) { return whole[at / columns][at % columns]; }));
}

Rows CIRGen::hlsl::read(FunctionGen &f, const Lvalue &source) {
  Rows rows = readWhole(f, source);
  if (!source.picks.empty())
    rows = {pick(rows, source.picks)};
  if (source.index && rows[0].size() > 1)
    rows[0] = {f, f.builder.make<cir::VecExtractOp>(rows[0].getElement(),
                                                    {rows[0], source.index})};
  return rows;
}

static Address getScalar(FunctionGen &f, const Place &whole, unsigned at) {
  unsigned columns = Shape::of(whole.type).Columns;
  Address row = getRow(f, whole, at / columns);
  return columns == 1 ? row
                      : getElement(f, row, Number::getUInt(f, at % columns));
}

Value CIRGen::hlsl::getAddress(FunctionGen &f, const Lvalue &scalar) {
  if (!scalar.object.address || scalar.object.kind != Place::Object ||
      (scalar.index && !scalar.picks.empty()))
    return {};
  unsigned lanes = Shape::of(scalar.whole).size();
  if (scalar.index && lanes > 1)
    return getElement(f, scalar.object.address,
                      scalar.index.call("umin", scalar.index.like(lanes - 1)))
        .pointer;
  return getScalar(f, scalar.object, scalar.picks.empty() ? 0 : scalar.picks[0])
      .pointer;
}

/// Writes only the lanes that are named, since other threads may own the rest.
static void writeLanes(FunctionGen &f, const Lvalue &target, Number value) {
  if (!target.index) {
    for (auto [lane, at] : llvm::enumerate(target.picks))
      f.builder.createStore(value[lane], getScalar(f, target.object, at));
    return;
  }
  if (target.picks.empty())
    return f.builder.createIf(
        target.index < Shape::of(target.whole).size(), [&] {
          f.builder.createStore(value, {getAddress(f, target), llvm::Align(1)});
        });
  for (auto [lane, at] : llvm::enumerate(target.picks))
    f.builder.createIf(target.index == lane, [&, at = at] {
      f.builder.createStore(value, getScalar(f, target.object, at));
    });
}

/// Negates the lane of \p value that goes to the second of \p target's whole.
static Number invertY(const Lvalue &target, Number value) {
  llvm::SmallVector<unsigned, 4> picks = target.picks;
  size_t y = picks.empty() ? 1 : llvm::find(picks, 1) - picks.begin();
  if (target.index)
    return select(target.index == y, -value, value);
  return y < value.size()
             ? value.replace(Number::getUInt(value.getFunction(), y), -value[y])
             : value;
}

void CIRGen::hlsl::write(FunctionGen &f, const Lvalue &target,
                         const Rows &value) {
  Rows rows = value;
  if (target.invertsY)
    rows[0] = invertY(target, rows[0]);
  if (target.onWritten)
    return storeRows(f, rows, target.object), target.onWritten();
  if (target.isPrecise)
    for (Number &row : rows)
      row = fence(row);
  bool isPart = target.index ||
                (!target.picks.empty() && Shape::of(target.whole).size() > 1);
  bool coversAll = !target.index && target.whole->isVectorType() &&
                   target.picks.size() == Shape::of(target.whole).size();
  if (isPart && !coversAll && !target.isPrivate && !target.texel)
    return writeLanes(f, target, rows[0]);
  if (isPart) {
    Number lanes = rows[0];
    rows = coversAll ? Rows{lanes} : readWhole(f, target);
    if (target.index)
      lanes = (target.picks.empty() ? rows[0] : pick(rows, target.picks))
                  .replace(target.index, lanes);
    if (target.picks.empty())
      rows[0] = lanes;
    for (auto [lane, at] : llvm::enumerate(target.picks)) {
      Number &row = rows[at / rows[0].size()];
      row = row.replace(Number::getUInt(f, at % row.size()), lanes[lane]);
    }
  }
  if (!target.texel)
    return storeRows(f, rows, target.object);
  Shape shape = Shape::of(target.whole);
  writeTexel(f, *target.texel,
             pick(rows, llvm::to_vector(llvm::seq(shape.size()))));
}

Place CIRGen::hlsl::toPlace(FunctionGen &f, const Lvalue &source) {
  if (source.object.address && source.picks.empty() && !source.index)
    return source.object;
  Place copy = f.createShortLived(source.type);
  if (Shape::of(source.type))
    storeRows(f, read(f, source), copy);
  else
    flatten(f, {readTexel(f, *source.texel)}, source.type, copy);
  return copy;
}

void CIRGen::hlsl::assign(FunctionGen &f, const Lvalue &target,
                          const Place &source) {
  if (Shape::of(target.type) && Shape::of(source.type))
    return write(f, target,
                 convertRows(f, loadRows(f, source), source.type, target.type));
  if (target.texel)
    return writeTexel(f, *target.texel, Number::join(getScalars(f, source)));
  convertObject(f, source, target.object);
  if (target.isPrecise)
    fence(f, target.object);
  else if (f.module.shader->hasPrecise)
    fenceFields(f, target.object);
  if (target.onWritten)
    target.onWritten();
}

/// Returns what an `out` or `inout` parameter stands for during the call.
static Place passForWriting(FunctionGen &f, const CallExpr *e, bool isRead) {
  Lvalue target = emitTarget(f, e->getArg(0));
  bool isSameType = f.ast.hasSameUnqualifiedType(target.type, e->getType());
  // DXC passes the address, which shows where other threads share the memory.
  if (f.module.shader->options.IsDXC && isSameType && !target.isPrivate &&
      target.object.address && target.object.kind == Place::Object &&
      target.picks.empty() && !target.index && !target.isPrecise &&
      !target.invertsY && !target.onWritten)
    return target.object;
  // Shaders rely on it that what the callee does not write keeps its value.
  isRead |= isSameType && target.isPrivate;
  Place copy = f.createShortLived(e->getType());
  if (isRead && Shape::of(target.type))
    storeRows(f, convertRows(f, read(f, target), target.type, copy.type), copy);
  else if (isRead)
    convertObject(f, toPlace(f, target), copy);
  f.module.shader->writebacks.emplace_back(target, copy);
  return copy;
}

std::optional<Place> CIRGen::hlsl::tryEmitPlace(FunctionGen &f, const Expr *e) {
  if (isa<CXXThisExpr>(e))
    return Place({f.thisValue, llvm::Align(1)}, e->getType());
  if (const auto *cast = dyn_cast<CastExpr>(e); cast && !cast->path_empty()) {
    Place place = emitPlace(f, cast->getSubExpr());
    for (const CXXBaseSpecifier *base : cast->path())
      place = getBase(f, place, base->getType()->getAsCXXRecordDecl());
    return place;
  }
  llvm::StringRef name = getBuiltinName(e);
  if (name == "unused")
    return f.createShortLived(e->getType());
  if (name == "out" || name == "inout")
    return passForWriting(f, cast<CallExpr>(e), name == "inout");
  if (!name.empty() && e->isGLValue())
    return toPlace(f, emitLvalue(f, e));
  if (std::optional<Lvalue> output = tryEmitOutput(f, e, /*isWritten=*/false))
    return output->object;
  if (isa<MemberExpr>(e))
    if (std::optional<Place> bound =
            f.module.shader->uniforms.tryEmitBound(f, e))
      return bound;
  return f.module.shader->globals.tryEmitVariable(f, e);
}
