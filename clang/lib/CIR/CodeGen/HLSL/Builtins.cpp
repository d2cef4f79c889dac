//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sends each call of a builtin to its row of the table, and emits HLSL's
// operators and assignments.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "Shader.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using shader::Annotation;
using shader::getBuiltinName;
using shader::Shape;

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

static Rows emitAssignment(BuiltinCall &call) {
  FunctionGen &f = call.f;
  const Expr *source = call.e->getArg(1);
  if (Shape::of(source->getType())) {
    Rows value = emitRows(f, source);
    const Lvalue &target = call.target = emitTarget(f, call.e->getArg(0));
    write(f, target, value);
    // A bit-field may have kept only some of the bits.
    return target.object.kind == Place::BitField ? read(f, target) : value;
  }
  // To find the target may change the source.
  Place value = {{}, source->getType()};
  if (call.e->getArg(0)->HasSideEffects(f.ast,
                                        /*IncludePossibleEffects=*/false))
    emitAggregate(f, source, value = f.createShortLived(source->getType()));
  else
    value.address = emitStableAggregate(f, source);
  assign(f, call.target = emitTarget(f, call.e->getArg(0)), value);
  if (call.dest.address)
    copy(f, call.dest, value);
  return {};
}

static Rows emitCompoundAssignment(BuiltinCall &call) {
  FunctionGen &f = call.f;
  QualType computed = call.e->getArg(1)->getType();
  Rows operand = emitRows(f, call.e->getArg(1));
  const Lvalue &target = call.target = emitTarget(f, call.e->getArg(0));
  Rows old = read(f, target);
  Rows value = convertRows(f, old, target.type, computed);
  for (auto [row, other] : llvm::zip(value, operand))
    row = apply(BinaryOperatorKind(call.data), row, other);
  value = convertRows(f, value, computed, target.type);
  write(f, target, value);
  if (call.name.starts_with("post"))
    return old;
  return target.object.kind == Place::BitField ? read(f, target) : value;
}

static Rows emitPart(BuiltinCall &call) {
  Lvalue part = emitLvalue(call.f, call.e);
  if (Shape::of(part.type))
    return read(call.f, part);
  copy(call.f, call.dest, toPlace(call.f, part));
  return {};
}

static Rows emitFlattened(BuiltinCall &call) {
  FunctionGen &f = call.f;
  QualType type = call.e->getType();
  const Expr *first = call.e->getArg(0);
  if (call.name == "convert" && Shape::of(type) && Shape::of(first->getType()))
    return convertRows(f, emitRows(f, first), first->getType(), type);
  if (llvm::SmallVector<APValue> scalars;
      !Shape::of(type) && f.module.shader->folder.fold(call.e, scalars))
    if (mlir::TypedAttr value = getConstant(f.module, scalars, type))
      return f.builder.createStore(f.builder.getConstant(value),
                                   call.dest.address),
             Rows();
  return flatten(f, {call.e->getArgs(), call.e->getNumArgs()}, type, call.dest);
}

static Rows emitZero(BuiltinCall &call) {
  Shape shape = Shape::of(call.e->getType());
  if (!shape)
    return emitZeroFill(call.f, call.dest), Rows();
  return Rows(shape.Rows,
              {call.f, call.f.builder.getZero(getVectorType(
                           call.f.getType(shape.Element), shape.Columns))});
}

void CIRGen::hlsl::addOperators(BuiltinTable &table) {
  for (unsigned kind = BO_Mul; kind <= BO_LOr; ++kind) {
    std::string name =
        BinaryOperator::getOpcodeStr(BinaryOperatorKind(kind)).str();
    table.add(
        name,
        [](BuiltinCall &call, const Rows &x) {
          return apply(BinaryOperatorKind(call.data), x[0], x[1]);
        },
        kind);
    if (!BinaryOperator::isComparisonOp(BinaryOperatorKind(kind)))
      table.addLazy(name + "= post" + name + "=", emitCompoundAssignment, kind);
  }
  table.add("neg", [](BuiltinCall &, const Rows &x) { return -x[0]; });
  table.add("~", [](BuiltinCall &, const Rows &x) { return ~x[0]; });
  table.add("select", [](BuiltinCall &, const Rows &x) {
    return select(x[0], x[1], x[2]);
  });
  table.addLazy("=", emitAssignment);
  table.addLazy("swizzle [] element texel", emitPart);
  table.addLazy("construct convert", emitFlattened);
  table.addLazy("zero", emitZero);
  table.addLazy("decay", [](BuiltinCall &call) {
    return Rows{{call.f, call.f.module.shader->uniforms.emitDecay(
                             call.f, call.e->getArg(0))}};
  });
  table.addLazy("descriptor", [](BuiltinCall &call) {
    call.f.module.shader->uniforms.emitFromHeap(
        call.f, cast<CallExpr>(call.e->getArg(0)->IgnoreParenImpCasts()),
        call.dest);
    return Rows();
  });
  table.addLazy("planes plane heap", [](BuiltinCall &call) {
    return call.fail(
        call.name == "heap"
            ? "a descriptor of a heap must be assigned to a resource"
            : "'mips' and 'sample' need two subscripts");
  });
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

void BuiltinTable::add(llvm::StringRef names, Entry entry) {
  for (llvm::StringRef name : llvm::split(names, ' '))
    entries[name] = entry;
}

static const BuiltinTable &getTable() {
  static const BuiltinTable table = [] {
    BuiltinTable all;
    for (auto add : {addOperators, addMathematics, addBitOperations,
                     addThreadOperations, addTextureMethods, addBufferMethods,
                     addRayOperations, addStageOutputs})
      add(all);
    return all;
  }();
  return table;
}

const BuiltinCall::Argument *BuiltinCall::find(llvm::StringRef label) const {
  for (auto [parameter, arg] :
       llvm::zip(e->getDirectCallee()->parameters(), args))
    if (parameter->getName() == label)
      return &arg;
  return nullptr;
}

Rows BuiltinCall::fail(const llvm::Twine &message) const {
  f.module.error(e->getExprLoc(), message);
  BuiltinCall zero = {f, e, name, dest};
  return Shape::of(e->getType()) ? emitZero(zero) : Rows();
}

void CIRGen::hlsl::evaluateArguments(BuiltinCall &call, unsigned first) {
  FunctionGen &f = call.f;
  call.args.resize(first);
  for (const Expr *source : llvm::drop_begin(call.e->arguments(), first)) {
    BuiltinCall::Argument arg;
    if (source->isGLValue())
      arg.place = emitPlace(f, source);
    else if (Shape::of(source->getType()))
      arg.rows = emitRows(f, source);
    else if (shader::Resource::of(source->getType()))
      arg.handle = f.module.shader->uniforms.emitHandle(f, source);
    else
      emitAggregate(f, source,
                    arg.place = f.createShortLived(source->getType()));
    call.args.push_back(arg);
  }
}

static Rows emitByRow(BuiltinCall &call, BuiltinTable::ByRow emit) {
  Rows result;
  size_t count = 1;
  for (const BuiltinCall::Argument &arg : call.args)
    count = std::max(count, arg.rows.size());
  for (size_t row : llvm::seq(count)) {
    Rows operands;
    for (const BuiltinCall::Argument &arg : call.args)
      operands.push_back(arg.rows.empty() ? Number()
                                          : arg.rows[row % arg.rows.size()]);
    result.push_back(emit(call, operands));
  }
  return result;
}

/// Copies back the `out` arguments that were met after the first \p start.
static void writeBack(FunctionGen &f, size_t start) {
  auto &pending = f.module.shader->writebacks;
  for (auto &[target, copy] : llvm::drop_begin(pending, start))
    assign(f, target, copy);
  pending.truncate(start);
}

static Rows emitFromTable(FunctionGen &f, const CallExpr *e, Place dest) {
  At at(f, e);
  llvm::StringRef name = getBuiltinName(e);
  if (!dest.address && isAggregate(e->getType()) && !Shape::of(e->getType()) &&
      name != "=")
    dest = f.createShortLived(e->getType());
  BuiltinCall call = {f, e, name.ltrim('.'), dest};
  auto found = getTable().entries.find(name);
  if (found == getTable().entries.end())
    return call.fail("'" + call.name + "' is not supported here");
  const BuiltinTable::Entry &entry = found->second;
  call.data = entry.data;
  size_t start = f.module.shader->writebacks.size();
  if (!entry.isLazy)
    evaluateArguments(call);
  Rows result = entry.whole ? entry.whole(call) : emitByRow(call, entry.byRow);
  writeBack(f, start);
  return result;
}

Lvalue CIRGen::hlsl::emitAssigned(FunctionGen &f, const CallExpr *e) {
  BuiltinTable::Entry entry = getTable().entries.lookup(getBuiltinName(e));
  BuiltinCall call = {f, e, getBuiltinName(e), {}, entry.data};
  entry.whole(call);
  return call.target;
}

Rows CIRGen::hlsl::emitRows(FunctionGen &f, const Expr *e) {
  if (!e->getType()->isMatrixType())
    return {{f, emitValue(f, e)}};
  e = e->IgnoreParens();
  if (const auto *cast = dyn_cast<CastExpr>(e);
      cast && cast->getCastKind() == CK_LValueToRValue)
    return emitRows(f, cast->getSubExpr());
  return getBuiltinName(e).empty() ? loadRows(f, emitPlace(f, e))
                                   : emitFromTable(f, cast<CallExpr>(e), {});
}

/// Emits a function that `vk::ext_instruction` makes an instruction.
static Value emitExtension(FunctionGen &f, const CallExpr *e,
                           Annotation given) {
  const FunctionDecl *callee = e->getDirectCallee();
  bool isExtended = !given.getString(1).empty();
  Instruction instruction(f, callee->getNameAsString(),
                          isExtended ? spv::OpExtInst
                                     : spv::Op(given.getNumber(0)),
                          Instruction::Converges);
  if (isExtended)
    instruction
        .add(Instruction::Operation::InstructionSet, {}, 0, given.getString(1))
        .literal(given.getNumber(0));
  for (Annotation other : Annotation::all(*callee)) {
    if (other.getName() == "vk::ext_capability")
      instruction.needs(spv::Capability(other.getNumber(0)));
    if (other.getName() == "vk::ext_extension")
      instruction.operation.Extensions.emplace_back(other.getString(0));
  }
  auto isPlain = [](QualType type) {
    return Shape::of(type) && !type->isMatrixType();
  };
  bool fits = isPlain(e->getType()) || e->getType()->isVoidType();
  for (auto [parameter, arg] :
       llvm::zip(callee->parameters(), e->arguments())) {
    llvm::SmallVector<APValue, 1> known;
    using Operation = Instruction::Operation;
    if (shader::Resource::of(parameter->getType()))
      instruction.add(Operation::Resource,
                      f.module.shader->uniforms.emitHandle(f, arg).descriptor);
    else if (!Annotation::of(*parameter, "vk::ext_literal") &&
             isPlain(parameter->getType()))
      instruction.add(arg->getType()->hasSignedIntegerRepresentation()
                          ? Operation::Signed
                          : Operation::Value,
                      emitValue(f, arg));
    else if ((fits &= parameter->getType()->isIntegralOrEnumerationType() &&
                      f.module.shader->folder.fold(arg, known)))
      instruction.literal(known[0].getInt().getZExtValue());
  }
  if (!fits)
    return f.module.error(e->getExprLoc(),
                          "'vk::ext_instruction' takes only scalars, vectors, "
                          "resources and literals that are constant integers"),
           isPlain(e->getType()) ? f.builder.getPoison(f.getType(e)) : Value();
  return instruction.emit(f.module.types.getResult(e->getType()),
                          e->getType()->hasSignedIntegerRepresentation()
                              ? Instruction::Operation::AsSigned
                              : Instruction::Operation::Plain);
}

Value CIRGen::hlsl::emitCall(FunctionGen &f, const CallExpr *e,
                             const Place &dest) {
  if (!getBuiltinName(e).empty()) {
    Rows rows = emitFromTable(f, e, dest);
    if (e->getType()->isMatrixType() && dest.address)
      storeRows(f, rows, dest);
    return isAggregate(e->getType()) || e->getType()->isVoidType() ? Value()
                                                                   : rows[0];
  }
  const FunctionDecl *callee = e->getDirectCallee();
  if (Annotation given = callee ? Annotation::of(*callee, "vk::ext_instruction")
                                : Annotation())
    return emitExtension(f, e, given);
  size_t start = f.module.shader->writebacks.size();
  Value result = emitFunctionCall(f, e, dest);
  writeBack(f, start);
  return result;
}

Value CIRGen::hlsl::tryEmitValue(FunctionGen &f, const Expr *e) {
  if (isAggregate(e->getType()))
    return {};
  if (e->isGLValue() && !getBuiltinName(e->IgnoreParens()).empty())
    return emitFromTable(f, cast<CallExpr>(e->IgnoreParens()), {})[0];
  return f.module.shader->globals.tryEmitConstant(f, e);
}
